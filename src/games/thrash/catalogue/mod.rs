//! The game's figures: the files under `rules/thrash`, with house rules laid over them.

mod checks;
mod conditions;
mod dials;
mod effects;
mod facts;
mod idle_keys;
mod kinds;
mod maneuver_keys;
mod maneuvers;
mod references;
mod requirement;
mod shorthands;
mod styles;
mod traits;
mod use_kinds;

use std::sync::OnceLock;

use schemars::JsonSchema;
use serde::Deserialize;

use crate::games::common::catalogue::{Loadable, load, rules_files};
use crate::games::common::section::{Entry, Section};
use crate::games::common::sparring::SparringFile;
use crate::input::{Inputs, Key, Located, Node, Problem, Span, decode};
use crate::tactics::Variable;
pub use conditions::*;
pub use dials::*;
pub use effects::*;
pub use facts::{AttackFact, BodyFact, Clause, Fact};
pub use kinds::*;
pub use maneuvers::*;
pub use requirement::{Requirement, split_subject};
pub use shorthands::USES_LEFT;
pub use styles::*;
pub use traits::*;

const BUILT_IN: &str = rules_files!("thrash":
    "dials",
    "styles",
    "maneuvers/basic",
    "maneuvers/athletics",
    "maneuvers/focus",
    "maneuvers/grappling",
    "maneuvers/kicks",
    "maneuvers/punches",
    "maneuvers/weapons",
    "maneuvers/elements",
    "maneuvers/animals",
    "maneuvers/disciplines",
    "maneuvers/sorcery",
    "modifiers",
    "conditions",
    "traits",
    "powers",
    "equipment",
    "companions",
    "yielding"
);
pub const DIAL_NOTES: &str = rules_files!("thrash": "dial-notes");

/// The texts of a supplement that is laid over Thrash. The default is plain Thrash, which has none.
#[derive(Clone, Copy, Default)]
pub struct Edition {
    pub rules: &'static str,
    pub dial_notes: &'static str,
    /// Changes that are laid over each of the studies' sparring partners.
    pub sparring: &'static str,
}

pub const DRAGONBALL: Edition = Edition {
    rules: rules_files!("dbz": "dials", "races", "maneuvers"),
    dial_notes: rules_files!("dbz": "dial-notes"),
    sparring: rules_files!("dbz": "sparring"),
};

/// House rules for Thrash.
#[derive(Deserialize, JsonSchema)]
pub struct Catalogue {
    pub rules: Located<Dials>,
    pub styles: Section<Style>,
    pub maneuvers: Section<Maneuver>,
    pub modifiers: Section<Modifier>,
    pub conditions: Section<Condition>,
    pub skills: Section<Trait>,
    pub disciplines: Section<Trait>,
    pub advantages: Section<Trait>,
    pub disadvantages: Section<Trait>,
    pub artifacts: Section<Trait>,
    pub weapons: Section<Weapon>,
    pub armor: Section<Armor>,
    pub races: Section<Trait>,
    pub animals: Section<Animal>,
    pub animal_attacks: Section<Maneuver>,
    #[serde(skip)]
    pub edition: Edition,
    /// The document that it was read from.
    #[serde(skip)]
    pub document: serde_json::Value,
    #[serde(skip)]
    pub sparring_file: OnceLock<SparringFile>,
    #[serde(skip)]
    variables: OnceLock<Vec<Variable<Fact>>>,
}

impl Loadable for Catalogue {
    fn before_overlay(overlay: &Node, document: &mut Node, inputs: &mut Inputs) {
        checks::pass_on_shown_figures(overlay, document, inputs);
    }

    fn decode(document: &Node, inputs: &mut Inputs) -> Option<Catalogue> {
        let whole = shorthands::spelt_out(document, inputs);
        Some(Catalogue { document: document.to_json(), ..decode(&whole, inputs)? })
    }

    fn resolve(&mut self, document: &Node, inputs: &mut Inputs) {
        checks::check(self, document, inputs);
    }
}

impl Catalogue {
    pub fn load(
        edition: Edition,
        house_rules: Vec<Node>,
        inputs: &mut Inputs,
    ) -> Option<Catalogue> {
        let catalogue = load(BUILT_IN, Some(edition.rules), house_rules, inputs)?;
        Some(Catalogue { edition, ..catalogue })
    }

    /// The kinds of trait that a build buys by the level, each with what one of them is called.
    pub fn traits(&self) -> [(&'static str, &Section<Trait>); 6] {
        [
            ("skill", &self.skills),
            ("discipline", &self.disciplines),
            ("advantage", &self.advantages),
            ("disadvantage", &self.disadvantages),
            ("artifact", &self.artifacts),
            ("race", &self.races),
        ]
    }

    /// All that tactics and rules can test.
    pub fn variables(&self) -> &[Variable<Fact>] {
        self.variables.get_or_init(|| facts::variables(&self.conditions))
    }

    pub fn clause(&self, text: &str, span: Span) -> Result<Clause, Problem> {
        Clause::parse(text, span, self.variables())
    }

    /// The condition under which Active Chi rises at the end of a turn.
    pub fn courage(&self) -> Result<Clause, Problem> {
        match self.rules.courage.as_deref().unwrap_or("never") {
            text if Key::new(text).matches("never") => Ok(Clause::Any(Vec::new())),
            text if Key::new(text).matches("always") => Ok(Clause::ALWAYS),
            text => self.clause(text, self.rules.span),
        }
    }

    /// Whether the match rules ban an entry by name.
    pub fn bans(&self, entry: &impl Entry) -> bool {
        let mut names = entry.aliases().iter().chain([&entry.name().value]);
        let banned = self.rules.banned.iter().chain(self.rules.absent.iter().flatten());
        names.any(|name| banned.clone().any(|banned| Key::new(banned).matches(name)))
    }

    /// Every name that a ban can give.
    pub fn names(&self) -> Vec<&String> {
        let traits = self.traits().into_iter().flat_map(|(_, section)| section.names());
        let equipment = self.weapons.names().chain(self.armor.names());
        let skills =
            self.styles.names().chain(self.maneuvers.names()).chain(self.modifiers.names());
        skills.chain(traits).chain(equipment).collect()
    }
}
