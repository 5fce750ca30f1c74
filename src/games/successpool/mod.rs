//! The success-pool game: pools of dice, and damage for each success. See `docs/successpool.md`.

mod entries;
mod fight;
mod lessons;
mod paper;
mod sheet;
#[cfg(test)]
mod tests;

use serde_json::{Value, json};

use super::common::formula::{Formula, Viewpoint};
use super::common::keys::Kind;
use super::common::section::Entry;
use super::duel::{
    Absent, Acquired, ActionKind, Attribute, Bout, Catalogue, Curriculum, Deciding, Draft,
    DuelGame, DuelManeuver, Event, Exchange, FighterView, Files, List, Offered, STAND_IN, best,
    build, figure, files, stats,
};
use super::{Paper, Terms};
use crate::engine::Referee;
use crate::games::{Factor, TunedFigure};
use crate::simd::Isa;
use crate::tactics::Predicate;
use entries::{Dials, Effect, Maneuver, Skill, Style, Weapon};
use sheet::{Fighter, SkillPool};

/// The success-pool game, as a [`DuelGame`].
pub struct SuccessPool;

build! {}

stats! {
    /// The simple actions that are left in this turn.
    Actions "actions" 0..=2,
    Prone "prone" 0..=1,
    Held "held" 0..=1,
    Hugged "hugged" 0..=1,
    Pinned "pinned" 0..=1,
    /// The dice that the holder adds to defences, and against an escape.
    Grip "grip" 0..=6,
    /// The dice that an ear clap takes from every maneuver.
    Dizzy "dizzy" 0..=5,
    /// The dice that are added to the next maneuver.
    Edge "edge" -4..=4,
    /// The successes that the fighter's next attack in this turn loses.
    Spoiled "spoiled" 0..=3,
    /// The fighter has kicked in this turn.
    Kicking "kicking" 0..=1,
    /// The fighter has aimed a kick low in this turn.
    KickingLow "kicking_low" 0..=1,
    /// The fighter cannot defend in this turn.
    Open "open" 0..=1,
    /// How many ends of a turn must pass before an X-Block stops counting.
    Crossed "crossed" 0..=2,
    Armed "armed" 0..=1,
    /// The part of the damage taken that can heal during the fight.
    Concussive "" 0..=45,
    /// The fighter has defended in this turn.
    Defended "" 0..=1,
}

/// A maneuver's pools and damage for one fighter against one foe.
pub struct Figures {
    dice: i16,
    /// The damage for each success.
    rating: i16,
    /// The dice that the foe rolls in place of a defence.
    resistance: i16,
    /// The dice that the foe rolls to stay standing.
    footing: i16,
    /// Whether it is rolled against the foe, beyond any feint.
    is_blow: bool,
    is_physical: bool,
    workings: Workings,
}

/// Where each of the [`Figures`] comes from, as a replay words it.
struct Workings {
    dice: String,
    rating: String,
    resistance: String,
    footing: String,
}

/// A formula's value and its source, such as `3 (strength)` or `5 (txd + 2, with txd 3)`.
fn working(formula: &Formula, viewpoint: Viewpoint) -> String {
    let value = figure(formula, viewpoint);
    let text = formula.to_string().replace('_', " ");
    let parts = formula.variables().map(|name| format!("{name} {}", viewpoint.get(name)));
    match Vec::from_iter(parts).as_slice() {
        [] => value.to_string(),
        [_] if !text.contains(['+', '-', '*', '/']) => format!("{value} ({text})"),
        parts => format!("{value} ({text}, with {})", parts.join(" and ")),
    }
}

/// The working of the highest of the formulas. The foe rolls these, so `foe.` is left out.
fn foes_working(formulas: &[Formula], viewpoint: Viewpoint) -> String {
    let best = formulas.iter().max_by_key(|it| figure(it, viewpoint));
    best.map(|it| working(it, viewpoint).replace("foe.", "")).unwrap_or_default()
}

impl DuelGame for SuccessPool {
    const TERMS: Terms = Terms {
        system: "successpool",
        cost_unit: "action",
        caveat: Some(STAND_IN),
        tuned_figures: &[
            TunedFigure::new("damage", None, -1),
            TunedFigure::new("actions", Some(1), 1),
        ],
    };
    const FILES: Files =
        files!("successpool": "dials", "traits", "styles", "maneuvers", "yielding");
    const LISTS: &[&str] = &["attack", "defend"];
    const KINDS: &[ActionKind<Self>] = &[
        ("attack", |it| it.figures.is_blow),
        ("damaging", |it| it.figures.rating > 0),
        ("grab", |it| it.entry.has(Effect::Grabs)),
        ("takedown", |it| it.entry.has(Effect::Takedown)),
        ("complex", |it| it.entry.common().actions > 1),
    ];
    const CONDITIONS: &[(Stat, &str)] = &[
        (Stat::Prone, "Prone"),
        (Stat::Held, "Held"),
        (Stat::Hugged, "Hugged"),
        (Stat::Pinned, "Pinned"),
        (Stat::Dizzy, "Dizzy"),
    ];
    const DECIDING: &[(Factor, &str, Deciding)] = &[
        (Factor::ActsMore, "Dexterity for initiative", Deciding::Variable("dexterity")),
        (Factor::HitsMoreOften, "best attack pool", Deciding::OfAttacks("dice")),
        (Factor::HitsMoreOften, "best defence pool", Deciding::OfDefenses("dice")),
        (Factor::HitsHarder, "most damage for each success", Deciding::OfAttacks("per_success")),
        (Factor::TakesMore, "hit points", Deciding::Variable("health")),
    ];
    const VARIABLES: &[&str] = &["sxd", "txd", "best_style", "weapon"];
    const ATTRIBUTES_WITH_CP: &[Kind<Attribute>] = &[Kind::ANY];
    const ATTRIBUTES_WITH_GROUP: &[Kind<Attribute>] = &[];

