//! Actions that are played without a choice: the rest of a combo, a defence's reply, and a hold
//! that is kept.

use super::attack::AttackResult;
use super::body::{LinkTables, RowTables};
use super::event::ActionReason;
use super::state::Global::{Incoming, IncomingTags, Nearest};
use super::state::Stat::{Ap, Grip, Link, Marks, Pressure, Status};
use super::state::{Seat, mark, status};
use super::{Event, FightStep, RareRule, sub_step};
use crate::engine::Referee;
use crate::simd::{Isa, Lanes, Mask, Pick};
use crate::tactics::Slot;

/// The action that a body is about to take in each lane, and how it came to it.
pub(super) struct NextAction<S: Isa> {
    /// The row of its actions.
    pub pick: Pick<S>,
    link: Pick<S>,
    /// The lanes in which the body has just chosen it.
    pub chosen: Mask<S>,
    /// The lanes in which more of a chain is to come.
    chained: Mask<S>,
    keeps_hold: Mask<S>,
    /// What is taken off the defence.
    pub pressure: Lanes<S>,
}

impl<S: Isa> NextAction<S> {
    pub fn reason(&self, lane: usize) -> ActionReason {
        if self.keeps_hold.is_set(lane) {
            ActionReason::KeepsUp
        } else if !self.chosen.is_set(lane) {
            ActionReason::Follows
        } else if self.chained.is_set(lane) {
            ActionReason::Opens
        } else {
            ActionReason::Chooses
        }
    }
}

