//! `randori show NAME`

use clap::Args;
use serde_json::{Value, json};

use super::options::Format;
use super::{Options, output};
use crate::input::{Inputs, suggest};
use crate::report::{self, Page};
use crate::{Error, Roster};

/// The arguments of `randori show`.
#[derive(Args)]
pub struct ShowArgs {
    /// A maneuver, a style, a dial or any other entry
    #[arg(required = true, num_args = 1..)]
    name: Vec<String>,
}

impl ShowArgs {
    pub fn run(self, options: &Options) -> Result<(), Error> {
        let roster = Roster::from_documents(Vec::new(), &options.house_rules(), Inputs::default())?;
        let name = self.name.join(" ");
        let entries = roster.entries_named(&name);
        if entries.is_empty() {
            let remedy = suggest(&name, roster.entry_names());
            return Err(Error::usage(format!("the catalogue has no `{name}`\n  help: {remedy}")));
        }
        let document: Value =
            entries.iter().map(|it| (it.section, json!({ it.key: it.value }))).collect();
        let text = toml::to_string(&document).map_err(Error::doing("write TOML"))?;
        output::print(&match options.format {
            Format::Table => text,
            Format::Json => report::json(&document)?,
            Format::Markdown => {
                let mut page = Page::default();
                page.code(text.trim_end());
                page.to_markdown()
            }
            Format::Csv => {
                return Err(Error::usage("`show` prints no table\n  help: use `list` for CSV"));
            }
        })
    }
}
