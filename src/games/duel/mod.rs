//! The runtime and data model of the one-on-one games, so that each game brings only its entries,
//! its costs and its turn. `docs/maintainers/adding-a-game.md` is the guide.
//!
//! A build and the `catalogue` make a `sheet`; `compile` makes two fighters into the menus of a
//! duel, which a `bout` plays a turn at a time.

mod always_on;
mod bout;
mod build_file;
mod catalogue;
mod chosen;
mod compile;
mod description;
mod dice;
mod effects;
#[cfg(test)]
mod example;
mod experiments;
mod formulas;
mod observation;
mod paper;
mod prepared;
mod schema;
mod search;
mod sheet;
mod starter;
mod tactics;
#[cfg(test)]
pub mod testing;
#[cfg(test)]
mod tests;
mod text;
mod variants;

use std::fmt::Debug;
use std::ops::RangeInclusive;

use schemars::JsonSchema;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::common::formula::Viewpoint;
use super::common::game::{Ruleset, new_game};
use super::common::keys::{Keys, Kind};
use super::common::listing::{Listing, Listings};
use super::common::section::Keyed;
use super::common::spelling;
use super::{AlwaysOn, BuildVariants, Factor, FileKind, Game, Menus, Paper, Sheet, System, Terms};
use crate::Error;
use crate::engine::{Kernel, Referee};
use crate::input::{Inputs, Node};
use crate::simd::Isa;
use crate::store::Digest;
use crate::tactics::Predicate;
pub use bout::{Bout, DETAIL, Duelist, Event, NO_LONGER_HELD, STEP, in_order};
pub use build_file::{BuildFile, Purchases};
pub use catalogue::{Absent, Attribute, Catalogue, Checker, CommonKeys, DuelManeuver};
pub use chosen::Chosen;
pub use compile::{FighterView, MAX_FIGURE, Offered, best, figure};
pub use description::Deciding;
pub use dice::PoolRoll;
pub use experiments::Acquired;
pub use paper::Exchange;
pub use sheet::{Draft, Held};
pub use starter::Curriculum;
pub use tactics::List;
pub use text::{Count, EitherText, LaneText};

/// The caveat of a game whose base rules are mostly assumed.
pub const STAND_IN: &str =
    "This rests on stand-in base rules: `randori list dials` marks what is assumed.";

/// A part of a catalogue that a game defines: its dials, or one kind of entry.
pub trait Data: DeserializeOwned + JsonSchema + Debug + Send + Sync {
    /// Reports the names and formulas in it that do not resolve.
    fn check(&self, _: &mut Checker) {}

    /// Says what can have the keys of its inner tables, and the words of its lists.
    fn declare_parts(_: &mut Keys<Self>) {}
}

