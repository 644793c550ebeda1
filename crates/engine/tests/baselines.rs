//! iCReN's baselines as jobs. `causeway-neural` tests what each recovers under its own assumptions.
#![cfg(feature = "neural")]

use causeway_engine::description::Value;
use causeway_engine::*;
use futures::executor::block_on;

fn simulation(seed: u32) -> LatentSimulation {
    let (factors, conditions, samples) = (4, 16, Some(4096));
    LatentSimulation { factors, conditions, samples, seed, ..Default::default() }
}

fn brief(name: &str) -> Method {
    let mut method: Method = name.parse().unwrap();
    let key = if method.get("steps").is_some() { ("steps", 60.0) } else { ("epochs", 4.0) };
    method.set(key.0, Value::Number(key.1)).unwrap();
    method
}

#[test]
fn training_recovers_the_factors_better_than_an_untrained_network_does() {
    for method in [Method::BetaVae, Method::Ivae] {
        let gain = |seed| {
            let settings = Autoencoder { epochs: 20, seed, ..Autoencoder::default() };
            let job = Job::new(Data::LatentSimulation(simulation(seed)), method(settings));
            let plan = Plan::new(job).unwrap();
            let untrained = block_on(plan.start(0)).unwrap().live().unwrap().view.matching;
            plan.finish(&|_| ()).unwrap().recovery.unwrap().mcc - untrained.unwrap().mcc
        };
        let gain = (1..=4).map(gain).sum::<f64>() / 4.0;
        assert!(gain > 0.05, "{gain}");
    }
}

#[test]
fn each_runs_on_a_recording_and_its_saved_result_gives_the_factors_again() {
    let mut parts = simulation(1).run().unwrap().series.into_parts();
    parts.variables[2].values[100] = f64::NAN;
    let series = Series::new(parts).unwrap();
    let lags = [("idol", [6, 16]), ("g-carl", [0, 16]), ("ctrlns", [0, 16]), ("leap", [0, 16])];
    for (name, candidates) in lags.into_iter().chain([("ivae", [0, 0]), ("beta-vae", [0, 0])]) {
        let plan = Plan::new(Job::new(Data::Recording(series.clone()), brief(name))).unwrap();
        let outcome = Outcome::from_json(&plan.finish(&|_| ()).unwrap().to_json()).unwrap();
        let at = |lag| outcome.graph.candidates.iter().filter(|it| it.lag == Some(lag)).count();
        assert_eq!([0, 1].map(at), candidates, "{name}");

        let (factors, encoding) =
            (plan.factors(&outcome).unwrap(), outcome.encoding.as_ref().unwrap());
        for (factor, wanted) in factors.variables.iter().zip(&encoding.correlations) {
            let pairs = || factor.values.iter().copied().zip(series.variables[0].values.clone());
            let found =
                causeway_core::statistics::correlation(|| pairs().filter(|(z, _)| !z.is_nan()));
            assert!((found - wanted[0]).abs() < 0.05, "{name}: {found} for {wanted:?}");
            assert!(factor.values[100].is_nan() && factor.present().count() == 4095);
        }
    }
}

#[test]
fn a_copy_and_some_glitches_change_neither_the_factors_nor_a_forecast() {
    let (change, samples) = (Change::Continuous, Some(4096));
    let clean = LatentSimulation { change, samples, ..simulation(1) }.run().unwrap();
    let mut parts = clean.series.clone().into_parts();
    let values = parts.variables[0].values.iter().map(|x| 32.0 + 1.8 * x).collect();
    parts.variables.push(Variable { name: "again".into(), values });
    (0..16).map(|i| 100 + 15 * i * i).for_each(|row| parts.variables[1].values[row] = 500.0);
    let faulty = Series::new(parts).unwrap();
    let fit = |series: &Series, method: &Method| {
        let plan = Plan::new(Job::new(Data::Recording(series.clone()), method.clone())).unwrap();
        plan.finish(&|_| ()).unwrap()
    };
    let is_told = |outcome: &Outcome| {
        let notes = outcome.notes.join(" ");
        notes.contains("“again” is a copy of “x1”") && notes.contains("missing: 16 values of “x2”")
    };

    let mut method: Method = "icren-t".parse().unwrap();
    method.set("restarts", Value::Number(1.0)).unwrap();
    let outcome = fit(&faulty, &method);
    let Fitted::Factors(model) = &outcome.model else { panic!("no factors") };
    assert!(is_told(&outcome), "{:?}", outcome.notes);
    assert_eq!(model.columns, clean.series.names());
    assert!(model.network.inputs[1].deviation < 1.1 * clean.series.variables[1].moments().1);

    let mut method: Method = "forecast".parse().unwrap();
    method.set("targets", Value::Columns(clean.series.names())).unwrap();
    let [before, after] = [&clean.series, &faulty].map(|series| fit(series, &method));
    let [usual, found] = [&before, &after].map(|outcome| {
        let Fitted::Forecast(forecast) = &outcome.model else { panic!("no forecast") };
        forecast.scores.iter().find(|it| it.forecaster == forecast.winner).unwrap().errors[0]
    });
    assert!(is_told(&after) && (found / usual - 1.0).abs() < 0.1, "{found} for {usual}");
}

#[test]
fn a_stopped_training_ends_at_once_with_what_it_has_learned() {
    let job = Job::new(Data::LatentSimulation(simulation(1)), "leap".parse().unwrap());
    let plan = Plan::new(job).unwrap();
    let mut task = block_on(plan.start(0)).unwrap();
    assert!(block_on(task.advance(&|_| ())).unwrap().is_none());
    task.stop();
    let piece = block_on(task.advance(&|_| ())).unwrap().unwrap();
    let outcome = plan.assemble(&[piece]);
    let Fitted::Baseline(trained) = outcome.model else { panic!("{outcome:?}") };
    let curve = outcome.encoding.unwrap().curve;
    assert_eq!((curve.len(), trained.loss), (1, curve[0].validation));
}

#[test]
fn a_saved_encoder_that_lacks_a_weight_is_refused() {
    let plan = Plan::new(Job::new(Data::LatentSimulation(simulation(1)), brief("g-carl"))).unwrap();
    let mut saved = serde_json::to_value(plan.finish(&|_| ()).unwrap()).unwrap();
    saved["encoding"]["network"]["layers"][1]["weights"].as_array_mut().unwrap().pop();
    assert!(matches!(Outcome::from_json(&saved.to_string()), Err(ReadError::Damaged(_))));
}

#[test]
fn a_column_that_only_names_the_run_is_left_out_with_a_warning() {
    let mut parts = simulation(1).run().unwrap().series.into_parts();
    let values = (0..4096).map(|row| f64::from(row / 256)).collect();
    parts.variables.push(Variable { name: "latitude".into(), values });
    let job = Job::new(Data::Recording(Series::new(parts).unwrap()), brief("leap"));
    let outcome = Plan::new(job).unwrap().finish(&|_| ()).unwrap();
    let of_latitude = outcome.warnings.iter().filter(|it| it.message.contains("“latitude”"));
    assert_eq!((of_latitude.count(), outcome.encoding.as_ref().unwrap().inputs.len()), (1, 4));
}
