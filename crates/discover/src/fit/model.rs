//! A law with its weights and its noise, and the bits in which it describes the steps.

use std::collections::BTreeMap;

use nalgebra::{DMatrix, DVector};
use serde::{Deserialize, Serialize};

use super::code::{Code, Tails};
use super::design::{Design, Form};
use super::gram::{Gram, least_squares};
use super::steps::Order;
use super::term::{Source, Term};
use super::whitener::{Noise, Whitener};

/// The factor between the shares of process noise that are tried, and the least of them.
const NOISE_STEP: f64 = 3.0;
const LEAST_PROCESS: f64 = 1e-7;

/// A law, less what can be worked out again from the recording.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sketch {
    pub form: Form,
    /// The base comes first.
    pub terms: Vec<Term>,
    pub noise: Noise,
    pub tails: Tails,
}

/// A law, fitted. Each list has an entry for every scored step.
#[derive(Clone)]
pub struct Model {
    pub sketch: Sketch,
    /// One for each column of the terms.
    pub coefficients: Vec<f64>,
    /// What could not be predicted.
    pub errors: Vec<f64>,
    /// How much each step counts.
    pub weights: Vec<f64>,
    /// The bits of each step, given the law.
    pub lengths: Vec<f64>,
}

impl Model {
    /// Each term with its coefficients.
    pub fn terms(&self) -> impl Iterator<Item = (&Term, &[f64])> {
        self.sketch.terms.iter().scan(&self.coefficients[..], |rest, term| {
            Some((term, rest.split_off(..term.columns.len())?))
        })
    }

    /// The errors in standard deviations, with outliers and bursts evened out.
    pub fn shocks(&self) -> Vec<f64> {
        self.errors.iter().zip(&self.weights).map(|(error, weight)| error * weight.sqrt()).collect()
    }
}

