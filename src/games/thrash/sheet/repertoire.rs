//! Which maneuvers a build has, free or bought.

use super::{Draft, Origin};
use crate::games::common::section::{Entry, Status};
use crate::games::thrash::attributes::Attributes;
use crate::games::thrash::build::Purchase;
use crate::games::thrash::catalogue::{
    Category, Effect, Fit, Kind, Maneuver, Modifier, Placement, Role, Use,
};
use crate::games::thrash::fighter::Fighter;
use crate::games::thrash::tactics;
use crate::input::{Key, Located, Problem, Span, check_name, suggest};

const MAX_MANEUVERS: usize = 100;

/// One version of a maneuver that a build has: the catalogue's entry and its modifiers.
#[derive(Clone)]
pub struct KnownManeuver<'a> {
    pub maneuver: &'a Maneuver,
    pub modifiers: Vec<&'a Modifier>,
    /// The modifiers that a trait adds at no cost.
    pub free_modifiers: Vec<&'a Modifier>,
    pub label: Option<String>,
    /// Where the build lists it, unless it came free.
    pub listed: Option<Span>,
    pub is_banned: bool,
}

impl<'a> KnownManeuver<'a> {
    fn free(maneuver: &'a Maneuver) -> Self {
        KnownManeuver {
            maneuver,
            modifiers: Vec::new(),
            free_modifiers: Vec::new(),
            label: None,
            listed: None,
            is_banned: false,
        }
    }

    pub fn notation(&self) -> String {
        self.maneuver.notation(&self.modifiers)
    }

    pub fn name(&self) -> String {
        self.label.clone().unwrap_or_else(|| self.notation())
    }

    pub fn is_version_of(&self, maneuver: &Maneuver) -> bool {
        std::ptr::eq(self.maneuver, maneuver)
    }

    pub fn has(&self, modifier: &Modifier) -> bool {
        self.modifiers.iter().chain(&self.free_modifiers).any(|&own| std::ptr::eq(own, modifier))
    }

    pub fn active_modifiers(&self) -> Vec<&'a Modifier> {
        let mut all = self.modifiers.clone();
        all.extend(self.free_modifiers.iter().filter(|&&free_modifier| {
            !self.modifiers.iter().any(|&it| std::ptr::eq(it, free_modifier))
        }));
        all.retain(|modifier| modifier.status() == Status::Simulated);
        all.sort_by_key(|modifier| &modifier.name.value);
        all
    }
}

/// Whether a maneuver is a basic one whose every use needs a special situation, such as being held.
pub fn is_situational(maneuver: &Maneuver) -> bool {
    maneuver.basic && maneuver.all_uses(&[]).iter().all(|one| one.needs.is_some())
}

impl<'a> Draft<'a> {
    /// Pays for the maneuvers, and returns every version of each simulated one, in name order.
    /// Combos are learned later.
    pub(super) fn learn_maneuvers(&mut self) -> Vec<KnownManeuver<'a>> {
        let free = self.free_maneuvers();
        let mut listed: Vec<KnownManeuver> = Vec::new();
        for purchase in self.build.maneuvers.iter().filter(|purchase| purchase.combo.is_none()) {
            let learned = self.resolve(purchase);
            listed.extend(self.inputs.accept(learned));
        }
        // The first version of a maneuver is the one that is paid for in full.
        let later = self.build.advancement.iter().flat_map(|advancement| &advancement.maneuvers);
        let is_later =
            |learned: &KnownManeuver| later.clone().any(|it| Some(it.span) == learned.listed);
        listed.sort_by_key(|learned| (is_later(learned), Key::new(&learned.notation())));
        self.known = free.iter().chain(&listed).cloned().collect();
        self.pay_for_maneuvers(&listed, &free);
        listed.iter().for_each(|learned| self.check_purchase(learned));

