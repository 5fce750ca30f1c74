//! Which patches to try, which to confirm, and when to stop.

use std::collections::BTreeSet;

use super::evaluator::{Evaluator, PlayedAfresh};
use super::files::MAX_ALTERNATIVES;
use super::model::{Attitude, Model};
use super::space::{Patch, Space};
use super::trial::Trial;
use crate::promise::Unit;
use crate::simd::Seed;
use crate::stats::sort_ascending;

/// A quick trial is worth confirming if this share of each of its intervals is within the bounds.
const PROMISING_REACH: f64 = 0.75;
/// The search gives up after so many rounds that have not taken this share off the shortfall.
const PATIENCE: usize = 8;
const MIN_PROGRESS: f64 = 0.05;
/// The best trial is played from nothing every so many rounds, if a score has gone this far from the last
/// anchors'. Warm starts from there are quicker and truer.
const ROUNDS_BETWEEN_ANCHORS: usize = 4;
const FAR_FROM_ANCHOR: f64 = 0.15;
/// The shortfall that one change has to remove, to be part of a patch that misses the goals.
const WORTH_OF_CHANGE: f64 = 0.05;
/// An interval that is all that stands in the way is narrowed, to no less than this share of its width.
const MIN_NARROWING: f64 = 0.45;
/// The listed values of one key that are tried alone at the start.
const MAX_PROBES: usize = 3;
/// So many proposals in a row may turn out to be illegal.
const MAX_REFUSALS: usize = 30;
/// The best trials from which proposals start.
const STARTS: usize = 3;
/// A confirmation's seed is kept short enough to type.
const SEEDS: u64 = 1_000_000_000;

/// How long one hunt for a patch may go on.
#[derive(Clone, Copy)]
struct Allowance {
    rounds: usize,
    confirmations: usize,
    /// It ends once no patch has this chance of meeting the goals.
    min_chance: f64,
}

/// Once one patch works, the hunts for a smaller one and for different ones are short.
const FOLLOW_UP: Allowance = Allowance { rounds: 5, confirmations: 2, min_chance: 0.005 };

/// The trials so far.
pub struct Search<'a> {
    pub evaluator: Evaluator<'a>,
    pub space: &'a Space<'a>,
    /// The game as it is comes first. A patch that has been played again is here again.
    pub trials: Vec<Trial>,
    illegal: BTreeSet<Patch>,
    pub confirmations: u64,
}

