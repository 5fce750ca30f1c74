//! The report of each study: its verdict first, then its tables and its charts.

mod compare;
mod optimize;
mod sweep;
mod weights;
mod worth;

use crate::analysis::studies::{Heading, Verdict};
pub use compare::comparison;
pub use optimize::optimum;
pub use sweep::sweep;
pub use weights::weights;
pub use worth::{price_table, worths};

/// How many names a sentence lists.
const NAMED: usize = 5;

/// `A, B and 3 more`
pub fn some_of(names: impl IntoIterator<Item = String>) -> String {
    let names: Vec<String> = names.into_iter().collect();
    match names.split_at(names.len().saturating_sub(1).min(NAMED)) {
        ([], only) => only.concat(),
        (first, [last]) => format!("{} and {last}", first.join(", ")),
        (first, rest) => format!("{} and {} more", first.join(", "), rest.len()),
    }
}

fn method(heading: &Heading) -> String {
    format!(
        "The field is {}, and the seed {}. Differences are in points of win rate, with a draw as half a win. Each ± is a \
         95% interval that covers the dice and the AI's learning.{}",
        some_of(heading.against.iter().cloned()),
        heading.seed,
        heading.terms.caveat.map(|line| format!(" {line}")).unwrap_or_default()
    )
}

fn word(verdict: Verdict) -> String {
    match verdict {
        Verdict::Better => "better",
        Verdict::Worse => "worse",
        Verdict::Unclear => "no clear difference",
    }
    .to_owned()
}
