//! The JSON Schemas of a game's files, with the names that its catalogue has.

use serde_json::{Value, json};

use super::DuelGame;
use super::catalogue::{ALWAYS, Catalogue, Sections};
use crate::games::About;
use crate::games::common::schema::house_rules;
use crate::games::common::section::{Entry, Section};
use crate::input::Level;
use crate::input::schema::{SchemaBuilder, one_of_names, table_of};
use crate::tactics::MAX_LINES;

pub fn rules<G: DuelGame>(catalogue: &Catalogue<G>) -> Value {
    let mut builder = SchemaBuilder::default();
    let root = house_rules::<Sections<G>>(&mut builder, &[&catalogue.document], &[G::TERMS.system]);
    let maneuver = builder.of::<G::Maneuver>();
    let lists = G::LISTS.iter().copied().chain(G::HAS_PASSIVES.then_some(ALWAYS));
    builder.set(&maneuver, "list", one_of_names(lists));
    builder.finish(&root)
}

pub fn build<G: DuelGame>(catalogue: &Catalogue<G>) -> Value {
    let mut builder = SchemaBuilder::default();
    let root = builder.of::<G::Build>();
    About::describe(&mut builder, &root);
    let level = builder.of::<Level>();
    let levels = |names: Vec<&str>| table_of(names.into_iter().map(|name| (name, level.clone())));

    let attributes = builder.define("attributes", levels(names(&catalogue.attributes)));
    for (_, entry) in catalogue.attributes.keyed().filter(|(_, entry)| entry.usual.is_none()) {
        let own = catalogue.attributes.spellings().filter(|(_, it)| std::ptr::eq(*it, entry));
        builder.require_any(&attributes, own.map(|(name, _)| name));
    }
    builder.set(&root, "attributes", attributes);

    let lines = json!({ "type": "array", "items": { "type": "string" }, "maxItems": MAX_LINES });
    for (key, schema) in [
        ("styles", levels(names(&catalogue.styles))),
        ("skills", levels(names(&catalogue.skills))),
        ("weapon", one_of_names(names(&catalogue.weapons))),
        ("armor", one_of_names(names(&catalogue.armor))),
        ("tactics", table_of(G::LISTS.iter().map(|list| (list, lines.clone())))),
    ] {
        let schema = builder.define(key, schema);
        builder.set(&root, key, schema);
    }
    let maneuver = builder.define("maneuver", one_of_names(names(&catalogue.maneuvers)));
    for key in ["maneuvers", "without"] {
        builder.set(&root, key, json!({ "type": "array", "items": maneuver }));
    }
    // A build that names no system is for the default game, so these builds must name theirs.
    builder.set(&root, "system", one_of_names([G::TERMS.system]));
    builder.require(&root, "system");
    builder.finish(&root)
}

fn names<T: Entry>(section: &Section<T>) -> Vec<&str> {
    section.spellings().map(|(name, _)| name).collect()
}
