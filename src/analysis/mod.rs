//! From tallies to answers: rates with their intervals, matchups, and the frames that sum them up.

mod estimate;
mod frames;
mod matchup;
mod pairing;
mod results;

pub use estimate::Estimate;
pub use frames::{Frames, LengthShare, ManeuverTotal};
pub use matchup::{ManeuverRow, Matchup};
pub use pairing::{Pair, Pairing};
pub use results::{JSON_FORMAT, Results, Standing, play};
