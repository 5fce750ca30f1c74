//! The parts of a page that tell how the fighters played, and how far to trust the AI.

use super::figures::{self, count, counted, rate};
use super::page::RichText;
use super::{Cell, Page, Table};
use crate::practice::Effort;
use crate::stats::sort_descending;
use crate::text::some_of;
use crate::tournament::{Flag, FlagKind, Matchup, Results};

/// How many flags of each kind a tournament's page lists.
const LISTED: usize = 5;

/// What a page says of its intervals.
pub const INTERVALS: &str = "Each ± is a 95% interval that covers the dice and what the AI has yet to learn. A figure \
                             is marked as unsettled if the AI's practice reached its cap first.";

pub fn describe_learning(page: &mut Page, results: &Results) {
    let learned: Vec<_> = results
        .matchups
        .iter()
        .filter_map(|matchup| Some((matchup, matchup.ai.as_ref()?)))
        .collect();
    let Some(&(matchup, ai)) = learned.first() else { return };
    let played = match (results.matchups.len(), ai.sides.as_slice()) {
        (1, [side]) => matchup.label(*side),
        (1, _) => "both sides".to_owned(),
        _ => format!("in {}", counted(learned.len() as u64, "matchup")),
    };
    let fights = learned.iter().map(|(_, ai)| ai.practice_fights);
    let [fewest, most] = [fights.clone().min(), fights.max()].map(|it| count(it.unwrap_or(0)));
    page.paragraph(format!(
        "The AI played {played}, as the best of {} after {} practice fights each. A score's interval covers the \
         dice and what the AI has yet to learn.",
        counted(ai.learner_scores.len() as u64, "independent learner"),
        if fewest == most { most } else { format!("{fewest} to {most}") },
    ));
    let unsettled = learned.iter().filter(|(matchup, _)| matchup.score_a.is_unsettled);
    let names = some_of(unsettled.map(|(it, _)| format!("{} against {}", it.a, it.b)));
    if !names.is_empty() {
        let text =
            format!("The score was still unsettled when practice reached its cap in {names}. ");
        let flag = if ai.effort == Effort::Deep { "--precision 2" } else { "--ai deep" };
        page.rich_paragraph(RichText::default().text(text).code(flag).text(" practises longer."));
    }
}

fn title(kind: FlagKind) -> &'static str {
    match kind {
        FlagKind::Lock => "Lock",
        FlagKind::StandOff => "Stand-off",
        FlagKind::OutOfTime => "Out of time",
        FlagKind::OneManeuver => "One maneuver",
    }
}

fn describe(flag: &Flag, matchup: &Matchup) -> String {
    let share = figures::short_rate(flag.share);
    let [own, foe] = flag.side.map_or([matchup.a.clone(), matchup.b.clone()], |side| {
        [matchup.label(side), matchup.label(side.other())]
    });
    let what = match (flag.kind, &flag.maneuver) {
        (FlagKind::Lock, _) => {
            format!("{own} wins {share} of the fights with {foe} barely able to act")
        }
        (_, Some(maneuver)) => format!("{maneuver} deals {share} of {own}'s damage to {foe}"),
        (FlagKind::StandOff, _) if matchup.ai.as_ref().is_some_and(|ai| ai.sides.len() == 2) => {
            format!(
                "the AIs of {own} and {foe} find nothing better than to let time run out, in {share} of the fights"
            )
        }
        _ => format!("time runs out in {share} of the fights of {own} and {foe}"),
    };
    format!("{}: {what}. Replay fight {}.", title(flag.kind), flag.replay.fight)
}

pub fn list_flags(page: &mut Page, matchup: &Matchup) {
    if !matchup.flags.is_empty() {
        page.list(matchup.flags.iter().map(|flag| describe(flag, matchup)).collect());
    }
}

pub fn sum_up_flags(page: &mut Page, results: &Results) {
    if results.matchups.iter().any(|matchup| !matchup.flags.is_empty()) {
        page.heading("Degenerate play");
    }
    for kind in [FlagKind::Lock, FlagKind::StandOff, FlagKind::OutOfTime, FlagKind::OneManeuver] {
        let flags = results
            .matchups
            .iter()
            .flat_map(|matchup| matchup.flags.iter().map(move |flag| (flag, matchup)));
        let mut flags: Vec<_> = flags.filter(|(flag, _)| flag.kind == kind).collect();
        sort_descending(&mut flags, &|(flag, _)| flag.share.value);
        if !flags.is_empty() {
            page.first_of(&flags, LISTED, |page, flags| {
                page.list(flags.iter().map(|(flag, matchup)| describe(flag, matchup)).collect());
            });
        }
    }
}

pub fn show_audit(page: &mut Page, matchup: &Matchup) {
    if matchup.audit.is_empty() {
        return;
    }
    page.heading("Audit");
    page.paragraph(
        "Each side learned further against the other's frozen play. Its gain is what its tactics, or the \
         AI, gave away.",
    );
    let rows = matchup.audit.iter().map(|audit| {
        let is_learned = matchup.ai.as_ref().is_some_and(|ai| ai.sides.contains(&audit.side));
        let player = if is_learned { "the AI" } else { "its tactics" };

        [Cell::text(matchup.label(audit.side)), Cell::text(player), Cell::points(audit.gain)]
    });
    page.table(Table::new(["Build", "Played by", "Points gained"], rows));
}

pub fn show_explanations(page: &mut Page, matchup: &Matchup) {
    for explanation in &matchup.explain {
        let name = matchup.label(explanation.side);
        page.heading(format!("How the AI plays {name}"));
        let list = |(key, lines): (&String, &toml::Value)| {
            let lines = lines
                .as_array()
                .into_iter()
                .flatten()
                .map(|line| format!("\n  {line},"))
                .collect::<String>();
            let key = match key.rsplit_once(": ") {
                Some((chooser, key)) => format!("# {chooser}\n{key}"),
                None => key.clone(),
            };
            format!("\n{key} = [{lines}{}]", if lines.is_empty() { "" } else { "\n" })
        };
        page.code(format!("[tactics]{}", explanation.tactics.iter().map(list).collect::<String>()));
        page.paragraph(format!(
            "With these lists in its build, {name} scores {}, where the AI scores {}.",
            rate(explanation.score),
            rate(matchup.score(explanation.side)),
        ));
    }
}
