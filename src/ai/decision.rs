//! A menu, with what the AI needs in order to choose from it.

use super::action_tree::ActionTree;
use super::{ObservationSpec, PlayerKind};
use crate::tactics::{Menu, Side};

/// One menu of a matchup, what the AI observes when it chooses there, and how it narrows the offers
/// down.
pub struct DecisionPoint {
    pub menu: Menu,
    pub observation: ObservationSpec,
    pub(super) tree: ActionTree,
    pub(super) player: PlayerKind,
    /// The number of the earlier point whose policy it shares, which is the first of their group.
    pub shares_with: Option<usize>,
}

impl DecisionPoint {
    pub fn new(menu: Menu, observation: ObservationSpec) -> DecisionPoint {
        let player = PlayerKind::Expert;
        let tree = ActionTree::new(&menu.offers, player);
        DecisionPoint { menu, observation, tree, player, shares_with: None }
    }

    /// Makes the AI choose here as this kind of player would.
    pub fn hand_to(&mut self, player: PlayerKind) {
        if player != self.player {
            (self.player, self.tree) = (player, ActionTree::new(&self.menu.offers, player));
        }
    }

    /// Lets the points that offer one side the same choices share one policy, so that each of a
    /// crowd's bodies learns from the experience of all. Their axes must be named from the chooser's
    /// point of view.
    pub fn share_policies(points: &mut [DecisionPoint]) {
        let mut groups: Vec<Vec<usize>> = Vec::new();
        for (number, point) in points.iter().enumerate() {
            match groups.iter_mut().find(|group| points[group[0]].is_like(point)) {
                Some(group) => group.push(number),
                None => groups.push(vec![number]),
            }
        }
        for group in groups.iter().filter(|group| group.len() > 1) {
            let take = |&number: &usize| std::mem::take(&mut points[number].observation);
            let mut specs = Vec::from_iter(group.iter().map(take));
            ObservationSpec::align(&mut specs);
            for (&number, spec) in group.iter().zip(specs) {
                points[number].observation = spec;
                points[number].shares_with = (number != group[0]).then_some(group[0]);
            }
        }
    }

    /// Whether the same side has the same offers at both, and narrows them down in the same way.
    fn is_like(&self, other: &DecisionPoint) -> bool {
        let kind = |menu: &Menu| (menu.side, menu.name, menu.keeps_script, menu.offers.len());
        let mut offers = self.menu.offers.iter().zip(&other.menu.offers);
        let mut nodes = self.tree.nodes.iter().zip(&other.tree.nodes);
        kind(&self.menu) == kind(&other.menu)
            && offers.all(|(a, b)| a.name == b.name)
            && nodes.all(|(a, b)| a.choices == b.choices)
    }
}

/// The numbers of the menus that the AI plays when it plays these sides.
pub(super) fn menus_of<'a>(
    points: &'a [DecisionPoint],
    sides: &'a [Side],
) -> impl Iterator<Item = usize> {
    let is_played = |menu: &Menu| sides.contains(&menu.side) && !menu.keeps_script;
    (0..points.len()).filter(move |&number| is_played(&points[number].menu))
}

/// Those of [`menus_of`] that are the first of their group, and so hold its policy.
pub(super) fn first_menus_of<'a>(
    points: &'a [DecisionPoint],
    sides: &'a [Side],
) -> impl Iterator<Item = usize> {
    menus_of(points, sides).filter(|&number| points[number].shares_with.is_none())
}

/// The numbers of the menus that play by the policy of the menu `first`, which is among them.
pub(super) fn group_of(points: &[DecisionPoint], first: usize) -> impl Iterator<Item = usize> {
    (first..points.len()).filter(move |&it| points[it].shares_with.unwrap_or(it) == first)
}
