//! The rules of a fight, played in many lanes at once. Bodies take turns to act, each under a mask
//! of the lanes where it is next, so the acting body's tables are the same in every lane. Labels
//! such as "Turn 3" and "Attack 8" are the numbered steps of `docs/thrash.md`.
//!
//! Code that is not guarded by a [`RareRule`] may run in 8-bit lanes, so `compile/narrow.rs` must
//! bound every sum that it makes.

mod action;
mod active_chi;
mod attack;
pub mod body;
mod chain;
pub mod compiled;
mod conditions;
mod crowd;
mod damage;
mod ending;
mod event;
mod narration;
mod outcomes;
pub mod participants;
mod rare;
mod ring;
mod special_rolls;
pub mod state;
mod stocks;
mod teamwork;
mod turn;

use super::catalogue::Dials;
use crate::engine::{Contest, Ending, Layout, Referee, Sentence};
use crate::simd::{Divisor, Isa, Lanes, Mask};
use crate::tactics::Side;
use body::Body;
use compiled::{CompiledCondition, FormulaText};
pub use event::Event;
use participants::{BodyKind, Participants};
pub use rare::{RareRule, RareRules};
use state::Global::{InTurn, Turn};
use state::Stat::{
    ActivePercent, Ap, Chi, Health, Hurt, Rage, RageClock, Reserve, Stance, Status, Stun, Target,
};
use state::{Seat, State};
pub use turn::MAX_POOL;

/// How many chances each body gets to act in one step, before turns are ended and begun. A lane
/// whose turn ends sooner has to wait, but most turns are longer than this. Going on for as long as
/// enough lanes are busy is no quicker.
const ROUNDS_A_STEP: usize = 2;

/// Runs the body of a large method through [`FightStep::run_sub_step`].
macro_rules! sub_step {
    ($step:ident, $body:block) => {
        Self::run_sub_step(
            $step.referee.isa(),
            #[inline(always)]
            || $body,
        )
    };
}
use sub_step;

/// Two teams and the rules, compiled into the tables that a fight reads.
pub struct CompiledMatchup {
    pub rules: Dials,
    pub participants: Participants,
    /// The bodies are by seat.
    pub bodies: Vec<Body>,
    /// In a crowd, the menu from which each body chooses a target.
    pub target_menus: Vec<usize>,
    pub conditions: Vec<CompiledCondition>,
    /// The text of each formula, for a replay.
    pub formulas: Vec<FormulaText>,
    pub layout: Layout,
    pub in_play: RareRules,
    /// The number of turns in which a body may spend its Active Chi once.
    pub chi_window: Divisor,
    pub soak_divisor: Divisor,
    pub knockdown_divisor: Divisor,
    pub hundred: Divisor,
}

/// One step of a fight in every lane: the matchup, its state, and the referee who rolls and
/// chooses.
struct FightStep<'a, S: Isa, R> {
    matchup: &'a CompiledMatchup,
    /// These three are copied from the matchup. The compiler can keep a copy in registers, but must
    /// read the original again after each write to the state.
    rules: &'a Dials,
    tables: &'a [Body],
    in_play: RareRules,
    state: State<'a, S>,
    referee: &'a mut R,
}

impl Contest for CompiledMatchup {
    type Event = Event;
    const HAS_PLAIN_FORM: bool = true;

    fn layout(&self) -> &Layout {
        &self.layout
    }

    fn layout_mut(&mut self) -> &mut Layout {
        &mut self.layout
    }

    #[inline(always)]
    fn restart<S: Isa, const PLAIN: bool>(&self, slots: &mut [Lanes<S>], lanes: Mask<S>) {
        if self.in_play.are_used::<S>(RareRule::Effects, PLAIN) {
            return self.restart_with_effects(slots, lanes);
        }
        let mut state = State(slots);
        for seat in Seat::DUEL {
            let body = &mut state[seat];
            let stats = &self.body(seat).fighter.stats;
            body[Health].set(lanes, stats.health);
            body[Chi].set(lanes, stats.chi);
            for stat in [Ap, Rage, RageClock, Status, Hurt, Stance] {
                body[stat] = body[stat].unless(lanes);
            }
        }
        state[Seat::DUEL[0].distance()].set(lanes, self.rules.start_distance);
        state[Turn] = state[Turn].unless(lanes);
        state[InTurn] = state[InTurn].unless(lanes);
    }

