//! The published score: an exact Gaussian process, and a two-part code.
//!
//! It departs from the paper three times. Only the eigenvalues above σ² are coded, since the rest are
//! rounding and would decide the graph. A variable is always among its own inputs, so no
//! self-edge is scored. And the integrated trajectory starts where it fits best.
//!
//! The copy of the paper that we worked from had lost most of its formulas and constants. These are
//! restored from its wording and the works that it cites.

mod code;
mod kernel;
mod process;
mod search;

use std::collections::BTreeMap;

use crate::curve::POINTS;
use crate::response::responses;
use crate::rule::Rule;
use crate::samples::{Samples, packed};
use crate::stance::Stance;
use crate::steps::{Integrator, Steps};
use crate::{Influence, Kernel, Law, Model, Response, Settings};
use process::{Hyperparameters, Posterior, Process};
use search::Parents;

/// The type of [`law`].
pub type Search = fn(&Samples, usize, &[Stance], Settings, &dyn Fn(f64)) -> Law;

/// The law of channel `target`.
pub fn law(
    samples: &Samples,
    target: usize,
    stances: &[Stance],
    settings: Settings,
    progress: &dyn Fn(f64),
) -> Law {
    let channel = &samples.channels[target];
    let steps = Steps::new(&samples.time, &samples.stretches, &channel.measured);
    let objective = ProcessObjective {
        samples,
        target,
        kernel: settings.kernel,
        integrator: steps
            .integrator(&samples.time, Rule::fixed(settings.order).unwrap_or(Rule::Explicit(2))),
        changes: steps.changes(&channel.values),
        steps,
    };
    let candidates: Vec<usize> = (0..samples.channels.len())
        .filter(|&j| j != target && stances[j] != Stance::Forbidden)
        .collect();
    let required = candidates.iter().copied().filter(|&j| stances[j] == Stance::Required).collect();
    let mut fits: BTreeMap<Parents, f64> = BTreeMap::new();
    let (parents, gains) = search::greedy(&candidates, &required, |parents| {
        progress(1.0 - (-(fits.len() as f64) / samples.channels.len() as f64).exp());
        *fits.entry(parents.clone()).or_insert_with(|| objective.fit(parents).bits)
    });
    let Fit { explained, inputs, posterior, .. } = objective.fit(&parents);
    let mut responses: BTreeMap<_, _> =
        inputs.iter().zip(objective.responses(&inputs, &posterior)).collect();
    let name = |&j: &usize| samples.channels[j].name.clone();
    let influence = |(j, bits)| Influence {
        cause: Some(name(j)),
        bits,
        stability: None,
        rivals: vec![],
        response: responses.remove(j),
    };
    let Hyperparameters { length_scales, signal, noise } = posterior.hyperparameters;
    Law {
        effect: channel.name.clone(),
        influences: candidates.iter().zip(gains).map(influence).collect(),
        explained,
        model: Model::GaussianProcess {
            inputs: inputs.iter().map(name).collect(),
            length_scales,
            signal_variance: signal,
            noise_variance: noise,
        },
    }
}

struct ProcessObjective<'a> {
    samples: &'a Samples,
    target: usize,
    kernel: Kernel,
    steps: Steps,
    integrator: Integrator,
    changes: Vec<f64>,
}

struct Fit {
    bits: f64,
    explained: f64,
    /// The parents, and last the variable itself.
    inputs: Vec<usize>,
    posterior: Posterior,
}

impl ProcessObjective<'_> {
    fn process(&self, inputs: &[usize]) -> Process<'_> {
        let values = inputs.iter().map(|&j| &self.samples.channels[j].values[..]).collect();
        Process::new(self.kernel, &self.integrator, &self.changes, values)
    }

    fn fit(&self, parents: &Parents) -> Fit {
        let channels = &self.samples.channels;
        let inputs: Vec<usize> = parents.iter().copied().chain([self.target]).collect();
        let posterior = self.process(&inputs).fit();
        let Hyperparameters { length_scales, signal, noise } = posterior.hyperparameters.clone();

        let residuals: Vec<f64> = posterior.alpha.iter().map(|alpha| noise * alpha).collect();
        let eigenvalues = posterior.covariance.symmetric_eigenvalues().add_scalar(-noise);
        let parameters = length_scales
            .iter()
            .chain([&signal, &noise])
            .chain(eigenvalues.iter().filter(|&&l| l > noise));
        let bits = code::parents(parents.len(), channels.len())
            + parameters.map(|&theta| code::parameter(theta)).sum::<f64>()
            + code::residuals(&self.drift(&residuals));
        Fit { bits, explained: self.steps.explained(&self.changes, &residuals), inputs, posterior }
    }

    /// How far the trajectory that the posterior mean integrates strays from the measured one. Each
    /// stretch starts where it fits best, as its first sample is no less noisy than the others.
    fn drift(&self, residuals: &[f64]) -> Vec<f64> {
        let mut drift = residuals.to_vec();
        for range in packed(self.steps.0.chunk_by(|_, next| next.linked).map(<[_]>::len)) {
            let stretch = &mut drift[range];
            for i in 1..stretch.len() {
                stretch[i] += stretch[i - 1];
            }
            let start = stretch.iter().sum::<f64>() / (stretch.len() + 1) as f64;
            stretch.iter_mut().for_each(|error| *error -= start);
        }
        drift
    }

    fn responses(&self, inputs: &[usize], posterior: &Posterior) -> Vec<Response> {
        let (samples, process) = (self.samples, self.process(inputs));
        let rate = |states: &[Vec<f64>]| {
            let along = |&j: &usize| {
                states.iter().map(|state| samples.channels[j].unit.standardised(state[j])).collect()
            };
            let points: Vec<_> = inputs.iter().map(along).collect();
            (process.mean(posterior, &points) * samples.rate_scale(self.target)).data.into()
        };
        let causes: Vec<_> = inputs.iter().map(|&j| (j, POINTS)).collect();
        responses(samples, &causes, &rate, &|_| vec![])
    }
}
