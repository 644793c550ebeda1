//! For each baseline, hidden factors that meet its assumptions. They are seen through two layers of
//! a leaky ReLU and a rotation.

use std::array::from_fn;
use std::f64::consts::TAU;

use causeway_core::{Edge, Labels, Series, SeriesParts, Truth, Variable};
use causeway_factors::learning::Baseline;
use causeway_simulate::LatentRecording;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rand_distr::StandardNormal;

const FACTORS: usize = 5;
const ROWS: usize = 1 << 15;
const LABELS: usize = 16;
const REGIMES: usize = 3;

type State = [f64; FACTORS];

/// The mean and the deviation of factor `i`, and the causes that those read, each with its lag.
fn law(
    baseline: Baseline,
    i: usize,
    [now, past]: [&State; 2],
    regime: usize,
    [shift, spread]: [f64; 2],
) -> (f64, f64, Vec<(usize, usize)>) {
    let on = |places: usize| (i + places) % FACTORS;
    match baseline {
        // Sparse laws with a same-time chain, whose noise grows with a cause.
        Baseline::Idol => {
            let earlier = i.checked_sub(1);
            let mean = 0.5 * past[i] + earlier.map_or(0.0, |j| 0.4 * now[j].abs() - 0.3);
            let causes = [(i, 1), (on(2), 1)].into_iter().chain(earlier.map(|j| (j, 0)));
            (mean, 0.6 * (1.5 * past[on(2)]).tanh().exp(), causes.collect())
        }
        // Normal noise about a sum of bent pairwise terms, on a graph with no symmetry in time.
        Baseline::GCarl => {
            let mean = 0.9 * past[on(1)].abs() - 0.6 * past[on(3)].abs() - 0.2;
            (mean, 0.6, vec![(on(1), 1), (on(3), 1)])
        }
        // Unlabelled regimes, in each of which a factor has another cause.
        Baseline::Ctrlns => {
            let cause = on(regime);
            (1.6 * (1.5 * past[cause]).tanh(), 0.4, vec![(cause, 1)])
        }
        // Lagged laws, with noise that depends on the label.
        Baseline::Leap => {
            (0.5 * past[i] + 0.7 * past[on(2)].tanh() + shift, spread, vec![(i, 1), (on(2), 1)])
        }
        // Factors that are independent under each label.
        Baseline::Ivae => (2.0 * shift, spread, vec![]),
        _ => unimplemented!("nothing identifies the factors of {baseline}"),
    }
}

pub fn suiting(baseline: Baseline, seed: u32) -> LatentRecording {
    let rng = &mut ChaCha8Rng::seed_from_u64(seed.into());
    let levels: [[[f64; 2]; FACTORS]; LABELS] =
        from_fn(|_| from_fn(|_| [rng.random_range(-0.5..0.5), rng.random_range(0.2..1.2)]));
    let label = |row: usize| row * LABELS / ROWS;
    let (mut past, mut regime, mut truth) = ([0.0; FACTORS], 0, Truth::default());
    let mut hidden = vec![];
    for row in 0..ROWS {
        if rng.random_bool(0.1) {
            regime = rng.random_range(0..REGIMES as u32) as usize;
        }
        let mut now = [0.0; FACTORS];
        for (i, &level) in levels[label(row)].iter().enumerate() {
            let (mean, deviation, causes) = law(baseline, i, [&now, &past], regime, level);
            now[i] = mean + deviation * rng.sample::<f64, _>(StandardNormal);
            for (j, lag) in causes {
                let edge = Edge { lag: Some(lag), ..Edge::new(name('z', j), name('z', i), 1.0) };
                if !truth.contains(&edge) {
                    truth.edges.push(edge);
                }
            }
        }
        hidden.push(now);
        past = now;
    }
    let mut measured = hidden.clone();
    for _ in 0..2 {
        mix(&mut measured, rng);
    }
    let time = (0..ROWS).map(|row| row as f64).collect();
    let labels = Labels {
        names: (0..LABELS).map(|i| name('u', i)).collect(),
        of_row: (0..ROWS).map(|row| label(row) as u32).collect(),
    };
    let parts = SeriesParts::single_run(time, variables('x', &measured));
    let series = Series::new(SeriesParts { labels: Some(labels), ..parts }).unwrap();
    LatentRecording { series, factors: variables('z', &hidden), truth }
}

/// A leaky ReLU of slope ½, and then a turn in every plane.
fn mix(rows: &mut [State], rng: &mut ChaCha8Rng) {
    rows.as_flattened_mut().iter_mut().for_each(|x| *x = x.max(*x / 2.0));
    for (a, b) in (0..FACTORS).flat_map(|a| (0..a).map(move |b| (a, b))) {
        let (sin, cos) = rng.random_range(0.0..TAU).sin_cos();
        for row in &mut *rows {
            (row[a], row[b]) = (cos * row[a] - sin * row[b], sin * row[a] + cos * row[b]);
        }
    }
}

fn name(letter: char, index: usize) -> String {
    format!("{letter}{}", index + 1)
}

fn variables(letter: char, rows: &[State]) -> Vec<Variable> {
    let column =
        |i| Variable { name: name(letter, i), values: rows.iter().map(|row| row[i]).collect() };
    (0..FACTORS).map(column).collect()
}
