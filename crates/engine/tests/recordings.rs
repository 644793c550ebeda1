//! Recordings of every shape, from a series to an outcome.

use causeway_engine::cadyt::{Curve, Kernel, Order, Settings, Summand};
use causeway_engine::*;

fn fit(parts: SeriesParts, method: Method) -> Result<Outcome, Error> {
    Plan::new(Job::new(Data::Recording(Series::new(parts).unwrap()), method))?.finish(&|_| ())
}

fn spring(samples: usize) -> (SeriesParts, Truth) {
    let (series, truth) =
        Simulation { samples: Some(samples), ..Simulation::new(System::Spring, 2) }.run().unwrap();
    (series.into_parts(), truth)
}

fn errors(parts: SeriesParts, truth: &Truth) -> usize {
    Metrics::new(&fit(parts, Method::default()).unwrap().graph, truth).shd
}

fn codes(outcome: &Outcome) -> Vec<&str> {
    outcome.warnings.iter().map(|warning| warning.code.as_str()).collect()
}

#[test]
fn a_linear_law_comes_back_in_the_recordings_units() {
    let (mut parts, _) = spring(300);
    parts.time.iter_mut().for_each(|t| *t *= 10.0);
    parts.variables[0].values.iter_mut().for_each(|x| *x *= 1000.0);
    let outcome = fit(parts, Method::default()).unwrap();
    let laws = &outcome.dynamics().unwrap().laws;
    let terms = &laws[0].equation().unwrap().terms;
    let [Summand::Monomial { weight, inputs, .. }] = &terms[..] else { panic!("{terms:?}") };
    assert_eq!(inputs, &[Some("v1".to_owned())]);
    assert!((weight - 100.0).abs() < 1.0, "{weight}");

    let Curve { from, to, values } =
        &laws[0].influences.iter().find_map(|i| i.response.as_ref()).unwrap().curve;
    let slope = (values[values.len() - 1] - values[0]) / (to - from);
    // A curve's values are stored to six digits.
    assert!((slope / weight - 1.0).abs() < 1e-5, "{slope}");
}

#[test]
fn six_short_runs_with_a_tenth_of_the_cells_empty_give_the_graph() {
    let (whole, truth) = spring(1200);
    let rows = || (0..6).flat_map(|run| 200 * run..200 * run + 60);
    let thinned = |(j, variable): (usize, &Variable)| Variable {
        name: variable.name.clone(),
        values: rows()
            .map(|row| {
                if (row * row + 7 * row * j + 3 * j) % 97 < 10 {
                    f64::NAN
                } else {
                    variable.values[row]
                }
            })
            .collect(),
    };
    let time = rows().map(|row| whole.time[row] - whole.time[row / 200 * 200]).collect();
    let mut parts =
        SeriesParts::single_run(time, whole.variables.iter().enumerate().map(thinned).collect());
    parts.runs =
        (0..6).map(|run| Run { name: run.to_string(), rows: 60 * run..60 * (run + 1) }).collect();
    assert_eq!(errors(parts, &truth), 0);
}

#[test]
fn channels_that_are_never_sampled_together_give_the_graph() {
    let (mut parts, truth) = spring(900);
    for (j, variable) in parts.variables.iter_mut().enumerate() {
        variable.values.iter_mut().skip(j / 2).step_by(2).for_each(|x| *x = f64::NAN);
    }
    assert_eq!(errors(parts, &truth), 0);
}

#[test]
fn a_long_recording_gives_the_graph() {
    let (parts, truth) = spring(6000);
    assert_eq!(errors(parts, &truth), 0);
}

#[test]
fn forcing_with_many_cycles_is_put_down_to_time() {
    let simulation = Simulation { samples: Some(1400), ..Simulation::new(System::Er5, 2) };
    let (series, truth) = simulation.run().unwrap();
    let outcome = fit(series.into_parts(), Method::default()).unwrap();
    let is_root = |name: &&String| truth.edges.iter().all(|edge| edge.effect != **name);
    let roots: Vec<&String> = truth.variables.iter().filter(is_root).collect();
    assert_eq!(outcome.driven_by_time.iter().map(|time| &time.effect).collect::<Vec<_>>(), roots);
    assert!(outcome.graph.edges.iter().all(|edge| !roots.contains(&&edge.effect)));
}

