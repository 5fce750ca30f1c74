//! The learner's gradients, checked against finite differences of the objective as a textbook states it.

use std::f64::consts::LN_2;

use super::encoder::{Column, Observation};
use super::learner::{Learner, VALUE_COEFFICIENT};
use super::network::{Hidden, UNIT_SCALE};
use super::objective::{CLIP_EPSILON, stakes};
use super::policy::Activations;
use super::rollout::{BatchEnd, MenuRollout, SampledAction, Transition};
use super::schedule::{EntropyCoefficients, Opponent};
use super::tiles::{TILE_SCALE, VALUE_INDEX};
use super::{Axis, DecisionPoint, ObservationSpec, Policy, Quantity};
use crate::simd::{Lanes, Portable, Random, SCORES, Seed, Units};
use crate::tactics::{Menu, Offer, Side, Slot};

/// The network plays in whole numbers. Its weights here are multiples of this step, so none is rounded.
const STEP: f32 = 1.0 / 256.0;
const TOLERANCE: f64 = 2e-4;
const ENTROPY: EntropyCoefficients = EntropyCoefficients { root: 0.3, below: 0.0 };
/// The learner's exponential is exact only at whole numbers. Choice 2 is forbidden, and the others
/// have the probabilities 1/4, 1/2 and 1/4.
const LOGITS: [f32; 4] = [1.0, 2.0, 5.0, 1.0];
const OPEN: u16 = 0b1011;
const SAMPLED: usize = 3;
const VALUE_LOGIT: f32 = 1.0;

/// One transition, and a policy with random weights that has the logits above in its state.
struct Fixture {
    point: DecisionPoint,
    policy: Policy,
    columns: Vec<Column>,
    transition: Transition,
    action: SampledAction,
}

impl Fixture {
    fn new(advantage: f32, old_probability: f32) -> Fixture {
        let isa = Portable::new();
        let offers = LOGITS.iter().map(|_| Offer::default()).collect();
        let axes = [
            Axis::new(Quantity::new(Slot(0), "number"), 0..=3, 4),
            Axis::of_kinds(Quantity::new(Slot(1), "kind"), 0..=2, 3),
        ];
        let spec = ObservationSpec::new(&axes, &[&axes]);
        let point = DecisionPoint::new(Menu::new("attack", Side::A, offers, &[]), spec);
        let mut columns = Vec::new();
        let state = [Lanes::all(isa, 2), Lanes::all(isa, 1)];
        point.observation.encoder.encode(&state, &mut columns, 0);

        let mut policy = Policy::untrained(&point, Seed(1));
        let mut random = Random::new(Seed(2));
        for weight in policy.network.vectors.iter_mut().flatten().flat_map(|row| &mut row.0) {
            *weight = 4.0 * STEP * (random.below(49) as f32 - 24.0);
        }
        // This keeps every unit more than a step away from the kink of its ReLU.
        let bias = policy.network.bias;
        policy.network.vectors[bias]
            .iter_mut()
            .flat_map(|row| &mut row.0)
            .for_each(|it| *it += 2.0 * STEP);
        // With these coarser weights, every logit is one that the tiles can make up exactly.
        for row in policy.network.vectors[bias + 1..].iter_mut().flatten() {
            row.0 = row.0.map(|it| (8.0 * it).round() / 8.0);
        }
        policy.network.quantize_all();

        // The state's cell gets row 1 of the tiles, which then makes up the wanted logits.
        let observation = point.observation.encoder.observation(&columns, 0);
        policy.tiles.0[0].own_row(observation.cells[0].get(0));
        let activations = activations(&policy, observation);
        let of_network = policy.network.logits(isa, &activations.units, &point.tree.nodes[0]).row();
        let mut row = [0.0; SCORES];
        (0..LOGITS.len()).for_each(|choice| row[choice] = LOGITS[choice] - of_network.0[choice]);
        row[VALUE_INDEX] = VALUE_LOGIT - policy.value_logit(isa, &activations);
        policy.tiles.0[0].rows[1].0 = row.map(|logit| (logit * TILE_SCALE) as i16);

        let transition = Transition {
            batch: 0,
            lane: 0,
            probability: old_probability,
            value: 0.5,
            advantage,
            trace: 1.0,
        };
        let action = SampledAction {
            transition: 0,
            node: 0,
            open: OPEN,
            bit: 1 << SAMPLED,
            probability: old_probability,
        };
        Fixture { point, policy, columns, transition, action }
    }

