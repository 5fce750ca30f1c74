//! Everything that changes during a fight, as numbers that tactics can address by slot.

use std::ops::{Index, IndexMut};

use crate::lanes::{Isa, Lanes};
use crate::systems::thrash::catalogue::MOST_CONDITIONS;
use crate::tactics::{Side, Slot};

pub const BODIES: usize = 2;
pub const MOST_STACKS: i16 = 99;

/// A body's place in the matchup's list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Seat(usize);

impl Seat {
    pub const ALL: [Seat; BODIES] = [Seat(0), Seat(1)];

    #[inline(always)]
    pub fn number(self) -> usize {
        self.0 % BODIES
    }

    #[inline(always)]
    pub fn side(self) -> Side {
        Side::BOTH[self.0 % 2]
    }

    /// The body that it attacks.
    #[inline(always)]
    pub fn foe(self) -> Seat {
        Seat(self.0 ^ 1)
    }

    pub fn slot(self, stat: Stat) -> Slot {
        Slot(self.0 * STATS + stat as usize)
    }
}

/// What each body has.
#[derive(Clone, Copy, Debug)]
pub enum Stat {
    /// Below 0, it is debt.
    Ap,
    Health,
    Chi,
    Rage,
    /// Turn ends since first being charged up.
    RageClock,
    /// The bits of [`status`].
    Status,
    /// Twice what counts for the order besides APs left, plus 1 for winning ties.
    Initiative,
    /// Damage taken this turn.
    Hurt,
    /// Hexes that may still be moved this turn.
    Legs,
    /// The style in use, by its place among the fighter's stances.
    Stance,
    Stun,
    /// The bits of [`mark`].
    Marks,
    /// The quirk `AERIAL` or `CROUCHING` of the last thing done.
    Posture,
    /// Links, or 0: the rest of a chain, a defence's reply, and the hold that can be kept.
    Link,
    Reply,
    Grip,
    /// What the chain takes off the foe's defences.
    Pressure,
    /// The APs that outcomes have given this turn.
    Gained,
}
const STATS: usize = Stat::Gained as usize + 1;
/// The rows of the state: one for each body, one for the scene, and room for the conditions.
const ROWS: usize = BODIES + 1 + (BODIES * MOST_CONDITIONS * 2).div_ceil(STATS);

/// Where a matchup's condition keeps its stacks, and its timer.
pub fn condition_slots(number: usize) -> [Slot; 2] {
    [0, 1].map(|nth| Slot((BODIES + 1) * STATS + 2 * number + nth))
}

/// What the fight has as a whole.
#[derive(Clone, Copy, Debug)]
pub enum Scene {
    Distance,
    Turn,
    /// 1 while somebody can still act in this turn.
    InTurn,
    /// How near the acting body could get.
    Nearest,
    /// The attack being answered, by its row among the attacker's actions.
    Incoming,
    IncomingTags,
    IncomingDamage,
    /// Its `threat`, plus 1 if it follows a first strike that hit.
    Threat,
    /// The [`moment`] of a reaction.
    Moment,
}

impl Scene {
    pub fn slot(self) -> Slot {
        Slot(BODIES * STATS + self as usize)
    }
}

/// Conditions that last until the turn ends.
pub mod status {
    pub const DOWN: i16 = 1;
    pub const HOLDING: i16 = 2;
    pub const DIZZY: i16 = 4;
}

/// What else a body has done or undergone this turn.
pub mod mark {
    pub const ACTED: i16 = 1;
    /// In its last action, and since then.
    pub const MOVED: i16 = 1 << 1;
    pub const PARRIED: i16 = 1 << 2;
    /// By the blow that is being resolved.
    pub const CUSHIONED: i16 = 1 << 3;
    pub const JUST_FELL: i16 = 1 << 4;
    /// Its hold must be paid for before anything else.
    pub const GRIP_DUE: i16 = 1 << 5;
    /// Its Rage goes when the super is over.
    pub const VENTING: i16 = 1 << 6;
}

pub mod moment {
    pub const HIT: i16 = 1;
    pub const FALL: i16 = 2;
}

pub struct State<S: Isa>([[Lanes<S>; STATS]; ROWS]);

impl<S: Isa> State<S> {
    #[inline(always)]
    pub fn blank(isa: S) -> Self {
        State([[Lanes::all(isa, 0); STATS]; ROWS])
    }

    #[inline(always)]
    pub fn slots(&self) -> &[Lanes<S>] {
        self.0.as_flattened()
    }
}

macro_rules! index {
    ($($container:ty[$name:ident: $index:ty] -> $output:ty = $(.$field:tt)? $([$at:expr])*;)*) => {$(
        impl<S: Isa> Index<$index> for $container {
            type Output = $output;
            #[inline(always)]
            fn index(&self, $name: $index) -> &$output {
                &self$(.$field)?$([$at])*
            }
        }
        impl<S: Isa> IndexMut<$index> for $container {
            #[inline(always)]
            fn index_mut(&mut self, $name: $index) -> &mut $output {
                &mut self$(.$field)?$([$at])*
            }
        }
    )*};
}
index! {
    State<S>[seat: Seat] -> [Lanes<S>; STATS] = .0[seat.number()];
    State<S>[scene: Scene] -> Lanes<S> = .0[BODIES][scene as usize];
    State<S>[slot: Slot] -> Lanes<S> = .0[slot.0 / STATS][slot.0 % STATS];
    [Lanes<S>; STATS][stat: Stat] -> Lanes<S> = [stat as usize];
}
