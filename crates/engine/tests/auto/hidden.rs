//! What was not recorded, or not well.

use super::*;

fn follower(cause: &[f64], lag: usize, seed: u64) -> Vec<f64> {
    lagging(&after(cause, lag, |it| 0.8 * it, &wander(seed, cause.len(), 0.0)), 0.5)
}

#[test]
fn a_driver_of_two_is_told_from_an_arrow() {
    let (driver, cause) = (wander(1, 3000, 0.8), wander(2, 3000, 0.8));
    let outcome = found(table([
        follower(&driver, 1, 3),
        follower(&driver, 4, 4),
        follower(&cause, 2, 5),
        cause,
    ]));
    assert_eq!(arrows(&outcome), "d>c");
    assert_eq!(outcome.drivers[0].variables, ["a", "b"]);
}

#[test]
fn no_arrow_reaches_past_a_noisy_sensor() {
    let first = wander(1, 3000, 0.6);
    let middle = follower(&first, 1, 2);
    let last = follower(&middle, 1, 3);
    let outcome =
        found(table([first, after(&wander(4, 3000, 0.0), 0, |it| 1.2 * it, &middle), last]));
    assert!(
        outcome.drivers.is_empty() && !arrows(&outcome).contains("a>c"),
        "{}",
        arrows(&outcome)
    );
    let gain = finding(&outcome, "b", "c").gain.unwrap().value;
    assert!((gain - 1.6).abs() < 0.25, "{gain}");
}

/// Four readings about 20, of which a drives b. Each sinks at its own pace, or at once, while the plant is stopped.
fn stopped(paces: [f64; 4]) -> Outcome {
    let is_on = |row: usize| {
        [400, 1130, 1900, 2610].iter().all(|start| !(*start..start + 90).contains(&row))
    };
    let a = wander(1, 3000, 0.6);
    let running = [follower(&a, 2, 2), wander(3, 3000, 0.6), wander(4, 3000, 0.6)];
    let reading = |(values, kept): (Vec<f64>, f64)| {
        let sunk = lagging(
            &Vec::from_iter((0..3000).map(|row| (1.0 - kept) * f64::from(!is_on(row)))),
            kept,
        );
        Vec::from_iter(values.iter().zip(sunk).map(|(value, sunk)| (1.0 - sunk) * (20.0 + value)))
    };
    found(table([a].into_iter().chain(running).zip(paces).map(reading)))
}

#[test]
fn stops_and_outages_filled_with_zeros_make_no_edge() {
    for paces in [[0.9, 0.3, 0.7, 0.95], [0.0; 4]] {
        says(&stopped(paces), "a>b", "Most variables fall together in 4 spells");
    }
}

#[test]
fn weekends_and_holidays_make_no_edge() {
    let service = |seed: u64| {
        let load = |(hour, noise): (usize, f64)| {
            let is_quiet = hour / 24 % 7 > 4 || [10, 31, 44].contains(&(hour / 24));
            let busy =
                (std::f64::consts::TAU * (hour as f64 - 6.0 - seed as f64) / 24.0).sin().max(0.0);
            (3.0 + if is_quiet { 2.0 } else { 10.0 } * busy) * (0.05 * noise).exp()
        };
        wander(seed, 24 * 63, 0.6).into_iter().enumerate().map(load).collect()
    };
    says(&found(table((0..4).map(service))), "", "Most variables fall together on 21 days");
}
