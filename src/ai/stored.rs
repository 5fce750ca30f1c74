//! Learned play apart from its matchup, with every weight keyed by name and in natural units.
//!
//! It can be written to disk, and read back into the same matchup exactly. Read into a similar matchup,
//! it is a warm start.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::action_tree::{ActionTree, Choice};
use super::axis::{Name, Scale};
use super::decision::first_menus_of;
use super::network::{UNIT_SCALE, UNITS, Vector, WEIGHT_SCALE};
use super::tiles::VALUE_INDEX;
use super::{Axis, DecisionPoint, Lineup, ObservationSpec, Policy};
use crate::simd::{SCORES, Seed};
use crate::tactics::Side;

/// A choice that is new starts this far below the logit of the usual choices, so that it is tried often.
const NEW_CHOICE_GAP: f32 = 1.0;

/// The policies of one side or both.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct StoredPlay(Vec<(MenuKey, StoredPolicy)>);

/// A menu, by its side, its list, and its place among that side's groups of menus of that list.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
struct MenuKey {
    side: Side,
    list: Name,
    nth: usize,
}

#[derive(Clone, Serialize, Deserialize)]
struct StoredPolicy {
    inputs: Vec<StoredInput>,
    bias: [i16; UNITS],
    value: [i16; UNITS],
    offers: Vec<Name>,
    /// The choices of each node of the action tree.
    nodes: Vec<Vec<StoredChoice>>,
    tilings: Vec<StoredTiling>,
}

#[derive(Clone, Serialize, Deserialize)]
struct StoredAxis {
    name: Name,
    scale: Scale,
    /// The name of each value, if the values are only numbers for some things.
    labels: Vec<Name>,
}

#[derive(Clone, Serialize, Deserialize)]
struct StoredInput {
    axis: StoredAxis,
    vectors: Vec<[i16; UNITS]>,
}

#[derive(Clone, Serialize, Deserialize)]
struct StoredChoice {
    leads_to: Choice,
    weights: [i16; UNITS],
    usage: f32,
}

#[derive(Clone, Serialize, Deserialize)]
struct StoredTiling {
    axes: Vec<StoredAxis>,
    /// The cells that have been met.
    rows: BTreeMap<u16, [i16; SCORES]>,
}

/// The stored choices whose weighted mean gives a choice its weights.
struct Blend {
    node: usize,
    /// Each choice of that node, with its share.
    shares: Vec<(usize, f32)>,
    is_new: bool,
}

impl StoredPlay {
    /// Stores the lineup's policies.
    pub fn of(lineup: &Lineup, points: &[DecisionPoint]) -> StoredPlay {
        let store = |menu: usize| {
            Some((MenuKey::of(menu, points), StoredPolicy::of(lineup.policy(menu)?, &points[menu])))
        };
        let firsts = (0..points.len()).filter(|&menu| points[menu].shares_with.is_none());
        StoredPlay(firsts.filter_map(store).collect())
    }

    /// Gives `start`, with these sides playing as stored. A menu that was not stored gets a policy with
    /// no preferences.
    pub fn lineup(&self, start: &Lineup, sides: &[Side], points: &[DecisionPoint]) -> Lineup {
        let mut lineup = start.clone();
        for menu in first_menus_of(points, sides) {
            let mut policy = Policy::untrained(&points[menu], Seed(menu as u64));
            if let Some(stored) = self.policy(menu, points) {
                stored.load_into(&mut policy, &points[menu]);
            }
            lineup.give(menu, policy, points);
        }
        lineup
    }

    /// The share of these sides' offers that were stored, for the side of which least is known.
    pub fn known_share(&self, sides: &[Side], points: &[DecisionPoint]) -> f64 {
        let of_side = |side: &Side| {
            let (mut known, mut all) = (0, 0);
            for menu in first_menus_of(points, std::slice::from_ref(side)) {
                let stored = self.policy(menu, points).map_or(&[][..], |it| &it.offers);
                // A maneuver counts once, however many combos it is in.
                let plain = points[menu].menu.offers.iter().filter(|it| it.plain_use_of.is_some());
                all += plain.clone().count();
                known += plain.filter(|it| stored.contains(&Name::of(&it.name))).count();
            }
            known as f64 / all.max(1) as f64
        };
        sides.iter().map(of_side).fold(1.0, f64::min)
    }

