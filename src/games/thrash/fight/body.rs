//! One fighter against one foe, as the kernel reads it: a table for each figure, with a row for
//! each thing that it can do.

use super::compiled::{
    CompiledFormula, CompiledHook, CompiledOutcome, Courage, OpposedRoll, Relay, StepCount,
};
use crate::games::thrash::fighter::Fighter;
use crate::games::thrash::technique::Technique;
use crate::simd::{Divisor, Isa, Lanes, Pick, Table};
use crate::tactics::{Predicate, Slot};

/// The bits that say what kind of thing a row is, and what it does.
pub mod tag {
    pub const ATTACK: i16 = 1;
    pub const APPROACH: i16 = 1 << 1;
    pub const DAMAGING: i16 = 1 << 2;
    pub const KNOCKDOWN: i16 = 1 << 3;
    pub const GRAPPLE: i16 = 1 << 4;
    pub const RANGED: i16 = 1 << 5;
    pub const UNPARRIABLE: i16 = 1 << 6;
    /// The defence is a parry. It reuses the bit of `UNPARRIABLE`, which only attacks have, because
    /// narrow lanes hold only the seven bits above.
    pub const PARRY: i16 = UNPARRIABLE;

    /// It moves away from the foe. A defence does so only if it works.
    pub const RETREAT: i16 = 1 << 7;
    pub const SWITCH: i16 = 1 << 8;
    pub const UNDEFENDABLE: i16 = 1 << 9;
    pub const UNSOAKABLE: i16 = 1 << 10;
    /// It is a defence's reply, and cannot be answered with another.
    pub const RETURNED: i16 = 1 << 12;
    /// It hits a fighter who is among decoys.
    pub const AREA: i16 = 1 << 13;
}

/// Further bits of a row, which only a matchup with effects reads.
pub mod rare_tag {
    pub const AERIAL: i16 = 1;
    pub const CROUCHING: i16 = 1 << 1;
    pub const SUPER: i16 = 1 << 2;
    pub const VENTS: i16 = 1 << 3;
    pub const ALL_APS: i16 = 1 << 4;
    /// Its [`RowDetails`](super::RowDetails) has a check, outcomes or a reply.
    pub const HAS_OUTCOMES: i16 = 1 << 5;

    // These apply to attacks.
    pub const STUN: i16 = 1 << 6;
    pub const SPIRIT: i16 = 1 << 7;
    pub const MELEE: i16 = 1 << 8;
    pub const PAIRED: i16 = 1 << 9;
    pub const SPLIT: i16 = 1 << 10;
    pub const SCALED: i16 = 1 << 11;
    pub const RELAYED: i16 = 1 << 12;
    /// No table has this one. It is set in the lanes in which the die makes a critical hit.
    pub const CRITICAL: i16 = 1 << 13;

    // These apply to defences and reactions, and reuse the attacks' bits.
    pub const BLOCK: i16 = 1 << 6;
    pub const CLASH: i16 = 1 << 7;
    pub const UNFAILING: i16 = 1 << 8;
    pub const COMMITTED: i16 = 1 << 9;
    pub const HALVE: i16 = 1 << 10;
}

/// One fighter's tables against one foe.
pub struct Body {
    pub fighter: Fighter,
    pub actions: RowTables,
    pub answers: RowTables,
    pub reactions: RowTables,
    pub links: LinkTables,
    pub attack_tables: AttackTables,
    /// The stance that an action changes to.
    pub stance: Table,
    /// What a reaction adds to the soak roll.
    pub brace: Table,
    pub condition_effects: ConditionEffects,
    /// The outcomes that the body has on itself at the start of the fight.
    pub at_start: Vec<CompiledOutcome>,
    /// The outcomes that it has on this foe when they first meet.
    pub on_meeting: Vec<CompiledOutcome>,
    pub courage: Option<Courage>,
    /// What is taken off each gain of Rage.
    pub rage_resistance: Option<CompiledFormula>,
    /// Whether it needs any rule beyond figures, range, Chi and knockdown.
    pub has_effects: bool,
}

/// The tables of a body's actions, of its defences or of its reactions. Row 0 does nothing.
pub struct RowTables {
    /// The index of their menu among the matchup's.
    pub menu: usize,
    pub details: Vec<RowDetails>,
    pub tags: Table,
    /// Every tag that some row has, so that a rule which nobody needs can be skipped.
    pub any_tags: i16,
    pub rare_tags: Table,
    /// Whether any row keeps one of two dice, or can make a critical hit.
    pub has_special_rolls: bool,
    /// This is 1 where the higher of two dice counts, and -1 where the lower does.
    pub keeps: Table,
    /// The lowest face of the attack roll that makes a critical hit, or 0 if none does.
    pub critical_from: Table,
    pub ap: Table,
    pub chi: Table,
    pub hexes: Table,
    /// What is added to the die in the first stance.
    pub roll: Table,
    /// The same for each of the other stances.
    pub other_rolls: Vec<Table>,
    pub modifiers: RowModifiers,
    pub when_used: Vec<CompiledHook>,
}