#[test]
fn the_integration_rules_own_error_draws_no_edge_where_there_is_no_noise() {
    let (series, truth) =
        Simulation { noise: 0.0, ..Simulation::new(System::Lorenz, 1) }.run().unwrap();
    assert_eq!(errors(series.into_parts(), &truth), 0);
}

#[test]
fn van_der_pols_oscillator_needs_no_outside_force() {
    let step =
        |&(x, v): &(f64, f64)| Some((x + 1e-4 * v, v + 1e-4 * (2.0 * (1.0 - x * x) * v - x)));
    let (x, v): (Vec<f64>, Vec<f64>) =
        std::iter::successors(Some((0.1, 0.0)), step).step_by(800).take(500).unzip();
    let variables =
        [("x", x), ("v", v)].map(|(name, values)| Variable { name: name.into(), values });
    let parts = SeriesParts::single_run((0..500).map(f64::from).collect(), variables.into());
    let outcome = fit(parts, Method::default()).unwrap();
    assert_eq!(
        (outcome.graph.edges.iter().filter(|edge| !edge.is_loop()).count(), outcome.driven_by_time),
        (2, vec![])
    );
}

#[test]
fn a_constant_column_is_left_out_and_a_copy_is_named() {
    let (mut parts, _) = spring(100);
    let copy = parts.variables[0].values.iter().map(|x| 3.0 - 2.0 * x).collect();
    parts.variables.push(Variable { name: "flat".into(), values: vec![7.0; 100] });
    parts.variables.push(Variable { name: "copy".into(), values: copy });
    let outcome = fit(parts, Method::default()).unwrap();
    assert_eq!(outcome.graph.variables, ["x1", "x2", "v1", "v2", "copy"]);
    assert_eq!(codes(&outcome)[..2], ["constant-column", "duplicate-columns"]);
}

#[test]
fn a_sound_recording_draws_no_warning() {
    assert_eq!(codes(&fit(spring(300).0, Method::default()).unwrap()), [""; 0]);
}

#[test]
fn exact_and_extreme_values_give_finite_results_under_both_scores() {
    let shapes: [fn(f64) -> f64; 6] = [
        |t| t,
        |t| t * t,
        |t| f64::from(t == 20.0),
        |t| t % 2.0,
        |t| (t * 4.0).exp(),
        |t| f64::from(t > 0.0),
    ];
    let time: Vec<f64> = (0..40).map(f64::from).collect();
    let variable = |(i, shape): (usize, &fn(f64) -> f64)| Variable {
        name: i.to_string(),
        values: time.iter().map(|&t| shape(t)).collect(),
    };
    let parts =
        SeriesParts::single_run(time.clone(), shapes.iter().enumerate().map(variable).collect());
    for kernel in [Kernel::Rbf, Kernel::Polynomial] {
        let settings = Settings { kernel, order: Order::Auto };
        for method in [Method::Cadyt(settings), Method::CadytPaper(settings)] {
            let outcome = fit(parts.clone(), method).unwrap();
            // JSON has no NaN, so one would not come back.
            assert_eq!(Outcome::from_json(&outcome.to_json()).unwrap(), outcome);
        }
    }
}

#[test]
fn what_is_too_small_or_too_large_is_refused() {
    let refusal = |parts, method| fit(parts, method).unwrap_err().to_string();
    let mut single = spring(100).0;
    single.variables.truncate(1);
    assert!(refusal(single, Method::default()).contains("two variables"));
    let mut brief = spring(100).0;
    brief.time.iter_mut().for_each(|t| *t *= 1e-300);
    assert!(refusal(brief, Method::default()).contains("change their unit"));
    assert!(refusal(spring(8).0, Method::default()).contains("only 8 rows"));
    assert!(
        refusal(spring(700).0, Method::CadytPaper(Settings::default())).contains("at most 600")
    );
}
