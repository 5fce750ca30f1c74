//! The files of each kind of report.

use crate::analysis::Frames;
use crate::analysis::studies::optimize::{FINALISTS, file_name};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Fights,
    Worth,
    Comparison,
    Weights,
    Sweep,
    Optimum,
}

impl Kind {
    pub(super) const ALL: [Kind; 6] =
        [Kind::Fights, Kind::Worth, Kind::Comparison, Kind::Weights, Kind::Sweep, Kind::Optimum];

    pub(super) fn tables(self) -> &'static [&'static str] {
        match self {
            Kind::Fights => &Frames::NAMES,
            Kind::Worth => &["worth", "alternatives"],
            Kind::Comparison => &["comparison"],
            Kind::Weights => &["weights"],
            Kind::Sweep => &["sweep"],
            Kind::Optimum => &["finalists", "leans-on"],
        }
    }

    pub(super) fn charts(self) -> &'static [&'static str] {
        match self {
            Kind::Fights => &["win-rates", "standings", "damage-per-ap", "fight-length"],
            Kind::Worth => &["gain-by-cp", "damage-by-ap"],
            _ => self.tables(),
        }
    }

    /// The names of the files that such a report can have.
    pub(super) fn files(self, png: bool) -> Vec<String> {
        let files = |names: &[&str], endings: &[&str]| -> Vec<String> {
            names
                .iter()
                .flat_map(|name| endings.iter().map(move |ending| format!("{name}.{ending}")))
                .collect()
        };
        let pages = ["results.json", "report.md", "index.html"].map(str::to_owned).to_vec();
        let charts = files(self.charts(), if png { &["svg", "png"] } else { &["svg"] });
        let builds = (1..=FINALISTS).filter(|_| self == Kind::Optimum).map(file_name).collect();
        [pages, files(self.tables(), &["csv", "parquet"]), charts, builds].concat()
    }
}
