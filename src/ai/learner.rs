//! PPO's update of one menu's policy, from the rollouts of a round.

use std::ops::Range;

use super::adam::Adam;
use super::checkpoints::Checkpoints;
use super::encoder::Observation;
use super::network::{Hidden, Vector};
use super::objective::{logit_gradient, softmax, stakes};
use super::policy::Activations;
use super::rms_prop::RmsProp;
use super::rollout::{BatchEnd, MenuRollout, SampledAction};
use super::sampler::{ImportanceSampler, Selected};
use super::schedule::{EntropyCoefficients, Opponent, Schedule};
use super::tiles::CHOICE_BITS;
use super::{DecisionPoint, Policy, RolloutBuffer};
use crate::simd::{Isa, Job, ScoreRow, Scores, Simd, Units};

/// The network takes a step after so many transitions. The tiles take one after each round.
const MINIBATCH_SIZE: usize = 480;
/// About so many transitions go through each stage together, which is as many as the cache holds.
const CHUNK_SIZE: usize = 112;
/// The passes over each rollout. A second one gains more than as much time spent on new fights.
const EPOCHS: usize = 2;
/// The weight of the value's log-likelihood in the network's objective, beside the policy's term.
pub const VALUE_COEFFICIENT: f32 = 2.0;
/// The share of each choice's count of uses that is kept at a checkpoint.
const USAGE_DECAY: f32 = 0.5;
/// A logit's gradient is not backpropagated if it is smaller than this.
const NEGLIGIBLE_GRADIENT: f32 = 1e-5;
const NOT_SELECTED: u32 = u32::MAX;

/// One menu's policy during training, with the state of its optimizers.
pub struct Learner<'a> {
    /// The menu's number.
    pub menu: usize,
    pub policy: Policy,
    point: &'a DecisionPoint,
    opponent: Opponent,
    pub(super) adam: Adam,
    pub(super) rms_prop: RmsProp,
    sampler: ImportanceSampler,
    work: Workspace,
    transitions_since_step: usize,
    checkpoints: Checkpoints,
}

/// Working space for one chunk of a rollout.
#[derive(Default)]
struct Workspace {
    selected: Vec<Selected>,
    /// A pass for each selected transition, and then what is left of earlier chunks.
    passes: Vec<BackwardPass>,
    /// For each transition of the chunk, the index of its pass.
    pass_numbers: Vec<u32>,
    /// The actions of the selected transitions. Each has the index of its pass for that of its
    /// transition.
    actions: Vec<SampledAction>,
    /// For each of those actions, the choices' probabilities, and later the gradient of their logits.
    rows: Vec<ScoreRow>,
}

/// The backward pass for one transition. Its scalars include the importance weight.
#[derive(Clone, Default)]
struct BackwardPass {
    activations: Activations,
    hidden_gradient: Vector,
    root_logit_gradient: ScoreRow,
    advantage: f32,
    stakes: f32,
    /// The λ-return less the value that the policy gives now.
    value_error: f32,
    batch: u16,
    lane: u8,
}

impl BackwardPass {
    #[inline(always)]
    fn hidden<S: Isa>(&self, isa: S) -> Hidden<S> {
        Hidden::of(Units::load(isa, &self.activations.units))
    }

    #[inline(always)]
    fn observation<'a>(&self, point: &DecisionPoint, rollout: &'a MenuRollout) -> Observation<'a> {
        point.observation.encoder.observation(&rollout.columns, self.batch.into())
    }
}

impl<'a> Learner<'a> {
    pub fn new(menu: usize, point: &'a DecisionPoint, policy: Policy, opponent: Opponent) -> Self {
        Learner {
            menu,
            point,
            opponent,
            adam: Adam::new(&policy.network),
            rms_prop: RmsProp::new(&policy.tiles),
            policy,
            sampler: ImportanceSampler::default(),
            work: Workspace::default(),
            transitions_since_step: 0,
            checkpoints: Checkpoints::default(),
        }
    }

    /// Learns from a round's rollouts.
    pub fn update(&mut self, buffers: &[RolloutBuffer], schedule: Schedule, simd: Simd) {
        simd.run(Update { learner: self, buffers, schedule });
    }

