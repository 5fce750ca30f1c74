//! Turning the state of every lane into an observation.

use super::Axis;
use super::axis::Bucketing;
use crate::simd::{Broadcast, Isa, Lanes, WIDTH};

/// An [`ObservationSpec`](super::ObservationSpec), compiled. It fills a column for each axis, and
/// then one for each tiling.
#[derive(Clone, Default)]
pub struct Encoder {
    axes: Vec<Bucketing>,
    /// How many of the axes are the network's inputs.
    inputs: usize,
    tilings: Vec<CellFormula>,
}

/// A tiling's cell, as a constant plus a multiple of some axes' columns.
#[derive(Clone)]
struct CellFormula {
    constant: Broadcast,
    strides: Vec<(usize, Broadcast)>,
}

/// A number for each lane, as it is stored in memory.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub struct Column([i16; WIDTH]);

/// The observation of every lane: a bucket for each input, and a cell for each tiling. Buckets are
/// numbered through all the inputs, and each tiling's cells from 0.
#[derive(Clone, Copy)]
pub struct Observation<'a> {
    pub buckets: &'a [Column],
    pub cells: &'a [Column],
}

impl Observation<'_> {
    /// Visits a lane's buckets, several to a turn of the loop, since each is very little work.
    #[inline(always)]
    pub fn for_each_bucket(self, lane: usize, mut visit: impl FnMut(usize)) {
        let (fours, rest) = self.buckets.as_chunks();
        for [a, b, c, d] in fours {
            visit(a.get(lane));
            visit(b.get(lane));
            visit(c.get(lane));
            visit(d.get(lane));
        }
        for column in rest {
            visit(column.get(lane));
        }
    }
}

impl Column {
    #[inline(always)]
    pub fn get(&self, lane: usize) -> usize {
        usize::from(self.0[lane % WIDTH] as u16)
    }
}

impl Encoder {
    /// Each tiling has the indexes of its axes, and the cell that it always reads, if there is one.
    pub fn new<'a>(
        axes: &[Axis],
        inputs: usize,
        tilings: impl Iterator<Item = (&'a [usize], Option<u16>)>,
    ) -> Encoder {
        let after = |so_far: &mut i16, axis: &Axis| {
            Some(std::mem::replace(so_far, *so_far + axis.scale.buckets))
        };
        let first_buckets = Vec::from_iter(axes.iter().scan(0, after));
        let formula = |(crossed, fixed_cell): (&[usize], Option<u16>)| {
            let (mut constant, mut stride) = (fixed_cell.unwrap_or(0) as i16, 1i16);
            let mut strides = Vec::new();
            for &axis in crossed.iter().rev().filter(|_| fixed_cell.is_none()) {
                strides.push((axis, Broadcast::of_bits(stride)));
                constant = constant.wrapping_sub(stride.wrapping_mul(first_buckets[axis]));
                stride = stride.wrapping_mul(axes[axis].scale.buckets);
            }
            CellFormula { constant: Broadcast::of_bits(constant), strides }
        };
        Encoder {
            tilings: tilings.map(formula).collect(),
            axes: axes.iter().zip(&first_buckets).map(|(it, &first)| it.bucketing(first)).collect(),
            inputs,
        }
    }

    #[inline(always)]
    fn columns(&self) -> usize {
        self.axes.len() + self.tilings.len()
    }

    /// Makes this state the `nth` observation among the columns, which grow if they must.
    #[inline(always)]
    pub fn encode<S: Isa>(&self, state: &[Lanes<S>], columns: &mut Vec<Column>, nth: usize) {
        let isa = state[0].isa();
        let end = (nth + 1) * self.columns();
        if columns.len() < end {
            columns.resize(end, Column::default());
        }
        let (buckets, cells) = columns[end - self.columns()..end].split_at_mut(self.axes.len());
        for (axis, column) in self.axes.iter().zip(&mut *buckets) {
            *column = Column(axis.bucket(state).values());
        }
        for (tiling, column) in self.tilings.iter().zip(cells) {
            let mut cell = Lanes::all(isa, 0) + &tiling.constant;
            for (axis, stride) in &tiling.strides {
                cell += Lanes::new(isa, buckets[*axis].0) * stride;
            }
            *column = Column(cell.values());
        }
    }

    /// The `nth` observation among these columns.
    #[inline(always)]
    pub fn observation<'a>(&self, columns: &'a [Column], nth: usize) -> Observation<'a> {
        let own = &columns[nth * self.columns()..][..self.columns()];
        let (buckets, cells) = own.split_at(self.axes.len());
        Observation { buckets: &buckets[..self.inputs], cells }
    }
}
