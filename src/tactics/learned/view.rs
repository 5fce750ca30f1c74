//! What the AI sees: a state, sorted into one cell of each of several small tables.

use std::ops::RangeInclusive;

use crate::lanes::{Isa, Lanes};
use crate::tactics::Slot;

pub const MOST_VIEWS: usize = 16;
const MOST_AXES: usize = 56;

/// One number of the state, sorted into buckets.
#[derive(Clone, Copy, PartialEq)]
pub struct Axis {
    slot: Slot,
    low: i16,
    high: i16,
    buckets: i16,
    /// Buckets for each unit, in 32,768ths.
    scale: i16,
}

impl Axis {
    /// At most `buckets` buckets. One holds the low end and all below it, and the rest are even.
    pub fn new(slot: Slot, range: RangeInclusive<i16>, buckets: i16) -> Axis {
        let (low, high) = (*range.start(), *range.end().max(range.start()));
        let buckets = buckets.min(high - low + 1);
        let scale = ((buckets as u32 - 1) << 15).div_ceil((high - low).max(1) as u32);
        Axis { slot, low, high, buckets, scale: scale as i16 }
    }

    /// Makes the high end, and what is above it, the bucket that stands alone.
    pub fn upwards(slot: Slot, range: RangeInclusive<i16>, buckets: i16) -> Axis {
        let axis = Axis::new(slot, range, buckets);
        Axis { low: axis.high, high: axis.low, ..axis }
    }

    /// For what cannot vary in this matchup: an axis that is left out of every view.
    pub fn only_if(self, varies: bool) -> Axis {
        Axis { buckets: if varies { self.buckets } else { 1 }, ..self }
    }

    pub fn varies(self) -> bool {
        self.buckets > 1
    }

    #[inline(always)]
    fn bucket<S: Isa>(&self, state: &[Lanes<S>]) -> Lanes<S> {
        let value = state[self.slot.0].max(self.low.min(self.high)).min(self.low.max(self.high));
        let from_far_end = (value - self.high).max(-value + self.high);
        (from_far_end + from_far_end).mul_high(self.scale)
    }
}

/// The views of one menu.
#[derive(Default)]
pub struct Sight {
    axes: Vec<Axis>,
    views: Vec<View>,
    cells: usize,
}

struct View {
    /// Indexes into the sight's axes.
    axes: Vec<usize>,
    first_cell: usize,
}

impl Sight {
    /// A view has a cell for each combination of its axes' buckets, up to 65,536.
    pub fn new(views: &[&[Axis]]) -> Sight {
        let mut sight = Sight::default();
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

    pub(super) fn cells(&self) -> usize {
        self.cells
    }

    pub(super) fn first_cells(&self) -> impl Iterator<Item = usize> {
        self.views.iter().map(|view| view.first_cell)
    }

    /// Each lane's cell in each view, counted from the view's first.
    #[inline(always)]
    pub(super) fn look<S: Isa>(&self, isa: S, state: &[Lanes<S>]) -> [Lanes<S>; MOST_VIEWS] {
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
        cells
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
