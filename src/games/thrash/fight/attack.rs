//! An attack, from the defender's answer to what follows from it.

use super::action::ChosenRow;
use super::body::{LinkTables, RowTables, rare_tag, tag};
use super::damage::DamageDealt;
use super::outcomes::FormulaInputs;
use super::state::Global::{self, Incoming, IncomingDamage, IncomingTags};
use super::state::Stat::{Ap, LevelsLost, Link, Marks, Posture, Stance, Status};
use super::state::{Seat, mark, moment, status};
use super::{Event, FightStep, RareRule, sub_step};
use crate::engine::{ActionResult, Referee};
use crate::simd::{Isa, Lanes, Mask, Pick};

/// The result of the defence against an attack.
pub(super) struct DefenseResult<S: Isa> {
    pub answer: PaidAnswer<S>,
    pub hit: Mask<S>,
    /// The lanes in which the attack connects but is parried. `blocked` and `clashed` are the same
    /// for a block and for a clash.
    pub parried: Mask<S>,
    pub blocked: Mask<S>,
    pub clashed: Mask<S>,
    critical: Mask<S>,
    /// What a parry takes off the damage.
    pub reduction: Lanes<S>,
    /// The attack's total, which has been rolled only where it was defended.
    total: Lanes<S>,
    pressure: Lanes<S>,
}

/// A defence or a reaction that has been paid for.
#[derive(Clone, Copy)]
pub(super) struct PaidAnswer<S: Isa> {
    pub chosen: ChosenRow<S>,
    /// The lanes in which one was chosen and passed its check.
    is_made: Mask<S>,
    /// What the tally records for it. `hit` has the lanes in which it worked.
    result: ActionResult<S>,
}

/// An attack roll against a defence roll, as a replay reports it. Pairs are attacker then defender.
struct ContestRolls<S: Isa> {
    dice: [Lanes<S>; 2],
    totals: [Lanes<S>; 2],
    works: Mask<S>,
}

/// What a reaction to the hit does for the defender.
pub(super) struct Mitigation<S: Isa> {
    pub halved: Mask<S>,
    pub soak: Lanes<S>,
}

/// The result of an attack, which decides its outcomes and whether its chain goes on.
pub(super) struct AttackResult<S: Isa> {
    pub result: ActionResult<S>,
    /// The lanes in which it was avoided altogether.
    pub evaded: Mask<S>,
    /// The lanes in which it has its outcomes.
    lands: Mask<S>,
    dealt: DamageDealt<S>,
    answer: PaidAnswer<S>,
    reaction: Option<PaidAnswer<S>>,
}

impl<S: Isa> AttackResult<S> {
    #[inline(always)]
    pub fn defended(&self) -> Mask<S> {
        self.answer.is_made
    }
}

