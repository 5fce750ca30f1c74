//! Carlson's martial arts: a d20 under a skill, and impairment by location. See `docs/carlson.md`.

mod attack;
mod defense;
mod dials;
mod entries;
mod figures;
mod harm;
mod impairment;
mod kinds;
mod kokyo;
mod lessons;
mod paper;
mod phase;
mod prices;
mod roll;
mod sheet;
#[cfg(test)]
mod tests;
mod training;

use serde_json::Value;

use super::common::formula::Viewpoint;
use super::common::keys::Kind;
use super::duel::{
    self, Acquired, ActionKind, Attribute, Bout, Catalogue, Curriculum, Deciding, Draft, DuelGame,
    DuelManeuver, Duelist, Event, Exchange, FighterView, Files, List, Offered, STAND_IN, build,
    files, stats,
};
use super::{Paper, Terms};
use crate::engine::Referee;
use crate::games::{Factor, TunedFigure};
use crate::input::Within;
use crate::simd::Isa;
use crate::tactics::Predicate;
use dials::Dials;
use entries::{Armor, Effect, Limb, Maneuver, Skill, Style, Weapon};
use figures::Figures;
use sheet::Fighter;

/// Carlson's martial arts, as a [`DuelGame`].
pub struct Carlson;

/// What each lane chose from one of this game's lists.
type Chosen<'a, S> = duel::Chosen<'a, Carlson, S>;

const STANCE: List = List(2);
/// The dodges that an attacker can declare against a hurl.
const EVADE: List = List(3);
/// How the text writes the damage Types, from 1 up.
const TYPE_NUMERALS: [&str; 5] = ["I", "II", "III", "IV", "V"];

build! {
    #[serde(default, with = "Within::<10, 999>")]
    kg: Option<i16>,
}

stats! {
    /// The attacks that are left in this phase.
    Attacks "attacks" 0..=2,
    /// The defences that are left in this phase.
    Defenses "defenses" 0..=2,
    Stance "stance" -5..=5,
    /// The fighter's next attack is lost.
    Stunned "stunned" 0..=1,
    /// The fighter's next defence is lost.
    Reeling "reeling" 0..=1,
    Prone "prone" 0..=1,
    Held "held" 0..=1,
    Armed "armed" 0..=1,
    /// The missiles that are left. Any other wielded weapon counts as 1 until it is broken.
    Weapons "weapons" 0..=15,
    /// Each limb's impairment.
    RightArm "right_arm" 0..=20,
    LeftArm "left_arm" 0..=20,
    RightLeg "right_leg" 0..=20,
    LeftLeg "left_leg" 0..=20,
    /// A modifier against every roll, which lasts the fight.
    Pain "pain" 0..=15,
    /// A modifier against every roll, which lasts until the fighter's next attack is over.
    Cowed "cowed" 0..=15,
    /// The bonus to the next attack that the foe's missed kick gave.
    Opening "opening" 0..=5,
    /// What is added to an attribute until the next attack is over.
    Might "might" 0..=15,
    Focus "focus" 0..=15,
    /// Which attribute has that gain, and how much, as a place in a [`kokyo::Score`].
    Gain "" 0..=45,
    /// The modifier against the next initiative.
    OffBalance "" 0..=7,
    /// The fighter has two attacks or two defences in this phase.
    Doubled "" 0..=1,
    /// The fighter has defended in this phase.
    Defended "" 0..=1,
    /// The impairment of head and torso that has been shrugged off, and then that of each limb.
    Unfelt "" 0..=15,
    RightArmUnfelt "" 0..=15,
    LeftArmUnfelt "" 0..=15,
    RightLegUnfelt "" 0..=15,
    LeftLegUnfelt "" 0..=15,
    /// The part of each limb's impairment that is pain.
    RightArmPain "" 0..=15,
    LeftArmPain "" 0..=15,
    RightLegPain "" 0..=15,
    LeftLegPain "" 0..=15,
    PronePenalty "" 0..=7,
    OffhandPenalty "" 0..=7,
}

