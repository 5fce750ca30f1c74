//! The referee of a block of fights.

use super::ledger::Ledger;
use super::tally::{OUTCOMES, Outcome};
use super::{Block, Contest, Counts, Deed, Layout, Referee, Tally};
use crate::lanes::{Dice, Isa, Lanes, Mask, Pick, WIDTH};

/// Watches one fight, or none.
pub trait Observer<Event> {
    fn record(&mut self) -> Option<&mut Record<Event>>;
}

/// The observer of a batch, which compiles to nothing.
pub struct Nobody;

impl<Event> Observer<Event> for Nobody {
    #[inline(always)]
    fn record(&mut self) -> Option<&mut Record<Event>> {
        None
    }
}

/// All that happened in one fight.
pub struct Record<Event> {
    pub events: Vec<Event>,
    pub winner: Outcome,
    pub turns: usize,
}

impl<Event> Default for Record<Event> {
    fn default() -> Self {
        Record { events: Vec::new(), winner: None, turns: 0 }
    }
}

impl<Event> Observer<Event> for &mut Record<Event> {
    fn record(&mut self) -> Option<&mut Record<Event>> {
        Some(self)
    }
}

pub struct Ring<'a, S: Isa, D, O, const PLAIN: bool> {
    isa: S,
    block: Block,
    layout: &'a Layout,
    dice: D,
    /// Sees the block's last fight.
    observer: O,
    /// How many fights each lane has still to finish.
    left: Lanes<S>,
    /// For each menu.
    uses: Vec<Ledger<S, 0>>,
    /// For each menu: extra APs, damage and overkill.
    deeds: Vec<Ledger<S, 3>>,
}

impl<'a, S: Isa, D: Dice<S>, O, const PLAIN: bool> Ring<'a, S, D, O, PLAIN> {
    pub fn new(isa: S, layout: &'a Layout, block: Block, dice: D, observer: O) -> Self {
        let sizes = layout.menus.iter().map(|menu| menu.offers.len());
        Ring {
            isa,
            block,
            layout,
            dice,
            observer,
            left: Lanes::new(isa, std::array::from_fn(|lane| block.fights_in(lane) as i16)),
            uses: sizes.clone().map(|size| Ledger::new(isa, size, layout.largest_figure)).collect(),
            deeds: sizes.map(|size| Ledger::new(isa, size, layout.largest_figure)).collect(),
        }
    }

    /// Plays each lane's share of the fights to their end, since cutting off those still running
    /// would favour short ones. A lane that has finished plays on uncounted, so that no fight's dice
    /// depend on how many fights were asked for.
    #[inline(always)]
    pub fn play<C: Contest>(mut self, contest: &C) -> Tally
    where
        O: Observer<C::Event>,
    {
        let mut tally = Tally::new(self.layout.rows.len());
        let mut next_fight: [u64; WIDTH] =
            std::array::from_fn(|lane| self.block.first + lane as u64);
        let mut state = contest.blank(self.isa);
        let mut starting = Mask::everywhere(self.isa, true);
        while self.counted().any() {
            contest.restart(&mut state, starting);
            let ending = contest.step(&mut state, &mut self);
            let finished = ending.over & self.counted();
            let winner = ending.won[0].then(1) | ending.won[1].then(2);
            for lane in finished.lanes() {
                tally.record(next_fight[lane], ending.turns[lane] as usize, winner[lane] as usize);
                next_fight[lane] += WIDTH as u64;
            }
            if let Some((record, lane)) = self.watching(finished) {
                (record.winner, record.turns) =
                    (OUTCOMES[winner[lane] as usize], ending.turns[lane] as usize);
            }
            self.left -= finished.then(1);
            starting = ending.over;
        }
        self.close_books(tally)
    }

    #[inline(always)]
    fn counted(&self) -> Mask<S> {
        self.left.above(0)
    }

    /// The record and the lane of the watched fight, if it is now being played in one of `lanes`.
    #[inline(always)]
    fn watching<Event>(&mut self, lanes: Mask<S>) -> Option<(&mut Record<Event>, usize)>
    where
        O: Observer<Event>,
    {
        let (record, lane) = (self.observer.record()?, (self.block.fights - 1) as usize % WIDTH);
        (self.left[lane] == 1 && lanes.is_set(lane)).then_some((record, lane))
    }

    fn close_books(self, mut tally: Tally) -> Tally {
        for ((menu, uses), deeds) in self.layout.menus.iter().zip(self.uses).zip(self.deeds) {
            for ((offer, plain), deeds) in
                menu.offers[1..].iter().zip(uses.totals()).zip(deeds.totals())
            {
                let Some(row) = offer.row else { continue };
                for ((counts, plain), deeds) in tally.rows[row].iter_mut().zip(plain).zip(deeds) {
                    let (uses, hits) = (plain.uses + deeds.uses, plain.hits + deeds.hits);
                    let [extra_ap, damage, overkill] = deeds.sums;
                    let (ap, chi) = (uses * offer.ap as u64 + extra_ap, uses * offer.chi as u64);
                    *counts = *counts + Counts { uses, hits, ap, chi, damage, overkill };
                }
            }
        }
        tally
    }
}

impl<S: Isa, D: Dice<S>, Event, O: Observer<Event>, const PLAIN: bool> Referee<S, Event>
    for Ring<'_, S, D, O, PLAIN>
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
    fn choose(&mut self, menu: usize, lanes: Mask<S>, state: &[Lanes<S>]) -> Pick<S> {
        Pick::new(self.layout.menus[menu].script.choose::<S, PLAIN>(self.isa, lanes, state), PLAIN)
    }

    #[inline(always)]
    fn count_use(&mut self, menu: usize, pick: Pick<S>, hit: Mask<S>) {
        let offer = pick.index.when(self.counted());
        self.uses[menu].add(offer, hit, []);
    }

    #[inline(always)]
    fn count_deed(&mut self, menu: usize, pick: Pick<S>, deed: Deed<S>) {
        let offer = pick.index.when(self.counted());
        self.deeds[menu].add(offer, deed.hit, [deed.extra_ap, deed.damage, deed.overkill]);
    }

    #[inline(always)]
    fn tell(&mut self, lanes: Mask<S>, event: impl FnOnce(usize) -> Event) {
        if let Some((record, lane)) = self.watching(lanes) {
            record.events.push(event(lane));
        }
    }
}
