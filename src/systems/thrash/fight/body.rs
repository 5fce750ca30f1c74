//! One fighter as the kernel reads it: a table for each figure, with a row for each offer.

use crate::lanes::{Isa, Lanes, Pick, Table};
use crate::systems::thrash::fighter::Fighter;
use crate::systems::thrash::tactics::{Action, Answer};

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
    pub fighter: Fighter,
    pub actions: Offers<Action>,
    pub answers: Offers<Answer>,
    pub range: Table,
    /// The stance that an action changes to.
    pub stance: Table,
    /// The sides of each action's first damage die, or 0; and the same for each further die.
    pub first_die: Table,
    pub more_dice: Vec<Table>,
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
    /// What is added to the die in the first stance, and in each of the others.
    pub roll: Table,
    pub other_rolls: Vec<Table>,
}

impl<T> Offers<T> {
    #[inline(always)]
    pub fn offer(&self, tags: i16) -> bool {
        self.any_tags & tags != 0
    }

    /// `stance` is absent where nobody can change theirs.
    #[inline(always)]
    pub fn roll_bonus<S: Isa>(&self, pick: Pick<S>, stance: Option<Lanes<S>>) -> Lanes<S> {
        let mut bonus = self.roll.get(pick);
        if let Some(stance) = stance {
            for (number, roll) in (1..).zip(&self.other_rolls) {
                bonus.set(stance.equals(number), roll.get(pick));
            }
        }
        bonus
    }
}
