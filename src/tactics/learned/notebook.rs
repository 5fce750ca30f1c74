//! The choices made in some practice fights, and how much each turned out better than expected.

use super::view::Column;
use crate::lanes::{Chance, Isa, Lanes, Mask, ScoreRow, Scores, Seed, WIDTH, rough_exp2};
use crate::tactics::{Side, Slot};

/// A page ends after so many sittings, however few fights have ended, so that memory is bounded.
const MOST_SITTINGS: usize = 4096;

/// What is left of curiosity where the fight is all but decided, and the stakes are small.
const LEAST_DOUBT: f32 = 0.05;
/// How much of a choice's credit comes from what followed the next choice. The rest comes from how
/// good things looked at that point, which is less noisy.
const FORESIGHT: f32 = 0.82;
/// What a result loses for each turn that it is away. Without a little haste, a fighter who cannot
/// lose would have no reason to finish.
const HASTE: f32 = 0.002;

/// When a choice was made, and by whom.
#[derive(Clone, Copy)]
pub struct Moment {
    pub turn: i16,
    pub lane: u8,
    pub menu: u16,
    pub side: Side,
}

/// The choices from one menu, in the order made.
#[derive(Clone, Default)]
pub(super) struct Chapter {
    pub sittings: Vec<Sitting>,
    /// A glance for each sitting.
    pub columns: Vec<Column>,
    pub lessons: Vec<Lesson>,
    /// What the tables made of each lesson's state.
    pub of_tables: Vec<ScoreRow>,
    pub draws: Vec<Draw>,
}

/// The decisions that the lanes made at one time: where its lessons and its draws end.
#[derive(Clone, Copy, Default)]
pub(super) struct Sitting {
    pub lessons: usize,
    pub draws: usize,
}

/// What a student needs to know of a decision.
#[derive(Clone, Copy)]
pub(super) struct Lesson {
    pub lane: u8,
    /// The chance of winning as it was judged, and how much better things turned out.
    pub hope: f32,
    pub credit: f32,
}

/// One step of a decision: a bit for each choice that was open, and for the one that was drawn.
#[derive(Clone, Copy)]
pub(super) struct Draw {
    pub lane: u8,
    pub step: u16,
    pub open: u16,
    pub bit: u16,
    pub chance: f32,
}

/// The end of a fight, after so many notes.
struct Verdict {
    notes: usize,
    lane: usize,
    outlook: Outlook,
}

/// What a lane's fight went on to be worth to side A, from -½ to ½, as of some turn.
#[derive(Clone, Copy)]
struct Outlook {
    worth: f32,
    turn: i16,
}

/// Its fights go on from one page to the next, so that no lane waits for the slowest.
pub struct Notebook {
    /// Where the state keeps the turn's number.
    pub(super) clock: Slot,
    fights_a_page: usize,
    chance: Chance,
    notes: Vec<Moment>,
    sittings: usize,
    /// For each menu.
    pub(super) chapters: Vec<Chapter>,
    verdicts: Vec<Verdict>,
    /// The state as the last page left it, and a bit for each lane whose fight was not over.
    paused: Vec<[i16; WIDTH]>,
    unfinished: u32,
}

impl Notebook {
    pub fn new(clock: Slot, menus: usize, fights_a_page: usize) -> Notebook {
        Notebook {
            clock,
            fights_a_page,
            chance: Chance::new(Seed(0)),
            notes: Vec::new(),
            sittings: 0,
            chapters: vec![Chapter::default(); menus],
            verdicts: Vec::new(),
            paused: Vec::new(),
            unfinished: 0,
        }
    }

    pub fn turn_page(&mut self, seed: Seed) {
        self.chance = Chance::new(seed);
        self.notes.clear();
        self.sittings = 0;
        for Chapter { sittings, columns, lessons, of_tables, draws } in &mut self.chapters {
            sittings.clear();
            columns.clear();
            lessons.clear();
            of_tables.clear();
            draws.clear();
        }
        self.verdicts.clear();
    }

    #[inline(always)]
    pub fn is_full(&self) -> bool {
        self.verdicts.len() >= self.fights_a_page || self.sittings >= MOST_SITTINGS
    }

    pub fn choices(&self) -> u64 {
        self.chapters.iter().map(|chapter| chapter.draws.len() as u64).sum()
    }

