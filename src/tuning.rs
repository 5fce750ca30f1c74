//! Changing single figures of a roster's rules or builds, by the keys that `--vary` takes.

use std::fmt;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::games::change_build;
use crate::input::{Inputs, Key, Node, suggest};
use crate::{Error, Roster};

/// The start of a key that belongs to a build, which is followed by the build's name.
pub const OF_BUILDS: &str = "builds.";

/// A key, and the value to give it, as it would be typed.
#[derive(Clone, Debug, PartialEq)]
pub struct Change {
    pub key: String,
    pub value: String,
}

/// A key, and the values to try for it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct VariedKey {
    pub key: String,
    pub values: Vec<String>,
}

impl fmt::Display for VariedKey {
    /// Writes it as `--vary` takes it.
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let numbers: Option<Vec<i64>> = self.values.iter().map(|it| it.parse().ok()).collect();
        let steps =
            Vec::from_iter(numbers.iter().flat_map(|it| it.windows(2)).map(|it| it[1] - it[0]));
        match (&self.values[..], &steps[..]) {
            ([from, .., to], &[step, _, _, ..])
                if step > 0 && steps.iter().all(|&it| it == step) =>
            {
                let step = if step == 1 { String::new() } else { format!(":{step}") };
                write!(f, "{}={from}..{to}{step}", self.key)
            }
            _ => write!(f, "{}={}", self.key, self.values.join(",")),
        }
    }
}

/// What a key belongs to, and its path there.
pub struct Place<'a> {
    /// The entrant, unless the key is one of the rules.
    pub build: Option<usize>,
    pub path: &'a str,
}

/// One entry of the catalogue, or one dial.
pub struct CatalogueEntry<'a> {
    pub section: &'a str,
    pub key: &'a str,
    pub value: &'a Value,
}

/// A figure by which one maneuver can be made weaker or stronger.
#[derive(Clone)]
pub struct ManeuverFigure {
    /// Its key, as `--set` takes it.
    pub key: String,
    pub present: Value,
    weaker: i64,
}

impl ManeuverFigure {
    /// Its value when the maneuver is so many steps weaker, or stronger if they are below 0.
    pub fn weaker_by(&self, steps: i64) -> Option<String> {
        let change = steps * self.weaker;
        match &self.present {
            Value::String(formula) => Some(with_added(formula, change)),
            // A price or a difficulty stays above 0.
            number => Some(number.as_i64()? + change)
                .filter(|&it| it > 0 || self.weaker < 0)
                .map(|it| it.to_string()),
        }
    }
}

/// Adds a number to a formula or a roll, as from `1d6+2` to `1d6+1`.
fn with_added(formula: &str, change: i64) -> String {
    let last_term = formula.rfind(['+', '-']).and_then(|at| {
        Some((formula[..at].trim_end(), formula[at..].replace(' ', "").parse::<i64>().ok()?))
    });
    let (start, flat) = last_term.unwrap_or((formula, 0));
    match flat + change {
        0 => start.to_owned(),
        sum => format!("{start}{sum:+}"),
    }
}

/// A value as it would be typed after `--set KEY=`.
pub fn typed(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}

/// Whether a value as it was typed is this one.
pub fn is_typed_as(value: &Value, text: &str) -> bool {
    let plain =
        |text: &str| text.trim_matches('"').trim_start_matches('+').replace(' ', "").to_lowercase();
    plain(&typed(value)) == plain(text)
}

/// The field of a table that a name spells, by its key or else by its own name or an alias.
fn field<'a>(table: &'a Value, name: &str) -> Option<(&'a String, &'a Value)> {
    let key = Key::new(name);
    let fields = || table.as_object().into_iter().flatten();
    let answers = |entry: &Value| {
        let names = entry["aliases"].as_array().into_iter().flatten().chain([&entry["name"]]);
        names.filter_map(Value::as_str).any(|name| key.matches(name))
    };
    fields().find(|(known, _)| key.matches(known)).or_else(|| fields().find(|(_, it)| answers(it)))
}

