//! A number, or a yes or no, for each fight.

use std::ops::{Add, AddAssign, BitAnd, BitOr, Index, Mul, Neg, Not, Shl, Shr, Sub, SubAssign};

use fearless_simd::{i16x32, prelude::*};

use super::isa::Instructions;
use super::width::nearest_byte;
use super::{Isa, WIDTH};

macro_rules! lanewise {
    ($operation:expr) => {
        <<S as $crate::simd::Isa>::Set as $crate::simd::isa::Instructions>::lanewise(
            #[inline(always)]
            || $operation,
        )
    };
}
pub(super) use lanewise;

/// One number for each fight. `+`, `-` and `*` wrap: a game's compiler proves that they need not.
#[derive(Clone, Copy)]
pub struct Lanes<S: Isa>(pub(super) S::Vector);

/// One yes or no for each fight.
#[derive(Clone, Copy)]
pub struct Mask<S: Isa>(S::Mask);

/// The right-hand side of an operation: lanes, or one number for them all.
pub trait Operand<S: Isa>: Copy {
    /// Call this inside the operation that uses it, so that the portable path makes one call for both.
    fn spread(self, isa: S) -> Lanes<S>;
}

impl<S: Isa> Operand<S> for Lanes<S> {
    #[inline(always)]
    fn spread(self, _: S) -> Lanes<S> {
        self
    }
}

impl<S: Isa> Operand<S> for i16 {
    #[inline(always)]
    fn spread(self, isa: S) -> Lanes<S> {
        Lanes(isa.splat(self))
    }
}

/// A constant for inner loops. It is repeated to fill a word, which is quicker to copy to every lane.
#[derive(Clone)]
pub struct Broadcast {
    pub(super) wide: u32,
    pub(super) narrow: u32,
}

impl Broadcast {
    /// Narrow lanes get the nearest figure that fits.
    pub fn of_figure(figure: i16) -> Broadcast {
        Broadcast {
            narrow: Broadcast::of_bits(nearest_byte(figure).into()).narrow,
            ..Broadcast::of_bits(figure)
        }
    }

    /// Narrow lanes get the low eight bits.
    pub fn of_bits(bits: i16) -> Broadcast {
        Broadcast {
            wide: u32::from(bits as u16) * 0x0001_0001,
            narrow: u32::from(bits as u8) * 0x0101_0101,
        }
    }

    pub fn value(&self) -> i16 {
        self.wide as i16
    }
}

impl<S: Isa> Operand<S> for &Broadcast {
    #[inline(always)]
    fn spread(self, isa: S) -> Lanes<S> {
        Lanes(isa.spread(self))
    }
}