impl<S: Isa, R: Referee<S, Event>> FightStep<'_, S, R> {
    /// Resolves the lanes whose action is an attack.
    #[inline(always)]
    pub(super) fn attack(
        &mut self,
        me: Seat,
        mut blow: ChosenRow<S>,
        pressure: Lanes<S>,
    ) -> AttackResult<S> {
        let defense_result = self.defend(me, blow, pressure);
        if self.uses(RareRule::SpecialRolls) {
            blow.rare_tags = blow.rare_tags | defense_result.critical.then(rare_tag::CRITICAL);
        }
        let DefenseResult { answer, hit, parried, blocked, .. } = defense_result;
        let mut mitigation = Mitigation { halved: self.nowhere(), soak: self.zero() };
        let mut reaction = None;
        if self.uses(RareRule::Effects) {
            reaction = self.react(me, blow, &defense_result, &mut mitigation);
        }
        let dealt = self.strike(me, blow, &defense_result, mitigation);
        let lands = if self.uses(RareRule::ParryLetsEffectsThrough) { hit | parried } else { hit };
        self.knock_down(me.foe(), lands & blow.tags.has(tag::KNOCKDOWN));
        self.count_answer(&self.body(me.foe()).answers, answer);
        let DamageDealt { damage, overkill, stun, .. } = dealt;
        let result = ActionResult {
            hit,
            damage,
            overkill,
            stun,
            ..ActionResult::nothing(self.referee.isa())
        };
        let evaded = answer.result.hit & !parried & !blocked;
        AttackResult { result, evaded, lands, dealt, answer, reaction }
    }

    /// Attack 1 to 3: the defender chooses a defence, and both roll.
    #[inline(always)]
    fn defend(&mut self, me: Seat, blow: ChosenRow<S>, mut pressure: Lanes<S>) -> DefenseResult<S> {
        sub_step!(self, {
            let foe = me.foe();
            let ChosenRow { pick, tags, .. } = blow;
            let attacker = self.body(me);
            let answers = &self.body(foe).answers;
            let mut attacks = tags.has(tag::ATTACK);
            self.announce(me, blow, pressure);
            if self.uses(RareRule::Effects) {
                attacks = attacks & !self.strikes_decoy(foe, attacks & !tags.has(tag::AREA));
                pressure += attacker.attack_tables.defense_penalty.get(pick);
                pressure += self.flat_modifier_sum(&attacker.condition_effects.pressure);
            }
            let mut answer = self.answer(foe, answers, attacks);
            let ChosenRow { pick: defense, tags: defense_tags, rare_tags } = answer.chosen;
            let defended = answer.is_made;
            let parries = defense_tags.has(tag::PARRY);
            let blocks = rare_tags.has(rare_tag::BLOCK);

            let mut dice = self.referee.roll_two(defended, self.rules.die);
            let mut critical = self.nowhere();
            if self.uses(RareRule::SpecialRolls) {
                critical =
                    self.settle_dice(me, [blow, answer.chosen], &mut dice, [attacks, defended]);
            }
            let total = dice[0] + self.bonus(me, &attacker.actions, blow);
            let mut defense_total = dice[1] + self.bonus(foe, answers, answer.chosen);
            let mut works = defended & defense_total.above(total);
            if self.uses(RareRule::Effects) {
                defense_total -= pressure
                    + attacker.attack_tables.parry_penalty.get(pick).when(parries | blocks);
                // A clash succeeds on a tie, while any other defence must roll higher.
                works = defended
                    & (defense_total + rare_tags.has(rare_tag::CLASH).then(1)).above(total)
                    & !critical;
            }
            answer.result.hit = works;
            let incoming = self.state[IncomingTags];
            self.referee.tell(attacks & !defended, |lane| Event::Undefended {
                seat: foe,
                had_a_choice: incoming[lane] & tag::UNDEFENDABLE == 0,
            });
            let rolls = ContestRolls { dice, totals: [total, defense_total], works };
            self.tell_of_contest(me, blow, answer, rolls, false);

            if self.uses(RareRule::DefenseMoves) {
                let hexes = self.price(&answers.hexes, &answers.modifiers.hexes, defense);
                self.give_ground(foe, hexes.when(works & defense_tags.has(tag::RETREAT)));
            }
            let reduces =
                if self.uses(RareRule::FailedParryReduces) { parries } else { parries & works };
            let mut defense_result = DefenseResult {
                answer,
                hit: attacks & !works,
                parried: parries & works,
                blocked: self.nowhere(),
                clashed: self.nowhere(),
                critical,
                reduction: defense_total.max(0).when(reduces),
                total,
                pressure,
            };
            if self.uses(RareRule::Effects) {
                defense_result.hit = defense_result.hit & !rare_tags.has(rare_tag::UNFAILING);
                defense_result.blocked = blocks & works;
                defense_result.clashed = rare_tags.has(rare_tag::CLASH) & works;
                defense_result
                    .reduction
                    .set(blow.rare_tags.has(rare_tag::MELEE), defense_result.reduction >> 1);
                let met = defense_result.parried | defense_result.blocked;
                self.state[foe][Marks] = self.state[foe][Marks] | met.then(mark::PARRIED);
                self.give_ground(
                    foe,
                    (works & !met & blow.rare_tags.has(rare_tag::PAIRED)).then(1),
                );
            }
            defense_result
        })
    }

    /// Puts what the defender knows of the attack where tactics can see it.
    #[inline(always)]
    fn announce(&mut self, me: Seat, blow: ChosenRow<S>, pressure: Lanes<S>) {
        let attack_tables = &self.body(me).attack_tables;
        let ChosenRow { pick, tags, .. } = blow;
        self.state[Incoming] = pick.index;
        self.state[IncomingTags] = tags;
        if self.uses(RareRule::Effects) {
            self.state[Global::Threat] = attack_tables.threat.get(pick) + pressure.min(1);
            self.state[IncomingTags] =
                tags | pressure.equals(LinkTables::OVERWHELMING).then(tag::UNDEFENDABLE);
        }
        if self.uses(RareRule::IncomingDamage)
            && let Some(mean) = &attack_tables.mean_damage
        {
            let mean = self.with_active_chi(me, self.finish_damage(me, blow, mean.get(pick)));
            self.state[IncomingDamage] = mean.when(tags.has(tag::DAMAGING));
            if self.uses(RareRule::Effects) {
                let link = Pick::new(self.state[me][Link], false);
                self.state[Global::Ahead] = self.body(me).links.ahead.get(link);
            }
        }
    }

    /// Lets a body choose a defence or a reaction, and pay for it.
    #[inline(always)]
    fn answer(&mut self, seat: Seat, rows: &RowTables, lanes: Mask<S>) -> PaidAnswer<S> {
        sub_step!(self, {
            let pick = self.choose(rows, lanes);
            let mut chosen = self.look_up(rows, pick);
            let mut result = ActionResult::nothing(self.referee.isa());
            let ap = self.price(&rows.ap, &rows.modifiers.ap, pick);
            let mut chi = self.zero();
            self.state[seat][Ap] -= ap;
            if self.uses(RareRule::DefenseForChi) {
                chi = self.price(&rows.chi, &rows.modifiers.chi, pick);
                self.spend_chi(seat, chi);
            }
            let ap_left = self.state[seat][Ap];
            let mut is_made = pick.index.above(0);
            let is_reaction = rows.menu == self.body(seat).reactions.menu;
            self.referee.tell(is_made, |lane| Event::Answers {
                seat,
                is_reaction,
                row: pick.index[lane],
                cost: ap[lane],
                chi: chi[lane],
                ap_left: ap_left[lane],
            });
            if self.uses(RareRule::Effects) {
                let own = &mut self.state[seat];
                own[Marks] = own[Marks] | ap.above(0).then(mark::PAID_TO_ANSWER);
                result.extra_ap = ap - rows.ap.get(pick);
                result.extra_chi = chi - rows.chi.get(pick);
                is_made = self.begin_maneuver(seat, rows, &mut chosen);
                chosen.tags = chosen.tags.when(is_made);
                chosen.rare_tags = chosen.rare_tags.when(is_made);
            }
            PaidAnswer { chosen, is_made, result }
        })
    }

    #[inline(always)]
    fn count_answer(&mut self, rows: &RowTables, PaidAnswer { chosen, result, .. }: PaidAnswer<S>) {
        if self.uses(RareRule::Effects) {
            self.referee.count_action(rows.menu, chosen.pick, result);
        } else {
            self.referee.count_use(rows.menu, chosen.pick, result.hit);
        }
    }

    /// Gives all that is added to the die of an attack or a defence.
    #[inline(always)]
    fn bonus(&self, seat: Seat, rows: &RowTables, chosen: ChosenRow<S>) -> Lanes<S> {
        let stance = self.uses(RareRule::Switching).then_some(self.state[seat][Stance]);
        let bonus = rows.roll_bonus(chosen.pick, stance);
        if self.uses(RareRule::Effects) {
            let from_conditions =
                self.roll_modifier(seat) + self.modifier_sum(&rows.modifiers.roll, chosen.pick);
            return bonus + from_conditions - self.state[seat][LevelsLost];
        }
        bonus
    }

    #[inline(always)]
    fn tell_of_contest(
        &mut self,
        me: Seat,
        blow: ChosenRow<S>,
        PaidAnswer { chosen: answer, is_made, .. }: PaidAnswer<S>,
        ContestRolls { dice, totals, works }: ContestRolls<S>,
        is_reaction: bool,
    ) {
        let state = &self.state;
        let rolled = if is_reaction { answer.rare_tags.has(rare_tag::HALVE) } else { is_made };
        self.referee.tell(rolled, |lane| Event::Defends {
            seat: me.foe(),
            is_reaction,
            rows: [blow.pick.index[lane], answer.pick.index[lane]],
            stances: [state[me][Stance][lane], state[me.foe()][Stance][lane]],
            dice: [dice[0][lane], dice[1][lane]],
            totals: [totals[0][lane], totals[1][lane]],
            works: works.is_set(lane),
        });
    }

    #[inline(always)]
    fn strikes_decoy(&mut self, foe: Seat, lanes: Mask<S>) -> Mask<S> {
        let mut images = self.zero();
        for decoys in &self.body(foe).condition_effects.decoys {
            let is_seen_through = self.is_in_any(&decoys.seen_through);
            images = images.max(self.state[decoys.effect].unless(is_seen_through));
        }
        let lanes = lanes & images.above(1);
        if !lanes.any() {
            return lanes;
        }
        let face = self.referee.roll(lanes, images);
        self.referee.tell(lanes, |lane| Event::Decoys { images: images[lane], face: face[lane] });
        lanes & face.above(1)
    }

    /// Lets the defender choose a reaction, which is a second defence once the blow has hit.
    #[inline(always)]
    fn react(
        &mut self,
        me: Seat,
        blow: ChosenRow<S>,
        defense_result: &DefenseResult<S>,
        mitigation: &mut Mitigation<S>,
    ) -> Option<PaidAnswer<S>> {
        sub_step!(self, {
            let foe = me.foe();
            let first = defense_result.answer.chosen;
            let defender = self.body(foe);
            let actions = &self.body(me).actions;
            let lanes = defense_result.hit
                & blow.tags.has(tag::DAMAGING)
                & !first.rare_tags.has(rare_tag::COMMITTED);
            if defender.reactions.details.len() == 1 || !lanes.any() {
                return None;
            }
            self.state[Global::Moment] = self.zero() + moment::HIT;
            let mut reaction = self.answer(foe, &defender.reactions, lanes);
            let halves = reaction.chosen.rare_tags.has(rare_tag::HALVE);
            if halves.any() {
                let unrolled = !defense_result.answer.is_made;
                let bonus = self.bonus(me, actions, blow);
                let late_die = self.referee.roll(halves & unrolled, self.rules.die);
                let total = unrolled.select(late_die + bonus, defense_result.total);
                let die = self.referee.roll(halves, self.rules.die);
                let own_total = die + self.bonus(foe, &defender.reactions, reaction.chosen)
                    - defense_result.pressure;
                mitigation.halved = halves & own_total.above(total);
                let rolls = ContestRolls {
                    dice: [total - bonus, die],
                    totals: [total, own_total],
                    works: mitigation.halved,
                };
                self.tell_of_contest(me, blow, reaction, rolls, true);
            }
            mitigation.soak = defender.brace.get(reaction.chosen.pick).when(reaction.is_made);
            reaction.result.hit = mitigation.halved | (reaction.is_made & !halves);
            self.state[foe][Marks] =
                self.state[foe][Marks] | mitigation.halved.then(mark::CUSHIONED);
            self.count_answer(&defender.reactions, reaction);
            Some(reaction)
        })
    }

    /// Attack 7: knocks a body down, unless a condition keeps it steady.
    #[inline(always)]
    pub(super) fn knock_down(&mut self, seat: Seat, mut lanes: Mask<S>) {
        if self.uses(RareRule::Effects) {
            lanes = lanes & !self.is_in_any(&self.body(seat).condition_effects.steady);
            let body = &mut self.state[seat];
            body[Marks] = body[Marks] | lanes.then(mark::JUST_FELL);
            body[Posture] = body[Posture].unless(lanes);
        }
        self.state[seat][Status] = self.state[seat][Status] | lanes.then(status::DOWN);
        self.referee.tell(lanes, |_| Event::KnockedDown { seat });
    }

    /// Lets a body that has just fallen get straight up.
    #[inline(always)]
    pub(super) fn recover(&mut self, seat: Seat, lanes: Mask<S>) {
        let reactions = &self.body(seat).reactions;
        let marks = self.state[seat][Marks];
        self.state[seat][Marks] = marks & !lanes.then(mark::JUST_FELL | mark::CUSHIONED);
        let lanes =
            lanes & marks.has(mark::JUST_FELL) & self.stands(seat) & self.stands(seat.foe());
        if reactions.details.len() > 1 && lanes.any() {
            self.apart(
                #[inline(always)]
                |step| {
                    step.state[Global::Moment] = step.zero() + moment::FALL;
                    let mut reaction = step.answer(seat, reactions, lanes);
                    reaction.result.hit = reaction.is_made;
                    step.apply_answer_outcomes(seat, reactions, reaction);
                    step.count_answer(reactions, reaction);
                },
            );
        }
    }

    /// Rolls a maneuver's check and applies its `always` outcomes. Gives the lanes in which it goes
    /// ahead.
    #[inline(always)]
    pub(super) fn begin_maneuver(
        &mut self,
        seat: Seat,
        rows: &RowTables,
        chosen: &mut ChosenRow<S>,
    ) -> Mask<S> {
        sub_step!(self, {
            let ChosenRow { pick, rare_tags, .. } = *chosen;
            let mut works = pick.index.above(0);
            let mut with_outcomes = rare_tags.has(rare_tag::HAS_OUTCOMES);
            while let Some((row, lanes)) = with_outcomes.take_alike(pick.index) {
                let details = &rows.details[row];
                let inputs = &mut self.no_inputs();
                if let Some(check) = &details.check {
                    let mut critical = self.nowhere();
                    if let Some(die) = details.check_die {
                        (inputs.rolled, critical) = self.roll_check_die(rows, pick, die, lanes);
                        inputs.rolled += self.roll_modifier(seat);
                        chosen.rare_tags = chosen.rare_tags | critical.then(rare_tag::CRITICAL);
                    }
                    let passes = self.contest(seat, check, lanes, inputs) | critical;
                    inputs.rolled = self.zero();
                    self.referee.tell(lanes & !passes, |_| Event::ComesToNothing);
                    works = works & !(lanes & !passes);
                }
                self.apply_outcomes(seat, &details.always, lanes, inputs);
            }
            let body = &mut self.state[seat];
            let posture = rare_tags & (rare_tag::AERIAL | rare_tag::CROUCHING);
            body[Posture].set(posture.above(0), posture);
            body[Marks] =
                body[Marks] | (works & rare_tags.has(rare_tag::VENTS)).then(mark::VENTING);
            works
        })
    }

    /// Applies the outcomes of an action and of its answers. Gives the lanes in which it succeeded.
    #[inline(always)]
    pub(super) fn apply_action_outcomes(
        &mut self,
        me: Seat,
        blow: ChosenRow<S>,
        works: Mask<S>,
        attack: &AttackResult<S>,
    ) -> Mask<S> {
        sub_step!(self, {
            let attacker = self.body(me);
            let defender = self.body(me.foe());
            let attacks = blow.tags.has(tag::ATTACK);
            let mut with_outcomes = works & blow.rare_tags.has(rare_tag::HAS_OUTCOMES);
            let inputs = &mut FormulaInputs {
                rolled: attack.dealt.rolled,
                taken: attack.dealt.taken,
                margin: self.zero(),
            };
            self.run_hooks(me, &attacker.actions.when_used, blow.pick, works, inputs);
            self.run_hooks(
                me.foe(),
                &defender.condition_effects.when_struck,
                blow.pick,
                attack.result.hit | attack.dealt.connects,
                inputs,
            );
            while let Some((row, lanes)) = with_outcomes.take_alike(blow.pick.index) {
                let details = &attacker.actions.details[row];
                self.apply_outcomes(
                    me,
                    &details.on_success,
                    lanes & (attack.lands | !attacks),
                    inputs,
                );
                self.apply_outcomes(me, &details.on_miss, lanes & attack.evaded, inputs);
            }
            self.apply_answer_outcomes(me.foe(), &defender.answers, attack.answer);
            if let Some(reaction) = attack.reaction {
                self.apply_answer_outcomes(me.foe(), &defender.reactions, reaction);
            }
            attack.result.hit | (works & !attacks)
        })
    }

    /// Applies the outcomes of a defence or a reaction that has worked, and queues its reply.
    #[inline(always)]
    fn apply_answer_outcomes(
        &mut self,
        seat: Seat,
        rows: &RowTables,
        PaidAnswer { chosen, result, is_made }: PaidAnswer<S>,
    ) {
        sub_step!(self, {
            let inputs = &mut self.no_inputs();
            let mut with_outcomes = result.hit & chosen.rare_tags.has(rare_tag::HAS_OUTCOMES);
            self.run_hooks(seat, &rows.when_used, chosen.pick, is_made, inputs);
            while let Some((row, lanes)) = with_outcomes.take_alike(chosen.pick.index) {
                let details = &rows.details[row];
                self.apply_outcomes(seat, &details.on_success, lanes, inputs);
                if let Some(reply) = &details.reply {
                    let link = reply.get(Pick::new(self.state[Incoming], false));
                    self.state[seat.reply()].set(lanes, link);
                }
            }
        })
    }
}
