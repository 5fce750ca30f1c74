//! Skills, disciplines, advantages, disadvantages and artifacts, and what their perks come to.

use super::Draft;
use crate::games::Topic;
use crate::games::common::formula::Formula;
use crate::games::common::section::{Entry, Section, Status};
use crate::games::thrash::catalogue::{Perk, Trait, split_subject};
use crate::games::thrash::fighter::{Opening, RageTraits, Stats};
use crate::input::{Key, Level, Located, Node, Span, Value, suggest};

/// A trait that a build has, with its subject and level.
#[derive(Clone, Copy)]
pub struct OwnedTrait<'a> {
    pub entry: &'a Trait,
    pub subject: Option<&'a str>,
    pub level: i16,
    pub span: Span,
    pub is_banned: bool,
}

/// Turns `Elemental = "Fire"` into `"Elemental: Fire" = true`, and a companion's name into a table.
pub fn in_long_form(mut build: Node) -> Node {
    let Value::Table(tables) = &mut build.value else { return build };
    for (key, table) in tables {
        if Key::new(key).matches("companion") && table.text().is_some() {
            let animal = table.value.clone();
            table.put(&["animal"], animal);
        }
        let holds_subjects = ["advantages", "disadvantages"].contains(&Key::new(key).as_str());
        let Value::Table(entries) = &mut table.value else { continue };
        for (name, level) in entries.iter_mut().filter(|_| holds_subjects) {
            let is_level = |text: &&str| ["true", "false"].contains(&Key::new(text).as_str());
            let is_word = |text: &&str| text.starts_with(char::is_alphabetic) && !is_level(text);
            if let Some(subject) = level.text().filter(is_word) {
                name.value = format!("{}: {subject}", name.value);
                level.value = Value::Bool(true);
            }
        }
    }
    build
}

/// Returns a key that is the same for all spellings of a trait and its subject, and the trait's
/// entry.
pub fn identify<'a>(section: &'a Section<Trait>, name: &str) -> (Key, Option<&'a Trait>) {
    let (head, subject) = split_subject(section, name);
    let entry = section.get(head);
    let head = entry.map_or(head, |entry| &entry.name);
    (Key::new(&format!("{head}:{}", subject.unwrap_or_default())), entry)
}

impl<'a> OwnedTrait<'a> {
    pub fn has_subject(&self, subject: &str) -> bool {
        // A plural matches too, so that `Kicks` names the subject `Kick`.
        let forms = [subject.to_owned(), format!("{subject}s"), format!("{subject}es")];
        self.subject.is_some_and(|own| forms.iter().any(|form| Key::new(own).matches(form)))
    }

    /// Whether the trait has any effect in a fight.
    pub fn counts(&self) -> bool {
        !self.is_banned && self.entry.status() == Status::Simulated
    }

    /// The perks that the trait gives at its level and with its subject, even if it is banned.
    pub fn perks(self) -> impl Iterator<Item = &'a Perk> {
        self.entry.perks.iter().filter(move |perk| {
            self.entry.status() == Status::Simulated
                && perk.level <= self.level
                && perk.subject.as_ref().is_none_or(|subject| self.has_subject(subject))
        })
    }
}

impl<'a> Draft<'a> {
    pub(super) fn buy_traits(&mut self) {
        let build = self.build;
        let catalogue = self.catalogue;
        let lists = [
            (Topic::Skill, &build.skills),
            (Topic::Discipline, &build.disciplines),
            (Topic::Advantage, &build.advantages),
            (Topic::Disadvantage, &build.disadvantages),
            (Topic::Artifact, &build.artifacts),
            (Topic::Race, &build.races),
        ];
        for ((kind, section), (topic, list)) in catalogue.traits().into_iter().zip(lists) {
            for (name, Level(level)) in &list.0 {
                self.buy_trait(kind, topic, section, name, *level);
            }
        }
        // They are sorted so that their order in the file changes nothing.
        self.traits.sort_by_key(|owned| (Key::new(&owned.entry.name), owned.subject));

        self.sheet.pay_for_flavour(&build.flavour, self.inputs);
        let gained = -self.sheet.costs.iter().map(|cost| cost.cp.min(0)).sum::<i32>();
        let limit = catalogue.rules.max_disadvantage_cp;
        let first = build.disadvantages.0.first().map(|it| &it.0).or(build
            .flavour
            .0
            .first()
            .map(|it| &it.0));
        if let Some(first) = first.filter(|_| gained > limit.into()) {
            let message = format!("disadvantages give {gained} CPs, over the limit of {limit}");
            self.warn(first.span, message, "drop one, or raise rules.max_disadvantage_cp");
        }
    }