macro_rules! binary {
    ($($(#[$doc:meta])* $vis:vis $name:ident -> $result:ident = $inner:ident;)*) => {$(
        $(#[$doc])*
        #[inline(always)]
        $vis fn $name(self, other: impl Operand<S>) -> $result<S> {
            lanewise!($result(self.0.$inner(other.spread(self.isa()).0)))
        }
    )*};
}

impl<S: Isa> Lanes<S> {
    #[inline(always)]
    pub fn all(isa: S, value: i16) -> Self {
        lanewise!(Lanes(isa.splat(value)))
    }

    #[inline(always)]
    pub fn new(isa: S, values: [i16; WIDTH]) -> Self {
        Lanes(S::narrow(i16x32::load_array(isa.set(), values)))
    }

    #[inline(always)]
    pub fn isa(self) -> S {
        S::of(self.0.token())
    }

    #[inline(always)]
    pub fn values(&self) -> [i16; WIDTH] {
        S::widen(self.0).to_array()
    }

    binary! {
        pub min -> Lanes = min;
        pub max -> Lanes = max;
        pub saturating_add -> Lanes = saturating_add;
        pub above -> Mask = simd_gt;
        pub below -> Mask = simd_lt;
        pub equals -> Mask = simd_eq;
    }

    #[inline(always)]
    pub fn at_least(self, other: impl Operand<S>) -> Mask<S> {
        lanewise!(Mask(!self.0.simd_lt(other.spread(self.isa()).0)))
    }

    #[inline(always)]
    pub fn at_most(self, other: impl Operand<S>) -> Mask<S> {
        lanewise!(Mask(!self.0.simd_gt(other.spread(self.isa()).0)))
    }

    #[inline(always)]
    pub fn clamp(self, min: i16, max: i16) -> Self {
        self.max(min).min(max)
    }

    /// Where any of these bits is set. The sign bit is ignored.
    #[inline(always)]
    pub fn has(self, bits: i16) -> Mask<S> {
        let isa = self.isa();
        lanewise!(Mask((self.0 & isa.splat(bits & S::MAX)).simd_gt(isa.splat(0))))
    }

    /// These values under the mask, and 0 elsewhere.
    #[inline(always)]
    pub fn when(self, mask: Mask<S>) -> Self {
        lanewise!(Lanes(self.0 & mask.0.to_vector()))
    }

    /// 0 under the mask, and these values elsewhere.
    #[inline(always)]
    pub fn unless(self, mask: Mask<S>) -> Self {
        lanewise!(Lanes(self.0 & !mask.0.to_vector()))
    }

    /// Replaces the values under the mask.
    #[inline(always)]
    pub fn set(&mut self, mask: Mask<S>, value: impl Operand<S>) {
        *self = mask.select(value, *self);
    }

    /// Adds 1 under the mask.
    #[inline(always)]
    pub fn count(&mut self, mask: Mask<S>) {
        *self = lanewise!(Lanes(self.0 - mask.0.to_vector()));
    }

    #[inline(always)]
    pub fn widen(self) -> Lanes<S::Set> {
        Lanes(S::widen(self.0))
    }

    #[inline(always)]
    pub(super) fn narrow(wide: Lanes<S::Set>) -> Self {
        Lanes(S::narrow(wide.0))
    }

    /// The high 16 bits of each product, with both sides read as unsigned.
    #[inline(always)]
    pub fn mul_high(self, other: impl Operand<S>) -> Self {
        lanewise!({
            let (own, other) = (S::widen(self.0), S::widen(other.spread(self.isa()).0));
            Lanes(S::narrow(own.simd.mul_high(own.bitcast(), other.bitcast()).bitcast()))
        })
    }

    /// Takes each lane as a percentage from 1 to 100, and gives about that share of `whole`, but at
    /// least 1.
    #[inline(always)]
    pub fn share_of(self, whole: i16) -> Self {
        const PERCENT: i16 = (u16::MAX / 100) as i16;
        (self * PERCENT).mul_high(whole) + 1
    }

    /// Where `self × factor` exceeds `other × other_factor`, exactly. None may be negative.
    #[inline(always)]
    pub fn product_above(self, factor: Self, other: Self, other_factor: Self) -> Mask<S> {
        let (high, other_high) = (self.mul_high(factor), other.mul_high(other_factor));
        // Adding the sign bit makes a signed comparison order unsigned numbers.
        let low_above = (self * factor + i16::MIN).above(other * other_factor + i16::MIN);
        high.above(other_high) | (high.equals(other_high) & low_above)
    }
}

impl<S: Isa> Mask<S> {
    /// Lane `i` is set if bit `i` is.
    #[inline(always)]
    pub fn from_bits(isa: S, bits: u32) -> Self {
        lanewise!(Mask(S::Mask::from_bitmask(isa.set(), bits.into())))
    }

    #[inline(always)]
    pub fn everywhere(isa: S, value: bool) -> Self {
        lanewise!(Mask(S::Mask::splat(isa.set(), value)))
    }

    #[inline(always)]
    pub fn bits(self) -> u32 {
        lanewise!(self.0.to_bitmask() as u32)
    }

    #[inline(always)]
    pub fn is_set(self, lane: usize) -> bool {
        self.bits() >> lane & 1 == 1
    }

    #[inline(always)]
    pub fn any(self) -> bool {
        lanewise!(self.0.any_true())
    }

    /// How many lanes are set.
    #[inline(always)]
    pub fn count(self) -> u32 {
        self.bits().count_ones()
    }

    /// Takes out the lanes that share the first one's value, and gives that value and those lanes.
    #[inline(always)]
    pub fn take_alike(&mut self, values: Lanes<S>) -> Option<(usize, Self)> {
        let value = values[self.lanes().next()?];
        let alike = *self & values.equals(value);
        *self = *self & !alike;
        Some((value as usize, alike))
    }

    /// The numbers of the lanes that are set.
    #[inline(always)]
    pub fn lanes(self) -> impl Iterator<Item = usize> {
        lanes_in(self.bits())
    }

    #[inline(always)]
    pub fn select(self, yes: impl Operand<S>, no: impl Operand<S>) -> Lanes<S> {
        let isa = S::of(self.0.token());
        lanewise!(Lanes(self.0.select(yes.spread(isa).0, no.spread(isa).0)))
    }

    /// `value` under the mask, and 0 elsewhere.
    #[inline(always)]
    pub fn then(self, value: impl Operand<S>) -> Lanes<S> {
        lanewise!(Lanes(value.spread(S::of(self.0.token())).0 & self.0.to_vector()))
    }
}

/// The numbers of the lanes whose bits are set.
#[inline(always)]
pub fn lanes_in(mut bits: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lane = (bits != 0).then(|| bits.trailing_zeros() as usize % WIDTH);
        bits &= bits.wrapping_sub(1);
        lane
    })
}

