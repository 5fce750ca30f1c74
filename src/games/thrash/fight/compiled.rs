//! Outcomes and conditions as the kernel reads them, with every name resolved.

use super::body::FlatModifier;
use super::state::{ConditionSlots, Seat};
use crate::games::common::formula::Amount;
use crate::games::thrash::catalogue::{Stock, Upkeep};
use crate::simd::{Divisor, Table};
use crate::tactics::{Predicate, Slot};

/// One outcome, as seen by the body that brings it about. A `condition` indexes the matchup's
/// conditions, a `row` its tally rows, and a `link` the body's links.
pub enum CompiledOutcome {
    Knockdown,
    Fall,
    Rise,
    Displacement(Displacement, CompiledFormula),
    Harm {
        amount: CompiledFormula,
        row: usize,
    },
    Gain(Stock, CompiledFormula),
    FoeLoses {
        stock: Stock,
        amount: CompiledFormula,
        drains: bool,
        row: usize,
    },
    Begin {
        condition: usize,
        turns: Option<CompiledFormula>,
        stacks: Option<CompiledFormula>,
    },
    End(usize),
    Spend(usize),
    /// Notes which of its sources has begun a condition, so that its damage is counted there.
    Credit {
        condition: usize,
        source: i16,
    },
    /// The body can keep its attack up through `link`. A hold also `binds` the victim to face it.
    Grip {
        link: i16,
        binds: bool,
    },
    LetGo,
    Vent,
    Test(Box<CompiledTest>),
    FoeDoes(Vec<CompiledOutcome>),
    Team(TeamOutcome),
}

/// An outcome that needs more than two bodies.
pub enum TeamOutcome {
    /// Each list of outcomes happens from its own seat, if both of that seat's bodies are in the
    /// ring.
    Others(Vec<(Seat, Vec<CompiledOutcome>)>),
    /// The attack is made on this seat's foe too.
    Sweep {
        seat: Seat,
        link: i16,
        around_target: Option<i16>,
    },
    /// A partner pays for their part in a team attack.
    Join {
        partner: Seat,
        vents: bool,
        ap: i16,
        chi: i16,
        row: usize,
    },
    Tag(Seat),
    Heed,
    ShareLife(Seat),
    Duplicate {
        replicas: usize,
        parts: Divisor,
        levels_lost: i16,
    },
    Mend(CompiledFormula),
    Revive,
}

/// The next strike of a team combo, and the partner who makes it.
#[derive(Clone, Copy)]
pub struct Relay {
    pub partner: Seat,
    pub link: i16,
    pub is_instant: bool,
}

/// The test of whether a body has shown courage, and the roll by which that raises its Active Chi.
pub struct Courage {
    pub shown: Predicate,
    pub roll: CompiledFormula,
}

/// A way in which an outcome changes the distance.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Displacement {
    Push,
    Withdraw,
    Advance,
    Blink,
}

/// A formula with all that is known before the fight worked in.
pub struct CompiledFormula {
    pub amount: Amount,
    /// What conditions add to it, by their stacks or by changing an attribute that it uses.
    pub from_conditions: Vec<FlatModifier>,
    /// The index of its text among the matchup's formulas, for a replay.
    pub text: usize,
}

/// A formula as a replay tells it.
#[derive(PartialEq)]
pub struct FormulaText {
    /// The maneuver or the trait that is at work.
    pub source: String,
    pub words: String,
}

/// A roll that passes if it is higher than what it `beats`.
pub struct OpposedRoll {
    pub roll: CompiledFormula,
    pub beats: CompiledFormula,
}

/// A `test` outcome. It passes where the predicate holds and the roll, if there is one, is higher.
pub struct CompiledTest {
    pub state: Predicate,
    pub opposed_roll: Option<OpposedRoll>,
    pub then: Vec<CompiledOutcome>,
    pub otherwise: Vec<CompiledOutcome>,
}

/// The number of times that a condition's modifiers count: its stacks, divided by `step` if it has
/// one.
#[derive(Clone, Copy)]
pub struct StepCount {
    pub stacks: Slot,
    pub step: Option<Divisor>,
}

/// Outcomes that follow certain maneuvers while a condition lasts.
pub struct CompiledHook {
    pub stacks: Slot,
    /// This is 1 for each row that sets the outcomes off.
    pub rows: Table,
    pub outcomes: Vec<CompiledOutcome>,
}

/// A condition that one body can be in, with its slots and what it does each turn.
pub struct CompiledCondition {
    pub name: String,
    pub bearer: Seat,
    pub slots: ConditionSlots,
    /// The slot with the number of the foe that its outcomes apply to. That is whoever inflicted
    /// it, or else the bearer's target.
    pub foe: Slot,
    pub adds_up: bool,
    pub is_tethered: bool,
    pub upkeep: Option<Upkeep>,
    /// The tally row in which its upkeep is counted, for each of its sources.
    pub tally_rows: Vec<usize>,
    pub turn_outcomes: Vec<TurnOutcomes>,
}

/// The outcomes that a condition has as turns pass, against one foe.
pub struct TurnOutcomes {
    pub seat: Seat,
    pub before_turn: Vec<CompiledOutcome>,
    pub each_turn: Vec<CompiledOutcome>,
    pub on_end: Vec<CompiledOutcome>,
}
