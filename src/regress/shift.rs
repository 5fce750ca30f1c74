//! Whether a figure has moved by more than its tolerance, and by more than chance.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::record::{AttackMeans, MatchupRecord};
use crate::promise::Bounds;
use crate::stats::{Estimate, SampleMean};
use crate::tactics::Side;

/// The chance of any false alarm in one family of comparisons: scores, draws, lengths, attacks or
/// promises.
const FAMILY_WISE_ALPHA: f64 = 0.01;
/// The alpha of a test of equivalence: two one-sided tests at 5% each.
const EQUIVALENCE_ALPHA: f64 = 0.1;
/// An attack's damage per AP has no error estimate below this effective sample size.
const MIN_SAMPLES: f64 = 3.0;

/// Learners that score alike can fight in different styles. Between two anchors, that can move any figure
/// but the score by this share of itself.
pub const STYLE_SHARE: f64 = 0.3;

/// The result of one comparison. The variants go from best to worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum CheckStatus {
    Passed,
    Undecided,
    Failed,
}

/// Tests whether a figure is within its bounds, as one of a family of so many `comparisons`.
pub fn check_bounds(figure: SampleMean, bounds: Bounds, comparisons: usize) -> CheckStatus {
    let is_beyond = |half_width: f64| {
        figure.value + half_width < bounds.low || figure.value - half_width > bounds.high
    };
    if is_beyond(bonferroni_half_width(figure, comparisons)) {
        CheckStatus::Failed
    } else if is_within(figure, bounds) {
        CheckStatus::Passed
    } else {
        CheckStatus::Undecided
    }
}

/// How far luck alone could take any of so many figures, by Bonferroni's bound.
fn bonferroni_half_width(figure: SampleMean, comparisons: usize) -> f64 {
    figure.half_width(FAMILY_WISE_ALPHA / comparisons.max(1) as f64)
}

fn is_within(figure: SampleMean, Bounds { low, high }: Bounds) -> bool {
    let half_width = figure.half_width(EQUIVALENCE_ALPHA);
    low <= figure.value - half_width && figure.value + half_width <= high
}

/// A figure's mean in the baseline and now, and the difference, each with its variance.
#[derive(Clone, Copy)]
pub struct MeanShift {
    before: SampleMean,
    after: SampleMean,
    change: SampleMean,
    /// The part of the change's variance that more samples would narrow.
    error_of_after: f64,
}

/// A figure in the baseline and now, and the change, each with its 95% interval.
#[derive(Clone, Copy, Serialize)]
pub struct FigureShift {
    pub before: Estimate,
    pub after: Estimate,
    pub change: Estimate,
}

impl FigureShift {
    /// The change as a share of the baseline's figure, unless that was 0.
    pub fn relative(self) -> Option<Estimate> {
        self.change.per(self.before.value)
    }

    /// The same shift of a score, as the other side sees it.
    pub fn of_other_side(self) -> FigureShift {
        let change = Estimate::exactly(0.0).minus(self.change);
        FigureShift { before: self.before.complement(), after: self.after.complement(), change }
    }
}

/// The records of one matchup in the baseline and now.
#[derive(Clone, Copy)]
pub struct RecordPair<'a> {
    pub before: &'a MatchupRecord,
    pub after: &'a MatchupRecord,
}

impl RecordPair<'_> {
    /// Whether the matchup's fights went differently from the baseline's.
    pub fn is_changed(&self) -> bool {
        !self.after.repeats(self.before)
    }

    /// Whether both records' samples started from the same practice, whose error then cancels. That is
    /// so for scripts too, which need none.
    pub fn shares_anchor(&self) -> bool {
        let play = |record: &'_ MatchupRecord| record.anchor.as_ref().map(|it| it.play.clone());
        (self.before.learned, play(self.before)) == (self.after.learned, play(self.after))
    }

    fn score_change(&self, side: Side) -> SampleMean {
        let RecordPair { before, after } = self;
        let change = after.sampled_score(side).minus(before.sampled_score(side));
        if !self.is_changed() {
            return SampleMean::ZERO;
        } else if self.shares_anchor() {
            return change;
        }
        // An older baseline's learners have no margin of their own, and were no better than today's.
        let unrecorded =
            if before.learned && before.anchor.is_none() { after.margin() } else { 0.0 };
        after.score(side).minus(before.score(side)).with_shared_error(unrecorded)
    }

    /// The error of a change in any other figure that comes of starting from different anchors.
    fn style_error(&self, figure: f64) -> f64 {
        if self.is_changed() && !self.shares_anchor() { STYLE_SHARE * figure } else { 0.0 }
    }
}

