//! The training loop: rounds of practice fights, after each of which the learners update their policies.

use rayon::prelude::*;

use super::decision::{first_menus_of, group_of};
use super::learner::Learner;
use super::schedule::{Opponent, Schedule};
use super::{Environment, Lineup, Player, Policy, RolloutBuffer, Wins};
use crate::simd::Seed;
use crate::tactics::Side;

/// The rollouts of a round. Each has fights of its own, so they can be played on different threads.
const ACTORS: usize = 4;
/// A stage ends with the mean of so many checkpoints, taken over this last share of all the practice.
const CHECKPOINTS: u64 = 8;
const AVERAGED_SHARE: f32 = 0.2;
/// A side that wins less than one fight in so many has nothing to learn from, so its foe is weakened
/// in the next round.
const HOPELESS_ODDS: u64 = 20;
/// No side is weakened after this share of the practice that a stage ends with.
const HANDICAPPED_SHARE: f32 = 0.6;
/// A fight with more actions than this counts as more than one, so that long fights take no longer.
const ACTIONS_PER_FIGHT: u64 = 100;
/// A warm start joins the schedule as if it had played so many fights.
const WARM_START_FIGHTS: u64 = 16_384;
/// A warm start multiplies the logits by this, so that it tries the choices that it had dropped.
const WARM_START_SOFTENING: f32 = 0.4;

/// One independent run of training, which goes on in stages for as long as it is asked to.
pub struct Training<'a> {
    environment: &'a dyn Environment,
    seed: Seed,
    start: Lineup,
    sides: Vec<Side>,
    learners: Vec<Learner<'a>>,
    buffers: Vec<RolloutBuffer>,
    fights_done: u64,
    is_warm: bool,
    weakened: Option<Side>,
}

impl<'a> Training<'a> {
    /// Lets these sides learn, from their policy in `start` if they have one. Any other side plays
    /// on as in `start`.
    pub fn new(
        environment: &'a dyn Environment,
        start: &Lineup,
        sides: &[Side],
        seed: Seed,
    ) -> Training<'a> {
        let points = environment.decision_points();
        let opponent = if sides.len() > 1 { Opponent::Learning } else { Opponent::Fixed };
        let learner = |&menu: &usize| {
            let policy = match start.policy(menu) {
                Some(policy) => policy.clone().softened(WARM_START_SOFTENING),
                None => {
                    Policy::untrained(&points[menu], seed.named("weights").numbered(menu as u64))
                }
            };
            Learner::new(menu, &points[menu], policy, opponent)
        };
        let menus: Vec<usize> = first_menus_of(points, sides).collect();
        let buffer = |_| RolloutBuffer::new(environment.clock(), points.len(), menus.clone());
        Training {
            environment,
            seed,
            start: start.clone(),
            sides: sides.to_vec(),
            learners: menus.iter().map(learner).collect(),
            is_warm: menus.iter().any(|&menu| start.policy(menu).is_some()),
            buffers: (0..ACTORS).map(buffer).collect(),
            fights_done: 0,
            weakened: None,
        }
    }

    /// Practises until so many fights have been played in all, and gives the play that it has then.
    pub fn practise(&mut self, until: u64, progress: &(dyn Fn(u64) + Sync)) -> Lineup {
        let mut checkpoints = 0;
        while self.fights_done < until && !self.learners.is_empty() {
            let share_done = self.fights_done as f32 / until as f32;
            let wins = self.play_round();
            self.weakened =
                overpowering_side(wins, &self.sides).filter(|_| share_done < HANDICAPPED_SHARE);
            let actions: u64 = self.buffers.iter().map(RolloutBuffer::actions).sum();
            let fights = wins.fights.max(actions / ACTIONS_PER_FIGHT);
            let fights = fights.min(until - self.fights_done);
            self.fights_done += fights;
            progress(fights);
            let checkpoints_left = 1.0 - checkpoints as f32 / CHECKPOINTS as f32;
            if share_done >= 1.0 - AVERAGED_SHARE * checkpoints_left {
                self.learners.iter_mut().for_each(Learner::checkpoint);
                checkpoints += 1;
            }
        }
        let mut lineup = self.start.clone();
        let points = self.environment.decision_points();
        for learner in &mut self.learners {
            lineup.give(learner.menu, learner.take_average_policy(), points);
        }
        lineup
    }

    /// How many times its policies have been asked to choose.
    pub fn decisions(&self) -> u64 {
        self.buffers.iter().map(|buffer| buffer.decisions).sum()
    }

    /// Fills the buffers afresh, and lets each learner update its policy from them.
    fn play_round(&mut self) -> Wins {
        let Training { environment, buffers, learners, weakened, .. } = self;
        let head_start = if self.is_warm { WARM_START_FIGHTS } else { 0 };
        let schedule = Schedule::after(head_start + self.fights_done);
        let points = environment.decision_points();
        let mut players = self.start.players(points);
        for learner in learners.iter() {
            for menu in group_of(points, learner.menu) {
                players[menu] = Player::Exploring(&learner.policy);
            }
        }
        let seed = self.seed.numbered(self.fights_done);
        let roll_out = |(actor, buffer): (usize, &mut RolloutBuffer)| {
            let seed = seed.numbered(actor as u64);
            buffer.clear(seed.named("choices"), schedule.perturbed_share());
            let wins = environment.roll_out(&players, buffer, *weakened, seed);
            buffer.compute_advantages();
            wins
        };
        let wins =
            buffers.par_iter_mut().enumerate().map(roll_out).reduce(Wins::default, Wins::plus);
        learners.par_iter_mut().for_each(|it| it.update(buffers, schedule, environment.simd()));
        wins
    }
}

/// The foe of a learning side that hardly ever wins.
fn overpowering_side(wins: Wins, learning: &[Side]) -> Option<Side> {
    let won = |side: &Side| wins.by_side[*side as usize];
    let weakest = learning.iter().copied().min_by_key(won)?;
    (won(&weakest) * HOPELESS_ODDS < wins.fights).then_some(weakest.other())
}
