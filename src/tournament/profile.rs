//! How one side's fights went, turn by turn.

use serde::{Deserialize, Serialize};

use super::Pairing;
use super::matchup::LengthCount;
use crate::engine::{Gauge, Profile};
use crate::simd::WIDTH;
use crate::stats::{Estimate, RatioSample};
use crate::tactics::Side;

/// Health is followed until this share of the fights have ended.
const ENDED_SHARE: f64 = 0.99;

/// One side's part in a sample of a matchup's fights.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SideProfile {
    pub side: Side,
    pub fights: u64,
    /// The share of the turns in which it had no chance to act.
    pub kept_out: Estimate,
    /// The conditions that it was ever in.
    pub conditions: Vec<ConditionShare>,
    pub full_health: i64,
    /// Its mean Health at the end of each turn. A fight that is over counts with its final Health.
    pub health_by_turn: Vec<f64>,
    pub left: Vec<StockLeft>,
}

/// The share of the turns in which a side was in one condition, for all of the turn or a part of it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ConditionShare {
    pub name: String,
    pub share: Estimate,
}

/// How much of a stock, such as Chi, is left on average when a fight ends.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct StockLeft {
    pub name: String,
    pub mean: f64,
    pub full: i64,
}

impl SideProfile {
    pub fn new(
        pairing: &Pairing,
        side: Side,
        profile: &Profile,
        fights: u64,
        lengths: &[LengthCount],
    ) -> SideProfile {
        let at = pairing.convert_side(side) as usize;
        let (totals, gauges) = (&profile.sides[at], &pairing.kernel.layout().gauges[at]);
        let share = |turns: &[u64; WIDTH]| {
            let lanes = turns.iter().zip(profile.turns).filter(|&(_, whole)| whole > 0);
            let samples =
                lanes.map(|(&part, whole)| RatioSample { part: part as f64, whole: whole as f64 });
            let of_turns =
                Estimate::wilson(turns.iter().sum::<u64>() as f64, profile.turns.iter().sum());
            of_turns.or_wider(Estimate::ratio(&Vec::from_iter(samples))).capped()
        };
        let conditions = gauges.conditions.iter().zip(&totals.turns_in_condition);
        let conditions = conditions
            .map(|((name, _), turns)| ConditionShare { name: name.clone(), share: share(turns) });
        let mean = |sum: &i64| *sum as f64 / fights as f64;
        let left = |(&Gauge { name, full, .. }, sum)| StockLeft {
            name: name.to_owned(),
            mean: mean(sum),
            full,
        };
        SideProfile {
            side,
            fights,
            kept_out: share(&totals.turns_with_a_go).complement(),
            conditions: conditions.filter(|it| it.share.value > 0.0).collect(),
            full_health: gauges.health.full,
            health_by_turn: totals
                .health_by_turn
                .iter()
                .take(usual_turns(lengths))
                .map(mean)
                .collect(),
            left: gauges.reserves.iter().zip(&totals.reserves_left).map(left).collect(),
        }
    }

    /// The share of its full Health that it has after so many turns.
    pub fn health_share(&self, turns: usize) -> f64 {
        let so_far = &self.health_by_turn[..turns.min(self.health_by_turn.len())];
        so_far
            .last()
            .map_or(1.0, |health| (health / self.full_health.max(1) as f64).clamp(0.0, 1.0))
    }
}

/// The turn by which nearly all the fights have ended.
fn usual_turns(lengths: &[LengthCount]) -> usize {
    let all: u64 = lengths.iter().map(|length| length.fights).sum();
    let mut ended = 0;
    let holds_most = |length: &&LengthCount| {
        ended += length.fights;
        ended as f64 >= ENDED_SHARE * all as f64
    };
    lengths.iter().find(holds_most).map_or(0, |length| length.turns as usize)
}
