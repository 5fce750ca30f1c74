//! The kinds of use that can have each figure and each effect of a maneuver.

use super::{Category, Effect, Maneuver, Placement, Role, Use};
use crate::games::common::keys;

/// Some of the uses that maneuvers have.
pub type Uses = keys::Kind<Profile>;

/// What decides the figures and effects that count for one use of a maneuver.
#[derive(Clone, Default)]
pub struct Profile {
    pub role: Role,
    pub category: Category,
    pub effects: Vec<Effect>,
    pub has_damage: bool,
    /// It is made with a melee weapon, whose skill it rolls.
    pub wields: bool,
    /// It is the attack with which a defence replies.
    pub is_reply: bool,
    /// One of its formulas names `range`.
    pub names_range: bool,
}

impl Profile {
    pub fn of(maneuver: &Maneuver, one: &Use) -> Profile {
        Profile {
            role: maneuver.role(one),
            category: maneuver.category,
            effects: one.effects().to_vec(),
            has_damage: one.damage.is_some() || maneuver.as_punch.is_some(),
            wields: !maneuver.wields.is_empty(),
            ..Profile::default()
        }
    }

    /// The attack that it replies with, if it is a defence that strikes back.
    pub fn reply(&self) -> Option<Profile> {
        let effects = self.effects.iter().rev().find_map(|effect| {
            if let Effect::Counter(inner) = effect {
                Some([inner, &[Effect::Undefendable][..]].concat())
            } else if let Effect::Counterattack(inner) = effect {
                Some(inner.clone())
            } else {
                None
            }
        })?;
        Some(Profile { role: Role::Attack, effects, is_reply: true, ..self.clone() })
    }

    /// Whether `effect` counts, when it is among those that a modifier or a trait adds to this use.
    pub fn can_gain(&self, effect: &Effect, added: &[Effect]) -> bool {
        let goes_to_reply = ANSWER.has(self) && effect.placement() != Placement::AnyUse;
        let host = if goes_to_reply { self.reply() } else { Some(self.clone()) };
        host.is_some_and(|mut host| {
            host.effects.extend_from_slice(added);
            holders_of(effect).has(&host)
        })
    }

    fn has(&self, effect: Effect) -> bool {
        self.effects.contains(&effect)
    }

    fn strikes(&self) -> bool {
        matches!(self.role, Role::Attack | Role::Rider)
    }

    fn count(&self, is_wanted: fn(&Effect) -> bool) -> usize {
        self.effects.iter().filter(|effect| is_wanted(effect)).count()
    }

    /// A rider has the damage of the maneuver that it is added to.
    fn damages(&self) -> bool {
        let later = self.count(|it| matches!(it, Effect::Sustain(it) if it.damage.is_some()));
        self.role == Role::Rider || self.strikes() && (self.has_damage || later > 0)
    }

    fn is_rolled(&self) -> bool {
        matches!(self.role, Role::Attack | Role::Defense) || self.has(Effect::Halve)
    }
}

fn is_reply(effect: &Effect) -> bool {
    use Effect::*;
    matches!(effect, Counter(_) | Counterattack(_) | Reflect(_) | FollowUp(_))
}

pub const ROLLED: Uses =
    Uses::new("an attack, a rider, a defence, or a reaction with `halve`", |it| {
        it.is_rolled() || it.role == Role::Rider
    });
pub const ROLLED_WITH_STYLE: Uses =
    Uses::new("an attack or a defence that is rolled without a weapon", |it| {
        it.is_rolled() && !it.wields
    });
pub const PRICED_IN_APS: Uses =
    Uses::new("a maneuver that is used, and does not take `all-aps` without `no-debt`", |it| {
        let takes_all = it.has(Effect::AllAps) && !it.has(Effect::NoDebt);
        it.role != Role::Passive && (it.role == Role::Rider || !takes_all)
    });
pub const PLAYED: Uses = Uses::new("an action, a rider, a defence or a reaction", |it| {
    !matches!(it.role, Role::Step | Role::Run | Role::Passive)
});
pub const LISTED: Uses =
    Uses::new("an action, a defence or a reaction", |it| PLAYED.has(it) && it.role != Role::Rider);
pub const HURTING: Uses =
    Uses::new("an attack, a rider, or a defence that counters or clashes", |it| {
        it.strikes() || it.reply().is_some() || it.has(Effect::Clash)
    });
