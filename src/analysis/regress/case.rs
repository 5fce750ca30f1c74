//! What can be said of a roster against its baseline before any fight.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::baseline::{Entrant, Snapshot};
use super::changes::{self, Change, field};
use super::{Promise, Status};
use crate::input::Key;
use crate::systems::{EntryKey, Terms};

/// What it takes to fail.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Gate {
    /// For a score, as a fraction; and for damage per AP, as a share of the baseline's.
    pub tolerance: f64,
    pub damage_tolerance: f64,
    pub strict: bool,
}

#[derive(Serialize, Deserialize)]
pub struct Case {
    #[serde(flatten)]
    pub system: Terms,
    pub seed: u64,
    pub gate: Gate,
    pub promises: Vec<Promise>,
    pub changes: Vec<Change>,
    pub roster: Turnover,
    pub legality: Vec<Legality>,
    /// What the new baseline will hold, if one is to be written.
    pub update: Option<Snapshot>,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Turnover {
    pub new: Vec<String>,
    pub removed: Vec<String>,
    pub renamed: Vec<Renaming>,
}

#[derive(Serialize, Deserialize)]
pub struct Renaming {
    pub from: String,
    pub to: String,
}

#[derive(Serialize, Deserialize)]
pub struct Legality {
    pub build: String,
    pub status: Status,
    /// The creation rules that it breaks now.
    pub breaches: Vec<String>,
}

impl Case {
    pub fn new(before: &Snapshot, now: &Snapshot, gate: Gate, promises: Vec<Promise>) -> Case {
        let roster = Turnover::new(before, now);
        let mut changes = changes::between("", &before.rules, &now.rules);
        let mut legality = Vec::new();
        for (name, entrant) in &now.builds {
            let was = before.builds.iter().find(|(old, _)| roster.name_now(old) == *name);
            let status = legal_status(was.map(|(_, was)| was), entrant);
            legality.push(Legality {
                build: name.clone(),
                status,
                breaches: entrant.breaches.clone(),
            });
            if let Some((_, was)) = was {
                changes.extend(changes::between(
                    &format!("builds.{name}"),
                    &facts(was),
                    &facts(entrant),
                ));
            }
        }
        let [old, new] =
            [before, now].map(|it| json!({ "randori": it.randori, "settings": it.settings }));
        changes.extend(changes::between("", &old, &new));
        let (system, seed) = (now.system, now.settings.seed);
        Case { system, seed, gate, promises, changes, roster, legality, update: None }
    }

    /// The entries of the catalogue that are new or changed.
    pub fn changed_entries(before: &Snapshot, now: &Snapshot) -> Vec<EntryKey> {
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

/// Breaking another rule fails. Breaking the same one by other figures is left to the designer.
fn legal_status(was: Option<&Entrant>, now: &Entrant) -> Status {
    let rule = |breach: &String| breach.replace(|c: char| c.is_ascii_digit(), "");
    let status = |breach: &String| match was {
        Some(was) if was.breaches.contains(breach) => Status::Passed,
        Some(was) if !was.breaches.iter().any(|old| rule(old) == rule(breach)) => Status::Failed,
        _ => Status::Undecided,
    };
    now.breaches.iter().map(status).max().unwrap_or(Status::Passed)
}

/// The file, and what follows from it. The order of its own lists changes no fight.
fn facts(Entrant { file, cp, stats, .. }: &Entrant) -> Value {
    let mut facts = file.as_object().cloned().unwrap_or_default();
    for list in facts.values_mut().filter_map(Value::as_array_mut) {
        list.sort_by_cached_key(|item| Key::new(&item.to_string()));
    }
    facts.insert("sheet".to_owned(), json!({ "cp": cp, "stats": stats }));
    facts.into()
}

impl Turnover {
    /// A build is renamed if only its name's spelling has changed, or nothing but its name.
    fn new(before: &Snapshot, now: &Snapshot) -> Turnover {
        let only_in = |own: &Snapshot, other: &Snapshot| -> Vec<String> {
            own.builds.keys().filter(|name| !other.builds.contains_key(*name)).cloned().collect()
        };
        let mut turnover = Turnover {
            new: only_in(now, before),
            removed: only_in(before, now),
            renamed: Vec::new(),
        };
        let is_respelt = |old: &str, new: &str| Key::new(old).matches(new);
        let is_copy = |old: &str, new: &str| {
            let [old, new] = [&before.builds[old], &now.builds[new]].map(facts);
            changes::between("", &old, &new).iter().all(|it| it.path.starts_with("sheet."))
        };
        for is_same in [&is_respelt as &dyn Fn(&str, &str) -> bool, &is_copy] {
            turnover.removed.retain(|from| {
                let Some(at) = turnover.new.iter().position(|new| is_same(from, new)) else {
                    return true;
                };
                turnover.renamed.push(Renaming { from: from.clone(), to: turnover.new.remove(at) });
                false
            });
        }
        turnover
    }

    pub fn name_now(&self, old: &str) -> String {
        self.renamed.iter().find(|it| it.from == old).map_or(old, |it| &it.to).to_owned()
    }
}
