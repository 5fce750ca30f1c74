//! Numbers as people read them.

use crate::promise::Unit;
use crate::stats::Estimate;

pub const UNDEFINED: &str = "n/a";

/// `1,234,567`
pub fn count(number: u64) -> String {
    match number {
        0..1000 => number.to_string(),
        _ => format!("{},{:03}", count(number / 1000), number % 1000),
    }
}

/// `3 turns`
pub fn counted(number: u64, thing: &str) -> String {
    format!("{} {thing}{}", count(number), if number == 1 { "" } else { "s" })
}

/// A rate in points: `24.99`. One that would only round to 0 or 100 is `<0.01` or `>99.99`.
pub fn rate_in_points(rate: f64, decimals: usize) -> String {
    // A difference this small is less than one fight in the longest run, so it is only rounding
    // error.
    const NEGLIGIBLE: f64 = 1e-12;
    let points = 100.0 * rate;
    let step = 0.1f64.powi(decimals as i32);
    let rounded = |points: f64| format!("{points:.decimals$}");
    match rounded(points) {
        text if text == rounded(0.0) && points > NEGLIGIBLE => format!("<{}", rounded(step)),
        text if text == rounded(100.0) && points < 100.0 - NEGLIGIBLE => {
            format!(">{}", rounded(100.0 - step))
        }
        text => text,
    }
}

/// The decimals that an interval of this reach supports: two digits of the reach if it starts with 1, and
/// else one. An exact figure gets one decimal.
fn decimals_for(reach: f64, most: usize) -> usize {
    let is_enough = |decimals: &usize| reach * 10f64.powi(*decimals as i32) >= 2.0;
    if reach == 0.0 { 1 } else { (0..most).find(is_enough).unwrap_or(most) }
}

fn decimals_of(rate: Estimate) -> usize {
    decimals_for(100.0 * rate.half_width(), 2)
}

/// A rate in points, with the digits that its interval supports: `24.99` or `51`.
pub fn rounded_rate(rate: Estimate) -> String {
    rate_in_points(rate.value, decimals_of(rate))
}

/// `24.99%`
pub fn percent(rate: Estimate) -> String {
    format!("{}%", rounded_rate(rate))
}

/// `25%`, for a share that has no interval.
pub fn whole_percent(share: f64) -> String {
    format!("{}%", rate_in_points(share, 0))
}

/// A mean that has no interval, to two digits: `14`, `3.2` or `0.04`.
pub fn amount(mean: f64) -> String {
    match mean.abs() {
        0.0 => "0".to_owned(),
        ..0.005 => "<0.01".to_owned(),
        ..0.995 => format!("{mean:.2}"),
        ..9.95 => format!("{mean:.1}"),
        _ => format!("{mean:.0}"),
    }
}

/// The ends of an interval in points, rounded outwards.
fn ends(rate: Estimate, decimals: usize) -> [String; 2] {
    let scale = 10f64.powi(decimals as i32);
    let ends = [(100.0 * scale * rate.low).floor(), (100.0 * scale * rate.high).ceil()];
    ends.map(|end| format!("{:.decimals$}", end / scale + 0.0))
}

/// `24.90 to 25.08`
pub fn interval(rate: Estimate) -> String {
    ends(rate, decimals_of(rate)).join(" to ") + mark(rate)
}

/// `24.99% (24.90 to 25.08)`
pub fn rate(rate: Estimate) -> String {
    format!("{} ({})", percent(rate), interval(rate))
}

/// How far an interval reaches, rounded up: `±0.003`.
pub fn half_width(half_width: f64, decimals: usize) -> String {
    let scale = 10f64.powi(decimals as i32);
    format!("±{:.decimals$}", rounded_up(half_width, scale))
}

fn rounded_up(figure: f64, scale: f64) -> f64 {
    (figure * scale).ceil() / scale
}

/// The word that follows an unsettled figure.
fn mark(figure: Estimate) -> &'static str {
    if figure.is_unsettled { " unsettled" } else { "" }
}

fn reach(rate: Estimate) -> String {
    half_width(100.0 * rate.half_width(), decimals_of(rate))
}

/// Whether a rate with a ± after it would seem to pass 0 or 100%.
fn is_near_an_end(rate: Estimate, decimals: usize) -> bool {
    let scale = 100.0 * 10f64.powi(decimals as i32);
    let (value, reach) = ((scale * rate.value).round(), (scale * rate.half_width()).ceil());
    value < reach || value + reach > scale
}

/// A rate in a cell of a matrix, which has room for one decimal.
pub fn cell_rate(rate: Estimate) -> String {
    rate_in_points(rate.value, decimals_of(rate).min(1))
}

