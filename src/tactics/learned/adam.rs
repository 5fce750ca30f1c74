//! Improving a network by Adam's method.

use std::ops::Range;

use super::network::{HALVES, Hidden, Network, Vector};
use crate::lanes::{Isa, ScoreRow, Scores};

/// The share of the mean gradient and of its mean square that outlasts a step, and a floor.
const MOMENTUM: f32 = 0.9;
const MEMORY: f32 = 0.98;
const DAMPING: f32 = 0.03;
/// Keeps fading sums away from the slow, denormal numbers.
const TINY: f32 = 1e-12;

/// Gathers a network's gradient, and follows it.
pub struct Tutor {
    gradients: Vec<Vector>,
    /// The bias's gradient, which is also the sum of each input's.
    total: Vector,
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
            total: Vector::default(),
            moments: vec![Default::default(); size],
            warmth: vec![0.0; size],
            is_touched: vec![false; size],
        }
    }

    /// Notes that the output with this vector should rise by `push`, and gives what that asks of the
    /// hidden units.
    #[inline(always)]
    pub fn push_output<S: Isa>(
        &mut self,
        isa: S,
        network: &Network,
        hidden: Hidden<S>,
        at: usize,
        push: f32,
    ) -> Hidden<S> {
        self.is_touched[at] = true;
        hidden.times(push).add_to(isa, &mut self.gradients[at]);
        Hidden::load(isa, &network.vectors[at]).times(push)
    }

    /// Passes what the outputs have `asked` on to the inputs of the units that were above 0.
    #[inline(always)]
    pub fn push_inputs<S: Isa>(
        &mut self,
        isa: S,
        (Hidden([low, high]), asked): (Hidden<S>, Hidden<S>),
        buckets: impl Iterator<Item = usize>,
    ) {
        let push = Hidden([asked.0[0].where_positive(low), asked.0[1].where_positive(high)]);
        push.add_to(isa, &mut self.total);
        let gradients = self.gradients.as_mut_slice();
        for bucket in buckets {
            push.add_to(isa, &mut gradients[bucket]);
        }
    }

    #[inline(always)]
    pub fn step<S: Isa>(&mut self, isa: S, network: &mut Network, rate: f32) {
        let (bias, Network { vectors, inputs, .. }) = (network.bias, &mut *network);
        let (total, warmth) = (std::mem::take(&mut self.total), self.warm(bias));
        self.gradients[bias] = total;
        self.step_alone(isa, vectors, bias, warmth, rate);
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
        for at in 0..=bias {
            network.round(isa, at);
        }
        for at in network.of_value()..network.vectors.len() {
            if std::mem::take(&mut self.is_touched[at]) {
                let warmth = self.warm(at);
                self.step_alone(isa, &mut network.vectors, at, warmth, rate);
                network.round(isa, at);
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
