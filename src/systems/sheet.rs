//! A build's sheet as any game shows it.

use serde::Serialize;

use crate::input::{Located, Problem};

pub struct Sheet {
    pub name: Located<String>,
    /// With every bonus added.
    pub attributes: Vec<Figure>,
    pub stats: Vec<Figure>,
    pub costs: Vec<Cost>,
    pub cp: Budget,
    /// Broken creation rules, and anything else that makes the build less than it seems.
    pub warnings: Vec<Problem>,
    /// What the build has that cannot matter in a fight.
    pub idle: Vec<String>,
}

pub struct Figure {
    pub key: &'static str,
    pub label: &'static str,
    pub value: i16,
}

#[derive(Serialize)]
pub struct Cost {
    pub name: String,
    pub cp: i32,
}

#[derive(Clone, Copy, Serialize)]
pub struct Budget {
    pub spent: i32,
    pub budget: i32,
}
