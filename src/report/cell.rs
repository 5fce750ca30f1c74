//! The cells of a table. A cell's type decides how its column is aligned and sorted.

use serde_json::Value;

use super::figures;
use crate::stats::Estimate;
use crate::text::{printable_line, text_of};

/// Keys whose values are strings in JSON because they may be dice, as in `1d6+2`.
const DICE_KEYS: [&str; 2] = ["damage", "roll"];

/// One cell of a table: its printable text, and whether that text is a figure.
#[derive(Clone)]
pub struct Cell {
    pub(super) text: String,
    pub(super) kind: CellKind,
}

/// What a cell holds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum CellKind {
    /// A name or a phrase, even one that is made of digits.
    Text,
    /// A figure, with the number by which it is sorted.
    Figure(f64),
    /// Nothing, or `n/a`. It suits a column of either kind.
    Missing,
}

impl Cell {
    fn new(text: &str, kind: CellKind) -> Cell {
        Cell { text: printable_line(text), kind }
    }

    pub fn text(text: impl AsRef<str>) -> Cell {
        Cell::new(text.as_ref(), CellKind::Text)
    }

    /// A figure that is shown as `text` and sorted by `value`.
    pub fn figure(text: String, value: f64) -> Cell {
        Cell::new(&text, CellKind::Figure(value))
    }

    pub fn blank() -> Cell {
        Cell::new("", CellKind::Missing)
    }

    pub fn undefined() -> Cell {
        Cell::new(figures::UNDEFINED, CellKind::Missing)
    }

    pub fn or_undefined<T>(value: Option<T>, cell: impl FnOnce(T) -> Cell) -> Cell {
        value.map_or_else(Cell::undefined, cell)
    }

    /// A value that a user's file or a flag gave as text. It is a figure if it is a number, a sum
    /// of dice, or a list of those. Names must not go through here: a build may be called `300`.
    pub fn written_value(text: &str) -> Cell {
        /// A figure is never wrapped, so a list of this many characters is left as text.
        const LONG_LIST: usize = 32;
        let means: Option<Vec<f64>> = text.split(", ").map(mean_of_dice).collect();
        match means.as_deref() {
            Some(&[first, ..]) if text.len() < LONG_LIST => {
                Cell::new(text, CellKind::Figure(first))
            }
            _ => Cell::text(text),
        }
    }

    /// A number as it is, without separators or rounding.
    pub fn number(number: impl Into<f64>) -> Cell {
        let number = number.into();
        Cell::figure(number.to_string(), number)
    }

    pub fn count(count: u64) -> Cell {
        Cell::figure(figures::count(count), count as f64)
    }

    pub fn percent(rate: Estimate) -> Cell {
        Cell::figure(figures::percent(rate), rate.value)
    }

    pub fn whole_percent(share: f64) -> Cell {
        Cell::figure(figures::whole_percent(share), share)
    }

    pub fn amount(mean: f64) -> Cell {
        Cell::figure(figures::amount(mean), mean)
    }

    /// The value that a catalogue entry, or a maneuver on a sheet, has under this key.
    pub fn of_json(key: &str, value: &Value) -> Cell {
        let text = text_of(value);
        let is_numbers = value.as_array().is_some_and(|items| items.iter().all(Value::is_number));
        match value.as_f64() {
            Some(number) => Cell::figure(text, number),
            None if text.is_empty() => Cell::blank(),
            None if is_numbers || DICE_KEYS.contains(&key) => Cell::written_value(&text),
            None => Cell::text(text),
        }
    }

    /// The ends of a rate's interval, sorted by the lower one.
    pub fn interval(rate: Estimate) -> Cell {
        Cell::figure(figures::interval(rate), rate.low)
    }

    pub fn short_rate(rate: Estimate) -> Cell {
        Cell::figure(figures::short_rate(rate), rate.value)
    }

    pub fn ratio(value: f64, interval: Option<Estimate>) -> Cell {
        Cell::figure(figures::ratio(value, interval), value)
    }

    pub fn measured(figure: Estimate) -> Cell {
        Cell::figure(figures::measured(figure), figure.value)
    }

    pub fn points(difference: Estimate) -> Cell {
        Cell::figure(figures::points(difference), difference.value)
    }
}

/// The mean of a sum of numbers and dice, such as `-2`, `0.5` or `2d6+1`.
fn mean_of_dice(text: &str) -> Option<f64> {
    let number = |text: &str| text.trim().parse::<f64>().ok().filter(|it| it.is_finite());
    let mean_of_term = |term: &str| match term.split_once('d') {
        Some((dice, sides)) => Some(number(dice)? * (number(sides)? + 1.0) / 2.0),
        None => number(term),
    };
    let terms = text.replace('-', "+-");
    terms.strip_prefix('+').unwrap_or(&terms).split('+').map(mean_of_term).sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_written_value_is_a_figure_only_if_it_is_a_number_or_dice() {
        for (text, mean) in [("-2", -2.0), ("0.5", 0.5), ("2d6+1", 8.0), ("1d8-1d4, 7", 2.0)] {
            assert_eq!(Cell::written_value(text).kind, CellKind::Figure(mean), "{text}");
        }
        for text in ["", "dd", "inf", "none", "1d6 + Focus", "rules-2.toml"] {
            assert_eq!(Cell::written_value(text).kind, CellKind::Text, "{text}");
        }
    }
}
