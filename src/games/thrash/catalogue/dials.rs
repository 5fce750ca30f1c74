//! The settings under `[rules]`. Their ranges keep every sum in the kernel within 16 bits.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::games::common::notation::Roll;
use crate::input::Within;

/// Whether fighters take their actions in turn, or each takes a whole turn at once.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum TurnOrder {
    Interleaved,
    WholeTurn,
}

/// How a fight ends when it reaches the turn limit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Timeout {
    Draw,
    Decision,
}

/// Whether the hits of one attack are soaked one by one, or together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum MultiSoak {
    Each,
    Once,
}

/// Whether weapon maneuvers have their printed figures, or those of the matching punches.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum WeaponStrikes {
    Printed,
    AsPunches,
}

/// The weapons that the match rules forbid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum WeaponBan {
    None,
    Firearms,
    All,
}

macro_rules! dials {
    ($($range:literal: $($number:ident)*;)* => $($other:ident: $type:ty,)*) => {
        /// The settings under `[rules]`. `rules/thrash/dial-notes.toml` says what each one means.
        #[derive(Clone, Debug, Deserialize, Serialize, JsonSchema)]
        pub struct Dials {
            $($(#[serde(with = $range)] pub $number: i16,)*)*
            $(pub $other: $type,)*
            pub basic_maneuvers: Option<Vec<String>>,
            // Only a game with races has these.
            pub default_race: Option<String>,
            pub absent: Option<Vec<String>>,
            #[serde(default, with = "Within::<1, 99>")]
            pub active_chi_turns: Option<i16>,
            pub courage: Option<String>,
            pub courage_roll: Option<Roll>,
        }

        impl Dials {
            /// Gives the name and value of each dial that a formula can use.
            pub fn numbers(&self) -> Vec<(String, i16)> {
                vec![$($((stringify!($number).to_owned(), self.$number),)*)*]
            }
        }
    };
}
dials! {
    "Within::<0, 9999>": max_attribute_points max_disadvantage_cp base_cp health_per_stamina
        chi_per_will dizzy_base dizzy_target rage_decay plain_target paired_target average_target heroic_attribute_points;
    "Within::<0, 999>": cp_per_unspent_point style_level_cp combined_styles_cp variant_cp
        min_maneuver_cp base_ap barred_penalty style_change_ap min_damage soak_floor charged_ap
        charged_damage combo_ap_a_strike abort_ap;
    "Within::<0, 99>": min_attribute max_attribute max_style_level max_styles damage_bonus_base
        start_distance arena heroic_max_attribute combo_defense_penalty combo_strike_cp max_strength_split
        bought_ap_cp max_bought_ap bought_dizzy_cp max_bought_dizzy max_bought_chi max_bought_health
        xp_per_unspent_cp xp_attribute xp_skill xp_new_skill xp_discipline xp_new_discipline xp_style
        xp_new_style xp_chi xp_health xp_per_cp xp_advantage tag_ap team_move_cp instant_combo_defenses
        instant_combo_penalty animal_mind animal_chi;
    "Within::<1, 99>": min_ap knockdown_ap_divisor soak_divisor chi_per_cp health_per_cp;
    "Within::<1, 9>": epic_health epic_dizzy epic_rage epic_ap epic_damage;
    "Within::<1, 3>": clash_ratio;
    "Within::<-99, 99>": knockdown_initiative;
    "Within::<0, 100>": max_discount_percent combo_ap_percent explosion_percent;
    "Within::<1, 20>": die;
    "Within::<0, 10>": agility_weight;
    "Within::<1, 9999>": turn_limit;
    =>
    style_bonuses_stack: bool,
    price_limit_penalty: bool,
    arena_edges: bool,
    turn_order: TurnOrder,
    dizzy_can_defend: bool,
    timeout: Timeout,
    defense_moves: bool,
    failed_parry_reduces: bool,
    parry_stops_effects: bool,
    spontaneous_combos: bool,
    multi_soak: MultiSoak,
    default_duration: Roll,
    weapon_strikes: WeaponStrikes,
    heroic_attributes: bool,
    epic_battle: bool,
    ban_weapons: WeaponBan,
    banned: Vec<String>,
    default_animal: String,
    animal_maneuvers: Vec<String>,
}

impl Dials {
    /// Whether the fighters cannot both start with the same room behind them.
    #[inline(always)]
    pub fn has_odd_hex(&self) -> bool {
        self.arena_edges && (self.arena - self.start_distance) % 2 == 1
    }
}
