//! A learned way to choose from one menu, which also estimates the chance of winning.

use super::action_tree::{Among, Choice, TreeNode, choices_in};
use super::encoder::Column;
use super::network::Network;
use super::objective::{logistic, stakes};
use super::player_kind::gives_up;
use super::rollout::{Odds, RolloutBuffer, Timestep};
use super::tiles::{TILE_SCALE, Tiles, VALUE_INDEX};
use super::{DecisionPoint, PlayerKind};
use crate::simd::{
    Isa, Lanes, Mask, Portable, QuantizedRow, QuantizedScores, Random, Scores, Seed, UnitRow,
    Units, WIDTH, lanes_in,
};

/// The logit of a choice that the rules forbid.
const FORBIDDEN: f32 = -1e9;
/// A choice whose logit is this far below the best is simply wrong, however much further it is.
const MAX_LOGIT_GAP: f32 = 3.0;

/// An actor and a critic that share their parameters.
#[derive(Clone)]
pub struct Policy {
    pub(super) network: Network,
    /// They add to the logits at the root of the action tree, and to the value's.
    pub(super) tiles: Tiles,
}

/// What the forward pass makes of one lane's observation, before any output is computed.
#[derive(Clone, Copy, Default)]
pub(super) struct Activations {
    pub units: UnitRow,
    pub tile_logits: QuantizedRow,
}

/// Working space that is kept from one choice to the next, so that choosing allocates nothing.
pub struct Scratch {
    columns: Vec<Column>,
    activations: Box<[Activations; WIDTH]>,
    odds: Box<[Odds; WIDTH]>,
    /// The chance in the habits of a [`PlayerKind`].
    random: Random,
}

impl Scratch {
    pub fn new(seed: Seed) -> Scratch {
        let (columns, activations, odds) = Default::default();
        Scratch { columns, activations, odds, random: Random::new(seed) }
    }
}

/// Where sampled decisions are recorded.
struct Recorder<'a> {
    buffer: &'a mut RolloutBuffer,
    menu: usize,
}

impl Policy {
    /// A policy with no preference for anything.
    pub fn untrained(point: &DecisionPoint, seed: Seed) -> Policy {
        Policy {
            network: Network::new(&point.observation, point.tree.panels(), seed),
            tiles: Tiles::new(&point.observation),
        }
    }

    /// The same policy with less certainty in its choices, so that practice tries the others again.
    pub(super) fn softened(mut self, factor: f32) -> Policy {
        self.network.scale_logits(factor);
        self.tiles.scale_logits(factor);
        self
    }

    #[inline(always)]
    pub(super) fn value_logit<S: Isa>(&self, isa: S, activations: &Activations) -> f32 {
        let of_network = self.network.value_logit(isa, Units::load(isa, &activations.units));
        of_network + f32::from(activations.tile_logits.0[VALUE_INDEX]) * (1.0 / TILE_SCALE)
    }

    /// The chooser's chance of winning.
    #[inline(always)]
    pub(super) fn value<S: Isa>(&self, isa: S, activations: &Activations) -> f32 {
        logistic(self.value_logit(isa, activations))
    }

    /// The logits of a node's choices, shifted so that the best `open` one is 0.
    #[inline(always)]
    pub(super) fn logits<S: Isa>(
        &self,
        isa: S,
        activations: &Activations,
        node: &TreeNode,
        open: u16,
    ) -> Scores<S> {
        let mut logits = self.network.logits(isa, &activations.units, node);
        if node.is_root() {
            let of_tiles = QuantizedScores::load(isa, &activations.tile_logits).real();
            logits = logits + of_tiles * (1.0 / TILE_SCALE);
        }
        let logits = logits.keep(open, FORBIDDEN);
        logits - logits.highest()
    }

    /// The best offer in each of `lanes`, and 0 elsewhere.
    ///
    /// This and [`Policy::sample`] are not inlined, so that they are compiled once for each
    /// instruction set, and not again for every choice of every game.
    pub fn choose<S: Isa>(
        &self,
        point: &DecisionPoint,
        lanes: Mask<S>,
        state: &[Lanes<S>],
        scratch: &mut Scratch,
    ) -> Lanes<S> {
        state[0].isa().apart(
            #[inline(always)]
            || self.decide(point, lanes, state, scratch, None),
        )
    }

