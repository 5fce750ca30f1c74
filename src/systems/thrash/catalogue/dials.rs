//! The settings under `[rules]`. Their ranges keep every sum in the kernel within 16 bits.

use serde::{Deserialize, Serialize};

use crate::input::within;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum TurnOrder {
    Interleaved,
    WholeTurn,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Timeout {
    Draw,
    Decision,
}

macro_rules! dials {
    ($($range:literal: $($number:ident)*;)* => $($other:ident: $type:ty,)*) => {
        /// `rules/thrash/dial-notes.toml` says what each one means.
        #[derive(Clone, Debug, Deserialize, Serialize)]
        pub struct Dials {
            $($(#[serde(deserialize_with = $range)] pub $number: i16,)*)*
            $(pub $other: $type,)*
        }
    };
}
dials! {
    "within::<0, 9999, _, _>": max_attribute_points max_disadvantage_cp base_cp health_per_stamina
        chi_per_will dizzy_base dizzy_target rage_decay;
    "within::<0, 999, _, _>": cp_per_unspent_point style_level_cp combined_styles_cp variant_cp
        min_maneuver_cp base_ap barred_penalty style_change_ap min_damage soak_floor charged_ap
        charged_damage;
    "within::<0, 99, _, _>": min_attribute max_attribute max_style_level max_styles damage_bonus_base
        start_distance arena;
    "within::<1, 99, _, _>": min_ap knockdown_ap_divisor soak_divisor;
    "within::<{ -99 }, 99, _, _>": knockdown_initiative;
    "within::<0, 100, _, _>": max_discount_percent;
    "within::<1, 20, _, _>": die;
    "within::<0, 10, _, _>": agility_weight;
    "within::<1, 9999, _, _>": turn_limit;
    =>
    style_bonuses_stack: bool,
    price_limit_penalty: bool,
    turn_order: TurnOrder,
    dizzy_can_defend: bool,
    timeout: Timeout,
    defense_moves: bool,
    failed_parry_reduces: bool,
    parry_stops_effects: bool,
}
