//! The additive part of the laws: `Σ_j s_ij(window_j)`, a spline for each factor `i` and cause `j`.

use fearless_simd::Simd;
use fearless_simd_macros::simd;

use super::Places;
use super::spline::ramps;
use crate::cpu::{Row, TILE, dense};
use crate::model::{Dense, Shape};

/// The slopes of each spline.
pub const RAMPS: usize = 5;

pub struct Curves {
    /// For each input of the window, from its ramps to every factor's noise. The biases stay zero.
    pub layers: Vec<Dense>,
    /// For each input, its ramps' values, slopes and curvatures.
    ramps: Vec<[[Row; RAMPS]; 3]>,
    factors: Vec<Row>,
}

impl Curves {
    pub fn new(shape: Shape, places: &mut Places) -> Self {
        Self {
            layers: (0..shape.window()).map(|_| places.dense(RAMPS, shape.factors)).collect(),
            ramps: vec![[[Row::ZERO; RAMPS]; 3]; shape.window()],
            factors: vec![Row::ZERO; shape.factors],
        }
    }

    /// Where the slopes of one spline lie.
    pub fn cause(&self, factor: usize, input: usize) -> [usize; RAMPS] {
        let layer = self.layers[input];
        std::array::from_fn(|m| layer.start + m * layer.outputs + factor)
    }

    /// Adds to `noise`, and to its `jacobian` in the present factors.
    #[simd]
    pub fn forward<S: Simd>(
        &mut self,
        simd: S,
        weights: &[f32],
        window: &[Row],
        rounding: f32,
        (noise, jacobian): (&mut [Row], &mut [Row]),
    ) {
        let d = noise.len();
        for (j, (layer, z)) in self.layers.iter().zip(window).enumerate() {
            let [values, slopes, curvatures] = &mut self.ramps[j];
            for s in 0..TILE {
                for (m, ramp) in ramps::<RAMPS>(z[s], rounding).into_iter().enumerate() {
                    (values[m][s], slopes[m][s]) = (ramp.value, ramp.slope);
                    curvatures[m][s] = ramp.curvature;
                }
            }
            dense::forward(simd, &weights[layer.range()], values, &mut self.factors, 1.0);
            for (noise, term) in noise.iter_mut().zip(&self.factors) {
                noise.add(1.0, term);
            }
            if j < d {
                dense::forward(simd, &weights[layer.range()], slopes, &mut self.factors, 1.0);
                for (i, slope) in self.factors.iter().enumerate() {
                    jacobian[i * d + j].add(1.0, slope);
                }
            }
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
        to_window: &mut [Row],
    ) {
        let (d, mut to_ramps) = (to_noise.len(), [Row::ZERO; RAMPS]);
        for (j, (layer, total)) in self.layers.iter().zip(to_window).enumerate() {
            let [values, slopes, curvatures] = &self.ramps[j];
            if j < d {
                for (i, entry) in self.factors.iter_mut().enumerate() {
                    *entry = to_jacobian[i * d + j];
                }
            }
            let paths = [(values, slopes, to_noise), (slopes, curvatures, &self.factors[..])];
            for (inputs, rises, deltas) in &paths[..if j < d { 2 } else { 1 }] {
                dense::accumulate(simd, &mut gradient[layer.range()], *inputs, deltas);
                dense::backward(simd, &weights[layer.range()], &mut to_ramps, deltas, 1.0);
                for (delta, rise) in to_ramps.iter().zip(*rises) {
                    total.update(|s, sum| sum + delta[s] * rise[s]);
                }
            }
            gradient[layer.range()][RAMPS * d..].fill(0.0);
        }
    }
}
