//! Backpropagation through the network, and gradient ascent by Adam (Kingma and Ba, 2015).

use std::ops::Range;

use super::action_tree::choices_in;
use super::encoder::Observation;
use super::network::{HALVES, Hidden, Network, UNIT_SCALE, Vector};
use crate::simd::{Isa, ScoreRow, Scores, UnitRow, Units};

/// The decay rates of the first and second moments. Only the second is corrected for its bias.
const BETA1: f32 = 0.9;
const BETA2: f32 = 0.98;
/// The hidden layer's learning rate, as a share of the outputs'.
const INPUT_RATE_SHARE: f32 = 0.65;
/// This is added to the second moment, under the square root.
const EPSILON: f32 = 0.03;
/// This keeps decaying moments away from the denormal numbers, which are slow.
const DENORMAL_GUARD: f32 = 1e-12;

/// Accumulates a network's gradient over a minibatch, and then takes a step along it.
pub struct Adam {
    /// These four have an entry for each of the network's vectors.
    pub(super) gradients: Vec<Vector>,
    moments: Vec<[Moments; HALVES]>,
    /// 1 - β₂ᵗ, where t counts only the steps that the vector has taken.
    bias_corrections: Vec<f32>,
    has_gradient: Vec<bool>,
    /// The buckets' gradients until the next step. They are summed in 16 bits, since every
    /// transition adds to one for each input.
    pub(super) bucket_gradients: Vec<UnitRow>,
}

/// The moving averages of the gradient and of its square.
#[derive(Clone, Default)]
struct Moments {
    first: ScoreRow,
    second: ScoreRow,
}

/// The size of one step.
#[derive(Clone, Copy)]
struct StepSize {
    learning_rate: f32,
    bias_correction: f32,
}

impl Moments {
    /// Updates the moments, and gives the step for this gradient.
    #[inline(always)]
    fn step<S: Isa>(&mut self, isa: S, gradient: Scores<S>, size: StepSize) -> Scores<S> {
        let first =
            Scores::load(isa, &self.first) * BETA1 + gradient * (1.0 - BETA1) + DENORMAL_GUARD;
        let second = Scores::load(isa, &self.second) * BETA2
            + gradient * gradient * (1.0 - BETA2)
            + DENORMAL_GUARD;
        *self = Moments { first: first.row(), second: second.row() };
        first / (second * (1.0 / size.bias_correction) + EPSILON).sqrt() * size.learning_rate
    }
}

impl Adam {
    pub fn new(network: &Network) -> Adam {
        let size = network.vectors.len();
        Adam {
            gradients: vec![Vector::default(); size],
            moments: vec![Default::default(); size],
            bias_corrections: vec![0.0; size],
            has_gradient: vec![false; size],
            bucket_gradients: vec![UnitRow::default(); network.bias],
        }
    }

    /// Adds the gradients of some outputs to their weights, which are the vectors from `first` on.
    /// `wanted` has a bit for each. Gives `so_far` plus what they pass back to the hidden units.
    #[inline(always)]
    pub fn backpropagate_outputs<S: Isa>(
        &mut self,
        network: &Network,
        hidden: Hidden<S>,
        (first, wanted): (usize, u16),
        gradients: &[f32],
        mut so_far: Hidden<S>,
    ) -> Hidden<S> {
        let isa = hidden.isa();
        let outputs = first..first + gradients.len();
        let (sums, weights) =
            (&mut self.gradients[outputs.clone()], &network.vectors[outputs.clone()]);
        let has_gradient = &mut self.has_gradient[outputs];
        for at in choices_in(wanted) {
            let gradient = gradients[at];
            has_gradient[at] = true;
            hidden.times(gradient).add_to(isa, &mut sums[at]);
            so_far = so_far.plus(Hidden::load(isa, &weights[at]).times(gradient));
        }
        so_far
    }

    /// Passes the hidden units' gradient back through the ReLU, to the bias and a lane's buckets.
    #[inline(always)]
    pub fn backpropagate_hidden<S: Isa>(
        &mut self,
        hidden: Hidden<S>,
        Hidden([low, high]): Hidden<S>,
        observation: Observation,
        lane: usize,
    ) {
        let isa = hidden.isa();
        let gradient = Hidden([low.where_positive(hidden.0[0]), high.where_positive(hidden.0[1])]);
        let sums = self.bucket_gradients.as_mut_slice();
        gradient.add_to(isa, &mut self.gradients[sums.len()]);
        let gradient = Units::<S>::rounded(gradient.times(UNIT_SCALE).0);
        observation.for_each_bucket(
            lane,
            #[inline(always)]
            |bucket| sums[bucket] = Units::load(isa, &sums[bucket]).saturating_add(gradient).row(),
        );
    }

