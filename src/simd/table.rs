//! Looking a figure up in every lane at once.

use fearless_simd::{i8x32, prelude::*, u8x16, u8x32, u8x64};

use super::isa::Instructions;
use super::vector::lanewise;
use super::width::TablePage;
use super::{Isa, Lanes, WIDTH};

/// Each lane's row in a [`Table`].
#[derive(Clone, Copy)]
pub struct Pick<S: Isa> {
    pub index: Lanes<S>,
    /// This is a constant wherever it is inlined, so it costs no branch.
    is_short: bool,
}

impl<S: Isa> Pick<S> {
    /// `is_short` promises that its tables have at most [`Table::SHORT`] rows.
    #[inline(always)]
    pub fn new(index: Lanes<S>, is_short: bool) -> Self {
        assert!(is_short || !S::IS_NARROW, "narrow lanes read only short tables");
        Pick { index, is_short }
    }
}

/// A column of figures of any length.
#[derive(Clone, Debug, PartialEq)]
pub struct Table {
    short: TablePage,
    first_page: BytePage,
    later_pages: Vec<BytePage>,
    /// The whole column, padded to whole pages.
    figures: Vec<i16>,
}

/// The low bytes and the high bytes of as many figures as one byte shuffle reaches.
#[derive(Clone, Copy, Debug, PartialEq)]
struct BytePage([[u8; BytePage::ROWS]; 2]);

impl BytePage {
    const ROWS: usize = 16;

    fn new(figures: &[i16]) -> BytePage {
        BytePage([0, 1].map(|byte| std::array::from_fn(|row| figures[row].to_le_bytes()[byte])))
    }

    #[inline(always)]
    fn get<T: Instructions>(&self, rows: u8x32<T>) -> [u8x32<T>; 2] {
        let low = u8x32::block_splat(u8x16::load_array_ref(rows.simd, &self.0[0]));
        let high = u8x32::block_splat(u8x16::load_array_ref(rows.simd, &self.0[1]));
        [low.swizzle_dyn_within_blocks(rows), high.swizzle_dyn_within_blocks(rows)]
    }
}

impl Table {
    /// The rows that one shuffle of whole figures reaches on every instruction set.
    pub const SHORT: usize = 8;
    /// A row of these many pages fits in a signed byte. Beyond them each lane is fetched by itself.
    const MAX_PAGES: usize = 8;

    #[inline(always)]
    pub fn get<S: Isa>(&self, Pick { index, is_short }: Pick<S>) -> Lanes<S> {
        let isa = index.isa();
        if S::IS_PORTABLE {
            return Lanes::new(isa, self.gather(&index.values()));
        }
        if is_short || S::Set::WIDE_SHUFFLE && self.later_pages.len() < WIDTH / BytePage::ROWS {
            return Lanes(isa.shuffle(&self.short, index.0));
        }
        let rows = isa.set().pack(index.widen().0);
        let in_page = rows & (BytePage::ROWS as u8 - 1);
        let [mut low, mut high] = self.first_page.get(in_page);
        if !self.later_pages.is_empty() {
            if self.later_pages.len() >= Table::MAX_PAGES {
                return Lanes::new(isa, self.gather(&index.values()));
            }
            let mut beyond: i8x32<S::Set> = rows.bitcast();
            for page in &self.later_pages {
                beyond -= BytePage::ROWS as i8;
                let (is_earlier, [more_low, more_high]) = (beyond.simd_lt(0), page.get(in_page));
                (low, high) =
                    (is_earlier.select(low, more_low), is_earlier.select(high, more_high));
            }
        }
        Lanes::narrow(Lanes(isa.set().unpack(low, high)))
    }

    #[inline(never)]
    fn gather(&self, rows: &[i16; WIDTH]) -> [i16; WIDTH] {
        let mut found = [0; WIDTH];
        for (found, &row) in found.iter_mut().zip(rows) {
            if let Some(&figure) = self.figures.get(usize::from(row as u16)) {
                *found = figure;
            }
        }
        found
    }

    /// The figures, which may be followed by zeros. A column of zeros may be cut short.
    pub fn figures(&self) -> &[i16] {
        &self.figures[..(1 + self.later_pages.len()) * BytePage::ROWS]
    }

    /// The largest figure, or 0.
    pub fn most(&self) -> i16 {
        self.figures.iter().copied().max().unwrap_or(0)
    }

    /// The largest magnitude of any figure.
    pub fn reach(&self) -> i16 {
        self.figures.iter().map(|figure| figure.saturating_abs()).max().unwrap_or(0)
    }
}

