//! The runs of one matchup in a study: short, independent warm starts from one anchor, and their fights.
//!
//! A run's dice depend only on the seed and its number, so the runs of two variants come in pairs.

use std::ops::Range;
use std::sync::{Arc, LazyLock};

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use crate::Roster;
use crate::ai::{Controller, Lineup, Training};
use crate::engine::{Counts, Kernel, KernelEnvironment, Series, Tally};
use crate::games::Menus;
use crate::practice::{Adaptation, Practice, PracticePlan, WarmStart};
use crate::progress::{Progress, Silent};
use crate::settings::Settings;
use crate::simd::Seed;
use crate::stats::SampleMean;
use crate::store::Digest;
use crate::tactics::{Predicate, Script, Side};
use crate::tournament::cached;

const FAVOURED_FIGHTS: u64 = 1024;
const MAX_FAVOURED_OFFERS: usize = 30;
/// An anchor's error mostly cancels in a difference, and the less so the more a change alters the
/// fight. What is left is taken to be this share of the difference, and at most both scores' errors.
const UNCANCELLED_SHARE: f64 = 0.15;

/// The practice from which the runs of a matchup's variants start.
pub struct Anchor {
    practice: Practice,
    digest: Digest,
}

/// One matchup of a study.
#[derive(Clone, Copy)]
pub struct StudiedMatchup<'a> {
    pub roster: &'a Roster,
    /// The entrants on sides A and B.
    pub entrants: [usize; 2],
    pub settings: &'a Settings,
    pub seed: Seed,
}

/// What each run of a matchup does.
#[derive(Clone, Copy, Debug)]
pub struct RunPlan<'a> {
    pub length: RunLength,
    /// The reported fights.
    pub fights: u64,
    /// The maneuvers that it also plays with first priority, to measure their damage.
    pub favoured: &'a [String],
}

/// How long a run practises.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RunLength {
    /// So many fights, where a rough figure will do.
    Fixed(u64),
    /// Until its score has stopped moving.
    Adapting,
}

/// The result of one run's fights.
#[derive(Clone, Serialize, Deserialize)]
pub struct EvaluationRun {
    pub score: f64,
    pub fights: u64,
    pub is_settled: bool,
    pub rows: Vec<(String, Counts)>,
    pub favoured: Vec<Counts>,
}

/// The runs of one matchup so far. Two scripts have no anchor.
#[derive(Clone)]
pub struct Runs {
    pub anchor: Option<Arc<Anchor>>,
    pub played: Vec<EvaluationRun>,
}

impl StudiedMatchup<'_> {
    pub fn learning(self) -> Vec<Side> {
        self.roster.learning(self.entrants, self.settings)
    }

    fn kernel(self, menus: Menus) -> Box<dyn Kernel> {
        self.roster.kernel(self.entrants, menus, self.settings)
    }

    fn digest(self) -> Digest {
        self.roster.game.digest(self.entrants[0], self.entrants[1])
    }

    /// Practises the matchup in full, and to this precision, unless the AI has no part in it.
    pub fn anchor(self, precision: Option<f64>) -> Option<Arc<Anchor>> {
        let Settings { simd, ai, ref cache, .. } = *self.settings;
        let sides = &Some(self.learning()).filter(|sides| !sides.is_empty())?;
        let kernel = self.kernel(Menus::for_ai(self.settings));
        let plan = PracticePlan {
            environment: KernelEnvironment { kernel: &*kernel, simd },
            sides,
            budget: ai.budget(sides.len(), precision),
            seed: self.seed.named("practice"),
            progress: &Silent,
        };
        let matchup = || self.roster.practice_digest(self.entrants, self.settings);
        let practice = plan.run_or_recall(cache.as_deref(), matchup);
        Some(Arc::new(Anchor { digest: practice.digest(), practice }))
    }

    /// Whether the matchup is like enough to the anchor's to start from it.
    pub fn suits(self, anchor: Option<&Arc<Anchor>>) -> bool {
        let sides = self.learning();
        let Some(anchor) = anchor.filter(|_| !sides.is_empty()) else {
            return anchor.is_none() && sides.is_empty();
        };
        anchor.practice.suits(&self.kernel(Menus::for_ai(self.settings)).layout().points, &sides)
    }

    /// Plays the runs with these numbers. Each counts as one unit of work.
    pub fn play(
        self,
        anchor: Option<&Anchor>,
        numbers: Range<usize>,
        plan: RunPlan,
        progress: &dyn Progress,
    ) -> Vec<EvaluationRun> {
        let sides = &self.learning();
        let is_scripted = sides.is_empty() && plan.favoured.is_empty();
        let kernel =
            self.kernel(if is_scripted { Menus::Scripted } else { Menus::for_ai(self.settings) });
        let environment = KernelEnvironment { kernel: &*kernel, simd: self.settings.simd };
        let points = &kernel.layout().points;
        let start = LazyLock::new(|| WarmStart::new(anchor.map(|it| &it.practice), sides, points));
        let matchup = LazyLock::new(|| self.digest());
        let run = |number: usize| {
            let seed = self.seed.numbered(number as u64);
            let play = || {
                let adapted = self.adapt(&environment, &start, plan.length, seed.named("practice"));
                let run = EvaluationRun::play(environment, &adapted, plan, seed.named("results"));
                progress.advance(1);
                run
            };
            let subject = || (*matchup, anchor.map(|it| it.digest), plan, seed);
            cached(self.settings, sides, subject, play, || progress.remove_work(1))
        };
        numbers.into_par_iter().map(run).collect()
    }

    fn adapt(
        self,
        environment: &KernelEnvironment,
        start: &WarmStart,
        length: RunLength,
        seed: Seed,
    ) -> Adaptation {
        let sides = &self.learning();
        match length {
            RunLength::Adapting => {
                Adaptation::new(environment, start, sides, self.settings.ai, seed)
            }
            RunLength::Fixed(fights) => {
                let lineup = Training::new(environment, &start.lineup, sides, seed)
                    .practise(fights, &|_| ());
                Adaptation { lineup, is_settled: true }
            }
        }
    }
}

