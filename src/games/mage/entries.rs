//! What `rules/mage` holds, apart from maneuvers.

use schemars::JsonSchema;
use serde::Deserialize;

use super::kinds::*;
use crate::games::common::formula::Formula;
use crate::games::common::keys::Keys;
use crate::games::common::section::entry;
use crate::games::duel::{Checker, Data, dials, words};
use crate::input::Within;

const MAX_WOUND_LEVELS: usize = 98;

dials! {
    "Within::<2, 20>": die_sides;
    "Within::<1, 20>": difficulty hard_difficulty least_difficulty feet_per_die reversal_margin
        disarm_successes seize_successes successes_per_action;
    "Within::<0, 20>": point_blank point_blank_bonus close_throw_bonus long_range_penalty scope_dice
        offhand_penalty weapon_length_penalty pierced_armor guard_dice disarming_dice awkward_penalty
        prone_dice prone_target_dice held_target_dice blind_dice scramble_penalty most_momentum
        prone_cover running_cover restringing_penalty
        most_adjustment hardened_turns specialty_rating most_free_rating most_rating;
    "Within::<0, 999>": start_distance arena freebies sphere_dots background_dots background_cp most_flaw_points;
    "Within::<1, 9999>": turn_limit;
    =>
    #[schemars(length(max = MAX_WOUND_LEVELS))]
    wound_penalties: Vec<u8>,
    attribute_dots: Vec<u8>,
    ability_dots: Vec<u8>,
    initiative: Formula,
    run: Formula,
    footing: Formula,
    foresight: Formula,
    reloading: Formula,
    restringing: Vec<Formula>,
    arena_edges: bool,
    ones_cancel_damage: bool,
    successes_stack: bool,
    cinematic_damage: bool,
}

impl Dials {
    /// The yards of the ground that are not between the fighters at the start.
    #[inline(always)]
    pub fn spare_yards(&self) -> i16 {
        (self.arena - self.start_distance).max(0)
    }
}

impl Data for Dials {
    fn check(&self, checker: &mut Checker) {
        checker.formulas([&self.initiative, &self.run, &self.footing, &self.foresight]);
        checker.formulas(self.restringing.iter().chain([&self.reloading]));
        if self.wound_penalties.len() > MAX_WOUND_LEVELS {
            checker.report("`wound_penalties` is too long", "list at most 98");
        }
    }
}

words! {
    /// A type of damage, from the mildest to the worst.
    pub enum Harm {
        Bashing,
        Lethal,
        Aggravated,
    }
}

impl Harm {
    /// The harm whose place in that order is `number`.
    pub fn numbered(number: i16) -> Harm {
        [Harm::Bashing, Harm::Lethal, Harm::Aggravated][number as usize]
    }
}

words! {
    /// A property of a weapon, which maneuvers can ask for and some rules read.
    pub enum Trait {
        Melee,
        Gun,
        /// It is fired with Energy Weapons, and its beam cannot be caught.
        Energy,
        Bow,
        Thrown,
        Pistol,
        Automatic,
        /// It is reloaded with a clip.
        Clip,
        Scope,
        /// It fires no single bullet that could be caught.
        Scattering,
        /// A botch breaks its string.
        Strung,
        /// No skill readies it and shoots it in one action.
        Cranked,
        /// It can tear a held foe.
        Barbed,
        /// Successes add no damage.
        Flat,
        /// A hit blinds.
        Irritant,
        Piercing,
        Guarding,
        Hooking,
        Flexible,
        Entangling,
        /// A botch turns it on its user.
        Dangerous,
        /// It breaks after as many hits as its `clip`.
        Fragile,
    }
}

entry! {
    /// A martial arts style.
    pub struct Style {
        #[serde(default)]
        pub excludes: Vec<String> => ANY,
        /// It gives these, though one for a weapon's Ability only with its `weapons`.
        #[serde(default)]
        pub specialties: Vec<String> => ANY,
        #[serde(default)]
        pub weapons: Vec<String> => [TEACHES_MELEE],
        /// A student knows at least `least_favored` of these maneuvers.
        #[serde(default)]
        pub favors: Vec<String> => [FAVORING],
        #[serde(default)]
        pub least_favored: u8 => [FAVORING],
    }
}

