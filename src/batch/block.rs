//! A block: the fights that share one stream of dice, and the unit of parallel work.

use super::ring::{Nobody, Record, Ring};
use super::tally::Outcome;
use super::{Contest, Layout, Sentence, Tally};
use crate::lanes::{Isa, Job, Portable, Seed, Simd, WIDTH, Xoshiro};

/// Fight `i` of a block is played in lane `i % WIDTH`.
#[derive(Clone, Copy)]
pub struct Block {
    pub seed: Seed,
    /// The index of its first fight.
    pub first: u64,
    pub fights: u64,
}

impl Block {
    /// Long enough that little time goes on waiting for the slowest lane.
    pub const FIGHTS: u64 = 512 * WIDTH as u64;

    pub(super) fn fights_in(self, lane: usize) -> u64 {
        self.fights.saturating_sub(lane as u64).div_ceil(WIDTH as u64)
    }
}

/// One fight, in words.
pub struct Story {
    pub winner: Outcome,
    pub turns: usize,
    pub sentences: Vec<Sentence>,
}

/// A [`Contest`] of any game, as the rest of the program sees it.
pub trait Kernel: Sync {
    fn layout(&self) -> &Layout;

    fn play(&self, block: Block, simd: Simd) -> Tally;

    /// Plays a block, and tells its last fight.
    fn replay(&self, block: Block) -> Story;
}

impl<C: Contest> Kernel for C {
    fn layout(&self) -> &Layout {
        Contest::layout(self)
    }

    fn play(&self, block: Block, simd: Simd) -> Tally {
        if self.layout().is_plain() {
            simd.run(Play::<_, true> { contest: self, block })
        } else {
            simd.run(Play::<_, false> { contest: self, block })
        }
    }

    fn replay(&self, block: Block) -> Story {
        let (isa, mut record) = (Portable::new(), Record::default());
        Ring::<_, _, _, false>::new(
            isa,
            self.layout(),
            block,
            Xoshiro::new(isa, block.seed),
            &mut record,
        )
        .play(self);
        Story {
            winner: record.winner,
            turns: record.turns,
            sentences: self.narrate(&record.events),
        }
    }
}

struct Play<'a, C, const PLAIN: bool> {
    contest: &'a C,
    block: Block,
}

impl<C: Contest, const PLAIN: bool> Job for Play<'_, C, PLAIN> {
    type Output = Tally;

    #[inline(always)]
    fn run<S: Isa>(self, isa: S) -> Tally {
        let Play { contest, block } = self;
        Ring::<_, _, _, PLAIN>::new(
            isa,
            contest.layout(),
            block,
            Xoshiro::new(isa, block.seed),
            Nobody,
        )
        .play(contest)
    }
}

/// Plays one fight on the given `(sides, face)` rolls. Panics unless it asks for exactly those.
#[cfg(test)]
pub fn play_scripted<C: Contest>(contest: &C, rolls: &[(i16, i16)]) -> (Tally, Vec<C::Event>) {
    use crate::lanes::{Dice, Lanes, Mask};

    struct Scripted<'a, 'b>(&'a mut std::slice::Iter<'b, (i16, i16)>);

    impl<S: Isa> Dice<S> for Scripted<'_, '_> {
        fn roll_two(&mut self, wanted: Mask<S>, sides: Lanes<S>) -> [Lanes<S>; 2] {
            [self.roll(wanted, sides), self.roll(wanted, sides)]
        }

        fn roll(&mut self, wanted: Mask<S>, sides: Lanes<S>) -> Lanes<S> {
            if !wanted.any() {
                // The highest face, so that a rule which used an unwanted roll would show it.
                return sides;
            }
            let &(expected, face) =
                self.0.next().unwrap_or_else(|| panic!("no roll for a d{}", sides[0]));
            assert_eq!(sides[0], expected, "the wrong die, with {} rolls to go", self.0.len());
            Lanes::all(sides.isa(), face)
        }
    }

    let (mut rolls, mut record) = (rolls.iter(), Record::default());
    let block = Block { seed: Seed(0), first: 0, fights: 1 };
    let ring = Ring::<_, _, _, false>::new(
        Portable::new(),
        contest.layout(),
        block,
        Scripted(&mut rolls),
        &mut record,
    );
    let tally = ring.play(contest);
    assert_eq!(rolls.as_slice(), [], "rolls were left over");
    (tally, record.events)
}
