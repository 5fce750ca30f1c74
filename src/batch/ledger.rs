//! Counting what maneuvers do: for a few offers without a branch, and for any number row by row.

use super::{Account, Counts, Deed, Tally};
use crate::lanes::{Isa, Lanes, Mask, WIDTH};

/// Uses, hits and `N` other sums for each offer of one menu, apart from offer 0.
pub struct Ledger<S: Isa, const N: usize> {
    recent: Vec<Recent<S, N>>,
    totals: Vec<[Total<N>; WIDTH]>,
    period: u16,
    room: u16,
}

#[derive(Clone, Copy)]
struct Recent<S: Isa, const N: usize> {
    /// Uses in the low byte, and hits in the high.
    attempts: Lanes<S>,
    sums: [Lanes<S>; N],
}

#[derive(Clone, Copy)]
pub struct Total<const N: usize> {
    pub uses: u64,
    pub hits: u64,
    pub sums: [u64; N],
}

impl<S: Isa, const N: usize> Ledger<S, N> {
    /// No figure that is added may be negative or above `largest_figure`.
    pub fn new(isa: S, offers: usize, largest_figure: i16) -> Self {
        let period = (u16::MAX / largest_figure.max(1) as u16).min(u8::MAX.into());
        let zero = Lanes::all(isa, 0);
        Ledger {
            recent: vec![Recent { attempts: zero, sums: [zero; N] }; offers - 1],
            totals: vec![[Total { uses: 0, hits: 0, sums: [0; N] }; WIDTH]; offers - 1],
            period,
            room: period,
        }
    }

    #[inline(always)]
    pub fn add(&mut self, offer: Lanes<S>, hit: Mask<S>, figures: [Lanes<S>; N]) {
        let (mut steps_left, attempt) = (offer, hit.then(1 << 8) + 1);
        for Recent { attempts, sums } in &mut self.recent {
            steps_left -= 1;
            let lanes = steps_left.equals(0);
            *attempts += attempt.when(lanes);
            for column in 0..N {
                sums[column] += figures[column].when(lanes);
            }
        }
        self.room -= 1;
        if self.room == 0 {
            self.flush();
        }
    }

    #[cold]
    fn flush(&mut self) {
        for (recent, totals) in self.recent.iter_mut().zip(&mut self.totals) {
            for (lane, total) in totals.iter_mut().enumerate() {
                let [uses, hits] = recent.attempts[lane].to_le_bytes();
                total.uses += u64::from(uses);
                total.hits += u64::from(hits);
                for (total, sum) in total.sums.iter_mut().zip(&recent.sums) {
                    *total += u64::from(sum[lane] as u16);
                }
            }
            let zero = Lanes::new(recent.attempts.isa(), [0; WIDTH]);
            *recent = Recent { attempts: zero, sums: [zero; N] };
        }
        self.room = self.period;
    }

    /// The totals by offer from 1 on, then by lane.
    pub fn totals(mut self) -> Vec<[Total<N>; WIDTH]> {
        self.flush();
        self.totals
    }
}

/// The counts of any number of rows. Each is kept in 16-bit lanes until one of them is half full.
pub struct Daybook<S: Isa> {
    /// By row: uses, hits, APs, Chi, damage, overkill and stun.
    recent: Vec<[Lanes<S>; 7]>,
    totals: Vec<[Counts; WIDTH]>,
}

impl<S: Isa> Daybook<S> {
    pub fn new(isa: S, rows: usize) -> Self {
        Daybook { recent: vec![[Lanes::all(isa, 0); 7]; rows], totals: Tally::new(rows).rows }
    }

    #[inline(always)]
    pub fn is_kept(&self) -> bool {
        !self.recent.is_empty()
    }

    /// Adds a deed in these lanes to the rows of its account.
    #[inline(always)]
    pub fn post(&mut self, account: &Account, deed: &Deed<S>, lanes: Mask<S>) {
        let uses = lanes.then(i16::from(!account.is_sequel));
        let (hits, zero) = (uses.when(deed.hit), Lanes::all(uses.isa(), 0));
        let mut ap = (deed.extra_ap + account.main.ap).when(lanes);
        let mut chi = (deed.extra_chi + account.main.chi).when(lanes);
        for rider in &account.riders {
            let (its_ap, its_chi) = (ap.min(rider.ap.max(0)), chi.min(rider.chi.max(0)));
            (ap, chi) = (ap - its_ap, chi - its_chi);
            self.add(rider.row, [uses, hits, its_ap, its_chi, zero, zero, zero]);
        }
        let Deed { damage, overkill, stun, .. } = *deed;
        self.add(
            account.main.row,
            [uses, hits, ap, chi, damage.when(lanes), overkill.when(lanes), stun.when(lanes)],
        );
    }

    /// No figure is negative, so a sum that looks it has not yet overflowed.
    #[inline(always)]
    fn add(&mut self, row: usize, figures: [Lanes<S>; 7]) {
        let (sums, mut bits) = (&mut self.recent[row], Lanes::all(figures[0].isa(), 0));
        for column in 0..figures.len() {
            sums[column] += figures[column];
            bits = bits | sums[column];
        }
        if bits.below(0).any() {
            self.flush(row);
        }
    }

    #[cold]
    fn flush(&mut self, row: usize) {
        let sums = &mut self.recent[row];
        for (lane, counts) in self.totals[row].iter_mut().enumerate() {
            let [uses, hits, ap, chi, damage, overkill, stun] =
                sums.each_ref().map(|sum| u64::from(sum[lane] as u16));
            *counts = *counts + Counts { uses, hits, ap, chi, damage, overkill, stun };
        }
        *sums = [Lanes::new(sums[0].isa(), [0; WIDTH]); 7];
    }

    pub fn totals(mut self) -> Vec<[Counts; WIDTH]> {
        (0..self.recent.len()).for_each(|row| self.flush(row));
        self.totals
    }
}
