//! Ruling choices out in every lane at once, with one bit for each.

use std::ops::Not;
use std::sync::Arc;

use crate::lanes::{Isa, Lanes, Mask, Pick, Spread, Table};

/// The place of one number in a game's state.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slot(pub usize);

/// Something that is true or false of a fight's state.
#[derive(Clone, Debug, PartialEq)]
pub enum Test {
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
    All(Vec<Test>),
    Any(Vec<Test>),
}

impl Test {
    pub fn constant(holds: bool) -> Test {
        if holds { Test::All(Vec::new()) } else { Test::Any(Vec::new()) }
    }

    pub fn equals(slot: Slot, value: i16) -> Test {
        Test::All(vec![Test::AtLeast(slot, value), Test::AtMost(slot, value)])
    }

    /// The slot holds one of the rows that are marked.
    pub fn among(slot: Slot, marks: impl IntoIterator<Item = bool>) -> Test {
        let table: Table = marks.into_iter().map(i16::from).collect();
        if table.most() == 0 {
            Test::constant(false)
        } else {
            Test::Marked(slot, table.into(), true)
        }
    }

    /// All of them, without the parts that cannot vary.
    pub fn all(tests: impl IntoIterator<Item = Test>) -> Test {
        let mut parts: Vec<Test> = Vec::new();
        for part in tests.into_iter().flat_map(Test::into_parts) {
            if part.is_never() {
                return part;
            } else if !parts.contains(&part) {
                parts.push(part);
            }
        }
        if parts.len() == 1 { parts.remove(0) } else { Test::All(parts) }
    }

    pub fn any(tests: impl IntoIterator<Item = Test>) -> Test {
        !Test::all(tests.into_iter().map(Test::not))
    }

    /// The tests that must each hold for this one to.
    pub fn into_parts(self) -> Vec<Test> {
        match self {
            Test::All(parts) => parts,
            other => vec![other],
        }
    }

    pub fn is_never(&self) -> bool {
        *self == Test::constant(false)
    }

    pub fn is_constant(&self) -> bool {
        self.is_never() || *self == Test::constant(true)
    }

    /// A bit for each lane where it holds. This is the slow way, for what no veto can say.
    pub fn holds<S: Isa>(&self, isa: S, state: &[Lanes<S>]) -> u32 {
        isa.apart(
            #[inline(always)]
            || match self {
                Test::AtLeast(slot, bound) => state[slot.0].at_least(*bound).bits(),
                Test::AtMost(slot, bound) => state[slot.0].at_most(*bound).bits(),
                Test::Above(left, right) => state[left.0].above(state[right.0]).bits(),
                Test::NotAbove(left, right) => state[left.0].at_most(state[right.0]).bits(),
                Test::Has(slot, bits) => state[slot.0].has(*bits).bits(),
                Test::Lacks(slot, bits) => !state[slot.0].has(*bits).bits(),
                Test::Marked(slot, table, mark) => {
                    table.get(Pick::new(state[slot.0], false)).equals(i16::from(*mark)).bits()
                }
                Test::All(tests) => tests.iter().fold(!0, |all, test| all & test.holds(isa, state)),
                Test::Any(tests) => tests.iter().fold(0, |any, test| any | test.holds(isa, state)),
            },
        )
    }
}

impl Not for Test {
    type Output = Test;

    fn not(self) -> Test {
        match self {
            Test::AtLeast(slot, bound) => Test::AtMost(slot, bound - 1),
            Test::AtMost(slot, bound) => Test::AtLeast(slot, bound + 1),
            Test::Above(left, right) => Test::NotAbove(left, right),
            Test::NotAbove(left, right) => Test::Above(left, right),
            Test::Has(slot, bits) => Test::Lacks(slot, bits),
            Test::Lacks(slot, bits) => Test::Has(slot, bits),
            Test::Marked(slot, table, mark) => Test::Marked(slot, table, !mark),
            Test::All(tests) => Test::Any(tests.into_iter().map(Test::not).collect()),
            Test::Any(tests) => Test::All(tests.into_iter().map(Test::not).collect()),
        }
    }
}

