//! How the fighters spent their turns, and what they had left at the end.

use super::figures::{amount, whole_percent};
use super::{Cell, Page, Table};
use crate::stats::{Estimate, sort_descending};
use crate::tactics::Side;
use crate::tournament::{Matchup, Results, SideProfile, Standing};

/// A tournament names a build's conditions from this share of its turns on, unless it is always in them.
const NOTABLE_SHARE: f64 = 0.05;
const LISTED: usize = 20;

/// Each name once, in order of first appearance.
fn distinct<'a>(names: impl Iterator<Item = &'a String>) -> Vec<&'a String> {
    let mut distinct = Vec::new();
    names.for_each(|name| distinct.extend((!distinct.contains(&name)).then_some(name)));
    distinct
}

fn conditions<'a>(profiles: &[&'a SideProfile]) -> Vec<&'a String> {
    distinct(profiles.iter().flat_map(|profile| &profile.conditions).map(|it| &it.name))
}

fn share(profile: &SideProfile, condition: &str) -> Option<Estimate> {
    profile.conditions.iter().find(|it| it.name == condition).map(|it| it.share)
}

fn mean(profiles: &[&SideProfile], figure: impl Fn(&SideProfile) -> f64) -> f64 {
    profiles.iter().map(|profile| figure(profile)).sum::<f64>() / profiles.len() as f64
}

/// What one build had left of each stock, on average: `Chi 12 of 30`.
fn stocks_left(profiles: &[&SideProfile]) -> Cell {
    let left = profiles[0].left.iter().filter(|stock| stock.full > 0).map(|stock| {
        let own = |it: &SideProfile| {
            it.left.iter().find(|it| it.name == stock.name).map_or(0.0, |it| it.mean)
        };
        format!("{} {} of {}", stock.name, amount(mean(profiles, own)), stock.full)
    });
    Cell::text(Vec::from_iter(left).join(", "))
}

pub fn show_profiles(page: &mut Page, matchup: &Matchup) {
    let [Some(a), Some(b)] = Side::BOTH.map(|side| matchup.profile(side)) else { return };
    let names = Side::BOTH.map(|side| matchup.label(side));
    page.heading("How the turns were spent");
    let row = |label: &str, shares: [Option<Estimate>; 2]| {
        let [a, b] = shares.map(|share| share.map_or_else(Cell::blank, Cell::short_rate));
        [Cell::text(label), a, b]
    };
    let of_condition = |name: &String| row(name, [a, b].map(|profile| share(profile, name)));
    let kept_out = row(
        "with no chance to act",
        [a, b].map(|it| Some(it.kept_out).filter(|it| it.value > 0.0)),
    );
    // A condition that a build is always in is one of its traits, and says nothing about the fights.
    let varies =
        |name: &&String| [a, b].iter().any(|it| share(it, name).is_some_and(|it| it.value < 1.0));
    let shown = Vec::from_iter(conditions(&[a, b]).into_iter().filter(varies));
    let rows = shown.iter().copied().map(of_condition).chain([kept_out]);
    match shown.len() {
        0 if a.kept_out.value + b.kept_out.value == 0.0 => {
            page.paragraph("Neither ever entered or left a condition.")
        }
        _ => page.table(Table::new(["Share of the turns", &names[0], &names[1]], rows)),
    }
    if a.left.iter().chain(&b.left).any(|stock| stock.full > 0) {
        let rows = names
            .iter()
            .zip([a, b])
            .map(|(name, profile)| [Cell::text(name), stocks_left(&[profile])]);
        page.table(Table::new(["Build", "Left at the end"], rows));
    }
}

/// The same for each build of a tournament, as the mean over its matchups.
pub fn sum_up_profiles(page: &mut Page, results: &Results) {
    let row = |standing: &Standing| {
        let played = results.appearances(&standing.name);
        let profiles: Vec<_> =
            played.iter().map(|(it, side)| it.profile(*side)).collect::<Option<_>>()?;
        let of_condition =
            |name| (name, mean(&profiles, |it| share(it, name).map_or(0.0, |it| it.value)));
        let mut shares =
            Vec::from_iter(conditions(&profiles).into_iter().map(String::as_str).map(of_condition));
        shares.retain(|&(_, share)| (NOTABLE_SHARE..1.0).contains(&share));
        sort_descending(&mut shares, &|&(_, share)| share);
        let shares = shares.iter().map(|(name, share)| format!("{name} {}", whole_percent(*share)));
        Some([
            Cell::text(&standing.name),
            Cell::whole_percent(mean(&profiles, |it| it.kept_out.value)),
            Cell::text(Vec::from_iter(shares).join(", ")),
            stocks_left(&profiles),
        ])
    };
    let Some(rows) = results.standings.iter().map(row).collect::<Option<Vec<_>>>() else { return };
    page.heading("How the turns were spent");
    let headings = ["Build", "No chance to act", "Commonest conditions", "Left at the end"];
    page.first_of(&rows, LISTED, |page, rows| page.table(Table::new(headings, rows.to_vec())));
}
