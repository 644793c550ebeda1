//! What must not change a graph.

use std::collections::BTreeSet;

use causeway_engine::cadyt::Settings;
use causeway_engine::{Data, Job, Method, Outcome, Plan, Series, SeriesParts, Simulation, System};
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
    (systems, 0..1000_u32, prop::bool::weighted(0.25)).prop_map(|(system, seed, paper)| match paper
    {
        true => (recording(system, seed, 60), Method::CadytPaper(Settings::default())),
        false => (recording(system, seed, 200), Method::default()),
    })
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 16, rng_seed: RngSeed::Fixed(1), max_shrink_iters: 0, ..ProptestConfig::default() })]

    #[test]
    fn units_signs_origins_and_column_order_change_no_edge(
        (parts, method) in cases(),
        units in prop::array::uniform5((-6.0..6.0_f64, any::<bool>(), -300.0..300.0_f64)),
        (tick, epoch) in (-3.0..4.0_f64, -1e6..1e6_f64),
        order in Just([0, 1, 2, 3, 4]).prop_shuffle(),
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

    #[test]
    fn the_number_of_workers_changes_nothing((parts, method) in cases(), workers in 2..5_usize) {
        let alone = plan(parts.clone(), &method).finish(&|_| ()).unwrap();
        let pool: Vec<Plan> = (0..workers).map(|_| plan(parts.clone(), &method)).collect();
        let pieces: Vec<_> = (0..pool[0].tasks()).rev().map(|task| pool[task % workers].run(task, &|_| ()).unwrap()).collect();
        let shared = pool[0].assemble(&pieces);
        prop_assert_eq!((alone.graph, alone.model), (shared.graph, shared.model));
    }
}