/// One comparison, and the choices that it rules out where it fails.
// A size that is a power of 2 makes for shorter loops.
#[repr(align(32))]
struct Veto {
    slot: Slot,
    figure: Spread,
    choices: Spread,
}

impl Veto {
    #[inline(always)]
    fn read<S: Isa, const PLAIN: bool>(&self, state: &[Lanes<S>]) -> Lanes<S> {
        // This spares the bounds check, since a plain state has a slot for every byte.
        state[if PLAIN { usize::from(self.slot.0 as u8) } else { self.slot.0 }]
    }
}

/// The tests of up to 16 choices, merged so that each distinct comparison is made once.
#[derive(Default)]
pub struct Sieve {
    choices: i16,
    at_least: Vec<Veto>,
    at_most: Vec<Veto>,
    has: Vec<Veto>,
    lacks: Vec<Veto>,
    others: Vec<(Test, i16)>,
}

impl Sieve {
    /// Adds the choice with this bit, open where all the tests hold.
    pub fn add<'a>(&mut self, bit: usize, tests: impl IntoIterator<Item = &'a Test>) {
        let choice = 1 << bit;
        self.choices |= choice;
        for test in tests {
            let (vetoes, slot, figure) = match *test {
                Test::AtLeast(slot, bound) => (&mut self.at_least, slot, bound),
                Test::AtMost(slot, bound) => (&mut self.at_most, slot, bound),
                Test::Has(slot, bits) => (&mut self.has, slot, bits),
                Test::Lacks(slot, bits) => (&mut self.lacks, slot, bits),
                Test::All(ref tests) => {
                    self.add(bit, tests.as_slice());
                    continue;
                }
                _ => {
                    match self.others.iter_mut().find(|(known, _)| known == test) {
                        Some((_, choices)) => *choices |= choice,
                        None => self.others.push((test.clone(), choice)),
                    }
                    continue;
                }
            };
            let is_bound = matches!(test, Test::AtLeast(..) | Test::AtMost(..));
            let spread = if is_bound { Spread::of_figure } else { Spread::of_bits };
            match vetoes.iter_mut().find(|veto| (veto.slot, veto.figure.value()) == (slot, figure))
            {
                Some(veto) => veto.choices = Spread::of_bits(veto.choices.value() | choice),
                None => vetoes.push(Veto {
                    slot,
                    figure: spread(figure),
                    choices: Spread::of_bits(choice),
                }),
            }
        }
    }

    /// Whether all its tests are vetoes.
    pub fn is_plain(&self) -> bool {
        self.others.is_empty()
    }

    pub fn highest_bound(&self, slot: Slot) -> i16 {
        let bounds = self.at_least.iter().chain(&self.at_most).filter(|veto| veto.slot == slot);
        bounds.map(|veto| veto.figure.value()).fold(0, i16::max)
    }

    /// The bits of the choices that are open in each of `lanes`, and none elsewhere.
    #[inline(always)]
    pub fn open<S: Isa, const PLAIN: bool>(
        &self,
        isa: S,
        lanes: Mask<S>,
        state: &[Lanes<S>],
    ) -> Lanes<S> {
        let mut open = lanes.then(self.choices);
        for veto in &self.at_least {
            open = open & !veto.read::<S, PLAIN>(state).below(&veto.figure).then(&veto.choices);
        }
        for veto in &self.at_most {
            open = open & !veto.read::<S, PLAIN>(state).above(&veto.figure).then(&veto.choices);
        }
        for veto in &self.has {
            open =
                open & !(veto.read::<S, PLAIN>(state) & &veto.figure).equals(0).then(&veto.choices);
        }
        for veto in &self.lacks {
            open =
                open & !(veto.read::<S, PLAIN>(state) & &veto.figure).above(0).then(&veto.choices);
        }
        if !PLAIN {
            for (test, choice) in &self.others {
                open = open & !Mask::from_bits(isa, !test.holds(isa, state)).then(*choice);
            }
        }
        open
    }
}
