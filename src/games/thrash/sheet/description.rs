//! What a finished sheet shows of a fighter: attributes, maneuvers, and the figures that decide a fight.

use serde_json::{Value, json};

use super::Draft;
use crate::games::common::notation::Roll;
use crate::games::thrash::attributes::Attribute;
use crate::games::thrash::catalogue::{Dials, Effect, Kind, Role, USES_LEFT};
use crate::games::thrash::fighter::Fighter;
use crate::games::thrash::technique::{NEVER, Technique};
use crate::games::{BoughtManeuver, Factor, Figure};

/// The kinds that a maneuver's other figures and its effects already show.
const OBVIOUS_KINDS: [Kind; 14] = {
    use Kind::*;
    [
        Attack, Defense, Damaging, Physical, Close, Ranged, Contact, Moving, Knockdown, Grapple,
        Aerial, Crouching, Chi, Weapon,
    ]
};

impl Draft<'_> {
    pub(super) fn describe(&mut self, fighter: &Fighter) {
        let figure = |attribute: Attribute| {
            Figure::new(attribute.key(), attribute.label(), self.attributes[attribute])
        };
        self.sheet.attributes = Attribute::ALL.map(figure).into();
        let mut shown: Vec<_> = fighter.techniques.iter().filter(|it| !it.is_situational).collect();
        shown.dedup_by_key(|technique| (technique.names.own.clone(), technique.role));
        let rules = &self.catalogue.rules;
        self.sheet.maneuvers = shown.iter().map(|it| row(it, fighter, rules)).collect();
        shown.retain(|it| !it.needs.contains(&NEVER));
        let attacks = shown.iter().filter(|it| it.role == Role::Attack && it.rest.is_empty());
        let entry = |it: &&Technique| [it.names.own.clone(), it.names.base[0].as_str().to_owned()];
        self.sheet.attack_entries = attacks.map(entry).collect();
        self.note_deciding_figures(fighter, &shown);
        self.note_bought_maneuvers(fighter);
    }

    fn note_deciding_figures(&mut self, fighter: &Fighter, techniques: &[&Technique]) {
        let rules = &self.catalogue.rules;
        let total = |it: &&Technique| roll_bonus(it, fighter, rules);
        let attacks = techniques.iter().filter(|it| it.is(Kind::Damaging));
        // A defence that needs a special situation says little of how hard the fighter is to hit.
        let defenses = techniques.iter().filter(|it| {
            it.role == Role::Defense && it.against.is_none() && !it.has(Effect::FendOff)
        });
        let sheet = &mut self.sheet;
        sheet.decides(Factor::ActsMore, "Base APs", [fighter.stats.base_ap]);
        sheet.decides(Factor::HitsMoreOften, "best attack total", attacks.clone().map(total));
        sheet.decides(Factor::HitsMoreOften, "best defence total", defenses.map(total));
        sheet.decides(
            Factor::HitsHarder,
            "damage bonus",
            attacks.clone().map(|it| it.damage_bonus),
        );
        let means = attacks.filter_map(|it| Some(damage(it)?.mean()));
        sheet.decides(Factor::HitsHarder, "heaviest blow", means);
        sheet.decides(Factor::TakesMore, "Health", [fighter.stats.health]);
        sheet.decides(Factor::TakesMore, "soak bonus", [fighter.soak]);
        sheet.decides(
            Factor::StaysInTheFight,
            "Dizzying Threshold",
            [fighter.stats.dizzy_threshold],
        );
    }

    fn note_bought_maneuvers(&mut self, fighter: &Fighter) {
        let is_chosen =
            |it: &&Technique| !matches!(it.role, Role::Step | Role::Run | Role::Passive);
        for cost in self.bought.iter().filter(|cost| cost.cp > 0) {
            // A name can go on with a weapon, a way or a size.
            let starts = |name: &str| {
                name.strip_prefix(&cost.name).is_some_and(|it| it.is_empty() || it.starts_with(' '))
            };
            let plays_it = |it: &&Technique| {
                let parts = [*it].into_iter().chain(&it.rest).flat_map(|it| &it.names.part);
                it.names.own == cost.name
                    || it.names.own.starts_with(&format!("{} with ", cost.name))
                    || parts.flat_map(|part| part.split(" + ")).any(starts)
            };
            let techniques = fighter.techniques.iter().filter(is_chosen).filter(plays_it);
            let mut played_as = Vec::from_iter(techniques.map(|it| it.names.own.clone()));
            played_as.dedup();
            let counts_uses = |it: &Effect| matches!(it, Effect::Enter(onset) if onset.condition.starts_with(USES_LEFT));
            let works_unasked = fighter
                .openings
                .iter()
                .any(|it| it.source == cost.name && !it.outcomes.iter().all(counts_uses));
            if !played_as.is_empty() && !works_unasked {
                self.sheet.bought.push(BoughtManeuver {
                    name: cost.name.clone(),
                    cp: cost.cp,
                    played_as,
                });
            }
        }
    }
}

/// All that is added to the die, in the style in which the fighter starts.
fn roll_bonus(technique: &Technique, fighter: &Fighter, rules: &Dials) -> i16 {
    let barred = if technique.barred[0] { rules.barred_penalty } else { 0 };
    let skill = technique.skill.as_ref().unwrap_or(&fighter.stances[0]).skill;
    skill + technique.figures.accuracy - barred
}

fn damage(strike: &Technique) -> Option<Roll> {
    let mut roll = strike.figures.damage.clone()?;
    roll.flat += if strike.role == Role::Rider { 0 } else { strike.damage_bonus };
    Some(roll)
}

fn row(technique: &Technique, fighter: &Fighter, rules: &Dials) -> Value {
    let figures = &technique.figures;
    let strikes = [technique].into_iter().chain(&technique.rest);
    let strikes = strikes.filter(|_| matches!(technique.role, Role::Attack | Role::Rider));
    let damages = strikes.filter_map(damage).map(|roll| roll.to_string());
    let is_rolled =
        matches!(technique.role, Role::Attack | Role::Defense) || technique.has(Effect::Halve);
    let kinds = Kind::ALL.iter().filter(|&&it| technique.is(it) && !OBVIOUS_KINDS.contains(&it));
    json!({
        "name": technique.names.own,
        "use": format!("{:?}", technique.role).to_lowercase(),
        "roll": is_rolled.then(|| format!("1d{}{:+}", rules.die, roll_bonus(technique, fighter, rules))),
        "accuracy": figures.accuracy,
        "ap": figures.ap,
        "all_aps": technique.has(Effect::AllAps),
        "chi": figures.chi,
        "damage": damages.reduce(|all, next| format!("{all}, {next}")),
        "move": figures.hexes,
        "range": (figures.range > 0).then_some(figures.range),
        "effects": Effect::keys(technique.effects()),
        "kinds": Vec::from_iter(kinds),
    })
}
