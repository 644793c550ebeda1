//! The fused training step for the CPU. One source gives WebAssembly SIMD, NEON, and on x86 the
//! widest of SSE, AVX2 and AVX-512 that the processor has. A step allocates nothing.

mod adam;
pub(crate) mod dense;
mod head;
mod net;
mod penalty;
mod row;
mod tile;

use std::future::ready;
use std::sync::Arc;

pub(crate) use adam::Adam;
pub(crate) use head::{Marks, softmax_marks};
pub(crate) use net::Net;
use penalty::Penalty;
pub(crate) use row::{Row, TILE, dot, exp};
pub(crate) use tile::{Tile, gather};

use crate::model::{Model, Sample};
use crate::step::{Reply, Stepper};

/// The fused step for the CPU, which covers every [`Model`].
pub struct CpuStepper {
    cells: Arc<[f32]>,
    tile: Tile,
    penalty: Penalty,
    adam: Adam,
    weights: Vec<f32>,
    gradient: Vec<f32>,
}

impl CpuStepper {
    /// `cells` is the standardised data, a row after a row.
    pub fn new(model: &Model, cells: Arc<[f32]>) -> Self {
        Self {
            cells,
            tile: Tile::new(model),
            penalty: Penalty::new(model),
            adam: Adam::new(model.size, (model.body().end, model.pace)),
            weights: vec![0.0; model.size],
            gradient: vec![0.0; model.size],
        }
    }

    fn step(&mut self, batch: &[Sample], rate: f32) -> f32 {
        let Self { cells, tile, weights, gradient, .. } = self;
        gradient.fill(0.0);
        let share = 1.0 / batch.len() as f32;
        let mut loss = self.penalty.apply(weights, gradient);
        for samples in batch.chunks(TILE) {
            tile.encode(weights, cells, samples);
            let (marks, error) = tile.forward(weights, cells, samples.len(), share);
            loss += share * (0..samples.len()).map(|s| marks.loss[s] + error[s]).sum::<f32>();
            tile.backward(weights, gradient);
        }
        self.adam.step(weights, gradient, rate);
        loss
    }
}

impl Stepper for CpuStepper {
    fn load(&mut self, weights: &[f32]) {
        self.weights.copy_from_slice(weights);
        self.adam.reset();
    }

    fn train<'a>(&'a mut self, samples: &'a [Sample], rates: &'a [f32]) -> Reply<'a, f32> {
        let batches = samples.chunks_exact(samples.len() / rates.len()).zip(rates);
        let total: f32 = batches.map(|(batch, &rate)| self.step(batch, rate)).sum();
        Box::pin(ready(Ok(total / rates.len() as f32)))
    }

    fn weights(&mut self) -> Reply<'_, Vec<f32>> {
        Box::pin(ready(Ok(self.weights.clone())))
    }

    fn gradient(&mut self) -> Reply<'_, Vec<f32>> {
        Box::pin(ready(Ok(self.gradient.clone())))
    }
}
