//! The events from which a replay is written.

use super::compiled::Displacement;
use super::state::Seat;
use crate::games::thrash::catalogue::Stock;
use crate::tactics::Side;

/// Something that happened in one fight. A pair of values is the attacker's and then the
/// defender's.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    TurnBegins {
        turn: i16,
        distance: i16,
    },
    /// A body's state at the start of a turn.
    Stands {
        seat: Seat,
        hex: i16,
        room: i16,
        health: i16,
        chi: i16,
        active_chi: i16,
        rage: i16,
    },
    Pool {
        seat: Seat,
        die: i16,
        charged: bool,
        was_down: bool,
        halved: bool,
        debt: i16,
        dizzy: bool,
        ap: i16,
    },
    WinsTies {
        side: Side,
    },
    Acts {
        seat: Seat,
        row: i16,
        reason: ActionReason,
        hexes: i16,
        distance: i16,
        cost: i16,
        ap_left: i16,
        chi: i16,
        chi_left: i16,
    },
    ComesToNothing,
    Undefended {
        had_a_choice: bool,
        seat: Seat,
    },
    /// Two dice were rolled, of which one counts.
    Keeps {
        faces: [i16; 2],
        kept: i16,
    },
    Critical {
        face: i16,
    },
    Decoys {
        images: i16,
        face: i16,
    },
    Answers {
        seat: Seat,
        is_reaction: bool,
        row: i16,
        cost: i16,
        chi: i16,
        ap_left: i16,
    },
    Defends {
        seat: Seat,
        is_reaction: bool,
        rows: [i16; 2],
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
    /// One die of the roll that the next event reports.
    Die {
        face: i16,
    },
    RollsDamage {
        seat: Seat,
        row: i16,
        /// Whether it is for a hit after the attack's first.
        is_later: bool,
        charged: bool,
        /// What conditions added.
        extra: i16,
        rolled: i16,
    },
    Scales {
        from: i16,
        to: i16,
    },
    Clash {
        rolled: [i16; 2],
    },
    Armor {
        seat: Seat,
        die: i16,
        bonus: i16,
    },
    Soaks {
        seat: Seat,
        die: Option<i16>,
        bonus: i16,
        rolled: i16,
        parry: i16,
        soaked: i16,
        taken: i16,
    },
    Wounded {
        seat: Seat,
        removed: i16,
        health: i16,
        stun: i16,
        rage: i16,
        charges_up: bool,
    },
    KnockedDown {
        seat: Seat,
    },
    Rises {
        seat: Seat,
    },
    ComboEnds {
        seat: Seat,
        cost: i16,
    },
    LetsGo {
        seat: Seat,
    },
    Rolls {
        text: usize,
        total: i16,
    },
    Tests {
        seat: Seat,
        texts: [usize; 2],
        totals: [i16; 2],
    },
    Harms {
        seat: Seat,
        row: usize,
        rolled: i16,
    },
    Shifts {
        seat: Seat,
        displacement: Displacement,
        distance: i16,
    },
    Restocks {
        seat: Seat,
        stock: Stock,
        from: i16,
        to: i16,
    },
    Enters {
        condition: usize,
        turns: Option<i16>,
        stacks: i16,
    },
    KeepsUp {
        condition: usize,
    },
    Leaves {
        condition: usize,
    },
    /// `die` is `None` if no roll could have shaken the dizziness off.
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
    /// The difference in Active Chi changes some damage.
    ActiveChiCounts {
        points: [i16; 2],
        from: i16,
        to: i16,
    },
    ShowsCourage {
        seat: Seat,
    },
    DrawsOnReserve {
        seat: Seat,
    },
    /// A body's Health is set by something other than a foe, such as a shared life.
    Transfers {
        seat: Seat,
        health: i16,
    },
    ComesOn {
        seat: Seat,
    },
    GoesOff {
        seat: Seat,
        is_out: bool,
    },
    TakesOver {
        seat: Seat,
        ap: i16,
    },
    Joins {
        seat: Seat,
        cost: i16,
        chi: i16,
    },
    Heeds {
        seat: Seat,
    },
    Replicates {
        original: Seat,
        seat: Seat,
        health: i16,
        chi: i16,
    },
    /// A body's final Health, which is reported just before `Ends`.
    IsLeft {
        seat: Seat,
        health: i16,
    },
    Ends {
        winner: Option<Side>,
        on_time: bool,
    },
}

/// The reason why an action is taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ActionReason {
    Chooses,
    /// It is chosen, and more strikes are to come.
    Opens,
    Follows,
    KeepsUp,
}
