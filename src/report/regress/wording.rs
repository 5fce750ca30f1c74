//! A regression's findings as phrases.

use serde_json::Value;

use crate::regress::{CheckStatus, FigureShift, MatchupShift, PromiseResult, ValueChange};
use crate::report::figures;
use crate::text::some_of;

/// The most characters that are shown of a changed value.
const MAX_VALUE_LENGTH: usize = 200;

pub fn label(matchup: &MatchupShift) -> String {
    format!("{} against {}", matchup.a, matchup.b)
}

/// The step that would narrow the intervals of these undecided matchups.
pub fn how_to_decide(matchups: &[&MatchupShift]) -> &'static str {
    if matchups.iter().any(|it| it.is_unpaired) {
        "The AI could not start from the baseline's practice. To decide it, run --update on the files as they were before the change, with this version of randori, and check again."
    } else if matchups.iter().any(|it| it.is_learned) {
        "To decide it, run --update on the files as they were before the change, with more --fights or a longer --ai, and check again."
    } else {
        "To decide it, run --update on the files as they were before the change, with more --fights, and check again."
    }
}

pub fn moved(status: CheckStatus) -> &'static str {
    match status {
        CheckStatus::Passed => "steady",
        CheckStatus::Undecided => "undecided",
        CheckStatus::Failed => "moved",
    }
}

/// A fraction in points or percent, without the noise of floating point.
pub fn hundredths(fraction: f64) -> f64 {
    (fraction * 1e8).round() / 1e6
}

/// `-33.3% ±0.2`, or the absolute change if the figure was 0 in the baseline.
pub fn relative(shift: FigureShift) -> String {
    match shift.relative() {
        Some(share) => figures::points(share).replacen(' ', "% ", 1),
        None => figures::measured(shift.change),
    }
}

pub fn promise_line(PromiseResult { promise, status, figures }: &PromiseResult) -> String {
    let figures = figures.iter().filter(|it| it.status == *status);
    let figures =
        some_of(figures.map(|it| format!("{} is {}", it.of, figures::in_unit(it.share, it.unit))));
    match status {
        CheckStatus::Passed => format!("Kept: “{promise}”."),
        CheckStatus::Undecided => format!("Undecided: “{promise}”. {figures}."),
        CheckStatus::Failed => format!("BROKEN: “{promise}”. {figures}."),
    }
}

/// `maneuvers.light-punch.ap: 2 → 3`
pub fn change_line(ValueChange { path, before, after }: &ValueChange) -> String {
    let what = match (before, after) {
        (Value::Null, Value::Object(_)) => "new".to_owned(),
        (Value::Object(_), Value::Null) => "removed".to_owned(),
        (Value::Array(old), Value::Array(new)) => {
            let only_in = |own: &[Value], other: &[Value], verb: &str| {
                let items: Vec<_> =
                    own.iter().filter(|it| !other.contains(it)).map(shown).collect();
                (!items.is_empty()).then(|| format!("{verb} {}", some_of(items)))
            };
            let edits = [only_in(new, old, "added"), only_in(old, new, "removed")];
            match edits.into_iter().flatten().collect::<Vec<_>>().join("; ") {
                edits if edits.is_empty() => format!("{} → {}", shown(before), shown(after)),
                edits => edits,
            }
        }
        _ => format!("{} → {}", shown(before), shown(after)),
    };
    format!("{path}: {what}")
}

fn shown(value: &Value) -> String {
    let text = match value {
        Value::Null => "not set".to_owned(),
        Value::String(text) => text.clone(),
        _ => value.to_string(),
    };
    match text.char_indices().nth(MAX_VALUE_LENGTH) {
        Some((at, _)) => format!("{}…", &text[..at]),
        None => text,
    }
}
