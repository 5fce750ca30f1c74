//! The patch that `balance` found: its notes, the matchups before and after, and its files.

use super::charts::{Chart, Heatmap, Plot};
use super::figures::{cell_legend, counted, in_unit, so_many_points, whole_percent};
use super::play::INTERVALS;
use super::{Cell, Page, Report, Table};
use crate::Error;
use crate::balance::{
    BeforeAndAfter, GoalResult, Hindrance, Obstacle, Outcome, PatchChange, UnmetFigure,
};
use crate::stats::{Columns, Estimate, sort_descending};
use crate::text::{shell_word, some_of, text_of};
use crate::tuning::VariedKey;

const LISTED: usize = 20;

/// `commands` has the command that would play the tournament under the patch, and under each alternative.
pub fn patch_report(outcome: &Outcome, commands: &[String]) -> Result<Report, Error> {
    let mut page = Page::default();
    page.heading(if outcome.reached {
        "Balance: the goals are reached"
    } else {
        "Balance: the goals are NOT reached"
    });
    page.findings(findings(outcome));
    page.setup(&outcome.setup);
    page.table(goal_table(&outcome.goals));
    if !outcome.changes.is_empty() {
        page.heading("Patch notes");
        page.list(outcome.changes.iter().map(|change| note(change, outcome)).collect());
        page.paragraph("Your own files are as they were. To play the patched game:");
        page.code(&commands[0]);
    }
    show_obstacles(&mut page, outcome);
    match outcome.by_players.as_slice() {
        [] => show_matchups(&mut page, "Before and after", &outcome.matchups),
        kinds => kinds.iter().for_each(|it| {
            show_matchups(
                &mut page,
                &format!("Before and after, with {} players", it.players.name()),
                &it.matchups,
            );
        }),
    }
    for (alternative, command) in outcome.alternatives.iter().zip(&commands[1..]) {
        page.heading("Another patch that works");
        page.list(alternative.changes.iter().map(|change| change.note.clone()).collect());
        page.paragraph(format!(
            "The matchups then run from {}. To play it:",
            range(&alternative.matchups, |it| it.after)
        ));
        page.code(command);
    }
    show_method(&mut page, outcome);

    let changes = Columns::of(&outcome.changes)
        .text("key", |it| &it.key)
        .text("from", |it| text_of(&it.from))
        .text("to", |it| text_of(&it.to))
        .text("note", |it| &it.note);
    let matchups = Columns::of(&outcome.matchups)
        .text("a", |it| &it.a)
        .text("b", |it| &it.b)
        .estimate("before", |it| it.before)
        .estimate("after", |it| it.after);
    let report = Report::new(page, outcome)?
        .table("changes", changes.frame()?)
        .table("matchups", matchups.frame()?)
        .chart("before", matrix("Before the patch", &outcome.matchups, |it| it.before))
        .chart("after", matrix("After the patch", &outcome.matchups, |it| it.after));
    Ok(outcome
        .files
        .iter()
        .flatten()
        .fold(report, |report, file| report.text(&file.name, file.text.clone())))
}

/// `42% to 58%`
fn range(matchups: &[BeforeAndAfter], score: fn(&BeforeAndAfter) -> Estimate) -> String {
    let most =
        matchups.iter().map(|it| score(it).value.max(1.0 - score(it).value)).fold(0.5, f64::max);
    format!("{} to {}", whole_percent(1.0 - most), whole_percent(most))
}

fn findings(outcome: &Outcome) -> Vec<String> {
    let changes = counted(outcome.changes.len() as u64, "change");
    let [before, after] =
        [range(&outcome.matchups, |it| it.before), range(&outcome.matchups, |it| it.after)];
    let verdict = match (outcome.reached, outcome.changes.is_empty()) {
        (true, true) => "The game already meets its goals, so the patch is empty.".to_owned(),
        (true, false) => format!("A patch of {changes} meets every goal, on fresh dice."),
        (false, true) => {
            "No change that was tried brings the goals clearly nearer, so the patch is empty."
                .to_owned()
        }
        (false, false) => {
            format!("No patch that was tried meets every goal. The nearest has {changes}.")
        }
    };
    let scores = match outcome.changes.is_empty() {
        true => format!("The matchups run from {after}."),
        false => format!("The matchups ran from {before}, and now run from {after}."),
    };
    vec![verdict, scores]
}

fn goal_table(goals: &[GoalResult]) -> Table {
    let word = |is_met: bool| Cell::text(if is_met { "met" } else { "not met" });
    Table::new(
        ["Goal", "Before", "After"],
        goals.iter().map(|it| [Cell::text(&it.goal), word(it.met_before), word(it.met)]),
    )
}

/// `A against B is 71% ±4`, with the verb given.
fn clause(unmet: &UnmetFigure, verb: &str, outcome: &Outcome) -> String {
    let players = if outcome.by_players.is_empty() {
        String::new()
    } else {
        format!(" with {} players", unmet.players.name())
    };
    let goal =
        if outcome.goals.len() > 1 { format!(" (“{}”)", unmet.goal) } else { String::new() };
    format!("{} {verb} {}{players}{goal}", unmet.of, in_unit(unmet.figure, unmet.unit))
}

