//! How far a fitted law may be off: the doubt about its weights, and the size of its shocks.
//!
//! The weights err by `Pᵀe`, where e are the errors and `P = J·(JᵀJ)⁻¹` has each row's pull on each
//! weight. A law that is only nearly right leaves errors with some memory, so they are taken as an
//! autoregression.

use causeway_core::SortFew;
use nalgebra::{DMatrix, DVector};

use super::design::Design;
use super::weights::{Fit, Linearised};
use crate::law::{Law, Spread};
use crate::least_squares::LeastSquares;
use crate::noise::{Noise, Whitener};
use crate::products;
use crate::stats::mean;
use crate::term::{Shape, Term};

/// The order of that autoregression.
const MEMORY: usize = 4;

impl Design<'_> {
    /// The law of `fit` as a model holds it, and its shock in each row.
    pub fn finished(&self, fit: &Fit) -> (Law, Vec<f64>) {
        let mut fit = Fit { law: in_order(&fit.law), ..fit.clone() };
        let (own, stride) = (fit.law.order as usize, self.steps.interval as usize);
        let doubts = self.doubts(&fit);
        let (echo, size) = Whitener::settled(fit.law.order, fit.law.noise, fit.law.own());
        let mut memory = vec![fit.law.noise.memory()[0]];
        // A law that was fitted to its free run has left the disturbance's memory in its errors.
        if fit.law.noise == Noise::FREE {
            (memory, fit.errors) = autoregression(&fit.errors);
        }
        let (rows, squares) = (self.rows() as f64, mean(fit.errors.iter().map(|it| it * it)));
        let shock = size * (squares * rows / (rows - fit.law.weights.len() as f64).max(1.0)).sqrt();
        let trimmed = |mut weights: Vec<f64>| {
            weights.truncate(weights.iter().rposition(|&it| it != 0.0).map_or(0, |last| last + 1));
            weights
        };
        let (memory, echo, drift) = (trimmed(memory), trimmed(echo.into()), self.drift(&fit.law));

        let mut law = fit.law;
        law.spread = Spread { stride, doubts, memory, echo, shock, shared: vec![], drift };
        law.parts.retain(|part| rank(&part.terms[0]) < 2);
        law.weights.truncate(own + law.terms().count());
        // A cause acts all through the time from one measurement to the next.
        law.delayed_mut().for_each(|it| it.lags.last += stride - 1);
        (law, self.by_row(&fit.errors))
    }

    fn doubts(&self, fit: &Fit) -> Vec<Vec<f64>> {
        let Linearised { columns, leading, .. } = self.tangent(fit, fit.law.terms());
        let causal = fit.law.terms().filter(|it| rank(it) <= u8::from(self.doubts_clock)).count();
        let doubted = Vec::from_iter((0..fit.law.order as usize).chain(leading..leading + causal));
        let mut pulls = &columns * LeastSquares::new(&columns).inverse().select_columns(&doubted);
        // A row's shock pulls through its own error and all the later ones.
        let (memory, shocks) = autoregression(&fit.shocks());
        for pulls in
            pulls.as_mut_slice().chunks_exact_mut(self.rows()).filter(|_| !memory.is_empty())
        {
            for row in (0..pulls.len()).rev() {
                pulls[row] +=
                    memory.iter().zip(&pulls[row + 1..]).map(|(c, it)| c * it).sum::<f64>();
            }
        }
        // The trust in a row depends on its own error, which makes Student's t less sure than it seems.
        let freedom = fit.law.tails.freedom();
        let variance = shocks.iter().map(|it| it * it).sum::<f64>() * (freedom + 3.0)
            / ((freedom + 1.0) * self.rows().saturating_sub(columns.ncols()).max(1) as f64);
        // Where a cause never fails there is no residual, but its weight is no surer for that.
        let variance = if fit.law.events.is_some() { variance.max(1.0) } else { variance };
        let eigen = (products(pulls.as_slice(), pulls.as_slice(), self.rows()) * variance)
            .map(finite)
            .symmetric_eigen();
        let error = |k: usize| eigen.eigenvectors.column(k) * eigen.eigenvalues[k].max(0.0).sqrt();
        (0..doubted.len()).map(|k| error(k).data.into()).collect()
    }

    fn drift(&self, law: &Law) -> f64 {
        let trends =
            Vec::from_iter(law.weighted().filter(|it| matches!(it.0.shape, Shape::Trend(_))));
        let at = |time: f64| {
            let moment = crate::term::Moment { time: Some(time), run: None };
            trends
                .iter()
                .map(|(term, weight)| weight * term.shape.kind().at(&[], moment))
                .sum::<f64>()
        };
        let Some(Shape::Trend(trend)) = trends.first().map(|it| it.0.shape) else { return 0.0 };
        let length = trend.span / 4.0;
        let slope = |k: u8| (at(f64::from(k + 1) * length) - at(f64::from(k) * length)) / length;
        mean((0..4).map(|k| slope(k).powi(2))).sqrt()
    }
}

/// The variables' terms come first, then the clock's, and last the runs' levels, which no other recording has.
fn rank(term: &Term) -> u8 {
    u8::from(term.is_clock()) + u8::from(term.is_clock() && matches!(term.shape, Shape::Level(_)))
}

fn in_order(law: &Law) -> Law {
    let (mut sorted, mut weighted) = (law.clone(), Vec::from_iter(law.weighted()));
    sorted.parts.sort_few_by_key(|part| rank(&part.terms[0]));
    weighted.sort_few_by_key(|it| rank(it.0));
    sorted.weights.splice(law.order as usize.., weighted.into_iter().map(|it| it.1));
    sorted
}

/// Yule and Walker's autoregression of `errors`, which is always stable, and its shocks. It has no
/// weights unless they pay by Schwarz's criterion.
fn autoregression(errors: &[f64]) -> (Vec<f64>, Vec<f64>) {
    let (rows, padded) = (errors.len(), errors.len() + MEMORY);
    let earlier = |row: usize, lag: usize| *errors.get(row.wrapping_sub(lag)).unwrap_or(&0.0);
    let target = DVector::from_fn(padded, |row, _| earlier(row, 0));
    let columns = DMatrix::from_fn(padded, MEMORY, |row, k| earlier(row, k + 1));
    let weights = LeastSquares::new(&columns).weights(&target);
    let shocks = &target - &columns * &weights;
    let saving = rows as f64 * (target.norm_squared() / shocks.norm_squared()).ln();
    match saving > MEMORY as f64 * (rows as f64).ln() {
        true => (weights.data.into(), shocks.as_slice()[..rows].to_vec()),
        false => (vec![], errors.to_vec()),
    }
}

fn finite(value: f64) -> f64 {
    if value.is_finite() { value } else { 0.0 }
}
