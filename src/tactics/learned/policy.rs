//! A learned way to choose from one menu.

use super::network::Network;
use super::notebook::{Draw, Moment, Notebook, doubt, hope};
use super::step::{Choice, Step, choices_in};
use super::tables::Tables;
use super::view::Column;
use crate::lanes::{
    Isa, Lanes, Mask, Portable, SCORES, ScoreRow, Scores, Seed, UnitRow, Units, WIDTH, lanes_in,
};
use crate::tactics::Menu;

/// Stands in for the score of a choice that the rules forbid.
const FORBIDDEN: f32 = -1e9;
/// Beyond this many points of score, a choice is simply wrong.
const WORST_SHORTFALL: f32 = 3.0;

#[derive(Clone)]
pub struct Policy {
    pub(super) network: Network,
    /// They have a say in the first step, and in the value.
    pub(super) tables: Tables,
}

/// What a policy makes of one state.
#[derive(Clone, Copy, Default)]
pub(super) struct Impression {
    pub units: UnitRow,
    pub of_tables: ScoreRow,
}

/// Room to choose in, which is kept from one choice to the next.
#[derive(Default)]
pub struct Desk {
    columns: Vec<Column>,
    impressions: Box<[Impression; WIDTH]>,
}

/// The notebook of a student, and the number of its menu.
pub type Practice<'a> = Option<(&'a mut Notebook, usize)>;

impl Policy {
    /// One with no preference for anything.
    pub fn blank(menu: &Menu, seed: Seed) -> Policy {
        Policy {
            network: Network::new(&menu.sight, menu.steps.panels(), seed),
            tables: Tables::blank(&menu.sight),
        }
    }

    /// The chooser's chance of winning.
    #[inline(always)]
    pub(super) fn hope<S: Isa>(&self, isa: S, impression: &Impression) -> f32 {
        let of_network = self.network.value(isa, Units::load(isa, &impression.units));
        hope(of_network + impression.of_tables.0[SCORES - 1])
    }

    /// How far each of a step's choices falls short of the best of those that are `open`.
    #[inline(always)]
    pub(super) fn scores<S: Isa>(
        &self,
        isa: S,
        impression: &Impression,
        step: &Step,
        open: u16,
    ) -> Scores<S> {
        let mut scores = self.network.scores(isa, &impression.units, step);
        if step.is_first() {
            scores = scores + Scores::load(isa, &impression.of_tables);
        }
        let scores = scores.keep(open, FORBIDDEN);
        scores - scores.highest()
    }

    /// The offer chosen in each of `lanes`, and 0 elsewhere: the best one, or in practice one drawn by
    /// its score.
    ///
    /// The lanes take each step together, so that the processor can overlap their work.
    #[inline(always)]
    pub fn choose<S: Isa>(
        &self,
        menu: &Menu,
        lanes: Mask<S>,
        state: &[Lanes<S>],
        desk: &mut Desk,
        mut practice: Practice,
    ) -> Lanes<S> {
        let isa = state[0].isa();
        // Each lane's step, and in the end its offer.
        let (mut numbers, mut left, mut seen) = (Lanes::all(isa, 0), lanes, 0);
        while let Some((number, group)) = left.take_alike(numbers) {
            let step = &menu.steps.0[number];
            let mut bits = step.open(isa, group, state);
            let torn = (bits & (bits - 1)).above(0).bits();
            if torn & !seen != 0 {
                self.consider(menu, [seen, torn & !seen], state, desk, &mut practice);
                seen |= torn;
            }
            if torn != 0 {
                let mut best = bits.values();
                for lane in lanes_in(torn) {
                    let open = best[lane] as u16;
                    let scores = self.scores(isa, &desk.impressions[lane], step, open);
                    let draw =
                        Draw { lane: lane as u8, step: number as u16, open, bit: 0, chance: 0.0 };
                    best[lane] = match &mut practice {
                        Some((notebook, menu)) => notebook.draw(*menu, draw, scores),
                        None => scores.reaching(0.0),
                    } as i16;
                }
                bits = Lanes::new(isa, best);
            }
            let (next, goes_on) = step.follow(bits);
            numbers.set(group, next);
            left = left | goes_on;
        }
        if let Some((notebook, menu)) = practice.filter(|_| seen != 0) {
            notebook.end_sitting(menu);
        }
        numbers
    }

    /// Forms an impression in each of the `fresh` lanes, beside those that are `seen` already.
    #[inline(always)]
    fn consider<S: Isa>(
        &self,
        menu: &Menu,
        [seen, fresh]: [u32; 2],
        state: &[Lanes<S>],
        desk: &mut Desk,
        practice: &mut Practice,
    ) {
        let isa = state[0].isa();
        if seen == 0 {
            desk.columns.clear();
        }
        let columns = match practice {
            Some((notebook, menu)) => &mut notebook.chapters[*menu].columns,
            None => &mut desk.columns,
        };
        if seen == 0 {
            menu.sight.look(state, columns);
        }
        // Apart from the network's, so that the tables' slow fetches overlap.
        let glance = menu.sight.glance(columns);
        for lane in lanes_in(fresh) {
            desk.impressions[lane].of_tables = self.tables.scores(isa, glance, lane).row();
        }
        for lane in lanes_in(fresh) {
            desk.impressions[lane].units = self.network.units(isa, glance, lane).row();
        }
        if let Some((notebook, number)) = practice {
            for lane in lanes_in(fresh) {
                let (turn, impression) = (state[notebook.clock.0][lane], &desk.impressions[lane]);
                let moment =
                    Moment { turn, lane: lane as u8, menu: *number as u16, side: menu.side };
                notebook.begin(moment, impression.of_tables, self.hope(isa, impression));
            }
        }
    }

    /// For each of `lanes`, a guess at what each offer loses against the best, in no fixed unit. A
    /// forbidden offer has none.
    pub(super) fn losses(
        &self,
        menu: &Menu,
        lanes: Mask<Portable>,
        state: &[Lanes<Portable>],
    ) -> Vec<Vec<Option<f32>>> {
        let (isa, mut columns) = (Portable::new(), Vec::new());
        menu.sight.look(state, &mut columns);
        let glance = menu.sight.glance(&columns);
        let open: Vec<_> = menu.steps.0.iter().map(|step| step.open(isa, lanes, state)).collect();
        let of_lane = |lane: usize| {
            let impression = &Impression {
                units: self.network.units(isa, glance, lane).row(),
                of_tables: self.tables.scores(isa, glance, lane).row(),
            };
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
