//! Improving one menu's policy from the notebooks of a round of practice.

use super::network::{self, Hidden};
use super::notebook::{Draw, Lesson, doubt};
use super::policy::{VALUE, output_of};
use super::step::{Steps, choices_in};
use super::tables::{self, CHOICES};
use super::{Notebook, Policy};
use crate::lanes::{Isa, Job, ScoreRow, Scores, Simd};

/// The policy takes a step after so many lessons.
const LESSONS_A_STEP: usize = 512;
/// The network's largest step, at the start of learning and at the end.
const FIRST_RATE: f32 = 0.01;
const LAST_RATE: f32 = 0.002;
/// How much more the hidden units heed the value than the choices.
const VALUE_WEIGHT: f32 = 4.0;
/// The share of a win that is given up for each point of variety, at the start of learning and at
/// the end. It keeps rival choices in use.
const FIRST_CURIOSITY: f32 = 0.04;
const LAST_CURIOSITY: f32 = 0.002;
/// How many times greater curiosity starts out in a choice between families. A family looks only as
/// good as its average member, and must stay in use until its best is found.
const FAMILY_CURIOSITY: f32 = 3.0;
/// A lesson is dropped once its choice's chance has moved this far its way since it was drawn.
const FURTHEST_DRIFT: f32 = 0.3;
/// A push this small is not worth its time.
const NEGLIGIBLE: f32 = 1e-5;

/// Follows the gradient of the score.
pub struct Student<'a> {
    /// The menu's number.
    pub menu: usize,
    pub policy: Policy,
    steps: &'a Steps,
    network: network::Tutor,
    tables: tables::Tutor,
    /// Since the last step.
    lessons: usize,
    /// The sums of the policies that were kept, for their average.
    kept: [Vec<ScoreRow>; 2],
    keeps: f32,
}

impl<'a> Student<'a> {
    pub fn new(menu: usize, steps: &'a Steps, policy: Policy) -> Self {
        Student {
            menu,
            steps,
            network: network::Tutor::new(&policy.network),
            tables: tables::Tutor::new(&policy.tables, LESSONS_A_STEP),
            policy,
            lessons: 0,
            kept: Default::default(),
            keeps: 0.0,
        }
    }

    /// `left` is the share of the learning that is still to come.
    pub fn study(&mut self, notebooks: &[Notebook], left: f32, simd: Simd) {
        simd.run(Study { student: self, notebooks, left });
    }

    /// Counts the policy as it now is towards the average.
    pub fn keep(&mut self) {
        for (kept, rows) in self.kept.iter_mut().zip(weights(&mut self.policy)) {
            kept.resize(rows.len(), ScoreRow::default());
            for (kept, row) in kept.iter_mut().zip(rows) {
                *kept = ScoreRow(std::array::from_fn(|at| kept.0[at] + row.0[at]));
            }
        }
        self.keeps += 1.0;
    }

    /// The average of the policies that were kept. Self-play can circle, but its average settles.
    pub fn graduate(mut self) -> Policy {
        self.keep();
        let rows = weights(&mut self.policy).into_iter().flatten();
        for (row, kept) in rows.zip(self.kept.iter().flatten()) {
            *row = ScoreRow(kept.0.map(|sum| sum / self.keeps));
        }
        self.policy
    }

    /// Adds one decision to the gradient. `curiosity` is for the first step and for the rest.
    #[inline(always)]
    fn learn<S: Isa>(&mut self, isa: S, lesson: &Lesson, draws: &[Draw], curiosity: [f32; 2]) {
        let Student { policy, steps, network: tutor, .. } = self;
        let impression = policy.impression(isa, &lesson.seen);
        let (network, hidden, mut asked) = (&policy.network, impression.hidden, Hidden::blank(isa));
        let surprise = lesson.worth - policy.hope(isa, impression);
        tutor.push_output(isa, network, (hidden, &mut asked), VALUE, VALUE_WEIGHT * surprise);

        let (mut first_push, stakes) = (Scores::all(isa, 0.0), doubt(lesson.hope));
        for draw in draws {
            let step = &steps.0[usize::from(draw.step)];
            let scores = policy.scores(isa, impression, step, draw.open);
            let curiosity = stakes * curiosity[usize::from(!step.is_first())];
            let push = push(scores, draw, lesson.credit, curiosity);
            if step.is_first() {
                first_push = push;
            }
            let (pushes, notable) = (push.row().0, (push * push).reaching(NEGLIGIBLE * NEGLIGIBLE));
            for choice in choices_in(notable) {
                let output = output_of(step, choice);
                tutor.push_output(isa, network, (hidden, &mut asked), output, pushes[choice]);
            }
        }
        tutor.push_inputs(isa, network, (hidden, asked), &lesson.seen);
        self.tables.push(isa, &policy.tables, &lesson.seen, first_push.keep(CHOICES, surprise));
    }
}

fn weights(policy: &mut Policy) -> [&mut [ScoreRow]; 2] {
    [policy.network.vectors.as_flattened_mut(), &mut policy.tables.rows]
}

/// How each score should move: towards the choice that was drawn as far as it earned `credit`, and
/// towards the rarer ones out of `curiosity`.
#[inline(always)]
fn push<S: Isa>(scores: Scores<S>, draw: &Draw, credit: f32, curiosity: f32) -> Scores<S> {
    let weights = scores.rough_exp2().keep(draw.open, 0.0);
    let chances = weights * (1.0 / weights.sum());
    let drift = chances.get(draw.bit.trailing_zeros() as usize) / draw.chance;
    let is_learned = (drift - 1.0) * credit.signum() > FURTHEST_DRIFT;
    let credit = std::hint::select_unpredictable(is_learned, 0.0, credit * drift.min(2.0));
    let conformity = scores - (chances * scores).sum();
    (chances.filled(1.0).keep(draw.bit, 0.0) - chances) * credit - chances * conformity * curiosity
}

struct Study<'a, 's> {
    student: &'a mut Student<'s>,
    notebooks: &'a [Notebook],
    left: f32,
}

impl Job for Study<'_, '_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Isa>(self, isa: S) {
        let Study { student, notebooks, left } = self;
        let rate = LAST_RATE + (FIRST_RATE - LAST_RATE) * left;
        let mut curiosity = [LAST_CURIOSITY + (FIRST_CURIOSITY - LAST_CURIOSITY) * left * left; 2];
        if student.steps.0.len() > 1 {
            curiosity[0] *= 1.0 + (FAMILY_CURIOSITY - 1.0) * left;
        }
        for notebook in notebooks {
            let chapter = &notebook.chapters[student.menu];
            let mut draws = chapter.draws.as_slice();
            for lesson in &chapter.lessons {
                let (own, rest) = draws.split_at(lesson.draws.into());
                draws = rest;
                student.learn(isa, lesson, own, curiosity);
                student.lessons = (student.lessons + 1) % LESSONS_A_STEP;
                if student.lessons == 0 {
                    student.network.step(isa, &mut student.policy.network, rate);
                    student.tables.step(isa, &mut student.policy.tables);
                }
            }
        }
    }
}
