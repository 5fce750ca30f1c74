//! What the AI sees: a bucket on each axis, and a cell in each of a few tables that cross some axes.

use std::ops::RangeInclusive;

use crate::lanes::{Isa, Lanes};
use crate::tactics::Slot;

pub const MOST_VIEWS: usize = 6;
const MOST_INPUTS: usize = 52;
const MOST_AXES: usize = 60;

/// One number of the state, sorted into buckets.
#[derive(Clone, Copy, PartialEq)]
pub struct Axis {
    slot: Slot,
    low: i16,
    high: i16,
    buckets: i16,
    /// Buckets for each unit, in 32,768ths.
    scale: i16,
    /// Whether neighbouring buckets are alike.
    is_ordered: bool,
}

impl Axis {
    /// At most `buckets` buckets, up to 256. One holds the low end and all below it, and the rest are even.
    pub fn new(slot: Slot, range: RangeInclusive<i16>, buckets: i16) -> Axis {
        let (low, high) = (*range.start(), *range.end().max(range.start()));
        let buckets = buckets.min(high - low + 1);
        let scale = ((buckets as u32 - 1) << 15).div_ceil((high - low).max(1) as u32);
        Axis { slot, low, high, buckets, scale: scale as i16, is_ordered: true }
    }

    /// For a number that only names one of some things.
    pub fn of_kinds(slot: Slot, range: RangeInclusive<i16>, buckets: i16) -> Axis {
        Axis { is_ordered: false, ..Axis::new(slot, range, buckets) }
    }

    /// Makes the high end, and what is above it, the bucket that stands alone.
    pub fn upwards(slot: Slot, range: RangeInclusive<i16>, buckets: i16) -> Axis {
        let axis = Axis::new(slot, range, buckets);
        Axis { low: axis.high, high: axis.low, ..axis }
    }

    /// For what cannot vary in this matchup: an axis that is left out.
    pub fn only_if(self, varies: bool) -> Axis {
        Axis { buckets: if varies { self.buckets } else { 1 }, ..self }
    }

    pub fn varies(self) -> bool {
        self.buckets > 1
    }

    pub(super) fn buckets(self) -> usize {
        self.buckets as usize
    }

    pub(super) fn is_ordered(self) -> bool {
        self.is_ordered
    }

    #[inline(always)]
    fn bucket<S: Isa>(&self, state: &[Lanes<S>]) -> Lanes<S> {
        let value = state[self.slot.0].max(self.low.min(self.high)).min(self.low.max(self.high));
        let from_far_end = (value - self.high).max(-value + self.high);
        (from_far_end + from_far_end).mul_high(self.scale)
    }
}

/// What is seen from one menu.
#[derive(Default)]
pub struct Sight {
    /// The network's inputs come first.
    axes: Vec<Axis>,
    inputs: usize,
    views: Vec<View>,
    cells: usize,
}

struct View {
    /// Indexes into the sight's axes.
    axes: Vec<usize>,
    first_cell: usize,
}

/// One state.
#[derive(Clone, Copy)]
pub(super) struct Seen {
    pub buckets: [u8; MOST_INPUTS],
    /// Each is counted from its view's first.
    pub cells: [u16; MOST_VIEWS],
}

/// The state of every lane.
pub(super) struct Glance<S: Isa> {
    inputs: usize,
    buckets: [Lanes<S>; MOST_AXES],
    cells: [Lanes<S>; MOST_VIEWS],
}

impl<S: Isa> Glance<S> {
    #[inline(always)]
    pub fn of(&self, lane: usize) -> Seen {
        let mut seen = Seen { buckets: [0; MOST_INPUTS], cells: [0; MOST_VIEWS] };
        for (bucket, lanes) in seen.buckets[..self.inputs].iter_mut().zip(&self.buckets) {
            *bucket = lanes[lane] as u8;
        }
        for (cell, lanes) in seen.cells.iter_mut().zip(&self.cells) {
            *cell = lanes[lane] as u16;
        }
        seen
    }
}

impl Sight {
    /// The network sees the first 52 `inputs` that vary. A view has a cell for each combination of its
    /// axes' buckets, up to 65,536.
    pub fn new(inputs: &[Axis], views: &[&[Axis]]) -> Sight {
        let axes: Vec<Axis> =
            inputs.iter().copied().filter(|axis| axis.varies()).take(MOST_INPUTS).collect();
        let mut sight = Sight { inputs: axes.len(), axes, ..Sight::default() };
        for view in views {
            let varying = view.iter().filter(|axis| axis.varies());
            let axes: Vec<usize> = varying.clone().map(|axis| sight.number(axis)).collect();
            let cells: usize = varying.map(|axis| axis.buckets as usize).product();
            debug_assert!(
                cells <= 1 << 16 && sight.axes.len() <= MOST_AXES && views.len() <= MOST_VIEWS
            );
            // A view with nothing left to tell apart from an earlier one would only repeat it.
            if !sight.views.iter().any(|known| axes.iter().all(|axis| known.axes.contains(axis))) {
                sight.views.push(View { axes, first_cell: sight.cells });
                sight.cells += cells;
            }
        }
        sight
    }

    fn number(&mut self, axis: &Axis) -> usize {
        self.axes.iter().position(|known| known == axis).unwrap_or_else(|| {
            self.axes.push(*axis);
            self.axes.len() - 1
        })
    }

    pub(super) fn inputs(&self) -> &[Axis] {
        &self.axes[..self.inputs]
    }

    pub(super) fn cells(&self) -> usize {
        self.cells
    }

    pub(super) fn first_cells(&self) -> impl Iterator<Item = usize> {
        self.views.iter().map(|view| view.first_cell)
    }

    #[inline(always)]
    pub(super) fn look<S: Isa>(&self, isa: S, state: &[Lanes<S>]) -> Glance<S> {
        let mut buckets = [Lanes::all(isa, 0); MOST_AXES];
        for (bucket, axis) in buckets.iter_mut().zip(&self.axes) {
            *bucket = axis.bucket(state);
        }
        let mut cells = [Lanes::all(isa, 0); MOST_VIEWS];
        for (cell, view) in cells.iter_mut().zip(&self.views) {
            for &axis in &view.axes {
                *cell = *cell * self.axes[axis].buckets + buckets[axis];
            }
        }
        Glance { inputs: self.inputs, buckets, cells }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lanes::Portable;

    fn buckets(axis: Axis) -> Vec<i16> {
        let state = [Lanes::new(Portable::new(), std::array::from_fn(|lane| lane as i16 - 2))];
        axis.bucket(&state).values()[..13].to_vec()
    }

    #[test]
    fn one_end_stands_alone_and_the_rest_is_split_evenly() {
        // The values are -2 to 10.
        assert_eq!(buckets(Axis::new(Slot(0), 0..=8, 3)), [2, 2, 2, 1, 1, 1, 1, 0, 0, 0, 0, 0, 0]);
        assert_eq!(
            buckets(Axis::upwards(Slot(0), 0..=8, 3)),
            [0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 2, 2, 2]
        );
        assert_eq!(buckets(Axis::new(Slot(0), 0..=3, 9)), [3, 3, 3, 2, 1, 0, 0, 0, 0, 0, 0, 0, 0]);
    }
}
