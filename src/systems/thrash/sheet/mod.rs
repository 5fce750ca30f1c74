//! Filling in a character sheet: stats, costs and legality, and the fighter that results.

mod figures;
mod repertoire;
mod stats;
mod styles;
mod traits;

use super::attributes::{Attribute, Attributes};
use super::build::Build;
use super::catalogue::{Catalogue, Maneuver, Requirement};
use super::fighter::Fighter;
use super::tactics;
use crate::input::{Inputs, Located, Node, Span, check_name, decode};
use crate::systems::section::{Entry, Status};
use crate::systems::{Budget, Cost, Figure, Sheet};
use styles::Studied;
use traits::Owned;

/// A sheet being filled in. Faults go to `inputs` and stop the build; warnings do not.
struct Draft<'a> {
    build: &'a Build,
    catalogue: &'a Catalogue,
    inputs: &'a mut Inputs,
    sheet: Sheet,
    /// The style in use comes first.
    styles: Vec<Studied<'a>>,
    traits: Vec<Owned<'a>>,
    /// Free or bought.
    known: Vec<&'a Maneuver>,
    /// With the styles' bonuses.
    attributes: Attributes,
}

pub fn fill_in(
    document: &Node,
    catalogue: &Catalogue,
    inputs: &mut Inputs,
) -> Option<(Sheet, Fighter)> {
    let problems_before = inputs.problem_count();
    let build: Build = decode(document, inputs)?;
    for key in Attribute::ALL.map(Attribute::key) {
        if document.get("attributes").and_then(|attributes| attributes.get(key)).is_none() {
            inputs.report(
                build
                    .attributes
                    .span
                    .problem(format!("`{key}` is missing"), format!("add `{key} = …`")),
            );
        }
    }
    let name =
        check_name(&build.name).map_err(|fault| build.name.span.problem(fault, "rename the build"));
    let name = Located { value: inputs.accept(name).unwrap_or_default(), span: build.name.span };
    let mut draft = Draft {
        build: &build,
        catalogue,
        inputs,
        sheet: Sheet {
            name,
            attributes: Vec::new(),
            stats: Vec::new(),
            costs: Vec::new(),
            cp: Budget { spent: 0, budget: 0 },
            warnings: Vec::new(),
            idle: Vec::new(),
        },
        styles: Vec::new(),
        traits: Vec::new(),
        known: Vec::new(),
        attributes: *build.attributes,
    };
    draft.study_styles();
    draft.raise_attributes();
    draft.buy_traits();
    let repertoire = draft.learn_maneuvers();
    draft.check_style_and_trait_requirements();
    draft.settle_budget();

    let mut fighter = draft.fighter(&repertoire);
    let Draft { mut sheet, inputs, .. } = draft;
    if let Some(lists) = &build.tactics {
        let tactics = tactics::read(lists, &fighter, catalogue, inputs);
        sheet.warnings.extend(tactics::warnings(
            lists,
            &tactics,
            &fighter,
            &repertoire::bought(&repertoire),
        ));
        fighter.tactics = Some(tactics);
    }
    (inputs.problem_count() == problems_before).then_some((sheet, fighter))
}

impl Draft<'_> {
    fn fighter(&mut self, repertoire: &[repertoire::Learned]) -> Fighter {
        let figure = |attribute: Attribute| Figure {
            key: attribute.key(),
            label: attribute.label(),
            value: self.attributes[attribute],
        };
        self.sheet.attributes = Attribute::ALL.map(figure).into();
        let mut fighter = Fighter {
            name: self.sheet.name.value.clone(),
            stats: self.secondary_stats(),
            agility: self.attributes.agility,
            focus: self.attributes.focus,
            stamina: self.attributes.stamina,
            soak: self.soak(),
            stances: self.stances(),
            attacks: Vec::new(),
            defenses: Vec::new(),
            step_ap: 0,
            runs: Vec::new(),
            tactics: None,
        };
        self.teach(&mut fighter, repertoire);
        fighter
    }

    fn pay(&mut self, name: String, cp: i32) {
        self.sheet.costs.push(Cost { name, cp });
        self.sheet.cp.spent += cp;
    }

    fn warn(&mut self, span: Span, message: String, remedy: &str) {
        self.sheet.warnings.push(span.problem(message, remedy));
    }

    fn refuse(&mut self, span: Span, message: String, remedy: &str) {
        self.inputs.report(span.problem(message, remedy));
    }

    /// Says so if an entry that the build has cannot matter in a fight.
    fn note_if_idle(&mut self, entry: &impl Entry) {
        if matches!(entry.status(), Status::Idle(_)) && !self.sheet.idle.contains(entry.name()) {
            self.sheet.idle.push(entry.name().value.clone());
        }
    }

    fn check_requirements(&mut self, entry: &impl Entry, attributes: Attributes, span: Span) {
        for text in entry.requires() {
            let is_met = match self.catalogue.requirement(text) {
                Ok(Requirement::Attribute(attribute, level)) => attributes[attribute] >= level,
                Ok(Requirement::Maneuver(needed)) => {
                    self.known.iter().any(|&known| std::ptr::eq(known, needed))
                }
                Ok(Requirement::Trait(needed, level)) => self
                    .traits
                    .iter()
                    .any(|owned| std::ptr::eq(owned.entry, needed) && owned.level >= level),
                Err(_) => false,
            };
            if !is_met {
                let message = format!("{} needs {}", entry.name().value, text.value);
                self.warn(span, message, "meet the prerequisite, or drop it");
            }
        }
    }

    fn check_style_and_trait_requirements(&mut self) {
        for Studied { style, span, .. } in self.styles.clone() {
            // A style must be learned before its bonuses can help.
            self.check_requirements(style, *self.build.attributes, span);
        }
        for Owned { entry, span, .. } in self.traits.clone() {
            self.check_requirements(entry, self.attributes, span);
        }
    }
}
