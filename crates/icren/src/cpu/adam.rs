//! AdamW on a clipped gradient.

use super::row::dot;
use crate::step::adam::{BETA_1, BETA_2, CLIP, EPSILON, WEIGHT_DECAY, corrections};

pub struct Adam {
    steps: i32,
    mean: Vec<f32>,
    square: Vec<f32>,
}

impl Adam {
    pub fn new(size: usize) -> Self {
        Self { steps: 0, mean: vec![0.0; size], square: vec![0.0; size] }
    }

    pub fn step(&mut self, weights: &mut [f32], gradient: &[f32], rate: f32) {
        self.steps += 1;
        let clip = (CLIP / dot(gradient, gradient).sqrt()).min(1.0);
        let [first, second] = corrections(self.steps).map(f32::recip);
        let moments = self.mean.iter_mut().zip(&mut self.square);
        for ((weight, slope), (mean, square)) in weights.iter_mut().zip(gradient).zip(moments) {
            let slope = clip * slope;
            *mean = BETA_1 * *mean + (1.0 - BETA_1) * slope;
            *square = BETA_2 * *square + (1.0 - BETA_2) * slope * slope;
            let direction = first * *mean / ((second * *square).sqrt() + EPSILON);
            *weight -= rate * (direction + WEIGHT_DECAY * *weight);
        }
    }
}
