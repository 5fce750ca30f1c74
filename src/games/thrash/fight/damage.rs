//! Damage, from the dice to the Health lost and the Rage gained.

use super::action::ChosenRow;
use super::attack::{DefenseResult, Mitigation};
use super::body::{CompiledDamper, DamageSplit, rare_tag, tag};
use super::state::Seat;
use super::state::Stat::{Chi, Health, Hurt, Rage, Reserve, Stun};
use super::{Event, FightStep, RareRule, sub_step};
use crate::engine::{ActionResult, Referee};
use crate::games::thrash::catalogue::{MultiSoak, Stock};
use crate::input::MAX_NUMBER;
use crate::simd::{Isa, Lanes, Mask, Operand, Pick};

/// The damage that an attack did, summed over its hits.
#[derive(Clone, Copy)]
pub(super) struct DamageDealt<S: Isa> {
    pub connects: Mask<S>,
    pub rolled: Lanes<S>,
    pub taken: Lanes<S>,
    /// The Health removed.
    pub damage: Lanes<S>,
    pub overkill: Lanes<S>,
    pub stun: Lanes<S>,
}

/// The damage of one hit, before it is soaked.
#[derive(Clone, Copy)]
struct PendingDamage<S: Isa> {
    lanes: Mask<S>,
    /// The damage as it was rolled, which feeds Rage.
    rolled: Lanes<S>,
    /// What is left of it after reactions and conditions.
    force: Lanes<S>,
    parry: Lanes<S>,
    brace: Lanes<S>,
    blocked: Mask<S>,
}

