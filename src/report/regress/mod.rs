//! Whether balance has changed, and why. The page is short enough for a pull-request comment.

mod junit;
mod wording;

use super::charts::{Bar, Bars, Chart, Plot};
use super::data::frame_of;
use super::figures::{self, count, counted, or_undefined, points, short_rate};
use super::studies::{price_table, some_of};
use super::{Page, Report, Table};
use crate::Error;
use crate::analysis::regress::{MatchupShift, Regression, Status};
use wording::{change_line, moved, relative};

/// The files that only this report has.
pub const FILES: [&str; 2] = ["summary.md", "junit.xml"];
/// The rows of a table, and the lines of a list. The data files have the rest.
const LISTED: usize = 25;

pub fn regression(found: &Regression) -> Result<Report, Error> {
    let page = page(found);
    let texts = [page.to_markdown(), junit::document(found)?];
    let extras = FILES.map(str::to_owned).into_iter().zip(texts).collect();
    let tables =
        vec![frame_of(&found.matchups)?, frame_of(&found.standings)?, frame_of(&found.maneuvers)?];
    Ok(Report { extras, ..Report::new(page, found, tables, charts(found))? })
}

fn page(found: &Regression) -> Page {
    let mut page = Page::default();
    page.heading(match (found.updated, found.passed) {
        (true, _) => "Balance baseline: written",
        (_, true) => "Balance check: passed",
        (_, false) => "Balance check: FAILED",
    });
    page.findings(findings(found));
    page.caveat(found.system);
    list(&mut page, "What differs from the baseline", found.changes.iter().map(change_line));
    let illegal = found.legality.iter().filter(|it| it.status != Status::Passed);
    let breaches = illegal.map(|it| format!("{}: {}.", it.build, it.breaches.join("; ")));
    list(&mut page, "Illegal builds", breaches);
    list(&mut page, "Promises", found.promises.iter().map(wording::promise_line));

    let places = found.standings.iter().map(|it| {
        let before = it.before.map_or("new".to_owned(), short_rate);
        vec![it.name.clone(), before, short_rate(it.after), or_undefined(it.change, points)]
    });
    if found.updated {
        let scores = places.map(|row| vec![row[0].clone(), row[2].clone()]);
        table(&mut page, "Against the field", &["Build", "Score"], scores);
        return page;
    }
    table(&mut page, "Who gained and who lost", &["Build", "Before", "Now", "Change"], places);
    let listed =
        found.matchups.iter().filter(|it| it.status != Status::Passed || it.before.is_none());
    let matchups = listed.map(|it| {
        let verdict = if it.before.is_some() { moved(it.status) } else { "new" };
        let [before, change] =
            [or_undefined(it.before, short_rate), or_undefined(it.change, points)];
        vec![label(it), before, short_rate(it.after), change, verdict.to_owned()]
    });
    table(&mut page, "Matchups", &["Matchup", "Before", "Now", "Change", "Verdict"], matchups);
    let attacks = found.maneuvers.iter().filter(|it| it.status != Status::Passed).map(|it| {
        let figure = |estimate: crate::Estimate| figures::ratio(estimate.value, Some(estimate));
        let shift = it.damage_per_ap;
        vec![
            it.name.clone(),
            or_undefined(shift, |it| figure(it.before)),
            or_undefined(shift, |it| figure(it.after)),
            or_undefined(shift, relative),
            if shift.is_some() { moved(it.status) } else { "taken up or dropped" }.to_owned(),
        ]
    });
    let heading = format!("Damage per {}", found.system.effort);
    table(&mut page, &heading, &["Maneuver", "Before", "Now", "Change", "Verdict"], attacks);
    prices(&mut page, found);
    page.paragraph(format!(
        "A score has moved if it changed by more than {} points, and damage per {} by more than {}%, and by more than \
         chance. {} fights from seed {}. Each ± is a 95% interval that covers the dice and the AI's learning.",
        wording::hundredths(found.gate.tolerance),
        found.system.effort,
        wording::hundredths(found.gate.damage_tolerance),
        count(found.matchups.iter().map(|it| it.fights).sum()),
        found.seed
    ));
    page
}

fn label(matchup: &MatchupShift) -> String {
    format!("{} against {}", matchup.a, matchup.b)
}

