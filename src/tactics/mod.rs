//! How a fighter chooses: the menus that a game offers, and the play that picks from them.

mod condition;
mod learned;
mod line;
mod menu;
mod script;
mod sieve;

pub use condition::{Condition, Kind, Reading, Variable};
pub use learned::{Axis, Desk, Foe, Notebook, Policy, Sight, Steps, Student, Summary, Survey};
pub use line::{Line, MOST_LINES, split_line};
pub use menu::{Menu, Offer, Side};
pub use script::Script;
pub use sieve::{Slot, Test};
