//! One kind of entry in a catalogue, found by any spelling of its name.

use std::collections::HashMap;

use serde::{Deserialize, Deserializer};

use super::keys::Keys;
use crate::input::{
    Entries, Key, Located, Problem, Span, UnknownName, described_as, nearest, suggest,
};

/// The most sizes that a maneuver can come in.
pub const MAX_SIZES: usize = 15;
/// The largest size that a maneuver can come in.
pub const MAX_SIZE: i16 = 99;

/// Whether the kernel plays an entry.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Status<'a> {
    Simulated,
    /// It cannot matter in a fight, for this reason.
    Idle(&'a str),
}

impl<'a> Status<'a> {
    pub fn reason(self) -> Option<&'a str> {
        match self {
            Status::Simulated => None,
            Status::Idle(reason) => Some(reason),
        }
    }
}

/// One named thing in a catalogue, such as a maneuver, a style or a weapon.
pub trait Entry {
    fn name(&self) -> &Located<String>;
    fn aliases(&self) -> &[String];
    fn status(&self) -> Status<'_>;
    /// The prerequisites, such as `Slam` and `Focus 6`.
    fn requires(&self) -> &[Located<String>];
}

/// An entry whose type says which kinds of entry can have each of its own keys.
pub trait Keyed: Entry + Sized {
    fn declare_keys(keys: &mut Keys<Self>);
}

/// Declares an [`Entry`], with the keys that all entries have and then its own.
///
/// It is [`Keyed`], as a duel game's entries must be, if every field ends with what can have it:
/// `=> ANY`, or a list such as `=> [ATTACK, DEFENSE]`.
macro_rules! entry {
    ($(#[$meta:meta])* pub struct $type:ident {
        $($(#[$field_meta:meta])* $visibility:vis $field:ident: $field_type:ty => $holders:tt,)*
    }) => {
        $crate::games::common::section::entry! {
            @plain $(#[$meta])* pub struct $type {
                $($(#[$field_meta])* $visibility $field: $field_type,)*
            }
        }

        impl $crate::games::common::section::Keyed for $type {
            fn declare_keys(_keys: &mut $crate::games::common::keys::Keys<Self>) {
                $($crate::games::common::keys::declare!(
                    _keys.key(stringify!($field), &_keys.entry.$field) => $holders
                );)*
            }
        }
    };
    ($(@plain)? $(#[$meta:meta])* pub struct $type:ident { $($fields:tt)* }) => {
        #[derive(Debug, serde::Deserialize, schemars::JsonSchema)]
        $(#[$meta])*
        pub struct $type {
            pub name: $crate::input::Located<String>,
            #[serde(default)]
            aliases: Vec<String>,
            #[serde(default)]
            requires: Vec<$crate::input::Located<String>>,
            simulated: Option<bool>,
            reason: Option<String>,
            $($fields)*
        }

        impl $crate::games::common::section::Entry for $type {
            fn name(&self) -> &$crate::input::Located<String> {
                &self.name
            }
            fn aliases(&self) -> &[String] {
                &self.aliases
            }
            fn requires(&self) -> &[$crate::input::Located<String>] {
                &self.requires
            }
            fn status(&self) -> $crate::games::common::section::Status<'_> {
                use $crate::games::common::section::Status;
                match self.simulated {
                    Some(false) => Status::Idle(self.reason.as_deref().unwrap_or("switched off")),
                    _ => Status::Simulated,
                }
            }
        }
    };
}
pub(in crate::games) use entry;

/// All the entries of one kind in a catalogue, in the order written.
pub struct Section<T> {
    entries: Vec<(Located<String>, Located<T>)>,
    /// The place in `entries` that each key, name and alias stands for.
    index: HashMap<Key, usize>,
}

described_as!(Section<T> where T: |generator| generator.subschema_for::<Entries<T>>());

impl<'de, T: Entry + Deserialize<'de>> Deserialize<'de> for Section<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Entries::<Located<T>>(entries) = Entries::deserialize(deserializer)?;
        let mut index = HashMap::new();
        for (at, (key, entry)) in entries.iter().enumerate() {
            for name in entry.aliases().iter().chain([&key.value, &entry.name().value]) {
                index.entry(Key::new(name)).or_insert(at);
            }
        }
        Ok(Section { entries, index })
    }
}

impl<T: Entry> Section<T> {
    pub fn iter(&self) -> impl Iterator<Item = &Located<T>> {
        self.entries.iter().map(|(_, entry)| entry)
    }

    /// Each entry with the key that house rules know it by.
    pub fn keyed(&self) -> impl Iterator<Item = (&str, &T)> {
        self.entries.iter().map(|(key, entry)| (key.as_str(), &entry.value))
    }

    /// Each name, alias and key, with its entry.
    pub fn spellings(&self) -> impl Iterator<Item = (&str, &T)> {
        self.keyed().flat_map(|(key, entry)| {
            let aliases = entry.aliases().iter().map(String::as_str);
            let names = [entry.name().as_str()].into_iter().chain(aliases).chain([key]);
            names.map(move |name| (name, entry))
        })
    }

    pub fn get(&self, name: &str) -> Option<&T> {
        self.index.get(&Key::new(name)).map(|&at| &self.entries[at].1.value)
    }

    /// The entry's place among them all.
    pub fn number(&self, name: &str) -> Option<usize> {
        self.index.get(&Key::new(name)).copied()
    }

    pub fn nth(&self, number: usize) -> &T {
        &self.entries[number].1
    }

    /// Whether one of `names` is a name of `entry`.
    pub fn is_among(&self, entry: &T, names: &[Located<String>]) -> bool {
        names.iter().filter_map(|name| self.get(name)).any(|named| std::ptr::eq(named, entry))
    }

    /// The entry with this name. `kind` is what to call it if there is none.
    pub fn find(&self, name: &str, span: Span, kind: &str) -> Result<&T, Problem> {
        self.get(name).ok_or_else(|| unknown_name(kind, name, span, self.names()))
    }

    /// Gives the aliases and the name of every entry.
    pub fn names(&self) -> impl Iterator<Item = &String> {
        self.iter().flat_map(|entry| entry.aliases().iter().chain([&entry.name().value]))
    }
}

/// The problem with a name that is none of those `known`. `kind` says what it should have named.
pub fn unknown_name<'k>(
    kind: &str,
    name: &str,
    span: Span,
    known: impl IntoIterator<Item = &'k String>,
) -> Problem {
    let known = Vec::from_iter(known.into_iter().map(String::as_str));
    let has_near_miss = nearest(name, known.iter().copied()).is_some();
    Problem {
        unknown: Some(Box::new(UnknownName {
            kind: kind.to_owned(),
            name: name.to_owned(),
            has_near_miss,
        })),
        ..span.problem(format!("unknown {kind} `{name}`"), suggest(name, known))
    }
}
