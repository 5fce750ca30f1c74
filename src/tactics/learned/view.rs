//! What the AI sees: a bucket on each axis, and a cell in each of a few tables that cross some axes.

use std::ops::RangeInclusive;

use crate::lanes::{Isa, Lanes, WIDTH};
use crate::tactics::Slot;

const MOST_VIEWS: usize = 6;
const MOST_INPUTS: usize = 52;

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
    /// For each axis, how many buckets those before it have.
    first_buckets: Vec<i16>,
    views: Vec<View>,
    cells: usize,
}

struct View {
    /// Indexes into the sight's axes.
    axes: Vec<usize>,
    first_cell: usize,
}

/// What is seen in every lane: for each input its bucket, numbered on from those of the input
/// before; and for each view its cell.
#[derive(Clone, Copy)]
pub(super) struct Glance<'a> {
    buckets: &'a [Column],
    cells: &'a [Column],
}

/// A number for each lane, at rest.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Column([i16; WIDTH]);

impl Glance<'_> {
    #[inline(always)]
    pub fn buckets(self, lane: usize) -> impl Iterator<Item = usize> {
        Column::across(self.buckets, lane)
    }

    /// Each is counted from its view's first.
    #[inline(always)]
    pub fn cells(self, lane: usize) -> impl Iterator<Item = usize> {
        Column::across(self.cells, lane)
    }
}

impl Column {
    #[inline(always)]
    fn across(columns: &[Column], lane: usize) -> impl Iterator<Item = usize> {
        columns.iter().map(move |column| usize::from(column.0[lane % WIDTH] as u16))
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
            debug_assert!(cells <= 1 << 16 && views.len() <= MOST_VIEWS);
            // A view with nothing left to tell apart from an earlier one would only repeat it.
            if !sight.views.iter().any(|known| axes.iter().all(|axis| known.axes.contains(axis))) {
                sight.views.push(View { axes, first_cell: sight.cells });
                sight.cells += cells;
            }
        }
        let after =
            |so_far: &mut i16, axis: &Axis| Some(std::mem::replace(so_far, *so_far + axis.buckets));
        sight.first_buckets = sight.axes.iter().scan(0, after).collect();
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

    /// How many columns a glance takes.
    #[inline(always)]
    pub(super) fn columns(&self) -> usize {
        self.axes.len() + self.views.len()
    }

    /// Adds the columns of a glance at this state.
    #[inline(always)]
    pub(super) fn look<S: Isa>(&self, state: &[Lanes<S>], columns: &mut Vec<Column>) {
        let (isa, start) = (state[0].isa(), columns.len());
        columns.reserve(self.axes.len() + self.views.len());
        for (axis, first) in self.axes.iter().zip(&self.first_buckets) {
            columns.push(Column((axis.bucket(state) + *first).values()));
        }
        for view in &self.views {
            let mut cell = Lanes::all(isa, 0);
            for &axis in &view.axes {
                let bucket = Lanes::new(isa, columns[start + axis].0) - self.first_buckets[axis];
                cell = cell * self.axes[axis].buckets + bucket;
            }
            columns.push(Column(cell.values()));
        }
    }

    /// The last glance among these columns.
    #[inline(always)]
    pub(super) fn glance<'a>(&self, columns: &'a [Column]) -> Glance<'a> {
        let (buckets, cells) = columns[columns.len() - self.columns()..].split_at(self.axes.len());
        Glance { buckets: &buckets[..self.inputs], cells }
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
