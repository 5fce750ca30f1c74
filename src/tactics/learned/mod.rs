//! The AI: play learned for one matchup, from wins alone. `docs/ai.md` has the method.
//!
//! A game describes what can be seen in a `view`. A `policy` scores the choices of each `step` with a
//! small `network`, which carries a lesson over to like states, and with `tables`, which tell exact
//! figures apart. Practice fights fill a `notebook`, from which the `student` improves both,
//! the network by `adam`.

mod adam;
mod network;
mod notebook;
mod policy;
mod sampler;
mod step;
mod student;
mod summary;
mod survey;
mod tables;
mod view;

pub use notebook::Notebook;
pub use policy::{Desk, Policy};
pub use step::Steps;
pub use student::{Foe, Student};
pub use summary::Summary;
pub use survey::Survey;
pub use view::{Axis, Sight};
