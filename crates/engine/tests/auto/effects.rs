//! Gains, delays, time constants and total effects, against the true ones.

use super::*;
use finding::Estimate;

/// A stepped input, and a first-order stage behind a sensor whose noise has a memory.
pub fn stage(seed: u64, gain: f64, delay: usize, constant: f64) -> SeriesParts {
    let levels = wander(seed, 30, 0.0);
    let input: Vec<f64> = (0..900).map(|row| levels[(row + row * row / 3000) / 45]).collect();
    let keep = (-1.0 / constant).exp();
    let drive = after(&input, delay + 1, |u| gain * (1.0 - keep) * u, &[0.0; 900]);
    let output = after(
        &wander(seed + 100, 900, 0.7),
        0,
        |noise| 0.05 * gain * noise,
        &lagging(&drive, keep),
    );
    table([input, output])
}

fn covers(estimate: Estimate, truth: f64) -> bool {
    (estimate.low..=estimate.high).contains(&truth)
}

#[test]
fn a_stage_gives_its_three_numbers_in_intervals_that_cover_them_and_are_no_wider_than_needed() {
    let mut judged = [const { Vec::new() }; 3];
    for seed in 0..24 {
        let truths = [1.5 - 4.0 * (seed % 2) as f64, (2 + seed % 11) as f64, (5 + seed / 2) as f64];
        let outcome = found(stage(seed, truths[0], truths[1] as usize, truths[2]));
        let Finding { gain, delay, time_constant, .. } = finding(&outcome, "a", "b");
        for (k, estimate) in [gain, delay, time_constant].into_iter().enumerate() {
            judged[k].push((estimate.unwrap(), truths[k]));
        }
    }
    for (k, judged) in judged.iter().enumerate() {
        let covered = judged.iter().filter(|&&(estimate, truth)| covers(estimate, truth)).count();
        let deviations =
            |&(it, truth): &(Estimate, f64)| (it.value - truth) * 3.29 / (it.high - it.low);
        let spread = (judged.iter().map(|it| deviations(it).powi(2)).sum::<f64>() / 24.0).sqrt();
        assert!(covered >= 18 && (k == 1 || spread > 0.6), "{k}: {covered} {spread}");
        assert!(
            judged.iter().all(|(it, truth)| (it.value / truth - 1.0).abs() < 0.2),
            "{judged:?}"
        );
    }
}

#[test]
fn the_numbers_are_in_the_files_units() {
    let (plain, mut scaled) = (stage(1, 2.0, 4, 9.0), stage(1, 2.0, 4, 9.0));
    scaled.time.iter_mut().for_each(|t| *t = 1.7e9 + 600.0 * *t);
    scaled.variables[0].values.iter_mut().for_each(|u| *u = 50.0 - 10.0 * *u);
    (scaled.variables[0].name, scaled.variables[1].name) = ("valve (%)".into(), "tank (°C)".into());
    scaled.clock = Clock::Calendar;
    let [plain, scaled] = [plain, scaled].map(|parts| found(parts).findings.remove(0));
    let ratio = |of: fn(&Finding) -> Option<Estimate>| {
        of(&scaled).unwrap().value / of(&plain).unwrap().value
    };
    assert!(
        (ratio(|it| it.gain) + 0.1).abs() < 1e-6
            && (ratio(|it| it.time_constant) - 600.0).abs() < 0.01
    );
    let sentence = scaled.sentence;
    assert!(sentence.starts_with("1 percentage point more valve lowers tank by 0."), "{sentence}");
    assert!(sentence.contains(" °C (") && sentence.contains(" minutes ("), "{sentence}");
    assert!(is_near(scaled.delay, 2400.0, 120.0), "{sentence}");
}

#[test]
fn an_effect_that_multiplies_is_told_in_per_cent() {
    let wind = wander(1, 1500, 0.0);
    let dust = after(
        &wind,
        1,
        |wind| -0.5 * wind,
        &Vec::from_iter(wander(2, 1500, 0.0).iter().map(|x| 0.5 * x)),
    );
    let outcome = found(table([wind, dust.into_iter().map(|x| 40.0 * x.exp()).collect()]));
    let sentence = &finding(&outcome, "a", "b").sentence;
    assert!((outcome.findings[0].relative_gain.unwrap().value + 0.5).abs() < 0.04);
    assert!(
        sentence.starts_with("1 unit more a lowers b by ")
            && sentence.ends_with("%), 1 time unit later."),
        "{sentence}"
    );
}

