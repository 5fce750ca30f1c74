//! The points at which a fighter has a choice.

use serde::{Deserialize, Serialize};

use super::{Predicate, Reading, Script};

/// One of the two sides of a matchup.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Side {
    A,
    B,
}

impl Side {
    pub const BOTH: [Side; 2] = [Side::A, Side::B];

    pub const fn other(self) -> Side {
        match self {
            Side::A => Side::B,
            Side::B => Side::A,
        }
    }

    pub fn letter(self) -> &'static str {
        match self {
            Side::A => "a",
            Side::B => "b",
        }
    }
}

/// One kind of choice for one body. Offer 0 does nothing, and is played when no other offer is
/// chosen.
pub struct Menu {
    /// The key of its list under `[tactics]`.
    pub name: &'static str,
    pub side: Side,
    /// Who chooses, and against whom, where there are more than two bodies.
    pub chooser: Option<String>,
    /// Whether the script plays it even while the AI plays the rest of its side.
    pub keeps_script: bool,
    pub offers: Vec<Offer>,
    /// The build's own list, which is empty if it has none.
    pub script: Script,
    /// The numbers and flags that a list can test.
    pub variables: Vec<(String, Reading)>,
}

impl Menu {
    /// Each of `lines` is the index of an offer, and its condition.
    pub fn new(
        name: &'static str,
        side: Side,
        offers: Vec<Offer>,
        lines: &[(usize, Predicate)],
    ) -> Menu {
        Menu {
            name,
            side,
            chooser: None,
            keeps_script: false,
            script: Script::new(lines, &offers),
            offers,
            variables: Vec::new(),
        }
    }
}

/// Something that can be chosen.
#[derive(Default)]
pub struct Offer {
    /// The name by which a line of a list plays it.
    pub name: String,
    /// The row of the maneuver that it plays once, with nothing added.
    pub plain_use_of: Option<String>,
    /// Its place in the AI's action tree, which groups offers whose paths start alike.
    pub path: [u16; 5],
    /// When the rules allow it.
    pub needs: Vec<Predicate>,
    /// Whether every list ends with it, though no build writes it.
    pub is_last_resort: bool,
    pub strikes: Strikes,
}

/// The attacks that an offer declares. There is more than one only in a spontaneous combo.
#[derive(Clone, Copy, Default)]
pub struct Strikes {
    /// Those made with a maneuver that the fighter bought, or was given by a style or a trait.
    pub signature: u8,
    /// Those that anybody could make.
    pub ordinary: u8,
}

impl Strikes {
    /// Counts some attacks, each of which is a signature attack or not.
    pub fn count(attacks: impl IntoIterator<Item = bool>) -> Strikes {
        let add = |Strikes { signature, ordinary }, is_signature: bool| Strikes {
            signature: signature.saturating_add(is_signature.into()),
            ordinary: ordinary.saturating_add((!is_signature).into()),
        };
        attacks.into_iter().fold(Strikes::default(), add)
    }

    pub fn are_all_signature(self) -> bool {
        self.signature > 0 && self.ordinary == 0
    }
}
