//! Thrash 1.2, by Ewen "Sir Ryoga" Cluney. `docs/thrash.md` has the rulings.
//!
//! A `build` file and the `catalogue` make a `sheet` and a `fighter`; `compile` makes two fighters
//! into the tables that `fight` plays.

mod attributes;
mod build;
mod catalogue;
mod compile;
mod fight;
mod fighter;
mod formula;
mod listing;
mod sheet;
mod starter;
mod tactics;
mod technique;
#[cfg(test)]
mod tests;
mod workshop;

use super::{FileKind, Game, Menus, Sheet, Terms, Workshop};
use crate::Error;
use crate::batch::Kernel;
use crate::input::{Inputs, Node, schema_of};
use crate::store::Digest;
use catalogue::Catalogue;
use fighter::Fighter;

pub const TERMS: Terms = Terms { system: "thrash", effort: "AP" };

struct Thrash {
    catalogue: Catalogue,
    entrants: Vec<Fighter>,
}

pub fn load(house_rules: Vec<Node>, inputs: &mut Inputs) -> Option<Box<dyn Game>> {
    Some(Box::new(Thrash {
        catalogue: Catalogue::load(house_rules, inputs)?,
        entrants: Vec::new(),
    }))
}

impl Game for Thrash {
    fn terms(&self) -> Terms {
        TERMS
    }

    fn enter(&mut self, build: &Node, inputs: &mut Inputs) -> Option<Sheet> {
        let (sheet, fighter) = sheet::fill_in(build, &self.catalogue, inputs)?;
        self.entrants.push(fighter);
        Some(sheet)
    }

    fn keep_first(&mut self, entrants: usize) {
        self.entrants.truncate(entrants);
    }

    fn are_alike(&self, a: usize, b: usize) -> bool {
        self.entrants[a] == self.entrants[b]
    }

    fn has_tactics(&self, entrant: usize) -> bool {
        self.entrants[entrant].tactics.is_some()
    }

    fn matchup(&self, a: usize, b: usize, menus: Menus) -> Box<dyn Kernel> {
        Box::new(compile::matchup([&self.entrants[a], &self.entrants[b]], &self.catalogue, menus))
    }

    fn digest(&self, a: usize, b: usize) -> Digest {
        // The rest of the catalogue reaches a fight only through the fighters.
        let Catalogue { rules, conditions, .. } = &self.catalogue;
        let conditions: Vec<_> = conditions.keyed().collect();
        Digest::of((&self.entrants[a], &self.entrants[b], rules, conditions))
    }

    fn rules(&self) -> &serde_json::Value {
        &self.catalogue.document
    }

    fn list(&self, kind: &str) -> Result<Vec<serde_json::Value>, Error> {
        listing::list(&self.catalogue, kind)
    }

    fn workshop(&self) -> &dyn Workshop {
        &self.catalogue
    }

    fn schema(&self, file: FileKind) -> serde_json::Value {
        match file {
            FileKind::Rules => schema_of::<Catalogue>(true),
            FileKind::Build => {
                let mut schema = schema_of::<build::Build>(false);
                schema["properties"]["system"] = serde_json::json!({ "const": TERMS.system });
                schema
            }
        }
    }

    fn starter(&self, name: &str, style: &str) -> Result<String, Error> {
        starter::write(&self.catalogue, name, style)
    }
}
