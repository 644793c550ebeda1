//! Real results for the tests to show.

use causeway_core::description::Unit;
use causeway_engine::{Data, Edge, Finding, Job, Method, Outcome, Plan, Simulation, System};

use crate::graph::{ShownGraph, Snapshot};
use crate::threshold::Threshold;

/// What `method` makes of two masses on springs.
pub fn springs(method: Method) -> Outcome {
    let simulation = Simulation { samples: Some(300), ..Simulation::new(System::Spring, 1) };
    Plan::new(Job::new(Data::Simulation(simulation), method)).unwrap().finish(&|_| ()).unwrap()
}

pub fn shown(outcome: &Outcome, threshold: Option<Threshold>) -> ShownGraph {
    ShownGraph::new(&Snapshot::of(outcome), threshold)
}

/// A finished graph with just these `edges`.
pub fn graph_of(names: &[impl ToString], edges: &[Edge]) -> ShownGraph {
    let columns = names.iter().map(ToString::to_string).collect();
    let empty = ShownGraph::new(&Snapshot { columns, is_done: true, ..Snapshot::default() }, None);
    ShownGraph { findings: Finding::of_edges(edges), unit: Unit::Coefficient, ..empty }
}
