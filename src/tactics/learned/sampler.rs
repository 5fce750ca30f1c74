//! Choosing the lessons that are worth studying. Most teach little: the choice was as good as
//! settled, or things went just as hoped.

use super::notebook::{Draw, Lesson};
use crate::lanes::WIDTH;

/// A lesson is sure to be studied if it teaches this many times as much as the usual one.
const SURE: f32 = 2.0;
const LEAST_CHANCE: f32 = 0.1;
/// What a lesson teaches about the chance of winning, beside the most that it can about its choice.
const OF_VALUE: f32 = 0.3;
/// The share of the usual lesson's size that each new one replaces.
const FORGETTING: f32 = 0.001;

/// A lesson is studied by a chance that grows with its size, and then counts for those passed over,
/// so the gradient is the same on average.
#[derive(Default)]
pub struct Sampler {
    usual_size: f32,
    /// The chances so far, less the lessons that were taken.
    due: f32,
}

impl Sampler {
    /// Of one sitting. Gives a bit for each lane to study, and by lane how much it counts for.
    #[inline(always)]
    pub fn sample(&mut self, lessons: &[Lesson], draws: &[Draw]) -> (u32, [f32; WIDTH]) {
        let (mut lanes, mut weights, mut chances) = (0, [0.0; WIDTH], [1.0; WIDTH]);
        for draw in draws {
            chances[usize::from(draw.lane) % WIDTH] *= draw.chance;
        }
        let (per_size, mut growth) = (1.0 / (SURE * self.usual_size + f32::EPSILON), 0.0);
        for lesson in lessons {
            let lane = usize::from(lesson.lane) % WIDTH;
            let size = lesson.credit.abs() * (OF_VALUE + 1.0 - chances[lane]);
            let chance = (size * per_size).clamp(LEAST_CHANCE, 1.0);
            self.due += chance;
            let taken = u32::from(self.due >= 1.0);
            self.due -= taken as f32;
            (lanes, weights[lane]) = (lanes | taken << lane, 1.0 / chance);
            growth += size - self.usual_size;
        }
        self.usual_size += FORGETTING * growth;
        (lanes, weights)
    }
}
