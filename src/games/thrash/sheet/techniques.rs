//! Works out a fighter's techniques: each maneuver with every change applied, and checked against
//! the kernel's limits.

use super::Draft;
use super::equipment::CarriedWeapon;
use super::repertoire::{KnownManeuver, is_situational};
use crate::games::common::formula::{Formula, Viewpoint};
use crate::games::common::section::Entry;
use crate::games::thrash::catalogue::{
    Category, Change, Effect, Fit, Kind, Kinds, Modifier, Role, Sizes, Use, WeaponStrikes,
};
use crate::games::thrash::fighter::{Fighter, Opening, Run};
use crate::games::thrash::tactics::Clause;
use crate::games::thrash::technique::{Figures, MAX_SMALL, NEVER, Names, Technique, scaled};
use crate::input::{Key, Located, Span};

/// The most APs that moving one hex can cost.
const MAX_STEP_AP: i16 = 99;

impl<'a> Draft<'a> {
    /// Gives the fighter the techniques of its maneuvers and its ranged weapons.
    pub(super) fn add_techniques(
        &mut self,
        fighter: &mut Fighter,
        repertoire: &[KnownManeuver<'a>],
    ) {
        for learned in repertoire {
            let Some(techniques) = self.techniques(learned) else {
                self.refuse_as_too_large(
                    &learned.name(),
                    learned.listed.unwrap_or(self.build.name.span),
                );
                continue;
            };
            if let Some(span) = learned.listed {
                self.check_reach(&learned.name(), &techniques, &learned.modifiers, span);
                self.check_modifiers_apply(learned, span);
            }
            let is_usable = techniques.iter().any(|technique| !technique.needs.contains(&NEVER));
            let opening =
                Opening { source: learned.name(), outcomes: learned.maneuver.opening.clone() };
            if is_usable && !opening.outcomes.is_empty() {
                fighter.openings.push(opening);
            }
            fighter.techniques.extend(techniques);
        }
        for carried in self.weapons.clone().iter().filter(|carried| !carried.is_melee()) {
            match self.shot(carried) {
                Some(technique) => fighter.techniques.push(technique),
                None => self.refuse_as_too_large(&carried.weapon.name, carried.span),
            }
        }
        fighter.techniques.sort_by_key(|technique| Key::new(&technique.names.own));

        let of_role = |role| fighter.techniques.iter().filter(move |it| it.role == role);
        let runs = of_role(Role::Run).filter(|it| !it.needs.contains(&NEVER));
        fighter.runs = runs.map(|it| Run { ap: it.figures.ap, hexes: it.figures.hexes }).collect();
        match of_role(Role::Step).map(|technique| technique.figures.ap.min(MAX_STEP_AP)).min() {
            Some(price) => fighter.step_ap = price,
            None => {
                let span =
                    self.build.without.first().map_or(self.build.name.span, |name| name.span);
                let message = "the build has no way to move one hex".to_owned();
                self.refuse(span, message, "keep a maneuver with the effect `step`");
            }
        }
    }

    /// Warns of each modifier that is for none of the maneuver's uses.
    fn check_modifiers_apply(&mut self, learned: &KnownManeuver, span: Span) {
        let uses = learned.maneuver.all_uses(&[]);
        let plain =
            Vec::from_iter(uses.iter().map(|one| self.catalogue_technique(learned, one, None, 0)));
        for modifier in &learned.modifiers {
            if !plain.iter().any(|technique| technique.fits(&modifier.only)) {
                let maneuver = &learned.maneuver.name.value;
                let message =
                    format!("{} is not for a maneuver like {maneuver}", modifier.name.value);
                self.warn(span, message, "drop the modifier");
            }
        }
    }

    /// Warns of a modifier for ranged attacks on a maneuver that only has a long reach. This is not
    /// a fault, since the entry does have a `range`, and only its kinds say that it is a reach.
    pub(super) fn check_reach(
        &mut self,
        name: &str,
        uses: &[Technique],
        modifiers: &[&Modifier],
        span: Span,
    ) {
        let only_reaches = uses.iter().any(|technique| technique.has_implied_reach)
            && !uses.iter().any(|technique| technique.is(Kind::Ranged));
        let for_ranged = modifiers.iter().find(|modifier| modifier.fits == Some(Fit::Ranged));
        if let Some(modifier) = for_ranged.filter(|_| only_reaches) {
            let message = format!(
                "{} is for ranged attacks, and {name} is a long reach",
                modifier.name.value
            );
            self.warn(span, message, "drop it, or give the maneuver `kinds = [\"projectile\"]`");
        }
    }

    pub(super) fn refuse_as_too_large(&mut self, name: &str, span: Span) {
        let remedy = "keep Accuracy, APs and Move within 999, Chi and flat damage within 9999, and dice to 100";
        self.refuse(span, format!("the modifiers take {name} beyond the limits"), remedy);
    }

    /// A maneuver's techniques, one for each weapon, use and size, or `None` if one passes the
    /// limits.
    fn techniques(&self, learned: &KnownManeuver<'a>) -> Option<Vec<Technique>> {
        let maneuver = learned.maneuver;
        let modifiers = learned.active_modifiers();
        let mut weapons: Vec<_> =
            self.weapons.iter().filter(|it| it.suits(maneuver)).map(Some).collect();
        weapons.sort_by_key(|carried| carried.is_some_and(|carried| carried.is_banned));
        if weapons.is_empty() {
            weapons.push(None);
        }
        let attributes = self.attributes_for_maneuvers();
        let mut uses = maneuver.all_uses(&modifiers);
        let meets = |text: &Located<String>| self.meets(text, &attributes);
        let is_open = |one: &Use| one.requires.iter().all(meets) && !one.unless.iter().any(meets);
        // If the build meets the prerequisites of none of the maneuver's uses, it keeps the first
        // use.
        if uses.iter().any(is_open) {
            uses.retain(is_open)
        } else {
            uses.truncate(1)
        }
        if modifiers.iter().any(|modifier| modifier.effects.contains(&Effect::AllAps)) {
            uses.retain(|one| !matches!(maneuver.role(one), Role::Defense | Role::Reaction));
        }

        let is_psychic = self.is_psychic(maneuver, learned.listed.is_some());
        let mut techniques = Vec::new();
        for (nth, weapon) in weapons.into_iter().enumerate() {
            for one in &uses {
                let is_answer = matches!(maneuver.role(one), Role::Defense | Role::Reaction);
                let added =
                    modifiers.iter().filter(|_| !is_answer).find_map(|it| it.sizes.as_ref());
                let sizes = one.sizes.as_ref().or(added);
                for size in self.sizes(sizes, is_psychic) {
                    let mut technique = self.catalogue_technique(learned, one, sizes, size);
                    let (fitting, unfit): (Vec<&Modifier>, _) =
                        modifiers.iter().partition(|it| technique.fits(&it.only));
                    // The kinds stay, so that the lines of an illegal build can still be read.
                    for modifier in unfit {
                        technique.declared = technique.declared | Kinds::of(&modifier.kinds);
                    }
                    self.modify(&mut technique, &fitting, size)?;
                    match weapon {
                        Some(carried) => self.add_weapon(&mut technique, carried, nth > 0)?,
                        None if !maneuver.wields.is_empty() => technique.needs.push(NEVER),
                        None => {}
                    }
                    techniques.push(self.finished(technique, weapon, one.ap.unwrap_or(0))?);
                }
            }
        }
        Some(techniques)
    }

    fn sizes(&self, sizes: Option<&Sizes>, is_psychic: bool) -> Vec<i16> {
        let Some(Sizes { of, max, .. }) = sizes else { return vec![0] };
        let viewpoint = self.at_size(0, is_psychic);
        let max_size = max.as_ref().map_or(i16::MAX, |max| max.value(viewpoint)).max(of[0]);
        of.iter().copied().filter(|&size| size <= max_size).collect()
    }

    pub(super) fn at_size(&self, size: i16, is_psychic: bool) -> Viewpoint<'_> {
        Viewpoint { size, stands_in: is_psychic, ..self.scope.viewpoint() }
    }