impl<S: Isa, R: Referee<S, Event>> FightStep<'_, S, R> {
    /// Gives the lanes in which a body acts next. A reply comes first, then the rest of a chain,
    /// and then the usual order of play.
    #[inline(always)]
    pub(super) fn goes_next(&self, me: Seat) -> Mask<S> {
        let mut replies = self.zero();
        let mut links = self.zero();
        for &body in self.bodies() {
            replies = replies | self.replies(body);
            links = links | self.state[body][Link];
        }
        let follows = self.state[me][Link].above(0) & replies.equals(0);
        let is_free = (replies | links).equals(0) & self.leads(me);
        (self.replies(me).above(0) | follows | is_free) & self.is_contested()
    }

    /// Gives a number that is above 0 where the body owes some foe a reply.
    #[inline(always)]
    pub(super) fn replies(&self, body: Seat) -> Lanes<S> {
        let mut replies = self.zero();
        for seat in self.versus(body) {
            replies = replies | self.state[seat.reply()];
        }
        replies
    }

    #[inline(always)]
    pub(super) fn next_action(&mut self, me: Seat, lanes: Mask<S>) -> NextAction<S> {
        sub_step!(self, {
            let body = self.body(me);
            let nowhere = self.nowhere();
            let mut replies = nowhere;
            let mut follows = nowhere;
            if self.uses(RareRule::Effects) {
                replies = lanes & self.state[me.reply()].above(0);
                follows = lanes & !replies & self.state[me][Link].above(0);
            }
            let chosen = lanes & !replies & !follows;
            let offer = self.choose(&body.actions, chosen);
            self.referee.count_go(me.side(), chosen);
            if !self.uses(RareRule::Effects) {
                return NextAction {
                    pick: offer,
                    link: offer,
                    chosen,
                    chained: nowhere,
                    keeps_hold: nowhere,
                    pressure: self.zero(),
                };
            }

            let reply = self.state[me.reply()];
            self.state[me.reply()] = reply.unless(replies);
            let own = &mut self.state[me];
            let keeps_hold = chosen & offer.index.equals(0) & own[Marks].has(mark::GRIP_DUE);
            own[Marks] -= keeps_hold.then(mark::GRIP_DUE);
            let link = offer.index
                | own[Grip].when(keeps_hold)
                | own[Link].when(follows)
                | reply.when(replies);
            let link = Pick::new(link, false);
            own[Link].set(lanes & !replies, body.links.next.get(link));
            own[Pressure] = own[Pressure].unless(chosen);
            NextAction {
                pick: Pick::new(body.links.row.get(link), false),
                link,
                chosen,
                keeps_hold,
                chained: lanes & !replies & own[Link].above(0),
                pressure: own[Pressure].when(follows),
            }
        })
    }

    #[inline(always)]
    pub(super) fn choose(&mut self, rows: &RowTables, lanes: Mask<S>) -> Pick<S> {
        self.referee.choose(rows.menu, lanes, self.state.0)
    }

    /// A hit makes the rest of a combo harder to defend, and a dodge or a failed check ends it.
    /// Gives the APs that are lost by ending it.
    #[inline(always)]
    pub(super) fn continue_chain(
        &mut self,
        me: Seat,
        next: &NextAction<S>,
        works: Mask<S>,
        attack: &AttackResult<S>,
    ) -> Lanes<S> {
        if !next.chained.any() {
            return self.zero();
        }
        let links = &self.body(me).links;
        let own = &mut self.state[me];
        own[Pressure] = own[Pressure].max(links.pressure.get(next.link).when(attack.result.hit));
        let abort_ap = links.abort_ap.get(next.link);
        let broken = next.chained & (!works | (attack.evaded & abort_ap.at_least(0)));
        let cost = abort_ap.max(0).when(broken);
        own[Link] =
            own[Link].unless(broken | (abort_ap.equals(LinkTables::HOMING) & !attack.evaded));
        own[Ap] -= cost;
        // What follows a super has neither its Rage nor its hold over the foe's defences.
        let is_over = next.chained & links.ends_super.get(next.link).above(0);
        own[Pressure] =
            is_over.select(own[Pressure].min(self.rules.combo_defense_penalty), own[Pressure]);
        let vents = is_over & own[Marks].has(mark::VENTING);
        self.referee.tell(broken, |lane| Event::ComboEnds { seat: me, cost: cost[lane] });
        self.vent(me, vents);
        cost
    }

    /// Drops the replies, chains and holds that can no longer go on. This follows each action, and
    /// the start of each turn.
    #[inline(always)]
    pub(super) fn drop_unplayable(&mut self, actor: Option<Seat>, lanes: Mask<S>) {
        sub_step!(self, {
            if let Some(actor) = actor {
                self.recover(actor.foe(), lanes);
            }
            self.state[Incoming] = self.zero();
            self.state[IncomingTags] = self.zero();
            if self.uses(RareRule::Crowd) {
                self.update_ring(lanes);
            }
            self.note_wounds();
            // A crowd has up to 128 seats, of which few have anything to drop.
            let mut has_fallen = self.nowhere();
            for &body in self.bodies() {
                has_fallen =
                    has_fallen | self.state[body][Marks].has(mark::JUST_FELL | mark::CUSHIONED);
            }
            if (lanes & has_fallen).any() {
                for &seat in self.seats() {
                    self.recover(seat, self.facing(seat, lanes));
                }
            }
            let mut owed = self.zero();
            let mut busy_bodies = 0u32;
            for &body in self.bodies() {
                let own = &self.state[body];
                let marks = own[Marks] & (mark::GRIP_DUE | mark::VENTING);
                let is_busy = lanes & (own[Link] | own[Grip] | marks).above(0);
                busy_bodies |= u32::from(is_busy.any()) << body.number();
                owed = owed | self.replies(body);
            }
            let mut replies = self.zero();
            let may_owe = if owed.above(0).any() { self.seats() } else { &[] };
            for &seat in may_owe {
                let lost = self.cannot_play(seat, seat.reply(), lanes);
                self.state[seat.reply()] = self.state[seat.reply()].unless(lost);
                replies = replies | self.state[seat.reply()];
            }
            let may_be_busy = if busy_bodies != 0 { self.seats() } else { &[] };
            for &seat in may_be_busy {
                if busy_bodies >> seat.number() & 1 == 0 {
                    continue;
                }
                let lanes = self.facing(seat, lanes);
                if self.uses(RareRule::Crowd) && !lanes.any() {
                    continue;
                }
                let own_replies = self.replies(seat);
                let is_down = lanes & self.state[seat][Status].has(status::DOWN);
                let waits = replies.above(0) & own_replies.equals(0);
                let lost = (is_down & self.state[seat][Link].above(0))
                    | self.cannot_play(seat, seat.slot(Link), lanes & !waits);
                self.state[seat][Link] = self.state[seat][Link].unless(lost);
                self.referee
                    .tell(lost & self.stands(seat.foe()), |_| Event::ComboEnds { seat, cost: 0 });

                let is_due = lanes & self.state[seat][Marks].has(mark::GRIP_DUE);
                // A companion that is waiting for a command keeps its hold.
                let is_waiting = self.state[seat][Status].equals(status::WAITING);
                let slips = is_down
                    | (is_due & !self.can_act(seat) & !is_waiting)
                    | self.cannot_play(seat, seat.slot(Grip), is_due);
                self.let_go(seat, slips);

                let own = &self.state[seat];
                let vents =
                    lanes & own[Marks].has(mark::VENTING) & (own[Link] | own_replies).equals(0);
                self.vent(seat, vents);
            }
        })
    }

    /// Gives the lanes in which the link in the `waiting` slot is not usable.
    #[inline(always)]
    fn cannot_play(&mut self, seat: Seat, waiting: Slot, lanes: Mask<S>) -> Mask<S> {
        let body = self.body(seat);
        let isa = self.referee.isa();
        let link = self.state[waiting];
        let mut left = lanes & link.above(0);
        let mut unusable = 0;
        if left.any() {
            self.state[Nearest] = self.state[seat.distance()] - self.hexes_left(seat);
            let rows = body.links.row.get(Pick::new(link, false));
            while let Some((row, alike)) = left.take_alike(rows) {
                unusable |=
                    alike.bits() & !body.actions.details[row].usable.holds(isa, self.state.0);
            }
        }
        Mask::from_bits(isa, unusable)
    }

    #[inline(always)]
    pub(super) fn let_go(&mut self, holder: Seat, lanes: Mask<S>) {
        let lanes = self.facing(holder, lanes) & self.state[holder][Grip].above(0);
        let own = &mut self.state[holder];
        if lanes.any() {
            own[Grip] = own[Grip].unless(lanes);
            own[Marks] = own[Marks] & !lanes.then(mark::GRIP_DUE);
            self.referee.tell(lanes, |_| Event::LetsGo { seat: holder });
            for &condition in &self.body(holder.foe()).condition_effects.holds {
                let cause = self.state[self.matchup.conditions[condition].slots.cause];
                self.end_condition(condition, lanes & cause.equals(holder.number() as i16));
            }
        }
    }
}
