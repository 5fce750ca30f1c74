//! Reading a build: its levels and maneuvers, which the game then prices and makes a fighter of.

use super::catalogue::{Attribute, Catalogue, Way};
use super::compile::{self, MAX_FIGURE};
use super::formulas::within;
use super::tactics::{self, Tactics};
use super::{Acquired, BuildFile, DuelGame, DuelManeuver, description};
use crate::games::common::formula::{Formula, Scope};
use crate::games::common::parts::Parts;
use crate::games::common::prerequisite::alternatives;
use crate::games::common::section::{Entry, Section, Status};
use crate::games::{About, Cost, Figure, Sheet, Topic};
use crate::input::{Entries, Inputs, Key, Level, Located, Node, Span, check_name, decode};

/// All of a build that matters in a fight. `F` is the part that only its own game knows.
#[derive(Clone, Debug, PartialEq)]
pub struct Fighter<F> {
    pub name: String,
    pub health: i16,
    pub scope: Scope,
    pub known: Vec<Known>,
    pub own: F,
    pub tactics: Option<Tactics>,
}

/// A way to use a maneuver that a fighter has: one of the catalogue's `moves`, at one size.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Known {
    pub number: usize,
    pub size: Option<i16>,
    /// Whether it was bought, or came with a style or a skill, and so is not one that everybody has.
    pub is_signature: bool,
}

/// An entry that a build has, with its level and the place where the build names it.
pub struct Held<'a, T> {
    pub entry: &'a T,
    pub level: i16,
    pub span: Span,
}

impl<T> Clone for Held<'_, T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Held<'_, T> {}

/// A sheet being filled in. Faults stop the build; warnings do not. Each list is in name order.
pub struct Draft<'a, G: DuelGame> {
    pub build: &'a G::Build,
    pub catalogue: &'a Catalogue<G>,
    pub attributes: Vec<Held<'a, Attribute>>,
    pub styles: Vec<Held<'a, G::Style>>,
    pub skills: Vec<Held<'a, G::Skill>>,
    pub maneuvers: Vec<Held<'a, G::Maneuver>>,
    pub weapon: Option<Held<'a, G::Weapon>>,
    pub armor: Option<Held<'a, G::Armor>>,
    /// The variables that formulas see, including the level of each entry.
    pub scope: Scope,
    pub health: i16,
    /// Each formula that has been worked out, with the game's variables that it lacked.
    worked_out: Vec<(Formula, Vec<&'static str>)>,
    sheet: Sheet,
    inputs: &'a mut Inputs,
}

pub fn fill_in<G: DuelGame>(
    document: &Node,
    catalogue: &Catalogue<G>,
    inputs: &mut Inputs,
) -> Option<(Sheet, Fighter<G::Fighter>)> {
    let problems_before = inputs.problem_count();
    if let Some(Parts { key, .. }) = Parts::of(document) {
        let message =
            format!("`{}` is played one against one, and has no `{key}`", G::TERMS.system);
        inputs.report(document.get(key)?.span.problem(message, "use the builds themselves"));
        return None;
    }
    let document = &mut document.clone();
    let about = About::take(document, inputs);
    let build: G::Build = decode(document, inputs)?;
    let mut draft = Draft::new(&build, catalogue, inputs);
    draft.sheet.about = about;
    draft.read_purchases();
    let own = G::fill_in(&mut draft);
    draft.check_order();
    draft.check_requirements();
    draft.note_purchases();
    let known = draft.repertoire(&own);
    let Draft { mut sheet, scope, health, .. } = draft;
    sheet.breaches = sheet.warnings.len();

    let mut fighter =
        Fighter { name: sheet.name.value.clone(), health, scope, known, own, tactics: None };
    let (offers, passives) = compile::offers([&fighter, &fighter], catalogue);
    catalogue.check_figures(&fighter, offers.iter().flatten().chain(&passives), inputs);
    sheet.always_on = G::always_on(&fighter.own, &passives);
    sheet.always_on.extend(catalogue.dials_raised(&fighter.scope));
    description::describe(&mut sheet, &fighter.scope, &offers, catalogue);
    if let Some(lists) = build.purchases().tactics {
        let tactics = tactics::read(lists, &offers, &catalogue.variables, inputs);
        let bought = build.purchases().maneuvers;
        let warnings = tactics::warnings(lists, &tactics, &offers, &catalogue.maneuvers, bought);
        sheet.warnings.extend(warnings);
        let written = |&list: &&'static str| Some((list, tactics::lines_of(lists, list)?));
        sheet.note_tactics(G::LISTS.iter().filter_map(written));
        fighter.tactics = Some(tactics);
    }
    (inputs.problem_count() == problems_before).then_some((sheet, fighter))
}

