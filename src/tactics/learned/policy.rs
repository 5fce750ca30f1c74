//! A learned way to choose from one menu.

use super::network::{Hidden, Network};
use super::notebook::{Moment, Notebook, doubt, hope};
use super::step::{Choice, Openings, Step, choices_in};
use super::tables::Tables;
use super::view::Seen;
use crate::lanes::{Isa, Lanes, Mask, Portable, SCORES, ScoreRow, Scores, Seed, WIDTH};
use crate::tactics::Menu;

/// Stands in for the score of a choice that the rules forbid.
const FORBIDDEN: f32 = -1e9;
/// Beyond this many points of score, a choice is simply wrong.
const WORST_SHORTFALL: f32 = 3.0;
/// The network's output for the value of a state. Those of the steps' choices follow.
pub(super) const VALUE: usize = 0;

#[derive(Clone)]
pub struct Policy {
    pub(super) network: Network,
    /// They have a say in the first step, and in the value.
    pub(super) tables: Tables,
}

/// What a policy makes of one state.
#[derive(Clone, Copy)]
pub(super) struct Impression<S: Isa> {
    pub hidden: Hidden<S>,
    of_tables: Scores<S>,
}

impl Policy {
    /// One with no preference for anything.
    pub fn blank(menu: &Menu, seed: Seed) -> Policy {
        Policy {
            network: Network::new(&menu.sight, VALUE + 1 + menu.steps.choices(), seed),
            tables: Tables::blank(&menu.sight),
        }
    }

    #[inline(always)]
    pub(super) fn impression<S: Isa>(&self, isa: S, seen: &Seen) -> Impression<S> {
        Impression {
            of_tables: self.tables.scores(isa, seen),
            hidden: self.network.hidden(isa, seen),
        }
    }

    /// The chooser's chance of winning.
    #[inline(always)]
    pub(super) fn hope<S: Isa>(&self, isa: S, impression: Impression<S>) -> f32 {
        hope(self.network.output(isa, impression.hidden, VALUE) + impression.of_tables.last())
    }

    /// How far each of a step's choices falls short of the best of those that are `open`.
    #[inline(always)]
    pub(super) fn scores<S: Isa>(
        &self,
        isa: S,
        impression: Impression<S>,
        step: &Step,
        open: u16,
    ) -> Scores<S> {
        let mut row = ScoreRow([FORBIDDEN; SCORES]);
        for choice in choices_in(open) {
            row.0[choice] = self.network.output(isa, impression.hidden, output_of(step, choice));
        }
        let mut scores = Scores::load(isa, &row);
        if step.is_first() {
            scores = scores + impression.of_tables;
        }
        scores - scores.highest()
    }

    /// The offer chosen in each of `lanes`, and 0 elsewhere: the best one, or with a notebook and
    /// the menu's number, one drawn by its score.
    #[inline(always)]
    pub fn choose<S: Isa>(
        &self,
        menu: &Menu,
        lanes: Mask<S>,
        state: &[Lanes<S>],
        mut practice: Option<(&mut Notebook, usize)>,
    ) -> Lanes<S> {
        let (isa, mut chosen) = (state[0].isa(), [0; WIDTH]);
        if !lanes.any() || menu.offers.len() == 1 {
            return Lanes::new(isa, chosen);
        }
        let (glance, mut openings) = (menu.sight.look(isa, state), Openings::new(lanes, state));
        for lane in lanes.lanes() {
            let (mut number, mut impression) = (0, None);
            chosen[lane] = loop {
                let step = &menu.steps.0[number];
                let mut best = openings.of(number, step)[lane] as u16;
                if !best.is_power_of_two() {
                    let known = match impression {
                        Some(known) => known,
                        None => {
                            let seen = glance.of(lane);
                            let known = *impression.insert(self.impression(isa, &seen));
                            if let Some((notebook, menu_number)) = &mut practice {
                                let moment = Moment {
                                    turn: state[notebook.clock.0][lane],
                                    lane: lane as u8,
                                    menu: *menu_number as u16,
                                    side: menu.side,
                                };
                                notebook.begin(moment, seen, self.hope(isa, known));
                            }
                            known
                        }
                    };
                    let scores = self.scores(isa, known, step, best);
                    best = match &mut practice {
                        Some((notebook, menu)) => notebook.draw(*menu, number, scores, best),
                        None => scores.reaching(0.0),
                    };
                }
                match step.choices[best.trailing_zeros() as usize] {
                    Choice::Offer(offer) => break offer as i16,
                    Choice::Step(next) => number = next,
                }
            };
        }
        Lanes::new(isa, chosen)
    }

    /// For each of `lanes`, a guess at what each offer loses against the best, in no fixed unit. A
    /// forbidden offer has none.
    pub(super) fn losses(
        &self,
        menu: &Menu,
        lanes: Mask<Portable>,
        state: &[Lanes<Portable>],
    ) -> Vec<Vec<Option<f32>>> {
        let isa = Portable::new();
        let glance = menu.sight.look(isa, state);
        let open: Vec<_> = menu.steps.0.iter().map(|step| step.open(isa, lanes, state)).collect();
        let of_lane = |lane: usize| {
            let impression = self.impression(isa, &glance.of(lane));
            let (mut shortfalls, mut reached) = (vec![None; menu.offers.len()], vec![(0, 0.0)]);
            while let Some((number, so_far)) = reached.pop() {
                let (step, open) = (&menu.steps.0[number], open[number][lane] as u16);
                let scores = self.scores(isa, impression, step, open).row().0;
                for choice in choices_in(open) {
                    match step.choices[choice] {
                        Choice::Offer(offer) => shortfalls[offer] = Some(so_far - scores[choice]),
                        Choice::Step(next) => reached.push((next, so_far - scores[choice])),
                    }
                }
            }
            let stakes = doubt(self.hope(isa, impression));
            let loss = |shortfall: f32| stakes * shortfall.min(WORST_SHORTFALL);
            shortfalls.into_iter().map(|shortfall| shortfall.map(loss)).collect()
        };
        lanes.lanes().map(of_lane).collect()
    }
}

#[inline(always)]
pub(super) fn output_of(step: &Step, choice: usize) -> usize {
    VALUE + 1 + step.first_choice + choice
}
