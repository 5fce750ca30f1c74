//! The kinds of report, and the files that each can have.

use crate::balance::PATCH_FILE;
use crate::studies::optimize::{FINALISTS, file_name};

pub const RESULTS: &str = "results.json";
pub const MARKDOWN: &str = "report.md";
pub const HTML: &str = "index.html";
pub const SUMMARY: &str = "summary.md";
pub const JUNIT: &str = "junit.xml";

/// The command that a report comes from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ReportKind {
    Duel,
    Tournament,
    Maneuvers,
    Compare,
    Weights,
    Sweep,
    Optimize,
    Regress,
    Balance,
}

impl ReportKind {
    pub(super) const ALL: [ReportKind; 9] = [
        ReportKind::Duel,
        ReportKind::Tournament,
        ReportKind::Maneuvers,
        ReportKind::Compare,
        ReportKind::Weights,
        ReportKind::Sweep,
        ReportKind::Optimize,
        ReportKind::Regress,
        ReportKind::Balance,
    ];

    pub(super) fn command(self) -> &'static str {
        match self {
            ReportKind::Duel => "duel",
            ReportKind::Tournament => "tournament",
            ReportKind::Maneuvers => "maneuvers",
            ReportKind::Compare => "compare",
            ReportKind::Weights => "weights",
            ReportKind::Sweep => "sweep",
            ReportKind::Optimize => "optimize",
            ReportKind::Regress => "regress",
            ReportKind::Balance => "balance",
        }
    }

    fn tables(self) -> &'static [&'static str] {
        match self {
            ReportKind::Duel | ReportKind::Tournament => {
                &["matchups", "standings", "maneuvers", "damage-per-ap", "fight-length"]
            }
            ReportKind::Maneuvers => &["worth", "alternatives"],
            ReportKind::Compare => &["comparison"],
            ReportKind::Weights => &["weights"],
            ReportKind::Sweep => &["sweep"],
            ReportKind::Optimize => &["finalists", "leans-on"],
            ReportKind::Regress => &["score-changes", "standing-changes", "damage-changes"],
            ReportKind::Balance => &["changes", "matchups"],
        }
    }

    fn charts(self) -> &'static [&'static str] {
        match self {
            ReportKind::Duel | ReportKind::Tournament => {
                &["win-rates", "standings", "damage-per-ap", "fight-length", "health-by-turn"]
            }
            ReportKind::Maneuvers => &["gain-by-cp", "damage-by-ap"],
            ReportKind::Regress => &["before-and-after", "score-changes"],
            ReportKind::Balance => &["before", "after"],
            ReportKind::Compare
            | ReportKind::Weights
            | ReportKind::Sweep
            | ReportKind::Optimize => self.tables(),
        }
    }

    /// The names of the files that such a report can have, so that a folder can be checked before
    /// any fight.
    pub(super) fn files(self, png: bool) -> Vec<String> {
        let files = |names: &[&str], endings: &[&str]| -> Vec<String> {
            names
                .iter()
                .flat_map(|name| endings.iter().map(move |ending| format!("{name}.{ending}")))
                .collect()
        };
        let pages = [RESULTS, MARKDOWN, HTML].map(str::to_owned).to_vec();
        let charts = files(self.charts(), if png { &["svg", "png"] } else { &["svg"] });
        let extras = match self {
            ReportKind::Optimize => (1..=FINALISTS).map(file_name).collect(),
            ReportKind::Regress => [SUMMARY, JUNIT].map(str::to_owned).to_vec(),
            ReportKind::Balance => vec![PATCH_FILE.to_owned()],
            _ => Vec::new(),
        };
        [pages, files(self.tables(), &["csv", "parquet"]), charts, extras].concat()
    }
}