impl<S: Isa> Index<usize> for Lanes<S> {
    type Output = i16;

    #[inline(always)]
    fn index(&self, lane: usize) -> &i16 {
        S::lane(&self.0, lane)
    }
}

macro_rules! operators {
    ($($operator:ident $name:ident $(, $assign:ident $assign_name:ident)?;)*) => {$(
        impl<S: Isa, T: Operand<S>> $operator<T> for Lanes<S> {
            type Output = Self;
            #[inline(always)]
            fn $name(self, other: T) -> Self {
                lanewise!(Lanes(self.0.$name(other.spread(self.isa()).0)))
            }
        }
        $(impl<S: Isa, T: Operand<S>> $assign<T> for Lanes<S> {
            #[inline(always)]
            fn $assign_name(&mut self, other: T) {
                *self = self.$name(other);
            }
        })?
    )*};
}
operators! {
    Add add, AddAssign add_assign;
    Sub sub, SubAssign sub_assign;
    Mul mul;
    BitAnd bitand;
    BitOr bitor;
}

/// Forwards an operator to the wrapped vector.
macro_rules! forward {
    ($($type:ident: $operator:path, $name:ident($($other:ident: $other_type:ty => $inner:expr)?);)*) => {$(
        impl<S: Isa> $operator for $type<S> {
            type Output = Self;
            #[inline(always)]
            fn $name(self $(, $other: $other_type)?) -> Self {
                lanewise!($type(self.0.$name($($inner)?)))
            }
        }
    )*};
}
forward! {
    Lanes: Neg, neg();
    Lanes: Not, not();
    Lanes: Shl<u32>, shl(bits: u32 => bits);
    Lanes: Shr<u32>, shr(bits: u32 => bits);
    Mask: Not, not();
    Mask: BitAnd, bitand(other: Self => other.0);
    Mask: BitOr, bitor(other: Self => other.0);
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::simd::Portable;

    #[test]
    fn products_compare_exactly_beyond_16_bits() {
        let figures = [0, 1, 255, 256, 3333, 9998, 9999];
        let all = |value| Lanes::all(Portable::new(), value);
        for (a, b) in figures.iter().flat_map(|&a| figures.map(|b| (a, b))) {
            for (c, d) in figures.iter().flat_map(|&c| figures.map(|d| (c, d))) {
                let expected = i32::from(a) * i32::from(b) > i32::from(c) * i32::from(d);
                let found = all(a).product_above(all(b), all(c), all(d)).any();
                assert_eq!(found, expected, "{a}×{b} > {c}×{d}");
            }
        }
    }
}