    fn policy(&self, menu: usize, points: &[DecisionPoint]) -> Option<&StoredPolicy> {
        let key = MenuKey::of(menu, points);
        self.0.iter().find(|(known, _)| *known == key).map(|(_, policy)| policy)
    }

    /// The same play for the other sides, as when the two builds are given in the other order.
    pub fn swapped(mut self) -> StoredPlay {
        self.0.iter_mut().for_each(|(key, _)| key.side = key.side.other());
        self
    }
}

impl MenuKey {
    fn of(number: usize, points: &[DecisionPoint]) -> MenuKey {
        let menu = &points[number].menu;
        let is_alike = |it: &&DecisionPoint| {
            it.shares_with.is_none() && (it.menu.side, it.menu.name) == (menu.side, menu.name)
        };
        let nth = points[..number].iter().filter(is_alike).count();
        MenuKey { side: menu.side, list: Name::of(menu.name), nth }
    }
}

impl StoredAxis {
    fn of(axis: &Axis, spec: &ObservationSpec) -> StoredAxis {
        StoredAxis {
            name: axis.quantity.name,
            scale: axis.scale,
            labels: spec.labels(axis).to_vec(),
        }
    }

    /// For each bucket of a like axis, gives the stored bucket that has the same values.
    fn buckets_for(&self, axis: &StoredAxis) -> Vec<Option<usize>> {
        let mut found = vec![Vec::new(); axis.scale.buckets as usize];
        for value in axis.scale.values() {
            let stored_value = match axis.labels.get(value as usize) {
                Some(label) if self.labels != axis.labels => {
                    self.labels.iter().position(|known| known == label).map(|at| at as i16)
                }
                _ => Some(value),
            };
            let bucket = stored_value.map(|value| self.scale.bucket_of(value));
            found[axis.scale.bucket_of(value)].extend(bucket);
        }
        found.iter().map(|buckets| buckets.get(buckets.len() / 2).copied()).collect()
    }
}

impl StoredPolicy {
    fn of(policy: &Policy, point: &DecisionPoint) -> StoredPolicy {
        let Policy { network, tiles } = policy;
        let spec = &point.observation;
        let vector = |at: usize, scale: f32| {
            let units = network.vectors[at].iter().flat_map(|row| row.0);
            quantized(units, scale)
        };
        let input = |(axis, input): (&Axis, &super::network::Input)| StoredInput {
            axis: StoredAxis::of(axis, spec),
            vectors: input.vectors.clone().map(|at| vector(at, UNIT_SCALE)).collect(),
        };
        let nodes = point.tree.nodes.iter().map(|node| {
            let choice = |(choice, &leads_to): (usize, &Choice)| StoredChoice {
                leads_to,
                weights: vector(network.choice_weights(node, choice), WEIGHT_SCALE),
                usage: network.usage[node.first_output() + choice],
            };
            node.choices.iter().enumerate().map(choice).collect()
        });
        let tilings = spec.tilings().zip(&tiles.0).map(|(axes, weights)| StoredTiling {
            axes: axes.iter().map(|axis| StoredAxis::of(axis, spec)).collect(),
            rows: weights.known_rows().map(|(cell, row)| (cell, row.0)).collect(),
        });
        StoredPolicy {
            inputs: spec.inputs().iter().zip(&network.inputs).map(input).collect(),
            bias: vector(network.bias, UNIT_SCALE),
            value: vector(network.value_weights(), WEIGHT_SCALE),
            offers: point.menu.offers.iter().map(|offer| Name::of(&offer.name)).collect(),
            nodes: nodes.collect(),
            tilings: tilings.collect(),
        }
    }

