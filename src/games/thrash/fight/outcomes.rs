//! Outcomes: what maneuvers and conditions do besides striking.

use super::compiled::{CompiledFormula, CompiledHook, CompiledOutcome, Displacement, OpposedRoll};
use super::state::Stat::{ActiveChi, Grip, Health, Status};
use super::state::{Seat, status};
use super::{Event, FightStep, sub_step};
use crate::engine::{ActionResult, Referee};
use crate::games::common::formula::Live;
use crate::games::thrash::catalogue::Stock;
use crate::input::MAX_NUMBER;
use crate::simd::{Isa, Lanes, Mask, Pick};

/// The variables of formulas that come from what has just happened.
pub(super) struct FormulaInputs<S: Isa> {
    pub rolled: Lanes<S>,
    pub taken: Lanes<S>,
    pub margin: Lanes<S>,
}

impl<S: Isa, R: Referee<S, Event>> FightStep<'_, S, R> {
    #[inline(always)]
    pub(super) fn no_inputs(&self) -> FormulaInputs<S> {
        FormulaInputs { rolled: self.zero(), taken: self.zero(), margin: self.zero() }
    }

    #[inline(always)]
    pub(super) fn apply_outcomes(
        &mut self,
        me: Seat,
        outcomes: &[CompiledOutcome],
        lanes: Mask<S>,
        inputs: &mut FormulaInputs<S>,
    ) {
        if !outcomes.is_empty() && lanes.any() {
            self.apart(
                #[inline(always)]
                |step| {
                    for outcome in outcomes {
                        step.apply(me, outcome, lanes, inputs);
                    }
                },
            );
        }
    }

    #[inline(always)]
    pub(super) fn run_hooks(
        &mut self,
        me: Seat,
        hooks: &[CompiledHook],
        pick: Pick<S>,
        lanes: Mask<S>,
        inputs: &mut FormulaInputs<S>,
    ) {
        for hook in hooks {
            let lanes = lanes & self.state[hook.stacks].above(0) & hook.rows.get(pick).above(0);
            self.apply_outcomes(me, &hook.outcomes, lanes, inputs);
        }
    }

    #[inline(always)]
    fn apply(
        &mut self,
        me: Seat,
        outcome: &CompiledOutcome,
        lanes: Mask<S>,
        inputs: &mut FormulaInputs<S>,
    ) {
        let foe = me.foe();
        match outcome {
            CompiledOutcome::Knockdown => self.knock_down(foe, lanes),
            CompiledOutcome::Fall => self.knock_down(me, lanes),
            CompiledOutcome::Rise => {
                self.state[me][Status] = self.state[me][Status] & !lanes.then(status::DOWN);
                self.referee.tell(lanes, |_| Event::Rises { seat: me });
            }
            CompiledOutcome::Displacement(displacement, hexes) => {
                let hexes = self.roll_formula(me, hexes, lanes, inputs);
                self.displace(me, *displacement, hexes.when(lanes));
            }
            CompiledOutcome::Harm { amount, row } => {
                let lanes = lanes & self.stands(foe);
                let rolled = self.roll_formula(me, amount, lanes, inputs);
                self.referee.tell(lanes, |lane| Event::Harms {
                    seat: me,
                    row: *row,
                    rolled: rolled[lane],
                });
                let rolled = self.add_active_chi(me, rolled.max(self.rules.min_damage), lanes);
                self.deal_direct_damage(me, rolled, lanes, *row);
            }
            CompiledOutcome::Gain(stock, amount) => {
                let amount = self.roll_formula(me, amount, lanes, inputs);
                self.gain(me, *stock, amount, lanes & self.stands(me));
            }
            CompiledOutcome::FoeLoses { stock, amount, drains, row } => {
                let lanes = lanes & self.stands(foe);
                let amount = self.roll_formula(me, amount, lanes, inputs).max(0).when(lanes);
                let lost = -self.gain(foe, *stock, -amount, lanes);
                if *stock == Stock::Health {
                    let result = ActionResult {
                        damage: lost,
                        overkill: amount - lost,
                        ..ActionResult::nothing(lost.isa())
                    };
                    self.referee.count_more(*row, lanes, result);
                }
                if *drains {
                    self.gain(me, *stock, lost, lanes & self.stands(me));
                }
            }
            CompiledOutcome::Begin { condition, turns, stacks } => {
                let mut how_long = None;
                let mut how_many = self.zero() + 1;
                if let Some(turns) = turns {
                    how_long = Some(self.roll_formula(me, turns, lanes, inputs).max(0));
                }
                if let Some(stacks) = stacks {
                    how_many = self.roll_formula(me, stacks, lanes, inputs);
                }
                self.enter_condition(*condition, how_long, how_many, lanes);
                let compiled = &self.matchup.conditions[*condition];
                let cause = if compiled.bearer.number() == me.number() { foe } else { me };
                self.state[compiled.slots.cause].set(lanes, cause.number() as i16);
            }
            CompiledOutcome::End(condition) => self.end_condition(*condition, lanes),
            CompiledOutcome::Spend(condition) => self.spend_stack(*condition, lanes),
            CompiledOutcome::Credit { condition, source } => {
                self.state[self.matchup.conditions[*condition].slots.source].set(lanes, *source);
            }
            CompiledOutcome::Grip { link, binds } => {
                let bound: &[Seat] = if *binds { &[me, foe] } else { &[me] };
                for &seat in bound {
                    self.turn_to(seat, lanes);
                }
                self.state[me][Grip].set(lanes, *link);
            }
            CompiledOutcome::LetGo => self.let_go(me, lanes),
            CompiledOutcome::Vent => self.vent(me, lanes),
            CompiledOutcome::Test(test) => {
                let isa = self.referee.isa();
                let mut passes = lanes & Mask::from_bits(isa, test.state.holds(isa, self.state.0));
                if let Some(opposed_roll) = &test.opposed_roll {
                    passes = self.contest(me, opposed_roll, passes, inputs);
                }
                self.apply_outcomes(me, &test.then, passes, inputs);
                self.apply_outcomes(me, &test.otherwise, lanes & !passes, inputs);
            }
            CompiledOutcome::FoeDoes(outcomes) => self.apply_outcomes(foe, outcomes, lanes, inputs),
            CompiledOutcome::Team(teamwork) => self.apart(
                #[inline(always)]
                |step| step.apply_team_outcome(me, teamwork, lanes, inputs),
            ),
        }
    }

    /// Gives the lanes in which the roll is higher, and records the margin.
    #[inline(always)]
    pub(super) fn contest(
        &mut self,
        me: Seat,
        opposed_roll: &OpposedRoll,
        lanes: Mask<S>,
        inputs: &mut FormulaInputs<S>,
    ) -> Mask<S> {
        sub_step!(self, {
            let roll = self.roll_formula(me, &opposed_roll.roll, lanes, inputs);
            let beats = self.roll_formula(me, &opposed_roll.beats, lanes, inputs);
            inputs.margin.set(lanes, roll - beats);
            self.referee.tell(lanes, |lane| Event::Tests {
                seat: me,
                texts: [opposed_roll.roll.text, opposed_roll.beats.text],
                totals: [roll[lane], beats[lane]],
            });
            lanes & roll.above(beats)
        })
    }

    /// Rolls a formula. The result is within ±9,999.
    #[inline(always)]
    pub(super) fn roll_formula(
        &mut self,
        me: Seat,
        formula: &CompiledFormula,
        lanes: Mask<S>,
        inputs: &FormulaInputs<S>,
    ) -> Lanes<S> {
        let amount = &formula.amount;
        let mut sum = self.zero() + formula.amount.roll.flat;
        if !formula.from_conditions.is_empty() {
            sum += self.flat_modifier_sum(&formula.from_conditions);
            sum = sum.clamp(-MAX_NUMBER, MAX_NUMBER);
        }
        if amount.roll.dice.is_empty() && amount.live.is_empty() || !lanes.any() {
            return sum;
        }
        self.apart(
            #[inline(always)]
            |step| {
                for sides in amount.roll.each_die() {
                    sum = (sum + step.roll_die(step.zero() + sides, lanes)).min(MAX_NUMBER);
                }
                for &(times, live) in &amount.live {
                    let value = match live {
                        Live::Die | Live::FoeDie => {
                            let roller = if live == Live::Die { me } else { me.foe() };
                            step.roll_die(step.zero() + step.rules.die, lanes)
                                + step.roll_modifier(roller)
                        }
                        Live::Margin => inputs.margin,
                        Live::Rolled => inputs.rolled,
                        Live::Taken => inputs.taken,
                        Live::ActiveChi => step.state[me][ActiveChi],
                        Live::FoeActiveChi => step.state[me.foe()][ActiveChi],
                        Live::FoeHealth => step.state[me.foe()][Health],
                    };
                    let max = MAX_NUMBER / times.abs();
                    sum = (sum + value.clamp(-max, max) * times).clamp(-MAX_NUMBER, MAX_NUMBER);
                }
                step.referee
                    .tell(lanes, |lane| Event::Rolls { text: formula.text, total: sum[lane] });
                sum
            },
        )
    }

    #[inline(always)]
    fn displace(&mut self, me: Seat, displacement: Displacement, hexes: Lanes<S>) {
        let before = self.state[me.distance()];
        let forward = hexes.max(0);
        let moved = if displacement == Displacement::Push { me.foe() } else { me };
        let condition_effects = &self.body(moved).condition_effects;
        match displacement {
            Displacement::Withdraw => _ = self.step_back(me, forward),
            Displacement::Advance => _ = self.step_in(me, forward.min(before)),
            Displacement::Push | Displacement::Blink => {
                let fixed = if displacement == Displacement::Push {
                    &condition_effects.steady
                } else {
                    &condition_effects.rooted
                };
                let hexes = hexes.unless(self.is_in_any(fixed));
                self.shift(moved, hexes.max(-before).min(self.state[moved.room()]));
            }
        }
        let after = self.state[me.distance()];
        self.referee.tell(!after.equals(before), |lane| Event::Shifts {
            seat: moved,
            displacement,
            distance: after[lane],
        });
        if displacement == Displacement::Push {
            for &seat in self.versus(moved) {
                self.let_go(seat, after.above(before));
                if seat != moved {
                    self.let_go(seat.foe(), after.above(before));
                }
            }
        } else {
            self.leave_holds(me, after.above(before));
        }
    }
}