impl EvaluationRun {
    fn play(
        KernelEnvironment { kernel, simd }: KernelEnvironment,
        Adaptation { lineup, is_settled }: &Adaptation,
        RunPlan { fights, favoured, .. }: RunPlan,
        seed: Seed,
    ) -> EvaluationRun {
        let layout = kernel.layout();
        let play = |lineup: &Lineup, fights: u64| {
            Series { kernel, lineup, seed, simd }.play(0..fights, &|_| ())
        };
        let own_rows = |tally: &Tally| -> Vec<(String, Counts)> {
            let rows = layout.rows.iter().zip(&tally.rows).filter(|(row, _)| row.side == Side::A);
            rows.map(|(row, lanes)| (row.name.clone(), lanes.iter().copied().sum())).collect()
        };
        let forced = |name: &String| {
            let menu = &layout.points[0].menu;
            let offers = (0..menu.offers.len())
                .rev()
                .filter(|&at| menu.offers[at].plain_use_of.as_ref() == Some(name));
            let lines: Vec<_> = offers
                .take(MAX_FAVOURED_OFFERS)
                .map(|at| (at, Predicate::constant(true)))
                .collect();
            if lines.is_empty() {
                return Counts::default();
            }
            let script = Arc::new(Script::new(&lines, &menu.offers));
            let mut lineup = lineup.clone();
            lineup.0[0] = match &lineup.0[0] {
                Controller::Policy(policy) => Controller::Favouring(script, policy.clone()),
                _ => Controller::Script(script),
            };
            counts_of(&own_rows(&play(&lineup, FAVOURED_FIGHTS)), name)
        };
        let tally = play(lineup, fights);
        EvaluationRun {
            score: tally.score(Side::A),
            fights,
            is_settled: *is_settled,
            rows: own_rows(&tally),
            favoured: favoured.iter().map(forced).collect(),
        }
    }

    fn is_same_as(&self, other: &EvaluationRun) -> bool {
        let is_used = |(_, counts): &&(String, Counts)| counts.uses > 0;
        self.score == other.score
            && self.rows.iter().filter(is_used).eq(other.rows.iter().filter(is_used))
    }

    pub fn counts(&self, row: &str) -> Counts {
        counts_of(&self.rows, row)
    }
}

fn counts_of(rows: &[(String, Counts)], name: &str) -> Counts {
    // Several members of a team may each have a row of this name.
    rows.iter().filter(|(row, _)| row == name).map(|&(_, counts)| counts).sum()
}

impl Runs {
    pub fn new(anchor: Option<Arc<Anchor>>) -> Runs {
        Runs { anchor, played: Vec::new() }
    }

    /// Side A's score, with the error that the runs share with their anchor.
    pub fn score(&self) -> SampleMean {
        let sampled = Runs::sampled_score(&self.played);
        let is_unsettled = self.anchor.as_ref().is_some_and(|it| !it.practice.is_settled);
        SampleMean { is_unsettled: is_unsettled || sampled.is_unsettled, ..sampled }
            .with_shared_error(self.margin_at(sampled.value))
    }

    /// What these runs score over the others. From one anchor, the runs are compared in pairs.
    pub fn gain_over(&self, other: &Runs) -> SampleMean {
        if self.anchor.as_ref().map(|it| it.digest) != other.anchor.as_ref().map(|it| it.digest) {
            return self.score().minus(other.score());
        }
        let pairs = self.played.iter().zip(&other.played);
        let gains: Vec<f64> = pairs.map(|(own, other)| own.score - other.score).collect();
        let paired = SampleMean::of_samples(&gains);
        let [own, others] = [self, other].map(|it| Runs::sampled_score(&it.played[..gains.len()]));
        // A few pairs can agree by luck more closely than the dice would usually allow. Pairs that
        // agree exactly have played the same fights.
        let fights = self.played[..gains.len()].iter().map(|run| run.fights as f64).sum();
        let of_dice = |mean| SampleMean { variance: 0.0, ..mean }.at_least_dice(fights).variance;
        let is_same = self.played.iter().zip(&other.played).all(|(a, b)| a.is_same_as(b));
        let floor = if is_same { 0.0 } else { of_dice(own) + of_dice(others) };
        let uncancelled = self.margin_at(own.value) + self.margin_at(others.value);
        let shared = uncancelled.min(UNCANCELLED_SHARE * paired.value.abs());
        let is_unsettled = self.score().is_unsettled || other.score().is_unsettled;
        SampleMean { variance: paired.variance.max(floor), is_unsettled, ..paired }
            .with_shared_error(shared)
    }

    fn sampled_score(runs: &[EvaluationRun]) -> SampleMean {
        let spread = SampleMean::of_samples(&Vec::from_iter(runs.iter().map(|run| run.score)));
        SampleMean { is_unsettled: runs.iter().any(|run| !run.is_settled), ..spread }
            .at_least_dice(runs.iter().map(|run| run.fights as f64).sum())
    }

    fn margin_at(&self, score: f64) -> f64 {
        self.anchor.as_ref().map_or(0.0, |it| it.practice.margin.around(score).half_width())
    }
}