    fn load_into(&self, policy: &mut Policy, point: &DecisionPoint) {
        self.load_inputs(policy, &point.observation);
        let blends = self.blends(point);
        let network = &mut policy.network;
        let value_weights = network.value_weights();
        network.vectors[value_weights] = mean([(&self.value, 1.0)], WEIGHT_SCALE);
        for (node, blends) in point.tree.nodes.iter().zip(&blends) {
            for (choice, blend) in blends.iter().enumerate() {
                let stored =
                    blend.shares.iter().map(|&(at, share)| (&self.nodes[blend.node][at], share));
                let weights = stored.clone().map(|(it, share)| (&it.weights, share));
                let output = network.choice_weights(node, choice);
                network.vectors[output] = mean(weights, WEIGHT_SCALE);
                if blend.is_new {
                    network.add_to_logit(output, -NEW_CHOICE_GAP);
                } else {
                    network.usage[node.first_output() + choice] =
                        stored.map(|(it, _)| it.usage).sum();
                }
            }
        }
        network.quantize_all();
        self.load_tiles(policy, &point.observation, &blends[0]);
    }

    fn load_inputs(&self, Policy { network, .. }: &mut Policy, spec: &ObservationSpec) {
        let mut unused = Vec::from_iter(&self.inputs);
        for (axis, input) in spec.inputs().iter().zip(&network.inputs) {
            let axis = StoredAxis::of(axis, spec);
            let vectors = &mut network.vectors[input.vectors.clone()];
            vectors.fill(Vector::default());
            let Some(at) = unused.iter().position(|it| it.axis.name == axis.name) else { continue };
            let stored = unused.remove(at);
            let share = 1.0 / stored.vectors.len() as f32;
            for (vector, bucket) in vectors.iter_mut().zip(stored.axis.buckets_for(&axis)) {
                *vector = match bucket {
                    Some(bucket) => mean([(&stored.vectors[bucket], 1.0)], UNIT_SCALE),
                    None => mean(stored.vectors.iter().map(|it| (it, share)), UNIT_SCALE),
                };
            }
        }
        // What is no longer observed is taken to stay at 0.
        let at_rest = unused.iter().map(|it| &it.vectors[it.axis.scale.bucket_of(0)]);
        network.vectors[network.bias] =
            mean(at_rest.chain([&self.bias]).map(|it| (it, 1.0)), UNIT_SCALE);
    }

    fn load_tiles(&self, policy: &mut Policy, spec: &ObservationSpec, root: &[Blend]) {
        for (axes, weights) in spec.tilings().zip(&mut policy.tiles.0) {
            let axes = Vec::from_iter(axes.iter().map(|axis| StoredAxis::of(axis, spec)));
            let names = |axes: &[StoredAxis]| Vec::from_iter(axes.iter().map(|axis| axis.name));
            let mut alike = self.tilings.iter().filter(|it| names(&it.axes) == names(&axes));
            // Two tilings can cross the same quantities, one more finely than the other.
            let is_exact =
                |it: &&StoredTiling| it.axes.iter().zip(&axes).all(|(a, b)| a.scale == b.scale);
            let Some(stored) = alike.clone().find(is_exact).or(alike.next()) else { continue };
            let mut cells = vec![Some(0)];
            for (known, axis) in stored.axes.iter().zip(&axes) {
                let buckets = known.buckets_for(axis);
                let within = |cell: Option<usize>| {
                    buckets.iter().map(move |&it| Some(cell? * known.scale.buckets as usize + it?))
                };
                cells = cells.into_iter().flat_map(within).collect();
            }
            for (cell, known) in cells.into_iter().enumerate() {
                let Some(logits) = known.and_then(|it| stored.rows.get(&(it as u16))) else {
                    continue;
                };
                let number = weights.own_row(cell);
                let row = &mut weights.rows[number].0;
                row[VALUE_INDEX] = logits[VALUE_INDEX];
                for (choice, blend) in root.iter().enumerate().filter(|(_, it)| it.node == 0) {
                    let parts = blend.shares.iter().map(|&(at, it)| it * f32::from(logits[at]));
                    row[choice] = parts.sum::<f32>().round_ties_even() as i16;
                }
            }
        }
    }

