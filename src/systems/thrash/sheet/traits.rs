//! Skills, disciplines, advantages, disadvantages and equipment.

use super::Draft;
use crate::input::{Level, Located, Span};
use crate::systems::section::{Entry, Section, Status, not_simulated};
use crate::systems::thrash::catalogue::Trait;

#[derive(Clone, Copy)]
pub struct Owned<'a> {
    pub entry: &'a Trait,
    pub level: i16,
    pub span: Span,
}

impl<'a> Draft<'a> {
    pub(super) fn buy_traits(&mut self) {
        let (build, catalogue) = (self.build, self.catalogue);
        let lists = [&build.skills, &build.disciplines, &build.advantages, &build.disadvantages];
        for ((kind, section), list) in catalogue.traits().into_iter().zip(lists) {
            for (name, Level(level)) in &list.0 {
                self.buy_trait(kind, section, name, *level);
            }
        }
        let equipment = [
            ("weapon", &catalogue.weapons, &build.weapon),
            ("armor", &catalogue.armor, &build.armor),
        ];
        for (kind, section, name) in equipment {
            let Some(name) = name else { continue };
            if let Some(entry) = self.inputs.accept(section.find(name, name.span, kind)) {
                self.inputs.report(not_simulated(entry, name.span, kind));
            }
        }

        let gained = -self.sheet.costs.iter().map(|cost| cost.cp.min(0)).sum::<i32>();
        let limit = catalogue.rules.max_disadvantage_cp;
        if let Some((first, _)) = build.disadvantages.0.first().filter(|_| gained > limit.into()) {
            let message = format!("disadvantages give {gained} CPs, over the limit of {limit}");
            self.warn(first.span, message, "drop one, or raise rules.max_disadvantage_cp");
        }
    }

    fn buy_trait(
        &mut self,
        kind: &str,
        section: &'a Section<Trait>,
        name: &Located<String>,
        level: i16,
    ) {
        let (head, subject) = split_subject(section, name);
        let span = name.span;
        let found =
            if level == 0 { section.find(head, span, kind) } else { section.buy(head, span, kind) };
        let found = found.map_err(|mut problem| {
            let mut kinds =
                self.catalogue.traits().into_iter().filter(|_| section.get(head).is_none());
            if let Some((kind, _)) = kinds.find(|(_, other)| other.get(head).is_some()) {
                problem.remedy = format!("move it to `{kind}s`");
            }
            problem
        });
        let Some(entry) = self.inputs.accept(found).filter(|_| level > 0) else { return };
        if level > 1 && !entry.levels {
            return self.refuse(
                span,
                format!("{} has no levels", entry.name.value),
                "write `true`",
            );
        }
        if subject.is_none() && self.traits.iter().any(|owned| std::ptr::eq(owned.entry, entry)) {
            return self.refuse(span, format!("{} is listed twice", entry.name.value), "keep one");
        }
        let subject =
            subject.map(|subject| format!(": {}", subject.escape_debug())).unwrap_or_default();
        let shown_level = if entry.levels { format!(" {level}") } else { String::new() };
        self.pay(
            format!("{}{subject}{shown_level}", entry.name.value),
            i32::from(entry.cp) * i32::from(level),
        );
        self.note_if_idle(entry);
        self.traits.push(Owned { entry, level, span });
    }
}

impl Owned<'_> {
    pub fn soak(&self) -> i32 {
        let is_simulated = self.entry.status() == Status::Simulated;
        if is_simulated { i32::from(self.entry.soak) * i32::from(self.level) } else { 0 }
    }
}

/// Splits `Language: English` or `Drive Car`, where the entry takes a subject.
fn split_subject<'n>(section: &Section<Trait>, name: &'n str) -> (&'n str, Option<&'n str>) {
    let is_joint = |c: char| matches!(c, ':' | ' ' | '(' | ')');
    let mut splits = name.match_indices(is_joint).take(8).map(|(at, _)| name.split_at(at));
    match splits.find(|(head, _)| section.get(head).is_some_and(|entry| entry.subjects)) {
        Some((head, subject)) if section.get(name).is_none() => {
            (head, Some(subject.trim_matches(is_joint)))
        }
        _ => (name, None),
    }
}
