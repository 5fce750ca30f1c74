//! The decisions made in some practice fights, and the advantage of each.

use super::action_tree::MAX_CHOICES;
use super::encoder::Column;
use super::tiles::TILE_SCALE;
use crate::simd::{Isa, Lanes, Mask, QuantizedRow, Random, SCORES, ScoreRow, Scores, Seed, WIDTH};
use crate::tactics::{Side, Slot};

/// A buffer is full when so many fights have ended.
const MAX_FIGHTS: usize = 32;
/// It is also full after so many batches, however few fights have ended, so that memory is bounded.
const MAX_BATCHES: usize = 1024;
/// GAE's λ: the share of an advantage that comes from what followed the next decision. The rest comes
/// from the value at that decision, which is less noisy.
const GAE_LAMBDA: f32 = 0.82;
/// What a result loses for each turn that it is away. Without a discount, a fighter who cannot lose
/// would have no reason to finish.
const DISCOUNT_PER_TURN: f32 = 0.002;

/// A choice that is at least this likely, relative to the best one, counts fully towards the values
/// before it. A rarer one counts in proportion, so that the values are those of play that does not
/// explore. This softens the trace cutting of Watkins's Q(λ).
const UNCUT_WEIGHT: f32 = 0.3;
/// The most that a perturbation adds to a logit, or takes from it.
const MAX_PERTURBATION: f32 = 4.0;

/// When a decision was made, and by whom.
#[derive(Clone, Copy)]
pub struct Timestep {
    pub turn: i16,
    pub lane: u8,
    pub menu: u16,
    pub side: Side,
}

/// The decisions from one menu, in the order in which they were made.
#[derive(Clone, Default)]
pub(super) struct MenuRollout {
    /// A batch is the decisions that the lanes made at one time.
    pub batch_ends: Vec<BatchEnd>,
    /// An observation for each batch, and then what is left of earlier rollouts.
    pub columns: Vec<Column>,
    pub transitions: Vec<Transition>,
    /// The tiles' logits for each transition. They can be reused, since the tiles do not change
    /// within a round.
    pub tile_logits: Vec<QuantizedRow>,
    pub actions: Vec<SampledAction>,
    /// What is added to the root's logits in each lane, for the whole of its fight. A plan that takes
    /// many choices, such as keeping away, is rarely tried if each is sampled afresh (Plappert et al.,
    /// 2018).
    pub perturbations: Box<[QuantizedRow; WIDTH]>,
}

/// How many transitions and actions there were when a batch ended.
#[derive(Clone, Copy, Default)]
pub(super) struct BatchEnd {
    pub transitions: usize,
    pub actions: usize,
}

/// One decision in one lane.
#[derive(Clone, Copy)]
pub(super) struct Transition {
    pub batch: u16,
    pub lane: u8,
    /// The probability that all its actions had together.
    pub probability: f32,
    /// The chooser's chance of winning, as the policy judged it then.
    pub value: f32,
    /// How much better than that the fight went.
    pub advantage: f32,
    /// How far its result tells of the value before it: 1 unless the choice was an unlikely one.
    pub trace: f32,
}

/// The choice that was sampled at one node of a decision's action tree.
#[derive(Clone, Copy)]
pub(super) struct SampledAction {
    /// The index of its transition, in its menu's rollout.
    pub transition: u32,
    pub node: u16,
    /// A bit for each choice that the rules allowed.
    pub open: u16,
    /// The bit of the choice that was sampled, and the probability that it had.
    pub bit: u16,
    pub probability: f32,
}

impl SampledAction {
    #[inline(always)]
    pub fn choice(&self) -> usize {
        self.bit.trailing_zeros() as usize % SCORES
    }
}

/// How likely each choice at a node is, relative to the best one.
#[derive(Clone, Copy, Default)]
pub(super) struct Odds {
    weights: ScoreRow,
    running_sums: ScoreRow,
}

impl Odds {
    #[inline(always)]
    pub fn of<S: Isa>(logits: Scores<S>, open: u16) -> Odds {
        let weights = logits.rough_exp2().keep(open, 0.0);
        Odds { weights: weights.row(), running_sums: weights.running_sums().row() }
    }
}

/// The end of a fight.
struct Terminal {
    /// How many timesteps the buffer had by then.
    timesteps: usize,
    lane: usize,
    result: Return,
}

