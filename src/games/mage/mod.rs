//! Mage: The Ascension, 20th Anniversary Edition: pools of d10s. See `docs/mage.md`.

mod action;
mod always_on;
mod attack;
mod creation;
mod defense;
mod dice;
mod entries;
mod figures;
mod ground;
mod harm;
mod hit;
mod kinds;
mod lessons;
mod maneuver;
mod paper;
mod pool;
mod sheet;
mod spelling;
#[cfg(test)]
mod tests;
mod turn;
mod usable;

use serde_json::{Value, json};

use super::common::formula::Viewpoint;
use super::common::keys::Kind;
use super::duel::{
    self, Acquired, ActionKind, Attribute, Bout, Catalogue, Curriculum, Deciding, Draft, DuelGame,
    DuelManeuver, Duelist, Event, Exchange, FighterView, Files, List, Offered, build, files, stats,
};
use super::{AlwaysOn, Paper, Terms};
use crate::engine::Referee;
use crate::games::{Factor, TunedFigure};
use crate::input::{Entries, Inputs, Level, Located, Node, Within};
use crate::simd::Isa;
use crate::tactics::Predicate;
use entries::{Armor, Dials, Harm, Skill, Style, Trait, Weapon};
use figures::{Figures, Reach};
use maneuver::{Effect, Maneuver};
use sheet::Fighter;

/// The rules of Mage, as a [`DuelGame`].
pub struct Mage;

/// What each lane chose from one of Mage's lists.
type Chosen<'a, S> = duel::Chosen<'a, Mage, S>;

const SPLIT: List = List(2);
const STANCE: List = List(3);
const MAGICK: List = List(4);
const WILLPOWER: List = List(5);

/// A choice that is declared along with the turn's action.
#[derive(Clone, Copy)]
enum Declaration {
    Split,
    Stance,
    Magick,
    Willpower,
}

impl Declaration {
    /// In the order in which they are declared.
    const ALL: [Declaration; 4] =
        [Declaration::Split, Declaration::Stance, Declaration::Magick, Declaration::Willpower];

    #[inline(always)]
    fn list(self) -> List {
        match self {
            Declaration::Split => SPLIT,
            Declaration::Stance => STANCE,
            Declaration::Magick => MAGICK,
            Declaration::Willpower => WILLPOWER,
        }
    }
}

build! {
    /// Abilities in which a 10 counts twice. A subject can follow, as in `Occult: Ghosts`.
    #[serde(default)]
    specialties: Vec<Located<String>>,
    /// These three have any names, each with its dots or points. They are priced, and play no part in a fight.
    #[serde(default)]
    backgrounds: Entries<Level>,
    #[serde(default)]
    merits: Entries<Level>,
    #[serde(default)]
    flaws: Entries<i16>,
    /// A second pistol like the first.
    #[serde(default)]
    two_guns: bool,
    /// For a character who has grown since creation.
    #[serde(default, with = "Within::<0, 999>")]
    extra_freebies: i16,
}

