//! Active Chi: the share of a fighter's Chi that can be drawn on, and what it adds to damage.

use super::state::Global::Turn;
use super::state::Stat::{ActiveChi, ActivePercent, Chi, Drawn, MoreChi, ReadyChi};
use super::state::{MAX_A_SIDE, Seat};
use super::{Event, FightStep, RareRule, sub_step};
use crate::engine::Referee;
use crate::games::thrash::catalogue::Stock;
use crate::input::MAX_NUMBER;
use crate::simd::{Isa, Lanes, Mask};

impl<S: Isa, R: Referee<S, Event>> FightStep<'_, S, R> {
    #[inline(always)]
    pub(super) fn spend_chi(&mut self, seat: Seat, chi: Lanes<S>) {
        self.state[seat][Chi] -= chi;
        if self.uses(RareRule::ActiveChi) {
            self.state[seat][Drawn] = (self.state[seat][Drawn] + chi).min(MAX_NUMBER);
            self.refresh_chi(seat);
        }
    }

    /// The Chi that a body can spend now.
    #[inline(always)]
    pub(super) fn ready_chi(&self, seat: Seat) -> Lanes<S> {
        self.state[seat][if self.uses(RareRule::ActiveChi) { ReadyChi } else { Chi }]
    }

    /// Works out a body's Active Chi and ready Chi anew from its Chi, base Chi and percentage.
    #[inline(always)]
    pub(super) fn refresh_chi(&mut self, seat: Seat) {
        let active_chi_stats = self.body(seat).fighter.active_chi_stats;
        let Some(active_chi_stats) = active_chi_stats.filter(|_| self.uses(RareRule::ActiveChi))
        else {
            return;
        };
        let own = &self.state[seat];
        let points =
            self.percent((own[MoreChi] + active_chi_stats.base_chi).max(0), own[ActivePercent]);
        let allowed = if self.rules.epic_battle { own[Chi] } else { (points - own[Drawn]).max(0) };
        self.state[seat][ReadyChi] = own[Chi].min(allowed);
        self.state[seat][ActiveChi] = points;
    }

    /// Lets bodies spend their Active Chi afresh if this turn starts a new window.
    #[inline(always)]
    pub(super) fn renew_chi(&mut self, lanes: Mask<S>) {
        let turns = self.rules.active_chi_turns.unwrap_or(1);
        let window = self.matchup.chi_window;
        let past = (self.state[Turn] - 1).max(0);
        let renews = lanes & (window.divide(past) * turns).equals(past);
        for &body in self.bodies() {
            self.state[body][Drawn] = self.state[body][Drawn].unless(renews);
            self.refresh_chi(body);
        }
    }

    /// Adds the attacker's Active Chi to some damage and takes off the foe's. The result can be 0.
    #[inline(always)]
    pub(super) fn with_active_chi(&self, me: Seat, damage: Lanes<S>) -> Lanes<S> {
        if self.uses(RareRule::ActiveChi) {
            let difference = self.state[me][ActiveChi] - self.state[me.foe()][ActiveChi];
            return (damage.min(MAX_NUMBER) + difference).clamp(0, MAX_NUMBER);
        }
        damage
    }

    /// Does the same as `with_active_chi`, and reports it.
    #[inline(always)]
    pub(super) fn add_active_chi(&mut self, me: Seat, from: Lanes<S>, lanes: Mask<S>) -> Lanes<S> {
        let to = self.with_active_chi(me, from);
        if self.uses(RareRule::ActiveChi) {
            let points = [me, me.foe()].map(|seat| self.state[seat][ActiveChi]);
            self.referee.tell(lanes, |lane| Event::ActiveChiCounts {
                points: points.map(|points| points[lane]),
                from: from[lane],
                to: to[lane],
            });
        }
        to
    }

    /// At the end of a turn, courage raises Active Chi, and once that is full, base Chi.
    #[inline(always)]
    pub(super) fn reward_courage(&mut self, lanes: Mask<S>) {
        sub_step!(self, {
            // Every body is tested before any of them gains. Otherwise a later body would be
            // compared with the others' raised Active Chi.
            let isa = self.referee.isa();
            let mut shown = [0; 2 * MAX_A_SIDE];
            for &seat in self.seats() {
                let Some(courage) = &self.body(seat).courage else { continue };
                shown[seat.number()] |=
                    self.facing(seat, lanes).bits() & courage.shown.holds(isa, self.state.0);
            }
            for &seat in self.seats() {
                let Some(courage) = &self.body(seat).courage else { continue };
                let lanes = self
                    .facing(seat, self.in_ring(seat, Mask::from_bits(isa, shown[seat.number()])));
                if lanes.any() {
                    self.referee.tell(lanes, |_| Event::ShowsCourage { seat });
                    let roll =
                        self.roll_formula(seat, &courage.roll, lanes, &self.no_inputs()).max(0);
                    let is_full = self.state[seat][ActivePercent].at_least(100);
                    self.gain(seat, Stock::BaseChi, roll, lanes & is_full);
                    self.gain(seat, Stock::ActivePercent, roll, lanes & !is_full);
                }
            }
        })
    }
}
