//! Playing each matchup until its answers are clear. Each matchup decides for itself when to stop,
//! so that the shards of a run add up to the whole run.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::anchor::{AnchorRecord, BaselineRoster};
use super::record::{FIRST_SAMPLES, MAX_SAMPLES, MatchupRecord, SampleCounts};
use super::shift::{CheckStatus, MeanShift, PooledAttack, RecordPair, attacks_in, check_bounds};
use super::{Baseline, CheckContext, RunInputs};
use crate::character::Character;
use crate::engine::par_map_bounded;
use crate::input::Key;
use crate::practice::{Practice, WarmStart};
use crate::progress::Progress;
use crate::promise::Promise;
use crate::roster::Pair;
use crate::settings::Settings;
use crate::stats::sort_by_key;
use crate::store::{Divisible, Shard, ShardedCommand};
use crate::studies::worth::Worths;
use crate::tactics::Side;
use crate::tournament::Pairing;
use crate::tournament::cached;
use crate::tournament::plan::MatchupPlan;
use crate::{Error, Roster};

/// An attack is worth more fights only if it takes this share of a matchup's APs.
const MAIN_ATTACK_SHARE: f64 = 0.1;
/// Under a promise about the field, every score is played to this precision. It cannot depend on how
/// near the promise is to breaking, since a shard does not see the other matchups.
const FIELD_PRECISION: f64 = 0.01;

/// All that a check, or one shard of it, has measured.
#[derive(Serialize, Deserialize)]
pub struct Measurements {
    #[serde(rename = "case")]
    pub context: CheckContext,
    pub matchups: Vec<MatchupRecords>,
    /// The changed entries of the catalogue, priced afresh, and those that cannot be.
    pub prices: Option<Worths>,
    pub unpriced: Vec<String>,
}

/// A matchup's record now, and its record in the baseline unless it is new.
#[derive(Serialize, Deserialize)]
pub struct MatchupRecords {
    pub before: Option<MatchupRecord>,
    pub after: MatchupRecord,
}

/// A sampler that adds samples to a matchup until more could not change its status.
struct SequentialSampler<'a> {
    context: &'a CheckContext,
    roster: &'a Roster,
    settings: &'a Settings,
    progress: &'a dyn Progress,
    /// Each build's name in the baseline, by its name now.
    old_names: BTreeMap<String, String>,
    /// This is absent in an update, and if no matchup of the baseline is the AI's.
    baseline: Option<BaselineRoster>,
    /// The number of matchups in the whole run, and not only in this shard.
    matchups: usize,
}

impl Measurements {
    /// Plays a shard's share of the roster.
    pub fn gather(
        context: CheckContext,
        snapshot: &RunInputs,
        before: Vec<MatchupRecord>,
        roster: &Roster,
        shard: Shard,
        settings: &Settings,
        progress: &dyn Progress,
    ) -> Result<Measurements, Error> {
        let has_anchors = before.iter().any(|record| record.anchor.is_some());
        let renamed = before.into_iter().map(|it| it.renamed(|old| context.roster.name_now(old)));
        let before: BTreeMap<[Key; 2], MatchupRecord> = renamed.map(|it| (it.key(), it)).collect();
        let old_names =
            snapshot.builds.keys().map(|old| (context.roster.name_now(old), old.clone()));
        let mut plans: Vec<_> = roster
            .pairs()?
            .into_iter()
            .map(|pair| MatchupPlan::new(roster, pair, settings))
            .collect();
        let key = |plan: &MatchupPlan| plan.entrants.map(|it| Key::new(&roster.sheets[it].name));
        sort_by_key(&mut plans, &key);
        let sampler = SequentialSampler {
            context: &context,
            roster,
            settings,
            progress,
            old_names: old_names.collect(),
            baseline: has_anchors
                .then(|| BaselineRoster::new(snapshot, roster, settings))
                .flatten(),
            matchups: plans.len(),
        };
        let plans = shard.take(plans);
        progress.add_work(
            plans.iter().map(|it| FIRST_SAMPLES as u64 * sampler.fights_a_sample(it)).sum(),
        );
        let matchups =
            par_map_bounded(&plans, |plan| sampler.measure(plan, before.get(&key(plan))));
        Ok(Measurements { context, matchups, prices: None, unpriced: Vec::new() })
    }

    /// The baseline that `--update` writes, if this run is an update.
    pub fn baseline(&self) -> Option<Baseline> {
        let snapshot = self.context.update.clone()?;
        Some(Baseline {
            snapshot,
            matchups: self
                .matchups
                .iter()
                .map(|it| MatchupRecord { uses: None, ..it.after.clone() })
                .collect(),
        })
    }
}

