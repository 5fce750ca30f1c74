//! A duel in play, one fight in each lane: its state, its choices, its tallies and its replay.

use super::chosen::Chosen;
use super::compile::Offered;
use super::text::{EitherText, LaneText};
use super::{DuelGame, FightStats, List};
use crate::engine::{ActionResult, Contest, Ending, Layout, Referee, Sentence};
use crate::input::MAX_NUMBER;
use crate::simd::{Isa, Lanes, Mask, Operand, Pick};
use crate::tactics::{Side, Slot};

/// How far a line of a replay is indented: a turn, a step in it, or a detail of the step.
const HEADING: usize = 0;
pub const STEP: usize = 1;
pub const DETAIL: usize = 2;

/// The slot that holds the turn's number. Side A's stats follow it, and then side B's.
pub(super) const TURN: Slot = Slot(0);
/// Every game's state has this many slots, so that reading one needs no bounds check.
pub(super) const SLOTS: usize = 128;

#[inline(always)]
pub(super) fn slot<G: DuelGame>(side: Side, stat: usize) -> Slot {
    const { assert!(2 * G::Stat::ALL.len() < SLOTS) };
    Slot(1 + side as usize * G::Stat::ALL.len() + stat)
}

/// A compiled matchup of two fighters, which the engine plays as a [`Contest`].
pub struct Duel<G: DuelGame> {
    pub rules: G::Dials,
    pub duelists: [Duelist<G>; 2],
    pub layout: Layout,
}

/// One fighter of a [`Duel`], with each maneuver worked out against the other.
pub struct Duelist<G: DuelGame> {
    pub name: String,
    pub health: i16,
    pub fighter: G::Fighter,
    /// The offers of each [`List`]. Doing nothing is not among them.
    pub lists: Vec<Vec<Offered<G>>>,
    /// For each list, whether any of its offers costs no action.
    pub has_free_offer: Vec<bool>,
    /// The passive maneuvers, which are never chosen.
    pub always: Vec<Offered<G>>,
    /// The stats that do not start at 0.
    pub start: Vec<(G::Stat, i16)>,
    /// The tally row that is credited with the harm that the foe does to themselves.
    pub mishaps: usize,
}

impl<G: DuelGame> Duelist<G> {
    /// Whether any of its offers or passive maneuvers passes the test.
    pub fn has(&self, is_wanted: impl Fn(&Offered<G>) -> bool) -> bool {
        self.lists.iter().flatten().chain(&self.always).any(is_wanted)
    }
}

/// Something that a replay records. A rule words its own event when it calls [`Bout::tell`], so
/// there is no event without a sentence.
pub enum Event {
    Says(Sentence),
    /// A phrase of the replay's short form.
    SumsUp(Sentence),
    /// The Health that each side has lost, recorded when the fight ends.
    #[cfg(test)]
    Lost([i16; 2]),
}

pub const NO_LONGER_HELD: &str = "{me} is no longer held";

/// The steps in which both fighters act once, in each lane's own order: side A where it is first,
/// side B everywhere, and side A where it is second.
#[inline(always)]
pub fn in_order<S: Isa>(a_is_first: Mask<S>) -> [(Side, Mask<S>); 3] {
    [(Side::A, a_is_first), (Side::B, a_is_first | !a_is_first), (Side::A, !a_is_first)]
}

/// One turn of a [`Duel`] in progress. A game writes its rules as methods on this.
pub struct Bout<'a, G: DuelGame, S: Isa, R> {
    pub rules: &'a G::Dials,
    duel: &'a Duel<G>,
    state: &'a mut [Lanes<S>; SLOTS],
    pub(super) referee: &'a mut R,
}

impl<G: DuelGame> Contest for Duel<G> {
    type Event = Event;
    const HAS_PLAIN_FORM: bool = false;

    fn layout(&self) -> &Layout {
        &self.layout
    }

