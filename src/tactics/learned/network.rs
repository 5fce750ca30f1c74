//! A network with one hidden layer: the sum of a vector for each axis's bucket, less what is below 0.

use std::ops::Range;

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use super::view::{Seen, Sight};
use crate::lanes::{Isa, SCORES, ScoreRow, Scores, Seed};

/// The rows of scores that a vector takes.
const HALVES: usize = 2;
/// The first unit always has this value, and so gives each output its bias.
const CONSTANT: f32 = 2.0;
/// Before any learning: each unit's bias, and the most that an axis adds to it.
const FIRST_BIAS: f32 = 0.2;
const FIRST_SLOPE: f32 = 0.5;
const FIRST_OFFSET: f32 = 0.125;
/// Adam's: the share of the mean gradient and of its mean square that outlasts a step, and a floor.
const MOMENTUM: f32 = 0.9;
const MEMORY: f32 = 0.995;
const DAMPING: f32 = 0.001;
/// Keeps fading sums away from the slow, denormal numbers.
const TINY: f32 = 1e-12;

/// A number for each hidden unit.
pub type Vector = [ScoreRow; HALVES];

#[derive(Clone, Copy)]
pub struct Hidden<S: Isa>([Scores<S>; HALVES]);

impl<S: Isa> Hidden<S> {
    #[inline(always)]
    pub fn blank(isa: S) -> Self {
        Hidden([Scores::all(isa, 0.0); HALVES])
    }

    #[inline(always)]
    fn load(isa: S, [low, high]: &Vector) -> Self {
        Hidden([Scores::load(isa, low), Scores::load(isa, high)])
    }

    #[inline(always)]
    fn plus(self, Hidden([low, high]): Self) -> Self {
        Hidden([self.0[0] + low, self.0[1] + high])
    }

    #[inline(always)]
    fn times(self, factor: f32) -> Self {
        Hidden([self.0[0] * factor, self.0[1] * factor])
    }

    #[inline(always)]
    fn add_to(self, isa: S, vector: &mut Vector) {
        let Hidden([low, high]) = Hidden::load(isa, vector).plus(self);
        *vector = [low.row(), high.row()];
    }
}

#[derive(Clone)]
pub struct Network {
    /// The bias, then each bucket of each input, then each output.
    pub(super) vectors: Vec<Vector>,
    inputs: Vec<Input>,
    first_output: usize,
}

#[derive(Clone)]
struct Input {
    vectors: Range<usize>,
    is_ordered: bool,
}

impl Network {
    /// Each unit starts as a random slope across the measures. Every output starts at 0.
    pub fn new(sight: &Sight, outputs: usize, seed: Seed) -> Network {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(seed.0);
        let mut draw = || -> Vector {
            let mut signed = |_| (random.next_u64() >> 40) as f32 / (1 << 23) as f32 - 1.0;
            std::array::from_fn(|_| ScoreRow(std::array::from_fn(&mut signed)))
        };
        let scaled = |vector: Vector, by: f32| vector.map(|row| ScoreRow(row.0.map(|it| it * by)));
        let (mut vectors, mut inputs) =
            (vec![[ScoreRow([FIRST_BIAS; SCORES]); HALVES]], Vec::new());
        for axis in sight.inputs() {
            let (first, slope, is_ordered) = (vectors.len(), draw(), axis.is_ordered());
            for bucket in 0..axis.buckets() {
                let place = 2.0 * bucket as f32 / (axis.buckets() - 1) as f32 - 1.0;
                vectors.push(match is_ordered {
                    true => scaled(slope, FIRST_SLOPE * place),
                    false => scaled(draw(), FIRST_OFFSET),
                });
            }
            inputs.push(Input { vectors: first..vectors.len(), is_ordered });
        }
        let first_output = vectors.len();
        vectors.resize(first_output + outputs, Vector::default());
        Network { vectors, inputs, first_output }
    }

    #[inline(always)]
    pub fn hidden<S: Isa>(&self, isa: S, seen: &Seen) -> Hidden<S> {
        let mut sum = Hidden::load(isa, &self.vectors[0]);
        for (input, &bucket) in self.inputs.iter().zip(&seen.buckets) {
            let vector = &self.vectors[input.vectors.start + usize::from(bucket)];
            sum = sum.plus(Hidden::load(isa, vector));
        }
        Hidden([sum.0[0].at_least(0.0).keep(!1, CONSTANT), sum.0[1].at_least(0.0)])
    }

    #[inline(always)]
    pub fn output<S: Isa>(&self, isa: S, hidden: Hidden<S>, output: usize) -> f32 {
        let Hidden([low, high]) = Hidden::load(isa, &self.vectors[self.first_output + output]);
        (hidden.0[0] * low + hidden.0[1] * high).sum()
    }
}

/// Gathers a network's gradient, and follows it by Adam's method.
pub struct Tutor {
    gradients: Vec<Vector>,
    moments: Vec<[Moments; HALVES]>,
    /// For each vector: how full its moments are, from 0 to 1, and whether it has a gradient.
    warmth: Vec<f32>,
    is_touched: Vec<bool>,
}

#[derive(Clone, Default)]
struct Moments {
    mean: ScoreRow,
    square: ScoreRow,
}

