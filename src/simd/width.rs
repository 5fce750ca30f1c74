//! How many bits a lane has. Rules are written once, and compiled for both widths, with the same dice.

use std::ops::Neg;

use fearless_simd::{
    i8x16, i8x32, i16x8, i16x32, mask8x32, mask16x32, prelude::*, u8x32, u32x8, u32x16,
};

use super::isa::Instructions;
use super::{Broadcast, WIDTH};

/// An instruction set and a width of lane: all that code on lanes is compiled for.
pub trait Isa: Copy {
    type Set: Instructions;
    type Vector: SimdInt<Self::Set, Mask = Self::Mask> + Neg<Output = Self::Vector>;
    type Mask: SimdMask<Self::Set, Ints = Self::Vector> + Select<Self::Vector>;

    /// The most that a lane holds.
    const MAX: i16;
    const IS_NARROW: bool = Self::MAX < i16::MAX;
    const IS_PORTABLE: bool = <Self::Set as Instructions>::IS_PORTABLE;

    fn of(set: Self::Set) -> Self;
    fn set(self) -> Self::Set;

    /// A value that does not fit loses its high bits.
    fn splat(self, value: i16) -> Self::Vector;
    fn lane(vector: &Self::Vector, lane: usize) -> &i16;
    fn widen(vector: Self::Vector) -> i16x32<Self::Set>;
    /// A value that does not fit becomes the nearest that does.
    fn narrow(vector: i16x32<Self::Set>) -> Self::Vector;
    fn spread(self, figure: &Broadcast) -> Self::Vector;

    /// The low byte of each lane. `of_bytes` converts back.
    fn bytes(vector: Self::Vector) -> u8x32<Self::Set>;
    fn of_bytes(bytes: u8x32<Self::Set>) -> Self::Vector;

    /// Fetches these rows of a page. A wide shuffle reaches 32 of them, and any other reaches 8.
    fn shuffle(self, page: &TablePage, rows: Self::Vector) -> Self::Vector;

    /// Runs `work` in a function of its own, which keeps rare or bulky code out of the hot loop.
    #[inline(always)]
    fn apart<R>(self, work: impl FnOnce() -> R) -> R {
        work.call_outlined(self.set())
    }
}

/// A closure that can be called in a function of its own.
///
/// rustc puts a method in the code-generation unit of its `Self` type. With the closure as `Self`, each
/// module's closures are compiled apart from the others', in parallel and only when they change.
trait Outlined<R>: FnOnce() -> R + Sized {
    #[inline(never)]
    fn call_outlined(self, set: impl Instructions) -> R {
        set.vectorize(self)
    }
}

impl<R, F: FnOnce() -> R> Outlined<R> for F {}

/// The first figures of a table, ready for either width.
#[derive(Clone, Debug, PartialEq)]
#[repr(C, align(16))]
pub struct TablePage {
    narrow: [i8; 16],
    wide: [i16; WIDTH],
}

impl TablePage {
    pub(super) fn new(figures: &[i16]) -> TablePage {
        let narrow = std::array::from_fn(|row| nearest_byte(figures[row]));
        TablePage { narrow, wide: std::array::from_fn(|row| figures[row]) }
    }
}

pub(super) fn nearest_byte(figure: i16) -> i8 {
    figure.clamp(i8::MIN.into(), i8::MAX.into()) as i8
}

/// By itself, an instruction set has lanes of 16 bits.
impl<T: Instructions> Isa for T {
    type Set = T;
    type Vector = i16x32<T>;
    type Mask = mask16x32<T>;
    const MAX: i16 = i16::MAX;

    #[inline(always)]
    fn of(set: T) -> T {
        set
    }

    #[inline(always)]
    fn set(self) -> T {
        self
    }

    #[inline(always)]
    fn splat(self, value: i16) -> i16x32<T> {
        i16x32::splat(self, value)
    }

    #[inline(always)]
    fn lane(vector: &i16x32<T>, lane: usize) -> &i16 {
        &vector.as_array()[lane]
    }

    #[inline(always)]
    fn widen(vector: i16x32<T>) -> i16x32<T> {
        vector
    }

    #[inline(always)]
    fn narrow(vector: i16x32<T>) -> i16x32<T> {
        vector
    }

    #[inline(always)]
    fn spread(self, figure: &Broadcast) -> i16x32<T> {
        u32x16::splat(self, figure.wide).bitcast()
    }

    #[inline(always)]
    fn bytes(vector: i16x32<T>) -> u8x32<T> {
        Narrow::narrow(vector << 8 >> 8).bitcast()
    }

    #[inline(always)]
    fn of_bytes(bytes: u8x32<T>) -> i16x32<T> {
        Narrow::widen(bytes.bitcast())
    }

    #[inline(always)]
    fn shuffle(self, page: &TablePage, rows: i16x32<T>) -> i16x32<T> {
        let bytes = (rows * 0x0202 + 0x0100).to_bytes();
        if T::WIDE_SHUFFLE {
            return i16x32::load_array_ref(self, &page.wide).swizzle_dyn(bytes);
        }
        let first = i16x8::from_slice(self, &page.wide[..8]);
        i16x32::block_splat(first).swizzle_dyn_within_blocks(bytes)
    }
}

/// Lanes of 8 bits, which take half the instructions and half the registers.
#[derive(Clone, Copy)]
pub struct Narrow<T>(T);

pub const NARROW_MAX: i16 = i8::MAX as i16;

/// Each byte's value as an `i16`, so that indexing narrow lanes can return a reference to one.
static WIDENED: [i16; 256] = {
    let (mut values, mut byte) = ([0; 256], 0);
    while byte < values.len() {
        values[byte] = byte as i8 as i16;
        byte += 1;
    }
    values
};

impl<T: Instructions> Isa for Narrow<T> {
    type Set = T;
    type Vector = i8x32<T>;
    type Mask = mask8x32<T>;
    const MAX: i16 = NARROW_MAX;

    #[inline(always)]
    fn of(set: T) -> Self {
        Narrow(set)
    }

    #[inline(always)]
    fn set(self) -> T {
        self.0
    }

    #[inline(always)]
    fn splat(self, value: i16) -> i8x32<T> {
        i8x32::splat(self.0, value as i8)
    }

    #[inline(always)]
    fn lane(vector: &i8x32<T>, lane: usize) -> &i16 {
        &WIDENED[usize::from(vector.as_array()[lane] as u8)]
    }

    #[inline(always)]
    fn widen(vector: i8x32<T>) -> i16x32<T> {
        let (low, high) = vector.simd.widen_i8x32(vector);
        low.combine(high)
    }

    #[inline(always)]
    fn narrow(vector: i16x32<T>) -> i8x32<T> {
        let (low, high) = vector.split();
        vector.simd.saturating_narrow_i16x16(low, high)
    }

    #[inline(always)]
    fn spread(self, figure: &Broadcast) -> i8x32<T> {
        u32x8::splat(self.0, figure.narrow).bitcast()
    }

    #[inline(always)]
    fn bytes(vector: i8x32<T>) -> u8x32<T> {
        vector.bitcast()
    }

    #[inline(always)]
    fn of_bytes(bytes: u8x32<T>) -> i8x32<T> {
        bytes.bitcast()
    }

    #[inline(always)]
    fn shuffle(self, page: &TablePage, rows: i8x32<T>) -> i8x32<T> {
        let page = i8x32::block_splat(i8x16::from_slice(self.0, &page.narrow));
        page.swizzle_dyn_within_blocks(rows.to_bytes())
    }
}
