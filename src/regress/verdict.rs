//! The result of a check: each comparison's status, and the verdict on them all.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use serde::Serialize;

use super::context::{Gate, Legality};
use super::measurements::MatchupRecords;
use super::roster_changes::{MatchupChanges, RosterChanges};
use super::shift::{MeanShift, PooledAttack, RecordPair, attacks_in, check_bounds};
use super::{CheckContext, CheckStatus, FigureShift, Measurements, RunInputs, ValueChange};
use crate::promise::{Promise, Unit};
use crate::setup::Setup;
use crate::stats::{Estimate, SampleMean, sort_by_key, sort_descending};
use crate::studies::worth::Worths;
use crate::tactics::Side;
use crate::tournament::JSON_FORMAT;

/// An attack with less than this share of its matchups' APs is left out, unless it has clearly moved.
const MIN_AP_SHARE: f64 = 0.02;

/// A check fails unless it can rule out a shift of this size in each score that it leaves undecided.
pub const LARGE_SHIFT: f64 = 0.05;

/// The result of a check, or of an update.
#[derive(Serialize)]
pub struct Regression {
    format: u32,
    #[serde(flatten)]
    pub setup: Setup,
    pub seed: u64,
    /// Whether the gate lets the change through, which an undecided check does unless it is strict, or
    /// leaves room for a large shift.
    pub passed: bool,
    pub verdict: CheckVerdict,
    /// Whether this run wrote the baseline, and so compared nothing.
    pub updated: bool,
    #[serde(flatten)]
    pub gate: Gate,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub precision: Option<f64>,
    pub changes: Vec<ValueChange>,
    pub roster: RosterChanges,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub matchup_changes: Option<MatchupChanges>,
    pub legality: Vec<Legality>,
    pub promises: Vec<PromiseResult>,
    /// Each build's score against the rest of today's roster, the best first.
    pub standings: Vec<StandingShift>,
    /// If some builds are new, the scores of the other builds against each other only.
    pub shared_standings: Vec<StandingShift>,
    /// This list and the next have the worst status first, and then the largest change.
    pub matchups: Vec<MatchupShift>,
    pub maneuvers: Vec<AttackShift>,
    pub prices: Option<Worths>,
    pub unpriced: Vec<String>,
}

/// The conclusion of a whole check.
#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum CheckVerdict {
    /// Everything was shown to be within its tolerance.
    Passed,
    /// Nothing has clearly moved, but something may have.
    Undecided,
    Failed,
    /// Nothing has clearly moved, but a build is new or gone.
    OutOfDate,
    Updated,
}

/// How one matchup differs from the baseline.
#[derive(Serialize)]
pub struct MatchupShift {
    pub a: String,
    pub b: String,
    /// The status of the score. A new matchup is undecided.
    pub status: CheckStatus,
    pub fights: u64,
    /// Whether the AI plays it.
    #[serde(skip)]
    pub is_learned: bool,
    /// Whether the AI's samples could not start from the same practice as the baseline's.
    #[serde(skip)]
    pub is_unpaired: bool,
    /// The first build's score. A new matchup has no `before`.
    pub before: Option<Estimate>,
    pub after: Estimate,
    pub change: Option<Estimate>,
    /// This is present only if the score has moved.
    pub direction: Option<Direction>,
    pub draw_rate: Option<CheckedShift>,
    /// This is absent for a new matchup, and if the baseline records no fight lengths.
    pub turns_per_fight: Option<CheckedShift>,
}

/// Which way a score has moved, with regard to 50%.
#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Direction {
    TowardsEven,
    AwayFromEven,
}

/// A figure's shift, and whether that is within its tolerance.
#[derive(Clone, Copy, Serialize)]
pub struct CheckedShift {
    pub status: CheckStatus,
    #[serde(flatten)]
    pub shift: FigureShift,
}