fn findings(found: &Regression) -> Vec<String> {
    let mut findings = Vec::new();
    let mut name = |title: &str, names: Vec<String>| {
        findings.extend((!names.is_empty()).then(|| format!("{title}: {}.", some_of(names))));
    };
    let failed = |status: Status, name: String| (status == Status::Failed).then_some(name);
    let matchups = found
        .matchups
        .iter()
        .filter_map(|it| failed(it.status, format!("{} ({})", label(it), points(it.change?))));
    name("Moved", matchups.collect());
    let attacks = found.maneuvers.iter().filter_map(|it| {
        failed(it.status, format!("{} ({})", it.name, relative(it.damage_per_ap?)))
    });
    name(&format!("Damage per {} moved", found.system.effort), attacks.collect());
    name(
        "Now illegal",
        found.legality.iter().filter_map(|it| failed(it.status, it.build.clone())).collect(),
    );
    let broken =
        found.promises.iter().filter_map(|it| failed(it.status, format!("“{}”", it.promise)));
    name("Broken promises", broken.collect());
    name("New builds", found.roster.new.clone());
    name("Removed builds", found.roster.removed.clone());
    name(
        "Renamed",
        found.roster.renamed.iter().map(|it| format!("{} → {}", it.from, it.to)).collect(),
    );

    let undecided = found.statuses().filter(|&it| it == Status::Undecided).count() as u64;
    let compared =
        counted(found.matchups.iter().filter(|it| it.before.is_some()).count() as u64, "matchup");
    if found.updated {
        let (builds, matchups) = (found.standings.len() as u64, found.matchups.len() as u64);
        findings.insert(
            0,
            format!("It has {} and {}.", counted(builds, "build"), counted(matchups, "matchup")),
        );
    } else if !found.statuses().any(|it| it == Status::Failed) {
        findings.insert(0, format!("Nothing has clearly moved in {compared}."));
    }
    findings.extend((undecided > 0).then(|| {
        let outcome =
            if found.gate.strict { "a strict check fails" } else { "only --strict fails" };
        format!("{} could not be decided, on which {outcome}.", counted(undecided, "question"))
    }));
    let moves = found.matchups.iter().map(|it| it.status);
    let mut moves = moves
        .chain(found.maneuvers.iter().map(|it| it.status))
        .chain(found.legality.iter().map(|it| it.status));
    if !found.updated && moves.any(|it| found.fails(it)) {
        let advice =
            "If a change is meant, run the same command with --update, and commit the baseline.";
        findings.push(advice.to_owned());
    }
    if found.promises.iter().any(|it| found.fails(it.status)) {
        let advice = "A new baseline mends no promise: change the game or the promise, or raise --fights if it is undecided.";
        findings.push(advice.to_owned());
    }
    findings
}

fn prices(page: &mut Page, found: &Regression) {
    if found.prices.is_none() && found.unpriced.is_empty() {
        return;
    }
    page.heading("The changed entries, priced afresh");
    if let Some(worths) = &found.prices {
        page.table(price_table(&worths.maneuvers[..worths.maneuvers.len().min(LISTED)]));
        more(page, worths.maneuvers.len());
        page.paragraph(format!("Each is tried on {}, as by `randori maneuvers`.", worths.build));
    }
    if !found.unpriced.is_empty() {
        let names = some_of(found.unpriced.iter().cloned());
        page.paragraph(format!("Not simulated, or not open to the reference fighter: {names}."));
    }
}

fn list(page: &mut Page, heading: &str, lines: impl Iterator<Item = String>) {
    let lines: Vec<_> = lines.map(|line| (0, line)).collect();
    if !lines.is_empty() {
        page.heading(heading);
        page.outline(lines[..lines.len().min(LISTED)].to_vec());
        more(page, lines.len());
    }
}

fn table(
    page: &mut Page,
    heading: &str,
    columns: &[&str],
    rows: impl Iterator<Item = Vec<String>>,
) {
    let rows: Vec<_> = rows.collect();
    if !rows.is_empty() {
        page.heading(heading);
        page.table(Table::new(columns.iter().copied(), rows.iter().take(LISTED).cloned()));
        more(page, rows.len());
    }
}

fn more(page: &mut Page, all: usize) {
    if all > LISTED {
        page.paragraph(format!("results.json has the other {}.", count((all - LISTED) as u64)));
    }
}

fn charts(found: &Regression) -> Vec<Chart> {
    let bars = found.standings.iter().map(|it| Bar {
        label: it.name.clone(),
        value: it.after.value,
        interval: Some(it.after),
        figure: match it.before {
            Some(before) => format!("{:.1} → {}", 100.0 * before.value, short_rate(it.after)),
            None => format!("new: {}", short_rate(it.after)),
        },
    });
    let marks = found.standings.iter().map(|it| it.before.map(|before| before.value)).collect();
    let moves = found.matchups.iter().filter_map(|it| Some((label(it), it.change?))).take(LISTED);
    vec![
        Chart::new(
            "Before and after",
            "Score against the field now, with its 95% interval. The orange diamond is the baseline's.",
            Plot::Bars(Bars::of_rates(bars.collect(), "Score").marked(marks)),
        ),
        Chart::new(
            "The matchups that changed most",
            "The change in the first build's score, with its 95% interval.",
            Plot::Bars(Bars::of_gains(moves)),
        ),
    ]
}
