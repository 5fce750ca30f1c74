//! What a profile watches of a side: its conditions, its Health and its Chi.

use super::analysis::MatchupAnalysis;
use crate::engine::{Gauge, Gauges};
use crate::games::thrash::fight::participants::BodyKind;
use crate::games::thrash::fight::state::{Seat, Stat, status};
use crate::games::thrash::fighter::Stats;
use crate::tactics::{Predicate, Side};

impl MatchupAnalysis<'_> {
    /// A team is in a condition while any member who still stands is in it.
    pub(super) fn gauges(&self, side: Side) -> Gauges {
        let participants = &self.participants;
        let stats = |seat: Seat| self.fighters[seat.number()].stats;
        let mut conditions: Vec<(String, Predicate)> = Vec::new();
        for seat in participants.principals(side) {
            let has = |bit| Predicate::Has(seat.slot(Stat::Status), bit);
            let is_charged = Predicate::AtLeast(seat.slot(Stat::Rage), stats(seat).rage_threshold);
            let usual = [
                ("Down", has(status::DOWN)),
                ("Dizzied", has(status::DIZZY)),
                ("Charged up", is_charged),
            ];
            let own = self.conditions.iter().filter(|it| it.bearer.number() == seat.number());
            let own = own.map(|it| {
                (it.entry.name.as_str(), Predicate::AtLeast(self.slots_of(it).stacks, 1))
            });
            let stands =
                participants.is_crowd().then_some(Predicate::AtLeast(seat.slot(Stat::Health), 1));
            for (name, holds) in usual.into_iter().chain(own) {
                let holds = Predicate::all(stands.iter().cloned().chain([holds]));
                match conditions.iter_mut().find(|(known, _)| known == name) {
                    Some((_, others)) => *others = Predicate::any([others.clone(), holds]),
                    None => conditions.push((name.to_owned(), holds)),
                }
            }
        }
        let fighters = participants.of_side(side);
        let fighters = fighters.filter(|&it| participants.get(it).kind != BodyKind::Companion);
        let gauge = |name, stat, full: fn(Stats) -> i16| Gauge {
            name,
            slots: fighters.clone().map(|seat| seat.slot(stat)).collect(),
            full: participants.principals(side).map(|seat| i64::from(full(stats(seat)))).sum(),
        };
        // A replica that has not been made has no Health, but is set up with Chi.
        let chi = Gauge {
            slots: participants.principals(side).map(|seat| seat.slot(Stat::Chi)).collect(),
            ..gauge("Chi", Stat::Chi, |it| it.chi)
        };
        Gauges {
            conditions,
            health: gauge("Health", Stat::Health, |it| it.health),
            reserves: vec![chi],
        }
    }
}
