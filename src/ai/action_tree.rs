//! A hierarchical action space: the AI picks a kind of thing to do, then one of that kind, and so on.

use std::ops::Range;

use super::PlayerKind;
use crate::simd::{ByBit, Isa, Lanes, Mask, Panel, SCORES};
use crate::tactics::ActionMask;
use crate::tactics::{Offer, Predicate};

/// The last logit of a row is kept for the value of the state.
pub const MAX_CHOICES: usize = SCORES - 1;

/// A menu's offers as the leaves of a tree, in which no node has more choices than a row has logits.
pub struct ActionTree {
    /// Node 0 is the root. A short menu has no other.
    pub(super) nodes: Vec<TreeNode>,
}

/// One choice among offers and groups of offers.
#[derive(Default)]
pub(super) struct TreeNode {
    /// For each [`Among`], a choice is open in the lanes where any of its masks allows it.
    masks: [Vec<ActionMask>; 2],
    pub choices: Vec<Choice>,
    /// The choices as lanes look them up: twice the number of the offer or node, plus 1 for a node.
    codes: ByBit,
    /// The network's panels that score its choices.
    pub panels: Range<usize>,
}

/// The offers that a decision is between.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Among {
    All,
    /// Only a signature player has any of these.
    SignatureAttacks,
}

impl Among {
    fn includes(self, offer: &Offer, player: PlayerKind) -> bool {
        match self {
            Among::All => player.considers(offer.strikes),
            Among::SignatureAttacks => {
                player == PlayerKind::Signature && offer.strikes.are_all_signature()
            }
        }
    }
}

/// Where a choice leads.
#[derive(Clone, Copy, PartialEq, serde::Serialize, serde::Deserialize)]
pub(super) enum Choice {
    Offer(usize),
    Node(usize),
}

impl ActionTree {
    /// The tree has the same shape for every kind of player.
    pub fn new(offers: &[Offer], player: PlayerKind) -> ActionTree {
        let mut numbers: Vec<usize> = (0..offers.len()).collect();
        numbers.sort_by_key(|&offer| offers[offer].path);
        let mut tree = ActionTree { nodes: Vec::new() };
        tree.add(&numbers, offers, player);
        let mut so_far = 0;
        for node in &mut tree.nodes {
            node.panels = so_far..so_far + node.choices.len().div_ceil(Panel::OUTPUTS);
            so_far = node.panels.end;
        }
        tree
    }

    pub(super) fn panels(&self) -> usize {
        self.nodes.last().map_or(0, |node| node.panels.end)
    }

    /// Adds the node that chooses among these offers, and gives its number.
    fn add(&mut self, numbers: &[usize], offers: &[Offer], player: PlayerKind) -> usize {
        let number = self.nodes.len();
        let mut node = TreeNode::default();
        self.nodes.push(TreeNode::default());
        for (bit, group) in divide(numbers, offers).into_iter().enumerate() {
            for among in [Among::All, Among::SignatureAttacks] {
                let masks = &mut node.masks[among as usize];
                let group = group.iter().map(|&offer| &offers[offer]);
                let needs = minimal_needs(group.filter(|offer| among.includes(offer, player)));
                masks.resize_with(masks.len().max(needs.len()), ActionMask::default);
                masks.iter_mut().zip(needs).for_each(|(mask, needs)| mask.add(bit, needs));
            }
            node.choices.push(match group {
                [only] => Choice::Offer(*only),
                _ => Choice::Node(self.add(group, offers, player)),
            });
        }
        node.codes = ByBit::new(node.choices.iter().map(|choice| match *choice {
            Choice::Offer(offer) => 2 * offer as u16,
            Choice::Node(next) => 2 * next as u16 + 1,
        }));
        self.nodes[number] = node;
        number
    }
}

/// The finest division of the offers by their paths that one node can hold. Where even the coarsest
/// has too many groups, neighbouring groups are bundled.
fn divide<'a>(numbers: &'a [usize], offers: &[Offer]) -> Vec<&'a [usize]> {
    let by_path = |depth: usize| -> Vec<&[usize]> {
        numbers.chunk_by(|&a, &b| offers[a].path[..depth] == offers[b].path[..depth]).collect()
    };
    let depths = 1..=offers[0].path.len();
    let mut fitting = vec![numbers];
    for groups in depths.map(by_path).chain([numbers.chunks(1).collect()]) {
        if groups.len() <= MAX_CHOICES {
            fitting = groups;
        } else if fitting.len() > 1 {
            break;
        } else {
            let mut rest = numbers;
            let bundles =
                groups.chunks(groups.len().div_ceil(MAX_CHOICES).max(groups.len().isqrt()));
            let sizes = bundles.map(|bundle| bundle.iter().map(|group| group.len()).sum());
            return sizes.filter_map(|size| rest.split_off(..size)).collect();
        }
    }
    fitting
}

/// The needs of these offers, leaving out any set of needs that includes another set.
fn minimal_needs<'a>(offers: impl Iterator<Item = &'a Offer>) -> Vec<&'a [Predicate]> {
    let asks_all_of =
        |more: &[Predicate], less: &[Predicate]| less.iter().all(|test| more.contains(test));
    let mut least: Vec<&[Predicate]> = Vec::new();
    for needs in offers.map(|offer| offer.needs.as_slice()) {
        if !least.iter().any(|known| asks_all_of(needs, known)) {
            least.retain(|known| !asks_all_of(known, needs));
            least.push(needs);
        }
    }
    least
}

impl TreeNode {
    /// A bit for each choice that the rules allow in each of `lanes`.
    #[inline(always)]
    pub fn open<S: Isa>(&self, among: Among, lanes: Mask<S>, state: &[Lanes<S>]) -> Lanes<S> {
        let isa = state[0].isa();
        let mut open = Lanes::all(isa, 0);
        for mask in &self.masks[among as usize] {
            open = open | mask.open::<S, false>(isa, lanes, state);
        }
        open
    }

    #[inline(always)]
    pub fn is_root(&self) -> bool {
        self.panels.start == 0
    }

    /// The number of its first choice among the network's outputs.
    #[inline(always)]
    pub fn first_output(&self) -> usize {
        self.panels.start * Panel::OUTPUTS
    }

    /// Follows the choice of each lane's lowest bit. Gives the number of its offer or node, and the lanes
    /// in which that is a node.
    #[inline(always)]
    pub fn follow<S: Isa>(&self, bits: Lanes<S>) -> (Lanes<S>, Mask<S>) {
        let code = self.codes.get(bits + bits, false);
        (code >> 1, code.has(1))
    }
}

/// The numbers of the choices whose bits are set.
#[inline(always)]
pub(super) fn choices_in(mut bits: u16) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let choice = (bits != 0).then_some(bits.trailing_zeros() as usize % SCORES);
        bits &= bits.wrapping_sub(1);
        choice
    })
}
