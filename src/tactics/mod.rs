//! How a fighter chooses: the menus that a game offers, and the priority lists that pick from them.

mod action_mask;
mod condition;
mod line;
mod menu;
mod predicate;
mod script;

pub use action_mask::ActionMask;
pub use condition::{Expression, Reading, ValueKind, Variable};
pub use line::{Line, MAX_LINES, split_line};
pub use menu::{Menu, Offer, Side, Strikes};
pub use predicate::{Predicate, Slot};
pub use script::Script;
