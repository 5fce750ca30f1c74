//! A build's sheet as any game shows it.

use serde::Serialize;

use crate::input::{Located, Problem};

#[derive(Default)]
pub struct Sheet {
    pub name: Located<String>,
    /// With every bonus added.
    pub attributes: Vec<Figure>,
    pub stats: Vec<Figure>,
    pub costs: Vec<Cost>,
    pub cp: Budget,
    /// What has been bought since with experience, if anything.
    pub advancement: Option<Advancement>,
    /// The final figures of each maneuver, as objects with the same keys.
    pub maneuvers: Vec<serde_json::Value>,
    pub equipment: Vec<String>,
    /// Broken creation rules, and anything else that makes the build less than it seems.
    pub warnings: Vec<Problem>,
    /// How many of those, from the first, make it illegal.
    pub breaches: usize,
    /// What the build has that cannot matter in a fight.
    pub idle: Vec<String>,
    /// A team's builds, or a build's companion.
    pub members: Vec<Sheet>,
}

impl Sheet {
    /// As one line of the costs of something that it is part of.
    pub fn as_cost(&self) -> Cost {
        Cost { name: self.name.value.clone(), cp: self.cp.spent, working: String::new() }
    }
}

pub struct Figure {
    pub key: String,
    pub label: String,
    pub value: i16,
}

impl Figure {
    pub fn new(key: &str, label: &str, value: i16) -> Figure {
        Figure { key: key.to_owned(), label: label.to_owned(), value }
    }
}

#[derive(Serialize)]
pub struct Cost {
    pub name: String,
    pub cp: i32,
    /// How the price comes about.
    pub working: String,
}

#[derive(Serialize)]
pub struct Advancement {
    pub experience: Budget,
    pub steps: Vec<Step>,
}

#[derive(Serialize)]
pub struct Step {
    pub name: String,
    pub experience: i32,
}

#[derive(Clone, Copy, Default, Serialize)]
pub struct Budget {
    pub spent: i32,
    pub budget: i32,
}
