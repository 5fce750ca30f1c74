//! Filling in a character sheet: stats, costs and legality, and the fighter that results.

mod advancement;
mod combos;
mod companion;
mod description;
mod equipment;
mod fuzion;
mod notes;
mod prices;
mod psychic;
mod races;
mod repertoire;
mod requirements;
pub mod spelling;
mod stats;
mod styles;
mod techniques;
mod traits;

use super::attributes::{Attribute, Attributes};
use super::build::{Build, Lists};
use super::catalogue::{Animal, Catalogue};
use super::fighter::Fighter;
use super::tactics;
use crate::games::common::formula::Scope;
use crate::games::common::section::{Entry, Status};
use crate::games::{About, Cost, Sheet};
use crate::input::{Inputs, Located, Node, Problem, Span, check_name, decode};
use equipment::CarriedWeapon;
use repertoire::KnownManeuver;
use styles::KnownStyle;
use traits::OwnedTrait;

/// The most that an attribute or a skill can come to with its bonuses.
const MAX_ATTRIBUTE: i16 = 999;

/// A sheet being filled in. Faults go to `inputs` and stop the build; warnings do not.
struct Draft<'a> {
    build: &'a Build,
    catalogue: &'a Catalogue,
    inputs: &'a mut Inputs,
    /// Whether the build includes its advancement, so that the limits on creation do not hold.
    is_advanced: bool,
    origin: Origin<'a>,
    sheet: Sheet,
    /// The build's styles. The one in use comes first, and arcane ones come last.
    styles: Vec<KnownStyle<'a>>,
    traits: Vec<OwnedTrait<'a>>,
    weapons: Vec<CarriedWeapon<'a>>,
    /// Every maneuver that the build has, whether free or bought.
    known: Vec<KnownManeuver<'a>>,
    /// Each listed maneuver's name and price.
    bought: Vec<Located<Cost>>,
    /// The attributes with the bonuses of styles and race.
    attributes: Attributes,
    /// The same, with the changes that artifacts and armor make as well.
    equipped: Attributes,
    scope: Scope,
}

/// The source of a build that is being filled in.
#[derive(Clone, Copy)]
enum Origin<'a> {
    File,
    Animal(&'a Animal),
    /// Two builds merged. The attributes include their bonuses already.
    Fuzion {
        active_percent: i16,
    },
}

/// A completed [`Draft`]: the sheet, the fighter, and what advancement and fuzion need of them.
struct CompletedSheet {
    /// The build, with its advancement worked in.
    build: Build,
    can_fuse: bool,
    sheet: Sheet,
    fighter: Fighter,
    attributes: Attributes,
    bought: Vec<Located<Cost>>,
}

pub fn fill_in(
    document: &Node,
    catalogue: &Catalogue,
    inputs: &mut Inputs,
) -> Option<(Sheet, Fighter)> {
    let problems_before = inputs.problem_count();
    let document = &mut document.clone();
    let about = About::take(document, inputs);
    let character = match document.get("fuzion") {
        Some(_) => fuzion::fuse(document, catalogue, inputs)?,
        None => CompletedSheet::read(document, catalogue, inputs)?,
    };
    let CompletedSheet { build, mut sheet, mut fighter, bought, .. } = character;
    sheet.about = about;
    sheet.breaches = sheet.warnings.len();
    if let Some(lists) = &build.tactics {
        let name = |cost: &Located<Cost>| Located { value: cost.name.clone(), span: cost.span };
        let bought: Vec<_> = bought.iter().map(name).collect();
        sheet.note_tactics(lists.keyed());
        sheet.warnings.extend(read_tactics(&mut fighter, lists, &bought, catalogue, inputs));
    }
    (inputs.problem_count() == problems_before).then_some((sheet, fighter))
}

/// Reads tactics into a fighter, and returns the warnings about them.
fn read_tactics(
    fighter: &mut Fighter,
    lists: &Located<Lists>,
    bought: &[Located<String>],
    catalogue: &Catalogue,
    inputs: &mut Inputs,
) -> Vec<Problem> {
    let tactics = tactics::read(lists, fighter, catalogue, inputs);
    let warnings = tactics::warnings(lists, &tactics, fighter, catalogue, bought);
    fighter.tactics = Some(tactics);
    warnings
}

