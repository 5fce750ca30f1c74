//! More than two bodies: who is in the ring, and whom they face.

use super::participants::BodyKind;
use super::state::Stat::{
    Ap, Grip, Health, Hex, Hurt, InRing, Link, Marks, SharedHealth, Status, Target,
};
use super::state::{Global, Seat};
use super::{Event, FightStep, RareRule, sub_step};
use crate::engine::Referee;
use crate::games::thrash::team::Mode;
use crate::input::MAX_NUMBER;
use crate::simd::{Isa, Lanes, Mask};
use crate::tactics::Side;

impl<S: Isa, R: Referee<S, Event>> FightStep<'_, S, R> {
    /// Those of `lanes` in which the body is in the ring.
    #[inline(always)]
    pub(super) fn in_ring(&self, seat: Seat, lanes: Mask<S>) -> Mask<S> {
        if self.uses(RareRule::Crowd) { lanes & self.state[seat][InRing].above(0) } else { lanes }
    }

    /// Those of `lanes` in which the seat's foe is the body's target.
    #[inline(always)]
    pub(super) fn facing(&self, seat: Seat, lanes: Mask<S>) -> Mask<S> {
        if self.uses(RareRule::Crowd) {
            return lanes & self.state[seat][Target].equals(seat.foe().number() as i16);
        }
        lanes
    }

    /// Gives the lanes in which both sides have somebody to fight with.
    #[inline(always)]
    pub(super) fn is_contested(&self) -> Mask<S> {
        if self.uses(RareRule::Crowd) {
            return self.state[Global::OthersOfA].min(self.state[Global::OthersOfB]).at_least(0);
        }
        self.stands(Seat::DUEL[0]) & self.stands(Seat::DUEL[1])
    }

    /// Gives the number of the foe that the body's next action is against. The body chooses, unless
    /// it owes a reply or a chain or a hold binds it to its target.
    #[inline(always)]
    pub(super) fn aim(&mut self, me: Seat, lanes: Mask<S>) -> Lanes<S> {
        let own = &self.state[me];
        let body = self.body(me);
        let mut bound = own[Link] | own[Grip] | self.replies(me);
        for &hold in &body.condition_effects.holds {
            bound = bound | self.state[self.matchup.conditions[hold].slots.stacks];
        }
        let has_choice = self.state[Global::others(me.side().other())].above(0);
        let menu = self.matchup.target_menus[me.number()];
        let offer = self.referee.choose(menu, lanes & has_choice & bound.equals(0), self.state.0);
        let first_foe = me.foe().number() as i16;
        self.state[me][Target].set(offer.index.above(0), offer.index + (first_foe - 1));

        let mut aim = self.state[me][Target];
        for &seat in self.versus(me).iter().rev() {
            aim.set(self.state[seat.reply()].above(0), seat.foe().number() as i16);
        }
        aim
    }

    /// Makes the seat's foe the body's target. That ends any hold or chain with the last target.
    #[inline(always)]
    pub(super) fn turn_to(&mut self, me: Seat, lanes: Mask<S>) {
        let turns = lanes & !self.facing(me, lanes);
        if self.uses(RareRule::Crowd) && turns.any() {
            for &seat in self.versus(me) {
                let was = self.facing(seat, turns);
                self.let_go(seat, was);
                self.let_go(seat.foe(), was);
            }
            self.state[me][Link] = self.state[me][Link].unless(turns);
            self.state[me][Target].set(turns, me.foe().number() as i16);
        }
    }

    /// Brings bodies on at the start of a turn. A brawling team all come on. Any other team sends
    /// its next member if it has nobody in the ring.
    #[inline(always)]
    pub(super) fn send_in(&mut self, lanes: Mask<S>) {
        sub_step!(self, {
            let participants = &self.matchup.participants;
            let mut is_deserted = lanes;
            for &body in self.bodies() {
                is_deserted = is_deserted & !self.in_ring(body, lanes);
            }
            let middle = self.starting_hex(is_deserted);
            for side in Side::BOTH {
                let start = match side {
                    Side::A => -self.rules.start_distance,
                    Side::B => self.rules.start_distance,
                };
                let mut hex = middle;
                let mut is_empty = lanes;
                for foe in participants.of_side(side.other()) {
                    hex.set(self.in_ring(foe, lanes), self.state[foe][Hex] + start);
                }
                for body in participants.of_side(side) {
                    is_empty = is_empty & !self.in_ring(body, lanes);
                }
                for principal in participants.principals(side) {
                    let is_brawl = participants.modes[side as usize] == Mode::Brawl;
                    let mut enters = if is_brawl { lanes } else { is_empty };
                    enters = enters & self.party_stands(principal) & !self.party_is_in(principal);
                    is_empty = is_empty & !enters;
                    self.bring_on(principal, hex, enters);
                }
            }
            self.update_ring(lanes);
        })
    }

    /// Gives the lanes in which a principal or one of its replicas is still standing.
    #[inline(always)]
    pub(super) fn party_stands(&self, principal: Seat) -> Mask<S> {
        let mut stands = self.stands(principal);
        for replica in self.matchup.participants.party_of(principal, BodyKind::Replica) {
            stands = stands | self.stands(replica);
        }
        stands
    }

    #[inline(always)]
    fn party_is_in(&self, seat: Seat) -> Mask<S> {
        let participants = &self.matchup.participants;
        let mut is_in = self.nowhere();
        for body in
            participants.party(seat).filter(|&it| participants.get(it).kind != BodyKind::Companion)
        {
            is_in = is_in | self.in_ring(body, self.stands(body));
        }
        is_in
    }

    /// Brings a principal, its replicas and its companion into the ring with no APs, unless they
    /// are knocked out.
    #[inline(always)]
    pub(super) fn bring_on(&mut self, principal: Seat, hex: Lanes<S>, lanes: Mask<S>) {
        for body in self.matchup.participants.party(principal).filter(|_| lanes.any()) {
            let lanes = lanes & self.stands(body) & !self.in_ring(body, lanes);
            let own = &mut self.state[body];
            for stat in [Ap, Status, Hurt, Marks] {
                own[stat] = own[stat].unless(lanes);
            }
            own[InRing].set(lanes, 1);
            self.place(body, hex, lanes);
            self.referee.tell(lanes, |_| Event::ComesOn { seat: body });
        }
    }

    #[inline(always)]
    pub(super) fn take_off(&mut self, body: Seat, lanes: Mask<S>) {
        let lanes = self.in_ring(body, lanes);
        if !lanes.any() {
            return;
        }
        for seat in self.versus(body).iter().flat_map(|&seat| [seat, seat.foe()]) {
            let engaged = self.facing(seat, lanes);
            self.let_go(seat, lanes);
            self.state[seat][Link] = self.state[seat][Link].unless(engaged);
            self.state[seat.reply()] = self.state[seat.reply()].unless(lanes);
        }
        let conditions = self.matchup.conditions.iter().enumerate();
        for (number, condition) in conditions.filter(|(_, condition)| condition.is_tethered) {
            let caused = lanes & self.state[condition.slots.cause].equals(body.number() as i16);
            let is_bearer = condition.bearer.number() == body.number();
            self.end_condition(number, if is_bearer { lanes } else { caused });
        }
        self.state[body][InRing] = self.state[body][InRing].unless(lanes);
        let stands = self.stands(body);
        self.referee
            .tell(lanes, |lane| Event::GoesOff { seat: body, is_out: !stands.is_set(lane) });
    }

    /// Takes knocked-out bodies out of the ring, and gives those who faced them a new target.
    #[inline(always)]
    pub(super) fn update_ring(&mut self, lanes: Mask<S>) {
        self.apart(
            #[inline(always)]
            |step| {
                let participants = &step.matchup.participants;
                for &body in step.bodies() {
                    if let Some(companion) = participants.companion(body) {
                        step.even_out_life(body, companion);
                    }
                    let mut stays = step.stands(body);
                    if participants.get(body).kind == BodyKind::Companion {
                        stays = stays & step.party_is_in(body);
                    }
                    step.take_off(body, lanes & !stays);
                }
                let mut others = [step.zero() - 1; 2];
                for &body in step.bodies() {
                    others[body.side() as usize] += step.state[body][InRing];
                    step.retarget(body, lanes);
                }
                [step.state[Global::OthersOfA], step.state[Global::OthersOfB]] = others;
            },
        );
    }

    /// A body whose target is not in the ring turns to the nearest foe who is.
    #[inline(always)]
    fn retarget(&mut self, body: Seat, mut lanes: Mask<S>) {
        for &seat in self.versus(body) {
            lanes = lanes & !self.facing(seat, self.in_ring(seat.foe(), lanes));
        }
        let mut nearest = self.zero() + MAX_NUMBER;
        for &seat in self.versus(body).iter().filter(|_| lanes.any()) {
            let distance = self.state[seat.distance()];
            let is_nearer = self.in_ring(seat.foe(), lanes) & distance.below(nearest);
            nearest.set(is_nearer, distance);
            self.state[body][Target].set(is_nearer, seat.foe().number() as i16);
        }
    }

    /// Makes an owner and a companion who share one Health each lose what the other has lost.
    #[inline(always)]
    fn even_out_life(&mut self, owner: Seat, companion: Seat) {
        let last_shared = self.state[companion][SharedHealth];
        let shared = self.state[owner][Health] + self.state[companion][Health] - last_shared;
        self.share_health(owner, companion, shared, last_shared.above(0));
    }

    #[inline(always)]
    pub(super) fn share_health(
        &mut self,
        owner: Seat,
        companion: Seat,
        health: Lanes<S>,
        lanes: Mask<S>,
    ) {
        let health = health.clamp(0, MAX_NUMBER);
        self.state[companion][SharedHealth].set(lanes, health);
        self.transfer(owner, health, lanes);
        self.transfer(companion, health, lanes);
    }

    /// Sets a body's Health without counting the change as damage or healing.
    #[inline(always)]
    pub(super) fn transfer(&mut self, seat: Seat, health: Lanes<S>, lanes: Mask<S>) {
        let changes = lanes & !self.state[seat][Health].equals(health);
        self.state[seat][Health].set(lanes, health);
        self.referee.tell(changes, |lane| Event::Transfers { seat, health: health[lane] });
    }
}
