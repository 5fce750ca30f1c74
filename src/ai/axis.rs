//! One number that the AI observes, and how it is sorted into buckets.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use crate::simd::{Broadcast, Isa, Lanes, Portable};
use crate::tactics::Slot;

/// The hash of a name, by which what was learned in one matchup is found in another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Name(u64);

impl Name {
    pub fn of(text: &str) -> Name {
        Name(xxh3_64(text.as_bytes()))
    }

    /// The name of one of several things that would have this one. The first keeps it.
    pub(super) fn variant(self, nth: usize) -> Name {
        Name(self.0.wrapping_add(nth as u64))
    }
}

/// A number of the state, with a name that means the same in every matchup of its game.
#[derive(Clone, Copy, PartialEq)]
pub struct Quantity {
    pub slot: Slot,
    pub(super) name: Name,
    /// The bits of the slot that hold it.
    pub(super) bits: i16,
    /// The place of the lowest of them.
    shift: u8,
    /// What is taken off their value.
    origin: i16,
}

impl Quantity {
    pub fn new(slot: Slot, name: &str) -> Quantity {
        Quantity { slot, name: Name::of(name), bits: !0, shift: 0, origin: 0 }
    }

    /// A number that is kept in some neighbouring bits of a slot.
    pub fn in_bits(slot: Slot, bits: i16, name: &str) -> Quantity {
        Quantity { bits, shift: bits.trailing_zeros() as u8, ..Quantity::new(slot, name) }
    }

    /// A number that tells apart the choosers who share a policy.
    pub fn constant(value: i16, name: &str) -> Quantity {
        Quantity::new(Slot(0), name).fixed_at(value)
    }

    /// How far this quantity is above `origin`.
    pub fn less(self, origin: i16) -> Quantity {
        Quantity { origin, ..self }
    }

    fn fixed_at(self, value: i16) -> Quantity {
        Quantity { bits: 0, shift: 0, origin: -value, ..self }
    }
}

/// The division of a range of numbers into buckets.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(super) struct Scale {
    low: i16,
    high: i16,
    pub buckets: i16,
    /// The number of buckets per unit of the value, in 32,768ths.
    factor: i16,
    /// Whether neighbouring buckets are alike.
    pub is_ordered: bool,
}

impl Scale {
    pub fn values(self) -> RangeInclusive<i16> {
        self.low.min(self.high)..=self.low.max(self.high)
    }

    pub fn bucket_of(self, value: i16) -> usize {
        let axis = Axis { quantity: Quantity::new(Slot(0), ""), scale: self };
        axis.bucketing(0).bucket(&[Lanes::all(Portable::new(), value)])[0] as usize
    }
}

/// An axis, compiled. A value's bucket goes by its distance from the scale's `high` end.
#[derive(Clone)]
pub struct Bucketing {
    slot: Slot,
    bits: Broadcast,
    shift: u32,
    min: Broadcast,
    max: Broadcast,
    /// Twice that distance is the value times the slope, plus the intercept.
    slope: Broadcast,
    intercept: Broadcast,
    factor: Broadcast,
    first_bucket: Broadcast,
}

impl Bucketing {
    #[inline(always)]
    pub fn bucket<S: Isa>(&self, state: &[Lanes<S>]) -> Lanes<S> {
        let value = ((state[self.slot.0] & &self.bits) >> self.shift).max(&self.min).min(&self.max);
        (value * &self.slope + &self.intercept).mul_high(&self.factor) + &self.first_bucket
    }
}

/// One quantity, sorted into buckets.
#[derive(Clone, Copy, PartialEq)]
pub struct Axis {
    pub quantity: Quantity,
    pub(super) scale: Scale,
}

impl Axis {
    /// An axis of at most `buckets` buckets, up to 256. One bucket holds the low end and all below it,
    /// and the others split the rest of the range evenly.
    pub fn new(quantity: Quantity, range: RangeInclusive<i16>, buckets: i16) -> Axis {
        let (low, high) = (*range.start(), *range.end().max(range.start()));
        let buckets = buckets.min(high - low + 1);
        let factor = ((buckets as u32 - 1) << 15).div_ceil((high - low).max(1) as u32) as i16;
        Axis { quantity, scale: Scale { low, high, buckets, factor, is_ordered: true } }
    }

