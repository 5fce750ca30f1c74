//! A row of scores for each cell of each view. A state's rows are added up.

use super::view::{Glance, Sight};
use crate::lanes::{Isa, ScoreRow, Scores};

/// The largest step that a choice's score takes at once, and that a state's value does.
const RATE: f32 = 0.45;
const VALUE_RATE: f32 = 0.06;
/// Evidence that every weight starts with, so that a single lucky fight moves it little.
const DAMPING: f32 = 0.1;
/// The share of a weight's evidence that outlasts a step which touches it.
const MEMORY: f32 = 0.998;
/// The scores of a row that are for choices. The last is for the chance of winning.
pub const CHOICES: u16 = u16::MAX >> 1;

#[derive(Clone)]
pub struct Tables {
    first_cells: Vec<usize>,
    /// The number of each cell's row. Most cells are never met, and share row 0, which stays blank.
    row_numbers: Vec<u32>,
    pub(super) rows: Vec<ScoreRow>,
}

impl Tables {
    pub fn blank(sight: &Sight) -> Tables {
        Tables {
            first_cells: sight.first_cells().collect(),
            row_numbers: vec![0; sight.cells()],
            rows: vec![ScoreRow::default()],
        }
    }

    #[inline(always)]
    pub fn scores<S: Isa>(&self, isa: S, glance: Glance, lane: usize) -> Scores<S> {
        let mut sum = Scores::all(isa, 0.0);
        for (first, cell) in self.first_cells.iter().zip(glance.cells(lane)) {
            let row = self.row_numbers[first + cell];
            sum = sum + Scores::load(isa, &self.rows[row as usize]);
        }
        sum
    }
}

/// Gathers the tables' gradient, and follows it with a step for each weight that shrinks as its
/// evidence grows.
pub struct Tutor {
    /// For each row: the fading sum of each step's gradient, squared; and the next step's, if any.
    evidence: Vec<ScoreRow>,
    gradients: Vec<ScoreRow>,
    is_met: Vec<bool>,
}

impl Tutor {
    pub fn new(tables: &Tables) -> Tutor {
        let blank = vec![ScoreRow::default(); tables.rows.len()];
        Tutor { evidence: blank.clone(), is_met: vec![false; blank.len()], gradients: blank }
    }

    #[inline(always)]
    pub fn push<S: Isa>(
        &mut self,
        isa: S,
        tables: &mut Tables,
        cells: impl Iterator<Item = usize>,
        push: Scores<S>,
    ) {
        for (first, cell) in tables.first_cells.iter().zip(cells) {
            let row = &mut tables.row_numbers[first + cell];
            if *row == 0 {
                *row = self.add_row(&mut tables.rows);
            }
            let gradient = &mut self.gradients[*row as usize];
            *gradient = (Scores::load(isa, gradient) + push).row();
            self.is_met[*row as usize] = true;
        }
    }

    #[cold]
    fn add_row(&mut self, rows: &mut Vec<ScoreRow>) -> u32 {
        for rows in [&mut *rows, &mut self.evidence, &mut self.gradients] {
            rows.push(ScoreRow::default());
        }
        self.is_met.push(false);
        rows.len() as u32 - 1
    }

    #[inline(always)]
    pub fn step<S: Isa>(&mut self, isa: S, tables: &mut Tables) {
        let rates = Scores::all(isa, RATE).keep(CHOICES, VALUE_RATE);
        for (page, is_met) in self.is_met.chunks_mut(u64::BITS as usize).enumerate() {
            // A branch for each row would often be mispredicted.
            let mut met =
                is_met.iter().rev().fold(0, |bits, &is_met| bits << 1 | u64::from(is_met));
            is_met.fill(false);
            while met != 0 {
                let row = page * u64::BITS as usize + met.trailing_zeros() as usize;
                met &= met - 1;
                let (weights, evidence) = (&mut tables.rows[row], &mut self.evidence[row]);
                let gradient = Scores::load(isa, &std::mem::take(&mut self.gradients[row]));
                // The tiny term keeps fading evidence away from the slow, denormal numbers.
                let sum = Scores::load(isa, evidence) * MEMORY + gradient * gradient + 1e-9;
                *weights =
                    (Scores::load(isa, weights) + gradient * rates / (sum + DAMPING).sqrt()).row();
                *evidence = sum.row();
            }
        }
    }
}
