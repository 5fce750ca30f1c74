//! Everything that changes during a fight, as numbers that tactics can address by slot.

use std::ops::{Index, IndexMut};

use crate::lanes::{Isa, Lanes};
use crate::tactics::{Side, Slot};

pub const BODIES: usize = 2;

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
}
const STATS: usize = Stat::Stance as usize + 1;

/// What the fight has as a whole.
#[derive(Clone, Copy, Debug)]
pub enum Scene {
    Distance,
    Turn,
    /// 1 while somebody can still act in this turn.
    InTurn,
    /// How near the acting body could get.
    Nearest,
    /// The attack being answered, by its place in the attacker's menu.
    Incoming,
    IncomingTags,
    IncomingDamage,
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

/// A row for each body, then one for the scene.
pub struct State<S: Isa>([[Lanes<S>; STATS]; BODIES + 1]);

impl<S: Isa> State<S> {
    #[inline(always)]
    pub fn blank(isa: S) -> Self {
        State([[Lanes::all(isa, 0); STATS]; BODIES + 1])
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
    [Lanes<S>; STATS][stat: Stat] -> Lanes<S> = [stat as usize];
}