    type Dials = Dials;
    type Style = Style;
    type Skill = Skill;
    type Maneuver = Maneuver;
    type Weapon = Weapon;
    type Armor = Absent;
    type Build = Build;
    type Fighter = Fighter;
    type Figures = Figures;
    type Stat = Stat;

    fn turn_limit(rules: &Dials) -> i16 {
        rules.turn_limit
    }

    fn fill_in(draft: &mut Draft<Self>) -> Fighter {
        sheet::fill_in(draft)
    }

    fn allows(fighter: &Fighter, maneuver: &Maneuver) -> bool {
        fighter.is_armed || !maneuver.has(Effect::Wields)
    }

    fn figures(
        fighter: &Fighter,
        maneuver: &Maneuver,
        viewpoint: Viewpoint,
        rules: &Dials,
    ) -> Figures {
        let damage = maneuver.damage.as_ref().filter(|_| !maneuver.has(Effect::Submits));
        let (rating, rating_working) = match damage {
            None => (0, String::new()),
            Some(it) if figure(it, viewpoint) < rules.least_rating => {
                (rules.least_rating, format!("{} (the least rating)", rules.least_rating))
            }
            Some(it) => (figure(it, viewpoint), working(it, viewpoint)),
        };
        let pool = match &maneuver.dice {
            Some(it) => SkillPool { dice: figure(it, viewpoint), working: working(it, viewpoint) },
            None => fighter.skills.get(&maneuver.name().value).cloned().unwrap_or_default(),
        };
        Figures {
            dice: pool.dice,
            rating,
            resistance: best(&maneuver.against, viewpoint),
            footing: best(maneuver.footing.as_slice(), viewpoint),
            is_blow: maneuver.is_blow(),
            is_physical: maneuver.has(Effect::Physical)
                || (maneuver.has(Effect::Wields) && fighter.weapon_cuts),
            workings: Workings {
                dice: pool.working,
                rating: rating_working,
                resistance: foes_working(&maneuver.against, viewpoint),
                footing: foes_working(maneuver.footing.as_slice(), viewpoint),
            },
        }
    }

    fn describe(offered: &Offered<Self>) -> Value {
        let Figures { dice, rating, .. } = offered.figures;
        json!({ "dice": dice.max(0), "per_success": (rating > 0).then_some(rating), "effects": offered.entry.effects })
    }

    fn usable(offered: &Offered<Self>, view: &FighterView<Self>) -> Predicate {
        let has = |effect| offered.entry.has(effect);
        let mut needs = vec![view.at_least(Stat::Actions, offered.entry.common().actions)];
        let is_defense = offered.list == Some(List::DEFEND);
        if is_defense {
            needs.push(!view.is(Stat::Open));
            needs
                .push(view.incoming(|it| has(Effect::Dodges) || !it.entry.has(Effect::OnlyDodged)));
        }
        // A pinned fighter cannot move, but still has the use of their arms.
        if !(has(Effect::InClinch) || (is_defense && has(Effect::Parries))) {
            needs.push(!view.is(Stat::Pinned));
        }
        if has(Effect::Wields) {
            needs.push(view.is(Stat::Armed));
        }
        if has(Effect::NegatesDefenses) && !view.rules.rabbit_punch_stops_foe {
            needs.push(!view.is(Stat::Defended));
        }
        Predicate::all(needs)
    }

    fn start(fighter: &Fighter, _: &Dials) -> Vec<(Stat, i16)> {
        vec![(Stat::Armed, fighter.is_armed.into())]
    }

    fn curriculum(catalogue: &Catalogue<Self>, style: &str) -> Curriculum {
        lessons::curriculum(catalogue, style)
    }

    fn acquired(
        catalogue: &Catalogue<Self>,
        maneuver: &Maneuver,
        has: &dyn Fn(&str) -> bool,
    ) -> Acquired {
        lessons::acquired(catalogue, maneuver, has)
    }

    fn paper(exchange: &Exchange<Self>) -> Option<Paper> {
        paper::work_out(exchange)
    }

    #[inline(always)]
    fn play_turn<S: Isa>(bout: &mut Bout<Self, S, impl Referee<S, Event>>) {
        bout.play_turn();
    }
}
