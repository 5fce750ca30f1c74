//! PPO's objective for one sampled action, and its gradient.
//!
//! Logits are in base 2: a choice is twice as likely for each point. The objective is the clipped
//! surrogate plus an entropy bonus, divided by ln 2, which keeps that factor out of the gradient.
//!
//! The entropy is Tsallis's, 2 Σ √p. Under Shannon's, a choice that starts badly is soon never tried.

use super::rollout::SampledAction;
use crate::simd::{Isa, ScoreRow, Scores, rough_exp2};

/// PPO's ε. An action has no gradient once its probability has moved by this share since it was
/// sampled, in the direction that its advantage favours.
pub const CLIP_EPSILON: f32 = 0.6;
/// The probability ratio is cut off here, so that one unlikely action cannot swamp a batch.
const MAX_RATIO: f32 = 2.0;
/// What is left of the entropy bonus where the fight is all but decided.
const MIN_STAKES: f32 = 0.05;

/// The logistic function in base 2, which turns a value's logit into the chance of winning.
#[inline(always)]
pub fn logistic(logit: f32) -> f32 {
    1.0 / (1.0 + rough_exp2(-logit))
}

/// How much a choice can matter at this value: about 1 in an even fight, and little in a decided one.
/// Advantages shrink in the same way, so the entropy bonus is scaled by it.
#[inline(always)]
pub fn stakes(value: f32) -> f32 {
    4.0 * value * (1.0 - value) + MIN_STAKES
}

/// The softmax of the `open` choices' logits, none of which may be above 0.
#[inline(always)]
pub fn softmax<S: Isa>(logits: Scores<S>, open: u16) -> Scores<S> {
    let weights = logits.rough_exp2().keep(open, 0.0);
    weights * (1.0 / weights.sum())
}

/// The gradient of the objective with respect to each logit, given the choices' probabilities now.
#[inline(always)]
pub fn logit_gradient<S: Isa>(
    isa: S,
    probabilities: &ScoreRow,
    action: &SampledAction,
    advantage: f32,
    entropy_coefficient: f32,
) -> Scores<S> {
    let ratio = probabilities.0[action.choice()] / action.probability;
    let is_clipped = (ratio - 1.0) * advantage.signum() > CLIP_EPSILON;
    let scale = advantage * ratio.min(MAX_RATIO) * f32::from(u8::from(!is_clipped));
    let one_hot = Scores::all(isa, 1.0).keep(action.bit, 0.0);
    let probabilities = Scores::load(isa, probabilities);
    let roots = probabilities.sqrt();
    (one_hot - probabilities) * scale + (roots - probabilities * roots.sum()) * entropy_coefficient
}
