//! Predicates on a fight's state, from which the rules' needs and a list's conditions are made.

use std::ops::Not;
use std::sync::Arc;

use crate::simd::{Isa, Lanes, Pick, Table};

/// The place of one number in a game's state.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slot(pub usize);

/// Something that is true or false of a fight's state.
#[derive(Clone, Debug, PartialEq)]
pub enum Predicate {
    AtLeast(Slot, i16),
    AtMost(Slot, i16),
    Above(Slot, Slot),
    NotAbove(Slot, Slot),
    /// Any of these bits is set.
    Has(Slot, i16),
    /// None of these bits is set.
    Lacks(Slot, i16),
    /// The table has this figure in the row that the slot holds.
    Marked(Slot, Arc<Table>, bool),
    All(Vec<Predicate>),
    Any(Vec<Predicate>),
}

impl Predicate {
    pub fn constant(holds: bool) -> Predicate {
        if holds { Predicate::All(Vec::new()) } else { Predicate::Any(Vec::new()) }
    }

    pub fn equals(slot: Slot, value: i16) -> Predicate {
        Predicate::All(vec![Predicate::AtLeast(slot, value), Predicate::AtMost(slot, value)])
    }

    /// The slot holds one of the rows that are marked.
    pub fn among(slot: Slot, marks: impl IntoIterator<Item = bool>) -> Predicate {
        let table: Table = marks.into_iter().map(i16::from).collect();
        if table.most() == 0 {
            Predicate::constant(false)
        } else {
            Predicate::Marked(slot, table.into(), true)
        }
    }

    /// The conjunction of these predicates, without the parts that cannot vary.
    pub fn all(tests: impl IntoIterator<Item = Predicate>) -> Predicate {
        let mut parts: Vec<Predicate> = Vec::new();
        for part in tests.into_iter().flat_map(Predicate::into_parts) {
            if part.is_never() {
                return part;
            } else if !parts.contains(&part) {
                parts.push(part);
            }
        }
        if parts.len() == 1 { parts.remove(0) } else { Predicate::All(parts) }
    }

    pub fn any(tests: impl IntoIterator<Item = Predicate>) -> Predicate {
        !Predicate::all(tests.into_iter().map(Predicate::not))
    }

    /// The predicates that must each hold for this one to.
    pub fn into_parts(self) -> Vec<Predicate> {
        match self {
            Predicate::All(parts) => parts,
            other => vec![other],
        }
    }

    pub fn is_never(&self) -> bool {
        *self == Predicate::constant(false)
    }

    pub fn is_constant(&self) -> bool {
        self.is_never() || *self == Predicate::constant(true)
    }

    /// A bit for each lane where it holds. This is the slow way, for what an action mask cannot merge.
    pub fn holds<S: Isa>(&self, isa: S, state: &[Lanes<S>]) -> u32 {
        isa.apart(
            #[inline(always)]
            || {
                let (parts, is_any) = match self {
                    Predicate::All(parts) => (parts.as_slice(), false),
                    Predicate::Any(parts) => (parts.as_slice(), true),
                    _ => (std::slice::from_ref(self), false),
                };
                let (mut all, mut any) = (!0, 0);
                for part in parts {
                    let holds = part.holds_as_part(isa, state);
                    (all, any) = (all & holds, any | holds);
                }
                if is_any { any } else { all }
            },
        )
    }

    /// The same without a call, unless it has parts of its own.
    #[inline(always)]
    fn holds_as_part<S: Isa>(&self, isa: S, state: &[Lanes<S>]) -> u32 {
        match self {
            Predicate::AtLeast(slot, bound) => state[slot.0].at_least(*bound).bits(),
            Predicate::AtMost(slot, bound) => state[slot.0].at_most(*bound).bits(),
            Predicate::Above(left, right) => state[left.0].above(state[right.0]).bits(),
            Predicate::NotAbove(left, right) => state[left.0].at_most(state[right.0]).bits(),
            Predicate::Has(slot, bits) => state[slot.0].has(*bits).bits(),
            Predicate::Lacks(slot, bits) => !state[slot.0].has(*bits).bits(),
            Predicate::Marked(slot, table, mark) => {
                table.get(Pick::new(state[slot.0], false)).equals(i16::from(*mark)).bits()
            }
            Predicate::All(_) | Predicate::Any(_) => self.holds(isa, state),
        }
    }
}

impl Not for Predicate {
    type Output = Predicate;

    fn not(self) -> Predicate {
        match self {
            Predicate::AtLeast(slot, bound) => Predicate::AtMost(slot, bound - 1),
            Predicate::AtMost(slot, bound) => Predicate::AtLeast(slot, bound + 1),
            Predicate::Above(left, right) => Predicate::NotAbove(left, right),
            Predicate::NotAbove(left, right) => Predicate::Above(left, right),
            Predicate::Has(slot, bits) => Predicate::Lacks(slot, bits),
            Predicate::Lacks(slot, bits) => Predicate::Has(slot, bits),
            Predicate::Marked(slot, table, mark) => Predicate::Marked(slot, table, !mark),
            Predicate::All(tests) => {
                Predicate::Any(tests.into_iter().map(Predicate::not).collect())
            }
            Predicate::Any(tests) => {
                Predicate::All(tests.into_iter().map(Predicate::not).collect())
            }
        }
    }
}