    /// A technique with the catalogue's figures, before modifiers, weapons and traits change them.
    fn catalogue_technique(
        &self,
        learned: &KnownManeuver,
        one: &Use,
        sizes: Option<&Sizes>,
        size: i16,
    ) -> Technique {
        let maneuver = learned.maneuver;
        let catalogue = self.catalogue;
        let as_punch = maneuver.as_punch.as_ref().and_then(|name| catalogue.maneuvers.get(name));
        let as_punch =
            as_punch.filter(|_| catalogue.rules.weapon_strikes == WeaponStrikes::AsPunches);
        let source = as_punch.map_or_else(|| one.clone(), |punch| punch.all_uses(&[]).remove(0));
        let is_psychic = self.is_psychic(maneuver, learned.listed.is_some());
        let viewpoint = self.at_size(size, is_psychic);
        let value =
            |formula: &Option<Formula>| formula.as_ref().map_or(0, |it| it.value(viewpoint));
        let sized =
            |figure: fn(&Sizes) -> &Option<Formula>| sizes.map_or(0, |it| value(figure(it)));
        let figures = Figures {
            accuracy: source.accuracy.unwrap_or(0) + sized(|sizes| &sizes.accuracy),
            ap: source.ap.unwrap_or(0) + sized(|sizes| &sizes.ap),
            chi: one.chi.unwrap_or(0) + sized(|sizes| &sizes.chi),
            hexes: value(&source.hexes),
            range: value(&one.range),
            damage: source.damage.as_ref().map(|damage| damage.roll(viewpoint)),
            effects: scaled(one.effects(), size),
        };
        let spellings = |name: &String, aliases: &[String]| -> Vec<Key> {
            [name].into_iter().chain(aliases).map(|name| Key::new(name)).collect()
        };
        let modifiers = learned.active_modifiers().into_iter();
        let mut declared = Kinds::of(&one.kinds);
        declared.add_if(Kind::Moving, figures.hexes > 0 && one.rides.is_none());
        Technique {
            names: Names {
                own: learned.name(),
                notation: learned.notation(),
                base: spellings(&maneuver.name, maneuver.aliases()),
                modifiers: modifiers.flat_map(|it| spellings(&it.name, it.aliases())).collect(),
                way: one.way.clone(),
                size: (size > 0 && sizes.is_some_and(|sizes| sizes.of.len() > 1)).then_some(size),
                part: None,
            },
            category: maneuver.category,
            role: maneuver.role(one),
            declared,
            skill: maneuver
                .skill
                .as_ref()
                .map(|skill| self.stance(&skill.to_string(), self.value(skill))),
            barred: self.barred_in_stances(maneuver),
            figures,
            max_distance: maneuver.max_distance,
            needs: self.needs(&one.needs, learned.is_banned),
            against: one.against.clone(),
            rides: one.rides.clone(),
            group: maneuver.group.clone(),
            is_reflex: one.reflex,
            is_psychic,
            is_situational: is_situational(maneuver),
            is_signature: !maneuver.basic || !learned.modifiers.is_empty(),
            ..Technique::default()
        }
    }

