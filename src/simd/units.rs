//! A network's 32 hidden units for one fight, as whole numbers, which are quicker than real ones.

use fearless_simd::{f32x16, i16x16, i16x32, i32x8, i32x16, prelude::*};

use super::vector::lanewise;
use super::{Isa, Scores};

const PAIRS: usize = 16;

/// The 32 units as they are stored, two to a word.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub struct UnitRow([i32; PAIRS]);

/// The weights of eight outputs, transposed so that they are all computed at once.
#[derive(Clone, Default)]
#[repr(align(64))]
pub struct Panel([[i32; Panel::OUTPUTS]; PAIRS]);

/// A [`UnitRow`] in registers.
#[derive(Clone, Copy)]
pub struct Units<S: Isa>(i16x32<S::Set>);

impl<S: Isa> Units<S> {
    #[inline(always)]
    pub fn load(isa: S, row: &UnitRow) -> Self {
        Units(i32x16::load_array_ref(isa.set(), &row.0).bitcast())
    }

    #[inline(always)]
    pub fn row(self) -> UnitRow {
        UnitRow(self.0.bitcast::<i32x16<S::Set>>().to_array())
    }

    /// The nearest whole numbers that 16 bits hold.
    #[inline(always)]
    pub fn rounded([low, high]: [Scores<S>; 2]) -> Self {
        lanewise!({
            let [low, high] = [whole::<S>(low.0), whole::<S>(high.0)];
            Units(low.simd.saturating_narrow_i32x16(low, high))
        })
    }

    #[inline(always)]
    pub fn real(self) -> [Scores<S>; 2] {
        lanewise!({
            let (low, high) = self.0.simd.widen_i16x32(self.0);
            [Scores(low.to_float()), Scores(high.to_float())]
        })
    }

    #[inline(always)]
    pub fn saturating_add(self, other: Self) -> Self {
        lanewise!(Units(self.0.saturating_add(other.0)))
    }

    /// The ReLU: each unit, or 0 if it is negative.
    #[inline(always)]
    pub fn rectified(self) -> Self {
        lanewise!(Units(self.0.max(0)))
    }

    #[inline(always)]
    pub fn dot(self, other: Self) -> f32 {
        lanewise!(self.0.simd.pairwise_dot_product_i16x32(self.0, other.0).reduce_sum() as f32)
    }
}

#[inline(always)]
fn whole<S: Isa>(real: f32x16<S::Set>) -> i32x16<S::Set> {
    real.round_ties_even().to_int()
}

impl Panel {
    pub const OUTPUTS: usize = 8;

    #[inline(always)]
    pub fn set(&mut self, output: usize, weights: &UnitRow) {
        for (pairs, &pair) in self.0.iter_mut().zip(&weights.0) {
            pairs[output] = pair;
        }
    }

    /// The outputs of one panel or two, and 0 for the rest.
    #[inline(always)]
    pub fn outputs<S: Isa>(isa: S, panels: &[Panel], units: &UnitRow) -> Scores<S> {
        lanewise!({
            let set = isa.set();
            let [mut low, mut high] = [i32x8::splat(set, 0); 2];
            if let [first, second] = panels {
                for (at, &pair) in units.0.iter().enumerate() {
                    low += first.products(isa, at, pair);
                    high += second.products(isa, at, pair);
                }
            } else {
                for (at, &pair) in units.0.iter().enumerate() {
                    low += panels[0].products(isa, at, pair);
                }
            }
            Scores(low.combine(high).to_float())
        })
    }

    /// What one pair of units adds to each output.
    #[inline(always)]
    fn products<S: Isa>(&self, isa: S, at: usize, pair: i32) -> i32x8<S::Set> {
        let set = isa.set();
        let weights: i16x16<S::Set> = i32x8::load_array_ref(set, &self.0[at]).bitcast();
        set.pairwise_dot_product_i16x16(weights, i32x8::splat(set, pair).bitcast())
    }
}