    fn layout_mut(&mut self) -> &mut Layout {
        &mut self.layout
    }

    #[inline(always)]
    fn restart<S: Isa, const PLAIN: bool>(&self, state: &mut [Lanes<S>], lanes: Mask<S>) {
        if !lanes.any() {
            return;
        }
        for slot in &mut state[..slot::<G>(Side::B, G::Stat::ALL.len()).0] {
            *slot = slot.unless(lanes);
        }
        for side in Side::BOTH {
            for &(stat, value) in &self.duelists[side as usize].start {
                state[slot::<G>(side, stat.number()).0].set(lanes, value);
            }
        }
    }

    #[inline(always)]
    fn weaken<S: Isa>(
        &self,
        state: &mut [Lanes<S>],
        lanes: Mask<S>,
        side: Side,
        percent: Lanes<S>,
    ) {
        let health = percent.share_of(self.duelists[side as usize].health);
        state[slot::<G>(side, G::Stat::HEALTH.number()).0].set(lanes, health);
    }

    #[inline(always)]
    fn step<S: Isa>(
        &self,
        state: &mut [Lanes<S>],
        referee: &mut impl Referee<S, Event>,
    ) -> Ending<S> {
        let state: &mut [_; SLOTS] = state.try_into().expect("the layout has this many slots");
        state[TURN.0] += 1;
        let mut bout = Bout { rules: &self.rules, duel: self, state, referee };
        bout.tell(bout.everywhere(), HEADING, Side::A, "Turn {}", &[&bout.turn()]);
        for side in Side::BOTH {
            let health = bout.get(side, G::Stat::HEALTH);
            bout.tell(bout.everywhere(), STEP, side, "{me} has Health {}", &[&health]);
        }
        G::play_turn(&mut bout);
        bout.ending()
    }

    fn narrate(&self, events: &[Event]) -> Vec<Sentence> {
        let sentence = |event: &Event| match event {
            Event::Says(sentence) => Some(sentence.clone()),
            _ => None,
        };
        events.iter().filter_map(sentence).collect()
    }

    fn narrate_briefly(&self, events: &[Event]) -> Vec<Sentence> {
        let phrase = |event: &Event| match event {
            Event::SumsUp(phrase) | Event::Says(phrase @ Sentence { depth: HEADING, .. }) => {
                Some(phrase.clone())
            }
            _ => None,
        };
        events.iter().filter_map(phrase).collect()
    }

    #[cfg(test)]
    fn losses(&self, events: &[Event]) -> [u64; 2] {
        let Some(Event::Lost(lost)) = events.last() else { panic!("the fight has not ended") };
        lost.map(|lost| lost as u64)
    }
}

impl<'a, G: DuelGame, S: Isa, R: Referee<S, Event>> Bout<'a, G, S, R> {
    /// The same value in every lane.
    #[inline(always)]
    pub fn all(&self, value: i16) -> Lanes<S> {
        Lanes::all(self.referee.isa(), value)
    }

    #[inline(always)]
    pub fn everywhere(&self) -> Mask<S> {
        self.only_if(true)
    }

    #[inline(always)]
    pub fn nowhere(&self) -> Mask<S> {
        self.only_if(false)
    }

    /// Every lane if `holds`, and otherwise none.
    #[inline(always)]
    pub fn only_if(&self, holds: bool) -> Mask<S> {
        Mask::everywhere(self.referee.isa(), holds)
    }

    #[inline(always)]
    pub fn turn(&self) -> Lanes<S> {
        self.state[TURN.0]
    }