impl MeanShift {
    /// The shift in the mean score of these sides of these matchups.
    pub fn of_scores(matchups: &[(RecordPair, Side)]) -> MeanShift {
        let mean = |figure: &dyn Fn(RecordPair, Side) -> SampleMean| {
            SampleMean::mean(matchups.iter().map(|&(pair, side)| figure(pair, side)))
        };
        MeanShift {
            before: mean(&|pair, side| pair.before.score(side)),
            after: mean(&|pair, side| pair.after.score(side)),
            change: mean(&|pair, side| pair.score_change(side)),
            error_of_after: mean(&|pair, side| pair.after.sampled_score(side)).variance,
        }
    }

    pub fn of_draws(pair: RecordPair) -> MeanShift {
        MeanShift::between(pair, pair.before.draw_rate(), pair.after.draw_rate())
    }

    /// The shift in the mean turns of a fight, if the baseline records them.
    pub fn of_length(pair: RecordPair) -> Option<MeanShift> {
        Some(MeanShift::between(
            pair,
            pair.before.turns_per_fight()?,
            pair.after.turns_per_fight()?,
        ))
    }

    fn between(pair: RecordPair, before: SampleMean, after: SampleMean) -> MeanShift {
        let change =
            after.minus(before).with_shared_error(pair.style_error(before.value.max(after.value)));
        let change = if pair.is_changed() { change } else { SampleMean::ZERO };
        MeanShift { before, after, change, error_of_after: after.variance }
    }

    /// The shift in an attack's damage per AP, over the matchups that have it. It is `None` if too
    /// few samples use the attack.
    pub fn of_attack(attack: &str, matchups: &[RecordPair]) -> Option<MeanShift> {
        let before = PooledAttack::new(attack, matchups.iter().map(|pair| pair.before).collect());
        // An unchanged matchup keeps the baseline's record, since more samples of it would seem to
        // be a change.
        let after =
            matchups.iter().map(|pair| if pair.is_changed() { pair.after } else { pair.before });
        let after = PooledAttack::new(attack, after.collect());
        let is_changed = |at: usize| matchups[at].is_changed();
        let change = after.ratio(&is_changed)?.minus(before.ratio(&is_changed)?);
        let ap =
            |pair: &RecordPair| PooledAttack::new(attack, vec![pair.before]).total(|it, _| it.ap);
        let all_ap: f64 = matchups.iter().map(ap).sum();
        let (before, after) = (before.ratio(&|_| true)?, after.ratio(&|_| true)?);
        let errors = matchups.iter().map(|pair| pair.style_error(before.value * ap(pair) / all_ap));
        let change = errors.fold(change, SampleMean::with_shared_error);
        Some(MeanShift { before, after, change, error_of_after: after.variance })
    }

    pub fn before(self) -> f64 {
        self.before.value
    }

    pub fn is_beyond(self, tolerance: f64) -> bool {
        self.change.value.abs() > tolerance
    }

    pub fn status(self, tolerance: f64, comparisons: usize) -> CheckStatus {
        if self.is_beyond(tolerance.max(bonferroni_half_width(self.change, comparisons))) {
            CheckStatus::Failed
        } else if is_within(self.change, Bounds { low: -tolerance, high: tolerance }) {
            CheckStatus::Passed
        } else {
            CheckStatus::Undecided
        }
    }

    /// Whether more fights could change the status: it is near a limit, and the error that is left
    /// is not mostly the baseline's.
    pub fn is_open(self, tolerance: f64, comparisons: usize) -> bool {
        let is_sure = match self.status(tolerance, comparisons) {
            CheckStatus::Passed => true,
            CheckStatus::Undecided => false,
            CheckStatus::Failed => {
                self.is_beyond(tolerance + self.change.half_width(EQUIVALENCE_ALPHA))
            }
        };
        !is_sure && self.error_of_after > self.change.variance / 5.0
    }

