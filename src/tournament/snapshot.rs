//! The scores of a run, kept so that the next run can say what has moved.

use serde::{Deserialize, Serialize};

use super::{JSON_FORMAT, Matchup};
use crate::setup::Setup;
use crate::stats::Estimate;

/// The scores of one duel or tournament.
#[derive(Clone, Serialize, Deserialize)]
pub struct Snapshot {
    format: u32,
    #[serde(flatten)]
    pub setup: Setup,
    pub matchups: Vec<PairScore>,
}

/// The first build's score against the second.
#[derive(Clone, Serialize, Deserialize)]
pub struct PairScore {
    pub a: String,
    pub b: String,
    pub score_a: Estimate,
}

impl Snapshot {
    pub fn new(setup: &Setup, matchups: &[Matchup]) -> Snapshot {
        let score =
            |it: &Matchup| PairScore { a: it.a.clone(), b: it.b.clone(), score_a: it.score_a };
        Snapshot {
            format: JSON_FORMAT,
            setup: setup.clone(),
            matchups: matchups.iter().map(score).collect(),
        }
    }
}
