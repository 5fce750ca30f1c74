//! A run: some matchups, and the standings that they give.

use serde::Serialize;

use super::conduct::{Appearance, UnusedManeuver, unused};
use super::diagnosis::Subject;
use super::kinds::PriceOfCharacter;
use super::ranking::ScoreMatrix;
use super::{Cycle, Diagnosis, KindResults, Matchup, Ratings, frames};
use crate::Error;
use crate::character::Character;
use crate::setup::Setup;
use crate::simd::Seed;
use crate::stats::{Estimate, Shortfall};
use crate::tactics::Side;

/// The version of every JSON document's shape.
pub const JSON_FORMAT: u32 = 1;

/// A matchup counts as even while its score is no further than this from 50%.
pub const EVEN_REACH: f64 = 0.1;

/// What a duel or a tournament found.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Results {
    format: u32,
    #[serde(flatten)]
    pub(crate) setup: Setup,
    pub(crate) seed: u64,
    /// The matchups, one for each pair of builds.
    pub matchups: Vec<Matchup>,
    /// The standings, with the best build first.
    pub standings: Vec<Standing>,
    pub(crate) cycles: Vec<Cycle>,
    /// Why the strongest build wins and, if there are more than two, why the weakest loses.
    pub(crate) diagnoses: Vec<Diagnosis>,
    /// With several kinds of player, the results of each. The fields above are those of the first.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) by_players: Vec<KindResults>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) price_of_character: Vec<PriceOfCharacter>,
    #[serde(skip)]
    pub(crate) characters: Vec<Character>,
}

/// How one build did against the rest.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Standing {
    /// The build's name. The two sides of a mirror match have `(a)` and `(b)` after it.
    pub name: String,
    /// Its mean score over its matchups, with a draw as half a win.
    pub score: Estimate,
    /// Its place in the standings, from 1. Equal scores share a rank.
    pub(crate) rank: usize,
    pub(crate) wins: u64,
    pub(crate) draws: u64,
    pub(crate) losses: u64,
    #[serde(flatten)]
    pub(crate) ratings: Ratings,
    /// The creation rules that the build breaks.
    pub(crate) warnings: Vec<String>,
    /// The maneuvers that it paid for and hardly ever played: their names, and then their figures.
    pub(crate) unused: Vec<String>,
    pub(crate) unused_purchases: Vec<UnusedManeuver>,
}

impl Results {
    pub(crate) fn new(
        setup: Setup,
        seed: u64,
        matchups: Vec<Matchup>,
        characters: Vec<Character>,
    ) -> Result<Results, Error> {
        let mut standings = frames::standings(&matchups)?;
        let scores =
            ScoreMatrix::new(standings.iter().map(|it| it.name.clone()).collect(), &matchups);
        let all_ratings = scores.ratings(Seed(seed).named("ranks"));
        for (standing, ratings) in standings.iter_mut().zip(all_ratings) {
            let played = appearances(&matchups, &standing.name);
            // In a mirror match a standing's name has its side after the build's.
            let build = played.first().map_or("", |(matchup, side)| matchup.name(*side));
            standing.warnings = setup.warnings_of(build);
            standing.ratings = ratings;
            if let Some(character) = characters.iter().find(|it| it.name == build) {
                standing.unused_purchases = unused(&character.bought, &played);
                standing.unused =
                    standing.unused_purchases.iter().map(|it| it.name.clone()).collect();
            }
        }
        let mut results = Results {
            format: JSON_FORMAT,
            setup,
            seed,
            cycles: scores.cycles(),
            matchups,
            standings,
            diagnoses: Vec::new(),
            by_players: Vec::new(),
            price_of_character: Vec::new(),
            characters,
        };
        let weakest = results.standings.last().filter(|_| results.standings.len() > 2);
        let ends = results.standings.first().into_iter().chain(weakest);
        results.diagnoses = ends.map(|standing| results.diagnose(standing)).collect();
        Ok(results)
    }

    pub(crate) fn diagnose(&self, standing: &Standing) -> Diagnosis {
        let played = &appearances(&self.matchups, &standing.name);
        let is_ahead = standing.score.value >= 0.5;
        Subject { name: &standing.name, played, characters: &self.characters, is_ahead }.diagnose()
    }

    /// The matchups of the build whose standing has this name.
    pub(crate) fn appearances(&self, name: &str) -> Vec<Appearance<'_>> {
        appearances(&self.matchups, name)
    }

    pub(crate) fn character(&self, name: &str) -> Option<&Character> {
        self.characters.iter().find(|it| it.name == name)
    }

    /// The matchups that missed the precision that was asked for.
    pub(crate) fn shortfall(&self) -> Option<Shortfall> {
        let missed = self.matchups.iter().filter(|it| it.precision_reached == Some(false));
        let widest = missed.clone().map(|matchup| matchup.score_a.half_width()).reduce(f64::max)?;
        Some(Shortfall { figures: missed.count(), widest })
    }
}

fn appearances<'a>(matchups: &'a [Matchup], name: &str) -> Vec<Appearance<'a>> {
    let sides = matchups.iter().flat_map(|matchup| Side::BOTH.map(|side| (matchup, side)));
    // The first test spares nearly every matchup the making of a label.
    sides.filter(|(it, side)| name.starts_with(it.name(*side)) && it.label(*side) == name).collect()
}
