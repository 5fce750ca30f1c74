//! Maneuvers and their modifiers, key for key as `docs/house-rules.md` describes them.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Category, Effect, Filter, Kind, Role, Weapon, role_of};
use crate::games::common::formula::Formula;
use crate::games::common::section::{MAX_SIZE, MAX_SIZES, entry};
use crate::input::{Located, Within};

/// The most that a maneuver's APs, Accuracy or Move can be, above 0 or below.
pub const MAX_FIGURE: i16 = 999;

entry! {
    /// Something that a fighter can learn to do, with its printed figures.
    pub struct Maneuver {
        pub category: Category,
        /// Every fighter knows it.
        #[serde(default)]
        pub basic: bool,
        /// It comes with a trait, and cannot be bought without.
        #[serde(default)]
        pub granted: bool,
        #[serde(with = "Within::<0, 999>")]
        pub cp: i16,
        #[schemars(range(min = -MAX_FIGURE, max = MAX_FIGURE))]
        pub accuracy: Option<i16>,
        #[schemars(range(min = -MAX_FIGURE, max = MAX_FIGURE))]
        pub ap: i16,
        #[serde(default, with = "Within::<0, 9999>")]
        pub chi: i16,
        pub damage: Option<Formula>,
        #[serde(default, rename = "move")]
        #[schemars(range(min = -MAX_FIGURE, max = MAX_FIGURE))]
        pub hexes: i16,
        pub range: Option<Formula>,
        /// It cannot be started from further away, whatever its Move.
        #[serde(default, with = "Within::<0, 99>")]
        pub max_distance: Option<i16>,
        #[serde(default)]
        pub kinds: Vec<Kind>,
        #[serde(default)]
        pub effects: Vec<Effect>,
        /// When it can be used, in the words of tactics.
        pub needs: Option<String>,
        /// How often it can be used in one fight.
        #[serde(default, rename = "uses_per_fight", with = "Within::<1, 99>")]
        _uses_per_fight: Option<i16>,
        /// The attacks that a defence can answer.
        pub against: Option<Filter>,
        /// Makes it a rider, which is added to one of these maneuvers.
        pub rides: Option<Filter>,
        /// A maneuver takes one rider of a group.
        pub group: Option<String>,
        pub sizes: Option<Sizes>,
        /// The ways to use it, each with what differs from the keys above.
        #[serde(default)]
        pub uses: Vec<Use>,
        /// It is made with a melee weapon of one of these kinds.
        #[serde(default)]
        pub wields: Vec<Kind>,
        /// The maneuver whose figures it has under `weapon_strikes = "as-punches"`.
        pub as_punch: Option<String>,
        /// It cannot be had by a new character.
        #[serde(default)]
        pub needs_experience: bool,
        /// Two builds that both have it can be made one.
        #[serde(default)]
        pub fuses: bool,
        /// Another maneuver that goes by this name, for a build with a trait that the other requires.
        pub namesake: Option<String>,
        /// A weapon that it calls up.
        pub conjures: Option<Weapon>,
        /// Takes the place of the style's level in its roll.
        pub skill: Option<Formula>,
        /// Printed figures that are only listed, since its effects or conditions hold the ones that count.
        #[serde(default, rename = "shown_only")]
        _shown_only: Vec<String>,
        /// The condition whose first change has those figures, and takes a house rule's new ones.
        #[serde(default, rename = "shown_from")]
        _shown_from: Option<String>,
        /// Outcomes at the start of the fight.
        #[serde(default)]
        pub opening: Vec<Effect>,
    }
}

/// One way to use a maneuver. A key that is absent is as in the maneuver.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Use {
    /// Follows the maneuver's name in tactics.
    pub way: Option<String>,
    pub requires: Vec<Located<String>>,
    /// It is closed to a build that has any of these.
    pub unless: Vec<Located<String>>,
    /// Every priority list ends with it.
    pub reflex: bool,
    #[schemars(range(min = -MAX_FIGURE, max = MAX_FIGURE))]
    pub accuracy: Option<i16>,
    #[schemars(range(min = -MAX_FIGURE, max = MAX_FIGURE))]
    pub ap: Option<i16>,
    #[serde(with = "Within::<0, 9999>")]
    pub chi: Option<i16>,
    pub damage: Option<Formula>,
    #[serde(rename = "move")]
    pub hexes: Option<Formula>,
    pub range: Option<Formula>,
    /// Kinds that it has besides the maneuver's.
    pub kinds: Vec<Kind>,
    pub effects: Option<Vec<Effect>>,
    pub needs: Option<String>,
    pub against: Option<Filter>,
    pub rides: Option<Filter>,
    pub sizes: Option<Sizes>,
}

/// The sizes that a maneuver comes in. The player picks one, and formulas see it as `size`.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct Sizes {
    #[schemars(length(min = 1, max = MAX_SIZES), inner(range(min = 0, max = MAX_SIZE)))]
    pub of: Vec<i16>,
    #[serde(rename = "most")]
    pub max: Option<Formula>,
    /// What the size adds to the maneuver's figures.
    pub ap: Option<Formula>,
    pub chi: Option<Formula>,
    pub accuracy: Option<Formula>,
}

