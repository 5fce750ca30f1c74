//! One action: choosing it, moving, and paying for it.

use super::body::tag;
use super::state::Scene::{Distance, Nearest};
use super::state::Stat::{Ap, Chi, Legs, Stance, Status};
use super::state::{Seat, status};
use super::{Bout, Event, Rare};
use crate::batch::{Deed, Referee};
use crate::lanes::{Isa, Lanes, Mask, Pick};

impl<S: Isa, R: Referee<S, Event>> Bout<'_, S, R> {
    /// Turn 4.
    #[inline(always)]
    pub(super) fn act(&mut self, me: Seat, lanes: Mask<S>) {
        let body = self.matchup.body(me);
        let actions = &body.actions;
        self.state[Nearest] = self.state[Distance] - self.state[me][Legs];
        let pick = self.referee.choose(actions.menu, lanes, self.state.slots());
        self.referee.count_go(me.side(), lanes);
        let tags = actions.tags.get(pick);

        let (hexes, ap) = self.travel(me, pick, tags);
        let chi = actions.chi.get(pick);
        let own = &mut self.state[me];
        own[Ap] -= ap;
        own[Chi] -= chi;
        own[Status] = own[Status] | (lanes & tags.equals(0)).then(status::HOLDING);
        if self.plays(Rare::Switching) {
            self.state[me][Stance].set(tags.has(tag::SWITCH), body.stance.get(pick));
        }
        let state = &*self.state;
        self.referee.tell(lanes, |lane| Event::Acts {
            seat: me,
            action: actions.plays[pick.index[lane] as usize],
            hexes: hexes[lane],
            distance: state[Distance][lane],
            cost: ap[lane],
            ap_left: state[me][Ap][lane],
            chi_left: state[me][Chi][lane],
        });

        let deed = self.attack(me, pick, tags);
        self.referee.count_deed(
            actions.menu,
            pick,
            Deed { extra_ap: ap - actions.ap.get(pick), ..deed },
        );
    }

    /// Reach: moves as far as the action needs. Gives the hexes, and the action's whole cost in APs.
    #[inline(always)]
    fn travel(&mut self, me: Seat, pick: Pick<S>, tags: Lanes<S>) -> (Lanes<S>, Lanes<S>) {
        let body = self.matchup.body(me);
        let (actions, step_ap) = (&body.actions, body.fighter.step_ap);
        let gap = (self.state[Distance] - body.range.get(pick)).max(0);
        let mut hexes = gap.min(self.state[me][Legs]).when(tags.has(tag::ATTACK | tag::APPROACH));
        self.state[Distance] -= hexes;
        self.state[me][Legs] -= hexes;
        if self.plays(Rare::Retreating) {
            hexes += self.step_back(me, tags.has(tag::RETREAT).then(self.rules.arena));
        }

        let mut ap = actions.ap.get(pick) + (hexes - actions.hexes.get(pick)).max(0) * step_ap;
        let only_moves = tags.has(tag::APPROACH | tag::RETREAT);
        if only_moves.any() {
            let mut cheapest = ap;
            for run in &body.fighter.runs {
                cheapest = cheapest.min((hexes - run.hexes).max(0) * step_ap + run.ap);
            }
            ap.set(only_moves, cheapest.max(self.rules.min_ap));
        }
        (hexes, ap)
    }

    /// Opens the distance by up to this many hexes, as legs and the arena allow. Gives how many.
    #[inline(always)]
    pub(super) fn step_back(&mut self, seat: Seat, most: Lanes<S>) -> Lanes<S> {
        let hexes = most.min(self.state[seat][Legs]).min(-self.state[Distance] + self.rules.arena);
        self.state[Distance] += hexes;
        self.state[seat][Legs] -= hexes;
        hexes
    }
}
