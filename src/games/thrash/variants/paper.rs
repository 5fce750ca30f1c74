//! The exact mean damage of an attack for each AP, found by convolving its dice.

use crate::games::Paper;
use crate::games::common::distribution::Distribution;
use crate::games::common::formula::Viewpoint;
use crate::games::common::notation::Roll;
use crate::games::thrash::catalogue::{Dials, Effect, Kind, MultiSoak, Role};
use crate::games::thrash::fighter::Fighter;
use crate::games::thrash::technique::{SizedEffect, Technique};

/// The most totals that a sum of several hits may have. Beyond it, each hit is soaked by itself.
const MAX_TOTALS: usize = 10_000;

/// An attack on a fighter who has no armor, with nobody charged up and no condition in play.
struct ExactAttack<'a> {
    attack: &'a Technique,
    defender: &'a Fighter,
    rules: &'a Dials,
    first: Distribution,
    /// The damage of each hit after the first, and their number.
    later: Distribution,
    later_hits: i32,
}

/// Works out an attack's own damage, stun included. There is no result for an attack that has no
/// fixed price in APs, or that is not one strike of plain damage.
pub fn work_out(
    attack: &Technique,
    [attacker, defender]: [&Fighter; 2],
    rules: &Dials,
) -> Option<Paper> {
    // The sums below take each die to be rolled once, with every face alike.
    if attack
        .effects()
        .any(|it| matches!(it, Effect::KeepHigher | Effect::KeepLower | Effect::Critical(_)))
    {
        return None;
    }
    let is_unsupported =
        |effect: &Effect| matches!(effect, Effect::AllAps | Effect::Check(_) | Effect::Spirit);
    if attack.role != Role::Attack
        || !attack.rest.is_empty()
        || attack.effects().any(is_unsupported)
    {
        return None;
    }
    let with_bonus = |roll: &Roll| {
        let bonus = i32::from(attack.damage_bonus);
        Distribution::of(roll).map(|sum| (sum + bonus).max(rules.min_damage.into()))
    };
    let mut rolls = [attack.first_damage()?, attack.later_damage()?].map(with_bonus);
    let mut hits = 1;
    let mut is_summed = rules.multi_soak == MultiSoak::Once && !attack.has(Effect::Paired);
    for SizedEffect { effect, size } in &attack.figures.effects {
        let viewpoint =
            Viewpoint { foe: &defender.scope, size: *size, ..attacker.scope.viewpoint() };
        let min = i32::from(rules.min_damage);
        match effect {
            Effect::Hits(times) => hits += i32::from(times.value(viewpoint).clamp(1, 99)) - 1,
            Effect::DamagePercent(percent) => {
                rolls = rolls.map(|roll| roll.map(|it| (it * i32::from(*percent) / 100).max(min)))
            }
            Effect::Split(split) if split.into.value(viewpoint) > 1 => {
                let parts = i32::from(split.into.value(viewpoint).min(99));
                hits += parts - 1;
                is_summed = false;
                let part = rolls[0].map(|whole| (whole / parts + i32::from(split.each)).max(min));
                rolls = [part.clone(), part];
            }
            _ => {}
        }
    }
    let [mut first, later] = rolls;
    if is_summed && first.outcomes() * (hits as usize) < MAX_TOTALS {
        first = (1..hits).fold(first, |sum, _| sum.plus(&later));
        hits = 1;
    }

    let exact = ExactAttack { attack, defender, rules, first, later, later_hits: hits - 1 };
    let undefended = exact.taken_of_first(0) + exact.taken_of_later(0);
    let defenses =
        defender.techniques.iter().filter(|it| it.role == Role::Defense && it.needs.is_empty());
    let defended = defenses.filter_map(|it| exact.against(it, attacker)).fold(undefended, f64::min);
    let times = if attack.has(Effect::Double) { 2.0 } else { 1.0 };
    let per_ap = |damage: f64| times * damage / f64::from(attack.figures.ap.max(1));
    Some(Paper { undefended: per_ap(undefended), defended: per_ap(defended) })
}

impl ExactAttack<'_> {
    fn taken_of_first(&self, parry: i32) -> f64 {
        self.taken(&self.first, parry)
    }

    fn taken_of_later(&self, parry: i32) -> f64 {
        f64::from(self.later_hits) * self.taken(&self.later, parry)
    }

    /// The mean damage of one hit, when this much of it is parried.
    fn taken(&self, roll: &Distribution, parry: i32) -> f64 {
        let Dials { die, soak_divisor, soak_floor, .. } = *self.rules;
        let soak = |face: i16| match self.attack.has(Effect::Unsoakable) {
            true => 0,
            false => i32::from((face + self.defender.soak).max(0) / soak_divisor),
        };
        let with_soak = |soak: i32| -> f64 {
            roll.iter()
                .map(|(rolled, chance)| {
                    chance * f64::from((rolled - parry - soak).max(soak_floor.into()))
                })
                .sum()
        };
        (1..=die).map(soak).map(with_soak).sum::<f64>() / f64::from(die)
    }

    /// The mean damage if this defence is always tried, where it can be.
    fn against(&self, defense: &Technique, attacker: &Fighter) -> Option<f64> {
        let attack = self.attack;
        let die = i32::from(self.rules.die);
        let parries = defense.has(Effect::Parry);
        let blocks = defense.has(Effect::Block);
        let meets = !(attack.is(Kind::Grapple) || attack.has(Effect::Unparriable));
        let can_answer = defense.has(Effect::Evade)
            || (parries || blocks) && meets
            || defense.has(Effect::FendOff) && attack.is(Kind::Grapple);
        if !can_answer
            || attack.has(Effect::Undefendable)
            || defense.against.as_ref().is_some_and(|it| !attack.fits(it))
        {
            return None;
        }
        let bonus = |technique: &Technique, fighter: &Fighter| {
            let barred = if technique.barred[0] { self.rules.barred_penalty } else { 0 };
            i32::from(
                technique.skill.as_ref().unwrap_or(&fighter.stances[0]).skill
                    + technique.figures.accuracy
                    - barred,
            )
        };
        let penalty = attack.effects().map(|effect| match *effect {
            Effect::DefensePenalty(penalty) => i32::from(penalty),
            Effect::ParryPenalty(penalty) if parries || blocks => i32::from(penalty),
            _ => 0,
        });
        let defense_bonus = bonus(defense, self.defender) - penalty.sum::<i32>();
        let full = self.taken_of_first(0) + self.taken_of_later(0);
        let is_paired = attack.has(Effect::Paired);
        let with_face = |face: i32| {
            let total = face + defense_bonus;
            let works =
                f64::from((total - 1 - bonus(attack, attacker)).clamp(0, die)) / f64::from(die);
            // A parry stops only half as much of a melee weapon's damage.
            let divisor = if attack.is(Kind::Melee) { 2 } else { 1 };
            let parry = total.max(0) / divisor;
            let parried = || {
                self.taken_of_first(parry) + self.taken_of_later(if is_paired { 0 } else { parry })
            };
            let if_it_works = if parries {
                parried()
            } else if blocks && is_paired {
                self.taken_of_later(0)
            } else {
                0.0
            };
            let if_not = if parries && self.rules.failed_parry_reduces { parried() } else { full };
            works * if_it_works + (1.0 - works) * if_not
        };
        Some((1..=die).map(with_face).sum::<f64>() / f64::from(die))
    }
}
