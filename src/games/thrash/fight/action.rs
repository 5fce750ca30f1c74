//! One action: choosing it, moving, and paying for it.

use super::body::{RowTables, rare_tag, tag};
use super::state::Global::Nearest;
use super::state::Stat::{Ap, Chi, HexesLeft, Marks, Posture, Stance, Status};
use super::state::{Seat, mark, status};
use super::{Event, FightStep, RareRule, sub_step};
use crate::engine::{ActionResult, Referee};
use crate::simd::{Isa, Lanes, Mask, Pick};

/// The action, defence or reaction that each lane has chosen, with its tags looked up.
#[derive(Clone, Copy)]
pub(super) struct ChosenRow<S: Isa> {
    pub pick: Pick<S>,
    pub tags: Lanes<S>,
    pub rare_tags: Lanes<S>,
}

impl<S: Isa, R: Referee<S, Event>> FightStep<'_, S, R> {
    /// Turn 4: the body takes one action in these lanes.
    #[inline(always)]
    pub(super) fn act(&mut self, me: Seat, lanes: Mask<S>) {
        let body = self.body(me);
        let actions = &body.actions;
        self.referee.count_busy_lanes(lanes);
        self.state[Nearest] = self.state[me.distance()] - self.hexes_left(me);
        let next = self.next_action(me, lanes);
        let mut blow = self.look_up(actions, next.pick);
        let pick = blow.pick;
        let tags = blow.tags;

        let (hexes, ap) = self.travel(me, blow);
        let chi = self.price(&actions.chi, &actions.modifiers.chi, pick);
        self.spend_chi(me, chi);
        let own = &mut self.state[me];
        own[Ap] -= ap;
        own[Status] = own[Status] | (lanes & pick.index.equals(0)).then(status::HOLDING);
        if self.uses(RareRule::Switching) {
            self.state[me][Stance].set(tags.has(tag::SWITCH), body.stance.get(pick));
        }
        let state = &self.state;
        self.referee.tell(lanes, |lane| Event::Acts {
            seat: me,
            row: pick.index[lane],
            reason: next.reason(lane),
            hexes: hexes[lane],
            distance: state[me.distance()][lane],
            cost: ap[lane],
            ap_left: state[me][Ap][lane],
            chi: chi[lane],
            chi_left: state[me][Chi][lane],
        });

        let mut works = lanes;
        if self.uses(RareRule::Effects) {
            let acts = pick.index.above(0);
            let marks = self.state[me][Marks] & !(mark::PARRIED | mark::MOVED);
            let marks = marks | (next.chosen.then(mark::ACTED) | hexes.above(0).then(mark::MOVED));
            self.state[me][Marks].set(acts, marks | tags.has(tag::ATTACK).then(mark::ATTACKED));
            self.state[me][Posture] = self.state[me][Posture].unless(acts);
            works = self.begin_maneuver(me, actions, &mut blow);
            blow.tags = tags.when(works);
        }
        let attack = self.attack(me, blow, next.pressure);
        let mut result = ActionResult { extra_ap: ap - actions.ap.get(pick), ..attack.result };
        if self.uses(RareRule::Effects) {
            result.extra_chi = chi - actions.chi.get(pick);
            result.extra_ap += self.continue_chain(me, &next, works, &attack);
            result.hit = self.apply_action_outcomes(me, blow, works, &attack);
            if self.uses(RareRule::Crowd) {
                self.relay_team_combo(me, blow, &next, &attack);
            }
            self.drop_unplayable(Some(me), lanes);
        }
        self.referee.count_action(actions.menu, pick, result);
    }

    #[inline(always)]
    pub(super) fn look_up(&self, rows: &RowTables, pick: Pick<S>) -> ChosenRow<S> {
        let rare_tags =
            if self.uses(RareRule::Effects) { rows.rare_tags.get(pick) } else { self.zero() };
        ChosenRow { pick, tags: rows.tags.get(pick), rare_tags }
    }

    /// Moves as far as the action needs. Gives the hexes moved, and the action's whole cost in APs.
    #[inline(always)]
    fn travel(
        &mut self,
        me: Seat,
        ChosenRow { pick, tags, rare_tags }: ChosenRow<S>,
    ) -> (Lanes<S>, Lanes<S>) {
        sub_step!(self, {
            let body = self.body(me);
            let actions = &body.actions;
            let step_ap = body.fighter.step_ap;
            let gap = (self.state[me.distance()] - body.attack_tables.range.get(pick)).max(0);
            let mut hexes = self.step_in(me, gap.when(tags.has(tag::ATTACK | tag::APPROACH)));
            if self.uses(RareRule::Retreating) {
                hexes += self.step_back(me, tags.has(tag::RETREAT).then(self.rules.arena));
            }

            let free_hexes = self.price(&actions.hexes, &actions.modifiers.hexes, pick);
            let mut ap = self.price(&actions.ap, &actions.modifiers.ap, pick);
            if self.uses(RareRule::Effects) {
                ap = ap.max(actions.ap.get(pick).min(self.rules.min_ap));
            }
            ap += (hexes - free_hexes).max(0) * step_ap;
            let only_moves = tags.has(tag::APPROACH | tag::RETREAT);
            if only_moves.any() {
                let mut cheapest = ap;
                for run in &body.fighter.runs {
                    cheapest = cheapest.min((hexes - run.hexes).max(0) * step_ap + run.ap);
                }
                ap.set(only_moves, cheapest.max(self.rules.min_ap));
            }
            if self.uses(RareRule::Effects) {
                ap = ap.max(self.state[me][Ap].when(rare_tags.has(rare_tag::ALL_APS)));
            }
            (hexes, ap)
        })
    }

    /// The hexes that a body can still move this turn.
    #[inline(always)]
    pub(super) fn hexes_left(&self, seat: Seat) -> Lanes<S> {
        let hexes_left = self.state[seat][HexesLeft];
        if self.uses(RareRule::Effects) {
            return hexes_left.unless(self.is_in_any(&self.body(seat).condition_effects.rooted));
        }
        hexes_left
    }
}
