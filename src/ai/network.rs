//! A network with one hidden layer of 32 ReLU units. Its inputs are one-hot, so the layer is the sum
//! of one vector for each axis. It learns in floating point, and plays quantized to 16 bits.

use std::ops::Range;

use super::ObservationSpec;
use super::action_tree::TreeNode;
use super::encoder::Observation;
use crate::simd::{Isa, Panel, Portable, Random, SCORES, ScoreRow, Scores, Seed, UnitRow, Units};

/// A vector is stored as this many rows.
pub const HALVES: usize = 2;
pub const UNITS: usize = HALVES * SCORES;
/// The first unit always has this value, and so gives each output its bias.
const CONSTANT_UNIT: f32 = 2.0;
/// Each unit's bias before any learning, and the most that an ordered or a categorical axis adds to it.
const INITIAL_BIAS: f32 = 0.9;
const INITIAL_SLOPE: f32 = 0.5;
const INITIAL_OFFSET: f32 = 0.125;
/// The quantized form of 1, in a unit and in an output's weight.
pub const UNIT_SCALE: f32 = 512.0;
pub const WEIGHT_SCALE: f32 = 2048.0;
const OUTPUT_SCALE: f32 = 1.0 / (UNIT_SCALE * WEIGHT_SCALE);

/// A number for each hidden unit.
pub type Vector = [ScoreRow; HALVES];

/// A [`Vector`] in registers.
#[derive(Clone, Copy)]
pub struct Hidden<S: Isa>(pub [Scores<S>; HALVES]);

impl<S: Isa> Hidden<S> {
    #[inline(always)]
    pub fn of(units: Units<S>) -> Self {
        Hidden(units.real()).times(1.0 / UNIT_SCALE)
    }

    #[inline(always)]
    pub fn isa(self) -> S {
        self.0[0].isa()
    }

    #[inline(always)]
    pub fn load(isa: S, [low, high]: &Vector) -> Self {
        Hidden([Scores::load(isa, low), Scores::load(isa, high)])
    }

    #[inline(always)]
    pub fn plus(self, Hidden([low, high]): Self) -> Self {
        Hidden([self.0[0] + low, self.0[1] + high])
    }

    #[inline(always)]
    pub fn times(self, factor: f32) -> Self {
        Hidden([self.0[0] * factor, self.0[1] * factor])
    }

    #[inline(always)]
    pub fn add_to(self, isa: S, vector: &mut Vector) {
        *vector = Hidden::load(isa, vector).plus(self).vector();
    }

    #[inline(always)]
    pub fn vector(self) -> Vector {
        [self.0[0].row(), self.0[1].row()]
    }
}

/// The weights of the network.
#[derive(Clone)]
pub struct Network {
    /// In order: one for each bucket of each input, the bias, the value's weights, and each choice's.
    pub vectors: Vec<Vector>,
    pub inputs: Vec<Input>,
    /// The index of the bias among the vectors.
    pub bias: usize,
    /// How often each choice was taken in recent practice.
    pub usage: Vec<f32>,
    /// The same vectors as whole numbers, by which it plays. The choices' are in the panels.
    quantized: Vec<UnitRow>,
    panels: Vec<Panel>,
}

/// The vectors of one axis's buckets.
#[derive(Clone)]
pub struct Input {
    pub vectors: Range<usize>,
    pub is_ordered: bool,
}

