//! A priority list, compiled to choose in every lane at once.

use super::ActionMask;
use super::{Offer, Predicate, Slot};
use crate::simd::{ByBit, Isa, Lanes, Mask};

/// A compiled priority list. It plays the first line that the rules allow and whose condition holds.
pub struct Script {
    first: Chunk,
    later: Vec<Chunk>,
    lines: usize,
}

/// A part of a script, with as many lines as a lane has bits for.
struct Chunk {
    mask: ActionMask,
    /// The offer of each line.
    offers: ByBit,
}

impl Script {
    /// Each line is the index of one of the `offers`, and its condition.
    pub fn new(lines: &[(usize, Predicate)], offers: &[Offer]) -> Script {
        let last_resorts = (0..offers.len()).filter(|&offer| offers[offer].is_last_resort);
        let lines: Vec<_> = lines
            .iter()
            .cloned()
            .chain(last_resorts.map(|at| (at, Predicate::constant(true))))
            .collect();
        let chunk = |lines: &[(usize, Predicate)]| {
            let mut mask = ActionMask::default();
            for (bit, (offer, condition)) in (1..).zip(lines) {
                mask.add(bit, offers[*offer].needs.iter().chain([condition]));
            }
            Chunk { mask, offers: ByBit::new(lines.iter().map(|(offer, _)| *offer as u16)) }
        };
        let mut chunks = lines.chunks(ByBit::BITS).map(chunk);
        Script {
            first: chunks.next().unwrap_or_else(|| chunk(&[])),
            later: chunks.collect(),
            lines: lines.len(),
        }
    }

    /// Whether narrow lanes can play it: they have a bit for each line, and each makes only simple
    /// comparisons.
    pub fn fits_narrow_lanes(&self) -> bool {
        self.lines <= ByBit::NARROW_BITS && self.first.mask.is_simple()
    }

    /// The highest figure that such a script compares this number with, or 0.
    pub fn highest_bound(&self, slot: Slot) -> i16 {
        self.first.mask.highest_bound(slot)
    }

    /// The offer chosen in each of `lanes`, and 0 elsewhere.
    #[inline(always)]
    pub fn choose<S: Isa, const PLAIN: bool>(
        &self,
        isa: S,
        mut lanes: Mask<S>,
        state: &[Lanes<S>],
    ) -> Lanes<S> {
        let mut open = self.first.mask.open::<S, PLAIN>(isa, lanes, state);
        let mut chosen = self.first.offers.get(open, PLAIN);
        if !S::IS_NARROW {
            for chunk in &self.later {
                lanes = lanes & open.equals(0);
                open = chunk.mask.open::<S, PLAIN>(isa, lanes, state);
                chosen = chosen | chunk.offers.get(open, PLAIN);
            }
        }
        chosen
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::input::Span;
    use crate::simd::Portable;
    use crate::tactics::{Expression, Reading, ValueKind, Variable};

    /// Lane `i` has `x = i % 4`, `y = i / 4 % 4` and `flag = i >= 16`.
    fn choose(conditions: &[String]) -> [i16; 32] {
        let isa = Portable::new();
        let state = [|i| i % 4, |i| i / 4 % 4, |i| i / 16]
            .map(|value: fn(i16) -> i16| Lanes::new(isa, std::array::from_fn(|i| value(i as i16))));
        let variables = [
            ("x", ValueKind::Number, 0),
            ("y", ValueKind::Number, 1),
            ("flag", ValueKind::Flag, 2),
        ]
        .map(|(name, kind, meaning)| Variable { name: name.to_owned(), kind, meaning });
        let read = |slot| match slot {
            2 => Reading::Flag(Predicate::Has(Slot(2), 1)),
            _ => Reading::Number(Slot(slot)),
        };
        let bind = |text| Expression::parse(text, Span::default(), &variables).unwrap().bind(&read);
        let lines: Vec<_> = (1..).zip(conditions.iter().map(|text| bind(text))).collect();
        let offers: Vec<_> = (0..=lines.len()).map(|_| Offer::default()).collect();
        Script::new(&lines, &offers)
            .choose::<_, false>(isa, Mask::everywhere(isa, true), &state)
            .values()
    }

    /// A condition's text, and a bit for each lane in which it holds.
    fn condition() -> impl Strategy<Value = (String, u32)> {
        let term = |n: i32, lane: i32| [lane % 4, lane / 4 % 4, 0, 1, 2, 3][n as usize];
        let comparison = (0..6, 0..6usize, 0..6).prop_map(move |(left, sign, right)| {
            let holds = |lane: &i32| {
                let (l, r) = (term(left, *lane), term(right, *lane));
                [l < r, l <= r, l > r, l >= r, l == r, l != r][sign]
            };
            let [left, right] = [left, right].map(|n| ["x", "Y", "0", "1", "2", "3"][n as usize]);
            let text = format!("{left}{} {right}", ["<", "<=", ">", ">=", "==", "!="][sign]);
            (text, (0..32).filter(holds).fold(0, |bits, lane| bits | 1 << lane))
        });
        let leaf = prop_oneof![4 => comparison, 1 => Just(("flag".to_owned(), 0xffff_0000))];
        leaf.prop_recursive(3, 12, 3, |inner| {
            (inner.clone(), inner.clone(), inner, 0..3).prop_map(|(a, b, c, form)| match form {
                0 => (format!("not ({})", a.0), !a.1),
                1 => (format!("({}) and ({})", a.0, b.0), a.1 & b.1),
                _ => (format!("({}) OR not ({}) and ({})", a.0, b.0, c.0), a.1 | (!b.1 & c.1)),
            })
        })
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn the_first_line_that_holds_is_chosen(
            dead_lines in prop_oneof![0..40usize, 250..270usize],
            live_lines in prop::collection::vec(condition(), 0..6),
        ) {
            let lines = [vec![("x > 9".to_owned(), 0); dead_lines], live_lines].concat();
            let first = |lane| lines.iter().position(|(_, holds)| holds >> lane & 1 == 1);
            let expected = std::array::from_fn(|lane| first(lane).map_or(0, |line| line as i16 + 1));
            let texts: Vec<String> = lines.iter().map(|(text, _)| text.clone()).collect();
            prop_assert_eq!(choose(&texts), expected);
        }
    }
}