    /// For each choice of each node, finds the stored choices that lead to the same offers. They are
    /// taken from the lowest stored node that has all of the node's offers below it.
    fn blends(&self, point: &DecisionPoint) -> Vec<Vec<Blend>> {
        let names = Vec::from_iter(point.menu.offers.iter().map(|offer| Name::of(&offer.name)));
        let by_name: BTreeMap<Name, usize> = self.offers.iter().copied().zip(0..).collect();
        let is_same_menu = names == self.offers;
        let paths = self.paths();
        let path_of = |offer: usize| {
            Some(paths[if is_same_menu { offer } else { *by_name.get(&names[offer])? }].as_slice())
        };
        let of_node = |choices: &[Choice]| {
            let paths = |&choice: &Choice| {
                Vec::from_iter(offers_under(&point.tree, choice).into_iter().filter_map(path_of))
            };
            let by_choice: Vec<Vec<&[Step]>> = choices.iter().map(paths).collect();
            let all = by_choice.concat();
            let Some(first) = all.first() else {
                return choices
                    .iter()
                    .map(|_| Blend { node: 0, shares: Vec::new(), is_new: false })
                    .collect();
            };
            let is_shared = |&depth: &usize| {
                all.iter()
                    .all(|path| path.get(depth).is_some_and(|it| it.node == first[depth].node))
            };
            let depth = (0..first.len()).take_while(is_shared).last().unwrap_or(0);
            let node = first[depth].node;
            let blend = |paths: &Vec<&[Step]>| {
                let is_new = paths.is_empty();
                let leads_there =
                    |&choice: &usize| is_new || paths.iter().any(|it| it[depth].choice == choice);
                let choices = (0..self.nodes[node].len()).filter(leads_there);
                // The choices that were played say most about what their group is worth.
                let usage = |choice: usize| self.nodes[node][choice].usage + 1.0;
                let total: f32 = choices.clone().map(usage).sum();
                Blend { node, shares: choices.map(|it| (it, usage(it) / total)).collect(), is_new }
            };
            by_choice.iter().map(blend).collect()
        };
        point.tree.nodes.iter().map(|node| of_node(&node.choices)).collect()
    }

    /// Gives the way from the root to each offer.
    fn paths(&self) -> Vec<Vec<Step>> {
        let mut paths = vec![Vec::new(); self.offers.len()];
        let mut to_visit = vec![(0, Vec::new())];
        while let Some((node, so_far)) = to_visit.pop() {
            for (choice, stored) in self.nodes[node].iter().enumerate() {
                let path = [&so_far[..], &[Step { node, choice }]].concat();
                match stored.leads_to {
                    Choice::Offer(offer) => paths[offer] = path,
                    Choice::Node(next) => to_visit.push((next, path)),
                }
            }
        }
        paths
    }
}

/// One choice on the way to an offer.
#[derive(Clone, Copy)]
struct Step {
    node: usize,
    choice: usize,
}

fn offers_under(tree: &ActionTree, choice: Choice) -> Vec<usize> {
    match choice {
        Choice::Offer(offer) => vec![offer],
        Choice::Node(node) => {
            tree.nodes[node].choices.iter().flat_map(|&it| offers_under(tree, it)).collect()
        }
    }
}

fn quantized<const N: usize>(weights: impl IntoIterator<Item = f32>, scale: f32) -> [i16; N] {
    let mut weights = weights.into_iter();
    std::array::from_fn(|_| weights.next().map_or(0, |it| (it * scale).round_ties_even() as i16))
}

/// Sums some stored vectors, each times its share.
fn mean<'a>(parts: impl IntoIterator<Item = (&'a [i16; UNITS], f32)>, scale: f32) -> Vector {
    let mut sum = Vector::default();
    for (units, share) in parts {
        for (sum, &unit) in sum.iter_mut().flat_map(|row| &mut row.0).zip(units) {
            *sum += share * f32::from(unit) / scale;
        }
    }
    sum
}