    #[inline(always)]
    fn weaken<S: Isa>(
        &self,
        slots: &mut [Lanes<S>],
        lanes: Mask<S>,
        side: Side,
        percent: Lanes<S>,
    ) {
        for seat in self.participants.principals(side) {
            let health = percent.share_of(self.body(seat).fighter.stats.health);
            slots[seat.slot(Health).0].set(lanes, health);
        }
    }

    #[inline(always)]
    fn step<S: Isa>(
        &self,
        slots: &mut [Lanes<S>],
        referee: &mut impl Referee<S, Event>,
    ) -> Ending<S> {
        let mut step = FightStep {
            matchup: self,
            rules: &self.rules,
            tables: &self.bodies,
            in_play: self.in_play,
            state: State(slots),
            referee,
        };
        step.next_turn(step.state[InTurn].equals(0));
        for _ in 0..ROUNDS_A_STEP {
            step.let_bodies_act();
        }
        step.check_ending()
    }

    fn narrate(&self, events: &[Event]) -> Vec<Sentence> {
        narration::narrate(self, events)
    }

    fn narrate_briefly(&self, events: &[Event]) -> Vec<Sentence> {
        narration::narrate_briefly(self, events)
    }

    #[cfg(test)]
    fn losses(&self, events: &[Event]) -> [u64; 2] {
        use super::catalogue::Stock;
        let lost = |side: Side, event: &Event| match *event {
            Event::Wounded { seat, removed, .. } if seat.side() == side => removed,
            Event::Restocks { seat, stock: Stock::Health, from, to } if seat.side() == side => {
                from - to
            }
            _ => 0,
        };
        Side::BOTH.map(|side| events.iter().map(|event| lost(side, event).max(0) as u64).sum())
    }
}

impl CompiledMatchup {
    #[inline(always)]
    pub fn body(&self, seat: Seat) -> &Body {
        &self.bodies[seat.place()]
    }

    #[inline(always)]
    fn restart_with_effects<S: Isa>(&self, slots: &mut [Lanes<S>], lanes: Mask<S>) {
        if !lanes.any() {
            return;
        }
        for slot in slots.iter_mut() {
            *slot = slot.unless(lanes);
        }
        let participants = &self.participants;
        let mut state = State(slots);
        for side in Side::BOTH {
            // Each member starts by facing their opposite number.
            let mut foes = participants.principals(side.other()).cycle();
            let mut target = 0;
            for seat in participants.of_side(side) {
                let body = &mut state[seat];
                let fighter = &self.body(seat).fighter;
                let kind = participants.get(seat).kind;
                if kind == BodyKind::Principal {
                    target = foes.next().map_or(0, Seat::number) as i16;
                }
                body[Target].set(lanes, target);
                body[Health]
                    .set(lanes, if kind == BodyKind::Replica { 0 } else { fighter.stats.health });
                body[Chi].set(lanes, fighter.stats.chi);
                body[Rage].set(lanes, fighter.rage_traits.floor);
                body[Reserve].set(lanes, fighter.reserve.map_or(0, |reserve| reserve.health));
                body[ActivePercent].set(lanes, fighter.active_chi_stats.map_or(0, |it| it.percent));
            }
        }
        state[participants.seats[0].distance()].set(lanes, self.rules.start_distance);
    }
}

impl<'a, S: Isa, R: Referee<S, Event>> FightStep<'a, S, R> {
    #[inline(always)]
    fn uses(&self, rule: RareRule) -> bool {
        self.in_play.are_used::<S>(rule, R::PLAIN)
    }

