//! The regression `y = B f`: a row for each step from one measurement of a variable to the next.

use std::ops::Range;

use crate::rule::Rule;

/// The steps of one variable, within stretches of a time grid.
#[derive(Clone)]
pub struct Steps(pub Vec<Step>);

#[derive(Clone)]
pub struct Step {
    /// From the sample at its start to the sample at its end. Any between are interpolated.
    pub from: usize,
    pub to: usize,
    pub duration: f64,
    /// Whether it starts where the previous step ends.
    pub linked: bool,
    stretch: Range<usize>,
}

impl Steps {
    pub fn new(time: &[f64], stretches: &[Range<usize>], measured: &[bool]) -> Self {
        let mut steps = vec![];
        for stretch in stretches {
            let samples: Vec<usize> = stretch.clone().filter(|&i| measured[i]).collect();
            steps.extend(samples.windows(2).enumerate().map(|(i, pair)| Step {
                from: pair[0],
                to: pair[1],
                duration: time[pair[1]] - time[pair[0]],
                linked: i > 0,
                stretch: stretch.clone(),
            }));
        }
        Self(steps)
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// `y`: how much `values` changes in each step.
    pub fn changes(&self, values: &[f64]) -> Vec<f64> {
        self.0.iter().map(|step| values[step.to] - values[step.from]).collect()
    }

    pub fn durations(&self) -> Vec<f64> {
        self.0.iter().map(|step| step.duration).collect()
    }

    /// `B`, by `rule`.
    pub fn integrator(&self, time: &[f64], rule: Rule) -> Integrator {
        let mut integrator = Integrator { rows: vec![], weights: vec![] };
        for Step { from, to, stretch, .. } in &self.0 {
            let part = |n| rule.weights(&time[stretch.clone()], n - stretch.start);
            let parts: Vec<_> = (*from..*to).map(part).collect();
            let first = parts.iter().map(|(first, _)| *first).min().unwrap_or(0);
            let end = parts.iter().map(|(first, weights)| first + weights.len()).max().unwrap_or(0);
            let offset = integrator.weights.len();
            integrator.weights.resize(offset + end - first, 0.0);
            for (start, weights) in parts {
                let sums = &mut integrator.weights[offset + start - first..];
                sums.iter_mut().zip(weights).for_each(|(sum, weight)| *sum += weight);
            }
            integrator.rows.push((stretch.start + first, offset..integrator.weights.len()));
        }
        integrator
    }

    /// The share of the variance of `changes`, about a steady drift, that is not in `residuals`.
    pub fn explained(&self, changes: &[f64], residuals: &[f64]) -> f64 {
        let durations = self.durations();
        let drift = changes.iter().sum::<f64>() / durations.iter().sum::<f64>();
        let total: f64 = changes.iter().zip(durations).map(|(y, h)| (y - drift * h).powi(2)).sum();
        (1.0 - residuals.iter().map(|r| r * r).sum::<f64>() / total).max(0.0)
    }
}

/// The banded matrix `B`, which turns a rate at each sample into a change over each step.
pub struct Integrator {
    /// Each row's first sample, and its place in `weights`.
    rows: Vec<(usize, Range<usize>)>,
    weights: Vec<f64>,
}

impl Integrator {
    /// `changes = B · rates`
    pub fn apply(&self, rates: &[f64], changes: &mut [f64]) {
        for (change, (first, place)) in changes.iter_mut().zip(&self.rows) {
            *change =
                self.weights[place.clone()].iter().zip(&rates[*first..]).map(|(b, f)| b * f).sum();
        }
    }

    /// `rates = Bᵀ · changes`
    pub fn apply_transposed(&self, changes: &[f64], rates: &mut [f64]) {
        rates.fill(0.0);
        for (change, (first, place)) in changes.iter().zip(&self.rows) {
            for (rate, b) in rates[*first..].iter_mut().zip(&self.weights[place.clone()]) {
                *rate += b * change;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_step_spans_missing_cells_but_never_two_stretches() {
        let time = [0.0, 1.0, 2.5, 3.0, 4.0, 0.0, 1.0, 2.0];
        let measured = [true, true, false, true, true, true, true, true];
        let steps = Steps::new(&time, &[0..5, 5..8], &measured);
        let ends: Vec<_> = steps.0.iter().map(|step| (step.from, step.to, step.linked)).collect();
        assert_eq!(ends, [(0, 1, false), (1, 3, true), (3, 4, true), (5, 6, false), (6, 7, true)]);

        let mut changes = [0.0; 5];
        steps.integrator(&time, Rule::Explicit(3)).apply(&time.map(|t| 3.0 * t * t), &mut changes);
        let exact = steps.changes(&time.map(|t| t * t * t));
        assert!(changes.iter().zip(exact).all(|(a, b)| (a - b).abs() < 1e-12), "{changes:?}");
    }
}