fn note(change: &PatchChange, outcome: &Outcome) -> String {
    let Some(it) = &change.contribution else {
        return format!("{} The other changes would make a build illegal without it.", change.note);
    };
    let without = it
        .without_it
        .as_ref()
        .map(|unmet| format!(" Without it, {}.", clause(unmet, "would be", outcome)));
    let moved = (it.shift.low > 0.0 || it.shift.high < 0.0).then(|| {
        format!(" It moves {} against {} most, by {}.", it.a, it.b, so_many_points(it.shift))
    });
    format!("{}{}{}", change.note, moved.unwrap_or_default(), without.unwrap_or_default())
}

fn show_obstacles(page: &mut Page, outcome: &Outcome) {
    let sentence = |Obstacle { unmet, hindrance }: &Obstacle| {
        let reason = match hindrance {
            Hindrance::WideInterval => {
                "That is within the bounds, but its interval is not. More --fights, or --ai deep, would narrow it.".to_owned()
            }
            Hindrance::NoKey => "None of the keys has any effect on it.".to_owned(),
            Hindrance::Conflict { with } => format!("In the best patch that mends it, {}.", clause(with, "is", outcome)),
            Hindrance::OutOfReach { nearest, at_their_limit, barred } => {
                let list = |start: &str, keys: &[String]| match keys {
                    [] => String::new(),
                    _ => format!(" {start}: {}.", some_of(keys.iter().cloned())),
                };
                format!(
                    "At its nearest, in any patch, it was {}.{}{}",
                    in_unit(*nearest, unmet.unit),
                    list("These keys are at the end of their values", at_their_limit),
                    list("Some values of these keys would make a build illegal", barred),
                )
            }
        };
        let mut start = clause(unmet, "is", outcome);
        if start.starts_with("the ") {
            start.replace_range(..1, "T");
        }
        format!("{start}. {reason}")
    };
    if !outcome.obstacles.is_empty() {
        page.heading("What stands in the way");
        page.list(outcome.obstacles.iter().map(sentence).collect());
    }
    if !outcome.suggested_keys.is_empty() {
        page.paragraph("The diagnosis suggests letting these change too:");
        page.code(flags(&outcome.suggested_keys));
    }
}

fn flags(keys: &[VariedKey]) -> String {
    Vec::from_iter(keys.iter().map(|it| format!("--vary {}", shell_word(&it.to_string()))))
        .join("\n")
}

fn show_matchups(page: &mut Page, heading: &str, matchups: &[BeforeAndAfter]) {
    page.heading(heading);
    if names(matchups).len() > 2 {
        let row = |name: &String| {
            let [before, after] = [
                field_score(matchups, name, |it| it.before),
                field_score(matchups, name, |it| it.after),
            ];
            [Cell::text(name), Cell::short_rate(before), Cell::short_rate(after)]
        };
        page.table(Table::new(
            ["Against the field", "Before", "After"],
            names(matchups).iter().map(row),
        ));
    }
    let mut matchups = Vec::from_iter(matchups);
    sort_descending(&mut matchups, &|it| (it.before.value - 0.5).abs());
    let row = |it: &&BeforeAndAfter| {
        [
            Cell::text(&it.a),
            Cell::text(&it.b),
            Cell::short_rate(it.before),
            Cell::short_rate(it.after),
        ]
    };
    page.first_of(&matchups, LISTED, |page, rows| {
        page.table(Table::new(["Build", "Against", "Before", "After"], rows.iter().map(row)))
    });
}

fn field_score(
    matchups: &[BeforeAndAfter],
    name: &str,
    score: fn(&BeforeAndAfter) -> Estimate,
) -> Estimate {
    let own = matchups.iter().filter(|it| it.a == name || it.b == name);
    Estimate::mean_of(&Vec::from_iter(
        own.map(|it| if it.a == name { score(it) } else { score(it).complement() }),
    ))
    .as_rate()
}

/// The builds, with the one that was strongest before first.
fn names(matchups: &[BeforeAndAfter]) -> Vec<String> {
    let names = std::collections::BTreeSet::from_iter(
        matchups.iter().flat_map(|it| [it.a.clone(), it.b.clone()]),
    );
    let mut names = Vec::from_iter(names);
    sort_descending(&mut names, &|name| field_score(matchups, name, |it| it.before).value);
    names
}

fn matrix(
    title: &str,
    matchups: &[BeforeAndAfter],
    score: fn(&BeforeAndAfter) -> Estimate,
) -> Chart {
    let scores = matchups.iter().map(|it| ([it.a.clone(), it.b.clone()], score(it)));
    let legend = cell_legend(matchups.iter().map(score));
    Chart::new(
        title,
        format!("The row's score against the column, in percent.{legend}"),
        Plot::Heatmap(Heatmap::of_matchups(&names(matchups), scores)),
    )
}

fn show_method(page: &mut Page, outcome: &Outcome) {
    page.heading("The search");
    page.paragraph(match outcome.keys_were_picked {
        true => "No --vary was given, so these keys were picked from the diagnosis of the roster:",
        false => "These keys could change:",
    });
    page.code(flags(&outcome.keys));
    if outcome.patches_tried == 0 {
        return page.paragraph(format!(
            "No patch was tried. The figures are from seed {}. {INTERVALS}",
            outcome.seed
        ));
    }
    page.paragraph(format!(
        "From seed {}, it tried {} and confirmed {} of them. The figures after the patch are from seed {}, with an AI \
         that learned from nothing. {INTERVALS}",
        outcome.seed,
        match outcome.patches_tried {
            1 => "1 patch".to_owned(),
            tried => format!("{tried} patches"),
        },
        outcome.confirmations,
        outcome.confirmation_seed,
    ));
}
