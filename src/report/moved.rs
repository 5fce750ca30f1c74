//! What has moved from one run to the next.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value;

use super::regress::change_line;
use super::{Cell, Page, Table};
use crate::regress::between;
use crate::stats::{Estimate, sort_descending};
use crate::text::some_of;
use crate::tournament::{PairScore, Snapshot};

const LISTED: usize = 10;

pub fn what_moved(before: &Snapshot, now: &Snapshot) -> Page {
    fn both_ways(PairScore { a, b, score_a }: &PairScore) -> [([&String; 2], Estimate); 2] {
        [([b, a], score_a.complement()), ([a, b], *score_a)]
    }
    let earlier = BTreeMap::from_iter(before.matchups.iter().flat_map(both_ways));
    let compared = Vec::from_iter(now.matchups.iter().filter_map(|it| {
        let was = *earlier.get(&[&it.a, &it.b])?;
        Some((it, was, it.score_a.minus(was)))
    }));
    let mut moved = Vec::from_iter(
        compared.iter().filter(|(.., change)| change.low > 0.0 || change.high < 0.0),
    );
    sort_descending(&mut moved, &|(.., change)| change.value.abs());

    let mut sentences = vec![match moved.len() {
        0 if compared.is_empty() => "The last run had none of these matchups.".to_owned(),
        0 => "No score has clearly moved since the last run.".to_owned(),
        1 if compared.len() == 1 => "The score has moved since the last run.".to_owned(),
        count => format!("Since the last run, {count} of {} scores moved.", compared.len()),
    }];
    let [old, new] = [before, now]
        .map(|run| BTreeSet::from_iter(run.matchups.iter().flat_map(|it| [&it.a, &it.b])));
    for (title, names) in [("New", new.difference(&old)), ("Gone", old.difference(&new))] {
        let names = some_of(names.map(|&name| name.clone()));
        sentences.extend((!names.is_empty()).then(|| format!("{title}: {names}.")));
    }
    if before.setup.players != now.setup.players {
        sentences.push(format!("The last run had {} players.", before.setup.players.name()));
    }
    if before.setup.house_rules != now.setup.house_rules {
        sentences.extend(
            before
                .setup
                .rules_sentence()
                .map(|rules| format!("The last run had other rules. {rules}")),
        );
    }
    let mut page = Page::default();
    page.paragraph(sentences.join(" "));
    let rows = moved.iter().take(LISTED).map(|(it, was, change)| {
        [
            Cell::text(&it.a),
            Cell::text(&it.b),
            Cell::short_rate(*was),
            Cell::short_rate(it.score_a),
            Cell::points(*change),
        ]
    });
    if !moved.is_empty() {
        page.table(Table::new(["Build", "Against", "Before", "Now", "Change"], rows));
    }
    page
}

/// The figures that differ between two versions of some character sheets.
pub fn what_changed(before: &Value, now: &Value) -> Page {
    let mut page = Page::default();
    match Vec::from_iter(between("", before, now).iter().map(change_line)) {
        none if none.is_empty() => {
            page.paragraph("No figure of a sheet has changed since the last run.")
        }
        lines => {
            page.paragraph("Since the last run:");
            page.list(lines);
        }
    }
    page
}
