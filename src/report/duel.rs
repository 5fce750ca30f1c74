//! The page that sums up a duel.

use super::figures::{self, amount, counted, rate};
use super::{Cell, Page, Table, diagnosis, play, players, profile};
use crate::engine::RowKind;
use crate::stats::{sort_ascending, sort_descending};

use crate::tactics::Side;
use crate::tournament::{ManeuverRow, Matchup, MemberShare, Results};

/// A maneuver is named as part of a side's play from this share of its APs on.
const NOTABLE_SHARE: f64 = 0.1;

/// The page of a duel. `replay_command` is the command line that replays a fight, without the
/// fight's number, and `sweep` the one that sweeps the two builds, without its `--vary`.
pub fn duel_page(results: &Results, replay_command: &str, sweep: &str) -> Page {
    let mut page = Page::default();
    let matchup = &results.matchups[0];
    page.heading(format!("{} against {}", matchup.label(Side::A), matchup.label(Side::B)));
    page.paragraph(verdict(matchup));
    page.setup(&results.setup);
    let outcome = |side| {
        let score = matchup.score(side);
        [
            Cell::text(matchup.label(side)),
            Cell::percent(score),
            Cell::interval(score),
            Cell::count(matchup.wins(side)),
        ]
    };
    page.table(Table::new(["Build", "Score", "95% interval", "Wins"], Side::BOTH.map(outcome)));
    let length = matchup
        .turns_per_fight
        .map_or(matchup.turns.to_string(), |turns| figures::ratio(turns.value, Some(turns)));
    let draws = match matchup.draws {
        0 => "No draws.".to_owned(),
        _ => format!("Draws, which score half a win: {}.", rate(matchup.draw_rate)),
    };
    page.paragraph(format!(
        "{} from seed {}, of {length} turns each. {draws}",
        counted(matchup.fights, "fight"),
        results.seed
    ));

    play::describe_learning(&mut page, results);
    play::list_flags(&mut page, matchup);
    diagnosis::show_mend_of_flags(&mut page, results, sweep);
    players::show_kinds(&mut page, results);
    play::show_audit(&mut page, matchup);
    play::show_explanations(&mut page, matchup);

    show_maneuvers(&mut page, matchup, results.setup.terms.cost_unit);
    diagnosis::show_unused(&mut page, results);
    profile::show_profiles(&mut page, matchup);

    page.heading("Fights to replay");
    let replays = matchup.replays;
    let replays = [
        ("typical", replays.typical),
        ("shortest", replays.shortest),
        ("longest", replays.longest),
    ]
    .map(|(kind, fight)| {
        let winner = fight.winner.map_or("nobody".to_owned(), |side| matchup.label(side));
        [
            Cell::text(kind),
            Cell::number(fight.fight as f64),
            Cell::number(fight.turns as f64),
            Cell::text(winner),
        ]
    });
    page.table(Table::new(["Kind", "Fight", "Turns", "Winner"], replays));
    page.code(format!("{replay_command} --fight {}", matchup.replays.typical.fight));
    note_precision(&mut page, results);
    diagnosis::show_diagnoses(&mut page, results, sweep);
    page
}

pub(super) fn verdict(matchup: &Matchup) -> String {
    match Side::BOTH.into_iter().find(|&side| matchup.score(side).low > 0.5) {
        Some(side) => format!(
            "{} is ahead, with a score of {}.",
            matchup.label(side),
            rate(matchup.score(side))
        ),
        None if matchup.score_a.is_unsettled => format!(
            "No winner can be named yet: {} scores {}.",
            matchup.label(Side::A),
            rate(matchup.score_a)
        ),
        None => format!(
            "No clear difference: {} scores {}.",
            matchup.label(Side::A),
            rate(matchup.score_a)
        ),
    }
}