#[test]
fn an_oscillator_has_a_rate_and_neither_gain_nor_time_constant() {
    let outcome =
        done(Job::new(Data::Simulation(Simulation::new(System::Spring, 1)), Method::auto()));
    let Finding { gain, time_constant, rate, .. } = finding(&outcome, "v1", "x1");
    assert!(gain.is_none() && time_constant.is_none() && (rate.unwrap().value - 1.0).abs() < 0.01);
}

/// Where each variable settles when `cause` is held one unit higher.
fn true_totals(simulation: &ProcessSimulation, cause: usize) -> Vec<f64> {
    let (mut state, coefficients) = (vec![0.0; 6], simulation.coefficients());
    for _ in 0..300 {
        let mut next = vec![0.0; 6];
        coefficients.iter().for_each(|it| next[it.effect] += it.weight * state[it.cause]);
        next[cause] = 1.0;
        state = next;
    }
    state
}

#[test]
fn total_effects_through_a_lagged_network_cover_the_true_ones() {
    for method in ["auto", "pcmci+", "granger"] {
        let mut covered = vec![];
        for simulation in (1..=6).map(|seed| ProcessSimulation::new(Process::Lags, seed)) {
            let outcome =
                done(Job::new(Data::ProcessSimulation(simulation), method.parse().unwrap()));
            let place =
                |name: &String| outcome.graph.variables.iter().position(|it| it == name).unwrap();
            for response in outcome.all_step_responses(Some(80.0)).unwrap() {
                let truth =
                    true_totals(&simulation, place(&response.cause))[place(&response.effect)];
                let (low, high) = (response.total.low[80], response.total.high[80]);
                covered.extend((truth != 0.0).then_some((low..=high).contains(&truth)));
                if let Some(direct) = &response.direct {
                    let gain = finding(&outcome, &response.cause, &response.effect).gain.unwrap();
                    assert!((direct.values[80] - gain.value).abs() < 1e-6);
                }
            }
        }
        let share = covered.iter().filter(|&&it| it).count() as f64 / covered.len() as f64;
        assert!(covered.len() > 50 && (0.78..0.99).contains(&share), "{method}: {share}");
    }
}

/// A stepped input that has been running for 300 rows, and what `response` makes of it.
fn under_way(seed: u64, noise: f64, response: impl Fn(&[f64]) -> Vec<f64>) -> SeriesParts {
    let levels = wander(seed, 40, 0.0);
    let level = |row: usize| if row < 285 { 3.0 } else { levels[(row + row * row / 6000) / 110] };
    let input = Vec::from_iter((0..2300).map(level));
    let output = after(&wander(seed + 100, 2300, 0.6), 0, |x| noise * x, &response(&input));
    table([input, output].map(|mut values| values.split_off(300)))
}

/// `input` through a first-order stage.
fn through(input: &[f64], gain: f64, delay: usize, constant: f64) -> Vec<f64> {
    let keep = (-1.0 / constant).exp();
    lagging(&after(input, delay + 1, |u| gain * (1.0 - keep) * u, &vec![0.0; input.len()]), keep)
}

fn is_near(estimate: Option<Estimate>, truth: f64, allowed: f64) -> bool {
    estimate.is_some_and(|it| (it.value - truth).abs() < allowed)
}

#[test]
fn a_plant_that_is_not_at_rest_in_the_first_row_has_the_numbers_of_one_that_is() {
    for (seed, delay) in [(1, 30), (2, 40), (3, 75)] {
        let outcome = found(under_way(seed, 0.05, |u| through(u, 2.0, delay, 10.0)));
        let it = finding(&outcome, "a", "b");
        assert!(is_near(it.gain, 2.0, 0.03) && is_near(it.time_constant, 10.0, 0.6), "{it:?}");
        assert!(is_near(it.delay, delay as f64, 0.5) && it.lags[0].lag == delay + 1, "{it:?}");
        assert!(outcome.check.as_ref().unwrap().traces[0].fit > 90.0);
        let mut scenario = response::Scenario::lasting(200.0);
        scenario.hold.insert("a".to_owned(), 1.0);
        let settled = outcome.predict(&scenario).unwrap().courses[1].values[200];
        assert!((settled - 2.0).abs() < 0.05, "{settled}");
    }
}

#[test]
fn a_response_of_two_stages_has_its_delay_where_it_starts_and_a_dip_is_told() {
    for (quick, slow) in [(1.0, 1.0), (-1.0, 3.0)] {
        let both =
            |u: &[f64]| after(&through(u, quick, 5, 2.0), 0, |x| x, &through(u, slow, 5, 25.0));
        let outcome = found(under_way(4, 0.02, both));
        let it = finding(&outcome, "a", "b");
        assert!(is_near(it.gain, 2.0, 0.05) && is_near(it.delay, 5.0, 0.5), "{it:?}");
        assert_eq!(
            it.sentence.ends_with("At first it moves the other way."),
            quick < 0.0,
            "{it:?}"
        );
    }
}

