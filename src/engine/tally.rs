//! The exact totals of some fights.

use std::iter::Sum;
use std::ops::Add;

use crate::simd::WIDTH;
use crate::tactics::Side;

/// The winner, if there was one.
pub type Outcome = Option<Side>;

/// What one maneuver did.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Counts {
    pub uses: u64,
    pub hits: u64,
    pub ap: u64,
    pub chi: u64,
    pub damage: u64,
    pub overkill: u64,
    pub stun: u64,
}

impl Add for Counts {
    type Output = Counts;

    fn add(self, other: Counts) -> Counts {
        Counts {
            uses: self.uses + other.uses,
            hits: self.hits + other.hits,
            ap: self.ap + other.ap,
            chi: self.chi + other.chi,
            damage: self.damage + other.damage,
            overkill: self.overkill + other.overkill,
            stun: self.stun + other.stun,
        }
    }
}

impl Sum for Counts {
    fn sum<I: Iterator<Item = Counts>>(counts: I) -> Counts {
        counts.fold(Counts::default(), Add::add)
    }
}

/// How many fights ended in one way, and the index of the first.
#[derive(Clone, Copy, Debug, serde::Serialize, serde::Deserialize)]
struct Bucket {
    fights: u64,
    first: u64,
}

pub(super) const OUTCOMES: [Outcome; 3] = [None, Some(Side::A), Some(Side::B)];

/// How a fight ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EndingKind {
    Knockout,
    /// A knockout in which the loser had fewer chances to act than there were turns, and at most a
    /// quarter of the winner's.
    Lock,
    OnTime,
}
const ENDING_KINDS: [EndingKind; 3] = [EndingKind::Knockout, EndingKind::Lock, EndingKind::OnTime];
/// The buckets of the fights of one length, by outcome and then by kind of ending.
type BucketsOfLength = [Bucket; OUTCOMES.len() * ENDING_KINDS.len()];
const NO_ENDINGS: BucketsOfLength = [Bucket { fights: 0, first: u64::MAX }; _];

/// Fights that ended alike.
#[derive(Clone, Copy, Debug)]
pub struct Endings {
    pub turns: usize,
    pub outcome: Outcome,
    pub kind: EndingKind,
    pub fights: u64,
    /// The index of the first of them.
    pub first: u64,
}

/// The exact totals of some fights. It holds only sums and minima, so tallies merge to the same result in
/// any order.
#[derive(Clone, Debug, Default, serde::Serialize, serde::Deserialize)]
pub struct Tally {
    /// The buckets are indexed by the number of turns.
    buckets: Vec<BucketsOfLength>,
    /// The counts are indexed by row and then by lane. The lanes are independent samples, which
    /// gives a ratio its interval.
    pub rows: Vec<[Counts; WIDTH]>,
}

impl Tally {
    pub fn new(rows: usize) -> Tally {
        Tally { buckets: Vec::new(), rows: vec![[Counts::default(); WIDTH]; rows] }
    }

    /// Counts the fight with this index. `winner` indexes [`OUTCOMES`], and `kind` [`ENDING_KINDS`].
    #[inline(always)]
    pub(super) fn record(&mut self, fight: u64, turns: usize, winner: usize, kind: usize) {
        if turns >= self.buckets.len() {
            self.buckets.resize(turns + 1, NO_ENDINGS);
        }
        let bucket = &mut self.buckets[turns][winner * ENDING_KINDS.len() + kind];
        *bucket = Bucket { fights: bucket.fights + 1, first: bucket.first.min(fight) };
    }

    pub fn merge(mut self, other: Tally) -> Tally {
        self.buckets.resize(self.buckets.len().max(other.buckets.len()), NO_ENDINGS);
        for (mine, theirs) in
            self.buckets.as_flattened_mut().iter_mut().zip(other.buckets.as_flattened())
        {
            *mine =
                Bucket { fights: mine.fights + theirs.fights, first: mine.first.min(theirs.first) };
        }
        self.rows.resize(self.rows.len().max(other.rows.len()), [Counts::default(); WIDTH]);
        for (mine, theirs) in self.rows.as_flattened_mut().iter_mut().zip(other.rows.as_flattened())
        {
            *mine = *mine + *theirs;
        }
        self
    }

    /// Each way in which a fight has ended, shortest first.
    pub fn endings(&self) -> impl Iterator<Item = Endings> {
        let endings = |(at, &Bucket { fights, first }): (usize, &Bucket)| Endings {
            turns: at / NO_ENDINGS.len(),
            outcome: OUTCOMES[at / ENDING_KINDS.len() % OUTCOMES.len()],
            kind: ENDING_KINDS[at % ENDING_KINDS.len()],
            fights,
            first,
        };
        self.buckets
            .as_flattened()
            .iter()
            .enumerate()
            .map(endings)
            .filter(|endings| endings.fights > 0)
    }

    pub fn fights(&self) -> u64 {
        self.endings().map(|endings| endings.fights).sum()
    }

    pub fn count(&self, outcome: Outcome) -> u64 {
        self.endings()
            .filter(|endings| endings.outcome == outcome)
            .map(|endings| endings.fights)
            .sum()
    }

    /// The fights that ended in this way, and that this side won if one is given.
    pub fn ended(&self, kind: EndingKind, winner: Option<Side>) -> u64 {
        let alike = self.endings().filter(|it| it.kind == kind);
        alike.filter(|it| winner.is_none() || it.outcome == winner).map(|it| it.fights).sum()
    }

    /// A side's wins, and half the draws.
    pub fn points(&self, side: Side) -> f64 {
        self.count(Some(side)) as f64 + self.count(None) as f64 / 2.0
    }

    /// A side's points for each fight.
    pub fn score(&self, side: Side) -> f64 {
        self.points(side) / self.fights() as f64
    }

    pub fn turns(&self) -> u64 {
        self.endings().map(|endings| endings.fights * endings.turns as u64).sum()
    }
}
