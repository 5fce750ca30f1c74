//! Rolling a pool, and the working that a replay shows for each figure.

use super::Stat::*;
use super::pool::Pool;
use super::{Chosen, Mage};
use crate::engine::Referee;
use crate::games::duel::{Bout, Count, DETAIL, EitherText, Event, LaneText, Offered};
use crate::simd::{Isa, Lanes, Mask, Pick};
use crate::tactics::Side;

/// A dice pool that is ready to roll.
#[derive(Clone, Copy)]
pub struct DicePool<S: Isa> {
    pub dice: Lanes<S>,
    pub difficulty: Lanes<S>,
    pub is_specialty: Mask<S>,
    /// The lanes where a point of Willpower buys a success.
    pub has_willpower: Mask<S>,
}

/// The result of rolling a [`DicePool`].
#[derive(Clone, Copy)]
pub struct RollResult<S: Isa> {
    pub successes: Lanes<S>,
    pub botch: Mask<S>,
}

/// Something that is added to a figure, and the words for it.
pub type Term<S> = (&'static str, Lanes<S>);

/// The figure that a sum starts from, and the words for it.
pub type Base<'a, S> = (&'a dyn LaneText, Lanes<S>);

/// A sum as a replay shows it: `6 (dexterity + brawl) - 1 (wounds) = 5`.
struct Working<'a, S: Isa> {
    base: Base<'a, S>,
    terms: &'a [&'a [Term<S>]],
    total: Lanes<S>,
}

impl<S: Isa> LaneText for Working<'_, S> {
    fn in_lane(&self, lane: usize) -> String {
        let (name, base) = self.base;
        let mut added = String::new();
        for (name, value) in self.terms.concat().iter().filter(|(_, value)| value[lane] != 0) {
            let sign = if value[lane] < 0 { '-' } else { '+' };
            added += &format!(" {sign} {} ({name})", value[lane].abs());
        }
        if !added.is_empty() {
            added += &format!(" = {}", self.total[lane]);
        }
        format!("{} ({}){added}", base[lane], name.in_lane(lane))
    }
}

/// A text that belongs to the offer that each lane chose.
pub struct TextOf<'a, S: Isa>(pub &'a Chosen<'a, S>, pub fn(&Offered<Mage>) -> &str);

impl<S: Isa> LaneText for TextOf<'_, S> {
    fn in_lane(&self, lane: usize) -> String {
        let TextOf(chosen, text) = self;
        chosen.offer_in(lane).map_or("", text).to_owned()
    }
}

