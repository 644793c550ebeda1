//! The three methods against their peers' recorded answers, and on recordings that are not so tidy.

use std::collections::{BTreeMap, BTreeSet};

use causeway_core::{Knowledge, Pair, Run, Series, SeriesParts, Variable};
use causeway_lagged::{Discovery, Dynotears, Findings, Method, Pcmci, Test, Varlingam};
use serde::Deserialize;

/// Cause, effect and lag.
type Key = (usize, usize, usize);
type Edges = Vec<(usize, usize, usize, f64)>;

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
    include_str!("fixtures/peers.jsonl")
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

fn uniforms(mut state: u64) -> impl FnMut() -> f64 {
    move || {
        state =
            state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (state >> 11) as f64 / (1_u64 << 52) as f64 - 1.0
    }
}

/// Variables `0`, `1`, …, each its noise plus what `drive` makes of the values so far.
fn record(
    seed: u64,
    variables: usize,
    rows: usize,
    drive: impl Fn(usize, &dyn Fn(usize, usize) -> f64) -> f64,
) -> SeriesParts {
    let (mut noise, mut x) = (uniforms(seed), vec![vec![0.0; rows]; variables]);
    for t in 0..rows {
        for effect in 0..variables {
            x[effect][t] = noise()
                + drive(effect, &|cause, lag| t.checked_sub(lag).map_or(0.0, |t| x[cause][t]));
        }
    }
    let variables =
        x.into_iter().enumerate().map(|(i, values)| Variable { name: i.to_string(), values });
    SeriesParts::single_run((0..rows).map(|t| t as f64).collect(), variables.collect())
}

fn linear(seed: u64, variables: usize, rows: usize, truth: &Edges) -> SeriesParts {
    record(seed, variables, rows, |effect, x| {
        truth.iter().filter(|it| it.1 == effect).map(|&(cause, _, lag, b)| b * x(cause, lag)).sum()
    })
}

fn run(parts: SeriesParts, method: Method, knowledge: &Knowledge) -> Findings {
    Discovery::new(&Series::new(parts).unwrap(), method, knowledge).unwrap().run(&|_| ())
}

fn keys(findings: &Findings) -> Vec<Key> {
    findings
        .graph
        .edges
        .iter()
        .map(|edge| (edge.cause.parse().unwrap(), edge.effect.parse().unwrap(), edge.lag.unwrap()))
        .collect()
}

fn by_key(edges: &Edges) -> BTreeMap<Key, f64> {
    edges.iter().map(|&(cause, effect, lag, value)| ((cause, effect, lag), value)).collect()
}

fn on(case: &Case, method: Method) -> Findings {
    run(linear(case.seed, case.variables, case.rows, &case.truth), method, &Knowledge::default())
}

/// The greatest difference between a standardised coefficient and the peer's, in each case.
fn differences(method: Method, peer: fn(&Case) -> &Edges) -> Vec<f64> {
    let difference = |case: &Case| {
        let (findings, mut theirs) = (on(case, method), by_key(peer(case)));
        for (key, effect) in keys(&findings).into_iter().zip(&findings.effects.effects) {
            *theirs.entry(key).or_default() -= effect.strength;
        }
        theirs.values().fold(0.0, |most, difference| difference.abs().max(most))
    };
    cases().iter().map(difference).collect()
}

#[test]
fn pcmci_plus_gives_tigramites_graph() {
    for case in cases() {
        let findings = on(&case, Method::Pcmci(Pcmci { lags: Some(2), ..Pcmci::default() }));
        let ours: BTreeMap<Key, f64> = keys(&findings)
            .into_iter()
            .zip(findings.graph.edges.iter().map(|edge| edge.oriented.into()))
            .collect();
        assert_eq!(ours, by_key(&case.pcmci), "seed {}", case.seed);
    }
}

#[test]
fn varlingam_gives_lingams_coefficients() {
    let differences =
        differences(Method::Varlingam(Varlingam { lags: Some(2), threshold: 0.0 }), |case| {
            &case.varlingam
        });
    assert!(differences.iter().all(|&it| it < 1e-5), "{differences:?}");
}

#[test]
fn dynotears_gives_causalnexs_coefficients() {
    let settings = Dynotears { lags: Some(2), threshold: 0.0, ..Dynotears::default() };
    let differences = differences(Method::Dynotears(settings), |case| &case.dynotears);
    // The problem is not convex, and on one system the two end in different local minima.
    assert!(differences.iter().filter(|&&it| it < 0.005).count() >= 23, "{differences:?}");
}

fn methods() -> [Method; 3] {
    [
        Method::Pcmci(Pcmci::default()),
        Method::Varlingam(Varlingam::default()),
        Method::Dynotears(Dynotears::default()),
    ]
}