    /// An offer sampled by its probability in each of `lanes`, and 0 elsewhere. The decisions are
    /// recorded in the buffer under the number of their `menu`, or of the first of its group.
    pub fn sample<S: Isa>(
        &self,
        point: &DecisionPoint,
        lanes: Mask<S>,
        state: &[Lanes<S>],
        scratch: &mut Scratch,
        buffer: &mut RolloutBuffer,
        menu: usize,
    ) -> Lanes<S> {
        let menu = point.shares_with.unwrap_or(menu);
        state[0].isa().apart(
            #[inline(always)]
            || {
                buffer.decisions += u64::from(lanes.count());
                self.decide(point, lanes, state, scratch, Some(Recorder { buffer, menu }))
            },
        )
    }

    /// Chooses as the point's kind of player would. A signature player first chooses freely, so that
    /// doing something else is never a way to draw again for an ordinary attack.
    #[inline(always)]
    fn decide<S: Isa>(
        &self,
        point: &DecisionPoint,
        lanes: Mask<S>,
        state: &[Lanes<S>],
        scratch: &mut Scratch,
        mut recorder: Option<Recorder>,
    ) -> Lanes<S> {
        let isa = state[0].isa();
        let slips = Mask::from_bits(isa, point.player.slips(lanes.bits(), &mut scratch.random));
        let mut chosen = choose_at_random(point, slips, state, &mut scratch.random);
        let (mut lanes, mut among) = (lanes & !slips, Among::All);
        // This is a loop so that the descent is compiled only once.
        loop {
            chosen.set(lanes, self.descend(point, among, lanes, state, scratch, &mut recorder));
            if point.player != PlayerKind::Signature || among != Among::All {
                return chosen;
            }
            among = Among::SignatureAttacks;
            let mut again = 0;
            for lane in point.tree.nodes[0].open(among, lanes, state).above(0).lanes() {
                let strikes = point.menu.offers[chosen[lane] as usize].strikes;
                again |= u32::from(gives_up(strikes, &mut scratch.random)) << lane;
            }
            lanes = Mask::from_bits(isa, again);
        }
    }

    /// Walks down the action tree. Lanes at the same node go together, so that the processor can
    /// overlap their work.
    #[inline(always)]
    fn descend<S: Isa>(
        &self,
        point: &DecisionPoint,
        among: Among,
        lanes: Mask<S>,
        state: &[Lanes<S>],
        scratch: &mut Scratch,
        recorder: &mut Option<Recorder>,
    ) -> Lanes<S> {
        let isa = state[0].isa();
        // Each lane holds the number of its node, and in the end the number of its offer.
        let mut numbers = Lanes::all(isa, 0);
        let mut descending = lanes;
        // The network runs for a lane only once it has more than one open choice.
        let mut evaluated = 0;
        while let Some((number, group)) = descending.take_alike(numbers) {
            let node = &point.tree.nodes[number];
            let mut bits = node.open(among, group, state);
            let with_choice = (bits & (bits - 1)).above(0).bits();
            if with_choice & !evaluated != 0 {
                if evaluated == 0 {
                    let (columns, nth) = columns(&mut scratch.columns, recorder);
                    point.observation.encoder.encode(state, columns, nth);
                }
                self.evaluate(point, with_choice & !evaluated, state, scratch, recorder);
                evaluated |= with_choice;
            }
            if with_choice != 0 {
                let mut chosen = bits.values();
                for lane in lanes_in(with_choice) {
                    let open = chosen[lane] as u16;
                    let logits = self.logits(isa, &scratch.activations[lane], node, open);
                    match recorder {
                        Some(_) => scratch.odds[lane] = Odds::of(logits, open),
                        None => chosen[lane] = logits.reaching(0.0) as i16,
                    }
                }
                if let Some(Recorder { buffer, menu }) = recorder {
                    for lane in lanes_in(with_choice) {
                        let (place, open) = ((lane, number as u16), chosen[lane] as u16);
                        let odds = &scratch.odds[lane];
                        chosen[lane] = buffer.sample(isa, *menu, place, open, odds) as i16;
                    }
                }
                bits = Lanes::new(isa, chosen);
            }
            let (next, is_node) = node.follow(bits);
            numbers.set(group, next);
            descending = descending | is_node;
        }
        if let Some(Recorder { buffer, menu }) = recorder.as_mut().filter(|_| evaluated != 0) {
            buffer.end_batch(*menu);
        }
        numbers
    }