    /// A categorical axis, for a number that only names one of some things.
    pub fn of_kinds(quantity: Quantity, range: RangeInclusive<i16>, buckets: i16) -> Axis {
        let mut axis = Axis::new(quantity, range, buckets);
        axis.scale.is_ordered = false;
        axis
    }

    /// An axis that tells only whether the quantity is above 0.
    pub fn of_flag(quantity: Quantity) -> Axis {
        Axis::of_kinds(quantity, 0..=1, 2)
    }

    /// Like [`Axis::new`], but the bucket of its own goes to the high end and all above it.
    pub fn upwards(quantity: Quantity, range: RangeInclusive<i16>, buckets: i16) -> Axis {
        let mut axis = Axis::new(quantity, range, buckets);
        std::mem::swap(&mut axis.scale.low, &mut axis.scale.high);
        axis
    }

    /// Leaves the axis out of the observation, unless it `matters` in this matchup.
    pub fn only_if(mut self, matters: bool) -> Axis {
        if !matters {
            self.scale.buckets = 1;
        }
        self
    }

    pub fn varies(self) -> bool {
        self.scale.buckets > 1
    }

    /// Whether the two mean the same to a policy, whichever slots they read.
    pub(super) fn is_like(&self, other: &Axis) -> bool {
        (self.quantity.name, self.scale) == (other.quantity.name, other.scale)
    }

    /// The same axis for a chooser who lacks it. It always reads its lowest value.
    pub(super) fn absent(self) -> Axis {
        Axis { quantity: self.quantity.fixed_at(*self.scale.values().start()), ..self }
    }

    pub(super) fn buckets(self) -> usize {
        self.scale.buckets as usize
    }

    /// Compiles it, with its buckets numbered from `first_bucket`.
    pub(super) fn bucketing(&self, first_bucket: i16) -> Bucketing {
        let Quantity { slot, bits, shift, origin, .. } = self.quantity;
        let [low, high] = [self.scale.low + origin, self.scale.high + origin];
        let slope: i16 = if low < high { -2 } else { 2 };
        Bucketing {
            slot,
            bits: Broadcast::of_bits(bits),
            shift: shift.into(),
            min: Broadcast::of_bits(low.min(high)),
            max: Broadcast::of_bits(low.max(high)),
            slope: Broadcast::of_bits(slope),
            intercept: Broadcast::of_bits(high.wrapping_mul(-slope)),
            factor: Broadcast::of_bits(self.scale.factor),
            first_bucket: Broadcast::of_bits(first_bucket),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn buckets(axis: Axis) -> Vec<i16> {
        let state = [Lanes::new(Portable::new(), std::array::from_fn(|lane| lane as i16 - 2))];
        axis.bucketing(0).bucket(&state).values()[..13].to_vec()
    }

    #[test]
    fn one_end_stands_alone_and_the_rest_is_split_evenly() {
        // The values are -2 to 10.
        let whole = Quantity::new(Slot(0), "whole");
        assert_eq!(buckets(Axis::new(whole, 0..=8, 3)), [2, 2, 2, 1, 1, 1, 1, 0, 0, 0, 0, 0, 0]);
        assert_eq!(
            buckets(Axis::upwards(whole, 0..=8, 3)),
            [0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 2, 2, 2]
        );
        assert_eq!(buckets(Axis::new(whole, 0..=3, 9)), [3, 3, 3, 2, 1, 0, 0, 0, 0, 0, 0, 0, 0]);
    }

    #[test]
    fn a_quantity_can_be_some_bits_of_a_slot() {
        let axis = Axis::upwards(Quantity::in_bits(Slot(0), 0b110, "middle"), 0..=3, 4);
        assert_eq!(buckets(axis)[2..], [0, 0, 1, 1, 2, 2, 3, 3, 0, 0, 1]);
    }
}
