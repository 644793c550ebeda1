//! Training from end to end, on small simulations.

use std::future::ready;
use std::sync::Arc;

use causeway_factors::model::Sample;
use causeway_factors::step::{DeviceLost, Reply, Stepper};
use causeway_factors::*;
use causeway_simulate::{Change, LatentRecording, LatentSimulation};
use pollster::block_on;

fn recording(change: Change) -> LatentRecording {
    let (factors, conditions, samples) = (5, 32, Some(16_384));
    LatentSimulation { change, factors, conditions, samples, ..Default::default() }.run().unwrap()
}

fn problem(recording: &LatentRecording, variant: Variant, epochs: usize) -> Arc<Problem> {
    let (latent_dim, epochs) = (Some(5), Some(epochs));
    let settings = Settings { latent_dim, epochs, backend: Backend::Cpu, ..Settings::default() };
    Arc::new(Problem::new(&recording.series, variant, &settings).unwrap())
}

fn start(problem: &Arc<Problem>, number: usize) -> Trainer {
    block_on(Trainer::new(problem.clone(), number)).unwrap()
}

/// Trains to the end, calling `between` after every slice.
fn finish(mut trainer: Trainer, mut between: impl FnMut(&mut Trainer)) -> Result<Restart, Error> {
    loop {
        match block_on(trainer.advance())? {
            Some(restart) => return Ok(restart),
            None => between(&mut trainer),
        }
    }
}

fn solution(problem: &Arc<Problem>, restarts: usize) -> Solution {
    let restart = |number| finish(start(problem, number), |_| {}).unwrap();
    Solution::new(problem, (0..restarts).map(restart).collect())
}

#[test]
fn both_variants_recover_the_factors() {
    let recording = recording(Change::Discrete);
    for variant in [Variant::T, Variant::G] {
        let solution = solution(&problem(&recording, variant, 15), 1);
        let recovery =
            Recovery::new(&solution.factors, &solution.graph, &recording.factors, &recording.truth);
        assert!(solution.model.verdict.identifiable, "{:?}", solution.model.verdict);
        assert!(recovery.mcc > 0.95 && recovery.paper_f1.lagged >= 0.9, "{variant}: {recovery:?}");
        let mut same_time = solution.graph.edges.iter().filter(|edge| edge.lag == Some(0));
        assert!(same_time.all(|edge| edge.cause < edge.effect));
    }
}

#[test]
fn labels_that_only_the_past_predicts_identify_nothing() {
    // A no takes at least the default's epochs, which are 20 here.
    for variant in [Variant::T, Variant::G] {
        let Solution { graph, warnings, model: Factors { verdict, rulings, .. }, .. } =
            solution(&problem(&recording(Change::None), variant, 20), 1);
        assert!(verdict.accuracy > 1.5 * verdict.chance, "{verdict:?}");
        assert!(
            !verdict.identifiable && rulings.unwrap().overall.answer == Belief::No,
            "{verdict:?}"
        );
        assert!(graph.edges.is_empty() && !graph.candidates.is_empty());
        assert_eq!(warnings[0].code, "nothing-to-identify");
    }
}

#[test]
fn looking_changes_nothing_and_progress_only_rises() {
    let recording = recording(Change::Discrete);
    let problem = problem(&recording, Variant::T, 3);
    let mut done = 0.0;
    let watched = finish(start(&problem, 0), |trainer| {
        assert!(trainer.view(Some(&recording.factors)).matching.is_some());
        assert!(std::mem::replace(&mut done, trainer.progress().done) <= done && done <= 1.0);
    });
    assert_eq!(watched, finish(start(&problem, 0), |_| {}));
}

#[test]
fn stopping_keeps_the_best_epoch_so_far() {
    let problem = problem(&recording(Change::Discrete), Variant::T, 1000);
    let stop = |trainer: &mut Trainer| {
        if trainer.progress().curve.len() == 3 {
            trainer.stop();
        }
    };
    let restart = finish(start(&problem, 0), stop).unwrap();
    assert_eq!((restart.curve.len(), restart.warnings.len()), (3, 1));
    assert!(restart.curve.iter().all(|epoch| restart.loss <= epoch.validation));
}

#[test]
fn a_restart_unlike_the_others_is_not_kept_though_its_loss_is_least() {
    let problem = problem(&recording(Change::Discrete), Variant::T, 2);
    let mut restarts = [0, 1, 2].map(|number| finish(start(&problem, number), |_| {}).unwrap());
    restarts[0].loss = 0.0;
    restarts[0].weights[problem.model().encoder[0].range()].reverse();
    assert_eq!(Solution::new(&problem, restarts.into()).model.agreement.unwrap().losses[1], 0.0);
}

