//! Reading what people write: files, forgiving names, and errors that point at the line.

mod decode;
mod document;
mod edit;
mod files;
mod names;
mod problem;
pub mod schema;
mod spreadsheet;

pub use decode::{Entries, Level, Located, TEXT_OR_TABLE, Within, decode};
pub use document::{Node, Value};
pub use files::find_builds;
pub use names::{Key, check_name, nearest, nearest_elsewhere, suggest};
pub use problem::{Inputs, Problem, Span, UnknownName};
pub(crate) use schema::described_as;
pub use spreadsheet::Spreadsheet;

pub const PROJECT_FILE: &str = "randori.toml";
/// The newest version of the formats of builds, house rules and the project file.
pub const FORMAT: i64 = 1;
/// The most that Health, Chi, a threshold or flat damage can be.
pub const MAX_NUMBER: i16 = 9999;
