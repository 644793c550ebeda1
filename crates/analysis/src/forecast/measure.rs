//! How wrong a forecast is.

use causeway_factors::Scale;
use causeway_factors::learning::Rows;
use serde::{Deserialize, Serialize};

/// How an error is measured.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "kebab-case")]
pub enum Measure {
    /// In units of each target's variance over the training part.
    #[strum(to_string = "mean squared error, standardised")]
    Standardised,
    /// Of each marker from its true place.
    #[strum(to_string = "mean distance, mm")]
    Millimetres,
}

impl Measure {
    /// The error at each row of the horizon. Each row of `truth` and `said` is one window's
    /// horizon, standardised by `scales`. What was not measured is NaN, and does not count.
    pub(crate) fn errors(self, truth: &Rows, said: &Rows, scales: &[Scale]) -> Vec<f64> {
        let mut errors = vec![(0.0, 0.0); truth.width() / scales.len()];
        let rows = truth.cells().chunks(scales.len()).zip(said.cells().chunks(scales.len()));
        for (ahead, (truth, said)) in (0..errors.len()).cycle().zip(rows) {
            let miss = |i: usize| f64::from(said[i] - truth[i]);
            let distance = |marker: usize| {
                let axes =
                    (3 * marker..3 * marker + 3).map(|i| (miss(i) * scales[i].deviation).powi(2));
                axes.sum::<f64>().sqrt()
            };
            let (count, error): (_, &dyn Fn(usize) -> f64) = match self {
                Self::Standardised => (scales.len(), &|i| miss(i).powi(2)),
                Self::Millimetres => (scales.len() / 3, &distance),
            };
            let known = (0..count).filter(|&i| !truth[i * scales.len() / count].is_nan());
            errors[ahead] =
                known.map(error).fold(errors[ahead], |(sum, count), it| (sum + it, count + 1.0));
        }
        errors.iter().map(|(sum, count)| sum / f64::max(*count, 1.0)).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn errors_are_by_horizon_and_in_their_unit() {
        let scales = vec![Scale { name: String::new(), mean: 7.0, deviation: 10.0 }; 3];
        let (truth, said) =
            (Rows::new(6, vec![0.0; 6]), Rows::new(6, vec![0.0, 0.0, 0.0, 3.0, 0.0, -4.0]));
        assert_eq!(Measure::Millimetres.errors(&truth, &said, &scales), [0.0, 50.0]);
        assert_eq!(Measure::Standardised.errors(&truth, &said, &scales), [0.0, 25.0 / 3.0]);
    }
}