/// How one attack's damage per AP differs from the baseline.
#[derive(Serialize)]
pub struct AttackShift {
    pub name: String,
    pub status: CheckStatus,
    /// This is absent if the attack was hardly used, before or now.
    pub damage_per_ap: Option<FigureShift>,
}

/// A build's score against a field. It has no `before` unless the baseline has the whole field.
#[derive(Serialize)]
pub struct StandingShift {
    pub name: String,
    pub before: Option<Estimate>,
    pub after: Estimate,
    pub change: Option<Estimate>,
}

/// Whether one promise holds.
#[derive(Serialize)]
pub struct PromiseResult {
    pub promise: String,
    pub status: CheckStatus,
    /// The figures that break it, or might.
    pub figures: Vec<Breach>,
}

/// A figure that breaks a promise, or may do so.
#[derive(Serialize)]
pub struct Breach {
    pub of: String,
    pub status: CheckStatus,
    /// The figure, which is a share unless `unit` says otherwise.
    pub share: Estimate,
    pub unit: Unit,
}

/// One build's matchups, and its side in each.
type BuildMatchups<'a> = Vec<(&'a MatchupRecords, Side)>;

impl Regression {
    /// `replaced` is the baseline that an update overwrites, if there is one.
    pub fn new(measurements: Measurements, replaced: Option<&RunInputs>) -> Regression {
        let Measurements { context, matchups, prices, unpriced } = measurements;
        let CheckContext {
            setup,
            seed,
            gate,
            precision,
            promises,
            changes,
            mut roster,
            legality,
            update,
        } = context;
        let matchup_changes = update.as_ref().map(|now| {
            let before = replaced.cloned().unwrap_or_else(|| now.without_builds());
            roster = RosterChanges::new(&before, now);
            roster
                .matchups(&Vec::from_iter(before.builds.keys()), &Vec::from_iter(now.builds.keys()))
        });
        let compared = matchups.iter().filter(|it| it.before.is_some());
        let shared_standings =
            if roster.new.is_empty() { Vec::new() } else { standings(by_build(compared)) };
        let mut regression = Regression {
            format: JSON_FORMAT,
            setup,
            seed,
            passed: true,
            verdict: CheckVerdict::Updated,
            updated: update.is_some(),
            gate,
            precision,
            changes,
            roster,
            matchup_changes,
            legality,
            promises: check_promises(&promises, &matchups),
            standings: standings(by_build(matchups.iter())),
            shared_standings,
            maneuvers: attack_shifts(&matchups, gate.damage_tolerance),
            matchups: matchup_shifts(&matchups, gate),
            prices: prices.map(Worths::ranked),
            unpriced,
        };
        regression.conclude();
        regression
    }

    fn conclude(&mut self) {
        let worst = self.statuses().max().unwrap_or(CheckStatus::Passed);
        self.verdict = match worst {
            _ if self.updated => CheckVerdict::Updated,
            CheckStatus::Failed => CheckVerdict::Failed,
            _ if self.roster.has_any() => CheckVerdict::OutOfDate,
            CheckStatus::Undecided => CheckVerdict::Undecided,
            CheckStatus::Passed => CheckVerdict::Passed,
        };
        self.passed = !self.fails(worst)
            && self.verdict != CheckVerdict::OutOfDate
            && !self.matchups.iter().any(MatchupShift::may_hide_large_shift);
    }

    /// The matchups that the baseline has too.
    pub fn compared(&self) -> impl Iterator<Item = &MatchupShift> + Clone {
        self.matchups.iter().filter(|it| it.before.is_some())
    }

    /// The status of each comparison with the baseline. An update would accept all of these.
    pub fn comparisons(&self) -> impl Iterator<Item = CheckStatus> {
        (self.compared().flat_map(MatchupShift::statuses))
            .chain(self.maneuvers.iter().map(|it| it.status))
            .chain(self.legality.iter().map(|it| it.status))
    }

