//! `randori check PATH...`

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Args;
use serde_json::{Value, json};

use super::watch::WatchArgs;
use super::{FAILED_GATE, Options, output};
use crate::character::Character;
use crate::games::{Figure, Sheet};
use crate::report::{self, Cell, Page, Table};
use crate::tournament::JSON_FORMAT;
use crate::{Error, Roster};

/// The arguments of `randori check`.
#[derive(Args)]
pub struct CheckArgs {
    /// Build files, and folders of them [default: the project's roster]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,

    /// Exit with 1 if there is a warning
    #[arg(long)]
    strict: bool,

    /// Print each build as a stat block in Markdown, to paste into a supplement
    #[arg(long, conflicts_with = "format")]
    stat_blocks: bool,

    #[command(flatten)]
    watch: WatchArgs,
}

impl CheckArgs {
    pub fn run(self, options: &Options) -> Result<ExitCode, Error> {
        self.watch.run(&self.paths, options, |options, before| {
            let (code, now) = self.check(options)?;
            before.inspect(|before| output::say(&report::what_changed(before, &now).to_terminal()));
            Ok((code, now))
        })
    }

    /// Also gives the figures of the sheets, by name.
    fn check(&self, options: &Options) -> Result<(ExitCode, Value), Error> {
        let roster = Roster::load(&options.roster(&self.paths)?, &options.house_rules())?;
        let sheets = &roster.sheets;
        let mut page = Page::default();
        sheets
            .iter()
            .for_each(|sheet| page.append(report::sheet_page(&Character::of_sheet(sheet))));
        let setup = roster.setup();
        page.rules(&setup);
        let data = json!({
            "format": JSON_FORMAT,
            "house_rules": setup.house_rules,
            "builds": sheets.iter().map(to_json).collect::<Value>(),
        });
        match self.stat_blocks {
            true => output::print(&report::stat_blocks::of_builds(sheets).to_markdown())?,
            false => output::show(options.format, &page, &data, || {
                report::text_frame(&overview(sheets))
            })?,
        }
        output::warn_of_builds([&roster]);
        let fails = self.strict && sheets.iter().any(|sheet| !sheet.warnings.is_empty());
        Ok((
            if fails { FAILED_GATE.into() } else { ExitCode::SUCCESS },
            by_name(data["builds"].clone()),
        ))
    }
}

/// The same document, with each list of named things made into a table.
fn by_name(value: Value) -> Value {
    let name = |item: &Value| {
        let name = item["name"].as_str()?;
        Some(
            item["use"]
                .as_str()
                .filter(|&it| it != "attack")
                .map_or(name.to_owned(), |role| format!("{name} ({role})")),
        )
    };
    match value {
        Value::Array(items) if items.iter().all(|item| name(item).is_some()) => {
            items.into_iter().filter_map(|item| Some((name(&item)?, by_name(item)))).collect()
        }
        Value::Object(fields) => fields.into_iter().map(|(key, it)| (key, by_name(it))).collect(),
        other => other,
    }
}

fn warnings(sheet: &Sheet) -> Vec<String> {
    sheet.warnings.iter().map(|warning| warning.message.clone()).collect()
}

fn to_json(sheet: &Sheet) -> Value {
    let object = |figures: &[Figure]| {
        figures.iter().map(|figure| (&figure.key, figure.value)).collect::<Value>()
    };
    json!({
        "name": sheet.name.value,
        "player": sheet.about.player,
        "description": sheet.about.description,
        "quote": sheet.about.quote,
        "notes": sheet.about.notes,
        "attributes": object(&sheet.attributes),
        "stats": object(&sheet.stats),
        "cp": sheet.cp,
        "costs": sheet.costs,
        "advancement": sheet.advancement,
        "equipment": sheet.equipment,
        "maneuvers": sheet.maneuvers,
        "always_on": sheet.always_on,
        "not_simulated": sheet.idle,
        "warnings": warnings(sheet),
        "members": sheet.members.iter().map(to_json).collect::<Value>(),
    })
}

/// A row for each build. A team has no stats, and so has a row for each member.
fn overview(sheets: &[Sheet]) -> Table {
    fn builds(sheet: &Sheet) -> &[Sheet] {
        if sheet.stats.is_empty() { &sheet.members } else { std::slice::from_ref(sheet) }
    }
    let sheets: Vec<&Sheet> = sheets.iter().flat_map(builds).collect();
    let stats =
        sheets.iter().take(1).flat_map(|sheet| &sheet.stats).map(|figure| figure.key.as_str());
    let row = |sheet: &Sheet| {
        let stats = sheet.stats.iter().map(|figure| Cell::number(figure.value));
        let rest = [
            Cell::number(sheet.cp.spent),
            Cell::number(sheet.cp.budget),
            Cell::text(warnings(sheet).join("; ")),
        ];
        [Cell::text(&sheet.name.value)].into_iter().chain(stats).chain(rest).collect::<Vec<_>>()
    };
    Table::new(
        ["name"].into_iter().chain(stats).chain(["cp_spent", "cp_budget", "warnings"]),
        sheets.iter().copied().map(row),
    )
}
