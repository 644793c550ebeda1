//! Each kind of law, and what is no cause.

use super::*;
use auto::Kind;

#[test]
fn unrelated_walks_seldom_get_an_arrow_and_never_a_firm_one() {
    let walks = |seed: u64| found(table((0..4).map(|k| wander(4 * seed + k, 500, 1.0))));
    let findings = Vec::from_iter((0..20).flat_map(|seed| walks(seed).findings));
    assert!(findings.len() <= 6 && findings.iter().all(|it| !it.firm), "{}", findings.len());
}

#[test]
fn shared_cycles_and_trends_make_no_edge_and_the_summary_says_what_was_tried() {
    for (parts, said) in [(seasons(), "a cycle of 24 time units"), (trends(), "a trend")] {
        let outcome = found(parts);
        assert_eq!(arrows(&outcome), "");
        let summary = outcome.summary.concat();
        assert!(summary.contains(said) && summary.contains("Try a longer"), "{summary}");
    }
}

#[test]
fn a_late_effect_and_one_that_no_correlation_sees_are_firm() {
    let a = wander(1, 800, 0.3);
    let b = after(&a, 17, |a| -0.7 * a, &wander(2, 800, 0.0));
    let c = after(&a, 2, f64::abs, &wander(3, 800, 0.0));
    let outcome = found(table([a, b, c]));
    assert_eq!(arrows(&outcome), "a>b a>c");
    assert!(outcome.findings.iter().all(|it| it.firm));
    assert_eq!(
        ["a", "b", "c"].map(|it| kind(&outcome, it)),
        [Kind::OwnPast, Kind::Delayed, Kind::Curved]
    );
    assert_eq!(finding(&outcome, "a", "b").lags[0].lag, 17);
    assert_eq!(outcome.summary[0], "a drives b and c.");
    assert!(outcome.summary[1].starts_with("None of the 2 arrows is expected to be wrong"));
}

#[test]
fn a_phase_is_pulled_by_its_difference_from_another_in_radians_or_wrapped_degrees() {
    let (shakes, mut phases) = ([wander(1, 900, 0.0), wander(2, 900, 0.0)], [vec![0.0], vec![1.0]]);
    for row in 1..900 {
        let [a, b]: [f64; 2] = [phases[0][row - 1], phases[1][row - 1]];
        phases[0].push(a + 0.11 + 0.01 * shakes[0][row]);
        phases[1].push(b + 0.27 + 0.04 * (a - b).sin() + 0.01 * shakes[1][row]);
    }
    let degrees =
        phases.clone().map(|it| it.iter().map(|x| x.to_degrees().rem_euclid(360.0)).collect());
    for outcome in [phases, degrees].map(|columns| found(table(columns))) {
        assert_eq!((&*arrows(&outcome), kind(&outcome, "b")), ("a>b", Kind::Angles));
        assert!(outcome.check.unwrap().traces[0].fit > 95.0);
    }
}

#[test]
fn a_link_within_a_row_is_directed_only_if_skew_tells_which_way() {
    let pair = |seed: u64, shape: fn(f64) -> f64| {
        let [a, own] = [2 * seed + 1, 2 * seed + 2]
            .map(|seed| Vec::from_iter(wander(seed, 600, 0.0).into_iter().map(shape)));
        let b = after(&a, 0, |a| 0.8 * a, &own);
        found(table([b, a]))
    };
    let plain = Vec::from_iter((0..20).flat_map(|seed| pair(seed, |x| x).findings));
    assert!(
        plain.len() == 20 && plain.iter().all(|it| !it.firm && it.oriented == it.gain.is_some())
    );
    // Chance gives some Gaussian samples a skew.
    let directed = plain.iter().filter(|it| it.oriented).count();
    assert!(directed <= 9, "{directed}");
    assert!(plain.iter().all(|it| it.probability < Some(0.8)));
    let skewed = pair(0, f64::abs);
    assert_eq!(arrows(&skewed), "b>a");
    assert!(skewed.findings[0].statement().contains("Not firm: it acts within one row"));
}

#[test]
fn an_unrecorded_driver_is_one_node_and_no_edge() {
    let hidden = wander(9, 1200, 0.8);
    let follower = |seed| lagging(&after(&hidden, 1, |h| 0.8 * h, &wander(seed, 1200, 0.0)), 0.4);
    let outcome = found(table((0..4).map(follower).chain([wander(5, 1200, 0.5)])));
    assert_eq!(arrows(&outcome), "");
    assert_eq!(outcome.drivers[0].variables, ["a", "b", "c", "d"]);
    let dot = export::graph_dot(&outcome.graph, &outcome.drivers);
    assert_eq!(dot.matches("\"unrecorded driver\" ->").count(), 4, "{dot}");
}

#[test]
fn exact_systems_get_their_equations() {
    for system in [System::Spring, System::Lorenz] {
        let outcome = done(Job::new(Data::Simulation(Simulation::new(system, 1)), Method::auto()));
        assert_eq!(outcome.metrics.unwrap().shd, 0);
        assert!(outcome.dynamics().is_some() && outcome.transfer.is_none());
    }
}

#[test]
fn what_the_user_knows_is_obeyed() {
    let a = wander(1, 500, 0.3);
    let b = after(&a, 1, |a| a, &wander(2, 500, 0.0));
    let c = after(&b, 1, |b| b, &wander(3, 500, 0.0));
    let mut job = job(table([a, b, c, wander(4, 500, 0.0)]), Method::auto());
    job.knowledge.forbidden.insert(Pair::new("a", "b"));
    job.knowledge.required.insert(Pair::new("d", "a"));
    job.knowledge.inputs.insert("c".to_owned());
    let outcome = done(job);
    assert_eq!((&*arrows(&outcome), kind(&outcome, "c")), ("d>a", Kind::Input));
    assert!(outcome.findings[0].required && !outcome.findings[0].firm);
}

#[test]
fn no_delay_reaches_from_one_run_into_the_next_and_a_pause_costs_no_edge() {
    let a = wander(1, 600, 0.3);
    let mut parts = table([after(&a, 3, |a| a, &wander(2, 600, 0.0)), a]);
    parts
        .time
        .iter_mut()
        .for_each(|t| *t = *t % 100.0 + if *t % 100.0 > 60.0 { 500.0 } else { 0.0 });
    parts.runs =
        (0..6).map(|k| Run { name: k.to_string(), rows: 100 * k..100 * (k + 1) }).collect();
    for (row, value) in parts.variables.iter_mut().flat_map(|it| it.values.iter_mut().enumerate()) {
        *value += 3.0 * (row / 100 % 3) as f64;
    }
    let outcome = found(parts);
    assert_eq!(arrows(&outcome), "b>a");
    assert!((outcome.findings[0].gain.unwrap().value - 1.0).abs() < 0.15);
}

#[test]
fn exact_extreme_and_nearly_empty_columns_give_finite_results() {
    let shapes: [fn(f64) -> f64; 8] = [
        |t| t,
        |t| t * t,
        |t| f64::from(t == 20.0),
        |t| t % 2.0,
        |t| (t * 0.5).exp(),
        |t| f64::from(t > 0.0),
        |t| if t < 2.0 { t } else { f64::NAN },
        |t| (0.4 * t).sin(),
    ];
    for rows in [12, 40, 150] {
        let outcome =
            found(table(shapes.map(|shape| (0..rows).map(f64::from).map(shape).collect())));
        let prediction = outcome.predict(&response::Scenario::lasting(30.0)).unwrap();
        assert!(prediction.courses.iter().flat_map(|it| &it.high).all(|x| x.is_finite()));
    }
}
