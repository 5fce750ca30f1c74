//! One way to use one maneuver, at one size, with all that changes its figures worked in.

use super::catalogue::{Category, Effect, Filter, FollowUp, Kind, Kinds, Placement, Role};
use super::fighter::Stance;
use super::tactics::Clause;
use super::team::Timing;
use crate::games::common::notation::Roll;
use crate::input::{Key, MAX_NUMBER};

/// The most that Accuracy, APs, Move or range can come to.
pub const MAX_SMALL: i16 = 999;

/// A condition that never holds. It is among the `needs` of a technique that is banned or lacks its
/// weapon.
pub const NEVER: Clause = Clause::Any(Vec::new());

/// One way to use one maneuver at one size, with its final figures for one fighter.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Technique {
    pub names: Names,
    pub category: Category,
    pub role: Role,
    /// The kinds that its entries state. [`Technique::kinds`] adds those that follow from its
    /// figures.
    pub declared: Kinds,
    /// Whether its range counts as an undeclared `reach`. See [`Technique::infer_reach`].
    pub has_implied_reach: bool,
    /// The skill that is rolled instead of the current stance's.
    pub skill: Option<Stance>,
    /// For each stance, whether its style bars this.
    pub barred: Vec<bool>,
    pub figures: Figures,
    /// Its damage without what modifiers and riders have added, if they have added any.
    pub plain_damage: Option<Roll>,
    pub damage_bonus: i16,
    /// What the damage bonus would be if it came from Focus.
    pub focus_bonus: i16,
    pub max_distance: Option<i16>,
    pub needs: Vec<Clause>,
    pub against: Option<Filter>,
    pub rides: Option<Filter>,
    pub group: Option<String>,
    pub is_reflex: bool,
    /// Whether a trait's level takes the place of Focus in its formulas.
    pub is_psychic: bool,
    /// Whether it is a basic maneuver for a special situation, which sheets leave out.
    pub is_situational: bool,
    /// Whether it was bought, or given by a style or a trait, and so is not one that everybody has.
    pub is_signature: bool,
    /// For a combo maneuver, the strikes after this one.
    pub rest: Vec<Technique>,
    /// The riders that have been added. Their prices are part of its own.
    pub riders: Vec<Names>,
    /// Its figures before a rider or a combo changed them. Sustaining it uses these.
    pub alone: Option<Box<Figures>>,
    pub team_attack: Option<TeamAttack>,
}

/// The other members' parts in a team attack that this fighter begins.
#[derive(Clone, Debug, PartialEq)]
pub struct TeamAttack {
    pub timing: Timing,
    /// Each partner's place in the team, and their strike at what it costs them, in order.
    pub partners: Vec<(usize, Technique)>,
}

/// The names by which tactics, filters and reports know a technique.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Names {
    /// The player's own name for it, or else its notation. Its uses are counted under this.
    pub own: String,
    /// The catalogue's name, and its modifiers in brackets.
    pub notation: String,
    /// The catalogue's name alone, and its aliases.
    pub base: Vec<Key>,
    pub modifiers: Vec<Key>,
    pub way: Option<String>,
    /// Its size, unless that is 0 or the maneuver has only one.
    pub size: Option<i16>,
    /// In a combo maneuver, the name of this strike.
    pub part: Option<String>,
}

/// A maneuver's figures, or a change to them.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Figures {
    pub accuracy: i16,
    pub ap: i16,
    pub chi: i16,
    pub hexes: i16,
    pub range: i16,
    pub damage: Option<Roll>,
    pub effects: Vec<SizedEffect>,
}

/// An effect, and the `size` that its formulas see.
#[derive(Clone, Debug, PartialEq)]
pub struct SizedEffect {
    pub effect: Effect,
    pub size: i16,
}

pub fn scaled(effects: &[Effect], size: i16) -> Vec<SizedEffect> {
    effects.iter().map(|effect| SizedEffect { effect: effect.clone(), size }).collect()
}

impl Names {
    pub fn plain(name: &str) -> Names {
        let own = name.to_owned();
        let base = vec![Key::new(name)];
        Names { notation: own.clone(), own, base, ..Names::default() }
    }

    /// What follows the name in tactics.
    pub fn suffix(&self) -> String {
        let words = self.way.iter().cloned().chain(self.size.map(|size| size.to_string()));
        words.map(|word| format!(" {word}")).collect()
    }