    /// Counts the policy as it now is towards the average.
    pub fn checkpoint(&mut self) {
        self.policy.network.usage.iter_mut().for_each(|usage| *usage *= USAGE_DECAY);
        self.checkpoints.add(&self.policy);
    }

    /// The mean of the checkpoints' parameters, after which the checkpoints start afresh.
    pub fn take_average_policy(&mut self) -> Policy {
        self.checkpoint();
        std::mem::take(&mut self.checkpoints).mean(self.policy.clone())
    }

    /// Adds the gradient of some whole batches to the optimizers'. Each stage has a short loop of its
    /// own, so that the processor can overlap the work of several transitions.
    #[inline(always)]
    pub(super) fn accumulate<S: Isa>(
        &mut self,
        isa: S,
        rollout: &MenuRollout,
        Range { start, end }: Range<BatchEnd>,
        entropy: EntropyCoefficients,
    ) {
        self.run_forwards(isa, rollout, start.transitions..end.transitions);
        self.backpropagate_values(isa);
        self.work.select_actions(&rollout.actions[start.actions..end.actions], start.transitions);
        self.differentiate_actions(isa, entropy);
        self.backpropagate_logits(isa);
        let passes = &self.work.passes[..self.work.selected.len()];
        for pass in passes {
            let observation = pass.observation(self.point, rollout);
            let gradient = Hidden::load(isa, &pass.hidden_gradient);
            self.adam.backpropagate_hidden(
                pass.hidden(isa),
                gradient,
                observation,
                pass.lane.into(),
            );
        }
        self.rms_prop.reserve(passes.len());
        for pass in passes {
            let observation = pass.observation(self.point, rollout);
            let gradient =
                Scores::load(isa, &pass.root_logit_gradient).keep(CHOICE_BITS, pass.value_error);
            self.rms_prop.accumulate(isa, observation, pass.lane.into(), gradient);
        }
    }

    /// Selects some of these transitions, and runs the network forwards for each.
    #[inline(always)]
    fn run_forwards<S: Isa>(&mut self, isa: S, rollout: &MenuRollout, range: Range<usize>) {
        let Workspace { selected, passes, pass_numbers, .. } = &mut self.work;
        let transitions = &rollout.transitions[range.clone()];
        let tile_logits = &rollout.tile_logits[range];
        self.sampler.select(transitions, selected);
        passes.resize(passes.len().max(selected.len()), BackwardPass::default());
        pass_numbers.clear();
        pass_numbers.resize(transitions.len(), NOT_SELECTED);
        for (number, (selected, pass)) in (0..).zip(selected.iter().zip(&mut *passes)) {
            let index = selected.index as usize;
            let transition = &transitions[index];
            pass_numbers[index] = number;
            (pass.batch, pass.lane) = (transition.batch, transition.lane);
            let observation = pass.observation(self.point, rollout);
            let units = self.policy.network.units(isa, observation, pass.lane.into()).row();
            pass.activations = Activations { units, tile_logits: tile_logits[index] };
        }
        for (selected, pass) in selected.iter().zip(passes) {
            let transition = &transitions[selected.index as usize];
            let weight = 1.0 / selected.probability;
            let target = transition.value + transition.advantage;
            let error = target - self.policy.value(isa, &pass.activations);
            pass.value_error = error * weight * transition.trace;
            pass.advantage = transition.advantage * weight;
            pass.stakes = stakes(transition.value) * weight;
            pass.root_logit_gradient = ScoreRow::default();
        }
    }

    /// Starts each backward pass from the value's error.
    #[inline(always)]
    fn backpropagate_values<S: Isa>(&mut self, isa: S) {
        let network = &self.policy.network;
        let (output, zero) = ((network.value_weights(), 1), Hidden::load(isa, &Vector::default()));
        for pass in &mut self.work.passes[..self.work.selected.len()] {
            let gradient = &[VALUE_COEFFICIENT * pass.value_error];
            pass.hidden_gradient = self
                .adam
                .backpropagate_outputs(network, pass.hidden(isa), output, gradient, zero)
                .vector();
        }
    }

