//! A baseline's trained encoder, as a result keeps it.

use crate::{Device, Epoch, Progress, Scale};
use causeway_core::statistics::correlation;
use causeway_core::{Series, Variable};
use serde::{Deserialize, Serialize};

use crate::learning::{Perceptron, Problem, Rows, Training};

/// The most rows over which the factors are scaled and described.
const ROWS: usize = 16_384;

/// What a baseline learned. Its own JSON is only the loss.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Trained {
    /// On the validation windows.
    pub loss: f32,
}

/// How a baseline turns rows into factors.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Encoding {
    /// The columns that it reads, and their scales.
    pub inputs: Vec<Scale>,
    /// For each factor, its correlation with each of those.
    pub correlations: Vec<Vec<f64>>,
    /// The losses at each checkpoint.
    pub curve: Vec<Epoch>,
    /// What trained it, and why.
    pub device: Device,
    network: Perceptron,
    /// A negative deviation flips a factor, so that it rises with the column that it follows best.
    outputs: Vec<Scale>,
}

impl Encoding {
    /// The best checkpoint of a `training` on `problem`.
    pub fn new(problem: &Problem, training: &Training) -> Self {
        let rows = &problem.spec.training;
        let rows = Vec::from_iter(rows.iter().copied().step_by(rows.len().div_ceil(ROWS)));
        let (columns, all) = (problem.spec.inputs.select(&rows), Vec::from_iter(0..rows.len()));
        let describe = |factor: &Variable| {
            let with = |j| correlation(|| factor.values.iter().copied().zip(columns.column(j)));
            let found = (0..columns.width()).map(with).map(|r| if r.is_finite() { r } else { 0.0 });
            let found = Vec::from_iter(found);
            let strongest = found.iter().max_by(|a, b| a.abs().total_cmp(&b.abs()));
            let (sign, scale) = (strongest.map_or(1.0, |r| r.signum()), Scale::of(factor, &all));
            (
                Vec::from_iter(found.iter().map(|r| sign * r)),
                Scale { deviation: sign * scale.deviation, ..scale },
            )
        };
        let (correlations, outputs) =
            problem.factors(training.best(), &rows).iter().map(describe).unzip();
        let Progress { curve, device, .. } = training.progress();
        let (inputs, network) = (problem.scales.clone(), training.best().network.clone());
        Self { inputs, correlations, curve, device, network, outputs }
    }

    /// The standardised factors in each row of `series`, NaN where a cell is missing. `None` if the
    /// series lacks one of the columns.
    pub fn encode(&self, series: &Series) -> Option<Vec<Variable>> {
        let column = |scale: &Scale| series.variables.iter().find(|it| it.name == scale.name);
        let columns = self.inputs.iter().map(column).collect::<Option<Vec<_>>>()?;
        if !self.is_of(self.outputs.len()) {
            return None;
        }
        let cells = Rows::new(columns.len(), Scale::table(&columns, &self.inputs).to_vec());
        let mut factors = self.network.apply(&cells).factors();
        for (factor, scale) in factors.iter_mut().zip(&self.outputs) {
            factor.values.iter_mut().for_each(|z| *z = scale.apply(*z));
        }
        Some(factors)
    }

    /// Whether all its lists fit its columns and so many `factors`, as those of a file may not.
    pub fn is_of(&self, factors: usize) -> bool {
        [self.outputs.len(), self.correlations.len()] == [factors; 2]
            && self.correlations.iter().all(|row| row.len() == self.inputs.len())
            && self.network.joins(self.inputs.len(), factors)
    }
}