impl CompletedSheet {
    fn read(document: &Node, catalogue: &Catalogue, inputs: &mut Inputs) -> Option<CompletedSheet> {
        let mut build: Build = decode(&traits::in_long_form(document.clone()), inputs)?;
        for key in Attribute::ALL.map(Attribute::key) {
            if document.get("attributes").and_then(|attributes| attributes.get(key)).is_none() {
                let message = format!("`{key}` is missing");
                let remedy = format!("add `{key} = …`");
                inputs.report(build.attributes.span.problem(message, remedy));
            }
        }
        races::settle_race(&mut build, catalogue, inputs);
        let created = Draft::new(&build, catalogue, inputs).complete();
        Some(match &build.advancement {
            Some(advancement) => {
                advancement::advance(created, &build, advancement, catalogue, inputs)
            }
            None => created,
        })
    }
}

impl<'a> Draft<'a> {
    fn new(build: &'a Build, catalogue: &'a Catalogue, inputs: &'a mut Inputs) -> Self {
        let span = build.name.span;
        let name = check_name(&build.name).map_err(|fault| span.problem(fault, "rename the build"));
        let name = Located { value: inputs.accept(name).unwrap_or_default(), span };
        Draft {
            build,
            catalogue,
            inputs,
            is_advanced: false,
            origin: Origin::File,
            sheet: Sheet { name, ..Sheet::default() },
            styles: Vec::new(),
            traits: Vec::new(),
            weapons: Vec::new(),
            known: Vec::new(),
            bought: Vec::new(),
            attributes: *build.attributes,
            equipped: *build.attributes,
            scope: Scope::default(),
        }
    }

    fn complete(mut self) -> CompletedSheet {
        self.buy_styles();
        self.buy_traits();
        self.raise_attributes();
        let armor = self.equip();
        self.fill_scope();
        let stats = self.secondary_stats();
        let repertoire = self.learn_maneuvers();
        let mut fighter = Fighter {
            name: self.sheet.name.value.clone(),
            stats,
            agility: self.equipped.agility,
            focus: self.equipped.focus,
            stamina: self.equipped.stamina,
            will: self.equipped.will,
            soak: self.soak(),
            armor,
            rage_traits: self.rage_traits(stats),
            stances: self.stances(),
            openings: self.openings(),
            immune_to: self.immunities(),
            active_chi_stats: self.active_chi_stats(),
            reserve: self.reserve(),
            companion: self.companion(),
            ..Fighter::default()
        };
        self.add_techniques(&mut fighter, &repertoire);
        self.learn_combos(&mut fighter);
        self.check_distinct(&fighter);
        fighter.scope = self.scope.clone();

        self.check_attributes();
        self.check_styles_and_traits();
        self.settle_budget();
        self.describe(&fighter);
        self.note_styles(&fighter);
        self.note_strength();
        let build = self.build.clone();
        let can_fuse = self.known.iter().any(|it| it.maneuver.fuses);
        CompletedSheet {
            build,
            can_fuse,
            sheet: self.sheet,
            fighter,
            attributes: self.attributes,
            bought: self.bought,
        }
    }

    fn pay(&mut self, name: String, cp: i32, working: String) {
        self.sheet.costs.push(Cost { name, cp, working });
        self.sheet.cp.spent += cp;
    }

    fn warn(&mut self, span: Span, message: String, remedy: &str) {
        self.sheet.warnings.push(span.problem(message, remedy));
    }

    /// Warns of a breach of a limit that binds only a new character.
    fn warn_at_creation(&mut self, span: Span, message: String, remedy: &str) {
        if !self.is_advanced {
            self.warn(span, message, remedy);
        }
    }

    fn refuse(&mut self, span: Span, message: String, remedy: &str) {
        self.inputs.report(span.problem(message, remedy));
    }

    /// Lists an entry of the build as idle, if it cannot matter in a fight.
    fn note_if_idle(&mut self, entry: &impl Entry) {
        if matches!(entry.status(), Status::Idle(_)) && !self.sheet.idle.contains(entry.name()) {
            self.sheet.idle.push(entry.name().value.clone());
        }
    }

    fn warn_of_ban(&mut self, name: &str, span: Span) {
        let message = format!("{name} is banned, so the build fights without it");
        self.warn(span, message, "drop it, or lift the ban");
    }
}