pub(super) fn show_maneuvers(page: &mut Page, matchup: &Matchup, cost_unit: &str) {
    for side in Side::BOTH {
        page.heading(format!("What {} did", matchup.label(side)));
        if let Some(table) = member_table(matchup, side, cost_unit) {
            page.table(table);
        }
        let mut rows: Vec<_> = matchup.maneuvers.iter().filter(|row| row.side == side).collect();
        sort_descending(&mut rows, &|row| row.counts.ap as f64);
        let all = rows.iter().map(|row| row.counts.ap).sum::<u64>().max(1) as f64;
        let main_maneuvers = rows.iter().filter(|row| row.counts.ap as f64 >= NOTABLE_SHARE * all);
        let main_maneuvers: Vec<String> = main_maneuvers.map(|row| label(row)).collect();
        if !main_maneuvers.is_empty() {
            page.paragraph(format!(
                "Its {cost_unit}s went mainly to {}.",
                main_maneuvers.join(", then ")
            ));
        }
        match maneuver_table(matchup, side, cost_unit) {
            Some(table) => page.table(table),
            None => page.paragraph("Nothing at all."),
        }
    }
}

fn label(row: &ManeuverRow) -> String {
    row.member.as_ref().map_or(row.name.clone(), |member| format!("{member}: {}", row.name))
}

fn member_table(matchup: &Matchup, side: Side, cost_unit: &str) -> Option<Table> {
    let members: Vec<_> = matchup.members.iter().filter(|member| member.side == side).collect();
    let share = |share| Cell::or_undefined(share, Cell::short_rate);
    let cells = |it: &&MemberShare| {
        [
            Cell::text(&it.name),
            Cell::amount(it.damage as f64 / matchup.fights as f64),
            share(it.damage_share),
            share(it.ap_share),
        ]
    };
    let headings =
        ["Member", "Damage a fight", "Share of damage", &format!("Share of {cost_unit}s")];
    (!members.is_empty()).then(|| Table::new(headings, members.iter().map(cells)))
}

fn maneuver_table(matchup: &Matchup, side: Side, cost_unit: &str) -> Option<Table> {
    let mut used: Vec<_> = matchup
        .maneuvers
        .iter()
        .filter(|row| row.side == side && row.counts.uses + row.counts.ap > 0)
        .collect();
    // The rows go by kind, then by damage, and then by uses.
    sort_descending(&mut used, &|row| row.counts.uses as f64);
    sort_descending(&mut used, &|row| row.counts.damage as f64);
    sort_ascending(&mut used, &|row| f64::from(row.kind as u8));
    let mean = |total: u64| total as f64 / matchup.fights as f64;
    let cells = |row: &&ManeuverRow| {
        let is_attack = row.kind == RowKind::Attack || row.counts.damage > 0;
        let stun = if row.counts.stun > 0 {
            format!(" + {} stun", amount(mean(row.counts.stun)))
        } else {
            String::new()
        };
        let damage = Cell::figure(amount(mean(row.counts.damage)) + &stun, mean(row.counts.damage));
        let damage_per_ap = Cell::or_undefined(row.damage_per_ap, |value| {
            Cell::ratio(value, row.damage_per_ap_interval)
        });
        [
            Cell::text(label(row)),
            Cell::amount(row.uses_per_fight),
            row.hit_rate.map_or_else(Cell::blank, Cell::short_rate),
            Cell::amount(mean(row.counts.ap)),
            if is_attack { damage } else { Cell::blank() },
            if is_attack { damage_per_ap } else { Cell::blank() },
        ]
    };
    let headings = [
        "Maneuver",
        "Uses a fight",
        "Hit or worked",
        &format!("{cost_unit}s a fight"),
        "Damage a fight",
        &format!("Damage per {cost_unit}"),
    ];
    (!used.is_empty()).then(|| Table::new(headings, used.iter().map(cells)))
}

pub(super) fn note_precision(page: &mut Page, results: &Results) {
    page.shortfall(results.shortfall(), "matchup");
}
