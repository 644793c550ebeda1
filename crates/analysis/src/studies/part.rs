//! A law fitted to one part of a recording, and the strength of a cause in each of several parts.

use crate::studies::regression::Regression;
use causeway_core::Run;
use causeway_core::digits::rounded;
use causeway_core::finding::Estimate;

use nalgebra::{DMatrix, DVector};

use crate::studies::inflation::{Inflation, Scores};
use crate::studies::least_squares::Fit;

/// The standard deviations on either side that hold 90%.
const Z: f64 = 1.645;
/// The fewest rows of a run that gets a level of its own.
const LEVELLED: usize = 30;

/// Some rows of a regression, with weights of their own.
pub struct Part {
    columns: DMatrix<f64>,
    fit: Fit,
    /// How many of its rows each of its runs has.
    runs: Vec<usize>,
}

/// What one part makes of one cause.
pub struct Slope {
    pub weights: DVector<f64>,
    /// By least squares, before any inflation.
    pub covariance: DMatrix<f64>,
    /// In single rows, in two lengths of block, and in runs.
    inflations: [Inflation; 4],
}

/// What each part makes of one cause, where it has the rows to tell.
pub struct Slopes {
    pub of_parts: Vec<Option<Slope>>,
    pub inflation: Inflation,
    /// The covariance of the cause's columns, over the variance of the effect.
    metric: DMatrix<f64>,
}

impl Part {
    /// These `rows` of `regression`, if they are enough. Each of the recording's `runs` that has
    /// many of them gets a level of its own.
    pub fn new(regression: &Regression, rows: &[usize], runs: &[Run]) -> Option<Self> {
        let Regression { rows, mut target, mut columns, .. } = regression.select(rows);
        let run = |row: &usize| runs.partition_point(|run| run.rows.end <= *row);
        let runs = Vec::from_iter(rows.chunk_by(|a, b| run(a) == run(b)).map(<[_]>::len));
        if runs.len() > 1 && runs.iter().all(|&length| length >= LEVELLED) {
            let mut start = 0;
            for &length in &runs {
                let mut own = columns.rows_mut(start, length);
                own.column_iter_mut().for_each(|mut it| it.add_scalar_mut(-it.mean()));
                let mut own = target.rows_mut(start, length);
                own.add_scalar_mut(-own.mean());
                start += length;
            }
        }
        Some(Self { fit: Fit::new(&columns, &target)?, columns, runs })
    }

    /// There is none of a cause that is still throughout.
    fn slope(&self, tested: &[usize]) -> Option<Slope> {
        let Self { columns, fit, runs } = self;
        let covariance = fit.inverse.select_columns(tested).select_rows(tested) * fit.variance();
        covariance.diagonal().iter().all(|&it| it > 0.0).then_some(())?;
        let scores = Scores::new(fit, columns, tested, &fit.errors);
        let [rows, short, long] = scores.in_even_blocks();
        let inflations = [rows, short, long, scores.in_blocks(runs.iter().copied())];
        Some(Slope { weights: fit.weights.select_rows(tested), covariance, inflations })
    }
}

impl Slopes {
    /// Those of the variable `cause`, in `parts` of `regression`.
    pub fn new(regression: &Regression, parts: &[Option<Part>], cause: usize) -> Self {
        let tested = regression.reading(cause);
        let of_parts = Vec::from_iter(parts.iter().map(|part| part.as_ref()?.slope(&tested)));
        let pooled = |k: usize| of_parts.iter().flatten().map(|it| it.inflations[k]).sum();
        let mut columns = regression.columns.select_columns(&tested);
        columns.column_iter_mut().for_each(|mut it| it.add_scalar_mut(-it.mean()));
        let scale = columns.nrows() as f64 * regression.spread.powi(2);
        Self {
            inflation: Inflation::greatest((0..4).map(pooled)),
            metric: columns.tr_mul(&columns) / scale,
            of_parts,
        }
    }

    /// How many standard deviations of the effect these `weights` move it by in one row.
    pub fn size(&self, weights: &DVector<f64>) -> f64 {
        weights.dot(&(&self.metric * weights)).max(0.0).sqrt()
    }

    /// The size of each part's weights along the shape that they share, with its sign. For a single
    /// straight term that is its standardised coefficient.
    pub fn strengths(&self) -> Vec<Option<Estimate>> {
        let reading = self.shape().map(|shape| &self.metric * &shape / self.size(&shape));
        let strength = |slope: &Option<Slope>| {
            let (Slope { weights, covariance, .. }, reading) = (slope.as_ref()?, reading.as_ref()?);
            let variance = self.inflation.factor() * reading.dot(&(covariance * reading));
            let (value, margin) = (reading.dot(weights), Z * variance.sqrt());
            Estimate::new(value, value - margin, value + margin)?.map(|it| rounded(it, 4))
        };
        self.of_parts.iter().map(strength).collect()
    }

    /// The sum of the parts' weights, each by its precision and turned to agree with the surest. It
    /// points the way in which the cause's first column rises.
    fn shape(&self) -> Option<DVector<f64>> {
        let weighed = |it: &Slope| &it.weights / (&self.metric * &it.covariance).trace();
        let all = Vec::from_iter(self.of_parts.iter().flatten().map(weighed));
        let surest =
            &self.metric * all.iter().max_by(|a, b| self.size(a).total_cmp(&self.size(b)))?;
        let shape = all.iter().map(|it| it * it.dot(&surest).signum()).reduce(|a, b| a + b)?;
        Some(&shape * (&self.metric * &shape)[0].signum())
    }
}
