//! What each side may choose, and the conditions that can arise from that.

use std::cell::Cell;

use super::Stage;
use crate::systems::Menus;
use crate::systems::section::{Entry, Status};
use crate::systems::thrash::catalogue::{Catalogue, Condition, Effect, Mark};
use crate::systems::thrash::fight::state::{BODIES, Seat, condition_slots};
use crate::systems::thrash::fighter::Fighter;
use crate::systems::thrash::tactics::{List, Move, Play, options};
use crate::systems::thrash::technique::Technique;
use crate::tactics::Slot;

pub struct Cast<'a> {
    pub fighters: [&'a Fighter; BODIES],
    pub catalogue: &'a Catalogue,
    pub menus: Menus,
    /// By body and list, in order. The first of each list is [`Play::Pass`].
    pub plays: [[Vec<Play>; 3]; BODIES],
    /// The techniques that those use.
    pub techniques: [Vec<&'a Technique>; BODIES],
    /// In the catalogue's order.
    pub conditions: Vec<Instance<'a>>,
}

/// A condition that one body can be in.
pub struct Instance<'a> {
    pub bearer: Seat,
    /// Its place in the catalogue.
    pub number: usize,
    pub entry: &'a Condition,
    /// The first maneuver or trait that brings it about, under which what it does is counted.
    pub source: String,
    /// Whether anything but the start of the fight begins or ends it.
    pub varies: bool,
    pub is_hold: bool,
}

/// Whose effects are being looked through.
#[derive(Clone, Copy)]
struct Cause<'s> {
    actor: Seat,
    source: &'s str,
    is_certain: bool,
}

impl<'a> Cast<'a> {
    pub fn new(fighters: [&'a Fighter; BODIES], catalogue: &'a Catalogue, menus: Menus) -> Self {
        let plays =
            fighters.map(|fighter| List::ALL.map(|list| plays(list, fighter, catalogue, menus)));
        let techniques = Seat::ALL.map(|seat| {
            let mut used: Vec<usize> =
                plays[seat.number()].iter().flatten().flat_map(Play::techniques).collect();
            used.sort();
            used.dedup();
            used.into_iter().map(|at| &fighters[seat.number()].techniques[at]).collect()
        });
        let mut cast =
            Cast { fighters, catalogue, menus, plays, techniques, conditions: Vec::new() };
        // A condition can make a maneuver usable that brings about another. The last pass adds
        // none, but notes which of them can end.
        while cast.find_conditions() {}
        cast.conditions.sort_by_key(|instance| (instance.number, instance.bearer.number()));
        cast
    }

    fn find_conditions(&mut self) -> bool {
        let known = self.conditions.len();
        for actor in Seat::ALL {
            for opening in &self.fighters[actor.number()].openings {
                self.note_all(
                    &opening.outcomes,
                    Cause { actor, source: &opening.source, is_certain: true },
                );
            }
            for technique in self.techniques[actor.number()].clone() {
                let stage =
                    Stage { cast: self, me: actor, threats: &[], reads_marks: &Cell::new(false) };
                if !stage.is_ruled_out(technique) {
                    let cause = Cause { actor, source: &technique.names.own, is_certain: false };
                    let strikes = [technique].into_iter().chain(&technique.rest);
                    strikes
                        .flat_map(Technique::effects)
                        .for_each(|effect| self.note(effect, cause));
                }
            }
        }
        for at in 0..known {
            let Instance { bearer, entry, ref source, .. } = self.conditions[at];
            let source = source.clone();
            let hooks = entry.when_using.iter().chain(&entry.when_struck).map(|hook| &hook.then);
            for outcomes in hooks.chain([&entry.before_turn, &entry.each_turn, &entry.on_end]) {
                self.note_all(
                    outcomes,
                    Cause { actor: bearer, source: &source, is_certain: false },
                );
            }
        }
        self.conditions.len() > known
    }

    fn note_all(&mut self, effects: &[Effect], cause: Cause) {
        effects.iter().for_each(|effect| self.note(effect, cause));
    }

    fn note(&mut self, effect: &Effect, cause: Cause) {
        let (me, unsure) = (cause.actor, Cause { is_certain: false, ..cause });
        match effect {
            Effect::Enter(onset) | Effect::Inflict(onset) => {
                let bearer = if matches!(effect, Effect::Enter(_)) { me } else { me.foe() };
                if let Some(instance) = self.add(bearer, &onset.condition, cause.source) {
                    instance.varies |= !cause.is_certain || onset.turns.is_some();
                }
            }
            Effect::Sustain(sustain) => {
                for name in &sustain.conditions {
                    if let Some(instance) = self.add(me.foe(), name, cause.source) {
                        (instance.varies, instance.is_hold) = (true, true);
                    }
                }
            }
            Effect::End(name) => {
                if let Some(at) = self.find(me, name) {
                    self.conditions[at].varies = true;
                }
            }
            Effect::Counter(inner)
            | Effect::Counterattack(inner)
            | Effect::Always(inner)
            | Effect::OnMiss(inner) => self.note_all(inner, unsure),
            Effect::Test(trial) => {
                self.note_all(&trial.then, unsure);
                self.note_all(&trial.otherwise, unsure);
            }
            Effect::FoeDoes(inner) => self.note_all(inner, Cause { actor: me.foe(), ..cause }),
            _ => {}
        }
    }

    fn add(&mut self, bearer: Seat, name: &str, source: &str) -> Option<&mut Instance<'a>> {
        let number = self.catalogue.conditions.number(name)?;
        let entry = self.catalogue.conditions.nth(number);
        if entry.status() != Status::Simulated
            || self.fighters[bearer.number()].immune_to.contains(&number)
        {
            return None;
        }
        let at = self.position(bearer, number).unwrap_or_else(|| {
            let (source, varies) = (source.to_owned(), entry.upkeep.is_some());
            self.conditions.push(Instance {
                bearer,
                number,
                entry,
                source,
                varies,
                is_hold: false,
            });
            self.conditions.len() - 1
        });
        Some(&mut self.conditions[at])
    }

