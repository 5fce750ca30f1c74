//! Declares a game's effects so that the compiler rejects one that has no rule.

use super::DuelManeuver;
use crate::games::common::keys::{Holder, Keys, Kind, spelling};

/// The maneuvers of a kind that have, or that lack, some effects.
pub struct Beside<M: DuelManeuver> {
    kind: Kind<M>,
    any_of: Vec<M::Effect>,
    none_of: Vec<M::Effect>,
}

impl<M: DuelManeuver> Kind<M> {
    /// Those that have at least one of these effects.
    pub fn with(self, effects: &[M::Effect]) -> Beside<M> {
        Beside { kind: self, any_of: effects.to_vec(), none_of: Vec::new() }
    }

    /// Those that have none of these effects.
    pub fn without(self, effects: &[M::Effect]) -> Beside<M> {
        self.with(&[]).without(effects)
    }
}

impl<M: DuelManeuver> Beside<M> {
    /// Those that also have none of these effects.
    pub fn without(self, effects: &[M::Effect]) -> Beside<M> {
        Beside { none_of: effects.to_vec(), ..self }
    }
}

impl<M: DuelManeuver> Holder<M> for Beside<M> {
    fn includes(&self, keys: &Keys<M>) -> bool {
        let has_any = |effects: &[M::Effect]| effects.iter().any(|&it| keys.entry.has(it));
        self.kind.has(keys.entry)
            && (self.any_of.is_empty() || has_any(&self.any_of))
            && !has_any(&self.none_of)
    }

    fn words(&self) -> String {
        let clause = |(preposition, effects): (&str, &Vec<M::Effect>)| {
            let words = Vec::from_iter(effects.iter().map(|it| format!("`{}`", spelling(it))));
            (!words.is_empty()).then(|| format!("{preposition} {}", words.join(" or ")))
        };
        let clauses = [("with", &self.any_of), ("without", &self.none_of)];
        let clauses = Vec::from_iter(clauses.into_iter().filter_map(clause));
        format!("{} {}", self.kind.words(), clauses.join(" and "))
    }
}

/// Declares `Effect`, the words that a maneuver's `effects` can hold. Each ends with the kinds of
/// maneuver that can have it, as a key does.
///
/// The compiler never reports an unused variant of an enum that serde reads, since serde constructs
/// them all. So the enum is private, and rules name each effect through a constant, `Effect::Grabs`.
/// An effect that no rule names is then an unused constant, which is an error here.
macro_rules! effects {
    ($($(#[$doc:meta])* $effect:ident => $holders:tt,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, serde::Deserialize, serde::Serialize, schemars::JsonSchema)]
        #[serde(rename = "Effect", rename_all = "kebab-case")]
        enum EffectWord {
            $($(#[$doc])* $effect),*
        }

        /// Something that a maneuver does, or a way in which it differs from a plain one.
        #[derive(Clone, Copy, Debug, PartialEq, serde::Deserialize, serde::Serialize)]
        #[serde(transparent)]
        pub struct Effect(EffectWord);

        #[deny(dead_code, reason = "every effect needs a rule that reads it")]
        #[allow(non_upper_case_globals, reason = "they stand for the variants of an enum")]
        impl Effect {
            $($(#[$doc])* pub(super) const $effect: Effect = Effect(EffectWord::$effect);)*
        }

        impl Effect {
            #[inline(always)]
            fn bit(self) -> u64 {
                const { assert!([$(EffectWord::$effect),*].len() <= u64::BITS as usize) };
                1 << self.0 as u32
            }

            fn declare(self, _keys: &mut $crate::games::common::keys::Keys<Maneuver>) {
                match self.0 {
                    $(EffectWord::$effect => {
                        $crate::games::common::keys::declare!(_keys.word("effects", self) => $holders)
                    })*
                }
            }
        }

        impl schemars::JsonSchema for Effect {
            fn schema_name() -> std::borrow::Cow<'static, str> {
                <EffectWord as schemars::JsonSchema>::schema_name()
            }

            fn json_schema(generator: &mut schemars::SchemaGenerator) -> schemars::Schema {
                <EffectWord as schemars::JsonSchema>::json_schema(generator)
            }
        }
    };
}
pub(in crate::games) use effects;
