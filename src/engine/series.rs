//! The endless, numbered run of fights that a seed gives a matchup.

use std::ops::Range;

use rayon::prelude::*;

use super::{Block, FightLog, Kernel, Profile, Purpose, Sentence, Tally, Workload};
use crate::ai::Lineup;
use crate::simd::{Seed, Simd};

/// The numbered fights of one lineup and seed. Fight `i` is the same however many others are played, and
/// on whichever thread.
pub struct Series<'a> {
    pub kernel: &'a dyn Kernel,
    pub lineup: &'a Lineup,
    pub seed: Seed,
    pub simd: Simd,
}

impl Series<'_> {
    /// Plays these fights, which start at a whole number of blocks, and tells `progress` as it goes.
    pub fn play(&self, fights: Range<u64>, progress: &(dyn Fn(u64) + Sync)) -> Tally {
        let players = self.lineup.players(&self.kernel.layout().points);
        (fights.start / self.block_size()..fights.end.div_ceil(self.block_size()))
            .into_par_iter()
            .map(|number| {
                let block = self.block(number, fights.end);
                let tally = self.kernel.play(block, self.simd, &players, Purpose::Results);
                progress(block.fights);
                tally
            })
            .reduce(Tally::default, Tally::merge)
    }

    /// Counts the work of the first fights, which must fit in one block.
    pub fn census(&self, fights: u64) -> Workload {
        let players = self.lineup.players(&self.kernel.layout().points);
        let mut workload = Workload::default();
        self.kernel.play(
            self.block(0, fights),
            self.simd,
            &players,
            Purpose::Census(&mut workload),
        );
        workload
    }

    /// Follows some fights turn by turn. They must fit in one block.
    pub fn profile(&self, fights: u64) -> Profile {
        let layout = self.kernel.layout();
        let mut profile = Profile::new(&layout.gauges);
        let players = self.lineup.players(&layout.points);
        self.kernel.play(
            self.block(0, fights),
            self.simd,
            &players,
            Purpose::Profile(&mut profile),
        );
        profile
    }

    pub fn replay(&self, fight: u64) -> FightLog {
        self.kernel
            .replay(self.block_up_to(fight), &self.lineup.players(&self.kernel.layout().points))
    }

    /// The first sentences of a replay, in memory that does not grow with the fight's length.
    pub fn replay_start(&self, fight: u64, sentences: usize) -> Vec<Sentence> {
        let players = self.lineup.players(&self.kernel.layout().points);
        self.kernel.replay_start(self.block_up_to(fight), &players, sentences)
    }

    /// The block whose last fight is this one.
    fn block_up_to(&self, fight: u64) -> Block {
        self.block(fight / self.block_size(), fight + 1)
    }

    /// A block, cut short at fight `end`.
    fn block(&self, number: u64, end: u64) -> Block {
        let first = number * self.block_size();
        Block {
            seed: self.seed.numbered(number),
            first,
            fights: self.block_size().min(end - first),
        }
    }

    pub fn block_size(&self) -> u64 {
        if self.lineup.has_policy() { Block::AI_FIGHTS } else { Block::FIGHTS }
    }
}