    /// Runs the forward pass on the last observation, for each lane whose bit is set.
    #[inline(always)]
    fn evaluate<S: Isa>(
        &self,
        point: &DecisionPoint,
        lanes: u32,
        state: &[Lanes<S>],
        scratch: &mut Scratch,
        recorder: &mut Option<Recorder>,
    ) {
        let isa = state[0].isa();
        let (columns, nth) = columns(&mut scratch.columns, recorder);
        let observation = point.observation.encoder.observation(columns, nth);
        let activations = &mut *scratch.activations;
        // The tiles have a loop of their own, so that their slow fetches from memory overlap.
        for lane in lanes_in(lanes) {
            activations[lane].tile_logits = self.tiles.logits(isa, observation, lane);
        }
        for lane in lanes_in(lanes) {
            activations[lane].units = self.network.units(isa, observation, lane).row();
        }
        if let Some(Recorder { buffer, menu }) = recorder {
            for lane in lanes_in(lanes) {
                let turn = state[buffer.clock.0][lane];
                let timestep =
                    Timestep { turn, lane: lane as u8, menu: *menu as u16, side: point.menu.side };
                let activations = &mut activations[lane];
                let perturbation = &buffer.by_menu[*menu].perturbations[lane];
                activations.tile_logits = QuantizedScores::load(isa, &activations.tile_logits)
                    .saturating_add(QuantizedScores::load(isa, perturbation))
                    .row();
                buffer.push_transition(
                    timestep,
                    activations.tile_logits,
                    self.value(isa, activations),
                );
            }
        }
    }

    /// For each of `lanes`, an estimate of each offer's regret: what it loses against the best offer,
    /// in no fixed unit. A forbidden offer has none.
    pub(super) fn regrets(
        &self,
        point: &DecisionPoint,
        lanes: Mask<Portable>,
        state: &[Lanes<Portable>],
    ) -> Vec<Vec<Option<f32>>> {
        let isa = Portable::new();
        let mut columns = Vec::new();
        point.observation.encoder.encode(state, &mut columns, 0);
        let observation = point.observation.encoder.observation(&columns, 0);
        let nodes = &point.tree.nodes;
        let open: Vec<_> = nodes.iter().map(|node| node.open(Among::All, lanes, state)).collect();
        let of_lane = |lane: usize| {
            let activations = &Activations {
                units: self.network.units(isa, observation, lane).row(),
                tile_logits: self.tiles.logits(isa, observation, lane),
            };
            let mut gaps = vec![None; point.menu.offers.len()];
            let mut to_visit = vec![(0, 0.0)];
            while let Some((number, gap_so_far)) = to_visit.pop() {
                let open = open[number][lane] as u16;
                let logits = self.logits(isa, activations, &nodes[number], open).row().0;
                for choice in choices_in(open) {
                    let gap = gap_so_far - logits[choice];
                    match nodes[number].choices[choice] {
                        Choice::Offer(offer) => gaps[offer] = Some(gap),
                        Choice::Node(next) => to_visit.push((next, gap)),
                    }
                }
            }
            let stakes = stakes(self.value(isa, activations));
            let regret = |gap: f32| stakes * gap.min(MAX_LOGIT_GAP);
            gaps.into_iter().map(|gap| gap.map(regret)).collect()
        };
        lanes.lanes().map(of_lane).collect()
    }
}

/// Walks down the action tree with an even chance for each open choice. Gives 0 outside `lanes`.
#[inline(always)]
fn choose_at_random<S: Isa>(
    point: &DecisionPoint,
    mut lanes: Mask<S>,
    state: &[Lanes<S>],
    random: &mut Random,
) -> Lanes<S> {
    let isa = state[0].isa();
    let mut numbers = Lanes::all(isa, 0);
    while let Some((number, group)) = lanes.take_alike(numbers) {
        let node = &point.tree.nodes[number];
        let mut bits = node.open(Among::All, group, state).values();
        for lane in group.lanes() {
            let nth = random.below(bits[lane].count_ones() as usize);
            bits[lane] = choices_in(bits[lane] as u16).nth(nth).map_or(0, |choice| 1 << choice);
        }
        let (next, is_node) = node.follow(Lanes::new(isa, bits));
        numbers.set(group, next);
        lanes = lanes | is_node;
    }
    numbers
}

/// Where the present observation is kept, and its place there. That is the rollout, if one is being
/// recorded.
#[inline(always)]
fn columns<'a>(
    scratch: &'a mut Vec<Column>,
    recorder: &'a mut Option<Recorder>,
) -> (&'a mut Vec<Column>, usize) {
    let Some(Recorder { buffer, menu }) = recorder else { return (scratch, 0) };
    let rollout = &mut buffer.by_menu[*menu];
    (&mut rollout.columns, rollout.batch_ends.len())
}