    /// Keeps the fights that are not `over` for the next page.
    #[inline(always)]
    pub fn pause<S: Isa>(&mut self, state: &[Lanes<S>], over: Mask<S>) {
        self.paused = state.iter().map(Lanes::values).collect();
        self.unfinished = !over.bits();
    }

    /// Gives the lanes that need a new fight.
    #[inline(always)]
    pub fn resume<S: Isa>(&self, isa: S, state: &mut [Lanes<S>]) -> Mask<S> {
        for (slot, &values) in state.iter_mut().zip(&self.paused) {
            *slot = Lanes::new(isa, values);
        }
        Mask::from_bits(isa, !self.unfinished)
    }

    /// Starts the note of a decision, which its draws then join.
    #[inline(always)]
    pub(super) fn begin(&mut self, moment: Moment, of_tables: ScoreRow, hope: f32) {
        let chapter = &mut self.chapters[usize::from(moment.menu)];
        self.notes.push(moment);
        chapter.lessons.push(Lesson { lane: moment.lane, hope, credit: 0.0 });
        chapter.of_tables.push(of_tables);
    }

    /// Draws one of the open choices, each twice as likely for each point of score. Gives its bit.
    #[inline(always)]
    pub(super) fn draw<S: Isa>(&mut self, menu: usize, draw: Draw, scores: Scores<S>) -> u16 {
        let weights = scores.rough_exp2().keep(draw.open, 0.0);
        let sums = weights.running_sums();
        let total = sums.last();
        // Rounding can leave the point just beyond the last open choice.
        let reached = sums.reaching(self.chance.fraction() * total) & draw.open
            | 1 << (draw.open | 1).ilog2();
        let bit = reached & reached.wrapping_neg();
        let chance = weights.get(bit.trailing_zeros() as usize) / total;
        self.chapters[menu].draws.push(Draw { bit, chance, ..draw });
        bit
    }

    #[inline(always)]
    pub(super) fn end_sitting(&mut self, menu: usize) {
        let Chapter { sittings, lessons, draws, .. } = &mut self.chapters[menu];
        sittings.push(Sitting { lessons: lessons.len(), draws: draws.len() });
        self.sittings += 1;
    }

    /// Notes that a lane's fight has ended.
    #[inline(always)]
    pub fn record(&mut self, lane: usize, winner: Option<Side>, turn: i16) {
        let worth = winner.map_or(0.0, |side| 0.5 * sign(side));
        self.verdicts.push(Verdict {
            notes: self.notes.len(),
            lane,
            outlook: Outlook { worth, turn },
        });
    }

    /// Works back from the end of each fight, crediting each choice with how much better things went
    /// than the policy had hoped. A fight that goes on is taken to be worth its last hope.
    pub fn review(&mut self) {
        let mut outlooks = [None; WIDTH];
        let mut lessons: Vec<_> =
            self.chapters.iter_mut().map(|chapter| chapter.lessons.iter_mut()).collect();
        for (at, &Moment { lane, turn, side, menu }) in self.notes.iter().enumerate().rev() {
            while let Some(verdict) = self.verdicts.pop_if(|verdict| verdict.notes > at) {
                outlooks[verdict.lane] = Some(verdict.outlook);
            }
            let Some(lesson) = lessons[usize::from(menu)].next_back() else { continue };
            let hoped = (lesson.hope - 0.5) * sign(side);
            let outlook =
                outlooks[usize::from(lane) % WIDTH].get_or_insert(Outlook { worth: hoped, turn });
            let worth = outlook.worth * (1.0 - HASTE * f32::from(outlook.turn - turn)).max(0.0);
            *outlook = Outlook { worth: hoped + FORESIGHT * (worth - hoped), turn };
            lesson.credit = (worth - hoped) * sign(side);
        }
    }
}

/// The chance of winning that a state's value stands for.
#[inline(always)]
pub(super) fn hope(value: f32) -> f32 {
    1.0 / (1.0 + rough_exp2(-value))
}

/// How much is at stake: about 1 in an even fight, and little in a decided one.
#[inline(always)]
pub(super) fn doubt(hope: f32) -> f32 {
    4.0 * hope * (1.0 - hope) + LEAST_DOUBT
}

#[inline(always)]
fn sign(side: Side) -> f32 {
    [1.0, -1.0][side as usize]
}
