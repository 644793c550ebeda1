use super::*;

fn small() -> LatentSimulation {
    LatentSimulation { conditions: 8, samples: Some(4096), ..LatentSimulation::default() }
}

fn edges(truth: &Truth, lag: usize) -> Vec<String> {
    let at_lag = truth.edges.iter().filter(|edge| edge.lag == Some(lag));
    at_lag.map(|edge| format!("{}{}", &edge.cause[1..], &edge.effect[1..])).collect()
}

/// The variance of the means of eight equal stretches, over the variance of all the values.
fn share_between_stretches(values: &[f64]) -> f64 {
    let mean = |x: &[f64]| x.iter().sum::<f64>() / x.len() as f64;
    let variance = |x: &[f64]| dot(x, x) / x.len() as f64 - mean(x).powi(2);
    variance(&values.chunks(values.len() / 8).map(mean).collect::<Vec<_>>()) / variance(values)
}

#[test]
fn the_default_graph_is_the_papers_figure_4() {
    let truth = small().run().unwrap().truth;
    assert_eq!(edges(&truth, 0), ["12", "23", "34", "45"]);
    assert_eq!(edges(&truth, 1), ["11", "41", "22", "52", "33", "13", "44", "24", "55", "35"]);
}

#[test]
fn a_random_graph_is_acyclic_and_no_chain() {
    for seed in 0..5 {
        let settings =
            LatentSimulation { wiring: Wiring::Random, cross_lags: false, seed, ..small() };
        let truth = settings.run().unwrap().truth;
        let same_time = edges(&truth, 0);
        assert_eq!(same_time.len(), 4);
        assert!(same_time.iter().all(|edge| edge[..1] < edge[1..]));
        assert_ne!(same_time, ["12", "23", "34", "45"]);
        assert_eq!(edges(&truth, 1), ["11", "22", "33", "44", "55"]);
    }
}

#[test]
fn the_mixing_leaves_the_factors_alone_and_a_linear_one_keeps_lengths() {
    let plain = small().run().unwrap();
    let wide = LatentSimulation { columns: Some(9), mixing_slope: 1.0, ..small() }.run().unwrap();
    assert_eq!(plain.factors[4].values, wide.factors[4].values);
    let square = |columns: &[Variable]| columns.iter().map(|v| v.values[77].powi(2)).sum::<f64>();
    assert_eq!(wide.series.variables.len(), 9);
    assert!((square(&wide.series.variables) - square(&wide.factors)).abs() < 1e-9);
}

#[test]
fn the_factors_drift_only_when_the_noise_changes() {
    let drift = |change| {
        let recording = LatentSimulation { change, samples: Some(16384), ..small() }.run().unwrap();
        recording.factors.iter().map(|z| share_between_stretches(&z.values)).sum::<f64>() / 5.0
    };
    assert!(drift(Change::Discrete) > 0.05);
    assert!(drift(Change::Continuous) > 3.0 * drift(Change::None));
    assert!(drift(Change::None) < 0.005);
}

#[test]
fn settings_past_their_limits_are_refused() {
    let message = |settings: LatentSimulation| settings.run().unwrap_err().to_string();
    assert!(message(LatentSimulation { columns: Some(3), ..small() }).contains("from 5 to 128"));
    assert!(message(LatentSimulation { samples: Some(usize::MAX), ..small() }).contains("samples"));
    assert!(message(LatentSimulation { mixing_slope: f64::NAN, ..small() }).contains("slope"));
}
