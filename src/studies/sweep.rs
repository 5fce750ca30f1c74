//! How the matchups move with one value or two, or from one set of house rules to another.

use std::collections::BTreeSet;

use rayon::prelude::*;
use serde::Serialize;

use super::DifferenceVerdict;
use super::evaluator::{ANCHOR_WORK, precision_of};
use super::runs::{RunLength, RunPlan, Runs, StudiedMatchup};
use crate::engine::par_map_bounded;
use crate::input::Key;
use crate::progress::{Progress, Silent};
use crate::roster::Pair;
use crate::settings::Settings;
use crate::setup::{IllegalBuild, Setup};
use crate::simd::Seed;
use crate::stats::{Estimate, sort_by_key, sort_descending};
use crate::tournament::{JSON_FORMAT, play_or_recall};
use crate::tuning::VariedKey;
use crate::{Error, Roster};

/// Where the AI plays, each point of a matchup starts with so many runs, and gets at most so many.
const FIRST_RUNS: usize = 3;
const MAX_RUNS: usize = 12;
/// The reported fights of one such run, unless the settings ask for others.
const FIGHTS_A_RUN: u64 = 8192;
const MAX_FIGHTS_A_RUN: u64 = 1_000_000;

/// The builds and the rules at one point of a sweep.
pub struct SweepPoint {
    pub label: String,
    pub roster: Roster,
    /// Whether this is the game as it stands.
    pub is_present: bool,
}

/// A score at one point of a sweep.
#[derive(Clone, Copy)]
struct PointScore {
    score: Estimate,
    /// Its change from the first point, and from the reference. That is the present point if there is one,
    /// and else the first.
    change: Estimate,
    from_reference: Estimate,
}

/// How even the matchups are at one point.
#[derive(Serialize)]
pub struct Evenness {
    /// The mean distance of their scores from 50%.
    pub distance: Estimate,
    /// The change of that distance from the present point, or else from the first.
    pub change: Estimate,
    pub verdict: EvennessVerdict,
}

/// What the interval of such a change says.
#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
pub enum EvennessVerdict {
    #[serde(rename = "more even")]
    MoreEven,
    #[serde(rename = "less even")]
    LessEven,
    #[serde(rename = "no clear difference")]
    Unclear,
}

/// The result of a sweep.
#[derive(Serialize)]
pub struct SweepResults {
    format: u32,
    #[serde(flatten)]
    pub setup: Setup,
    pub seed: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub precision: Option<f64>,
    pub key: String,
    pub values: Vec<String>,
    /// Each key with its own values. With two, `values` has every pair, and the second key's change fastest.
    pub keys: Vec<VariedKey>,
    /// The one of `values` that the game has now, if any is.
    pub present: Option<String>,
    pub evenness: Vec<Evenness>,
    pub matchups: Vec<ScoreSeries>,
    /// Each build's score against the rest.
    pub standings: Vec<ScoreSeries>,
    /// The value at which the matchups are, on average, nearest even.
    pub most_even: String,
}

/// The score of one matchup or one build at each value of a sweep.
#[derive(Serialize)]
pub struct ScoreSeries {
    pub a: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub b: Option<String>,
    pub scores: Vec<Estimate>,
    pub nearest_even: String,
    /// The value whose score is furthest from the first one's, and how far.
    pub furthest: String,
    pub change: Estimate,
    pub verdict: DifferenceVerdict,
}

impl PointScore {
    fn of_other_side_if(self, is_other: bool) -> PointScore {
        let [change, from_reference] = [self.change, self.from_reference].map(negated);
        if is_other {
            PointScore { score: self.score.complement(), change, from_reference }
        } else {
            self
        }
    }
}

fn negated(figure: Estimate) -> Estimate {
    Estimate::exactly(0.0).minus(figure)
}

impl Evenness {
    fn new(played: &[Vec<PointScore>], at: usize, reference: usize) -> Evenness {
        // A distance from 50% is no more uncertain than the score, and nor is its change.
        let around = |value: f64, like: Estimate| Estimate {
            value,
            low: value - like.half_width(),
            high: value + like.half_width(),
            ..like
        };
        let distance = |point: PointScore| (point.score.value - 0.5).abs();
        let mean = |figure: &dyn Fn(&Vec<PointScore>) -> Estimate| {
            Estimate::mean_of(&Vec::from_iter(played.iter().map(figure)))
        };
        let change =
            mean(&|it| around(distance(it[at]) - distance(it[reference]), it[at].from_reference));
        Evenness {
            distance: mean(&|it| around(distance(it[at]), it[at].score)).at_least(0.0),
            change,
            verdict: match DifferenceVerdict::of(change) {
                DifferenceVerdict::Better => EvennessVerdict::LessEven,
                DifferenceVerdict::Worse => EvennessVerdict::MoreEven,
                DifferenceVerdict::Unclear => EvennessVerdict::Unclear,
            },
        }
    }
}

