//! The game's figures: the files under `rules/thrash`, with house rules laid over them.

mod checks;
mod dials;
mod entries;

use serde::Deserialize;

use super::attributes::Attribute;
use crate::input::{Inputs, Located, Node, Problem, decode, suggest};
use crate::systems::section::Section;
pub use dials::{Dials, Timeout, TurnOrder};
pub use entries::*;

macro_rules! rules_files {
    ($($name:literal),*) => {
        concat!($(include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/rules/thrash/", $name, ".toml"))),*)
    };
}
const BUILT_IN: &str = rules_files!(
    "dials",
    "styles",
    "maneuvers/basic",
    "maneuvers/athletics",
    "maneuvers/focus",
    "maneuvers/grappling",
    "maneuvers/kicks",
    "maneuvers/punches",
    "maneuvers/weapons",
    "maneuvers/weird",
    "modifiers",
    "traits",
    "equipment"
);
pub const DIAL_NOTES: &str = rules_files!("dial-notes");

#[derive(Deserialize)]
pub struct Catalogue {
    pub rules: Located<Dials>,
    pub styles: Section<Style>,
    pub maneuvers: Section<Maneuver>,
    pub modifiers: Section<Modifier>,
    pub skills: Section<Trait>,
    pub disciplines: Section<Trait>,
    pub advantages: Section<Trait>,
    pub disadvantages: Section<Trait>,
    pub weapons: Section<Trait>,
    pub armor: Section<Trait>,
}

/// Something that an entry's `requires` asks for.
pub enum Requirement<'a> {
    Attribute(Attribute, i16),
    Maneuver(&'a Maneuver),
    Trait(&'a Trait, i16),
}

impl Catalogue {
    pub fn load(house_rules: Vec<Node>, inputs: &mut Inputs) -> Option<Catalogue> {
        let problems_before = inputs.problem_count();
        let built_in = Node::from_text("the built-in catalogue", BUILT_IN, inputs);
        let mut document = inputs.accept(built_in)?;
        for overlay in house_rules {
            checks::check_overlay(&overlay, &document, inputs);
            document.overlay(overlay);
        }
        checks::remove_nameless(&mut document, inputs);
        let catalogue: Catalogue = decode(&document, inputs)?;
        // An entry that could not be read would only fail again wherever it is named.
        if inputs.problem_count() == problems_before {
            checks::check(&catalogue, inputs);
        }
        (inputs.problem_count() == problems_before).then_some(catalogue)
    }

    /// The kinds of trait that a build buys by the level, each with what one of them is called.
    pub fn traits(&self) -> [(&'static str, &Section<Trait>); 4] {
        [
            ("skill", &self.skills),
            ("discipline", &self.disciplines),
            ("advantage", &self.advantages),
            ("disadvantage", &self.disadvantages),
        ]
    }

    /// Reads `Slam`, `Focus 6` or `Body Hardening 2`.
    pub fn requirement(&self, text: &Located<String>) -> Result<Requirement<'_>, Problem> {
        if let Some(maneuver) = self.maneuvers.get(text) {
            return Ok(Requirement::Maneuver(maneuver));
        }
        let with_level =
            text.rsplit_once(' ').and_then(|(name, level)| Some((name, level.parse().ok()?)));
        let (name, level) = with_level.unwrap_or((text, 1));
        let attribute =
            Attribute::named(name).map(|attribute| Requirement::Attribute(attribute, level));
        let owned = || self.traits().into_iter().find_map(|(_, section)| section.get(name));
        attribute.or_else(|| Some(Requirement::Trait(owned()?, level))).ok_or_else(|| {
            let traits = self.traits().into_iter().flat_map(|(_, section)| section.iter());
            let known = (Attribute::ALL.map(Attribute::label).into_iter())
                .chain(self.maneuvers.iter().map(|maneuver| maneuver.name.as_str()))
                .chain(traits.map(|entry| entry.name.as_str()));
            text.span.problem(format!("unknown prerequisite `{name}`"), suggest(name, known))
        })
    }
}
