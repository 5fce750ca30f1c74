//! Thirty-two fights side by side: the vector type, masks, tables and dice.
//!
//! Nothing outside this folder knows an instruction set. Whatever runs under [`Simd::run`] must be
//! `#[inline(always)]`, closures too, or it is compiled without the chosen instructions.

mod dice;
mod isa;
mod scores;
mod table;
mod vector;

pub use dice::{Dice, Seed, Xoshiro};
pub use isa::{Isa, Job, Portable, Simd};
pub use scores::{SCORES, ScoreRow, Scores, rough_exp2};
pub use table::{Divisor, Nibbles, Pick, Table};
pub use vector::{Lanes, Mask, Operand, Spread};

/// The logical width. It is the same on every instruction set, so that they all roll the same dice.
pub const WIDTH: usize = 32;