    fn buy_trait(
        &mut self,
        kind: &str,
        topic: Topic,
        section: &'a Section<Trait>,
        name: &'a Located<String>,
        level: i16,
    ) {
        let (head, subject) = split_subject(section, name);
        let span = name.span;
        let found = section.find(head, span, kind);
        let Some(entry) = self.inputs.accept(found).filter(|_| level > 0) else { return };
        let owned =
            OwnedTrait { entry, subject, level, span, is_banned: self.catalogue.bans(entry) };
        let title = &entry.name.value;
        let subjects: Vec<_> =
            entry.perks.iter().filter_map(|perk| perk.subject.as_ref()).collect();
        let is_twice = |other: &OwnedTrait| {
            std::ptr::eq(other.entry, entry) && subject.is_none_or(|own| other.has_subject(own))
        };
        let is_artifact = subject.is_some_and(|name| self.catalogue.artifacts.get(name).is_some());
        if level > 1 && !entry.levels {
            return self.refuse(span, format!("{title} has no levels"), "write `true`");
        } else if self.traits.iter().any(is_twice) {
            return self.refuse(span, format!("{title} is listed twice"), "keep one");
        } else if !subjects.is_empty() && !subjects.iter().any(|known| owned.has_subject(known)) {
            let message =
                format!("{title} needs a subject that it knows, as in `{title}: {}`", subjects[0]);
            return self.refuse(span, message, &suggest(subject.unwrap_or_default(), subjects));
        } else if is_artifact && kind == "advantage" && entry.perks.is_empty() {
            let remedy =
                format!("write `artifacts = {{ \"{}\" = true }}`", subject.unwrap_or_default());
            return self.refuse(span, "this artifact has rules of its own".to_owned(), &remedy);
        }

        let subject =
            subject.map(|subject| format!(": {}", subject.escape_debug())).unwrap_or_default();
        let (shown_level, working) = match entry.levels {
            true => (format!(" {level}"), format!("{level} × {}", entry.cp)),
            false => Default::default(),
        };
        self.pay(
            format!("{title}{subject}{shown_level}"),
            i32::from(entry.cp) * i32::from(level),
            working,
        );
        self.note_trait(topic, &format!("{title}{subject}"), owned);
        self.note_if_idle(entry);
        if owned.is_banned {
            self.warn_of_ban(title, span);
        }
        self.traits.push(owned);
    }

    pub(super) fn perks(&self) -> impl Iterator<Item = &'a Perk> {
        self.traits.iter().filter(|owned| owned.counts()).flat_map(|owned| owned.perks())
    }

    pub(super) fn value(&self, formula: &Formula) -> i16 {
        formula.value(self.scope.viewpoint())
    }

    pub(super) fn rage_traits(&self, stats: Stats) -> RageTraits {
        let floors = self.perks().filter_map(|perk| perk.rage_floor.as_ref());
        let floor = floors.map(|floor| self.value(floor)).fold(0, i16::max);
        let resistance = self.perks().find_map(|perk| perk.rage_resistance.as_ref());
        let has_no_rage = self.perks().any(|perk| perk.no_rage);
        RageTraits {
            floor: if has_no_rage { 0 } else { floor.min(stats.rage_threshold - 1).max(0) },
            has_no_rage,
            resistance: resistance.map(|roll| roll.roll(self.scope.viewpoint())),
            is_inverse: self.perks().any(|perk| perk.inverse_rage),
        }
    }

    pub(super) fn openings(&self) -> Vec<Opening> {
        let of_trait = |owned: &OwnedTrait| Opening {
            source: owned.entry.name.value.clone(),
            outcomes: owned.perks().flat_map(|perk| perk.opening.clone()).collect(),
        };
        let openings = self.traits.iter().filter(|owned| owned.counts()).map(of_trait);
        openings.filter(|opening| !opening.outcomes.is_empty()).collect()
    }

    pub(super) fn immunities(&self) -> Vec<usize> {
        let names = self.perks().flat_map(|perk| &perk.immune_to);
        names.filter_map(|name| self.catalogue.conditions.number(name)).collect()
    }
}
