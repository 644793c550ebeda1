//! Each method against its peer's recorded answers.

use serde::Deserialize;

use super::*;

/// A line that `benches/lagged/fixtures.py` wrote.
#[derive(Deserialize)]
struct Case {
    seed: u64,
    variables: usize,
    rows: usize,
    truth: Edges,
    #[serde(rename = "pcmci+")]
    pcmci: Edges,
    varlingam: Edges,
    dynotears: Edges,
}

fn cases() -> Vec<Case> {
    include_str!("../fixtures/peers.jsonl")
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

fn on(case: &Case, method: impl Estimator + Copy + 'static) -> Solution {
    run(
        linear(case.seed, case.variables, case.rows, &case.truth),
        Box::new(method),
        &Knowledge::default(),
    )
}

/// The greatest difference between a standardised coefficient and the peer's, in each case.
fn differences(method: impl Estimator + Copy + 'static, peer: fn(&Case) -> &Edges) -> Vec<f64> {
    let difference = |case: &Case| {
        let (solution, mut theirs) = (on(case, method), by_key(peer(case)));
        for (key, effect) in keys(&solution).into_iter().zip(&solution.effects.effects) {
            *theirs.entry(key).or_default() -= effect.strength;
        }
        theirs.values().fold(0.0, |most, difference| difference.abs().max(most))
    };
    cases().iter().map(difference).collect()
}

#[test]
fn pcmci_plus_gives_tigramites_graph() {
    for case in cases() {
        let solution = on(&case, Pcmci { lags: Some(2), fdr: 1.0, ..Pcmci::default() });
        let ours: BTreeMap<Key, f64> = keys(&solution)
            .into_iter()
            .zip(solution.graph.edges.iter().map(|edge| edge.oriented.into()))
            .collect();
        assert_eq!(ours, by_key(&case.pcmci), "seed {}", case.seed);
    }
}

#[test]
fn varlingam_gives_lingams_coefficients() {
    let differences =
        differences(Varlingam { lags: Some(2), threshold: 0.0, fdr: 1.0 }, |case| &case.varlingam);
    assert!(differences.iter().all(|&it| it < 1e-5), "{differences:?}");
}

#[test]
fn dynotears_gives_causalnexs_coefficients() {
    let settings = Dynotears { lags: Some(2), threshold: 0.0, fdr: 1.0, ..Dynotears::default() };
    let differences = differences(settings, |case| &case.dynotears);
    // The problem is not convex, and on two systems they end in different local minima.
    assert!(differences.iter().filter(|&&it| it < 0.005).count() >= 22, "{differences:?}");
}

/// A line that `benches/lagged/granger.py` wrote.
#[derive(Deserialize)]
struct GrangerCase {
    seed: u64,
    variables: usize,
    rows: usize,
    truth: Edges,
    tests: Vec<GrangerTest>,
}

#[derive(Deserialize)]
struct GrangerTest {
    cause: usize,
    effect: usize,
    lag: usize,
    p: f64,
    coefficient: f64,
}

#[test]
fn granger_gives_statsmodels_p_values_and_coefficients() {
    let mut settings = Granger::default();
    (settings.lags, settings.fdr) = (Some(2), 1.0);
    for line in include_str!("../fixtures/granger.jsonl").lines() {
        let GrangerCase { seed, variables, rows, truth, tests } =
            serde_json::from_str(line).unwrap();
        let parts = linear(seed, variables, rows, &truth);
        let solution = run(parts, Box::new(settings), &Knowledge::default());

        assert_eq!(solution.graph.candidates.len(), tests.len());
        for (ours, theirs) in solution.graph.candidates.iter().zip(&tests) {
            let ratio = 10_f64.powf(-ours.score) / theirs.p;
            assert!((ratio - 1.0).abs() < 1e-5, "seed {seed}: {ours:?} against p = {}", theirs.p);
        }
        let chosen = Vec::from_iter(tests.iter().filter(|test| test.p <= settings.alpha));
        assert_eq!(
            keys(&solution),
            Vec::from_iter(chosen.iter().map(|it| (it.cause, it.effect, it.lag)))
        );
        for (ours, theirs) in solution.effects.effects.iter().zip(chosen) {
            assert!((ours.coefficient.unwrap() - theirs.coefficient).abs() < 1e-7, "seed {seed}");
        }
    }
}