impl Network {
    /// Each unit starts as a random slope across the ordered axes. Every output starts at 0.
    pub fn new(spec: &ObservationSpec, panels: usize, seed: Seed) -> Network {
        let mut random = Random::new(seed);
        let mut draw = || -> Vector {
            let mut signed = |_| 2.0 * random.fraction() - 1.0;
            std::array::from_fn(|_| ScoreRow(std::array::from_fn(&mut signed)))
        };
        let scaled = |vector: Vector, by: f32| vector.map(|row| ScoreRow(row.0.map(|it| it * by)));
        let (mut vectors, mut inputs) = (Vec::new(), Vec::new());
        for axis in spec.inputs() {
            let first = vectors.len();
            let slope = draw();
            let is_ordered = axis.scale.is_ordered;
            for bucket in 0..axis.buckets() {
                let place = 2.0 * bucket as f32 / (axis.buckets() - 1) as f32 - 1.0;
                vectors.push(match is_ordered {
                    true => scaled(slope, INITIAL_SLOPE * place),
                    false => scaled(draw(), INITIAL_OFFSET),
                });
            }
            inputs.push(Input { vectors: first..vectors.len(), is_ordered });
        }
        let bias = vectors.len();
        vectors.extend([[ScoreRow([INITIAL_BIAS; SCORES]); HALVES], Vector::default()]);
        let quantized = vec![UnitRow::default(); vectors.len()];
        vectors.resize(vectors.len() + panels * Panel::OUTPUTS, Vector::default());
        let usage = vec![0.0; panels * Panel::OUTPUTS];
        let panels = vec![Panel::default(); panels];
        let mut network = Network { vectors, inputs, bias, usage, quantized, panels };
        network.quantize_all();
        network
    }

    /// The index of the value's weights among the vectors.
    #[inline(always)]
    pub fn value_weights(&self) -> usize {
        self.bias + 1
    }

    #[inline(always)]
    pub fn choice_weights(&self, node: &TreeNode, choice: usize) -> usize {
        self.quantized.len() + node.first_output() + choice
    }

    /// Changes an output by the same amount in every state.
    pub fn add_to_logit(&mut self, output: usize, more: f32) {
        self.vectors[output][0].0[0] += more / CONSTANT_UNIT;
    }

    /// Takes this share from the inputs' weights. The next step quantizes them.
    #[inline(always)]
    pub fn decay_inputs(&mut self, share: f32) {
        let rows = self.vectors[..self.bias].as_flattened_mut();
        rows.iter_mut().for_each(|row| row.0.iter_mut().for_each(|it| *it *= 1.0 - share));
    }

    /// Multiplies every choice's logit.
    pub fn scale_logits(&mut self, factor: f32) {
        let choices = &mut self.vectors[self.quantized.len()..];
        choices.iter_mut().flatten().flat_map(|row| &mut row.0).for_each(|it| *it *= factor);
        self.quantize_all();
    }

    #[inline(always)]
    pub fn units<S: Isa>(&self, isa: S, observation: Observation, lane: usize) -> Units<S> {
        let vectors = self.quantized.as_slice();
        let mut sum = Units::load(isa, &vectors[self.bias]);
        observation.for_each_bucket(
            lane,
            #[inline(always)]
            |bucket| sum = sum.saturating_add(Units::load(isa, &vectors[bucket])),
        );
        sum.rectified()
    }

    #[inline(always)]
    pub fn value_logit<S: Isa>(&self, isa: S, units: Units<S>) -> f32 {
        units.dot(Units::load(isa, &self.quantized[self.value_weights()])) * OUTPUT_SCALE
    }

    #[inline(always)]
    pub fn logits<S: Isa>(&self, isa: S, units: &UnitRow, node: &TreeNode) -> Scores<S> {
        Panel::outputs(isa, &self.panels[node.panels.clone()], units) * OUTPUT_SCALE
    }

    pub fn quantize_all(&mut self) {
        (0..self.vectors.len()).for_each(|at| self.quantize(Portable::new(), at));
    }

    /// Brings a vector's quantized copy up to date.
    #[inline(always)]
    pub fn quantize<S: Isa>(&mut self, isa: S, at: usize) {
        let mut vector = Hidden::load(isa, &self.vectors[at]);
        if at <= self.bias {
            vector.0[0] = vector.0[0].keep(!1, if at == self.bias { CONSTANT_UNIT } else { 0.0 });
        }
        let scale = if at <= self.bias { UNIT_SCALE } else { WEIGHT_SCALE };
        let row = Units::rounded(vector.times(scale).0).row();
        match at.checked_sub(self.quantized.len()) {
            None => self.quantized[at] = row,
            Some(nth) => self.panels[nth / Panel::OUTPUTS].set(nth % Panel::OUTPUTS, &row),
        }
    }
}
