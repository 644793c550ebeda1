//! Recordings that cannot tell what drives what. No arrow is firm, and a line says why.

use super::*;

fn is_doubted(outcome: &Outcome, line: &str) {
    assert!(outcome.findings.iter().all(|it| !it.firm), "{:?}", outcome.findings);
    assert!(outcome.notes.iter().any(|note| note.contains(line)), "{:?}", outcome.notes);
}

/// a drives b, and c and d nothing.
fn network() -> [Vec<f64>; 4] {
    let [a, c, d] = [1, 2, 3].map(|seed| wander(seed, 2000, 0.5));
    let b = after(&a, 3, |it| it, &wander(4, 2000, 0.5));
    [a, b, c, d]
}

#[test]
fn channels_less_their_mean() {
    let raw = network();
    assert!(finding(&found(table(raw.clone())), "a", "b").firm);
    let centred = |own: &Vec<f64>| {
        (0..2000).map(|row| own[row] - raw.iter().map(|it| it[row]).sum::<f64>() / 4.0).collect()
    };
    is_doubted(&found(table(raw.iter().map(centred))), "add up to a constant");
}

#[test]
fn channels_that_were_filtered_both_ways() {
    let weight = |k: i32| {
        let (turn, taper) = (0.6 * f64::from(k), (-(f64::from(k) / 16.0).powi(2)).exp());
        taper * if k == 0 { 1.0 } else { turn.sin() / turn }
    };
    let smoothed = |values: Vec<f64>| {
        values
            .windows(121)
            .map(|it| it.iter().zip(-60..).map(|(x, k)| x * weight(k)).sum())
            .collect()
    };
    is_doubted(&found(table(network().map(smoothed))), "smoothed by a sharp filter");
}

#[test]
fn one_sine_as_the_input() {
    let drive = Vec::from_iter((0..600).map(|row| (0.2 * f64::from(row)).sin()));
    let speed = after(&wander(1, 600, 0.0), 0, |it| 0.05 * it, &lagging(&drive, 0.9));
    is_doubted(&found(table([drive, speed])), "A single sine wave");
}

#[test]
fn cases_that_were_sorted() {
    let mut weight = wander(1, 300, 0.0);
    weight.sort_by(f64::total_cmp);
    let power = after(&weight, 0, |it| 3.0 * it, &wander(2, 300, 0.0));
    let fuel = after(&power, 0, |it| it, &wander(3, 300, 0.0));
    is_doubted(
        &found(SeriesParts { clock: Clock::Rows, ..table([weight, power, fuel]) }),
        "no moments in time",
    );
}
