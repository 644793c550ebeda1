//! Times the paper's iCReN-T at five factors on each of our paths, natively or in a browser's
//! worker, and then the default demo. `compare.py` runs both beside JAX.

use std::sync::Arc;

use causeway_factors::model::Sample;
use causeway_factors::step::{BATCH, Stepper};
use causeway_factors::{Backend, CpuStepper, Preset, Problem, Settings, Trainer, Variant};
use causeway_neural::BurnStepper;
use causeway_simulate::{LatentRecording, LatentSimulation};
use web_time::Instant;

/// The steps in one of the paper's epochs.
const EPOCH: usize = 256;
/// On a CPU the fastest of many short bursts is taken, which other work disturbs least.
const BURST: usize = 8;

#[cfg(target_arch = "wasm32")]
wasm_bindgen_test::wasm_bindgen_test_configure!(run_in_dedicated_worker);

fn main() {
    #[cfg(not(target_arch = "wasm32"))]
    pollster::block_on(measure());
}

#[cfg_attr(target_arch = "wasm32", wasm_bindgen_test::wasm_bindgen_test)]
async fn measure() {
    let recording = LatentSimulation::default().run().unwrap();
    demo(&recording).await;

    let paper = Settings { preset: Preset::Paper, ..Settings::default() };
    let problem = Problem::new(&recording.series, Variant::T, &paper).unwrap();
    let (model, cells) = (problem.model(), problem.cells());
    epoch("fused CPU", &problem, &mut CpuStepper::new(model, cells.clone()), BURST, 256).await;
    epoch("burn CPU", &problem, &mut BurnStepper::cpu(model, cells.clone()), BURST, 32).await;

    #[cfg(feature = "webgpu")]
    if let Ok(gpu) = causeway_factors::Gpu::open(false).await {
        let mut fused = causeway_factors::GpuStepper::new(&gpu, model, cells).unwrap();
        epoch("fused WGSL", &problem, &mut fused, EPOCH, 8).await;
        let mut burn = BurnStepper::webgpu(model, cells.clone()).await.unwrap();
        epoch("burn-wgpu", &problem, &mut burn, EPOCH, 3).await;
    }
}

async fn epoch(
    path: &str,
    problem: &Problem,
    stepper: &mut dyn Stepper,
    steps: usize,
    repeats: usize,
) {
    let size = problem.model().size;
    stepper.load(&(0..size).map(|k| 0.2 * (k as f32).sin()).collect::<Vec<_>>());
    // The recording is 256 runs of 256 rows, each with its own label.
    let sample = |k: usize| {
        let (run, row) = (k % 256, 1 + k * 7919 % 255);
        let now = (256 * run + row) as u32;
        Sample { now, past: now - 1, auxiliary: run as f32, foil: 0.0 }
    };
    let (samples, rates): (Vec<_>, _) =
        ((0..steps * BATCH).map(sample).collect(), vec![0.01; steps]);
    let mut fastest = f64::INFINITY;
    for _ in 0..repeats {
        let start = Instant::now();
        assert!(stepper.train(&samples, &rates).await.unwrap().is_finite());
        fastest = fastest.min(start.elapsed().as_secs_f64());
    }
    report(&format!("epoch, {path}"), fastest * (EPOCH / steps) as f64, "s");
}

/// Looking at the truth is left out of the time.
async fn demo(recording: &LatentRecording) {
    let start = Instant::now();
    let settings = Settings { backend: Backend::Cpu, ..Settings::default() };
    let problem = Arc::new(Problem::new(&recording.series, Variant::T, &settings).unwrap());
    let mut trainer = Trainer::new(problem, 0).await.unwrap();
    let (mut spent, mut reached) = (start.elapsed().as_secs_f64(), None);
    loop {
        let start = Instant::now();
        let finished = trainer.advance().await.unwrap().is_some();
        spent += start.elapsed().as_secs_f64();
        let mcc = trainer.view(Some(&recording.factors)).matching.unwrap().mcc;
        reached = reached.or(Some(spent)).filter(|_| mcc >= 0.95);
        if finished {
            report("demo, MCC 0.95 for good", reached.unwrap_or(f64::NAN), "s");
            report("demo, to the end", spent, "s");
            report("demo, final MCC", mcc, "");
            break;
        }
    }
    #[cfg(target_arch = "wasm32")]
    report("demo, memory", (core::arch::wasm32::memory_size(0) << 16) as f64 / 1e6, "MB");
}

fn report(what: &str, value: f64, unit: &str) {
    #[cfg(target_arch = "wasm32")]
    use wasm_bindgen_test::console_log as println;
    println!("figure|{what}|{value}|{unit}");
}
