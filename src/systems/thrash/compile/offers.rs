//! What each action and each answer costs, what it does, and when the rules allow it.

use super::Compiler;
use crate::systems::thrash::catalogue::{Defense, Effect};
use crate::systems::thrash::fight::body::tag;
use crate::systems::thrash::fight::state::{Scene, Stat, status};
use crate::systems::thrash::fighter::{Attack, Technique};
use crate::systems::thrash::tactics::{Action, Answer};
use crate::tactics::Test;

/// Offers that are no maneuver have their tag as their family, and categories come after those.
const FIRST_CATEGORY: u8 = 2 * tag::SWITCH as u8;

/// One offer, before its figures are sorted into columns.
pub struct Figures<'a> {
    pub name: String,
    pub family: u8,
    pub technique: Option<&'a Technique>,
    pub tags: i16,
    pub ap: i16,
    pub hexes: i16,
    pub needs: Vec<Test>,
    /// The name that it is counted under.
    pub row: Option<String>,
}

impl<'a> Compiler<'a> {
    pub(super) fn action(&self, action: Action) -> Figures<'a> {
        let (distance, has_legs) =
            (Scene::Distance.slot(), Test::AtLeast(self.me.slot(Stat::Legs), 1));
        let plain = |tags: i16, ap, needs| Figures {
            name: action.name(self.fighter),
            family: tags as u8,
            technique: None,
            tags,
            ap,
            hexes: 0,
            needs,
            row: (action != Action::Hold).then(|| action.name(self.fighter)),
        };
        match action {
            Action::Hold => plain(0, 0, vec![]),
            Action::Approach => plain(tag::APPROACH, 0, vec![has_legs, Test::AtLeast(distance, 1)]),
            Action::Retreat => {
                plain(tag::RETREAT, 0, vec![has_legs, Test::AtMost(distance, self.rules.arena - 1)])
            }
            Action::Switch(at) => {
                let ap = self.rules.style_change_ap.max(self.rules.min_ap);
                plain(tag::SWITCH, ap, vec![!Test::equals(self.me.slot(Stat::Stance), at as i16)])
            }
            Action::Attack(at) => {
                let attack = &self.fighter.attacks[at];
                let mut needs = vec![Test::AtMost(Scene::Nearest.slot(), attack.range)];
                needs.extend(attack.max_distance.map(|most| Test::AtMost(distance, most)));
                self.technique(&attack.technique, tags_of(attack), needs)
            }
        }
    }

    pub(super) fn answer(&self, answer: Answer) -> Figures<'a> {
        let Some(guard) = answer.defense().map(|at| &self.fighter.defenses[at]) else {
            return Figures {
                name: answer.name(self.fighter),
                family: 0,
                technique: None,
                tags: 0,
                ap: 0,
                hexes: 0,
                needs: vec![],
                row: None,
            };
        };
        let incoming = Scene::IncomingTags.slot();
        let mut needs = vec![Test::AtLeast(self.me.slot(Stat::Ap), guard.technique.ap)];
        if guard.technique.ap == 0 {
            // Even a fighter in debt can pay nothing in full, unless too dizzy to defend.
            let can_defend = Test::Lacks(self.me.slot(Stat::Status), status::DIZZY);
            needs =
                vec![if self.rules.dizzy_can_defend { Test::constant(true) } else { can_defend }];
        }
        let cannot_answer = match guard.kind {
            Defense::Parry => tag::UNDEFENDABLE | tag::GRAPPLE | tag::UNPARRIABLE,
            Defense::Evade | Defense::FendOff => tag::UNDEFENDABLE,
        };
        let foe_tags = self.foe.attacks.iter().fold(0, |any, attack| any | tags_of(attack));
        needs.extend(
            (foe_tags & cannot_answer != 0).then_some(Test::Lacks(incoming, cannot_answer)),
        );
        needs.extend((guard.kind == Defense::FendOff).then_some(Test::Has(incoming, tag::GRAPPLE)));
        let tags = if guard.kind == Defense::Parry { tag::PARRY } else { 0 };
        Figures {
            name: answer.name(self.fighter),
            hexes: answer.hexes(self.fighter, self.rules),
            ..self.technique(&guard.technique, tags, needs)
        }
    }

    fn technique(&self, technique: &'a Technique, tags: i16, mut needs: Vec<Test>) -> Figures<'a> {
        needs.extend(
            (technique.chi > 0).then(|| Test::AtLeast(self.me.slot(Stat::Chi), technique.chi)),
        );
        let row = Some(technique.name.clone());
        Figures {
            name: technique.name.clone(),
            family: FIRST_CATEGORY + technique.category as u8,
            technique: Some(technique),
            tags,
            ap: technique.ap,
            hexes: technique.hexes,
            needs,
            row,
        }
    }
}

fn tags_of(attack: &Attack) -> i16 {
    let of_effect = |effect: &Effect| match effect {
        Effect::Knockdown => tag::KNOCKDOWN,
        Effect::Grapple => tag::GRAPPLE,
        Effect::Unparriable => tag::UNPARRIABLE,
        Effect::Undefendable => tag::UNDEFENDABLE,
        Effect::Unsoakable => tag::UNSOAKABLE,
        // The sheet has dealt with these.
        Effect::NoDamageBonus
        | Effect::Evade
        | Effect::Parry
        | Effect::FendOff
        | Effect::Step
        | Effect::Run => 0,
    };
    let damaging = if attack.damage.is_some() { tag::DAMAGING } else { 0 };
    let ranged = if attack.range > 0 { tag::RANGED } else { 0 };
    attack
        .effects
        .iter()
        .map(of_effect)
        .fold(tag::ATTACK | damaging | ranged, |tags, tag| tags | tag)
}
