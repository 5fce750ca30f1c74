//! The practice from which a matchup's samples start.
//!
//! A check practises the baseline's own matchup again, on the baseline's dice. That gives the very play
//! from which the baseline's samples started, so its error cancels in every comparison.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::RunInputs;
use crate::input::{Inputs, Node};
use crate::practice::{Margin, Practice};
use crate::progress::Progress;
use crate::roster::Pair;
use crate::tournament::Pairing;
use crate::{HouseRules, Roster, Settings};

/// What a baseline keeps of the practice that a matchup's samples started from.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct AnchorRecord {
    /// The digest of its play.
    pub play: String,
    pub margin: Margin,
    pub settled: bool,
}

impl AnchorRecord {
    pub fn new(practice: &Practice) -> AnchorRecord {
        let &Practice { margin, is_settled, .. } = practice;
        AnchorRecord { play: practice.digest().to_string(), margin, settled: is_settled }
    }

    /// The same record with the builds on the other sides. The digest still names the same practice.
    pub fn swapped(self) -> AnchorRecord {
        AnchorRecord { margin: self.margin.swapped(), ..self }
    }
}

/// The builds and rules of a baseline, ready to fight again.
pub struct BaselineRoster {
    roster: Roster,
    settings: Settings,
}

impl BaselineRoster {
    /// Reads the snapshot, unless today's program would refuse its files.
    pub fn new(
        snapshot: &RunInputs,
        today: &Roster,
        settings: &Settings,
    ) -> Option<BaselineRoster> {
        let mut inputs = Inputs::default();
        let span = inputs.add("the baseline", "");
        let node = |stored: &Value, now: &Value| Node::from_json(&in_order_of(stored, now), span);
        let system = snapshot.system.system;
        let mut builds = Vec::new();
        for (name, build) in &snapshot.builds {
            let now =
                today.find(name).map_or(Value::Null, |entrant| today.builds[entrant].to_json());
            let mut file = node(&build.file, &now)?;
            file.put(&["name"], name.as_str());
            file.put(&["system"], system);
            builds.push(file);
        }
        let mut rules = HouseRules { system: Some(system.to_owned()), ..HouseRules::default() };
        let built_in = Roster::from_documents(Vec::new(), &rules, Inputs::default()).ok()?;
        if let Some(changes) = changes_from(built_in.game.rules(), &snapshot.rules) {
            rules.documents.push(node(&changes, today.game.rules())?);
        }
        let recorded = snapshot.settings;
        Some(BaselineRoster {
            roster: Roster::from_documents(builds, &rules, inputs).ok()?,
            settings: Settings {
                ai: recorded.ai,
                seed: recorded.seed,
                players: recorded.players,
                ignore_tactics: recorded.ignore_tactics,
                precision: None,
                ..settings.clone()
            },
        })
    }

    /// Practises the matchup of these builds, by their names in the baseline. The practice and its
    /// record have the builds on the sides in which they are given.
    pub fn practice(
        &self,
        [a, b]: [&str; 2],
        progress: &dyn Progress,
    ) -> Option<(Practice, AnchorRecord)> {
        let pair = Pair { a: self.roster.find(a).ok()?, b: self.roster.find(b).ok()? };
        let pairing = Pairing::new(&self.roster, pair, &self.settings, progress);
        progress.add_work(pairing.plan.practice_work(&pairing.plan.learning));
        let practice = pairing.practice()?;
        let record = AnchorRecord::new(&practice);
        Some(match pairing.plan.entrants[0] == pair.a {
            true => (practice, record),
            false => (practice.swapped(), record.swapped()),
        })
    }
}

/// The overlay that turns the built-in catalogue into the stored one, unless they are the same.
fn changes_from(built_in: &Value, stored: &Value) -> Option<Value> {
    let (Value::Object(_), Value::Object(fields)) = (built_in, stored) else {
        return (built_in != stored).then(|| stored.clone());
    };
    let change =
        |(key, it): (&String, &Value)| Some((key.clone(), changes_from(&built_in[key], it)?));
    let changes: serde_json::Map<_, _> = fields.iter().filter_map(change).collect();
    (!changes.is_empty()).then_some(Value::Object(changes))
}

/// A baseline's keys are sorted, but their order can matter, as that of a build's styles does. This
/// puts them back in the order that they have today.
fn in_order_of(stored: &Value, today: &Value) -> Value {
    match stored {
        Value::Object(fields) => {
            let usual = today.as_object().into_iter().flat_map(|it| it.keys());
            let field =
                |key: &String| Some((key.clone(), in_order_of(fields.get(key)?, &today[key])));
            Value::Object(usual.chain(fields.keys()).filter_map(field).collect())
        }
        Value::Array(items) => {
            items.iter().enumerate().map(|(at, item)| in_order_of(item, &today[at])).collect()
        }
        _ => stored.clone(),
    }
}
