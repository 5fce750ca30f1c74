//! The points at which a fighter has a choice.

use serde::Serialize;

use super::{Script, Test};

/// One of the two sides of a matchup.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Side {
    A,
    B,
}

impl Side {
    pub const BOTH: [Side; 2] = [Side::A, Side::B];

    pub const fn other(self) -> Side {
        Side::BOTH[1 - self as usize]
    }

    pub fn letter(self) -> &'static str {
        ["a", "b"][self as usize]
    }
}

/// One kind of choice for one body. Offer 0 does nothing, and is what is left when no other is.
pub struct Menu {
    pub offers: Vec<Offer>,
    pub script: Script,
}

/// Something that can be chosen.
pub struct Offer {
    /// When the rules allow it.
    pub needs: Vec<Test>,
    /// The row of the matchup's tally that counts it.
    pub row: Option<usize>,
    /// What each use costs at the least.
    pub ap: i16,
    pub chi: i16,
}
