//! What every result says about the conditions under which it was played.

use serde::{Deserialize, Serialize};

use crate::ai::PlayerKind;
use crate::games::{Sheet, Terms};

/// The game, the house rules and the illegal builds of a run. Its keys are flattened into each JSON
/// document.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Setup {
    #[serde(flatten)]
    pub terms: Terms,
    /// Each file by its path, and each `--set`, in the order in which they were applied. Older
    /// shard files do not record them.
    pub house_rules: Option<Vec<String>>,
    #[serde(default)]
    pub players: PlayerKind,
    #[serde(default)]
    pub illegal_builds: Vec<IllegalBuild>,
}

/// A build that was played although it breaks the rules of character creation.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct IllegalBuild {
    pub name: String,
    /// The rules that it breaks.
    pub warnings: Vec<String>,
}

impl IllegalBuild {
    /// Lists the illegal builds among these sheets, each once.
    pub fn among<'a>(sheets: impl IntoIterator<Item = &'a Sheet>) -> Vec<IllegalBuild> {
        let mut illegal = Vec::new();
        for sheet in sheets {
            let breaches = sheet.warnings[..sheet.breaches].iter().map(|it| it.message.clone());
            let build =
                IllegalBuild { name: sheet.name.value.clone(), warnings: breaches.collect() };
            if !build.warnings.is_empty() && !illegal.contains(&build) {
                illegal.push(build);
            }
        }
        illegal
    }
}

impl Setup {
    pub fn played_by(self, players: PlayerKind) -> Setup {
        Setup { players, ..self }
    }

    /// The creation rules that the build of this name breaks.
    pub fn warnings_of(&self, name: &str) -> Vec<String> {
        let named = self.illegal_builds.iter().filter(|build| build.name == name);
        named.flat_map(|build| build.warnings.clone()).collect()
    }

    /// The sentence that says which house rules applied.
    pub fn rules_sentence(&self) -> Option<String> {
        Some(match self.house_rules.as_deref()? {
            [] => "No house rules were applied.".to_owned(),
            rules => format!("House rules: {}.", rules.join(", ")),
        })
    }
}
