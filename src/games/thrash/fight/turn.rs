//! Between turns: dizzying, Rage, the pools and the order of play.

use super::state::Global::{Incoming, Turn};
use super::state::Stat::{
    ActiveChi, Ap, Chi, Health, Hex, HexesLeft, Hurt, Initiative, LevelsLost, Rage, RageClock,
    Status,
};
use super::state::{MAX_A_SIDE, Seat, status};
use super::{Event, FightStep, RareRule, sub_step};
use crate::engine::Referee;
use crate::simd::{Isa, Lanes, MAX_OUTCOMES, Mask};
use crate::tactics::Side;

/// The cap on a pool of APs, which keeps the sums for the order of play within 16 bits.
pub const MAX_POOL: i16 = 4000;

impl<S: Isa, R: Referee<S, Event>> FightStep<'_, S, R> {
    /// Ends the last turn, if there was one, and begins the next.
    #[inline(always)]
    pub(super) fn next_turn(&mut self, lanes: Mask<S>) {
        sub_step!(self, {
            let ending = lanes & self.state[Turn].above(0);
            let has_effects = self.uses(RareRule::Effects);
            if has_effects && !lanes.any() {
                return;
            }
            let mut dizzy = [lanes; 2 * MAX_A_SIDE];
            for &seat in self.bodies() {
                dizzy[seat.number()] = self.check_dizzy(seat, self.in_ring(seat, ending));
                self.fade_rage(seat, ending);
            }
            if self.uses(RareRule::ActiveChi) {
                self.reward_courage(ending);
            }
            if has_effects {
                self.age_conditions(ending);
            }

            if self.uses(RareRule::Room) && !self.uses(RareRule::Crowd) {
                self.take_places(lanes & !ending);
            }
            self.state[Turn].count(lanes);
            let turn = self.state[Turn];
            let distance = self.state[self.bodies()[0].distance()];
            self.referee.tell(lanes, |lane| Event::TurnBegins {
                turn: turn[lane],
                distance: distance[lane],
            });
            if self.uses(RareRule::Crowd) {
                self.send_in(lanes);
            }
            if self.uses(RareRule::ActiveChi) {
                self.renew_chi(lanes);
            }
            self.tell_of_bodies(lanes);
            if self.uses(RareRule::EpicBattle) {
                for &seat in self.bodies() {
                    let chi = self.body(seat).fighter.stats.chi;
                    self.state[seat][Chi].set(lanes, chi);
                    self.refresh_chi(seat);
                }
            }
            if has_effects {
                self.before_pools(lanes);
            }
            self.fill_pools(lanes, &dizzy);
            self.break_ties(lanes);
            if has_effects {
                self.after_pools(lanes);
                for &seat in self.bodies() {
                    // A dizzy body also loses the APs that conditions have just given it.
                    let ap = self.state[seat][Ap];
                    if !self.rules.dizzy_can_defend {
                        self.state[seat][Ap].set(dizzy[seat.number()], ap.min(0));
                    }
                }
                self.state[Incoming] = self.zero();
                self.apart(
                    #[inline(always)]
                    |step| step.drop_unplayable(None, lanes),
                );
            }
        })
    }

    #[inline(always)]
    fn tell_of_bodies(&mut self, lanes: Mask<S>) {
        for &seat in self.bodies() {
            let lanes = self.in_ring(seat, lanes);
            let body = &self.state[seat];
            let room = &self.state[seat.room()];
            self.referee.tell(lanes, |lane| Event::Stands {
                seat,
                hex: body[Hex][lane],
                room: room[lane],
                health: body[Health][lane],
                chi: body[Chi][lane],
                active_chi: body[ActiveChi][lane],
                rage: body[Rage][lane],
            });
        }
    }

    /// Rolls every body's pool. `dizzy` is indexed by body.
    #[inline(always)]
    fn fill_pools(&mut self, lanes: Mask<S>, dizzy: &[Mask<S>]) {
        let is_crowd = self.uses(RareRule::Crowd);
        let two = if is_crowd { None } else { Some(self.referee.roll_two(lanes, self.rules.die)) };
        for &seat in self.bodies() {
            let lanes = self.in_ring(seat, lanes);
            let die = match two {
                Some(two) => two[seat.side() as usize],
                None => self.referee.roll(lanes, self.rules.die),
            };
            self.fill_pool(seat, lanes, die, dizzy[seat.number()]);
        }
    }

    /// Turn 5: checks for dizzying, and gives the lanes in which the body is dizzied for the next
    /// turn.
    #[inline(always)]
    fn check_dizzy(&mut self, seat: Seat, lanes: Mask<S>) -> Mask<S> {
        let fighter = &self.body(seat).fighter;
        let rules = self.rules;
        let hurt = self.state[seat][Hurt];
        let is_over_threshold = lanes & hurt.above(fighter.stats.dizzy_threshold);
        let has_a_chance = self.uses(RareRule::ShakingOff) && fighter.can_shake_off_dizzy(rules);
        let mut dizzy = is_over_threshold;
        let mut die = hurt;
        if has_a_chance {
            die = self.referee.roll(is_over_threshold, rules.die);
            dizzy = is_over_threshold & (die + fighter.stamina).at_most(rules.dizzy_target);
        }
        self.referee.tell(is_over_threshold, |lane| Event::DizzyCheck {
            seat,
            hurt: hurt[lane],
            die: has_a_chance.then(|| die[lane]),
            dizzy: dizzy.is_set(lane),
        });
        dizzy
    }

    /// Advances the Rage clock, and lets Rage fade once the clock has passed the body's Focus.
    #[inline(always)]
    fn fade_rage(&mut self, seat: Seat, lanes: Mask<S>) {
        let clock_runs = lanes & (self.state[seat][RageClock].above(0) | self.is_charged(seat));
        let floor = if self.uses(RareRule::Effects) {
            self.body(seat).fighter.rage_traits.floor
        } else {
            0
        };
        let focus = self.body(seat).fighter.focus;
        let body = &mut self.state[seat];
        body[RageClock].count(clock_runs);
        let fades = lanes & body[RageClock].above(focus);
        let before = body[Rage];
        let rage = (body[Rage] - fades.then(self.rules.rage_decay)).max(floor);
        body[Rage] = rage;
        body[RageClock] = body[RageClock].unless(rage.equals(floor));
        self.referee.tell(fades, |lane| Event::RageFades {
            seat,
            from: before[lane],
            to: rage[lane],
        });
    }

    /// Turn 2: works out one body's pool and initiative from its die.
    #[inline(always)]
    fn fill_pool(&mut self, seat: Seat, lanes: Mask<S>, die: Lanes<S>, dizzy: Mask<S>) {
        let fighter = &self.body(seat).fighter;
        let rules = self.rules;
        let charged = self.is_charged(seat);
        let keeps_pool = self.uses(RareRule::DizzyCanDefend);
        let whole_turn = self.uses(RareRule::WholeTurn);
        let mut rolled = die + fighter.stats.base_ap + charged.then(rules.charged_ap);
        let mut halved = self.nowhere();
        if self.uses(RareRule::Effects) {
            rolled = (rolled - self.state[seat][LevelsLost]).max(0);
            halved = self.flat_modifier_sum(&self.body(seat).condition_effects.halvings).above(0);
        }
        if self.uses(RareRule::EpicBattle) {
            rolled = (rolled.max(0) * rules.epic_ap).min(MAX_POOL);
        }
        rolled.set(halved, rolled >> 1);
        let waits =
            if self.uses(RareRule::Crowd) && fighter.needs_orders { status::WAITING } else { 0 };
        let body = &mut self.state[seat];
        let was_down = body[Status].has(status::DOWN);
        let debt = body[Ap].min(0);

        let mut pool =
            was_down.select(self.matchup.knockdown_divisor.divide(rolled), rolled) + debt;
        if !keeps_pool {
            pool.set(dizzy, pool.min(0));
        }
        let mut initiative = was_down.then(rules.knockdown_initiative);
        if whole_turn {
            initiative += pool;
        }

        body[Ap].set(lanes, pool);
        body[Initiative].set(lanes, initiative + initiative);
        body[Status].set(lanes, dizzy.then(status::DIZZY) | waits);
        body[HexesLeft].set(lanes, fighter.agility);
        body[Hurt] = body[Hurt].unless(lanes);
        self.referee.tell(lanes, |lane| Event::Pool {
            seat,
            die: die[lane],
            charged: charged.is_set(lane),
            was_down: was_down.is_set(lane),
            halved: halved.is_set(lane),
            debt: -debt[lane],
            dizzy: dizzy.is_set(lane),
            ap: pool[lane],
        });
    }

    #[inline(always)]
    fn break_ties(&mut self, lanes: Mask<S>) {
        let die = self.rules.die;
        let sides = Side::BOTH.len() as i16;
        let follows_pools = !self.uses(RareRule::Crowd) && die * die * sides <= MAX_OUTCOMES;
        let coin = self.referee.roll_on_if(follows_pools, lanes, sides) - 1;
        for &seat in self.bodies() {
            self.state[seat][Initiative].count(lanes & coin.equals(seat.side() as i16));
        }
        self.referee.tell(lanes, |lane| Event::WinsTies { side: Side::BOTH[coin[lane] as usize] });
    }

    #[inline(always)]
    pub(super) fn can_act(&self, seat: Seat) -> Mask<S> {
        self.in_ring(seat, self.state[seat][Ap].above(0) & self.state[seat][Status].equals(0))
    }

    /// Turn 3: gives the lanes in which this body is first in the order of play. Within a side, a
    /// tie goes to whoever is listed first.
    #[inline(always)]
    pub(super) fn leads(&self, me: Seat) -> Mask<S> {
        let own = &self.state[me];
        let mut leads = self.can_act(me);
        let foe = [me.foe()];
        for &rival in if R::PLAIN { &foe } else { self.bodies() } {
            if rival.number() == me.number() {
                continue;
            }
            let mut lag = self.state[rival][Initiative] - own[Initiative];
            if !self.uses(RareRule::WholeTurn) {
                lag += (self.state[rival][Ap] - own[Ap]) << 1;
            }
            let wins_tie = rival.side() == me.side() && rival.number() < me.number();
            leads = leads & !(self.can_act(rival) & lag.above(-i16::from(wins_tie)));
        }
        leads
    }
}
