//! Counting what maneuvers do: for a few offers without a branch, and for any number one at a time.

use super::{ActionResult, Attribution, Counts, Layout, RowCost, Tally};
use crate::simd::{Isa, Lanes, Mask, WIDTH};

/// `N` sums for each offer of a short menu but the first, kept without a branch.
///
/// Sums are added in the narrowest lanes, and carried into wider ones before they can overflow.
pub struct OfferCounters<S: Isa, const N: usize> {
    /// These three are read as unsigned, and each is emptied into the next.
    recent: Vec<[Lanes<S>; N]>,
    older: Vec<[Lanes<S::Set>; N]>,
    totals: Vec<[[u64; WIDTH]; N]>,
    /// How many additions `recent` can take when it is empty.
    period: u16,
    /// How many more additions `recent` can take, and how many more flushes `older` can.
    recent_room: u16,
    older_room: u16,
}

impl<S: Isa, const N: usize> OfferCounters<S, N> {
    const MAX: u16 = 2 * S::MAX as u16 + 1;

    /// No figure that is added may be negative or above `largest_figure`.
    pub fn new(isa: S, offers: usize, largest_figure: i16) -> Self {
        let period = Self::MAX / largest_figure as u16;
        OfferCounters {
            recent: vec![[Lanes::all(isa, 0); N]; offers - 1],
            older: vec![[Lanes::all(isa.set(), 0); N]; offers - 1],
            totals: vec![[[0; WIDTH]; N]; offers - 1],
            period,
            recent_room: period,
            older_room: u16::MAX / Self::MAX,
        }
    }

    #[inline(always)]
    pub fn add(&mut self, offer: Lanes<S>, figures: [Lanes<S>; N]) {
        let mut steps_left = offer;
        for sums in &mut self.recent {
            steps_left -= 1;
            let lanes = steps_left.equals(0);
            for column in 0..N {
                sums[column] += figures[column].when(lanes);
            }
        }
        self.recent_room -= 1;
        if self.recent_room == 0 {
            offer.isa().apart(
                #[inline(always)]
                || self.flush(),
            );
        }
    }

    #[inline(always)]
    fn flush(&mut self) {
        let recent = self.recent.as_flattened_mut();
        for (sums, older) in recent.iter_mut().zip(self.older.as_flattened_mut()) {
            *older += sums.widen() & Self::MAX as i16;
            *sums = Lanes::all(sums.isa(), 0);
        }
        self.recent_room = self.period;
        self.older_room -= 1;
        if self.older_room == 0 {
            self.flush_older();
        }
    }

    #[cold]
    fn flush_older(&mut self) {
        let older = self.older.as_flattened_mut();
        for (sums, totals) in older.iter_mut().zip(self.totals.as_flattened_mut()) {
            for (lane, total) in totals.iter_mut().enumerate() {
                *total += u64::from(sums[lane] as u16);
            }
            *sums = Lanes::new(sums.isa(), [0; WIDTH]);
        }
        self.older_room = u16::MAX / Self::MAX;
    }

    /// Gives the sums of each offer but offer 0, lane by lane.
    pub fn totals(mut self) -> impl Iterator<Item = [[u64; N]; WIDTH]> {
        self.flush();
        self.flush_older();
        let by_lane = |sums: [[u64; WIDTH]; N]| std::array::from_fn(|lane| sums.map(|it| it[lane]));
        self.totals.into_iter().map(by_lane)
    }
}

/// The counts of any number of actions, kept in 16-bit lanes until they might overflow. Their list
/// prices and their riders are added only then.
pub struct ActionCounters<'a, S: Isa> {
    layout: &'a Layout,
    /// An entry for each row of the tally, and then for each attribution of each menu.
    recent: Vec<ActionSums<S>>,
    /// Where each menu's entries start.
    first_entries: Vec<usize>,
    /// No sum in a lane is further from 0 than this.
    bound: Lanes<S>,
    totals: Vec<[Counts; WIDTH]>,
}

/// The sums of some [`ActionResult`]s.
#[derive(Clone, Copy)]
struct ActionSums<S: Isa> {
    uses: Lanes<S>,
    hits: Lanes<S>,
    extra_ap: Lanes<S>,
    damage: Lanes<S>,
    overkill: Lanes<S>,
    extra_chi: Lanes<S>,
    stun: Lanes<S>,
}

impl<S: Isa> ActionSums<S> {
    fn all(it: Lanes<S>) -> Self {
        ActionSums {
            uses: it,
            hits: it,
            extra_ap: it,
            damage: it,
            overkill: it,
            extra_chi: it,
            stun: it,
        }
    }

