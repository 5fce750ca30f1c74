//! What a finished sheet shows of a fighter's maneuvers, and the figures that decide a fight.

use serde_json::{Value, json};

use super::catalogue::Catalogue;
use super::{Acquired, DuelGame, DuelManeuver, List, Offered};
use crate::games::common::formula::Scope;
use crate::games::common::section::Entry;
use crate::games::{BoughtManeuver, Sheet};

/// Where a deciding figure is read from.
pub enum Deciding {
    /// A variable of the game's formulas.
    Variable(&'static str),
    /// The highest value in a column of `check`'s table, among the attacks or among the defences.
    OfAttacks(&'static str),
    OfDefenses(&'static str),
}

/// The row that `randori check` shows for an offer.
fn row<G: DuelGame>(offered: &Offered<G>) -> Value {
    let list = offered.list.map(|list| G::LISTS[list.0]);
    let common =
        json!({ "name": offered.name, "use": list, "actions": offered.entry.common().actions });
    let kinds = G::KINDS[1..].iter().filter(|(_, is_of_kind)| is_of_kind(offered));
    let kinds = json!({ "kinds": Vec::from_iter(kinds.map(|(name, _)| name)) });
    [common, G::describe(offered), kinds]
        .iter()
        .filter_map(Value::as_object)
        .flat_map(Clone::clone)
        .collect()
}

/// Describes a fighter's offers, which are by list, on their sheet.
pub fn describe<G: DuelGame>(
    sheet: &mut Sheet,
    scope: &Scope,
    offers: &[Vec<Offered<G>>],
    catalogue: &Catalogue<G>,
) {
    sheet.maneuvers = offers.iter().flatten().map(row).collect();
    let (_, is_attack) = G::KINDS[0];
    let attacks = Vec::from_iter(offers[List::ATTACK.0].iter().filter(|it| is_attack(it)));
    let defenses = Vec::from_iter(&offers[List::DEFEND.0]);
    let column = |offers: &[&Offered<G>], key: &str| {
        Vec::from_iter(offers.iter().filter_map(|it| Some(G::describe(it)[key].as_i64()? as i16)))
    };
    for (factor, label, source) in G::DECIDING {
        let values = match source {
            Deciding::Variable(name) => vec![scope.get(name)],
            Deciding::OfAttacks(key) => column(&attacks, key),
            Deciding::OfDefenses(key) => column(&defenses, key),
        };
        sheet.decides(*factor, label, values);
    }
    let name = |it: &Offered<G>| it.entry.name().value.clone();
    sheet.attack_entries = attacks.iter().map(|it| [name(it), name(it)]).collect();
    sheet.attack_entries.dedup();

    for offered in offers[List::ATTACK.0].iter().chain(defenses).filter(|it| it.known.is_signature)
    {
        let price =
            |skill: &String| sheet.costs.iter().find(|it| it.name == *skill).map(|it| it.cp);
        let (bought, cp) = match G::acquired(catalogue, &offered.entry, &|it| scope.get(it) > 0) {
            Acquired::Lesson { cp } => (name(offered), cp.into()),
            Acquired::Skill(skill) => (skill.clone(), price(&skill).unwrap_or(0)),
            Acquired::Free | Acquired::WithLevel { .. } => continue,
        };
        match sheet.bought.iter_mut().find(|known| known.name == bought) {
            Some(known) if known.played_as.contains(&name(offered)) => {}
            Some(known) => known.played_as.push(name(offered)),
            None if cp > 0 => {
                sheet.bought.push(BoughtManeuver {
                    name: bought,
                    cp,
                    played_as: vec![name(offered)],
                });
            }
            None => {}
        }
    }
}
