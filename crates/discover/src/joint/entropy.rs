//! How far from Gaussian a sample is, which is what can tell a cause from its effect within one row.
//!
//! A sum is closer to Gaussian than its parts. So a cause and the rest of its effect are, together,
//! further from it than the effect and the rest of the cause.

use std::f64::consts::LN_2;

use crate::search::tempered;
use causeway_law::stats::{autocorrelation, correlation, mean, present};

/// Hyvärinen's approximation of the negentropy: the weights of its two contrasts, and the mean of
/// `ln cosh` under a Gaussian.
const TAILS: f64 = 79.047;
const SKEW: f64 = 7.4129;
const GAUSSIAN: f64 = 0.37457;
/// How much the tails of the values count beside their skew. A few rows decide them.
const TRUST_IN_TAILS: f64 = 0.5;
/// The standard deviations by which chance may take samples from Gaussian, and how many more over
/// their number, as χ² has a long tail where they are few.
const CHANCE: (f64, f64) = (0.9, 2.5);

/// The bits a value that skew, and tails lighter or heavier than Gaussian, would each save.
fn negentropies(values: &[f64]) -> [f64; 3] {
    let centre = mean(present(values));
    let spread = mean(present(values).map(|x| (x - centre).powi(2))).sqrt();
    let scores = present(values).map(|x| (x - centre) / spread);
    let skew = mean(scores.clone().map(|x| x * (-x * x / 2.0).exp()));
    let tails = mean(scores.map(|x| x.abs() + (-2.0 * x.abs()).exp().ln_1p() - LN_2)) - GAUSSIAN;
    [SKEW * skew.powi(2), TAILS * tails.max(0.0).powi(2), TAILS * tails.min(0.0).powi(2)]
        .map(|nats| nats / LN_2)
}

/// How far the shapes of `samples`, taken together, can be trusted to tell directions: 0 if chance
/// could have made them of Gaussian ones, and up to 1.
pub fn trust(samples: &[&[f64]]) -> f64 {
    let add = |[skews, tails]: [f64; 2], values: &&[f64]| {
        let memory = autocorrelation(values, 1).abs().powi(3);
        let count = present(values).count() as f64 * (1.0 - memory) / (1.0 + memory);
        let [skew, light, heavy] = negentropies(values).map(|bits| 2.0 * LN_2 * count * bits);
        [skews + skew, tails + light + heavy]
    };
    // Under a Gaussian each sum is χ², with a degree of freedom for each sample.
    let ([skews, tails], freedom) = (samples.iter().fold([0.0; 2], add), samples.len() as f64);
    let score = (skews.max(tails) - freedom) / (2.0 * freedom).sqrt();
    (2.0 * (score - CHANCE.0 - CHANCE.1 / freedom)).clamp(0.0, 1.0)
}

/// The bits that a law's `errors` would save beyond Student's t, which knows only heavy tails.
pub fn beyond_student(errors: &[f64]) -> f64 {
    let [skew, light, _] = negentropies(errors);
    tempered(errors.len()) * (skew + light)
}

/// The bits in favour of `cause → effect` over the reverse, from the values themselves. A slow
/// sensor leaves the shocks Gaussian where the values are not.
pub fn lean(cause: &[f64], effect: &[f64]) -> f64 {
    let slope = correlation(cause.iter().copied().zip(effect.iter().copied()));
    let way = |from: &[f64], to: &[f64]| {
        let rest: Vec<f64> = from.iter().zip(to).map(|(x, y)| y - slope * x).collect();
        [from, &rest]
            .into_iter()
            .map(negentropies)
            .map(|[skew, light, heavy]| skew + TRUST_IN_TAILS * (light + heavy))
            .sum::<f64>()
    };
    let memory = (autocorrelation(cause, 1) * autocorrelation(effect, 1)).max(0.0).powf(1.5);
    tempered(cause.len()) * (1.0 - memory) / (1.0 + memory)
        * (way(cause, effect) - way(effect, cause))
}
