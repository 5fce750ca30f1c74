//! A build file, as it was written.

use std::fmt;

use schemars::{JsonSchema, json_schema};
use serde::de::{self, value::SeqAccessDeserializer};
use serde::{Deserialize, Deserializer};

use super::attributes::Attributes;
use crate::input::{Entries, Level, Located, TEXT_OR_TABLE, Within, described_as};

/// A Thrash character.
#[derive(Clone, Default, Deserialize, JsonSchema)]
pub struct Build {
    pub name: Located<String>,
    /// The character's race, in Dragonball Z. The default is Human.
    pub race: Option<Located<String>>,
    /// `race` as a table of traits, which the sheet fills in. A fuzion can have two.
    #[serde(skip)]
    pub races: Entries<Level>,
    /// The attributes as they were assigned, before style bonuses.
    pub attributes: Located<Attributes>,
    /// The points rolled. Each one unspent adds CPs.
    #[serde(default, with = "Within::<0, 9999>")]
    pub attribute_points: Option<i16>,
    pub split_strength: Option<Located<SplitStrength>>,
    #[serde(default)]
    pub styles: Entries<Level>,
    pub style_in_use: Option<Located<String>>,
    #[serde(default)]
    pub combined_styles: bool,
    /// What each style leaves to the player: a category to discount, or free maneuvers.
    #[serde(default)]
    pub choices: Entries<NameList>,
    #[serde(default)]
    pub skills: Entries<Level>,
    #[serde(default)]
    pub disciplines: Entries<Level>,
    #[serde(default)]
    pub advantages: Entries<Level>,
    #[serde(default)]
    pub disadvantages: Entries<Level>,
    #[serde(default)]
    pub artifacts: Entries<Level>,
    /// Traits that make no difference in a fight, each with its cost in CPs.
    #[serde(default)]
    pub flavour: Entries<i16>,
    pub weapon: Option<Located<NameList>>,
    pub armor: Option<Located<String>>,
    /// The animal of an Animal Companion.
    pub companion: Option<Located<Companion>>,
    #[serde(default)]
    pub maneuvers: Vec<Located<Purchase>>,
    /// Free maneuvers to drop.
    #[serde(default)]
    pub without: Vec<Located<String>>,
    #[serde(default)]
    pub bought_stats: Located<BoughtStats>,
    #[serde(default)]
    pub stats: Located<Pins>,
    pub advancement: Option<Located<Advancement>>,
    /// The priority lists that play the build. Without them, the AI plays.
    pub tactics: Option<Located<Lists>>,
}

/// Upper and lower body Strength, as assigned.
#[derive(Clone, Copy, Deserialize, JsonSchema)]
pub struct SplitStrength {
    #[serde(with = "Within::<0, 99>")]
    pub upper: i16,
    #[serde(with = "Within::<0, 99>")]
    pub lower: i16,
}

/// Points of secondary stats that are bought with CPs.
#[derive(Clone, Copy, Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct BoughtStats {
    #[serde(with = "Within::<0, 999>")]
    pub base_ap: i16,
    #[serde(with = "Within::<0, 999>")]
    pub chi: i16,
    #[serde(with = "Within::<0, 999>")]
    pub health: i16,
    #[serde(with = "Within::<0, 999>")]
    pub dizzy_threshold: i16,
}

/// Secondary stats that the build states outright, instead of having them worked out.
#[derive(Clone, Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Pins {
    #[serde(with = "Within::<0, 999>")]
    pub base_ap: Option<i16>,
    #[serde(with = "Within::<0, 9999>")]
    pub chi: Option<i16>,
    #[serde(with = "Within::<1, 9999>")]
    pub health: Option<i16>,
    #[serde(with = "Within::<0, 9999>")]
    pub dizzy_threshold: Option<i16>,
    #[serde(with = "Within::<0, 9999>")]
    pub rage_threshold: Option<i16>,
}

/// What the character has bought with experience since creation. Each level is the new level.
#[derive(Clone, Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Advancement {
    #[serde(with = "Within::<0, 9999>")]
    pub experience: i16,
    #[serde(with = "Within::<0, 9999>")]
    pub training: i16,
    pub attributes: Entries<Level>,
    pub styles: Entries<Level>,
    pub skills: Entries<Level>,
    pub disciplines: Entries<Level>,
    pub advantages: Entries<Level>,
    pub maneuvers: Vec<Located<Purchase>>,
    /// Points added.
    #[serde(with = "Within::<0, 999>")]
    pub chi: i16,
    #[serde(with = "Within::<0, 999>")]
    pub health: i16,
}

/// A build's tactics. In each list, the first usable line whose condition holds is played.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
pub struct Lists {
    pub attack: Vec<Located<String>>,
    pub defend: Option<Vec<Located<String>>>,
    #[serde(default)]
    pub after_hit: Vec<Located<String>>,
    /// Whom to face, where there is more than one foe.
    #[serde(default)]
    pub target: Vec<Located<String>>,
}

