//! A build's character sheet as a result keeps it, with the keys that would change it.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::Roster;
use crate::games::{
    About, Advancement, AlwaysOn, BoughtManeuver, Budget, Cost, DecidingFigure, Figure, Sheet,
    Upgrade,
};
use crate::tuning::{VariedKey, typed};

/// How many steps weaker a maneuver is made, at most, to test a mend.
const MANEUVER_STEPS: i64 = 2;

/// All that a report shows of one build.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Character {
    pub name: String,
    pub about: About,
    pub attributes: Vec<Figure>,
    pub stats: Vec<Figure>,
    pub deciding: Vec<DecidingFigure>,
    pub costs: Vec<Cost>,
    pub cp: Budget,
    pub advancement: Option<Advancement>,
    pub equipment: Vec<String>,
    pub maneuvers: Vec<Value>,
    pub bought: Vec<BoughtManeuver>,
    pub always_on: Vec<AlwaysOn>,
    pub idle: Vec<String>,
    pub warnings: Vec<String>,
    pub is_legal: bool,
    pub members: Vec<Character>,
    pub levers: Vec<Lever>,
    pub attack_levers: Vec<AttackLever>,
}

/// A level or a stat of a build, and what one more point of it would do.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Lever {
    /// Its path in the build's file.
    pub path: String,
    pub label: String,
    pub level: i64,
    /// What it adds to each of the sheet's deciding figures.
    pub effects: Vec<i16>,
}

/// The change of the catalogue that would weaken one of a build's attacks.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct AttackLever {
    /// The name under which the attack is counted.
    pub attack: String,
    pub vary: VariedKey,
}

impl Character {
    /// The sheet without its levers.
    pub fn of_sheet(sheet: &Sheet) -> Character {
        let members = Vec::from_iter(sheet.members.iter().map(Character::of_sheet));
        let of_members = members.iter().flat_map(|member| member.bought.iter().cloned());
        let mut bought: Vec<BoughtManeuver> = sheet.bought.clone();
        for maneuver in of_members {
            match bought.iter_mut().find(|known| known.name == maneuver.name) {
                Some(known) => {
                    known.cp += maneuver.cp;
                    known.played_as.extend(maneuver.played_as);
                }
                None => bought.push(maneuver),
            }
        }
        Character {
            name: sheet.name.value.clone(),
            about: sheet.about.clone(),
            attributes: sheet.attributes.clone(),
            stats: sheet.stats.clone(),
            deciding: sheet.deciding.clone(),
            costs: sheet.costs.clone(),
            cp: sheet.cp,
            advancement: sheet.advancement.clone(),
            equipment: sheet.equipment.clone(),
            maneuvers: sheet.maneuvers.clone(),
            bought,
            always_on: sheet.always_on.clone(),
            idle: sheet.idle.clone(),
            warnings: sheet.warnings.iter().map(|warning| warning.message.clone()).collect(),
            is_legal: sheet.breaches == 0,
            members,
            levers: Vec::new(),
            attack_levers: Vec::new(),
        }
    }

    pub fn with_levers(roster: &Roster, entrant: usize) -> Character {
        let (sheet, build) = (&roster.sheets[entrant], &roster.builds[entrant]);
        let lever = |Upgrade { key, label, build: raised, .. }| {
            let after = roster.game.sheet(&raised)?.deciding;
            let effects = after.iter().zip(&sheet.deciding).map(|(it, was)| it.value - was.value);
            let path = key.strip_prefix("build.")?.to_owned();
            let level = roster.present_in(entrant, &path)?.as_i64()?;
            let lever = Lever { path, label, level, effects: effects.collect() };
            lever.effects.iter().any(|&it| it > 0).then_some(lever)
        };
        let attack_lever = |[attack, entry]: &[String; 2]| {
            let figure = roster.maneuver_figures(entry).into_iter().next()?;
            let weaker = (1..=MANEUVER_STEPS).filter_map(|steps| figure.weaker_by(steps));
            let values = Vec::from_iter([typed(&figure.present)].into_iter().chain(weaker));
            Some(AttackLever {
                attack: attack.clone(),
                vary: VariedKey { key: figure.key, values },
            })
        };
        let upgrades = match sheet.deciding.is_empty() {
            true => Vec::new(),
            false => roster.game.variants().upgrades(build, 1),
        };
        let attacks = [sheet].into_iter().chain(&sheet.members).flat_map(|it| &it.attack_entries);
        Character {
            levers: upgrades.into_iter().filter_map(lever).collect(),
            attack_levers: attacks.filter_map(attack_lever).collect(),
            ..Character::of_sheet(sheet)
        }
    }

    pub fn deciding_figure(&self, label: &str) -> Option<f64> {
        self.deciding.iter().find(|it| it.label == label).map(|it| it.value.into())
    }

    /// The values to sweep in order to weaken the attack of this name.
    pub fn attack_lever(&self, attack: &str) -> Option<VariedKey> {
        self.attack_levers.iter().find(|it| it.attack == attack).map(|it| it.vary.clone())
    }
}
