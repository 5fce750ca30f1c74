//! What the two kinds of figure with an error have in common.

use super::{Estimate, SampleMean};

/// A figure with its error.
pub trait Measure: Copy {
    const ZERO: Self;

    fn value(self) -> f64;

    /// One minus this rate.
    fn complement(self) -> Self;

    /// The mean of independent figures, each after its weight.
    fn weighted_mean(parts: &[(f64, Self)]) -> Self;
}

/// Each part, with its weight as a multiple of the mean weight.
fn normalized<M: Copy>(parts: &[(f64, M)]) -> impl ExactSizeIterator<Item = (f64, M)> {
    let usual = parts.iter().map(|(weight, _)| weight).sum::<f64>() / parts.len() as f64;
    parts.iter().map(move |&(weight, part)| (if usual > 0.0 { weight / usual } else { 1.0 }, part))
}

impl Measure for Estimate {
    const ZERO: Estimate = Estimate { value: 0.0, low: 0.0, high: 0.0, is_unsettled: false };

    fn value(self) -> f64 {
        self.value
    }

    fn complement(self) -> Estimate {
        Estimate::complement(self)
    }

    fn weighted_mean(parts: &[(f64, Estimate)]) -> Estimate {
        let scaled = |(by, it): (f64, Estimate)| Estimate {
            value: by * it.value,
            low: by * it.low,
            high: by * it.high,
            ..it
        };
        Estimate::mean_of(&Vec::from_iter(normalized(parts).map(scaled)))
    }
}

impl Measure for SampleMean {
    const ZERO: SampleMean = SampleMean::ZERO;

    fn value(self) -> f64 {
        self.value
    }

    fn complement(self) -> SampleMean {
        SampleMean { value: 1.0 - self.value, ..self }
    }

    fn weighted_mean(parts: &[(f64, SampleMean)]) -> SampleMean {
        let scaled = |(by, it): (f64, SampleMean)| SampleMean {
            value: by * it.value,
            variance: by * by * it.variance,
            ..it
        };
        SampleMean::mean(normalized(parts).map(scaled))
    }
}
