//! Dice for every lane, from xoshiro256++ in vector registers.

use fearless_simd::{prelude::*, u64x8};
use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{Rng, SeedableRng};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::vector::lanewise;
use super::{Isa, Lanes, Mask};

/// Names a stream of dice. XXH3 is specified, so a name means the same under every compiler.
#[derive(Clone, Copy, Debug)]
pub struct Seed(pub u64);

impl Seed {
    /// The stream that this one keeps for a purpose.
    pub fn named(self, purpose: &str) -> Seed {
        Seed(xxh3_64_with_seed(purpose.as_bytes(), self.0))
    }

    /// One of a numbered family of streams.
    pub fn numbered(self, number: u64) -> Seed {
        Seed(xxh3_64_with_seed(&number.to_le_bytes(), self.0))
    }
}

/// Where a fight's rolls come from. Only the lanes in `wanted` use their result.
pub trait Dice<S: Isa> {
    /// Rolls a die with each lane's number of sides, at most 100.
    fn roll(&mut self, wanted: Mask<S>, sides: Lanes<S>) -> Lanes<S>;

    /// Rolls two dice of at most 20 sides.
    fn roll_two(&mut self, wanted: Mask<S>, sides: Lanes<S>) -> [Lanes<S>; 2];
}

impl<S: Isa> Dice<S> for &mut (dyn Dice<S> + '_) {
    fn roll(&mut self, wanted: Mask<S>, sides: Lanes<S>) -> Lanes<S> {
        (**self).roll(wanted, sides)
    }

    fn roll_two(&mut self, wanted: Mask<S>, sides: Lanes<S>) -> [Lanes<S>; 2] {
        (**self).roll_two(wanted, sides)
    }
}

/// Eight xoshiro256++ generators, whose 64-bit outputs serve four lanes each.
///
/// A die is the high half of 16 random bits times its sides, and the low half can make a second.
/// Each face, or pair of faces, has a chance within 1/65,536 of fair.
pub struct Xoshiro<S: Isa> {
    state: [u64x8<S>; 4],
}

impl<S: Isa> Xoshiro<S> {
    #[inline(always)]
    pub fn new(isa: S, seed: Seed) -> Self {
        let [a, b, c, d] = state_words(seed);
        let state = [a.simd_into(isa), b.simd_into(isa), c.simd_into(isa), d.simd_into(isa)];
        Xoshiro { state }
    }

    /// Sixteen random bits for each lane.
    #[inline(always)]
    pub fn draw(&mut self) -> Lanes<S> {
        lanewise!({
            let [a, b, c, d] = self.state;
            let output = rotate_left(a + d, 23) + a;
            let (c, d) = (c ^ a, d ^ b);
            self.state = [a ^ d, b ^ c, c ^ (b << 17), rotate_left(d, 45)];
            Lanes(output.bitcast())
        })
    }
}

#[inline(always)]
fn rotate_left<S: Isa>(words: u64x8<S>, bits: u32) -> u64x8<S> {
    (words << bits) | (words >> (64 - bits))
}

/// Word `w` of generator `g` is at `[w][g]`.
fn state_words(seed: Seed) -> [[u64; 8]; 4] {
    let mut source = SplitMix64::seed_from_u64(seed.0);
    std::array::from_fn(|_| std::array::from_fn(|_| source.next_u64()))
}

impl<S: Isa> Dice<S> for Xoshiro<S> {
    #[inline(always)]
    fn roll(&mut self, _: Mask<S>, sides: Lanes<S>) -> Lanes<S> {
        self.draw().mul_high(sides) + 1
    }

    #[inline(always)]
    fn roll_two(&mut self, _: Mask<S>, sides: Lanes<S>) -> [Lanes<S>; 2] {
        let bits = self.draw();
        [bits.mul_high(sides) + 1, (bits * sides).mul_high(sides) + 1]
    }
}

#[cfg(test)]
mod tests {
    use rand_xoshiro::Xoshiro256PlusPlus;
    use statrs::distribution::{ChiSquared, ContinuousCDF};