impl<S: Isa, R: Referee<S, Event>> Bout<'_, Mage, S, R> {
    /// Adds up one of a fighter's figures, and shows the working in a replay.
    #[inline(always)]
    pub(super) fn add_up(
        &mut self,
        me: Side,
        lanes: Mask<S>,
        figure: &'static str,
        base: Base<S>,
        terms: &[&[Term<S>]],
    ) -> Lanes<S> {
        let mut total = base.1;
        for &group in terms {
            for &(_, value) in group {
                total += value;
            }
        }
        self.tell(
            lanes,
            DETAIL,
            me,
            "{me}'s {} is {}",
            &[&figure, &Working { base, terms, total }],
        );
        total
    }

    /// The dice that wounds and blindness take from a pool.
    #[inline(always)]
    pub(super) fn penalties(&self, me: Side) -> [Term<S>; 2] {
        let unhurt = self.rules.wound_penalties.len() as i16 + 1;
        let health = Pick::new(self.get(me, Health).min(unhurt), false);
        let wounds = self.fighter(me).wound_dice.get(health);
        [("wounds", wounds), ("blinded", self.is(me, Blind).then(-self.rules.blind_dice))]
    }

    /// What wounds and blindness leave of so many dice.
    #[inline(always)]
    pub(super) fn after_penalties(&self, me: Side, dice: Lanes<S>) -> Lanes<S> {
        let [(_, wounds), (_, blinded)] = self.penalties(me);
        dice + wounds + blinded
    }

    /// The listed difficulty of a maneuver, with what training and these terms add.
    #[inline(always)]
    pub(super) fn difficulty_of(
        &mut self,
        chosen: &Chosen<S>,
        lanes: Mask<S>,
        terms: &[&[Term<S>]; 2],
    ) -> Lanes<S> {
        let listed = chosen.get(|it| it.figures.listed_difficulty);
        let untrained = chosen.get(|it| it.figures.pool.untrained);
        let eased = chosen.get(|it| it.figures.difficulty) - listed - untrained;
        let training = [("untrained", untrained), ("discipline", eased)];
        self.add_up(
            chosen.me,
            lanes,
            "difficulty",
            (chosen, listed),
            &[&training, terms[0], terms[1]],
        )
    }

    /// Rolls a pool. Each 1 cancels a success, and a roll with a 1 and no success is a botch.
    #[inline(always)]
    pub(super) fn roll_dice(
        &mut self,
        me: Side,
        lanes: Mask<S>,
        attempt: DicePool<S>,
    ) -> RollResult<S> {
        if !lanes.any() {
            return RollResult { successes: self.all(0), botch: lanes };
        }
        self.apart(
            #[inline(always)]
            |bout| {
                let DicePool { dice, difficulty, is_specialty, has_willpower } = attempt;
                let rules = bout.rules;
                let difficulty = difficulty.max(rules.least_difficulty).min(rules.die_sides);
                let pool = bout.roll_pool(lanes, dice, rules.die_sides, difficulty);
                let doubled = pool.top_faces.when(is_specialty);
                let cancelled = pool.ones.min(pool.hits + doubled);
                let bought = (lanes & has_willpower).then(1);
                let successes = pool.hits + doubled - cancelled + bought;
                let botch = pool.ones.above(0) & pool.hits.equals(0) & !has_willpower;
                let terms = [("specialty", doubled), ("ones", -cancelled), ("Willpower", bought)];
                let working =
                    Working { base: (&"successes", pool.hits), terms: &[&terms], total: successes };
                let how = EitherText { lanes: botch, then: ": a botch", otherwise: "" };
                let template = "{me} rolls {} at {} {}, and scores {}{}";
                bout.tell(
                    lanes,
                    DETAIL,
                    me,
                    template,
                    &[&Count(dice.max(0), "die"), &difficulty, &pool.faces, &working, &how],
                );
                RollResult { successes, botch }
            },
        )
    }

    /// Rolls a rating, which wounds do not lower. `purpose` says what for, as in "Stamina against
    /// a stun".
    #[inline(always)]
    pub(super) fn roll_rating(
        &mut self,
        me: Side,
        lanes: Mask<S>,
        purpose: &'static str,
        dice: Lanes<S>,
        difficulty: Lanes<S>,
    ) -> RollResult<S> {
        self.tell(lanes, DETAIL, me, "{me} tests {}", &[&purpose]);
        let nowhere = self.nowhere();
        let attempt = DicePool { dice, difficulty, is_specialty: nowhere, has_willpower: nowhere };
        self.roll_dice(me, lanes, attempt)
    }

    /// Rolls one of the pools that the dials give, at the usual difficulty and `harder`. `figure`
    /// names it, as in "pool to get up".
    #[inline(always)]
    pub(super) fn roll_task(
        &mut self,
        me: Side,
        lanes: Mask<S>,
        figure: &'static str,
        pool: &Pool,
        harder: Term<S>,
    ) -> RollResult<S> {
        if !lanes.any() {
            return RollResult { successes: self.all(0), botch: lanes };
        }
        self.apart(
            #[inline(always)]
            |bout| {
                let base: Base<S> = (&pool.traits, bout.all(pool.dice));
                let dice = bout.add_up(me, lanes, figure, base, &[&bout.penalties(me)]);
                let usual: Base<S> = (&"usual", bout.all(bout.rules.difficulty));
                let terms = [("untrained", bout.all(pool.untrained)), harder];
                let attempt = DicePool {
                    dice,
                    difficulty: bout.add_up(me, lanes, "difficulty", usual, &[&terms]),
                    is_specialty: bout.only_if(pool.is_specialty),
                    has_willpower: bout.nowhere(),
                };
                bout.roll_dice(me, lanes, attempt)
            },
        )
    }

    /// Makes the roll that follows a lock or a counter, with the maneuver's whole pool.
    #[inline(always)]
    pub(super) fn roll_second(&mut self, chosen: &Chosen<S>, lanes: Mask<S>) -> Lanes<S> {
        if !lanes.any() {
            return self.all(0);
        }
        let me = chosen.me;
        let traits = TextOf(chosen, |it| &it.figures.pool.traits);
        let base: Base<S> = (&traits, chosen.get(|it| it.figures.pool.dice));
        let extra = [("maneuver", chosen.get(|it| it.figures.extra_dice()))];
        let attempt = DicePool {
            dice: self.add_up(me, lanes, "second pool", base, &[&self.penalties(me), &extra]),
            difficulty: chosen.get(|it| it.figures.second_difficulty),
            is_specialty: chosen.is(|it| it.figures.pool.is_specialty),
            has_willpower: self.nowhere(),
        };
        self.roll_dice(me, lanes, attempt).successes
    }
}