impl Moments {
    /// Takes a gradient in, and gives a step of about 1 at most.
    #[inline(always)]
    fn step<S: Isa>(&mut self, isa: S, gradient: Scores<S>, warmth: f32) -> Scores<S> {
        let mean = Scores::load(isa, &self.mean) * MOMENTUM + gradient * (1.0 - MOMENTUM) + TINY;
        let square =
            Scores::load(isa, &self.square) * MEMORY + gradient * gradient * (1.0 - MEMORY) + TINY;
        *self = Moments { mean: mean.row(), square: square.row() };
        mean / (square * (1.0 / warmth) + DAMPING).sqrt()
    }
}

impl Tutor {
    pub fn new(network: &Network) -> Tutor {
        let size = network.vectors.len();
        Tutor {
            gradients: vec![Vector::default(); size],
            moments: vec![Default::default(); size],
            warmth: vec![0.0; size],
            is_touched: vec![false; size],
        }
    }

    /// Notes that an output should rise by `push`, and gives what that asks of the hidden units.
    #[inline(always)]
    pub fn push_output<S: Isa>(
        &mut self,
        isa: S,
        network: &Network,
        (hidden, asked): (Hidden<S>, &mut Hidden<S>),
        output: usize,
        push: f32,
    ) {
        let at = network.first_output + output;
        self.is_touched[at] = true;
        hidden.times(push).add_to(isa, &mut self.gradients[at]);
        *asked = asked.plus(Hidden::load(isa, &network.vectors[at]).times(push));
    }

    /// Passes what the outputs have `asked` on to the inputs of the units that were above 0.
    #[inline(always)]
    pub fn push_inputs<S: Isa>(
        &mut self,
        isa: S,
        network: &Network,
        (Hidden([low, high]), asked): (Hidden<S>, Hidden<S>),
        seen: &Seen,
    ) {
        let push = Hidden([asked.0[0].where_positive(low), asked.0[1].where_positive(high)]);
        push.add_to(isa, &mut self.gradients[0]);
        for (input, &bucket) in network.inputs.iter().zip(&seen.buckets) {
            push.add_to(isa, &mut self.gradients[input.vectors.start + usize::from(bucket)]);
        }
    }

    #[inline(always)]
    pub fn step<S: Isa>(&mut self, isa: S, network: &mut Network, rate: f32) {
        let Network { vectors, inputs, first_output } = network;
        let (total, warmth) = (self.gradients[0], self.warm(0));
        self.step_alone(isa, vectors, 0, warmth, rate);
        for input in inputs.iter() {
            if input.is_ordered {
                self.step_together(isa, vectors, input.vectors.clone(), (&total, warmth), rate);
                continue;
            }
            for at in input.vectors.clone() {
                // A threshold moves two buckets apart by twice its step, and so does this.
                self.step_alone(isa, vectors, at, warmth, 2.0 * rate);
            }
        }
        for at in *first_output..vectors.len() {
            if std::mem::take(&mut self.is_touched[at]) {
                let warmth = self.warm(at);
                self.step_alone(isa, vectors, at, warmth, rate);
            }
        }
    }

    #[inline(always)]
    fn warm(&mut self, at: usize) -> f32 {
        self.warmth[at] = self.warmth[at] * MEMORY + (1.0 - MEMORY);
        self.warmth[at]
    }

    #[inline(always)]
    fn step_alone<S: Isa>(
        &mut self,
        isa: S,
        vectors: &mut [Vector],
        at: usize,
        warmth: f32,
        rate: f32,
    ) {
        let Hidden([low, high]) = Hidden::load(isa, &std::mem::take(&mut self.gradients[at]));
        let [first, second] = &mut self.moments[at];
        let step = Hidden([first.step(isa, low, warmth), second.step(isa, high, warmth)]);
        step.times(rate).add_to(isa, &mut vectors[at]);
    }

    /// A measure learns by its thresholds: each raises every bucket above it and lowers the rest, so
    /// that a lesson at 11 APs counts at 12 too.
    #[inline(always)]
    fn step_together<S: Isa>(
        &mut self,
        isa: S,
        vectors: &mut [Vector],
        buckets: Range<usize>,
        (total, warmth): (&Vector, f32),
        rate: f32,
    ) {
        let rate = rate / ((buckets.len() - 1) as f32).sqrt();
        for (half, total) in total.iter().enumerate() {
            let (mut lean, mut change) = (Scores::load(isa, total), Scores::all(isa, 0.0));
            // Each threshold's step waits in the place of the gradient of the bucket below it.
            for at in buckets.start..buckets.end - 1 {
                let gradient = &mut self.gradients[at][half];
                lean = lean - Scores::load(isa, gradient) * 2.0;
                let step = self.moments[at][half].step(isa, lean, warmth) * rate;
                (*gradient, change) = (step.row(), change - step);
            }
            for at in buckets.clone() {
                vectors[at][half] = (Scores::load(isa, &vectors[at][half]) + change).row();
                let step = std::mem::take(&mut self.gradients[at][half]);
                change = change + Scores::load(isa, &step) * 2.0;
            }
        }
    }
}
