//! Playing a matchup many times: blocks of fights, their seeds and their tallies.

mod block;
mod contest;
mod ledger;
mod lineup;
mod ring;
mod series;
mod tally;
mod training;

pub use block::{Block, Kernel, Purpose, Story};
pub use contest::{Account, Contest, Deed, Ending, Layout, Referee, Row, RowKind, Sentence, Share};
pub use lineup::{Lineup, Mind, Player};
pub use series::{Series, Settings};
pub use tally::{Counts, Endings, Manner, Tally};
pub use training::{Effort, Training};

#[cfg(test)]
pub use block::{play_one, play_scripted};
