//! The average of a policy over some checkpoints. Self-play can cycle, but its average settles.

use super::Policy;
use crate::simd::SCORES;

/// The sums of the checkpoints' parameters.
#[derive(Default)]
pub struct Checkpoints {
    network: Vec<[f32; SCORES]>,
    /// A tiling only ever gains rows, so those of an earlier checkpoint keep their places.
    tilings: Vec<Vec<[f32; SCORES]>>,
    count: f32,
}

impl Checkpoints {
    pub fn add(&mut self, policy: &Policy) {
        add_rows(&mut self.network, policy.network.vectors.as_flattened().iter().map(|it| it.0));
        self.tilings.resize(policy.tiles.0.len(), Vec::new());
        for (sums, tiling) in self.tilings.iter_mut().zip(&policy.tiles.0) {
            add_rows(sums, tiling.rows.iter().map(|row| row.0.map(f32::from)));
        }
        self.count += 1.0;
    }

    /// The mean of the checkpoints, of which `last` was the last.
    pub fn mean(self, mut last: Policy) -> Policy {
        for (row, sums) in last.network.vectors.iter_mut().flatten().zip(&self.network) {
            row.0 = sums.map(|sum| sum / self.count);
        }
        for (row, sums) in last.tiles.rows_mut().zip(self.tilings.iter().flatten()) {
            row.0 = sums.map(|sum| (sum / self.count) as i16);
        }
        last.network.quantize_all();
        last
    }
}

fn add_rows(sums: &mut Vec<[f32; SCORES]>, rows: impl ExactSizeIterator<Item = [f32; SCORES]>) {
    sums.resize(rows.len(), [0.0; SCORES]);
    for (sum, row) in sums.iter_mut().zip(rows) {
        *sum = std::array::from_fn(|at| sum[at] + row[at]);
    }
}
