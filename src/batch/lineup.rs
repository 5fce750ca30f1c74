//! Who makes the choices of each menu.

use std::sync::Arc;

use super::Layout;
use crate::tactics::{Menu, Policy, Script, Side};

#[derive(Clone, Copy)]
pub enum Player<'a> {
    Script(&'a Script),
    /// Always takes its best choice.
    Policy(&'a Policy),
    /// Follows the script wherever it plays anything, and the policy elsewhere.
    Favouring(&'a Script, &'a Policy),
    /// Tries choices out, and notes them in the block's notebook.
    Student(&'a Policy),
}

/// What plays a menu.
#[derive(Clone)]
pub enum Mind {
    /// The build's own tactics.
    OwnScript,
    Script(Arc<Script>),
    Policy(Arc<Policy>),
    Favouring(Arc<Script>, Arc<Policy>),
}

/// A mind for each menu.
#[derive(Clone)]
pub struct Lineup(pub Vec<Mind>);

impl Lineup {
    pub fn of_scripts(layout: &Layout) -> Lineup {
        Lineup(vec![Mind::OwnScript; layout.menus.len()])
    }

    pub fn policy(&self, menu: usize) -> Option<&Policy> {
        let Mind::Policy(policy) = &self.0[menu] else { return None };
        Some(policy)
    }

    pub fn players<'a>(&'a self, layout: &'a Layout) -> Vec<Player<'a>> {
        let player = |(mind, menu): (&'a Mind, &'a Menu)| match mind {
            Mind::OwnScript => Player::Script(&menu.script),
            Mind::Script(script) => Player::Script(script),
            Mind::Policy(policy) => Player::Policy(policy),
            Mind::Favouring(script, policy) => Player::Favouring(script, policy),
        };
        self.0.iter().zip(&layout.menus).map(player).collect()
    }
}

impl Layout {
    /// The numbers of the menus that the AI plays when it plays these sides.
    pub fn menus_of(&self, sides: &[Side]) -> impl Iterator<Item = usize> {
        let is_open = |menu: &Menu| sides.contains(&menu.side) && !menu.keeps_script;
        (0..self.menus.len()).filter(move |&menu| is_open(&self.menus[menu]))
    }
}
