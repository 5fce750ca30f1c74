//! What each lane chose from one list, so that a rule can ask about all of them at once.

use super::compile::Offered;
use super::text::LaneText;
use super::{DuelGame, DuelManeuver, List};
use crate::simd::{Isa, Lanes, Mask};
use crate::tactics::Side;

/// The offer that each lane chose from one list. Its methods give masks and figures for all lanes.
pub struct Chosen<'a, G: DuelGame, S: Isa> {
    pub me: Side,
    pub list: List,
    /// The offer's number, or 0 where the fighter does nothing.
    pub number: Lanes<S>,
    /// The lanes where the fighter does something.
    pub lanes: Mask<S>,
    offers: &'a [Offered<G>],
    /// A bit for each offer that some lane chose. In a long list, offers that are 64 apart share one.
    offer_bits: u64,
    /// A bit for each effect that any of them has.
    effect_bits: u64,
}

const OFFER_BITS: usize = u64::BITS as usize;

impl<'a, G: DuelGame, S: Isa> Chosen<'a, G, S> {
    #[inline(always)]
    pub(super) fn new(me: Side, list: List, number: Lanes<S>, offers: &'a [Offered<G>]) -> Self {
        let lanes = number.above(0);
        let (mut left, mut offer_bits, mut effect_bits) = (lanes, 0u64, 0);
        while let Some((number, _)) = left.take_alike(number) {
            offer_bits |= 1 << ((number - 1) % OFFER_BITS);
            effect_bits |= offers[number - 1].effect_bits;
        }
        Chosen { me, list, number, lanes, offers, offer_bits, effect_bits }
    }

    /// Visits each offer that some lane chose, with those lanes. It may also visit one with no lanes.
    #[inline(always)]
    pub fn for_each(&self, mut visit: impl FnMut(&'a Offered<G>, Mask<S>)) {
        let mut left = self.offer_bits;
        while left != 0 {
            let mut at = left.trailing_zeros() as usize;
            left &= left - 1;
            while let Some(offered) = self.offers.get(at) {
                visit(offered, self.number.equals(at as i16 + 1));
                at += OFFER_BITS;
            }
        }
    }

    /// The offer that one lane chose, if it chose any.
    pub fn offer_in(&self, lane: usize) -> Option<&'a Offered<G>> {
        (self.number[lane] as usize).checked_sub(1).map(|at| &self.offers[at])
    }

    /// The lanes whose offer passes the test.
    #[inline(always)]
    pub fn is(&self, holds: impl Fn(&Offered<G>) -> bool) -> Mask<S> {
        let mut all = Mask::everywhere(self.number.isa(), false);
        self.for_each(
            #[inline(always)]
            |offered, lanes| {
                if holds(offered) {
                    all = all | lanes;
                }
            },
        );
        all
    }

    /// The lanes whose offer has the effect.
    #[inline(always)]
    pub fn has(&self, effect: <G::Maneuver as DuelManeuver>::Effect) -> Mask<S> {
        let bit = G::Maneuver::effect_bit(effect);
        if self.effect_bits & bit == 0 {
            return Mask::everywhere(self.number.isa(), false);
        }
        self.is(|it| it.effect_bits & bit != 0)
    }

    /// A figure of each lane's offer, and 0 where nothing was chosen.
    #[inline(always)]
    pub fn get(&self, figure: impl Fn(&Offered<G>) -> i16) -> Lanes<S> {
        let mut all = Lanes::all(self.number.isa(), 0);
        self.for_each(
            #[inline(always)]
            |offered, lanes| all = all | lanes.then(figure(offered)),
        );
        all
    }

    /// What each lane's offer costs in actions.
    #[inline(always)]
    pub fn actions(&self) -> Lanes<S> {
        self.get(|it| it.entry.common().actions)
    }
}

impl<G: DuelGame, S: Isa> LaneText for Chosen<'_, G, S> {
    fn in_lane(&self, lane: usize) -> String {
        self.offer_in(lane).map_or(self.list.pass(), |it| &it.name).to_owned()
    }
}
