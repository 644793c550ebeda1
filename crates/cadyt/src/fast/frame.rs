//! A frame is an integration rule and a shape of noise. In it, a law is a plain ridge regression.

use nalgebra::{DMatrix, DVector};

use super::noise::{Noise, Whitener};
use crate::matrix::map_columns;
use crate::rule::Rule;
use crate::steps::{Integrator, Steps};

const PROCESS_SHARES: [f64; 7] = [1e-6, 1e-4, 2e-3, 0.02, 0.12, 0.5, 1.0];
const MEMORIES: [f64; 4] = [0.0, 0.5, 0.8, 0.95];
const RULES: [Rule; 4] = [Rule::Explicit(1), Rule::Explicit(2), Rule::Explicit(3), Rule::Centred];

/// A place on the grid of rules, shares of process noise and memories.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Frame {
    rule: usize,
    process: usize,
    memory: usize,
}

impl Frame {
    pub const COUNT: usize = RULES.len() * PROCESS_SHARES.len() * MEMORIES.len();

    /// Where a search starts, with the `fixed` rule if there is one.
    pub fn start(fixed: Option<Rule>) -> Self {
        let rule = RULES.iter().position(|&rule| Some(rule) == fixed).unwrap_or(1);
        Self { rule, process: 5, memory: 0 }
    }

    pub fn index(self) -> usize {
        (self.rule * PROCESS_SHARES.len() + self.process) * MEMORIES.len() + self.memory
    }

    pub fn rule(self) -> Rule {
        RULES[self.rule]
    }

    pub fn noise(self) -> Noise {
        Noise { process: PROCESS_SHARES[self.process], memory: MEMORIES[self.memory] }
    }

    /// The frames one move away.
    pub fn neighbours(self, free_rule: bool) -> impl Iterator<Item = Self> {
        let noises = [(-1, 0), (1, 0), (0, -1), (0, 1), (1, -1), (-1, 1)].into_iter().filter_map(
            move |(dp, dm)| {
                let process =
                    self.process.checked_add_signed(dp).filter(|&i| i < PROCESS_SHARES.len())?;
                let memory = self.memory.checked_add_signed(dm).filter(|&i| i < 4)?;
                Some(Self { process, memory, ..self })
            },
        );
        let rules = (0..4).filter(move |&rule| free_rule && rule != self.rule);
        noises.chain(rules.map(move |rule| Self { rule, ..self })).filter(|frame| frame.is_causal())
    }

    /// A rule that reads the end of a step can mistake the effects of that step's process noise for
    /// causes, so it is allowed only where there is little.
    fn is_causal(self) -> bool {
        self.rule() != Rule::Centred || self.noise().process <= 0.02
    }
}

/// The linear map from a rate at each sample to whitened steps, with the constant rate taken out.
pub struct Lens {
    pub integrator: Integrator,
    whitener: Whitener,
    /// The whitened steps of a constant rate, as a unit vector.
    drift: DVector<f64>,
    /// Their length.
    drift_norm: f64,
}

impl Lens {
    pub fn new(steps: &Steps, time: &[f64], frame: Frame) -> Self {
        let whitener = Whitener::new(steps, frame.noise());
        let mut drift = DVector::from_vec(steps.durations());
        whitener.apply(drift.as_mut_slice());
        let drift_norm = drift.normalize_mut();
        Self { integrator: steps.integrator(time, frame.rule()), whitener, drift, drift_norm }
    }

    /// `log₂ det Σ`, and the term that a flat prior on the constant adds to it.
    pub fn log_det(&self) -> f64 {
        self.whitener.log_det + 2.0 * self.drift_norm.log2()
    }

    /// Whitens `changes` and takes the constant rate out. Returns that rate.
    pub fn whiten(&self, changes: &mut [f64]) -> f64 {
        self.whitener.apply(changes);
        let mut changes = nalgebra::DVectorViewMut::from_slice(changes, self.drift.len());
        let along = self.drift.dot(&changes);
        changes.axpy(-along, &self.drift, 1.0);
        along / self.drift_norm
    }

    /// The map, on each column of `rates`.
    pub fn apply(&self, rates: &DMatrix<f64>) -> DMatrix<f64> {
        map_columns(rates, self.drift.len(), |rates, changes| {
            self.integrator.apply(rates, changes);
            self.whiten(changes);
        })
    }

    /// The map's transpose, on columns from which the constant is already out.
    pub fn apply_transposed(&self, columns: &DMatrix<f64>, samples: usize) -> DMatrix<f64> {
        let mut changes = vec![0.0; self.drift.len()];
        map_columns(columns, samples, |column, rates| {
            changes.copy_from_slice(column);
            self.whitener.apply_transposed(&mut changes);
            self.integrator.apply_transposed(&changes, rates);
        })
    }
}
