//! What holds of every method, also on recordings that are not so tidy.

use causeway_core::{Pair, Run};
use causeway_lagged::Test;

use super::*;

pub fn methods() -> [(&'static str, Box<dyn Estimator>); 4] {
    [
        ("pcmci+", Box::new(Pcmci::default())),
        ("varlingam", Box::new(Varlingam::default())),
        ("dynotears", Box::new(Dynotears::default())),
        ("granger", Box::new(Granger::default())),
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
    for (name, method) in methods() {
        let solution = run(parts.clone(), method, &Knowledge::default());
        assert_eq!(
            (solution.effects.lags, BTreeSet::from_iter(keys(&solution))),
            (3, by_key(&CHAIN.to_vec()).into_keys().collect()),
            "{name}"
        );
    }
}

#[test]
fn a_coefficient_is_in_the_recordings_units() {
    let mut parts = chain();
    parts.variables[2].values.iter_mut().for_each(|x| *x *= 100.0);
    let solution = run(parts, Box::new(Varlingam::default()), &Knowledge::default());
    assert!((solution.effects.effects[2].coefficient.unwrap() + 60.0).abs() < 3.0);
}

#[test]
fn what_is_known_is_obeyed() {
    let knowledge = Knowledge {
        required: [Pair::new("2", "1")].into(),
        forbidden: [Pair::new("1", "2")].into(),
        inputs: ["0".to_owned()].into(),
    };
    for (name, method) in methods() {
        let pairs: BTreeSet<_> = keys(&run(chain(), method, &knowledge))
            .into_iter()
            .map(|(cause, effect, _)| (cause, effect))
            .collect();
        assert!(
            pairs.contains(&(2, 1))
                && pairs.contains(&(0, 1))
                && !pairs.contains(&(1, 2))
                && !pairs.contains(&(0, 0)),
            "{name}: {pairs:?}"
        );
    }
}

#[test]
fn only_the_nonlinear_test_sees_a_square() {
    let parts = record(3, 3, 600, |effect, x| [0.0, 2.0 * x(0, 1).powi(2), x(1, 1)][effect]);
    let found = |test| {
        keys(&run(
            parts.clone(),
            Box::new(Pcmci { lags: Some(2), test, ..Pcmci::default() }),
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
        let method = Pcmci { lags: Some(1), alpha: 0.05, test, fdr: 1.0 };
        let false_edges = |seed| {
            keys(&run(
                record(seed, 5, 300, |i, x| 0.7 * x(i, 1)),
                Box::new(method),
                &Knowledge::default(),
            ))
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
    let nonlinear: Box<dyn Estimator> = Box::new(Pcmci { test: Test::Rcot, ..Pcmci::default() });
    for (name, method) in methods().into_iter().chain([("rcot", nonlinear)]) {
        assert!(
            run(parts.clone(), method, &Knowledge::default())
                .graph
                .candidates
                .iter()
                .all(|edge| edge.score.is_finite()),
            "{name}"
        );
    }
}

#[test]
fn among_many_variables_few_of_any_methods_edges_are_false() {
    // Forty variables that remember themselves, of which every fourth drives the next three rows later.
    let law = |i: usize, x: &dyn Fn(usize, usize) -> f64| {
        0.5 * x(i, 1) + if i % 4 == 1 { 0.5 * x(i - 1, 3) } else { 0.0 }
    };
    for (name, method) in methods() {
        let solution = run(record(1, 40, 1000, law), method, &Knowledge::default());
        let between = keys(&solution).into_iter().filter(|it| it.0 != it.1);
        let (right, wrong): (Vec<Key>, Vec<Key>) =
            between.partition(|it| it.1 % 4 == 1 && (it.0 + 1, 3) == (it.1, it.2));
        assert!(right.len() == 10 && wrong.len() <= 2, "{name}: {right:?} {wrong:?}");
    }
}

#[test]
fn a_cause_that_has_a_copy_keeps_its_edge() {
    let mut parts = record(2, 3, 400, |i, x| if i == 1 { 0.7 * x(0, 1) } else { 0.0 });
    parts.variables[2].values = parts.variables[0].values.clone();
    let found = keys(&run(parts, Box::new(Dynotears::default()), &Knowledge::default()));
    assert!(found.contains(&(0, 1, 1)) || found.contains(&(2, 1, 1)), "{found:?}");
}
