//! What each law leaves unexplained, and the pairs of variables for which that moves together.
//!
//! A hidden driver that is rough shows in the steps' errors. One that is smooth is imitated by
//! terms of time, or by a curve of each of its effects in the other's law, so those count as
//! unexplained too. One that recorded variables can stand in for goes unseen.

use std::collections::BTreeMap;

use causeway_core::SortFew;
use causeway_core::statistics;
use nalgebra::DVector;
use serde::{Deserialize, Serialize};

use crate::{FoundLaw, Hint};

/// The steps in a span, over which the noise of measurement averages out.
const SPAN: usize = 8;
/// Fewer spans correlate by chance too often.
const LEAST_SPANS: usize = 12;
/// The share of a rate's variance below which what is left of it does not matter.
const LEAST_SHARE: f64 = 0.05;
const SMOOTH_CORRELATION: f64 = 0.8;
/// The steps' errors must correlate by this much, and by so many standard errors.
const ROUGH_CORRELATION: (f64, f64) = (0.3, 5.0);

/// All of one recording's remainders are of the same steps.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Remainder {
    /// The whitened error of each step.
    pub shocks: Vec<f64>,
    /// The mean rate of change over each span.
    pub whole: Vec<f64>,
    /// What the recorded causes leave of that.
    pub left: Vec<f64>,
    /// The same, less each cause's curved terms in turn.
    pub left_without: BTreeMap<String, Vec<f64>>,
}

impl Remainder {
    /// The mean rate over each span of `changes`.
    pub fn rates(changes: &[f64], durations: &[f64]) -> Vec<f64> {
        let spans = changes.chunks_exact(SPAN).zip(durations.chunks_exact(SPAN));
        spans
            .map(|(changes, durations)| changes.iter().sum::<f64>() / durations.iter().sum::<f64>())
            .collect()
    }

    fn matters(&self, left: &[f64]) -> bool {
        left.len() >= LEAST_SPANS
            && centred(left).norm_squared() > LEAST_SHARE * centred(&self.whole).norm_squared()
    }
}

/// The pairs that something unrecorded may drive, the clearest first.
pub fn hints(found: &[FoundLaw]) -> Vec<Hint> {
    let known: Vec<_> =
        found.iter().filter_map(|it| Some((&it.law, it.remainder.as_ref()?))).collect();
    let mut hints = vec![];
    for (i, &(law, a)) in known.iter().enumerate() {
        for &(other, b) in &known[i + 1..] {
            let is_linked = [(law, other), (other, law)]
                .map(|(x, y)| x.influence(&y.effect).is_some_and(|it| it.is_chosen()));
            let left = match (a.left_without.get(&other.effect), b.left_without.get(&law.effect)) {
                (Some(x), Some(y)) => Some((x, y)),
                // An edge one way passes a cause's own forcing on, and that is no second cause.
                _ => (is_linked[0] == is_linked[1]).then_some((&a.left, &b.left)),
            };
            let smooth =
                left.filter(|(x, y)| a.matters(x) && b.matters(y)).map(|(x, y)| likeness(x, y));
            let least_rough =
                ROUGH_CORRELATION.0.max(ROUGH_CORRELATION.1 / (a.shocks.len() as f64).sqrt());
            let rough = Some(likeness(&a.shocks, &b.shocks)).filter(|&it| it > least_rough);
            let variables = [law.effect.clone(), other.effect.clone()];
            let correlation = smooth.filter(|&it| it > SMOOTH_CORRELATION).or(rough);
            hints.extend(correlation.map(|correlation| Hint { variables, correlation }));
        }
    }
    hints.sort_few_by(|a, b| b.correlation.total_cmp(&a.correlation));
    hints
}

fn centred(values: &[f64]) -> DVector<f64> {
    let values = DVector::from_column_slice(values);
    values.add_scalar(-values.mean())
}

/// The size of their correlation; NaN if either is constant.
fn likeness(a: &[f64], b: &[f64]) -> f64 {
    statistics::correlation(|| a.iter().copied().zip(b.iter().copied())).abs()
}