impl Maneuver {
    /// Each way to use it with these modifiers, with every key filled in.
    pub fn all_uses(&self, modifiers: &[&Modifier]) -> Vec<Use> {
        let own = if self.uses.is_empty() { vec![Use::default()] } else { self.uses.clone() };
        let added = modifiers.iter().flat_map(|modifier| modifier.uses.iter().cloned());
        let hexes = Formula::try_from(self.hexes.to_string()).ok();
        let fill_in = |one: Use| Use {
            accuracy: one.accuracy.or(self.accuracy),
            ap: one.ap.or(Some(self.ap)),
            chi: one.chi.or(Some(self.chi)),
            damage: one.damage.or(self.damage.clone()),
            hexes: one.hexes.or(hexes.clone()),
            range: one.range.or(self.range.clone()),
            kinds: [one.kinds, self.kinds.clone()].concat(),
            effects: one.effects.or(Some(self.effects.clone())),
            needs: one.needs.or(self.needs.clone()),
            against: one.against.or(self.against.clone()),
            rides: one.rides.or(self.rides.clone()),
            sizes: one.sizes.or(self.sizes.clone()),
            ..one
        };
        own.into_iter().chain(added).map(fill_in).collect()
    }

    pub fn role(&self, one: &Use) -> Role {
        if one.rides.is_some() {
            Role::Rider
        } else if !self.opening.is_empty() && one.effects().is_empty() && one.damage.is_none() {
            Role::Passive
        } else {
            role_of(one.effects())
        }
    }

    /// The role of its first use.
    pub fn main_role(&self) -> Role {
        self.role(&self.all_uses(&[])[0])
    }

    /// Gives its name, with these modifiers in brackets and in name order.
    pub fn notation(&self, modifiers: &[&Modifier]) -> String {
        let mut names: Vec<_> = modifiers.iter().map(|modifier| modifier.name.as_str()).collect();
        names.sort();
        match names.as_slice() {
            [] => self.name.value.clone(),
            _ => format!("{} ({})", self.name.value, names.join(", ")),
        }
    }
}

impl Use {
    pub fn effects(&self) -> &[Effect] {
        self.effects.as_deref().unwrap_or_default()
    }
}

/// The maneuvers that a general modifier can be put on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Fit {
    Damaging,
    /// Damaging, and not a Focus maneuver.
    Physical,
    Ranged,
    /// A combo maneuver.
    Combo,
}

entry! {
    /// A change that can be bought for a maneuver, which makes a variant of it.
    pub struct Modifier {
        pub cp: i16,
        /// The only maneuvers that can take it, if any are named.
        #[serde(default)]
        pub maneuvers: Vec<Located<String>>,
        pub fits: Option<Fit>,
        /// The uses of a maneuver whose figures and effects it changes. It is illegal on a maneuver
        /// that has no such use.
        #[serde(default)]
        pub only: Filter,
        #[serde(default)]
        pub repeats: bool,
        /// A maneuver may have only one modifier of a group.
        pub group: Option<String>,
        #[serde(default)]
        pub accuracy: i16,
        #[serde(default)]
        pub ap: i16,
        #[serde(default)]
        pub chi: i16,
        /// Multiplies the Chi cost, where that comes to more than adding `chi`.
        #[serde(default, with = "Within::<1, 3>")]
        pub chi_times: Option<i16>,
        pub damage: Option<Formula>,
        #[serde(default, rename = "move")]
        pub hexes: i16,
        #[serde(default)]
        pub min_move: i16,
        /// Replaces the maneuver's range.
        pub range: Option<Formula>,
        /// How many more times the range is added to itself.
        #[serde(default, with = "Within::<0, 99>")]
        pub range_multiples: i16,
        #[serde(default, with = "Within::<1, 99>")]
        pub range_divisor: Option<i16>,
        #[serde(default)]
        pub kinds: Vec<Kind>,
        #[serde(default)]
        pub effects: Vec<Effect>,
        /// Effects that the maneuver loses.
        #[serde(default)]
        pub removes: Vec<Effect>,
        pub sizes: Option<Sizes>,
        /// More ways to use the maneuver.
        #[serde(default)]
        pub uses: Vec<Use>,
        /// Makes a new maneuver with a price of its own, and not a variant.
        pub reprices: Option<Repricing>,
        /// A combo with it costs 1 CP for so many strikes, and has no limit on its APs.
        #[serde(default, with = "Within::<1, 99>")]
        pub strikes_per_cp: Option<i16>,
    }
}

/// The price of a modified maneuver that counts as a new maneuver.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct Repricing {
    /// The price that takes the place of `cp` if the build has the plain maneuver too.
    pub with_plain: i16,
    pub minimum: i16,
}

/// A change to the figures of some maneuvers.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Change {
    pub only: Filter,
    #[serde(with = "Within::<-99, 99>")]
    pub accuracy: i16,
    #[serde(with = "Within::<-99, 99>")]
    pub ap: i16,
    #[serde(with = "Within::<-99, 99>")]
    pub chi: i16,
    pub damage: Option<Formula>,
    #[serde(rename = "move", with = "Within::<-99, 99>")]
    pub hexes: i16,
    /// How many more times the Move is added to itself.
    #[serde(with = "Within::<0, 9>")]
    pub move_multiples: i16,
    /// Effects that the maneuvers gain. A condition cannot add any.
    pub effects: Vec<Effect>,
}