/// Damage is added only to a use that has some.
pub const WITH_DAMAGE: Uses =
    Uses::new("what changes a maneuver that has `damage`", |it| HURTING.has(it) && it.has_damage);
pub const MOVING: Uses = Uses::new("an attack, a rider, a defence, a step or a run", |it| {
    !matches!(it.role, Role::Solo | Role::Reaction | Role::Passive)
});
pub const REACHING: Uses =
    Uses::new("an attack, a rider, a counter, or a maneuver with `range` in a formula", |it| {
        it.strikes() || it.reply().is_some() || it.names_range
    });
pub const AIMED: Uses = Uses::new("an attack, or a defence that strikes back", |it| {
    let reflects = it.count(|effect| matches!(effect, Effect::Reflect(_))) > 0;
    it.role == Role::Attack || it.reply().is_some() || reflects
});
pub const ANSWER: Uses =
    Uses::new("a defence or a reaction", |it| matches!(it.role, Role::Defense | Role::Reaction));
pub const RIDER: Uses = Uses::new("a rider", |it| it.role == Role::Rider);

/// The uses for which an effect counts, beside the others that they have.
pub fn holders_of(effect: &Effect) -> Uses {
    use Effect::*;
    if is_reply(effect) {
        Uses::new("a defence with no other counter, reflection or follow-up", |it| {
            it.count(is_reply) == 1
        })
    } else if matches!(effect, Check(_)) {
        Uses::new("a maneuver with no other `check`", |it| {
            PLAYED.has(it) && it.count(|effect| matches!(effect, Check(_))) == 1
        })
    } else if matches!(effect, KeepHigher | KeepLower) {
        Uses::new("an attack, a defence, a rider, or a maneuver with a `check`", |it| {
            matches!(it.role, Role::Attack | Role::Defense | Role::Rider)
                || it.count(|effect| matches!(effect, Check(_))) > 0
        })
    } else if *effect == Committed {
        Uses::new("a defence that is not `unfailing`", |it| !it.has(Unfailing))
    } else if *effect == FixedAp {
        Uses::new("a rider, or a Weapons maneuver that `wields`", |it| {
            it.role == Role::Rider || it.wields && it.category == Category::Weapons && !it.is_reply
        })
    } else if *effect == NoDebt {
        Uses::new("an action or a rider", |it| {
            matches!(it.role, Role::Attack | Role::Solo | Role::Rider) && !it.is_reply
        })
    } else if matches!(effect, Unsoakable | Spirit | Hits(_) | Split(_) | DamagePercent(_)) {
        Uses::new("an attack that has `damage`", Profile::damages)
    } else if matches!(effect, Stun | Lethal) {
        Uses::new("an attack that has `damage`, and not `spirit`", |it| {
            it.damages() && !it.has(Spirit)
        })
    } else if *effect == NoDamageBonus {
        Uses::new("a maneuver that has `damage`, among its own `effects`", |it| {
            it.damages() && !it.is_reply && it.role != Role::Rider
        })
    } else if matches!(effect, DefensePenalty(_) | OnMiss(_)) {
        Uses::new("an attack that can be defended", |it| it.strikes() && !it.has(Undefendable))
    } else if matches!(effect, ParryPenalty(_)) {
        Uses::new("an attack that can be parried", |it| {
            let grapples = it.role == Role::Attack && it.category == Category::Grappling;
            let is_barred = [Undefendable, Unparriable, Grapple].into_iter().any(|bar| it.has(bar));
            it.strikes() && !grapples && !is_barred
        })
    } else if matches!(effect, Homing(_)) {
        Uses::new("an attack that can be defended, and is not a reply", |it| {
            it.strikes() && !it.has(Undefendable) && !it.is_reply
        })
    } else if matches!(effect, Double | Overwhelming | Sweeping | Explodes(_) | ChiPrice(_)) {
        Uses::new("an attack that is not a reply", |it| it.strikes() && !it.is_reply)
    } else {
        match effect.placement() {
            Placement::Role(_) => Uses::ANY,
            Placement::AnyUse | Placement::Outcome => PLAYED,
            Placement::Attack => Uses::new("an attack", Profile::strikes),
        }
    }
}
