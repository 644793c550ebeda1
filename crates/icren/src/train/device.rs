//! Which fused step trains, and why.

use crate::step::Stepper;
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
