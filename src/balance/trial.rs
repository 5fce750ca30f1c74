//! One patch that has been played, and how near it comes to the goals.

use std::sync::Arc;

use super::space::Patch;
use crate::ai::PlayerKind;
use crate::promise::{Bounds, Unit};
use crate::stats::Estimate;
use crate::tournament::Matchup;

/// A share is taken to be no nearer than this to 0 or 1, since the log odds of those are infinite.
const MIN_SHARE: f64 = 0.005;

/// A patch, and what came of it.
pub struct Trial {
    pub patch: Patch,
    /// Every pair's matchup for the first kind of player, then for the second, and so on.
    pub matchups: Vec<Arc<Matchup>>,
    pub figures: Vec<GoalFigure>,
    /// The seed from which the AI learned it from nothing. A warm start has none.
    pub confirmed_from: Option<u64>,
}

/// One figure that a goal bounds.
#[derive(Clone)]
pub struct GoalFigure {
    /// The place of its goal among the goals.
    pub goal: usize,
    pub players: PlayerKind,
    pub label: String,
    pub unit: Unit,
    pub bounds: Bounds,
    /// The pairs of builds that it depends on.
    pub pairs: Vec<usize>,
    pub estimate: Estimate,
}

impl GoalFigure {
    /// Whether this is the same figure, in another trial.
    pub fn is(&self, other: &GoalFigure) -> bool {
        (self.goal, self.players, &self.label) == (other.goal, other.players, &other.label)
    }

    /// A value on the scale on which changes roughly add up: log odds for a share, and a logarithm for the
    /// rest. The factors make a difference of 1 about as large a matter in each.
    pub fn scaled(&self, value: f64) -> f64 {
        match self.unit {
            Unit::Share => {
                let share = value.clamp(0.0, 1.0) * (1.0 - 2.0 * MIN_SHARE) + MIN_SHARE;
                (share / (1.0 - share)).ln()
            }
            Unit::Turns => 3.0 * value.max(0.5).ln(),
            Unit::Uses => 0.5 * (value.max(0.0) + MIN_SHARE / 2.0).ln(),
        }
    }

    /// How far its interval goes beyond a bound, on that scale. It is below 0 if there is room to spare.
    /// `reach` is the share of the interval that counts.
    pub fn excess(&self, reach: f64) -> f64 {
        let Estimate { value, low, high, .. } = self.estimate;
        let [low, high] = [low, high].map(|end| self.scaled(value + reach * (end - value)));
        let [least, most] = self.bounds.ends().map(|end| end.map(|it| self.scaled(it)));
        [least.map(|it| it - low), most.map(|it| high - it)]
            .into_iter()
            .flatten()
            .fold(f64::MIN, f64::max)
    }

    pub fn is_met(&self) -> bool {
        self.bounds.low <= self.estimate.low && self.estimate.high <= self.bounds.high
    }

    /// Whether only the width of its interval keeps it from being met.
    pub fn is_too_wide(&self) -> bool {
        !self.is_met() && self.excess(0.0) < 0.0
    }
}

impl Trial {
    pub fn meets_goals(&self) -> bool {
        self.figures.iter().all(GoalFigure::is_met)
    }

    /// How far it is from meeting all the goals, if this share of each interval counts.
    pub fn shortfall(&self, reach: f64) -> f64 {
        self.figures.iter().map(|it| it.excess(reach).max(0.0).powi(2)).sum::<f64>().sqrt()
    }

    pub fn figure(&self, like: &GoalFigure) -> Option<&GoalFigure> {
        self.figures.iter().find(|it| it.is(like))
    }

    /// The figure that is furthest from its bounds, unless all are met.
    pub fn worst(&self) -> Option<&GoalFigure> {
        self.figures
            .iter()
            .filter(|it| !it.is_met())
            .max_by(|a, b| a.excess(1.0).total_cmp(&b.excess(1.0)))
    }
}
