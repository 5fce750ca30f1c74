//! A build file, as it was written.

use std::fmt;

use serde::de::{self, IgnoredAny, value::SeqAccessDeserializer};
use serde::{Deserialize, Deserializer};

use super::attributes::Attributes;
use crate::input::{Entries, Key, Level, Located, within};

#[derive(Deserialize)]
pub struct Build {
    pub name: Located<String>,
    pub attributes: Located<Attributes>,
    #[serde(default, deserialize_with = "within::<0, 9999, _, _>")]
    pub attribute_points: Option<i16>,
    #[serde(default)]
    pub styles: Entries<Level>,
    pub style_in_use: Option<Located<String>>,
    #[serde(default)]
    pub combined_styles: bool,
    /// What each style leaves to the player: a category to discount, or free maneuvers.
    #[serde(default)]
    pub choices: Entries<Names>,
    #[serde(default)]
    pub skills: Entries<Level>,
    #[serde(default)]
    pub disciplines: Entries<Level>,
    #[serde(default)]
    pub advantages: Entries<Level>,
    #[serde(default)]
    pub disadvantages: Entries<Level>,
    pub weapon: Option<Located<String>>,
    pub armor: Option<Located<String>>,
    #[serde(default)]
    pub maneuvers: Vec<Located<Purchase>>,
    #[serde(default)]
    pub without: Vec<Located<String>>,
    #[serde(default)]
    pub stats: Pins,
    pub tactics: Option<Located<Lists>>,
}

/// Secondary stats that are given and not worked out.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Pins {
    #[serde(deserialize_with = "within::<0, 999, _, _>")]
    pub base_ap: Option<i16>,
    #[serde(deserialize_with = "within::<0, 9999, _, _>")]
    pub chi: Option<i16>,
    #[serde(deserialize_with = "within::<1, 9999, _, _>")]
    pub health: Option<i16>,
    #[serde(deserialize_with = "within::<0, 9999, _, _>")]
    pub dizzy_threshold: Option<i16>,
    #[serde(deserialize_with = "within::<0, 9999, _, _>")]
    pub rage_threshold: Option<i16>,
}

#[derive(Deserialize)]
pub struct Lists {
    pub attack: Vec<Located<String>>,
    pub defend: Option<Vec<Located<String>>>,
}

/// One name, or a list of them.
pub struct Names(pub Vec<String>);

impl<'de> Deserialize<'de> for Names {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Names, D::Error> {
        struct OneOrMore;
        impl<'de> de::Visitor<'de> for OneOrMore {
            type Value = Names;
            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("a name, or a list of names")
            }
            fn visit_str<E>(self, name: &str) -> Result<Names, E> {
                Ok(Names(vec![name.to_owned()]))
            }
            fn visit_seq<A: de::SeqAccess<'de>>(self, names: A) -> Result<Names, A::Error> {
                Vec::deserialize(SeqAccessDeserializer::new(names)).map(Names)
            }
        }
        deserializer.deserialize_any(OneOrMore)
    }
}

/// A maneuver in the book's notation: `Screaming Eagle Shot: Chi Blast (Short Blast)`.
pub struct Purchase {
    pub label: Option<String>,
    pub maneuver: String,
    pub modifiers: Vec<String>,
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
        })
    }
}

impl<'de> Deserialize<'de> for Purchase {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Purchase, D::Error> {
        struct Notation;
        impl<'de> de::Visitor<'de> for Notation {
            type Value = Purchase;
            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("a maneuver's name in quotes")
            }
            fn visit_str<E: de::Error>(self, text: &str) -> Result<Purchase, E> {
                let remedy = "write it like `Own Name: Chi Blast (Short Blast, Flaming Blast)`";
                Purchase::parse(text)
                    .ok_or_else(|| E::custom(format!("cannot read `{text}`; {remedy}")))
            }
            fn visit_map<A: de::MapAccess<'de>>(self, mut table: A) -> Result<Purchase, A::Error> {
                let mut name = String::new();
                while let Some(key) = table.next_key::<String>()? {
                    if Key::new(&key).matches("name") {
                        name = format!(" `{}`", table.next_value::<String>()?);
                    } else {
                        table.next_value::<IgnoredAny>()?;
                    }
                }
                let message = format!(
                    "the combo{name} is not simulated yet; remove it, or write one maneuver as text, like \"Slam (Extra Force)\""
                );
                Err(de::Error::custom(message))
            }
        }
        deserializer.deserialize_any(Notation)
    }
}
