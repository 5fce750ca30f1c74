//! Turn 5 and 6, and attack 8: the end of a turn, or of the fight.

use super::participants::BodyKind;
use super::state::Global::{InTurn, Turn};
use super::state::Stat::{Divided, Health, Link};
use super::{Event, FightStep, RareRule};
use crate::engine::{Ending, Referee};
use crate::games::thrash::catalogue::Timeout;
use crate::input::MAX_NUMBER;
use crate::simd::{Isa, Mask};
use crate::tactics::Side;

impl<S: Isa, R: Referee<S, Event>> FightStep<'_, S, R> {
    #[inline(always)]
    pub(super) fn check_ending(&mut self) -> Ending<S> {
        let mut stands = [self.nowhere(); 2];
        let mut in_turn = self.nowhere();
        for &body in self.bodies() {
            if R::PLAIN || self.matchup.participants.get(body).kind != BodyKind::Companion {
                stands[body.side() as usize] = stands[body.side() as usize] | self.stands(body);
            }
            in_turn = in_turn | self.can_act(body);
            if self.uses(RareRule::Effects) {
                in_turn = in_turn | (self.state[body][Link] | self.replies(body)).above(0);
            }
        }
        if self.uses(RareRule::Crowd) {
            in_turn = in_turn & self.is_contested();
        }
        self.state[InTurn] = in_turn.then(1);

        let [a_stands, b_stands] = stands;
        let fighting = a_stands & b_stands;
        // Narrow lanes give up on any fight that is as long as the most that they hold.
        let turn_limit = self.rules.turn_limit.min(S::MAX);
        let time_is_up = fighting & !in_turn & self.state[Turn].equals(turn_limit);
        let mut won = [a_stands & !b_stands, b_stands & !a_stands];
        if time_is_up.any() && self.rules.timeout == Timeout::Decision {
            std::hint::cold_path();
            let [a, b] = self.has_larger_share_of_health();
            won = [won[0] | (time_is_up & a), won[1] | (time_is_up & b)];
        }

        let state = &self.state;
        let over = !fighting | time_is_up;
        for &seat in self.bodies() {
            self.referee
                .tell(over, |lane| Event::IsLeft { seat, health: state[seat][Health][lane] });
        }
        self.referee.tell(over, |lane| Event::Ends {
            winner: Side::BOTH.into_iter().find(|&side| won[side as usize].is_set(lane)),
            on_time: time_is_up.is_set(lane),
        });
        Ending { over, turn_is_over: over | !in_turn, won, on_time: time_is_up, turns: state[Turn] }
    }

    /// Gives, for each side, the lanes in which it has the larger share of its Health left. A
    /// team's Health is that of all its members.
    #[inline(always)]
    fn has_larger_share_of_health(&self) -> [Mask<S>; 2] {
        const MAX_TOGETHER: i16 = 2 * MAX_NUMBER;
        // Even a narrow form needs wide lanes for the products.
        let mut left = [self.zero().widen(); 2];
        let mut full = left;
        for &body in self.bodies() {
            let side = body.side() as usize;
            let kind = self.matchup.participants.get(body).kind;
            let own = &self.state[body];
            let whole = match kind {
                BodyKind::Principal => self.full_health(body),
                BodyKind::Replica => self.full_health(body).when(own[Divided].above(0)),
                BodyKind::Companion => continue,
            };
            left[side] = (left[side] + own[Health].widen()).min(MAX_TOGETHER);
            full[side] = (full[side] + whole.widen()).min(MAX_TOGETHER);
        }
        let left = [left[0].min(full[0]), left[1].min(full[1])];
        let a_leads = left[0].product_above(full[1], left[1], full[0]);
        let b_leads = left[1].product_above(full[0], left[0], full[1]);
        let isa = self.referee.isa();
        [Mask::from_bits(isa, a_leads.bits()), Mask::from_bits(isa, b_leads.bits())]
    }
}
