//! Writing the likelihood model into the real one, whose leaky ReLUs can copy each of its parts:
//! `leaky(a) − leaky(−a)` is a multiple of `a`, and `leaky(a) + leaky(−a)` of `|a|`.

use std::f32::consts::TAU;

use nalgebra::DMatrix;

use super::WarmStart;
use super::bend::tilt;
use super::laws::CARRIERS;
use crate::Problem;
use crate::model::{Head, LEAK, Model};

impl WarmStart {
    /// Overwrites the encoder, the gates, the noise networks and the head's terms in `ε`.
    pub fn transfer(&self, problem: &Problem, weights: &mut [f32]) {
        self.write_encoder(problem.model(), weights);
        self.write_noise(problem.model(), weights);
        self.write_head(problem, weights);
    }

    /// Each bend takes two units, `±a`. Any further units keep their weights, and nothing reads them yet.
    fn write_encoder(&self, model: &Model, weights: &mut [f32]) {
        let (d, width) = (model.shape.factors, model.shape.width);
        let sign = |unit: usize| if unit.is_multiple_of(2) { 1.0 } else { -1.0 };
        // From the encoder's previous units, and a constant, to the input of the flow's layer.
        let mut reader = self.flow.whitening.clone();
        for (k, (source, target)) in self.flow.layers.iter().zip(&model.encoder).enumerate() {
            let source = source.matrix(&self.weights);
            let mut layer = source.columns(0, d) * &reader;
            layer.column_mut(target.inputs).axpy(1.0, &source.column(d), 1.0);
            let Some(&tilts) = self.flow.tilts.get(k) else {
                return target.matrix_mut(weights).copy_from(&layer);
            };
            reader = DMatrix::zeros(d, width + 1);
            for unit in 0..2 * d {
                let (i, tilt) = (unit / 2, tilt(self.weights[tilts + unit / 2]).0);
                target.matrix_mut(weights).set_row(unit, &(layer.row(i) * sign(unit)));
                reader[(i, unit)] = sign(unit) / (1.0 + LEAK) + tilt / (1.0 - LEAK);
            }
        }
    }

    /// The first two units carry `±z_i`; the gates take the size of each cause's weights.
    fn write_noise(&self, model: &Model, weights: &mut [f32]) {
        let shape = model.shape;
        for (i, (law, layers)) in self.laws.each.iter().zip(&model.noise).enumerate() {
            let (past, output) = (law.past.matrix(&self.weights), law.output.matrix(&self.weights));
            let units = past.nrows();
            let mut first = DMatrix::zeros(shape.noise_width, shape.window() + 1);
            (first[(0, i)], first[(1, i)]) = (1.0, -1.0);
            first
                .view_mut((CARRIERS, shape.window()), (units, 1))
                .copy_from(&past.column(past.ncols() - 1));
            for input in (0..shape.window()).filter(|&input| shape.gate_is_free(i, input)) {
                let cause = &self.weights[self.laws.cause(i, input)];
                first.view_mut((CARRIERS, input), (units, 1)).copy_from_slice(cause);
            }
            let mut last = output.insert_columns(0, CARRIERS, 1.0 / (1.0 + LEAK));
            last[1] *= -1.0;
            last.columns_mut(CARRIERS, units).scale_mut(2.0 / (1.0 + LEAK));
            layers[1].matrix_mut(weights).copy_from(&last);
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
