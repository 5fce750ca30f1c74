//! The search for the smallest patch that meets a designer's goals. `docs/balance.md` has the method.
//!
//! A `space` holds the keys that may change. The `evaluator` tries a patch quickly, from a warm start, or
//! confirms it from nothing. A `model` of all the trials so far proposes the next, and `search` decides which
//! to try and when to stop.

mod evaluator;
mod files;
mod levers;
mod model;
mod outcome;
mod search;
mod space;
mod trial;

pub use files::{PATCH_FILE, PatchFile, is_patch_file, possible_files};
pub use outcome::{
    BeforeAndAfter, GoalResult, Hindrance, Obstacle, Outcome, PatchChange, UnmetFigure,
};

use crate::ai::PlayerKind;
use crate::progress::Progress;
use crate::promise::Promise;
use crate::settings::Settings;
use crate::text::shell_word;
use crate::tuning::VariedKey;
use crate::{Error, Roster};
use evaluator::{Evaluator, Tournament};
use search::Search;
use space::Space;

/// What a designer asks of the search.
pub struct Request<'a> {
    pub roster: &'a Roster,
    /// The keys that may change. With none, the search picks its own.
    pub keys: &'a [VariedKey],
    pub goals: &'a [Promise],
    pub settings: &'a Settings,
    /// The goals must hold for each of these, of which there is at least one.
    pub kinds: &'a [PlayerKind],
}

pub fn run(request: &Request, progress: &dyn Progress) -> Result<Outcome, Error> {
    let &Request { roster, keys, goals, settings, .. } = request;
    // A fault in a key is reported before any fight.
    let given = (!keys.is_empty()).then(|| Space::new(roster, keys)).transpose()?;
    let tournament = Tournament::new(request, progress)?;
    progress.announce("Playing the game as it is");
    let before = tournament.play_afresh(roster, settings.seed, &[]);
    let space = match given {
        Some(space) => space,
        None => {
            let matchups = Vec::from_iter(before.iter().map(|played| played.matchup.clone()));
            let picked = levers::pick(roster, &tournament.results(roster, &matchups)?, goals);
            let names = Vec::from_iter(
                picked.iter().map(|it| format!("\n  --vary {}", shell_word(&it.to_string()))),
            );
            progress.announce(&format!("The diagnosis suggests these keys:{}", names.concat()));
            Space::new(roster, &picked)?
        }
    };
    let mut search = Search::new(Evaluator::new(&tournament, &space), before);
    let found = search.run();
    Outcome::new(request, &mut search, &found)
}
