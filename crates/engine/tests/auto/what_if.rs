//! What-if runs, and the check of the model behind them.

use super::effects::stage;
use super::*;
use response::{CheckError, Profile, Rows, Scenario, ScenarioError, Verdict};

#[test]
fn an_input_follows_its_profile_and_the_output_waits_out_its_delay() {
    let outcome = found(stage(3, 2.0, 6, 10.0));
    let mut scenario = Scenario::lasting(120.0);
    scenario.from.extend([("a".to_owned(), 0.0), ("b".to_owned(), 0.0)]);
    scenario.follow.insert("a".to_owned(), Profile::new([(20.0, 0.0), (20.0, 0.5)]).unwrap());
    let prediction = outcome.predict(&scenario).unwrap();
    let output = &prediction.courses[1];
    for (row, truth) in [(26, 0.0), (36, 0.632), (120, 1.0)] {
        assert!((output.values[row] - output.undisturbed[row] - truth).abs() < 0.05, "{row}");
    }
    assert_eq!(prediction.warnings, []);
    scenario.hold.insert("a".to_owned(), 1.0);
    assert_eq!(outcome.predict(&scenario), Err(ScenarioError::Overruled("a".to_owned())));
}

#[test]
fn a_band_is_as_wide_as_the_process_noise_makes_it() {
    let a = wander(1, 3000, 0.6);
    let b = lagging(&after(&a, 1, |a| 0.5 * a, &wander(2, 3000, 0.0)), 0.8);
    // A law in continuous time only comes near one that moves in steps.
    for (method, allowed) in [("auto", 0.1), ("granger", 0.1), ("cadyt", 0.4)] {
        let outcome = done(job(table([a.clone(), b.clone()]), method.parse().unwrap()));
        let mut scenario = Scenario::lasting(200.0);
        scenario.hold.insert("a".to_owned(), 0.0);
        let b = &outcome.predict(&scenario).unwrap().courses[1];
        let width = (50..200).map(|row| b.high[row] - b.low[row]).sum::<f64>() / 150.0;
        // 3.29 deviations of 1/√(1 − 0.8²)
        assert!((width / 5.48 - 1.0).abs() < allowed, "{method}: {width}");
    }
}

#[test]
fn a_cause_that_acts_within_a_row_moves_its_effect_from_the_start() {
    let [a, own] =
        [1, 2].map(|seed| Vec::from_iter(wander(seed, 2000, 0.0).into_iter().map(f64::abs)));
    let b = after(&a, 0, |a| 0.8 * a, &own);
    let outcome = done(job(table([b, a]), "varlingam".parse().unwrap()));
    let response = outcome.step_responses("b", None).unwrap().remove(0);
    assert!(response.total.values.iter().all(|value| (value - 0.8).abs() < 0.06), "{response:?}");
}

#[test]
fn a_model_holds_on_its_own_plant_and_fails_on_another() {
    let outcome = found(stage(3, 2.0, 6, 10.0));
    let check = outcome.check.as_ref().unwrap();
    assert_eq!((check.on, check.rows, check.verdict()), (Rows::HeldOut, 300, Verdict::Holds));
    let on = |parts| outcome.validate(&Series::new(parts).unwrap(), &[]);
    let [same, other] =
        [2.0, -1.0].map(|gain| on(stage(4, gain, 6, 10.0)).unwrap().traces.remove(0));
    assert!(
        same.fit > 88.0 && same.white == Some(true) && same.coverage > 0.8,
        "{}",
        same.sentence()
    );
    assert_eq!((other.verdict, other.white), (Verdict::Fails, Some(false)));

    let mut partial = stage(4, 2.0, 6, 10.0);
    partial.variables.remove(0);
    assert_eq!(on(partial), Err(CheckError::MissingInput("a".to_owned())));
    let dated = SeriesParts { clock: Clock::Calendar, ..stage(4, 2.0, 6, 10.0) };
    assert_eq!(on(dated), Err(ScenarioError::OtherClock.into()));
}

#[test]
fn a_law_that_changes_fails_its_check_and_says_so_before_any_course() {
    let mut parts = stage(3, 2.0, 6, 10.0);
    parts.variables[1].values[600..].iter_mut().for_each(|y| *y *= 0.3);
    let prediction = found(parts).predict(&Scenario::lasting(10.0)).unwrap();
    assert_eq!(kinds(&prediction.warnings)[0], WarningKind::FailedCheck);
}

#[test]
fn a_stored_model_that_names_no_variable_is_refused() {
    let mut json = serde_json::to_value(found(stage(3, 2.0, 6, 10.0))).unwrap();
    json["transfer"]["laws"][0]["effect"] = 7.into();
    assert!(matches!(Outcome::from_json(&json.to_string()), Err(ReadError::Damaged(_))));
}

#[test]
fn a_plan_starts_from_its_eve_and_says_so_if_the_result_does_not_hold_that() {
    let whole = Series::new(stage(3, 2.0, 20, 10.0)).unwrap();
    let plan = |rows: std::ops::Range<usize>| {
        let mut parts = whole.select(|row| rows.contains(&row)).unwrap().into_parts();
        parts.variables.truncate(1);
        Series::new(parts).unwrap()
    };
    for end in [700, 745, 790] {
        let outcome = found(whole.select(|row| row < end).unwrap().into_parts());
        let prediction = outcome.predict(&outcome.replaying(&plan(end..900)).unwrap()).unwrap();
        let rows = prediction.courses[1].values.iter().zip(&whole.variables[1].values[end..]);
        let worst =
            rows.fold(0.0, |worst: f64, (said, measured)| worst.max((said - measured).abs()));
        assert!(prediction.time.len() == 900 - end && worst < 0.5, "{end}: {worst}");
        assert!(!kinds(&prediction.warnings).contains(&WarningKind::UnknownStart));

        let within = outcome.predict(&outcome.replaying(&plan(300..400)).unwrap()).unwrap();
        assert!(kinds(&within.warnings).contains(&WarningKind::UnknownStart));
        let (input, output) = (whole.variables[0].values[300], within.courses[1].values[0]);
        assert!((output - 2.0 * input).abs() < 0.1, "{input} {output}");
    }
}

#[test]
fn a_band_that_misses_the_measurements_does_not_hold_and_is_widened() {
    let width = |shift: f64| {
        let mut parts = stage(3, 2.0, 6, 10.0);
        parts.variables[1].values[620..].iter_mut().for_each(|y| *y += shift);
        let outcome = found(parts);
        let course = &outcome.predict(&Scenario::lasting(50.0)).unwrap().courses[1];
        (outcome.check.unwrap().verdict(), course.high[50] - course.low[50])
    };
    let [(plain, usual), (shifted, wider)] = [0.0, 0.5].map(width);
    assert!(
        (plain, shifted) == (Verdict::Holds, Verdict::Narrow) && wider > 2.0 * usual,
        "{shifted} {usual} {wider}"
    );
}

#[test]
fn the_errors_of_correct_differential_equations_are_white() {
    let traces = |seed| {
        let simulation = Simulation { noise: 0.02, ..Simulation::new(System::Spring, seed) };
        done(Job::new(Data::Simulation(simulation), "cadyt".parse().unwrap())).check.unwrap().traces
    };
    let whites = Vec::from_iter((0..15).flat_map(traces).map(|it| it.white.unwrap()));
    assert!(whites.len() == 60 && whites.iter().filter(|&&it| !it).count() <= 2, "{whites:?}");
}
