//! Thrash 1.2, by Ewen "Sir Ryoga" Cluney, and its Dragonball Z supplement. `docs/thrash.md`,
//! `docs/teams.md` and `docs/dbz.md` have the rulings.
//!
//! A `build` file and the `catalogue` make a `sheet` and a `fighter`; `compile` makes two `team`s of
//! fighters into the tables that `fight` plays.

mod attributes;
mod build;
mod catalogue;
mod compile;
mod fight;
mod fighter;
mod listing;
mod schema;
mod sheet;
mod starter;
mod tactics;
mod team;
mod technique;
#[cfg(test)]
mod tests;
mod variants;

use super::common::game::{Ruleset, new_game};
use super::common::listing::Listings;
use super::{BuildVariants, Composite, FileKind, Game, Menus, Sheet, System, Terms, TunedFigure};
use crate::Error;
use crate::engine::Kernel;
use crate::input::{Inputs, Node};
use crate::store::Digest;
use catalogue::{Catalogue, DRAGONBALL, Edition};
use team::Team;

const TEAM: Composite = Composite { name: "team", description: "A team file", key: "members" };
const FUZION: Composite =
    Composite { name: "fuzion", description: "A build that is made of two others", key: "fuzion" };

pub const THRASH: System = System {
    terms: Terms {
        system: "thrash",
        cost_unit: "AP",
        caveat: None,
        tuned_figures: &[
            TunedFigure::new("ap", None, 1),
            TunedFigure::new("accuracy", Some(0), -2),
            TunedFigure::new("damage", None, -2),
        ],
    },
    admits: &[],
    composites: &[TEAM, FUZION],
    overriding_table: Some("advancement"),
    load: |rules, inputs| load(THRASH.terms, Edition::default(), rules, inputs),
};

pub const DBZ: System = System {
    terms: Terms { system: "dbz", ..THRASH.terms },
    admits: &[THRASH.terms.system],
    load: |rules, inputs| load(DBZ.terms, DRAGONBALL, rules, inputs),
    ..THRASH
};

fn load(
    terms: Terms,
    edition: Edition,
    house_rules: Vec<Node>,
    inputs: &mut Inputs,
) -> Option<Box<dyn Game>> {
    Some(new_game(terms, Catalogue::load(edition, house_rules, inputs)?))
}

impl Ruleset for Catalogue {
    type Entrant = Team;

    fn read_entrant(&self, build: &Node, inputs: &mut Inputs) -> Option<(Sheet, Team)> {
        Team::read(build, self, inputs)
    }

    fn respell(&self, build: &mut Node) {
        sheet::spelling::respell(build, self);
    }

    fn has_tactics(team: &Team) -> bool {
        team.fighters().all(|fighter| fighter.tactics.is_some())
    }

    fn matchup(&self, teams: [&Team; 2], menus: Menus) -> Box<dyn Kernel> {
        Box::new(compile::matchup(teams, self, menus))
    }

    fn digest(&self, [a, b]: [&Team; 2]) -> Digest {
        // The rest of the catalogue reaches a fight only through the fighters.
        Digest::of((a, b, &self.rules, Vec::from_iter(self.conditions.keyed())))
    }

    fn document(&self) -> &serde_json::Value {
        &self.document
    }

    fn listings(&self) -> Listings {
        listing::listings(self)
    }

    fn variants(&self) -> &dyn BuildVariants {
        self
    }

    fn schema(&self, file: FileKind) -> Result<serde_json::Value, Error> {
        schema::of_file(file, self)
    }

    fn starter(&self, name: &str, style: &str) -> Result<String, Error> {
        starter::write(self, name, style)
    }
}