impl<'a> Search<'a> {
    pub fn new(mut evaluator: Evaluator<'a>, before: Vec<PlayedAfresh>) -> Search<'a> {
        let space = evaluator.space;
        let first = evaluator.record(
            &space.empty_patch(),
            space.roster,
            evaluator.tournament.seed(),
            before,
        );
        Search { evaluator, space, trials: vec![first], illegal: BTreeSet::new(), confirmations: 0 }
    }

    /// Gives the patches that meet the goals, the smallest first, or else the one that comes nearest.
    pub fn run(&mut self) -> Vec<Patch> {
        let empty = self.space.empty_patch();
        if self.narrow(&empty) {
            return vec![empty];
        }
        self.announce("Trying each key alone");
        self.try_out(&self.probes());
        let rounds = 20 + 2 * self.space.parameters.len();
        let Some(first) =
            self.hunt(&|_| true, Allowance { rounds, confirmations: 5, min_chance: 0.0 })
        else {
            return vec![self.nearest()];
        };
        let space = self.space;
        let mut found = vec![self.simplify(first)];
        while found.len() <= MAX_ALTERNATIVES {
            self.announce("Looking for a different patch");
            let known = Vec::from_iter(found.iter().map(|it| space.changed_by(it)));
            let is_different = |patch: &Patch| {
                let changed = space.changed_by(patch);
                !known.iter().any(|keys| keys.iter().all(|key| changed.contains(key)))
            };
            let Some(other) = self.hunt(&is_different, FOLLOW_UP) else { break };
            found.push(other);
        }
        sort_ascending(&mut found, &|patch| space.cost(patch));
        found
    }

    fn announce(&self, stage: &str) {
        self.evaluator.tournament.progress.announce(stage);
    }

    /// The latest trial of a patch.
    pub fn trial(&self, patch: &Patch) -> Option<&Trial> {
        self.trials.iter().rfind(|trial| trial.patch == *patch)
    }

    /// The latest trial of each patch, in the order in which they were played.
    pub fn latest(&self) -> Vec<&Trial> {
        let mut seen = BTreeSet::new();
        let mut latest =
            Vec::from_iter(self.trials.iter().rev().filter(|trial| seen.insert(&trial.patch)));
        latest.reverse();
        latest
    }

    /// The same, with the one that is nearest the goals first.
    fn ranked(&self) -> Vec<&Trial> {
        let mut trials = self.latest();
        sort_ascending(&mut trials, &|it| {
            it.shortfall(1.0) + WORTH_OF_CHANGE * self.space.cost(&it.patch)
        });
        trials
    }

    /// Each key alone: a number about halfway along its longer side, and the first few other values.
    fn probes(&self) -> Vec<Patch> {
        let mut probes = Vec::new();
        for (at, parameter) in
            self.space.parameters.iter().enumerate().filter(|(_, it)| !it.is_inert())
        {
            let mut values = Vec::from_iter(parameter.legal_changes());
            sort_ascending(&mut values, &|&value| {
                (parameter.distance(value, parameter.unchanged) - 0.6).abs()
            });
            values.truncate(if parameter.offsets.is_some() { 1 } else { MAX_PROBES });
            probes.extend(values.into_iter().map(|value| self.space.empty_patch().with(at, value)));
        }
        probes
    }

    /// Tries those of these patches that are new and legal. Gives whether there were any.
    pub fn try_out(&mut self, patches: &[Patch]) -> bool {
        let mut rosters = Vec::new();
        for patch in BTreeSet::from_iter(patches) {
            if self.trial(patch).is_none() && !self.illegal.contains(patch) {
                match self.space.apply(patch) {
                    Some(roster) => rosters.push((patch.clone(), roster)),
                    None => _ = self.illegal.insert(patch.clone()),
                }
            }
        }
        self.trials.extend(self.evaluator.try_out(&rosters));
        !rosters.is_empty()
    }

    /// Plays a patch from nothing on fresh dice, and gives whether it meets the goals.
    fn confirm(&mut self, patch: &Patch) -> bool {
        self.confirmations += 1;
        let seed = Seed(self.evaluator.tournament.seed())
            .named("confirmation")
            .numbered(self.confirmations);
        self.play_afresh(patch, seed.0 % SEEDS, &[]);
        self.narrow(patch)
    }

    fn play_afresh(&mut self, patch: &Patch, seed: u64, precisions: &[Option<f64>]) {
        if let Some(roster) = self.space.apply(patch) {
            let played = self.evaluator.tournament.play_afresh(&roster, seed, precisions);
            self.trials.push(self.evaluator.record(patch, &roster, seed, played));
        }
    }

    /// Gives whether a patch that has been played from nothing meets the goals. If only some wide intervals
    /// stand in the way, their matchups are first played on.
    fn narrow(&mut self, patch: &Patch) -> bool {
        let Some((trial, seed)) = self.trial(patch).and_then(|it| Some((it, it.confirmed_from?)))
        else {
            return false;
        };
        let mut precisions: Vec<Option<f64>> = vec![None; trial.matchups.len()];
        for figure in trial.figures.iter().filter(|it| !it.is_met()) {
            let narrowing = figure.excess(0.0) / (figure.excess(0.0) - figure.excess(1.0));
            if figure.unit != Unit::Share || !figure.is_too_wide() || narrowing < MIN_NARROWING {
                return false;
            }
            for place in self.evaluator.tournament.places_of(figure) {
                let wanted = 0.9 * narrowing * trial.matchups[place].score_a.half_width();
                precisions[place] = Some(precisions[place].map_or(wanted, |it| it.min(wanted)));
            }
        }
        if !trial.meets_goals() {
            self.announce(
                "Playing on, to narrow the intervals that are nearly within their bounds",
            );
            self.play_afresh(patch, seed, &precisions);
        }
        self.trial(patch).is_some_and(Trial::meets_goals)
    }

    /// Whether a quick trial says that the patch would meet the goals.
    fn is_promising(&self, patch: &Patch, reach: f64) -> bool {
        self.trial(patch)
            .is_some_and(|it| it.confirmed_from.is_none() && it.shortfall(reach) == 0.0)
    }

    /// Looks for a patch that `admits` allows and that passes a confirmation.
    fn hunt(&mut self, admits: &dyn Fn(&Patch) -> bool, mut allowance: Allowance) -> Option<Patch> {
        let passed = self
            .ranked()
            .into_iter()
            .find(|it| it.confirmed_from.is_some() && it.meets_goals() && admits(&it.patch));
        if let Some(trial) = passed {
            return Some(trial.patch.clone());
        }
        let (mut least_shortfall, mut last_progress) = (f64::MAX, 0);
        let mut round = 0;
        while allowance.confirmations > 0 {
            let patches = self.latest().into_iter().map(|trial| &trial.patch);
            let promising =
                patches.filter(|it| admits(it) && self.is_promising(it, PROMISING_REACH));
            if let Some(patch) =
                promising.min_by(|a, b| self.space.cost(a).total_cmp(&self.space.cost(b))).cloned()
            {
                let patch = self.prune(patch, admits);
                self.announce(&format!("Confirming on fresh dice: {}", self.describe(&patch)));
                if self.confirm(&patch) {
                    return Some(patch);
                }
                allowance.confirmations -= 1;
                last_progress = round;
                continue;
            }
            let best = self.ranked().into_iter().find(|it| admits(&it.patch))?;
            if best.shortfall(1.0) < (1.0 - MIN_PROGRESS) * least_shortfall {
                (least_shortfall, last_progress) = (best.shortfall(1.0), round);
            }
            round += 1;
            if round > allowance.rounds || round - last_progress > PATIENCE {
                break;
            }
            let patch = best.patch.clone();
            if allowance.min_chance == 0.0
                && round % ROUNDS_BETWEEN_ANCHORS == 0
                && self.is_far_from_anchors(best)
            {
                self.announce(&format!(
                    "The best of {} so far: {}",
                    self.latest().len(),
                    self.describe(&patch)
                ));
                if self.confirm(&patch) {
                    return Some(patch);
                }
            }
            let proposals = self.propose(&patch, admits, allowance.min_chance);
            if !self.try_out(&proposals) {
                break;
            }
        }
        None
    }

    fn describe(&self, patch: &Patch) -> String {
        let changes =
            self.space.changes(patch).into_iter().map(|it| format!("{}={}", it.key, it.value));
        Vec::from_iter(changes).join(", ")
    }

    fn is_far_from_anchors(&self, trial: &Trial) -> bool {
        let is_far = |anchors: &Trial| {
            let mut pairs = trial.matchups.iter().zip(&anchors.matchups);
            pairs.any(|(now, was)| {
                was.ai.is_some() && (now.score_a.value - was.score_a.value).abs() > FAR_FROM_ANCHOR
            })
        };
        self.trials.iter().filter(|it| it.confirmed_from.is_some()).all(is_far)
    }

    /// The model's best new and legal patch under each attitude.
    fn propose(
        &mut self,
        best: &Patch,
        admits: &dyn Fn(&Patch) -> bool,
        min_chance: f64,
    ) -> Vec<Patch> {
        let model = Model::fit(self.space, &self.latest(), best);
        let leading = self.ranked().into_iter().take(STARTS).map(|trial| trial.patch.clone());
        let mut starts = Vec::from_iter(leading.chain([best.clone(), self.space.empty_patch()]));
        starts.extend(self.space.without_each(best));
        let (mut proposals, mut illegal) = (Vec::new(), Vec::new());
        for attitude in [Attitude::Cautious, Attitude::Exploring] {
            let is_new = |it: &Patch| {
                self.trial(it).is_none() && !self.illegal.contains(it) && !proposals.contains(it)
            };
            let has_chance = |it: &Patch| {
                min_chance == 0.0 || model.log_chance(it, Attitude::Exploring) >= min_chance.ln()
            };
            let mut is_legal = |it: &Patch| {
                self.space
                    .apply(it)
                    .or_else(|| {
                        illegal.push(it.clone());
                        None
                    })
                    .is_some()
            };
            let ranked = model.propose(&starts, attitude, admits).into_iter();
            let chosen =
                ranked.filter(is_new).take(MAX_REFUSALS).filter(has_chance).find(|it| is_legal(it));
            proposals.extend(chosen);
        }
        self.illegal.extend(illegal);
        proposals
    }

    /// Drops and shrinks changes for as long as quick trials say that the goals are still met.
    fn prune(&mut self, mut patch: Patch, admits: &dyn Fn(&Patch) -> bool) -> Patch {
        let space = self.space;
        loop {
            let mut step = |mut smaller: Vec<Patch>| {
                smaller.retain(admits);
                self.try_out(&smaller);
                smaller.retain(|it| self.is_promising(it, 1.0));
                smaller.into_iter().min_by(|a, b| space.cost(a).total_cmp(&space.cost(b)))
            };
            match step(space.without_each(&patch)).or_else(|| step(space.shrunk(&patch))) {
                Some(smaller) => patch = smaller,
                None => return patch,
            }
        }
    }

    /// Replaces a patch that works with smaller ones, for as long as any is found.
    fn simplify(&mut self, mut patch: Patch) -> Patch {
        let space = self.space;
        loop {
            self.announce("That meets the goals. Looking for a smaller patch");
            self.try_out(&[space.without_each(&patch), space.shrunk(&patch)].concat());
            let cost = space.cost(&patch);
            match self.hunt(&|it| space.cost(it) < cost, FOLLOW_UP) {
                Some(smaller) => patch = smaller,
                None => return patch,
            }
        }
    }

    /// The patch that comes nearest the goals, with no change that does not help, played from nothing.
    fn nearest(&mut self) -> Patch {
        let mut best = self.ranked()[0].patch.clone();
        while self.try_out(&self.space.without_each(&best)) {
            best = self.ranked()[0].patch.clone();
        }
        if self.trial(&best).is_some_and(|it| it.confirmed_from.is_none()) {
            self.announce(&format!("Confirming the nearest patch: {}", self.describe(&best)));
            if self.confirm(&best) {
                return best;
            }
        }
        let confirmed = self.ranked().into_iter().find(|it| it.confirmed_from.is_some());
        confirmed.map_or(best, |trial| trial.patch.clone())
    }
}