    pub fn statuses(&self) -> impl Iterator<Item = CheckStatus> {
        self.comparisons().chain(self.promises.iter().map(|it| it.status))
    }

    pub fn fails(&self, status: CheckStatus) -> bool {
        status == CheckStatus::Failed || status == CheckStatus::Undecided && self.gate.strict
    }
}

impl MatchupShift {
    /// Whether the score is undecided, with so wide an interval that the check fails on it.
    pub fn may_hide_large_shift(&self) -> bool {
        let is_wide = |change: Estimate| change.low < -LARGE_SHIFT || change.high > LARGE_SHIFT;
        self.status == CheckStatus::Undecided && self.change.is_some_and(is_wide)
    }

    /// The score's shift, unless the matchup is new.
    pub fn score(&self) -> Option<CheckedShift> {
        let shift = FigureShift { before: self.before?, after: self.after, change: self.change? };
        Some(CheckedShift { status: self.status, shift })
    }

    fn statuses(&self) -> impl Iterator<Item = CheckStatus> + use<> {
        let others = [self.draw_rate, self.turns_per_fight].into_iter().flatten();
        others.map(|it| it.status).chain([self.status])
    }
}

fn record_pair(records: &MatchupRecords) -> Option<RecordPair<'_>> {
    Some(RecordPair { before: records.before.as_ref()?, after: &records.after })
}

fn by_build<'a>(
    matchups: impl Iterator<Item = &'a MatchupRecords>,
) -> BTreeMap<&'a String, BuildMatchups<'a>> {
    let mut builds: BTreeMap<&String, BuildMatchups> = BTreeMap::new();
    for (records, side) in matchups.flat_map(|it| Side::BOTH.map(|side| (it, side))) {
        builds.entry(&records.after.builds[side as usize]).or_default().push((records, side));
    }
    builds
}

fn score(played: &BuildMatchups) -> SampleMean {
    SampleMean::mean(played.iter().map(|&(records, side)| records.after.score(side)))
}

fn standings(builds: BTreeMap<&String, BuildMatchups>) -> Vec<StandingShift> {
    let standing = |(name, played): (&String, BuildMatchups)| {
        let compared: Option<Vec<_>> =
            played.iter().map(|&(records, side)| Some((record_pair(records)?, side))).collect();
        let shift = compared.map(|compared| MeanShift::of_scores(&compared).shift());
        StandingShift {
            name: name.clone(),
            before: shift.map(|it| it.before.as_rate()),
            after: score(&played).estimate().as_rate(),
            change: shift.map(|it| it.change),
        }
    };
    let mut standings: Vec<StandingShift> = builds.into_iter().map(standing).collect();
    sort_descending(&mut standings, &|standing| standing.after.value);
    standings
}

fn matchup_shifts(matchups: &[MatchupRecords], gate: Gate) -> Vec<MatchupShift> {
    let comparisons =
        matchups.iter().filter_map(record_pair).filter(RecordPair::is_changed).count();
    let judge = |moved: MeanShift, tolerance: f64| CheckedShift {
        status: moved.status(tolerance, comparisons),
        shift: moved.shift(),
    };
    let judge_rate = |moved: MeanShift| {
        let CheckedShift { status, shift } = judge(moved, gate.tolerance);
        let shift =
            FigureShift { before: shift.before.as_rate(), after: shift.after.as_rate(), ..shift };
        CheckedShift { status, shift }
    };
    let shift = |records: &MatchupRecords| {
        let pair = record_pair(records);
        let after = &records.after;
        let score = pair.map(|pair| judge_rate(MeanShift::of_scores(&[(pair, Side::A)])));
        let [a, b] = after.builds.clone();
        MatchupShift {
            a,
            b,
            status: score.map_or(CheckStatus::Undecided, |it| it.status),
            fights: after.fights_a_sample * after.samples.len() as u64,
            is_learned: after.learned,
            is_unpaired: pair.is_some_and(|pair| !pair.shares_anchor()),
            before: score.map(|it| it.shift.before),
            after: after.score(Side::A).estimate().as_rate(),
            change: score.map(|it| it.shift.change),
            direction: score
                .filter(|it| it.status == CheckStatus::Failed)
                .map(|it| direction(it.shift)),
            draw_rate: pair.map(|pair| judge_rate(MeanShift::of_draws(pair))),
            turns_per_fight: (pair.and_then(MeanShift::of_length))
                .map(|moved| judge(moved, gate.length_tolerance() * moved.before())),
        }
    };
    let mut shifts: Vec<_> = matchups.iter().map(shift).collect();
    let size = |it: &MatchupShift| it.change.map_or(-1.0, |change| change.value.abs());
    sort_descending(&mut shifts, &size);
    sort_by_key(&mut shifts, &|it| Reverse(it.status));
    shifts
}

