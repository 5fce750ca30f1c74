//! Looking a figure up in every lane at once.

use fearless_simd::{i16x8, i16x32, prelude::*, u8x16, u8x64};

use super::vector::lanewise;
use super::{Isa, Lanes, WIDTH};

/// Each lane's row in a [`Table`], ready for shuffling.
#[derive(Clone, Copy)]
pub struct Pick<S: Isa> {
    pub index: Lanes<S>,
    /// The two bytes of the row within its page.
    bytes: Lanes<S>,
    /// Known when compiling, so that it costs no branch.
    is_short: bool,
}

impl<S: Isa> Pick<S> {
    /// How many rows one shuffle reaches.
    const PAGE: usize = if S::WIDE_SHUFFLE { WIDTH } else { Table::SHORT };

    /// `is_short` promises that its tables have at most [`Table::SHORT`] rows.
    #[inline(always)]
    pub fn new(index: Lanes<S>, is_short: bool) -> Self {
        let in_page = if is_short { index } else { index & (Self::PAGE as i16 - 1) };
        Pick { index, bytes: in_page * 0x0202 + 0x0100, is_short }
    }
}

/// A column of figures of any length. A page of it costs one shuffle.
#[derive(Clone, Debug, PartialEq)]
#[repr(align(64))]
pub struct Table {
    first: [i16; WIDTH],
    /// The whole column, padded to whole pages.
    figures: Vec<i16>,
    rows: usize,
}

impl Table {
    /// The rows that one shuffle reaches on every instruction set.
    pub const SHORT: usize = 8;
    /// Beyond this many pages, fetching each lane's figure by itself is quicker.
    const MOST_PAGES: usize = 8;

    #[inline(always)]
    pub fn get<S: Isa>(&self, pick: Pick<S>) -> Lanes<S> {
        let first = shuffle(&self.first, pick);
        if pick.is_short || self.rows <= Pick::<S>::PAGE {
            first
        } else {
            self.get_beyond(first, pick)
        }
    }

    #[inline(always)]
    fn get_beyond<S: Isa>(&self, mut figure: Lanes<S>, pick: Pick<S>) -> Lanes<S> {
        if self.rows > Table::MOST_PAGES * Pick::<S>::PAGE {
            return Lanes::new(figure.isa(), self.gather(pick.index.values()));
        }
        let mut start = Pick::<S>::PAGE;
        while start < self.rows {
            figure.set(pick.index.above(start as i16 - 1), shuffle(&self.figures[start..], pick));
            start += Pick::<S>::PAGE;
        }
        figure
    }

    #[inline(never)]
    fn gather(&self, rows: &[i16; WIDTH]) -> [i16; WIDTH] {
        rows.map(|row| self.figures.get(row as usize).copied().unwrap_or(0))
    }

    /// The largest figure, or 0.
    pub fn most(&self) -> i16 {
        self.figures.iter().copied().max().unwrap_or(0)
    }
}

#[inline(always)]
fn shuffle<S: Isa>(page: &[i16], pick: Pick<S>) -> Lanes<S> {
    let (isa, bytes) = (pick.index.isa(), pick.bytes.0.to_bytes());
    lanewise!(Lanes(if S::WIDE_SHUFFLE {
        i16x32::from_slice(isa, &page[..WIDTH]).swizzle_dyn(bytes)
    } else {
        i16x32::block_splat(i16x8::from_slice(isa, &page[..8])).swizzle_dyn_within_blocks(bytes)
    }))
}

impl FromIterator<i16> for Table {
    fn from_iter<I: IntoIterator<Item = i16>>(figures: I) -> Table {
        let mut figures: Vec<i16> = figures.into_iter().collect();
        let rows = figures.len();
        figures.resize(rows.max(1).next_multiple_of(WIDTH), 0);
        Table { first: std::array::from_fn(|row| figures[row]), figures, rows }
    }
}

/// Sixteen bytes, looked up by one shuffle on every instruction set.
pub struct Nibbles(pub [u8; 16]);

impl Nibbles {
    /// Reads only the low four bits of each index.
    #[inline(always)]
    pub fn get<S: Isa>(&self, index: Lanes<S>) -> Lanes<S> {
        let (isa, bytes) = (index.isa(), (index & 15).0.to_bytes());
        let page = u8x16::load_array(isa, self.0);
        lanewise!(Lanes(u8x64::block_splat(page).swizzle_dyn_within_blocks(bytes).bitcast())) & 0xff
    }
}

/// Division by a number that is fixed for the matchup, as a multiplication.
#[derive(Clone, Copy, Debug)]
pub struct Divisor {
    reciprocal: i16,
    shift: u32,
}

impl Divisor {
    /// `divisor` is at least 1.
    pub fn new(divisor: i16) -> Divisor {
        let divisor = divisor as u32;
        let shift = divisor.next_power_of_two().ilog2();
        Divisor { reciprocal: (1u32 << (15 + shift)).div_ceil(divisor) as i16, shift }
    }

    /// Rounds down. Every lane is from 0 to 16,383.
    #[inline(always)]
    pub fn divide<S: Isa>(self, lanes: Lanes<S>) -> Lanes<S> {
        (lanes + lanes).mul_high(self.reciprocal) >> self.shift
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lanes::{Job, Portable, Simd};

    struct LookUp<'a>(&'a Table, [i16; WIDTH]);

    impl Job for LookUp<'_> {
        type Output = [i16; WIDTH];
        #[inline(always)]
        fn run<S: Isa>(self, isa: S) -> Self::Output {
            *self.0.get(Pick::new(Lanes::new(isa, self.1), false)).values()
        }
    }

    #[test]
    fn tables_of_any_length_hold_any_figure() {
        let figure = |row: i16| 9999 - 57 * row;
        for rows in [1, 8, 9, 16, 32, 33, 200, 300] {
            let table: Table = (0..rows).map(figure).collect();
            let picks = std::array::from_fn(|lane| (rows - 1 + 7 * lane as i16) % rows);
            for simd in Simd::available() {
                assert_eq!(simd.run(LookUp(&table, picks)), picks.map(figure), "{rows} on {simd}");
            }
        }
    }

    #[test]
    fn division_is_exact() {
        for divisor in 1..=100 {
            for start in (0..16_384).step_by(32) {
                let values = std::array::from_fn(|lane| start + lane as i16);
                let divided = Divisor::new(divisor).divide(Lanes::new(Portable::new(), values));
                assert_eq!(*divided.values(), values.map(|value| value / divisor));
            }
        }
    }
}
