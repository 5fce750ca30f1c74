//! The choices made in some practice fights, and how much each turned out better than expected.

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use super::view::Seen;
use crate::lanes::{Isa, Scores, Seed, WIDTH, rough_exp2};
use crate::tactics::{Side, Slot};

/// Beyond this many decisions in one block, the rest go unrecorded, so that memory is bounded.
const MOST_NOTES: usize = 1 << 17;

/// What is left of curiosity where the fight is all but decided, and the stakes are small.
const LEAST_DOUBT: f32 = 0.05;
/// How much of a choice's credit comes from what followed the next choice. The rest comes from how
/// good things looked at that point, which is less noisy.
const FORESIGHT: f32 = 0.77;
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
    pub lessons: Vec<Lesson>,
    pub draws: Vec<Draw>,
}

/// What a student needs to know of a decision.
#[derive(Clone, Copy)]
pub(super) struct Lesson {
    pub seen: Seen,
    /// How many of the chapter's draws it took.
    pub draws: u8,
    /// The chance of winning as it was judged, what it turned out to be, and the difference.
    pub hope: f32,
    pub worth: f32,
    pub credit: f32,
}

/// One step of a decision: a bit for each choice that was open, and for the one that was drawn.
#[derive(Clone, Copy)]
pub(super) struct Draw {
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
#[derive(Clone, Copy, Default)]
struct Outlook {
    worth: f32,
    turn: i16,
}

pub struct Notebook {
    /// Where the state keeps the turn's number.
    pub(super) clock: Slot,
    random: Xoshiro256PlusPlus,
    /// All that were drawn, noted or not.
    choices: u64,
    notes: Vec<Moment>,
    /// For each menu.
    pub(super) chapters: Vec<Chapter>,
    verdicts: Vec<Verdict>,
}

impl Notebook {
    pub fn new(clock: Slot, menus: usize) -> Notebook {
        let random = Xoshiro256PlusPlus::seed_from_u64(0);
        Notebook {
            clock,
            random,
            choices: 0,
            notes: Vec::new(),
            chapters: vec![Chapter::default(); menus],
            verdicts: Vec::new(),
        }
    }

    /// Empties it for another block.
    pub fn turn_page(&mut self, seed: Seed) {
        self.random = Xoshiro256PlusPlus::seed_from_u64(seed.0);
        self.choices = 0;
        self.notes.clear();
        for Chapter { lessons, draws } in &mut self.chapters {
            lessons.clear();
            draws.clear();
        }
        self.verdicts.clear();
    }

    pub fn choices(&self) -> u64 {
        self.choices
    }

    /// Starts the note of a decision, which its draws then join.
    #[inline(always)]
    pub(super) fn begin(&mut self, moment: Moment, seen: Seen, hope: f32) {
        if self.notes.len() < MOST_NOTES {
            self.notes.push(moment);
            let lesson = Lesson { seen, draws: 0, hope, worth: hope, credit: 0.0 };
            self.chapters[usize::from(moment.menu)].lessons.push(lesson);
        }
    }

    /// Draws one of the open choices, each twice as likely for each point of score. Gives its bit.
    #[inline(always)]
    pub(super) fn draw<S: Isa>(
        &mut self,
        menu: usize,
        step: usize,
        scores: Scores<S>,
        open: u16,
    ) -> u16 {
        let weights = scores.rough_exp2().keep(open, 0.0);
        let sums = weights.running_sums();
        let total = sums.last();
        let point = (self.random.next_u64() >> 40) as f32 / (1 << 24) as f32 * total;
        // Rounding can leave the point just beyond the last open choice.
        let reached = sums.reaching(point) & open | 1 << open.ilog2();
        let bit = reached & reached.wrapping_neg();

        self.choices += 1;
        let Chapter { lessons, draws } = &mut self.chapters[menu];
        if let Some(lesson) = lessons.last_mut().filter(|_| self.notes.len() < MOST_NOTES) {
            let chance = weights.get(bit.trailing_zeros() as usize) / total;
            draws.push(Draw { step: step as u16, open, bit, chance });
            lesson.draws += 1;
        }
        bit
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
    /// than the policy had hoped.
    pub fn review(&mut self) {
        let mut outlooks = [Outlook::default(); WIDTH];
        let mut lessons: Vec<_> =
            self.chapters.iter_mut().map(|chapter| chapter.lessons.iter_mut()).collect();
        for (at, &Moment { lane, turn, side, menu }) in self.notes.iter().enumerate().rev() {
            while let Some(verdict) = self.verdicts.pop_if(|verdict| verdict.notes > at) {
                outlooks[verdict.lane] = verdict.outlook;
            }
            let Some(lesson) = lessons[usize::from(menu)].next_back() else { continue };
            let outlook = &mut outlooks[usize::from(lane) % WIDTH];
            let worth = outlook.worth * (1.0 - HASTE * f32::from(outlook.turn - turn)).max(0.0);
            let hoped = (lesson.hope - 0.5) * sign(side);
            *outlook = Outlook { worth: hoped + FORESIGHT * (worth - hoped), turn };
            lesson.credit = (worth - hoped) * sign(side);
            lesson.worth = lesson.hope + lesson.credit;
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
