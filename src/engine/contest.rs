//! What a game's fight steps and the batch engine ask of each other.

use super::Gauges;
use crate::ai::DecisionPoint;
use crate::simd::{Dice, Isa, Lanes, Mask, Operand, Pick};
use crate::tactics::{Side, Slot};

/// One matchup of one game, compiled and ready to play.
///
/// Its `state` is everything that changes during a fight, by [`Slot`]. It starts as zeros.
pub trait Contest: Sync {
    /// Something that happened in one fight, for a replay.
    type Event;

    /// Whether its steps skip any rule when [`Referee::PLAIN`] is set. If not, they are compiled in the
    /// general form only.
    const HAS_PLAIN_FORM: bool;

    fn layout(&self) -> &Layout;

    fn layout_mut(&mut self) -> &mut Layout;

    /// Begins a new fight in these lanes. `PLAIN` is as for [`Referee::PLAIN`].
    fn restart<S: Isa, const PLAIN: bool>(&self, state: &mut [Lanes<S>], lanes: Mask<S>);

    /// Leaves a side only so many percent of its strength in these fights, which have just begun. Only
    /// practice uses it.
    fn weaken<S: Isa>(&self, state: &mut [Lanes<S>], lanes: Mask<S>, side: Side, percent: Lanes<S>);

    /// Moves every lane's fight on a little.
    fn step<S: Isa>(
        &self,
        state: &mut [Lanes<S>],
        referee: &mut impl Referee<S, Self::Event>,
    ) -> Ending<S>;

    /// Puts one fight's events into words.
    fn narrate(&self, events: &[Self::Event]) -> Vec<Sentence>;

    /// Puts them into a few words each. A detail is a phrase that goes on the line of the step before it.
    fn narrate_briefly(&self, events: &[Self::Event]) -> Vec<Sentence>;

    /// The Health that each side lost in that fight.
    #[cfg(test)]
    fn losses(&self, events: &[Self::Event]) -> [u64; 2];
}

/// The shape of a compiled matchup: its menus, the rows that it counts, and the size of its state.
pub struct Layout {
    /// A decision point for each menu. A menu is known by its number here.
    pub points: Vec<DecisionPoint>,
    pub rows: Vec<Row>,
    /// For each menu, the attribution of each action that can come of it. In a plain matchup those are
    /// its offers. The first action does nothing, and is never counted.
    pub attributions: Vec<Vec<Attribution>>,
    /// How many numbers the state has. A plain matchup has at most [`Layout::PLAIN_SLOTS`].
    pub slots: usize,
    /// Where the state keeps the turn's number.
    pub clock: Slot,
    /// What a profile watches of each side.
    pub gauges: [Gauges; 2],
    /// The most that one action can add to any count.
    pub largest_figure: i16,
    /// Whether it is played in the plain form. See [`Referee::PLAIN`].
    pub is_plain: bool,
    /// Lanes of 8 bits play a plain matchup exactly in fights of up to so many turns, which may be 0.
    pub narrow_turns: i16,
}

impl Layout {
    pub const PLAIN_SLOTS: usize = 256;
}

/// The rows in which one thing that a fighter does is counted.
#[derive(Default)]
pub struct Attribution {
    pub main: RowCost,
    /// Whether it only carries on a use that is already counted, as a later strike of a combo does.
    pub is_sequel: bool,
    /// Other rows that are used with it. Their price is part of `main`, as their damage is.
    pub riders: Vec<usize>,
}

/// A row of the results, and the list price that one use adds to it.
#[derive(Clone, Copy, Default)]
pub struct RowCost {
    pub row: usize,
    pub ap: i16,
    pub chi: i16,
}

/// A line of the results: one maneuver of one side.
pub struct Row {
    pub side: Side,
    /// The member who has the maneuver, if the side has more than one fighter.
    pub member: Option<String>,
    pub name: String,
    pub kind: RowKind,
}

/// What sort of maneuver a row counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum RowKind {
    Attack,
    /// A defence. Its hits are the times that it worked.
    Defense,
    /// A maneuver that can neither hit nor miss.
    Other,
}

/// The fights that a step has ended.
pub struct Ending<S: Isa> {
    pub over: Mask<S>,
    /// Where a turn has ended, whether or not the fight goes on.
    pub turn_is_over: Mask<S>,
    /// Where each side has won. Neither has in a draw.
    pub won: [Mask<S>; 2],
    pub on_time: Mask<S>,
    pub turns: Lanes<S>,
}

