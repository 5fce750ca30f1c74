//! Keeping one of two dice, and critical hits. Thrash has neither, but house rules can.

use super::action::ChosenRow;
use super::body::{CheckDie, DamageDice, RowTables, rare_tag};
use super::state::Seat;
use super::{Event, FightStep};
use crate::engine::Referee;
use crate::input::MAX_NUMBER;
use crate::simd::{Isa, Lanes, Mask, Pick};

impl<S: Isa, R: Referee<S, Event>> FightStep<'_, S, R> {
    /// Gives the face that counts, where `first` has been rolled in these lanes.
    #[inline(always)]
    fn kept_face(
        &mut self,
        rows: &RowTables,
        pick: Pick<S>,
        first: Lanes<S>,
        lanes: Mask<S>,
    ) -> Lanes<S> {
        let keeps = rows.keeps.get(pick);
        let twice = lanes & !keeps.equals(0);
        let second = self.referee.roll(twice, self.rules.die);
        let kept = twice.select(keeps.above(0).select(first.max(second), first.min(second)), first);
        self.referee.tell(twice, |lane| Event::Keeps {
            faces: [first[lane], second[lane]],
            kept: kept[lane],
        });
        kept
    }

    /// Rolls the die of a check. Gives its face, and the lanes in which that is a critical hit.
    #[inline(always)]
    pub(super) fn roll_check_die(
        &mut self,
        rows: &RowTables,
        pick: Pick<S>,
        die: CheckDie,
        lanes: Mask<S>,
    ) -> (Lanes<S>, Mask<S>) {
        self.apart(
            #[inline(always)]
            |step| {
                let first = step.referee.roll(lanes, step.rules.die);
                let face = step.kept_face(rows, pick, first, lanes);
                let critical = lanes & face.at_least(die.critical_from.unwrap_or(MAX_NUMBER));
                step.referee.tell(critical, |lane| Event::Critical { face: face[lane] });
                step.referee.tell(lanes, |lane| Event::Die { face: face[lane] });
                (face, critical)
            },
        )
    }

    /// Makes the dice of an attack and of its defence into the faces that count, and gives the lanes that have
    /// a critical hit. The dice have been rolled only where the attack is `defended`.
    #[inline(always)]
    pub(super) fn settle_dice(
        &mut self,
        me: Seat,
        [blow, answer]: [ChosenRow<S>; 2],
        dice: &mut [Lanes<S>; 2],
        [attacks, defended]: [Mask<S>; 2],
    ) -> Mask<S> {
        self.apart(
            #[inline(always)]
            |step| {
                let actions = &step.body(me).actions;
                let critical_from = actions.critical_from.get(blow.pick);
                let can_be_critical = attacks & critical_from.above(0);
                let late = step.referee.roll(can_be_critical & !defended, step.rules.die);
                let face = step.kept_face(
                    actions,
                    blow.pick,
                    defended.select(dice[0], late),
                    defended | can_be_critical,
                );
                *dice = [
                    face,
                    step.kept_face(&step.body(me.foe()).answers, answer.pick, dice[1], defended),
                ];
                let critical = can_be_critical & face.at_least(critical_from);
                step.referee.tell(critical, |lane| Event::Critical { face: face[lane] });
                critical | blow.rare_tags.has(rare_tag::CRITICAL)
            },
        )
    }

    /// Adds a second roll of the damage dice to the sum, in the lanes that have a critical hit.
    #[inline(always)]
    pub(super) fn add_critical_dice(
        &mut self,
        dice: &DamageDice,
        blow: ChosenRow<S>,
        mut sum: Lanes<S>,
        lanes: Mask<S>,
    ) -> Lanes<S> {
        self.apart(
            #[inline(always)]
            |step| {
                let lanes = lanes & blow.rare_tags.has(rare_tag::CRITICAL);
                for die in [&dice.first_die].into_iter().chain(&dice.more_dice) {
                    sum.set(
                        lanes,
                        (sum + step.roll_die(die.get(blow.pick), lanes)).min(MAX_NUMBER),
                    );
                }
                sum
            },
        )
    }
}