impl Design<'_> {
    /// The law with no term but the base.
    pub fn bare(&self) -> Sketch {
        let base = Term { source: Source::Base, columns: 0..self.width(Source::Base), naming: 0.0 };
        let process = if self.form.sensed().is_some() { 0.1 } else { 1.0 };
        Sketch {
            form: self.form,
            terms: vec![base],
            noise: Noise { process, own: [0.0; 2] },
            tails: Tails::default(),
        }
    }

    /// Fits the weights, the noise and the code to each other, in turn.
    pub fn fit(&self, mut sketch: Sketch, mut weights: Option<Vec<f64>>) -> Model {
        let columns = self.matrix(&sketch.terms);
        let changes = DVector::from_vec(self.changes());
        let is_robust = !self.recording.channels[self.target].is_stepped();
        let mut rounds = if self.form.sensed().is_some() { 4 } else { 2 };
        loop {
            let whitener = self.whitener(sketch.noise);
            let mut white = DMatrix::zeros(self.steps.scored().count(), columns.ncols());
            for (mut white, column) in white.column_iter_mut().zip(columns.column_iter()) {
                white.copy_from_slice(&self.whitened(
                    column.as_slice().to_vec(),
                    &whitener,
                    weights.as_deref(),
                ));
            }
            let target = self.whitened(changes.as_slice().to_vec(), &whitener, weights.as_deref());
            let coefficients = least_squares(&white, &target.into());
            let left = &changes - &columns * &coefficients;
            if let Some(order) = self.form.sensed() {
                let speed = if order == Order::Second { coefficients[2] } else { 0.0 };
                let noise = Noise { own: [coefficients[1], speed], ..sketch.noise };
                sketch.noise = self.likeliest(noise, left.as_slice(), weights.as_deref());
            }
            let whitener = self.whitener(sketch.noise);
            let errors = self.whitened(left.data.into(), &whitener, None);
            let code = if is_robust {
                Code::best(&errors, sketch.tails)
            } else {
                Code::new(&errors, sketch.tails)
            };
            (sketch.tails, rounds) = (code.tails, rounds - 1);
            if rounds == 0 {
                let scales =
                    self.scored(whitener.log_scales().zip(self.jacobians()).map(|(a, b)| a + b));
                let lengths = code.lengths.iter().zip(scales).map(|(a, b)| a + b).collect();
                return Model {
                    sketch,
                    coefficients: coefficients.data.into(),
                    errors,
                    weights: code.weights,
                    lengths,
                };
            }
            weights = Some(code.weights);
        }
    }

    /// All the columns of `sources`, as the noise and the weights of `model` see them.
    pub fn gram(&self, sources: &[Source], model: &Model) -> Gram {
        let whitener = self.whitener(model.sketch.noise);
        let roots: Vec<f64> = model.weights.iter().map(|weight| weight.sqrt()).collect();
        let scored: Vec<usize> =
            (0..self.steps.all.len()).filter(|&step| self.steps.all[step].scored).collect();
        let width: usize = sources.iter().map(|&source| self.width(source)).sum();
        let (mut cells, mut places) =
            (Vec::with_capacity(roots.len() * (width + 1)), BTreeMap::new());
        let mut push = |mut column: Vec<f64>| {
            whitener.apply(&mut column);
            cells.extend(scored.iter().zip(&roots).map(|(&step, root)| column[step] * root));
        };
        let mut end = 0;
        for &source in sources {
            let width = self.width(source);
            self.columns(source, 0..width).into_iter().for_each(&mut push);
            places.insert(source, end..end + width);
            end += width;
        }
        push(self.changes());
        Gram::new(DMatrix::from_vec(roots.len(), width + 1, cells), places)
    }

    /// What the `wanted` terms of `model` add to each scored step, as its noise sees it.
    pub fn contribution(&self, model: &Model, wanted: impl Fn(Source) -> bool) -> Vec<f64> {
        let terms: Vec<Term> =
            model.sketch.terms.iter().filter(|term| wanted(term.source)).cloned().collect();
        let weights = model.terms().filter(|(term, _)| wanted(term.source)).flat_map(|it| it.1);
        let sum = self.matrix(&terms) * DVector::from_vec(weights.copied().collect());
        self.whitened(sum.data.into(), &self.whitener(model.sketch.noise), None)
    }

    /// The columns of `terms`, side by side.
    pub fn matrix(&self, terms: &[Term]) -> DMatrix<f64> {
        let columns: Vec<_> =
            terms.iter().flat_map(|term| self.columns(term.source, term.columns.clone())).collect();
        let cells = columns.concat();
        DMatrix::from_vec(self.steps.all.len(), cells.len() / self.steps.all.len(), cells)
    }

    fn whitener(&self, noise: Noise) -> Whitener {
        Whitener::new(self.steps, &self.grid, noise)
    }

    pub(super) fn scored(&self, each: impl Iterator<Item = f64>) -> impl Iterator<Item = f64> {
        each.zip(&self.steps.all).filter(|(_, step)| step.scored).map(|(value, _)| value)
    }

    fn whitened(
        &self,
        mut column: Vec<f64>,
        whitener: &Whitener,
        weights: Option<&[f64]>,
    ) -> Vec<f64> {
        whitener.apply(&mut column);
        let mut column: Vec<f64> = self.scored(column.into_iter()).collect();
        column
            .iter_mut()
            .zip(weights.unwrap_or(&[]))
            .for_each(|(value, weight)| *value *= weight.sqrt());
        column
    }

    /// `noise`, with the share of process noise under which `errors` are likeliest.
    fn likeliest(&self, noise: Noise, errors: &[f64], weights: Option<&[f64]>) -> Noise {
        let bits = |noise: Noise| {
            let whitener = self.whitener(noise);
            let white = self.whitened(errors.to_vec(), &whitener, weights);
            let square: f64 = white.iter().map(|error| error * error).sum();
            white.len() as f64 * square.log2() / 2.0
                + self.scored(whitener.log_scales()).sum::<f64>()
        };
        let mut best = (noise, bits(noise));
        for factor in [NOISE_STEP, NOISE_STEP.recip()] {
            loop {
                let odds = factor * best.0.process / (1.0 - best.0.process);
                let moved =
                    Noise { process: (odds / (1.0 + odds)).clamp(LEAST_PROCESS, 0.999), ..noise };
                match bits(moved) {
                    bits if bits < best.1 - 0.1 => best = (moved, bits),
                    _ => break,
                }
            }
        }
        best.0
    }
}
