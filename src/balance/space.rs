//! The keys that may change, and the patches that can be made of them.

use rayon::prelude::*;
use serde_json::Value;

use crate::roster::Pair;
use crate::stats::sort_ascending;
use crate::tuning::{Change, VariedKey, is_typed_as, typed};
use crate::{Error, Roster};

/// The size of a change to a value that is no number.
const SIZE_OF_LISTED: f64 = 0.5;
/// A change of a number is set against the number plus this, so that a step from 0 is no large change.
const SMALL_NUMBER: f64 = 4.0;

/// One key, and the values that it may take.
pub struct Parameter {
    pub key: String,
    /// The entrant that it belongs to, unless it is one of the rules.
    pub build: Option<usize>,
    /// Its value now, which is null if it is not set.
    pub present: Value,
    /// The values, with the present one among them at `unchanged`. Numbers are in order.
    pub values: Vec<String>,
    pub unchanged: usize,
    /// If they are numbers, how far each is from the present one, with the furthest at 1 or -1.
    pub offsets: Option<Vec<f64>>,
    /// How large a change each value is, from 0 to 1.
    sizes: Vec<f64>,
    /// For each value, whether every build stays legal if nothing else changes.
    pub is_legal_alone: Vec<bool>,
    /// For each pair of builds, whether any value changes their matchup.
    pub reaches: Vec<bool>,
}

/// For each parameter, the place of its value.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Patch(pub Vec<usize>);

/// All the patches of one roster.
pub struct Space<'a> {
    pub roster: &'a Roster,
    pub parameters: Vec<Parameter>,
}

/// Whether no build breaks a rule that it kept before.
fn is_as_legal(changed: &Roster, roster: &Roster) -> bool {
    let (now, was) = (changed.setup(), roster.setup());
    now.illegal_builds
        .iter()
        .all(|it| it.warnings.iter().all(|warning| was.warnings_of(&it.name).contains(warning)))
}

impl Parameter {
    pub fn new(
        roster: &Roster,
        VariedKey { key, values: listed }: &VariedKey,
    ) -> Result<Parameter, Error> {
        let present = roster.present(key)?.unwrap_or_default();
        let number = |text: &String| {
            if text.is_empty() { Some(0.0) } else { text.parse::<i32>().ok().map(f64::from) }
        };
        let as_it_is = if present.is_null() { String::new() } else { typed(&present) };
        let mut values = vec![as_it_is.clone()];
        for value in listed.iter().filter(|value| !is_typed_as(&present, value)) {
            values.extend((!values.contains(value)).then(|| value.clone()));
        }
        let are_numbers = values.iter().all(|value| number(value).is_some());
        sort_ascending(&mut values, &|value| number(value).filter(|_| are_numbers).unwrap_or(0.0));
        let unchanged = values.iter().position(|value| *value == as_it_is).unwrap_or(0);
        let offset =
            |value: &String| number(value).zip(number(&as_it_is)).map_or(0.0, |(it, now)| it - now);
        let furthest = values.iter().map(|value| offset(value).abs()).fold(1.0, f64::max);

        let size = |value: &String| match number(&as_it_is).filter(|_| are_numbers) {
            Some(now) => offset(value).abs() / (offset(value).abs() + now.abs() + SMALL_NUMBER),
            None => SIZE_OF_LISTED,
        };
        let pairs = roster.pairs()?;
        let digests = |roster: &Roster| {
            Vec::from_iter(pairs.iter().map(|&Pair { a, b }| roster.game.digest(a, b)))
        };
        let before = digests(roster);
        let effect = |value: &String| {
            if *value == as_it_is {
                return Ok((true, before.clone()));
            }
            let changed = roster.changed(&[Change { key: key.clone(), value: value.clone() }])?;
            Ok((is_as_legal(&changed, roster), digests(&changed)))
        };
        // The first fault in order is reported, whichever thread meets one first.
        let effects: Vec<Result<_, Error>> = values.par_iter().map(effect).collect();
        let effects: Vec<_> = effects.into_iter().collect::<Result<_, _>>()?;
        Ok(Parameter {
            key: key.clone(),
            build: roster.place_of(key)?.build,
            offsets: are_numbers
                .then(|| values.iter().map(|value| offset(value) / furthest).collect()),
            sizes: values.iter().map(size).collect(),
            is_legal_alone: effects.iter().map(|&(is_legal, _)| is_legal).collect(),
            reaches: (0..pairs.len())
                .map(|at| effects.iter().any(|(_, after)| after[at] != before[at]))
                .collect(),
            present,
            values,
            unchanged,
        })
    }

