//! Raising and lowering a body's APs, Health, Chi and other stocks, within their limits.

use super::state::Stat::{
    ActivePercent, Ap, Chi, Gained, Health, HexesLeft, Hurt, Initiative, Marks, MoreChi,
    MoreHealth, Rage, RageClock, Wounds,
};
use super::state::{Seat, mark};
use super::{Event, FightStep, sub_step};
use crate::engine::Referee;
use crate::games::thrash::catalogue::Stock;
use crate::games::thrash::technique::MAX_SMALL;
use crate::input::MAX_NUMBER;
use crate::simd::{Isa, Lanes, Mask};

impl<S: Isa, R: Referee<S, Event>> FightStep<'_, S, R> {
    #[inline(always)]
    pub(super) fn full_health(&self, seat: Seat) -> Lanes<S> {
        self.state[seat][MoreHealth] + self.body(seat).fighter.stats.health
    }

    /// Puts each body's wounds where the rules for healing can test them.
    #[inline(always)]
    pub(super) fn note_wounds(&mut self) {
        for &body in self.bodies() {
            self.state[body][Wounds] = self.full_health(body) - self.state[body][Health];
        }
    }

    /// Gives the lanes in which a body cannot regain Health.
    #[inline(always)]
    pub(super) fn is_incurable(&self, seat: Seat) -> Mask<S> {
        self.is_in_any(&self.body(seat).condition_effects.incurable)
    }

    #[inline(always)]
    fn stock(&self, seat: Seat, stock: Stock) -> Lanes<S> {
        let body = &self.state[seat];
        match stock {
            Stock::Ap => body[Ap],
            Stock::Health => body[Health],
            Stock::Chi => body[Chi],
            Stock::Rage => body[Rage],
            Stock::Initiative => body[Initiative] >> 1,
            Stock::HexesLeft => body[HexesLeft],
            Stock::ActivePercent => body[ActivePercent],
            Stock::FullHealth => self.full_health(seat),
            Stock::BaseChi => body[MoreChi] + self.body(seat).fighter.base_chi(),
        }
    }

    /// Adds to a stock, and gives the change that its limits allowed.
    #[inline(always)]
    pub(super) fn gain(
        &mut self,
        seat: Seat,
        stock: Stock,
        amount: Lanes<S>,
        lanes: Mask<S>,
    ) -> Lanes<S> {
        sub_step!(self, {
            let mut amount = amount.when(lanes);
            if stock == Stock::Health {
                amount.set(self.is_incurable(seat), amount.min(0));
            }
            let body = &mut self.state[seat];
            if stock == Stock::Ap {
                // Gains are capped, or an action that gains more than it costs would never let the turn
                // end.
                amount = amount.min(-body[Gained] + MAX_SMALL);
                body[Gained] += amount.max(0);
            }
            let before = self.stock(seat, stock);
            let change = self.restock(seat, stock, before + amount, lanes) - before;
            let filled = match stock {
                Stock::FullHealth => Some(Stock::Health),
                Stock::BaseChi => Some(Stock::Chi),
                Stock::Ap
                | Stock::Health
                | Stock::Chi
                | Stock::Rage
                | Stock::Initiative
                | Stock::HexesLeft
                | Stock::ActivePercent => None,
            };
            if let Some(filled) = filled {
                self.restock(seat, filled, self.stock(seat, filled) + change.max(0), lanes);
            } else if stock == Stock::Health {
                self.state[seat][Hurt] =
                    (self.state[seat][Hurt] - change.min(0)).min(MAX_NUMBER + 1);
            }
            change
        })
    }

    /// Sets a stock as near to `wanted` as it can be, and gives what it then is.
    #[inline(always)]
    pub(super) fn restock(
        &mut self,
        seat: Seat,
        stock: Stock,
        wanted: Lanes<S>,
        lanes: Mask<S>,
    ) -> Lanes<S> {
        self.apart(
            #[inline(always)]
            |step| {
                let fighter = &step.body(seat).fighter;
                let from = step.stock(seat, stock);
                let all = |max| step.zero() + max;
                let (stat, min, max) = match stock {
                    Stock::Ap => (Ap, -MAX_NUMBER, all(MAX_NUMBER / 2)),
                    // Health that is shared with a companion can be above full Health.
                    Stock::Health => (Health, 0, step.full_health(seat).max(from)),
                    Stock::Chi => (Chi, 0, step.stock(seat, Stock::BaseChi).max(from)),
                    Stock::Rage => {
                        (Rage, fighter.rage_traits.floor, all(fighter.rage_traits.max_rage()))
                    }
                    Stock::Initiative => (Initiative, -MAX_SMALL, all(MAX_NUMBER / 2)),
                    Stock::HexesLeft => (HexesLeft, 0, all(MAX_SMALL)),
                    Stock::ActivePercent => (
                        ActivePercent,
                        0,
                        all(fighter.active_chi_stats.map_or(0, |it| it.max_percent)),
                    ),
                    Stock::FullHealth => (MoreHealth, 1, all(MAX_NUMBER)),
                    Stock::BaseChi => (MoreChi, 0, all(MAX_NUMBER)),
                };
                let to = lanes.select(wanted.max(min).min(max), from);
                let body = &mut step.state[seat];
                // Initiative is stored doubled.
                let doublings = u32::from(stock == Stock::Initiative);
                body[stat] += (to - from) << doublings;
                match stock {
                    Stock::Rage => body[RageClock] = body[RageClock].unless(lanes & to.equals(min)),
                    Stock::Chi | Stock::BaseChi | Stock::ActivePercent => step.refresh_chi(seat),
                    Stock::Ap
                    | Stock::Health
                    | Stock::Initiative
                    | Stock::HexesLeft
                    | Stock::FullHealth => {}
                }
                step.referee.tell(!to.equals(from), |lane| Event::Restocks {
                    seat,
                    stock,
                    from: from[lane],
                    to: to[lane],
                });
                to
            },
        )
    }

    /// Uses up a body's Rage, as a super does.
    #[inline(always)]
    pub(super) fn vent(&mut self, seat: Seat, lanes: Mask<S>) {
        if lanes.any() {
            self.restock(seat, Stock::Rage, self.zero(), lanes);
            let body = &mut self.state[seat];
            body[Marks] = body[Marks] & !lanes.then(mark::VENTING);
        }
    }
}
