//! Works out a [`Fighter`] from a build.

use std::slice;

use super::Mage;
use super::entries::{Harm, Trait};
use super::pool::{Pool, Training, specialty_variable};
use super::spelling::split_subject;
use crate::games::common::formula::{Formula, Scope, Viewpoint};
use crate::games::common::section::{Entry, Status};
use crate::games::duel::{Draft, List};
use crate::input::Key;
use crate::simd::Table;

/// The longest range, in yards, that a weapon can have.
const MAX_RANGE: i16 = 999;
/// What a foe who throws a weapon back reads in its owner's scope: the number of its [`Harm`], and
/// whether Strength adds to its damage.
pub const WEAPON_HARM: &str = "weapon_harm";
pub const WEAPON_STRENGTH: &str = "weapon_strength";

/// The ratings and equipment of a Mage character that matter in a fight.
#[derive(Clone, Debug, PartialEq)]
pub struct Fighter {
    pub strength: i16,
    pub dexterity: i16,
    pub stamina: i16,
    pub perception: i16,
    pub wits: i16,
    pub willpower: i16,
    pub arete: i16,
    pub initiative: i16,
    pub run: i16,
    pub footing: Pool,
    pub reloading: Pool,
    pub restringing: Pool,
    /// What wounds add to a pool, by the Health that is left, up to the first Health that has none.
    pub wound_dice: Table,
    pub has_foresight: bool,
    pub armor: i16,
    pub has_armor: bool,
    pub weapon: WieldedWeapon,
    pub has_two_guns: bool,
    /// The largest pool of any defence that the fighter has.
    pub best_defense: i16,
    /// A discipline is at least as high as Melee, and the weapon is no gun.
    pub has_mastery: bool,
    pub training: Training,
}

/// A weapon in one fighter's hands. Bare hands have no traits.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct WieldedWeapon {
    pub traits: Vec<Trait>,
    pub harm: Option<Harm>,
    pub length: i16,
    pub range: i16,
    pub rate: i16,
    /// The rounds that one reloading gives.
    pub clip: i16,
    /// The rounds that it holds, with those of a second gun.
    pub capacity: i16,
}

impl WieldedWeapon {
    #[inline(always)]
    pub fn has(&self, wanted: Trait) -> bool {
        self.traits.contains(&wanted)
    }
}

pub fn fill_in(draft: &mut Draft<Mage>) -> Fighter {
    let catalogue = draft.catalogue;
    let armor = draft.armor.map(|it| it.entry);
    let rules = &catalogue.rules;
    draft.health = draft.stat("health", "Health levels", rules.wound_penalties.len() as i16 + 1);
    // Armor's penalty is to dice pools only, so these two use Dexterity before it is lowered.
    let initiative = draft.value(&rules.initiative);
    let run = draft.value(&rules.run).max(0);
    let dexterity =
        (draft.scope.get("dexterity") - armor.map_or(0, |it| it.dexterity_penalty)).max(0);
    draft.scope.set("dexterity", dexterity);
    let weapon = arm(draft);
    note_choices(draft);

    for ability in specialties(draft) {
        draft.scope.set(&specialty_variable(ability.as_str()), 1);
    }
    let simulated = draft.skills.iter().filter(|it| it.entry.status() == Status::Simulated);
    let disciplines = Vec::from_iter(
        simulated.filter_map(|it| Some((Key::new(it.entry.name()), it.entry.discipline.clone()?))),
    );
    let melee = draft.scope.get("melee");
    let has_mastery = !weapon.has(Trait::Gun)
        && !weapon.has(Trait::Energy)
        && disciplines.iter().any(|(ability, _)| draft.scope.get(ability.as_str()) >= melee);
    let lacking =
        catalogue.skills.iter().filter(|it| it.untrained > 0 && draft.scope.get(it.name()) == 0);
    let training = Training {
        disciplines,
        untrained: lacking.map(|it| (Key::new(it.name()), it.untrained)).collect(),
    };
    let [footing, reloading, restringing] =
        [slice::from_ref(&rules.footing), slice::from_ref(&rules.reloading), &rules.restringing]
            .map(|formulas| task_pool(draft, &training, formulas));
    let mut fighter = Fighter {
        strength: draft.scope.get("strength"),
        dexterity,
        stamina: draft.scope.get("stamina"),
        perception: draft.scope.get("perception"),
        wits: draft.scope.get("wits"),
        willpower: draft.scope.get("willpower"),
        arete: draft.scope.get("arete"),
        initiative: draft.stat("initiative", "Initiative", initiative),
        run: draft.stat("run", "Run, in yards", run),
        wound_dice: wound_dice(&rules.wound_penalties),
        footing,
        reloading,
        restringing,
        has_foresight: draft.value(&rules.foresight) > 0,
        armor: armor.map_or(0, |it| it.rating),
        has_armor: armor.is_some(),
        has_two_guns: has_two_guns(draft),
        best_defense: 0,
        has_mastery,
        training,
        weapon,
    };
    fighter.best_defense = best_defense(draft, &fighter);
    fighter
}