/// A kind of action that tactics can test for, as in `incoming.lethal`: its name, and its test.
pub type ActionKind<G> = (&'static str, fn(&Offered<G>) -> bool);

/// The rules of one game that is played one against one.
pub trait DuelGame: Sized + Send + Sync + 'static {
    const TERMS: Terms;
    const FILES: Files;
    /// The keys of `[tactics]`, in the order of [`List`]'s numbers.
    const LISTS: &[&str];
    /// The kinds of action that tactics can test for. The first says what counts as an attack.
    const KINDS: &[ActionKind<Self>];
    /// What formulas can name besides attributes, styles and skills. The sheet sets them.
    const VARIABLES: &[&str];

    /// The stats that a report counts as conditions while they are above 0, with their names.
    const CONDITIONS: &[(Self::Stat, &str)];
    /// The stats of which a report says how much is left at the end, with their names.
    const RESERVES: &[(Self::Stat, &str)] = &[];
    /// The figures that most often decide a fight, with their labels.
    const DECIDING: &[(Factor, &str, Deciding)];

    /// Whether its turn looks at maneuvers whose `list` is `always`.
    const HAS_PASSIVES: bool = false;

    /// The attributes whose `cp`, and whose `group`, its prices read.
    const ATTRIBUTES_WITH_CP: &[Kind<Attribute>];
    const ATTRIBUTES_WITH_GROUP: &[Kind<Attribute>];

    type Dials: Data + Clone;
    type Style: Data + Keyed;
    type Skill: Data + Keyed;
    type Maneuver: Data + DuelManeuver;
    type Weapon: Data + Keyed;
    type Armor: Data + Keyed;
    type Build: BuildFile + DeserializeOwned + JsonSchema;
    /// All of a build that matters in a fight, beyond its maneuvers and its scope.
    type Fighter: Clone + Debug + PartialEq + Send + Sync;
    /// The figures of one fighter's maneuver against one foe.
    type Figures: Send + Sync;
    type Stat: FightStats;

    fn turn_limit(rules: &Self::Dials) -> i16;

    /// Turns the text's own names for a build's keys into the usual ones.
    fn respell(_build: &mut Node, _: &Catalogue<Self>) {}

    /// Refuses a key that does nothing because of what the other entries are. `document` is what
    /// the catalogue was read from.
    fn check_catalogue(_: &Catalogue<Self>, _document: &Node, _: &mut Inputs) {}

    /// Prices a build, warns of what is illegal, and sets its `health` and its variables.
    fn fill_in(draft: &mut Draft<Self>) -> Self::Fighter;

    /// Whether a fighter who meets a maneuver's prerequisites has the means to use it.
    fn allows(_: &Self::Fighter, _: &Self::Maneuver) -> bool {
        true
    }

    fn figures(
        fighter: &Self::Fighter,
        maneuver: &Self::Maneuver,
        viewpoint: Viewpoint,
        rules: &Self::Dials,
    ) -> Self::Figures;

    /// The columns that `check` shows for a maneuver, as an object.
    fn describe(offered: &Offered<Self>) -> Value;

    /// The condition under which the rules allow a maneuver, apart from its own `needs`.
    fn usable(offered: &Offered<Self>, view: &FighterView<Self>) -> Predicate;

    /// Whether a script's line for `offered` is skipped while a later line for `later` can be
    /// played. If so, it gives the stat that the line's condition must test to prevent that.
    fn gives_way(_offered: &Offered<Self>, _later: &Offered<Self>) -> Option<Self::Stat> {
        None
    }

    /// What each stat starts at, where that is not 0.
    fn start(fighter: &Self::Fighter, rules: &Self::Dials) -> Vec<(Self::Stat, i16)>;

    /// The fighter's stats that cannot change against this foe. The AI is spared them, since every
    /// input costs time.
    fn constant_stats(_own: &Duelist<Self>, _foe: &Duelist<Self>) -> Vec<Self::Stat> {
        Vec::new()
    }

    /// What `check` says is always on, apart from the skills that dials name.
    fn always_on(_: &Self::Fighter, _passives: &[Offered<Self>]) -> Vec<AlwaysOn> {
        Vec::new()
    }

    /// What a new build in this style, or in this skill, should buy.
    fn curriculum(_: &Catalogue<Self>, _style: &str) -> Curriculum {
        Curriculum::default()
    }

    /// How a build comes by a maneuver. `has` says whether it has a style or a skill.
    fn acquired(_: &Catalogue<Self>, _: &Self::Maneuver, _has: &dyn Fn(&str) -> bool) -> Acquired {
        Acquired::Free
    }

    /// The exact mean damage of one use of an attack, if it does damage.
    fn paper(_: &Exchange<Self>) -> Option<Paper> {
        None
    }

    fn play_turn<S: Isa>(bout: &mut Bout<Self, S, impl Referee<S, Event>>);
}

/// The embedded texts of a game's folder under `rules`.
pub struct Files {
    pub catalogue: &'static str,
    pub dial_notes: &'static str,
    pub sparring: &'static str,
}

/// The numbers that each fighter has during a fight. [`stats!`] declares them.
pub trait FightStats: Copy + Send + Sync {
    /// Each stat's name in tactics, which is empty if they cannot test it, and the range of values
    /// that the AI tells apart. A stat whose range is 0 to 1 is a flag.
    const ALL: &[(&str, RangeInclusive<i16>)];
    const HEALTH: Self;
    /// A flag that is set once the fighter has lost with Health left.
    const BEATEN: Self;
    /// The Health regained.
    #[cfg(test)]
    const HEALED: Self;
    /// The offer of the `attack` list that the fighter is playing.
    const PLAYING: Self;

    fn number(self) -> usize;
}

