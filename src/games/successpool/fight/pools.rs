//! Adding up a pool of dice and rolling it, with the working that a replay shows.

use super::Chosen;
use crate::engine::Referee;
use crate::games::duel::{Bout, Count, DETAIL, Event, LaneText, MAX_FIGURE, PoolRoll};
use crate::games::successpool::Stat::*;
use crate::games::successpool::entries::Effect;
use crate::games::successpool::{SuccessPool, Workings};
use crate::simd::{Isa, Lanes, Mask};
use crate::tactics::Side;

/// Dice that are added to a pool, or taken from it, for one reason.
#[derive(Clone, Copy)]
pub(super) struct Term<S: Isa> {
    pub label: &'static str,
    pub dice: Lanes<S>,
}

/// A pool before wounds: the dice that it starts from, where they come from, and what is added.
pub(super) struct Pool<'a, S: Isa> {
    pub source: &'a dyn LaneText,
    pub dice: Lanes<S>,
    pub terms: &'a [&'a [Term<S>]],
}

impl<S: Isa> LaneText for Term<S> {
    fn in_lane(&self, lane: usize) -> String {
        match self.dice[lane] {
            0 => String::new(),
            dice => format!(" {} {} {}", if dice < 0 { '-' } else { '+' }, self.label, dice.abs()),
        }
    }
}

impl<S: Isa> LaneText for Pool<'_, S> {
    fn in_lane(&self, lane: usize) -> String {
        let terms = self.terms.iter().copied().flatten();
        terms.fold(self.source.in_lane(lane), |sum, term| sum + &term.in_lane(lane))
    }
}

/// One of the [`Workings`] of what each lane chose.
pub(super) struct WorkingOf<'a, 'b, S: Isa>(pub &'a Chosen<'b, S>, pub fn(&Workings) -> &str);

impl<S: Isa> LaneText for WorkingOf<'_, '_, S> {
    fn in_lane(&self, lane: usize) -> String {
        let WorkingOf(chosen, working) = self;
        chosen.offer_in(lane).map_or("", |it| working(&it.figures.workings)).to_owned()
    }
}

/// A figure of the sheet, with its name.
struct Trait(&'static str, i16);

impl LaneText for Trait {
    fn in_lane(&self, _: usize) -> String {
        format!("{} {}", self.0, self.1)
    }
}

impl<S: Isa, R: Referee<S, Event>> Bout<'_, SuccessPool, S, R> {
    /// The dice that being held takes from a maneuver in the `hampered` lanes.
    #[inline(always)]
    pub(super) fn held_penalty(&self, chosen: &Chosen<S>, hampered: Mask<S>) -> Term<S> {
        let lanes = hampered & !chosen.has(Effect::InClinch) & self.is(chosen.me, Held);
        Term { label: "held", dice: lanes.then(-self.rules.grappled_penalty) }
    }

    /// The dice that a foe who is kicking loses against a sweep or a trip.
    #[inline(always)]
    pub(super) fn kicking_penalty(&self, attack: &Chosen<S>) -> Term<S> {
        let foe = attack.me.other();
        let lanes = (attack.has(Effect::CatchesKicks) & self.is(foe, Kicking))
            | (attack.has(Effect::CatchesLowKicks) & self.is(foe, KickingLow));
        Term { label: "kicking", dice: lanes.then(-self.rules.kicking_penalty) }
    }

    /// Adds dice to the fighter's next maneuver, or takes them from it.
    #[inline(always)]
    pub(super) fn add_edge(&mut self, me: Side, dice: Lanes<S>) {
        let lanes = !dice.equals(0);
        self.add(me, Edge, lanes, dice);
        let sentence = "{me} has an edge of {} on their next maneuver";
        self.tell(lanes, DETAIL, me, sentence, &[&Count(self.get(me, Edge), "die")]);
    }

    /// Rolls an attack or a defence, which uses up the fighter's edge.
    #[inline(always)]
    pub(super) fn roll_maneuver(
        &mut self,
        chosen: &Chosen<S>,
        lanes: Mask<S>,
        terms: &[Term<S>],
        target: Lanes<S>,
    ) -> PoolRoll<S> {
        let me = chosen.me;
        let of_any_maneuver = [
            Term { label: "prone", dice: self.is(me, Prone).then(-self.rules.prone_penalty) },
            Term { label: "dizzy", dice: -self.get(me, Dizzy) },
            Term { label: "edge", dice: self.take(me, Edge, lanes) },
        ];
        let pool = Pool {
            source: &WorkingOf(chosen, |it| &it.dice),
            dice: chosen.get(|it| it.figures.dice),
            terms: &[terms, &of_any_maneuver],
        };
        self.roll_dice(me, lanes, &pool, target)
    }

    /// Rolls a figure of the sheet at the usual target, and returns its successes.
    #[inline(always)]
    pub(super) fn roll_trait(
        &mut self,
        me: Side,
        lanes: Mask<S>,
        name: &'static str,
        dice: i16,
    ) -> Lanes<S> {
        let pool = Pool { source: &Trait(name, dice), dice: self.all(dice), terms: &[] };
        self.roll_dice(me, lanes, &pool, self.all(self.rules.target)).hits
    }

    /// Rolls a pool, less the dice that wounds take.
    #[inline(always)]
    pub(super) fn roll_dice(
        &mut self,
        me: Side,
        lanes: Mask<S>,
        pool: &Pool<S>,
        target: Lanes<S>,
    ) -> PoolRoll<S> {
        self.apart(
            #[inline(always)]
            |bout| {
                let mut wounds = Term { label: "wounds", dice: bout.all(0) };
                for &mark in &bout.fighter(me).wound_thresholds {
                    wounds.dice -= bout.get(me, Health).at_most(mark).then(1);
                }
                let mut dice = pool.dice + wounds.dice;
                for &terms in pool.terms {
                    for term in terms {
                        dice += term.dice;
                    }
                }
                bout.tell(lanes, DETAIL, me, "{me}'s pool: {}{} = {}", &[pool, &wounds, &dice]);
                // Feints can add up without end, and successes times a rating must fit in a lane.
                let is_too_large = lanes & dice.above(MAX_FIGURE);
                bout.tell(is_too_large, DETAIL, me, "A pool has at most {} dice", &[&MAX_FIGURE]);
                let rolled =
                    bout.roll_pool(lanes, dice.min(MAX_FIGURE), bout.rules.die_sides, target);
                let sentence = "{me} rolls {} at target {}, and scores {}";
                bout.tell(lanes, DETAIL, me, sentence, &[&rolled.faces, &target, &rolled.hits]);
                rolled
            },
        )
    }
}
