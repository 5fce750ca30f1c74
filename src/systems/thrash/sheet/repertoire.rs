//! Which maneuvers a build has, free or bought, and what it paid.

use super::Draft;
use crate::input::{Key, Located, Problem, Span, check_name, suggest};
use crate::systems::section::{Entry, Status};
use crate::systems::thrash::build::Purchase;
use crate::systems::thrash::catalogue::{Category, Fit, Maneuver, Modifier, Role};
use crate::systems::thrash::tactics;

const MOST_MANEUVERS: usize = 100;

/// One version of a maneuver.
pub struct Learned<'a> {
    pub maneuver: &'a Maneuver,
    pub modifiers: Vec<&'a Modifier>,
    pub label: Option<String>,
    /// Where the build lists it, unless it came free.
    pub listed: Option<Span>,
}

impl Learned<'_> {
    pub fn notation(&self) -> String {
        self.maneuver.notation(&self.modifiers)
    }

    pub fn name(&self) -> String {
        self.label.clone().unwrap_or_else(|| self.notation())
    }

    fn is_version_of(&self, maneuver: &Maneuver) -> bool {
        std::ptr::eq(self.maneuver, maneuver)
    }
}

/// The names of the maneuvers that the build lists.
pub fn bought(repertoire: &[Learned]) -> Vec<Located<String>> {
    let listed = |learned: &Learned| Some(Located { value: learned.name(), span: learned.listed? });
    repertoire.iter().filter_map(listed).collect()
}

impl<'a> Draft<'a> {
    /// Every version of every simulated maneuver, in name order.
    pub(super) fn learn_maneuvers(&mut self) -> Vec<Learned<'a>> {
        let free = self.free_maneuvers();
        let mut listed: Vec<Learned> = Vec::new();
        for purchase in &self.build.maneuvers {
            let learned = self.resolve(purchase);
            listed.extend(self.inputs.accept(learned));
        }
        listed.sort_by_key(|learned| Key::new(&learned.notation()));
        self.known =
            free.iter().copied().chain(listed.iter().map(|learned| learned.maneuver)).collect();
        for (at, learned) in listed.iter().enumerate() {
            let is_free = free.iter().any(|free| learned.is_version_of(free));
            let is_variant =
                listed[..at].iter().any(|earlier| earlier.is_version_of(learned.maneuver));
            self.pay_for(learned, is_free, is_variant);
            self.check_purchase(learned);
        }