stats! {
    /// The yards between the fighters. Both sides hold the same value.
    Distance "distance" 0..=30,
    /// The yards by which the fighter can still go back.
    Room "room" 0..=30,
    Willpower "willpower" 0..=10,
    /// The fighter won this turn's initiative.
    First "first" 0..=1,
    /// The turn's action is still to be taken.
    Ready "ready" 0..=1,
    /// The dice held back for a defence. The value is negated once they are used.
    Reserve "reserve" -1..=6,
    /// The turns that a stun has yet to cost.
    Stunned "stunned" 0..=3,
    /// The turns of blindness that are left.
    Blind "blind" 0..=3,
    Prone "prone" 0..=1,
    Held "held" 0..=1,
    /// The fighter has botched since they last acted.
    Exposed "exposed" 0..=1,
    Armed "armed" 0..=1,
    /// The fighter's weapon is on the ground, and can be recovered.
    Dropped "dropped" 0..=1,
    Ammo "ammo" 0..=8,
    Aim "aim" 0..=5,
    Poised "poised" 0..=1,
    /// How many more times the fighter can read the foe.
    Reads "reads" 0..=3,
    /// The dice that the last reading adds to the next action.
    Edge "edge" 0..=3,
    Cooldown "cooldown" 0..=5,
    Shouted "shouted" 0..=1,
    /// The fighter holds a missile of the foe's.
    Caught "caught" 0..=1,
    /// The fighter has taken an action this turn.
    Acted "" 0..=1,
    /// The actions that a Time Effect still gives this turn.
    ExtraActions "" 0..=3,
    /// In a split turn, the defence's pool until the action is rolled, and then the action's dice.
    SplitPool "" 0..=10,
    /// The attack that is being made on the fighter is lethal or worse.
    FacesLethal "" 0..=1,
    /// The fighter's bow has lost its string.
    Unstrung "" 0..=1,
    /// The offer chosen from the `stance` list this turn.
    Stance "" 0..=15,
    /// The offer chosen from the `magick` list this turn.
    Spell "" 0..=15,
    /// A point of Willpower is spent, and has not yet bought its success.
    WillpowerSpent "" 0..=1,
    /// In a desperate defence, 1 more than the dodges made so far. Otherwise it is 0.
    Desperate "" 0..=4,
    /// A stun has cost the fighter this turn.
    TurnLost "" 0..=1,
    /// The penalty to the next initiative.
    Slowed "" 0..=4,
    /// The dice that the charge under way adds to a fall.
    Momentum "" 0..=5,
    /// What is added to the difficulty of the next action.
    Shaken "" 0..=4,
    /// What a shout adds to Stamina.
    Hardened "" 0..=5,
    /// The turns for which that bonus still counts.
    HardenedTurns "" 0..=5,
}

impl DuelGame for Mage {
    const TERMS: Terms = Terms {
        system: "mage",
        cost_unit: "action",
        caveat: None,
        tuned_figures: &[
            TunedFigure::new("difficulty", None, 1),
            TunedFigure::new("damage", None, -1),
        ],
    };
    const FILES: Files =
        files!("mage": "dials", "traits", "equipment", "maneuvers", "actions", "yielding");
    const LISTS: &[&str] = &["attack", "defend", "split", "stance", "magick", "willpower"];
    const KINDS: &[ActionKind<Self>] = &[
        ("attack", |it| it.figures.reach != Reach::None),
        ("close", |it| it.figures.reach == Reach::Close),
        ("damaging", |it| it.entry.is_damaging() && it.figures.reach != Reach::None),
        ("lethal", |it| it.figures.harm != Harm::Bashing),
        ("weapon", |it| {
            it.entry.is_armed()
                && matches!(it.figures.reach, Reach::Close | Reach::Arrow | Reach::Thrown)
        }),
        ("missile", |it| matches!(it.figures.reach, Reach::Arrow | Reach::Thrown)),
        ("thrown", |it| it.figures.reach == Reach::Thrown),
        ("bullet", |it| it.figures.reach == Reach::Bullet),
    ];
    const CONDITIONS: &[(Stat, &str)] = &[
        (Stat::Stunned, "Stunned"),
        (Stat::Prone, "Prone"),
        (Stat::Held, "Held"),
        (Stat::Blind, "Blind"),
    ];
    const RESERVES: &[(Stat, &str)] = &[(Stat::Willpower, "Willpower")];
    const DECIDING: &[(Factor, &str, Deciding)] = &[
        (Factor::ActsMore, "initiative", Deciding::Variable("initiative")),
        (Factor::HitsMoreOften, "best attack pool", Deciding::OfAttacks("dice")),
        (Factor::HitsMoreOften, "best defence pool", Deciding::OfDefenses("dice")),
        (Factor::HitsHarder, "most damage dice", Deciding::OfAttacks("damage")),
        (Factor::TakesMore, "health levels", Deciding::Variable("health")),
        (Factor::TakesMore, "Stamina for soak", Deciding::Variable("stamina")),
    ];
    const VARIABLES: &[&str] = &["weapon_difficulty", "weapon_damage"];
    const HAS_PASSIVES: bool = true;
    const ATTRIBUTES_WITH_CP: &[Kind<Attribute>] = &[Kind::ANY];
    const ATTRIBUTES_WITH_GROUP: &[Kind<Attribute>] = &[Kind::ANY];

    type Dials = Dials;
    type Style = Style;
    type Skill = Skill;
    type Maneuver = Maneuver;
    type Weapon = Weapon;
    type Armor = Armor;
    type Build = Build;
    type Fighter = Fighter;
    type Figures = Figures;
    type Stat = Stat;

