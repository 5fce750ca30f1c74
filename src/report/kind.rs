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
    Regression,
}

impl Kind {
    pub(super) const ALL: [Kind; 7] = [
        Kind::Fights,
        Kind::Worth,
        Kind::Comparison,
        Kind::Weights,
        Kind::Sweep,
        Kind::Optimum,
        Kind::Regression,
    ];

    pub(super) fn tables(self) -> &'static [&'static str] {
        match self {
            Kind::Fights => &Frames::NAMES,
            Kind::Worth => &["worth", "alternatives"],
            Kind::Comparison => &["comparison"],
            Kind::Weights => &["weights"],
            Kind::Sweep => &["sweep"],
            Kind::Optimum => &["finalists", "leans-on"],
            Kind::Regression => &["score-changes", "standing-changes", "damage-changes"],
        }
    }

    pub(super) fn charts(self) -> &'static [&'static str] {
        match self {
            Kind::Fights => &["win-rates", "standings", "damage-per-ap", "fight-length"],
            Kind::Worth => &["gain-by-cp", "damage-by-ap"],
            Kind::Regression => &["before-and-after", "score-changes"],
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
        let extras = match self {
            Kind::Optimum => (1..=FINALISTS).map(file_name).collect(),
            Kind::Regression => super::regress::FILES.map(str::to_owned).to_vec(),
            _ => Vec::new(),
        };
        [pages, files(self.tables(), &["csv", "parquet"]), charts, extras].concat()
    }
}