/// An animal companion. An animal's name alone is short for `{ animal = NAME }`.
#[derive(Clone, Deserialize, JsonSchema)]
pub struct Companion {
    pub animal: Located<String>,
    pub name: Option<Located<String>>,
    pub tactics: Option<Located<Lists>>,
}

/// One warrior made of two builds.
#[derive(Deserialize, JsonSchema)]
pub struct Fuzion {
    pub name: Located<String>,
    pub tactics: Option<Located<Lists>>,
}

/// A list of names, which a file can write as one name alone.
#[derive(Clone)]
pub struct NameList(pub Vec<String>);
described_as!(NameList: |_| json_schema!({ "type": ["string", "array"], "items": { "type": "string" } }));

impl<'de> Deserialize<'de> for NameList {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<NameList, D::Error> {
        /// The visitor that accepts either form.
        struct NameListVisitor;
        impl<'de> de::Visitor<'de> for NameListVisitor {
            type Value = NameList;
            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("a name, or a list of names")
            }
            fn visit_str<E>(self, name: &str) -> Result<NameList, E> {
                Ok(NameList(vec![name.to_owned()]))
            }
            fn visit_seq<A: de::SeqAccess<'de>>(self, names: A) -> Result<NameList, A::Error> {
                Vec::deserialize(SeqAccessDeserializer::new(names)).map(NameList)
            }
        }
        deserializer.deserialize_any(NameListVisitor)
    }
}

/// A maneuver in the book's notation: `Screaming Eagle Shot: Chi Blast (Short Blast)`.
#[derive(Clone, Default)]
pub struct Purchase {
    pub label: Option<String>,
    /// Empty for a combo.
    pub maneuver: String,
    pub modifiers: Vec<String>,
    pub combo: Option<Vec<String>>,
}
described_as!(Purchase: |generator| json_schema!({
    "anyOf": [{ "type": "string", "pattern": "\\S" }, generator.subschema_for::<LongPurchase>()],
}));

/// A combo, or a maneuver written out.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct LongPurchase {
    name: String,
    maneuver: Option<String>,
    combo: Option<Vec<String>>,
    #[serde(default)]
    modifiers: Vec<String>,
}

impl Purchase {
    pub fn parse(text: &str) -> Option<Purchase> {
        let (label, rest) =
            text.rsplit_once(':').map_or((None, text), |(label, rest)| (Some(label), rest));
        let (maneuver, mut brackets) = rest.split_at(rest.find('(').unwrap_or(rest.len()));
        let mut modifiers = Vec::new();
        while !brackets.trim().is_empty() {
            let (inside, after) = brackets.trim_start().strip_prefix('(')?.split_once(')')?;
            modifiers.extend(inside.split(',').map(|modifier| modifier.trim().to_owned()));
            brackets = after;
        }
        Some(Purchase {
            label: label.map(str::to_owned),
            maneuver: maneuver.trim().to_owned(),
            modifiers,
            combo: None,
        })
    }
}

impl<'de> Deserialize<'de> for Purchase {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Purchase, D::Error> {
        /// The visitor that accepts the book's notation, or a [`LongPurchase`].
        struct PurchaseVisitor;
        impl<'de> de::Visitor<'de> for PurchaseVisitor {
            type Value = Purchase;
            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("a maneuver's name in quotes, or a combo in braces")
            }
            fn visit_str<E: de::Error>(self, text: &str) -> Result<Purchase, E> {
                let remedy = "write it like `Own Name: Chi Blast (Short Blast, Flaming Blast)`";
                Purchase::parse(text)
                    .ok_or_else(|| E::custom(format!("cannot read `{text}`; {remedy}")))
            }
            fn visit_map<A: de::MapAccess<'de>>(self, table: A) -> Result<Purchase, A::Error> {
                let LongPurchase { name, maneuver, combo, modifiers } =
                    LongPurchase::deserialize(de::value::MapAccessDeserializer::new(table))?;
                let mut purchase = match (maneuver, combo) {
                    (None, None) => self.visit_str(&name)?,
                    (Some(text), None) => Purchase { label: Some(name), ..self.visit_str(&text)? },
                    (None, combo) => Purchase { label: Some(name), combo, ..Purchase::default() },
                    (Some(_), Some(_)) => {
                        return Err(de::Error::custom(
                            "this has a `maneuver` and a `combo`; keep one",
                        ));
                    }
                };
                purchase.modifiers.extend(modifiers);
                Ok(purchase)
            }
        }
        // Asking for a struct makes the deserializer match a table's keys in any spelling.
        deserializer.deserialize_struct(
            TEXT_OR_TABLE,
            &["name", "maneuver", "combo", "modifiers"],
            PurchaseVisitor,
        )
    }
}
