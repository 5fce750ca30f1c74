//! An attack, from the defender's answer to the damage taken.

use super::body::tag;
use super::state::Scene::{Distance, Incoming, IncomingDamage, IncomingTags};
use super::state::Stat::{Ap, Chi, Health, Hurt, Rage, Stance, Status};
use super::state::{Seat, status};
use super::{Bout, Event, Rare};
use crate::batch::{Deed, Referee};
use crate::input::MOST;
use crate::lanes::{Isa, Lanes, Mask, Pick, Table};

/// How an attack was met.
struct Exchange<S: Isa> {
    answer: Pick<S>,
    works: Mask<S>,
    hit: Mask<S>,
    parried: Mask<S>,
    /// What a parry takes off the damage.
    reduction: Lanes<S>,
}

impl<S: Isa, R: Referee<S, Event>> Bout<'_, S, R> {
    /// Resolves the picks that are attacks.
    #[inline(always)]
    pub(super) fn attack(&mut self, me: Seat, pick: Pick<S>, tags: Lanes<S>) -> Deed<S> {
        let Exchange { answer, works, hit, parried, reduction } = self.defend(me, pick, tags);
        let wounds = (hit | parried) & tags.has(tag::DAMAGING);
        let rolled = self.roll_damage(me, pick, wounds);
        let taken = self.soak(me, tags, wounds, rolled, reduction);
        let damage = self.wound(me.foe(), wounds, rolled, taken);
        self.apply_effects(
            me,
            tags,
            if self.plays(Rare::ParryLetsEffectsThrough) { hit | parried } else { hit },
        );
        self.referee.count_use(self.matchup.body(me.foe()).answers.menu, answer, works);
        Deed { hit, extra_ap: Lanes::all(tags.isa(), 0), damage, overkill: taken - damage }
    }

    /// Attack 1 to 3.
    #[inline(always)]
    fn defend(&mut self, me: Seat, pick: Pick<S>, tags: Lanes<S>) -> Exchange<S> {
        let (foe, rules, attacks) = (me.foe(), self.rules, tags.has(tag::ATTACK));
        let (attacker, answers) = (self.matchup.body(me), &self.matchup.body(foe).answers);
        self.state[Incoming] = pick.index;
        self.state[IncomingTags] = tags;
        if self.plays(Rare::IncomingDamage)
            && let Some(mean) = &attacker.mean_damage
        {
            let mean = self.finish_damage(me, mean.get(pick));
            self.state[IncomingDamage] = mean.when(tags.has(tag::DAMAGING));
        }
        let answer = self.referee.choose(answers.menu, attacks, self.state.slots());
        let defended = answer.index.above(0);
        self.state[foe][Ap] -= answers.ap.get(answer);
        if self.plays(Rare::DefenseForChi) {
            self.state[foe][Chi] -= answers.chi.get(answer);
        }

        let [attack_die, defense_die] = self.referee.roll_two(defended, rules.die);
        let attack_total = attack_die + attacker.actions.roll_bonus(pick, self.stance(me));
        let defense_total = defense_die + answers.roll_bonus(answer, self.stance(foe));
        let works = defended & defense_total.above(attack_total);

        let state = &*self.state;
        self.referee.tell(attacks & !defended, |_| Event::Undefended { seat: foe });
        self.referee.tell(defended, |lane| Event::Defends {
            seat: foe,
            answer: answers.plays[answer.index[lane] as usize],
            against: attacker.actions.plays[pick.index[lane] as usize],
            ap_left: state[foe][Ap][lane],
            stances: [state[me][Stance][lane], state[foe][Stance][lane]],
            dice: [attack_die[lane], defense_die[lane]],
            totals: [attack_total[lane], defense_total[lane]],
            works: works.is_set(lane),
        });

        if self.plays(Rare::DefenseMoves) {
            let hexes = self.step_back(foe, answers.hexes.get(answer).when(works));
            let distance = self.state[Distance];
            self.referee.tell(hexes.above(0), |lane| Event::GivesGround {
                seat: foe,
                hexes: hexes[lane],
                distance: distance[lane],
            });
        }
        let parries = answers.tags.get(answer).has(tag::PARRY);
        let reduces = if self.plays(Rare::FailedParryReduces) { parries } else { parries & works };
        Exchange {
            answer,
            works,
            hit: attacks & !works,
            parried: parries & works,
            reduction: defense_total.max(0).when(reduces),
        }
    }

    #[inline(always)]
    fn stance(&self, seat: Seat) -> Option<Lanes<S>> {
        self.plays(Rare::Switching).then_some(self.state[seat][Stance])
    }

    /// Attack 4.
    #[inline(always)]
    fn roll_damage(&mut self, me: Seat, pick: Pick<S>, lanes: Mask<S>) -> Lanes<S> {
        let attacker = self.matchup.body(me);
        let mut sum =
            attacker.flat_damage.get(pick) + self.roll_die(&attacker.first_die, pick, lanes);
        for die in &attacker.more_dice {
            sum += self.roll_die(die, pick, lanes);
        }
        let (rolled, charged) = (self.finish_damage(me, sum), self.is_charged(me));
        self.referee.tell(lanes, |lane| Event::RollsDamage {
            seat: me,
            action: attacker.actions.plays[pick.index[lane] as usize],
            charged: charged.is_set(lane),
            rolled: rolled[lane],
        });
        rolled.when(lanes)
    }

    #[inline(always)]
    fn roll_die(&mut self, sides: &Table, pick: Pick<S>, lanes: Mask<S>) -> Lanes<S> {
        let sides = sides.get(pick);
        let wanted = lanes & sides.above(0);
        let face = self.referee.roll(wanted, sides);
        self.referee.tell(wanted, |lane| Event::DamageDie { face: face[lane] });
        face.when(wanted)
    }

    #[inline(always)]
    fn finish_damage(&self, me: Seat, sum: Lanes<S>) -> Lanes<S> {
        (sum + self.is_charged(me).then(self.rules.charged_damage)).max(self.rules.min_damage)
    }

    /// Attack 5. Gives the damage taken.
    #[inline(always)]
    fn soak(
        &mut self,
        me: Seat,
        tags: Lanes<S>,
        lanes: Mask<S>,
        rolled: Lanes<S>,
        parry: Lanes<S>,
    ) -> Lanes<S> {
        let soaks = lanes & !tags.has(tag::UNSOAKABLE);
        let die = self.referee.roll(soaks, self.rules.die);
        let total = (die + self.matchup.body(me.foe()).fighter.soak).max(0);
        let soaked = self.matchup.soak_divisor.divide(total).when(soaks);
        let taken = (rolled - parry - soaked).max(self.rules.soak_floor).when(lanes);
        self.referee.tell(lanes, |lane| Event::Soaks {
            seat: me.foe(),
            die: soaks.is_set(lane).then(|| die[lane]),
            rolled: rolled[lane],
            parry: parry[lane],
            soaked: soaked[lane],
            taken: taken[lane],
        });
        taken
    }

    /// Attack 6. Gives the Health removed.
    #[inline(always)]
    fn wound(&mut self, foe: Seat, lanes: Mask<S>, rolled: Lanes<S>, taken: Lanes<S>) -> Lanes<S> {
        let was_charged = self.is_charged(foe);
        let body = &mut self.state[foe];
        let removed = taken.min(body[Health]);
        body[Health] -= removed;
        body[Hurt] += removed;
        body[Rage] = (body[Rage] + rolled).min(MOST);

        let (body, charges) = (&self.state[foe], self.is_charged(foe) & !was_charged);
        self.referee.tell(lanes, |lane| Event::Wounded {
            seat: foe,
            removed: removed[lane],
            health: body[Health][lane],
            rage: body[Rage][lane],
            charges_up: charges.is_set(lane),
        });
        removed
    }

    /// Attack 7.
    #[inline(always)]
    fn apply_effects(&mut self, me: Seat, tags: Lanes<S>, lanes: Mask<S>) {
        let (foe, falls) = (me.foe(), lanes & tags.has(tag::KNOCKDOWN));
        self.state[foe][Status] = self.state[foe][Status] | falls.then(status::DOWN);
        self.referee.tell(falls, |_| Event::KnockedDown { seat: foe });
    }
}
