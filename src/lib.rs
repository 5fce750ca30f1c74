//! A Monte Carlo balance analyzer for tabletop martial-arts games.
//!
//! A [`Roster`] reads build files under some [`HouseRules`], and plays them against each other on a
//! vector kernel. The [`Results`] serialize to the JSON that the `randori` command prints.
//!
//! ```
//! use randori::{HouseRules, Roster, Settings};
//!
//! let roster = Roster::load(&["builds/npcs"], &HouseRules::default())?;
//! let mut settings = Settings::default();
//! settings.fights = Some(1000);
//! let results = roster.duel("Soldier", "Beat Cop", &settings)?;
//!
//! let score = results.matchups[0].score_a;
//! println!("The soldier scores {:.3} ({:.3} to {:.3})", score.value, score.low, score.high);
//! # Ok::<(), randori::Error>(())
//! ```

#![forbid(unsafe_code)]
#![warn(missing_docs)]

mod ai;
mod balance;
mod benchmark;
mod character;
mod cli;
mod engine;
mod error;
mod games;
mod input;
mod practice;
mod progress;
mod project;
mod promise;
#[doc(hidden)]
pub mod reference;
mod regress;
mod report;
mod roster;
mod settings;
mod setup;
mod simd;
mod stats;
mod store;
mod studies;
mod tactics;
mod text;
mod tournament;
mod tuning;

pub use ai::PlayerKind;
pub use cli::run;
pub use error::{Error, ErrorKind};
pub use practice::Effort;
pub use roster::{HouseRules, Roster};
pub use settings::Settings;
pub use simd::Simd;
pub use stats::Estimate;
pub use tournament::{Matchup, Results, Standing};