    fn turn_limit(rules: &Dials) -> i16 {
        rules.turn_limit
    }

    fn check_catalogue(catalogue: &Catalogue<Self>, document: &Node, inputs: &mut Inputs) {
        pool::refuse_idle_untrained(catalogue, document, inputs);
    }

    fn respell(build: &mut Node, catalogue: &Catalogue<Mage>) {
        spelling::respell(build, catalogue);
    }

    fn fill_in(draft: &mut Draft<Self>) -> Fighter {
        creation::check(draft);
        sheet::fill_in(draft)
    }

    fn allows(fighter: &Fighter, maneuver: &Maneuver) -> bool {
        usable::allows(fighter, maneuver)
    }

    fn figures(
        fighter: &Fighter,
        maneuver: &Maneuver,
        viewpoint: Viewpoint,
        rules: &Dials,
    ) -> Figures {
        Figures::new(fighter, maneuver, viewpoint, rules)
    }

    fn describe(offered: &Offered<Self>) -> Value {
        let Figures { dice, difficulty, damage, harm, .. } = offered.figures;
        let is_rolled = !offered.entry.pool.is_empty();
        let hurts = offered.entry.damage.is_some();
        json!({
            "dice": is_rolled.then_some(dice),
            "difficulty": is_rolled.then_some(difficulty),
            "damage": hurts.then_some(damage),
            "harm": hurts.then_some(harm),
            "effects": offered.entry.effects,
        })
    }

    fn usable(offered: &Offered<Self>, view: &FighterView<Self>) -> Predicate {
        usable::usable(offered, view)
    }

    fn gives_way(offered: &Offered<Self>, later: &Offered<Self>) -> Option<Stat> {
        // A script that does not count its rounds reloads only when it cannot shoot.
        let fires = |it: &Offered<Self>| it.figures.min_ammo > 0 && !it.entry.has(Effect::Reloads);
        (offered.entry.has(Effect::Reloads) && fires(later)).then_some(Stat::Ammo)
    }

    fn start(fighter: &Fighter, rules: &Dials) -> Vec<(Stat, i16)> {
        vec![
            (Stat::Distance, rules.arena - rules.spare_yards()),
            (Stat::Room, rules.spare_yards() / if rules.arena_edges { 2 } else { 1 }),
            (Stat::Willpower, fighter.willpower),
            (Stat::Armed, i16::from(!fighter.weapon.traits.is_empty())),
            (Stat::Ammo, fighter.weapon.capacity),
            (Stat::Reads, fighter.wits),
        ]
    }

    fn constant_stats(own: &Duelist<Self>, foe: &Duelist<Self>) -> Vec<Stat> {
        let has = |duelist: &Duelist<Self>, effect| duelist.has(|it| it.entry.has(effect));
        let chooses = |list: List| own.has(|it| it.list == Some(list));
        let stats = [
            (Stat::ExtraActions, has(own, Effect::Hastens)),
            (Stat::SplitPool, chooses(SPLIT)),
            (Stat::Unstrung, own.fighter.weapon.has(Trait::Strung)),
            (Stat::Stance, chooses(STANCE)),
            (Stat::Spell, chooses(MAGICK)),
            (Stat::Shaken, has(foe, Effect::Frightens)),
            (Stat::Hardened, has(own, Effect::Hardens)),
            (Stat::HardenedTurns, has(own, Effect::Hardens)),
        ];
        stats.into_iter().filter(|&(_, varies)| !varies).map(|(stat, _)| stat).collect()
    }

    fn always_on(fighter: &Fighter, passives: &[Offered<Self>]) -> Vec<AlwaysOn> {
        always_on::describe(fighter, passives)
    }

    fn curriculum(catalogue: &Catalogue<Self>, style: &str) -> Curriculum {
        lessons::curriculum(catalogue, style)
    }

    fn acquired(
        catalogue: &Catalogue<Self>,
        maneuver: &Maneuver,
        _: &dyn Fn(&str) -> bool,
    ) -> Acquired {
        lessons::acquired(catalogue, maneuver)
    }

    fn paper(exchange: &Exchange<Self>) -> Option<Paper> {
        paper::work_out(exchange)
    }

    #[inline(always)]
    fn play_turn<S: Isa>(bout: &mut Bout<Self, S, impl Referee<S, Event>>) {
        bout.play_turn();
    }
}
