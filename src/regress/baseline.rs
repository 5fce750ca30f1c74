//! The baseline file: sorted JSON, with a line for each figure and for each sample.

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsStr;
use std::path::Path;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::record::MatchupRecord;
use crate::ai::PlayerKind;
use crate::games::{Sheet, Terms};
use crate::input::{Key, check_name};
use crate::practice::Effort;
use crate::settings::Settings;
use crate::stats::sort_by_key;
use crate::store::Stored;
use crate::{Error, Roster};

const FORMAT: u32 = 1;
/// What is nested this deep is kept on one line.
const INLINE_DEPTH: usize = 4;

/// The contents of a baseline file.
#[derive(Serialize, Deserialize)]
pub struct Baseline {
    #[serde(flatten)]
    pub snapshot: RunInputs,
    pub matchups: Vec<MatchupRecord>,
}

/// The inputs of a run: its game, settings, builds and rules.
#[derive(Clone, Serialize, Deserialize)]
pub struct RunInputs {
    format: u32,
    #[serde(flatten)]
    pub system: Terms,
    pub randori: String,
    pub settings: BaselineSettings,
    pub builds: BTreeMap<String, BaselineBuild>,
    pub rules: Value,
}

/// The settings that decide a result.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct BaselineSettings {
    pub ai: Effort,
    pub fights: Option<u64>,
    pub ignore_tactics: bool,
    pub seed: u64,
    #[serde(default, skip_serializing_if = "PlayerKind::is_expert")]
    pub players: PlayerKind,
}

/// One build as a baseline records it.
#[derive(Clone, Serialize, Deserialize)]
pub struct BaselineBuild {
    /// The creation rules that it breaks.
    pub breaches: Vec<String>,
    pub cp: i32,
    /// The build's file as it was written, without its name.
    pub file: Value,
    /// The file's path from the project's folder, or else from the working folder. Older baselines
    /// do not record it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub path: Option<String>,
    pub stats: BTreeMap<String, i16>,
}

impl RunInputs {
    pub fn new(roster: &Roster, settings: &Settings, project_folder: &Path) -> RunInputs {
        let &Settings { ai, fights, ignore_tactics, seed, players, .. } = settings;
        let named_build = |(number, sheet): (usize, &Sheet)| {
            let mut build = roster.builds[number].clone();
            build.take("name");
            let breaches = sheet.warnings[..sheet.breaches].iter().map(|it| it.message.clone());
            let recorded = BaselineBuild {
                breaches: breaches.collect(),
                cp: sheet.cp.spent,
                file: sorted(build.to_json()),
                path: portable_path(roster.file_of(number), project_folder),
                stats: sheet.stats.iter().map(|it| (it.key.to_owned(), it.value)).collect(),
            };
            (sheet.name.value.clone(), recorded)
        };
        RunInputs {
            format: FORMAT,
            system: roster.game.terms(),
            randori: env!("CARGO_PKG_VERSION").to_owned(),
            settings: BaselineSettings { ai, fights, ignore_tactics, seed, players },
            builds: roster.sheets.iter().enumerate().map(named_build).collect(),
            rules: sorted(roster.game.rules().clone()),
        }
    }

    /// The same snapshot with no builds. A first baseline is compared with this, to say what it
    /// adds.
    pub fn without_builds(&self) -> RunInputs {
        RunInputs { builds: BTreeMap::new(), ..self.clone() }
    }
}

/// The path from this folder, the same on every system. A file outside the folder has only its name.
fn portable_path(file: &Path, folder: &Path) -> Option<String> {
    let real = |folder: &Path| Path::new(".").join(folder).canonicalize().ok();
    let (parent, folder) = (real(file.parent()?)?, real(folder)?);
    let between = parent.strip_prefix(folder).into_iter().flatten();
    let steps: Vec<_> = between.chain(file.file_name()).map(OsStr::to_string_lossy).collect();
    Some(steps.join("/"))
}

fn sorted(mut value: Value) -> Value {
    value.sort_all_objects();
    value
}

impl Baseline {
    /// Reads a baseline, which must be of this game.
    pub fn read(path: &Path, game: Terms) -> Result<Baseline, Error> {
        let remedy = match path.exists() {
            true => {
                "name another file with --baseline. If this one is a damaged baseline, restore it from \
                     version control, or delete it and run `--update`"
            }
            false => "write one with --update",
        };
        let stored = Stored { path, noun: "baseline", format: FORMAT, remedy };
        let baseline: Baseline = stored.read()?;
        match (baseline.fault(), baseline.snapshot.system.system) {
            (Some(fault), _) => Err(stored.damaged(fault)),
            (None, other) if other != game.system => Err(Error::stored(format!(
                "{} is a baseline of {other}, and these builds are for {}\n  help: name another file with \
                 --baseline, or delete this one and run `--update`",
                path.display(),
                game.system
            ))),
            (None, _) => Ok(baseline),
        }
    }

    fn fault(&self) -> Option<String> {
        let RunInputs { builds, settings, .. } = &self.snapshot;
        let is_unsound = |record: &&MatchupRecord| {
            let [a, b] = record.key();
            a >= b
                || !record.is_possible()
                || !record.builds.iter().all(|it| builds.contains_key(it))
        };
        let pairs: BTreeSet<[Key; 2]> = self.matchups.iter().map(MatchupRecord::key).collect();
        let wanted = builds.len() * builds.len().saturating_sub(1) / 2;
        if self.snapshot.format == 0
            || !self.snapshot.rules.is_object()
            || settings.fights == Some(0)
        {
            Some("its format, its settings or its rules are amiss".to_owned())
        } else if builds.keys().any(|it| check_name(it).is_err()) {
            Some("it has a name that nothing can have".to_owned())
        } else if let Some(MatchupRecord { builds: [a, b], .. }) =
            self.matchups.iter().find(is_unsound)
        {
            Some(format!("the record of {a:?} against {b:?} does not add up"))
        } else if wanted == 0 || pairs.len() != wanted || self.matchups.len() != wanted {
            Some(format!("it has {} matchups for {} builds", self.matchups.len(), builds.len()))
        } else {
            None
        }
    }

    pub fn text(mut self) -> Result<String, Error> {
        sort_by_key(&mut self.matchups, &MatchupRecord::key);
        let value = serde_json::to_value(self).map_err(Error::doing("write the baseline"))?;
        Ok(laid_out(&value, 0) + "\n")
    }
}

fn laid_out(value: &Value, depth: usize) -> String {
    let (brackets, parts): (_, Vec<String>) = match value {
        Value::Array(items) => {
            (["[", "]"], items.iter().map(|it| laid_out(it, depth + 1)).collect())
        }
        Value::Object(fields) => {
            let field = |(key, it): (&String, &Value)| {
                format!("{}: {}", Value::from(key.as_str()), laid_out(it, depth + 1))
            };
            (["{", "}"], fields.iter().map(field).collect())
        }
        _ => return value.to_string(),
    };
    let [open, close] = brackets;
    if depth >= INLINE_DEPTH || parts.is_empty() {
        return format!("{open}{}{close}", parts.join(", "));
    }
    let indent = "  ".repeat(depth);
    format!("{open}\n{indent}  {}\n{indent}{close}", parts.join(&format!(",\n{indent}  ")))
}
