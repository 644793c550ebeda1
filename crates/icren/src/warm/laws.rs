//! `ε_i = z_i + Σ_h v_h · bend(a_h)`, with `a = Wᵀ z_t + Uᵀ past + b`, for each factor `i`; and the
//! determinant of `J = ∂ε/∂z_t`, whose row `i` is `e_i + W (v ∘ slope(a))`.

use fearless_simd::Simd;
use fearless_simd_macros::simd;
use rand::RngExt;
use rand_chacha::ChaCha8Rng;

use super::Places;
use super::bend::bend;
use crate::cpu::{Row, TILE, dense};
use crate::model::{Dense, LEAK, Shape};

/// The tilt at which a bend is a multiple of the model's leaky ReLU.
const TILT: f32 = (1.0 - LEAK) / (1.0 + LEAK);
/// The hidden units of the real model that carry `z_i` through, and so are not here.
pub const CARRIERS: usize = 2;

#[derive(Clone, Copy)]
pub struct Law {
    /// `W`, whose biases stay zero; `U` with `b`; and `v` with an offset.
    pub present: Dense,
    pub past: Dense,
    pub output: Dense,
}

pub struct Laws {
    shape: Shape,
    pub each: Vec<Law>,
    /// For each factor and unit: `bend(a)`, its slope and its curvature.
    values: Vec<Row>,
    slopes: Vec<Row>,
    curvatures: Vec<Row>,
    /// `J`, and then its inverse, a row after a row.
    jacobian: Vec<Row>,
    noise: Vec<Row>,
    units: [Vec<Row>; 2],
    inputs: [Vec<Row>; 2],
}

impl Laws {
    pub fn new(shape: Shape, places: &mut Places) -> Self {
        let (d, width) = (shape.factors, shape.noise_width - CARRIERS);
        let law = |_| Law {
            present: places.dense(d, width),
            past: places.dense(d * shape.lags, width),
            output: places.dense(width, 1),
        };
        let rows = |count| vec![Row::ZERO; count];
        Self {
            shape,
            each: (0..d).map(law).collect(),
            values: rows(d * width),
            slopes: rows(d * width),
            curvatures: rows(d * width),
            jacobian: rows(d * d),
            noise: rows(d),
            units: [rows(width), rows(width)],
            inputs: [rows(shape.window()), rows(shape.window())],
        }
    }

    /// Where the weights from an input of the window to a factor's hidden units lie.
    pub fn cause(&self, factor: usize, input: usize) -> std::ops::Range<usize> {
        let (Law { present, past, .. }, d) = (self.each[factor], self.shape.factors);
        let start = if input < d {
            present.start + input * present.outputs
        } else {
            past.start + (input - d) * past.outputs
        };
        start..start + present.outputs
    }

    pub fn initialise(&self, weights: &mut [f32], rng: &mut ChaCha8Rng) {
        let bound = (self.shape.window() as f32).sqrt().recip();
        for (factor, law) in self.each.iter().enumerate() {
            for input in
                (0..self.shape.window()).filter(|&input| self.shape.gate_is_free(factor, input))
            {
                weights[self.cause(factor, input)].fill_with(|| rng.random_range(-bound..bound));
            }
            weights[law.output.range()].fill_with(|| rng.random_range(-0.1..0.1));
        }
    }

    /// Gives `ε`, to be replaced by its gradient before the backward pass, and `det J`.
    #[simd]
    pub fn forward<S: Simd>(
        &mut self,
        simd: S,
        weights: &[f32],
        window: &[Row],
        rounding: f32,
    ) -> (&mut [Row], Row) {
        let (d, width) = (self.shape.factors, self.units[0].len());
        let [units, from_past] = &mut self.units;
        for (i, law) in self.each.iter().enumerate() {
            dense::forward(simd, &weights[law.present.range()], &window[..d], units, 1.0);
            dense::forward(simd, &weights[law.past.range()], &window[d..], from_past, 1.0);
            let output = &weights[law.output.range()];
            let mut noise = Row::from_fn(|s| window[i][s] + output[width]);
            for (h, (unit, from_past)) in units.iter_mut().zip(from_past.iter()).enumerate() {
                let at = i * width + h;
                let (value, slope, curvature) =
                    (&mut self.values[at], &mut self.slopes[at], &mut self.curvatures[at]);
                let v = output[h];
                for s in 0..TILE {
                    let bend = bend(unit[s] + from_past[s], TILT, rounding);
                    (value[s], slope[s], curvature[s]) = (bend.value, bend.slope, bend.curvature);
                    noise[s] += v * bend.value;
                    unit[s] = v * bend.slope;
                }
            }
            self.noise[i] = noise;
            dense::backward(
                simd,
                &weights[law.present.range()],
                &mut self.jacobian[i * d..][..d],
                units,
                1.0,
            );
            self.jacobian[i * d + i].add(1.0, &Row::ONE);
        }
        let determinant = invert(&mut self.jacobian, d);
        (&mut self.noise, determinant)
    }