    fn needs(&self, text: &Option<String>, is_banned: bool) -> Vec<Clause> {
        let clause =
            text.as_ref().and_then(|text| self.catalogue.clause(text, Span::default()).ok());
        clause.into_iter().chain(is_banned.then_some(NEVER)).collect()
    }

    pub(super) fn modify(
        &self,
        technique: &mut Technique,
        modifiers: &[&Modifier],
        size: i16,
    ) -> Option<()> {
        let viewpoint = self.at_size(size, technique.is_psychic);
        for modifier in modifiers {
            technique.figures.effects.retain(|own| !modifier.removes.contains(&own.effect));
            technique.declared = technique.declared | Kinds::of(&modifier.kinds);
            technique.add_once(&Figures {
                accuracy: modifier.accuracy,
                ap: modifier.ap,
                chi: if modifier.chi_times.is_some() { 0 } else { modifier.chi },
                hexes: modifier.hexes,
                range: 0,
                damage: modifier.damage.as_ref().map(|damage| damage.roll(viewpoint)),
                effects: scaled(&modifier.effects, size),
            })?;
        }
        let figures = &mut technique.figures;
        for modifier in modifiers {
            if let Some(times) = modifier.chi_times {
                figures.chi =
                    figures.chi.checked_mul(times)?.max(figures.chi.checked_add(modifier.chi)?);
            }
            if modifier.min_move > 0 {
                figures.hexes = figures.hexes.max(modifier.min_move);
            }
        }

        // Where modifiers replace the range, the shortest holds. Then it is multiplied and divided.
        let replaced =
            modifiers.iter().filter_map(|it| Some(it.range.as_ref()?.value(viewpoint))).min();
        let multiples: i64 = modifiers.iter().map(|it| i64::from(it.range_multiples)).sum();
        let range = i64::from(replaced.unwrap_or(figures.range)) * (1 + multiples);
        let divisors = modifiers.iter().filter_map(|modifier| modifier.range_divisor);
        let range = divisors.fold(range, |range, by| range / i64::from(by));
        figures.range = range.clamp(0, MAX_SMALL.into()) as i16;
        Some(())
    }

