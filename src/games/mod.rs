//! The games. Each has a folder of its own, and the rest of the program knows it only as a [`Game`].

mod carlson;
mod common;
#[cfg(test)]
mod conformance;
mod duel;
#[cfg(test)]
mod every_key;
#[cfg(test)]
mod fuzz;
mod mage;
#[cfg(test)]
mod observability;
mod successpool;
mod thrash;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::Error;
use crate::engine::Kernel;
use crate::input::{Inputs, Node};
use crate::settings::Settings;
use crate::store::Digest;
pub use common::about::About;
pub use common::claims::Claims;
pub use common::parts::{change_build, read_build};
pub use common::sheet::{
    Advancement, AlwaysOn, BoughtManeuver, Budget, Cost, DecidingFigure, Factor, Figure, Sheet,
    Step, Topic,
};
pub use common::spreadsheet;
pub use common::variants::{BuildVariants, EntryKey, Experiment, Limits, Paper, Subject, Upgrade};

/// A game's catalogue under some house rules, and the builds that have been entered in it.
pub trait Game: Send + Sync {
    fn terms(&self) -> Terms;

    /// Gives the keys of a build their usual names. Everything else expects this to have been done.
    fn respell(&self, build: &mut Node);

    /// Reads a build and keeps it as the next entrant, or reports why it cannot fight.
    fn enter(&mut self, build: &Node, inputs: &mut Inputs) -> Option<Sheet>;

    /// Works a build out without entering it, unless it has faults.
    fn sheet(&self, build: &Node) -> Option<Sheet>;

    /// Forgets all the entrants after the first `entrants`.
    fn keep_first(&mut self, entrants: usize);

    /// Whether two entrants would fight in just the same way.
    fn are_alike(&self, a: usize, b: usize) -> bool;

    fn has_tactics(&self, entrant: usize) -> bool;

    /// Compiles two entrants, as sides A and B.
    fn matchup(&self, a: usize, b: usize, menus: Menus) -> Box<dyn Kernel>;

    /// A digest of everything that the matchup of two entrants is compiled from.
    fn digest(&self, a: usize, b: usize) -> Digest;

    /// The whole catalogue, with the house rules laid over it.
    fn rules(&self) -> &serde_json::Value;

    /// The catalogue's entries of one kind, as objects with the same keys.
    fn list(&self, kind: &str) -> Result<Vec<serde_json::Value>, Error>;

    /// Whether the keys of [`Self::list`] were picked to fit a page, and are not all that the files give.
    fn picks_columns(&self, _kind: &str) -> bool {
        true
    }

    fn variants(&self) -> &dyn BuildVariants;

    /// The JSON Schema of one kind of file.
    fn schema(&self, file: FileKind) -> Result<serde_json::Value, Error>;

    /// The text of a legal, commented build.
    fn starter(&self, name: &str, style: &str) -> Result<String, Error>;
}

/// A kind of file that has a JSON Schema.
#[derive(Clone, Copy)]
pub enum FileKind {
    Build,
    Composite(&'static Composite),
    Rules,
}

impl FileKind {
    /// The kinds that any game has, in the order in which help lists them.
    pub fn all() -> Vec<FileKind> {
        let composites = Composite::all().map(FileKind::Composite);
        [FileKind::Build].into_iter().chain(composites).chain([FileKind::Rules]).collect()
    }

    pub fn name(self) -> &'static str {
        match self {
            FileKind::Build => "build",
            FileKind::Composite(composite) => composite.name,
            FileKind::Rules => "rules",
        }
    }

    pub fn description(self) -> &'static str {
        match self {
            FileKind::Build => "A build file",
            FileKind::Composite(composite) => composite.description,
            FileKind::Rules => "A file of house rules",
        }
    }
}

/// A kind of build that is made of other builds, such as a team.
#[derive(PartialEq, Eq)]
pub struct Composite {
    /// What `randori schema` calls such a file.
    pub name: &'static str,
    pub description: &'static str,
    /// The key that lists the other builds.
    pub key: &'static str,
}

impl Composite {
    /// The composites of every game, each once.
    fn all() -> impl Iterator<Item = &'static Composite> {
        let declared = || GAMES.iter().flat_map(|game| game.composites);
        let is_first = move |&(at, composite): &(usize, &Composite)| {
            declared().take(at).all(|earlier| earlier != composite)
        };
        declared().enumerate().filter(is_first).map(|(_, composite)| composite)
    }
}

/// How much a matchup's menus offer.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Menus {
    /// Only what the builds' tactics name, which plays fastest.
    Scripted,
    /// All that the rules allow, for the AI. Where only some of a team have tactics, they keep them.
    Full,
    /// All that the rules allow, and no member of a team keeps their tactics.
    Free,
}

impl Menus {
    pub fn for_ai(settings: &Settings) -> Menus {
        if settings.ignore_tactics { Menus::Free } else { Menus::Full }
    }
}

/// A game's own words, which reports use in their labels.
#[derive(Clone, Copy, Debug)]
pub struct Terms {
    /// The game's name, as a build's `system` gives it.
    pub system: &'static str,
    /// The unit that an action's cost is counted in.
    pub cost_unit: &'static str,
    /// One line that every report must have.
    pub caveat: Option<&'static str>,
    /// The figures by which a designer makes a maneuver weaker or stronger, the most telling first.
    pub tuned_figures: &'static [TunedFigure],
}

/// A figure of a game's maneuvers that can be changed a step at a time.
#[derive(Clone, Copy, Debug)]
pub struct TunedFigure {
    pub key: &'static str,
    /// Its value in an attack that does not give it, if it has one there.
    pub usual: Option<i64>,
    /// The change that makes the maneuver a little weaker.
    pub weaker: i64,
}

impl TunedFigure {
    pub const fn new(key: &'static str, usual: Option<i64>, weaker: i64) -> TunedFigure {
        TunedFigure { key, usual, weaker }
    }
}

/// The two keys that [`Terms`] add to a document when they are flattened into it.
#[derive(Serialize, Deserialize)]
struct StoredTerms {
    system: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    caveat: Option<String>,
}

impl Serialize for Terms {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        StoredTerms { system: self.system.to_owned(), caveat: self.caveat.map(str::to_owned) }
            .serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Terms {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Terms, D::Error> {
        let name = StoredTerms::deserialize(deserializer)?.system;
        let known = GAMES.iter().map(|game| game.terms).find(|terms| terms.system == name);
        known.ok_or_else(|| de::Error::custom(format!("this randori does not play `{name}`")))
    }
}

/// A function that lays house rules over a game's catalogue, or reports what is wrong with them.
type Loader = fn(house_rules: Vec<Node>, inputs: &mut Inputs) -> Option<Box<dyn Game>>;

/// A game that randori can play, before its catalogue is loaded.
pub struct System {
    pub terms: Terms,
    /// The other systems whose builds can enter it.
    pub admits: &'static [&'static str],
    /// The kinds of build that it makes out of other builds.
    pub composites: &'static [Composite],
    /// The key of a table in its builds whose values override those at the same paths outside it.
    pub overriding_table: Option<&'static str>,
    pub load: Loader,
}

/// Every game. The first is the default.
pub const GAMES: &[System] = &[
    thrash::THRASH,
    thrash::DBZ,
    duel::system::<mage::Mage>(),
    duel::system::<carlson::Carlson>(),
    duel::system::<successpool::SuccessPool>(),
];
