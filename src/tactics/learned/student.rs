//! Improving one menu's policy from the notebooks of a round of practice.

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
    progress: Vec<Progress>,
    /// The rows that this round has touched, and for each row whether it is among them.
    touched: Vec<u32>,
    is_touched: Vec<bool>,
    /// The sum of the policies that were kept, for their average.
    kept: Vec<ScoreRow>,
    keeps: f32,
}

#[derive(Clone, Copy, Default)]
struct Progress {
    /// This round's.
    gradient: ScoreRow,
    /// The fading sum of each round's gradient, squared.
    evidence: ScoreRow,
}

impl Student {
    pub fn new(menu: usize, policy: Policy) -> Student {
        let rows = policy.rows.len();
        Student {
            menu,
            policy,
            progress: vec![Progress::default(); rows],
            touched: vec![0; rows + 1],
            is_touched: vec![false; rows],
            kept: Vec::new(),
            keeps: 0.0,
        }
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
        const CHOICES: u16 = u16::MAX >> 1;
        let Student { menu, policy, progress, touched, is_touched, .. } = self.student;
        let mut count = 0;
        for notebook in self.notebooks {
            let chapter = &notebook.chapters[*menu];
            for (lesson, leaning) in chapter.lessons.iter().zip(&chapter.leanings) {
                let gradient =
                    (Scores::load(isa, leaning) * lesson.credit).keep(CHOICES, lesson.surprise);
                for place in policy.places.of(lesson.step.into(), &lesson.cells) {
                    let number = &mut policy.row_numbers[place];
                    if *number == 0 {
                        *number = policy.rows.len() as u32;
                        policy.rows.push(ScoreRow::default());
                        progress.push(Progress::default());
                        touched.push(0);
                        is_touched.push(false);
                    }
                    let row = *number as usize;
                    progress[row].gradient =
                        (Scores::load(isa, &progress[row].gradient) + gradient).row();
                    touched[count] = row as u32;
                    count += usize::from(!std::mem::replace(&mut is_touched[row], true));
                }
            }
        }

        for &row in &touched[..count] {
            let (progress, weights) = (&mut progress[row as usize], &mut policy.rows[row as usize]);
            let gradient = Scores::load(isa, &std::mem::take(&mut progress.gradient));
            // The tiny term keeps fading evidence away from the slow, denormal numbers.
            let evidence =
                Scores::load(isa, &progress.evidence) * MEMORY + gradient * gradient + 1e-9;
            *weights =
                (Scores::load(isa, weights) + gradient * RATE / (evidence + DAMPING).sqrt()).row();
            progress.evidence = evidence.row();
            is_touched[row as usize] = false;
        }
    }
}
