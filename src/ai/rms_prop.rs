//! The optimizer of the tiles: a sparse RMSProp. It decays so slowly that it is close to AdaGrad, and
//! so a weight's steps shrink as evidence about it grows.

use super::encoder::Observation;
use super::tiles::{CHOICE_BITS, TILE_SCALE, Tiles, TilingWeights};
use crate::simd::{Isa, QuantizedScores, SCORES, ScoreRow, Scores};

/// The learning rates of a choice's logit and of the value's.
const CHOICE_LEARNING_RATE: f32 = 0.3;
const VALUE_LEARNING_RATE: f32 = 0.1;
/// This is added to the sum of squared gradients, so that one lucky fight moves a new weight little.
const EPSILON: f32 = 0.1;
/// The share of that sum that is kept at each step which touches the weight.
const DECAY: f32 = 0.998;
/// The sum that a weight starts with if it was learned before, so that its first steps are small.
const WARM_SQUARED_SUM: f32 = 2.0;
/// This keeps a decaying sum away from the denormal numbers, which are slow.
const DENORMAL_GUARD: f32 = 1e-9;

/// Accumulates the tiles' gradient over a round, and then takes a step along it.
pub struct RmsProp(Vec<TilingOptimizer>);

/// The state of one tiling. A round meets few of its cells, so their gradients are kept in the order in
/// which they are met, where they stay in the processor's cache.
struct TilingOptimizer {
    /// An entry for each row of the weights.
    squared_sums: Vec<ScoreRow>,
    /// For each cell, its place in the next two lists, or 0 if this round has not met it.
    places: Vec<u16>,
    cells: Vec<u16>,
    gradients: Vec<ScoreRow>,
    /// The last place that is in use.
    met: u16,
}

impl RmsProp {
    pub fn new(tiles: &Tiles) -> RmsProp {
        let optimizer = |tiling: &TilingWeights| TilingOptimizer {
            squared_sums: vec![ScoreRow([WARM_SQUARED_SUM; SCORES]); tiling.rows.len()],
            places: vec![0; tiling.cells()],
            cells: Vec::new(),
            gradients: Vec::new(),
            met: 0,
        };
        RmsProp(tiles.0.iter().map(optimizer).collect())
    }

    /// Makes room for so many more calls of [`RmsProp::accumulate`].
    #[inline(always)]
    pub fn reserve(&mut self, more: usize) {
        for tiling in &mut self.0 {
            let needed = (usize::from(tiling.met) + more).min(tiling.places.len()) + 1;
            if tiling.cells.len() < needed {
                tiling.cells.resize(needed, 0);
                tiling.gradients.resize(needed, ScoreRow::default());
            }
        }
    }

    /// Adds this gradient to each of a lane's cells.
    #[inline(always)]
    pub fn accumulate<S: Isa>(
        &mut self,
        isa: S,
        observation: Observation,
        lane: usize,
        gradient: Scores<S>,
    ) {
        for (tiling, cells) in self.0.iter_mut().zip(observation.cells) {
            let cell = cells.get(lane);
            let is_new = tiling.places[cell] == 0;
            tiling.met += u16::from(is_new);
            let place = std::hint::select_unpredictable(is_new, tiling.met, tiling.places[cell]);
            tiling.places[cell] = place;
            tiling.cells[usize::from(place)] = cell as u16;
            let sum = &mut tiling.gradients[usize::from(place)];
            *sum = (Scores::load(isa, sum) + gradient).row();
        }
    }

    /// The gradient that a cell has so far.
    #[cfg(test)]
    pub fn gradient(&self, tiling: usize, cell: usize) -> ScoreRow {
        self.0[tiling].gradients[usize::from(self.0[tiling].places[cell])]
    }

    #[inline(always)]
    pub fn step<S: Isa>(&mut self, isa: S, tiles: &mut Tiles) {
        let rates = Scores::all(isa, CHOICE_LEARNING_RATE * TILE_SCALE)
            .keep(CHOICE_BITS, VALUE_LEARNING_RATE * TILE_SCALE);
        for (tiling, weights) in self.0.iter_mut().zip(&mut tiles.0) {
            let met = 1..usize::from(std::mem::take(&mut tiling.met)) + 1;
            let Some(numbers) = tiling.cells.get_mut(met.clone()) else { continue };
            // The rows are all found first, so that the slow fetches of the next loop overlap.
            for number in &mut *numbers {
                tiling.places[usize::from(*number)] = 0;
                *number = weights.own_row(usize::from(*number)) as u16;
            }
            tiling.squared_sums.resize(weights.rows.len(), ScoreRow::default());
            let (squared_sums, rows) = (&mut tiling.squared_sums[..], &mut weights.rows[..]);
            for (&row, gradient) in numbers.iter().zip(&mut tiling.gradients[met]) {
                let gradient = Scores::load(isa, &std::mem::take(gradient));
                let squared_sum = &mut squared_sums[usize::from(row)];
                let sum =
                    Scores::load(isa, squared_sum) * DECAY + gradient * gradient + DENORMAL_GUARD;
                *squared_sum = sum.row();
                let step = QuantizedScores::rounded(gradient * rates / (sum + EPSILON).sqrt());
                let row = &mut rows[usize::from(row)];
                *row = QuantizedScores::load(isa, row).saturating_add(step).row();
            }
        }
    }
}