impl Data for Style {
    fn check(&self, checker: &mut Checker) {
        checker.levels(self.excludes.iter().chain(&self.specialties));
        checker.weapons(&self.weapons);
        checker.maneuvers(&self.favors);
    }
}

/// The rules that set Do apart from other Abilities. A roll that is made with it also strikes
/// lethally, and blocks lethal blows, with bare hands.
#[derive(Clone, Debug, Default, PartialEq, Deserialize, JsonSchema)]
pub struct Discipline {
    pub most_at_creation: u8,
    /// The dots in the limbs' Abilities that each dot needs.
    pub limb_dots: u8,
    /// Each of these lists names categories of maneuver.
    pub eases: Vec<String>,
    pub eases_by: u8,
    pub bars: Vec<String>,
    /// Each dot past the first teaches one.
    pub techniques: Vec<String>,
}

words! {
    /// The group that a trait is bought in at creation.
    pub enum Group {
        Talents,
        Skills,
        Knowledges,
        Spheres,
        Body,
    }
}

entry! {
    /// An Ability, a Sphere or a bodily trait such as claws.
    pub struct Skill {
        pub group: Group => ANY,
        #[serde(with = "Within::<0, 99>")]
        pub cp: i16 => ANY,
        /// Added to the difficulty for one who lacks it.
        #[serde(default, with = "Within::<0, 20>")]
        pub untrained: i16 => ANY,
        #[serde(default, with = "Within::<0, 20>")]
        pub maneuvers_per_dot: i16 => ANY,
        /// It belongs to a limb of Do.
        #[serde(default)]
        pub limb: bool => ANY,
        pub discipline: Option<Discipline> => ANY,
    }
}

impl Data for Skill {
    fn check(&self, checker: &mut Checker) {
        checker.groups(
            self.discipline.iter().flat_map(|it| [&it.eases, &it.bars, &it.techniques]).flatten(),
        );
    }
}

entry! {
    /// A melee or ranged weapon.
    pub struct Weapon {
        pub traits: Vec<Trait> => ANY,
        #[serde(with = "Within::<0, 20>")]
        pub difficulty: i16 => ANY,
        pub damage: Formula => ANY,
        pub harm: Harm => ANY,
        #[serde(default, with = "Within::<0, 20>")]
        pub length: i16 => ANY,
        /// In yards.
        pub range: Option<Formula> => [RANGED],
        /// The most shots in a turn, and before reloading.
        #[serde(default, with = "Within::<0, 20>")]
        pub rate: i16 => [REPEATING],
        #[serde(default, with = "Within::<0, 999>")]
        pub clip: i16 => [RANGED, FRAGILE],
    }
}

impl Weapon {
    pub fn has_any(&self, traits: &[Trait]) -> bool {
        traits.iter().any(|it| self.traits.contains(it))
    }
}

impl Data for Weapon {
    fn check(&self, checker: &mut Checker) {
        checker.formulas(self.range.iter().chain([&self.damage]));
        if self.traits.is_empty() {
            let message = format!("no maneuver can use {}", self.name.value);
            checker.report(message, "say what it is in its `traits`, such as `melee` or `gun`");
        }
    }

    fn declare_parts(keys: &mut Keys<Self>) {
        keys.word("traits", Trait::Scope, &[&AIMED]);
        keys.word("traits", Trait::Scattering, &[&FIRES_BULLETS]);
        keys.word("traits", Trait::Cranked, &[&QUICKLY_READIED]);
        keys.word("traits", Trait::Guarding, &[&MELEE]);
        keys.word("traits", Trait::Hooking, &[&MELEE]);
    }
}

entry! {
    /// A suit of armor.
    pub struct Armor {
        #[serde(with = "Within::<0, 99>")]
        pub rating: i16 => ANY,
        #[serde(with = "Within::<0, 99>")]
        pub dexterity_penalty: i16 => ANY,
    }
}

impl Data for Armor {}
