//! The fit and the forward run, against laws that are known.

use causeway_core::Series;

use crate::noise::Noise;
use crate::stats::{correlation, mean};
use crate::term::{Bend, Cycle, Product, Reading, Term};
use crate::{Chance, Draw, Lags, Law, Model, Order, Profile, Setup, System, Table, Transform};

fn series<const N: usize>(
    rows: usize,
    mut next: impl FnMut(&mut Chance, &[[f64; N]]) -> [f64; N],
) -> Series {
    let (mut chance, mut all) = (Chance::new(Draw::Noisy(7)), vec![[0.0; N]; 10]);
    (0..rows).for_each(|_| all.push(next(&mut chance, &all)));
    Series::from_rows(
        (0..rows).map(|row| row as f64),
        ["a", "b", "c"][..N].to_vec(),
        all.split_off(10),
    )
    .unwrap()
}

fn fitted(series: &Series, laws: impl Into<Vec<Law>>) -> Model {
    Model::fitted(series, &Table::plain(series), laws.into(), series.rows())
}

/// A run from `row` on, which has seen the rows up to there.
fn from_row(model: &Model, series: &Series, row: usize, steps: u32) -> Setup {
    let course = |values: &[f64]| {
        Profile::new(values.iter().enumerate().map(|(i, &x)| (i as f64 - row as f64, x))).unwrap()
    };
    let courses = series.variables.iter().map(|it| course(&it.values)).collect();
    let setup = Setup::new(model, courses, (0..=steps).map(f64::from).collect());
    Setup { at: Some(row as f64), is_measured: true, ..setup }
}

#[test]
fn a_run_one_step_ahead_misses_by_the_errors_of_the_fit_under_every_noise_and_kind_of_term() {
    let series = series(400, |chance, all| {
        let [a, b] = all[all.len() - 1];
        [0.8 * a + chance.noise(1.0), 0.7 * b + 0.4 * a.abs() + chance.noise(1.0)]
    });
    let logarithm = Transform::Logarithm { floor: -9.0, least: -8.0 };
    let mut terms = vec![
        Term::straight(Reading {
            variable: 0,
            lags: Lags { first: 2, last: 6 },
            transform: logarithm,
        }),
        Term::straight(Reading { transform: Transform::Switch, ..Reading::plain(0, 3) }),
        Term::straight(Reading::plain(0, 0)),
        Term::new(Bend { knot: 0.1 }, [Reading::plain(0, 1)]),
        Term::new(Product {}, [Reading::plain(0, 2), Reading::plain(1, 1)]),
    ];
    terms.extend(Cycle::waves(17.0, 2));
    for (order, transform, noise) in [
        (Order::First, logarithm, Noise::Process),
        (Order::First, Transform::Plain, Noise::Sensor(0.5)),
        (Order::Second, Transform::Plain, Noise::Sensor(0.5)),
        (Order::First, Transform::Plain, Noise::Disturbance([0.5, 0.1])),
    ] {
        let weights = vec![-0.5; order as usize];
        let model = fitted(
            &series,
            [Law { order, transform, noise, weights, ..Law::of_terms(1, terms.clone()) }],
        );
        let errors = model.residuals(&series).swap_remove(1);
        let missed = |row: usize| {
            let z = |value| transform.of(model.units[1].standard(value), 0.0);
            z(series.variables[1].values[row])
                - z(model.run(&from_row(&model, &series, row - 1, 1))[1][1])
        };
        // The whitened errors differ from those by one factor.
        let pairs = (300..400).map(missed).zip(errors[errors.len() - 100..].iter().copied());
        assert!(correlation(pairs) > 0.9999, "{order:?} {noise:?}");
    }
}

#[test]
fn shocks_that_moved_together_are_drawn_together_at_their_own_size() {
    let series = series(3000, |chance, all| {
        let (common, last) = (chance.noise(1.0), all[all.len() - 1]);
        [0, 1, 2].map(|j| 0.5 * last[j] + [1.0, -2.0, 0.0][j] * common + chance.noise(1.0))
    });
    let model = fitted(&series, [0, 1, 2].map(|effect| Law::of_terms(effect, [])));
    let run = model.runs(&from_row(&model, &series, 0, 6000), &[Draw::Noisy(1)]).remove(0);
    let together = |a: usize, b: usize| correlation(run.iter().map(|state| (state[a], state[b])));
    assert!((together(0, 1) + 0.632).abs() < 0.05 && together(0, 2).abs() < 0.05);
    let variance = mean(run.iter().map(|state| state[1].powi(2)));
    assert!((variance / (5.0 / 0.75) - 1.0).abs() < 0.12, "{variance}");
}

#[test]
fn a_disturbance_gives_the_gain_that_a_plain_autoregression_misses() {
    let (mut state, mut drift) = (0.0, 0.0);
    let series = series(3000, |chance, all| {
        let input = if all.len() % 60 == 0 { chance.noise(1.0) } else { all[all.len() - 1][0] };
        (state, drift) =
            (0.95 * state + 0.1 * all[all.len() - 4][0], 0.5 * drift + chance.noise(0.4));
        [input, state + drift]
    });
    let [plain, disturbed] = [Noise::Process, Noise::Disturbance([0.8, 0.0])].map(|noise| {
        let law = Law {
            noise,
            weights: vec![-0.1],
            ..Law::of_terms(1, [Term::straight(Reading::plain(0, 4))])
        };
        fitted(&series, [law]).effect(0, 1)
    });
    assert!(plain.time_constant.unwrap().high < 12.0);
    let (gain, constant) = (disturbed.gain.unwrap(), disturbed.time_constant.unwrap());
    assert!((gain.value - 2.0).abs() < 0.1 && (constant.value - 19.5).abs() < 2.0, "{disturbed:?}");
}
