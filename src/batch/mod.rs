//! Playing a matchup many times: blocks of fights, their seeds and their tallies.

mod block;
mod contest;
mod ledger;
mod ring;
mod series;
mod tally;

pub use block::{Block, Kernel, Story};
pub use contest::{Contest, Deed, Ending, Layout, Referee, Row, RowKind, Sentence};
pub use series::{Series, Settings};
pub use tally::{Counts, Endings, Tally};

#[cfg(test)]
pub use block::play_scripted;
