//! Scores along one value, or over two.

use crate::Error;
use crate::report::charts::{Chart, ChartLine, Heatmap, LineChart, Plot};
use crate::report::figures::{cell_legend, short_rate, so_many_points};
use crate::report::play::INTERVALS;
use crate::report::{Cell, Page, Report, Table};
use crate::stats::{Columns, Estimate, sort_descending};
use crate::studies::DifferenceVerdict;
use crate::studies::sweep::{EvennessVerdict, ScoreSeries, SweepResults};

/// How many matchups are listed.
const LISTED: usize = 20;
/// The values that one table has room for, side by side.
const COLUMNS: usize = 4;

fn label(series: &ScoreSeries) -> String {
    series.b.as_ref().map_or(series.a.clone(), |b| format!("{} against {b}", series.a))
}

fn most_moved(all_series: &[ScoreSeries]) -> Vec<&ScoreSeries> {
    let mut all_series: Vec<_> = all_series.iter().collect();
    sort_descending(&mut all_series, &|series| series.change.value.abs());
    all_series
}

fn place_of(sweep: &SweepResults, value: &String) -> Option<usize> {
    sweep.values.iter().position(|known| known == value)
}

fn present(sweep: &SweepResults) -> Option<usize> {
    place_of(sweep, sweep.present.as_ref()?)
}

/// A value, with a mark if it is the present one.
fn marked(sweep: &SweepResults, at: usize) -> String {
    sweep.values[at].clone() + if present(sweep) == Some(at) { " (now)" } else { "" }
}

pub fn sweep(sweep: &SweepResults) -> Result<Report, Error> {
    let SweepResults { key, values, .. } = sweep;
    let mut page = Page::default();
    let is_duel = sweep.matchups.len() == 1;
    let shown = most_moved(if is_duel { &sweep.matchups } else { &sweep.standings });
    page.heading(format!("Sweep of {key}"));
    page.findings(findings(sweep, &shown));
    page.setup(&sweep.setup);
    page.table(evenness_table(sweep));
    if !is_duel {
        page.heading("Each build's score against the field");
        show_scores(&mut page, sweep, "Build", &shown);
        page.heading("The matchups, from the one that moves most");
        page.first_of(&most_moved(&sweep.matchups), LISTED, |page, all| {
            show_scores(page, sweep, "Matchup", all)
        });
    }
    page.paragraph(format!("From seed {}. {INTERVALS}", sweep.seed));

    let rows: Vec<_> = (sweep.matchups.iter())
        .flat_map(|series| (0..values.len()).map(move |at| (series, at)))
        .collect();
    let frame = Columns::of(&rows)
        .text("value", |&(_, at)| &values[at])
        .text("a", |(series, _)| &series.a)
        .text("b", |(series, _)| &series.b)
        .estimate("score_a", |&(series, at)| series.scores[at])
        .settled(|&(series, at)| series.scores[at])
        .frame()?;
    let scores = rows.iter().map(|&(series, at)| series.scores[at]).collect();
    Ok(Report::new(page, sweep)?
        .precision(sweep.precision, scores)
        .table("sweep", frame)
        .chart("sweep", heat_map(sweep).unwrap_or_else(|| line_chart(sweep, &shown))))
}

fn line_chart(sweep: &SweepResults, shown: &[&ScoreSeries]) -> Chart {
    let drawn = &shown[..shown.len().min(LineChart::MAX_LINES)];
    let lines = drawn.iter().map(|it| ChartLine { label: label(it), scores: it.scores.clone() });
    let subtitle = match shown.len() {
        1 => "The first build's score, with its 95% interval.",
        2..=LineChart::MAX_LINES => "Each build's score against the field, with its 95% interval.",
        _ => "The builds that move most: score against the field, with its 95% interval.",
    };
    let is_unsettled = drawn.iter().flat_map(|it| &it.scores).any(|score| score.is_unsettled);
    let legend = if is_unsettled { " A hollow point is unsettled." } else { "" };
    Chart::new(
        "Win rates along the sweep",
        format!("{subtitle}{legend}"),
        Plot::Lines(
            LineChart::new(lines.collect(), &sweep.values, &sweep.key).marking(present(sweep)),
        ),
    )
}