const CHAIN: [(usize, usize, usize, f64); 3] = [(0, 0, 1, 0.6), (0, 1, 1, 0.7), (1, 2, 3, -0.6)];

fn chain() -> SeriesParts {
    linear(7, 3, 1500, &CHAIN.to_vec())
}

#[test]
fn the_lags_are_chosen_and_the_graph_outlasts_short_runs_empty_cells_and_other_units() {
    let mut parts = chain();
    // Every run starts at time 0, and they are shuffled, so a window across two would mislead.
    let rows: Vec<usize> =
        (0..50).flat_map(|run| (0..30).map(move |i| run * 7 % 50 * 30 + i)).collect();
    parts.runs =
        (0..50).map(|run| Run { name: run.to_string(), rows: 30 * run..30 * (run + 1) }).collect();
    parts.time = rows.iter().map(|row| (row % 30) as f64).collect();
    let mut chance = uniforms(1);
    for (variable, unit) in parts.variables.iter_mut().zip([1e6, -1e-3, 1.0]) {
        variable.values = rows
            .iter()
            .map(|&row| if chance() > 0.8 { f64::NAN } else { unit * (variable.values[row] + 5.0) })
            .collect();
    }
    parts.variables.reverse();
    for method in methods() {
        let findings = run(parts.clone(), method, &Knowledge::default());
        assert_eq!(
            (findings.effects.lags, BTreeSet::from_iter(keys(&findings))),
            (3, by_key(&CHAIN.to_vec()).into_keys().collect()),
            "{method:?}"
        );
    }
}

#[test]
fn a_coefficient_is_in_the_recordings_units() {
    let mut parts = chain();
    parts.variables[2].values.iter_mut().for_each(|x| *x *= 100.0);
    let findings = run(parts, methods()[1], &Knowledge::default());
    assert!((findings.effects.effects[2].coefficient.unwrap() + 60.0).abs() < 3.0);
}

#[test]
fn what_is_known_is_obeyed() {
    let knowledge = Knowledge {
        required: [Pair::new("2", "1")].into(),
        forbidden: [Pair::new("1", "2")].into(),
        inputs: ["0".to_owned()].into(),
    };
    for method in methods() {
        let pairs: BTreeSet<_> = keys(&run(chain(), method, &knowledge))
            .into_iter()
            .map(|(cause, effect, _)| (cause, effect))
            .collect();
        assert!(
            pairs.contains(&(2, 1))
                && pairs.contains(&(0, 1))
                && !pairs.contains(&(1, 2))
                && !pairs.contains(&(0, 0)),
            "{method:?}: {pairs:?}"
        );
    }
}

#[test]
fn only_the_nonlinear_test_sees_a_square() {
    let parts = record(3, 3, 600, |effect, x| [0.0, 2.0 * x(0, 1).powi(2), x(1, 1)][effect]);
    let found = |test| {
        keys(&run(
            parts.clone(),
            Method::Pcmci(Pcmci { lags: Some(2), test, ..Pcmci::default() }),
            &Knowledge::default(),
        ))
    };
    assert_eq!(
        (found(Test::Parcorr), found(Test::Rcot)),
        (vec![(1, 2, 1)], vec![(0, 1, 1), (1, 2, 1)])
    );
}

#[test]
fn both_tests_keep_their_level_on_unrelated_series() {
    for test in [Test::Parcorr, Test::Rcot] {
        let method = Method::Pcmci(Pcmci { lags: Some(1), alpha: 0.05, test });
        let false_edges = |seed| {
            keys(&run(record(seed, 5, 300, |i, x| 0.7 * x(i, 1)), method, &Knowledge::default()))
                .iter()
                .filter(|key| key.0 != key.1)
                .count()
        };
        // Each recording has 30 links to get wrong.
        let share = (0..20).map(false_edges).sum::<usize>() as f64 / 600.0;
        assert!((0.005..0.07).contains(&share), "{test}: {share}");
    }
}

#[test]
fn a_copied_column_a_trend_and_a_spike_give_finite_scores() {
    let mut parts = linear(1, 2, 120, &vec![(0, 1, 1, 0.5)]);
    let odd = [
        parts.variables[0].values.clone(),
        parts.time.clone(),
        parts.time.iter().map(|&t| f64::from(t == 0.0)).collect(),
    ];
    parts.variables.extend(
        odd.into_iter().zip(2..).map(|(values, i)| Variable { name: i.to_string(), values }),
    );
    for method in
        methods().into_iter().chain([Method::Pcmci(Pcmci { test: Test::Rcot, ..Pcmci::default() })])
    {
        assert!(
            run(parts.clone(), method, &Knowledge::default())
                .graph
                .candidates
                .iter()
                .all(|edge| edge.score.is_finite()),
            "{method:?}"
        );
    }
}
