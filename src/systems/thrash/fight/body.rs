//! One fighter as the kernel reads it: a table for each figure, with a row for each offer.

use crate::lanes::{Isa, Lanes, Pick, Table};
use crate::systems::thrash::fighter::Fighter;
use crate::systems::thrash::tactics::{Action, Answer};
use crate::tactics::Side;

/// What kind of thing an offer is, and what it does.
pub mod tag {
    pub const ATTACK: i16 = 1;
    pub const APPROACH: i16 = 1 << 1;
    pub const RETREAT: i16 = 1 << 2;
    pub const SWITCH: i16 = 1 << 3;
    pub const DAMAGING: i16 = 1 << 4;
    pub const KNOCKDOWN: i16 = 1 << 5;
    pub const GRAPPLE: i16 = 1 << 6;
    pub const RANGED: i16 = 1 << 7;
    pub const UNPARRIABLE: i16 = 1 << 8;
    pub const UNDEFENDABLE: i16 = 1 << 9;
    pub const UNSOAKABLE: i16 = 1 << 10;
    pub const PARRY: i16 = 1 << 11;
}

pub struct Body {
    pub side: Side,
    pub fighter: Fighter,
    pub actions: Offers<Action>,
    pub answers: Offers<Answer>,
    pub range: Table,
    /// The stance that an action changes to.
    pub stance: Table,
    pub dice: Vec<DiceColumn>,
    /// The roll's flat part and the damage bonus.
    pub flat_damage: Table,
    /// Present only if the foe's tactics look at it.
    pub mean_damage: Option<Table>,
}

/// One menu's offers, and the figures that actions and answers both have.
pub struct Offers<T> {
    /// Its number among the matchup's menus.
    pub menu: usize,
    pub plays: Vec<T>,
    pub tags: Table,
    /// Every tag that some offer has, so that a rule which nobody needs can be skipped.
    pub any_tags: i16,
    pub ap: Table,
    pub chi: Table,
    pub hexes: Table,
    /// What is added to the die, in each stance.
    pub rolls: Vec<Table>,
}

/// The first, second, … size of die in each offer's damage.
pub struct DiceColumn {
    pub count: Table,
    pub sides: Table,
    pub most_count: i16,
    pub most_sides: i16,
}

impl<T> Offers<T> {
    #[inline(always)]
    pub fn offer(&self, tags: i16) -> bool {
        self.any_tags & tags != 0
    }

    #[inline(always)]
    pub fn roll_bonus<S: Isa>(&self, pick: Pick<S>, stance: Lanes<S>) -> Lanes<S> {
        let mut bonus = self.rolls[0].get(pick);
        for (number, rolls) in (1..).zip(&self.rolls[1..]) {
            bonus.set(stance.equals(number), rolls.get(pick));
        }
        bonus
    }
}
