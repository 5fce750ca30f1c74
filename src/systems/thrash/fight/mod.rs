//! The fight, over lanes. Bodies act in turn under a mask, so a body's figures are the same in
//! every lane. Step numbers are those of `docs/thrash.md`.

mod action;
mod attack;
pub mod body;
mod chain;
mod conditions;
mod damage;
mod event;
mod narration;
mod outcomes;
mod rare;
pub mod rules;
pub mod state;
mod turn;

use super::catalogue::Dials;
use crate::batch::{Contest, Ending, Layout, Referee, Sentence};
use crate::lanes::{Divisor, Isa, Lanes, Mask};
use crate::tactics::Side;
use body::Body;
pub use event::Event;
pub use rare::Rare;
use rules::Lasting;
use state::Scene::{Distance, InTurn, Turn};
use state::Stat::{Ap, Chi, Health, Hurt, Link, Rage, RageClock, Reply, Stance, Status, Stun};
use state::{BODIES, Seat, State};

pub struct Matchup {
    pub rules: Dials,
    pub bodies: [Body; BODIES],
    pub conditions: Vec<Lasting>,
    /// How many slots of the state are in use.
    pub slots: usize,
    /// The text of each formula, for a replay.
    pub formulas: Vec<String>,
    pub layout: Layout,
    pub in_play: [bool; Rare::ALL.len()],
    pub soak_divisor: Divisor,
    pub knockdown_divisor: Divisor,
    pub hundred: Divisor,
}

/// A matchup in play.
struct Bout<'a, S: Isa, R> {
    matchup: &'a Matchup,
    rules: &'a Dials,
    state: &'a mut State<S>,
    referee: &'a mut R,
}

impl Contest for Matchup {
    type State<S: Isa> = State<S>;
    type Event = Event;

    fn layout(&self) -> &Layout {
        &self.layout
    }

    #[inline(always)]
    fn blank<S: Isa>(&self, isa: S) -> State<S> {
        State::blank(isa)
    }

    #[inline(always)]
    fn restart<S: Isa>(&self, state: &mut State<S>, lanes: Mask<S>) {
        for seat in Seat::ALL {
            let (body, stats) = (&mut state[seat], &self.body(seat).fighter.stats);
            body[Health].set(lanes, stats.health);
            body[Chi].set(lanes, stats.chi);
            for stat in [Ap, Rage, RageClock, Status, Hurt, Stance] {
                body[stat] = body[stat].unless(lanes);
            }
        }
        state[Distance].set(lanes, self.rules.start_distance);
        state[Turn] = state[Turn].unless(lanes);
        state[InTurn] = state[InTurn].unless(lanes);
    }

    #[inline(always)]
    fn weaken<S: Isa>(&self, state: &mut State<S>, lanes: Mask<S>, side: Side, percent: Lanes<S>) {
        const PERCENT: i16 = (u16::MAX / 100) as i16;
        for seat in Seat::ALL.into_iter().filter(|seat| seat.side() == side) {
            let health = (percent * PERCENT).mul_high(self.body(seat).fighter.stats.health) + 1;
            state[seat][Health].set(lanes, health);
        }
    }

    #[inline(always)]
    fn step<S: Isa>(
        &self,
        state: &mut State<S>,
        referee: &mut impl Referee<S, Event>,
    ) -> Ending<S> {
        let mut bout = Bout { matchup: self, rules: &self.rules, state, referee };
        bout.next_turn(bout.state[InTurn].equals(0));
        bout.give_goes();
        bout.judge()
    }

    fn narrate(&self, events: &[Event]) -> Vec<Sentence> {
        narration::narrate(self, events)
    }
}

impl Matchup {
    #[inline(always)]
    fn body(&self, seat: Seat) -> &Body {
        &self.bodies[seat.number()]
    }
}

impl<S: Isa, R: Referee<S, Event>> Bout<'_, S, R> {
    #[inline(always)]
    fn plays(&self, rule: Rare) -> bool {
        !R::PLAIN && self.matchup.in_play[rule as usize]
    }

    #[inline(always)]
    fn zero(&self) -> Lanes<S> {
        Lanes::all(self.referee.isa(), 0)
    }

    #[inline(always)]
    fn nowhere(&self) -> Mask<S> {
        Mask::everywhere(self.referee.isa(), false)
    }

    /// Turn 3: each body acts in the lanes where it is its go.
    #[inline(always)]
    fn give_goes(&mut self) {
        if R::PLAIN {
            // Written out, so that each body's state has a fixed address.
            let [first, second] = Seat::ALL;
            self.act(first, self.leads(first));
            return self.act(second, self.leads(second) & self.stands(second));
        }
        for seat in Seat::ALL {
            let has_effects = self.plays(Rare::Effects);
            let lanes = if has_effects {
                self.goes_next(seat)
            } else {
                self.leads(seat) & self.stands(seat)
            };
            // Without effects it must draw the dice that the plain form does.
            if !has_effects || lanes.any() {
                self.referee.isa().apart(
                    #[inline(always)]
                    || self.act(seat, lanes),
                );
            }
        }
    }

    /// Attack 8.
    #[inline(always)]
    fn stands(&self, seat: Seat) -> Mask<S> {
        let body = &self.state[seat];
        let has_health = body[Health].above(0);
        if self.plays(Rare::Effects) {
            has_health & body[Stun].at_most(body[Health])
        } else {
            has_health
        }
    }

    /// Turn 5 and 6, and attack 8: ends the turn, or the fight.
    #[inline(always)]
    fn judge(&mut self) -> Ending<S> {
        let nowhere = self.nowhere();
        let (mut a_stands, mut b_stands, mut in_turn) = (nowhere, nowhere, nowhere);
        for seat in Seat::ALL {
            let stands = self.stands(seat);
            match seat.side() {
                Side::A => a_stands = a_stands | stands,
                Side::B => b_stands = b_stands | stands,
            }
            in_turn = in_turn | self.can_act(seat);
            if self.plays(Rare::Effects) {
                in_turn = in_turn | (self.state[seat][Link] | self.state[seat][Reply]).above(0);
            }
        }
        self.state[InTurn] = in_turn.then(1);

        let fighting = a_stands & b_stands;
        let time_is_up = fighting & !in_turn & self.state[Turn].equals(self.rules.turn_limit);
        let mut won = [a_stands & !b_stands, b_stands & !a_stands];
        if self.plays(Rare::Decision) {
            for seat in Seat::ALL {
                let side = seat.side() as usize;
                won[side] = won[side] | (time_is_up & self.has_larger_share_of_health(seat));
            }
        }

        let (state, over) = (&*self.state, !fighting | time_is_up);
        self.referee.tell(over, |lane| Event::Ends {
            winner: Seat::ALL.into_iter().find(|seat| won[seat.number()].is_set(lane)),
            on_time: time_is_up.is_set(lane),
            health: Seat::ALL.map(|seat| state[seat][Health][lane]),
        });
        Ending { over, won, on_time: time_is_up, turns: state[Turn] }
    }

    #[inline(always)]
    fn has_larger_share_of_health(&self, me: Seat) -> Mask<S> {
        let (full, foe_full) = (self.matchup.body(me), self.matchup.body(me.foe()));
        let (full, foe_full) = (full.fighter.stats.health, foe_full.fighter.stats.health);
        self.state[me][Health].product_above(foe_full, self.state[me.foe()][Health], full)
    }

    #[inline(always)]
    fn is_charged(&self, seat: Seat) -> Mask<S> {
        self.state[seat][Rage].above(self.matchup.body(seat).fighter.stats.rage_threshold - 1)
    }
}
