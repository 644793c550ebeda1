//! The fused steps against burn, on random shapes. The tests that need WebGPU run in a browser.

use std::sync::Arc;

use causeway_factors::CpuStepper;
use causeway_factors::model::{Head, Model, Sample, Shape};
use causeway_factors::step::{BATCH, Stepper};
use causeway_neural::BurnStepper;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
#[cfg(target_arch = "wasm32")]
use wasm_bindgen_test::wasm_bindgen_test;

#[cfg(target_arch = "wasm32")]
wasm_bindgen_test::wasm_bindgen_test_configure!(run_in_dedicated_worker);

const ROWS: u32 = 50;
const RATES: [f32; 3] = [0.01, 0.003, 0.01];

struct Case {
    model: Model,
    cells: Arc<[f32]>,
    weights: Vec<f32>,
    /// A batch for each of `RATES`.
    samples: Vec<Sample>,
}

impl Case {
    /// Any twelve successive numbers give every head with and without the decoder and the mask.
    fn new(number: u32) -> Self {
        let mut rng = ChaCha8Rng::seed_from_u64(number.into());
        let mut size = |least: u32, most: u32| rng.random_range(least..=most) as usize;
        let (factors, labels, batch) = (size(1, 13), size(2, 150), size(1, BATCH as u32));
        let mut model = Model::new(Shape {
            columns: factors + size(0, 3),
            factors,
            lags: size(1, 3),
            width: size(3, 22),
            depth: size(1, 5),
            noise_width: size(3, 22),
            noise_depth: size(1, 5),
            head: [Head::Softmax(labels), Head::Table(labels), Head::Fourier(labels / 2)]
                [number as usize % 3],
            decoder: number % 2 == 1,
            triangular: number % 4 >= 2,
        });
        model.pace = rng.random_range(0.1..1.0);
        model.costs.reconstruction = [1.0, 2.5][number as usize / 2 % 2];
        let mut weights: Vec<f32> = (0..model.size).map(|_| rng.random_range(-1.0..1.0)).collect();
        // Small gates keep the gradient below the clipping threshold, and large ones pass it.
        let gate_size = if number % 5 < 3 { 0.15 } else { 0.5 };
        weights[model.gates.clone()].iter_mut().for_each(|gate| *gate *= gate_size);
        for layer in model.layers() {
            weights[layer.range()]
                .iter_mut()
                .for_each(|w| *w *= 2.0 / (layer.inputs as f32).sqrt());
        }
        let mut sample = |_| {
            let [auxiliary, foil] = [(); 2].map(|()| match model.shape.head {
                Head::Fourier(_) => rng.random(),
                _ => rng.random_range(0..labels as u32) as f32,
            });
            Sample {
                now: rng.random_range(0..ROWS),
                past: rng.random_range(2..ROWS),
                auxiliary,
                foil,
            }
        };
        let samples = (0..RATES.len() * batch).map(&mut sample).collect();
        let cells = (0..ROWS as usize * model.shape.columns).map(|_| rng.random_range(-2.0..2.0));
        Self { cells: cells.collect(), model, weights, samples }
    }

    /// The first step's loss and gradient; the later steps' loss, and how far all moved the weights.
    async fn trace(&self, stepper: &mut dyn Stepper) -> (f32, Vec<f32>, f32, Vec<f32>) {
        let (first, later) = self.samples.split_at(self.samples.len() / RATES.len());
        stepper.load(&self.weights);
        let loss = stepper.train(first, &RATES[..1]).await.unwrap();
        let gradient = stepper.gradient().await.unwrap();
        let later_loss = stepper.train(later, &RATES[1..]).await.unwrap();
        let weights = stepper.weights().await.unwrap();
        (
            loss,
            gradient,
            later_loss,
            weights.iter().zip(&self.weights).map(|(a, b)| a - b).collect(),
        )
    }

