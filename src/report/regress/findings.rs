//! The headline of a check, and the sentences under it.

use super::wording::{how_to_decide, hundredths, label, relative};
use crate::regress::{
    CheckStatus, CheckVerdict, CheckedShift, Direction, FigureShift, LARGE_SHIFT, MatchupShift,
    Regression,
};
use crate::report::figures::{counted, percent, points};
use crate::stats::Estimate;
use crate::text::some_of;

/// How many moved scores get a sentence of their own.
const DESCRIBED: usize = 5;
pub const OUT_OF_DATE: &str =
    "The baseline is out of date: run `--update` with the same command, and commit the baseline.";

pub fn headline(found: &Regression) -> String {
    match found.verdict {
        CheckVerdict::Updated => "Balance baseline: written".to_owned(),
        CheckVerdict::Passed => "Balance check: passed".to_owned(),
        CheckVerdict::Failed => "Balance check: FAILED".to_owned(),
        CheckVerdict::OutOfDate => {
            "Balance check: FAILED, as the baseline is out of date".to_owned()
        }
        CheckVerdict::Undecided => {
            let outcome = if found.passed { "undecided" } else { "FAILED" };
            format!("Balance check: {outcome}, as {} cannot be ruled out", some_of(doubts(found)))
        }
    }
}

/// The largest change of each kind that is still possible.
fn doubts(found: &Regression) -> Vec<String> {
    let is_open = |status: CheckStatus| status == CheckStatus::Undecided;
    let open =
        |checked: Option<CheckedShift>| checked.filter(|it| is_open(it.status)).map(|it| it.shift);
    let scores = found.compared().filter(|it| is_open(it.status)).filter_map(|it| it.change);
    let draws = found.compared().filter_map(|it| open(it.draw_rate)).map(|it| it.change);
    let lengths = found.compared().filter_map(|it| open(it.turns_per_fight)?.relative());
    let attacks = found.maneuvers.iter().filter(|it| is_open(it.status));
    let damage = format!("damage per {}", found.setup.terms.cost_unit);
    let damages = attacks.clone().filter_map(|it| it.damage_per_ap?.relative());
    let doubts = [
        furthest(scores).map(|size| format!("a shift of up to {size} points in a score")),
        furthest(draws).map(|size| format!("a shift of up to {size} points in draws")),
        furthest(lengths).map(|size| format!("a change of up to {size}% in fight length")),
        match furthest(damages) {
            Some(size) => Some(format!("a change of up to {size}% in {damage}")),
            None => (attacks.count() > 0).then(|| format!("a change of any size in {damage}")),
        },
        (found.legality.iter().any(|it| is_open(it.status)))
            .then(|| "a worse breach of the creation rules".to_owned()),
        found.promises.iter().any(|it| is_open(it.status)).then(|| "a broken promise".to_owned()),
    ];
    doubts.into_iter().flatten().collect()
}

/// How far from 0 any of these intervals goes, in hundredths and rounded up.
fn furthest(changes: impl Iterator<Item = Estimate>) -> Option<String> {
    let furthest = changes.map(|it| it.low.abs().max(it.high.abs())).reduce(f64::max)?;
    Some(format!("{:.1}", (1000.0 * furthest).ceil() / 10.0))
}

pub fn findings(found: &Regression) -> Vec<String> {
    let mut findings = Vec::new();
    if found.updated {
        let builds = counted(found.standings.len() as u64, "build");
        let matchups = counted(found.matchups.len() as u64, "matchup");
        findings.push(format!("It has {builds} and {matchups}."));
    } else if found.verdict != CheckVerdict::Failed {
        let compared = counted(found.compared().count() as u64, "matchup");
        findings.push(format!("Nothing has clearly moved in {compared}."));
    }
    findings.extend(moved_scores(found));
    findings.extend(other_failures(found));
    findings.extend(roster_changes(found));
    findings.extend(advice(found));
    findings
}

/// A sentence like `Title: A, B and C.`, unless there are no names.
fn titled(title: &str, names: impl Iterator<Item = String>) -> Option<String> {
    let names = some_of(names);
    (!names.is_empty()).then(|| format!("{title}: {names}."))
}

fn moved_scores(found: &Regression) -> Vec<String> {
    let mut sentences: Vec<String> = found.matchups.iter().filter_map(moved_score).collect();
    if sentences.len() > DESCRIBED + 1 {
        let rest = sentences.split_off(DESCRIBED).len();
        sentences.push(format!("The scores of {rest} more matchups moved."));
    }
    sentences
}