    #[inline(always)]
    fn body(&self, seat: Seat) -> &'a Body {
        &self.tables[seat.place()]
    }

    /// Runs rare or bulky work in a function of its own. That gets a copy of the step, so that neither
    /// has to be kept in memory.
    #[inline(always)]
    fn apart<T>(&mut self, work: impl FnOnce(&mut FightStep<S, R>) -> T) -> T {
        let FightStep { matchup, rules, tables, in_play, .. } = *self;
        let (slots, referee) = (&mut *self.state.0, &mut *self.referee);
        referee.isa().apart(
            #[inline(always)]
            move || {
                let state = State(slots);
                work(&mut FightStep { matchup, rules, tables, in_play, state, referee })
            },
        )
    }

    /// Large functions are slow to compile, and the portable path gains nothing by inlining `work`.
    #[inline(always)]
    fn run_sub_step<T>(isa: S, work: impl FnOnce() -> T) -> T {
        if S::IS_PORTABLE { isa.apart(work) } else { work() }
    }

    /// Gives one seat for each body.
    #[inline(always)]
    fn bodies(&self) -> &'a [Seat] {
        if R::PLAIN { &Seat::DUEL } else { &self.matchup.participants.bodies }
    }

    #[inline(always)]
    fn seats(&self) -> &'a [Seat] {
        &self.matchup.participants.seats
    }

    /// Gives a body's seat against each of its foes.
    #[inline(always)]
    fn versus(&self, body: Seat) -> &'a [Seat] {
        &self.matchup.participants.get(body).seats
    }

    #[inline(always)]
    fn zero(&self) -> Lanes<S> {
        Lanes::all(self.referee.isa(), 0)
    }

    #[inline(always)]
    fn nowhere(&self) -> Mask<S> {
        Mask::everywhere(self.referee.isa(), false)
    }

    /// Turn 3: each body acts in the lanes where it is next.
    #[inline(always)]
    fn let_bodies_act(&mut self) {
        if R::PLAIN {
            // The loop is unrolled so that each body's state has a fixed address.
            let [first, second] = Seat::DUEL;
            self.act(first, self.leads(first) & self.is_contested());
            return self.act(second, self.leads(second) & self.is_contested());
        }
        for &body in self.bodies() {
            if !self.uses(RareRule::Effects) {
                // A replay of a plain matchup may not skip an idle body, since it must draw the same dice.
                let lanes = self.leads(body) & self.is_contested();
                self.act_apart(body, lanes);
                continue;
            }
            let lanes = self.goes_next(body);
            if lanes.any() {
                self.act_on_targets(body, lanes);
            }
        }
    }

    #[inline(always)]
    fn act_on_targets(&mut self, body: Seat, lanes: Mask<S>) {
        if !self.uses(RareRule::Crowd) {
            return self.act_apart(body, lanes);
        }
        let aim = self.apart(
            #[inline(always)]
            |step| step.aim(body, lanes),
        );
        for &seat in self.versus(body) {
            let lanes = lanes & aim.equals(seat.foe().number() as i16);
            if lanes.any() {
                self.act_apart(seat, lanes);
            }
        }
    }

    #[inline(always)]
    fn act_apart(&mut self, seat: Seat, lanes: Mask<S>) {
        self.apart(
            #[inline(always)]
            |step| step.act(seat, lanes),
        );
    }

    /// Attack 8: gives the lanes in which the body is not knocked out.
    #[inline(always)]
    fn stands(&self, seat: Seat) -> Mask<S> {
        let body = &self.state[seat];
        let has_health = body[Health].above(0);
        if self.uses(RareRule::Effects) {
            has_health & body[Stun].at_most(body[Health])
        } else {
            has_health
        }
    }

    #[inline(always)]
    fn is_charged(&self, seat: Seat) -> Mask<S> {
        self.state[seat][Rage].above(self.body(seat).fighter.stats.rage_threshold - 1)
    }
}
