//! A run: some matchups, and the standings that they give.

use indicatif::ProgressBar;
use rayon::prelude::*;
use serde::Serialize;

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
    progress.set_length(Pairing::first_fights(settings).saturating_mul(pairs.len() as u64));
    let matchups: Vec<Matchup> =
        pairs.par_iter().map(|&pair| Pairing::new(roster, pair, settings).play(progress)).collect();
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
