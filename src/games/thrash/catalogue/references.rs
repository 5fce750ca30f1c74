//! Where each kind of Thrash entry refers to others, and where each effect may stand.

use super::*;
use crate::games::common::checker::{NameChecker, Namespace, Vocabulary, check_sizes};
use crate::games::common::formula::{Formula, Live, Scope};
use crate::games::thrash::attributes::Attribute;
use crate::input::suggest;

/// The time at which a formula's value is needed, which limits what the formula can use.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Needed {
    /// One number, on the sheet.
    Number,
    /// Dice and a number, on the sheet.
    Roll,
    /// One number, once the foe is known.
    Fixed,
    /// Dice and a number, during the fight.
    InPlay,
}

/// The longest run of conditions in which each one's `on_entry` begins the next.
const MAX_NESTED_ENTRIES: usize = 3;

/// The name checker for Thrash's catalogue.
type Checker<'a> = NameChecker<'a, Catalogue>;

/// Reports each name in the catalogue that does not resolve, and each misplaced effect.
pub fn check(catalogue: &Catalogue, inputs: &mut Inputs) {
    let variables = formula_variables(catalogue);
    let mut checker = Checker::new(catalogue, variables, catalogue.rules.span, inputs);
    checker.dials();
    checker.section(&catalogue.styles, Checker::style);
    checker.section(&catalogue.maneuvers, Checker::maneuver);
    checker.section(&catalogue.modifiers, Checker::modifier);
    checker.section(&catalogue.conditions, Checker::condition);
    for (_, section) in catalogue.traits() {
        checker.section(section, Checker::of_trait);
    }
    checker.section(&catalogue.weapons, Checker::weapon);
    checker.section(&catalogue.armor, |_, _| ());
    checker.section(&catalogue.animals, Checker::animal);
    checker.section(&catalogue.animal_attacks, Checker::maneuver);
}

fn formula_variables(catalogue: &Catalogue) -> Vocabulary {
    let attributes = Attribute::ALL.map(Attribute::key);
    let traits = catalogue.traits().into_iter().flat_map(|(_, section)| section.iter());
    let levels = traits.map(|entry| &entry.name).chain(catalogue.styles.iter().map(|it| &it.name));
    (attributes.into_iter().chain(Scope::OTHERS).map(str::to_owned))
        .chain(attributes.map(|attribute| format!("{attribute}_bonus")))
        .chain(catalogue.rules.numbers().into_iter().map(|(name, _)| name))
        .chain(levels.map(|name| name.to_lowercase().replace([' ', '-'], "_")))
        .collect()
}

/// Whether these outcomes set off no run of `on_entry` outcomes that is longer than `depth`.
fn settles_within(depth: usize, outcomes: &[Effect], catalogue: &Catalogue) -> bool {
    use Effect::{CompanionDoes, EachFoe, Enter, FoeDoes, Inflict, Test};
    let settles = |inner: &[Effect]| settles_within(depth, inner, catalogue);
    outcomes.iter().all(|effect| {
        if let Enter(onset) | Inflict(onset) = effect {
            let next =
                catalogue.conditions.get(&onset.condition).map_or(&[][..], |it| &it.on_entry);
            next.is_empty() || depth > 0 && settles_within(depth - 1, next, catalogue)
        } else if let Test(test) = effect {
            settles(&test.then) && settles(&test.otherwise)
        } else if let FoeDoes(inner) | EachFoe(inner) | CompanionDoes(inner) = effect {
            settles(inner)
        } else {
            true
        }
    })
}

impl Namespace for Catalogue {
    fn check_requirements(checker: &mut Checker, texts: &[Located<String>]) {
        for text in texts {
            checker.inputs.accept(checker.names.requirement(text));
        }
    }
}