/// A rate's interval in a cell of a matrix: `±0.3`, `97–100`, or `±8?` if it is unsettled.
pub fn cell_reach(rate: Estimate) -> String {
    let decimals = decimals_of(rate).min(1);
    let interval = match is_near_an_end(rate, decimals) {
        true => ends(rate, 0).join("–"),
        false => half_width(100.0 * rate.half_width(), decimals),
    };
    interval + cell_mark(rate)
}

pub fn cell_mark(rate: Estimate) -> &'static str {
    if rate.is_unsettled { "?" } else { "" }
}

/// The sentence that explains the mark in a matrix of these scores, if any has it.
pub fn cell_legend(mut scores: impl Iterator<Item = Estimate>) -> &'static str {
    if scores.any(|score| score.is_unsettled) { " A ? marks an unsettled score." } else { "" }
}

/// `74.9% ±0.3`, or `99% (96 to 100)` where a ± would pass an end of the scale.
pub fn short_rate(rate: Estimate) -> String {
    match is_near_an_end(rate, decimals_of(rate)) {
        true => self::rate(rate),
        false => format!("{} {}{}", percent(rate), reach(rate), mark(rate)),
    }
}

/// `1.369 ±0.002`
pub fn ratio(value: f64, interval: Option<Estimate>) -> String {
    let Some(reach) = interval.map(Estimate::half_width) else {
        return format!("{} ±{UNDEFINED}", amount(value));
    };
    let decimals = decimals_for(reach, 3);
    match interval.filter(|it| it.low >= 0.0 && value < reach) {
        // A ± would seem to pass 0.
        Some(Estimate { low, high, .. }) => {
            let scale = 10f64.powi(decimals as i32);
            let (low, high) = ((low * scale).floor() / scale, rounded_up(high, scale));
            format!("{value:.decimals$} ({low:.decimals$} to {high:.decimals$})")
        }
        None => format!("{value:.decimals$} {}", half_width(reach, decimals)),
    }
}

/// Writes a figure that always has an interval, as `ratio` does.
pub fn measured(figure: Estimate) -> String {
    ratio(figure.value, Some(figure))
}

/// A difference of rates, in points: `+4.9 ±0.1`.
pub fn points(difference: Estimate) -> String {
    let decimals = decimals_of(difference);
    let scale = 10f64.powi(decimals as i32);
    // Adding 0 turns a rounded -0 into 0.
    let value = (100.0 * scale * difference.value).round() / scale + 0.0;
    format!("{value:+.decimals$} {}{}", reach(difference), mark(difference))
}

/// The same within a sentence: `+4.9 ±0.1 points`.
pub fn so_many_points(difference: Estimate) -> String {
    let figure = points(Estimate { is_unsettled: false, ..difference });
    format!("{figure} points{}", if difference.is_unsettled { " (unsettled)" } else { "" })
}

/// A figure that a promise bounds: `62% ±4`, `5.2 ±0.3 turns` or `played 0.02 times a fight`.
pub fn in_unit(figure: Estimate, unit: Unit) -> String {
    match unit {
        Unit::Share => short_rate(figure),
        Unit::Turns => format!("{} turns", measured(figure)),
        Unit::Uses => format!("played {} times a fight", amount(figure.value)),
    }
}

pub fn or_undefined<T>(figure: Option<T>, write: impl FnOnce(T) -> String) -> String {
    figure.map_or(UNDEFINED.to_owned(), write)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_all_or_nothing_is_shown_as_100_or_0() {
        let wins = [0.0, 2.0, 20.0, 199_980.0, 199_998.0, 200_000.0];
        assert_eq!(
            wins.map(|wins| rate_in_points(wins / 200_000.0, 2) + "%"),
            ["0.00%", "<0.01%", "0.01%", "99.99%", ">99.99%", "100.00%"]
        );
        assert_eq!([0.004, 0.996].map(|rate| rate_in_points(rate, 0)), ["<1", ">99"]);
    }

    #[test]
    fn a_figure_has_no_more_digits_than_its_interval_supports() {
        let around = |reach: f64| Estimate::new(0.51437, 0.51437 - reach, 0.51437 + reach);
        assert_eq!(
            [0.042, 0.0143, 0.00091].map(|reach| short_rate(around(reach))),
            ["51% ±5", "51.4% ±1.5", "51.44% ±0.10"]
        );
        assert_eq!(ratio(1.3692, Some(Estimate::new(1.3692, 1.1, 1.6))), "1.4 ±0.3");
    }

    #[test]
    fn no_interval_passes_an_end_of_the_scale() {
        let high = Estimate::new(0.99, 0.955, 0.999);
        assert_eq!(short_rate(high), "99% (95 to 100)");
        assert_eq!(short_rate(high.complement()), "1% (0 to 5)");
        assert_eq!(cell_reach(high), "95–100");
    }
}
