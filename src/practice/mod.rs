//! Practising one matchup until its score has settled. `docs/maintainers/ai.md` has the method.
//!
//! Independent learners practise in stages. After each stage, `cross_play` finds the best of them and
//! what they have gained, from which `margin` judges how much is left to learn. The result is a
//! [`Practice`], which plays the reported fights and is the `warm_start` of similar matchups.

mod cross_play;
mod effort;
mod margin;
mod warm_start;

use std::fmt::Debug;

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use crate::ai::{Lineup, StoredPlay, Training};
use crate::engine::{KernelEnvironment, Tally};
use crate::progress::Progress;
use crate::simd::Seed;
use crate::stats::SETTLED_REACH;
use crate::store::{Cache, Digest};
use crate::tactics::Side;
pub use cross_play::CrossPlay;
pub use effort::{Budget, Effort};
use margin::Evidence;
pub use margin::Margin;
pub use warm_start::{Adaptation, WarmStart};

/// Each pair of learners plays one fight for so many practice fights of a learner, within these bounds.
const PRACTICE_PER_CROSS_PLAY: u64 = 20;
const MIN_CROSS_PLAY_FIGHTS: u64 = 1536;
const MAX_CROSS_PLAY_FIGHTS: u64 = 32_768;

/// A practice that is still to be played.
pub struct PracticePlan<'a> {
    pub environment: KernelEnvironment<'a>,
    /// The sides that learn, of which there is at least one.
    pub sides: &'a [Side],
    pub budget: Budget,
    pub seed: Seed,
    /// It has been told of the budget's usual work.
    pub progress: &'a dyn Progress,
}

/// The best play that a practice found, and how far to trust its score.
#[derive(Clone, Serialize, Deserialize)]
pub struct Practice {
    play: StoredPlay,
    /// Side A's score in the last cross-play.
    score: f64,
    /// The practice fights of each learner.
    pub fights: u64,
    pub margin: Margin,
    pub is_settled: bool,
    /// Each learner's fights against its own other side, at the last stage and at the one before.
    pub own_play: [Vec<Tally>; 2],
}

impl PracticePlan<'_> {
    /// Practises from nothing against the builds' own scripts, unless the cache has the result.
    /// `matchup` gives all that the kernel was compiled from.
    pub fn run_or_recall<M: Debug>(
        &self,
        cache: Option<&Cache>,
        matchup: impl FnOnce() -> M,
    ) -> Practice {
        let run = || self.run(&Lineup::of_scripts(&self.environment.kernel.layout().points));
        let Some(cache) = cache else { return run() };
        let key = Digest::of(("practice", matchup(), self.sides, self.budget, self.seed));
        let recalled = cache.get_packed(key);
        recalled.inspect(|_| self.progress.remove_work(self.budget.usual_work())).unwrap_or_else(
            || {
                let practice = run();
                cache.insert_packed(key, &practice);
                practice
            },
        )
    }

    /// Lets the sides learn against the rest of `start`.
    pub fn run(&self, start: &Lineup) -> Practice {
        let PracticePlan { environment, sides, budget, seed, progress } = self;
        let training = |learner| Training::new(environment, start, sides, seed.numbered(learner));
        let mut trainings: Vec<Training> = (0..budget.learners as u64).map(training).collect();
        let mut announced = budget.usual_work();
        let mut stage = |fights: u64| {
            let work = fights * budget.learners as u64;
            progress.add_work(work.saturating_sub(announced));
            announced = announced.max(work);
            let practise = |it: &mut Training| it.practise(fights, &|done| progress.advance(done));
            let lineups: Vec<Lineup> = trainings.par_iter_mut().map(practise).collect();
            self.cross_play(fights).rank(&lineups)
        };
        let mut before = stage(budget.least / 2);
        let mut fights = budget.least;
        loop {
            let now = stage(fights);
            let margin = Margin::new(&Evidence {
                sides,
                fights,
                scores: [before.score, now.score],
                gains: self.cross_play(fights).gains(&before, &now),
                leads: now.leads,
            });
            let reach = margin.around(now.score).half_width();
            if reach <= budget.goal(fights) || fights >= budget.most {
                let work = fights * budget.learners as u64;
                progress.remove_work(budget.usual_work().saturating_sub(work));
                return Practice {
                    play: StoredPlay::of(&now.best, &environment.kernel.layout().points),
                    score: now.score,
                    fights,
                    margin,
                    is_settled: reach <= SETTLED_REACH,
                    own_play: [now.own_play, before.own_play],
                };
            }
            (before, fights) = (now, 2 * fights);
        }
    }

    fn cross_play(&self, practice_fights: u64) -> CrossPlay<'_> {
        let fights = practice_fights / PRACTICE_PER_CROSS_PLAY;
        CrossPlay {
            environment: &self.environment,
            sides: self.sides,
            fights: fights.clamp(MIN_CROSS_PLAY_FIGHTS, MAX_CROSS_PLAY_FIGHTS),
            seed: self.seed.named("cross-play").numbered(practice_fights),
        }
    }
}

impl Practice {
    /// The same practice for a kernel that has the builds on the other sides.
    pub fn swapped(self) -> Practice {
        let (play, margin) = (self.play.swapped(), self.margin.swapped());
        Practice { play, margin, score: 1.0 - self.score, own_play: Default::default(), ..self }
    }

    /// A digest of the play, which is the same in every release that learns the same.
    pub fn digest(&self) -> Digest {
        Digest::of_bytes(&postcard::to_allocvec(&self.play).unwrap_or_default())
    }
}