impl<'a, G: DuelGame> Draft<'a, G> {
    fn new(build: &'a G::Build, catalogue: &'a Catalogue<G>, inputs: &'a mut Inputs) -> Self {
        let name = build.purchases().name;
        let checked =
            check_name(name).map_err(|fault| name.span.problem(fault, "rename the build"));
        let name = Located { value: inputs.accept(checked).unwrap_or_default(), span: name.span };
        Draft {
            build,
            catalogue,
            attributes: Vec::new(),
            styles: Vec::new(),
            skills: Vec::new(),
            maneuvers: Vec::new(),
            weapon: None,
            armor: None,
            scope: Scope::default(),
            health: 1,
            worked_out: Vec::new(),
            sheet: Sheet { name, ..Sheet::default() },
            inputs,
        }
    }

    fn read_purchases(&mut self) {
        let bought = self.build.purchases();
        let catalogue = self.catalogue;
        let once = |name: &'a Located<String>| (name, 1);
        self.read_attributes(bought.attributes);
        self.styles = self.levels(&catalogue.styles, "style", bought.styles);
        self.add_skills(bought.skills);
        self.sheet.pay_for_flavour(bought.flavour, self.inputs);
        self.maneuvers =
            self.resolve(&catalogue.maneuvers, "maneuver", bought.maneuvers.iter().map(once));
        let weapon = self.resolve(&catalogue.weapons, "weapon", bought.weapon.map(once)).pop();
        let armor = self.resolve(&catalogue.armor, "armor", bought.armor.map(once)).pop();
        let weapon_name = weapon.map(|it| it.entry.name());
        let armor_name = armor.map(|it| it.entry.name());
        for (label, name) in [("Weapon", weapon_name), ("Armor", armor_name)] {
            if let Some(name) = name {
                self.sheet.equipment.push(name.value.clone());
                self.sheet.note(Topic::Equipment, label, &name.value);
            }
        }
        self.weapon = weapon.filter(|it| it.entry.status() == Status::Simulated);
        self.armor = armor.filter(|it| it.entry.status() == Status::Simulated);
    }

    fn note_purchases(&mut self) {
        for held in &self.styles {
            self.sheet.note(Topic::Style, held.entry.name().as_str(), held.level);
        }
        for held in &self.skills {
            self.sheet.note(Topic::Skill, held.entry.name().as_str(), held.level);
        }
        for held in &self.maneuvers {
            self.sheet.note(Topic::Maneuver, held.entry.name().as_str(), "learned");
        }
    }

    /// Notes a key of the game's own, which nothing else on the sheet shows.
    pub fn note_choice(&mut self, name: &str, value: impl ToString) {
        self.sheet.note(Topic::Choice, name, value);
    }

    /// Notes something of the game's own that makes no difference in a fight.
    pub fn note_idle(&mut self, topic: Topic, name: &str, value: impl ToString) {
        self.sheet.note_idle(topic, name.to_owned(), value.to_string());
    }

    fn read_attributes(&mut self, given: &'a Located<Entries<Level>>) {
        let section = &self.catalogue.attributes;
        let listed = given.0.iter().map(|(name, level)| (name, level.0));
        let listed = self.resolve(section, "attribute", listed);
        for (key, entry) in section.keyed() {
            let usual = entry.usual.map(|level| Held { entry, level, span: given.span });
            let Some(held) =
                listed.iter().copied().find(|it| std::ptr::eq(it.entry, entry)).or(usual)
            else {
                self.refuse(given.span, format!("`{key}` is missing"), &format!("add `{key} = …`"));
                continue;
            };
            let name = &entry.name.value;
            let Attribute { min, max, .. } = *entry;
            if !(min..=max).contains(&held.level) {
                let message = format!("{name} {} is outside {min} to {max}", held.level);
                self.warn(held.span, message, "change it, or its limits in house rules");
            }
            self.scope.set(name, held.level * i16::from(self.catalogue.formulas.can_see(name)));
            self.sheet.attributes.push(Figure::new(key, name, held.level));
            self.attributes.push(held);
        }
    }