fn direction(FigureShift { before, after, .. }: FigureShift) -> Direction {
    match (after.value - 0.5).abs() < (before.value - 0.5).abs() {
        true => Direction::TowardsEven,
        false => Direction::AwayFromEven,
    }
}

fn attack_shifts(matchups: &[MatchupRecords], tolerance: f64) -> Vec<AttackShift> {
    let mut uses: BTreeMap<&str, Vec<RecordPair>> = BTreeMap::new();
    for pair in matchups.iter().filter_map(record_pair) {
        for attack in attacks_in([pair.before, pair.after]) {
            uses.entry(attack).or_default().push(pair);
        }
    }
    let comparisons = uses.values().filter(|used| used.iter().any(RecordPair::is_changed)).count();
    let shift = |(&attack, used): (&&str, &Vec<RecordPair>)| {
        let moved = MeanShift::of_attack(attack, used);
        let status = match moved {
            Some(moved) => moved.status(tolerance * moved.before(), comparisons),
            None if used.iter().any(RecordPair::is_changed) => CheckStatus::Undecided,
            None => CheckStatus::Passed,
        };
        let before = PooledAttack::new(attack, used.iter().map(|it| it.before).collect());
        let after = PooledAttack::new(attack, used.iter().map(|it| it.after).collect());
        (status == CheckStatus::Failed || before.share().max(after.share()) >= MIN_AP_SHARE).then(
            || AttackShift {
                name: attack.to_owned(),
                status,
                damage_per_ap: moved.map(MeanShift::shift),
            },
        )
    };
    let mut shifts: Vec<_> = uses.iter().filter_map(shift).collect();
    let size = |it: &AttackShift| it.damage_per_ap.map_or(-1.0, |it| it.change.value.abs());
    sort_descending(&mut shifts, &size);
    sort_by_key(&mut shifts, &|it| Reverse(it.status));
    shifts
}

fn check_promises(promises: &[Promise], matchups: &[MatchupRecords]) -> Vec<PromiseResult> {
    let played = Vec::from_iter(matchups.iter().map(|it| it.after.figures()));
    let figures: Vec<_> = promises.iter().map(|it| it.figures(&played)).collect();
    let comparisons = figures.iter().map(Vec::len).sum();
    let mut results = Vec::new();
    for (promise, figures) in promises.iter().zip(figures) {
        let checked = figures.into_iter().map(|figure| Breach {
            of: figure.label,
            status: check_bounds(figure.figure, promise.range, comparisons),
            share: match figure.unit {
                Unit::Share | Unit::Uses => figure.figure.estimate().as_rate(),
                Unit::Turns => figure.figure.estimate(),
            },
            unit: figure.unit,
        });
        let mut figures: Vec<_> = checked.filter(|it| it.status != CheckStatus::Passed).collect();
        sort_by_key(&mut figures, &|it| Reverse(it.status));
        let status = figures.first().map_or(CheckStatus::Passed, |it| it.status);
        results.push(PromiseResult { promise: promise.text.clone(), status, figures });
    }
    results
}
