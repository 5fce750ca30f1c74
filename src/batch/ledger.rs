//! Counting by offer in 16-bit lanes, and emptying them before they can wrap.

use crate::lanes::{Isa, Lanes, WIDTH};

/// `N` running sums for each offer of one menu, apart from offer 0.
pub struct Ledger<S: Isa, const N: usize> {
    recent: Vec<[Lanes<S>; N]>,
    totals: Vec<[[u64; WIDTH]; N]>,
    period: u16,
    room: u16,
}

impl<S: Isa, const N: usize> Ledger<S, N> {
    /// No entry may be negative or above `largest_figure`.
    pub fn new(isa: S, offers: usize, largest_figure: i16) -> Self {
        let period = u16::MAX / largest_figure.max(1) as u16;
        let recent = vec![[Lanes::all(isa, 0); N]; offers - 1];
        Ledger { recent, totals: vec![[[0; WIDTH]; N]; offers - 1], period, room: period }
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
        self.room -= 1;
        if self.room == 0 {
            offer.isa().apart(
                #[inline(always)]
                || self.flush(),
            );
        }
    }

    #[inline(always)]
    fn flush(&mut self) {
        for (sum, totals) in
            self.recent.as_flattened_mut().iter_mut().zip(self.totals.as_flattened_mut())
        {
            for (total, &recent) in totals.iter_mut().zip(sum.values()) {
                *total += u64::from(recent as u16);
            }
            *sum = Lanes::all(sum.isa(), 0);
        }
        self.room = self.period;
    }

    /// The sums by offer from 1 on, then by column, then by lane.
    pub fn totals(mut self) -> Vec<[[u64; WIDTH]; N]> {
        self.flush();
        self.totals
    }
}
