//! The ring: where the bodies stand on its line of hexes, and every change to that.
//!
//! A duel keeps the distance and the room behind each fighter. A crowd keeps each body's hex too,
//! and works out the others from it.

use super::state::Seat;
use super::state::Stat::{Hex, HexesLeft};
use super::{Event, FightStep, RareRule};
use crate::engine::Referee;
use crate::simd::{Isa, Lanes, Mask};
use crate::tactics::Side;

impl<S: Isa, R: Referee<S, Event>> FightStep<'_, S, R> {
    /// Turn 1: gives side A's hex when both sides start in the middle of the ring. Hexes are
    /// numbered from side A's end.
    #[inline(always)]
    pub(super) fn starting_hex(&mut self, lanes: Mask<S>) -> Lanes<S> {
        let spare = self.rules.arena - self.rules.start_distance;
        let mut hex = self.zero();
        if self.rules.arena_edges {
            hex += spare / 2;
        }
        if self.rules.has_odd_hex() && lanes.any() {
            hex.count(self.referee.roll(lanes, 2).equals(1));
        }
        hex
    }

    /// Puts the two fighters of a duel in the middle of the ring.
    #[inline(always)]
    pub(super) fn take_places(&mut self, lanes: Mask<S>) {
        let a = self.starting_hex(lanes);
        self.note_places(Seat::DUEL[0], [a, a + self.rules.start_distance], lanes);
    }

    /// Puts a body of a crowd in a hex, or as near to it as the ring allows.
    #[inline(always)]
    pub(super) fn place(&mut self, me: Seat, hex: Lanes<S>, lanes: Mask<S>) {
        self.apart(
            #[inline(always)]
            |step| {
                let hex = if step.rules.arena_edges { hex.clamp(0, step.rules.arena) } else { hex };
                step.state[me][Hex].set(lanes, hex);
                for &seat in step.versus(me) {
                    step.note_places(seat, [hex, step.state[seat.foe()][Hex]], lanes);
                }
            },
        );
    }

    /// Works out the distance between two foes, and the room behind each, from their hexes.
    #[inline(always)]
    fn note_places(&mut self, me: Seat, [own, foes]: [Lanes<S>; 2], lanes: Mask<S>) {
        let arena = self.rules.arena;
        let distance = (own - foes).max(foes - own).clamp(0, arena);
        let is_before = is_before(me, own, foes);
        let rooms = if self.rules.arena_edges {
            [is_before.select(own, -own + arena), is_before.select(-foes + arena, foes)]
        } else {
            [-distance + arena; 2]
        };
        self.state[me.distance()].set(lanes, distance);
        self.state[me.room()].set(lanes, rooms[0]);
        self.state[me.foe().room()].set(lanes, rooms[1]);
    }

    #[inline(always)]
    pub(super) fn hexes_between(&self, one: Seat, other: Seat) -> Lanes<S> {
        let ahead = self.state[one][Hex] - self.state[other][Hex];
        ahead.max(-ahead).max(0)
    }

    /// Moves a body away from its foe, or towards them if `hexes` is below 0. There must be room.
    #[inline(always)]
    pub(super) fn shift(&mut self, me: Seat, hexes: Lanes<S>) {
        self.state[me.distance()] += hexes;
        if self.uses(RareRule::Crowd) {
            let moves = !hexes.equals(0);
            if moves.any() {
                let there = self.state[me.foe()][Hex];
                let distance = self.state[me.distance()];
                let is_before = is_before(me, self.state[me][Hex], there);
                self.place(me, is_before.select(there - distance, there + distance), moves);
            }
        } else if self.uses(RareRule::Room) {
            self.state[me.room()] -= hexes;
            if !self.rules.arena_edges {
                self.state[me.foe().room()] -= hexes;
            }
        }
    }

    /// Walks up to `max` hexes towards the foe, and gives the hexes moved. `max` must not exceed
    /// the distance.
    #[inline(always)]
    pub(super) fn step_in(&mut self, seat: Seat, max: Lanes<S>) -> Lanes<S> {
        let hexes = max.min(self.hexes_left(seat));
        self.state[seat][HexesLeft] -= hexes;
        self.shift(seat, -hexes);
        hexes
    }

    /// Walks up to `max` hexes away from the foe, and gives the hexes moved.
    #[inline(always)]
    pub(super) fn step_back(&mut self, seat: Seat, max: Lanes<S>) -> Lanes<S> {
        let hexes = max.min(self.hexes_left(seat)).min(self.state[seat.room()]);
        self.state[seat][HexesLeft] -= hexes;
        self.shift(seat, hexes);
        hexes
    }

    /// Carries a defender back by up to `max` hexes.
    #[inline(always)]
    pub(super) fn give_ground(&mut self, seat: Seat, max: Lanes<S>) {
        let hexes = self.step_back(seat, max);
        let distance = self.state[seat.distance()];
        self.referee.tell(hexes.above(0), |lane| Event::GivesGround {
            seat,
            hexes: hexes[lane],
            distance: distance[lane],
        });
        self.leave_holds(seat, hexes.above(0));
    }

    /// Makes a body that has moved away let go of whomever it holds.
    #[inline(always)]
    pub(super) fn leave_holds(&mut self, mover: Seat, lanes: Mask<S>) {
        if self.uses(RareRule::Effects) && lanes.any() {
            self.apart(
                #[inline(always)]
                |step| {
                    for &seat in step.versus(mover) {
                        for &hold in &step.body(seat.foe()).condition_effects.holds {
                            let stacks = step.state[step.matchup.conditions[hold].slots.stacks];
                            step.let_go(seat, lanes & stacks.above(0));
                        }
                    }
                },
            );
        }
    }
}

/// Gives the lanes in which a body is nearer to side A's end than its foe is. From the same hex,
/// each backs away towards its own side's end.
#[inline(always)]
fn is_before<S: Isa>(me: Seat, own: Lanes<S>, foes: Lanes<S>) -> Mask<S> {
    match me.side() {
        Side::A => (foes - own).at_least(0),
        Side::B => (foes - own).above(0),
    }
}
