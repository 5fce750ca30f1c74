//! A run: some matchups, and the standings that they give.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering};

use indicatif::ProgressBar;
use serde::Serialize;

use super::plan::Plan;
use super::ranking::Scores;
use super::{Cycle, Estimate, Matchup, Pair, Pairing, Rank, frames};
use crate::batch::Settings;
use crate::lanes::Seed;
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
    pub(crate) cycles: Vec<Cycle>,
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
    #[serde(flatten)]
    pub(crate) rank: Rank,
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
    play_planned(roster, pairs, settings, progress)
}

/// Each thread takes one job at a time, which bounds the memory, and then helps the others.
pub fn one_at_a_time<J: Sync, T: Send>(jobs: &[J], work: impl Fn(&J) -> T + Sync) -> Vec<T> {
    let next = AtomicUsize::new(0);
    let done = rayon::broadcast(|_| {
        let numbers = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
        numbers.map_while(|number| Some((number, work(jobs.get(number)?)))).collect::<Vec<_>>()
    });
    done.into_iter().flatten().collect::<BTreeMap<_, _>>().into_values().collect()
}

/// The progress bar already knows of these pairs.
pub fn play_planned(
    roster: &Roster,
    pairs: &[Pair],
    settings: &Settings,
    progress: &ProgressBar,
) -> Result<Results, Error> {
    let matchups =
        one_at_a_time(pairs, |&pair| Pairing::new(roster, pair, settings, progress).play());
    let terms = roster.game.terms();
    let mut standings =
        frames::standings(&matchups).map_err(Error::doing("work out the standings"))?;
    let scores = Scores::new(standings.iter().map(|it| it.name.clone()).collect(), &matchups);
    let ranks = scores.ranks(Seed(settings.seed).named("ranks"));
    standings.iter_mut().zip(ranks).for_each(|(standing, rank)| standing.rank = rank);
    Ok(Results {
        terms,
        format: JSON_FORMAT,
        system: terms.system,
        seed: settings.seed,
        matchups,
        standings,
        cycles: scores.cycles(),
    })
}
