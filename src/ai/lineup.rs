//! Who makes the choices of each menu.

use std::sync::Arc;

use super::decision::group_of;
use super::{DecisionPoint, Policy};
use crate::tactics::{Script, Side};

/// What makes the choices of one menu.
#[derive(Clone)]
pub enum Controller {
    /// The build's own tactics.
    OwnScript,
    Script(Arc<Script>),
    Policy(Arc<Policy>),
    /// Follows the script wherever that plays anything, and the policy elsewhere.
    Favouring(Arc<Script>, Arc<Policy>),
}

/// A [`Controller`] as it is lent to a block of fights.
#[derive(Clone, Copy)]
pub enum Player<'a> {
    Script(&'a Script),
    /// Always takes its best choice.
    Policy(&'a Policy),
    Favouring(&'a Script, &'a Policy),
    /// Samples its choices, and records them in the block's rollout buffer.
    Exploring(&'a Policy),
}

/// A controller for each menu of a matchup.
#[derive(Clone)]
pub struct Lineup(pub Vec<Controller>);

impl Lineup {
    pub fn of_scripts(points: &[DecisionPoint]) -> Lineup {
        Lineup(vec![Controller::OwnScript; points.len()])
    }

    /// This lineup, with one side playing as in `other`.
    pub fn with(&self, side: Side, other: &Lineup, points: &[DecisionPoint]) -> Lineup {
        let pick = |(menu, point): (usize, &DecisionPoint)| {
            if point.menu.side == side { other } else { self }.0[menu].clone()
        };
        Lineup(points.iter().enumerate().map(pick).collect())
    }

    /// Hands a policy to the menu `first`, and to those that share it.
    pub(super) fn give(&mut self, first: usize, policy: Policy, points: &[DecisionPoint]) {
        let policy = Arc::new(policy);
        for menu in group_of(points, first) {
            self.0[menu] = Controller::Policy(policy.clone());
        }
    }

    pub fn has_policy(&self) -> bool {
        self.0.iter().any(|it| matches!(it, Controller::Policy(_) | Controller::Favouring(..)))
    }

    pub fn policy(&self, menu: usize) -> Option<&Policy> {
        let Controller::Policy(policy) = &self.0[menu] else { return None };
        Some(policy)
    }

    pub fn players<'a>(&'a self, points: &'a [DecisionPoint]) -> Vec<Player<'a>> {
        let player = |(controller, point): (&'a Controller, &'a DecisionPoint)| match controller {
            Controller::OwnScript => Player::Script(&point.menu.script),
            Controller::Script(script) => Player::Script(script),
            Controller::Policy(policy) => Player::Policy(policy),
            Controller::Favouring(script, policy) => Player::Favouring(script, policy),
        };
        self.0.iter().zip(points).map(player).collect()
    }
}
