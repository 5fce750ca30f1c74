//! What comes without a choice: the rest of a combo, a defence's reply, and a hold that is kept.

use super::attack::Struck;
use super::body::Rows;
use super::event::Cue;
use super::state::Scene::{Distance, Incoming, IncomingTags, Nearest};
use super::state::Stat::{Ap, Grip, Link, Marks, Pressure, Reply, Status};
use super::state::{Seat, Stat, mark, status};
use super::{Bout, Event, Rare};
use crate::batch::Referee;
use crate::lanes::{Isa, Lanes, Mask, Pick};

/// What a body does with its go.
pub(super) struct Go<S: Isa> {
    /// The row of its actions.
    pub pick: Pick<S>,
    link: Pick<S>,
    /// Where it has just chosen, and where more of a chain is to come.
    pub chosen: Mask<S>,
    chained: Mask<S>,
    keeps_hold: Mask<S>,
    /// What is taken off the defence.
    pub pressure: Lanes<S>,
}

impl<S: Isa> Go<S> {
    pub fn cue(&self, lane: usize) -> Cue {
        match [self.keeps_hold, self.chosen, self.chained].map(|mask| mask.is_set(lane)) {
            [true, ..] => Cue::KeepsUp,
            [_, true, true] => Cue::Opens,
            [_, true, false] => Cue::Chooses,
            _ => Cue::Follows,
        }
    }
}

