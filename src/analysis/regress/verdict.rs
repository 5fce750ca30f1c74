//! What the evidence comes to.

use std::collections::BTreeMap;

use serde::Serialize;

use super::case::{Gate, Legality, Turnover};
use super::evidence::Retrial;
use super::record::Record;
use super::shift::{Both, Move, Pooled, attacks_in, weigh};
use super::{Case, Change, Evidence, Promise, Shift, Status};
use crate::analysis::estimate::Spread;
use crate::analysis::studies::worth::Worths;
use crate::analysis::{Estimate, JSON_FORMAT};
use crate::systems::Terms;
use crate::tactics::Side;

/// An attack with less than this share of its matchups' APs is left out, unless it has clearly moved.
const RARE: f64 = 0.02;

#[derive(Serialize)]
pub struct Regression {
    format: u32,
    #[serde(flatten)]
    pub system: Terms,
    pub seed: u64,
    pub passed: bool,
    /// Whether this run wrote the baseline, and so compared nothing.
    pub updated: bool,
    #[serde(flatten)]
    pub gate: Gate,
    pub changes: Vec<Change>,
    pub roster: Turnover,
    pub legality: Vec<Legality>,
    pub promises: Vec<Kept>,
    /// Best first.
    pub standings: Vec<Place>,
    /// These two have the worst first.
    pub matchups: Vec<MatchupShift>,
    pub maneuvers: Vec<AttackShift>,
    pub prices: Option<Worths>,
    pub unpriced: Vec<String>,
}

#[derive(Serialize)]
pub struct MatchupShift {
    pub a: String,
    pub b: String,
    pub status: Status,
    pub fights: u64,
    /// The first build's score. A new matchup has no `before`.
    pub before: Option<Estimate>,
    pub after: Estimate,
    pub change: Option<Estimate>,
}

#[derive(Serialize)]
pub struct AttackShift {
    pub name: String,
    pub status: Status,
    /// Absent where it was hardly used, before or now.
    pub damage_per_ap: Option<Shift>,
}

/// A build's score against the field: of the foes that it had in the baseline too, unless it is new.
#[derive(Serialize)]
pub struct Place {
    pub name: String,
    pub before: Option<Estimate>,
    pub after: Estimate,
    pub change: Option<Estimate>,
}

#[derive(Serialize)]
pub struct Kept {
    pub promise: String,
    pub status: Status,
    /// The figures that break it, or might.
    pub figures: Vec<Breach>,
}

#[derive(Serialize)]
pub struct Breach {
    pub of: String,
    pub status: Status,
    pub share: Estimate,
}

impl Regression {
    pub fn new(Evidence { case, matchups, prices, unpriced }: Evidence) -> Regression {
        let Case { system, seed, gate, promises, changes, roster, legality, update } = case;
        let mut sides: BTreeMap<&String, Vec<(&Retrial, Side)>> = BTreeMap::new();
        for (retrial, side) in matchups.iter().flat_map(|it| Side::BOTH.map(|side| (it, side))) {
            sides.entry(&retrial.after.builds[side as usize]).or_default().push((retrial, side));
        }
        let field: Vec<_> = sides.iter().map(|(&name, own)| (name.clone(), score(own))).collect();
        let mut standings: Vec<_> = sides.iter().map(|(name, own)| place(name, own)).collect();
        standings.sort_by(|a, b| b.after.value.total_cmp(&a.after.value));
        let mut regression = Regression {
            format: JSON_FORMAT,
            system,
            seed,
            passed: true,
            updated: update.is_some(),
            gate,
            changes,
            roster,
            legality,
            promises: keep(&promises, &matchups, &field),
            standings,
            maneuvers: attack_shifts(&matchups, gate.damage_tolerance),
            matchups: matchup_shifts(&matchups, gate.tolerance),
            prices: prices.map(Worths::ranked),
            unpriced,
        };
        let passed = !regression.statuses().any(|status| regression.fails(status));
        regression.passed = passed;
        regression
    }

    pub fn statuses(&self) -> impl Iterator<Item = Status> {
        (self.matchups.iter().map(|it| it.status))
            .chain(self.maneuvers.iter().map(|it| it.status))
            .chain(self.legality.iter().map(|it| it.status))
            .chain(self.promises.iter().map(|it| it.status))
    }

    pub fn fails(&self, status: Status) -> bool {
        status == Status::Failed || status == Status::Undecided && self.gate.strict
    }
}

