//! Duels and tournaments: playing the pairs of a roster, and the matchups and standings that result.

mod audit;
mod cached;
pub mod conduct;
mod diagnosis;
mod explain;
pub mod flags;
mod frames;
mod kinds;
mod matchup;
mod members;
mod pairing;
pub mod plan;
mod played;
mod profile;
mod ranking;
mod results;
mod snapshot;
mod tallies;

pub use audit::Audit;
pub use cached::cached;
pub use diagnosis::{Cause, Diagnosis, FigurePair};
pub use explain::Explanation;
pub use flags::{Flag, FlagKind};
pub use frames::{LengthShare, ManeuverTotal, Totals};
pub use kinds::KindResults;
pub use matchup::{ManeuverRow, Matchup};
pub use members::MemberShare;
pub use pairing::{Pairing, Players};
pub use played::{PlayedMatchups, play, play_or_recall};
pub use profile::SideProfile;
pub use ranking::{Cycle, Ratings};
pub use results::{EVEN_REACH, JSON_FORMAT, Results, Standing};
pub use snapshot::{PairScore, Snapshot};