#[test]
fn a_ramped_input_behind_a_noisy_sensor_keeps_its_numbers_and_gets_no_firm_arrow_back() {
    for seed in 0..6 {
        let levels = wander(seed, 30, 0.0);
        let ramped = |row: usize| {
            (row..row + 30).map(|it| levels[(it + it * it / 9000) / 120]).sum::<f64>() / 30.0
        };
        let input = Vec::from_iter((0..2200).map(ramped));
        let sensed = |(values, seed): (Vec<f64>, u64)| {
            after(&wander(seed, 2200, 0.0), 0, |x| 0.05 * x, &values).split_off(200)
        };
        let output = through(&input, 1.0, 10, 20.0);
        let outcome = found(table([(input, 100 + seed), (output, 200 + seed)].map(sensed)));
        let it = finding(&outcome, "a", "b");
        assert!(is_near(it.delay, 10.0, 1.5) && is_near(it.time_constant, 20.0, 2.0), "{it:?}");
        assert!(outcome.findings.iter().all(|it| it.cause == "a" || !it.firm), "{seed}");
    }
}

#[test]
fn outliers_do_not_move_a_gain_and_an_unrecorded_driver_is_in_the_model() {
    let mut parts = stage(5, 2.0, 4, 9.0);
    parts.variables[1].values.iter_mut().step_by(97).for_each(|y| *y += 15.0);
    let outcome = found(parts);
    assert!(is_near(finding(&outcome, "a", "b").gain, 2.0, 0.1), "{:?}", outcome.findings);

    let hidden = wander(9, 2000, 0.8);
    let follower = |seed| lagging(&after(&hidden, 1, |h| 0.8 * h, &wander(seed, 2000, 0.0)), 0.4);
    let outcome = found(table((0..4).map(follower)));
    let model = outcome.transfer.as_ref().unwrap();
    assert_eq!(model.laws().iter().filter(|law| law.causes() == [4]).count(), 4);
    let course = &outcome.predict(&response::Scenario::lasting(300.0)).unwrap().courses[0];
    let width = (50..300).map(|row| course.high[row] - course.low[row]).sum::<f64>() / 250.0;
    let deviation = table([follower(0)]).variables[0].moments().1;
    assert!((width / deviation / 3.29 - 1.0).abs() < 0.15, "{width} {deviation}");
}

#[test]
fn exact_laws_are_fitted_exactly() {
    let rain = Vec::from_iter(wander(1, 600, 0.3).into_iter().map(|x| (x - 1.0).max(0.0)));
    let outcome = found(table([rain.clone(), through(&rain, 2.5, 1, 5.0)]));
    assert!(is_near(finding(&outcome, "a", "b").gain, 2.5, 1e-4), "{:?}", outcome.findings);

    let [a, b] = [1, 2].map(|seed| wander(seed, 400, 0.6));
    let outcome = found(table([after(&a, 0, |a| a, &b), a, b, wander(3, 400, 0.6)]));
    let mut scenario = response::Scenario::lasting(20.0);
    scenario.nudge.insert("b".to_owned(), 1.0);
    let courses = outcome.predict(&scenario).unwrap().courses;
    let at = |j: usize| courses[j].values[5];
    assert!((at(0) - at(1) - at(2)).abs() < 1e-6, "{courses:?}");
}

#[test]
fn a_variable_that_is_measured_now_and_then_keeps_its_time_constant_and_its_nudge() {
    let unmeasured: [fn(usize) -> bool; 2] =
        [|row| row % 3 != 0, |row| row % 5 == 0 || row % 5 == 2];
    for is_unmeasured in unmeasured {
        let mut parts = stage(2, 2.0, 3, 12.0);
        (0..900)
            .filter(|&row| is_unmeasured(row))
            .for_each(|row| parts.variables[1].values[row] = f64::NAN);
        let outcome = found(parts);
        assert!(
            is_near(finding(&outcome, "a", "b").time_constant, 12.0, 1.5),
            "{:?}",
            outcome.findings
        );
        let mut scenario = response::Scenario::lasting(12.0);
        scenario.nudge.insert("b".to_owned(), 1.0);
        let course = outcome.predict(&scenario).unwrap().courses.remove(1);
        let is_left =
            |row: usize| (0.3..1.01).contains(&(course.values[row] - course.undisturbed[row]));
        assert!((0..12).all(is_left), "{course:?}");
    }
}
