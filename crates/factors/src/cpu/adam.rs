//! AdamW on a clipped gradient.

use super::row::dot;
use crate::step::adam::{BETA_1, BETA_2, CLIP, EPSILON, WEIGHT_DECAY, corrections};

pub struct Adam {
    steps: i32,
    mean: Vec<f32>,
    square: Vec<f32>,
    /// The first so many weights move at only this share of the learning rate.
    slow: (usize, f32),
}

impl Adam {
    pub fn new(size: usize, slow: (usize, f32)) -> Self {
        Self { steps: 0, mean: vec![0.0; size], square: vec![0.0; size], slow }
    }

    pub fn reset(&mut self) {
        *self = Self::new(self.mean.len(), self.slow);
    }

    pub fn step(&mut self, weights: &mut [f32], gradient: &[f32], rate: f32) {
        let clip = (CLIP / dot(gradient, gradient).sqrt()).min(1.0);
        self.step_by(weights, gradient, rate, clip, EPSILON);
    }

    /// A step on `clip` times the gradient, whatever its length.
    pub fn step_by(
        &mut self,
        weights: &mut [f32],
        gradient: &[f32],
        rate: f32,
        clip: f32,
        epsilon: f32,
    ) {
        self.steps += 1;
        let [first, second] = corrections(self.steps).map(f32::recip);
        let (count, pace) = self.slow;
        for (part, rate) in [(0..count, pace * rate), (count..weights.len(), rate)] {
            let moments = self.mean[part.clone()].iter_mut().zip(&mut self.square[part.clone()]);
            let pairs = weights[part.clone()].iter_mut().zip(&gradient[part]);
            for ((weight, slope), (mean, square)) in pairs.zip(moments) {
                let slope = clip * slope;
                *mean = normal(BETA_1 * *mean + (1.0 - BETA_1) * slope);
                *square = BETA_2 * *square + (1.0 - BETA_2) * slope * slope;
                let direction = first * *mean / ((second * *square).sqrt() + epsilon);
                *weight -= rate * (direction + WEIGHT_DECAY * *weight);
            }
        }
    }
}

/// A mean that is no longer fed decays into the subnormal numbers, which are slow on many processors.
fn normal(x: f32) -> f32 {
    if x.abs() < 1e-30 { 0.0 } else { x }
}