    pub fn full(&self) -> String {
        self.own.clone() + &self.suffix()
    }
}

impl Technique {
    /// The name by which a line of tactics plays it, riders included.
    pub fn name(&self) -> String {
        let riders = self.riders.iter().map(|rider| format!(" + {}", rider.full()));
        self.names.full() + &riders.collect::<String>()
    }

    pub fn effects(&self) -> impl Iterator<Item = &Effect> {
        self.figures.effects.iter().map(|scaled| &scaled.effect)
    }

    pub fn has(&self, effect: Effect) -> bool {
        self.effects().any(|known| *known == effect)
    }

    /// Whether it is a defence that hits the attacker.
    pub fn strikes_back(&self) -> bool {
        self.effects().any(|it| matches!(it, Effect::Counter(_) | Effect::Counterattack(_)))
    }

    pub fn first_damage(&self) -> Option<&Roll> {
        self.figures.damage.as_ref()
    }

    /// The damage of each hit after the first. What was paid for once is added to the first only.
    pub fn later_damage(&self) -> Option<&Roll> {
        self.plain_damage.as_ref().or(self.first_damage())
    }

    pub fn gain(&mut self, effect: Effect) {
        self.figures.effects.push(SizedEffect { effect, size: 0 });
    }

    pub fn kinds(&self) -> Kinds {
        let mut kinds = self.declared | Kinds::of(&[self.category.kind()]);
        kinds.add_if(Kind::Reach, self.has_implied_reach);
        let attacks = self.role == Role::Attack;
        let damages = attacks && self.figures.damage.is_some();
        let is_mystic = self.category.is_mystic();
        let is_energy = kinds.has(Kind::Energy)
            || damages && is_mystic && !kinds.has_any(&[Kind::Physical, Kind::Solid]);
        let is_close = self.figures.range == 0 || kinds.has(Kind::Reach);
        let holds =
            |effect: &Effect| matches!(effect, Effect::Sustain(it) if !it.conditions.is_empty());
        for (kind, holds) in [
            (Kind::Attack, attacks),
            (Kind::Defense, matches!(self.role, Role::Defense | Role::Reaction)),
            (Kind::Damaging, damages),
            (Kind::Energy, is_energy),
            (Kind::Physical, attacks && !is_energy),
            (Kind::Close, attacks && is_close),
            (Kind::Ranged, attacks && !is_close),
            (Kind::Projectile, attacks && !is_close && !kinds.has_any(&[Kind::Area, Kind::Remote])),
            (Kind::Contact, attacks && is_close && !is_energy && !kinds.has(Kind::Weapon)),
            (Kind::Knockdown, self.has(Effect::Knockdown)),
            (Kind::Grapple, self.has(Effect::Grapple) || attacks && kinds.has(Kind::Grappling)),
            (Kind::Hold, self.effects().any(holds)),
            (Kind::Aerial, self.has(Effect::Aerial)),
            (Kind::Crouching, self.has(Effect::Crouching)),
            (Kind::Super, self.has(Effect::Super)),
            (Kind::Chi, self.figures.chi > 0),
        ] {
            kinds.add_if(kind, holds);
        }
        kinds
    }

    /// Sets `has_implied_reach`. The range of a blow with the body or a melee weapon is a long
    /// reach, unless one of its kinds says that it strikes in another way.
    pub fn infer_reach(&mut self) {
        use Kind::*;
        let kinds = self.declared | Kinds::of(&[self.category.kind()]);
        let is_bodily = !self.category.is_mystic() || kinds.has_any(&[Punch, Kick, Grappling]);
        let is_shot = kinds.has(Weapon) && !kinds.has(Melee);
        let says_how =
            kinds.has_any(&[Reach, Projectile, Ranged, Remote, Area, Energy, Missile, Firearm]);
        self.has_implied_reach = self.figures.range > 0
            && matches!(self.role, Role::Attack | Role::Defense | Role::Reaction)
            && is_bodily
            && !(is_shot || says_how);
    }

    pub fn is(&self, kind: Kind) -> bool {
        self.kinds().has(kind)
    }