    /// Adds the gradient that comes through `ε`, and that of `−share · log |det J|`, which in `J`
    /// is `−share · J⁻ᵀ`. Replaces `window` by its gradient.
    #[simd]
    pub fn backward<S: Simd>(
        &mut self,
        simd: S,
        weights: &[f32],
        gradient: &mut [f32],
        window: &mut [Row],
        share: f32,
    ) {
        let (d, width) = (self.shape.factors, self.units[0].len());
        let ([units, gains], [inputs, total]) = (&mut self.units, &mut self.inputs);
        total[..d].copy_from_slice(&self.noise);
        total[d..].fill(Row::ZERO);
        for (i, (law, delta)) in self.each.iter().zip(&self.noise).enumerate() {
            for (j, to_entry) in inputs[..d].iter_mut().enumerate() {
                let inverse = &self.jacobian[j * d + i];
                to_entry.update(|s, _| -share * inverse[s]);
            }
            dense::forward(simd, &weights[law.present.range()], &inputs[..d], units, 1.0);
            for (h, (unit, gain)) in units.iter_mut().zip(gains.iter_mut()).enumerate() {
                let (at, v) = (i * width + h, weights[law.output.start + h]);
                let (value, slope, curvature) =
                    (&self.values[at], &self.slopes[at], &self.curvatures[at]);
                gradient[law.output.start + h] += delta.dot(value) + unit.dot(slope);
                unit.update(|s, to_gain| v * (delta[s] * slope[s] + to_gain * curvature[s]));
                gain.update(|s, _| v * slope[s]);
            }
            gradient[law.output.start + width] += delta.dot(&Row::ONE);
            dense::accumulate(simd, &mut gradient[law.present.range()], &inputs[..d], gains);
            for (layer, part) in [(law.present, 0..d), (law.past, d..window.len())] {
                dense::accumulate(simd, &mut gradient[layer.range()], &window[part.clone()], units);
                dense::backward(simd, &weights[layer.range()], &mut inputs[part], units, 1.0);
            }
            for (total, part) in total.iter_mut().zip(inputs.iter()) {
                total.add(1.0, part);
            }
        }
        window.copy_from_slice(total);
    }

    /// Adds the gradient of `strength · Σ |v ∘ a cause's weights|`, a group lasso that does not
    /// depend on a unit's scale, and removes that of the weights that must stay zero.
    pub fn penalise(&self, weights: &[f32], gradient: &mut [f32], strength: f32) {
        for (factor, law) in self.each.iter().enumerate() {
            gradient[law.present.range()][law.present.inputs * law.present.outputs..].fill(0.0);
            for input in 0..self.shape.window() {
                let cause = self.cause(factor, input);
                if !self.shape.gate_is_free(factor, input) {
                    gradient[cause].fill(0.0);
                    continue;
                }
                let pairs = cause.zip(law.output.range());
                let square: f32 =
                    pairs.clone().map(|(w, v)| (weights[w] * weights[v]).powi(2)).sum();
                let pull = strength / (square + 1e-8).sqrt();
                for (w, v) in pairs {
                    gradient[w] += pull * weights[w] * weights[v].powi(2);
                    gradient[v] += pull * weights[v] * weights[w].powi(2);
                }
            }
        }
    }
}

/// Gauss–Jordan on a matrix per sample; gives the determinant. The matrices have a unit diagonal
/// and are close to acyclic, so their pivots are close to 1 and no rows need swapping.
#[inline(always)]
fn invert(matrix: &mut [Row], d: usize) -> Row {
    const LEAST_PIVOT: f32 = 0.05;
    let mut determinant = Row::ONE;
    for k in 0..d {
        let (above, rest) = matrix.split_at_mut(k * d);
        let (pivots, below) = rest.split_at_mut(d);
        let scale = Row::from_fn(|s| pivots[k][s].max(LEAST_PIVOT).recip());
        determinant.update(|s, product| product / scale[s]);
        pivots[k] = Row::ONE;
        for entry in pivots.iter_mut() {
            entry.update(|s, x| x * scale[s]);
        }
        for row in above.chunks_mut(d).chain(below.chunks_mut(d)) {
            let multiple = std::mem::replace(&mut row[k], Row::ZERO);
            for (entry, pivot) in row.iter_mut().zip(pivots.iter()) {
                entry.update(|s, x| x - multiple[s] * pivot[s]);
            }
        }
    }
    determinant
}
