//! What people see: pages for the terminal and for Markdown, data files, charts and the report.

mod charts;
mod data;
mod figures;
mod folder;
mod markdown;
mod page;
mod play;
mod summary;
mod terminal;

use std::path::Path;

use crate::Error;
use crate::analysis::{Frames, Results};
pub use data::{csv, json, text_frame};
pub use folder::Folder;
pub use page::{Page, Table};
pub use summary::{duel_page, tournament_page};

/// Writes a whole report, or leaves the last one as it was.
pub fn write(
    folder: Folder,
    results: &Results,
    frames: &Frames,
    mut page: Page,
    png: bool,
) -> Result<(), Error> {
    let folder = folder.draft()?;
    folder.add("results.json", |path| write_file(path, &json(results)?))?;
    for (name, frame) in Frames::NAMES.iter().zip(&frames.tables) {
        folder.add(&format!("{name}.csv"), |path| write_file(path, &csv(frame)?))?;
        folder.add(&format!("{name}.parquet"), |path| data::write_parquet(frame, path))?;
    }
    page.heading("Charts");
    for (name, chart) in charts::NAMES.iter().zip(charts::all(results, frames)) {
        folder.add(&format!("{name}.svg"), |path| write_file(path, &chart.svg()?))?;
        if png {
            folder.add(&format!("{name}.png"), |path| chart.write_png(path))?;
        }
        page.image(chart.title(), format!("{name}.svg"));
    }
    folder.add("report.md", |path| write_file(path, &page.to_markdown()))?;
    folder.commit()
}

/// The names of the files that [`write`] will write.
fn file_names(png: bool) -> Vec<String> {
    let files = |names: &[&str], endings: &[&str]| -> Vec<String> {
        names
            .iter()
            .flat_map(|name| endings.iter().map(move |ending| format!("{name}.{ending}")))
            .collect()
    };
    let tables = files(&Frames::NAMES, &["csv", "parquet"]);
    let charts = files(&charts::NAMES, if png { &["svg", "png"] } else { &["svg"] });
    [vec!["results.json".to_owned(), "report.md".to_owned()], tables, charts].concat()
}

fn write_file(path: &Path, text: &str) -> Result<(), Error> {
    std::fs::write(path, text).map_err(|cause| Error::new(cause.to_string()))
}
