//! The figures that `randori list` shows for each kind of entry.

use serde_json::{Value, json};

use super::attributes::{Attribute, Bonuses};
use super::catalogue::{
    Animal, Armor, Catalogue, Condition, DIAL_NOTES, Effect, Kind, Maneuver, Modifier, Style,
    Trait, Weapon,
};
use crate::games::common::listing::{Listing, Listings};

pub fn listings(catalogue: &Catalogue) -> Listings {
    Listings {
        sections: vec![
            Listing::of("maneuvers", &catalogue.maneuvers, &maneuver),
            Listing::of("modifiers", &catalogue.modifiers, &modifier),
            Listing::of("styles", &catalogue.styles, &|entry| style(entry, catalogue)),
            Listing::of("skills", &catalogue.skills, &of_trait),
            Listing::of("disciplines", &catalogue.disciplines, &of_trait),
            Listing::of("advantages", &catalogue.advantages, &of_trait),
            Listing::of("disadvantages", &catalogue.disadvantages, &of_trait),
            Listing::of("artifacts", &catalogue.artifacts, &of_trait),
            Listing::of("weapons", &catalogue.weapons, &weapon),
            Listing::of("armor", &catalogue.armor, &armor),
            Listing::of("conditions", &catalogue.conditions, &condition),
            Listing::of("races", &catalogue.races, &race),
            Listing::of("animals", &catalogue.animals, &animal),
            Listing::of("animal-attacks", &catalogue.animal_attacks, &maneuver),
        ],
        dials: json!(*catalogue.rules),
        dial_notes: [DIAL_NOTES, catalogue.edition.dial_notes].concat(),
    }
}

fn maneuver(entry: &Maneuver) -> Value {
    let uses = entry.all_uses(&[]);
    json!({
        "category": entry.category,
        "cp": entry.cp,
        "accuracy": entry.accuracy,
        "ap": entry.ap,
        "chi": entry.chi,
        "damage": entry.damage.as_ref().map(ToString::to_string),
        "move": entry.hexes,
        "range": entry.range.as_ref().map(ToString::to_string),
        "effects": Effect::keys(uses.iter().flat_map(|one| one.effects()).chain(&entry.opening)),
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
        "effects": Effect::keys(&entry.effects),
        "maneuvers": entry.maneuvers.iter().map(|name| &name.value).collect::<Vec<_>>(),
    })
}

fn bonuses(all: &Bonuses) -> impl Iterator<Item = (&'static str, i16)> {
    let attributes = Attribute::ALL.map(|attribute| (attribute.key(), all.attributes()[attribute]));
    let stats = [("chi", all.chi), ("base_ap", all.base_ap)];
    attributes.into_iter().chain(stats).filter(|&(_, bonus)| bonus != 0)
}

fn style(entry: &Style, catalogue: &Catalogue) -> Value {
    let chosen = entry.free_choice.iter().flat_map(|choice| &choice.default);
    json!({
        "cp": entry.level_cp.unwrap_or(catalogue.rules.style_level_cp),
        "bonuses": bonuses(&entry.bonuses).collect::<Value>(),
        "free": entry.free.iter().chain(chosen).map(|name| &name.value).collect::<Vec<_>>(),
    })
}

fn of_trait(entry: &Trait) -> Value {
    json!({ "cp": entry.cp, "levels": entry.levels, "soak": entry.soak })
}

fn race(entry: &Trait) -> Value {
    let bonuses = entry.perks.iter().flat_map(|perk| bonuses(&perk.inborn));
    let excludes = entry.excludes.iter().chain(&entry.excludes_styles).map(|name| &name.value);
    json!({
        "cp": entry.cp,
        "active_chi": entry.perks.iter().find_map(|perk| perk.active_chi),
        "bonuses": bonuses.collect::<Value>(),
        "soak": entry.soak,
        "excludes": excludes.collect::<Vec<_>>(),
    })
}

fn animal(entry: &Animal) -> Value {
    let Animal { strength, agility, stamina, health, attacks, .. } = entry;
    let attacks: Vec<_> = attacks.iter().map(|name| &name.value).collect();
    json!({ "strength": strength, "agility": agility, "stamina": stamina, "health": health, "attacks": attacks })
}

fn weapon(entry: &Weapon) -> Value {
    let kind = [Kind::Firearm, Kind::Missile].into_iter().find(|kind| entry.kinds.contains(kind));
    json!({
        "kind": kind.unwrap_or(Kind::Melee),
        "skill": entry.skill.value,
        "accuracy": entry.accuracy,
        "ap": entry.ap,
        "damage": entry.damage.to_string(),
        "move": entry.hexes,
        "range": entry.range.as_ref().map(ToString::to_string),
        "effects": Effect::keys(&entry.effects),
    })
}

fn armor(entry: &Armor) -> Value {
    let Armor { coverage, impact, thrust, encumbrance, .. } = entry;
    json!({ "coverage": coverage, "impact": impact, "thrust": thrust, "encumbrance": encumbrance })
}

fn condition(entry: &Condition) -> Value {
    let soak = entry.soak.iter().map(|soak| soak.bonus.to_string());
    json!({
        "rolls": entry.rolls,
        "halves_pool": entry.halves_pool > 0,
        "soak": soak.collect::<Vec<_>>(),
        "upkeep_ap": entry.upkeep.map(|upkeep| upkeep.ap),
        "upkeep_chi": entry.upkeep.map(|upkeep| upkeep.chi),
    })
}
