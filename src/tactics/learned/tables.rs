//! A row of scores for each cell of each view. A state's rows are added up.

use super::view::{MOST_VIEWS, Seen, Sight};
use crate::lanes::{Isa, ScoreRow, Scores};

/// The largest step that a choice's score takes at once, and that a state's value does.
const RATE: f32 = 0.3;
const VALUE_RATE: f32 = 0.2;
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
    pub fn scores<S: Isa>(&self, isa: S, seen: &Seen) -> Scores<S> {
        let mut sum = Scores::all(isa, 0.0);
        for (first, &cell) in self.first_cells.iter().zip(&seen.cells) {
            let row = self.row_numbers[first + usize::from(cell)];
            sum = sum + Scores::load(isa, &self.rows[row as usize]);
        }
        sum
    }
}

/// Gathers the tables' gradient, and follows it with a step for each weight that shrinks as its
/// evidence grows. The gradient is packed in the order met, which spares the cache.
pub struct Tutor {
    /// For each row, the fading sum of each step's gradient, squared.
    evidence: Vec<ScoreRow>,
    /// For each cell, its entry below, or 0 if it has not been met since the last step.
    entries: Vec<u32>,
    cells: Vec<u32>,
    gradients: Vec<ScoreRow>,
    met: usize,
}

impl Tutor {
    /// For at most so many pushes between steps.
    pub fn new(tables: &Tables, pushes: usize) -> Tutor {
        Tutor {
            evidence: vec![ScoreRow::default(); tables.rows.len()],
            entries: vec![0; tables.row_numbers.len()],
            cells: vec![0; pushes * MOST_VIEWS + 1],
            gradients: vec![ScoreRow::default(); pushes * MOST_VIEWS + 1],
            met: 0,
        }
    }

    #[inline(always)]
    pub fn push<S: Isa>(&mut self, isa: S, tables: &Tables, seen: &Seen, push: Scores<S>) {
        for (first, &cell) in tables.first_cells.iter().zip(&seen.cells) {
            let cell = first + usize::from(cell);
            // Without a branch, which would often be mispredicted.
            let known = self.entries[cell] as usize;
            self.met += usize::from(known == 0);
            let entry = std::hint::select_unpredictable(known == 0, self.met, known);
            (self.entries[cell], self.cells[entry]) = (entry as u32, cell as u32);
            self.gradients[entry] = (Scores::load(isa, &self.gradients[entry]) + push).row();
        }
    }

    #[inline(always)]
    pub fn step<S: Isa>(&mut self, isa: S, tables: &mut Tables) {
        let rates = Scores::all(isa, RATE).keep(CHOICES, VALUE_RATE);
        for entry in 1..=std::mem::take(&mut self.met) {
            let cell = self.cells[entry] as usize;
            self.entries[cell] = 0;
            let row = &mut tables.row_numbers[cell];
            if *row == 0 {
                *row = tables.rows.len() as u32;
                tables.rows.push(ScoreRow::default());
                self.evidence.push(ScoreRow::default());
            }
            let (weights, evidence) =
                (&mut tables.rows[*row as usize], &mut self.evidence[*row as usize]);
            let gradient = Scores::load(isa, &std::mem::take(&mut self.gradients[entry]));
            // The tiny term keeps fading evidence away from the slow, denormal numbers.
            let sum = Scores::load(isa, evidence) * MEMORY + gradient * gradient + 1e-9;
            *weights =
                (Scores::load(isa, weights) + gradient * rates / (sum + DAMPING).sqrt()).row();
            *evidence = sum.row();
        }
    }
}