impl ScoreSeries {
    fn new(a: &str, b: Option<&String>, points: &[PointScore], values: &[String]) -> ScoreSeries {
        let scores: Vec<Estimate> = points.iter().map(|point| point.score).collect();
        let gap = |at: &usize| points[*at].change.value.abs();
        let furthest = (1..scores.len()).max_by(|a, b| gap(a).total_cmp(&gap(b))).unwrap_or(0);
        let change = points[furthest].change;
        ScoreSeries {
            a: a.to_owned(),
            b: b.cloned(),
            nearest_even: value_with_min(values, |at| (scores[at].value - 0.5).abs()),
            furthest: values[furthest].clone(),
            change,
            verdict: DifferenceVerdict::of(change),
            scores,
        }
    }
}

fn value_with_min(values: &[String], figure: impl Fn(usize) -> f64) -> String {
    values[(0..values.len()).min_by(|&a, &b| figure(a).total_cmp(&figure(b))).unwrap_or(0)].clone()
}

/// The builds that are illegal at any value. A breach that only some values cause is listed with
/// each of those values.
fn illegal_builds(points: &[SweepPoint]) -> Vec<IllegalBuild> {
    let setups: Vec<Setup> = points.iter().map(|point| point.roster.setup()).collect();
    let mut illegal: Vec<IllegalBuild> = Vec::new();
    for name in points[0].roster.sheets.iter().map(|sheet| &sheet.name.value) {
        let by_value: Vec<Vec<String>> = setups.iter().map(|it| it.warnings_of(name)).collect();
        let is_always = |warning: &String| by_value.iter().all(|it| it.contains(warning));
        let mut warnings: Vec<String> =
            by_value[0].iter().filter(|it| is_always(it)).cloned().collect();
        for (SweepPoint { label: value, .. }, own) in points.iter().zip(&by_value) {
            let own = own.iter().filter(|warning| !is_always(warning));
            warnings.extend(own.map(|warning| format!("at {value}, {warning}")));
        }
        if !warnings.is_empty() && illegal.iter().all(|known| known.name != *name) {
            illegal.push(IllegalBuild { name: name.clone(), warnings });
        }
    }
    illegal
}

/// Plays the tournament at each point. There must be at least one point, and each must have the
/// same builds in the same order. `common` has the house rules that apply at every point.
pub fn run(
    keys: &[VariedKey],
    common: Setup,
    points: &[SweepPoint],
    settings: &Settings,
    progress: &dyn Progress,
) -> Result<SweepResults, Error> {
    let pairs = points[0].roster.pairs()?;
    settings.check()?;
    let rosters: Vec<&Roster> = points.iter().map(|point| &point.roster).collect();
    let present = points.iter().position(|point| point.is_present);
    let reference = present.unwrap_or(0);
    progress.add_work(pairs.len() as u64 * usual_work(points.len()));
    let played =
        par_map_bounded(&pairs, |&pair| play(&rosters, reference, pair, settings, progress));

    let values: Vec<String> = points.iter().map(|point| point.label.clone()).collect();
    let name = |entrant: usize| &rosters[0].sheets[entrant].name.value;
    let of_matchup = |(pair, points): (&Pair, &Vec<PointScore>)| {
        ScoreSeries::new(name(pair.a), Some(name(pair.b)), points, &values)
    };
    let of_build = |build: usize| {
        let own = pairs.iter().zip(&played).filter(|(pair, _)| [pair.a, pair.b].contains(&build));
        let mean = |at: usize| {
            let points =
                own.clone().map(|(pair, points)| points[at].of_other_side_if(pair.b == build));
            let mean = |figure: fn(PointScore) -> Estimate| {
                Estimate::mean_of(&Vec::from_iter(points.clone().map(figure)))
            };
            PointScore {
                score: mean(|it| it.score).as_rate(),
                change: mean(|it| it.change),
                from_reference: mean(|it| it.from_reference),
            }
        };
        ScoreSeries::new(name(build), None, &Vec::from_iter((0..values.len()).map(mean)), &values)
    };
    let builds = BTreeSet::from_iter(pairs.iter().flat_map(|pair| [pair.a, pair.b]));
    let mut standings: Vec<ScoreSeries> = builds.into_iter().map(of_build).collect();
    sort_by_key(&mut standings, &|series| Key::new(&series.a));
    sort_descending(&mut standings, &|series| series.scores[0].value);
    let unevenness = |at: usize| played.iter().map(|it| (it[at].score.value - 0.5).abs()).sum();
    Ok(SweepResults {
        format: JSON_FORMAT,
        setup: Setup { illegal_builds: illegal_builds(points), ..common },
        precision: settings.precision,
        seed: settings.seed,
        key: match keys {
            [] => "house rules".to_owned(),
            keys => Vec::from_iter(keys.iter().map(|it| it.key.as_str())).join(", "),
        },
        keys: keys.to_vec(),
        present: present.map(|at| values[at].clone()),
        evenness: (0..values.len()).map(|at| Evenness::new(&played, at, reference)).collect(),
        matchups: pairs.iter().zip(&played).map(of_matchup).collect(),
        standings,
        most_even: value_with_min(&values, unevenness),
        values,
    })
}

