//! Improving one menu's policy from the notebooks of a round of practice.

use super::network::{Hidden, Vector};
use super::notebook::{Chapter, Draw, Sitting, doubt};
use super::policy::Impression;
use super::sampler::Sampler;
use super::step::choices_in;
use super::tables::{self, CHOICES};
use super::view::Glance;
use super::{Notebook, Policy, adam};
use crate::lanes::{Isa, Job, ScoreRow, Scores, Simd, Units, WIDTH, lanes_in};
use crate::tactics::Menu;

/// The network takes a step after so many lessons, and the tables after each round.
const LESSONS_A_STEP: usize = 512;
/// The network's largest step, at the start of learning and at the end.
const FIRST_RATE: f32 = 0.015;
const LAST_RATE: f32 = 0.008;
/// How much more the hidden units heed the value than the choices.
const VALUE_WEIGHT: f32 = 2.0;
/// The share of a win that is given up for each point of variety, at the start of learning and at
/// the end. It keeps rival choices in use.
const FIRST_CURIOSITY: f32 = 0.04;
const LAST_CURIOSITY: f32 = 0.002;
/// Where it ends in self-play with a long menu. With less, each side forgets how to answer the moves
/// that the other has dropped.
const LASTING_CURIOSITY: f32 = 0.008;
/// A lesson is dropped once its choice's chance has moved this far its way since it was drawn.
const FURTHEST_DRIFT: f32 = 0.6;
/// A push this small is not worth its time.
const NEGLIGIBLE: f32 = 1e-5;

/// Whom a student practises against.
#[derive(Clone, Copy)]
pub enum Foe {
    Fixed,
    Learning,
}

impl Foe {
    /// The curiosity in a choice of so many steps: for the first, and for the rest. `left` is the
    /// share of the practice that is still to come.
    fn curiosity(self, steps: usize, left: f32) -> [f32; 2] {
        let fading_to = |last: f32| last + (FIRST_CURIOSITY - last) * left * left;
        match self {
            _ if steps <= 1 => [fading_to(LAST_CURIOSITY); 2],
            // A family looks only as good as its average member, so it must stay in use until its
            // best is found.
            Foe::Fixed => [1.0 + 2.0 * left, 1.0].map(|share| share * fading_to(LAST_CURIOSITY)),
            // Such a choice gains variety at each step, and so much of it is poor practice for the foe.
            Foe::Learning => [0.65, 0.45].map(|share| share * fading_to(LASTING_CURIOSITY)),
        }
    }
}

/// Follows the gradient of the score.
pub struct Student<'a> {
    /// The menu's number.
    pub menu: usize,
    pub policy: Policy,
    offers: &'a Menu,
    foe: Foe,
    network: adam::Tutor,
    tables: tables::Tutor,
    /// For each lane of a sitting, and each of its draws with how the scores should move.
    slates: Box<[Slate; WIDTH]>,
    drawn: Vec<(Draw, ScoreRow)>,
    sampler: Sampler,
    /// Since the last step.
    lessons: usize,
    /// The sums of the policies that were kept, for their average.
    kept: [Vec<ScoreRow>; 2],
    keeps: f32,
}