    fn figures_of(&self, carried: &CarriedWeapon) -> Figures {
        let weapon = carried.weapon;
        Figures {
            accuracy: weapon.accuracy,
            ap: weapon.ap,
            chi: 0,
            hexes: weapon.hexes,
            range: weapon.range.as_ref().map_or(0, |range| self.value(range)),
            damage: Some(weapon.damage.roll(self.scope.viewpoint())),
            effects: scaled(&weapon.effects, 0),
        }
    }

    /// Adds a weapon to a technique. With any weapon but the first, the name says which it is.
    fn add_weapon(
        &self,
        technique: &mut Technique,
        carried: &CarriedWeapon,
        is_spare: bool,
    ) -> Option<()> {
        if is_spare {
            let with = format!(" with {}", carried.weapon.name.value);
            technique.names.own += &with;
            technique.names.notation += &with;
        }
        technique.declared = technique.declared | carried.kinds();
        technique.skill = Some(self.skill_with(carried));
        technique.needs.extend(self.needs(&carried.weapon.needs, carried.is_banned));
        if technique.category == Category::Weapons && carried.is_melee() {
            let mut row = self.figures_of(carried);
            row.ap = if technique.has(Effect::FixedAp) { 0 } else { row.ap };
            technique.add(&row)?;
        }
        Some(())
    }

    /// The attack of a ranged weapon.
    fn shot(&self, carried: &CarriedWeapon) -> Option<Technique> {
        let mut technique = Technique {
            names: Names::plain(&carried.weapon.name),
            category: Category::Weapons,
            barred: vec![false; self.stances().len()],
            figures: self.figures_of(carried),
            ..Technique::default()
        };
        self.add_weapon(&mut technique, carried, false)?;
        self.finished(technique, Some(carried), carried.weapon.ap)
    }

    /// Applies the changes that traits and weapons make, and then the damage bonus and the limits.
    fn finished(
        &self,
        mut technique: Technique,
        wielded: Option<&CarriedWeapon>,
        printed_ap: i16,
    ) -> Option<Technique> {
        technique.infer_reach();
        // Only one weapon helps: the one that the maneuver is made with, or else the first that can.
        let helps = |it: &&CarriedWeapon| {
            !it.is_banned && it.weapon.improves.iter().any(|change| technique.fits(&change.only))
        };
        let helper = wielded.or(self.weapons.iter().find(helps)).filter(helps);
        let of_weapons = helper.into_iter().flat_map(|it| &it.weapon.improves);
        let changes = self.perks().flat_map(|perk| &perk.improves).chain(of_weapons);
        // A rider is left unchanged, since the maneuver that it is added to has the changes.
        let applies =
            |change: &&Change| technique.role != Role::Rider && technique.fits(&change.only);
        for change in changes.filter(applies).collect::<Vec<_>>() {
            technique.add(&Figures {
                accuracy: change.accuracy,
                ap: change.ap,
                chi: change.chi,
                hexes: change.hexes
                    + technique.figures.hexes.checked_mul(change.move_multiples)?.min(MAX_SMALL),
                range: 0,
                damage: change.damage.as_ref().map(|damage| damage.roll(self.scope.viewpoint())),
                effects: scaled(&change.effects, 0),
            })?;
        }

        let rules = &self.catalogue.rules;
        if !technique.has(Effect::NoDamageBonus) {
            technique.focus_bonus = self.at_size(0, technique.is_psychic).get("focus_bonus");
            technique.damage_bonus = match technique.category {
                Category::Focus | Category::Super if !technique.declared.has(Kind::Physical) => {
                    technique.focus_bonus
                }
                _ => self.strength_for(&technique) - rules.damage_bonus_base,
            };
        }
        // Only an action is held to the minimum APs. Anything else can keep a lower printed price.
        let is_action = matches!(technique.role, Role::Attack | Role::Solo);
        technique.settle(if is_action { rules.min_ap } else { rules.min_ap.min(printed_ap) })?;
        Some(technique)
    }

    fn strength_for(&self, technique: &Technique) -> i16 {
        let assigned = self.build.attributes.strength;
        let of_limbs = match (&self.build.split_strength, technique.category) {
            (Some(split), Category::Punch | Category::Weapons) => split.upper,
            (Some(split), Category::Kick) => split.lower,
            _ => assigned,
        };
        let replacements = self.perks().filter_map(|perk| perk.strength.as_ref());
        let replacements = replacements.filter(|limbs| technique.fits(&limbs.only));
        replacements
            .map(|it| it.at_least)
            .fold(self.equipped.strength + of_limbs - assigned, i16::max)
    }
}
