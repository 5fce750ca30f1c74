//! Making a choice in steps: first a kind of thing to do, then one of that kind, and so on.

use std::ops::Range;

use crate::lanes::{ByBit, Isa, Lanes, Mask, Panel, SCORES};
use crate::tactics::sieve::Sieve;
use crate::tactics::{Offer, Test};

/// The last score of a row is kept for the value of the state.
pub const MOST_CHOICES: usize = SCORES - 1;

/// Step 0 comes first. A short menu has no other.
pub struct Steps(pub(super) Vec<Step>);

#[derive(Default)]
pub(super) struct Step {
    /// A choice is open where any of these lets it through.
    sieves: Vec<Sieve>,
    pub choices: Vec<Choice>,
    /// The same for lanes: twice the number of each offer or step, plus 1 for a step.
    codes: ByBit,
    /// The network's panels that score its choices.
    pub panels: Range<usize>,
}

#[derive(Clone, Copy)]
pub(super) enum Choice {
    Offer(usize),
    Step(usize),
}

impl Steps {
    pub fn new(offers: &[Offer]) -> Steps {
        let mut numbers: Vec<usize> = (0..offers.len()).collect();
        numbers.sort_by_key(|&offer| offers[offer].path);
        let mut steps = Steps(Vec::new());
        steps.add(&numbers, offers);
        let mut so_far = 0;
        for step in &mut steps.0 {
            step.panels = so_far..so_far + step.choices.len().div_ceil(Panel::OUTPUTS);
            so_far = step.panels.end;
        }
        steps
    }

    pub(super) fn panels(&self) -> usize {
        self.0.last().map_or(0, |step| step.panels.end)
    }

    /// Adds the step that chooses among these offers, and gives its number.
    fn add(&mut self, numbers: &[usize], offers: &[Offer]) -> usize {
        let (number, mut step) = (self.0.len(), Step::default());
        self.0.push(Step::default());
        for (bit, group) in divide(numbers, offers).into_iter().enumerate() {
            for (layer, needs) in least_needs(group, offers).into_iter().enumerate() {
                step.sieves.resize_with(step.sieves.len().max(layer + 1), Sieve::default);
                step.sieves[layer].add(bit, needs);
            }
            step.choices.push(match group {
                [only] => Choice::Offer(*only),
                _ => Choice::Step(self.add(group, offers)),
            });
        }
        step.codes = ByBit::new(step.choices.iter().map(|choice| match *choice {
            Choice::Offer(offer) => 2 * offer as u16,
            Choice::Step(next) => 2 * next as u16 + 1,
        }));
        self.0[number] = step;
        number
    }
}

/// The finest division by path that one step can hold.
fn divide<'a>(numbers: &'a [usize], offers: &[Offer]) -> Vec<&'a [usize]> {
    let by_path = |depth: usize| -> Vec<&[usize]> {
        numbers.chunk_by(|&a, &b| offers[a].path[..depth] == offers[b].path[..depth]).collect()
    };
    let depths = 1..=offers[0].path.len();
    let mut fitting = vec![numbers];
    for groups in depths.map(by_path).chain([numbers.chunks(1).collect()]) {
        if groups.len() <= MOST_CHOICES {
            fitting = groups;
        } else if fitting.len() > 1 {
            break;
        } else {
            let mut rest = numbers;
            let bundles =
                groups.chunks(groups.len().div_ceil(MOST_CHOICES).max(groups.len().isqrt()));
            let sizes = bundles.map(|bundle| bundle.iter().map(|group| group.len()).sum());
            return sizes.filter_map(|size| rest.split_off(..size)).collect();
        }
    }
    fitting
}

/// The needs of these offers, without any that asks for all that another does and more.
fn least_needs<'a>(numbers: &[usize], offers: &'a [Offer]) -> Vec<&'a [Test]> {
    let asks_all_of = |more: &[Test], less: &[Test]| less.iter().all(|test| more.contains(test));
    let mut least: Vec<&[Test]> = Vec::new();
    for needs in numbers.iter().map(|&offer| offers[offer].needs.as_slice()) {
        if !least.iter().any(|known| asks_all_of(needs, known)) {
            least.retain(|known| !asks_all_of(known, needs));
            least.push(needs);
        }
    }
    least
}

impl Step {
    /// A bit for each choice that the rules allow in each of `lanes`.
    #[inline(always)]
    pub fn open<S: Isa>(&self, isa: S, lanes: Mask<S>, state: &[Lanes<S>]) -> Lanes<S> {
        let mut open = Lanes::all(isa, 0);
        for sieve in &self.sieves {
            open = open | sieve.open::<S, false>(isa, lanes, state);
        }
        open
    }

    #[inline(always)]
    pub fn is_first(&self) -> bool {
        self.panels.start == 0
    }

    /// For the choice of each lane's first bit: the number of its offer or step, and where it is a step.
    #[inline(always)]
    pub fn follow<S: Isa>(&self, bits: Lanes<S>) -> (Lanes<S>, Mask<S>) {
        let code = self.codes.get(bits + bits, false);
        (code >> 1, code.has(1))
    }
}

/// The choices that have a bit.
#[inline(always)]
pub(super) fn choices_in(mut bits: u16) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let choice = (bits != 0).then_some(bits.trailing_zeros() as usize % SCORES);
        bits &= bits.wrapping_sub(1);
        choice
    })
}
