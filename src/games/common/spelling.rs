//! The other names and notations that the books, and their players, use for a key or a value.

use crate::input::{Key, Node, Value};

/// Each usual key, and its other names.
pub type OtherNames = [(&'static str, &'static [&'static str])];

const ENTRY_KEYS: &OtherNames = &[
    ("cp", &["character points", "CPs", "CP cost"]),
    ("ap", &["action points", "APs", "AP cost"]),
    ("chi", &["chi cost"]),
    ("accuracy", &["acc"]),
    ("damage", &["dmg"]),
    ("requires", &["prerequisites", "prerequisite"]),
];
const BUILD_KEYS: &OtherNames = &[
    ("maneuvers", &["manoeuvres", "moves", "special moves", "other maneuvers"]),
    ("armor", &["armour"]),
    ("weapon", &["weapons"]),
    ("flavour", &["flavor"]),
    ("description", &["background"]),
];
/// What the books print where a maneuver has no such figure.
const NOTHING: [&str; 4] = ["none", "n/a", "free", ""];
/// The figures for which nothing means 0, and those for which it means that there is none.
const COUNTS: [&str; 4] = ["cp", "ap", "chi", "move"];
const OPTIONAL: [&str; 3] = ["accuracy", "damage", "range"];

pub fn usual_name(name: &str, names: &OtherNames) -> Option<&'static str> {
    let key = Key::new(name);
    names
        .iter()
        .find(|(_, others)| others.iter().any(|other| key.matches(other)))
        .map(|(usual, _)| *usual)
}

pub fn usual_entry_key(name: &str) -> &str {
    usual_name(name, ENTRY_KEYS).unwrap_or(name)
}

/// Whether a text says that there is nothing, as `None` and a lone dash do.
pub fn is_nothing(text: &str) -> bool {
    NOTHING.contains(&Key::new(text).as_str())
}

/// Gives the keys of a table their usual names. Two lists, or two tables, that then have one name are joined.
/// Any other key that would come twice is left as it is, to be reported.
pub fn rename(table: &mut Node, usual: impl Fn(&str) -> Option<String>) {
    let Value::Table(entries) = &mut table.value else { return };
    let mut at = 0;
    while at < entries.len() {
        let name = usual(&entries[at].0).filter(|name| !Key::new(name).matches(&entries[at].0));
        let twin = name
            .as_ref()
            .map(|name| entries.iter().position(|(key, _)| Key::new(name).matches(key)));
        let own = entries[at].1.value.clone();
        match (name, twin.flatten().map(|twin| &mut entries[twin].1.value), own) {
            (Some(name), None, _) => entries[at].0.value = name,
            (_, Some(Value::List(all)), Value::List(more)) => {
                all.extend(more);
                entries.remove(at);
                continue;
            }
            (_, Some(Value::Table(all)), Value::Table(more)) => {
                all.extend(more);
                entries.remove(at);
                continue;
            }
            _ => {}
        }
        at += 1;
    }
}

pub fn rename_from(table: &mut Node, names: &OtherNames) {
    rename(table, |name| usual_name(name, names).map(str::to_owned));
}

/// Renames the keys that the builds of every game have.
pub fn in_build(build: &mut Node) {
    // A printed sheet says `None` where a character has nothing of some kind.
    let is_none = |node: &Node| node.text().is_some_and(|text| Key::new(text).matches("none"));
    if let Value::Table(entries) = &mut build.value {
        let is_empty = |it: &Node| is_none(it) || matches!(it.items(), [only] if is_none(only));
        entries.retain(|(key, it)| Key::new(key).matches("name") || !is_empty(it));
    }
    rename_from(build, BUILD_KEYS);
    if let Some(tactics) = build.get_mut("tactics") {
        rename_from(tactics, &[("defend", &["defence", "defense"])]);
    }
}

/// Reads the books' notation in a file of house rules. A figure that is now `None` is taken out of the
/// `document` that the file is about to be laid over.
pub fn in_house_rules(overlay: &mut Node, document: &mut Node) {
    let Value::Table(sections) = &mut overlay.value else { return };
    for (section, entries) in
        sections.iter_mut().filter(|(section, _)| !Key::new(section).matches("rules"))
    {
        let Value::Table(entries) = &mut entries.value else { continue };
        for (key, entry) in entries {
            rename_from(entry, ENTRY_KEYS);
            let has_nothing = |entry: &Node, figure| {
                entry.get(figure).and_then(Node::text).is_some_and(is_nothing)
            };
            for figure in COUNTS {
                if has_nothing(entry, figure) {
                    entry.put(&[figure], 0);
                }
            }
            for figure in OPTIONAL {
                if has_nothing(entry, figure) {
                    entry.take(figure);
                    document.get_mut(section).and_then(|it| it.entry_mut(key)?.take(figure));
                }
            }
            if let Some(requires) = entry.get_mut("requires").filter(|it| it.text().is_some()) {
                let texts = split_list(requires.text().unwrap_or_default());
                requires.value = Value::List(
                    texts
                        .iter()
                        .map(|&it| Node { value: it.into(), span: requires.span })
                        .collect(),
                );
            }
        }
    }
}

/// The items of a list that is written with commas or semicolons. Those inside brackets do not count.
pub fn split_list(text: &str) -> Vec<&str> {
    let mut depth = 0;
    let items = text.split(|c| {
        depth += i32::from("([{".contains(c)) - i32::from(")]}".contains(c));
        depth == 0 && matches!(c, ',' | ';')
    });
    items.map(str::trim).filter(|item| !is_nothing(item)).collect()
}
