//! A run: some matchups, and the standings that they give.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering};

use indicatif::ProgressBar;
use serde::Serialize;

use super::plan::Plan;
use super::{Estimate, Matchup, Pair, Pairing, frames};
use crate::batch::Settings;
use crate::systems::Terms;
use crate::{Error, Roster};

/// The version of every JSON document's shape.
pub const JSON_FORMAT: u32 = 1;

/// What a duel or a tournament found.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Results {
    #[serde(skip)]
    pub(crate) terms: Terms,
    format: u32,
    system: &'static str,
    pub(crate) seed: u64,
    /// One for each pair of builds.
    pub matchups: Vec<Matchup>,
    /// Best first.
    pub standings: Vec<Standing>,
}

/// How one build did against the rest.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Standing {
    /// The build's name. The two sides of a mirror match have `(a)` and `(b)` after it.
    pub name: String,
    /// Its mean score over its matchups, with a draw as half a win.
    pub score: Estimate,
    pub(crate) wins: u64,
    pub(crate) draws: u64,
    pub(crate) losses: u64,
}

pub fn play(
    roster: &Roster,
    pairs: &[Pair],
    settings: &Settings,
    progress: &ProgressBar,
) -> Result<Results, Error> {
    settings.check()?;
    let planned = pairs.iter().map(|&pair| Plan::new(roster, pair, settings).work());
    progress.set_length(planned.fold(0, u64::saturating_add));
    // Each thread takes one matchup at a time, which bounds the memory, and then helps the others.
    let next = AtomicUsize::new(0);
    let played = rayon::broadcast(|_| {
        let numbers = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
        let play = |number: usize| {
            Some((number, Pairing::new(roster, *pairs.get(number)?, settings, progress).play()))
        };
        numbers.map_while(play).collect::<Vec<_>>()
    });
    let matchups: Vec<Matchup> =
        played.into_iter().flatten().collect::<BTreeMap<_, _>>().into_values().collect();
    let terms = roster.game.terms();
    let standings = frames::standings(&matchups).map_err(Error::doing("work out the standings"))?;
    Ok(Results {
        terms,
        format: JSON_FORMAT,
        system: terms.system,
        seed: settings.seed,
        matchups,
        standings,
    })
}