fn both(retrial: &Retrial) -> Option<Both<'_>> {
    Some([retrial.before.as_ref()?, &retrial.after])
}

fn score(own: &[(&Retrial, Side)]) -> Spread {
    Spread::mean(own.iter().map(|&(retrial, side)| retrial.after.score(side)))
}

fn place(name: &str, own: &[(&Retrial, Side)]) -> Place {
    let old: Vec<_> = own.iter().filter_map(|&(it, side)| Some((both(it)?, side))).collect();
    let shift = (!old.is_empty()).then(|| Move::of_scores(&old).shift());
    Place {
        name: name.to_owned(),
        before: shift.map(|it| it.before.as_rate()),
        after: shift.map_or(score(own).estimate(), |it| it.after).as_rate(),
        change: shift.map(|it| it.change),
    }
}

fn is_changed([before, after]: &Both) -> bool {
    !after.repeats(before)
}

fn matchup_shifts(matchups: &[Retrial], tolerance: f64) -> Vec<MatchupShift> {
    let comparisons = matchups.iter().filter_map(both).filter(is_changed).count();
    let shift = |retrial: &Retrial| {
        let (moved, after) =
            (both(retrial).map(|it| Move::of_scores(&[(it, Side::A)])), &retrial.after);
        let [a, b] = after.builds.clone();
        MatchupShift {
            a,
            b,
            status: moved.map_or(Status::Passed, |it| it.status(tolerance, comparisons)),
            fights: after.fights_a_sample * after.samples.len() as u64,
            before: moved.map(|it| it.shift().before.as_rate()),
            after: after.score(Side::A).estimate().as_rate(),
            change: moved.map(|it| it.shift().change),
        }
    };
    let mut shifts: Vec<_> = matchups.iter().map(shift).collect();
    let size = |it: &MatchupShift| it.change.map_or(-1.0, |change| change.value.abs());
    shifts.sort_by(|a, b| b.status.cmp(&a.status).then(size(b).total_cmp(&size(a))));
    shifts
}

fn attack_shifts(matchups: &[Retrial], tolerance: f64) -> Vec<AttackShift> {
    let mut uses: BTreeMap<&str, Vec<Both>> = BTreeMap::new();
    for both in matchups.iter().filter_map(both) {
        attacks_in(both).into_iter().for_each(|attack| uses.entry(attack).or_default().push(both));
    }
    let comparisons = uses.values().filter(|used| used.iter().any(is_changed)).count();
    let shift = |(&attack, used): (&&str, &Vec<Both>)| {
        let moved = Move::of_attack(attack, used);
        let status = match moved {
            Some(moved) => moved.status(tolerance * moved.before(), comparisons),
            None if used.iter().any(is_changed) => Status::Undecided,
            None => Status::Passed,
        };
        let share =
            |when: usize| Pooled::new(attack, used.iter().map(|it| it[when]).collect()).share();
        (status == Status::Failed || share(0).max(share(1)) >= RARE).then(|| AttackShift {
            name: attack.to_owned(),
            status,
            damage_per_ap: moved.map(Move::shift),
        })
    };
    let mut shifts: Vec<_> = uses.iter().filter_map(shift).collect();
    let size = |it: &AttackShift| it.damage_per_ap.map_or(-1.0, |it| it.change.value.abs());
    shifts.sort_by(|a, b| b.status.cmp(&a.status).then(size(b).total_cmp(&size(a))));
    shifts
}

fn keep(promises: &[Promise], matchups: &[Retrial], field: &[(String, Spread)]) -> Vec<Kept> {
    let records: Vec<&Record> = matchups.iter().map(|it| &it.after).collect();
    let figures: Vec<_> = promises.iter().map(|it| it.figures(&records, field)).collect();
    let comparisons = figures.iter().map(Vec::len).sum();
    let mut kept = Vec::new();
    for (promise, figures) in promises.iter().zip(figures) {
        let weighed = figures.into_iter().map(|figure| Breach {
            of: figure.label,
            status: weigh(figure.share, promise.range, comparisons),
            share: figure.share.estimate().as_rate(),
        });
        let mut figures: Vec<_> = weighed.filter(|it| it.status != Status::Passed).collect();
        figures.sort_by_key(|it| std::cmp::Reverse(it.status));
        let status = figures.first().map_or(Status::Passed, |it| it.status);
        kept.push(Kept { promise: promise.text.clone(), status, figures });
    }
    kept
}
