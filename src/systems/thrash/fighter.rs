//! All of a build that matters in a fight, with every name resolved and every figure checked.

use super::catalogue::{Category, Defense, Dials, Effect};
use super::tactics::Tactics;
use crate::systems::notation::Roll;

#[derive(Clone, Debug, PartialEq)]
pub struct Fighter {
    pub name: String,
    pub stats: Stats,
    pub agility: i16,
    pub focus: i16,
    pub stamina: i16,
    /// Stamina and every soak bonus.
    pub soak: i16,
    /// The styles that it can fight in, starting in the first. Combined styles are one.
    pub stances: Vec<Stance>,
    /// In name order, so that the order in the file changes nothing. So are `defenses`.
    pub attacks: Vec<Attack>,
    pub defenses: Vec<Guard>,
    /// The price of one hex.
    pub step_ap: i16,
    pub runs: Vec<Run>,
    pub tactics: Option<Tactics>,
}

impl Fighter {
    pub fn can_shake_off_dizzy(&self, rules: &Dials) -> bool {
        rules.die + self.stamina > rules.dizzy_target
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stats {
    pub base_ap: i16,
    pub chi: i16,
    pub health: i16,
    pub dizzy_threshold: i16,
    pub rage_threshold: i16,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Stance {
    pub name: String,
    /// Agility and the style's level.
    pub skill: i16,
}

/// The figures that attacks and defences share, with modifiers applied.
#[derive(Clone, Debug, PartialEq)]
pub struct Technique {
    /// The player's own name for it, or else its notation.
    pub name: String,
    /// The catalogue's name, and its modifiers in brackets.
    pub notation: String,
    /// The catalogue's name alone.
    pub base: String,
    pub category: Category,
    pub accuracy: i16,
    /// For each stance, whether its style bars this.
    pub barred: Vec<bool>,
    pub ap: i16,
    pub chi: i16,
    pub hexes: i16,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Attack {
    pub technique: Technique,
    pub damage: Option<Roll>,
    pub damage_bonus: i16,
    pub range: i16,
    pub max_distance: Option<i16>,
    pub effects: Vec<Effect>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Guard {
    pub technique: Technique,
    pub kind: Defense,
}

/// Some hexes at one price, such as a dash.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Run {
    pub ap: i16,
    pub hexes: i16,
}