/// Describes a moved score from the side of the build that gained.
fn moved_score(matchup: &MatchupShift) -> Option<String> {
    let mut shift = matchup.score()?.shift;
    let (mut gainer, mut loser) = (&matchup.a, &matchup.b);
    if shift.change.value < 0.0 {
        std::mem::swap(&mut gainer, &mut loser);
        shift = shift.of_other_side();
    }
    let direction = match matchup.direction? {
        Direction::TowardsEven => "towards an even match",
        Direction::AwayFromEven => "away from an even match",
    };
    let takes_lead = shift.before.high < 0.5 && shift.after.low > 0.5;
    Some(format!(
        "Moved: {gainer}'s score against {loser} rose from {} to {} ({}), {direction}{}.",
        percent(shift.before),
        percent(shift.after),
        points(shift.change),
        if takes_lead { ", and the lead has changed hands" } else { "" },
    ))
}

fn other_failures(found: &Regression) -> impl Iterator<Item = String> {
    let failed =
        |checked: Option<CheckedShift>| checked.filter(|it| it.status == CheckStatus::Failed);
    let draws = found.matchups.iter().filter_map(|it| {
        let FigureShift { before, after, .. } = failed(it.draw_rate)?.shift;
        let [before, after] = [before, after].map(percent);
        Some(format!("{} (from {before} to {after} of the fights)", label(it)))
    });
    let lengths = found.matchups.iter().filter_map(|it| {
        let FigureShift { before, after, .. } = failed(it.turns_per_fight)?.shift;
        Some(format!("{} (from {:.2} to {:.2} turns)", label(it), before.value, after.value))
    });
    let attacks = found.maneuvers.iter().filter(|it| it.status == CheckStatus::Failed);
    let attacks =
        attacks.filter_map(|it| Some(format!("{} ({})", it.name, relative(it.damage_per_ap?))));
    let illegal = found.legality.iter().filter(|it| it.status == CheckStatus::Failed);
    let broken = found.promises.iter().filter(|it| it.status == CheckStatus::Failed);
    let sentences = [
        titled("The share of draws moved", draws),
        titled("Fight length moved", lengths),
        titled(&format!("Damage per {} moved", found.setup.terms.cost_unit), attacks),
        titled("Now illegal", illegal.map(|it| it.build.clone())),
        titled("Broken promises", broken.map(|it| format!("“{}”", it.promise))),
    ];
    sentences.into_iter().flatten()
}

fn roster_changes(found: &Regression) -> impl Iterator<Item = String> {
    let roster = &found.roster;
    let (new, removed) = match found.updated {
        true => ("Builds added", "Builds dropped"),
        false => ("New builds", "Removed builds"),
    };
    let sentences = [
        titled(new, roster.new.iter().cloned()),
        titled(removed, roster.removed.iter().cloned()),
        titled("Renamed", roster.renamed.iter().map(|it| format!("{} → {}", it.from, it.to))),
    ];
    sentences.into_iter().flatten()
}

fn advice(found: &Regression) -> Vec<String> {
    let mut advice = Vec::new();
    let wide: Vec<_> = found.matchups.iter().filter(|it| it.may_hide_large_shift()).collect();
    if !wide.is_empty() {
        advice.push(format!(
            "A shift of more than {} points cannot be ruled out in {}, which fails the check. {}",
            hundredths(LARGE_SHIFT),
            some_of(wide.iter().map(|it| label(it))),
            how_to_decide(&wide),
        ));
    }
    let undecided = found.statuses().filter(|&it| it == CheckStatus::Undecided).count();
    let undecided = (undecided - wide.len()) as u64;
    if undecided > 0 {
        let outcome =
            if found.gate.strict { "a strict check fails" } else { "only --strict fails" };
        advice.push(format!(
            "{} could not be decided, on which {outcome}. More --fights, here and in the baseline, narrow the intervals.",
            counted(undecided, "question")
        ));
    }
    if !found.updated && found.roster.has_any() {
        advice.push(OUT_OF_DATE.to_owned());
    } else if !found.updated && (!wide.is_empty() || found.comparisons().any(|it| found.fails(it)))
    {
        let update =
            "If a change is meant, run the same command with --update, and commit the baseline.";
        advice.push(update.to_owned());
    }
    if found.compared().any(|it| it.turns_per_fight.is_none()) {
        let record = "Fight length was not compared, since the baseline does not record it. The next --update adds it.";
        advice.push(record.to_owned());
    }
    if found.promises.iter().any(|it| found.fails(it.status)) {
        advice.push("A new baseline mends no promise: change the game or the promise.".to_owned());
    }
    advice
}
