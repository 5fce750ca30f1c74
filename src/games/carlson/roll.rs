//! The roll under a score that all rules make, its modifiers, and its working in a replay.

use super::Stat::*;
use super::entries::Limb;
use super::{Carlson, Chosen};
use crate::engine::Referee;
use crate::games::duel::{Bout, DETAIL, EitherText, Event, LaneText, MAX_FIGURE};
use crate::simd::{Divisor, Isa, Lanes, Mask};
use crate::tactics::Side;

/// The limit on a modifier, which keeps a score times a modifier within what a [`Divisor`] takes.
const MAX_MODIFIER: i16 = 100;

/// The result of a roll under a score. The margin is 0 or more where the roll was made, below 0
/// where it failed, and 0 where there was no roll.
#[derive(Clone, Copy)]
pub struct SkillRoll<S: Isa> {
    pub made: Mask<S>,
    pub margin: Lanes<S>,
}

/// One modifier to a score, with what a replay calls it.
#[derive(Clone, Copy)]
pub struct Modifier<S: Isa>(pub &'static str, pub Lanes<S>);

/// All the modifiers to a score, in the groups in which the rules find them.
pub type Modifiers<'a, S> = &'a [&'a [Modifier<S>]];

/// How a score became the number that was needed, such as `12; prone -6; -6/20 of 12 is -3`.
pub struct Working<'a, S: Isa> {
    score: Lanes<S>,
    modifiers: [Modifiers<'a, S>; 2],
    sum: Lanes<S>,
    steps: i16,
    pub result: Lanes<S>,
}

impl<S: Isa> LaneText for Working<'_, S> {
    fn in_lane(&self, lane: usize) -> String {
        let score = self.score[lane];
        let all = self.modifiers.into_iter().flatten().copied().flatten();
        let felt = all.filter(|Modifier(_, value)| value[lane] != 0);
        let named =
            Vec::from_iter(felt.map(|Modifier(name, value)| format!("{name} {:+}", value[lane])));
        if named.is_empty() {
            return format!("score {score}");
        }
        let change = self.result[lane] - score;
        let share = format!("{:+}/{} of {score} is {change:+}", self.sum[lane], self.steps);
        format!("score {score}; {}; {share}", named.join(", "))
    }
}

/// So many quarters of a value, rounded up.
#[inline(always)]
pub fn quarters_of<S: Isa>(value: Lanes<S>, quarters: Lanes<S>) -> Lanes<S> {
    (value * quarters + 3) >> 2
}

impl<S: Isa, R: Referee<S, Event>> Bout<'_, Carlson, S, R> {
    /// Applies modifiers. Each point is a fixed share of the score, and the change is rounded down.
    #[inline(always)]
    pub(super) fn modified<'m>(
        &self,
        score: Lanes<S>,
        modifiers: [Modifiers<'m, S>; 2],
    ) -> Working<'m, S> {
        let sum = self.sum_of(modifiers[0]) + self.sum_of(modifiers[1]);
        self.modified_by_sum(score, sum, modifiers)
    }

    #[inline(always)]
    fn sum_of(&self, modifiers: Modifiers<S>) -> Lanes<S> {
        let mut sum = self.all(0);
        for group in modifiers {
            for modifier in *group {
                sum += modifier.1;
            }
        }
        sum
    }

    /// Only a replay reads the `modifiers` themselves.
    #[inline(always)]
    fn modified_by_sum<'m>(
        &self,
        score: Lanes<S>,
        sum: Lanes<S>,
        modifiers: [Modifiers<'m, S>; 2],
    ) -> Working<'m, S> {
        let steps = self.rules.modifier_steps;
        let score = score.clamp(0, MAX_FIGURE);
        let change = Divisor::new(steps).divide(score * sum.max(-sum).min(MAX_MODIFIER));
        let result = sum.below(0).select(score - change, score + change).max(0);
        Working { score, modifiers, sum, steps, result }
    }

    /// The impairment and pain of head and torso, less what the fighter can ignore. Below 0, it is
    /// what they can still ignore in a limb.
    #[inline(always)]
    fn vital_impairment(&self, me: Side) -> Lanes<S> {
        let wounds = -self.get(me, Health) + self.rules.impairment_limit;
        (wounds + self.get(me, Pain) - self.get(me, Unfelt)).max(0)
            - self.fighter(me).ignored_impairment
    }

    /// The modifiers against every roll.
    #[inline(always)]
    pub(super) fn impairments(&self, me: Side) -> [Modifier<S>; 2] {
        [
            Modifier("impairment", -self.vital_impairment(me).max(0)),
            Modifier("cowed", -self.get(me, Cowed)),
        ]
    }

    /// The modifiers for a maneuver's aim, posture and limb. The better limb is used, except in the
    /// `other` lanes, which use the worse one. A disabled limb is never used.
    #[inline(always)]
    pub(super) fn bodily_modifiers(&self, chosen: &Chosen<S>, other: Mask<S>) -> [Modifier<S>; 5] {
        let me = chosen.me;
        let rules = self.rules;
        let can_ignore = (-self.vital_impairment(me)).max(0);
        let offhand = self.get(me, OffhandPenalty);
        let mut hurt = self.all(0);
        let mut is_offhand = self.nowhere();
        for limb in [Limb::Arm, Limb::Leg] {
            let lanes = chosen.is(|it| it.entry.limb == Some(limb));
            let [right, left] = limb.pair();
            let right_hurt = (self.felt(me, right) - can_ignore).max(0);
            let left_hurt = (self.felt(me, left) - can_ignore).max(0);
            let left_is_better = (left_hurt + offhand).below(right_hurt);
            let prefers_left = (left_is_better & !other) | (!left_is_better & other);
            let uses_left =
                self.is_disabled(me, right) | (prefers_left & !self.is_disabled(me, left));
            hurt.set(lanes, uses_left.select(left_hurt, right_hurt));
            is_offhand = is_offhand | (lanes & uses_left);
        }
        [
            Modifier("called shot", -chosen.is(|it| it.entry.called).then(rules.called_penalty)),
            Modifier("prone", -self.get(me, PronePenalty).when(self.is(me, Prone))),
            Modifier("held", -self.is(me, Held).then(rules.held_penalty)),
            Modifier("hurt limb", -hurt),
            Modifier("off hand", -offhand.when(is_offhand)),
        ]
    }

    /// Rolls under a modified score. The lowest face always succeeds, and the highest always fails.
    #[inline(always)]
    pub(super) fn check(
        &mut self,
        me: Side,
        lanes: Mask<S>,
        score: Lanes<S>,
        modifiers: Modifiers<S>,
        what: &str,
    ) -> SkillRoll<S> {
        if !lanes.any() {
            return SkillRoll { made: lanes, margin: self.all(0) };
        }
        // A batch passes on only the sum, so that the modifiers need not be written to memory.
        let sum = self.sum_of(modifiers);
        let modifiers = if self.is_watched(lanes) { modifiers } else { &[] };
        self.apart(
            #[inline(always)]
            |bout| {
                let impairments: Modifiers<S> = &[&bout.impairments(me)];
                let sum = sum + bout.sum_of(impairments);
                let working = bout.modified_by_sum(score, sum, [modifiers, impairments]);
                let needed = working.result;
                let face = bout.roll(lanes, bout.rules.die_sides);
                let made = lanes
                    & (face.equals(1) | (face.at_most(needed) & face.below(bout.rules.die_sides)));
                let margin = made.select((needed - face).max(0), (needed - face).min(-1));
                let verdict = EitherText { lanes: made, then: "made", otherwise: "failed" };
                bout.tell(
                    lanes,
                    DETAIL,
                    me,
                    "{me} needs {} for {}, and rolls {}: {} by {} ({})",
                    &[&needed, &what, &face, &verdict, &margin.max(-margin), &working],
                );
                SkillRoll { made, margin: margin.when(lanes) }
            },
        )
    }

    /// Rolls an optional skill. A fighter who lacks it makes no roll.
    #[inline(always)]
    pub(super) fn try_skill(
        &mut self,
        me: Side,
        lanes: Mask<S>,
        skill: i16,
        what: &str,
    ) -> SkillRoll<S> {
        self.check(me, lanes & self.only_if(skill > 0), self.all(skill), &[], what)
    }
}