/// The chart of a sweep of two keys.
fn heat_map(sweep: &SweepResults) -> Option<Chart> {
    let [rows, columns] = sweep.keys.as_slice() else { return None };
    let (what, scores) = match sweep.matchups.as_slice() {
        [only] => (format!("The score of {}", label(only)), only.scores.clone()),
        _ => (
            "The mean score of the side that is ahead".to_owned(),
            (0..sweep.values.len()).map(|at| leaders(sweep, at)).collect(),
        ),
    };
    let outline =
        if sweep.present.is_some() { " The outline marks the present values." } else { "" };
    Some(Chart::new(
        what,
        format!(
            "Down: {}. Across: {}.{outline}{}",
            rows.key,
            columns.key,
            cell_legend(scores.iter().copied())
        ),
        Plot::Heatmap(Heatmap::of_grid(&rows.values, &columns.values, &scores, present(sweep))),
    ))
}

/// The mean score of the side that is ahead in each matchup.
fn leaders(sweep: &SweepResults, at: usize) -> Estimate {
    let distance = sweep.evenness[at].distance;
    let [value, low, high] = [distance.value, distance.low, distance.high].map(|it| 0.5 + it);
    Estimate { value, low, high, ..distance }.as_rate()
}

fn findings(sweep: &SweepResults, shown: &[&ScoreSeries]) -> Vec<String> {
    let first = &sweep.values[0];
    let matchups = most_moved(&sweep.matchups);
    // Matchups can move in ways that cancel out in the standings.
    let moved = match shown
        .iter()
        .chain(&matchups)
        .find(|series| series.verdict != DifferenceVerdict::Unclear)
    {
        Some(series) => format!(
            "The largest change from {first} is at {}: {} for {}.",
            series.furthest,
            so_many_points(series.change),
            label(series)
        ),
        None => format!("There is no clear difference between {first} and the rest."),
    };
    let at = place_of(sweep, &sweep.most_even).unwrap_or(0);
    let even = match sweep.matchups.as_slice() {
        [only] => format!(
            "The matchup is nearest 50% at {}, where {} scores {}.",
            marked(sweep, at),
            only.a,
            short_rate(only.scores[at])
        ),
        _ => format!("On average the matchups are nearest 50% at {}.", marked(sweep, at)),
    };
    vec![moved, even]
}

fn evenness_table(sweep: &SweepResults) -> Table {
    let reference = present(sweep).unwrap_or(0);
    let row = |at: usize| {
        let score = match sweep.matchups.as_slice() {
            [only] => only.scores[at],
            _ => leaders(sweep, at),
        };
        let verdict = match sweep.evenness[at].verdict {
            _ if at == reference => "",
            EvennessVerdict::MoreEven => "more even",
            EvennessVerdict::LessEven => "less even",
            EvennessVerdict::Unclear => "no clear difference",
        };
        [Cell::text(marked(sweep, at)), Cell::short_rate(score), Cell::text(verdict)]
    };
    let score = match sweep.matchups.as_slice() {
        [only] => format!("Score of {}", only.a),
        _ => "Mean score of the side that is ahead".to_owned(),
    };
    let verdict = format!("Compared with {}", sweep.values[reference]);
    Table::new(["Value", &score, &verdict], (0..sweep.values.len()).map(row))
}

/// Adds tables of these scores at each value, a few values to a table.
fn show_scores(page: &mut Page, sweep: &SweepResults, heading: &str, all_series: &[&ScoreSeries]) {
    for places in Vec::from_iter(0..sweep.values.len()).chunks(COLUMNS) {
        let cells = |series: &&ScoreSeries| {
            let scores = places.iter().map(|&at| Cell::short_rate(series.scores[at]));
            Vec::from_iter([Cell::text(label(series))].into_iter().chain(scores))
        };
        let headings =
            [heading.to_owned()].into_iter().chain(places.iter().map(|&at| marked(sweep, at)));
        page.table(Table::new(headings, all_series.iter().map(cells)));
    }
}
