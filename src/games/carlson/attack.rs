//! One attack: its choice, its rolls, and what comes of a hit or a miss.

use super::Stat::*;
use super::entries::Effect;
use super::harm::Blow;
use super::roll::{Modifier, Modifiers, SkillRoll, quarters_of};
use super::{Carlson, Chosen};
use crate::engine::Referee;
use crate::games::duel::{Bout, DETAIL, Event, List, NO_LONGER_HELD, STEP, apart};
use crate::simd::{Isa, Lanes, Mask};
use crate::tactics::Side;

/// What came of one roll to hit.
struct Strike<S: Isa> {
    hit: Mask<S>,
    /// It impaired the head or the torso, which calls for a stun check.
    may_stun: Mask<S>,
    /// The attacker was thrown or disarmed, and so can make no second strike.
    is_cut_short: Mask<S>,
}

impl<S: Isa, R: Referee<S, Event>> Bout<'_, Carlson, S, R> {
    #[inline(always)]
    pub(super) fn act(&mut self, me: Side, lanes: Mask<S>) {
        let is_second = self.is(me, Doubled) & self.get(me, Attacks).equals(1);
        let stance = self.spend(me, Attacks, lanes);
        let is_lost = self.take(me, Stunned, lanes).above(0);
        self.announce(is_lost, me, "{me} is stunned, and loses an attack", &[]);
        let recovers = self.take(me, Reeling, lanes & !is_lost).above(0);
        self.tell(recovers, STEP, me, "{me} has recovered from the stun", &[]);
        let attack = self.choose(me, List::ATTACK, lanes & !is_lost);
        self.announce(attack.lanes, me, "{me} uses {}", &[&attack]);
        self.set(me, Playing, lanes, attack.number);

        let is_focused = self.spend_focus(&attack);
        let takes_no_time = self.focus(&attack, is_second);
        self.arm(me, attack.has(Effect::Draws));
        self.clear_flag(me, Prone, attack.has(Effect::Rises), "{me} is up");
        self.let_go(me, attack.has(Effect::Airborne) | attack.has(Effect::Double));
        let mut worked = attack.is(|it| it.entry.skill.is_empty());
        let contests = attack.is(|it| !it.entry.against.is_empty());
        if contests.any() {
            worked = worked | apart!(self.roll_contest(&attack, contests));
        }
        if attack.is(|it| it.figures.is_blow).any() {
            worked = worked | apart!(self.make_blows(&attack, stance, is_second, is_focused));
        }
        let is_over = lanes & !takes_no_time & self.is_on();
        self.end_gain(me, is_over);
        if attack.has(Effect::Strengthens).any() {
            worked = worked | apart!(self.raise_attribute(&attack));
        }
        self.count_use(&attack, worked);
        self.set(me, Playing, lanes, 0);
        self.end_cowing(me, is_over & !attack.has(Effect::Cows));
    }

    /// Ends the focus of a fighter who does anything else. Returns the lanes where it was complete,
    /// and is spent on a strike, a kick or a weapon's blow.
    #[inline(always)]
    fn spend_focus(&mut self, attack: &Chosen<S>) -> Mask<S> {
        let me = attack.me;
        let lanes = attack.lanes & !attack.has(Effect::Focuses);
        let is_focused = lanes
            & self.has_focused(me)
            & attack.is(|it| it.figures.is_blow)
            & !(attack.has(Effect::Shout) | self.is_undefended(attack));
        self.set(me, Focus, is_focused, 0);
        self.tell(is_focused, DETAIL, me, "{me} puts the focus into this blow", &[]);
        self.lose_focus(me, lanes);
        is_focused
    }

    #[inline(always)]
    pub(super) fn lose_focus(&mut self, me: Side, lanes: Mask<S>) {
        self.clear_flag(me, Focus, lanes, "{me} loses the focus");
    }

    /// Adds a phase of focus, which takes all of the phase's attacks. Returns the lanes where the
    /// fighter needs no time to focus, and so keeps the attack.
    #[inline(always)]
    fn focus(&mut self, attack: &Chosen<S>, is_second: Mask<S>) -> Mask<S> {
        let me = attack.me;
        let lanes = attack.has(Effect::Focuses) & !is_second;
        let needed = self.fighter(me).focus_phases;
        self.add(me, Focus, lanes, 1);
        if needed > 0 {
            self.set(me, Attacks, lanes, 0);
            let template = "{me} has focused for {} of {} phases";
            self.tell(lanes, DETAIL, me, template, &[&self.get(me, Focus), &needed]);
            return self.nowhere();
        }
        self.set(me, Attacks, lanes, 1);
        self.take_focused_stance(me, lanes);
        lanes
    }

    /// Ends a fighter's hold on the foe.
    #[inline(always)]
    pub(super) fn let_go(&mut self, me: Side, lanes: Mask<S>) {
        self.clear_flag(me.other(), Held, lanes, "{foe} lets go, and {me} is no longer held");
    }

    /// Rolls the maneuver's second skill. Returns the lanes that made it or needed none.
    #[inline(always)]
    pub(super) fn roll_knack(&mut self, attack: &Chosen<S>, lanes: Mask<S>) -> Mask<S> {
        let needs = lanes & attack.is(|it| it.entry.knack.is_some());
        let knack = self.present_figure(attack.me, attack, |it| &it.knack);
        (lanes & !needs) | self.check(attack.me, needs, knack, &[], "the technique").made
    }

    /// Rolls an escape or a contest of Bravado. Returns the lanes where it was won.
    #[inline(always)]
    fn roll_contest(&mut self, attack: &Chosen<S>, lanes: Mask<S>) -> Mask<S> {
        let me = attack.me;
        let foe = me.other();
        let cows = attack.has(Effect::Cows);
        // In a contest of Bravado the second skill doubles the score. Any other maneuver must make
        // its second skill for there to be a contest at all.
        let may_try = self.roll_knack(attack, lanes);
        let is_doubled = cows & may_try & attack.is(|it| it.entry.knack.is_some());
        self.tell(is_doubled, DETAIL, me, "{me}'s score is doubled", &[]);
        let lanes = may_try | cows;
        let skill = self.present_figure(me, attack, |it| &it.skill);
        let own = self.check(me, lanes, skill + skill.when(is_doubled), &[], "the contest");
        let resistance = self.present_figure(foe, attack, |it| &it.resistance);
        let gap = own.margin - self.check(foe, lanes, resistance, &[], "the contest").margin;
        self.end_cowing(me, cows);
        for (winner, gap) in [(me, gap), (foe, -gap)] {
            let wins = gap.above(0);
            self.tell(wins, DETAIL, winner, "{me} has the better margin, by {}", &[&gap]);
            self.set(winner.other(), Cowed, cows & wins, gap);
            self.tell(cows & wins, DETAIL, winner, "{foe} is cowed by {}", &[&gap]);
        }
        self.tell(lanes & gap.equals(0), DETAIL, me, "the margins are equal", &[]);
        self.clear_flag(me, Held, gap.above(0) & attack.has(Effect::Escapes), NO_LONGER_HELD);
        gap.above(0)
    }

    /// The lanes where a technique for a held foe is made as a Strike, since the foe is free.
    #[inline(always)]
    fn is_made_as_strike(&self, attack: &Chosen<S>) -> Mask<S> {
        attack.is(|it| it.entry.strike_skill.is_some()) & !self.is(attack.me.other(), Held)
    }

    #[inline(always)]
    fn is_undefended(&self, attack: &Chosen<S>) -> Mask<S> {
        attack.has(Effect::Undefended) & !self.is_made_as_strike(attack)
    }

    /// Makes an attack's one strike or two, and then the stun check. Returns the lanes with a hit.
    #[inline(always)]
    fn make_blows(
        &mut self,
        attack: &Chosen<S>,
        stance: Lanes<S>,
        is_second: Mask<S>,
        is_focused: Mask<S>,
    ) -> Mask<S> {
        let me = attack.me;
        let foe = me.other();
        let blows = attack.is(|it| it.figures.is_blow);
        let is_defensible = !self.is_undefended(attack);
        let is_cramped = (self.is(me, Held) | self.is(foe, Held))
            & attack.is(|it| it.entry.limb.is_some())
            & is_defensible
            & self.only_if(self.fighter(me).is_long_range);
        self.clear_flag(foe, Opening, blows, "{me}'s opening has passed");
        let shared = [
            Modifier("stance", stance),
            Modifier("opening", self.take(me, Opening, blows)),
            Modifier("short range", -is_cramped.then(self.rules.cramped_penalty)),
        ];
        self.spend_missile(me, attack.has(Effect::Shoots));
        let doubles = attack.has(Effect::Double);
        self.clear_flag(me, Defenses, doubles, "{me} is left with no defence in this phase");

        let mut blow = Blow { is_focused, is_defensible, is_second_strike: false };
        let mut lanes = blows;
        let mut is_other_limb = is_second;
        let mut hits = self.all(0);
        let mut may_stun = self.nowhere();
        while lanes.any() {
            let modifiers: Modifiers<S> = &[&shared, &self.bodily_modifiers(attack, is_other_limb)];
            let strike = apart!(self.strike(attack, lanes, modifiers, blow));
            hits.count(strike.hit);
            may_stun = may_stun | strike.may_stun;
            let has_more = doubles & self.only_if(!blow.is_second_strike);
            lanes = has_more & self.is_on() & !strike.is_cut_short;
            blow = Blow { is_focused: self.nowhere(), is_second_strike: true, ..blow };
            is_other_limb = !is_other_limb;
        }
        let penalty = hits.above(1).then(self.rules.double_stun_penalty);
        self.stun_check(foe, may_stun & self.is_on(), Modifier("both strikes hit", -penalty));
        hits.above(0)
    }

    #[inline(always)]
    fn spend_missile(&mut self, me: Side, lanes: Mask<S>) {
        self.add(me, Weapons, lanes, -1);
        self.set(me, Armed, lanes, 0);
        let template = "{me} lets a missile fly, and has {} left";
        self.tell(lanes, DETAIL, me, template, &[&self.get(me, Weapons)]);
    }

    /// Makes one roll to hit, against the foe's defence.
    #[inline(always)]
    fn strike(
        &mut self,
        attack: &Chosen<S>,
        lanes: Mask<S>,
        modifiers: Modifiers<S>,
        blow: Blow<S>,
    ) -> Strike<S> {
        let me = attack.me;
        let can_defend = self.ready_defense(me.other(), lanes & blow.is_defensible);
        let evasion = self.declare_evasion(attack, can_defend);
        let defense = apart!(self.declare_defense(me.other(), List::DEFEND, can_defend));
        let dodge = [apart!(self.dodge(&defense, lanes))];

        let as_strike = self.is_made_as_strike(attack);
        let skill = self.present_figure(me, attack, |it| &it.skill);
        let score = as_strike.select(self.present_figure(me, attack, |it| &it.strike_skill), skill);
        let roll = self.check(me, lanes, score, &[modifiers[0], modifiers[1], &dodge], "a hit");
        let answer = apart!(self.block(attack, &defense, evasion.as_ref(), roll.made));
        let hit = roll.made & !answer.stops;
        self.count_use(&defense.chosen, !hit);
        self.penalize_miss(attack, roll);
        let is_thrown = self.fumble_hurl(attack, roll);
        let mut may_stun = self.nowhere();
        if hit.any() {
            let has_technique = self.check(me, hit & as_strike, skill, &[], "the technique").made;
            may_stun = apart!(self.apply_hit(attack, (hit & !as_strike) | has_technique, blow));
        }
        let throws = hit & attack.has(Effect::Hurls);
        Strike { hit, may_stun, is_cut_short: answer.cuts_short | is_thrown | throws }
    }

    /// A kick that misses gives the foe an opening, and slows its user.
    #[inline(always)]
    fn penalize_miss(&mut self, attack: &Chosen<S>, roll: SkillRoll<S>) {
        let me = attack.me;
        let missed_by = (-roll.margin).max(0);
        let quarters = attack.get(|it| it.entry.miss_quarters);
        let penalty = quarters_of(missed_by, quarters);
        let lanes = penalty.above(0);
        if !lanes.any() {
            return;
        }
        let template = "{me} is off balance by {} ({}/4 of the miss by {}, rounded up)";
        self.tell(lanes, DETAIL, me, template, &[&penalty, &quarters, &missed_by]);
        let skill = self.fighter(me).falling_skill;
        let may_recover = lanes & attack.has(Effect::Airborne);
        let recovers = self.try_skill(me, may_recover, skill, "a breakfall").made;
        let penalty = (penalty - recovers.then(skill)).max(0);
        let template = "the breakfall takes up to {} off that, and leaves {}";
        self.tell(recovers, DETAIL, me, template, &[&skill, &penalty]);
        self.set(me.other(), Opening, penalty.above(0), penalty);
        self.tell(penalty.above(0), DETAIL, me, "{foe} has an opening of {}", &[&penalty]);
        self.add(me, OffBalance, lanes, penalty);
    }

    /// Deals the damage and the other effects of a hit. Returns the lanes that need a stun check.
    #[inline(always)]
    fn apply_hit(&mut self, attack: &Chosen<S>, hit: Mask<S>, blow: Blow<S>) -> Mask<S> {
        let foe = attack.me.other();
        let force = self.present_figure(attack.me, attack, |it| &it.force);
        let hit = self.roll_knack(attack, hit);
        self.set_flag(foe, Held, hit & attack.has(Effect::Grabs), "{me} is held");
        let hurls = hit & attack.has(Effect::Hurls);
        let fells = hit & attack.has(Effect::Fells);
        self.throw(attack, foe, hurls);
        self.inflict_pain(attack, hit & attack.has(Effect::Pains), force);
        let stuns = fells | (hit & attack.has(Effect::Stuns));
        let failed = self.stun_check(foe, stuns & self.is_on(), Modifier("the technique", -force));
        self.defeat(foe, fells & failed & self.is_on(), "is felled");
        let hurts = hit & !hurls & self.is_on() & attack.is(|it| it.figures.damage_type > 0);
        self.damage(attack, foe, hurts, blow) & !fells
    }
}
