//! Playing a block of fights.

use super::counters::{ActionCounters, OfferCounters};
use super::profile::Ended;
use super::tally::{OUTCOMES, Outcome};
use super::{
    ActionResult, Attribution, Block, Contest, Counts, Ending, EndingKind, Layout, Purpose,
    Referee, Tally,
};
use crate::ai::Player;
use crate::ai::Scratch;
use crate::simd::{Dice, Isa, Lanes, Mask, Pick, WIDTH};
use crate::tactics::Side;

/// The count of a side's chances to act stops here, so that it cannot wrap within a step.
const MAX_GOES: i16 = 30_000;
const MAX_NARROW_GOES: i16 = 120;
/// A lock compares one count with a quarter of the other, so narrow lanes can tell a lock only in fights
/// of up to so many turns.
const NARROW_TURNS: i16 = MAX_NARROW_GOES / 4;

/// Something that may record one fight of a block.
pub trait Observer<Event> {
    fn record(&mut self) -> Option<&mut EventLog<Event>>;
}

/// The observer of a batch, which compiles to nothing.
pub struct NoObserver;

impl<Event> Observer<Event> for NoObserver {
    #[inline(always)]
    fn record(&mut self) -> Option<&mut EventLog<Event>> {
        None
    }
}

/// What happened in one fight, up to a limit.
pub struct EventLog<Event> {
    pub events: Vec<Event>,
    max_events: usize,
    /// These two are known only once the fight is over.
    pub winner: Outcome,
    pub turns: usize,
    is_over: bool,
}

impl<Event> EventLog<Event> {
    pub fn new(max_events: usize) -> Self {
        EventLog { events: Vec::new(), max_events, winner: None, turns: 0, is_over: false }
    }

    pub fn is_full(&self) -> bool {
        self.events.len() >= self.max_events
    }
}

impl<Event> Observer<Event> for Option<&mut EventLog<Event>> {
    fn record(&mut self) -> Option<&mut EventLog<Event>> {
        self.as_deref_mut()
    }
}

/// The description of one block: what is played, by whom, and why.
pub struct BlockSpec<'a, 'p> {
    pub layout: &'a Layout,
    pub block: Block,
    pub players: &'a [Player<'a>],
    pub purpose: Purpose<'p>,
}

/// The [`Referee`] that plays one block: it restarts each lane's fight as it ends, and counts the results.
pub struct BlockRunner<'a, 'p, S: Isa, D, O, const PLAIN: bool> {
    isa: S,
    spec: BlockSpec<'a, 'p>,
    dice: D,
    /// The observer sees only the block's last fight.
    observer: O,
    /// Each lane's fight, by its place in the block.
    fights: [u64; WIDTH],
    /// The lanes that have not yet played their share.
    counted: Mask<S>,
    /// Each side's chances to act in the fight that is being played.
    goes: [Lanes<S>; 2],
    /// In a plain matchup, the uses and hits of each menu's offers that have a fixed price and deal no damage.
    uses: Vec<OfferCounters<S, 2>>,
    /// In a plain matchup, the uses, hits, extra APs, damage and overkill of the other offers.
    results: Vec<OfferCounters<S, 5>>,
    /// The counts of a matchup that is not plain. Practice fights keep none.
    actions: Option<ActionCounters<'a, S>>,
    scratch: Scratch,
}

impl<'a, 'p, S: Isa, D: Dice<S>, O, const PLAIN: bool> BlockRunner<'a, 'p, S, D, O, PLAIN> {
    pub fn new(isa: S, spec: BlockSpec<'a, 'p>, dice: D, observer: O) -> Self {
        let BlockSpec { layout, block, .. } = spec;
        let counts_maneuvers = matches!(spec.purpose, Purpose::Results);
        let sizes = layout.attributions.iter().map(Vec::len).filter(|_| PLAIN);
        BlockRunner {
            isa,
            spec,
            goes: [Lanes::all(isa, 0); 2],
            dice,
            observer,
            fights: std::array::from_fn(|lane| lane as u64),
            counted: Mask::from_bits(isa, !(u64::MAX << block.fights.min(WIDTH as u64)) as u32),
            uses: sizes.clone().map(|size| OfferCounters::new(isa, size, 1)).collect(),
            results: sizes
                .map(|size| OfferCounters::new(isa, size, layout.largest_figure))
                .collect(),
            scratch: Scratch::new(block.seed.named("habits")),
            actions: (counts_maneuvers && !PLAIN).then(|| ActionCounters::new(isa, layout)),
        }
    }