    async fn agrees_with_burn(&self, stepper: &mut dyn Stepper) {
        let shape = self.model.shape;
        let found = self.trace(stepper).await;
        let wanted = self.trace(&mut BurnStepper::cpu(&self.model, self.cells.clone())).await;
        let close = |what: &str, found: &[f32], wanted: &[f32], tolerance: f32| {
            let norm =
                |values: &mut dyn Iterator<Item = f32>| values.map(|x| x * x).sum::<f32>().sqrt();
            let error = norm(&mut found.iter().zip(wanted).map(|(a, b)| a - b));
            let size = norm(&mut wanted.iter().copied());
            assert!(
                error <= tolerance * size + 1e-7,
                "{what} is off by {error} of {size}: {shape:?}"
            );
        };
        close("the loss", &[found.0], &[wanted.0], 1e-4);
        // Layer by layer, so that a large gradient cannot hide an error in a small one.
        for part in self.model.layers().map(|layer| layer.range()).chain([self.model.gates.clone()])
        {
            close("the gradient", &found.1[part.clone()], &wanted.1[part], 2e-3);
        }
        close("the later loss", &[found.2], &[wanted.2], 1e-3);
        // Adam magnifies the rounding of a gradient that is nearly zero.
        close("the update", &found.3, &wanted.3, 2e-2);
    }
}

#[cfg_attr(target_arch = "wasm32", wasm_bindgen_test)]
#[cfg_attr(not(target_arch = "wasm32"), test)]
fn the_fused_cpu_step_agrees_with_burn() {
    for case in (0..36).map(Case::new) {
        let mut stepper = CpuStepper::new(&case.model, case.cells.clone());
        pollster::block_on(case.agrees_with_burn(&mut stepper));
    }
}

#[cfg(all(target_arch = "wasm32", feature = "webgpu"))]
mod webgpu {
    use causeway_factors::{
        Backend, Gpu, GpuStepper, Preset, Problem, Restart, Settings, Trainer, Variant,
    };
    use causeway_simulate::LatentSimulation;

    use super::*;

    #[wasm_bindgen_test]
    async fn the_wgsl_step_agrees_with_burn() {
        let gpu = Gpu::open(true).await.unwrap();
        for case in (0..6).map(Case::new) {
            case.agrees_with_burn(&mut GpuStepper::new(&gpu, &case.model, &case.cells).unwrap())
                .await;
        }
    }

    #[wasm_bindgen_test]
    async fn burn_on_webgpu_agrees_with_burn_on_the_cpu() {
        let case = Case::new(6);
        let mut stepper = BurnStepper::webgpu(&case.model, case.cells.clone()).await.unwrap();
        case.agrees_with_burn(&mut stepper).await;
    }

    /// One step an epoch.
    fn problem(backend: Backend) -> Arc<Problem> {
        let simulation = LatentSimulation {
            factors: 2,
            conditions: 8,
            samples: Some(400),
            ..Default::default()
        };
        let settings =
            Settings { backend, preset: Preset::Paper, epochs: Some(4), ..Default::default() };
        Arc::new(Problem::new(&simulation.run().unwrap().series, Variant::T, &settings).unwrap())
    }

    async fn finish(mut trainer: Trainer) -> Restart {
        loop {
            if let Some(restart) = trainer.advance().await.unwrap() {
                return restart;
            }
        }
    }

    #[wasm_bindgen_test]
    async fn only_a_real_gpu_is_chosen_unasked() {
        let device =
            async |backend| Trainer::new(problem(backend), 0).await.unwrap().progress().device;
        let (asked, unasked) = (device(Backend::Gpu).await, device(Backend::Auto).await);
        let software = asked.name.ends_with("(software)");
        assert!(asked.gpu);
        assert_eq!((unasked.gpu, unasked.reason.contains("software")), (!software, software));
    }

    #[wasm_bindgen_test]
    async fn training_follows_the_cpus_curve_and_outlives_the_device() {
        let (problem, gpu) = (problem(Backend::Cpu), Gpu::open(true).await.unwrap());
        let on_cpu = finish(Trainer::new(problem.clone(), 0).await.unwrap()).await;
        let stepper = Box::new(GpuStepper::new(&gpu, problem.model(), problem.cells()).unwrap());
        let device =
            causeway_factors::Device { gpu: true, name: gpu.name().into(), reason: String::new() };
        let mut trainer = Trainer::with_stepper(problem, 0, stepper, device);
        // The check against the CPU, and then three epochs.
        for _ in 0..4 {
            trainer.advance().await.unwrap();
        }
        assert!(trainer.progress().device.gpu);
        gpu.destroy();

        let restart = finish(trainer).await;
        assert_eq!((restart.device.gpu, restart.warnings[0].code.as_str()), (false, "device-lost"));
        for (a, b) in restart.curve[..3].iter().zip(&on_cpu.curve) {
            assert!((a.training - b.training).abs() + (a.validation - b.validation).abs() < 1e-3);
        }
    }
}
