//! Questions that take many changed builds or rules to answer. Each study has a file of its own.

mod candidate;
pub mod compare;
mod evaluator;
pub mod optimize;
pub mod peers;
mod prices;
mod runs;
mod sheet_differences;
pub mod sweep;
pub mod weights;
pub mod worth;

pub use evaluator::{DifferenceVerdict, FieldEvaluator, StudyHeader};
