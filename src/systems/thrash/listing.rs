//! The catalogue, for `randori list`.

use serde_json::{Value, json};

use super::attributes::Attribute;
use super::catalogue::{Catalogue, DIAL_NOTES, Maneuver, Modifier, Style, Trait};
use crate::Error;
use crate::input::{Key, suggest};
use crate::systems::section::{Entry, Section, Status};

type Lister = fn(&Catalogue) -> Result<Vec<Value>, Error>;

const KINDS: [(&str, Lister); 10] = [
    ("maneuvers", |catalogue| entries(&catalogue.maneuvers, maneuver)),
    ("modifiers", |catalogue| entries(&catalogue.modifiers, modifier)),
    ("styles", |catalogue| entries(&catalogue.styles, |entry| style(entry, catalogue))),
    ("skills", |catalogue| entries(&catalogue.skills, of_trait)),
    ("disciplines", |catalogue| entries(&catalogue.disciplines, of_trait)),
    ("advantages", |catalogue| entries(&catalogue.advantages, of_trait)),
    ("disadvantages", |catalogue| entries(&catalogue.disadvantages, of_trait)),
    ("weapons", |catalogue| entries(&catalogue.weapons, |_| json!({}))),
    ("armor", |catalogue| entries(&catalogue.armor, |_| json!({}))),
    ("dials", dials),
];

pub fn list(catalogue: &Catalogue, kind: &str) -> Result<Vec<Value>, Error> {
    let key = Key::new(kind);
    match KINDS.iter().find(|(known, _)| key.matches(known)) {
        Some((_, lister)) => lister(catalogue),
        None => Err(Error::new(format!(
            "cannot list `{kind}`: {}",
            suggest(kind, KINDS.map(|(known, _)| known))
        ))),
    }
}

/// Each entry's name, then its own figures, then what all entries have.
fn entries<T: Entry>(
    section: &Section<T>,
    figures: impl Fn(&T) -> Value,
) -> Result<Vec<Value>, Error> {
    let describe = |(key, entry): (&str, &T)| {
        let requires: Vec<_> = entry.requires().iter().map(|text| &text.value).collect();
        let common = json!({
            "requires": requires,
            "simulated": entry.status() == Status::Simulated,
            "reason": entry.status().reason(),
            "key": key,
            "aliases": entry.aliases(),
        });
        let parts = [json!({ "name": entry.name().value }), figures(entry), common];
        parts.iter().filter_map(Value::as_object).flat_map(Clone::clone).collect()
    };
    Ok(section.keyed().map(describe).collect())
}

fn maneuver(entry: &Maneuver) -> Value {
    json!({
        "category": entry.category,
        "cp": entry.cp,
        "accuracy": entry.accuracy,
        "ap": entry.ap,
        "chi": entry.chi,
        "damage": entry.damage.as_ref().map(ToString::to_string),
        "move": entry.hexes,
        "range": entry.range.as_ref().map(ToString::to_string),
        "effects": entry.effects,
    })
}

fn modifier(entry: &Modifier) -> Value {
    let range = (entry.range.iter().map(ToString::to_string))
        .chain((entry.range_multiples > 0).then(|| format!("x{}", entry.range_multiples + 1)))
        .chain(entry.range_divisor.map(|divisor| format!("/{divisor}")));
    json!({
        "cp": entry.cp,
        "accuracy": entry.accuracy,
        "ap": entry.ap,
        "chi": entry.chi,
        "damage": entry.damage.as_ref().map(ToString::to_string),
        "move": entry.hexes,
        "min_move": entry.min_move,
        "range": range.reduce(|a, b| format!("{a} {b}")),
        "effects": entry.effects,
        "maneuvers": entry.maneuvers.iter().map(|name| &name.value).collect::<Vec<_>>(),
    })
}

fn style(entry: &Style, catalogue: &Catalogue) -> Value {
    let attributes =
        Attribute::ALL.map(|attribute| (attribute.key(), entry.bonuses.attributes()[attribute]));
    let bonuses = attributes
        .into_iter()
        .chain([("chi", entry.bonuses.chi), ("base_ap", entry.bonuses.base_ap)]);
    let chosen = entry.free_choice.iter().flat_map(|choice| &choice.default);
    json!({
        "cp": entry.level_cp.unwrap_or(catalogue.rules.style_level_cp),
        "bonuses": bonuses.filter(|&(_, bonus)| bonus != 0).collect::<Value>(),
        "free": entry.free.iter().chain(chosen).map(|name| &name.value).collect::<Vec<_>>(),
    })
}

fn of_trait(entry: &Trait) -> Value {
    json!({ "cp": entry.cp, "levels": entry.levels, "soak": entry.soak })
}

fn dials(catalogue: &Catalogue) -> Result<Vec<Value>, Error> {
    let values = json!(*catalogue.rules);
    let notes: toml::Table =
        DIAL_NOTES.parse().map_err(Error::doing("read the notes on the dials"))?;
    let describe = |(name, note): (&String, &toml::Value)| json!({ "name": name, "value": values[name], "source": note["source"], "meaning": note["meaning"] });
    Ok(notes.iter().map(describe).collect())
}
