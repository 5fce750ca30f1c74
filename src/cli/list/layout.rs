//! Fitting a section of the catalogue into tables that are as narrow as a terminal.

use serde_json::Value;

use crate::report::{Cell, Page, Table};
use crate::text::text_of;

/// Keys that a page has no room for. JSON and CSV have them.
const DETAILS: [&str; 6] = ["key", "aliases", "simulated", "reason", "maneuvers", "min_move"];
const REQUIRES: &str = "requires";
const CATEGORY: &str = "category";
/// The characters that a table may take, and those that are kept for its notes if it has any.
const PAGE_WIDTH: usize = 100;
const NOTES_WIDTH: usize = 24;
/// A column that is wider than this can wrap its text to fit in it.
const WRAPPED_WIDTH: usize = 20;
/// With so many entries, what they all have in common is said once, above their table.
const MIN_SHARERS: usize = 3;
/// The space between two columns.
const GAP: usize = 2;
/// The keys that list formulas of which the best is rolled.
const BEST_OF: [&str; 5] = ["pool", "armed_pool", "skill", "against", "force_over"];

/// Adds the tables of some entries. Keys that the game has picked to fit a page each have a column.
pub fn add_tables(page: &mut Page, keys: &[&str], entries: &[&Value], are_picked: bool) {
    let is_shown = |key: &&str| !DETAILS.contains(key) && filled(key, entries) > 0;
    let shown = Vec::from_iter(keys.iter().copied().filter(is_shown));
    if shown.is_empty() {
        return;
    }
    if are_picked {
        let own = Vec::from_iter(shown.into_iter().filter(|&key| key != REQUIRES));
        page.table(table(&own, &[], entries));
    } else if shown.contains(&CATEGORY) {
        let shown = Vec::from_iter(shown.into_iter().filter(|&key| key != CATEGORY));
        let mut rest = entries.to_vec();
        while let Some(category) = rest.first().map(|entry| &entry[CATEGORY]) {
            let (alike, others): (Vec<_>, _) =
                rest.iter().partition(|it| it[CATEGORY] == *category);
            page.heading(text_of(category));
            add_fitted_table(page, &shown, &alike);
            rest = others;
        }
    } else {
        add_fitted_table(page, &shown, entries);
    }
}

fn filled(key: &str, entries: &[&Value]) -> usize {
    entries.iter().filter(|entry| !words(key, &entry[key]).is_empty()).count()
}

/// Adds a table with a column for each key if there is room. Otherwise the keys that most entries
/// have get the columns, and the rest go into notes.
fn add_fitted_table(page: &mut Page, keys: &[&str], entries: &[&Value]) {
    let mut keys = Vec::from_iter(keys.iter().copied().filter(|key| filled(key, entries) > 0));
    let is_shared = |key: &mut &str| {
        entries.len() >= MIN_SHARERS && entries.iter().all(|it| it[*key] == entries[0][*key])
    };
    let shared = Vec::from_iter(keys.extract_if(.., is_shared));
    if !shared.is_empty() {
        page.paragraph(format!("Each has {}.", notes(&shared, entries[0])));
    }
    let width = |key: &str| {
        let widths = entries.iter().map(|entry| words(key, &entry[key]).chars().count());
        widths.max().unwrap_or(0).min(WRAPPED_WIDTH).max(key.len()) + GAP
    };
    let all_fit = keys.iter().map(|key| width(key)).sum::<usize>() <= PAGE_WIDTH;
    let mut room = PAGE_WIDTH - NOTES_WIDTH;
    let own = Vec::from_iter(keys.extract_if(.., |key| {
        let fits = 2 * filled(key, entries) > entries.len() && width(key) <= room;
        room -= if fits { width(key) } else { 0 };
        all_fit || fits
    }));
    page.table(table(&own, &keys, entries));
}

fn table(own: &[&str], in_notes: &[&str], entries: &[&Value]) -> Table {
    let row = |entry: &&Value| {
        let column = |&key: &&str| match words(key, &entry[key]) {
            words if words == text_of(&entry[key]) => Cell::of_json(key, &entry[key]),
            words => Cell::text(words),
        };
        let notes = (!in_notes.is_empty()).then(|| Cell::text(notes(in_notes, entry)));
        Vec::from_iter(own.iter().map(column).chain(notes))
    };
    Table::new(
        own.iter().copied().chain((!in_notes.is_empty()).then_some("notes")),
        entries.iter().map(row),
    )
}

/// What an entry has under these keys, as in `cooldown: 5; learned`.
fn notes(keys: &[&str], entry: &Value) -> String {
    let note = |&key: &&str| match (&entry[key], words(key, &entry[key])) {
        (Value::Bool(true), _) => Some(key.to_owned()),
        (_, words) => (!words.is_empty()).then(|| format!("{key}: {words}")),
    };
    Vec::from_iter(keys.iter().filter_map(note)).join("; ")
}

/// A value as a page words it.
fn words(key: &str, value: &Value) -> String {
    match value {
        Value::Bool(flag) => (if *flag { "yes" } else { "no" }).to_owned(),
        Value::Object(ways) if key == "ways" => Vec::from_iter(ways.keys().cloned()).join(", "),
        Value::Array(formulas) if BEST_OF.contains(&key) => best_of(formulas),
        _ => text_of(value),
    }
}

/// Joins formulas with `or`, and names a first term that they share only once:
/// `dexterity + (brawl or do)`.
fn best_of(formulas: &[Value]) -> String {
    let texts = Vec::from_iter(formulas.iter().map(text_of));
    let parts = Vec::from_iter(texts.iter().map(|it| it.split_once(" + ").unwrap_or(("", it))));
    let group = |alike: &[(&str, &str)]| {
        let rests = Vec::from_iter(alike.iter().map(|(_, rest)| *rest)).join(" or ");
        match alike {
            [("", _), ..] => rests,
            [(first, _)] => format!("{first} + {rests}"),
            _ => format!("{} + ({rests})", alike[0].0),
        }
    };
    Vec::from_iter(parts.chunk_by(|a, b| a.0 == b.0).map(group)).join(" or ")
}
