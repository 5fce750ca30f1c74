//! The keys that are likely to mend a roster, read from its diagnosis.

use super::space::Parameter;
use crate::Roster;
use crate::character::Character;
use crate::games::Factor;
use crate::promise::Promise;
use crate::stats::sort_descending;
use crate::tournament::Results;
use crate::tournament::conduct::main_attack;
use crate::tuning::{OF_BUILDS, VariedKey};

/// The builds furthest from 50% that get a key for their toughness, and those that also get keys for the
/// causes of their score.
const TUNED_BUILDS: usize = 12;
const DIAGNOSED_BUILDS: usize = 3;
const CAUSES: usize = 2;
const UNUSED_MANEUVERS: usize = 4;
/// A maneuver is made at most so many steps weaker or stronger.
const MANEUVER_STEPS: i64 = 3;
/// A build's toughness moves by at most half, in at most so many steps each way.
const TOUGHNESS_STEPS: i64 = 6;

/// Picks keys, the likeliest first. Each has some value that is legal and that changes a matchup.
pub fn pick(roster: &Roster, results: &Results, goals: &[Promise]) -> Vec<VariedKey> {
    let mut standings = Vec::from_iter(&results.standings);
    sort_descending(&mut standings, &|standing| (standing.score.value - 0.5).abs());
    let mut keys = Vec::new();
    for standing in standings.iter().take(DIAGNOSED_BUILDS) {
        keys.extend(
            results.diagnose(standing).causes.into_iter().take(CAUSES).filter_map(|it| it.vary),
        );
    }
    let characters =
        standings.iter().take(TUNED_BUILDS).filter_map(|it| results.character(&it.name));
    keys.extend(characters.filter_map(toughness));

    let everyone = Vec::from_iter(standings.iter().flat_map(|it| results.appearances(&it.name)));
    let main = main_attack(&everyone).and_then(|((matchup, side), attack)| {
        let lever = results.character(matchup.name(side))?.attack_lever(attack)?;
        Some(lever.key.split('.').nth(1)?.to_owned())
    });
    keys.extend(main.iter().flat_map(|entry| of_maneuver(roster, entry, 1)));
    if goals.iter().any(Promise::is_about_uses) {
        let unused = standings.iter().flat_map(|it| &it.unused).take(UNUSED_MANEUVERS);
        keys.extend(unused.flat_map(|name| of_maneuver(roster, name, -1)));
    }

    let mut picked: Vec<VariedKey> = Vec::new();
    for key in keys {
        match picked.iter_mut().find(|known| known.key == key.key) {
            Some(known) => known.values.extend(key.values),
            None => picked.push(key),
        }
    }
    picked.into_iter().filter_map(|key| usable(roster, key)).collect()
}

/// The key with only those of its values that the rules accept, unless none of them would change anything.
fn usable(roster: &Roster, VariedKey { key, mut values }: VariedKey) -> Option<VariedKey> {
    let with =
        |values: Vec<String>| Parameter::new(roster, &VariedKey { key: key.clone(), values }).ok();
    values.retain(|value| {
        with(vec![value.clone()]).is_some_and(|it| it.legal_changes().next().is_some())
    });
    let parameter = with(values).filter(|it| !it.is_inert())?;
    Some(VariedKey {
        key,
        values: parameter.values.into_iter().filter(|it| !it.is_empty()).collect(),
    })
}

/// Of the levels that let a build take more, the one that can be set most finely.
fn toughness(character: &Character) -> Option<VariedKey> {
    let toughens = |effects: &[i16]| {
        character
            .deciding
            .iter()
            .zip(effects)
            .any(|(it, &effect)| it.factor == Factor::TakesMore && effect > 0)
    };
    let lever =
        character.levers.iter().filter(|it| toughens(&it.effects)).max_by_key(|it| it.level)?;
    let most = (lever.level / 2).max(1);
    let step = (most + TOUGHNESS_STEPS - 1) / TOUGHNESS_STEPS;
    let values = (-most / step..=most / step).map(|nth| (lever.level + nth * step).to_string());
    Some(VariedKey {
        key: format!("{OF_BUILDS}{}.{}", character.name, lever.path),
        values: values.collect(),
    })
}

/// The keys that make a maneuver weaker, or stronger if `sign` is -1.
fn of_maneuver(roster: &Roster, name: &str, sign: i64) -> Vec<VariedKey> {
    let figures = roster.maneuver_figures(name).into_iter().map(|figure| VariedKey {
        values: (1..=MANEUVER_STEPS).filter_map(|steps| figure.weaker_by(sign * steps)).collect(),
        key: figure.key,
    });
    figures.collect()
}