    fn observation(&self) -> Observation<'_> {
        self.point.observation.encoder.observation(&self.columns, 0)
    }

    /// A learner that has accumulated the transition's gradient.
    fn learner(&self) -> Learner<'_> {
        let rollout = &MenuRollout {
            transitions: vec![self.transition],
            tile_logits: vec![self.policy.tiles.0[0].rows[1]],
            columns: self.columns.clone(),
            actions: vec![self.action],
            ..MenuRollout::default()
        };
        let end = BatchEnd { transitions: 1, actions: 1 };
        let mut learner = Learner::new(0, &self.point, self.policy.clone(), Opponent::Fixed);
        learner.accumulate(Portable::new(), rollout, BatchEnd::default()..end, ENTROPY);
        learner
    }

    /// The clipped surrogate, the entropy bonus and the value's log-likelihood, with an exact softmax.
    fn objective(&self, policy: &Policy, value_coefficient: f32) -> f64 {
        let isa = Portable::new();
        let activations = activations(policy, self.observation());
        let logits = policy.logits(isa, &activations, &self.point.tree.nodes[0], OPEN).row().0;
        let weights = logits.map(|logit| f64::from(logit).exp2());
        let probabilities = weights.map(|weight| weight / weights.iter().sum::<f64>());
        let entropy: f64 = probabilities.iter().map(|p| 2.0 * p.sqrt()).sum();

        let Transition { value: old_value, advantage, .. } = self.transition;
        let ratio = probabilities[SAMPLED] / f64::from(self.action.probability);
        let clipped = ratio.clamp((1.0 - CLIP_EPSILON).into(), (1.0 + CLIP_EPSILON).into());
        let surrogate = (ratio * f64::from(advantage)).min(clipped * f64::from(advantage));

        let target = f64::from(old_value + advantage);
        let value = 1.0 / (1.0 + f64::from(-policy.value_logit(isa, &activations)).exp2());
        let likelihood = target * value.log2() + (1.0 - target) * (1.0 - value).log2();
        (surrogate + f64::from(ENTROPY.root * stakes(old_value)) * entropy) / LN_2
            + f64::from(value_coefficient) * likelihood
    }

    /// The central difference of the objective along one parameter.
    fn slope(&self, value_coefficient: f32, change: impl Fn(&mut Policy, f32)) -> f64 {
        let [below, above] = [-STEP, STEP].map(|step| {
            let mut policy = self.policy.clone();
            change(&mut policy, step);
            policy.network.quantize_all();
            self.objective(&policy, value_coefficient)
        });
        (above - below) / f64::from(2.0 * STEP)
    }
}

fn activations(policy: &Policy, observation: Observation) -> Activations {
    Activations {
        units: policy.network.units(Portable::new(), observation, 0).row(),
        tile_logits: policy.tiles.logits(Portable::new(), observation, 0),
    }
}

/// A good action and a bad one, each with a ratio that is within PPO's clip range and one beyond it.
fn fixtures() -> [Fixture; 4] {
    [(0.4, 0.2), (0.4, 0.1), (-0.3, 0.3), (-0.3, 0.8)]
        .map(|(advantage, old_probability)| Fixture::new(advantage, old_probability))
}

#[test]
fn the_networks_gradient_matches_finite_differences() {
    for fixture in fixtures() {
        let adam = fixture.learner().adam;
        let bias = fixture.policy.network.bias;
        let mut nonzero = 0;
        for at in 0..adam.gradients.len() {
            // A bucket's gradient is the bias's or none, and is then rounded to 16 bits.
            let is_seen = fixture.observation().buckets.iter().any(|it| it.get(0) == at);
            let gradient = adam.gradients[if is_seen { bias } else { at }];
            if let Some(quantized) = adam.bucket_gradients.get(at) {
                let summed = Hidden::of(Units::load(Portable::new(), quantized)).vector();
                let rounded = |it: f32| (it * UNIT_SCALE).round_ties_even() / UNIT_SCALE;
                assert_eq!(summed.map(|row| row.0), gradient.map(|row| row.0.map(rounded)));
            }
            // Unit 0 is a constant, so the inputs' weights for it are never read.
            for unit in usize::from(at <= bias)..gradient.len() * SCORES {
                let (half, index) = (unit / SCORES, unit % SCORES);
                let slope = fixture.slope(VALUE_COEFFICIENT, |policy, step| {
                    policy.network.vectors[at][half].0[index] += step;
                });
                let computed = f64::from(gradient[half].0[index]);
                assert!(
                    (computed - slope).abs() < TOLERANCE,
                    "vector {at}, unit {unit}: {computed} for {slope}"
                );
                nonzero += usize::from(slope.abs() > 10.0 * TOLERANCE);
            }
        }
        // Two buckets, the bias and four outputs have a gradient at about half of their 32 units.
        assert!(nonzero > 60, "{nonzero}");
    }
}

#[test]
fn the_tiles_gradient_matches_finite_differences() {
    for fixture in fixtures() {
        let gradient =
            fixture.learner().rms_prop.gradient(0, fixture.observation().cells[0].get(0));
        for index in 0..SCORES {
            let slope = fixture.slope(1.0, |policy, step| {
                policy.tiles.0[0].rows[1].0[index] += (step * TILE_SCALE) as i16;
            });
            let computed = f64::from(gradient.0[index]);
            assert!((computed - slope).abs() < TOLERANCE, "logit {index}: {computed} for {slope}");
        }
        // The value is 2/3, and its target is 1/2 plus the advantage.
        let value_error = 0.5 + fixture.transition.advantage - 2.0 / 3.0;
        assert!((gradient.0[VALUE_INDEX] - value_error).abs() < 1e-5);
    }
}
