//! The AI: decision tables learned for one matchup, from wins alone. `docs/ai.md` has the method.
//!
//! A game describes what can be seen as a few small `view`s. A `policy` holds a row of scores for
//! each cell of each view, and adds up the rows that a state falls in. Practice fights fill a
//! `notebook`, from which the `student` improves the policy.

mod notebook;
mod policy;
mod step;
mod student;
mod summary;
mod survey;
mod view;

pub use notebook::Notebook;
pub use policy::Policy;
pub use step::Steps;
pub use student::Student;
pub use summary::Summary;
pub use survey::Survey;
pub use view::{Axis, Sight};
