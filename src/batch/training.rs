//! Rounds of practice fights, between which the students improve their policies.

use std::sync::Arc;

use clap::ValueEnum;
use rayon::prelude::*;

use super::{Block, Kernel, Lineup, Mind, Player, Purpose, Tally};
use crate::lanes::{Seed, Simd};
use crate::tactics::{Foe, Notebook, Policy, Side, Student};

/// The share of the rounds, at the end, whose policies are averaged; and how many are.
const AVERAGED_SHARE: f32 = 0.15;
const AVERAGED_POLICIES: u64 = 8;
/// A learner that wins less than one fight in so many meets a weakened foe in the next round, during
/// this first share of the practice.
const HOPELESS_ODDS: u64 = 20;
const HANDICAPPED_SHARE: f32 = 0.5;
/// A block of practice ends when so many fights have. The rest go on in the next round.
const FIGHTS_A_BLOCK: usize = 128;
/// A fight with more choices than this counts for more than one, so that long ones take no longer.
const CHOICES_A_FIGHT: u64 = 100;

/// How long the AI practises. It is set in fights, so that a result is the same on any machine.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum, serde::Serialize, serde::Deserialize,
)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Effort {
    /// For a first look
    Quick,
    /// For most questions
    #[default]
    Normal,
    /// For close calls
    Deep,
}

impl Effort {
    /// The practice fights of a learner that plays so many sides.
    pub(crate) fn fights(self, sides: usize) -> u64 {
        // Two rich builds go on finding answers to each other for about this long.
        let is_longer = self == Effort::Normal && sides == 2;
        if is_longer { self.study_fights(1) / 2 } else { self.study_fights(sides) }
    }

    /// The same for a study, which needs hundreds of learners.
    pub(crate) fn study_fights(self, sides: usize) -> u64 {
        // Against fixed play a fight holds fewer choices, and the score shows every mistake, since
        // the foe makes none to offset it.
        [16_384, 98_304, 1_310_720][self as usize] * [0, 3, 1][sides]
    }

    /// The blocks of a round, which can be played side by side.
    fn blocks(self) -> u64 {
        [1, 2, 8][self as usize]
    }
}

/// One learner's practice.
pub struct Training<'a> {
    pub kernel: &'a dyn Kernel,
    pub seed: Seed,
    pub simd: Simd,
    /// Sets the size of a round.
    pub effort: Effort,
    pub fights: u64,
}

impl Training<'_> {
    /// Lets these sides learn, from their policy in `start` if they have one. Any other side plays
    /// on as in `start`.
    pub fn run(&self, start: &Lineup, sides: &[Side], progress: &(dyn Fn(u64) + Sync)) -> Lineup {
        let (layout, blocks) = (self.kernel.layout(), self.effort.blocks());
        let foe = if sides.len() > 1 { Foe::Learning } else { Foe::Fixed };
        let enrol = |number: usize| {
            let (menu, seed) =
                (&layout.menus[number], self.seed.named("weights").numbered(number as u64));
            let policy = start.policy(number).cloned().unwrap_or_else(|| Policy::blank(menu, seed));
            Student::new(number, menu, policy, foe)
        };
        let mut students: Vec<Student> = layout.menus_of(sides).map(enrol).collect();
        let mut notebooks: Vec<Notebook> = (0..blocks)
            .map(|_| Notebook::new(layout.clock, layout.menus.len(), FIGHTS_A_BLOCK))
            .collect();
        let (all, mut done, mut keeps) = (self.fights, 0, 0);
        let mut weakened = None;
        while done < all {
            let stage = done as f32 / all as f32;
            let mut players = start.players(layout);
            for student in &students {
                players[student.menu] = Player::Student(&student.policy);
            }
            let tallies = notebooks.par_iter_mut().enumerate().map(|(number, notebook)| {
                let seed = self.seed.numbered(done).numbered(number as u64);
                notebook.turn_page(seed.named("choices"));
                let block = Block { seed, first: 0, fights: u64::MAX };
                let purpose = Purpose::Practice { notebook, weakened };
                let tally = self.kernel.play(block, self.simd, &players, purpose);
                notebook.review();
                tally
            });
            let tally = tallies.reduce(Tally::default, Tally::merge);
            weakened = overpowering(&tally, sides).filter(|_| stage < HANDICAPPED_SHARE);
            students
                .par_iter_mut()
                .for_each(|student| student.study(&notebooks, 1.0 - stage, self.simd));

            let choices: u64 = notebooks.iter().map(Notebook::choices).sum();
            let fights = tally.fights().max(choices / CHOICES_A_FIGHT).min(all - done);
            done += fights;
            progress(fights);
            if stage >= 1.0 - AVERAGED_SHARE * (1.0 - keeps as f32 / AVERAGED_POLICIES as f32) {
                students.iter_mut().for_each(Student::keep);
                keeps += 1;
            }
        }
        let mut lineup = start.clone();
        for student in students {
            let menu = student.menu;
            lineup.0[menu] = Mind::Policy(Arc::new(student.graduate()));
        }
        lineup
    }
}

/// The foe of a learner that hardly ever wins, and so has nothing to learn from.
fn overpowering(tally: &Tally, learning: &[Side]) -> Option<Side> {
    let wins = |side: &Side| tally.count(Some(*side));
    let weakest = learning.iter().copied().min_by_key(wins)?;
    (wins(&weakest) * HOPELESS_ODDS < tally.fights()).then_some(weakest.other())
}