/// Declares a game's [`FightStats`]: the four that every game has, and then its own.
macro_rules! stats {
    ($($(#[$doc:meta])* $stat:ident $name:literal $range:expr,)*) => {
        /// One of the numbers that each fighter has during a fight.
        #[derive(Clone, Copy)]
        pub enum Stat {
            Health,
            Beaten,
            #[allow(dead_code, reason = "not every game heals")]
            Healed,
            Playing,
            $($(#[$doc])* $stat),*
        }

        impl $crate::games::duel::FightStats for Stat {
            const ALL: &[(&str, std::ops::RangeInclusive<i16>)] =
                &[("health", 0..=99), ("", 0..=0), ("", 0..=0), ("", 0..=0), $(($name, $range)),*];
            const HEALTH: Stat = Stat::Health;
            const BEATEN: Stat = Stat::Beaten;
            #[cfg(test)]
            const HEALED: Stat = Stat::Healed;
            const PLAYING: Stat = Stat::Playing;

            #[inline(always)]
            fn number(self) -> usize {
                self as usize
            }
        }
    };
}

/// Embeds the [`Files`] of a folder under `rules`. The files named make up its catalogue.
macro_rules! files {
    ($game:literal: $($name:literal),*) => {
        $crate::games::duel::Files {
            catalogue: $crate::games::common::catalogue::rules_files!($game: $($name),*),
            dial_notes: $crate::games::common::catalogue::rules_files!($game: "dial-notes"),
            sparring: $crate::games::common::catalogue::rules_files!($game: "sparring"),
        }
    };
}

/// Declares the dials: the whole numbers by their range, and then the rest.
macro_rules! dials {
    ($($range:literal: $($number:ident)*;)* => $($(#[$meta:meta])* $other:ident: $type:ty,)*) => {
        /// The settings under `[rules]`, which `dial-notes.toml` explains. Their ranges keep every
        /// sum within 16 bits.
        #[derive(Clone, Debug, serde::Deserialize, schemars::JsonSchema)]
        pub struct Dials {
            $($(#[serde(with = $range)] pub $number: i16,)*)*
            $($(#[$meta])* pub $other: $type,)*
        }
    };
}

/// Declares an enum whose variants are words of the rules files.
macro_rules! words {
    ($(#[$meta:meta])* pub enum $name:ident { $($variants:tt)* }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, serde::Deserialize, serde::Serialize, schemars::JsonSchema)]
        #[serde(rename_all = "kebab-case")]
        pub enum $name { $($variants)* }
    };
}

/// Calls a method of a [`Bout`] without inlining it, since the compiler is very slow on large
/// functions.
macro_rules! apart {
    ($bout:ident.$method:ident($($argument:expr),*)) => {
        $bout.apart(#[inline(always)] |bout| bout.$method($($argument),*))
    };
}
pub(super) use build_file::build;
pub(super) use catalogue::maneuver;
pub(super) use effects::effects;
pub(super) use {apart, dials, files, stats, words};

/// Describes a duel game for the list of all games.
pub const fn system<G: DuelGame>() -> System {
    System {
        terms: G::TERMS,
        admits: &[],
        composites: &[],
        overriding_table: None,
        load: load::<G>,
    }
}

fn load<G: DuelGame>(house_rules: Vec<Node>, inputs: &mut Inputs) -> Option<Box<dyn Game>> {
    Some(new_game(G::TERMS, Catalogue::<G>::load(house_rules, inputs)?))
}

impl<G: DuelGame> Ruleset for Catalogue<G> {
    type Entrant = sheet::Fighter<G::Fighter>;

    fn read_entrant(&self, build: &Node, inputs: &mut Inputs) -> Option<(Sheet, Self::Entrant)> {
        sheet::fill_in(build, self, inputs)
    }

    fn respell(&self, build: &mut Node) {
        G::respell(build, self);
        if let Some(attributes) = build.get_mut("attributes") {
            spelling::rename(attributes, |name| {
                Some(self.attributes.keyed().nth(self.attributes.number(name)?)?.0.to_owned())
            });
        }
    }

    fn check_pair(&self, fighters: [&Self::Entrant; 2], inputs: &mut Inputs) {
        self.check_meeting(fighters, inputs);
    }

    fn has_tactics(fighter: &Self::Entrant) -> bool {
        fighter.tactics.is_some()
    }

    fn matchup(&self, fighters: [&Self::Entrant; 2], _: Menus) -> Box<dyn Kernel> {
        Box::new(compile::duel(fighters, self))
    }

    fn digest(&self, [a, b]: [&Self::Entrant; 2]) -> Digest {
        // Only the maneuvers that the two know can reach their fight.
        let known = a.known.iter().chain(&b.known).map(|known| &self.moves[known.number]);
        Digest::of((G::TERMS.system, a, b, &self.rules, Vec::from_iter(known)))
    }

    fn document(&self) -> &Value {
        &self.document
    }

    fn listings(&self) -> Listings {
        Listings {
            sections: Listing::all_as_written(&self.document),
            dials: self.document["rules"].clone(),
            dial_notes: G::FILES.dial_notes.to_owned(),
        }
    }

    fn variants(&self) -> &dyn BuildVariants {
        self
    }

    fn schema(&self, file: FileKind) -> Result<Value, Error> {
        match file {
            FileKind::Rules => Ok(schema::rules(self)),
            FileKind::Build => Ok(schema::build(self)),
            FileKind::Composite(_) => {
                Err(Error::usage(format!("`{}` has only builds and rules", G::TERMS.system)))
            }
        }
    }

    fn starter(&self, name: &str, style: &str) -> Result<String, Error> {
        Catalogue::starter(self, name, style)
    }
}
