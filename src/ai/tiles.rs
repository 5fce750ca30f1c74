//! Tile coding: a linear model with a row of logits for each cell of each tiling.

use super::ObservationSpec;
use super::encoder::Observation;
use crate::simd::{Isa, QuantizedRow, QuantizedScores, SCORES};

/// The last logit of a row is the value's, and the others are for choices.
pub const VALUE_INDEX: usize = SCORES - 1;
pub const CHOICE_BITS: u16 = (1 << VALUE_INDEX) - 1;
/// The quantized form of 1 in a logit. The rows are kept in 16 bits, since fetching them from memory
/// takes most of their time.
pub const TILE_SCALE: f32 = 1024.0;

/// The weights of the tilings. A state's logits are the sum of its cells' rows.
#[derive(Clone)]
pub struct Tiles(pub Vec<TilingWeights>);

/// The weights of one tiling.
#[derive(Clone)]
pub struct TilingWeights {
    /// For each cell, the number of its row. Most cells are never met, and share row 0, which stays 0.
    row_numbers: Vec<u16>,
    pub rows: Vec<QuantizedRow>,
}

impl Tiles {
    pub fn new(spec: &ObservationSpec) -> Tiles {
        let empty =
            |cells| TilingWeights { row_numbers: vec![0; cells], rows: vec![Default::default()] };
        Tiles(spec.cells().map(empty).collect())
    }

    pub fn rows_mut(&mut self) -> impl Iterator<Item = &mut QuantizedRow> {
        self.0.iter_mut().flat_map(|tiling| &mut tiling.rows)
    }

    /// Multiplies every choice's logit.
    pub fn scale_logits(&mut self, factor: f32) {
        for logit in self.rows_mut().flat_map(|row| &mut row.0[..VALUE_INDEX]) {
            *logit = (f32::from(*logit) * factor) as i16;
        }
    }

    #[inline(always)]
    pub fn logits<S: Isa>(&self, isa: S, observation: Observation, lane: usize) -> QuantizedRow {
        let mut sum = QuantizedScores::load(isa, &QuantizedRow::default());
        for (tiling, cells) in self.0.iter().zip(observation.cells) {
            let row = &tiling.rows[usize::from(tiling.row_numbers[cells.get(lane)])];
            sum = sum.saturating_add(QuantizedScores::load(isa, row));
        }
        sum.row()
    }
}

impl TilingWeights {
    pub fn cells(&self) -> usize {
        self.row_numbers.len()
    }

    /// The cells that have been met, with their logits.
    pub fn known_rows(&self) -> impl Iterator<Item = (u16, QuantizedRow)> {
        let known = (0..=u16::MAX).zip(&self.row_numbers).filter(|(_, row)| **row > 0);
        known.map(|(cell, &row)| (cell, self.rows[usize::from(row)]))
    }

    /// The number of a cell's own row, which is added if the cell has not been met.
    #[inline(always)]
    pub fn own_row(&mut self, cell: usize) -> usize {
        let number = &mut self.row_numbers[cell];
        if *number == 0 {
            *number = self.rows.len() as u16;
            self.rows.push(QuantizedRow::default());
        }
        usize::from(*number)
    }
}
