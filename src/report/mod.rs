//! What people see: pages for the terminal, Markdown and HTML, data files, charts and the report.

mod balance;
mod cell;
mod charts;
mod data;
mod diagnosis;
mod duel;
mod figures;
mod folder;
mod html;
mod kind;
mod manifest;
mod markdown;
mod moved;
mod page;
mod play;
mod players;
mod profile;
mod regress;
mod sheet;
pub mod stat_blocks;
pub mod studies;
mod terminal;
mod tournament;

use std::path::PathBuf;

use polars::frame::DataFrame;
use serde::Serialize;

use crate::Error;
use crate::stats::{Estimate, Shortfall};
use crate::tournament::{Results, Totals};
pub use balance::patch_report;
pub use cell::Cell;
use charts::Chart;
use data::Size;
pub use data::{csv, json, text_frame};
pub use duel::duel_page;
pub use figures::counted;
pub use folder::{Folder, LATEST, is_latest};
pub use html::{MAX_DETAILS, MAX_SAMPLES};
pub use kind::ReportKind;
pub use moved::{what_changed, what_moved};
pub use page::{Page, Table};
pub use players::join_kinds;
pub use regress::{has_check, record_error, regression};
pub use sheet::sheet_page;
pub use tournament::tournament_page;

/// A report of more matchups, which takes over 100 builds, has its maneuvers' rows in the data files
/// only. In `results.json` they would take several times the rest of it.
const MAX_FULL_MATCHUPS: usize = 5000;

/// All that one command found.
pub struct Report {
    pub page: Page,
    json: Json,
    tables: Vec<NamedArtefact<DataFrame>>,
    charts: Vec<NamedArtefact<Chart>>,

    /// Any other files, each under its whole name.
    texts: Vec<NamedArtefact<String>>,
    /// A page for each character sheet, which the terminal does not show.
    sheets: Vec<Page>,
    /// Whether the page is also written alone, for CI to post.
    has_summary: bool,
}

/// A part of a report, and the name of its files.
struct NamedArtefact<T> {
    name: String,
    content: T,
}

/// The contents of `results.json`.
#[derive(Serialize)]
#[serde(untagged)]
enum Json {
    Value(serde_json::Value),
    /// A large tournament's text would take more memory than all the rest, so it is never held.
    Fights(Box<Results>),
}

/// The command, seed and rules that it takes to get the same results again.
#[derive(Clone, serde::Serialize, serde::Deserialize)]
pub struct Provenance {
    pub command: String,
    pub seed: u64,
    /// The name and the text of the project file, and of each file of house rules.
    pub rules: Vec<(String, String)>,
    /// The command that would sweep the same builds under the same rules, without its `--vary`.
    #[serde(default)]
    pub sweep: String,
}

impl Report {
    fn new(page: Page, data: &impl Serialize) -> Result<Report, Error> {
        let value = serde_json::to_value(data).map_err(Error::doing("write JSON"))?;
        Ok(Report::with_json(page, Json::Value(value)))
    }

    fn with_json(page: Page, json: Json) -> Report {
        Report {
            page,
            json,
            tables: Vec::new(),
            charts: Vec::new(),
            texts: Vec::new(),
            sheets: Vec::new(),
            has_summary: false,
        }
    }

    pub fn of_fights(page: Page, results: Results, totals: &Totals) -> Result<Report, Error> {
        let mut report = Report::with_json(page, Json::Value(serde_json::Value::Null))
            .table("matchups", results.matchup_frame()?)
            .table("standings", results.standing_frame()?)
            .table("maneuvers", results.maneuver_frame()?)
            .table("damage-per-ap", totals.attack_frame()?)
            .table("fight-length", totals.length_frame()?)
            .chart("win-rates", charts::fights::win_rates(&results))
            .chart("standings", charts::fights::standings(&results))
            .chart("damage-per-ap", charts::fights::damage_per_ap(&results, totals))
            .chart("fight-length", charts::fights::fight_length(totals));
        if let Some(chart) = charts::fights::health_by_turn(&results) {
            report = report.chart("health-by-turn", chart);
        }
        let sheets = results.characters.iter().map(sheet_page).collect();
        Ok(Report { json: Json::Fights(Box::new(results)), sheets, ..report })
    }

