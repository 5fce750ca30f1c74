//! What can be said of a roster against its baseline before any fight.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::CheckStatus;
use super::baseline::{BaselineBuild, RunInputs};
use super::changes::{self, ValueChange, field};
use super::roster_changes::RosterChanges;
use crate::games::EntryKey;
use crate::input::Key;
use crate::promise::Promise;
use crate::setup::Setup;
use crate::stats::sort_by_key;

/// The tolerances beyond which a check fails.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Gate {
    /// How far a score or the share of draws may move, as a fraction of the fights.
    pub tolerance: f64,
    /// How far damage per AP may move, as a share of the baseline's.
    pub damage_tolerance: f64,
    /// How far the turns in a fight may move, as a share of the baseline's. The default is the
    /// damage tolerance.
    pub length_tolerance: Option<f64>,
    pub strict: bool,
}

impl Gate {
    pub fn length_tolerance(self) -> f64 {
        self.length_tolerance.unwrap_or(self.damage_tolerance)
    }
}

/// All that a check knows before it plays.
#[derive(Serialize, Deserialize)]
pub struct CheckContext {
    #[serde(flatten)]
    pub setup: Setup,
    pub seed: u64,
    pub gate: Gate,
    pub precision: Option<f64>,
    pub promises: Vec<Promise>,
    pub changes: Vec<ValueChange>,
    pub roster: RosterChanges,
    pub legality: Vec<Legality>,
    /// What the new baseline will hold, if one is to be written.
    pub update: Option<RunInputs>,
}

/// Whether a build breaks creation rules that it kept in the baseline.
#[derive(Serialize, Deserialize)]
pub struct Legality {
    pub build: String,
    pub status: CheckStatus,
    /// The creation rules that it breaks now.
    pub breaches: Vec<String>,
}

impl CheckContext {
    pub fn new(
        before: &RunInputs,
        now: &RunInputs,
        setup: Setup,
        gate: Gate,
        precision: Option<f64>,
        promises: Vec<Promise>,
    ) -> CheckContext {
        let roster = RosterChanges::new(before, now);
        let mut changes = changes::between("", &before.rules, &now.rules);
        let mut legality = Vec::new();
        for (name, build) in &now.builds {
            let was = before.builds.iter().find(|(old, _)| roster.name_now(old) == *name);
            let status = legal_status(was.map(|(_, was)| was), build);
            legality.push(Legality {
                build: name.clone(),
                status,
                breaches: build.breaches.clone(),
            });
            if let Some((_, was)) = was {
                changes.extend(changes::between(
                    &format!("builds.{name}"),
                    &comparable(was),
                    &comparable(build),
                ));
            }
        }
        let [old, new] =
            [before, now].map(|it| json!({ "randori": it.randori, "settings": it.settings }));
        changes.extend(changes::between("", &old, &new));
        let seed = now.settings.seed;
        CheckContext {
            setup,
            seed,
            gate,
            precision,
            promises,
            changes,
            roster,
            legality,
            update: None,
        }
    }

    /// What every shard of a run must agree on. That leaves out where their files of rules are.
    pub fn shared_by_shards(&self) -> impl Serialize {
        let CheckContext { gate, promises, changes, roster, legality, update, .. } = self;
        (gate, promises, changes, roster, legality, update)
    }

    /// The entries of the catalogue that are new or changed.
    pub fn changed_entries(before: &RunInputs, now: &RunInputs) -> Vec<EntryKey> {
        let mut changed = Vec::new();
        let was = |value: &Value, key: &str| value.as_object().map(|it| field(it, key).clone());
        for (section, entries) in now.rules.as_object().into_iter().flatten() {
            let old_entries = was(&before.rules, section).unwrap_or_default();
            let entries = entries.as_object().into_iter().flatten();
            for (key, entry) in entries.filter(|(_, entry)| entry.is_object()) {
                if !changes::between("", &was(&old_entries, key).unwrap_or_default(), entry)
                    .is_empty()
                {
                    changed.push(EntryKey { section: section.clone(), key: key.clone() });
                }
            }
        }
        changed
    }
}

/// A build fails if it breaks a rule that it used to keep. If it breaks the same rule by other
/// figures, it is undecided, which leaves the matter to the designer.
fn legal_status(was: Option<&BaselineBuild>, now: &BaselineBuild) -> CheckStatus {
    let rule = |breach: &String| breach.replace(|c: char| c.is_ascii_digit(), "");
    let status = |breach: &String| match was {
        Some(was) if was.breaches.contains(breach) => CheckStatus::Passed,
        Some(was) if !was.breaches.iter().any(|old| rule(old) == rule(breach)) => {
            CheckStatus::Failed
        }
        _ => CheckStatus::Undecided,
    };
    now.breaches.iter().map(status).max().unwrap_or(CheckStatus::Passed)
}

/// A build's file together with the figures of its sheet. Its top-level lists are sorted, since
/// their order changes no fight.
fn comparable(BaselineBuild { file, cp, stats, .. }: &BaselineBuild) -> Value {
    let mut comparable = file.as_object().cloned().unwrap_or_default();
    for list in comparable.values_mut().filter_map(Value::as_array_mut) {
        sort_by_key(list, &|item| Key::new(&item.to_string()));
    }
    comparable.insert("sheet".to_owned(), json!({ "cp": cp, "stats": stats }));
    comparable.into()
}
