//! Making a choice in steps: first a kind of thing to do, then one of that kind.

use crate::lanes::{Isa, Lanes, Mask, SCORES};
use crate::tactics::Offer;
use crate::tactics::sieve::Sieve;

/// The last score of a row is kept for the value of the state.
pub const MOST_CHOICES: usize = SCORES - 1;

/// Step 0 comes first. A short menu has no other.
pub struct Steps(pub(super) Vec<Step>);

pub(super) struct Step {
    sieve: Sieve,
    pub choices: Vec<Choice>,
}

#[derive(Clone, Copy)]
pub(super) enum Choice {
    Offer(usize),
    Step(usize),
}

impl Steps {
    /// There are at most 225 offers.
    pub fn new(offers: &[Offer]) -> Steps {
        let numbers: Vec<usize> = (0..offers.len()).collect();
        let mut by_family = numbers.clone();
        by_family.sort_by_key(|&offer| offers[offer].family);
        let families = by_family.chunk_by(|&a, &b| offers[a].family == offers[b].family);
        let groupings: [Vec<&[usize]>; 3] = [
            numbers.chunks(1).collect(),
            families.flat_map(|family| family.chunks(MOST_CHOICES)).collect(),
            numbers.chunks(MOST_CHOICES).collect(),
        ];
        let groups =
            groupings.into_iter().find(|groups| groups.len() <= MOST_CHOICES).unwrap_or_default();

        let mut later = Vec::new();
        let choice = |group: &[usize]| match group {
            [only] => Choice::Offer(*only),
            _ => {
                later.push(Step::new(group.iter().copied().map(Choice::Offer).collect(), offers));
                Choice::Step(later.len())
            }
        };
        let first = Step::new(groups.into_iter().map(choice).collect(), offers);
        Steps([first].into_iter().chain(later).collect())
    }

    /// For each step, a bit for each choice that the rules allow in each of `lanes`.
    #[inline(always)]
    pub(super) fn open<S: Isa>(
        &self,
        isa: S,
        lanes: Mask<S>,
        state: &[Lanes<S>],
    ) -> [Lanes<S>; SCORES] {
        let mut open = [Lanes::all(isa, 0); SCORES];
        for (open, step) in open.iter_mut().zip(&self.0) {
            *open = step.sieve.open::<S, false>(isa, lanes, state);
        }
        for (bit, choice) in self.0[0].choices.iter().enumerate() {
            if let Choice::Step(step) = *choice {
                open[0] = open[0] | open[step].above(0).then(1 << bit);
            }
        }
        open
    }
}

impl Step {
    fn new(choices: Vec<Choice>, offers: &[Offer]) -> Step {
        let mut sieve = Sieve::default();
        for (bit, choice) in choices.iter().enumerate() {
            if let Choice::Offer(offer) = *choice {
                sieve.add(bit, &offers[offer].needs);
            }
        }
        Step { sieve, choices }
    }
}
