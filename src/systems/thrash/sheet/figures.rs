//! A maneuver's figures in one fighter's hands: modifiers applied, and proved to fit the kernel.

use super::Draft;
use super::repertoire::Learned;
use crate::input::MOST;
use crate::systems::section::{Entry, Status};
use crate::systems::thrash::catalogue::{Category, Effect, Modifier, Role};
use crate::systems::thrash::fighter::{Attack, Fighter, Guard, Run, Technique};

/// The most that Accuracy, APs, Move or range can come to.
const MOST_SMALL: i16 = 999;

impl<'a> Learned<'a> {
    fn active_modifiers(&self) -> impl Iterator<Item = &'a Modifier> {
        self.modifiers.iter().copied().filter(|modifier| modifier.status() == Status::Simulated)
    }
}

impl Draft<'_> {
    pub(super) fn teach(&mut self, fighter: &mut Fighter, repertoire: &[Learned]) {
        let mut step_prices = Vec::new();
        for learned in repertoire {
            let maneuver = learned.maneuver;
            let fitted = match maneuver.role() {
                Role::Attack => self.attack(learned).map(|attack| fighter.attacks.push(attack)),
                Role::Defense(kind) => self
                    .technique(learned)
                    .map(|technique| fighter.defenses.push(Guard { technique, kind })),
                Role::Step => {
                    step_prices.push(maneuver.ap);
                    continue;
                }
                Role::Run => {
                    fighter.runs.push(Run { ap: maneuver.ap, hexes: maneuver.hexes });
                    continue;
                }
            };
            if fitted.is_none() {
                let message = format!("the modifiers take {} beyond the limits", learned.name());
                let remedy = "keep Accuracy, APs and Move within 999, Chi and flat damage within 9999, and dice to 100";
                self.refuse(learned.listed.unwrap_or(self.build.name.span), message, remedy);
            }
        }
        match step_prices.into_iter().min() {
            Some(price) => fighter.step_ap = price,
            None => {
                let span =
                    self.build.without.first().map_or(self.build.name.span, |name| name.span);
                self.refuse(
                    span,
                    "the build has no way to move one hex".to_owned(),
                    "keep a maneuver with the effect `step`",
                );
            }
        }
    }

    fn technique(&self, learned: &Learned) -> Option<Technique> {
        let (maneuver, min_ap) = (learned.maneuver, self.catalogue.rules.min_ap);
        let total = |base: i16, change: fn(&Modifier) -> i16, least: i16, most: i16| {
            let total = i32::from(base)
                + learned.active_modifiers().map(change).map(i32::from).sum::<i32>();
            i16::try_from(total.max(least.into()))
                .ok()
                .filter(|total| (-most..=most).contains(total))
        };
        // A defence is not an action, so the catalogue may price it lower.
        let least_ap =
            if maneuver.role() == Role::Attack { min_ap } else { min_ap.min(maneuver.ap) };
        let least_hexes =
            learned.active_modifiers().map(|modifier| modifier.min_move).fold(0, i16::max);
        Some(Technique {
            name: learned.name(),
            notation: learned.notation(),
            base: maneuver.name.value.clone(),
            category: maneuver.category,
            accuracy: total(
                maneuver.accuracy.unwrap_or(0),
                |modifier| modifier.accuracy,
                -MOST,
                MOST_SMALL,
            )?,
            barred: self.barred_in_stances(maneuver),
            ap: total(maneuver.ap, |modifier| modifier.ap, least_ap, MOST_SMALL)?,
            chi: total(maneuver.chi, |modifier| modifier.chi, 0, MOST)?,
            hexes: total(maneuver.hexes, |modifier| modifier.hexes, least_hexes, MOST_SMALL)?,
        })
    }

    fn attack(&self, learned: &Learned) -> Option<Attack> {
        let maneuver = learned.maneuver;
        let mut effects = maneuver.effects.clone();
        effects.extend(learned.active_modifiers().flat_map(|modifier| &modifier.effects));
        effects.extend((maneuver.category == Category::Grappling).then_some(Effect::Grapple));
        effects.sort();
        effects.dedup();

        let mut extras = learned.active_modifiers().filter_map(|modifier| modifier.damage.as_ref());
        let damage = match &maneuver.damage {
            Some(roll) => Some(extras.try_fold(roll.clone(), |sum, extra| sum.plus(extra))?),
            None => None,
        };
        let damage_bonus = match maneuver.category {
            _ if effects.contains(&Effect::NoDamageBonus) => 0,
            Category::Focus => self.attributes.focus - self.catalogue.rules.damage_bonus_base,
            _ => self.attributes.strength - self.catalogue.rules.damage_bonus_base,
        };
        Some(Attack {
            technique: self.technique(learned)?,
            damage,
            damage_bonus,
            range: self.range(learned),
            max_distance: maneuver.max_distance,
            effects,
        })
    }

    /// Where modifiers replace the range, the shortest holds. Then it is multiplied and divided.
    fn range(&self, learned: &Learned) -> i16 {
        let replacements =
            learned.active_modifiers().filter_map(|modifier| modifier.range.as_ref());
        let replaced = replacements.map(|range| range.value(&self.attributes)).min();
        let base =
            replaced.or(learned.maneuver.range.as_ref().map(|range| range.value(&self.attributes)));
        let multiples: i64 =
            learned.active_modifiers().map(|modifier| i64::from(modifier.range_multiples)).sum();
        let divisors = learned.active_modifiers().filter_map(|modifier| modifier.range_divisor);
        let range =
            divisors.fold(base.unwrap_or(0) * (1 + multiples), |range, by| range / i64::from(by));
        // No arena is this wide.
        range.min(MOST_SMALL.into()) as i16
    }
}
