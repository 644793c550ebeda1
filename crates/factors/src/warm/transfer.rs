//! Writing the likelihood model into the real one, whose leaky ReLUs can copy each of its parts:
//! `leaky(a) − leaky(−a)` is a multiple of `a`, and `leaky(a) − LEAK · a` of `max(0, a)`.

use std::f32::consts::TAU;

use nalgebra::DMatrix;

use super::WarmStart;
use super::spline::{Hinge, hinges};
use super::{curves, flow, joint};
use crate::Problem;
use crate::model::{Head, LEAK, Model};

/// The units of a noise network that carry its linear part.
const CARRIERS: usize = 2;
/// The units that take its curves' sharpest corners. The others are straightened.
const HINGES: usize = 22;
/// The hidden units that a noise network needs.
pub const NOISE_WIDTH: usize = CARRIERS + joint::UNITS + HINGES;
/// The hidden units that the encoder needs for each factor.
pub const WIDTH_PER_FACTOR: usize = flow::RAMPS;

impl WarmStart {
    /// Overwrites the encoder, the gates, the noise networks and the head's terms in `ε`.
    pub fn transfer(&self, problem: &Problem, weights: &mut [f32]) {
        self.write_encoder(problem.model(), weights);
        self.write_noise(problem.model(), weights);
        self.write_head(problem, weights);
    }

    /// A spline with knots at `±b` takes three units: `a − b`, `b − a` and `−a − b`. Any further units
    /// keep their weights, and nothing reads them yet.
    fn write_encoder(&self, model: &Model, weights: &mut [f32]) {
        let (d, width) = (model.shape.factors, model.shape.width);
        // From the encoder's previous units, and a constant, to the input of the flow's layer.
        let mut reader = self.flow.whitening.clone();
        for (k, (source, target)) in self.flow.layers.iter().zip(&model.encoder).enumerate() {
            let source = source.matrix(&self.weights);
            let mut layer = source.columns(0, d) * &reader;
            layer.column_mut(target.inputs).axpy(1.0, &source.column(d), 1.0);
            let Some(&start) = self.flow.splines.get(k) else {
                return target.matrix_mut(weights).copy_from(&layer);
            };
            reader = DMatrix::zeros(d, width + 1);
            for i in 0..d {
                let slopes = flow::slopes(&self.weights[start + i * flow::RAMPS..]);
                let (first, mut linear, mut knot) = (i * WIDTH_PER_FACTOR, slopes[1], 0.0);
                for (unit, hinge) in [first + 2, first].into_iter().zip(hinges(slopes)) {
                    let mut row = layer.row(i) * hinge.side;
                    row[target.inputs] -= hinge.knot;
                    target.matrix_mut(weights).set_row(unit, &row);
                    reader[(i, unit)] = hinge.weight / (1.0 - LEAK);
                    let (slope, offset) = hinge.leak();
                    reader[(i, width)] += offset;
                    (linear, knot) = (linear + slope, hinge.knot);
                }
                let opposite = -target.matrix(weights).row(first);
                target.matrix_mut(weights).set_row(first + 1, &opposite);
                reader[(i, first)] += linear / (1.0 + LEAK);
                reader[(i, first + 1)] = -linear / (1.0 + LEAK);
                reader[(i, width)] += linear * knot;
            }
        }
    }

    /// The carriers come first, then the joint part's units, and then the hinges.
    fn write_noise(&self, model: &Model, weights: &mut [f32]) {
        let (shape, bias) = (model.shape, model.shape.window());
        for (i, network) in self.laws.joint.networks.iter().enumerate() {
            let mut first = DMatrix::zeros(NOISE_WIDTH, bias + 1);
            let mut last = DMatrix::zeros(1, NOISE_WIDTH + 1);
            let (past, output) =
                (network.past.matrix(&self.weights), network.output.matrix(&self.weights));
            let units = (joint::UNITS, 1);
            first.view_mut((CARRIERS, bias), units).copy_from(&past.column(network.past.inputs));
            last.columns_mut(CARRIERS, joint::UNITS)
                .copy_from(&(output.columns(0, joint::UNITS) * 2.0 / (1.0 + LEAK)));
            (first[(0, i)], last[NOISE_WIDTH]) = (1.0, output[joint::UNITS]);

            let mut corners = Vec::new();
            for input in shape.causes(i) {
                let cause = &self.weights[self.laws.joint.cause(i, input)];
                first.view_mut((CARRIERS, input), units).copy_from_slice(cause);
                let slopes = self.laws.curves.cause(i, input).map(|at| self.weights[at]);
                first[(0, input)] = slopes[curves::RAMPS / 2];
                corners.extend(hinges(slopes).map(|hinge| (input, hinge)));
            }
            corners.sort_by(|a, b| b.1.weight.abs().total_cmp(&a.1.weight.abs()));
            for (unit, (input, hinge)) in (NOISE_WIDTH - HINGES..NOISE_WIDTH).zip(corners) {
                // The weight is shared between the two layers, so that a weak cause gets a narrow gate.
                let scale = hinge.weight.abs().sqrt();
                (first[(unit, input)], first[(unit, bias)]) =
                    (scale * hinge.side, -scale * hinge.knot);
                last[unit] = scale.copysign(hinge.weight) / (1.0 - LEAK);
                let (slope, offset) = hinge.leak();
                first[(0, input)] += slope;
                last[NOISE_WIDTH] += offset;
            }
            first.set_row(1, &-first.row(0));
            (last[0], last[1]) = (1.0 / (1.0 + LEAK), -1.0 / (1.0 + LEAK));
            model.noise[i][1].matrix_mut(weights).copy_from(&last);
            crate::sparsify::write_gated(model, weights, i, first);
        }
    }

    /// The Gaussian's log density, `p²μ·ε − p²·ε²/2 + log p − p²μ²/2`, less its mean over the labels.
    fn write_head(&self, problem: &Problem, weights: &mut [f32]) {
        let (model, labels) = (problem.model(), problem.labels);
        let d = model.shape.factors;
        let mut table = DMatrix::<f32>::zeros(labels, 4 * d + 1);
        for (at, &[mean, precision]) in
            self.weights[self.conditions..].as_chunks().0.iter().enumerate()
        {
            let (label, i) = (at / d, at % d);
            table[(label, i)] = precision * precision * mean;
            table[(label, 2 * d + i)] = -0.5 * precision * precision;
            table[(label, 4 * d)] += libm::logf(precision) - 0.5 * (precision * mean).powi(2);
        }
        table.column_iter_mut().for_each(|mut column| column.add_scalar_mut(-column.mean()));
        let head = match model.shape.head {
            Head::Softmax(_) => table,
            Head::Table(_) => table.transpose().insert_column(labels, 0.0),
            Head::Fourier(pairs) => {
                let wave = |bin: usize, k: usize| {
                    let angle = TAU * (k / 2 + 1) as f32 * (bin as f32 + 0.5) / labels as f32;
                    2.0 / labels as f32
                        * if k.is_multiple_of(2) { libm::sinf(angle) } else { libm::cosf(angle) }
                };
                table
                    .tr_mul(&DMatrix::from_fn(labels, 2 * pairs, wave))
                    .insert_column(2 * pairs, 0.0)
            }
        };
        model.head.matrix_mut(weights).copy_from(&head);
    }
}

impl Hinge {
    /// The slope and the offset of the line that cancels the leak of a unit that stands for it.
    fn leak(self) -> (f32, f32) {
        let leak = self.weight * LEAK / (1.0 - LEAK);
        (-leak * self.side, leak * self.knot)
    }
}