impl Checker<'_> {
    fn maneuvers<'n>(&mut self, names: impl IntoIterator<Item = &'n Located<String>>) {
        self.located_in_section("maneuver", &self.names.maneuvers, names);
    }

    fn traits<'n>(&mut self, names: impl IntoIterator<Item = &'n Located<String>>) {
        let sections = self.names.traits();
        let is_unknown =
            |name: &&Located<String>| sections.iter().all(|(_, it)| it.get(name).is_none());
        self.located_in_section("trait", &self.names.skills, names.into_iter().filter(is_unknown));
    }

    fn conditions<'n>(&mut self, names: impl IntoIterator<Item = &'n String>) {
        self.in_section("condition", &self.names.conditions, names);
    }

    fn clause(&mut self, text: &Option<String>) {
        if let Some(text) = text {
            self.inputs.accept(self.names.clause(text, self.span));
        }
    }

    fn formulas<'f>(&mut self, needed: Needed, formulas: impl IntoIterator<Item = &'f Formula>) {
        for formula in formulas {
            if matches!(needed, Needed::Number | Needed::Fixed) {
                self.without_dice(formula);
            }
            for name in formula.variables() {
                let is_live = Live::named(name).is_some() || name == STACKS;
                if !is_live && name != "range" && !self.variable(name, formula) {
                    continue;
                }
                let needs_foe = name == "range" || name.starts_with("foe.");
                let is_known_by_then = match needed {
                    Needed::Number | Needed::Roll => !is_live && !needs_foe,
                    Needed::Fixed => !is_live,
                    Needed::InPlay => true,
                };
                if !is_known_by_then {
                    let message = format!("`{formula}` uses what is not known at this point");
                    self.report(message, "use only the fighter's own attributes and levels here");
                }
            }
        }
    }

    fn filters<'f>(&mut self, filters: impl IntoIterator<Item = &'f Filter>) {
        let Catalogue { maneuvers, modifiers, weapons, .. } = self.names;
        for filter in filters {
            let named = filter.maneuvers.iter().filter(|name| weapons.get(name).is_none());
            self.in_section("maneuver", maneuvers, named);
            self.in_section("modifier", modifiers, &filter.modifiers);
        }
    }

    /// Checks a list of effects in which only outcomes can stand.
    fn outcomes(&mut self, effects: &[Effect]) {
        for effect in effects.iter().filter(|effect| effect.placement() != Placement::Outcome) {
            let message =
                format!("`{}` is not an outcome, and would do nothing here", effect.key());
            self.report(message, "move it to a maneuver's own `effects`");
        }
        self.effects(effects);
    }

    /// Checks effects that are added to a maneuver, or that make up a reply.
    fn added_effects(&mut self, effects: &[Effect]) {
        for effect in
            effects.iter().filter(|effect| matches!(effect.placement(), Placement::Role(_)))
        {
            let message = format!("`{}` would change what a maneuver is for", effect.key());
            self.report(message, "give it only the effects of attacks");
        }
        self.effects(effects);
    }

    fn effects(&mut self, effects: &[Effect]) {
        use Effect::*;
        for effect in effects {
            match effect {
                Counter(reply) | Counterattack(reply) => self.added_effects(reply),
                Always(inner) | OnMiss(inner) | FoeDoes(inner) | EachFoe(inner)
                | CompanionDoes(inner) => self.outcomes(inner),
                FollowUp(follow_up) => self.filters([&follow_up.with]),
                Check(check) => self.formulas(Needed::InPlay, [&check.roll, &check.beats]),
                Brace(figure) | Hits(figure) | Spares(figure) | Explodes(figure)
                | Homing(figure) | ChiPrice(figure) => self.formulas(Needed::Fixed, [figure]),
                Duplicate(replicas) => self.formulas(Needed::Number, [replicas]),
                Split(split) => self.formulas(Needed::Fixed, [&split.into]),
                Sustain(sustain) => {
                    self.conditions(&sustain.conditions);
                    self.formulas(Needed::Roll, &sustain.damage);
                }
                Push(amount) | Withdraw(amount) | Advance(amount) | Blink(amount)
                | Harm(amount) | Mend(amount) => self.formulas(Needed::InPlay, [amount]),
                Gain(stocks) | FoeLoses(stocks) | Drain(stocks) => {
                    self.formulas(Needed::InPlay, stocks.each().map(|(_, amount)| amount))
                }
                Enter(onset) | Inflict(onset) => {
                    self.conditions([&onset.condition]);
                    self.formulas(Needed::InPlay, onset.turns.iter().chain(&onset.stacks));
                }
                End(condition) | Spend(condition) => self.conditions([condition]),
                Test(test) => {
                    self.clause(&test.clause);
                    self.formulas(Needed::Fixed, &test.within);
                    self.formulas(Needed::InPlay, test.roll.iter().chain(&test.beats));
                    if test.roll.is_some() != test.beats.is_some() {
                        self.report("a test has only one of `roll` and `beats`", "add the other");
                    }
                    self.outcomes(&test.then);
                    self.outcomes(&test.otherwise);
                }
                Solo | Step | Run | Evade | Parry | Block | FendOff | Clash | Reflect(_)
                | Unfailing | Committed | Halve | Rise | Aerial | Crouching | Super | Uncharged
                | KeepsRage | AllAps | NoDebt | FixedAp | Grapple | Unparriable | Undefendable
                | Unsoakable | NoDamageBonus | Stun | Lethal | Spirit | Paired | Double
                | Overwhelming | DefensePenalty(_) | ParryPenalty(_) | DamagePercent(_)
                | Sweeping | ThroughCompanion | Knockdown | Fall | Escape | Vent | Heed
                | ShareLife | Revive | KeepHigher | KeepLower | Critical(_) => {}
            }
        }
    }

    fn sizes(&mut self, sizes: &Option<Sizes>) {
        let Some(sizes) = sizes else { return };
        self.formulas(
            Needed::Number,
            [&sizes.max, &sizes.ap, &sizes.chi, &sizes.accuracy].into_iter().flatten(),
        );
        self.inputs.accept(check_sizes(&sizes.of, self.span));
    }

    fn changes(&mut self, changes: &[Change]) {
        for change in changes {
            self.filters([&change.only]);
            self.formulas(Needed::Roll, &change.damage);
            self.added_effects(&change.effects);
        }
    }

    fn uses(&mut self, uses: &[Use]) {
        for one in uses {
            self.requirements(&one.requires);
            self.requirements(&one.unless);
            self.formulas(Needed::Roll, &one.damage);
            self.formulas(Needed::Number, one.hexes.iter().chain(&one.range));
            self.filters(one.against.iter().chain(&one.rides));
            self.clause(&one.needs);
            self.sizes(&one.sizes);
            if one.rides.is_some() {
                self.added_effects(one.effects())
            } else {
                self.effects(one.effects())
            }
        }
    }

    fn maneuver(&mut self, maneuver: &Maneuver) {
        self.uses(&maneuver.all_uses(&[]));
        self.formulas(Needed::Number, &maneuver.skill);
        self.outcomes(&maneuver.opening);
        maneuver.conjures.iter().for_each(|weapon| self.weapon(weapon));
        let others = maneuver.as_punch.iter().chain(&maneuver.namesake);
        self.in_section("maneuver", &self.names.maneuvers, others);
    }

    fn modifier(&mut self, modifier: &Modifier) {
        self.maneuvers(&modifier.maneuvers);
        self.filters([&modifier.only]);
        self.formulas(Needed::Roll, &modifier.damage);
        self.formulas(Needed::Number, &modifier.range);
        self.added_effects(&modifier.effects);
        self.sizes(&modifier.sizes);
        self.uses(&modifier.uses);
    }

    fn prices(&mut self, prices: &[Price]) {
        for price in prices {
            self.maneuvers(price.maneuvers.iter().chain(&price.except));
            self.located_in_section("modifier", &self.names.modifiers, &price.modifiers);
        }
    }

    fn style(&mut self, style: &Style) {
        self.maneuvers(&style.free);
        self.maneuvers(style.free_choice.iter().flat_map(|choice| &choice.default));
        self.maneuvers(style.bars.iter().flat_map(|bar| &bar.except));
        self.prices(&style.prices);
    }

    fn of_trait(&mut self, entry: &Trait) {
        self.formulas(Needed::Number, &entry.max_level);
        self.traits(&entry.counts_as);
        self.requirements(&entry.excludes);
        self.traits(&entry.opposes);
        for Restriction { traits, unless } in &entry.restricts {
            self.requirements(traits);
            self.requirements(std::slice::from_ref(unless));
        }
        self.located_in_section("style", &self.names.styles, &entry.excludes_styles);
        for perk in &entry.perks {
            self.maneuvers(perk.grants.iter().chain(&perk.removes));
            self.changes(&perk.improves);
            self.prices(&perk.prices);
            self.requirements(&perk.gives);
            self.outcomes(&perk.opening);
            self.conditions(&perk.immune_to);
            self.filters(perk.strength.iter().map(|strength| &strength.only));
            self.formulas(
                Needed::Number,
                [&perk.chi, &perk.focus, &perk.rage_floor].into_iter().flatten(),
            );
            self.formulas(Needed::Number, perk.stands_in.iter().map(|stand_in| &stand_in.level));
            self.formulas(Needed::Roll, &perk.rage_resistance);
            self.formulas(Needed::Number, perk.reserve.iter().map(|reserve| &reserve.health));
            let Some(Excess { points, attribute, .. }) = &perk.exceeds else { continue };
            self.formulas(Needed::Number, [points]);
            if let Some(name) = attribute.as_ref().filter(|name| Attribute::named(name).is_none()) {
                let remedy = suggest(name, Attribute::ALL.map(Attribute::key));
                self.report(format!("unknown attribute `{name}`"), remedy);
            }
        }
    }

    fn animal(&mut self, animal: &Animal) {
        self.located_in_section("animal attack", &self.names.animal_attacks, &animal.attacks);
    }

    /// Checks the dials that name entries or hold a condition.
    fn dials(&mut self) {
        let catalogue = self.names;
        let rules = &catalogue.rules;
        self.in_section("animal", &catalogue.animals, [&rules.default_animal]);
        self.in_section("maneuver", &catalogue.maneuvers, &rules.animal_maneuvers);
        self.in_section("race", &catalogue.races, &rules.default_race);
        self.inputs.accept(catalogue.courage());
        let has_active_chi_dials = rules.active_chi_turns.is_some()
            || rules.courage.is_some()
            || rules.courage_roll.is_some();
        if has_active_chi_dials && catalogue.races.iter().next().is_none() {
            let remedy = "give a build `system = \"dbz\"`, or add `--system dbz`";
            self.report("this game has no Active Chi for these dials to change", remedy);
        }
    }

    fn weapon(&mut self, weapon: &Weapon) {
        self.traits([&weapon.skill]);
        self.formulas(Needed::Roll, [&weapon.damage]);
        self.formulas(Needed::Number, &weapon.range);
        self.added_effects(&weapon.effects);
        self.clause(&weapon.needs);
        self.changes(&weapon.improves);
    }

    fn sees_through(&mut self, names: &[String]) {
        self.conditions(names);
        for seen in names.iter().filter_map(|name| self.names.conditions.get(name)) {
            if seen.soak.is_empty() && !seen.marks.contains(&Mark::Decoys) {
                let message = format!("{} has no decoys or `soak` to see through", seen.name.value);
                self.report(message, "remove it from `sees_through`");
            }
        }
    }

    fn condition(&mut self, condition: &Condition) {
        self.changes(&condition.changes);
        if condition.changes.iter().any(|change| !change.effects.is_empty()) {
            let message = "a condition cannot add effects to maneuvers".to_owned();
            self.report(message, "use `when_using`, or make it a rider that needs the condition");
        }
        self.filters(condition.bars.iter().chain(&condition.immune));
        self.filters(&condition.bars_afar);
        self.sees_through(&condition.sees_through);
        self.outcomes(&condition.on_entry);
        if !settles_within(MAX_NESTED_ENTRIES - 1, &condition.on_entry, self.names) {
            let message =
                format!("`on_entry` sets off a run of more than {MAX_NESTED_ENTRIES} like it");
            self.report(message, "move one of those outcomes to `each_turn`");
        }
        self.filters(condition.dampens.iter().map(|damper| &damper.against));
        for soak in &condition.soak {
            self.filters([&soak.against]);
            self.formulas(Needed::Fixed, [&soak.bonus]);
        }
        for hook in condition.when_using.iter().chain(&condition.when_struck) {
            self.filters([&hook.only]);
            self.outcomes(&hook.then);
        }
        for outcomes in [&condition.before_turn, &condition.each_turn, &condition.on_end] {
            self.outcomes(outcomes);
        }
    }
}
