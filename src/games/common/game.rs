//! The one implementation of [`Game`], which keeps the entrants of any [`Ruleset`].

use serde_json::Value;

use super::listing::{self, Listings};
use super::parts::Parts;
use super::{hints, spelling};
use crate::Error;
use crate::engine::Kernel;
use crate::games::{BuildVariants, FileKind, Game, Menus, Sheet, Terms};
use crate::input::{Inputs, Node};
use crate::store::Digest;

/// A game's catalogue under some house rules, with all that only that game knows how to do.
///
/// A method that [`Game`] has too means the same here.
pub trait Ruleset: Send + Sync + 'static {
    /// All of a build that matters in a fight.
    type Entrant: PartialEq + Send + Sync;

    /// Reads a build, or reports why it cannot fight.
    fn read_entrant(&self, build: &Node, inputs: &mut Inputs) -> Option<(Sheet, Self::Entrant)>;

    /// Gives the game's own keys in one plain build their usual names.
    fn respell(&self, build: &mut Node);

    /// Reports what stops two entrants, each of whom can fight, from fighting each other.
    fn check_pair(&self, _: [&Self::Entrant; 2], _: &mut Inputs) {}

    fn has_tactics(entrant: &Self::Entrant) -> bool;

    fn matchup(&self, sides: [&Self::Entrant; 2], menus: Menus) -> Box<dyn Kernel>;

    fn digest(&self, sides: [&Self::Entrant; 2]) -> Digest;

    /// The whole catalogue as it was read, with the house rules laid over it.
    fn document(&self) -> &Value;

    fn listings(&self) -> Listings;

    fn variants(&self) -> &dyn BuildVariants;

    fn schema(&self, file: FileKind) -> Result<Value, Error>;

    fn starter(&self, name: &str, style: &str) -> Result<String, Error>;
}

/// Makes a game that has no entrants yet.
pub fn new_game(terms: Terms, ruleset: impl Ruleset) -> Box<dyn Game> {
    Box::new(LoadedGame { terms, ruleset, entrants: Vec::new() })
}

/// A ruleset and the builds that have been entered under it.
struct LoadedGame<R: Ruleset> {
    terms: Terms,
    ruleset: R,
    entrants: Vec<R::Entrant>,
}

impl<R: Ruleset> Game for LoadedGame<R> {
    fn terms(&self) -> Terms {
        self.terms
    }

    fn respell(&self, build: &mut Node) {
        spelling::in_build(build);
        match Parts::of(build).filter(|parts| !parts.builds.is_empty()) {
            Some(Parts { key, .. }) => {
                build.change_list(key, |parts| parts.iter_mut().for_each(|it| self.respell(it)))
            }
            None => self.ruleset.respell(build),
        }
    }

    fn enter(&mut self, build: &Node, inputs: &mut Inputs) -> Option<Sheet> {
        let problems_before = inputs.problem_count();
        let read = self.ruleset.read_entrant(build, inputs);
        for problem in inputs.problems_from(problems_before) {
            hints::look_across_kinds(problem, self.ruleset.document());
        }
        let (sheet, entrant) = read?;
        let problems_before = inputs.problem_count();
        for other in &self.entrants {
            self.ruleset.check_pair([&entrant, other], inputs);
            if inputs.problem_count() > problems_before {
                return None;
            }
        }
        self.entrants.push(entrant);
        Some(sheet)
    }

    fn sheet(&self, build: &Node) -> Option<Sheet> {
        self.ruleset.read_entrant(build, &mut Inputs::default()).map(|(sheet, _)| sheet)
    }

    fn keep_first(&mut self, entrants: usize) {
        self.entrants.truncate(entrants);
    }

    fn are_alike(&self, a: usize, b: usize) -> bool {
        self.entrants[a] == self.entrants[b]
    }

    fn has_tactics(&self, entrant: usize) -> bool {
        R::has_tactics(&self.entrants[entrant])
    }

    fn matchup(&self, a: usize, b: usize, menus: Menus) -> Box<dyn Kernel> {
        self.ruleset.matchup([&self.entrants[a], &self.entrants[b]], menus)
    }

    fn digest(&self, a: usize, b: usize) -> Digest {
        self.ruleset.digest([&self.entrants[a], &self.entrants[b]])
    }

    fn rules(&self) -> &Value {
        self.ruleset.document()
    }

    fn list(&self, kind: &str) -> Result<Vec<Value>, Error> {
        listing::list(self.ruleset.listings(), kind)
    }

    fn picks_columns(&self, kind: &str) -> bool {
        !self.ruleset.listings().is_as_written(kind)
    }

    fn variants(&self) -> &dyn BuildVariants {
        self.ruleset.variants()
    }

    fn schema(&self, file: FileKind) -> Result<Value, Error> {
        self.ruleset.schema(file)
    }

    fn starter(&self, name: &str, style: &str) -> Result<String, Error> {
        self.ruleset.starter(name, style)
    }
}
