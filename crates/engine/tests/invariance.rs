//! What must not change a graph.

use std::collections::BTreeSet;

use causeway_engine::cadyt::Settings;
use causeway_engine::description::Value;
use causeway_engine::*;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

fn recording(system: System, seed: u32, samples: usize) -> SeriesParts {
    Simulation { samples: Some(samples), ..Simulation::new(system, seed) }
        .run()
        .unwrap()
        .0
        .into_parts()
}

fn plan(parts: SeriesParts, method: &Method) -> Plan {
    Plan::new(Job::new(Data::Recording(Series::new(parts).unwrap()), method.clone())).unwrap()
}

fn edges(outcome: Outcome) -> BTreeSet<(String, String)> {
    let by_time = outcome.driven_by_time.into_iter().map(|time| ("time".to_owned(), time.effect));
    outcome.graph.edges.into_iter().map(|edge| (edge.cause, edge.effect)).chain(by_time).collect()
}

fn cases() -> impl Strategy<Value = (SeriesParts, Method)> {
    let systems = select(&[System::Diamond, System::Spring, System::Lorenz, System::Er5][..]);
    let processes = select(&[Process::Plant, Process::Masses, Process::Seasons, Process::Lags][..]);
    (systems, processes, 0..1000_u32, 0..8).prop_map(|(system, process, seed, kind)| match kind {
        0 => (recording(system, seed, 60), Method::CadytPaper(Settings::default())),
        1..4 => (recording(system, seed, 200), Method::default()),
        4 => (recording(system, seed, 200), Method::auto()),
        _ => {
            let mut simulation = ProcessSimulation::new(process, seed);
            simulation.samples = Some(400);
            // Dates offer their own cycles, which another unit of time would not.
            let parts = simulation.run().unwrap().0.into_parts();
            (SeriesParts { clock: Clock::Number, ..parts }, Method::auto())
        }
    })
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 32, rng_seed: RngSeed::Fixed(1), max_shrink_iters: 0, ..ProptestConfig::default() })]

    #[test]
    fn units_signs_origins_and_column_order_change_no_edge(
        (parts, method) in cases(),
        units in prop::array::uniform6((-6.0..6.0_f64, any::<bool>(), -300.0..300.0_f64)),
        (tick, epoch) in (-3.0..4.0_f64, -1e6..1e6_f64),
        order in Just([0, 1, 2, 3, 4, 5]).prop_shuffle(),
    ) {
        let mut changed = parts.clone();
        changed.time.iter_mut().for_each(|t| *t = 10_f64.powf(tick) * (*t + epoch));
        for (variable, (exponent, flipped, offset)) in changed.variables.iter_mut().zip(units) {
            let scale = 10_f64.powf(exponent) * if flipped { -1.0 } else { 1.0 };
            variable.values.iter_mut().for_each(|x| *x = scale * (*x + offset));
        }
        changed.variables = order.iter().filter_map(|&i| changed.variables.get(i).cloned()).collect();
        let [before, after] = [parts, changed].map(|parts| edges(plan(parts, &method).finish(&|_| ()).unwrap()));
        prop_assert_eq!(before, after);
    }
}

/// A job that `method` does in a moment, with as many tasks as it can have.
fn small_job(mut method: Method, seed: u32) -> Job {
    for (key, number) in [("restarts", 3.0), ("epochs", 2.0), ("steps", 30.0)] {
        if method.get(key).is_some() {
            method.set(key, Value::Number(number)).unwrap();
        }
    }
    let data = if method.description().answer.is_of_columns() {
        Data::Simulation(Simulation { samples: Some(80), ..Simulation::new(System::Er5, seed) })
    } else {
        let (factors, conditions, samples) = (2, 8, Some(1024));
        Data::LatentSimulation(LatentSimulation {
            factors,
            conditions,
            samples,
            seed,
            ..Default::default()
        })
    };
    Job::new(data, method)
}

/// Each worker is a thread with a plan of its own, and the pieces come back out of order.
fn on_workers(job: &Job, workers: usize) -> Outcome {
    let work = |worker: usize| {
        let plan = Plan::new(job.clone()).unwrap();
        let tasks = (0..plan.tasks()).rev().filter(|task| task % workers == worker);
        Vec::from_iter(tasks.map(|task| plan.run(task, &|_| ()).unwrap()))
    };
    let pieces: Vec<Piece> = std::thread::scope(|scope| {
        let threads = Vec::from_iter((0..workers).map(|worker| scope.spawn(move || work(worker))));
        threads.into_iter().flat_map(|thread| thread.join().unwrap()).collect()
    });
    Plan::new(job.clone()).unwrap().assemble(&pieces)
}

fn untimed(mut outcome: Outcome) -> Outcome {
    outcome.seconds = 0.0;
    if let Fitted::Comparison(comparison) = &mut outcome.model {
        comparison.results.iter_mut().for_each(|result| result.seconds = 0.0);
    }
    outcome
}

#[test]
fn the_number_of_workers_changes_nothing_in_any_method() {
    let is_built = |method: &Method| {
        cfg!(feature = "neural") || !method.baseline().is_some_and(|it| it.needs_burn())
    };
    for method in Method::all().filter(is_built) {
        for workers in 2..5 {
            let job = small_job(method.clone(), workers as u32);
            let alone = Plan::new(job.clone()).unwrap().finish(&|_| ()).unwrap();
            assert_eq!(untimed(alone), on_workers(&job, workers), "{workers} workers");
        }
    }
}