/// What came of an action, in each lane.
#[derive(Clone, Copy)]
pub struct ActionResult<S: Isa> {
    pub hit: Mask<S>,
    /// These two are paid beyond the list price. In a plain matchup they are never below 0.
    pub extra_ap: Lanes<S>,
    pub extra_chi: Lanes<S>,
    /// The Health removed.
    pub damage: Lanes<S>,
    pub overkill: Lanes<S>,
    pub stun: Lanes<S>,
}

impl<S: Isa> ActionResult<S> {
    #[inline(always)]
    pub fn nothing(isa: S) -> Self {
        let hit = Mask::everywhere(isa, false);
        let zero = Lanes::all(isa, 0);
        ActionResult {
            hit,
            extra_ap: zero,
            extra_chi: zero,
            damage: zero,
            overkill: zero,
            stun: zero,
        }
    }
}

/// A line of a replay, indented under the last line of less depth.
#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub struct Sentence {
    pub depth: usize,
    pub text: String,
}

/// The engine as a game's fight steps see it. It rolls the dice, asks the players for their choices,
/// and counts what happens.
pub trait Referee<S: Isa, Event> {
    /// The same fight steps are compiled in two forms. Where this is true, scripts play the matchup
    /// from short menus, and it has none of the game's effects, whose rules are then compiled away.
    const PLAIN: bool;

    fn isa(&self) -> S;

    fn dice(&mut self) -> &mut impl Dice<S>;

    #[inline(always)]
    fn roll(&mut self, wanted: Mask<S>, sides: impl Operand<S>) -> Lanes<S> {
        let sides = opaque(self.isa(), sides);
        self.dice().roll(wanted, sides)
    }

    /// Rolls two dice of at most 20 sides from one draw of random bits.
    #[inline(always)]
    fn roll_two(&mut self, wanted: Mask<S>, sides: i16) -> [Lanes<S>; 2] {
        let sides = opaque(self.isa(), sides);
        self.dice().roll_two(wanted, sides)
    }

    /// Rolls a die, which shares the last die's random bits if `can` is true. See
    /// [`Dice::roll_on`].
    #[inline(always)]
    fn roll_on_if(&mut self, can: bool, wanted: Mask<S>, sides: i16) -> Lanes<S> {
        let sides = opaque(self.isa(), sides);
        if can { self.dice().roll_on(wanted, sides) } else { self.dice().roll(wanted, sides) }
    }

    /// The offer of a menu that is chosen in each of `lanes`, and 0 elsewhere.
    fn choose(&mut self, menu: usize, lanes: Mask<S>, state: &[Lanes<S>]) -> Pick<S>;

    /// The offer that a menu's script would choose in each of `lanes`. It is 0 if the AI plays.
    fn scripted_choice(&self, menu: usize, lanes: Mask<S>, state: &[Lanes<S>]) -> Lanes<S>;

    /// Counts a chance for a side to act, whatever it does with it.
    fn count_go(&mut self, side: Side, lanes: Mask<S>);

    /// Notes that the rules for one action are being run, and only these lanes have use for them. In a
    /// batch this compiles to nothing.
    fn count_busy_lanes(&mut self, lanes: Mask<S>);

    /// Counts a use of an offer at its fixed price, and whether it did its job.
    fn count_use(&mut self, menu: usize, pick: Pick<S>, hit: Mask<S>);

    /// Counts a use of an offer that can cost more than its fixed price, or do damage.
    fn count_action(&mut self, menu: usize, pick: Pick<S>, result: ActionResult<S>);

    /// Adds to a row without counting a use. A plain matchup never does this.
    fn count_more(&mut self, row: usize, lanes: Mask<S>, result: ActionResult<S>);

    /// Notes what happened in these lanes. In a batch this compiles to nothing.
    fn tell(&mut self, lanes: Mask<S>, event: impl FnOnce(usize) -> Event);

    /// The lane that a replay watches, if it is one of these. In a batch this compiles to `None`.
    fn watched_lane(&mut self, lanes: Mask<S>) -> Option<usize>;
}

/// Hides a die's number of sides from the optimizer. Otherwise LLVM shares a widened copy of it
/// between rolls, and then multiplies slowly.
#[inline(always)]
fn opaque<S: Isa>(isa: S, sides: impl Operand<S>) -> Lanes<S> {
    std::hint::black_box(sides).spread(isa)
}
