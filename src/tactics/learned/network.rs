//! A network with one hidden layer: the sum of a vector for each axis's bucket, less what is below 0.

use std::ops::Range;

use super::step::Step;
use super::view::{Glance, Sight};
use crate::lanes::{Chance, Isa, Panel, Portable, SCORES, ScoreRow, Scores, Seed, UnitRow, Units};

/// The rows of scores that a vector takes.
pub const HALVES: usize = 2;
/// The first unit always has this value, and so gives each output its bias.
const CONSTANT: f32 = 2.0;
/// Before any learning: each unit's bias, and the most that an axis adds to it.
const FIRST_BIAS: f32 = 0.6;
const FIRST_SLOPE: f32 = 0.5;
const FIRST_OFFSET: f32 = 0.125;
/// What 1 is as a whole number, in a unit and in an output's weight.
const UNIT_SCALE: f32 = 512.0;
const WEIGHT_SCALE: f32 = 2048.0;
const OUTPUT_GRAIN: f32 = 1.0 / (UNIT_SCALE * WEIGHT_SCALE);

/// A number for each hidden unit.
pub type Vector = [ScoreRow; HALVES];

#[derive(Clone, Copy)]
pub struct Hidden<S: Isa>(pub [Scores<S>; HALVES]);

impl<S: Isa> Hidden<S> {
    #[inline(always)]
    pub fn of(units: Units<S>) -> Self {
        Hidden(units.real()).times(1.0 / UNIT_SCALE)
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

#[derive(Clone)]
pub struct Network {
    /// Each bucket of each input, the bias, the value's weights, and each choice's.
    pub vectors: Vec<Vector>,
    pub inputs: Vec<Input>,
    pub bias: usize,
    /// The same vectors as whole numbers, by which it plays. The choices' are in the panels.
    rounded: Vec<UnitRow>,
    panels: Vec<Panel>,
}

#[derive(Clone)]
pub struct Input {
    pub vectors: Range<usize>,
    pub is_ordered: bool,
}

impl Network {
    /// Each unit starts as a random slope across the measures. Every output starts at 0.
    pub fn new(sight: &Sight, panels: usize, seed: Seed) -> Network {
        let mut random = Chance::new(seed);
        let mut draw = || -> Vector {
            let mut signed = |_| 2.0 * random.fraction() - 1.0;
            std::array::from_fn(|_| ScoreRow(std::array::from_fn(&mut signed)))
        };
        let scaled = |vector: Vector, by: f32| vector.map(|row| ScoreRow(row.0.map(|it| it * by)));
        let (mut vectors, mut inputs) = (Vec::new(), Vec::new());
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
        let bias = vectors.len();
        vectors.extend([[ScoreRow([FIRST_BIAS; SCORES]); HALVES], Vector::default()]);
        let rounded = vec![UnitRow::default(); vectors.len()];
        vectors.resize(vectors.len() + panels * Panel::OUTPUTS, Vector::default());
        let panels = vec![Panel::default(); panels];
        let mut network = Network { vectors, inputs, bias, rounded, panels };
        network.round_all();
        network
    }

    /// The vector of the value's weights.
    #[inline(always)]
    pub fn of_value(&self) -> usize {
        self.bias + 1
    }

    #[inline(always)]
    pub fn of_choice(&self, step: &Step, choice: usize) -> usize {
        self.rounded.len() + step.panels.start * Panel::OUTPUTS + choice
    }

    #[inline(always)]
    pub fn units<S: Isa>(&self, isa: S, glance: Glance, lane: usize) -> Units<S> {
        let mut sum = Units::load(isa, &self.rounded[self.bias]);
        for bucket in glance.buckets(lane) {
            sum = sum.saturating_add(Units::load(isa, &self.rounded[bucket]));
        }
        sum.rectified()
    }

    #[inline(always)]
    pub fn value<S: Isa>(&self, isa: S, units: Units<S>) -> f32 {
        units.dot(Units::load(isa, &self.rounded[self.of_value()])) * OUTPUT_GRAIN
    }

    #[inline(always)]
    pub fn scores<S: Isa>(&self, isa: S, units: &UnitRow, step: &Step) -> Scores<S> {
        Panel::outputs(isa, &self.panels[step.panels.clone()], units) * OUTPUT_GRAIN
    }

    pub fn round_all(&mut self) {
        (0..self.vectors.len()).for_each(|at| self.round(Portable::new(), at));
    }

    /// Brings a vector's whole numbers up to date.
    #[inline(always)]
    pub fn round<S: Isa>(&mut self, isa: S, at: usize) {
        let mut vector = Hidden::load(isa, &self.vectors[at]);
        if at <= self.bias {
            vector.0[0] = vector.0[0].keep(!1, if at == self.bias { CONSTANT } else { 0.0 });
        }
        let scale = if at <= self.bias { UNIT_SCALE } else { WEIGHT_SCALE };
        let row = Units::rounded(vector.times(scale).0).row();
        match at.checked_sub(self.rounded.len()) {
            None => self.rounded[at] = row,
            Some(nth) => self.panels[nth / Panel::OUTPUTS].set(nth % Panel::OUTPUTS, &row),
        }
    }
}
