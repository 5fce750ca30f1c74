//! A turn of Mage. After initiative, the slower fighter declares first and the faster acts first.

use super::Stat::*;
use super::dice::Base;
use super::maneuver::Effect;
use super::{Chosen, Declaration, Mage, STANCE};
use crate::engine::Referee;
use crate::games::duel::{Bout, Count, DETAIL, DuelManeuver, Event, List, STEP, apart, in_order};
use crate::simd::{Divisor, Isa, Lanes, Mask};
use crate::tactics::Side;

impl<S: Isa, R: Referee<S, Event>> Bout<'_, Mage, S, R> {
    #[inline(always)]
    pub(super) fn play_turn(&mut self) {
        self.toss_for_odd_yard();
        let a_is_first = self.roll_initiative();
        for (me, lanes) in in_order(!a_is_first) {
            if lanes.any() {
                self.apart(
                    #[inline(always)]
                    |bout| bout.declare(me, lanes & !bout.is(me, Stunned)),
                );
            }
        }
        for (me, lanes) in in_order(a_is_first) {
            let lanes = lanes & self.is_on();
            if lanes.any() {
                apart!(self.take_turn(me, lanes));
            }
        }
        for me in Side::BOTH {
            self.end_turn(me);
        }
    }

    /// Returns the lanes where side A goes first.
    #[inline(always)]
    fn roll_initiative(&mut self) -> Mask<S> {
        let all = self.everywhere();
        let mut initiative = [self.all(0); 2];
        for me in Side::BOTH {
            let own = self.fighter(me).initiative;
            let theirs = self.fighter(me.other()).initiative;
            let die: Base<S> = (&"die", self.roll(all, self.rules.die_sides));
            let terms = [("rating", self.all(own)), ("getting up", -self.take(me, Slowed, all))];
            let total = self.add_up(me, all, "initiative", die, &[&terms]);
            self.set(me, TurnLost, self.is(me, Stunned), 1);
            // The total is doubled, so that the higher rating can break a tie with 1 more.
            initiative[me as usize] = total + total + i16::from(own > theirs);
        }
        let a_is_first = self.a_is_first(initiative);
        self.set(Side::A, First, all, a_is_first.then(1));
        self.set(Side::B, First, all, (!a_is_first).then(1));
        a_is_first
    }

    #[inline(always)]
    fn end_turn(&mut self, me: Side) {
        let all = self.everywhere();
        let is_on = self.is_on();
        let recovers = self.is(me, TurnLost) & self.get(me, Stunned).equals(1);
        self.tell(is_on & recovers, STEP, me, "{me} is no longer stunned", &[]);
        self.add(me, Stunned, self.is(me, TurnLost), -1);
        for stat in [
            Playing,
            Ready,
            Acted,
            ExtraActions,
            Reserve,
            SplitPool,
            Stance,
            Spell,
            WillpowerSpent,
            Desperate,
            TurnLost,
            Momentum,
        ] {
            self.set(me, stat, all, 0);
        }
        let is_rested = is_on & self.get(me, Cooldown).equals(1);
        self.tell(is_rested, STEP, me, "{me}'s cooldown is over", &[]);
        self.count_down(me, Cooldown);
        let fades = is_on & self.get(me, HardenedTurns).equals(1);
        self.tell(fades, STEP, me, "{me}'s shout wears off", &[]);
        self.count_down(me, HardenedTurns);
    }

    #[inline(always)]
    fn declare(&mut self, me: Side, lanes: Mask<S>) {
        self.set(me, Ready, lanes, 1);
        let action = self.choose(me, List::ATTACK, lanes);
        self.tell(lanes, STEP, me, "{me} declares {}", &[&action]);
        self.set(me, Playing, lanes, action.number);
        self.set(me, Desperate, action.has(Effect::Desperate), 1);
        for declaration in Declaration::ALL {
            let extra = self.choose(me, declaration.list(), lanes);
            self.tell(extra.lanes, DETAIL, me, "with {}", &[&extra]);
            match declaration {
                Declaration::Split if extra.lanes.any() => apart!(self.hold_back(&action, &extra)),
                Declaration::Split => {}
                Declaration::Stance => {
                    self.set(me, Stance, lanes, extra.number);
                    self.lose_aim(me, extra.has(Effect::Retreats));
                }
                Declaration::Magick => self.set(me, Spell, lanes, extra.number),
                Declaration::Willpower => {
                    self.add(me, Willpower, extra.lanes, -1);
                    self.set(me, WillpowerSpent, extra.lanes, 1);
                    let left = self.get(me, Willpower);
                    self.tell(extra.lanes, DETAIL, me, "{me} has {} Willpower left", &[&left]);
                }
            }
            self.count_use(&extra, extra.lanes);
        }
    }

    /// The part of an earlier choice that the rules still allow.
    #[inline(always)]
    fn still_usable(&self, chosen: &Chosen<S>) -> Mask<S> {
        let mut lanes = self.nowhere();
        chosen.for_each(
            #[inline(always)]
            |offered, choosers| lanes = lanes | (self.is_usable(offered) & choosers),
        );
        lanes
    }

    /// The number of the stance that the fighter declared, where they can still keep to it.
    #[inline(always)]
    pub(super) fn present_stance(&self, me: Side, lanes: Mask<S>) -> Lanes<S> {
        let declared = self.earlier_choice(me, STANCE, self.get(me, Stance).when(lanes));
        declared.number.when(self.still_usable(&declared))
    }

    /// Plays the declared action, and then any extra ones.
    #[inline(always)]
    fn take_turn(&mut self, me: Side, lanes: Mask<S>) {
        let is_stunned = self.is(me, Stunned);
        let is_lost = lanes & is_stunned & (self.is(me, Ready) | self.is(me, TurnLost));
        self.announce(is_lost, me, "{me} is stunned, and loses the turn", &[]);
        self.set(me, TurnLost, is_lost, 1);
        let is_ready = lanes & !is_stunned & self.is(me, Ready);
        let declared = self.earlier_choice(me, List::ATTACK, self.get(me, Playing).when(is_ready));
        let possible = self.still_usable(&declared);
        self.tell(declared.lanes & !possible, STEP, me, "{me} can no longer use {}", &[&declared]);
        self.set(me, Playing, declared.lanes & !possible, 0);
        self.clear_flag(me, Exposed, lanes, "{me}'s flank is no longer open");
        self.lose_aim(me, lanes & !possible);
        self.clear_flag(me, Poised, lanes & !possible, "{me} is no longer in position");
        self.hasten(me, possible & !self.is(me, Spell) & !self.is(me, Desperate));

        let mut number = declared.number.when(possible);
        while number.above(0).any() {
            let action = self.earlier_choice(me, List::ATTACK, number);
            apart!(self.act(&action));
            number = self.choose_extra_action(me, action.lanes);
        }

        let lanes = lanes & self.is_on();
        self.tell(lanes & self.get(me, Blind).equals(1), DETAIL, me, "{me} can see again", &[]);
        self.add(me, Blind, lanes & self.is(me, Blind), -1);
        let stance = self.earlier_choice(me, STANCE, self.present_stance(me, lanes));
        // One who runs has done all of the turn's moving.
        let moves = stance.has(Effect::Retreats) & self.can_move(me) & !self.is_running(me);
        if moves.any() {
            self.move_back(me, moves.then(self.fighter(me).run / 2));
        }
    }

    /// The lanes where the fighter is spending this turn on a run.
    #[inline(always)]
    pub(super) fn is_running(&self, me: Side) -> Mask<S> {
        let action = self.earlier_choice(me, List::ATTACK, self.get(me, Playing));
        action.is(|it| it.entry.runs())
            & (self.is(me, Ready) | self.is(me, Acted))
            & self.can_move(me)
    }

    /// Rolls for the extra actions of a Time Effect. A fighter casts at most one in a turn.
    #[inline(always)]
    fn hasten(&mut self, me: Side, mut lanes: Mask<S>) {
        for effect in self.duelist(me).always.iter().filter(|it| it.entry.has(Effect::Hastens)) {
            let casts = lanes & self.is_usable(effect);
            lanes = lanes & !casts;
            self.announce(casts, me, "{me} casts {}", &[&effect.name]);
            let dice = self.all(effect.figures.dice);
            let difficulty = self.all(effect.figures.difficulty);
            let roll = self.roll_rating(me, casts, "the Effect", dice, difficulty);
            let actions = Divisor::new(self.rules.successes_per_action).divide(roll.successes);
            self.tell(casts, DETAIL, me, "{me} gains {}", &[&Count(actions, "extra action")]);
            self.set(me, ExtraActions, casts, actions);
        }
    }

    /// Asks for the next action of a fighter who has one to spare. One who holds keeps it for a
    /// defence, and takes no more.
    #[inline(always)]
    fn choose_extra_action(&mut self, me: Side, lanes: Mask<S>) -> Lanes<S> {
        let lanes = lanes & self.is(me, ExtraActions) & self.is_on() & !self.is(me, Stunned);
        if !lanes.any() {
            return self.all(0);
        }
        self.add(me, ExtraActions, lanes, -1);
        self.set(me, Ready, lanes, 1);
        let action = self.choose(me, List::ATTACK, lanes);
        self.tell(lanes, STEP, me, "{me} declares {} as an extra action", &[&action]);
        self.set(me, Playing, lanes, action.number);
        action.number
    }
}