impl DuelGame for Carlson {
    const TERMS: Terms = Terms {
        system: "carlson",
        cost_unit: "action",
        caveat: Some(STAND_IN),
        tuned_figures: &[TunedFigure::new("damage", None, -2)],
    };
    const FILES: Files = files!("carlson": "dials", "skills", "styles", "maneuvers", "yielding");
    const LISTS: &[&str] = &["attack", "defend", "stance", "evade"];
    const KINDS: &[ActionKind<Self>] = &[
        ("attack", |it| it.figures.is_blow),
        ("kick", |it| it.figures.is_blow && it.entry.limb == Some(Limb::Leg)),
        ("grab", |it| it.entry.has(Effect::Grabs)),
        ("weapon", |it| it.entry.has(Effect::Wields)),
        ("missile", |it| it.entry.has(Effect::Shoots)),
        ("shout", |it| it.entry.has(Effect::Shout)),
    ];
    const CONDITIONS: &[(Stat, &str)] = &[
        (Stat::Stunned, "Stunned"),
        (Stat::Reeling, "Reeling"),
        (Stat::Prone, "Prone"),
        (Stat::Held, "Held"),
        (Stat::Cowed, "Cowed"),
        (Stat::Pain, "In pain"),
    ];
    const DECIDING: &[(Factor, &str, Deciding)] = &[
        (Factor::ActsMore, "initiative", Deciding::Variable("initiative")),
        (Factor::HitsMoreOften, "best attack skill", Deciding::OfAttacks("skill")),
        (Factor::HitsMoreOften, "best defence skill", Deciding::OfDefenses("skill")),
        (Factor::HitsHarder, "highest damage value", Deciding::OfAttacks("dv")),
        (Factor::TakesMore, "Body Points", Deciding::Variable("body_points")),
        (Factor::StaysInTheFight, "Will", Deciding::Variable("will")),
    ];
    const VARIABLES: &[&str] = &["style", "speed", "damage_bonus", "weapon_skill"];
    const ATTRIBUTES_WITH_CP: &[Kind<Attribute>] = &[];
    const ATTRIBUTES_WITH_GROUP: &[Kind<Attribute>] = &[];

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

    fn fill_in(draft: &mut Draft<Self>) -> Fighter {
        sheet::fill_in(draft)
    }

    fn allows(fighter: &Fighter, maneuver: &Maneuver) -> bool {
        let shoots = fighter.wielded.map(|it| it.shots.is_some());
        fighter.training.allows(maneuver)
            && (!maneuver.has(Effect::Draws) || shoots.is_some())
            && (!maneuver.has(Effect::Wields) || shoots == Some(false))
            && (!maneuver.has(Effect::Shoots) || shoots == Some(true))
    }

    fn figures(fighter: &Fighter, maneuver: &Maneuver, viewpoint: Viewpoint, _: &Dials) -> Figures {
        Figures::new(fighter, maneuver, viewpoint)
    }

    fn describe(offered: &Offered<Self>) -> Value {
        figures::describe(offered)
    }

    fn usable(offered: &Offered<Self>, view: &FighterView<Self>) -> Predicate {
        figures::usable(offered, view)
    }

    fn start(fighter: &Fighter, rules: &Dials) -> Vec<(Stat, i16)> {
        vec![
            (Stat::PronePenalty, rules.prone_penalty),
            (Stat::OffhandPenalty, rules.offhand_penalty),
            (Stat::Weapons, fighter.wielded.map_or(0, |it| it.shots.unwrap_or(1))),
        ]
    }

    fn constant_stats(own: &Duelist<Self>, foe: &Duelist<Self>) -> Vec<Stat> {
        use Stat::*;
        let has = |duelist: &Duelist<Self>, effect| duelist.has(|it| it.entry.has(effect));
        let unfelt = [Unfelt, RightArmUnfelt, LeftArmUnfelt, RightLegUnfelt, LeftLegUnfelt];
        let groups: [(&[Stat], bool); 5] = [
            (&[Gain], has(own, Effect::Strengthens)),
            (&unfelt, own.fighter.iron_skin > 0),
            (&[RightArmPain, LeftArmPain, RightLegPain, LeftLegPain], has(foe, Effect::Pains)),
            (&[PronePenalty], own.fighter.ground_skill > 0),
            (&[OffhandPenalty], own.fighter.offhand_skill > 0),
        ];
        groups.iter().filter(|(_, varies)| !varies).flat_map(|(stats, _)| stats.to_vec()).collect()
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
        bout.play_phase();
    }
}
