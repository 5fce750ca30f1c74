//! Builds against the same field.

use super::{method, word};
use crate::Error;
use crate::report::charts::{BarChart, Chart, Plot};
use crate::report::figures::{or_undefined, short_rate, so_many_points};
use crate::report::{Cell, Page, Report, Table};
use crate::stats::Columns;
use crate::studies::DifferenceVerdict;
use crate::studies::compare::{ComparedBuild, ComparedScore, Comparison};

const FIELD: &str = "the whole field";

/// A build's score against the whole field, and then against each foe, each with the foe's name.
fn scores(build: &ComparedBuild) -> impl Iterator<Item = (&str, &ComparedScore)> {
    [(FIELD, &build.overall)]
        .into_iter()
        .chain(build.opponents.iter().map(|it| (it.name.as_str(), it)))
}

pub fn comparison(comparison: &Comparison) -> Result<Report, Error> {
    let mut page = Page::default();
    let base = &comparison.builds[0];
    let others = &comparison.builds[1..];
    let title = format!("Compared with {}", base.overall.name);
    page.heading(&title);
    let finding = |ComparedBuild { overall, .. }: &ComparedBuild| {
        let (name, base_name) = (&overall.name, &base.overall.name);
        let claim = match overall.verdict {
            Some(DifferenceVerdict::Unclear) | None => {
                format!("There is no clear difference between {name} and {base_name}")
            }
            Some(verdict) => format!("{name} is {} than {base_name}", word(verdict)),
        };
        let [own, other] = [overall.score, base.overall.score].map(short_rate);
        format!(
            "{claim}: {own} against {other}, or {}.",
            or_undefined(overall.difference, so_many_points)
        )
    };
    page.findings(others.iter().map(finding).collect());
    page.setup(&comparison.header.setup);
    others.iter().for_each(|other| show(&mut page, base, other));
    page.paragraph(method(&comparison.header));

    let rows: Vec<_> = (comparison.builds.iter())
        .flat_map(|build| scores(build).map(|(foe, outcome)| (&build.overall.name, foe, outcome)))
        .collect();
    let frame = Columns::of(&rows)
        .text("build", |(build, ..)| build)
        .text("against", |(_, foe, _)| foe)
        .estimate("score", |(.., outcome)| outcome.score)
        .estimate("difference", |(.., outcome)| outcome.difference)
        .text("verdict", |(.., outcome)| outcome.verdict)
        .settled(|(.., outcome)| outcome.score)
        .frame()?;
    let bars = others.iter().flat_map(|build| {
        scores(build).filter_map(|(foe, it)| {
            Some((format!("{} against {foe}", build.overall.name), it.difference?))
        })
    });
    let chart = Chart::new(
        title,
        "The difference in score, with its 95% interval.",
        Plot::Bars(BarChart::of_gains(bars)),
    );
    let differences = others.iter().filter_map(|build| build.overall.difference).collect();
    Ok(Report::new(page, comparison)?
        .precision(comparison.header.precision, differences)
        .table("comparison", frame)
        .chart("comparison", chart))
}

fn show(page: &mut Page, base: &ComparedBuild, other: &ComparedBuild) {
    let [base_name, name] = [base, other].map(|build| build.overall.name.as_str());
    page.heading(format!("{name} by opponent"));
    let rows = scores(base).zip(scores(other)).map(|((foe, before), (_, after))| {
        [
            Cell::text(foe),
            Cell::short_rate(before.score),
            Cell::short_rate(after.score),
            Cell::or_undefined(after.difference, Cell::points),
            Cell::or_undefined(after.verdict.map(word), Cell::text),
        ]
    });
    page.table(Table::new(["Against", "Base", "Other", "Difference", "Verdict"], rows));
    let lines = other.sheet_differences.iter().map(|it| {
        let cell = |value: &Option<String>| Cell::written_value(value.as_deref().unwrap_or("none"));
        [Cell::text(&it.name), cell(&it.base), cell(&it.other)]
    });
    match other.sheet_differences.is_empty() {
        true => page.paragraph("Their sheets are alike."),
        false => page.table(Table::new(["On the sheet", base_name, name], lines)),
    }
    let shares = other
        .play_differences
        .iter()
        .map(|it| [Cell::text(&it.name), Cell::short_rate(it.base), Cell::short_rate(it.other)]);
    match other.play_differences.is_empty() {
        true => page.paragraph("Their play is much alike."),
        false => page.table(Table::new(["Share of what it spends", "Base", "Other"], shares)),
    }
}
