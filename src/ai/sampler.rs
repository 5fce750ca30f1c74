//! Importance sampling of transitions. Most have almost no gradient, because the choice was all but
//! certain or the fight went as expected, and skipping them saves most of the learner's time.

use super::rollout::Transition;

/// A transition is always kept if its priority is this many times the mean.
const CERTAIN_PRIORITY: f32 = 2.0;
const MIN_PROBABILITY: f32 = 0.1;
/// A probability of 1, in fixed point.
const CERTAIN: u32 = 1 << 16;
/// The size of the value's gradient, relative to the most that the policy's can be.
const VALUE_SHARE: f32 = 0.3;
/// The weight of each new priority in the moving average.
const AVERAGING_RATE: f32 = 0.001;

/// Keeps each transition with a probability that grows with the size of its gradient, and weights it
/// by the inverse, so that the gradient is unbiased.
#[derive(Default)]
pub struct ImportanceSampler {
    mean_priority: f32,
    /// The sum of the probabilities so far, less the transitions kept, in units of 1 / [`CERTAIN`]. This
    /// is systematic sampling, which needs no random numbers.
    remainder: u32,
}

/// A transition that was kept.
#[derive(Clone, Copy, Default)]
pub struct Selected {
    /// Its index among those that were offered.
    pub index: u32,
    pub probability: f32,
}

impl ImportanceSampler {
    /// Fills `selected` with the transitions that are kept.
    #[inline(always)]
    pub fn select(&mut self, transitions: &[Transition], selected: &mut Vec<Selected>) {
        let per_priority = 1.0 / (CERTAIN_PRIORITY * self.mean_priority + f32::EPSILON);
        selected.resize(transitions.len(), Selected::default());
        let (places, mut remainder) = (selected.as_mut_slice(), self.remainder);
        let (mut kept, mut total) = (0, 0.0);
        for (index, transition) in (0..).zip(transitions) {
            let priority =
                transition.advantage.abs() * (VALUE_SHARE + 1.0 - transition.probability);
            let probability = (priority * per_priority).clamp(MIN_PROBABILITY, 1.0);
            // A branch would often be mispredicted, so the next one overwrites one that is not kept.
            places[kept] = Selected { index, probability };
            remainder += (probability * CERTAIN as f32) as u32;
            kept += (remainder / CERTAIN) as usize;
            remainder %= CERTAIN;
            total += priority;
        }
        selected.truncate(kept);
        self.remainder = remainder;
        let excess = total - transitions.len() as f32 * self.mean_priority;
        self.mean_priority += AVERAGING_RATE * excess;
    }
}
