//! The hyperparameters that need new features: the waves' frequencies, and the frame.

use nalgebra::DMatrix;

use super::dictionary::FREQUENCY_STEP;
use super::fit::{Fit, Hypothesis, Problem, Regression};
use super::term::Term;

/// A change that saves fewer bits than this ends a descent.
pub const NEGLIGIBLE: f64 = 0.25;

impl Problem<'_> {
    /// Descends in frequency and frame from `hypothesis`.
    pub fn tuned(&self, hypothesis: Hypothesis, free_rule: bool) -> Fit {
        let fit = self.tune_frequencies(self.fit(hypothesis));
        let frame = fit.hypothesis.frame;
        let fit = self.tune_frame(fit, free_rule);
        if fit.hypothesis.frame == frame { fit } else { self.tune_frequencies(fit) }
    }

    fn tune_frame(&self, mut fit: Fit, free_rule: bool) -> Fit {
        let rates = self.rates(&fit.hypothesis.terms);
        let mut tried = vec![fit.hypothesis.frame];
        while let Some(frame) =
            fit.hypothesis.frame.neighbours(free_rule).find(|frame| !tried.contains(frame))
        {
            tried.push(frame);
            let moved = self.fit_rates(&rates, Hypothesis { frame, ..fit.hypothesis.clone() });
            if moved.bits < fit.bits {
                fit = moved;
            }
        }
        fit
    }

    fn tune_frequencies(&self, mut fit: Fit) -> Fit {
        while let Some(moved) = self.gauss_newton(&fit).map(|hypothesis| self.fit(hypothesis)) {
            let saved = fit.bits - moved.bits;
            if saved > 0.0 {
                fit = moved;
            }
            if saved < 4.0 * NEGLIGIBLE {
                break;
            }
        }
        fit
    }

    /// One step for all frequencies at once, unless it promises too little: the derivative of
    /// `a·sin ωu + b·cos ωu` by ω joins the features, and its weight is the step.
    fn gauss_newton(&self, fit: &Fit) -> Option<Hypothesis> {
        let mut hypothesis = fit.hypothesis.clone();
        let mut columns = self.columns(&hypothesis.terms);
        let mut slopes = vec![];
        for (term, columns) in hypothesis.terms.iter().zip(&columns) {
            if let Term::Wave(j, frequency) = *term {
                let [a, b] = [0, 1].map(|i| fit.posterior.weights[columns.start + i]);
                slopes.extend(self.dictionary.positions(j, &self.design.points).map(|u| {
                    let (sin, cos) = (frequency * u).sin_cos();
                    u * (a * cos - b * sin)
                }));
            }
        }
        let (samples, m) = (self.design.points.len(), fit.features.ncols());
        let waves = slopes.len() / samples;
        if waves == 0 {
            return None;
        }
        let slopes =
            self.design.lens(hypothesis.frame).apply(&DMatrix::from_vec(samples, waves, slopes));
        let mut features = fit.features.clone().insert_columns(m, waves, 0.0);
        features.columns_mut(m, waves).copy_from(&slopes);
        columns.push(m..m + waves);
        // The prior on the steps is a trust region of about the spacing of the frequencies.
        let trust = FREQUENCY_STEP.powi(2) * self.weight() / fit.posterior.misfit;
        let step = Regression::new(&features, &fit.changes)
            .solve(&columns, &[&hypothesis.priors[..], &[trust]].concat());

        let mut steps = step.weights.iter().skip(m);
        for term in &mut hypothesis.terms {
            if let Term::Wave(_, frequency) = term {
                *frequency =
                    (*frequency + steps.next()?.clamp(-1.0, 1.0)).max(FREQUENCY_STEP / 2.0);
            }
        }
        (self.weight() / 2.0 * (fit.posterior.misfit / step.misfit).log2() > NEGLIGIBLE)
            .then_some(hypothesis)
    }
}