impl<S: Isa, R: Referee<S, Event>> Bout<'_, S, R> {
    /// Where a body goes next: a reply comes first, then the rest of a chain, then the usual order.
    #[inline(always)]
    pub(super) fn goes_next(&self, me: Seat) -> Mask<S> {
        let (own, foe) = (&self.state[me], &self.state[me.foe()]);
        let is_urgent = own[Reply].above(0) | (own[Link].above(0) & foe[Reply].equals(0));
        let is_free = (foe[Reply] | foe[Link]).equals(0) & self.leads(me);
        (is_urgent | is_free) & self.stands(me) & self.stands(me.foe())
    }

    #[inline(always)]
    pub(super) fn next_go(&mut self, me: Seat, lanes: Mask<S>) -> Go<S> {
        let (body, nowhere) = (self.matchup.body(me), self.nowhere());
        let (mut replies, mut follows) = (nowhere, nowhere);
        if self.plays(Rare::Effects) {
            replies = lanes & self.state[me][Reply].above(0);
            follows = lanes & !replies & self.state[me][Link].above(0);
        }
        let chosen = lanes & !replies & !follows;
        let offer = self.choose(&body.actions, chosen);
        self.referee.count_go(me.side(), chosen);
        if !self.plays(Rare::Effects) {
            return Go {
                pick: offer,
                link: offer,
                chosen,
                chained: nowhere,
                keeps_hold: nowhere,
                pressure: self.zero(),
            };
        }

        let own = &mut self.state[me];
        let keeps_hold = chosen & offer.index.equals(0) & own[Marks].has(mark::GRIP_DUE);
        own[Marks] -= keeps_hold.then(mark::GRIP_DUE);
        let link = offer.index
            | own[Grip].when(keeps_hold)
            | own[Link].when(follows)
            | own[Reply].when(replies);
        let link = Pick::new(link, false);
        own[Reply] = own[Reply].unless(replies);
        own[Link].set(lanes & !replies, body.links.next.get(link));
        own[Pressure] = own[Pressure].unless(chosen);
        Go {
            pick: Pick::new(body.links.row.get(link), false),
            link,
            chosen,
            keeps_hold,
            chained: lanes & !replies & own[Link].above(0),
            pressure: own[Pressure].when(follows),
        }
    }

    #[inline(always)]
    pub(super) fn choose(&mut self, rows: &Rows, lanes: Mask<S>) -> Pick<S> {
        let slots =
            if R::PLAIN { self.state.slots() } else { &self.state.slots()[..self.matchup.slots] };
        self.referee.choose(rows.menu, lanes, slots)
    }

    /// A hit makes the rest of a combo harder to defend, and a dodge or a failed check ends it.
    /// Gives what that costs.
    #[inline(always)]
    pub(super) fn carry_on(
        &mut self,
        me: Seat,
        go: &Go<S>,
        works: Mask<S>,
        struck: &Struck<S>,
    ) -> Lanes<S> {
        if !go.chained.any() {
            return self.zero();
        }
        let (links, own) = (&self.matchup.body(me).links, &mut self.state[me]);
        own[Pressure] = own[Pressure].max(links.pressure.get(go.link).when(struck.deed.hit));
        let abort_ap = links.abort_ap.get(go.link);
        let broken = go.chained & (!works | (struck.evaded & abort_ap.at_least(0)));
        let cost = abort_ap.max(0).when(broken);
        own[Link] = own[Link].unless(broken);
        own[Ap] -= cost;
        self.referee.tell(broken, |lane| Event::ComboEnds { seat: me, cost: cost[lane] });
        cost
    }

    /// After an action, or the start of a turn: drops whatever can no longer go on.
    #[inline(always)]
    pub(super) fn settle(&mut self, actor: Seat, lanes: Mask<S>) {
        self.recover(actor.foe());
        (self.state[Incoming], self.state[IncomingTags]) = (self.zero(), self.zero());
        self.recover(actor);
        for seat in Seat::ALL {
            let lost = self.cannot_play(seat, Reply, lanes);
            self.state[seat][Reply] = self.state[seat][Reply].unless(lost);
        }
        for seat in Seat::ALL {
            let is_down = lanes & self.state[seat][Status].has(status::DOWN);
            let waits = self.state[seat.foe()][Reply].above(0);
            let lost = (is_down & self.state[seat][Link].above(0))
                | self.cannot_play(seat, Link, lanes & !waits);
            self.state[seat][Link] = self.state[seat][Link].unless(lost);
            self.referee
                .tell(lost & self.stands(seat.foe()), |_| Event::ComboEnds { seat, cost: 0 });

            let is_due = lanes & self.state[seat][Marks].has(mark::GRIP_DUE);
            let slips =
                is_down | (is_due & !self.can_act(seat)) | self.cannot_play(seat, Grip, is_due);
            self.let_go(seat, slips);

            let own = &self.state[seat];
            let vents = lanes & own[Marks].has(mark::VENTING) & (own[Link] | own[Reply]).equals(0);
            self.vent(seat, vents);
        }
    }

    /// Where a link that the body has waiting is not usable.
    #[inline(always)]
    fn cannot_play(&mut self, seat: Seat, waiting: Stat, lanes: Mask<S>) -> Mask<S> {
        let (body, isa, link) =
            (self.matchup.body(seat), self.referee.isa(), self.state[seat][waiting]);
        let (mut left, mut unusable) = (lanes & link.above(0), 0);
        if left.any() {
            self.state[Nearest] = self.state[Distance] - self.legs(seat);
            let rows = body.links.row.get(Pick::new(link, false));
            while let Some((row, alike)) = left.take_alike(rows) {
                unusable |=
                    alike.bits() & !body.actions.items[row].usable.holds(isa, self.state.slots());
            }
        }
        Mask::from_bits(isa, unusable)
    }

    #[inline(always)]
    pub(super) fn let_go(&mut self, holder: Seat, lanes: Mask<S>) {
        let own = &mut self.state[holder];
        let lanes = lanes & own[Grip].above(0);
        if lanes.any() {
            own[Grip] = own[Grip].unless(lanes);
            own[Marks] = own[Marks] & !lanes.then(mark::GRIP_DUE);
            self.referee.tell(lanes, |_| Event::LetsGo { seat: holder });
            for &condition in &self.matchup.body(holder.foe()).burdens.holds {
                self.end(condition, lanes);
            }
        }
    }
}