impl<S: Isa, R: Referee<S, Event>> FightStep<'_, S, R> {
    /// Attack 4 to 6: rolls, soaks and deals the damage of each of an attack's hits.
    #[inline(always)]
    pub(super) fn strike(
        &mut self,
        me: Seat,
        blow: ChosenRow<S>,
        defense_result: &DefenseResult<S>,
        mitigation: Mitigation<S>,
    ) -> DamageDealt<S> {
        sub_step!(self, {
            let &DefenseResult { hit, parried, blocked, clashed, reduction, .. } = defense_result;
            let lanes = (hit | parried | blocked | clashed) & blow.tags.has(tag::DAMAGING);
            let rolled = self.roll_damage(me, blow, false, lanes);
            let mut hit = PendingDamage {
                lanes,
                rolled,
                force: rolled,
                parry: reduction,
                brace: mitigation.soak,
                blocked,
            };
            if !self.uses(RareRule::Effects) {
                return self.land(me, blow, hit);
            }

            if clashed.any() {
                self.clash(me, defense_result, &mut hit);
            }
            let mut hits_left = self.body(me).attack_tables.more_hits.get(blow.pick);
            let mut unsoaked = self.zero();
            let soaks_once =
                Mask::everywhere(self.referee.isa(), self.rules.multi_soak == MultiSoak::Once);
            let waits = soaks_once & !blow.rare_tags.has(rare_tag::PAIRED | rare_tag::SPLIT);
            let mut dealt = self.no_damage();
            while hit.lanes.any() {
                unsoaked = (unsoaked + hit.rolled.min(MAX_NUMBER)).min(MAX_NUMBER);
                let lands = hit.lanes & !(waits & hits_left.above(0));
                let force = self.dampen(me.foe(), blow.pick, unsoaked, mitigation.halved, lands);
                let more = self.land(
                    me,
                    blow,
                    PendingDamage { lanes: lands, rolled: unsoaked.when(lands), force, ..hit },
                );
                dealt.add(more);
                unsoaked = unsoaked.unless(lands);

                hit.lanes = hit.lanes & hits_left.above(0) & self.stands(me.foe());
                hits_left -= 1;
                // Only the first of two paired strikes can be parried or blocked.
                let paired = blow.rare_tags.has(rare_tag::PAIRED);
                hit.parry = hit.parry.unless(paired);
                hit.blocked = hit.blocked & !paired;
                let rolls_anew = hit.lanes & !blow.rare_tags.has(rare_tag::SPLIT);
                if rolls_anew.any() {
                    hit.rolled.set(rolls_anew, self.roll_damage(me, blow, true, rolls_anew));
                }
            }
            dealt
        })
    }

    /// Attack 4: gives the rolled damage of an attack's first hit, or of a later one.
    #[inline(always)]
    fn roll_damage(
        &mut self,
        me: Seat,
        blow: ChosenRow<S>,
        is_later: bool,
        lanes: Mask<S>,
    ) -> Lanes<S> {
        sub_step!(self, {
            let body = self.body(me);
            let pick = blow.pick;
            let tables = &body.attack_tables;
            let dice = if is_later { &tables.later_hits } else { &tables.first_hit };
            let mut sum = dice.flat.get(pick) + self.roll_die(dice.first_die.get(pick), lanes);
            for die in &dice.more_dice {
                sum += self.roll_die(die.get(pick), lanes);
            }
            if self.uses(RareRule::SpecialRolls) {
                sum = self.add_critical_dice(dice, blow, sum, lanes);
            }
            let mut extra = self.zero();
            if self.uses(RareRule::Effects) {
                extra = self.modifier_sum(&body.actions.modifiers.damage, pick);
                for die in &body.actions.modifiers.dice {
                    let applies = lanes & self.state[die.step_count.stacks].above(0);
                    let sides = die.by_row.get(pick);
                    extra += self
                        .referee
                        .roll(applies & sides.above(0), sides)
                        .when(applies & sides.above(0));
                    extra = extra.min(MAX_NUMBER);
                }
            }
            let whole = self.finish_damage(me, blow, sum + extra);
            let charged = self.has_charge_bonus(me, blow);
            self.referee.tell(lanes, |lane| Event::RollsDamage {
                seat: me,
                row: pick.index[lane],
                is_later,
                charged: charged.is_set(lane),
                extra: extra[lane],
                rolled: whole[lane],
            });
            if self.uses(RareRule::Effects) {
                let whole = self.double_damage(me, whole.min(MAX_NUMBER), lanes);
                let whole = self.add_active_chi(me, whole, lanes);
                return self.scale_damage(me, blow, whole, lanes).when(lanes);
            }
            if self.uses(RareRule::EpicBattle) {
                return self.scale_damage(me, blow, whole.min(MAX_NUMBER), lanes).when(lanes);
            }
            whole.when(lanes)
        })
    }

    #[inline(always)]
    pub(super) fn roll_die(&mut self, sides: Lanes<S>, lanes: Mask<S>) -> Lanes<S> {
        let wanted = lanes & sides.above(0);
        let face = self.referee.roll(wanted, sides.max(1));
        self.referee.tell(wanted, |lane| Event::Die { face: face[lane] });
        face.when(wanted)
    }

    #[inline(always)]
    fn has_charge_bonus(&self, me: Seat, blow: ChosenRow<S>) -> Mask<S> {
        let charged = self.is_charged(me);
        if self.uses(RareRule::Effects) {
            charged & !blow.rare_tags.has(rare_tag::SUPER)
        } else {
            charged
        }
    }

    #[inline(always)]
    pub(super) fn finish_damage(&self, me: Seat, blow: ChosenRow<S>, sum: Lanes<S>) -> Lanes<S> {
        (sum + self.has_charge_bonus(me, blow).then(self.rules.charged_damage))
            .max(self.rules.min_damage)
    }

    #[inline(always)]
    fn double_damage(&mut self, me: Seat, whole: Lanes<S>, lanes: Mask<S>) -> Lanes<S> {
        let doublings = &self.body(me).condition_effects.doublings;
        let mut left = self.flat_modifier_sum(doublings).when(lanes);
        let mut rolled = whole;
        while !doublings.is_empty() && left.above(0).any() {
            rolled.set(left.above(0), (rolled + rolled).min(MAX_NUMBER));
            left -= 1;
        }
        self.tell_of_scaling(lanes, whole, rolled);
        rolled
    }

    #[inline(always)]
    fn scale_damage(
        &mut self,
        me: Seat,
        blow: ChosenRow<S>,
        whole: Lanes<S>,
        lanes: Mask<S>,
    ) -> Lanes<S> {
        let mut rolled = whole;
        let times = self.rules.epic_damage;
        if self.uses(RareRule::EpicBattle) {
            rolled.set(self.is_charged(me), whole.min(MAX_NUMBER / times) * times);
        }
        let mut left = lanes & blow.rare_tags.has(rare_tag::SCALED | rare_tag::SPLIT);
        while let Some((row, alike)) = left.take_alike(blow.pick.index) {
            let details = &self.body(me).actions.details[row];
            let mut part = self.percent(rolled, details.percent);
            if let Some(DamageSplit { parts, each }) = details.split {
                part = parts.divide(part) + each;
            }
            rolled.set(alike & whole.above(0), part.max(self.rules.min_damage));
        }
        self.tell_of_scaling(lanes, whole, rolled);
        rolled
    }

    /// Gives the damage that is left after Roll With Impact, and after the conditions that lessen
    /// it.
    #[inline(always)]
    fn dampen(
        &mut self,
        foe: Seat,
        pick: Pick<S>,
        rolled: Lanes<S>,
        halved: Mask<S>,
        lanes: Mask<S>,
    ) -> Lanes<S> {
        let mut force = halved.select(rolled >> 1, rolled);
        for CompiledDamper { stacks, rows, percent } in &self.body(foe).condition_effects.dampers {
            let applies = self.state[*stacks].above(0) & rows.get(pick).above(0);
            force.set(applies, self.percent(force, *percent));
        }
        self.tell_of_scaling(lanes, rolled, force);
        force
    }

    #[inline(always)]
    fn tell_of_scaling(&mut self, lanes: Mask<S>, from: Lanes<S>, to: Lanes<S>) {
        self.referee.tell(lanes & !from.equals(to), |lane| Event::Scales {
            from: from[lane],
            to: to[lane],
        });
    }

    #[inline(always)]
    pub(super) fn percent(&self, figure: Lanes<S>, percent: impl Operand<S>) -> Lanes<S> {
        let hundreds = self.matchup.hundred.divide(figure);
        hundreds * percent + self.matchup.hundred.divide((figure - hundreds * 100) * percent)
    }

    /// Resolves two blasts that meet. One that is strong enough goes on at half its damage.
    /// Otherwise both are lost.
    #[inline(always)]
    fn clash(&mut self, me: Seat, defense_result: &DefenseResult<S>, hit: &mut PendingDamage<S>) {
        sub_step!(self, {
            let foe = me.foe();
            let answer = defense_result.answer.chosen;
            let ratio = self.rules.clash_ratio;
            let mut left = defense_result.clashed & hit.lanes;
            while let Some((row, lanes)) = left.take_alike(answer.pick.index) {
                let details = &self.body(foe).answers.details[row];
                let Some(blast) = &details.clash else { continue };
                let own = self.roll_formula(foe, blast, lanes, &self.no_inputs());
                let own =
                    self.with_active_chi(foe, self.finish_damage(foe, answer, own).min(MAX_NUMBER));
                let theirs = hit.rolled;
                self.referee.tell(lanes, |lane| Event::Clash { rolled: [theirs[lane], own[lane]] });
                let breaks_through = theirs.at_least(own * ratio) & theirs.above(own);
                hit.rolled.set(lanes, theirs >> 1);
                hit.lanes = hit.lanes & !(lanes & !breaks_through);
                self.deal_direct_damage(
                    foe,
                    (own >> 1).max(self.rules.min_damage),
                    lanes & own.at_least(theirs * ratio) & own.above(theirs),
                    details.tally_row,
                );
            }
        })
    }

    /// Deals damage that comes from no attack. It is soaked as usual.
    #[inline(always)]
    pub(super) fn deal_direct_damage(
        &mut self,
        me: Seat,
        rolled: Lanes<S>,
        lanes: Mask<S>,
        tally_row: usize,
    ) {
        let lanes = lanes & self.stands(me.foe());
        let zero = self.zero();
        if lanes.any() {
            let rolled = rolled.when(lanes);
            let blow = ChosenRow { pick: Pick::new(zero, false), tags: zero, rare_tags: zero };
            let hit = PendingDamage {
                lanes,
                rolled,
                force: rolled,
                parry: zero,
                brace: zero,
                blocked: self.nowhere(),
            };
            let DamageDealt { damage, overkill, .. } = self.land(me, blow, hit);
            let result =
                ActionResult { damage, overkill, ..ActionResult::nothing(self.referee.isa()) };
            self.referee.count_more(tally_row, lanes, result);
        }
    }

    /// Attack 5: rolls the soak, and gives the damage taken.
    #[inline(always)]
    fn soak(&mut self, foe: Seat, blow: ChosenRow<S>, hit: PendingDamage<S>) -> Lanes<S> {
        let defender = self.body(foe);
        let mut lanes = hit.lanes & !hit.blocked;
        if self.uses(RareRule::ActiveChi) {
            lanes = lanes & hit.rolled.above(0);
        }
        let soaks = lanes & !blow.tags.has(tag::UNSOAKABLE);
        let mut bonus = self.zero() + defender.fighter.soak;
        if self.uses(RareRule::Effects) {
            bonus += hit.brace + self.soak_from_conditions(foe, blow.pick);
            let damages_chi = blow.rare_tags.has(rare_tag::SPIRIT);
            bonus += self.armor(foe, blow.pick, soaks & !damages_chi);
            bonus.set(damages_chi, defender.fighter.will);
        }
        let follows_damage =
            !self.uses(RareRule::Effects) && self.body(foe.foe()).attack_tables.leaves_a_die;
        let die = self.referee.roll_on_if(follows_damage, soaks, self.rules.die);
        let soaked = self.matchup.soak_divisor.divide((die + bonus).max(0)).when(soaks);
        let taken = (hit.force - hit.parry - soaked).max(self.rules.soak_floor).when(lanes);
        self.referee.tell(lanes, |lane| Event::Soaks {
            seat: foe,
            die: soaks.is_set(lane).then(|| die[lane]),
            bonus: bonus[lane],
            rolled: hit.force[lane],
            parry: hit.parry[lane],
            soaked: soaked[lane],
            taken: taken[lane],
        });
        taken
    }

    #[inline(always)]
    fn armor(&mut self, seat: Seat, pick: Pick<S>, lanes: Mask<S>) -> Lanes<S> {
        let body = self.body(seat);
        let (Some(by_row), Some(rating)) = (&body.condition_effects.armor, body.fighter.armor)
        else {
            return self.zero();
        };
        let bonus = by_row.get(pick);
        let lanes = lanes & bonus.above(0);
        let die = self.referee.roll(lanes, self.rules.die);
        let bonus = bonus.when(lanes & die.at_most(rating.coverage));
        self.referee.tell(lanes, |lane| Event::Armor { seat, die: die[lane], bonus: bonus[lane] });
        bonus
    }

    /// Attack 5 and 6: soaks one hit, takes off the Health and adds the Rage.
    #[inline(always)]
    fn land(&mut self, me: Seat, blow: ChosenRow<S>, hit: PendingDamage<S>) -> DamageDealt<S> {
        sub_step!(self, {
            let foe = me.foe();
            let lanes = hit.lanes;
            let taken = self.soak(foe, blow, hit);
            let was_charged = self.is_charged(foe);
            let mut wound = taken;
            let mut stun = self.zero();
            let mut rage = hit.rolled;
            if self.uses(RareRule::Effects) {
                let damages_chi = lanes & blow.rare_tags.has(rare_tag::SPIRIT);
                stun = taken.when(blow.rare_tags.has(rare_tag::STUN) & !damages_chi);
                wound = (taken - stun).unless(damages_chi);
                let body = &mut self.state[foe];
                body[Stun] = (body[Stun] + stun).min(MAX_NUMBER + 1);
                body[Hurt] = (body[Hurt] + stun).min(MAX_NUMBER + 1);
                if damages_chi.any() {
                    self.restock(foe, Stock::Chi, self.state[foe][Chi] - taken, damages_chi);
                }
                rage = self.rage_from(me, hit);
                self.draw_on_reserve(foe, lanes & wound.at_least(self.state[foe][Health]));
            }
            let body = &mut self.state[foe];
            let damage = wound.min(body[Health]);
            body[Health] -= damage;
            body[Hurt] += damage;
            body[Rage] = body[Rage].saturating_add(rage).min(MAX_NUMBER.min(S::MAX));

            let body = &self.state[foe];
            let charges = self.is_charged(foe) & !was_charged;
            self.referee.tell(lanes, |lane| Event::Wounded {
                seat: foe,
                removed: damage[lane],
                health: body[Health][lane],
                stun: body[Stun][lane],
                rage: body[Rage][lane],
                charges_up: charges.is_set(lane),
            });
            DamageDealt {
                connects: lanes,
                rolled: hit.rolled,
                taken,
                damage,
                overkill: wound - damage,
                stun,
            }
        })
    }

    /// Gives a body that is about to be knocked out its reserve of Health, if it has enough Chi.
    /// This happens once in a fight.
    #[inline(always)]
    fn draw_on_reserve(&mut self, seat: Seat, lanes: Mask<S>) {
        let Some(reserve) = self.body(seat).fighter.reserve else { return };
        let own = &mut self.state[seat];
        let lanes = lanes & own[Chi].at_least(reserve.least_chi) & own[Reserve].above(0);
        let health = (own[Health] + own[Reserve]).min(MAX_NUMBER);
        own[Reserve] = own[Reserve].unless(lanes);
        self.referee.tell(lanes, |_| Event::DrawsOnReserve { seat });
        self.transfer(seat, health, lanes);
    }

    /// Gives the defender's Rage from a hit. An attacker with Inverse Rage gains theirs here.
    #[inline(always)]
    fn rage_from(&mut self, me: Seat, hit: PendingDamage<S>) -> Lanes<S> {
        let attacker_gain = self.rage_gain(me, hit, true);
        let defender_gain = self.rage_gain(me.foe(), hit, false);
        if self.body(me).fighter.rage_traits.is_inverse {
            self.restock(me, Stock::Rage, self.state[me][Rage] + attacker_gain, hit.lanes);
        }
        defender_gain
    }

    /// A body gains Rage from the hits that it takes or, with Inverse Rage, from those that it
    /// deals.
    #[inline(always)]
    fn rage_gain(&mut self, seat: Seat, hit: PendingDamage<S>, is_attacker: bool) -> Lanes<S> {
        let body = self.body(seat);
        if body.fighter.rage_traits.is_inverse != is_attacker
            || body.fighter.rage_traits.has_no_rage
        {
            return self.zero();
        }
        let Some(resistance) = &body.rage_resistance else { return hit.rolled };
        let resisted = self.roll_formula(seat, resistance, hit.lanes, &self.no_inputs());
        (hit.rolled - resisted.max(0)).max(hit.rolled.min(1)).when(hit.lanes)
    }

    #[inline(always)]
    fn no_damage(&self) -> DamageDealt<S> {
        let zero = self.zero();
        DamageDealt {
            connects: self.nowhere(),
            rolled: zero,
            taken: zero,
            damage: zero,
            overkill: zero,
            stun: zero,
        }
    }
}

impl<S: Isa> DamageDealt<S> {
    #[inline(always)]
    fn add(&mut self, more: DamageDealt<S>) {
        self.connects = self.connects | more.connects;
        self.rolled = (self.rolled + more.rolled).min(MAX_NUMBER);
        self.taken = (self.taken + more.taken).min(MAX_NUMBER);
        self.damage += more.damage;
        self.overkill += more.overkill;
        self.stun += more.stun;
    }
}
