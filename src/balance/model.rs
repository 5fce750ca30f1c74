//! A surrogate model of the goals' figures, which says which patch to try next.
//!
//! Each figure is a Bayesian linear regression on the changes, so their effects are taken to add up. They do
//! so only roughly, and so a trial counts for less the further it is from the best one.

use std::collections::BTreeMap;

use super::space::{Parameter, Patch, Space};
use super::trial::{GoalFigure, Trial};
use crate::stats::sort_descending;

/// The prior standard deviations of a number's effect over its whole range, of each piece's departure from
/// that line, and of the effect of a value that is no number.
const SLOPE_DEVIATION: f64 = 2.0;
const PIECE_DEVIATION: f64 = 0.3;
const LISTED_DEVIATION: f64 = 1.5;
const INTERCEPT_DEVIATION: f64 = 5.0;
/// The pieces of the line on each side of the present value.
const PIECES: usize = 4;
/// The error of adding effects up, for each unit of distance from the best trial.
const NONADDITIVITY: f64 = 0.15;
const MIN_NOISE: f64 = 0.02;
/// A figure that has always had this much room to spare is not modelled.
const AMPLE_ROOM: f64 = 1.5;
/// The log of the chance of success that one more change has to be worth.
const PRICE_OF_CHANGE: f64 = 0.5;
/// A cautious proposal takes every prediction to have this deviation, and changes at most so many of the
/// best trial's values.
const CAUTIOUS_DEVIATION: f64 = 0.2;
const TRUST_REGION: usize = 3;
/// The logistic function of this many times a z-score is near its normal probability.
const LOGISTIC_SCALE: f64 = 1.7;
const MAX_STEPS: usize = 12;

/// How a proposal treats what the model does not know.
#[derive(Clone, Copy, PartialEq)]
pub enum Attitude {
    /// It goes by the predictions alone, and stays near the best trial.
    Cautious,
    /// It goes by the chance of meeting the goals, which uncertainty can raise.
    Exploring,
}

/// The features of a patch that are not 0, each after its place.
type Features = Vec<(usize, f64)>;

/// The posterior of one figure's weights.
struct Regression<'a> {
    figure: &'a GoalFigure,
    weights: Vec<f64>,
    covariance: Vec<Vec<f64>>,
    /// The range in which its whole interval would be within the bounds.
    targets: [Option<f64>; 2],
}

/// The regressions of all the figures that could miss their bounds.
pub struct Model<'a> {
    space: &'a Space<'a>,
    best: &'a Patch,
    regressions: Vec<Regression<'a>>,
}

/// The prior deviation of the weight of each of a parameter's features.
fn priors(parameter: &Parameter) -> Vec<f64> {
    match parameter.offsets {
        Some(_) => [vec![SLOPE_DEVIATION], vec![PIECE_DEVIATION; 2 * PIECES]].concat(),
        None => vec![LISTED_DEVIATION; parameter.values.len()],
    }
}

fn features(space: &Space, patch: &Patch) -> Features {
    let (mut features, mut start) = (vec![(0, 1.0)], 1);
    for (parameter, &value) in space.parameters.iter().zip(&patch.0) {
        match &parameter.offsets {
            _ if value == parameter.unchanged => {}
            None => features.push((start + value, 1.0)),
            Some(offsets) => {
                let first = start + 1 + if offsets[value] < 0.0 { PIECES } else { 0 };
                let along =
                    |piece: usize| (offsets[value].abs() * PIECES as f64 - piece as f64).min(1.0);
                features.push((start, offsets[value]));
                features.extend(
                    (0..PIECES).map(|piece| (first + piece, along(piece))).filter(|it| it.1 > 0.0),
                );
            }
        }
        start += if parameter.offsets.is_some() { 1 + 2 * PIECES } else { parameter.values.len() };
    }
    features
}

/// The log of the chance that a normal figure is below this z-score.
fn log_chance(z: f64) -> f64 {
    let x = LOGISTIC_SCALE * z;
    x.min(0.0) - (-x.abs()).exp().ln_1p()
}

