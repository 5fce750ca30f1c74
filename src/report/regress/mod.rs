//! Whether balance has changed, and why. The page is short enough for a pull-request comment.

mod findings;
mod junit;
mod page;
mod wording;

use std::path::{Path, PathBuf};

use super::charts::{BarChart, Chart, ChartBar, Plot};
use super::figures::{rounded_rate, short_rate};
use super::kind::{JUNIT, SUMMARY};
use super::{Folder, Page, Report, ReportKind};
use crate::Error;
use crate::regress::{
    AttackShift, CheckedShift, FigureShift, MatchupShift, Regression, StandingShift,
};
use crate::stats::Columns;

pub use wording::change_line;

/// The most rows of a table, lines of a list or bars of a chart. The HTML folds the rest away.
const LISTED: usize = 25;

pub fn regression(found: &Regression) -> Result<Report, Error> {
    let scores = found.matchups.iter().map(|it| it.after).collect();
    let report = Report::new(page::page(found), found)?.precision(found.precision, scores);
    Ok(Report { has_summary: true, ..report }
        .text(JUNIT, junit::document(found)?)
        .table("score-changes", matchup_columns(&found.matchups).frame()?)
        .table("standing-changes", standing_columns(&found.standings).frame()?)
        .table("damage-changes", attack_columns(&found.maneuvers).frame()?)
        .chart("before-and-after", standings_chart(found))
        .chart("score-changes", changes_chart(found)))
}

/// Replaces the two files that CI posts, so that they never show the verdict of an earlier check.
/// Gives the subfolder that older files were moved to, if there was one.
pub fn record_error(error: &Error, folder: &Path) -> Result<Option<PathBuf>, Error> {
    let mut page = Page::default();
    page.heading("Balance check: ERROR");
    page.paragraph(
        "The check could not be made. Any other report in this folder is from an earlier run.",
    );
    page.code(error.to_string());
    let files = [(SUMMARY, page.to_markdown()), (JUNIT, junit::error_document(error)?)];
    Folder::replace_some(folder, ReportKind::Regress, &files)
}

/// Whether a check has left its summary in this folder.
pub fn has_check(folder: &Path) -> bool {
    folder.join(SUMMARY).exists()
}

fn matchup_columns(matchups: &[MatchupShift]) -> Columns<'_, MatchupShift> {
    let columns = Columns::of(matchups)
        .text("a", |it| &it.a)
        .text("b", |it| &it.b)
        .text("status", |it| it.status)
        .whole("fights", |it| it.fights)
        .estimate("before", |it| it.before)
        .estimate("after", |it| it.after)
        .estimate("change", |it| it.change)
        .text("direction", |it| it.direction);
    let columns = checked_columns(columns, "draw_rate", |it| it.draw_rate);
    checked_columns(columns, "turns_per_fight", |it| it.turns_per_fight).settled(|it| it.after)
}

fn standing_columns(standings: &[StandingShift]) -> Columns<'_, StandingShift> {
    Columns::of(standings)
        .text("name", |it| &it.name)
        .estimate("before", |it| it.before)
        .estimate("after", |it| it.after)
        .estimate("change", |it| it.change)
}

fn attack_columns(attacks: &[AttackShift]) -> Columns<'_, AttackShift> {
    let columns = Columns::of(attacks).text("name", |it| &it.name).text("status", |it| it.status);
    shift_columns(columns, "damage_per_ap", |it| it.damage_per_ap)
}

fn checked_columns<'a, T>(
    columns: Columns<'a, T>,
    name: &str,
    checked: fn(&T) -> Option<CheckedShift>,
) -> Columns<'a, T> {
    let columns = columns.text(&format!("{name}_status"), |it| checked(it).map(|it| it.status));
    shift_columns(columns, name, |it| checked(it).map(|it| it.shift))
}

fn shift_columns<'a, T>(
    columns: Columns<'a, T>,
    name: &str,
    shift: impl Fn(&T) -> Option<FigureShift>,
) -> Columns<'a, T> {
    columns
        .estimate(&format!("{name}_before"), |it| shift(it).map(|it| it.before))
        .estimate(&format!("{name}_after"), |it| shift(it).map(|it| it.after))
        .estimate(&format!("{name}_change"), |it| shift(it).map(|it| it.change))
}

fn standings_chart(found: &Regression) -> Chart {
    let bars = found.standings.iter().map(|it| ChartBar {
        label: it.name.clone(),
        value: it.after.value,
        interval: Some(it.after),
        figure: match it.before {
            Some(before) => {
                format!("{} → {}", rounded_rate(before), short_rate(it.after))
            }
            None => short_rate(it.after),
        },
        mark: it.before.map(|before| before.value),
    });

    let baseline = match found.roster.new.is_empty() {
        true => "The orange diamond is the baseline's.",
        false => "The baseline has no score against new builds.",
    };
    Chart::new(
        "Before and after",
        format!("Score against today's roster, with its 95% interval. {baseline}"),
        Plot::Bars(BarChart::of_rates(bars.collect(), "Score")),
    )
}

fn changes_chart(found: &Regression) -> Chart {
    let changes = found.matchups.iter().filter_map(|it| Some((wording::label(it), it.change?)));
    Chart::new(
        "The matchups that changed most",
        "The change in the first build's score, with its 95% interval.",
        Plot::Bars(BarChart::of_gains(changes.take(LISTED))),
    )
}