    /// Plays each lane's share of the fights to their end, since cutting off those still running
    /// would favour short ones. A lane that has finished plays on uncounted, so that no fight's dice
    /// depend on how many fights were asked for.
    ///
    /// A replay stops as soon as its fight is over or its record is full.
    ///
    /// Narrow lanes give up at a fight that is too long for them.
    #[inline(always)]
    pub fn play<C: Contest>(mut self, contest: &C) -> Option<Tally>
    where
        O: Observer<C::Event>,
    {
        let mut tally = Tally::default();
        let block = self.spec.block;
        let max_turns = self.spec.layout.narrow_turns.min(NARROW_TURNS);
        // On the stack, each slot has a fixed address and needs no bounds check.
        let zero = Lanes::all(self.isa, 0);
        let (mut small, mut large);
        let state: &mut [Lanes<S>] = if PLAIN {
            small = [zero; Layout::PLAIN_SLOTS];
            &mut small
        } else {
            large = vec![zero; self.spec.layout.slots];
            &mut large
        };
        let mut starting = Mask::everywhere(self.isa, true);
        if !PLAIN && let Purpose::Practice { buffer, .. } = &self.spec.purpose {
            starting = buffer.resume(self.isa, state);
        }
        while self.counted.any() {
            contest.restart::<S, PLAIN>(state, starting);
            if !PLAIN && let Purpose::Practice { weakened: Some(side), .. } = self.spec.purpose {
                let percent = self.dice.roll(starting, Lanes::all(self.isa, 100));
                contest.weaken(state, starting, side, percent);
            }
            let ending = contest.step(state, &mut self);
            let finished = ending.over & self.counted;
            if !PLAIN && let Purpose::Profile(profile) = &mut self.spec.purpose {
                let turns = (ending.turn_is_over & self.counted).bits();
                let ended = Ended { turns, fights: finished.bits() };
                let Layout { gauges, clock, .. } = self.spec.layout;
                profile.end_step((gauges, *clock), state, &self.goes, ended);
            }
            let winner = ending.won[0].then(1) | ending.won[1].then(2);
            let kind = self.kind(&ending);
            if let Some((record, lane)) = self.watching(finished) {
                (record.winner, record.turns) =
                    (OUTCOMES[winner[lane] as usize], ending.turns[lane] as usize);
                record.is_over = true;
            }
            for lane in finished.lanes() {
                let (turns, winner) = (ending.turns[lane], winner[lane] as usize);
                if S::IS_NARROW && turns > max_turns {
                    return None;
                }
                let fight = block.first + self.fights[lane];
                tally.record(fight, turns as usize, winner, kind[lane] as usize);
                self.fights[lane] += WIDTH as u64;
                if self.fights[lane] >= block.fights {
                    self.counted = self.counted & Mask::from_bits(self.isa, !(1 << lane));
                }
                if !PLAIN && let Purpose::Practice { buffer, .. } = &mut self.spec.purpose {
                    buffer.end_fight(lane, OUTCOMES[winner], turns);
                }
            }
            if self.observer.record().is_some_and(|record| record.is_over || record.is_full()) {
                break;
            }
            starting = ending.over;
            if !PLAIN
                && let Purpose::Practice { buffer, .. } = &mut self.spec.purpose
                && buffer.is_full()
            {
                buffer.pause(state, starting);
                break;
            }
        }
        Some(self.finish(tally))
    }

    /// The [`EndingKind`] of each fight that has ended. The counts of chances to act start afresh there.
    #[inline(always)]
    fn kind(&mut self, ending: &Ending<S>) -> Lanes<S> {
        let [a, b] = self.goes;
        let (loser, winner) = (ending.won[0].select(b, a), ending.won[0].select(a, b));
        let is_lock = (ending.won[0] | ending.won[1])
            & loser.below(ending.turns)
            & loser.at_most(winner >> 2);
        let max = if S::IS_NARROW { MAX_NARROW_GOES } else { MAX_GOES };
        self.goes = [a.min(max).unless(ending.over), b.min(max).unless(ending.over)];
        ending.on_time.select(EndingKind::OnTime as i16, is_lock.then(EndingKind::Lock as i16))
    }

    /// The record and the lane of the watched fight, if it is now being played in one of `lanes`.
    #[inline(always)]
    fn watching<Event>(&mut self, lanes: Mask<S>) -> Option<(&mut EventLog<Event>, usize)>
    where
        O: Observer<Event>,
    {
        let record = self.observer.record()?;
        let lane = (self.spec.block.fights - 1) as usize % WIDTH;
        (self.fights[lane] == self.spec.block.fights - 1 && lanes.is_set(lane))
            .then_some((record, lane))
    }

    fn finish(self, mut tally: Tally) -> Tally {
        if !PLAIN {
            tally.rows = self.actions.map(ActionCounters::totals).unwrap_or_default();
            return tally;
        }
        tally.rows = Tally::new(self.spec.layout.rows.len()).rows;
        let counters = self.uses.into_iter().zip(self.results);
        for (attributions, (uses, results)) in self.spec.layout.attributions.iter().zip(counters) {
            let totals = uses.totals().zip(results.totals());
            for (Attribution { main, .. }, (plain, results)) in attributions[1..].iter().zip(totals)
            {
                for ((counts, plain), results) in
                    tally.rows[main.row].iter_mut().zip(plain).zip(results)
                {
                    let [uses, hits, extra_ap, damage, overkill] = results;
                    let (uses, hits) = (uses + plain[0], hits + plain[1]);
                    let (ap, chi) = (uses * main.ap as u64 + extra_ap, uses * main.chi as u64);
                    *counts = *counts + Counts { uses, hits, ap, chi, damage, overkill, stun: 0 };
                }
            }
        }
        tally
    }
}

