//! The front end that every game shares: all that happens to a build before it is compiled for a fight.

pub mod about;
pub mod catalogue;
pub mod checker;
pub mod claims;
pub mod distribution;
pub mod formula;
pub mod game;
pub mod hints;
pub mod keys;
pub mod listing;
pub mod notation;
pub mod parts;
pub mod prerequisite;
pub mod schema;
pub mod search;
pub mod section;
pub mod sheet;
pub mod sparring;
pub mod spelling;
pub mod spreadsheet;
pub mod starter;
pub mod tactics;
#[cfg(test)]
pub mod testing;
pub mod variants;