#[test]
fn restarts_are_compared_and_findings_survive_json() {
    let mut recording = recording(Change::Discrete);
    let mut parts = recording.series.into_parts();
    parts.variables[1].values[7] = f64::NAN;
    recording.series = parts.try_into().unwrap();
    let solution = solution(&problem(&recording, Variant::T, 5), 3);

    let agreement = solution.model.agreement.as_ref().unwrap();
    assert!(agreement.losses[1..].is_sorted_by(|a, b| a < b) && agreement.losses.len() == 3);
    assert_eq!(agreement.edges.len(), solution.graph.edges.len());
    assert_eq!(
        solution.model.rulings.as_ref().unwrap().overall.answer,
        Belief::Yes,
        "{:?}",
        solution.model.rulings
    );
    let copy: Solution = serde_json::from_str(&serde_json::to_string(&solution).unwrap()).unwrap();
    assert_eq!((copy.graph, copy.model.network), (solution.graph, solution.model.network));
    assert!(copy.factors.iter().all(|z| z.values.len() == 16_384 && z.present().count() == 16_383));
}

/// The CPU's step, until it has answered so many times.
struct Failing {
    inner: CpuStepper,
    answers: usize,
    failure: Result<f32, DeviceLost>,
}

impl Stepper for Failing {
    fn load(&mut self, weights: &[f32]) {
        self.inner.load(weights);
    }

    fn train<'a>(&'a mut self, samples: &'a [Sample], rates: &'a [f32]) -> Reply<'a, f32> {
        match self.answers.checked_sub(1) {
            Some(left) => {
                self.answers = left;
                self.inner.train(samples, rates)
            }
            None => Box::pin(ready(self.failure.clone())),
        }
    }

    fn weights(&mut self) -> Reply<'_, Vec<f32>> {
        self.inner.weights()
    }

    fn gradient(&mut self) -> Reply<'_, Vec<f32>> {
        self.inner.gradient()
    }
}

fn fail_after(epochs: usize, failure: Result<f32, DeviceLost>) -> Result<Restart, Error> {
    let problem = problem(&recording(Change::Discrete), Variant::T, 6);
    let inner = CpuStepper::new(problem.model(), problem.cells().clone());
    // The first answer is to the check against the CPU.
    let stepper = Box::new(Failing { inner, answers: 1 + epochs, failure });
    let device = Device { gpu: true, name: "mock".into(), reason: String::new() };
    finish(Trainer::with_stepper(problem, 0, stepper, device), |_| {})
}

#[test]
fn the_cpu_goes_on_from_the_checkpoint_of_a_lost_device() {
    let restart = fail_after(4, Err(DeviceLost("unplugged".into()))).unwrap();
    assert!(!restart.device.gpu && restart.warnings[0].message.contains("unplugged"));
    assert_eq!(restart.curve.len(), 6);
    assert!(restart.curve[4].training < restart.curve[0].training, "{:?}", restart.curve);
}

#[test]
fn a_device_that_silently_does_nothing_is_found_out_before_it_trains() {
    let problem = problem(&recording(Change::Discrete), Variant::T, 2);
    let inner = CpuStepper::new(problem.model(), problem.cells().clone());
    let stepper = Box::new(Failing { inner, answers: 0, failure: Ok(0.0) });
    let device = Device { gpu: true, name: "mock".into(), reason: String::new() };
    let mut restart =
        finish(Trainer::with_stepper(problem.clone(), 0, stepper, device), |_| {}).unwrap();
    assert!(restart.warnings.remove(0).message.contains("differed from the CPU"));
    assert_eq!(restart.weights, finish(start(&problem, 0), |_| {}).unwrap().weights);
}

#[test]
fn a_diverging_loss_is_an_error() {
    assert_eq!(fail_after(4, Ok(f32::NAN)), Err(Error::Diverged(5)));
}

#[test]
fn awkward_columns_and_settings_still_give_finite_findings() {
    let simulation = LatentSimulation { conditions: 12, samples: Some(600), ..Default::default() };
    let mut parts = simulation.run().unwrap().series.into_parts();
    parts.variables[1].values = parts.variables[0].values.clone();
    parts.variables[2].values.iter_mut().for_each(|x| *x = x.round());
    parts.variables[3].values[100] = 1e300;
    let series = parts.try_into().unwrap();
    let plain = Settings { latent_dim: Some(5), epochs: Some(2), ..Settings::default() };
    for (variant, settings) in [
        (Variant::T, plain),
        (Variant::T, Settings { latent_dim: Some(1), lags: 8, ..plain }),
        (Variant::G, Settings { auxiliary: Auxiliary::Time, mask: Mask::Triangular, ..plain }),
        (Variant::G, Settings { preset: Preset::Paper, decoder: true, ..plain }),
    ] {
        let solution = solution(&Arc::new(Problem::new(&series, variant, &settings).unwrap()), 1);
        // JSON writes a number that is not finite as null; so it does the absent agreement.
        assert_eq!(serde_json::to_string(&solution).unwrap().matches("null").count(), 1);
    }
}
