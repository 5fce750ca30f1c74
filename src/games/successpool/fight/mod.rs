//! A turn: the fighters alternate in taking actions, and their defences cost actions too.

mod effects;
mod pools;
mod strike;

use super::Stat::*;
use super::SuccessPool;
use super::entries::Effect;
use crate::engine::Referee;
use crate::games::duel::{
    self, Bout, Count, DETAIL, DuelManeuver, Event, List, STEP, apart, in_order,
};
use crate::simd::{Divisor, Isa, Lanes, Mask};
use crate::tactics::Side;
use pools::Term;

/// What each lane chose from one of this game's lists.
type Chosen<'a, S> = duel::Chosen<'a, SuccessPool, S>;

impl<S: Isa, R: Referee<S, Event>> Bout<'_, SuccessPool, S, R> {
    #[inline(always)]
    pub(super) fn play_turn(&mut self) {
        let all = self.everywhere();
        let mut initiative = [self.all(0); 2];
        for me in Side::BOTH {
            self.set(me, Actions, all, self.rules.actions);
            for stat in [Spoiled, Kicking, KickingLow, Open, Defended] {
                self.set(me, stat, all, 0);
            }
            let (sides, bonus) = (self.rules.initiative_die, self.fighter(me).initiative);
            let face = self.roll(all, sides);
            initiative[me as usize] = face + bonus;
            let sentence = "{me} rolls initiative: d{} [{}] + {} = {}";
            self.tell(all, STEP, me, sentence, &[&sides, &face, &bonus, &(face + bonus)]);
        }
        let a_is_first = self.a_is_first(initiative);
        for _ in 0..self.rules.actions {
            self.take_one_action_each(a_is_first);
        }
        for me in Side::BOTH {
            self.wear_off(me);
            self.recover(me);
        }
    }

    /// Maneuvers that go first are played in order of initiative, and then all the others are.
    #[inline(always)]
    fn take_one_action_each(&mut self, a_is_first: Mask<S>) {
        let mut has_acted = [self.nowhere(); 2];
        for is_early in [true, false] {
            for (me, lanes) in in_order(a_is_first) {
                let lanes = lanes & self.is_on() & !has_acted[me as usize];
                let lanes = lanes & self.can_pay(me, List::ATTACK);
                if lanes.any() {
                    let acted = apart!(self.go(me, lanes, is_early));
                    has_acted[me as usize] = has_acted[me as usize] | acted;
                }
            }
        }
    }

    /// The lanes where the fighter has an action left, or can choose something that costs none.
    #[inline(always)]
    fn can_pay(&self, me: Side, list: List) -> Mask<S> {
        self.is(me, Actions) | self.only_if(self.duelist(me).has_free_offer[list.0])
    }

    /// Lets the fighter choose a maneuver, and plays it. Returns the lanes where they chose one.
    #[inline(always)]
    fn go(&mut self, me: Side, lanes: Mask<S>, is_early: bool) -> Mask<S> {
        let attack = match is_early {
            true => self.choose_early(me, lanes, |it| it.entry.has(Effect::GoesFirst)),
            false => self.choose(me, List::ATTACK, lanes),
        };
        if is_early {
            self.tell(attack.lanes, STEP, me, "{} goes before other maneuvers", &[&attack]);
        } else {
            self.announce(lanes & !attack.lanes, me, "{me} waits", &[]);
        }
        if attack.lanes.any() {
            self.act(&attack);
        }
        attack.lanes
    }

    #[inline(always)]
    fn wear_off(&mut self, me: Side) {
        let [dizzy, crossed] = [self.get(me, Dizzy), self.get(me, Crossed)];
        let on = self.is_on();
        self.tell(on & dizzy.above(0), STEP, me, "{me}'s dizziness fades to {}", &[&(dizzy - 1)]);
        self.tell(on & crossed.equals(1), STEP, me, "{me}'s arms are no longer crossed", &[]);
        self.count_down(me, Dizzy);
        self.count_down(me, Crossed);
    }

    #[inline(always)]
    fn recover(&mut self, me: Side) {
        let turns = self.rules.recovery_turns;
        let is_due =
            (Divisor::new(turns).divide(self.turn()) * turns).equals(self.turn()) & self.is_on();
        let healed = self.get(me, Concussive).min(self.fighter(me).recovery);
        for (stat, change) in [(Health, healed), (Healed, healed), (Concussive, -healed)] {
            self.add(me, stat, is_due, change);
        }
        let sentence = "{me} recovers {} of concussive damage, to Health {}";
        self.tell(is_due & healed.above(0), STEP, me, sentence, &[&healed, &self.get(me, Health)]);
    }

    #[inline(always)]
    fn act(&mut self, attack: &Chosen<S>) {
        let (me, lanes) = (attack.me, attack.lanes);
        let target = self.target(attack);
        self.set(me, Playing, lanes, attack.number);
        self.sum_up(lanes, STEP, me, "{me} uses {}", &[attack]);
        self.begin(attack, STEP, "uses");
        self.clear_flag(me, Prone, attack.has(Effect::Rises), "{me} stands up");

        let after_block = attack
            .has(Effect::Grabs)
            .select(self.rules.crossed_grapple_bonus, -self.rules.crossed_attack_penalty)
            .when(self.is(me, Crossed) & !attack.has(Effect::Escapes));
        let terms =
            [self.held_penalty(attack, lanes), Term { label: "crossed arms", dice: after_block }];
        let blows = attack.is(|it| it.figures.is_blow);
        // The target of a maneuver with a built-in feint is that of its blow.
        let feint_target = blows.select(self.rules.target, target);
        let mut worked =
            attack.has(Effect::Rises) | apart!(self.feint(attack, &terms, feint_target));
        if blows.any() {
            worked = (worked & !blows) | apart!(self.strike(attack, blows, &terms, target));
        }
        self.set_flag(me, Prone, attack.has(Effect::Falls), "{me} lands on the floor");
        self.count_use(attack, worked);
        self.set(me, Playing, lanes, 0);
    }

    /// The least face that is a success for an attack.
    #[inline(always)]
    fn target(&self, attack: &Chosen<S>) -> Lanes<S> {
        let target = self.rules.target;
        let usual = attack.get(|it| it.entry.target.unwrap_or(target));
        let if_held =
            attack.get(|it| it.entry.target_if_held.or(it.entry.target).unwrap_or(target));
        self.is(attack.me.other(), Held).select(if_held, usual)
    }

    /// Pays for an attack or a defence, and plays what it does before any die is rolled.
    #[inline(always)]
    fn begin(&mut self, chosen: &Chosen<S>, depth: usize, verb: &'static str) {
        let (me, lanes) = (chosen.me, chosen.lanes);
        let actions = self.get(me, Actions);
        let left = actions - chosen.actions();
        self.set(me, Actions, lanes, left);
        let sentence = "{me} {} {}, and goes from {} to {}";
        self.tell(lanes, depth, me, sentence, &[&verb, chosen, &Count(actions, "action"), &left]);

        let lets_go = chosen.has(Effect::LetsGo) & self.is(me.other(), Held);
        self.tell(lets_go, DETAIL, me, "{me} has to let go for that", &[]);
        self.release(me.other(), lets_go);
        let left_open = if self.rules.rabbit_punch_stops_foe { me.other() } else { me };
        let negates = chosen.has(Effect::NegatesDefenses);
        self.set_flag(left_open, Open, negates, "{me} cannot defend for the rest of the turn");
        let [kicks, kicks_low] = [chosen.has(Effect::Kicking), chosen.has(Effect::KickingLow)];
        self.set_flag(me, Kicking, kicks, "{me} is kicking for the rest of the turn");
        self.set_flag(me, KickingLow, kicks_low, "{me} is kicking low for the rest of the turn");
    }

    /// Rolls a feint. Returns the lanes where it fooled the foe.
    #[inline(always)]
    fn feint(&mut self, attack: &Chosen<S>, terms: &[Term<S>], target: Lanes<S>) -> Mask<S> {
        let (me, foe) = (attack.me, attack.me.other());
        let lanes = attack.has(Effect::Feints);
        if !lanes.any() {
            return lanes;
        }
        self.tell(lanes, DETAIL, me, "{me} feints", &[]);
        let net = self.roll_maneuver(attack, lanes, terms, target).hits
            - self.roll_trait(foe, lanes, "wariness", self.fighter(foe).wariness);
        let helped = if self.rules.feint_helps_defender { foe } else { me };
        self.tell(lanes & net.above(0), DETAIL, me, "The feint wins by {}", &[&net]);
        self.tell(lanes & net.below(0), DETAIL, me, "The feint loses by {}", &[&-net]);
        self.tell(lanes & net.equals(0), DETAIL, me, "The feint is a tie", &[]);
        self.add_edge(helped, net.max(0).when(lanes));
        self.add_edge(me, net.min(0).when(lanes));
        lanes & net.above(0)
    }
}