    use super::*;
    use crate::lanes::{Job, Portable, Simd, WIDTH};

    struct Draws(Seed);

    impl Job for Draws {
        type Output = Vec<[i16; WIDTH]>;
        #[inline(always)]
        fn run<S: Isa>(self, isa: S) -> Self::Output {
            let mut dice = Xoshiro::new(isa, self.0);
            (0..100).map(|_| *dice.draw().values()).collect()
        }
    }

    #[test]
    fn every_instruction_set_matches_rand_xoshiro() {
        let words = state_words(Seed(7));
        let mut references: [_; 8] = std::array::from_fn(|generator| {
            let byte = |at: usize| words[at / 8][generator].to_le_bytes()[at % 8];
            Xoshiro256PlusPlus::from_seed(std::array::from_fn(byte))
        });
        let expected: Vec<[i16; WIDTH]> = (0..100)
            .map(|_| {
                let outputs = references.each_mut().map(|reference| reference.next_u64());
                std::array::from_fn(|lane| (outputs[lane / 4] >> (16 * (lane % 4))) as i16)
            })
            .collect();
        for simd in Simd::available() {
            assert_eq!(simd.run(Draws(Seed(7))), expected, "{simd}");
        }
    }

    /// Fails one time in 100,000 for fair counts.
    fn assert_even(counts: &[f64], what: &str) {
        let expected = counts.iter().sum::<f64>() / counts.len() as f64;
        let chi_square: f64 = counts.iter().map(|n| (n - expected).powi(2) / expected).sum();
        let limit = ChiSquared::new(counts.len() as f64 - 1.0).unwrap().inverse_cdf(0.99999);
        assert!(chi_square < limit, "{what}: {chi_square} against {limit}");
    }

    fn rolls(sides: i16, count: usize) -> Vec<[i16; WIDTH]> {
        let isa = Portable::new();
        let mut dice = Xoshiro::new(isa, Seed(1).numbered(sides as u64));
        (0..count)
            .map(|_| *(dice.roll(Mask::everywhere(isa, true), Lanes::all(isa, sides)) - 1).values())
            .collect()
    }

    #[test]
    fn every_die_size_is_fair() {
        for sides in 2..=100 {
            let mut counts = vec![0.0; sides as usize];
            rolls(sides, 5000).as_flattened().iter().for_each(|&face| counts[face as usize] += 1.0);
            assert_even(&counts, &format!("d{sides}"));
        }
    }

    #[test]
    fn no_two_lanes_are_correlated_in_one_roll_or_from_one_to_the_next() {
        let rolls = rolls(4, 20_000);
        for (a, b, lag) in
            (0..WIDTH * WIDTH * 2).map(|at| (at % WIDTH, at / WIDTH % WIDTH, at / WIDTH / WIDTH))
        {
            if lag == 1 || a < b {
                let mut counts = [0.0; 16];
                rolls
                    .windows(2)
                    .for_each(|two| counts[(two[0][a] * 4 + two[lag][b]) as usize] += 1.0);
                assert_even(&counts, &format!("lanes {a} and {b}, {lag} rolls apart"));
            }
        }
    }

    #[test]
    fn dice_are_fair_alone_and_in_pairs() {
        let isa = Portable::new();
        for (sides, share_a_draw) in [(2, false), (6, false), (100, false), (10, true), (20, true)]
        {
            let mut dice = Xoshiro::new(isa, Seed(1));
            let (all, die) = (Mask::everywhere(isa, true), Lanes::all(isa, sides));
            let mut counts = vec![0.0; (sides * sides) as usize];
            for _ in 0..5000 {
                let [first, second] = if share_a_draw {
                    dice.roll_two(all, die)
                } else {
                    [dice.roll(all, die), dice.roll(all, die)]
                };
                let pair = (first - 1) * sides + second - 1;
                pair.values().iter().for_each(|&pair| counts[pair as usize] += 1.0);
            }
            assert_even(&counts, &format!("two d{sides}"));
        }
    }
}