    #[inline(always)]
    fn add(&mut self, result: &ActionResult<S>, lanes: Mask<S>, has_rare_figures: bool) {
        self.uses.count(lanes);
        self.hits.count(lanes & result.hit);
        self.extra_ap += result.extra_ap.when(lanes);
        self.damage += result.damage.when(lanes);
        self.overkill += result.overkill.when(lanes);
        if has_rare_figures {
            self.extra_chi += result.extra_chi.when(lanes);
            self.stun += result.stun.when(lanes);
        }
    }
}

impl<'a, S: Isa> ActionCounters<'a, S> {
    pub fn new(isa: S, layout: &'a Layout) -> Self {
        let mut entries = layout.rows.len();
        let first_entry = |attributions: &Vec<Attribution>| {
            entries += attributions.len();
            entries - attributions.len()
        };
        let zero = Lanes::all(isa, 0);
        ActionCounters {
            layout,
            first_entries: layout.attributions.iter().map(first_entry).collect(),
            recent: vec![ActionSums::all(zero); entries],
            bound: zero,
            totals: Tally::new(layout.rows.len()).rows,
        }
    }

    /// Counts the action of each lane, by its number among a menu's. Action 0 is not counted.
    #[inline(always)]
    pub fn add_actions(&mut self, menu: usize, actions: Lanes<S>, result: ActionResult<S>) {
        let mut left = actions.above(0);
        let has_rare_figures = self.make_room(left, &result);
        let recent = &mut self.recent[self.first_entries[menu]..];
        while let Some((action, lanes)) = left.take_alike(actions) {
            recent[action].add(&result, lanes, has_rare_figures);
        }
    }

    /// Adds to a row without counting a use.
    #[inline(always)]
    pub fn add_to_row(&mut self, row: usize, lanes: Mask<S>, result: ActionResult<S>) {
        let has_rare_figures = self.make_room(lanes, &result);
        self.recent[row].add(&result, lanes, has_rare_figures);
    }

    /// Empties the sums if this result could overflow one. Tells whether it has any stun or extra Chi.
    #[inline(always)]
    fn make_room(&mut self, lanes: Mask<S>, result: &ActionResult<S>) -> bool {
        let ActionResult { extra_ap, extra_chi, damage, overkill, stun, .. } = *result;
        let rare = extra_chi.max(-extra_chi).max(stun).when(lanes);
        let largest =
            extra_ap.max(-extra_ap).max(damage).max(overkill).max(rare).max(1).when(lanes);
        self.bound = self.bound.saturating_add(largest);
        if self.bound.equals(S::MAX).any() {
            self.bound = largest;
            self.flush();
        }
        rare.above(0).any()
    }

    #[cold]
    fn flush(&mut self) {
        let of_row = |row| Attribution {
            main: RowCost { row, ..RowCost::default() },
            is_sequel: true,
            riders: Vec::new(),
        };
        let of_rows = Vec::from_iter((0..self.totals.len()).map(of_row));
        let attributions = of_rows.iter().chain(self.layout.attributions.iter().flatten());
        for (sums, Attribution { main, is_sequel, riders }) in
            self.recent.iter_mut().zip(attributions)
        {
            if (0..WIDTH).all(|lane| sums.uses[lane] == 0) {
                continue;
            }
            for lane in 0..WIDTH {
                let price = |listed: i16, extra: Lanes<S>| {
                    (i64::from(sums.uses[lane]) * i64::from(listed) + i64::from(extra[lane])) as u64
                };
                let of_use = |it: Lanes<S>| if *is_sequel { 0 } else { it[lane] as u64 };
                let used = Counts {
                    uses: of_use(sums.uses),
                    hits: of_use(sums.hits),
                    ..Counts::default()
                };
                let whole = Counts {
                    ap: price(main.ap, sums.extra_ap),
                    chi: price(main.chi, sums.extra_chi),
                    damage: sums.damage[lane] as u64,
                    overkill: sums.overkill[lane] as u64,
                    stun: sums.stun[lane] as u64,
                    ..used
                };
                for (row, counts) in riders.iter().map(|&it| (it, used)).chain([(main.row, whole)])
                {
                    self.totals[row][lane] = self.totals[row][lane] + counts;
                }
            }
            *sums = ActionSums::all(Lanes::new(sums.uses.isa(), [0; WIDTH]));
        }
    }

    pub fn totals(mut self) -> Vec<[Counts; WIDTH]> {
        self.flush();
        self.totals
    }
}
