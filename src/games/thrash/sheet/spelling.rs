//! The short forms and the book's own notation in a build.

use super::traits::identify;
use crate::games::common::spelling::{OtherNames, in_build, rename_from};
use crate::games::thrash::catalogue::Catalogue;
use crate::input::{Located, Node, Value};

pub const ATTRIBUTES: &OtherNames = &[
    ("intelligence", &["int", "intel"]),
    ("focus", &["foc"]),
    ("charisma", &["cha", "chr", "char"]),
    ("will", &["wil", "willpower", "wp"]),
    ("strength", &["str"]),
    ("agility", &["agi", "agl"]),
    ("stamina", &["sta", "stam", "stm"]),
    ("appearance", &["app"]),
];
const STATS: &OtherNames = &[
    ("base_ap", &["base APs", "ap", "APs", "action points"]),
    ("health", &["hp"]),
    ("dizzy_threshold", &["dizzying threshold", "dizzy"]),
    ("rage_threshold", &["rage"]),
];

pub fn respell(build: &mut Node, catalogue: &Catalogue) {
    for heading in ["Advantages & Disadvantages", "Advantages and Disadvantages"] {
        let is_table = build.get(heading).is_some_and(|it| matches!(it.value, Value::Table(_)));
        for (name, level) in
            is_table.then(|| build.take(heading)).flatten().iter().flat_map(Node::entries)
        {
            let table = if identify(&catalogue.disadvantages, name).1.is_some() {
                "disadvantages"
            } else {
                "advantages"
            };
            let entry =
                Node { value: Value::Table(vec![(name.clone(), level.clone())]), span: name.span };
            let key = Located { value: table.to_owned(), span: name.span };
            build.overlay(Node { value: Value::Table(vec![(key, entry)]), span: build.span });
        }
    }
    if let Some(advancement) = build.get_mut("advancement") {
        in_build(advancement);
        respell(advancement, catalogue);
    }
    for (table, names) in [("attributes", ATTRIBUTES), ("stats", STATS), ("bought_stats", STATS)] {
        build.get_mut(table).into_iter().for_each(|table| rename_from(table, names));
    }
    let strength =
        build.at(&["attributes", "strength"]).filter(|_| build.get("split_strength").is_none());
    if let Some((span, [whole, upper, lower])) =
        strength.and_then(|it| Some((it.span, split_strength(it.text()?)?)))
    {
        build.put(&["attributes", "strength"], whole);
        build.put(&["split_strength"], Value::Table(Vec::new()));
        if let Some(split) = build.get_mut("split_strength") {
            split.span = span;
            split.put(&["upper"], upper);
            split.put(&["lower"], lower);
        }
    }
}

/// Reads `7 (5/9)` as Strength, and that of the upper and the lower body.
fn split_strength(text: &str) -> Option<[i16; 3]> {
    let (whole, halves) = text.trim().strip_suffix(')')?.split_once('(')?;
    let (upper, lower) = halves.split_once('/')?;
    let [whole, upper, lower] = [whole, upper, lower].map(|it| it.trim().parse().ok());
    Some([whole?, upper?, lower?])
}
