//! The choices made in some practice fights, and how much each turned out better than expected.

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use super::policy::{Cells, FORBIDDEN};
use crate::lanes::{Isa, ScoreRow, Scores, Seed, WIDTH, rough_exp2};
use crate::tactics::{Side, Slot};

/// Beyond this many choices in one block, the rest go unrecorded, so that memory is bounded.
const MOST_NOTES: usize = 1 << 18;

/// The share of a win that is given up for each point of variety, at the start of learning and at
/// the end. It keeps rival choices in use.
const FIRST_CURIOSITY: f32 = 0.025;
const LAST_CURIOSITY: f32 = 0.004;
/// How many times greater curiosity starts out in a choice between families. A family looks only as
/// good as its average member, and must stay in use until its best is found.
const FAMILY_CURIOSITY: f32 = 3.0;
/// What is left of curiosity where the fight is all but decided, and the stakes are small.
const LEAST_DOUBT: f32 = 0.05;
/// How much of a choice's credit comes from what followed the next choice. The rest comes from how
/// good things looked at that point, which is less noisy.
const FORESIGHT: f32 = 0.78;
/// What a result loses for each turn that it is away. Without a little haste, a fighter who cannot
/// lose would have no reason to finish.
const HASTE: f32 = 0.002;

/// When a choice was made, and by whom.
#[derive(Clone, Copy)]
pub struct Moment {
    pub turn: i16,
    pub lane: u8,
    pub menu: u8,
    pub side: Side,
    pub is_between_families: bool,
}

/// What it takes to judge a choice once its fight is over.
struct Note {
    moment: Moment,
    /// The chooser's chance of winning, as the policy judged it.
    hope: f32,
    /// How far the choice's score was above the mean of those on offer.
    conformity: f32,
}

/// The choices from one menu, in the order made.
#[derive(Clone, Default)]
pub(super) struct Chapter {
    pub lessons: Vec<Lesson>,
    /// For each lesson: 1 for the choice that was made, less each choice's chance.
    pub leanings: Vec<ScoreRow>,
}

/// What a student needs to know of a choice.
#[derive(Clone, Copy)]
pub(super) struct Lesson {
    pub step: u16,
    pub cells: Cells,
    /// How much to lean towards the choice, and how much to raise the state's value.
    pub credit: f32,
    pub surprise: f32,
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
    notes: Vec<Note>,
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
        for Chapter { lessons, leanings } in &mut self.chapters {
            lessons.clear();
            leanings.clear();
        }
        self.verdicts.clear();
    }

    pub fn choices(&self) -> u64 {
        self.choices
    }

    /// Draws one of the open choices, each twice as likely for each point of score. Gives its bit.
    #[inline(always)]
    pub(super) fn draw<S: Isa>(
        &mut self,
        scores: Scores<S>,
        open: u16,
        moment: Moment,
        (step, cells): (u16, Cells),
    ) -> u16 {
        let allowed = scores.keep(open, FORBIDDEN);
        let relative = allowed - allowed.highest();
        let weights = relative.rough_exp2().keep(open, 0.0);
        let sums = weights.running_sums();
        let point = (self.random.next_u64() >> 40) as f32 / (1 << 24) as f32 * sums.last();
        // Rounding can leave the point just beyond the last open choice.
        let reached = sums.reaching(point) & open | 1 << open.ilog2();
        let bit = reached & reached.wrapping_neg();

        self.choices += 1;
        if self.notes.len() < MOST_NOTES {
            let chances = weights * (1.0 / sums.last());
            let mean = (chances * relative).running_sums().last();
            let conformity = relative.get(bit.trailing_zeros() as usize) - mean;

            self.notes.push(Note { moment, hope: hope(scores.last()), conformity });
            let chapter = &mut self.chapters[usize::from(moment.menu)];
            chapter.lessons.push(Lesson { step, cells, credit: 0.0, surprise: 0.0 });
            chapter.leanings.push((chances.filled(1.0).keep(bit, 0.0) - chances).row());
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
    /// than the policy had hoped. `left` is the share of the learning that is still to come.
    pub fn review(&mut self, left: f32) {
        let curiosity = LAST_CURIOSITY + (FIRST_CURIOSITY - LAST_CURIOSITY) * left * left;
        let curiosities = [curiosity, curiosity * (1.0 + (FAMILY_CURIOSITY - 1.0) * left)];
        let mut outlooks = [Outlook::default(); WIDTH];
        let mut lessons: Vec<_> =
            self.chapters.iter_mut().map(|chapter| chapter.lessons.iter_mut()).collect();
        for (at, note) in self.notes.iter().enumerate().rev() {
            while let Some(verdict) = self.verdicts.pop_if(|verdict| verdict.notes > at) {
                outlooks[verdict.lane] = verdict.outlook;
            }
            let Moment { lane, turn, side, menu, is_between_families } = note.moment;
            let Some(lesson) = lessons[usize::from(menu)].next_back() else { continue };
            let outlook = &mut outlooks[usize::from(lane) % WIDTH];
            let worth = outlook.worth * (1.0 - HASTE * f32::from(outlook.turn - turn)).max(0.0);
            let hoped = (note.hope - 0.5) * sign(side);
            *outlook = Outlook { worth: hoped + FORESIGHT * (worth - hoped), turn };

            lesson.surprise = (worth - hoped) * sign(side);

            let curiosity = curiosities[usize::from(is_between_families)];
            lesson.credit = lesson.surprise - curiosity * doubt(note.hope) * note.conformity;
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
