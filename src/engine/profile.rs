//! The course of some fights, turn by turn: the conditions that each side is in, and its Health.

use crate::simd::{Isa, Lanes, WIDTH, lanes_in};
use crate::tactics::{Predicate, Slot};

/// Health is followed for at most so many turns.
const MAX_TURNS: usize = 60;

/// What a profile watches of one side.
#[derive(Default)]
pub struct Gauges {
    /// Each state that the side can be in, such as down or held, with its name.
    pub conditions: Vec<(String, Predicate)>,
    pub health: Gauge,
    /// The other stocks of which some may be left at the end, such as Chi.
    pub reserves: Vec<Gauge>,
}

/// A stock that a side's fighters have between them.
#[derive(Default)]
pub struct Gauge {
    pub name: &'static str,
    pub slots: Vec<Slot>,
    /// What they start with.
    pub full: i64,
}

impl Gauge {
    fn read<S: Isa>(&self, state: &[Lanes<S>], lane: usize) -> i64 {
        self.slots.iter().map(|slot| i64::from(state[slot.0][lane].max(0))).sum()
    }
}

/// One side's totals over some fights. Its counts of turns are by lane, since lanes are independent samples.
pub struct SideTotals {
    pub turns_with_a_go: [u64; WIDTH],
    pub turns_in_condition: Vec<[u64; WIDTH]>,
    /// The Health at the end of each turn. A fight that is over counts with its final Health.
    pub health_by_turn: [i64; MAX_TURNS],
    pub reserves_left: Vec<i64>,
    /// For each condition, a bit for each lane that has been seen in it in this turn.
    seen: Vec<u32>,
    /// The chances to act that each lane's fight had given before this turn.
    goes_before: [i16; WIDTH],
}

/// The totals of both sides.
pub struct Profile {
    pub turns: [u64; WIDTH],
    pub sides: [SideTotals; 2],
}

/// What a step has ended, as a bit for each lane.
#[derive(Clone, Copy)]
pub(super) struct Ended {
    pub turns: u32,
    pub fights: u32,
}

impl Profile {
    pub fn new(gauges: &[Gauges; 2]) -> Profile {
        let of_side = |gauges: &Gauges| SideTotals {
            turns_with_a_go: [0; WIDTH],
            turns_in_condition: vec![[0; WIDTH]; gauges.conditions.len()],
            health_by_turn: [0; MAX_TURNS],
            reserves_left: vec![0; gauges.reserves.len()],
            seen: vec![0; gauges.conditions.len()],
            goes_before: [0; WIDTH],
        };
        Profile { turns: [0; WIDTH], sides: gauges.each_ref().map(of_side) }
    }

    /// Notes the conditions that hold now. It is called at every choice, since a condition can begin and
    /// end within one step.
    #[inline(never)]
    pub(super) fn see<S: Isa>(&mut self, gauges: &[Gauges; 2], state: &[Lanes<S>]) {
        for (totals, gauges) in self.sides.iter_mut().zip(gauges) {
            for (seen, (_, test)) in totals.seen.iter_mut().zip(&gauges.conditions) {
                *seen |= test.holds(state[0].isa(), state);
            }
        }
    }

    /// Counts the turns and the fights that have ended. `goes` are each side's chances to act so far.
    #[inline(never)]
    pub(super) fn end_step<S: Isa>(
        &mut self,
        (gauges, clock): (&[Gauges; 2], Slot),
        state: &[Lanes<S>],
        goes: &[Lanes<S>; 2],
        ended: Ended,
    ) {
        self.see(gauges, state);
        for lane in lanes_in(ended.turns) {
            self.turns[lane] += 1;
            let is_over = ended.fights >> lane & 1 == 1;
            let turn = state[clock.0][lane] as usize;
            for ((totals, gauges), goes) in self.sides.iter_mut().zip(gauges).zip(goes) {
                totals.turns_with_a_go[lane] += u64::from(goes[lane] != totals.goes_before[lane]);
                totals.goes_before[lane] = if is_over { 0 } else { goes[lane] };
                for (turns, seen) in totals.turns_in_condition.iter_mut().zip(&mut totals.seen) {
                    turns[lane] += u64::from(*seen >> lane & 1);
                    *seen &= !(1 << lane);
                }
                let health = gauges.health.read(state, lane);
                let turns = totals.health_by_turn.iter_mut().skip(turn - 1);
                turns.take(if is_over { MAX_TURNS } else { 1 }).for_each(|sum| *sum += health);
                for (left, reserve) in totals.reserves_left.iter_mut().zip(&gauges.reserves) {
                    *left += if is_over { reserve.read(state, lane) } else { 0 };
                }
            }
        }
    }
}
