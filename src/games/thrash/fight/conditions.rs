//! Conditions: how they begin and end, what they add to figures, and what they do each turn.

use super::body::{FlatModifier, Illusory, RowModifier};
use super::compiled::{CompiledCondition, CompiledOutcome, StepCount, TurnOutcomes};
use super::state::Global::Turn;
use super::state::Stat::{Ap, Gained, Grip, Marks, Posture};
use super::state::{ConditionSlots, MAX_STACKS, Seat, mark};
use super::{Event, FightStep, RareRule, sub_step};
use crate::engine::{ActionResult, Referee};
use crate::games::thrash::technique::MAX_SMALL;
use crate::input::MAX_NUMBER;
use crate::simd::{Isa, Lanes, Mask, Pick, Table};
use crate::tactics::{Side, Slot};

/// The timer of a condition that has no duration. No fight has this many turns.
const FOREVER: i16 = 30_000;

impl<S: Isa, R: Referee<S, Event>> FightStep<'_, S, R> {
    /// Puts a body in a condition. If it is in it already, the time left is never shortened.
    #[inline(always)]
    pub(super) fn enter_condition(
        &mut self,
        number: usize,
        turns: Option<Lanes<S>>,
        stacks: Lanes<S>,
        lanes: Mask<S>,
    ) {
        let condition = &self.matchup.conditions[number];
        let lanes = lanes & stacks.above(0);
        let before = self.state[condition.slots.stacks];
        let max = if condition.adds_up { MAX_STACKS } else { 1 };
        let timer = match turns {
            Some(turns) => turns + 1,
            None => self.zero() + FOREVER,
        };
        let stacks = (before + stacks).min(max);
        self.state[condition.slots.stacks].set(lanes, stacks);
        self.state[condition.slots.timer] =
            self.state[condition.slots.timer].max(timer.when(lanes));
        self.referee.tell(lanes, |lane| Event::Enters {
            condition: number,
            turns: turns.map(|turns| turns[lane]),
            stacks: stacks[lane],
        });
    }

    #[inline(always)]
    pub(super) fn end_condition(&mut self, number: usize, lanes: Mask<S>) {
        let ConditionSlots { stacks, timer, .. } = self.matchup.conditions[number].slots;
        self.referee
            .tell(lanes & self.state[stacks].above(0), |_| Event::Leaves { condition: number });
        self.state[stacks] = self.state[stacks].unless(lanes);
        self.state[timer] = self.state[timer].unless(lanes);
    }

    #[inline(always)]
    pub(super) fn spend_stack(&mut self, number: usize, lanes: Mask<S>) {
        let stacks = self.matchup.conditions[number].slots.stacks;
        self.end_condition(number, lanes & self.state[stacks].equals(1));
        self.state[stacks] = (self.state[stacks] - lanes.then(1)).max(0);
    }

    /// Gives what a body's conditions add to its soak against the foe's action in `pick`.
    #[inline(always)]
    pub(super) fn soak_from_conditions(&self, seat: Seat, pick: Pick<S>) -> Lanes<S> {
        let condition_effects = &self.body(seat).condition_effects;
        let mut sum = self.modifier_sum(&condition_effects.soak, pick);
        for Illusory { effect, seen_through } in &condition_effects.illusory_soak {
            sum += self.modifier_sum(effect, pick).unless(self.is_in_any(seen_through));
            sum = sum.clamp(-MAX_SMALL, MAX_SMALL);
        }
        sum
    }

    #[inline(always)]
    pub(super) fn is_in_any(&self, conditions: &[Slot]) -> Mask<S> {
        let mut stacks = self.zero();
        for &condition in conditions {
            stacks = stacks | self.state[condition];
        }
        stacks.above(0)
    }

    #[inline(always)]
    fn steps(&self, step_count: StepCount) -> Lanes<S> {
        match step_count.step {
            Some(step) => step.divide(self.state[step_count.stacks]),
            None => self.state[step_count.stacks],
        }
    }

    #[inline(always)]
    pub(super) fn modifier_sum(&self, modifiers: &[RowModifier], pick: Pick<S>) -> Lanes<S> {
        sub_step!(self, {
            let mut sum = self.zero();
            for modifier in modifiers {
                sum = (sum + self.steps(modifier.step_count) * modifier.by_row.get(pick))
                    .clamp(-MAX_SMALL, MAX_SMALL);
            }
            sum
        })
    }

    /// Gives a listed figure plus what conditions add to it, but not less than 0.
    #[inline(always)]
    pub(super) fn price(
        &self,
        listed: &Table,
        modifiers: &[RowModifier],
        pick: Pick<S>,
    ) -> Lanes<S> {
        if self.uses(RareRule::Effects) && !modifiers.is_empty() {
            return (listed.get(pick) + self.modifier_sum(modifiers, pick)).max(0);
        }
        listed.get(pick)
    }

    #[inline(always)]
    pub(super) fn flat_modifier_sum(&self, modifiers: &[FlatModifier]) -> Lanes<S> {
        let mut sum = self.zero();
        for &FlatModifier { step_count, amount } in modifiers {
            sum = (sum + self.steps(step_count) * amount).clamp(-MAX_SMALL, MAX_SMALL);
        }
        sum
    }

    /// What conditions add to all of a body's rolls.
    #[inline(always)]
    pub(super) fn roll_modifier(&self, seat: Seat) -> Lanes<S> {
        self.flat_modifier_sum(&self.body(seat).condition_effects.all_rolls)
    }

    /// Counts down the conditions' timers at the end of a turn, and ends those that have run out.
    #[inline(always)]
    pub(super) fn age_conditions(&mut self, lanes: Mask<S>) {
        let conditions = &self.matchup.conditions;
        // All timers run down first, so a condition that begins when another ends keeps its full
        // time.
        for condition in conditions {
            let timer = self.state[condition.slots.timer];
            self.state[condition.slots.timer] = timer - (lanes & timer.above(0)).then(1);
        }
        for (number, condition) in conditions.iter().enumerate() {
            let ends = lanes
                & self.state[condition.slots.stacks].above(0)
                & self.state[condition.slots.timer].equals(0);
            if ends.any() {
                self.end_condition(number, ends);
                self.apply_turn_outcomes(condition, |turn_outcomes| &turn_outcomes.on_end, ends);
            }
        }
    }

    #[inline(always)]
    pub(super) fn before_pools(&mut self, lanes: Mask<S>) {
        sub_step!(self, {
            for &seat in self.bodies() {
                let body = &mut self.state[seat];
                body[Posture] = body[Posture].unless(lanes);
                body[Gained] = body[Gained].unless(lanes);
                let marks = body[Grip].above(0).then(mark::GRIP_DUE);
                body[Marks].set(lanes, marks);
            }
            for &seat in self.seats() {
                let body = self.body(seat);
                let inputs = &mut self.no_inputs();
                let first = self.facing(seat, lanes & self.state[Turn].equals(1));
                self.apply_outcomes(seat, &body.at_start, first, inputs);
                let together = self.in_ring(seat, self.in_ring(seat.foe(), lanes));
                self.apply_outcomes(
                    seat,
                    &body.on_meeting,
                    together & self.state[seat.has_met()].equals(0),
                    inputs,
                );
                if seat.side() == Side::B {
                    self.state[seat.has_met()].set(together, 1);
                }
            }
            for condition in &self.matchup.conditions {
                self.apply_turn_outcomes(
                    condition,
                    |turn_outcomes| &turn_outcomes.before_turn,
                    self.in_condition(condition, lanes),
                );
            }
        })
    }

    #[inline(always)]
    pub(super) fn after_pools(&mut self, lanes: Mask<S>) {
        for (number, condition) in self.matchup.conditions.iter().enumerate() {
            if let Some(upkeep) = condition.upkeep {
                let seat = condition.bearer;
                let holds = self.in_condition(condition, lanes);
                let pays = holds & self.ready_chi(seat).at_least(upkeep.chi);
                let extra_ap = pays.then(upkeep.ap);
                let extra_chi = pays.then(upkeep.chi);
                self.end_condition(number, holds & !pays);
                self.state[seat][Ap] = (self.state[seat][Ap] - extra_ap).max(-MAX_NUMBER);
                self.spend_chi(seat, extra_chi);
                let result = ActionResult {
                    extra_ap,
                    extra_chi,
                    ..ActionResult::nothing(self.referee.isa())
                };
                for (source, &row) in (0..).zip(&condition.tally_rows) {
                    let is_source = self.state[condition.slots.source].equals(source);
                    self.referee.count_more(row, pays & is_source, result);
                }
                self.referee.tell(pays, |_| Event::KeepsUp { condition: number });
            }
            self.apply_turn_outcomes(
                condition,
                |turn_outcomes| &turn_outcomes.each_turn,
                self.in_condition(condition, lanes),
            );
        }
    }

    /// Gives those of `lanes` in which the bearer is in the condition and in the ring.
    #[inline(always)]
    fn in_condition(&self, condition: &CompiledCondition, lanes: Mask<S>) -> Mask<S> {
        self.in_ring(condition.bearer, lanes) & self.state[condition.slots.stacks].above(0)
    }

    #[inline(always)]
    fn apply_turn_outcomes(
        &mut self,
        condition: &CompiledCondition,
        outcomes: fn(&TurnOutcomes) -> &Vec<CompiledOutcome>,
        lanes: Mask<S>,
    ) {
        for turn_outcomes in &condition.turn_outcomes {
            let lanes =
                lanes & self.state[condition.foe].equals(turn_outcomes.seat.foe().number() as i16);
            self.apply_outcomes(
                turn_outcomes.seat,
                outcomes(turn_outcomes),
                lanes,
                &mut self.no_inputs(),
            );
        }
    }
}
