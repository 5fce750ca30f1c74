//! The keys of a duel game's build file.

use super::tactics::WrittenLists;
use crate::input::{Entries, Level, Located};

/// The keys that a build has in every game.
pub struct Purchases<'a> {
    pub name: &'a Located<String>,
    pub attributes: &'a Located<Entries<Level>>,
    pub styles: &'a Entries<Level>,
    pub skills: &'a Entries<Level>,
    pub maneuvers: &'a [Located<String>],
    pub without: &'a [Located<String>],
    pub weapon: Option<&'a Located<String>>,
    pub armor: Option<&'a Located<String>>,
    pub flavour: &'a Entries<i16>,
    pub tactics: Option<&'a Located<WrittenLists>>,
}

/// A duel game's build as it was written. [`build!`] implements it.
pub trait BuildFile {
    fn purchases(&self) -> Purchases<'_>;
}

/// Declares a game's build file: the keys of [`Purchases`], then its own.
macro_rules! build {
    ($($fields:tt)*) => {
        /// A character.
        #[derive(serde::Deserialize, schemars::JsonSchema)]
        pub struct Build {
            name: $crate::input::Located<String>,
            attributes: $crate::input::Located<$crate::input::Entries<$crate::input::Level>>,
            #[serde(default)]
            styles: $crate::input::Entries<$crate::input::Level>,
            #[serde(default)]
            skills: $crate::input::Entries<$crate::input::Level>,
            #[serde(default)]
            maneuvers: Vec<$crate::input::Located<String>>,
            /// Maneuvers to do without.
            #[serde(default)]
            without: Vec<$crate::input::Located<String>>,
            weapon: Option<$crate::input::Located<String>>,
            armor: Option<$crate::input::Located<String>>,
            /// Traits that make no difference in a fight, each with its cost.
            #[serde(default)]
            flavour: $crate::input::Entries<i16>,
            /// The priority lists. The AI plays a build that has none.
            tactics: Option<$crate::input::Located<$crate::input::Entries<Vec<$crate::input::Located<String>>>>>,
            $($fields)*
        }

        impl $crate::games::duel::BuildFile for Build {
            fn purchases(&self) -> $crate::games::duel::Purchases<'_> {
                $crate::games::duel::Purchases {
                    name: &self.name,
                    attributes: &self.attributes,
                    styles: &self.styles,
                    skills: &self.skills,
                    maneuvers: &self.maneuvers,
                    without: &self.without,
                    weapon: self.weapon.as_ref(),
                    armor: self.armor.as_ref(),
                    flavour: &self.flavour,
                    tactics: self.tactics.as_ref(),
                }
            }
        }
    };
}
pub(in crate::games) use build;
