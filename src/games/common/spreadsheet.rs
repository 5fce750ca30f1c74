//! House rules from a spreadsheet, which has a row for each entry and a column for each key.
//!
//! `list` sums some keys up in a few words, which could not be read back whole. So a cell that says what `list`
//! would say changes nothing, and only the other cells become house rules.

use std::path::Path;

use serde_json::Value as Json;

use super::spelling::{split_list, usual_entry_key};
use crate::games::Game;
use crate::input::{Inputs, Key, Located, Node, Problem, Spreadsheet, Value};
use crate::text::text_of;

const DIALS: &str = "rules";
const DEFAULT_SECTION: &str = "maneuvers";
/// The headings of a column of names that also say what kind of entry they name.
const KINDS: [&str; 10] = [
    "maneuver",
    "modifier",
    "style",
    "skill",
    "discipline",
    "advantage",
    "disadvantage",
    "weapon",
    "condition",
    "dial",
];
/// Columns for the designer's own use, and those that `list dials` explains a dial in.
const REMARKS: [&str; 7] =
    ["notes", "note", "description", "comment", "comments", "source", "meaning"];
/// The columns of `list` that house rules have under another key.
const LISTED_AS: [(&str, &str, &str); 4] = [
    ("styles", "cp", "level_cp"),
    ("weapons", "kind", "kinds"),
    ("conditions", "upkeepap", "upkeep.ap"),
    ("conditions", "upkeepchi", "upkeep.chi"),
];
/// Keys that are lists even if no entry has them yet.
const LISTS: [&str; 3] = ["aliases", "requires", "effects"];
/// How spreadsheets in the commonest languages write the two truth values, and how people do.
const TRUE: [&str; 7] = ["true", "yes", "y", "x", "wahr", "vrai", "verdadero"];
const FALSE: [&str; 6] = ["false", "no", "n", "falsch", "faux", "falso"];

type Row = [Located<String>];

fn is_name_heading(heading: &str) -> bool {
    let key = Key::new(heading);
    key.matches("name")
        || KINDS.iter().any(|kind| key.matches(kind) || key.matches(&format!("{kind} name")))
}

pub fn read(path: &Path, inputs: &mut Inputs) -> Result<Spreadsheet, Problem> {
    let names_entries =
        |heading: &str| is_name_heading(heading) || Key::new(heading).matches("key");
    let table = Spreadsheet::read(path, names_entries, inputs)?;
    for (column, heading) in table.headings.iter().enumerate().filter(|it| !it.1.is_empty()) {
        let key = Key::new(usual_entry_key(heading));
        if let Some(other) =
            table.headings[..column].iter().find(|it| key.matches(usual_entry_key(it)))
        {
            let message = format!("`{}` and `{}` are the same column", other.value, heading.value);
            return Err(heading.span.problem(message, "keep one"));
        }
    }
    Ok(table)
}

/// The key of a row's entry, and what the row changes in it, if anything.
struct RowChange {
    key: Located<String>,
    entry: Option<Node>,
}

/// One table, and the section of the catalogue that it changes.
struct Conversion<'a> {
    table: &'a Spreadsheet,
    section: &'a str,
    /// The section's entries as they are written, and as `list` shows them.
    written: &'a Json,
    listed: Vec<Json>,
}

/// The house rules that a table makes, over those that `game` has.
pub fn to_house_rules(table: &Spreadsheet, game: &dyn Game, inputs: &mut Inputs) -> Node {
    let conversion = Conversion::new(table, game);
    let span = table.headings[0].span;
    let mut entries: Vec<(Located<String>, Node)> = Vec::new();
    let mut seen: Vec<Located<Key>> = Vec::new();
    for row in &table.rows {
        let Some(Some(RowChange { key, entry })) = inputs.accept(conversion.entry(row)) else {
            continue;
        };
        match seen.iter().find(|known| known.matches(&key)) {
            Some(earlier) => {
                let message =
                    format!("this is the same entry as in {}", inputs.place(earlier.span));
                inputs.report(key.span.problem(
                    message,
                    "delete one, or give a new entry its own name and an empty `key`",
                ));
            }
            None => seen.push(Located { value: Key::new(&key), span: key.span }),
        }
        entries.extend(entry.map(|entry| (key, entry)));
    }
    let section = (
        Located { value: conversion.section.to_owned(), span },
        Node { value: Value::Table(entries), span },
    );
    Node {
        value: Value::Table(Vec::from_iter((!section.1.entries().is_empty()).then_some(section))),
        span,
    }
}

