//! Each baseline on data that meet its own assumptions, beside its untrained self. `CAUSEWAY_SEEDS`
//! lists other seeds than the one that keeps this quick.
#![cfg(not(target_arch = "wasm32"))]

mod systems;

use causeway_factors::Recovery;
use causeway_factors::learning::{Baseline, Problem, Settings, Training};
use pollster::block_on;

fn recovers_its_own_factors(baseline: Baseline) {
    let seeds = std::env::var("CAUSEWAY_SEEDS").unwrap_or_else(|_| "3000".to_owned());
    let of_seed = |seed: &str| {
        let mut settings = Settings::default();
        settings.seed = seed.parse().unwrap();
        let recording = systems::suiting(baseline, settings.seed);
        let problem = Problem::new(&recording.series, baseline, settings).unwrap();
        let judge = |training: &Training| {
            let rows = Vec::from_iter(0..recording.series.rows());
            let (factors, graph) =
                (problem.factors(training.best(), &rows), problem.graph(training.best()));
            Recovery::new(&factors, &graph, &recording.factors, &recording.truth)
        };
        let mut training = block_on(causeway_neural::train(problem.spec.clone())).unwrap();
        let untrained = judge(&training).mcc;
        while !block_on(training.advance()).unwrap() {}
        let Recovery { mcc, paper_f1, blind_f1, .. } = judge(&training);
        println!(
            "{baseline}, seed {seed}: MCC {mcc:.3}, untrained {untrained:.3}; F1 {:.2} / {:.2}, blind {:.2} / {:.2}",
            paper_f1.same_time, paper_f1.lagged, blind_f1.same_time, blind_f1.lagged
        );
        [mcc, untrained, paper_f1.lagged]
    };
    let figures = Vec::from_iter(seeds.split(',').map(of_seed));
    let [mcc, untrained, lagged_f1] =
        [0, 1, 2].map(|k| figures.iter().map(|it| it[k]).sum::<f64>() / figures.len() as f64);
    assert!(mcc >= 0.85 && mcc > untrained + 0.15 && lagged_f1 >= 0.8, "{figures:?}");
}

#[test]
fn idol_finds_factors_by_their_sparse_laws() {
    recovers_its_own_factors(Baseline::Idol);
}

#[test]
fn g_carl_finds_factors_that_meet_in_pairs() {
    recovers_its_own_factors(Baseline::GCarl);
}

#[test]
fn ctrlns_finds_factors_whose_laws_switch() {
    recovers_its_own_factors(Baseline::Ctrlns);
}

#[test]
fn leap_finds_factors_whose_noise_follows_the_label() {
    recovers_its_own_factors(Baseline::Leap);
}

#[test]
fn ivae_finds_factors_that_are_independent_under_each_label() {
    recovers_its_own_factors(Baseline::Ivae);
}