/// The parts of one row that do not fit a table. The kernel handles them one row at a time, in all
/// the lanes that chose that row.
pub struct RowDetails {
    pub technique: Technique,
    /// The tally row in which its uses are counted.
    pub tally_row: usize,
    /// When the row can be played. This is tested for strikes that come without a choice.
    pub usable: Predicate,
    pub check: Option<OpposedRoll>,
    /// This is present if the die of the check is a special roll.
    pub check_die: Option<CheckDie>,
    pub always: Vec<CompiledOutcome>,
    pub on_success: Vec<CompiledOutcome>,
    pub on_miss: Vec<CompiledOutcome>,
    /// The link that a defence replies with, by the incoming row.
    pub reply: Option<Table>,
    /// The next strike of a team combo.
    pub relay: Option<Relay>,
    /// What a defence's own blast rolls.
    pub clash: Option<CompiledFormula>,
    /// The share of the rolled damage that counts.
    pub percent: i16,
    pub split: Option<DamageSplit>,
}

/// The division of one damage roll into equal hits.
#[derive(Clone, Copy)]
pub struct DamageSplit {
    pub parts: Divisor,
    /// What is added to each part.
    pub each: i16,
}

/// The tables that only attacks need, by the row of the action.
pub struct AttackTables {
    pub range: Table,
    pub first_hit: DamageDice,
    pub later_hits: DamageDice,
    /// Whether every damage die leaves enough of its random bits to roll the soak die as well.
    pub leaves_a_die: bool,
    /// The mean damage, which is worked out only if the foe's tactics read it.
    pub mean_damage: Option<Table>,
    /// How many times damage is dealt after the first.
    pub more_hits: Table,
    pub defense_penalty: Table,
    pub parry_penalty: Table,
    /// Twice the number of the row's maneuver, by which the AI tells attacks apart.
    pub threat: Table,
}

/// The damage roll of one hit, by the row of the action.
pub struct DamageDice {
    /// The sides of each row's first die, or 0.
    pub first_die: Table,
    /// The same for each further die.
    pub more_dice: Vec<Table>,
    /// The roll's flat part and the damage bonus.
    pub flat: Table,
}

/// The linked lists that string actions into chains. The first links are the menu's offers, and a
/// `next` of 0 ends a chain.
pub struct LinkTables {
    pub row: Table,
    pub next: Table,
    /// What a hit takes off the defences against the chain's later strikes.
    pub pressure: Table,
    /// The APs that are lost if a dodge of this strike ends the chain, or else [`Self::UNBROKEN`]
    /// or [`Self::HOMING`].
    pub abort_ap: Table,
    /// This is 1 for the last strike of a super.
    pub ends_super: Table,
    /// The chain from this link on, in the bits of [`ahead`](super::state::ahead).
    pub ahead: Table,
}

impl LinkTables {
    /// The chain continues whether or not this strike is dodged.
    pub const UNBROKEN: i16 = -1;
    /// The chain continues only if this strike is dodged.
    pub const HOMING: i16 = -2;
    /// With this `pressure`, the later strikes cannot be defended at all.
    pub const OVERWHELMING: i16 = 999;
}

/// An amount for each row, which a condition adds for each of its steps.
pub struct RowModifier {
    pub step_count: StepCount,
    pub by_row: Table,
}

/// An amount that a condition adds for each of its steps, whatever the row.
#[derive(Clone, Copy)]
pub struct FlatModifier {
    pub step_count: StepCount,
    pub amount: i16,
}

/// A condition that lets only a share of some attacks' damage through.
pub struct CompiledDamper {
    pub stacks: Slot,
    /// This is 1 for each of the foe's actions that the condition dampens.
    pub rows: Table,
    pub percent: i16,
}

/// An effect of a condition that does not count against a foe who sees through it.
pub struct Illusory<T> {
    pub effect: T,
    /// The stacks of the foe's conditions that do so.
    pub seen_through: Vec<Slot>,
}

/// What conditions add to each table of a [`RowTables`].
#[derive(Default)]
pub struct RowModifiers {
    pub roll: Vec<RowModifier>,
    pub ap: Vec<RowModifier>,
    pub chi: Vec<RowModifier>,
    pub hexes: Vec<RowModifier>,
    pub damage: Vec<RowModifier>,
    /// The sides of one more damage die.
    pub dice: Vec<RowModifier>,
}

/// What conditions and armor do to a body as a whole. Tables are by the row of the foe's action.
#[derive(Default)]
pub struct ConditionEffects {
    /// What is added to all the body's rolls.
    pub all_rolls: Vec<FlatModifier>,
    /// The pool is halved if these come to more than 0.
    pub halvings: Vec<FlatModifier>,
    /// What is taken off defences against the body's attacks.
    pub pressure: Vec<FlatModifier>,
    /// How many times its damage is doubled.
    pub doublings: Vec<FlatModifier>,
    pub rooted: Vec<Slot>,
    pub steady: Vec<Slot>,
    pub incurable: Vec<Slot>,
    pub decoys: Vec<Illusory<Slot>>,
    /// The conditions that end when the foe lets go.
    pub holds: Vec<usize>,
    pub soak: Vec<RowModifier>,
    pub illusory_soak: Vec<Illusory<Vec<RowModifier>>>,
    pub armor: Option<Table>,
    pub dampers: Vec<CompiledDamper>,
    pub when_struck: Vec<CompiledHook>,
}

impl RowTables {
    /// Whether any row has one of these tags.
    #[inline(always)]
    pub fn any_has(&self, tags: i16) -> bool {
        self.any_tags & tags != 0
    }

    /// Gives what is added to the die. `stance` is `None` in a matchup where nobody can change
    /// theirs.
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

/// The die of a check that keeps one of two dice, or that can make a critical hit.
#[derive(Clone, Copy)]
pub struct CheckDie {
    pub critical_from: Option<i16>,
}