impl SequentialSampler<'_> {
    fn fights_a_sample(&self, plan: &MatchupPlan) -> u64 {
        plan.usual_fights(&plan.learning).div_ceil(FIRST_SAMPLES as u64)
    }

    /// The practice from which the samples start: that of the baseline's matchup where it can be had and
    /// still suits the builds, and else that of today's.
    fn anchor(
        &self,
        pairing: &Pairing,
        before: Option<&MatchupRecord>,
    ) -> Option<(Practice, AnchorRecord)> {
        let sides = Some(&pairing.plan.learning).filter(|sides| !sides.is_empty())?;
        let of_baseline = || {
            before?.anchor.as_ref()?;
            let [a, b] = pairing.names.map(|name| self.old_names.get(name));
            self.baseline.as_ref()?.practice([a?, b?], self.progress)
        };
        let suits =
            |(practice, _): &(Practice, _)| practice.suits(&pairing.kernel.layout().points, sides);
        of_baseline().filter(suits).or_else(|| {
            // A precision is for the samples. The baseline does not record it, so it must not shape the anchor.
            let settings = Settings { precision: None, ..self.settings.clone() };
            let [a, b] = pairing.plan.entrants;
            let pairing = Pairing::new(self.roster, Pair { a, b }, &settings, self.progress);
            self.progress.add_work(pairing.plan.practice_work(sides));
            let practice = pairing.practice()?;
            let record = AnchorRecord::new(&practice);
            Some((practice, record))
        })
    }

    fn measure(&self, plan: &MatchupPlan, before: Option<&MatchupRecord>) -> MatchupRecords {
        let [a, b] = plan.entrants;
        let fights = self.fights_a_sample(plan);
        let pairing = Pairing::new(self.roster, Pair { a, b }, self.settings, self.progress);
        let matchup = LazyLock::new(|| self.roster.game.digest(a, b));
        let (practice, anchor) = self.anchor(&pairing, before).unzip();
        let points = &pairing.kernel.layout().points;
        let start = WarmStart::new(practice.as_ref(), &plan.learning, points);
        let play_digest = anchor.as_ref().map(|anchor| anchor.play.clone());
        let sample = |number: usize| {
            let play = || SampleCounts::play(&pairing, &start, number, fights);
            let subject = || (*matchup, &play_digest, number);
            cached(self.settings, &plan.learning, subject, play, || {
                self.progress.remove_work(fights)
            })
        };
        let (samples, uses): (Vec<_>, Vec<_>) =
            (0..FIRST_SAMPLES).into_par_iter().map(sample).unzip();
        let mut after = MatchupRecord {
            builds: pairing.names.map(str::to_owned),
            learned: !plan.learning.is_empty(),
            anchor,
            fights_a_sample: fights,
            samples,
            uses: Some(Side::BOTH.map(|side| self.bought_uses(&pairing, side, &uses))),
        };
        if let Some(before) = before.filter(|before| after.repeats(before)) {
            after.samples.clone_from(&before.samples);
        }
        while after.samples.len() < MAX_SAMPLES && self.is_open(before, &after) {
            let more = after.samples.len()..MAX_SAMPLES.min(after.samples.len() + FIRST_SAMPLES);
            self.progress.add_work(more.len() as u64 * fights);
            after.samples.par_extend(more.into_par_iter().map(|number| sample(number).0));
        }
        MatchupRecords { before: before.cloned(), after }
    }

    /// The uses of each maneuver that a side bought. `samples` have the uses of each row.
    fn bought_uses(
        &self,
        pairing: &Pairing,
        side: Side,
        samples: &[Vec<u64>],
    ) -> BTreeMap<String, u64> {
        let rows = &pairing.kernel.layout().rows;
        let character =
            Character::of_sheet(&self.roster.sheets[pairing.plan.entrants[side as usize]]);
        let uses = |played_as: &[String]| {
            let counted = samples.iter().flat_map(|sample| rows.iter().zip(sample));
            counted
                .filter(|(row, _)| row.side == side && played_as.contains(&row.name))
                .map(|(_, uses)| uses)
                .sum()
        };
        character.bought.into_iter().map(|it| (it.name, uses(&it.played_as))).collect()
    }

    /// Whether the matchup needs more samples.
    fn is_open(&self, before: Option<&MatchupRecord>, after: &MatchupRecord) -> bool {
        let gate = self.context.gate;
        let comparisons = self.matchups;
        // A promise can bound a figure of each side of each matchup.
        let mut promises = self.context.promises.iter().filter(|it| it.is_about_single_matchups());
        let has_open_promise = promises.any(|promise| {
            promise.figures(&[after.figures()]).into_iter().any(|it| {
                check_bounds(it.figure, promise.range, 2 * comparisons) == CheckStatus::Undecided
            })
        });
        // A new matchup is played precisely, since no later run can narrow a baseline's interval.
        let for_baseline = before.is_none().then_some(gate.tolerance / 2.0);
        let for_field =
            self.context.promises.iter().any(Promise::is_about_field).then_some(FIELD_PRECISION);
        let needed = for_baseline.into_iter().chain(for_field).reduce(f64::min);
        let precision = self.settings.precision.or(needed);
        let is_imprecise =
            precision.is_some_and(|it| after.sampled_score(Side::A).estimate().half_width() > it);
        let has_open_shift = before.is_some_and(|before| {
            let pair = RecordPair { before, after };
            let seems_moved = |attack: &str| {
                PooledAttack::new(attack, vec![after]).share() >= MAIN_ATTACK_SHARE
                    && MeanShift::of_attack(attack, &[pair]).is_some_and(|it| {
                        let tolerance = gate.damage_tolerance * it.before();
                        it.is_beyond(tolerance) && it.is_open(tolerance, comparisons)
                    })
            };
            MeanShift::of_scores(&[(pair, Side::A)]).is_open(gate.tolerance, comparisons)
                || MeanShift::of_draws(pair).is_open(gate.tolerance, comparisons)
                || MeanShift::of_length(pair).is_some_and(|it| {
                    it.is_open(gate.length_tolerance() * it.before(), comparisons)
                })
                || attacks_in([before, after]).into_iter().any(seems_moved)
        });
        has_open_promise || is_imprecise || has_open_shift
    }
}

impl Divisible for Measurements {
    const COMMAND: ShardedCommand = ShardedCommand::Regress;

    fn join(self, others: Vec<Measurements>) -> Measurements {
        let (matchups, prices): (Vec<_>, Vec<_>) =
            others.into_iter().map(|it| (it.matchups, it.prices)).unzip();
        Measurements {
            matchups: Shard::gather([self.matchups].into_iter().chain(matchups)),
            prices: self.prices.map(|first| first.join(prices.into_iter().flatten())),
            ..self
        }
    }
}
