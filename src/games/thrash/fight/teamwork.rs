//! What one body does with others: team attacks, tags, companions, replicas and area attacks.

use super::action::ChosenRow;
use super::attack::AttackResult;
use super::body::{LinkTables, rare_tag};
use super::chain::NextAction;
use super::compiled::TeamOutcome;
use super::outcomes::FormulaInputs;
use super::participants::BodyKind;
use super::state::Global::Answered;
use super::state::Stat::{
    Ap, Chi, Divided, Drawn, Grip, Health, Hex, HexesLeft, Hurt, Initiative, LevelsLost, Link,
    Marks, MoreChi, MoreHealth, Pressure, Reserve, Status, Stun,
};
use super::state::{Seat, mark, status};
use super::{Event, FightStep};
use crate::engine::{ActionResult, Referee};
use crate::games::thrash::catalogue::Stock;
use crate::input::MAX_NUMBER;
use crate::simd::{Divisor, Isa, Lanes, Mask};

impl<S: Isa, R: Referee<S, Event>> FightStep<'_, S, R> {
    #[inline(always)]
    pub(super) fn apply_team_outcome(
        &mut self,
        me: Seat,
        teamwork: &TeamOutcome,
        lanes: Mask<S>,
        inputs: &mut FormulaInputs<S>,
    ) {
        match *teamwork {
            TeamOutcome::Others(ref each) => {
                for (seat, outcomes) in each {
                    let lanes = self.in_ring(*seat, self.in_ring(seat.foe(), lanes));
                    self.apply_outcomes(*seat, outcomes, lanes, inputs);
                }
            }
            TeamOutcome::Sweep { seat, link, around_target } => {
                let mut lanes = self.in_ring(seat.foe(), lanes);
                if let Some(hexes) = around_target {
                    lanes = lanes & self.hexes_between(me.foe(), seat.foe()).at_most(hexes);
                }
                self.state[seat.reply()].set(lanes, link);
            }
            TeamOutcome::Join { partner, vents, ap, chi, row } => {
                let extra_ap = lanes.then(ap);
                let extra_chi = lanes.then(chi);
                let own = &mut self.state[partner];
                own[Ap] -= extra_ap;
                own[Marks] = own[Marks] | lanes.then(mark::ACTED);
                self.spend_chi(partner, extra_chi);
                if vents {
                    self.vent(partner, lanes);
                }
                let result = ActionResult {
                    extra_ap,
                    extra_chi,
                    ..ActionResult::nothing(self.referee.isa())
                };
                self.referee.count_more(row, lanes, result);
                self.referee.tell(lanes, |_| Event::Joins { seat: partner, cost: ap, chi });
            }
            TeamOutcome::Tag(partner) => self.tag(me, partner, lanes),
            TeamOutcome::Heed => {
                let waits = lanes & self.state[me][Status].has(status::WAITING);
                self.state[me][Status] -= waits.then(status::WAITING);
                self.referee.tell(waits, |_| Event::Heeds { seat: me });
            }
            TeamOutcome::ShareLife(companion) => {
                let both = self.state[me][Health] + self.state[companion][Health];
                self.share_health(me, companion, both, lanes);
                let full = (self.full_health(me) + self.full_health(companion)).min(MAX_NUMBER);
                for seat in [me, companion] {
                    let own = self.body(seat).fighter.stats.health;
                    self.state[seat][MoreHealth].set(lanes, full - own);
                }
            }
            TeamOutcome::Duplicate { replicas, parts, levels_lost } => {
                self.divide(me, parts, levels_lost, lanes);
                self.replicate(me, replicas, lanes);
            }
            TeamOutcome::Mend(ref amount) => {
                let amount = self.roll_formula(me, amount, lanes, inputs);
                self.mend(me, amount, lanes);
            }
            TeamOutcome::Revive => self.revive(me, lanes),
        }
    }

    /// After one strike of a team combo, makes the partner with the next strike act next.
    #[inline(always)]
    pub(super) fn relay_team_combo(
        &mut self,
        me: Seat,
        blow: ChosenRow<S>,
        next: &NextAction<S>,
        attack: &AttackResult<S>,
    ) {
        let mut left = blow.rare_tags.has(rare_tag::RELAYED) & blow.tags.above(0);
        while let Some((row, mut lanes)) = left.take_alike(blow.pick.index) {
            let Some(relay) = self.body(me).actions.details[row].relay else { continue };
            let pressure = if relay.is_instant {
                let answered = self.state[Answered].unless(next.chosen) + attack.defended().then(1);
                self.state[Answered].set(lanes, answered);
                answered.at_least(self.rules.instant_combo_defenses).then(LinkTables::OVERWHELMING)
            } else {
                lanes = lanes & !attack.evaded;
                next.pressure
                    | (next.chosen & attack.result.hit).then(self.rules.combo_defense_penalty)
            };
            self.turn_to(relay.partner, lanes);
            self.state[relay.partner][Link].set(lanes, relay.link);
            self.state[relay.partner][Pressure].set(lanes, pressure);
        }
    }

    /// The partner takes over the body's hex and what is left of its turn.
    #[inline(always)]
    fn tag(&mut self, me: Seat, partner: Seat, lanes: Mask<S>) {
        for body in self.matchup.participants.party(me) {
            self.take_off(body, lanes);
        }
        self.bring_on(partner, self.state[me][Hex], lanes);
        for stat in [Ap, HexesLeft, Initiative, Marks] {
            let left = self.state[me][stat];
            self.state[partner][stat].set(lanes, left);
        }
        let ap = self.state[partner][Ap];
        self.referee.tell(lanes, |lane| Event::TakesOver { seat: partner, ap: ap[lane] });
    }

    #[inline(always)]
    fn divide(&mut self, me: Seat, parts: Divisor, levels_lost: i16, lanes: Mask<S>) {
        let fighter = &self.body(me).fighter;
        let own = &mut self.state[me];
        for stat in [Chi, Stun, Drawn, Reserve] {
            own[stat] = lanes.select(parts.divide(own[stat]), own[stat]);
        }
        for (more, full) in [(MoreHealth, fighter.stats.health), (MoreChi, fighter.base_chi())] {
            own[more] = lanes.select(parts.divide(own[more] + full) - full, own[more]);
        }
        own[Divided].set(lanes, 1);
        own[LevelsLost].set(lanes, levels_lost);
        let health = parts.divide(own[Health]).max(1);
        self.transfer(me, health, lanes);
        self.refresh_chi(me);
    }

    /// Copies the original's state to each replica. A replica has no APs until the next turn.
    #[inline(always)]
    fn replicate(&mut self, me: Seat, replicas: usize, lanes: Mask<S>) {
        let original = self.state[me];
        for replica in self.matchup.participants.party_of(me, BodyKind::Replica).take(replicas) {
            let own = &mut self.state[replica];
            for (stat, value) in own.iter_mut().zip(original) {
                stat.set(lanes, value);
            }
            for stat in [Ap, Hurt, Link, Grip, Marks] {
                own[stat] = own[stat].unless(lanes);
            }
            self.place(replica, original[Hex], lanes);
            self.referee.tell(lanes, |lane| Event::Replicates {
                original: me,
                seat: replica,
                health: original[Health][lane],
                chi: original[Chi][lane],
            });
        }
    }

    /// Heals the ally in the ring who has lost the most Health.
    #[inline(always)]
    fn mend(&mut self, me: Seat, amount: Lanes<S>, lanes: Mask<S>) {
        let mut worst = self.zero();
        let mut most_hurt = self.zero() - 1;
        for ally in self.matchup.participants.allies(me) {
            let lost = self.full_health(ally) - self.state[ally][Health];
            let is_worse = self.in_ring(ally, lanes) & !self.is_incurable(ally) & lost.above(worst);
            worst.set(is_worse, lost);
            most_hurt.set(is_worse, ally.number() as i16);
        }
        for ally in self.matchup.participants.allies(me) {
            self.gain(ally, Stock::Health, amount, most_hurt.equals(ally.number() as i16));
        }
    }

    /// Restores the first fallen member, in the team's order, to full Health. The reviver's own
    /// Health drops to 0.
    #[inline(always)]
    fn revive(&mut self, me: Seat, mut lanes: Mask<S>) {
        for partner in self.matchup.participants.principals(me.side()) {
            let rises = lanes & !self.party_stands(partner);
            lanes = lanes & !rises;
            self.state[partner][Stun] = self.state[partner][Stun].unless(rises);
            self.transfer(partner, self.full_health(partner), rises);
            self.transfer(me, self.zero(), rises);
        }
    }
}