fn value_at<'a>(document: &'a Value, path: &str) -> Option<&'a Value> {
    path.split('.').try_fold(document, |table, step| match table {
        Value::Array(items) => items.get(step.parse::<usize>().ok()?.checked_sub(1)?),
        _ => Some(field(table, step)?.1),
    })
}

impl Roster {
    pub(crate) fn place_of<'a>(&self, key: &'a str) -> Result<Place<'a>, Error> {
        let Some(rest) = key.strip_prefix(OF_BUILDS) else {
            return Ok(Place { build: None, path: key });
        };
        // A name can hold a full stop too, so each split is tried.
        let place = |(at, _)| {
            Some(Place { build: Some(self.find(&rest[..at]).ok()?), path: &rest[at + 1..] })
        };
        rest.rmatch_indices('.').find_map(place).ok_or_else(|| {
            let name = rest.split('.').next().unwrap_or_default();
            let remedy = match self.find(name) {
                Ok(_) => {
                    format!("add one of its keys, as in {OF_BUILDS}{name}.attributes.strength")
                }
                Err(_) => suggest(name, self.sheets.iter().map(|sheet| &sheet.name.value)),
            };
            Error::usage(format!("`{key}` is no key of a build in this run\n  help: {remedy}"))
        })
    }

    /// The value that a key has now, unless it is left out and has no usual value.
    pub(crate) fn present(&self, key: &str) -> Result<Option<Value>, Error> {
        let Place { build, path } = self.place_of(key)?;
        let Some(build) = build else {
            let usual = || {
                let (entry, figure) = path.rsplit_once('.')?;
                let figures = self.maneuver_figures(entry.strip_prefix("maneuvers.")?);
                let is_it = |it: &ManeuverFigure| it.key.ends_with(&format!(".{figure}"));
                figures.into_iter().find(is_it).map(|it| it.present)
            };
            return Ok(value_at(self.game.rules(), path).cloned().or_else(usual));
        };
        Ok(self.present_in(build, path))
    }

    /// The same for a path in one entrant's file.
    pub(crate) fn present_in(&self, build: usize, path: &str) -> Option<Value> {
        let written = self.builds[build].to_json();
        let overriding = self.source.overriding_table().map(|table| format!("{table}.{path}"));
        let written = overriding
            .iter()
            .map(String::as_str)
            .chain([path])
            .find_map(|it| value_at(&written, it));
        let of_sheet = || {
            let (sheet, (table, name)) = (&self.sheets[build], path.split_once('.')?);
            let figures = if table == "stats" { &sheet.stats } else { &sheet.attributes };
            Some(figures.iter().find(|it| Key::new(name).matches(&it.key))?.value.into())
        };
        written.cloned().or_else(of_sheet)
    }

    /// The same builds under the same rules, but for these changes.
    pub(crate) fn changed(&self, changes: &[Change]) -> Result<Roster, Error> {
        let (mut builds, mut settings) = (self.builds.clone(), Vec::new());
        let mut inputs = self.inputs.clone();
        for Change { key, value } in changes {
            let Place { build, path } = self.place_of(key)?;
            let setting = format!("{path}={value}");
            let Some(build) = build else {
                settings.push(setting);
                continue;
            };
            // Copies of a build count as one, so they all change.
            let name = Key::new(&self.sheets[build].name);
            for (_, build) in
                self.sheets.iter().zip(&mut builds).filter(|(it, _)| name.matches(&it.name))
            {
                change_build(build, &setting, &mut inputs);
            }
        }
        let roster = self.under(&settings, builds, inputs)?;
        if roster.sheets.iter().zip(&self.sheets).any(|(now, was)| now.name != was.name) {
            return Err(Error::usage("a build's name cannot be varied: vary another key"));
        }
        Ok(roster)
    }

    /// Some builds under the same rules, and then these settings, each as `--set` takes it.
    pub(crate) fn under(
        &self,
        settings: &[String],
        builds: Vec<Node>,
        mut inputs: Inputs,
    ) -> Result<Roster, Error> {
        let mut source = self.source.clone();
        for setting in settings {
            let overlay = Node::from_setting(setting, &mut inputs);
            source.overlays.extend(inputs.accept(overlay));
            source.labels.push(format!("--set {setting}"));
        }
        let mut roster = Roster::from_source(builds, Some(source), inputs)?;
        roster.inputs.finish().map(|()| roster)
    }

    /// The same game with no house rules and no builds.
    pub(crate) fn of_the_book(&self) -> Result<Roster, Error> {
        let mut source = self.source.clone();
        source.overlays.clear();
        Roster::from_source(Vec::new(), Some(source), Inputs::default())
    }

    /// Every entry and dial that answers to this name.
    pub(crate) fn entries_named(&self, name: &str) -> Vec<CatalogueEntry<'_>> {
        let sections = self.game.rules().as_object().into_iter().flatten();
        let entries = sections.filter_map(|(section, entries)| {
            field(entries, name).map(|(key, value)| CatalogueEntry { section, key, value })
        });
        entries.collect()
    }

    /// What a key stands for, as in `the AP cost of Light Punch`.
    pub(crate) fn in_words(&self, key: &str) -> String {
        let Ok(Place { build, path }) = self.place_of(key) else { return key.to_owned() };
        let words = |path: &str| match path {
            "ap" | "cp" => format!("{} cost", path.to_uppercase()),
            _ => path.replace(['_', '.'], " "),
        };
        match (build, &Vec::from_iter(path.splitn(3, '.'))[..]) {
            (Some(build), steps) => {
                let is_plain = steps.len() == 2 && ["attributes", "stats"].contains(&steps[0]);
                let sheet = &self.sheets[build];
                let mut figures = sheet.attributes.iter().chain(&sheet.stats).filter(|_| is_plain);
                let figure = figures
                    .find(|it| Key::new(steps[1]).matches(&it.key))
                    .map(|it| it.label.clone());
                let figure = figure.unwrap_or_else(|| format!("`{path}`"));
                format!("{}'s {figure}", self.sheets[build].name.value)
            }
            (None, &[section, entry, figure]) => {
                let name = field(self.game.rules(), section)
                    .and_then(|(_, it)| field(it, entry)?.1["name"].as_str());
                format!("the {} of {}", words(figure), name.unwrap_or(entry))
            }
            (None, steps) => format!("the dial `{}`", steps[steps.len() - 1]),
        }
    }

    /// The name of every entry and dial.
    pub(crate) fn entry_names(&self) -> impl Iterator<Item = &str> {
        let sections = self.game.rules().as_object().into_iter().flat_map(|it| it.values());
        let entries = sections.filter_map(Value::as_object).flatten();
        entries.map(|(key, entry)| entry["name"].as_str().unwrap_or(key))
    }

    /// The figures by which the maneuver of this name can be tuned, the most telling first.
    pub(crate) fn maneuver_figures(&self, name: &str) -> Vec<ManeuverFigure> {
        let Some((key, entry)) = field(&self.game.rules()["maneuvers"], name) else {
            return Vec::new();
        };
        let is_attack = field(entry, "damage").is_some();
        let figures = self.game.terms().tuned_figures.iter().filter_map(|figure| {
            let written = field(entry, figure.key).map(|(_, value)| value.clone());
            Some(ManeuverFigure {
                key: format!("maneuvers.{key}.{}", figure.key),
                present: written.or(figure.usual.filter(|_| is_attack).map(Value::from))?,
                weaker: figure.weaker,
            })
        });
        figures.collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_number_joins_the_flat_part_of_a_formula() {
        let cases = [
            ("1d6+2", -2, "1d6"),
            ("1d4", -2, "1d4-2"),
            ("sxd + 1", 2, "sxd+3"),
            ("2 + focus", 1, "2 + focus+1"),
        ];
        for (formula, change, sum) in cases {
            assert_eq!(with_added(formula, change), sum);
        }
    }
}
