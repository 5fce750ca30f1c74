//! Playing a matchup many times: blocks of fights, their seeds, their counters and their tallies.

mod block;
mod contest;
mod counters;
mod environment;
mod parallel;
mod profile;
mod runner;
mod series;
mod tally;

pub use block::{Block, FightLog, Kernel, Purpose, Workload};
#[cfg(test)]
pub use block::{play_one, play_scripted};
pub use contest::{
    ActionResult, Attribution, Contest, Ending, Layout, Referee, Row, RowCost, RowKind, Sentence,
};
pub use environment::KernelEnvironment;
pub use parallel::par_map_bounded;
pub use profile::{Gauge, Gauges, Profile};
pub use series::Series;
pub use tally::{Counts, EndingKind, Endings, Tally};
