//! Thirty-two fights side by side: the vector type, masks, tables and dice.
//!
//! Nothing outside this folder knows an instruction set. Whatever runs under [`Simd::run`] must be
//! `#[inline(always)]`, closures too, or it is compiled without the chosen instructions.

mod dice;
mod isa;
mod scores;
mod table;
mod units;
mod vector;
mod width;

pub use dice::{Dice, MAX_OUTCOMES, Random, Seed, Xoshiro};
pub use isa::{Job, Portable, Simd};
pub use scores::{QuantizedRow, QuantizedScores, SCORES, ScoreRow, Scores, rough_exp2};
pub use table::{ByBit, Divisor, Pick, Table};
pub use units::{Panel, UnitRow, Units};
pub use vector::{Broadcast, Lanes, Mask, Operand, lanes_in};
pub use width::{Isa, NARROW_MAX};

/// The logical width. It is the same on every instruction set, so that they all roll the same dice.
pub const WIDTH: usize = 32;