    /// Works out the logit gradient of each selected action.
    #[inline(always)]
    fn differentiate_actions<S: Isa>(&mut self, isa: S, entropy: EntropyCoefficients) {
        let Workspace { passes, actions, rows, .. } = &mut self.work;
        let nodes = self.point.tree.nodes.as_slice();
        rows.resize(rows.len().max(actions.len()), ScoreRow::default());
        for (action, row) in actions.iter().zip(&mut *rows) {
            let node = &nodes[usize::from(action.node)];
            self.policy.network.usage[node.first_output() + action.choice()] += 1.0;
            let activations = &passes[action.transition as usize].activations;
            *row = self.policy.logits(isa, activations, node, action.open).row();
        }
        for (action, row) in actions.iter().zip(&mut *rows) {
            *row = softmax(Scores::load(isa, row), action.open).row();
        }
        for (action, row) in actions.iter().zip(rows) {
            let pass = &passes[action.transition as usize];
            let coefficient = [entropy.below, entropy.root][usize::from(action.node == 0)];
            *row =
                logit_gradient(isa, row, action, pass.advantage, pass.stakes * coefficient).row();
        }
    }

    /// Passes each logit gradient back to the output weights and the hidden units.
    #[inline(always)]
    fn backpropagate_logits<S: Isa>(&mut self, isa: S) {
        let network = &self.policy.network;
        let Workspace { passes, actions, rows, .. } = &mut self.work;
        for (action, gradients) in actions.iter().zip(&*rows) {
            let pass = &mut passes[action.transition as usize];
            let node = &self.point.tree.nodes[usize::from(action.node)];
            if node.is_root() {
                pass.root_logit_gradient = *gradients;
            }
            let all = Scores::load(isa, gradients);
            let wanted = (all * all).reaching(NEGLIGIBLE_GRADIENT * NEGLIGIBLE_GRADIENT);
            let outputs = (network.choice_weights(node, 0), wanted);
            let gradients = &gradients.0[..node.choices.len()];
            let so_far = Hidden::load(isa, &pass.hidden_gradient);
            pass.hidden_gradient = self
                .adam
                .backpropagate_outputs(network, pass.hidden(isa), outputs, gradients, so_far)
                .vector();
        }
    }
}

impl Workspace {
    /// Keeps the actions of the selected transitions. `first` is the chunk's first transition.
    #[inline(always)]
    fn select_actions(&mut self, actions: &[SampledAction], first: usize) {
        self.actions.clear();
        self.actions.extend_from_slice(actions);
        let (places, pass_numbers) = (self.actions.as_mut_slice(), self.pass_numbers.as_slice());
        let mut kept = 0;
        for action in actions {
            let transition = pass_numbers[action.transition as usize - first];
            places[kept] = SampledAction { transition, ..*action };
            kept += usize::from(transition != NOT_SELECTED);
        }
        self.actions.truncate(kept);
    }
}

/// The work of [`Learner::update`], which is compiled once for each instruction set.
struct Update<'a, 'l> {
    learner: &'a mut Learner<'l>,
    buffers: &'a [RolloutBuffer],
    schedule: Schedule,
}

impl Job for Update<'_, '_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Isa>(self, isa: S) {
        let Update { learner, buffers, schedule } = self;
        let learning_rate = schedule.learning_rate();
        let entropy = schedule.entropy(learner.opponent, learner.point.tree.nodes.len());
        let menu = learner.menu;
        let rollouts = buffers.iter().map(|buffer| &buffer.by_menu[menu]);
        if rollouts.clone().all(|rollout| rollout.transitions.is_empty()) {
            return;
        }
        learner.policy.network.decay_inputs(schedule.weight_decay());
        for rollout in std::iter::repeat_n(rollouts, EPOCHS).flatten() {
            let mut start = BatchEnd::default();
            for &end in &rollout.batch_ends {
                let size = end.transitions - start.transitions;
                let is_due = learner.transitions_since_step + size >= MINIBATCH_SIZE;
                if size < CHUNK_SIZE && !is_due && end.transitions < rollout.transitions.len() {
                    continue;
                }
                learner.accumulate(isa, rollout, start..end, entropy);
                learner.transitions_since_step += size;
                if is_due {
                    learner.transitions_since_step -= MINIBATCH_SIZE;
                    learner.adam.step(isa, &mut learner.policy.network, learning_rate);
                }
                start = end;
            }
        }
        learner.rms_prop.step(isa, &mut learner.policy.tiles);
    }
}