impl<'a> Conversion<'a> {
    /// A table is for the section that has most of its names, or else the one that its heading, its file or its
    /// title names, or else for maneuvers.
    fn new(table: &'a Spreadsheet, game: &'a dyn Game) -> Conversion<'a> {
        let of_section = |(section, written): (&'a String, &'a Json)| {
            let listed =
                game.list(if section == DIALS { "dials" } else { section }).unwrap_or_default();
            Conversion { table, section, written, listed }
        };
        let merit = |it: &Conversion| {
            let known = table.rows.iter().filter(|row| it.listed_entry(row).is_some()).count();
            let noun = if it.section == DIALS { "dial" } else { it.section.trim_end_matches('s') };
            let names_it = |text: &str| {
                let mut words = text.split(|c: char| !c.is_alphabetic()).chain([text]);
                words.any(|word| Key::new(word.trim_end_matches(['s', 'S'])).matches(noun))
            };
            let heading = it.name_column().map(|at| table.headings[at].as_str());
            let has_column = |heading: &&Located<String>| {
                it.listed
                    .first()
                    .is_some_and(|entry| field(entry, usual_entry_key(heading)).is_some())
            };
            (
                heading.is_some_and(names_it),
                if 2 * known > table.rows.len() { known } else { 0 },
                table.titles.iter().any(|title| names_it(title)) && !it.listed.is_empty(),
                table.headings.iter().filter(has_column).count(),
                it.section == DEFAULT_SECTION,
            )
        };
        let sections = game.rules().as_object().into_iter().flatten().map(of_section);
        sections.max_by_key(merit).unwrap_or(Conversion {
            table,
            section: DEFAULT_SECTION,
            written: &Json::Null,
            listed: Vec::new(),
        })
    }

    fn column(&self, heading: &str) -> Option<usize> {
        self.table.headings.iter().position(|it| Key::new(heading).matches(it))
    }

    fn name_column(&self) -> Option<usize> {
        self.column("name")
            .or_else(|| self.table.headings.iter().position(|it| is_name_heading(it)))
    }

    /// The cell that says which entry a row is: its key, or else its name.
    fn identity<'r>(&self, row: &'r Row) -> Option<&'r Located<String>> {
        [self.column("key"), self.name_column()]
            .into_iter()
            .flatten()
            .map(|at| &row[at])
            .find(|cell| !cell.is_empty())
    }

    fn listed_entry(&self, row: &Row) -> Option<&Json> {
        let key = Key::new(self.identity(row)?);
        let has = |names: &Json| {
            names
                .as_array()
                .into_iter()
                .flatten()
                .chain([names])
                .filter_map(Json::as_str)
                .any(|it| key.matches(it))
        };
        ["key", "name", "aliases"]
            .iter()
            .find_map(|by| self.listed.iter().find(|entry| has(&entry[by])))
    }

    /// Reads a row, unless it is only a subtitle.
    fn entry(&self, row: &Row) -> Result<Option<RowChange>, Problem> {
        let filled = Vec::from_iter(row.iter().filter(|cell| !cell.is_empty()));
        let listed = self.listed_entry(row);
        if filled.len() == 1 && listed.is_none() && filled[0].span == row[self.first_column()].span
        {
            return Ok(None);
        }
        let identity = self.identity(row).ok_or_else(|| {
            filled[0].span.problem("this row has no name", "give it one, or delete the row")
        })?;
        let known_key = listed.and_then(|it| it["key"].as_str().or(it["name"].as_str()));
        let key = known_key
            .map_or_else(|| identity.to_lowercase().replace([' ', '.'], "-"), str::to_owned);
        let mut entry = Node { value: Value::Table(Vec::new()), span: identity.span };
        for (column, (heading, cell)) in self.table.headings.iter().zip(row).enumerate() {
            let name =
                if Some(column) == self.name_column() { "name" } else { usual_entry_key(heading) };
            let is_remark = ["key"].iter().chain(&REMARKS).any(|it| Key::new(name).matches(it));
            let is_identity = listed.is_some() && cell.span == identity.span;
            let shown = listed.and_then(|it| field(it, name));
            if cell.is_empty() || is_remark || is_identity || shown.is_some_and(|it| says(cell, it))
            {
                continue;
            }
            let path = self.path_of(name);
            let like = if self.section == DIALS {
                field(self.written, &key)
            } else {
                self.example(&key, &path)
            };
            let value = value_of(cell, &path, like.or(shown), field(self.written, &key));
            let nest = |inner: Node, step: &str| {
                let step = Located { value: step.trim().to_owned(), span: heading.span };
                Node { value: Value::Table(vec![(step, inner)]), span: identity.span }
            };
            entry.overlay(path.rsplit('.').fold(value, nest));
        }
        let entry = if self.section == DIALS && entry.get("value").is_some() {
            entry.take("value")
        } else {
            Some(entry).filter(|it| !it.entries().is_empty())
        };
        Ok(Some(RowChange { key: Located { value: key, span: identity.span }, entry }))
    }

    fn first_column(&self) -> usize {
        self.table.headings.iter().position(|heading| !heading.is_empty()).unwrap_or(0)
    }

    /// The key of house rules that a column stands for.
    fn path_of(&self, column: &str) -> String {
        let has_it = self
            .written
            .as_object()
            .into_iter()
            .flatten()
            .any(|(_, entry)| field(entry, column).is_some());
        let other =
            LISTED_AS.iter().find(|it| it.0 == self.section && Key::new(column).matches(it.1));
        other.filter(|_| !has_it).map_or(column, |it| it.2).to_lowercase()
    }

    /// A value that this entry, or else another, has under a key. It shows what type the key takes.
    fn example(&self, key: &str, path: &str) -> Option<&'a Json> {
        let entries =
            field(self.written, key).into_iter().chain(self.written.as_object()?.values());
        entries.filter_map(|entry| path.split('.').try_fold(entry, field)).next()
    }
}