    pub fn shift(self) -> FigureShift {
        let [before, after] = [self.before, self.after].map(|it| it.estimate().at_least(0.0));
        FigureShift { before, after, change: self.change.estimate() }
    }
}

pub fn attacks_in<'a>(records: impl IntoIterator<Item = &'a MatchupRecord>) -> BTreeSet<&'a str> {
    let samples = records.into_iter().flat_map(|record| &record.samples);
    let attacks = samples.flat_map(|sample| &sample.attacks);
    attacks.filter(|(_, spent)| spent.damage > 0).map(|(name, _)| name.as_str()).collect()
}

/// The use of one attack over several matchups. Each matchup has the same weight, however many
/// samples it has.
pub struct PooledAttack<'a> {
    attack: &'a str,
    records: Vec<&'a MatchupRecord>,
}

impl<'a> PooledAttack<'a> {
    pub fn new(attack: &'a str, records: Vec<&'a MatchupRecord>) -> Self {
        PooledAttack { attack, records }
    }

    /// Averages a figure over each matchup's samples, and adds up the averages. `figure` is given a
    /// sample's use of the attack and that sample's weight.
    fn total(&self, figure: impl Fn(AttackMeans, f64) -> f64) -> f64 {
        let of_record = |record: &&MatchupRecord| {
            let weight = 1.0 / record.samples.len() as f64;
            record.spent_on(self.attack).map(|spent| weight * figure(spent, weight)).sum::<f64>()
        };
        self.records.iter().map(of_record).sum()
    }

    /// The attack's share of the APs that go on any attack.
    pub fn share(&self) -> f64 {
        let all: f64 = self.records.iter().map(|record| record.all_ap()).sum();
        self.total(|spent, _| spent.ap) / all.max(f64::MIN_POSITIVE)
    }

    /// The attack's damage per AP. Only the matchups whose index is `counted` add to its error.
    fn ratio(&self, counted: &dyn Fn(usize) -> bool) -> Option<SampleMean> {
        let ap = self.total(|spent, _| spent.ap);
        // Where a few learners account for most of its use, the scatter about their ratio is too small.
        let samples = ap * ap / self.total(|spent, weight| weight * spent.ap * spent.ap);
        let value = (samples >= MIN_SAMPLES).then(|| self.total(|spent, _| spent.damage) / ap)?;
        let error = |(_, record): (usize, &&MatchupRecord)| {
            let residuals =
                record.spent_on(self.attack).map(|spent| (spent.damage - value * spent.ap) / ap);
            SampleMean::of_samples(&residuals.collect::<Vec<_>>())
        };
        let records = self.records.iter().enumerate().filter(|&(at, _)| counted(at));
        let SampleMean { variance, degrees_of_freedom, .. } =
            records.map(error).fold(SampleMean::ZERO, SampleMean::plus);
        let variance = variance * samples / (samples - 1.0);
        Some(SampleMean {
            value,
            variance,
            degrees_of_freedom: degrees_of_freedom.min(samples - 1.0),
            is_unsettled: false,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// With a standard error of 1, known exactly.
    fn change(value: f64) -> MeanShift {
        let change =
            SampleMean { value, variance: 1.0, degrees_of_freedom: 1e6, is_unsettled: false };
        MeanShift { before: SampleMean::ZERO, after: change, change, error_of_after: 1.0 }
    }

    #[test]
    fn a_move_fails_only_beyond_both_the_tolerance_and_chance() {
        // The normal's 99.5th percentile is 2.58, its 99.995th 3.89, and its 95th 1.64.
        let status = |value, tolerance, comparisons| change(value).status(tolerance, comparisons);
        assert_eq!(status(-2.7, 2.0, 1), CheckStatus::Failed);
        assert_eq!(status(2.5, 2.0, 1), CheckStatus::Undecided);
        assert_eq!(status(3.8, 2.0, 100), CheckStatus::Undecided);
        assert_eq!(status(4.0, 2.0, 100), CheckStatus::Failed);
        assert_eq!(status(4.0, 5.0, 1), CheckStatus::Undecided);
        assert_eq!(status(3.3, 5.0, 1), CheckStatus::Passed);
    }
}
