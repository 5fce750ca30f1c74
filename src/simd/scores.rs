//! Sixteen real numbers for one fight, such as the logits of its choices or their gradients.
//!
//! Only exactly rounded operations are used, in a fixed order, so every instruction set gives the
//! same bits.

use std::ops::{Add, Div, Mul, Sub};

use fearless_simd::{f32x16, i16x16, i32x16, mask32x16, prelude::*};

use super::Isa;
use super::vector::lanewise;

pub const SCORES: usize = 16;
/// 2 to this power is as good as nothing, and still far from the slow, denormal numbers.
const LOWEST_POWER: f32 = -40.0;

/// Sixteen real numbers as they are stored, in one cache line.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub struct ScoreRow(pub [f32; SCORES]);

/// A [`ScoreRow`] in registers.
#[derive(Clone, Copy)]
pub struct Scores<S: Isa>(pub(super) f32x16<S::Set>);

/// Sixteen scores in fixed point, which take half the memory.
#[derive(Clone, Copy, Default, PartialEq)]
#[repr(align(32))]
pub struct QuantizedRow(pub [i16; SCORES]);

/// A [`QuantizedRow`] in a register.
#[derive(Clone, Copy)]
pub struct QuantizedScores<S: Isa>(i16x16<S::Set>);

impl<S: Isa> QuantizedScores<S> {
    #[inline(always)]
    pub fn load(isa: S, row: &QuantizedRow) -> Self {
        QuantizedScores(i16x16::load_array_ref(isa.set(), &row.0))
    }

    #[inline(always)]
    pub fn row(self) -> QuantizedRow {
        QuantizedRow(self.0.to_array())
    }

    /// The nearest whole numbers that 16 bits hold.
    #[inline(always)]
    pub fn rounded(scores: Scores<S>) -> Self {
        lanewise!({
            let whole: i32x16<S::Set> = scores.0.round_ties_even().to_int();
            let (low, high) = whole.split();
            QuantizedScores(whole.simd.saturating_narrow_i32x8(low, high))
        })
    }

    #[inline(always)]
    pub fn real(self) -> Scores<S> {
        lanewise!({
            let (low, high) = self.0.simd.widen_i16x16(self.0);
            Scores(low.combine(high).to_float())
        })
    }

    #[inline(always)]
    pub fn saturating_add(self, other: Self) -> Self {
        lanewise!(QuantizedScores(self.0.saturating_add(other.0)))
    }
}

/// An approximation of `2^power`: exact at whole numbers, and straight between them.
#[inline(always)]
pub fn rough_exp2(power: f32) -> f32 {
    f32::from_bits(((power.clamp(LOWEST_POWER, -LOWEST_POWER) + 127.0) * (1 << 23) as f32) as u32)
}

impl<S: Isa> Scores<S> {
    #[inline(always)]
    pub fn all(isa: S, value: f32) -> Self {
        Scores(f32x16::splat(isa.set(), value))
    }

    #[inline(always)]
    pub fn isa(self) -> S {
        S::of(self.0.simd)
    }

    #[inline(always)]
    pub fn load(isa: S, row: &ScoreRow) -> Self {
        Scores(f32x16::load_array_ref(isa.set(), &row.0))
    }

    #[inline(always)]
    pub fn row(self) -> ScoreRow {
        ScoreRow(self.0.to_array())
    }

    /// The scores whose bit is set, and `other` in place of the rest.
    #[inline(always)]
    pub fn keep(self, bits: u16, other: f32) -> Self {
        let isa = self.0.simd;
        lanewise!(Scores(
            mask32x16::from_bitmask(isa, bits.into()).select(self.0, f32x16::splat(isa, other))
        ))
    }

    #[inline(always)]
    pub fn highest(self) -> f32 {
        lanewise!(self.0.reduce_max())
    }

    /// A bit for each score that is at least `bound`.
    #[inline(always)]
    pub fn reaching(self, bound: f32) -> u16 {
        lanewise!(self.0.simd_ge(bound).to_bitmask() as u16)
    }

    /// [`rough_exp2`] of each score. None may be above 0.
    #[inline(always)]
    pub fn rough_exp2(self) -> Self {
        lanewise!({
            let bits: i32x16<S::Set> =
                ((self.0.max(LOWEST_POWER) + 127.0) * (1 << 23) as f32).to_int();
            Scores(bits.bitcast())
        })
    }

    /// Each score plus all before it.
    #[inline(always)]
    pub fn running_sums(self) -> Self {
        lanewise!({
            let sums = self.0 + self.0.shift_elements_right::<1>(0.0);
            let sums = sums + sums.shift_elements_right::<2>(0.0);
            let sums = sums + sums.shift_elements_right::<4>(0.0);
            Scores(sums + sums.shift_elements_right::<8>(0.0))
        })
    }

    #[inline(always)]
    pub fn sum(self) -> f32 {
        lanewise!({
            let (low, high) = self.0.split();
            let (low, high) = (low + high).split();
            let [a, b, c, d] = (low + high).to_array();
            (a + c) + (b + d)
        })
    }

    /// The scores at whose places `other` is above 0, and 0 in place of the rest.
    #[inline(always)]
    pub fn where_positive(self, other: Self) -> Self {
        lanewise!(Scores(other.0.simd_gt(0.0).select(self.0, f32x16::splat(self.0.simd, 0.0))))
    }

    #[inline(always)]
    pub fn sqrt(self) -> Self {
        lanewise!(Scores(self.0.sqrt()))
    }
}

macro_rules! operators {
    ($($operator:ident $name:ident),*) => {$(
        impl<S: Isa> $operator for Scores<S> {
            type Output = Self;
            #[inline(always)]
            fn $name(self, other: Self) -> Self {
                lanewise!(Scores(self.0.$name(other.0)))
            }
        }
        impl<S: Isa> $operator<f32> for Scores<S> {
            type Output = Self;
            #[inline(always)]
            fn $name(self, other: f32) -> Self {
                lanewise!(Scores(self.0.$name(other)))
            }
        }
    )*};
}
operators!(Add add, Sub sub, Mul mul, Div div);
