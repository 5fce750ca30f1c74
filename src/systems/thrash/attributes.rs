//! The eight attributes, and formulas over them.

use std::fmt;
use std::ops::{Index, IndexMut};

use serde::Deserialize;

use crate::input::{Key, MOST, within};
use crate::systems::notation::signed_terms;

macro_rules! attributes {
    ($($variant:ident $field:ident),*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Attribute {
            $($variant),*
        }

        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
        pub struct Attributes {
            $(#[serde(default = "stand_in", deserialize_with = "within::<0, 99, _, _>")] pub $field: i16),*
        }

        /// What a style adds to a sheet.
        #[derive(Clone, Copy, Debug, Default, Deserialize)]
        #[serde(default)]
        pub struct Bonuses {
            $(#[serde(deserialize_with = "within::<{ -99 }, 99, _, _>")] $field: i16,)*
            pub chi: i16,
            pub base_ap: i16,
        }

        impl Bonuses {
            pub fn attributes(&self) -> Attributes {
                Attributes { $($field: self.$field),* }
            }
        }

        impl Attribute {
            pub const ALL: [Attribute; 8] = [$(Attribute::$variant),*];

            pub fn key(self) -> &'static str {
                [$(stringify!($field)),*][self as usize]
            }

            pub fn label(self) -> &'static str {
                [$(stringify!($variant)),*][self as usize]
            }
        }

        impl Index<Attribute> for Attributes {
            type Output = i16;
            fn index(&self, attribute: Attribute) -> &i16 {
                [$(&self.$field),*][attribute as usize]
            }
        }

        impl IndexMut<Attribute> for Attributes {
            fn index_mut(&mut self, attribute: Attribute) -> &mut i16 {
                match attribute {
                    $(Attribute::$variant => &mut self.$field),*
                }
            }
        }
    };
}
attributes!(
    Intelligence intelligence, Focus focus, Charisma charisma, Will will,
    Strength strength, Agility agility, Stamina stamina, Appearance appearance
);

/// A missing attribute is reported by the sheet. This lets it go on and find the build's other faults.
fn stand_in() -> i16 {
    1
}

impl Attribute {
    pub fn named(name: &str) -> Option<Attribute> {
        let key = Key::new(name);
        Attribute::ALL.into_iter().find(|attribute| key.as_str() == attribute.key())
    }
}

impl Attributes {
    pub fn total(&self) -> i16 {
        Attribute::ALL.into_iter().map(|attribute| self[attribute]).sum()
    }
}

/// A sum of attributes and numbers: `focus + will`.
#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "String")]
pub struct Formula {
    text: String,
    /// A factor for an attribute, or a number alone.
    terms: Vec<(i16, Option<Attribute>)>,
}

impl Formula {
    /// Never below 0.
    pub fn value(&self, attributes: &Attributes) -> i64 {
        let term = |&(factor, attribute): &(i16, Option<Attribute>)| {
            i64::from(factor) * attribute.map_or(1, |attribute| attributes[attribute].into())
        };
        self.terms.iter().map(term).sum::<i64>().max(0)
    }
}

impl TryFrom<String> for Formula {
    type Error = String;

    fn try_from(text: String) -> Result<Formula, String> {
        let term = |(is_taken, term): (bool, String)| {
            let sign = if is_taken { -1 } else { 1 };
            match term.parse::<i16>() {
                Ok(number) => (number <= MOST).then_some((sign * number, None)),
                Err(_) => Some((sign, Some(Attribute::named(&term)?))),
            }
        };
        match signed_terms(&text).into_iter().map(term).collect() {
            Some(terms) => Ok(Formula { text, terms }),
            None => Err(format!(
                "`{text}` is not a formula; add up attributes and numbers, like `focus + 2`"
            )),
        }
    }
}

impl fmt::Display for Formula {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.text)
    }
}