fn usual_work(points: usize) -> u64 {
    ANCHOR_WORK + (points * FIRST_RUNS) as u64
}

/// Plays one pair at every point. Where the AI plays, its runs start from its practice at the
/// `reference`, and those of a point that is too unlike that from a practice of their own.
fn play<'a>(
    rosters: &[&'a Roster],
    reference: usize,
    pair: Pair,
    settings: &'a Settings,
    progress: &dyn Progress,
) -> Vec<PointScore> {
    let Pair { a, b } = pair.in_name_order(rosters[0]);
    let name = |entrant: usize| Key::new(&rosters[0].sheets[entrant].name);
    let seed = Seed(settings.seed).named(name(a).as_str()).named(name(b).as_str());
    // A key of one build leaves the other builds' matchups as they are, so each is played only once.
    let mut digests = Vec::new();
    let mut matchups = Vec::new();
    let mut place = |roster: &&'a Roster| {
        let digest = roster.game.digest(a, b);
        digests.iter().position(|known| *known == digest).unwrap_or_else(|| {
            digests.push(digest);
            matchups.push(StudiedMatchup { roster, entrants: [a, b], settings, seed });
            matchups.len() - 1
        })
    };
    let places = Vec::from_iter(rosters.iter().map(&mut place));
    progress.remove_work(usual_work(rosters.len()) - usual_work(matchups.len()));
    let points = play_distinct(&matchups, places[reference], pair, progress);
    places.into_iter().map(|at| points[at]).collect()
}

/// Gives the scores of `pair.a`, whichever side of the matchups it is on.
fn play_distinct(
    matchups: &[StudiedMatchup],
    reference: usize,
    pair: Pair,
    progress: &dyn Progress,
) -> Vec<PointScore> {
    let StudiedMatchup { entrants: [a, _], settings, .. } = matchups[0];
    if matchups.iter().all(|matchup| matchup.learning().is_empty()) {
        let score =
            |it: &StudiedMatchup| play_or_recall(it.roster, pair, settings, &Silent).0.score_a;
        let scores: Vec<Estimate> = matchups.iter().map(score).collect();
        progress.advance(usual_work(matchups.len()));
        let change = |at: usize, from: usize| {
            if at == from { Estimate::exactly(0.0) } else { scores[at].minus(scores[from]) }
        };
        let point = |at| PointScore {
            score: scores[at],
            change: change(at, 0),
            from_reference: change(at, reference),
        };
        return (0..scores.len()).map(point).collect();
    }
    let first = matchups[reference].anchor(settings.precision);
    progress.advance(ANCHOR_WORK);
    let start = |matchup: &StudiedMatchup| match matchup.suits(first.as_ref()) {
        true => Runs::new(first.clone()),
        false => Runs::new(matchup.anchor(settings.precision)),
    };
    let mut all_runs: Vec<Runs> = matchups.iter().map(start).collect();
    let plan =
        RunPlan { length: RunLength::Adapting, fights: fights_a_run(settings), favoured: &[] };
    let mut wanted = vec![FIRST_RUNS; matchups.len()];
    loop {
        (matchups, &mut all_runs, &wanted).into_par_iter().for_each(|(matchup, runs, &wanted)| {
            let numbers = runs.played.len()..wanted;
            runs.played.extend(matchup.play(runs.anchor.as_deref(), numbers, plan, progress));
        });
        let point = |runs: &Runs| PointScore {
            score: runs.score().estimate().as_rate(),
            change: runs.gain_over(&all_runs[0]).estimate(),
            from_reference: runs.gain_over(&all_runs[reference]).estimate(),
        };
        let points: Vec<PointScore> = all_runs.iter().map(point).collect();
        let runs_so_far: usize = wanted.iter().sum();
        for at in (0..points.len()).filter(|&at| is_open(points[at], settings)) {
            wanted[at] = MAX_RUNS.min(2 * all_runs[at].played.len());
            for other in [0, reference] {
                wanted[other] = wanted[other].max(wanted[at]);
            }
        }
        match wanted.iter().sum::<usize>() - runs_so_far {
            0 => return points.into_iter().map(|it| it.of_other_side_if(a != pair.a)).collect(),
            more => progress.add_work(more as u64),
        }
    }
}

fn fights_a_run(settings: &Settings) -> u64 {
    // So many fights in each of the first runs leave the dice a little over half of the precision.
    let for_precision = settings.precision.map_or(0, |it| (1.0 / (it * it)) as u64);
    let asked = settings.fights.map(|fights| fights.div_ceil(FIRST_RUNS as u64));
    asked.unwrap_or(for_precision.clamp(FIGHTS_A_RUN, MAX_FIGHTS_A_RUN))
}

/// Whether more runs would be worth their time.
fn is_open(
    PointScore { score, from_reference: change, .. }: PointScore,
    settings: &Settings,
) -> bool {
    match settings.precision {
        Some(precision) => score.half_width() > precision,
        None => change.half_width() > (2.0 * precision_of(settings)).max(change.value.abs() / 3.0),
    }
}
