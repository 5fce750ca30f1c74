//! What a designer promises of their game. `regress` checks promises, and `balance` takes them as goals.

mod figures;
mod parse;

use serde::{Deserialize, Serialize};

pub use figures::{MatchupFigures, Unit};

/// Bounds that no figure can break. They are finite because JSON has no infinity.
const NO_LOW: f64 = -1e9;
const NO_HIGH: f64 = 1e9;

/// A designer's statement that some figures stay within bounds.
#[derive(Clone, Serialize, Deserialize)]
pub struct Promise {
    pub text: String,
    subject: PromiseSubject,
    pub range: Bounds,
}

/// The figures that a promise bounds.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum PromiseSubject {
    /// The score of the build `of`, or else of every build, against the build `against`, or else
    /// against the field.
    Score {
        of: Option<String>,
        against: Option<String>,
    },
    EveryMatchup,
    Locks,
    StandOffs,
    /// The mean length of each matchup's fights.
    Turns,
    /// Each attack's share of all the damage that attacks deal.
    DamageShares,
    /// The uses for each fight of each bought maneuver, against the foe that it is used on most.
    Uses,
}

/// The range that a figure must stay in. It is stored as `[low, high]`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "[f64; 2]", into = "[f64; 2]")]
pub struct Bounds {
    pub low: f64,
    pub high: f64,
}

impl From<[f64; 2]> for Bounds {
    fn from([low, high]: [f64; 2]) -> Bounds {
        Bounds { low, high }
    }
}

impl From<Bounds> for [f64; 2] {
    fn from(Bounds { low, high }: Bounds) -> [f64; 2] {
        [low, high]
    }
}

impl Bounds {
    fn at_least(low: f64) -> Bounds {
        Bounds { low, high: NO_HIGH }
    }

    fn at_most(high: f64) -> Bounds {
        Bounds { low: NO_LOW, high }
    }

    /// The lower and the upper bound, where there is one.
    pub fn ends(self) -> [Option<f64>; 2] {
        [Some(self.low).filter(|&it| it != NO_LOW), Some(self.high).filter(|&it| it != NO_HIGH)]
    }
}

impl Promise {
    /// Whether it bounds a score against the field.
    pub fn is_about_field(&self) -> bool {
        matches!(self.subject, PromiseSubject::Score { against: None, .. })
    }

    pub fn is_about_uses(&self) -> bool {
        self.subject == PromiseSubject::Uses
    }

    /// Whether each of its figures is that of one matchup.
    pub fn is_about_single_matchups(&self) -> bool {
        !self.is_about_field()
            && !matches!(self.subject, PromiseSubject::DamageShares | PromiseSubject::Uses)
    }
}