/// The pool of a roll whose formulas are a dial.
fn task_pool(draft: &mut Draft<Mage>, training: &Training, formulas: &[Formula]) -> Pool {
    for formula in formulas {
        // This refuses a pool that is too large.
        draft.value(formula);
    }
    training.best(formulas, draft.scope.viewpoint())
}

fn best_defense(draft: &Draft<Mage>, fighter: &Fighter) -> i16 {
    let moves = &draft.catalogue.moves;
    let ways = moves.iter().filter(|it| it.list == Some(List::DEFEND) && draft.has(it, fighter));
    let pools = ways.flat_map(|it| &it.entry.pool);
    fighter.training.best(pools, draft.scope.viewpoint()).dice
}

fn note_choices(draft: &mut Draft<Mage>) {
    let build = draft.build;
    let skills = &draft.catalogue.skills;
    let specialties = Vec::from_iter(
        build.specialties.iter().filter_map(|it| skills.number(split_subject(it).0)),
    );
    for (_, skill) in skills.iter().enumerate().filter(|(at, _)| specialties.contains(at)) {
        draft.note_choice("Specialties", skill.name().as_str());
    }
    if build.two_guns {
        draft.note_choice("Two guns", "yes");
    }
}

fn has_two_guns(draft: &Draft<Mage>) -> bool {
    draft.build.two_guns && draft.weapon.is_some_and(|it| it.entry.traits.contains(&Trait::Pistol))
}

fn arm(draft: &mut Draft<Mage>) -> WieldedWeapon {
    let weapon = draft.weapon.map(|it| it.entry);
    if draft.build.two_guns && !has_two_guns(draft) {
        draft.warn(
            draft.span(),
            "`two_guns` needs a pistol".to_owned(),
            "give the build one as its `weapon`",
        );
    }
    let Some(weapon) = weapon else { return WieldedWeapon::default() };
    let damage = draft.value(&weapon.damage);
    draft.scope.set("weapon_damage", damage);
    draft.scope.set("weapon_difficulty", weapon.difficulty);
    draft.scope.set(WEAPON_HARM, weapon.harm as i16);
    let mut stronger: Scope = draft.scope.clone();
    stronger.set("strength", draft.scope.get("strength") + 1);
    let with_more = weapon.damage.value(Viewpoint { own: &stronger, ..draft.scope.viewpoint() });
    draft.scope.set(WEAPON_STRENGTH, (with_more - damage).clamp(0, 1));
    WieldedWeapon {
        traits: weapon.traits.clone(),
        harm: Some(weapon.harm),
        length: weapon.length,
        range: weapon.range.as_ref().map_or(0, |it| draft.value_within(it, MAX_RANGE).max(0)),
        rate: weapon.rate,
        clip: weapon.clip,
        capacity: weapon.clip * (1 + i16::from(has_two_guns(draft))),
    }
}

fn specialties(draft: &Draft<Mage>) -> Vec<Key> {
    let wielded = draft.weapon.map_or("", |it| it.entry.name());
    let abilities = draft
        .build
        .specialties
        .iter()
        .filter_map(|it| draft.catalogue.skills.get(split_subject(it).0));
    let mut all: Vec<_> = abilities.map(|it| Key::new(it.name())).collect();
    for style in
        draft.styles.iter().map(|it| it.entry).filter(|it| it.status() == Status::Simulated)
    {
        let is_foreign =
            draft.weapon.is_some() && !style.weapons.iter().any(|it| Key::new(it).matches(wielded));
        let rated = style
            .specialties
            .iter()
            .filter(|it| draft.level(it) >= draft.catalogue.rules.specialty_rating);
        all.extend(rated.map(|it| Key::new(it)).filter(|it| !(is_foreign && it.matches("melee"))));
    }
    all
}

/// The penalties run from the lightest wound to the worst, which also counts at no Health.
fn wound_dice(penalties: &[u8]) -> Table {
    let by_health = penalties.last().into_iter().chain(penalties.iter().rev());
    by_health.map(|&penalty| -i16::from(penalty)).chain([0]).collect()
}
