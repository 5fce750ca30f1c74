//! What the kernel tells of one fight. Pairs are attacker then defender; arrays by body are in
//! seat order.

use super::state::{BODIES, Seat};
use crate::systems::thrash::tactics::{Action, Answer};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    TurnBegins {
        turn: i16,
        distance: i16,
        health: [i16; BODIES],
        chi: [i16; BODIES],
        rage: [i16; BODIES],
    },
    Pool {
        seat: Seat,
        die: i16,
        charged: bool,
        was_down: bool,
        debt: i16,
        dizzy: bool,
        ap: i16,
    },
    WinsTies {
        seat: Seat,
    },
    Acts {
        seat: Seat,
        action: Action,
        hexes: i16,
        distance: i16,
        cost: i16,
        ap_left: i16,
        chi_left: i16,
    },
    Undefended {
        seat: Seat,
    },
    Defends {
        seat: Seat,
        answer: Answer,
        against: Action,
        ap_left: i16,
        stances: [i16; 2],
        dice: [i16; 2],
        totals: [i16; 2],
        works: bool,
    },
    GivesGround {
        seat: Seat,
        hexes: i16,
        distance: i16,
    },
    DamageDie {
        face: i16,
    },
    RollsDamage {
        seat: Seat,
        action: Action,
        charged: bool,
        rolled: i16,
    },
    Soaks {
        seat: Seat,
        die: Option<i16>,
        rolled: i16,
        parry: i16,
        soaked: i16,
        taken: i16,
    },
    Wounded {
        seat: Seat,
        removed: i16,
        health: i16,
        rage: i16,
        charges_up: bool,
    },
    KnockedDown {
        seat: Seat,
    },
    /// No die is rolled where none could help.
    DizzyCheck {
        seat: Seat,
        hurt: i16,
        die: Option<i16>,
        dizzy: bool,
    },
    RageFades {
        seat: Seat,
        from: i16,
        to: i16,
    },
    Ends {
        winner: Option<Seat>,
        on_time: bool,
        health: [i16; BODIES],
    },
}