    #[inline(always)]
    pub fn step<S: Isa>(&mut self, isa: S, network: &mut Network, learning_rate: f32) {
        let bias = network.bias;
        let size = StepSize {
            learning_rate: INPUT_RATE_SHARE * learning_rate,
            bias_correction: self.count_step(bias),
        };
        self.step_vector(isa, &mut network.vectors, bias, size);
        for input in &network.inputs {
            let total = self.take_bucket_gradients(isa, input.vectors.clone());
            if input.is_ordered {
                let buckets = input.vectors.clone();
                self.step_thresholds(isa, &mut network.vectors, buckets, &total, size);
                continue;
            }
            // A threshold moves two buckets apart by twice its step, so these move twice as fast too.
            let doubled = StepSize { learning_rate: 2.0 * size.learning_rate, ..size };
            for at in input.vectors.clone() {
                self.step_vector(isa, &mut network.vectors, at, doubled);
            }
        }
        for at in 0..=bias {
            network.quantize(isa, at);
        }
        // Most choices are open in few states, so only outputs with a gradient take a step.
        for at in network.value_weights()..network.vectors.len() {
            if std::mem::take(&mut self.has_gradient[at]) {
                let size = StepSize { learning_rate, bias_correction: self.count_step(at) };
                self.step_vector(isa, &mut network.vectors, at, size);
                network.quantize(isa, at);
            }
        }
    }

    /// Moves some buckets' gradients to where the other vectors have theirs, and gives their sum.
    #[inline(always)]
    fn take_bucket_gradients<S: Isa>(&mut self, isa: S, buckets: Range<usize>) -> Vector {
        let mut total = Hidden::load(isa, &Vector::default());
        let sums = &mut self.bucket_gradients[buckets.clone()];
        for (sum, gradient) in sums.iter_mut().zip(&mut self.gradients[buckets]) {
            let real = Hidden::of(Units::load(isa, &std::mem::take(sum)));
            (*gradient, total) = (real.vector(), total.plus(real));
        }
        total.vector()
    }

    /// Counts one more step for a vector, and gives its bias correction.
    #[inline(always)]
    fn count_step(&mut self, at: usize) -> f32 {
        self.bias_corrections[at] = self.bias_corrections[at] * BETA2 + (1.0 - BETA2);
        self.bias_corrections[at]
    }

    #[inline(always)]
    fn step_vector<S: Isa>(&mut self, isa: S, vectors: &mut [Vector], at: usize, size: StepSize) {
        let Hidden([low, high]) = Hidden::load(isa, &std::mem::take(&mut self.gradients[at]));
        let [of_low, of_high] = &mut self.moments[at];
        Hidden([of_low.step(isa, low, size), of_high.step(isa, high, size)])
            .add_to(isa, &mut vectors[at]);
    }

    /// Steps an ordered input as a thermometer code. Each threshold between two buckets has a weight
    /// that is added to every bucket above it and taken from the rest, so that what is learned at 11
    /// APs counts at 12 too. `total` is the sum of the buckets' gradients.
    #[inline(always)]
    fn step_thresholds<S: Isa>(
        &mut self,
        isa: S,
        vectors: &mut [Vector],
        buckets: Range<usize>,
        total: &Vector,
        size: StepSize,
    ) {
        let learning_rate = size.learning_rate / ((buckets.len() - 1) as f32).sqrt();
        let size = StepSize { learning_rate, ..size };
        for (half, total) in total.iter().enumerate() {
            // A threshold's gradient is that of the buckets above it, less that of the buckets below.
            let mut threshold_gradient = Scores::load(isa, total);
            let mut change = Scores::all(isa, 0.0);
            for at in buckets.start..buckets.end - 1 {
                let slot = &mut self.gradients[at][half];
                threshold_gradient = threshold_gradient - Scores::load(isa, slot) * 2.0;
                let step = self.moments[at][half].step(isa, threshold_gradient, size);
                // The bucket's gradient has been used, so its slot keeps the step for the next loop.
                *slot = step.row();
                change = change - step;
            }
            for at in buckets.clone() {
                vectors[at][half] = (Scores::load(isa, &vectors[at][half]) + change).row();
                let step = std::mem::take(&mut self.gradients[at][half]);
                change = change + Scores::load(isa, &step) * 2.0;
            }
        }
    }
}
