//! The argument of `--vary`.

use crate::input::Key;
use crate::tuning::{OF_BUILDS, VariedKey};
use crate::{Error, Roster};

pub const MAX_VALUES: usize = 100;
/// The prefix of a key that belongs to the first build, and not to the catalogue.
const OF_FIRST_BUILD: &str = "build.";

/// The path in the first build that a key stands for, if it is such a key.
pub fn of_first_build(key: &str) -> Option<&str> {
    let is_stat = ["attributes.", "stats."].iter().any(|table| key.starts_with(table));
    key.strip_prefix(OF_FIRST_BUILD).or(is_stat.then_some(key))
}

/// The same keys, with the first build named in any that is that build's. A key may be given only once.
pub fn distinct_keys(varied: &[VariedKey], roster: &Roster) -> Result<Vec<VariedKey>, Error> {
    let mut keys: Vec<VariedKey> = Vec::new();
    for VariedKey { key, values } in varied {
        let key = match of_first_build(key).zip(roster.sheets.first()) {
            Some((path, first)) => format!("{OF_BUILDS}{}.{path}", first.name.value),
            None => key.clone(),
        };
        if keys.iter().any(|known| Key::new(&key).matches(&known.key)) {
            return Err(Error::usage(format!(
                "`{key}` is varied twice\n  help: list all its values in one --vary"
            )));
        }
        keys.push(VariedKey { key, values: values.clone() });
    }
    Ok(keys)
}

pub fn parse(text: &str) -> Result<VariedKey, String> {
    let remedy = || {
        format!(
            "write up to {MAX_VALUES} values, like rules.turn_limit=10..30:5 or maneuvers.slam.damage=1d6,1d8"
        )
    };
    let (key, values) = text.split_once('=').ok_or_else(remedy)?;
    let values: Vec<String> = match values.split_once("..") {
        Some((from, rest)) => {
            let (to, step) = rest.split_once(':').unwrap_or((rest, "1"));
            let numbers = [from, to, step].map(|it| it.trim().parse::<i16>().ok().map(i32::from));
            let [Some(from), Some(to), Some(step @ 1..)] = numbers else { return Err(remedy()) };
            let along = (0..=(to - from).abs()).step_by(step as usize);
            along.map(|offset| (from + offset * (to - from).signum()).to_string()).collect()
        }
        None => values.split(',').map(|value| value.trim().to_owned()).collect(),
    };
    // `1,000,2,000` is not the four values 1, 0, 2 and 0.
    let is_group = |value: &String| {
        value.len() == 3 && value.starts_with('0') && value.bytes().all(|it| it.is_ascii_digit())
    };
    if values.iter().any(is_group) {
        return Err("commas separate the values, so write a thousand as 1000".to_owned());
    }
    (values.len() <= MAX_VALUES && values.iter().all(|value| !value.is_empty()))
        .then(|| VariedKey { key: key.trim().to_owned(), values })
        .ok_or_else(remedy)
}