impl<'a> Regression<'a> {
    fn fit(
        space: &Space,
        figure: &'a GoalFigure,
        trials: &[&Trial],
        best: &Patch,
    ) -> Regression<'a> {
        let of_parameter = |it: &Parameter| {
            let reaches = figure.pairs.iter().any(|&pair| it.reaches[pair]);
            priors(it).into_iter().map(move |deviation| if reaches { deviation } else { 0.0 })
        };
        let deviations = Vec::from_iter(
            [INTERCEPT_DEVIATION].into_iter().chain(space.parameters.iter().flat_map(of_parameter)),
        );
        let count = deviations.len();
        let row = |at: usize| {
            Vec::from_iter((0..count).map(|it| if it == at { deviations[at].powi(2) } else { 0.0 }))
        };
        let reach =
            |it: &GoalFigure| (it.scaled(it.estimate.high) - it.scaled(it.estimate.low)) / 2.0;
        // The reach of an interval near the bounds is that of the trial that has come nearest.
        let seen = trials.iter().filter_map(|trial| trial.figure(figure));
        let margin = seen
            .min_by(|a, b| a.excess(0.0).abs().total_cmp(&b.excess(0.0).abs()))
            .map_or(0.0, reach);
        let [least, most] = figure.bounds.ends().map(|end| end.map(|it| figure.scaled(it)));
        let mut regression = Regression {
            figure,
            weights: vec![0.0; count],
            covariance: (0..count).map(row).collect(),
            targets: [least.map(|it| it + margin), most.map(|it| it - margin)],
        };
        // Trials that differ only in keys beyond this figure's reach are one observation.
        let mut observed: Vec<&Patch> = Vec::new();
        for trial in trials.iter().rev() {
            if observed.iter().all(|known| space.distance(known, &trial.patch, &figure.pairs) > 0.0)
            {
                // An attack that dealt no damage has no figure.
                let (value, noise) = trial
                    .figure(figure)
                    .map_or((0.0, 1.0), |it| (it.estimate.value, reach(it) / 2.0));
                let mismatch = NONADDITIVITY * space.distance(&trial.patch, best, &figure.pairs);
                let variance = noise.max(MIN_NOISE).powi(2) + mismatch.powi(2);
                regression.observe(&features(space, &trial.patch), figure.scaled(value), variance);
                observed.push(&trial.patch);
            }
        }
        regression
    }

    /// One step of recursive least squares.
    fn observe(&mut self, features: &Features, value: f64, noise: f64) {
        let (mean, variance) = self.predict(features);
        let gain = Vec::from_iter(
            self.covariance
                .iter()
                .map(|row| features.iter().map(|&(at, x)| row[at] * x).sum::<f64>()),
        );
        for ((weight, row), own) in self.weights.iter_mut().zip(&mut self.covariance).zip(&gain) {
            let share = own / (variance + noise);
            *weight += share * (value - mean);
            row.iter_mut().zip(&gain).for_each(|(entry, other)| *entry -= share * other);
        }
    }

    fn mean(&self, features: &Features) -> f64 {
        features.iter().map(|&(at, x)| self.weights[at] * x).sum()
    }

    /// The mean and the variance.
    fn predict(&self, features: &Features) -> (f64, f64) {
        let along =
            |row: usize| features.iter().map(|&(at, x)| self.covariance[row][at] * x).sum::<f64>();
        (self.mean(features), features.iter().map(|&(row, x)| x * along(row)).sum::<f64>().max(0.0))
    }
}

impl<'a> Model<'a> {
    /// `trials` has each patch once, the latest last.
    pub fn fit(space: &'a Space<'a>, trials: &[&'a Trial], best: &'a Patch) -> Model<'a> {
        let mut figures: Vec<&GoalFigure> = Vec::new();
        for figure in
            trials.iter().flat_map(|trial| &trial.figures).filter(|it| it.excess(1.0) > -AMPLE_ROOM)
        {
            figures.extend(figures.iter().all(|known| !known.is(figure)).then_some(figure));
        }
        let regressions =
            figures.into_iter().map(|it| Regression::fit(space, it, trials, best)).collect();
        Model { space, best, regressions }
    }

    /// The log of the chance that a patch meets all the goals.
    pub fn log_chance(&self, patch: &Patch, attitude: Attitude) -> f64 {
        let features = features(self.space, patch);
        let of_figure = |regression: &Regression| {
            let (mean, deviation) = match attitude {
                Attitude::Cautious => (regression.mean(&features), CAUTIOUS_DEVIATION),
                Attitude::Exploring => {
                    let (mean, variance) = regression.predict(&features);
                    let mismatch = NONADDITIVITY
                        * self.space.distance(patch, self.best, &regression.figure.pairs);
                    (mean, (variance + mismatch.powi(2)).sqrt().max(MIN_NOISE))
                }
            };
            let [least, most] = regression.targets;
            let rooms = [least.map(|it| mean - it), most.map(|it| it - mean)];
            rooms.into_iter().flatten().map(|room| log_chance(room / deviation)).sum::<f64>()
        };
        self.regressions.iter().map(of_figure).sum()
    }

    /// Climbs from each start by changing one value at a time. Gives all the patches that it met, the most
    /// promising first.
    pub fn propose(
        &self,
        starts: &[Patch],
        attitude: Attitude,
        admits: &dyn Fn(&Patch) -> bool,
    ) -> Vec<Patch> {
        let is_trusted = |patch: &Patch| {
            attitude == Attitude::Exploring
                || patch.0.iter().zip(&self.best.0).filter(|(a, b)| a != b).count() <= TRUST_REGION
        };
        let mut merits: BTreeMap<Patch, f64> = BTreeMap::new();
        let mut merit = |patch: &Patch| {
            let work_out =
                || self.log_chance(patch, attitude) - PRICE_OF_CHANGE * self.space.cost(patch);
            *merits.entry(patch.clone()).or_insert_with(work_out)
        };
        let parameters = self.space.parameters.iter().enumerate().filter(|(_, it)| !it.is_inert());
        let moves = Vec::from_iter(
            parameters.flat_map(|(at, it)| (0..it.values.len()).map(move |value| (at, value))),
        );
        for start in starts {
            let mut patch = start.clone();
            for _ in 0..MAX_STEPS {
                let neighbours = moves.iter().map(|&(at, value)| patch.with(at, value));
                let neighbours = neighbours
                    .filter(|it| is_trusted(it) && admits(it) && self.space.may_be_legal(it));
                match neighbours.map(|it| (merit(&it), it)).max_by(|a, b| a.0.total_cmp(&b.0)) {
                    Some((_, next)) if next != patch => patch = next,
                    _ => break,
                }
            }
        }
        let mut met = Vec::from_iter(merits);
        sort_descending(&mut met, &|(_, merit)| *merit);
        met.into_iter().map(|(patch, _)| patch).collect()
    }
}
