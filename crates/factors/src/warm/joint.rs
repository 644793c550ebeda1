//! The part of the laws in which causes act together: `Σ_h v_h · leaky(a_h)` with
//! `a = Wᵀ z_t + Uᵀ past + b`, for each factor. Its row of the Jacobian is `W (v ∘ slope(a))`.

use std::ops::Range;

use fearless_simd::Simd;
use fearless_simd_macros::simd;
use rand::RngExt;
use rand_chacha::ChaCha8Rng;

use super::Places;
use super::spline::corner;
use crate::cpu::{Row, TILE, dense};
use crate::model::{Dense, LEAK, Shape};

/// The hidden units of each factor.
pub const UNITS: usize = 8;
/// `a + TILT · |a|` is a multiple of the model's leaky ReLU.
const TILT: f32 = (1.0 - LEAK) / (1.0 + LEAK);

#[derive(Clone, Copy)]
pub struct Network {
    /// `W`, whose biases stay zero; `U` with `b`; and `v` with an offset.
    pub present: Dense,
    pub past: Dense,
    pub output: Dense,
}

pub struct Joint {
    shape: Shape,
    pub networks: Vec<Network>,
    /// For each factor, its units' values, slopes and curvatures.
    bends: Vec<[[Row; UNITS]; 3]>,
    inputs: Vec<Row>,
}

impl Joint {
    pub fn new(shape: Shape, places: &mut Places) -> Self {
        let d = shape.factors;
        let network = |_| Network {
            present: places.dense(d, UNITS),
            past: places.dense(d * shape.lags, UNITS),
            output: places.dense(UNITS, 1),
        };
        Self {
            shape,
            networks: (0..d).map(network).collect(),
            bends: vec![[[Row::ZERO; UNITS]; 3]; d],
            inputs: vec![Row::ZERO; shape.window()],
        }
    }

    /// Where the weights from an input of the window to a factor's hidden units lie.
    pub fn cause(&self, factor: usize, input: usize) -> Range<usize> {
        let Network { present, past, .. } = self.networks[factor];
        let start = match input.checked_sub(self.shape.factors) {
            None => present.start + input * UNITS,
            Some(input) => past.start + input * UNITS,
        };
        start..start + UNITS
    }

    pub fn initialise(&self, weights: &mut [f32], rng: &mut ChaCha8Rng) {
        let bound = (self.shape.window() as f32).sqrt().recip();
        for (factor, network) in self.networks.iter().enumerate() {
            for input in self.shape.causes(factor) {
                weights[self.cause(factor, input)].fill_with(|| rng.random_range(-bound..bound));
            }
            weights[network.output.range()].fill_with(|| rng.random_range(-0.1..0.1));
        }
    }

    /// Writes `noise`, and its `jacobian` in the present factors.
    #[simd]
    pub fn forward<S: Simd>(
        &mut self,
        simd: S,
        weights: &[f32],
        window: &[Row],
        rounding: f32,
        (noise, jacobian): (&mut [Row], &mut [Row]),
    ) {
        let d = self.shape.factors;
        let [units, from_past] = &mut [[Row::ZERO; UNITS]; 2];
        for (i, Network { present, past, output }) in self.networks.iter().enumerate() {
            dense::forward(simd, &weights[present.range()], &window[..d], units, 1.0);
            dense::forward(simd, &weights[past.range()], &window[d..], from_past, 1.0);
            let (output, [values, slopes, curvatures]) =
                (&weights[output.range()], &mut self.bends[i]);
            let mut sum = Row([output[UNITS]; TILE]);
            for (h, &v) in output[..UNITS].iter().enumerate() {
                for s in 0..TILE {
                    let a = units[h][s] + from_past[h][s];
                    let corner = corner(a, rounding);
                    values[h][s] = a + TILT * corner.value;
                    slopes[h][s] = 1.0 + TILT * corner.slope;
                    curvatures[h][s] = TILT * corner.curvature;
                    sum[s] += v * values[h][s];
                    units[h][s] = v * slopes[h][s];
                }
            }
            noise[i] = sum;
            let row = &mut jacobian[i * d..][..d];
            dense::backward(simd, &weights[present.range()], row, units, 1.0);
        }
    }

    /// From the gradients in the noise and the Jacobian, adds to those in the weights and the window.
    #[simd]
    pub fn backward<S: Simd>(
        &mut self,
        simd: S,
        weights: &[f32],
        gradient: &mut [f32],
        (to_noise, to_jacobian): (&[Row], &[Row]),
        (window, to_window): (&[Row], &mut [Row]),
    ) {
        let d = self.shape.factors;
        let [units, gains] = &mut [[Row::ZERO; UNITS]; 2];
        for (i, &Network { present, past, output }) in self.networks.iter().enumerate() {
            let (delta, to_row) = (&to_noise[i], &to_jacobian[i * d..][..d]);
            let [values, slopes, curvatures] = &self.bends[i];
            dense::forward(simd, &weights[present.range()], to_row, units, 1.0);
            for (h, (unit, gain)) in units.iter_mut().zip(gains.iter_mut()).enumerate() {
                let (v, slope, curvature) = (weights[output.start + h], &slopes[h], &curvatures[h]);
                gradient[output.start + h] += delta.dot(&values[h]) + unit.dot(slope);
                unit.update(|s, to_gain| v * (delta[s] * slope[s] + to_gain * curvature[s]));
                gain.update(|s, _| v * slope[s]);
            }
            gradient[output.start + UNITS] += delta.dot(&Row::ONE);
            dense::accumulate(simd, &mut gradient[present.range()], to_row, gains);
            for (layer, part) in [(present, 0..d), (past, d..window.len())] {
                dense::accumulate(simd, &mut gradient[layer.range()], &window[part.clone()], units);
                dense::backward(simd, &weights[layer.range()], &mut self.inputs[part], units, 1.0);
            }
            gradient[present.range()][d * UNITS..].fill(0.0);
            for (total, part) in to_window.iter_mut().zip(&self.inputs) {
                total.add(1.0, part);
            }
        }
    }
}