impl<S: Isa, D: Dice<S>, Event, O: Observer<Event>, const PLAIN: bool> Referee<S, Event>
    for BlockRunner<'_, '_, S, D, O, PLAIN>
{
    const PLAIN: bool = PLAIN;

    #[inline(always)]
    fn isa(&self) -> S {
        self.isa
    }

    #[inline(always)]
    fn dice(&mut self) -> &mut impl Dice<S> {
        &mut self.dice
    }

    #[inline(always)]
    fn scripted_choice(&self, menu: usize, lanes: Mask<S>, state: &[Lanes<S>]) -> Lanes<S> {
        if let Player::Script(script) | Player::Favouring(script, _) = self.spec.players[menu] {
            return script.choose::<S, PLAIN>(self.isa, lanes, state);
        }
        Lanes::all(self.isa, 0)
    }

    #[inline(always)]
    fn choose(&mut self, menu: usize, lanes: Mask<S>, state: &[Lanes<S>]) -> Pick<S> {
        let player = self.spec.players[menu];
        let mut chosen = self.scripted_choice(menu, lanes, state);
        if S::IS_PORTABLE
            && let Purpose::Census(workload) = &mut self.spec.purpose
            && self.spec.layout.points[menu].menu.offers.len() > 1
        {
            workload.decisions += u64::from((lanes & self.counted).count());
        }
        if !PLAIN && let Purpose::Profile(profile) = &mut self.spec.purpose {
            profile.see(&self.spec.layout.gauges, state);
        }
        // Only scripts play a plain matchup.
        if !PLAIN
            && let Player::Policy(policy) | Player::Exploring(policy) | Player::Favouring(_, policy) =
                player
            && let point = &self.spec.layout.points[menu]
            && point.menu.offers.len() > 1
            && lanes.any()
        {
            let scratch = &mut self.scratch;
            chosen = match (player, &mut self.spec.purpose) {
                (Player::Exploring(_), Purpose::Practice { buffer, .. }) => {
                    policy.sample(point, lanes, state, scratch, buffer, menu)
                }
                (_, purpose) => {
                    if let Purpose::Survey(survey) = purpose {
                        survey.see(menu, lanes & self.counted, state);
                    }
                    chosen | policy.choose(point, lanes & chosen.equals(0), state, scratch)
                }
            };
        }
        Pick::new(chosen, PLAIN)
    }

    #[inline(always)]
    fn count_go(&mut self, side: Side, lanes: Mask<S>) {
        self.goes[side as usize].count(lanes);
    }

    #[inline(always)]
    fn count_busy_lanes(&mut self, lanes: Mask<S>) {
        if S::IS_PORTABLE
            && let Purpose::Census(workload) = &mut self.spec.purpose
        {
            workload.busy_lanes += u64::from((lanes & self.counted).count());
            workload.all_lanes += u64::from(self.counted.count());
        }
    }

    #[inline(always)]
    fn count_use(&mut self, menu: usize, pick: Pick<S>, hit: Mask<S>) {
        if !PLAIN {
            return self.count_action(
                menu,
                pick,
                ActionResult { hit, ..ActionResult::nothing(self.isa) },
            );
        }
        let offer = pick.index.when(self.counted);
        self.uses[menu].add(offer, [Lanes::all(self.isa, 1), hit.then(1)]);
    }

    #[inline(always)]
    fn count_action(&mut self, menu: usize, pick: Pick<S>, result: ActionResult<S>) {
        let offer = pick.index.when(self.counted);
        if PLAIN {
            let (uses, hits) = (Lanes::all(self.isa, 1), result.hit.then(1));
            self.results[menu]
                .add(offer, [uses, hits, result.extra_ap, result.damage, result.overkill]);
        } else if let Some(actions) = &mut self.actions {
            actions.add_actions(menu, offer, result);
        }
    }

    #[inline(always)]
    fn count_more(&mut self, row: usize, lanes: Mask<S>, result: ActionResult<S>) {
        if let Some(actions) = &mut self.actions
            && lanes.any()
        {
            actions.add_to_row(row, lanes & self.counted, result);
        }
    }

    #[inline(always)]
    fn tell(&mut self, lanes: Mask<S>, event: impl FnOnce(usize) -> Event) {
        if let Some((record, lane)) = self.watching(lanes)
            && !record.is_full()
        {
            record.events.push(event(lane));
        }
    }

    #[inline(always)]
    fn watched_lane(&mut self, lanes: Mask<S>) -> Option<usize> {
        self.watching::<Event>(lanes).map(|(_, lane)| lane)
    }
}
