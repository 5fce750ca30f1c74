//! `randori list KIND`

use clap::Args;
use serde_json::Value;

use super::{Options, output};
use crate::input::Inputs;
use crate::report::{self, Page, Table};
use crate::{Error, Roster};

/// Keys that a page has no room for. JSON and CSV have them.
const DETAILS: [&str; 8] =
    ["ways", "key", "aliases", "simulated", "reason", "requires", "maneuvers", "min_move"];

#[derive(Args)]
pub struct List {
    /// maneuvers, modifiers, styles, skills, disciplines, advantages, disadvantages, artifacts, weapons, armor,
    /// conditions, animals, animal-attacks, races or dials
    kind: String,
}

impl List {
    pub fn run(self, options: &Options) -> Result<(), Error> {
        let roster = Roster::from_documents(Vec::new(), &options.house_rules(), Inputs::default())?;
        let entries = roster.game.list(&self.kind)?;
        let keys: Vec<&str> = entries
            .iter()
            .take(1)
            .filter_map(Value::as_object)
            .flat_map(|entry| entry.keys())
            .map(String::as_str)
            .collect();
        let table = |keys: &[&str], entries: &[&Value]| {
            let row = |entry: &&Value| keys.iter().map(|key| cell(&entry[key])).collect::<Vec<_>>();
            Table::new(keys.iter().copied(), entries.iter().map(row))
        };

        let mut page = Page::default();
        let (simulated, others): (Vec<&Value>, Vec<&Value>) =
            entries.iter().partition(|entry| entry["simulated"] != false);
        if !simulated.is_empty() {
            let is_filled = |key: &str| simulated.iter().any(|entry| !entry[key].is_null());
            let shown: Vec<&str> = keys
                .iter()
                .copied()
                .filter(|key| !DETAILS.contains(key) && is_filled(key))
                .collect();
            page.table(table(&shown, &simulated));
        }
        let mut reasons: Vec<String> = others.iter().map(|entry| cell(&entry["reason"])).collect();
        reasons.sort();
        reasons.dedup();
        for reason in reasons {
            let names: Vec<_> = others
                .iter()
                .filter(|entry| entry["reason"] == *reason)
                .map(|entry| cell(&entry["name"]))
                .collect();
            page.paragraph(format!("Left out of fights ({reason}): {}.", names.join(", ")));
        }
        output::show(options.format, &page, &entries, || {
            report::text_frame(&table(&keys, &entries.iter().collect::<Vec<_>>()))
        })
    }
}

pub(super) fn cell(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        Value::Array(items) => items.iter().map(cell).collect::<Vec<_>>().join(", "),
        Value::Object(entries) => entries
            .iter()
            .map(|(key, value)| format!("{key} {}", cell(value)))
            .collect::<Vec<_>>()
            .join(", "),
        Value::Bool(_) | Value::Number(_) => value.to_string(),
    }
}
