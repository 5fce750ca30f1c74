//! Statistics that know nothing of fights: estimates with their intervals, and data frames of them.

mod columns;
mod estimate;
mod measure;
mod precision;
mod sort;

pub use columns::Columns;
pub use estimate::Estimate;
pub(crate) use estimate::{RatioSample, SETTLED_REACH, SampleMean};
pub(crate) use measure::Measure;
pub use precision::Shortfall;
pub use sort::{sort_ascending, sort_by_key, sort_descending};