    /// How far apart two of its values are.
    pub fn distance(&self, a: usize, b: usize) -> f64 {
        match &self.offsets {
            Some(offsets) => (offsets[a] - offsets[b]).abs(),
            None if a == b => 0.0,
            None => SIZE_OF_LISTED,
        }
    }

    /// The values that it may take if nothing else changes, apart from the present one.
    pub fn legal_changes(&self) -> impl DoubleEndedIterator<Item = usize> {
        (0..self.values.len()).filter(|&at| at != self.unchanged && self.is_legal_alone[at])
    }

    pub fn is_inert(&self) -> bool {
        !self.reaches.contains(&true)
    }
}

impl Patch {
    pub fn with(&self, parameter: usize, value: usize) -> Patch {
        let mut patch = self.clone();
        patch.0[parameter] = value;
        patch
    }
}

impl<'a> Space<'a> {
    pub fn new(roster: &'a Roster, keys: &[VariedKey]) -> Result<Space<'a>, Error> {
        let parameters =
            keys.iter().map(|key| Parameter::new(roster, key)).collect::<Result<_, _>>()?;
        Ok(Space { roster, parameters })
    }

    pub fn empty_patch(&self) -> Patch {
        Patch(self.parameters.iter().map(|it| it.unchanged).collect())
    }

    /// The parameters that a patch changes.
    pub fn changed_by(&self, patch: &Patch) -> Vec<usize> {
        (0..patch.0.len()).filter(|&at| patch.0[at] != self.parameters[at].unchanged).collect()
    }

    pub fn changes(&self, patch: &Patch) -> Vec<Change> {
        let change = |at: usize| {
            let Parameter { key, values, .. } = &self.parameters[at];
            Change { key: key.clone(), value: values[patch.0[at]].clone() }
        };
        self.changed_by(patch).into_iter().map(change).collect()
    }

    /// The number of changes, plus less than 1 for their mean size. Fewer changes therefore always cost less.
    pub fn cost(&self, patch: &Patch) -> f64 {
        let changed = self.changed_by(patch);
        let size = |&at: &usize| self.parameters[at].sizes[patch.0[at]];
        changed.len() as f64 + changed.iter().map(size).sum::<f64>() / changed.len().max(1) as f64
    }

    /// How far apart two patches are, in the parameters that reach any of these pairs.
    pub fn distance(&self, a: &Patch, b: &Patch, pairs: &[usize]) -> f64 {
        let parameters = self.parameters.iter().enumerate();
        let relevant = parameters.filter(|(_, it)| pairs.iter().any(|&pair| it.reaches[pair]));
        relevant.map(|(at, it)| it.distance(a.0[at], b.0[at]).powi(2)).sum::<f64>().sqrt()
    }

    /// A quick test that most illegal patches fail. A change that is illegal alone needs another to make up for
    /// it, in the same build or in the rules.
    pub fn may_be_legal(&self, patch: &Patch) -> bool {
        let changed = self.changed_by(patch);
        let build = |at: usize| self.parameters[at].build;
        let can_make_up = |at: usize, other: usize| {
            at != other
                && (build(at) == build(other) || build(at).is_none() || build(other).is_none())
        };
        changed.iter().all(|&at| {
            self.parameters[at].is_legal_alone[patch.0[at]]
                || changed.iter().any(|&other| can_make_up(at, other))
        })
    }

    /// The roster under a patch, unless that has a fault or makes a build illegal.
    pub fn apply(&self, patch: &Patch) -> Option<Roster> {
        self.roster.changed(&self.changes(patch)).ok().filter(|it| is_as_legal(it, self.roster))
    }

    /// The patch without each of its changes in turn.
    pub fn without_each(&self, patch: &Patch) -> Vec<Patch> {
        self.changed_by(patch)
            .into_iter()
            .map(|at| patch.with(at, self.parameters[at].unchanged))
            .collect()
    }

    /// The patch with each of its numbers in turn taken halfway back, and one step back.
    pub fn shrunk(&self, patch: &Patch) -> Vec<Patch> {
        let mut smaller = Vec::new();
        for at in
            self.changed_by(patch).into_iter().filter(|&at| self.parameters[at].offsets.is_some())
        {
            let (value, unchanged) = (patch.0[at], self.parameters[at].unchanged);
            let one_back = if value > unchanged { value - 1 } else { value + 1 };
            let values = [(value + unchanged) / 2, one_back]
                .into_iter()
                .filter(|it| ![value, unchanged].contains(it));
            smaller.extend(values.map(|it| patch.with(at, it)));
        }
        smaller.dedup();
        smaller
    }
}
