//! What people see: pages for the terminal, Markdown and HTML, data files, charts and the report.

mod charts;
mod data;
mod duel;
mod figures;
mod folder;
mod html;
mod kind;
mod markdown;
mod page;
mod play;
mod regress;
pub mod studies;
mod terminal;
mod tournament;

use std::path::Path;

use polars::frame::DataFrame;

use crate::Error;
use crate::analysis::{Frames, Results};
use charts::Chart;
pub use data::{csv, frame_of, json, text_frame};
pub use duel::duel_page;
pub use figures::{count, counted};
pub use folder::Folder;
pub use html::MOST_SAMPLES;
pub use kind::Kind;
pub use page::{Page, Table};
pub use regress::regression;
pub use tournament::tournament_page;

/// All that one command found.
pub struct Report {
    pub page: Page,
    json: Json,
    /// These two are in the order of their [`Kind`]'s names.
    pub tables: Vec<DataFrame>,
    charts: Vec<Chart>,
    /// A tournament's matrix and matchups, as HTML.
    explorer: String,
    /// The name and the text of each other file.
    extras: Vec<(String, String)>,
}

/// What goes into `results.json`.
enum Json {
    Text(String),
    /// A large tournament's text would take more memory than all the rest, so it is never held.
    Fights(Box<Results>),
}

/// What it takes to get the same results again.
#[derive(Clone, serde::Serialize, serde::Deserialize)]
pub struct Provenance {
    pub command: String,
    pub seed: u64,
    /// The name and the text of each file of house rules.
    pub rules: Vec<(String, String)>,
}

impl Report {
    fn new(
        page: Page,
        data: &impl serde::Serialize,
        tables: Vec<DataFrame>,
        charts: Vec<Chart>,
    ) -> Result<Report, Error> {
        Ok(Report {
            page,
            json: Json::Text(json(data)?),
            tables,
            charts,
            explorer: String::new(),
            extras: Vec::new(),
        })
    }

    pub fn of_fights(page: Page, results: Results, frames: Frames) -> Report {
        let (charts, explorer) = (charts::of_fights(&results, &frames), html::explorer(&results));
        let json = Json::Fights(Box::new(results));
        Report { page, json, tables: frames.tables.into(), charts, explorer, extras: Vec::new() }
    }

    pub fn json(&self) -> Result<String, Error> {
        match &self.json {
            Json::Text(text) => Ok(text.clone()),
            Json::Fights(results) => json(results),
        }
    }

    /// Writes a whole report, or leaves the last one as it was.
    pub fn write(mut self, folder: Folder, provenance: &Provenance) -> Result<(), Error> {
        let (kind, png) = (folder.kind, folder.png);
        let mut draft = folder.draft()?;
        draft.add("results.json", |path| match &self.json {
            Json::Text(text) => write_file(path, text),
            Json::Fights(results) => data::write_json(results, path),
        })?;
        for (name, frame) in kind.tables().iter().zip(&self.tables) {
            draft.add(&format!("{name}.csv"), |path| write_file(path, &csv(frame)?))?;
            draft.add(&format!("{name}.parquet"), |path| data::write_parquet(frame, path))?;
        }
        for (name, text) in &self.extras {
            draft.add(name, |path| write_file(path, text))?;
        }
        let drawings: Vec<String> = self.charts.iter().map(Chart::svg).collect::<Result<_, _>>()?;
        let ending = provenance.page();
        draft.add("index.html", |path| {
            write_file(path, &html::document(&self, &drawings, &ending))
        })?;
        self.page.heading("Charts");
        for ((name, chart), svg) in kind.charts().iter().zip(&self.charts).zip(&drawings) {
            draft.add(&format!("{name}.svg"), |path| write_file(path, svg))?;
            if png {
                draft.add(&format!("{name}.png"), |path| chart.write_png(path))?;
            }
            self.page.image(chart.title(), format!("{name}.svg"));
        }
        self.page.parts.extend(ending.parts);
        draft.add("report.md", |path| write_file(path, &self.page.to_markdown()))?;
        draft.commit()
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
            if self.rules.is_empty() { "" } else { " and these house rules" }
        ));
        for (name, text) in &self.rules {
            page.code(format!("# {name}\n{}", text.trim_end()));
        }
        page
    }
}

fn write_file(path: &Path, text: &str) -> Result<(), Error> {
    std::fs::write(path, text).map_err(|cause| Error::new(cause.to_string()))
}