    pub fn fits(&self, filter: &Filter) -> bool {
        let kinds = self.kinds();
        let is_named =
            filter.maneuvers.iter().any(|name| self.names.base.contains(&Key::new(name)));
        let takes_any = filter.kinds.is_empty() && filter.maneuvers.is_empty();
        (takes_any || is_named || kinds.has_any(&filter.kinds))
            && filter.all.iter().all(|&kind| kinds.has(kind))
            && !kinds.has_any(&filter.except)
            && filter.modifiers.iter().all(|name| self.names.modifiers.contains(&Key::new(name)))
            && filter.max_ap.is_none_or(|max_ap| self.figures.ap <= max_ap)
    }

    pub fn can_follow(&self, follow_up: &FollowUp) -> bool {
        let is_single = self.rest.is_empty() && self.team_attack.is_none();
        self.role == Role::Attack && is_single && self.fits(&follow_up.with)
    }

    /// Adds a change that is paid for once for the whole attack, so that its damage goes to the
    /// first hit only. A penalty still counts against every hit.
    pub fn add_once(&mut self, change: &Figures) -> Option<()> {
        let later = self.later_damage().cloned();
        self.add(change)?;
        if change.damage.as_ref().is_some_and(|more| more.highest() > 0) {
            self.plain_damage = later;
        }
        Some(())
    }

    /// Adds a change to the figures, and fails if one overflows. Damage is added only to a
    /// technique that has some. On a defence, effects that belong to an attack go to its
    /// counterattack.
    pub fn add(&mut self, change: &Figures) -> Option<()> {
        let figures = &mut self.figures;
        for (figure, more) in [
            (&mut figures.accuracy, change.accuracy),
            (&mut figures.ap, change.ap),
            (&mut figures.chi, change.chi),
            (&mut figures.hexes, change.hexes),
        ] {
            *figure = figure.checked_add(more)?;
        }
        figures.range = figures.range.max(change.range);
        if let Some(more) = &change.damage {
            for damage in figures.damage.iter_mut().chain(&mut self.plain_damage) {
                *damage = damage.plus(more)?;
            }
        }
        let is_answer = matches!(self.role, Role::Defense | Role::Reaction);
        for scaled in &change.effects {
            if !is_answer || scaled.effect.placement() == Placement::AnyUse {
                figures.effects.push(scaled.clone());
                continue;
            }
            for own in &mut figures.effects {
                if let Effect::Counter(reply) | Effect::Counterattack(reply) = &mut own.effect {
                    reply.push(scaled.effect.clone());
                }
            }
        }
        Some(())
    }

    /// Raises each figure to its floor, and fails if one is beyond the limits.
    pub fn settle(&mut self, min_ap: i16) -> Option<()> {
        let figures = &mut self.figures;
        figures.ap = figures.ap.max(min_ap);
        if self.role != Role::Rider {
            figures.chi = figures.chi.max(0);
            figures.hexes = figures.hexes.max(0);
        }
        // A longer range is cut instead of refused, since no arena is that wide.
        figures.range = figures.range.clamp(0, MAX_SMALL);
        let small = [figures.accuracy, figures.ap, figures.hexes];
        let fit = small.iter().all(|figure| figure.unsigned_abs() <= MAX_SMALL as u16);
        (fit && figures.chi.unsigned_abs() <= MAX_NUMBER as u16).then_some(())
    }

    /// Keeps the current figures in `alone`, unless earlier ones are there.
    pub fn remember_figures(&mut self) {
        self.alone.get_or_insert_with(|| Box::new(self.figures.clone()));
    }

    /// The technique with a rider added, or `None` if a figure would pass its limit.
    pub fn ridden(mut self, rider: &Technique, min_ap: i16) -> Option<Technique> {
        let before = self.figures.ap;
        self.remember_figures();
        if rider.has(Effect::FixedAp) {
            // For a maneuver with sizes or a combo, the rider's fixed price applies only if it is
            // higher.
            let grows = self.names.size.is_some() || !self.rest.is_empty();
            self.figures.ap = if grows { (before - rider.figures.ap).max(0) } else { 0 };
        }
        self.add_once(&rider.figures)?;
        self.settle(min_ap.min(before))?;
        self.declared = self.declared | rider.declared;
        // A Focus rider's range carries Chi to the foe, so it does not make the blow a long reach.
        let extends_limb = rider.figures.range > 0 && !rider.category.is_mystic();
        if self.has_implied_reach || extends_limb {
            self.infer_reach();
        }
        self.needs.extend(rider.needs.iter().cloned());
        self.riders.push(rider.names.clone());
        Some(self)
    }
}
