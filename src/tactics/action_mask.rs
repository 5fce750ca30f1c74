//! Ruling choices out in every lane at once, with one bit for each.

use super::{Predicate, Slot};
use crate::simd::{Broadcast, Isa, Lanes, Mask, Pick, Table};

/// One comparison, and the choices that it rules out where it fails.
// The alignment makes its size a power of 2, which shortens the loops over it.
#[repr(align(32))]
struct MaskedComparison {
    slot: Slot,
    figure: Broadcast,
    choices: Broadcast,
}

impl MaskedComparison {
    #[inline(always)]
    fn read<S: Isa, const PLAIN: bool>(&self, state: &[Lanes<S>]) -> Lanes<S> {
        // This spares the bounds check, since a plain state has a slot for every byte.
        state[if PLAIN { usize::from(self.slot.0 as u8) } else { self.slot.0 }]
    }
}

/// The legality of up to 16 choices. Their predicates are merged, so that each distinct comparison is made once.
#[derive(Default)]
pub struct ActionMask {
    choices: i16,
    at_least: Vec<MaskedComparison>,
    at_most: Vec<MaskedComparison>,
    has: Vec<MaskedComparison>,
    lacks: Vec<MaskedComparison>,
    /// For each row that a slot can hold, the choices that it rules out.
    closed_by_row: Vec<(Slot, Table)>,
    others: Vec<(Predicate, i16)>,
}

impl ActionMask {
    /// Adds the choice with this bit, which is open where all the predicates hold.
    pub fn add<'a>(&mut self, bit: usize, predicates: impl IntoIterator<Item = &'a Predicate>) {
        let choice = 1 << bit;
        self.choices |= choice;
        for predicate in predicates {
            let (comparisons, slot, figure) = match *predicate {
                Predicate::AtLeast(slot, bound) => (&mut self.at_least, slot, bound),
                Predicate::AtMost(slot, bound) => (&mut self.at_most, slot, bound),
                Predicate::Has(slot, bits) => (&mut self.has, slot, bits),
                Predicate::Lacks(slot, bits) => (&mut self.lacks, slot, bits),
                Predicate::All(ref predicates) => {
                    self.add(bit, predicates.as_slice());
                    continue;
                }
                Predicate::Marked(slot, ref marks, mark) => {
                    self.add_marks(choice, slot, marks, mark);
                    continue;
                }
                _ => {
                    match self.others.iter_mut().find(|(known, _)| known == predicate) {
                        Some((_, choices)) => *choices |= choice,
                        None => self.others.push((predicate.clone(), choice)),
                    }
                    continue;
                }
            };
            let is_bound = matches!(predicate, Predicate::AtLeast(..) | Predicate::AtMost(..));
            let spread = if is_bound { Broadcast::of_figure } else { Broadcast::of_bits };
            match comparisons
                .iter_mut()
                .find(|comparison| (comparison.slot, comparison.figure.value()) == (slot, figure))
            {
                Some(comparison) => {
                    comparison.choices = Broadcast::of_bits(comparison.choices.value() | choice)
                }
                None => comparisons.push(MaskedComparison {
                    slot,
                    figure: spread(figure),
                    choices: Broadcast::of_bits(choice),
                }),
            }
        }
    }

    fn add_marks(&mut self, choice: i16, slot: Slot, marks: &Table, wanted: bool) {
        let known = self.closed_by_row.iter().position(|(known, _)| *known == slot);
        let known = known.map(|at| self.closed_by_row.remove(at).1);
        let known = known.as_ref().map_or(&[][..], Table::figures);
        let figure = |figures: &[i16], row: usize| figures.get(row).copied().unwrap_or(0);
        let closed = |row| {
            let fails = figure(marks.figures(), row) != i16::from(wanted);
            figure(known, row) | if fails { choice } else { 0 }
        };
        let rows = known.len().max(marks.figures().len());
        self.closed_by_row.push((slot, (0..rows).map(closed).collect()));
    }

    /// Whether all its predicates are simple comparisons.
    pub fn is_simple(&self) -> bool {
        self.others.is_empty() && self.closed_by_row.is_empty()
    }

    pub fn highest_bound(&self, slot: Slot) -> i16 {
        let bounds =
            self.at_least.iter().chain(&self.at_most).filter(|comparison| comparison.slot == slot);
        bounds.map(|comparison| comparison.figure.value()).fold(0, i16::max)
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
        for comparison in &self.at_least {
            open = open
                & !comparison
                    .read::<S, PLAIN>(state)
                    .below(&comparison.figure)
                    .then(&comparison.choices);
        }
        for comparison in &self.at_most {
            open = open
                & !comparison
                    .read::<S, PLAIN>(state)
                    .above(&comparison.figure)
                    .then(&comparison.choices);
        }
        for comparison in &self.has {
            open = open
                & !(comparison.read::<S, PLAIN>(state) & &comparison.figure)
                    .equals(0)
                    .then(&comparison.choices);
        }
        for comparison in &self.lacks {
            open = open
                & !(comparison.read::<S, PLAIN>(state) & &comparison.figure)
                    .above(0)
                    .then(&comparison.choices);
        }
        if !S::IS_NARROW {
            for (slot, closed) in &self.closed_by_row {
                open = open & !closed.get(Pick::new(state[slot.0], PLAIN));
            }
            for (predicate, choice) in &self.others {
                open = open & !Mask::from_bits(isa, !predicate.holds(isa, state)).then(*choice);
            }
        }
        open
    }
}