impl<'a> Student<'a> {
    pub fn new(menu: usize, offers: &'a Menu, policy: Policy, foe: Foe) -> Self {
        Student {
            menu,
            offers,
            foe,
            slates: Default::default(),
            drawn: Vec::new(),
            sampler: Sampler::default(),
            network: adam::Tutor::new(&policy.network),
            tables: tables::Tutor::new(&policy.tables),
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
        self.policy.network.round_all();
        self.policy
    }

    /// Adds the decisions between two sittings' ends to the gradient. `curiosity` is for the first
    /// step and for the rest.
    ///
    /// Each stage is a loop of its own, so that the processor can overlap the lanes' work.
    #[inline(always)]
    fn learn<S: Isa>(
        &mut self,
        isa: S,
        (chapter, glance): (&Chapter, Glance),
        [from, to]: [Sitting; 2],
        curiosity: [f32; 2],
    ) {
        let Student { policy, network: tutor, slates, drawn, sampler, .. } = self;
        let (network, steps) = (&policy.network, &self.offers.steps.0);
        let (lessons, draws) =
            (&chapter.lessons[from.lessons..to.lessons], &chapter.draws[from.draws..to.draws]);
        let (lanes, weights) = sampler.sample(lessons, draws);
        let mut places = [0; WIDTH];
        for (place, lesson) in (from.lessons..).zip(lessons) {
            places[usize::from(lesson.lane) % WIDTH] = place as u32;
        }
        for lane in lanes_in(lanes) {
            let (place, slate) = (places[lane] as usize, &mut slates[lane]);
            let (lesson, units) = (chapter.lessons[place], network.units(isa, glance, lane).row());
            slate.impression = Impression { units, of_tables: chapter.of_tables[place] };
            let surprise = lesson.hope + lesson.credit - policy.hope(isa, &slate.impression);
            slate.surprise = surprise * weights[lane];
            slate.credit = lesson.credit * weights[lane];
            slate.stakes = doubt(lesson.hope) * weights[lane];
            slate.first_push = ScoreRow::default();
            let (hidden, push) = (slate.hidden(isa), VALUE_WEIGHT * slate.surprise);
            slate.asked =
                tutor.push_output(isa, network, hidden, network.of_value(), push).vector();
        }
        drawn.clear();
        for page in draws.chunks(WIDTH) {
            let is_kept = |draw: &Draw| lanes >> draw.lane & 1;
            for at in lanes_in(page.iter().rev().fold(0, |bits, draw| bits << 1 | is_kept(draw))) {
                let draw = &page[at];
                let (slate, step) =
                    (&slates[usize::from(draw.lane) % WIDTH], &steps[usize::from(draw.step)]);
                let scores = policy.scores(isa, &slate.impression, step, draw.open);
                let curiosity = slate.stakes * curiosity[usize::from(!step.is_first())];
                drawn.push((*draw, push(scores, draw, slate.credit, curiosity).row()));
            }
        }
        for (draw, pushes) in drawn.iter() {
            let (slate, step) =
                (&mut slates[usize::from(draw.lane) % WIDTH], &steps[usize::from(draw.step)]);
            if step.is_first() {
                slate.first_push = *pushes;
            }
            let (hidden, mut asked) = (slate.hidden(isa), Hidden::load(isa, &slate.asked));
            let (push, first) = (Scores::load(isa, pushes), network.of_choice(step, 0));
            for choice in choices_in((push * push).reaching(NEGLIGIBLE * NEGLIGIBLE)) {
                let more =
                    tutor.push_output(isa, network, hidden, first + choice, pushes.0[choice]);
                asked = asked.plus(more);
            }
            slate.asked = asked.vector();
        }
        for lane in lanes_in(lanes) {
            let (hidden, asked) =
                (slates[lane].hidden(isa), Hidden::load(isa, &slates[lane].asked));
            tutor.push_inputs(isa, (hidden, asked), glance.buckets(lane));
        }
        for lane in lanes_in(lanes) {
            let push =
                Scores::load(isa, &slates[lane].first_push).keep(CHOICES, slates[lane].surprise);
            self.tables.push(isa, &mut policy.tables, glance.cells(lane), push);
        }
    }
}

/// The working of one lesson.
#[derive(Default)]
struct Slate {
    impression: Impression,
    /// What the outputs ask of the hidden units, and how the first step's scores should move.
    asked: Vector,
    first_push: ScoreRow,
    credit: f32,
    stakes: f32,
    /// How much better things turned out than the policy would now hope.
    surprise: f32,
}

impl Slate {
    #[inline(always)]
    fn hidden<S: Isa>(&self, isa: S) -> Hidden<S> {
        Hidden::of(Units::load(isa, &self.impression.units))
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
        let curiosity = student.foe.curiosity(student.offers.steps.0.len(), left);
        let sight = &student.offers.sight;
        for notebook in notebooks {
            let (chapter, mut from) = (&notebook.chapters[student.menu], Sitting::default());
            for (glances, &to) in (1..).zip(&chapter.sittings) {
                let glance = sight.glance(&chapter.columns[..glances * sight.columns()]);
                student.learn(isa, (chapter, glance), [from, to], curiosity);
                student.lessons += to.lessons - from.lessons;
                if student.lessons >= LESSONS_A_STEP {
                    student.lessons -= LESSONS_A_STEP;
                    student.network.step(isa, &mut student.policy.network, rate);
                }
                from = to;
            }
        }
        student.tables.step(isa, &mut student.policy.tables);
    }
}