fn field<'j>(table: &'j Json, name: &str) -> Option<&'j Json> {
    let key = Key::new(name);
    table.as_object()?.iter().find(|(known, _)| key.matches(known)).map(|(_, value)| value)
}

fn truth(text: &str) -> Option<bool> {
    let text = text.to_lowercase();
    (TRUE.contains(&text.as_str()) || FALSE.contains(&text.as_str()))
        .then(|| TRUE.contains(&text.as_str()))
}

/// A whole number, even one that a program has given decimals.
fn whole_number(text: &str) -> Option<i64> {
    let (whole, decimals) = text.split_once(['.', ',']).unwrap_or((text, "0"));
    // Three zeros could be a group of thousands.
    whole.replace(['−', '–'], "-").parse().ok().filter(|_| ["0", "00"].contains(&decimals))
}

/// Whether a cell says what `list` shows as this value.
fn says(cell: &str, shown: &Json) -> bool {
    let plain =
        |text: &str| text.to_lowercase().replace(' ', "").trim_start_matches('+').to_owned();
    let text = text_of(shown);
    plain(cell) == plain(&text)
        || shown.as_bool().is_some_and(|flag| truth(cell) == Some(flag))
        || whole_number(cell).is_some_and(|number| whole_number(&text) == Some(number))
}

/// Reads a cell as a value of the same type as `like`. `entry` is the entry as it was before.
fn value_of(cell: &Located<String>, path: &str, like: Option<&Json>, entry: Option<&Json>) -> Node {
    let span = cell.span;
    let scalar = |text: &str| {
        let as_toml = text.starts_with(['{', '[']).then(|| Node::from_value(text, span)).flatten();
        as_toml
            .unwrap_or(Node { value: whole_number(text).map_or(text.into(), Value::Integer), span })
    };
    let is_list =
        like.is_some_and(Json::is_array) || LISTS.iter().any(|it| Key::new(path).matches(it));
    let value = match like {
        _ if cell.starts_with('[') => return scalar(cell),
        _ if is_list => {
            // `list` shows an effect by its name alone, so one that the entry has keeps its figures.
            let old = entry.and_then(|entry| field(entry, path)?.as_array());
            let whole = |name: &str| {
                old?.iter()
                    .find(|it| field(it, name).is_some())
                    .and_then(|it| Node::from_json(it, span))
            };
            Value::List(
                split_list(cell)
                    .into_iter()
                    .map(|item| whole(item).unwrap_or_else(|| scalar(item)))
                    .collect(),
            )
        }
        Some(Json::Object(_)) if !cell.starts_with('{') => {
            let pair = |item: &str| {
                let (name, value) = item.rsplit_once(' ').unwrap_or((item, ""));
                (Located { value: name.to_owned(), span }, scalar(value))
            };
            Value::Table(split_list(cell).into_iter().map(pair).collect())
        }
        Some(Json::Bool(_)) | None if truth(cell).is_some() && !Key::new(path).matches("name") => {
            Value::Bool(truth(cell) == Some(true))
        }
        _ => return scalar(cell),
    };
    Node { value, span }
}
