//! Numbers as people read them.

use crate::analysis::Estimate;

pub const UNDEFINED: &str = "n/a";

/// `1,234,567`
pub fn count(number: u64) -> String {
    indicatif::HumanCount(number).to_string()
}

/// `3 turns`
pub fn counted(number: u64, thing: &str) -> String {
    format!("{} {thing}{}", count(number), if number == 1 { "" } else { "s" })
}

/// `24.99%`
pub fn percent(rate: f64) -> String {
    format!("{:.2}%", 100.0 * rate)
}

/// `24.90 to 25.08`, in points and rounded outwards.
pub fn interval(rate: Estimate) -> String {
    format!("{:.2} to {:.2}", (1e4 * rate.low).floor() / 100.0, (1e4 * rate.high).ceil() / 100.0)
}

/// `24.99% (24.90 to 25.08)`
pub fn rate(rate: Estimate) -> String {
    format!("{} ({})", percent(rate.value), interval(rate))
}

/// How far an interval reaches, rounded up: `±0.003`.
pub fn reach(reach: f64, decimals: usize) -> String {
    let scale = 10f64.powi(decimals as i32);
    format!("±{:.decimals$}", (reach * scale).ceil() / scale)
}

/// `74.9% ±0.1`
pub fn short_rate(rate: Estimate) -> String {
    format!("{:.1}% {}", 100.0 * rate.value, reach(100.0 * rate.reach(), 1))
}

/// `1.369 ±0.002`
pub fn ratio(value: f64, interval: Option<Estimate>) -> String {
    let reach = interval.map_or(format!("±{UNDEFINED}"), |interval| reach(interval.reach(), 3));
    format!("{value:.3} {reach}")
}

/// A difference of rates, in points: `+4.9 ±0.1`.
pub fn points(difference: Estimate) -> String {
    // Adding 0 turns a rounded -0 into 0.
    let value = (1000.0 * difference.value).round() / 10.0 + 0.0;
    format!("{value:+.1} {}", reach(100.0 * difference.reach(), 1))
}

pub fn or_undefined<T>(figure: Option<T>, write: impl FnOnce(T) -> String) -> String {
    figure.map_or(UNDEFINED.to_owned(), write)
}
