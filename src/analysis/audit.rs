//! What each side could still gain: the error that every learner shares, and no interval covers.

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::plan::LEARNERS;
use super::trial::points;
use super::{Estimate, Pairing};
use crate::batch::{Block, Lineup, Series};
use crate::tactics::Side;

/// The fights on which each learner's play is measured, before and after.
const FIGHTS: u64 = 2 * Block::FIGHTS;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Audit {
    pub side: Side,
    /// The score that the side gains by learning further against the other's frozen play.
    pub gain: Estimate,
}

pub fn run(pairing: &Pairing, lineups: &[Lineup]) -> Vec<Audit> {
    // A scripted side needs all its options too.
    let kernel = &*pairing.full_kernel();
    let audit = |shown: Side| {
        let side = pairing.outward(shown);
        let gain = |learner: usize| {
            let (before, seed) = (
                &lineups[learner % lineups.len()],
                pairing.seed.named(side.letter()).numbered(learner as u64),
            );
            let after = pairing.practise(kernel, before, &[side], seed.named("audit practice"));
            let score = |lineup| {
                let series = Series {
                    kernel,
                    lineup,
                    seed: seed.named("audit"),
                    simd: pairing.settings.simd,
                };
                points(&series.play(0..FIGHTS, &|_| ()), side) / FIGHTS as f64
            };
            score(&after) - score(before)
        };
        let gains: Vec<f64> = (0..LEARNERS).into_par_iter().map(gain).collect();
        Some(Audit { side: shown, gain: Estimate::of_figures(&gains)? })
    };
    Side::BOTH.into_par_iter().filter_map(audit).collect()
}
