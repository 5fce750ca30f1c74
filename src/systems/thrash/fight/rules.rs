//! Outcomes and conditions as the kernel reads them, with every name resolved.

use super::state::Seat;
use crate::lanes::{Divisor, Table};
use crate::systems::thrash::catalogue::{Stock, Upkeep};
use crate::systems::thrash::formula::Amount;
use crate::tactics::{Slot, Test};

/// One outcome, from the side of the body that brings it about. Numbers are those of the matchup's
/// conditions, its tally rows and the body's links.
pub enum Rule {
    Knockdown,
    Fall,
    Rise,
    Shift(Shift, Figure),
    Harm { amount: Figure, row: usize },
    Gain(Stock, Figure),
    FoeLoses { stock: Stock, amount: Figure, drains: bool, row: usize },
    Begin { condition: usize, turns: Option<Figure>, stacks: Option<Figure> },
    End(usize),
    Grip(i16),
    LetGo,
    Vent,
    Test(Box<Fork>),
    FoeDoes(Vec<Rule>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shift {
    Push,
    Withdraw,
    Advance,
    Blink,
}

pub struct Figure {
    pub amount: Amount,
    /// The place of its formula among the matchup's, for a replay.
    pub text: usize,
}

/// Passes if the roll is higher.
pub struct Contested {
    pub roll: Figure,
    pub beats: Figure,
}

pub struct Fork {
    pub state: Test,
    pub contested: Option<Contested>,
    pub then: Vec<Rule>,
    pub otherwise: Vec<Rule>,
}

/// How many times a condition's figures count.
#[derive(Clone, Copy)]
pub struct Gauge {
    pub stacks: Slot,
    pub step: Option<Divisor>,
}

/// Outcomes for the marked rows, while a condition lasts.
pub struct Hook {
    pub stacks: Slot,
    pub rows: Table,
    pub rules: Vec<Rule>,
}

/// A condition that one body can be in.
pub struct Lasting {
    pub name: String,
    pub bearer: Seat,
    /// 0 while it does not hold.
    pub stacks: Slot,
    /// The turn ends that it has left.
    pub timer: Slot,
    pub adds_up: bool,
    pub upkeep: Option<Upkeep>,
    /// Where its upkeep is counted.
    pub tally_row: usize,
    pub before_turn: Vec<Rule>,
    pub each_turn: Vec<Rule>,
    pub on_end: Vec<Rule>,
}
