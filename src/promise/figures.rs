//! The figures that a promise bounds, worked out from those of some matchups.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

use super::{Promise, PromiseSubject};
use crate::character::Character;
use crate::engine::RowKind;
use crate::input::Key;
use crate::stats::{Estimate, Measure};
use crate::tactics::Side;
use crate::tournament::Matchup;
use crate::tournament::conduct::uses_per_fight;

/// All that a promise can ask of one matchup. `M` is a figure with its error.
pub struct MatchupFigures<M> {
    pub builds: [String; 2],
    /// The first build's score.
    pub score: M,
    pub locks: [M; 2],
    pub out_of_time: M,
    pub turns: Option<M>,
    /// The damage of both sides' attacks in a fight, and each attack's share of it.
    pub damage: f64,
    pub damage_shares: BTreeMap<String, M>,
    /// The uses for each fight of what each side bought, up to 1.
    pub uses: [Vec<(String, M)>; 2],
}

/// What a figure counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Unit {
    Share,
    Turns,
    Uses,
}

/// One figure that a promise bounds.
pub struct BoundedFigure<M> {
    pub label: String,
    pub unit: Unit,
    pub figure: M,
    /// The places of the matchups that it depends on.
    pub matchups: Vec<usize>,
}

impl MatchupFigures<Estimate> {
    pub fn of_matchup(matchup: &Matchup, characters: [&Character; 2]) -> Self {
        let share = |fights: u64| Estimate::wilson(fights as f64, matchup.fights);
        let mut damages = BTreeMap::<&String, f64>::new();
        for row in
            matchup.maneuvers.iter().filter(|it| it.kind == RowKind::Attack && it.counts.damage > 0)
        {
            *damages.entry(&row.name).or_default() +=
                row.counts.damage as f64 / matchup.fights as f64;
        }
        let damage: f64 = damages.values().sum();
        let damage_share = |(name, own): (&String, f64)| {
            (
                name.clone(),
                matchup.damage_shares.get(name).copied().unwrap_or(Estimate::exactly(own / damage)),
            )
        };
        let uses = |side: Side| {
            let bought = characters[side as usize].bought.iter().map(|bought| {
                let uses =
                    uses_per_fight(bought, &[(matchup, side)]).min(1.0) * matchup.fights as f64;
                (bought.name.clone(), Estimate::wilson(uses, matchup.fights))
            });
            bought.collect()
        };
        MatchupFigures {
            builds: [matchup.a.clone(), matchup.b.clone()],
            score: matchup.score_a,
            locks: matchup.locks.map(share),
            out_of_time: share(matchup.out_of_time),
            turns: matchup.turns_per_fight,
            damage,
            damage_shares: damages.into_iter().map(damage_share).collect(),
            uses: Side::BOTH.map(uses),
        }
    }
}

impl<M: Measure> MatchupFigures<M> {
    fn name(&self, side: Side) -> &String {
        &self.builds[side as usize]
    }

    fn score_of(&self, side: Side) -> M {
        if side == Side::A { self.score } else { self.score.complement() }
    }
}

/// Whether a build is the one that is named, if one is.
fn is_named(name: &Option<String>, build: &str) -> bool {
    name.as_ref().is_none_or(|name| Key::new(name).matches(build))
}

/// Each build's matchups, by their places, and its side in each.
fn by_build<M: Measure>(matchups: &[MatchupFigures<M>]) -> BTreeMap<&String, Vec<(usize, Side)>> {
    let mut builds: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for (at, side) in (0..matchups.len()).flat_map(|at| Side::BOTH.map(|side| (at, side))) {
        builds.entry(matchups[at].name(side)).or_default().push((at, side));
    }
    builds
}

impl Promise {
    pub fn figures<M: Measure>(&self, matchups: &[MatchupFigures<M>]) -> Vec<BoundedFigure<M>> {
        match &self.subject {
            PromiseSubject::Score { of, against: None } => field_scores(of, matchups),
            PromiseSubject::DamageShares => damage_shares(matchups),
            PromiseSubject::Uses => uses(matchups),
            _ => {
                let sides = (0..matchups.len()).flat_map(|at| Side::BOTH.map(|side| (at, side)));
                sides.filter_map(|(at, side)| self.figure_of(matchups, at, side)).collect()
            }
        }
    }

    /// The figure that one side of one matchup has to answer for, if it has any.
    fn figure_of<M: Measure>(
        &self,
        matchups: &[MatchupFigures<M>],
        at: usize,
        side: Side,
    ) -> Option<BoundedFigure<M>> {
        let matchup = &matchups[at];
        let [own, foe] = [side, side.other()].map(|side| matchup.name(side));
        let (unit, figure) = match &self.subject {
            PromiseSubject::Locks => (Unit::Share, matchup.locks[side as usize]),
            PromiseSubject::Score { of, against }
                if is_named(of, own) && is_named(against, foe) =>
            {
                (Unit::Share, matchup.score_of(side))
            }
            _ if side == Side::B => return None,
            PromiseSubject::EveryMatchup => (Unit::Share, matchup.score),
            PromiseSubject::StandOffs => (Unit::Share, matchup.out_of_time),
            PromiseSubject::Turns => (Unit::Turns, matchup.turns?),
            _ => return None,
        };
        Some(BoundedFigure {
            label: format!("{own} against {foe}"),
            unit,
            figure,
            matchups: vec![at],
        })
    }
}

fn field_scores<M: Measure>(
    of: &Option<String>,
    matchups: &[MatchupFigures<M>],
) -> Vec<BoundedFigure<M>> {
    let score = |(name, played): (&String, Vec<(usize, Side)>)| BoundedFigure {
        label: format!("{name} against the field"),
        unit: Unit::Share,
        figure: M::weighted_mean(&Vec::from_iter(
            played.iter().map(|&(at, side)| (1.0, matchups[at].score_of(side))),
        )),
        matchups: played.iter().map(|&(at, _)| at).collect(),
    };
    by_build(matchups).into_iter().filter(|(name, _)| is_named(of, name)).map(score).collect()
}

fn damage_shares<M: Measure>(matchups: &[MatchupFigures<M>]) -> Vec<BoundedFigure<M>> {
    let share = |attack: &String| {
        let part = |it: &MatchupFigures<M>| {
            (it.damage, it.damage_shares.get(attack).copied().unwrap_or(M::ZERO))
        };
        BoundedFigure {
            label: format!("the share of {attack}"),
            unit: Unit::Share,
            figure: M::weighted_mean(&Vec::from_iter(matchups.iter().map(part))),
            matchups: (0..matchups.len()).collect(),
        }
    };
    BTreeSet::from_iter(matchups.iter().flat_map(|it| it.damage_shares.keys()))
        .into_iter()
        .map(share)
        .collect()
}

fn uses<M: Measure>(matchups: &[MatchupFigures<M>]) -> Vec<BoundedFigure<M>> {
    let mut figures = Vec::new();
    for (build, played) in by_build(matchups) {
        let mut most = BTreeMap::<&String, M>::new();
        for (bought, uses) in
            played.iter().flat_map(|&(at, side)| &matchups[at].uses[side as usize])
        {
            let known = most.entry(bought).or_insert(*uses);
            *known = if uses.value() > known.value() { *uses } else { *known };
        }
        figures.extend(most.into_iter().map(|(bought, figure)| BoundedFigure {
            label: format!("{build}'s {bought}"),
            unit: Unit::Uses,
            figure,
            matchups: played.iter().map(|&(at, _)| at).collect(),
        }));
    }
    figures
}
