//! `randori list KIND`

mod layout;

use clap::Args;
use serde_json::Value;

use super::{Options, output};
use crate::input::Inputs;
use crate::report::{self, Cell, Page, Table};
use crate::text::text_of;
use crate::{Error, Roster};

/// The arguments of `randori list`.
#[derive(Args)]
pub struct ListArgs {
    /// maneuvers, modifiers, styles, skills, disciplines, advantages, disadvantages, artifacts, weapons, armor,
    /// conditions, animals, animal-attacks, races or dials
    kind: String,

    /// Print each entry as a stat block in Markdown, to paste into a supplement
    #[arg(long, conflicts_with = "format")]
    stat_blocks: bool,
}

impl ListArgs {
    pub fn run(self, options: &Options) -> Result<(), Error> {
        let roster = Roster::from_documents(Vec::new(), &options.house_rules(), Inputs::default())?;
        let entries = roster.game.list(&self.kind)?;
        if self.stat_blocks {
            return output::print(
                &report::stat_blocks::of_entries(&self.kind, &entries).to_markdown(),
            );
        }
        let keys: Vec<&str> = entries
            .iter()
            .take(1)
            .filter_map(Value::as_object)
            .flat_map(|entry| entry.keys())
            .map(String::as_str)
            .collect();

        let mut page = Page::default();
        let (simulated, others): (Vec<&Value>, Vec<&Value>) =
            entries.iter().partition(|entry| entry["simulated"] != false);
        if entries.is_empty() {
            page.paragraph(format!("This game has no {}.", self.kind));
        }
        layout::add_tables(&mut page, &keys, &simulated, roster.game.picks_columns(&self.kind));
        let mut reasons: Vec<String> =
            others.iter().map(|entry| text_of(&entry["reason"])).collect();
        reasons.sort();
        reasons.dedup();
        for reason in reasons {
            let names: Vec<_> = others
                .iter()
                .filter(|entry| entry["reason"] == *reason)
                .map(|entry| text_of(&entry["name"]))
                .collect();
            page.paragraph(format!("Left out of fights ({reason}): {}.", names.join(", ")));
        }
        page.rules(&roster.setup());
        output::warn_of_builds([&roster]);
        output::show(options.format, &page, &entries, || {
            let row = |entry: &Value| {
                Vec::from_iter(keys.iter().map(|key| Cell::of_json(key, &entry[key])))
            };
            report::text_frame(&Table::new(keys.iter().copied(), entries.iter().map(row)))
        })
    }
}