/// What a lane's fight went on to be worth to side A, from -½ to ½, as of some turn.
#[derive(Clone, Copy)]
struct Return {
    worth: f32,
    turn: i16,
}

/// The experience of one rollout. Unfinished fights go on in the next rollout, so that no lane waits
/// for the slowest.
pub struct RolloutBuffer {
    /// Where the state keeps the turn's number.
    pub(super) clock: Slot,
    random: Random,
    /// The decisions of all menus, in the order in which they were made.
    timesteps: Vec<Timestep>,
    batches: usize,
    pub(super) by_menu: Vec<MenuRollout>,
    terminals: Vec<Terminal>,
    /// The state as the last rollout left it.
    paused_state: Vec<[i16; WIDTH]>,
    /// A bit for each lane whose fight was not over then.
    unfinished: u32,
    /// The index of each lane's last transition, in its menu's rollout.
    latest: [u32; WIDTH],
    /// The menus that are being learned.
    learning: Vec<usize>,
    perturbed_share: f32,
    /// How many times a policy has been asked to choose in a lane, in all the rollouts so far.
    pub(super) decisions: u64,
}

impl RolloutBuffer {
    pub(super) fn new(clock: Slot, menus: usize, learning: Vec<usize>) -> RolloutBuffer {
        RolloutBuffer {
            clock,
            random: Random::new(Seed(0)),
            timesteps: Vec::new(),
            batches: 0,
            by_menu: vec![MenuRollout::default(); menus],
            terminals: Vec::new(),
            paused_state: Vec::new(),
            unfinished: 0,
            latest: [0; WIDTH],
            learning,
            perturbed_share: 0.0,
            decisions: 0,
        }
    }

    /// Forgets the last rollout's decisions, and seeds the sampling of the next one's.
    pub(super) fn clear(&mut self, seed: Seed, perturbed_share: f32) {
        self.random = Random::new(seed);
        self.perturbed_share = perturbed_share;
        self.timesteps.clear();
        self.batches = 0;
        for MenuRollout { batch_ends, transitions, tile_logits, actions, .. } in &mut self.by_menu {
            batch_ends.clear();
            transitions.clear();
            tile_logits.clear();
            actions.clear();
        }
        self.terminals.clear();
    }

    #[inline(always)]
    pub fn is_full(&self) -> bool {
        self.terminals.len() >= MAX_FIGHTS || self.batches >= MAX_BATCHES
    }

    pub(super) fn actions(&self) -> u64 {
        self.by_menu.iter().map(|rollout| rollout.actions.len() as u64).sum()
    }

    /// Keeps the fights that are not `over` for the next rollout.
    #[inline(always)]
    pub fn pause<S: Isa>(&mut self, state: &[Lanes<S>], over: Mask<S>) {
        self.paused_state = state.iter().map(Lanes::values).collect();
        self.unfinished = !over.bits();
    }

    /// Restores the paused fights, and gives the lanes that need a new one.
    #[inline(always)]
    pub fn resume<S: Isa>(&self, isa: S, state: &mut [Lanes<S>]) -> Mask<S> {
        for (slot, &values) in state.iter_mut().zip(&self.paused_state) {
            *slot = Lanes::new(isa, values);
        }
        Mask::from_bits(isa, !self.unfinished)
    }

    /// Records a decision, whose actions are sampled afterwards.
    #[inline(always)]
    pub(super) fn push_transition(
        &mut self,
        timestep: Timestep,
        tile_logits: QuantizedRow,
        value: f32,
    ) {
        let rollout = &mut self.by_menu[usize::from(timestep.menu)];
        self.timesteps.push(timestep);
        let lane = timestep.lane;
        self.latest[usize::from(lane) % WIDTH] = rollout.transitions.len() as u32;
        let batch = rollout.batch_ends.len() as u16;
        let transition =
            Transition { batch, lane, probability: 1.0, value, advantage: 0.0, trace: 1.0 };
        rollout.transitions.push(transition);
        rollout.tile_logits.push(tile_logits);
    }

