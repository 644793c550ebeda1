//! Columns that would mislead a plain fit. Each is handled, and said in a line.

use super::*;

/// a drives b, which is seen through `sensor`.
fn seen(sensor: impl Fn(&[f64], usize) -> f64) -> Outcome {
    let a = wander(1, 1200, 0.9);
    let b = lagging(
        &after(&a, 1, |a| 0.2 * a, &Vec::from_iter(wander(2, 1200, 0.0).iter().map(|x| 0.1 * x))),
        0.9,
    );
    found(table([a, (0..1200).map(|row| sensor(&b, row)).collect(), wander(3, 1200, 0.9)]))
}

#[test]
fn held() {
    says(&seen(|b, row| b[row / 4 * 4]), "a>b", "b holds each reading for 4 rows");
}

#[test]
fn clipped() {
    says(&seen(|b, row| b[row].min(3.0)), "a>b", "b rests at a limit");
}

#[test]
fn quantised() {
    says(&seen(|b, row| b[row].round()), "a>b", "b moves by whole steps of 1,");
}

#[test]
fn sparse() {
    let outcome = seen(|b, row| if row % 5 == 0 { b[row] } else { f64::NAN });
    says(&outcome, "a>b", "b is measured in 20% of the rows");
    let gain = outcome.findings[0].gain.unwrap().value;
    assert!((gain - 2.0).abs() < 0.3, "{gain}");
}

#[test]
fn a_sum_of_others() {
    let [a, b] = [1, 2].map(|seed| wander(seed, 400, 0.6));
    let sum = after(&a, 0, |a| 2.0 * a, &b);
    let others = (3..7).map(|seed| wander(seed, 400, 0.6));
    says(
        &found(table([a, b, sum].into_iter().chain(others))),
        "",
        "c is a weighted sum of a and b",
    );
}

#[test]
fn a_stepped_input() {
    let outcome =
        done(Job::new(Data::ProcessSimulation(ProcessSimulation::default()), Method::auto()));
    assert!(outcome.notes[0].ends_with("so they are taken as inputs."), "{:?}", outcome.notes);
}

#[test]
fn filled_by_straight_lines() {
    let line = |b: &[f64], row: usize| {
        let (before, share) = (row / 5 * 5, (row % 5) as f64 / 5.0);
        b[before] + share * (b[(before + 5).min(b.len() - 1)] - b[before])
    };
    says(&seen(line), "a>b", "b is measured once in 5 rows and filled by straight lines");
}

#[test]
fn a_meter_that_adds_up() {
    assert_eq!(arrows(&seen(|b, row| b[..=row].iter().map(|it| it + 30.0).sum())), "a>b");
}

#[test]
fn a_level_for_each_of_many_short_runs() {
    let levels = wander(9, 200, 0.0);
    let [a, c] = [1, 2].map(|seed| wander(seed, 1600, 0.3));
    let b = after(&a, 1, |a| 0.5 * a, &wander(3, 1600, 0.3));
    let lifted =
        |values: Vec<f64>| Vec::from_iter((0..1600).map(|row| values[row] + 4.0 * levels[row / 8]));
    let runs =
        (0..200).map(|run| Run { name: run.to_string(), rows: 8 * run..8 * run + 8 }).collect();
    let outcome = found(SeriesParts { runs, ..table([a, b, c].map(lifted)) });
    assert!(
        finding(&outcome, "a", "b").firm
            && outcome.findings.iter().filter(|it| it.firm).count() == 1
    );
    assert!(outcome.notes[0].starts_with("Each run has its own level of a, b and c"));
}

#[test]
fn rare_episodes_of_a_long_recording_are_read() {
    let (rows, strokes) = (120_000, wander(1, 120_000, 0.9));
    let is_on = |row: usize| {
        [14_000, 58_000, 93_000].iter().any(|start| (*start..start + 300).contains(&row))
    };
    let pump =
        Vec::from_iter((0..rows).map(|row| if is_on(row) { 20.0 + strokes[row] } else { 0.0 }));
    let tank = lagging(&after(&pump, 4, |it| 0.3 * it, &wander(2, rows, 0.0)), 0.7);
    says(&found(table([pump, tank, wander(3, rows, 0.7)])), "a>b", "The recording is long");
}
