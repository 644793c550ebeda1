//! Which fused step trains, and why.

use nalgebra::DVector;

use crate::inspect::at_most;
use crate::step::{DeviceLost, Stepper};
use crate::{Backend, CpuStepper, Device, Error, Problem};

type Opened = (Box<dyn Stepper>, Device);

pub async fn open(problem: &Problem) -> Result<Opened, Error> {
    match problem.settings().backend {
        Backend::Cpu => Ok(cpu(problem, "The CPU was asked for.".to_owned())),
        Backend::Gpu => gpu(problem, true).await.map_err(Error::NoGpu),
        Backend::Auto => Ok(gpu(problem, false)
            .await
            .unwrap_or_else(|why| cpu(problem, format!("No GPU is used, because {why}.")))),
    }
}

pub fn cpu(problem: &Problem, reason: String) -> Opened {
    (Box::new(CpuStepper::new(problem.model(), problem.cells().clone())), Device::cpu(reason))
}

/// Takes two steps from `weights` on `stepper` and on the CPU, and compares them. Some browsers
/// never report a shader that they rejected, and its steps then do nothing.
pub async fn verify(
    problem: &Problem,
    stepper: &mut dyn Stepper,
    weights: &[f32],
) -> Result<(), DeviceLost> {
    let samples = at_most(64, &problem.training);
    let samples = &samples[..samples.len() / 2 * 2];
    let step = async |stepper: &mut dyn Stepper| {
        stepper.load(weights);
        // Adam's first step goes by signs, which rounding could turn, so it is kept tiny.
        let loss = stepper.train(samples, &[1e-6, 1e-3]).await?;
        let moved = stepper.weights().await? != weights;
        Ok((loss, DVector::from_vec(stepper.gradient().await?), moved))
    };
    let (loss, gradient, moved) = step(stepper).await?;
    let (true_loss, true_gradient, _) = step(&mut *cpu(problem, String::new()).0).await?;
    stepper.load(weights);
    let agrees = (loss - true_loss).abs() <= 0.01 * true_loss.abs() + 1e-3
        && (gradient - &true_gradient).norm() <= 0.05 * true_gradient.norm() + 1e-4;
    let fault = || DeviceLost("its first steps differed from the CPU’s".to_owned());
    (agrees && moved).then_some(()).ok_or_else(fault)
}

#[cfg(feature = "gpu")]
async fn gpu(problem: &Problem, asked_for: bool) -> Result<Opened, String> {
    let gpu = crate::Gpu::open(asked_for).await?;
    let stepper = crate::GpuStepper::new(&gpu, problem.model(), problem.cells())?;
    let reason = if asked_for { "The GPU was asked for." } else { "WebGPU offers a real GPU." };
    Ok((
        Box::new(stepper),
        Device { gpu: true, name: gpu.name().to_owned(), reason: reason.to_owned() },
    ))
}

#[cfg(not(feature = "gpu"))]
async fn gpu(_: &Problem, _: bool) -> Result<Opened, String> {
    Err("this build has no WebGPU".to_owned())
}