    /// Samples one of a lane's `open` choices at a node by its odds, records it, and gives its bit.
    #[inline(always)]
    pub(super) fn sample<S: Isa>(
        &mut self,
        isa: S,
        menu: usize,
        (lane, node): (usize, u16),
        open: u16,
        Odds { weights, running_sums }: &Odds,
    ) -> u16 {
        let total = running_sums.0[SCORES - 1];
        // Rounding can leave the random point just beyond the last open choice.
        let last_open = 1 << (open | 1).ilog2();
        let point = self.random.fraction() * total;
        let reached = Scores::load(isa, running_sums).reaching(point) & open | last_open;
        let bit = reached & reached.wrapping_neg();
        let weight = weights.0[bit.trailing_zeros() as usize % SCORES];
        let MenuRollout { transitions, actions, .. } = &mut self.by_menu[menu];
        let (transition, probability) = (self.latest[lane % WIDTH], weight / total);
        let decision = &mut transitions[transition as usize];
        decision.trace *= (weight * (1.0 / UNCUT_WEIGHT)).min(1.0);
        decision.probability *= probability;
        actions.push(SampledAction { transition, node, open, bit, probability });
        bit
    }

    #[inline(always)]
    pub(super) fn end_batch(&mut self, menu: usize) {
        let MenuRollout { batch_ends, transitions, actions, .. } = &mut self.by_menu[menu];
        batch_ends.push(BatchEnd { transitions: transitions.len(), actions: actions.len() });
        self.batches += 1;
    }

    /// Records that a lane's fight has ended.
    #[inline(always)]
    pub fn end_fight(&mut self, lane: usize, winner: Option<Side>, turn: i16) {
        let result = Return { worth: winner.map_or(0.0, |side| 0.5 * sign(side)), turn };
        self.terminals.push(Terminal { timesteps: self.timesteps.len(), lane, result });
        self.perturb(lane);
    }

    /// Draws the perturbations of a lane's next fight.
    #[inline(never)]
    fn perturb(&mut self, lane: usize) {
        for &menu in &self.learning {
            let row = &mut self.by_menu[menu].perturbations[lane];
            *row = QuantizedRow::default();
            if self.random.fraction() < self.perturbed_share {
                let reach = MAX_PERTURBATION * TILE_SCALE;
                let draw = || ((2.0 * self.random.fraction() - 1.0) * reach) as i16;
                row.0[..MAX_CHOICES].fill_with(draw);
            }
        }
    }

    /// Generalized advantage estimation, working back from the end of each fight. An unfinished fight
    /// is bootstrapped from its last value.
    pub(super) fn compute_advantages(&mut self) {
        let mut returns = [None; WIDTH];
        let mut transitions: Vec<_> =
            self.by_menu.iter_mut().map(|rollout| rollout.transitions.iter_mut()).collect();
        for (at, &Timestep { lane, turn, side, menu }) in self.timesteps.iter().enumerate().rev() {
            while let Some(terminal) = self.terminals.pop_if(|terminal| terminal.timesteps > at) {
                returns[terminal.lane] = Some(terminal.result);
            }
            let Some(transition) = transitions[usize::from(menu)].next_back() else { continue };
            let value = (transition.value - 0.5) * sign(side);
            let later =
                returns[usize::from(lane) % WIDTH].get_or_insert(Return { worth: value, turn });
            let discount = (1.0 - DISCOUNT_PER_TURN * f32::from(later.turn - turn)).max(0.0);
            let worth = later.worth * discount;
            let lambda = GAE_LAMBDA * transition.trace;
            *later = Return { worth: value + lambda * (worth - value), turn };
            transition.advantage = (worth - value) * sign(side);
        }
    }
}

/// The game is zero-sum, so side B's return is minus side A's.
#[inline(always)]
fn sign(side: Side) -> f32 {
    match side {
        Side::A => 1.0,
        Side::B => -1.0,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn advantages_are_lambda_returns_less_values_from_each_choosers_side() {
        let mut buffer = RolloutBuffer::new(Slot(0), 1, Vec::new());
        for (side, turn, value) in [(Side::A, 1, 0.6), (Side::B, 2, 0.3)] {
            let timestep = Timestep { turn, lane: 0, menu: 0, side };
            buffer.push_transition(timestep, QuantizedRow::default(), value);
        }
        buffer.end_fight(0, Some(Side::A), 2);
        buffer.compute_advantages();
        // B expected 0.3 and lost. For A that state was worth 0.2 over even, and the win 0.5, so
        // the λ-return is 0.2 + 0.82 × 0.3 = 0.446. A turn earlier it is 0.998 of that, against 0.1.
        let expected = [0.446 * 0.998 - 0.1, -0.3];
        for (transition, expected) in buffer.by_menu[0].transitions.iter().zip(expected) {
            assert!((transition.advantage - expected).abs() < 1e-6, "{}", transition.advantage);
        }
    }
}