impl FromIterator<i16> for Table {
    fn from_iter<I: IntoIterator<Item = i16>>(figures: I) -> Table {
        let mut figures: Vec<i16> = figures.into_iter().collect();
        // A column of zeros reads the same from its first page, however long it is.
        let rows = if figures.iter().all(|&figure| figure == 0) { 0 } else { figures.len() };
        figures.resize(rows.max(1).next_multiple_of(WIDTH), 0);
        let pages = figures.chunks(BytePage::ROWS).take(rows.div_ceil(BytePage::ROWS));
        Table {
            short: TablePage::new(&figures),
            first_page: BytePage::new(&figures),
            later_pages: pages.skip(1).map(BytePage::new).collect(),
            figures,
        }
    }
}

/// A figure for each bit of a lane but the lowest. A lane gets that of the first bit that it has set,
/// or 0.
#[derive(Default)]
pub struct ByBit {
    /// The figures' low bytes and their high bytes, each indexed by the de Bruijn number of the
    /// bit.
    bytes: [[u8; 16]; 2],
    /// The figures for narrow lanes, indexed by the bit's value within the low nibble and within
    /// the high one.
    nibbles: [[u8; 16]; 2],
}

impl ByBit {
    pub const BITS: usize = 15;
    pub const NARROW_BITS: usize = 7;
    /// When this is multiplied by a single bit, the top four bits of the product tell which bit that was.
    const DE_BRUIJN: u16 = 0x09af;

    /// The first figure is for bit 1.
    pub fn new(figures: impl IntoIterator<Item = u16>) -> ByBit {
        let (mut bytes, mut nibbles) = ([[0; 16]; 2], [[0; 16]; 2]);
        for (bit, figure) in (1..).zip(figures) {
            let number = usize::from(ByBit::DE_BRUIJN << bit >> 12);
            [bytes[0][number], bytes[1][number]] = figure.to_le_bytes();
            if bit <= ByBit::NARROW_BITS {
                nibbles[bit / 4][1 << (bit % 4)] = figure as u8;
            }
        }
        ByBit { bytes, nibbles }
    }

    /// `is_small` promises that every figure is below 256.
    #[inline(always)]
    pub fn get<S: Isa>(&self, bits: Lanes<S>, is_small: bool) -> Lanes<S> {
        let set = bits.isa().set();
        let first = bits & -bits;
        if S::IS_NARROW {
            let bytes = S::bytes(first.0);
            let [low, high] = self.nibbles;
            let low = u8x32::block_splat(u8x16::load_array(set, low));
            let high = u8x32::block_splat(u8x16::load_array(set, high));
            return Lanes(S::of_bytes(
                low.swizzle_dyn_within_blocks(bytes & 15)
                    | high.swizzle_dyn_within_blocks(bytes >> 4),
            ));
        }
        let number = ((first.widen() * ByBit::DE_BRUIJN as i16) >> 12) & 15;
        let low = look_up(self.bytes[0], number);
        Lanes::narrow(if is_small { low } else { low | (look_up(self.bytes[1], number) << 8) })
    }
}

#[inline(always)]
fn look_up<S: Instructions>(page: [u8; 16], index: Lanes<S>) -> Lanes<S> {
    let (page, bytes) = (u8x16::load_array(index.isa(), page), index.0.to_bytes());
    let found: Lanes<S> =
        lanewise!(Lanes(u8x64::block_splat(page).swizzle_dyn_within_blocks(bytes).bitcast()));
    found & 0xff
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

    /// Divides, rounding down. Every lane must be from 0 to 16,383.
    #[inline(always)]
    pub fn divide<S: Isa>(self, lanes: Lanes<S>) -> Lanes<S> {
        let is_power_of_two = self.reciprocal == i16::MIN;
        if S::IS_NARROW && is_power_of_two {
            return Lanes(S::of_bytes(S::bytes(lanes.0) >> self.shift));
        }
        let wide = lanes.widen();
        Lanes::narrow((wide + wide).mul_high(self.reciprocal) >> self.shift)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::simd::{Job, Portable, Simd};

    /// A job that fetches these rows of a table.
    struct LookUp<'a>(&'a Table, [i16; WIDTH]);

    impl Job for LookUp<'_> {
        type Output = [i16; WIDTH];
        #[inline(always)]
        fn run<S: Isa>(self, isa: S) -> Self::Output {
            self.0.get(Pick::new(Lanes::new(isa, self.1), false)).values()
        }
    }

    #[test]
    fn tables_of_any_length_hold_any_figure() {
        let figure = |row: i16| 9999 - 57 * row;
        for rows in [1, 8, 9, 16, 17, 32, 33, 128, 129, 300] {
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
                assert_eq!(divided.values(), values.map(|value| value / divisor));
            }
        }
    }
}
