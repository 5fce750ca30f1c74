//! Improving one menu's policy from the notebooks of a round of practice.

use super::view::MOST_VIEWS;
use super::{Notebook, Policy};
use crate::lanes::{Isa, Job, ScoreRow, Scores, Simd};

/// The largest step that a weight takes in one round.
const RATE: f32 = 0.5;
/// Evidence that every weight starts with, so that a single lucky fight moves it little.
const DAMPING: f32 = 0.07;
/// The share of a weight's evidence that outlasts a round which touches it.
const MEMORY: f32 = 0.99;

/// Follows the gradient of the score, with a step for each weight that shrinks as its evidence grows.
pub struct Student {
    /// The menu's number.
    pub menu: usize,
    pub policy: Policy,
    /// For each row, the fading sum of each round's gradient, squared.
    evidence: Vec<ScoreRow>,
    round: Round,
    /// The sum of the policies that were kept, for their average.
    kept: Vec<ScoreRow>,
    keeps: f32,
}

/// The gradient of one round. It is packed in the order met, which spares the cache.
struct Round {
    /// For each of the policy's cells, its entry below, or 0 if the round has not met it.
    entries: Vec<u32>,
    cells: Vec<u32>,
    gradients: Vec<ScoreRow>,
}

impl Student {
    pub fn new(menu: usize, policy: Policy) -> Student {
        let round = Round {
            entries: vec![0; policy.row_numbers.len()],
            cells: Vec::new(),
            gradients: Vec::new(),
        };
        let evidence = vec![ScoreRow::default(); policy.rows.len()];
        Student { menu, policy, evidence, round, kept: Vec::new(), keeps: 0.0 }
    }

    pub fn study(&mut self, notebooks: &[Notebook], simd: Simd) {
        simd.run(Study { student: self, notebooks });
    }

    /// Counts the policy as it now is towards the average.
    pub fn keep(&mut self) {
        self.kept.resize(self.policy.rows.len(), ScoreRow::default());
        for (kept, row) in self.kept.iter_mut().zip(&self.policy.rows) {
            *kept = ScoreRow(std::array::from_fn(|at| kept.0[at] + row.0[at]));
        }
        self.keeps += 1.0;
    }

    /// The average of the policies that were kept. Self-play can circle, but its average settles.
    pub fn graduate(mut self) -> Policy {
        self.keep();
        for (row, kept) in self.policy.rows.iter_mut().zip(&self.kept) {
            *row = ScoreRow(kept.0.map(|sum| sum / self.keeps));
        }
        self.policy
    }
}

struct Study<'a> {
    student: &'a mut Student,
    notebooks: &'a [Notebook],
}

impl Job for Study<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Isa>(self, isa: S) {
        let met = self.student.gather(isa, self.notebooks);
        self.student.step(isa, met);
    }
}

impl Student {
    /// Adds up the round's gradient, and gives the number of cells that it met.
    #[inline(always)]
    fn gather<S: Isa>(&mut self, isa: S, notebooks: &[Notebook]) -> usize {
        const CHOICES: u16 = u16::MAX >> 1;
        let (Round { entries, cells, gradients }, mut met) = (&mut self.round, 0);
        let chapters = notebooks.iter().map(|notebook| &notebook.chapters[self.menu]);
        for (lesson, leaning) in
            chapters.flat_map(|chapter| chapter.lessons.iter().zip(&chapter.leanings))
        {
            if met + MOST_VIEWS >= cells.len() {
                cells.resize(met + 256, 0);
                gradients.resize(met + 256, ScoreRow::default());
            }
            let gradient =
                (Scores::load(isa, leaning) * lesson.credit).keep(CHOICES, lesson.surprise);
            for cell in self.policy.places.of(lesson.step.into(), &lesson.cells) {
                // Without a branch, which would often be mispredicted.
                let is_new = entries[cell] == 0;
                met += usize::from(is_new);
                let entry = std::hint::select_unpredictable(is_new, met, entries[cell] as usize);
                (entries[cell], cells[entry]) = (entry as u32, cell as u32);
                gradients[entry] = (Scores::load(isa, &gradients[entry]) + gradient).row();
            }
        }
        met
    }

    #[inline(always)]
    fn step<S: Isa>(&mut self, isa: S, met: usize) {
        let (Round { entries, cells, gradients }, policy) = (&mut self.round, &mut self.policy);
        for (&cell, gradient) in cells.iter().zip(gradients).skip(1).take(met) {
            entries[cell as usize] = 0;
            let row = &mut policy.row_numbers[cell as usize];
            if *row == 0 {
                *row = policy.rows.len() as u32;
                policy.rows.push(ScoreRow::default());
                self.evidence.push(ScoreRow::default());
            }
            let (weights, evidence) =
                (&mut policy.rows[*row as usize], &mut self.evidence[*row as usize]);
            let gradient = Scores::load(isa, &std::mem::take(gradient));
            // The tiny term keeps fading evidence away from the slow, denormal numbers.
            let sum = Scores::load(isa, evidence) * MEMORY + gradient * gradient + 1e-9;
            *weights =
                (Scores::load(isa, weights) + gradient * RATE / (sum + DAMPING).sqrt()).row();
            *evidence = sum.row();
        }
    }
}