        let mut repertoire = listed;
        for maneuver in self.without_dropped(free) {
            // Listing a free maneuver unchanged only gives it a name.
            if !repertoire
                .iter()
                .any(|learned| learned.is_version_of(maneuver) && learned.modifiers.is_empty())
            {
                repertoire.push(Learned {
                    maneuver,
                    modifiers: Vec::new(),
                    label: None,
                    listed: None,
                });
            }
        }
        repertoire.sort_by_key(|learned| Key::new(&learned.name()));
        repertoire.retain(|learned| self.is_playable(learned));
        self.check_distinct(&repertoire);
        repertoire
    }

    fn free_maneuvers(&self) -> Vec<&'a Maneuver> {
        let basic =
            self.catalogue.maneuvers.iter().map(|entry| &entry.value).filter(|entry| entry.basic);
        let mut free: Vec<&Maneuver> = basic.collect();
        for maneuver in self.styles.iter().flat_map(|studied| &studied.free) {
            if !free.iter().any(|known| std::ptr::eq(*known, *maneuver)) {
                free.push(maneuver);
            }
        }
        free
    }

    fn without_dropped(&mut self, mut free: Vec<&'a Maneuver>) -> Vec<&'a Maneuver> {
        let (without, maneuvers) = (&self.build.without, &self.catalogue.maneuvers);
        for name in without {
            if !free.iter().any(|maneuver| maneuvers.is_among(maneuver, std::slice::from_ref(name)))
            {
                let remedy = suggest(name, free.iter().map(|maneuver| &maneuver.name.value));
                self.refuse(
                    name.span,
                    format!("`{}` is not one of the build's free maneuvers", name.value),
                    &remedy,
                );
            }
        }
        free.retain(|maneuver| !maneuvers.is_among(maneuver, without));
        free
    }

    fn resolve(&self, purchase: &Located<Purchase>) -> Result<Learned<'a>, Problem> {
        let (catalogue, span) = (self.catalogue, purchase.span);
        let maneuver = catalogue.maneuvers.buy(&purchase.maneuver, span, "maneuver")?;
        let mut modifiers: Vec<&Modifier> = Vec::new();
        for name in &purchase.modifiers {
            let modifier = catalogue.modifiers.buy(name, span, "modifier")?;
            if !self.fits(modifier, maneuver) {
                let fitting = catalogue.modifiers.iter().filter(|other| self.fits(other, maneuver));
                let fitting = fitting.filter(|other| other.status() == Status::Simulated);
                let message =
                    format!("{} cannot take {}", maneuver.name.value, modifier.name.value);
                return Err(
                    span.problem(message, suggest(name, fitting.map(|other| &other.name.value)))
                );
            }
            if !modifier.repeats && modifiers.iter().any(|taken| std::ptr::eq(*taken, modifier)) {
                let message = format!("{} can be taken only once", modifier.name.value);
                return Err(span.problem(
                    message,
                    "keep one, or give the modifier `repeats = true` in house rules",
                ));
            }
            modifiers.push(modifier);
        }
        let label = purchase.label.as_deref().map(check_name).transpose();
        let label =
            label.map_err(|fault| span.problem(fault, "give the maneuver a short, plain name"))?;
        Ok(Learned { maneuver, modifiers, label, listed: Some(span) })
    }

    fn fits(&self, modifier: &Modifier, maneuver: &Maneuver) -> bool {
        let is_damaging = maneuver.damage.is_some();
        let suits_kind = match modifier.fits {
            None => true,
            Some(Fit::Damaging) => is_damaging,
            Some(Fit::Physical) => is_damaging && maneuver.category != Category::Focus,
            Some(Fit::Ranged) => maneuver.range.is_some(),
        };
        let suits_role = match maneuver.role() {
            Role::Attack => true,
            Role::Defense(_) => modifier.effects.is_empty() && modifier.range.is_none(),
            Role::Step | Role::Run => false,
        };
        let is_named = self.catalogue.maneuvers.is_among(maneuver, &modifier.maneuvers);
        suits_kind && suits_role && (modifier.maneuvers.is_empty() || is_named)
    }

    fn pay_for(&mut self, learned: &Learned, is_free: bool, is_variant: bool) {
        let (maneuver, rules) = (learned.maneuver, &self.catalogue.rules);
        let span = learned.listed.unwrap_or_default();
        let base = if is_free && learned.modifiers.is_empty() {
            0
        } else if is_free || is_variant {
            maneuver.cp.min(rules.variant_cp)
        } else {
            self.best_price(maneuver)
        };
        let modifiers: i32 = learned.modifiers.iter().map(|modifier| i32::from(modifier.cp)).sum();
        self.pay(
            learned.name(),
            (i32::from(base) + modifiers).max(base.min(rules.min_maneuver_cp).into()),
        );

        if !is_free && !is_variant {
            self.check_requirements(maneuver, self.attributes, span);
            if self.all_styles_bar(maneuver) {
                let message = format!("{} is barred by the build's style", maneuver.name.value);
                self.warn(span, message, "drop it, or learn a style that teaches it");
            }
        }
        for &modifier in &learned.modifiers {
            self.check_requirements(modifier, self.attributes, span);
            self.note_if_idle(modifier);
        }
    }

    fn check_purchase(&mut self, learned: &Learned) {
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
        // Otherwise a shorter range could be sold again and again.
        let modifiers = || learned.modifiers.iter();
        let replaced: Vec<_> = modifiers().filter_map(|modifier| modifier.range.as_ref()).collect();
        let is_scaled = modifiers()
            .any(|modifier| modifier.range_multiples > 0 || modifier.range_divisor.is_some());
        if replaced.len() > 1
            || (is_scaled && replaced.iter().any(|range| range.value(&self.attributes) == 0))
        {
            self.warn(
                span,
                format!("the range modifiers of {} contradict each other", learned.name()),
                "keep one",
            );
        }
    }

    /// The lowest price among the styles that teach it, or among them all if none does.
    fn best_price(&self, maneuver: &Maneuver) -> i16 {
        let untaught = self.all_styles_bar(maneuver);
        let teachers = self
            .styles
            .iter()
            .filter(|studied| untaught || !studied.bars(maneuver, self.catalogue));
        teachers.map(|studied| studied.price(maneuver, self.catalogue)).min().unwrap_or(maneuver.cp)
    }

    fn is_playable(&mut self, learned: &Learned) -> bool {
        let maneuver = learned.maneuver;
        self.note_if_idle(maneuver);
        if maneuver.status() == Status::Planned {
            let giver = self
                .styles
                .iter()
                .find(|studied| studied.free.iter().any(|free| learned.is_version_of(free)));
            let (span, name) =
                (giver.map_or(self.build.name.span, |studied| studied.span), &maneuver.name.value);
            let message = format!(
                "the free maneuver {name} is not simulated yet, so the build fights without it"
            );
            self.warn(span, message, &format!("add \"{name}\" to `without` to accept that"));
        }
        maneuver.status() == Status::Simulated
    }

    fn check_distinct(&mut self, repertoire: &[Learned]) {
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
        for learned in repertoire.iter().filter(|learned| tactics::is_keyword(&learned.name())) {
            let message =
                format!("`{}` is a word of tactics, and cannot name a maneuver", learned.name());
            self.refuse(learned.listed.unwrap_or(learned.maneuver.name.span), message, "rename it");
        }
        if repertoire.len() > MOST_MANEUVERS {
            let message =
                format!("the build has more than {MOST_MANEUVERS} maneuvers, free ones included");
            self.refuse(self.build.name.span, message, "drop some");
        }
    }
}
