//! Between turns: dizzying, Rage, the pools and the order of play.

use super::state::Scene::{Distance, Incoming, Turn};
use super::state::Stat::{Ap, Chi, Health, Hurt, Initiative, Legs, Rage, RageClock, Status};
use super::state::{Seat, status};
use super::{Bout, Event, Rare};
use crate::batch::Referee;
use crate::lanes::{Isa, Lanes, Mask};

/// It keeps the order of play within 16 bits.
const LARGEST_POOL: i16 = 4000;

impl<S: Isa, R: Referee<S, Event>> Bout<'_, S, R> {
    /// Ends the last turn, if there was one, and begins the next.
    #[inline(always)]
    pub(super) fn next_turn(&mut self, lanes: Mask<S>) {
        let (ending, has_effects) = (lanes & self.state[Turn].above(0), self.plays(Rare::Effects));
        if has_effects {
            if !lanes.any() {
                return;
            }
            self.begin_fight(lanes & !ending);
        }
        let mut dizzy = [lanes; Seat::ALL.len()];
        for seat in Seat::ALL {
            dizzy[seat.number()] = self.check_dizzy(seat, ending);
            self.cool_rage(seat, ending);
        }
        if has_effects {
            self.age_conditions(ending);
        }

        self.state[Turn].count(lanes);
        let state = &*self.state;
        self.referee.tell(lanes, |lane| Event::TurnBegins {
            turn: state[Turn][lane],
            distance: state[Distance][lane],
            health: Seat::ALL.map(|seat| state[seat][Health][lane]),
            chi: Seat::ALL.map(|seat| state[seat][Chi][lane]),
            rage: Seat::ALL.map(|seat| state[seat][Rage][lane]),
        });
        if has_effects {
            self.before_pools(lanes);
        }
        let dice = self.referee.roll_two(lanes, self.rules.die);
        for seat in Seat::ALL {
            self.fill_pool(seat, lanes, dice[seat.number()], dizzy[seat.number()]);
        }
        self.break_ties(lanes);
        if has_effects {
            self.after_pools(lanes);
            for seat in Seat::ALL {
                // What conditions add is lost to dizziness like the rest.
                let ap = self.state[seat][Ap];
                if !self.rules.dizzy_can_defend {
                    self.state[seat][Ap].set(dizzy[seat.number()], ap.min(0));
                }
            }
            self.state[Incoming] = self.zero();
            self.referee.isa().apart(
                #[inline(always)]
                || self.settle(Seat::ALL[0], lanes),
            );
        }
    }

    /// Turn 5. Gives the lanes in which the body is dizzied for the next turn.
    #[inline(always)]
    fn check_dizzy(&mut self, seat: Seat, lanes: Mask<S>) -> Mask<S> {
        let (fighter, rules, hurt) =
            (&self.matchup.body(seat).fighter, self.rules, self.state[seat][Hurt]);
        let shaken = lanes & hurt.above(fighter.stats.dizzy_threshold);
        let has_a_chance = self.plays(Rare::ShakingOff) && fighter.can_shake_off_dizzy(rules);
        let (mut dizzy, mut die) = (shaken, hurt);
        if has_a_chance {
            die = self.referee.roll(shaken, rules.die);
            dizzy = shaken & (die + fighter.stamina).at_most(rules.dizzy_target);
        }
        self.referee.tell(shaken, |lane| Event::DizzyCheck {
            seat,
            hurt: hurt[lane],
            die: has_a_chance.then(|| die[lane]),
            dizzy: dizzy.is_set(lane),
        });
        dizzy
    }

    #[inline(always)]
    fn cool_rage(&mut self, seat: Seat, lanes: Mask<S>) {
        let ticks = lanes & (self.state[seat][RageClock].above(0) | self.is_charged(seat));
        let floor = if self.plays(Rare::Effects) {
            self.matchup.body(seat).fighter.temper.floor
        } else {
            0
        };
        let body = &mut self.state[seat];
        body[RageClock].count(ticks);
        let fades = lanes & body[RageClock].above(self.matchup.body(seat).fighter.focus);
        let (before, rage) =
            (body[Rage], (body[Rage] - fades.then(self.rules.rage_decay)).max(floor));
        body[Rage] = rage;
        body[RageClock] = body[RageClock].unless(rage.equals(floor));
        self.referee.tell(fades, |lane| Event::RageFades {
            seat,
            from: before[lane],
            to: rage[lane],
        });
    }

    /// Turn 2.
    #[inline(always)]
    fn fill_pool(&mut self, seat: Seat, lanes: Mask<S>, die: Lanes<S>, dizzy: Mask<S>) {
        let (fighter, rules) = (&self.matchup.body(seat).fighter, self.rules);
        let charged = self.is_charged(seat);
        let (keeps_pool, whole_turn) =
            (self.plays(Rare::DizzyCanDefend), self.plays(Rare::WholeTurn));
        let (mut rolled, mut halved) =
            (die + fighter.stats.base_ap + charged.then(rules.charged_ap), self.nowhere());
        if self.plays(Rare::Effects) {
            halved = self.total(&self.matchup.body(seat).burdens.halvings).above(0);
            if rules.epic_battle {
                rolled = (rolled * rules.epic_ap).min(LARGEST_POOL);
            }
            rolled.set(halved, rolled >> 1);
        }
        let body = &mut self.state[seat];
        let (was_down, debt) = (body[Status].has(status::DOWN), body[Ap].min(0));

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
        body[Status].set(lanes, dizzy.then(status::DIZZY));
        body[Legs].set(lanes, fighter.agility);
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
        let coin = self.referee.roll(lanes, Seat::ALL.len() as i16) - 1;
        for seat in Seat::ALL {
            let wins = lanes & coin.equals(seat.number() as i16);
            self.state[seat][Initiative].count(wins);
            self.referee.tell(wins, |_| Event::WinsTies { seat });
        }
    }

    #[inline(always)]
    pub(super) fn can_act(&self, seat: Seat) -> Mask<S> {
        self.state[seat][Ap].above(0) & self.state[seat][Status].equals(0)
    }

    /// Turn 3: where it is this body's go.
    #[inline(always)]
    pub(super) fn leads(&self, me: Seat) -> Mask<S> {
        let (own, foe) = (&self.state[me], &self.state[me.foe()]);
        let mut lag = foe[Initiative] - own[Initiative];
        if !self.plays(Rare::WholeTurn) {
            lag += (foe[Ap] - own[Ap]) << 1;
        }
        self.can_act(me) & !(self.can_act(me.foe()) & lag.above(0))
    }
}
