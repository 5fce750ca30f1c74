//! Whether balance has changed since a baseline. `docs/regress.md` has the method.
//!
//! A `CheckContext` holds what is known before any fight. `Measurements` adds a record of each
//! matchup, and a `Regression` compares those with the baseline and with the designer's promises.

mod anchor;
mod baseline;
mod changes;
mod context;
mod measurements;
mod record;
mod roster_changes;
mod shift;
mod verdict;

pub use baseline::{Baseline, BaselineSettings, RunInputs};
pub use changes::{ValueChange, between};
pub use context::{CheckContext, Gate};
pub use measurements::Measurements;
pub use shift::{CheckStatus, FigureShift};
pub use verdict::{
    AttackShift, CheckVerdict, CheckedShift, Direction, LARGE_SHIFT, MatchupShift, PromiseResult,
    Regression, StandingShift,
};
