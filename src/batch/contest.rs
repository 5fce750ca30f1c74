//! What a game's fight steps and the batch engine ask of each other.

use crate::lanes::{Isa, Lanes, Mask, Pick};
use crate::tactics::{Menu, Side};

/// One matchup of one game, compiled and ready to play.
pub trait Contest: Sync {
    /// Everything that changes during a fight.
    type State<S: Isa>;
    /// Something that happened in one fight, for a replay.
    type Event;

    fn layout(&self) -> &Layout;

    /// A state that is ready to be [restarted](Self::restart).
    fn blank<S: Isa>(&self, isa: S) -> Self::State<S>;

    /// Begins a new fight in these lanes.
    fn restart<S: Isa>(&self, state: &mut Self::State<S>, lanes: Mask<S>);

    /// Moves every lane's fight on a little.
    fn step<S: Isa>(
        &self,
        state: &mut Self::State<S>,
        referee: &mut impl Referee<S, Self::Event>,
    ) -> Ending<S>;

    /// Puts one fight's events into words.
    fn narrate(&self, events: &[Self::Event]) -> Vec<Sentence>;
}

/// What a matchup chooses from and what it counts.
pub struct Layout {
    pub menus: Vec<Menu>,
    pub rows: Vec<Row>,
    /// The most that one action can add to any count.
    pub largest_figure: i16,
}

/// A line of the results: one maneuver of one side.
pub struct Row {
    pub side: Side,
    pub name: String,
    pub kind: RowKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum RowKind {
    Attack,
    /// Its hits are the times that it worked.
    Defense,
    /// It can neither hit nor miss.
    Other,
}

/// The fights that a step has ended.
pub struct Ending<S: Isa> {
    pub over: Mask<S>,
    /// Where each side has won. Neither has in a draw.
    pub won: [Mask<S>; 2],
    pub turns: Lanes<S>,
}

/// A line of a replay, indented under the last line of less depth.
#[derive(serde::Serialize)]
pub struct Sentence {
    pub depth: usize,
    pub text: String,
}

/// Holds the dice, asks the fighters for their choices and keeps the score.
pub trait Referee<S: Isa, Event> {
    fn isa(&self) -> S;

    /// Rolls a die with each lane's number of `sides`, from 1 to `most`.
    fn roll_each(&mut self, wanted: Mask<S>, sides: Lanes<S>, most: i16) -> Lanes<S>;

    #[inline(always)]
    fn roll(&mut self, wanted: Mask<S>, sides: i16) -> Lanes<S> {
        self.roll_each(wanted, Lanes::all(self.isa(), sides), sides)
    }

    /// The offer of a menu that is chosen in each of `lanes`, and 0 elsewhere.
    fn choose(&mut self, menu: usize, lanes: Mask<S>, state: &[Lanes<S>]) -> Pick<S>;

    /// Counts a use of an offer, what it cost, and whether it did its job.
    fn count_use(&mut self, menu: usize, pick: Pick<S>, hit: Mask<S>, ap: Lanes<S>, chi: Lanes<S>);

    /// Counts the Health that an offer removed, and the damage left over.
    fn count_damage(&mut self, menu: usize, pick: Pick<S>, damage: Lanes<S>, overkill: Lanes<S>);

    /// Notes what happened in these lanes. In a batch this compiles to nothing.
    fn tell(&mut self, lanes: Mask<S>, event: impl FnOnce(usize) -> Event);
}