    /// Its number in the matchup, from its number in the catalogue.
    pub fn position(&self, bearer: Seat, number: usize) -> Option<usize> {
        self.conditions
            .iter()
            .position(|instance| (instance.bearer, instance.number) == (bearer, number))
    }

    pub fn find(&self, bearer: Seat, name: &str) -> Option<usize> {
        self.position(bearer, self.catalogue.conditions.number(name)?)
    }

    /// Each condition that a body can be in, with the slot of its stacks.
    pub fn borne_by(&self, seat: Seat) -> impl Iterator<Item = (Slot, &Instance<'a>)> + Clone {
        let all = self.conditions.iter().enumerate().filter(move |(_, it)| it.bearer == seat);
        all.map(|(at, instance)| (condition_slots(at)[0], instance))
    }

    pub fn marked(&self, seat: Seat, mark: Mark) -> Vec<Slot> {
        self.borne_by(seat)
            .filter(|(_, it)| it.entry.marks.contains(&mark))
            .map(|(slot, _)| slot)
            .collect()
    }

    /// Whether a body may use a technique with such an effect, even as a later strike or a reply.
    pub fn can(&self, seat: Seat, is_wanted: impl Fn(&Effect) -> bool) -> bool {
        let strikes =
            self.techniques[seat.number()].iter().flat_map(|&it| [it].into_iter().chain(&it.rest));
        strikes.flat_map(Technique::effects).any(|effect| match effect {
            Effect::Counter(reply) | Effect::Counterattack(reply) => reply.iter().any(&is_wanted),
            _ => is_wanted(effect),
        })
    }
}

fn plays(list: List, fighter: &Fighter, catalogue: &Catalogue, menus: Menus) -> Vec<Play> {
    let mut plays =
        if menus == Menus::Full { options(list, fighter, catalogue) } else { vec![Play::Pass] };
    let lines = fighter.tactics.iter().flat_map(|tactics| &tactics.0[list as usize]);
    plays.extend(lines.map(|line| line.play.clone()));
    for (at, technique) in fighter.techniques.iter().enumerate() {
        if technique.is_reflex && List::of(technique.role) == Some(list) {
            plays.push(Play::Perform(vec![Move::plain(at)]));
        }
    }
    if list == List::Attack && !catalogue.rules.spontaneous_combos {
        plays.retain(|play| play.moves().len() <= 1);
    }
    plays.sort();
    plays.dedup();
    plays
}
