//! What the AI needs of a matchup. The engine provides it, so the AI knows nothing of blocks or games.

use super::{DecisionPoint, Lineup, Player, RolloutBuffer, Survey};
use crate::simd::{Seed, Simd};
use crate::tactics::{Side, Slot};

/// A matchup in which fights can be played.
pub trait Environment: Sync {
    fn decision_points(&self) -> &[DecisionPoint];

    /// Where the state keeps the turn's number.
    fn clock(&self) -> Slot;

    fn simd(&self) -> Simd;

    /// Plays practice fights until the buffer is full. The `weakened` side starts each fight with a
    /// random share of its strength.
    fn roll_out(
        &self,
        players: &[Player],
        buffer: &mut RolloutBuffer,
        weakened: Option<Side>,
        seed: Seed,
    ) -> Wins;

    /// Shows the survey the states in which a policy has to choose.
    fn survey(&self, lineup: &Lineup, survey: &mut Survey, fights: u64, seed: Seed);

    /// A side's mean score over so many fights, with a draw as half a win.
    fn score(&self, lineup: &Lineup, side: Side, fights: u64, seed: Seed) -> f64;
}

/// How many fights ended, and how many of them each side won.
#[derive(Clone, Copy, Default)]
pub struct Wins {
    pub fights: u64,
    pub by_side: [u64; 2],
}

impl Wins {
    pub(super) fn plus(self, other: Wins) -> Wins {
        let by_side = [0, 1].map(|side| self.by_side[side] + other.by_side[side]);
        Wins { fights: self.fights + other.fights, by_side }
    }
}