    /// Adds a table of skills, for a game whose builds have more than one. Where a skill is in two
    /// tables, the higher level counts.
    pub fn add_skills(&mut self, listed: &'a Entries<Level>) {
        let more = self.levels(&self.catalogue.skills, "skill", listed);
        self.skills.extend(more);
        self.skills.sort_by_key(|it| (Key::new(it.entry.name()), -it.level));
        self.skills.dedup_by(|a, b| std::ptr::eq(a.entry, b.entry));
    }

    fn levels<T: Entry>(
        &mut self,
        section: &'a Section<T>,
        kind: &str,
        listed: &'a Entries<Level>,
    ) -> Vec<Held<'a, T>> {
        let mut all =
            self.resolve(section, kind, listed.0.iter().map(|(name, level)| (name, level.0)));
        all.retain(|held| held.level > 0);
        for held in all.iter().filter(|held| self.catalogue.formulas.can_see(held.entry.name())) {
            self.scope.set(held.entry.name(), held.level.max(self.scope.get(held.entry.name())));
        }
        all
    }

    fn resolve<T: Entry>(
        &mut self,
        section: &'a Section<T>,
        kind: &str,
        listed: impl IntoIterator<Item = (&'a Located<String>, i16)>,
    ) -> Vec<Held<'a, T>> {
        let mut all: Vec<Held<T>> = Vec::new();
        for (name, level) in listed {
            let Some(entry) = self.inputs.accept(section.find(name, name.span, kind)) else {
                continue;
            };
            if all.iter().any(|known| std::ptr::eq(known.entry, entry)) {
                self.refuse(
                    name.span,
                    format!("{} is listed twice", entry.name().value),
                    "keep one",
                );
            }
            let is_idle = entry.status() != Status::Simulated && level > 0 && kind != "attribute";
            if is_idle && !self.catalogue.formulas.reads(entry.name()) {
                self.sheet.idle.push(entry.name().value.clone());
            }
            all.push(Held { entry, level, span: name.span });
        }
        // They are sorted so that their order in the file changes nothing.
        all.sort_by_key(|held| Key::new(held.entry.name()));
        all
    }

    /// Gives a level as it was bought, whether or not it counts in a fight.
    pub fn level(&self, name: &str) -> i16 {
        fn of<T: Entry>(all: &[Held<T>], key: &Key) -> Option<i16> {
            all.iter().find(|held| key.matches(held.entry.name())).map(|held| held.level)
        }
        let key = Key::new(name);
        of(&self.attributes, &key)
            .or(of(&self.styles, &key))
            .or(of(&self.skills, &key))
            .unwrap_or(0)
    }

    pub fn meets(&self, requirement: &str) -> bool {
        alternatives(requirement).any(|it| self.level(it.name) >= it.level())
    }

    fn check_requirements(&mut self) {
        fn each<'a, T: Entry + 'a>(
            all: impl IntoIterator<Item = Held<'a, T>>,
        ) -> Vec<(&'a dyn Entry, Span)> {
            all.into_iter().map(|held| (held.entry as &dyn Entry, held.span)).collect()
        }
        let levels = [each(self.styles.clone()), each(self.skills.clone())];
        let others = [each(self.maneuvers.clone()), each(self.weapon), each(self.armor)];
        for (entry, span) in levels.into_iter().chain(others).flatten() {
            for text in entry.requires() {
                if !self.meets(text) {
                    let message = format!("{} needs {}", entry.name().value, text.value);
                    self.warn(span, message, "meet the prerequisite, or drop it");
                }
            }
        }
    }

    /// Whether the fighter can use a way. A maneuver that the build lists needs none of its own
    /// prerequisites, but a way with further prerequisites needs those.
    pub fn has(&self, way: &Way<G::Maneuver>, fighter: &G::Fighter) -> bool {
        let catalogue = self.catalogue;
        let listed = self.maneuvers.iter().find(|held| held.entry.name() == way.entry.name());
        let is_waived = |text| listed.is_some_and(|held| held.entry.requires().contains(text));
        let without = self.build.purchases().without.iter();
        let mut without = without.filter_map(|name| catalogue.maneuvers.get(name));
        catalogue.is_simulated(way)
            && (listed.is_some() || !way.entry.common().learned)
            && way.entry.requires().iter().all(|text| self.meets(text) || is_waived(text))
            && G::allows(fighter, &way.entry)
            && !without.any(|it| it.name() == way.entry.name())
    }

    /// Gives every way and size of maneuver that the fighter can use.
    fn repertoire(&mut self, fighter: &G::Fighter) -> Vec<Known> {
        let catalogue = self.catalogue;
        let without = self.build.purchases().without;
        self.resolve(&catalogue.maneuvers, "maneuver", without.iter().map(|name| (name, 0)));
        let each_size = |(number, way): (usize, &Way<G::Maneuver>)| {
            let sizes = way.entry.common().sizes;
            let sizes = sizes.iter().copied().map(Some).chain(sizes.is_empty().then_some(None));
            let is_signature = match G::acquired(catalogue, &way.entry, &|it| self.level(it) > 0) {
                Acquired::WithLevel { .. } | Acquired::Skill(_) => true,
                Acquired::Free | Acquired::Lesson { .. } => {
                    self.maneuvers.iter().any(|held| held.entry.name() == way.entry.name())
                }
            };
            sizes.map(|size| Known { number, size, is_signature }).collect::<Vec<_>>()
        };
        let ways = catalogue.moves.iter().enumerate();
        ways.filter(|(_, way)| self.has(way, fighter)).flat_map(each_size).collect()
    }

    pub fn pay(&mut self, name: impl Into<String>, cp: i32, working: impl Into<String>) {
        self.sheet.costs.push(Cost { name: name.into(), cp, working: working.into() });
        self.sheet.cp.spent += cp;
    }

    /// Sets the budget, and warns if it is exceeded. Everything must have been paid for first.
    pub fn settle_budget(&mut self, budget: i32) {
        self.sheet.cp.budget = budget;
        if self.sheet.cp.spent > budget {
            let message =
                format!("{} points are spent, over the budget of {budget}", self.sheet.cp.spent);
            self.warn(self.sheet.name.span, message, "`randori check` lists the costs");
        }
    }

    /// Shows a figure on the sheet, and lets formulas name it by its key.
    pub fn stat(&mut self, key: &str, label: &str, value: i16) -> i16 {
        self.sheet.stats.push(Figure::new(key, label, value));
        self.scope.set(key, value);
        value
    }

    /// Works out a formula, and refuses a value that the kernel's lanes could not carry.
    pub fn value(&mut self, formula: &Formula) -> i16 {
        self.value_within(formula, MAX_FIGURE)
    }

    /// Works out a formula that has a limit of its own, such as Health.
    pub fn value_within(&mut self, formula: &Formula, limit: i16) -> i16 {
        let lacked = G::VARIABLES.iter().filter(|it| formula.names(it) && !self.scope.has(it));
        self.worked_out.push((formula.clone(), lacked.copied().collect()));
        let value = within(formula, self.scope.viewpoint(), limit, &self.sheet.name);
        self.inputs.accept(value).unwrap_or(0)
    }

    /// Refuses a formula that names a variable which the sheet works out only after it.
    fn check_order(&mut self) {
        for (formula, lacked) in &self.worked_out {
            for name in lacked.iter().filter(|name| self.scope.has(name)) {
                let message = format!("`{formula}` is worked out before `{name}` is");
                let remedy = format!("write out what `{name}` is made of in its place");
                self.inputs.report(formula.span().problem(message, remedy));
            }
        }
    }

    pub fn span(&self) -> Span {
        self.sheet.name.span
    }

    /// Adds a warning. One that is added while the sheet is filled in makes the build illegal.
    pub fn warn(&mut self, span: Span, message: String, remedy: &str) {
        self.sheet.warnings.push(span.problem(message, remedy));
    }

    /// Reports a problem that stops the build from fighting.
    pub fn refuse(&mut self, span: Span, message: String, remedy: &str) {
        self.inputs.report(span.problem(message, remedy));
    }
}
