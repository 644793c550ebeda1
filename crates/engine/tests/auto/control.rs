//! Plants under feedback.

use causeway_engine::finding::Control;

use super::*;

/// A valve, a reading and a set point. The plant has a gain of 2 and a dead time of 4 rows, and a
/// load that drifts. `valve` is given the error and its sum.
fn controlled(step: f64, valve: impl Fn(f64, f64, f64) -> f64) -> SeriesParts {
    let (load, noise, settings) = (wander(1, 2000, 0.98), wander(2, 2000, 0.0), wander(3, 20, 0.0));
    let wanted = Vec::from_iter((0..2000).map(|row| 60.0 + step * settings[row / 130]));
    let (mut valves, mut readings, mut state, mut sum, mut last) = (vec![], vec![], 0.0, 0.0, 0.0);
    for row in 0..2000 {
        state = 0.95 * state + 0.1 * if row > 4 { valves[row - 5] } else { 0.0 };
        readings.push(60.0 + state + 0.04 * load[row] + 0.03 * noise[row]);
        let error = wanted[row] - readings[row];
        sum += error;
        valves.push(valve(error, sum, error - std::mem::replace(&mut last, error)));
    }
    table([valves, readings, wanted])
}

fn is_a_loop(outcome: &Outcome, words: &str) {
    assert_eq!(arrows(outcome), "a>b b>a c>a");
    let (plant, controller) = (finding(outcome, "a", "b"), finding(outcome, "b", "a"));
    assert_eq!(
        (plant.control, controller.control),
        (Some(Control::Plant), Some(Control::Controller)),
        "{words}"
    );
    assert!(controller.sentence.contains(words), "{}", controller.sentence);
    let (gain, delay) = (plant.gain.unwrap().value, plant.delay.unwrap().value);
    assert!((gain - 2.0).abs() < 0.3 && (delay - 4.0).abs() < 1.0, "{gain} {delay}");
}

#[test]
fn each_kind_of_controller_is_named_and_the_plant_has_its_own_gain() {
    let [p, pi, pid, clipped] =
        [(0.0, 0.0, 99.0), (0.05, 0.0, 99.0), (0.05, 2.0, 99.0), (0.05, 0.0, 2.5)].map(
            |(i, d, limit)| {
                found(controlled(2.0, |error, sum, speed| {
                    (0.8 * (error + i * sum + d * speed)).clamp(-limit, limit)
                }))
            },
        );
    is_a_loop(&p, "a P controller that holds b at c, with a gain of 0.8.");
    is_a_loop(
        &pi,
        "a PI controller that holds b at c, with a gain of 0.8 and an integral time of 20",
    );
    is_a_loop(&pid, "a derivative time of 2");
    is_a_loop(&clipped, "a PI controller");
}

#[test]
fn a_loop_is_told_through_rounding_and_empty_cells() {
    for is_rounded in [true, false] {
        let mut parts = controlled(2.0, |error, sum, _| 0.8 * (error + sum / 20.0));
        for (k, variable) in parts.variables.iter_mut().enumerate() {
            match is_rounded {
                true => variable.values.iter_mut().for_each(|it| *it = (10.0 * *it).round() / 10.0),
                false => variable
                    .values
                    .iter_mut()
                    .skip(7 + 11 * k)
                    .step_by(61)
                    .for_each(|it| *it = f64::NAN),
            }
        }
        let outcome = found(parts);
        assert_eq!(arrows(&outcome), "a>b b>a c>a");
        assert!((finding(&outcome, "a", "b").gain.unwrap().value - 2.0).abs() < 0.3);
    }
}

#[test]
fn what_if_moves_the_set_point_or_opens_the_loop() {
    let outcome = found(controlled(2.0, |error, sum, _| 0.8 * (error + sum / 20.0)));
    assert!((settles(&outcome, &[("c", 63.0)], "b", 400.0) - 63.0).abs() < 0.1);
    let [shut, open] = [0.0, 1.0].map(|valve| settles(&outcome, &[("a", valve)], "b", 400.0));
    assert!((open - shut - 2.0).abs() < 0.3, "{shut} {open}");
}

#[test]
fn a_loop_that_is_never_moved_gives_no_gain() {
    let outcome = found(controlled(0.0, |error, sum, _| 0.8 * (error + sum / 20.0)));
    assert_eq!(arrows(&outcome), "a>b b>a");
    let plant = finding(&outcome, "a", "b");
    assert_eq!((plant.control, plant.gain, plant.firm), (Some(Control::Unidentified), None, false));
    assert!(
        outcome.step_responses("a", None).unwrap().is_empty()
            && outcome.all_step_responses(None).unwrap().iter().all(|it| it.cause != "a")
    );
}

#[test]
fn what_if_refuses_to_open_such_a_loop() {
    let outcome = found(controlled(0.0, |error, sum, _| 0.8 * (error + sum / 20.0)));
    let mut scenario = response::Scenario::lasting(100.0);
    scenario.hold.insert("a".to_owned(), 1.0);
    assert!(outcome.predict(&scenario).unwrap_err().to_string().contains("cannot tell"));
    assert!(outcome.summary.contains(&"A controller sets a.".to_owned()));
}

#[test]
fn a_thermostat_has_its_two_thresholds() {
    let (noise, mut heater, mut room) = (wander(1, 2000, 0.0), vec![0.0], vec![20.0]);
    for row in 1..2000 {
        room.push(0.98 * room[row - 1] + 0.3 + 0.2 * heater[row.max(3) - 3] + 0.03 * noise[row]);
        heater.push(if (19.0..21.0).contains(&room[row]) {
            heater[row - 1]
        } else {
            f64::from(room[row] < 20.0)
        });
    }
    let outcome = found(table([heater, room]));
    let sentence = &finding(&outcome, "b", "a").sentence;
    assert!(
        sentence.starts_with("a is switched by b: on at 19") && sentence.contains("off at 21"),
        "{sentence}"
    );
    assert!((finding(&outcome, "a", "b").gain.unwrap().value - 10.0).abs() < 2.0);
}

#[test]
fn no_effect_foretells_a_single_step_or_a_timer() {
    let drives: [fn(usize) -> bool; 2] = [|row| row > 40, |row| row % 400 > 150];
    for (drive, noise) in drives.into_iter().zip([0.02, 0.0]) {
        let drive = Vec::from_iter((0..1200).map(|row| f64::from(drive(row))));
        let speed = lagging(&after(&drive, 3, |it| 0.05 * it, &[0.0; 1200]), 0.97);
        let speed = after(&wander(1, 1200, 0.0), 0, |it| noise * it, &speed);
        assert_eq!(arrows(&found(table([drive, speed]))), "a>b");
    }
}
