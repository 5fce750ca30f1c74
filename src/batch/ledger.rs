//! Counting what maneuvers do: for a few offers in 16-bit lanes, and for any number lane by lane.

use super::{Account, Counts, Deed};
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

/// Adds one lane's deed to the rows of its account.
#[inline(always)]
pub fn post<S: Isa>(rows: &mut [[Counts; WIDTH]], account: &Account, deed: &Deed<S>, lane: usize) {
    let uses = u64::from(!account.is_sequel);
    let hits = uses & u64::from(deed.hit.is_set(lane));
    let mut ap = account.main.ap + deed.extra_ap[lane];
    let mut chi = account.main.chi + deed.extra_chi[lane];
    for rider in &account.riders {
        let (its_ap, its_chi) = (rider.ap.clamp(0, ap), rider.chi.clamp(0, chi));
        (ap, chi) = (ap - its_ap, chi - its_chi);
        let counts = &mut rows[rider.row][lane];
        let (ap, chi) = (its_ap as u64, its_chi as u64);
        *counts = *counts + Counts { uses, hits, ap, chi, ..Counts::default() };
    }
    let [ap, chi, damage, overkill, stun] =
        [ap, chi, deed.damage[lane], deed.overkill[lane], deed.stun[lane]].map(|n| n as u64);
    let counts = &mut rows[account.main.row][lane];
    *counts = *counts + Counts { uses, hits, ap, chi, damage, overkill, stun };
}
