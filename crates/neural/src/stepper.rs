//! Training [`Icren`] with burn's automatic differentiation and its AdamW.

use std::sync::Arc;

use burn::module::{ModuleVisitor, Param};
use burn::optim::{AdamWConfig, GradientsParams, ModuleOptimizer};
use burn::prelude::*;
use causeway_factors::model::{Model, Sample};
use causeway_factors::step::{Reply, Stepper, adam};

use crate::device::read;
use crate::{Batch, Icren};

/// The training step in burn, on any of its devices.
pub struct BurnStepper {
    model: Model,
    cells: Arc<[f32]>,
    device: Device,
    icren: Icren,
    optimiser: ModuleOptimizer,
    gradient: Tensor<1>,
}

impl BurnStepper {
    /// On burn's CPU back end. `cells` is the standardised data, a row after a row.
    pub fn cpu(model: &Model, cells: Arc<[f32]>) -> Self {
        Self::new(model, cells, Device::flex())
    }

    /// On burn-wgpu, with whatever adapter WebGPU offers.
    #[cfg(feature = "webgpu")]
    pub async fn webgpu(model: &Model, cells: Arc<[f32]>) -> Result<Self, causeway_factors::Error> {
        Ok(Self::new(model, cells, crate::device::webgpu().await?))
    }

    fn new(model: &Model, cells: Arc<[f32]>, device: Device) -> Self {
        let gradient = Tensor::zeros([model.size], &device);
        let device = device.autodiff();
        let icren = Icren::new(model, &vec![0.0; model.size], &device);
        Self { model: model.clone(), cells, device, icren, optimiser: optimiser(), gradient }
    }

    fn step(&mut self, samples: &[Sample], rate: f32) -> Tensor<1> {
        let batch = Batch::new(&self.model, &self.cells, samples, &self.device);
        let loss = self.icren.loss(&batch, self.model.costs);
        let gradients = GradientsParams::from_grads(loss.backward(), &self.icren);
        self.gradient = flatten(&self.icren, Some(&gradients));
        // burn would clip each tensor by its own norm, and the paper clips by the norm of all.
        let norm = self.gradient.clone().square().sum().sqrt();
        let by = (norm / adam::CLIP).clamp_min(1.0);
        let mut clip =
            Clip { gradients, by, body: self.model.body().len(), parts: Default::default() };
        self.icren.visit(&mut clip);
        for (gradients, pace) in clip.parts.into_iter().zip([self.model.pace, 1.0]) {
            self.icren = self.optimiser.step(f64::from(pace * rate), self.icren.clone(), gradients);
        }
        loss.inner()
    }
}

impl Stepper for BurnStepper {
    fn load(&mut self, weights: &[f32]) {
        self.icren = Icren::new(&self.model, weights, &self.device);
        self.optimiser = optimiser();
    }

    fn train<'a>(&'a mut self, samples: &'a [Sample], rates: &'a [f32]) -> Reply<'a, f32> {
        let batches = samples.chunks_exact(samples.len() / rates.len()).zip(rates);
        let losses = batches.map(|(batch, &rate)| self.step(batch, rate)).collect();
        Box::pin(async { Ok(read(Tensor::cat(losses, 0).mean()).await?[0]) })
    }

    fn weights(&mut self) -> Reply<'_, Vec<f32>> {
        Box::pin(read(flatten(&self.icren, None)))
    }

    fn gradient(&mut self) -> Reply<'_, Vec<f32>> {
        Box::pin(read(self.gradient.clone()))
    }
}

fn optimiser() -> ModuleOptimizer {
    let betas = AdamWConfig::new().with_beta_1(adam::BETA_1).with_beta_2(adam::BETA_2);
    betas.with_epsilon(adam::EPSILON).with_weight_decay(adam::WEIGHT_DECAY).init()
}

/// The parameters, or else their `gradients`, as one vector.
fn flatten(module: &impl Module, gradients: Option<&GradientsParams>) -> Tensor<1> {
    let mut visitor = Flatten { gradients, parts: Vec::new() };
    module.visit(&mut visitor);
    Tensor::cat(visitor.parts, 0)
}

struct Flatten<'a> {
    gradients: Option<&'a GradientsParams>,
    parts: Vec<Tensor<1>>,
}

impl ModuleVisitor for Flatten<'_> {
    fn visit_float<const D: usize>(&mut self, parameter: &Param<Tensor<D>>) {
        let part = match self.gradients {
            Some(gradients) => gradients.get(parameter.id).expect("the loss reads every parameter"),
            None => parameter.val().inner(),
        };
        self.parts.push(part.reshape([-1]));
    }
}

/// Divides every gradient by one number, and parts the body's from the rest.
struct Clip {
    gradients: GradientsParams,
    by: Tensor<1>,
    /// The body's weights that are still to come.
    body: usize,
    parts: [GradientsParams; 2],
}

impl ModuleVisitor for Clip {
    fn visit_float<const D: usize>(&mut self, parameter: &Param<Tensor<D>>) {
        let gradient =
            self.gradients.remove::<D>(parameter.id).expect("the loss reads every parameter");
        let part = &mut self.parts[usize::from(self.body == 0)];
        self.body = self.body.saturating_sub(gradient.shape().num_elements());
        part.register(parameter.id, gradient / self.by.clone().unsqueeze());
    }
}