        let mut repertoire = listed;
        for learned in self.without_dropped(free) {
            // Listing a free maneuver unchanged only gives it a name.
            let replaces = |other: &KnownManeuver| {
                other.is_version_of(learned.maneuver) && other.modifiers.is_empty()
                    || is_situational(learned.maneuver)
                        && Key::new(&other.name()).matches(&learned.name())
            };
            if !repertoire.iter().any(replaces) {
                repertoire.push(learned);
            }
        }
        repertoire.sort_by_key(|learned| Key::new(&learned.name()));
        repertoire.iter().for_each(|learned| self.note_if_idle(learned.maneuver));
        for idle in repertoire.extract_if(.., |it| it.maneuver.status() != Status::Simulated) {
            self.note_maneuver(&idle);
        }
        self.add_conjured_weapons(&repertoire);
        self.check_weapon_training(&repertoire);
        repertoire.retain(|learned| self.check_weapon(learned));
        repertoire.iter().for_each(|learned| self.note_maneuver(learned));
        self.check_names(&repertoire);
        repertoire
    }

    /// Whether a trait takes this basic maneuver away.
    pub(super) fn is_removed(&self, maneuver: &Maneuver) -> bool {
        self.perks().any(|perk| self.catalogue.maneuvers.is_among(maneuver, &perk.removes))
    }

    fn free_maneuvers(&self) -> Vec<KnownManeuver<'a>> {
        let maneuvers = &self.catalogue.maneuvers;
        if let Origin::Animal(animal) = self.origin {
            let attacks =
                animal.attacks.iter().filter_map(|it| self.catalogue.animal_attacks.get(it));
            let common_to_animals = self.catalogue.rules.animal_maneuvers.iter();
            let all = attacks.chain(common_to_animals.filter_map(|name| maneuvers.get(name)));
            return all
                .map(|it| KnownManeuver {
                    is_banned: self.catalogue.bans(it),
                    ..KnownManeuver::free(it)
                })
                .collect();
        }
        let basic = maneuvers.iter().map(|entry| &entry.value);
        let basic = basic.filter(|entry| entry.basic && !self.is_removed(entry));
        let of_styles = self.styles.iter().flat_map(|studied| studied.free.iter().copied());
        let granted = self.traits.iter().flat_map(|owned| {
            let names = owned.perks().flat_map(|perk| &perk.grants);
            names.filter_map(|name| Some((maneuvers.get(name)?, owned.is_banned)))
        });
        let mut free: Vec<KnownManeuver> = Vec::new();
        for (maneuver, is_banned) in basic.chain(of_styles).map(|it| (it, false)).chain(granted) {
            let is_banned = is_banned || self.catalogue.bans(maneuver);
            match free.iter_mut().find(|known| known.is_version_of(maneuver)) {
                Some(known) => known.is_banned &= is_banned,
                None => free.push(KnownManeuver {
                    is_banned,
                    free_modifiers: self.free_modifiers(maneuver),
                    ..KnownManeuver::free(maneuver)
                }),
            }
        }
        free
    }

    fn free_modifiers(&self, maneuver: &Maneuver) -> Vec<&'a Modifier> {
        let given = self.perks().flat_map(|perk| &perk.gives);
        let given = given.filter_map(|text| self.catalogue.notation(text));
        let free_modifiers = given
            .filter(|(to, _)| std::ptr::eq(*to, maneuver))
            .flat_map(|(_, free_modifiers)| free_modifiers);
        free_modifiers.filter(|&free_modifier| !self.catalogue.bans(free_modifier)).collect()
    }

    fn without_dropped(&mut self, mut free: Vec<KnownManeuver<'a>>) -> Vec<KnownManeuver<'a>> {
        let without = &self.build.without;
        let maneuvers = &self.catalogue.maneuvers;
        for name in without {
            if !free.iter().any(|it| maneuvers.is_among(it.maneuver, std::slice::from_ref(name))) {
                let remedy = suggest(name, free.iter().map(KnownManeuver::name));
                let message = format!("`{}` is not one of the build's free maneuvers", name.value);
                self.refuse(name.span, message, &remedy);
            }
        }
        free.retain(|learned| !maneuvers.is_among(learned.maneuver, without));
        free
    }

    /// The same purchase in the catalogue's terms, if it is based on one of the build's own names.
    fn on_its_base(&self, purchase: &Located<Purchase>) -> Located<Purchase> {
        let mut purchase = purchase.clone();
        let mut others =
            Vec::from_iter(self.build.maneuvers.iter().filter(|it| it.combo.is_none()));
        while self.catalogue.maneuvers.get(&purchase.maneuver).is_none() {
            let is_base = |it: &&Located<Purchase>| {
                it.label.as_ref().is_some_and(|label| Key::new(label).matches(&purchase.maneuver))
            };
            let Some(base) = others.iter().position(is_base).map(|at| others.remove(at)) else {
                break;
            };
            purchase.value.maneuver.clone_from(&base.maneuver);
            purchase.value.modifiers.splice(..0, base.modifiers.iter().cloned());
        }
        // The book heads each super with `(Super)`, which there is no modifier.
        if self
            .catalogue
            .maneuvers
            .get(&purchase.maneuver)
            .is_some_and(|it| it.category == Category::Super)
        {
            purchase.value.modifiers.retain(|name| !Key::new(name).matches("super"));
        }
        purchase
    }

    fn resolve(&self, purchase: &Located<Purchase>) -> Result<KnownManeuver<'a>, Problem> {
        let catalogue = self.catalogue;
        let purchase = &self.on_its_base(purchase);
        let span = purchase.span;
        let named = catalogue.maneuvers.find(&purchase.maneuver, span, "maneuver")?;
        let is_open = |it: &&Maneuver| {
            it.requires().iter().any(|text| self.meets(text, &Attributes::default()))
        };
        let namesake = named.namesake.as_ref().and_then(|name| catalogue.maneuvers.get(name));
        let namesake = namesake.filter(is_open);
        let maneuver = namesake.unwrap_or(named);
        let modifiers =
            self.modifiers_of(purchase, &maneuver.name, |it| self.fits(it, maneuver))?;
        let is_banned = catalogue.bans(maneuver) || modifiers.iter().any(|&it| catalogue.bans(it));
        let label = label_of(purchase)?.or(namesake.map(|_| named.name.value.clone()));
        let free_modifiers = self.free_modifiers(maneuver);
        Ok(KnownManeuver {
            maneuver,
            modifiers,
            free_modifiers,
            label,
            listed: Some(span),
            is_banned,
        })
    }

    pub(super) fn modifiers_of(
        &self,
        purchase: &Located<Purchase>,
        base: &str,
        fits: impl Fn(&Modifier) -> bool,
    ) -> Result<Vec<&'a Modifier>, Problem> {
        let catalogue = self.catalogue;
        let span = purchase.span;
        let mut modifiers: Vec<&Modifier> = Vec::new();
        for name in &purchase.modifiers {
            let modifier = catalogue.modifiers.find(name, span, "modifier")?;
            if !fits(modifier) {
                let fitting = catalogue.modifiers.iter().filter(|other| fits(other));
                let remedy = suggest(name, fitting.map(|other| &other.name.value));
                return Err(
                    span.problem(format!("{base} cannot take {}", modifier.name.value), remedy)
                );
            }
            if !modifier.repeats && modifiers.iter().any(|taken| std::ptr::eq(*taken, modifier)) {
                let remedy = "keep one, or give the modifier `repeats = true` in house rules";
                return Err(
                    span.problem(format!("{} can be taken only once", modifier.name.value), remedy)
                );
            }
            modifiers.push(modifier);
        }
        Ok(modifiers)
    }

    fn fits(&self, modifier: &Modifier, maneuver: &Maneuver) -> bool {
        let suits = |one: &Use| {
            let role = maneuver.role(one);
            let replies =
                |effect: &Effect| matches!(effect, Effect::Counter(_) | Effect::Counterattack(_));
            let strikes =
                matches!(role, Role::Attack | Role::Rider) || one.effects().iter().any(replies);
            let is_damaging = strikes && one.damage.is_some();
            let mut kinds = one.kinds.iter();
            let is_about_oneself = kinds.any(|kind| matches!(kind, Kind::Reach | Kind::Area));
            let suits_kind = match modifier.fits {
                None => true,
                Some(Fit::Damaging) => is_damaging,
                Some(Fit::Physical) => is_damaging && maneuver.category != Category::Focus,
                Some(Fit::Ranged) => one.range.is_some() && !is_about_oneself,
                Some(Fit::Combo) => false,
            };
            let for_any_use = |effect: &Effect| {
                effect.placement() == Placement::AnyUse && *effect != Effect::AllAps
            };
            let suits_role = match role {
                Role::Attack | Role::Solo => true,
                Role::Rider => !modifier.effects.contains(&Effect::AllAps),
                Role::Defense | Role::Reaction => {
                    strikes || modifier.effects.iter().all(for_any_use) && modifier.range.is_none()
                }
                Role::Step | Role::Run | Role::Passive => false,
            };
            suits_kind && suits_role
        };
        let is_named = self.catalogue.maneuvers.is_among(maneuver, &modifier.maneuvers);
        maneuver.all_uses(&[]).iter().any(suits) && (modifier.maneuvers.is_empty() || is_named)
    }

    fn check_purchase(&mut self, learned: &KnownManeuver) {
        let span = learned.listed.unwrap_or_default();
        if learned.modifiers.is_empty()
            && self.catalogue.maneuvers.is_among(learned.maneuver, &self.build.without)
        {
            self.refuse(
                span,
                format!("{} is also in `without`", learned.name()),
                "keep it in one list",
            );
        }
        if learned.is_banned {
            self.warn_of_ban(&learned.name(), span);
        }
        let mut groups: Vec<_> =
            learned.modifiers.iter().filter_map(|it| it.group.as_ref()).collect();
        groups.sort();
        if let Some(pair) = groups.windows(2).find(|pair| pair[0] == pair[1]) {
            let message = format!("{} has more than one {} modifier", learned.name(), pair[0]);
            self.warn(span, message, "keep one");
        }
        // Without this check, a build could take the discount for a shorter range many times over.
        let modifiers = || learned.modifiers.iter();
        let replaced: Vec<_> = modifiers().filter_map(|modifier| modifier.range.as_ref()).collect();
        let is_scaled = modifiers()
            .any(|modifier| modifier.range_multiples > 0 || modifier.range_divisor.is_some());
        if replaced.len() > 1 || (is_scaled && replaced.iter().any(|range| self.value(range) <= 0))
        {
            let message =
                format!("the range modifiers of {} contradict each other", learned.name());
            self.warn(span, message, "keep one");
        }
    }

    /// Checks that the build has the weapon for a maneuver, and returns whether to keep the
    /// maneuver. A basic maneuver that lacks its weapon is dropped with no warning.
    fn check_weapon(&mut self, learned: &KnownManeuver) -> bool {
        let maneuver = learned.maneuver;
        if maneuver.wields.is_empty() || self.weapons.iter().any(|it| it.suits(maneuver)) {
            return true;
        }
        match learned.listed {
            Some(span) => {
                let kinds: Vec<_> = maneuver.wields.iter().map(|kind| kind.key()).collect();
                let message = format!("{} needs a weapon: {}", learned.name(), kinds.join(" or "));
                self.warn(span, message, "give the build such a `weapon`, or drop it");
            }
            None if maneuver.basic => return false,
            None => self.sheet.idle.push(learned.name()),
        }
        true
    }

    fn check_names(&mut self, repertoire: &[KnownManeuver]) {
        for pair in
            repertoire.windows(2).filter(|pair| Key::new(&pair[0].name()).matches(&pair[1].name()))
        {
            let span = pair[0].listed.max(pair[1].listed).unwrap_or(self.build.name.span);
            self.refuse(
                span,
                format!("the build has `{}` twice", pair[0].name()),
                "keep one, or rename one",
            );
        }
    }

    pub(super) fn check_distinct(&mut self, fighter: &Fighter) {
        let usual = fighter.techniques.iter().filter(|technique| !technique.is_situational);
        let mut names: Vec<&String> = usual.map(|technique| &technique.names.own).collect();
        names.dedup();
        for name in names.iter().filter(|name| tactics::is_keyword(name)) {
            let listed = self.bought.iter().find(|cost| cost.name == **name);
            let span = listed.map_or(self.build.name.span, |cost| cost.span);
            let message = format!("`{name}` is a word of tactics, and cannot name a maneuver");
            self.refuse(span, message, "rename it");
        }
        if names.len() > MAX_MANEUVERS {
            let message =
                format!("the build has more than {MAX_MANEUVERS} maneuvers, free ones included");
            self.refuse(self.build.name.span, message, "drop some");
        }
    }
}

pub fn label_of(purchase: &Located<Purchase>) -> Result<Option<String>, Problem> {
    let label = purchase.label.as_deref().map(check_name).transpose();
    label.map_err(|fault| purchase.span.problem(fault, "give the maneuver a short, plain name"))
}
