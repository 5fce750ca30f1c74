//! One action: its pool, and all that it does apart from attacking.

use super::Stat::*;
use super::dice::{Base, DicePool, Term, TextOf};
use super::entries::Trait;
use super::figures::Reach;
use super::maneuver::Effect;
use super::{Chosen, Mage};
use crate::engine::Referee;
use crate::games::duel::{Bout, Count, DETAIL, Event, apart};
use crate::simd::{Divisor, Isa, Lanes, Mask};

/// An action's pool, and what the maneuver's other actions take of it.
pub struct ActionPool<S: Isa> {
    pub attempt: DicePool<S>,
    /// The dice that each of the maneuver's other actions has.
    pub other_dice: Lanes<S>,
}

/// An even share of a pool among `parts`, rounded up.
#[inline(always)]
pub fn share<S: Isa>(pool: Lanes<S>, parts: Lanes<S>) -> Lanes<S> {
    let mut sharing = parts.above(1);
    let mut dice = pool;
    while let Some((count, alike)) = sharing.take_alike(parts) {
        dice.set(alike, Divisor::new(count as i16).divide(pool.max(0) + (count as i16 - 1)));
    }
    dice
}

impl<S: Isa, R: Referee<S, Event>> Bout<'_, Mage, S, R> {
    #[inline(always)]
    pub(super) fn act(&mut self, action: &Chosen<S>) {
        let me = action.me;
        self.announce(action.lanes, me, "{me} uses {}", &[action]);
        self.set(me, Ready, action.lanes, 0);
        self.let_go(me, action.is(|it| it.figures.ends_hold));
        let cooldown = action.get(|it| it.entry.cooldown);
        self.set(me, Cooldown, cooldown.above(0), cooldown);
        let template = "{me} has a cooldown of {}";
        self.tell(cooldown.above(0), DETAIL, me, template, &[&Count(cooldown, "turn")]);
        let lanes = self.cast_first(action, action.lanes);
        let lanes = apart!(self.play_unrolled_effects(action, lanes));

        let attacks = lanes & action.is(|it| it.figures.reach != Reach::None);
        let tests = lanes & !attacks & action.is(|it| !it.entry.pool.is_empty());
        let mut worked = lanes & !(attacks | tests);
        self.spend_ammo(action, lanes & !attacks);
        if attacks.any() {
            worked = worked | apart!(self.attack(action, attacks));
        }
        if tests.any() {
            worked = worked | apart!(self.roll_non_attack(action, tests));
        }
        self.count_use(action, worked);
        self.lose_aim(me, action.lanes & !action.has(Effect::Aims));
        self.set(me, Acted, action.lanes, 1);

        let runs = lanes & action.is(|it| it.entry.runs()) & self.can_move(me) & self.is_on();
        if runs.any() {
            let run = self.fighter(me).run;
            self.advance(me, (runs & action.has(Effect::Approaches)).then(run));
            self.move_back(me, (runs & action.has(Effect::Retreats)).then(run));
        }
    }

    /// Rolls the Effect that a maneuver depends on. Returns the lanes where it can go ahead.
    #[inline(always)]
    pub(super) fn cast_first(&mut self, chosen: &Chosen<S>, lanes: Mask<S>) -> Mask<S> {
        let me = chosen.me;
        let difficulty = chosen.get(|it| it.entry.spell_difficulty);
        let casts = lanes & difficulty.above(0);
        let arete = self.all(self.fighter(me).arete);
        let roll = self.roll_rating(me, casts, "Arete for the Effect", arete, difficulty);
        let fails = casts & roll.successes.equals(0);
        self.tell(fails, DETAIL, me, "The Effect fails", &[]);
        lanes & !fails
    }

    /// Plays the effects that do not use the action's own pool. Returns the lanes where none of
    /// them failed.
    #[inline(always)]
    fn play_unrolled_effects(&mut self, action: &Chosen<S>, lanes: Mask<S>) -> Mask<S> {
        let me = action.me;
        let aims = lanes & action.has(Effect::Aims);
        self.set(me, Aim, aims, (self.get(me, Aim) + 1).min(self.fighter(me).perception));
        let aim = Count(self.get(me, Aim), "turn");
        self.tell(aims, DETAIL, me, "{me} has {} of aim", &[&aim]);
        let poises = lanes & action.has(Effect::Poises);
        self.set(me, Poised, action.lanes & !poises, 0);
        if poises.any() {
            let walks = poises & action.is(|it| it.figures.reach == Reach::None);
            self.advance(me, self.get(me, Distance).when(walks));
            self.set_flag(me, Poised, poises, "{me} is in position");
        }
        self.clear_flag(me, Prone, lanes & action.has(Effect::Rises), "{me} is up");
        self.clear_flag(me, Caught, lanes & action.has(Effect::Returns), "{me} throws it back");
        lanes & !self.recover_weapon(action, lanes) & !self.reload(action, lanes)
    }

    /// Picks up a weapon, or rolls to restring a bow. Returns the lanes where that failed.
    #[inline(always)]
    fn recover_weapon(&mut self, action: &Chosen<S>, lanes: Mask<S>) -> Mask<S> {
        let me = action.me;
        let lanes = lanes & action.has(Effect::Recovers);
        if !lanes.any() {
            return lanes;
        }
        let restrings = lanes & self.is(me, Unstrung);
        let harder = ("restringing", self.all(self.rules.restringing_penalty));
        let pool = &self.fighter(me).restringing;
        let roll = self.roll_task(me, restrings, "pool to restring", pool, harder);
        let fails = restrings & roll.successes.equals(0);
        self.tell(fails, DETAIL, me, "{me} fails to restring the bow", &[]);
        self.set_flag(me, Armed, lanes & !fails, "{me} is armed again");
        self.set(me, Dropped, lanes & !fails, 0);
        self.set(me, Unstrung, lanes & !fails, 0);
        fails
    }

    /// Loads one weapon. Returns the lanes where an untrained fighter fumbled it.
    #[inline(always)]
    fn reload(&mut self, action: &Chosen<S>, lanes: Mask<S>) -> Mask<S> {
        let me = action.me;
        let lanes = lanes & action.has(Effect::Reloads);
        if !lanes.any() {
            return lanes;
        }
        let fighter = self.fighter(me);
        let weapon = &fighter.weapon;
        let rolls = lanes & self.only_if(weapon.has(Trait::Gun) && fighter.reloading.untrained > 0);
        let no_harder = ("", self.all(0));
        let roll = self.roll_task(me, rolls, "pool to reload", &fighter.reloading, no_harder);
        let fails = rolls & roll.successes.equals(0);
        self.tell(fails, DETAIL, me, "{me} fumbles the reloading", &[]);
        let ammo = (self.get(me, Ammo) + weapon.clip).min(weapon.capacity);
        self.set(me, Ammo, lanes & !fails, ammo);
        self.tell(lanes & !fails, DETAIL, me, "{me} reloads, and has {}", &[&Count(ammo, "shot")]);
        // A master archer nocks, draws and looses in one movement.
        self.lose_aim(me, lanes & self.only_if(!weapon.has(Trait::Bow)));
        fails
    }

    /// An action's pool and difficulty, with these terms added to each. The pool is less the dice
    /// held back for a defence, and is shared among the actions that the maneuver takes.
    #[inline(always)]
    pub(super) fn action_pool(
        &mut self,
        action: &Chosen<S>,
        lanes: Mask<S>,
        more_dice: &[Term<S>],
        harder: &[Term<S>],
    ) -> ActionPool<S> {
        let me = action.me;
        let is_armed = self.is(me, Armed);
        let listed = action.get(|it| it.figures.pool.dice);
        let own = self.present_pool(action);
        // A reserve that has been used is below 0.
        let reserve = self.get(me, Reserve).unless(self.is(me, Acted));
        let held_back = reserve.max(-reserve);
        let is_split = lanes & held_back.above(0);
        let shared = is_split.select(own.min(self.get(me, SplitPool)), own);
        let left = self.after_penalties(me, shared) - held_back;
        self.set(me, SplitPool, is_split, left);

        let extra = action.get(|it| it.figures.extra_dice());
        let spared = (action.actions() - 1).max(0).min(self.get(me, ExtraActions)).when(lanes);
        self.add(me, ExtraActions, lanes, -spared);
        let template = "{me} spends {} on it";
        self.tell(spared.above(0), DETAIL, me, template, &[&Count(spared, "extra action")]);
        let parts = action.actions() - spared;
        let whole = left + extra;
        let part = share(whole, parts);
        let terms = [
            ("no weapon", own - listed),
            ("the defence's pool is smaller", shared - own),
            ("held back", -held_back),
            ("maneuver", extra),
            ("its other actions", part - whole),
            ("reading", self.take(me, Edge, lanes)),
        ];
        let traits = TextOf(action, |it| &it.figures.pool.traits);
        let base: Base<S> = (&traits, listed);
        let dice = self.add_up(me, lanes, "pool", base, &[&self.penalties(me), &terms, more_dice]);
        let shaken = self.take(me, Shaken, lanes);
        let attempt = DicePool {
            dice,
            difficulty: self.difficulty_of(action, lanes, &[&[("shaken", shaken)], harder]),
            is_specialty: (is_armed & action.is(|it| it.figures.pool.is_specialty))
                | (!is_armed & action.is(|it| it.figures.disarmed_pool.is_specialty)),
            has_willpower: self.take(me, WillpowerSpent, lanes).above(0),
        };
        let other_dice = parts.above(1).select(share(whole - part, parts - 1), whole);
        ActionPool { attempt, other_dice }
    }

    /// The dice of an action's Attribute and Ability, with or without the weapon as it now is.
    #[inline(always)]
    pub(super) fn present_pool(&self, action: &Chosen<S>) -> Lanes<S> {
        let armed = action.get(|it| it.figures.pool.dice);
        self.is(action.me, Armed).select(armed, action.get(|it| it.figures.disarmed_pool.dice))
    }

    /// Rolls an escape, a reading or a shout. Returns the lanes where it worked.
    #[inline(always)]
    fn roll_non_attack(&mut self, action: &Chosen<S>, lanes: Mask<S>) -> Mask<S> {
        let me = action.me;
        let foe = action.me.other();
        let rules = self.rules;
        let attempt = self.action_pool(action, lanes, &[], &[]).attempt;
        let own = self.roll_dice(me, lanes, attempt).successes;
        let net = (own - self.resist(action, lanes)).max(0);

        let escapes = lanes & action.has(Effect::Escapes) & self.is(me, Held);
        self.tell(escapes & net.equals(0), DETAIL, me, "{me} does not break free", &[]);
        self.let_go(foe, escapes & net.above(0));
        self.take_hold(me, escapes & net.at_least(rules.reversal_margin));

        let reads = lanes & action.has(Effect::Reads);
        self.add(me, Reads, reads, -1);
        self.set(me, Edge, reads, net);
        let template = "{me} adds {} to the next pool, and has {} left";
        self.tell(reads, DETAIL, me, template, &[&net, &Count(self.get(me, Reads), "reading")]);

        let hardens = lanes & action.has(Effect::Hardens);
        let frightens = lanes & action.has(Effect::Frightens);
        self.set_flag(me, Shouted, hardens | frightens, "{me} has used the shout");
        self.set(me, Hardened, hardens, net);
        self.set(me, HardenedTurns, hardens, rules.hardened_turns);
        let turns = Count(self.all(rules.hardened_turns), "turn");
        self.tell(hardens, DETAIL, me, "{me} has {} more Stamina for {}", &[&net, &turns]);
        let shaken = net.min(rules.most_adjustment);
        self.set(foe, Shaken, frightens, shaken);
        self.tell(frightens, DETAIL, foe, "{me} adds {} to the next difficulty", &[&shaken]);
        self.stun(foe, (frightens & net.above(self.fighter(foe).willpower)).then(1));
        lanes & net.above(0)
    }

    /// The successes with which the foe resists an action that allows that.
    #[inline(always)]
    fn resist(&mut self, action: &Chosen<S>, lanes: Mask<S>) -> Lanes<S> {
        let foe = action.me.other();
        let lanes = lanes & action.is(|it| !it.entry.against.is_empty());
        let traits = TextOf(action, |it| &it.figures.resistance.traits);
        let base: Base<S> = (&traits, action.get(|it| it.figures.resistance.dice));
        let attempt = DicePool {
            dice: self.add_up(foe, lanes, "pool to resist", base, &[&self.penalties(foe)]),
            difficulty: self.all(self.rules.difficulty),
            is_specialty: action.is(|it| it.figures.resistance.is_specialty),
            has_willpower: self.nowhere(),
        };
        self.roll_dice(foe, lanes, attempt).successes
    }
}