    #[inline(always)]
    pub fn duelist(&self, side: Side) -> &'a Duelist<G> {
        &self.duel.duelists[side as usize]
    }

    #[inline(always)]
    pub fn fighter(&self, side: Side) -> &'a G::Fighter {
        &self.duelist(side).fighter
    }

    #[inline(always)]
    pub fn get(&self, side: Side, stat: G::Stat) -> Lanes<S> {
        self.state[slot::<G>(side, stat.number()).0]
    }

    /// The lanes where the stat is above 0.
    #[inline(always)]
    pub fn is(&self, side: Side, stat: G::Stat) -> Mask<S> {
        self.get(side, stat).above(0)
    }

    #[inline(always)]
    pub fn set(&mut self, side: Side, stat: G::Stat, lanes: Mask<S>, value: impl Operand<S>) {
        self.state[slot::<G>(side, stat.number()).0].set(lanes, value);
    }

    /// Adds to a stat, and keeps it within [`MAX_NUMBER`] of 0.
    #[inline(always)]
    pub fn add(&mut self, side: Side, stat: G::Stat, lanes: Mask<S>, more: impl Operand<S>) {
        self.set(side, stat, lanes, (self.get(side, stat) + more).clamp(-MAX_NUMBER, MAX_NUMBER));
    }

    /// Returns the stat in `lanes`, and resets it to 0 there. The other lanes get 0.
    #[inline(always)]
    pub fn take(&mut self, side: Side, stat: G::Stat, lanes: Mask<S>) -> Lanes<S> {
        let value = self.get(side, stat).when(lanes);
        self.set(side, stat, lanes, 0);
        value
    }

    /// The lanes where the fighter has not lost.
    #[inline(always)]
    pub fn is_in_fight(&self, side: Side) -> Mask<S> {
        self.is(side, G::Stat::HEALTH) & !self.is(side, G::Stat::BEATEN)
    }

    /// The lanes where neither fighter has lost.
    #[inline(always)]
    pub fn is_on(&self) -> Mask<S> {
        self.is_in_fight(Side::A) & self.is_in_fight(Side::B)
    }

    /// Rolls one die in each of `lanes`. The other lanes get 0.
    #[inline(always)]
    pub fn roll(&mut self, lanes: Mask<S>, sides: impl Operand<S>) -> Lanes<S> {
        if lanes.any() { self.referee.roll(lanes, sides).when(lanes) } else { self.all(0) }
    }

    /// The lanes where side A goes first. The higher initiative wins, and a coin breaks a tie.
    #[inline(always)]
    pub fn a_is_first(&mut self, [a, b]: [Lanes<S>; 2]) -> Mask<S> {
        let a_is_first = a.above(b) | self.roll(a.equals(b), 2).equals(1);
        self.tell(a_is_first, STEP, Side::A, "{me} goes first", &[]);
        self.tell(!a_is_first, STEP, Side::B, "{me} goes first", &[]);
        a_is_first
    }

    /// Runs bulky work in a function of its own, so that it is compiled once wherever it is called.
    #[inline(always)]
    pub fn apart<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        self.referee.isa().apart(
            #[inline(always)]
            || work(self),
        )
    }

    /// Asks the fighter's tactics, or the AI, to choose from a list in each of `lanes`.
    #[inline(always)]
    pub fn choose(&mut self, me: Side, list: List, lanes: Mask<S>) -> Chosen<'a, G, S> {
        if list == List::ATTACK {
            self.referee.count_go(me, lanes);
            self.referee.count_busy_lanes(lanes);
        }
        let mut number = self.all(0);
        if lanes.any() && !self.duelist(me).lists[list.0].is_empty() {
            number = self.apart(
                #[inline(always)]
                |bout| bout.referee.choose(bout.menu(me, list), lanes, bout.state).index,
            );
        }
        self.earlier_choice(me, list, number.when(lanes))
    }

    /// Looks at what a fighter's `attack` list would play, ahead of their go, and makes that choice
    /// where it is early. The AI is not asked, since most of its answers would be thrown away.
    #[inline(always)]
    pub fn choose_early(
        &mut self,
        me: Side,
        lanes: Mask<S>,
        is_early: impl Fn(&Offered<G>) -> bool,
    ) -> Chosen<'a, G, S> {
        let number = self.referee.scripted_choice(self.menu(me, List::ATTACK), lanes, self.state);
        let early = self.earlier_choice(me, List::ATTACK, number.when(lanes)).is(is_early);
        self.referee.count_go(me, early);
        self.earlier_choice(me, List::ATTACK, number.when(early))
    }

    /// Rebuilds an earlier choice from the offer numbers that a stat has kept.
    #[inline(always)]
    pub fn earlier_choice(&self, me: Side, list: List, number: Lanes<S>) -> Chosen<'a, G, S> {
        Chosen::new(me, list, number, &self.duelist(me).lists[list.0])
    }

    #[inline(always)]
    fn menu(&self, me: Side, list: List) -> usize {
        me as usize * G::LISTS.len() + list.0
    }

    /// The lanes where the rules allow the offer now.
    #[inline(always)]
    pub fn is_usable(&self, offered: &Offered<G>) -> Mask<S> {
        let isa = self.referee.isa();
        Mask::from_bits(isa, offered.usable.holds(isa, self.state))
    }

    /// Tallies a use of each chosen maneuver, with its price in actions and whether it worked.
    #[inline(always)]
    pub fn count_use(&mut self, chosen: &Chosen<G, S>, hit: Mask<S>) {
        if chosen.lanes.any() {
            let pick = Pick::new(chosen.number, false);
            let menu = self.menu(chosen.me, chosen.list);
            if chosen.list == List::DEFEND {
                let how = EitherText { lanes: hit, then: "works", otherwise: "fails" };
                self.sum_up(chosen.lanes, DETAIL, chosen.me, "{} {}", &[chosen, &how]);
            }
            self.apart(
                #[inline(always)]
                |bout| bout.referee.count_use(menu, pick, hit & chosen.lanes),
            );
        }
    }

    /// Takes Health from the chooser's foe, and credits the damage to the chosen maneuver.
    #[inline(always)]
    pub fn wound(&mut self, by: &Chosen<G, S>, amount: Lanes<S>) {
        if amount.above(0).any() {
            self.apart(
                #[inline(always)]
                |bout| {
                    by.for_each(
                        #[inline(always)]
                        |it, lanes| bout.lose_health(by.me.other(), it.row, amount.when(lanes)),
                    )
                },
            )
        }
    }

    /// Takes Health for harm that a fighter does to themselves.
    #[inline(always)]
    pub fn mishap(&mut self, victim: Side, amount: Lanes<S>) {
        self.lose_health(victim, self.duelist(victim.other()).mishaps, amount);
    }

    #[inline(always)]
    fn lose_health(&mut self, victim: Side, row: usize, amount: Lanes<S>) {
        let amount = amount.max(0);
        let health = self.get(victim, G::Stat::HEALTH);
        let damage = amount.min(health);
        let lanes = amount.above(0);
        if lanes.any() {
            self.set(victim, G::Stat::HEALTH, lanes, health - damage);
            let result = ActionResult {
                damage,
                overkill: amount - damage,
                ..ActionResult::nothing(self.referee.isa())
            };
            self.referee.count_more(row, lanes, result);
            self.tell(
                lanes,
                DETAIL,
                victim,
                "{me} goes from Health {} to {}",
                &[&health, &(health - damage)],
            );
            let phrase = "{me} takes {} and has Health {}";
            self.sum_up(lanes, DETAIL, victim, phrase, &[&damage, &(health - damage)]);
        }
    }

    /// Sets a flag, and tells the replay in the lanes where it was not set already.
    #[inline(always)]
    pub fn set_flag(&mut self, side: Side, stat: G::Stat, lanes: Mask<S>, template: &str) {
        self.tell(lanes & !self.is(side, stat), DETAIL, side, template, &[]);
        if G::CONDITIONS.iter().any(|(condition, _)| condition.number() == stat.number()) {
            self.sum_up(lanes & !self.is(side, stat), DETAIL, side, template, &[]);
        }
        self.set(side, stat, lanes, 1);
    }

    /// Clears a flag, and tells the replay in the lanes where it was set.
    #[inline(always)]
    pub fn clear_flag(&mut self, side: Side, stat: G::Stat, lanes: Mask<S>, template: &str) {
        self.tell(lanes & self.is(side, stat), DETAIL, side, template, &[]);
        self.set(side, stat, lanes, 0);
    }

    /// Takes 1 from a stat wherever it is above 0.
    #[inline(always)]
    pub fn count_down(&mut self, side: Side, stat: G::Stat) {
        self.add(side, stat, self.is(side, stat), -1);
    }

    /// Makes a fighter lose, whatever their Health. In the replay, `how` follows their name.
    #[inline(always)]
    pub fn defeat(&mut self, victim: Side, lanes: Mask<S>, how: &'static str) {
        self.set(victim, G::Stat::BEATEN, lanes, 1);
        self.tell(lanes, DETAIL, victim, "{me} {}", &[&how]);
        self.sum_up(lanes, DETAIL, victim, "{me} {}", &[&how]);
    }

    /// Whether a replay is being made of any of these lanes. In a batch this compiles to `false`.
    #[inline(always)]
    pub fn is_watched(&mut self, lanes: Mask<S>) -> bool {
        self.referee.watched_lane(lanes).is_some()
    }

    /// Adds a line to a replay of any of these lanes. In a batch this compiles to nothing.
    #[inline(always)]
    pub fn tell(
        &mut self,
        lanes: Mask<S>,
        depth: usize,
        me: Side,
        template: &str,
        figures: &[&dyn LaneText],
    ) {
        let duel = self.duel;
        self.referee.tell(lanes, |lane| {
            Event::Says(Sentence { depth, text: duel.sentence(me, template, figures, lane) })
        });
    }

    /// Adds a phrase to the replay's short form.
    #[inline(always)]
    pub fn sum_up(
        &mut self,
        lanes: Mask<S>,
        depth: usize,
        me: Side,
        template: &str,
        figures: &[&dyn LaneText],
    ) {
        let duel = self.duel;
        self.referee.tell(lanes, |lane| {
            Event::SumsUp(Sentence { depth, text: duel.sentence(me, template, figures, lane) })
        });
    }

    /// Tells of an action, or of one that is lost, in both forms of a replay.
    #[inline(always)]
    pub fn announce(
        &mut self,
        lanes: Mask<S>,
        me: Side,
        template: &str,
        figures: &[&dyn LaneText],
    ) {
        self.tell(lanes, STEP, me, template, figures);
        self.sum_up(lanes, STEP, me, template, figures);
    }

    /// Finds the fights that this turn has ended, and who won them.
    #[inline(always)]
    fn ending(&mut self) -> Ending<S> {
        let a = self.is_in_fight(Side::A);
        let b = self.is_in_fight(Side::B);
        let on_time = a & b & self.turn().equals(G::turn_limit(self.rules));
        let over = !(a & b) | on_time;
        let won = [a & !b, b & !a];
        for side in Side::BOTH {
            self.tell(won[side as usize], HEADING, side, "{me} wins", &[]);
        }
        let how = EitherText { lanes: on_time, then: "Time is up. ", otherwise: "" };
        self.tell(over & !won[0] & !won[1], HEADING, Side::A, "{}The fight is a draw", &[&how]);
        #[cfg(test)]
        {
            let lost = Side::BOTH.map(|side| {
                self.get(side, G::Stat::HEALED) - self.get(side, G::Stat::HEALTH)
                    + self.duelist(side).health
            });
            self.referee.tell(over, |lane| Event::Lost(lost.map(|lost| lost[lane])));
        }
        Ending { over, turn_is_over: self.everywhere(), won, on_time, turns: self.turn() }
    }
}
