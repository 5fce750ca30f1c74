//! The catalogue's entries, key for key as `docs/house-rules.md` describes them.

use serde::{Deserialize, Serialize};

use crate::input::{Located, within};
use crate::systems::notation::Roll;
use crate::systems::section::entry;
use crate::systems::thrash::attributes::{Bonuses, Formula};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Category {
    Athletics,
    Block,
    Evasion,
    Focus,
    Grappling,
    Kick,
    Movement,
    Punch,
    Super,
    Weapons,
}

/// All that a maneuver can do beyond its figures.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Effect {
    Knockdown,
    /// Every maneuver in the grappling category has this.
    Grapple,
    Unparriable,
    Undefendable,
    Unsoakable,
    NoDamageBonus,
    Evade,
    Parry,
    FendOff,
    Step,
    Run,
}

/// What a maneuver is for. An effect names each role but attack.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Attack,
    Defense(Defense),
    /// Buys one hex at a time, alone or with another maneuver.
    Step,
    /// Covers its Move at one price.
    Run,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Defense {
    /// Ends any attack.
    Evade,
    /// Takes its total off the damage of anything but a grapple.
    Parry,
    /// Ends a grapple.
    FendOff,
}

impl Effect {
    pub fn role(self) -> Role {
        match self {
            Effect::Evade => Role::Defense(Defense::Evade),
            Effect::Parry => Role::Defense(Defense::Parry),
            Effect::FendOff => Role::Defense(Defense::FendOff),
            Effect::Step => Role::Step,
            Effect::Run => Role::Run,
            _ => Role::Attack,
        }
    }
}

entry! {
    pub struct Maneuver {
        pub category: Category,
        /// Every fighter knows it.
        #[serde(default)]
        pub basic: bool,
        #[serde(deserialize_with = "within::<0, 999, _, _>")]
        pub cp: i16,
        pub accuracy: Option<i16>,
        pub ap: i16,
        #[serde(default, deserialize_with = "within::<0, 9999, _, _>")]
        pub chi: i16,
        pub damage: Option<Roll>,
        #[serde(default, rename = "move")]
        pub hexes: i16,
        pub range: Option<Formula>,
        /// It cannot be started from further away, whatever its Move.
        #[serde(default, deserialize_with = "within::<0, 99, _, _>")]
        pub max_distance: Option<i16>,
        #[serde(default)]
        pub effects: Vec<Effect>,
    }
}

impl Maneuver {
    pub fn role(&self) -> Role {
        let mut roles = self.effects.iter().map(|effect| effect.role());
        roles.find(|&role| role != Role::Attack).unwrap_or(Role::Attack)
    }

    /// Its name, with these modifiers in brackets and in name order.
    pub fn notation(&self, modifiers: &[&Modifier]) -> String {
        let mut names: Vec<_> = modifiers.iter().map(|modifier| modifier.name.as_str()).collect();
        names.sort();
        match names.as_slice() {
            [] => self.name.value.clone(),
            _ => format!("{} ({})", self.name.value, names.join(", ")),
        }
    }
}

/// The maneuvers that a general modifier makes sense on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Fit {
    Damaging,
    /// Damaging, and not a Focus maneuver.
    Physical,
    Ranged,
}

entry! {
    pub struct Modifier {
        pub cp: i16,
        /// The only maneuvers that can take it, if any are named.
        #[serde(default)]
        pub maneuvers: Vec<Located<String>>,
        pub fits: Option<Fit>,
        #[serde(default)]
        pub repeats: bool,
        #[serde(default)]
        pub accuracy: i16,
        #[serde(default)]
        pub ap: i16,
        #[serde(default)]
        pub chi: i16,
        pub damage: Option<Roll>,
        #[serde(default, rename = "move")]
        pub hexes: i16,
        #[serde(default)]
        pub min_move: i16,
        /// Replaces the maneuver's.
        pub range: Option<Formula>,
        /// How many more times the range is added to itself.
        #[serde(default, deserialize_with = "within::<0, 99, _, _>")]
        pub range_multiples: i16,
        #[serde(default, deserialize_with = "within::<1, 99, _, _>")]
        pub range_divisor: Option<i16>,
        #[serde(default)]
        pub effects: Vec<Effect>,
    }
}

entry! {
    pub struct Style {
        #[serde(default, deserialize_with = "within::<0, 999, _, _>")]
        pub level_cp: Option<i16>,
        #[serde(default)]
        pub bonuses: Bonuses,
        #[serde(default)]
        pub free: Vec<Located<String>>,
        pub free_choice: Option<FreeChoice>,
        #[serde(default)]
        pub prices: Vec<Price>,
        #[serde(default)]
        pub bars: Vec<Bar>,
    }
}

/// Free maneuvers that the player picks.
#[derive(Debug, Deserialize)]
pub struct FreeChoice {
    pub categories: Vec<Category>,
    pub count: i16,
    pub cp: i16,
    pub default: Vec<Located<String>>,
}

/// A change that a style makes to the price of some maneuvers.
#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub struct Price {
    pub categories: Vec<Category>,
    /// The player picks one of the categories.
    pub choose_one: bool,
    pub maneuvers: Vec<Located<String>>,
    pub except: Vec<Located<String>>,
    pub change: i16,
    pub minimum: i16,
}

/// Maneuvers that a style does not teach.
#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub struct Bar {
    pub categories: Vec<Category>,
    pub except: Vec<Located<String>>,
    /// Only those that cost more than this.
    pub above_cp: Option<i16>,
}

entry! {
    /// A skill, discipline, advantage, disadvantage or piece of equipment.
    pub struct Trait {
        /// For each level. A disadvantage's is negative.
        #[serde(deserialize_with = "within::<{ -999 }, 999, _, _>")]
        pub cp: i16,
        #[serde(default)]
        pub levels: bool,
        /// Whether a subject may follow its name, as in `Language: English`.
        #[serde(default)]
        pub subjects: bool,
        /// Added to soak rolls for each level.
        #[serde(default, deserialize_with = "within::<{ -999 }, 999, _, _>")]
        pub soak: i16,
    }
}

impl Category {
    pub fn key(self) -> String {
        format!("{self:?}").to_lowercase()
    }
}