    /// Adds a table, which is written as CSV and as Parquet.
    fn table(mut self, name: &str, frame: DataFrame) -> Report {
        self.tables.push(NamedArtefact { name: name.to_owned(), content: frame });
        self
    }

    fn chart(mut self, name: &str, chart: Chart) -> Report {
        self.charts.push(NamedArtefact { name: name.to_owned(), content: chart });
        self
    }

    fn text(mut self, file_name: &str, text: String) -> Report {
        self.texts.push(NamedArtefact { name: file_name.to_owned(), content: text });
        self
    }

    /// Says on the page and in the JSON whether these figures have the precision that was asked for.
    fn precision(mut self, wanted: Option<f64>, figures: Vec<Estimate>) -> Report {
        let shortfall = Shortfall::of(wanted, figures);
        if let (Json::Value(json), Some(_)) = (&mut self.json, wanted) {
            json["precision_reached"] = shortfall.is_none().into();
        }
        self.page.shortfall(shortfall, "figure");
        self
    }

    pub fn data(&self) -> &impl Serialize {
        &self.json
    }

    /// The table that `--format csv` prints, which is the first.
    pub fn main_table(&self) -> &DataFrame {
        &self.tables[0].content
    }

    /// Writes a whole report, or leaves the last one as it was. Gives the subfolder that an older
    /// report was moved to, if there was one.
    pub fn write(
        mut self,
        folder: &Folder,
        provenance: &Provenance,
    ) -> Result<Option<PathBuf>, Error> {
        let mut staged = folder.stage()?;
        let size = match &self.json {
            Json::Fights(results) if results.matchups.len() > MAX_FULL_MATCHUPS => Size::Large,
            _ => Size::Usual,
        };
        for NamedArtefact { name, content: frame } in &self.tables {
            staged.add_text(&format!("{name}.csv"), &data::csv_file(frame, size)?)?;
            staged.add(&format!("{name}.parquet"), |path| data::write_parquet(frame, path))?;
        }
        for NamedArtefact { name, content } in &self.texts {
            staged.add_text(name, content)?;
        }
        if self.has_summary {
            staged.add_text(kind::SUMMARY, &self.page.to_markdown())?;
        }
        let mut drawn = Vec::new();
        for NamedArtefact { name, content: chart } in &self.charts {
            let drawing = chart.svg()?;
            staged.add_text(&format!("{name}.svg"), &drawing.svg)?;
            if folder.png {
                staged.add(&format!("{name}.png"), |path| chart.write_png(path))?;
            }
            drawn.push(drawing);
        }
        let ending = provenance.page();
        let results = match &self.json {
            Json::Fights(results) => Some(&**results),
            Json::Value(_) => None,
        };
        staged.add_text(
            kind::HTML,
            &html::document(&self.page, results, &drawn, &self.sheets, &ending),
        )?;
        if let (Json::Fights(results), Size::Large) = (&mut self.json, size) {
            results.matchups.iter_mut().for_each(|matchup| matchup.maneuvers.clear());
        }
        staged.add(kind::RESULTS, |path| data::write_json(&self.json, size, path))?;

        self.page.heading("Charts");
        for NamedArtefact { name, content: chart } in &self.charts {
            self.page.image(chart.title(), format!("{name}.svg"));
        }
        self.page.parts.extend(self.sheets.into_iter().chain([ending]).flat_map(|page| page.parts));
        staged.add_text(kind::MARKDOWN, &self.page.to_markdown())?;
        staged.commit()
    }
}

impl Provenance {
    fn page(&self) -> Page {
        let mut page = Page::default();
        page.heading("To reproduce this");
        page.code(&self.command);
        page.paragraph(format!(
            "randori {}, seed {}, with the built-in rules{}.",
            env!("CARGO_PKG_VERSION"),
            self.seed,
            if self.rules.is_empty() { "" } else { " and these files and settings" }
        ));
        for (name, text) in &self.rules {
            page.code(format!("# {name}\n{}", text.trim_end()));
        }
        page
    }
}
