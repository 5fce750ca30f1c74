//! A build's sheet as any game shows it.

use serde::{Deserialize, Serialize};

use super::about::About;
use crate::input::{Entries, Inputs, Located, Problem, check_name};

/// A build's character sheet, in a form that serves every game.
#[derive(Default)]
pub struct Sheet {
    pub name: Located<String>,
    pub about: About,
    /// The attributes, with every bonus added.
    pub attributes: Vec<Figure>,
    pub stats: Vec<Figure>,
    /// The figures that most often decide a fight.
    pub deciding: Vec<DecidingFigure>,
    pub costs: Vec<Cost>,
    pub cp: Budget,
    /// What has been bought since with experience, if anything.
    pub advancement: Option<Advancement>,
    /// The final figures of each maneuver, as objects with the same keys.
    pub maneuvers: Vec<serde_json::Value>,
    /// The names of those that every fighter has.
    pub basic_maneuvers: Vec<String>,
    /// The maneuvers that were paid for, and that a player has to choose in order to gain by them.
    pub bought: Vec<BoughtManeuver>,
    /// For each attack, the name under which it is counted and a spelling of its catalogue entry.
    pub attack_entries: Vec<[String; 2]>,
    /// What counts in a fight without being chosen.
    pub always_on: Vec<AlwaysOn>,
    pub equipment: Vec<String>,
    /// What the build has and has chosen, apart from its price, for telling two sheets apart.
    pub details: Vec<Detail>,
    /// Broken creation rules, and anything else that makes the build less than it seems.
    pub warnings: Vec<Problem>,
    /// How many of the warnings are broken creation rules. Those come first.
    pub breaches: usize,
    /// What the build has that cannot matter in a fight.
    pub idle: Vec<String>,
    /// A team's builds, or a build's companion.
    pub members: Vec<Sheet>,
}

impl Sheet {
    /// The build's price, as one line in the costs of a team or an owner.
    pub fn as_cost(&self) -> Cost {
        Cost { name: self.name.value.clone(), cp: self.cp.spent, working: String::new() }
    }

    /// Pays for the traits that the build declares as flavour, each at its own cost.
    pub fn pay_for_flavour(&mut self, traits: &Entries<i16>, inputs: &mut Inputs) {
        for (name, cp) in &traits.0 {
            let checked = check_name(name)
                .map_err(|fault| name.span.problem(fault, "give it a short, plain name"));
            let Some(name) = inputs.accept(checked) else { continue };
            self.costs.push(Cost {
                name: name.clone(),
                cp: (*cp).into(),
                working: "flavour".to_owned(),
            });
            self.cp.spent += i32::from(*cp);
            self.note_idle(Topic::Flavour, name, format!("{cp} CP"));
        }
    }

    /// Notes something that the build has, and that makes no difference in a fight.
    pub fn note_idle(&mut self, topic: Topic, name: String, value: String) {
        self.note(topic, &name, value);
        self.idle.push(name);
    }

    /// Adds a deciding figure, which is the highest of these values, unless there are none.
    pub fn decides(&mut self, factor: Factor, label: &str, values: impl IntoIterator<Item = i16>) {
        let figure = |value| DecidingFigure { factor, label: label.to_owned(), value };
        self.deciding.extend(values.into_iter().max().map(figure));
    }

    /// Adds a detail. Something that has several values, such as a list, is noted once for each.
    pub fn note(&mut self, topic: Topic, name: impl Into<String>, value: impl ToString) {
        self.details.push(Detail { topic, name: name.into(), value: value.to_string() });
    }

    /// Notes the lines of each list of tactics, which is given with its key.
    pub fn note_tactics<'a>(
        &mut self,
        lists: impl IntoIterator<Item = (&'a str, &'a [Located<String>])>,
    ) {
        for (list, lines) in lists {
            for line in lines {
                let words: Vec<&str> = line.split_whitespace().collect();
                self.note(Topic::Tactics, format!("Tactics: {list}"), words.join(" "));
            }
        }
    }
}

/// One of the five ways in which a fighter can have the edge.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Factor {
    ActsMore,
    HitsMoreOften,
    HitsHarder,
    TakesMore,
    StaysInTheFight,
}

/// A figure of a sheet that bears on one [`Factor`]. More is always better.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct DecidingFigure {
    pub factor: Factor,
    pub label: String,
    pub value: i16,
}

/// A maneuver that a build paid for.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct BoughtManeuver {
    pub name: String,
    pub cp: i32,
    /// The names under which its uses are counted: its own, and that of any combo that it is part of.
    pub played_as: Vec<String>,
}

/// Something that a build has which is never chosen, and what it does.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct AlwaysOn {
    pub name: String,
    pub effect: String,
}

/// One fact about a build, which can be compared with the same fact about another.
pub struct Detail {
    pub topic: Topic,
    pub name: String,
    pub value: String,
}

/// A part of a sheet. Two things in different parts can share a name, as a skill and a maneuver do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Topic {
    Team,
    Attribute,
    Stat,
    Race,
    Style,
    Skill,
    Discipline,
    Advantage,
    Disadvantage,
    Artifact,
    Background,
    Flavour,
    Equipment,
    /// Any other choice that a build makes, such as its weight or its starting style.
    Choice,
    Maneuver,
    Budget,
    Tactics,
}

/// A named number on a sheet: an attribute or a stat.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Figure {
    pub key: String,
    pub label: String,
    pub value: i16,
    /// Its values for the upper and the lower body, if it is split.
    pub split: Option<[i16; 2]>,
}

impl Figure {
    pub fn new(key: &str, label: &str, value: i16) -> Figure {
        Figure { key: key.to_owned(), label: label.to_owned(), value, split: None }
    }
}

/// One line of what a build paid in character points (CPs).
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Cost {
    pub name: String,
    pub cp: i32,
    /// How the price comes about.
    pub working: String,
}

/// What a build has bought with experience since it was created.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Advancement {
    pub experience: Budget,
    pub steps: Vec<Step>,
}

/// One thing that was bought with experience, and its price.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Step {
    pub name: String,
    pub experience: i32,
}

/// The points that were spent, and the points that there were to spend.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Budget {
    pub spent: i32,
    pub budget: i32,
}
