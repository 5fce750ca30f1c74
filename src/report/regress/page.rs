//! The lists and tables of a check's page.

use super::LISTED;
use super::findings::{findings, headline};
use super::wording::{change_line, hundredths, label, moved, promise_line, relative};
use crate::regress::{
    CheckStatus, CheckedShift, FigureShift, MatchupShift, Regression, StandingShift,
};
use crate::report::figures::count;
use crate::report::page::RichText;
use crate::report::play::INTERVALS;
use crate::report::studies::price_table;
use crate::report::{Cell, Page, Table};
use crate::stats::sort_by_key;
use crate::text::some_of;

pub fn page(found: &Regression) -> Page {
    let mut page = Page::default();
    page.heading(headline(found));
    page.findings(findings(found));
    page.setup(&found.setup);
    list(&mut page, "What differs from the baseline", found.changes.iter().map(change_line));
    if let Some(changes) = &found.matchup_changes {
        let pair = |[a, b]: &[String; 2]| format!("{a} against {b}");
        list(&mut page, "Matchups added", changes.added.iter().map(pair));
        list(&mut page, "Matchups dropped", changes.dropped.iter().map(pair));
    }
    list(&mut page, "Promises", found.promises.iter().map(promise_line));
    show_standings(&mut page, found);
    if !found.updated {
        show_matchups(&mut page, found);
        show_attacks(&mut page, found);
        show_prices(&mut page, found);
        page.paragraph(method(found));
    }
    page
}

fn method(found: &Regression) -> String {
    format!(
        "A figure has moved if it changed by more than chance and by more than its tolerance: {} points for a score or \
         the share of draws, {}% for fight length, and {}% for damage per {}. {} fights from seed {}. {INTERVALS}",
        hundredths(found.gate.tolerance),
        hundredths(found.gate.length_tolerance()),
        hundredths(found.gate.damage_tolerance),
        found.setup.terms.cost_unit,
        count(found.matchups.iter().map(|it| it.fights).sum()),
        found.seed
    )
}

fn show_standings(page: &mut Page, found: &Regression) {
    let mut changes = &found.standings;
    let mut field = "The field is the rest of today's roster.".to_owned();
    if found.standings.iter().any(|it| it.before.is_none()) {
        let scores =
            found.standings.iter().map(|it| vec![Cell::text(&it.name), Cell::short_rate(it.after)]);
        table(page, "Against the field", &["Build", "Score"], scores);
        page.paragraph(&field);
        changes = &found.shared_standings;
        let new = some_of(found.roster.new.iter().cloned());
        field = format!("The field of this table leaves out the new builds: {new}.");
    }
    let row = |it: &StandingShift| {
        vec![
            Cell::text(&it.name),
            Cell::or_undefined(it.before, Cell::short_rate),
            Cell::short_rate(it.after),
            Cell::or_undefined(it.change, Cell::points),
        ]
    };
    if !changes.is_empty() {
        let columns = ["Build", "Before", "Now", "Change"];
        table(page, "Who gained and who lost", &columns, changes.iter().map(row));
        page.paragraph(field);
    }
}

fn show_matchups(page: &mut Page, found: &Regression) {
    const COLUMNS: [&str; 5] = ["Matchup", "Before", "Now", "Change", "Verdict"];
    let scores = found.matchups.iter().filter(|it| it.status != CheckStatus::Passed).map(|it| {
        let verdict = if it.before.is_some() { moved(it.status) } else { "new" };
        vec![
            Cell::text(label(it)),
            Cell::or_undefined(it.before, Cell::short_rate),
            Cell::short_rate(it.after),
            Cell::or_undefined(it.change, Cell::points),
            Cell::text(verdict),
        ]
    });
    let mut score_columns = COLUMNS;
    score_columns[0] = "The first build's score";
    table(page, "Matchups", &score_columns, scores);

    let unsteady = |figure: fn(&MatchupShift) -> Option<CheckedShift>| {
        let checked = found.matchups.iter().filter_map(|it| Some((label(it), figure(it)?)));
        let mut rows: Vec<_> = checked.filter(|(_, it)| it.status != CheckStatus::Passed).collect();
        sort_by_key(&mut rows, &|(_, it)| std::cmp::Reverse(it.status));
        rows.into_iter()
    };
    let draws = unsteady(|it| it.draw_rate).map(|(label, CheckedShift { status, shift })| {
        let [before, after] = [shift.before, shift.after].map(Cell::short_rate);
        vec![
            Cell::text(label),
            before,
            after,
            Cell::points(shift.change),
            Cell::text(moved(status)),
        ]
    });
    table(page, "Draws", &COLUMNS, draws);
    let lengths =
        unsteady(|it| it.turns_per_fight).map(|(label, CheckedShift { status, shift })| {
            let [before, after] = [shift.before, shift.after].map(Cell::measured);
            vec![Cell::text(label), before, after, relative_cell(shift), Cell::text(moved(status))]
        });
    table(page, "Turns in a fight", &COLUMNS, lengths);
}

fn show_attacks(page: &mut Page, found: &Regression) {
    let attacks = found.maneuvers.iter().filter(|it| it.status != CheckStatus::Passed).map(|it| {
        let shift = it.damage_per_ap;
        vec![
            Cell::text(&it.name),
            Cell::or_undefined(shift, |it| Cell::measured(it.before)),
            Cell::or_undefined(shift, |it| Cell::measured(it.after)),
            Cell::or_undefined(shift, relative_cell),
            Cell::text(if shift.is_some() { moved(it.status) } else { "taken up or dropped" }),
        ]
    });
    let heading = format!("Damage per {}", found.setup.terms.cost_unit);
    table(page, &heading, &["Maneuver", "Before", "Now", "Change", "Verdict"], attacks);
}

fn relative_cell(shift: FigureShift) -> Cell {
    Cell::figure(relative(shift), shift.relative().unwrap_or(shift.change).value)
}

fn show_prices(page: &mut Page, found: &Regression) {
    if found.prices.is_none() && found.unpriced.is_empty() {
        return;
    }
    page.heading("The changed entries, priced afresh");
    if let Some(worths) = &found.prices {
        page.first_of(&worths.maneuvers, LISTED, |page, rows| page.table(price_table(rows)));
        let start = RichText::default().text(format!("Each is tried on {}, as by ", worths.build));
        page.rich_paragraph(start.code("randori maneuvers").text("."));
    }
    if !found.unpriced.is_empty() {
        let names = some_of(found.unpriced.iter().cloned());
        page.paragraph(format!("Not simulated, or not open to the reference fighter: {names}."));
    }
}

fn list(page: &mut Page, heading: &str, lines: impl Iterator<Item = String>) {
    let lines: Vec<_> = lines.collect();
    if !lines.is_empty() {
        page.heading(heading);
        page.first_of(&lines, LISTED, |page, lines| page.list(lines.to_vec()));
    }
}

fn table(page: &mut Page, heading: &str, columns: &[&str], rows: impl Iterator<Item = Vec<Cell>>) {
    let rows: Vec<_> = rows.collect();
    if !rows.is_empty() {
        page.heading(heading);
        page.first_of(&rows, LISTED, |page, rows| page.table(Table::new(columns, rows.to_vec())));
    }
}
