//! PCMCI+, VARLiNGAM or DYNOTEARS as a plan of one task.

use causeway_core::{Graph, Knowledge, Metrics, Truth, Warning};
use causeway_lagged::{self as lagged, Discovery, Findings};
use causeway_schema::{Fitted, Method, Outcome};

use crate::dataset::{Dataset, Known};
use crate::plan::Solver;
use crate::task::{Part, Single, Starting};
use crate::{Error, check};

pub struct Lagged {
    discovery: Discovery,
    knowledge: Knowledge,
    /// What the finished graph is judged by.
    truth: Option<Truth>,
}

impl Lagged {
    pub fn new(data: &mut Dataset, method: &Method, knowledge: Knowledge) -> Result<Self, Error> {
        let method = match *method {
            Method::Pcmci(settings) => lagged::Method::Pcmci(settings),
            Method::Varlingam(settings) => lagged::Method::Varlingam(settings),
            Method::Dynotears(settings) => lagged::Method::Dynotears(settings),
            _ => return Err(Error::Unsupported),
        };
        let discovery = Discovery::new(&data.series, method, &knowledge)?;
        data.warnings.extend_from_slice(discovery.warnings());
        // Coarse sampling and bursts are what these methods are for.
        let applies =
            |it: &Warning| !["coarse-sampling", "heavy-tails"].contains(&it.code.as_str());
        data.warnings.extend(check(&data.series).into_iter().filter(applies));
        if let Known::Factors(..) = data.known {
            data.known = Known::Nothing;
        }
        let truth = if let Known::Graph(truth) = &data.known { Some(truth.clone()) } else { None };
        Ok(Self { discovery, knowledge, truth })
    }
}

impl Solver for Lagged {
    fn start(&self, _: usize) -> Starting<'_> {
        self.started()
    }
}

impl Single for &Lagged {
    async fn run(&self, progress: &dyn Fn(f64)) -> Result<Part, Error> {
        let Findings { method, graph, effects } = self.discovery.run(progress);
        let method = match method {
            lagged::Method::Pcmci(settings) => Method::Pcmci(settings),
            lagged::Method::Varlingam(settings) => Method::Varlingam(settings),
            lagged::Method::Dynotears(settings) => Method::Dynotears(settings),
        };
        let mut outcome = Outcome::new(method, graph, Fitted::Lagged(effects));
        outcome.warnings.extend(unoriented(&outcome.graph));
        outcome.knowledge = self.knowledge.clone();
        outcome.metrics =
            self.truth.as_ref().map(|truth| Metrics::new(&outcome.graph.collapsed(), truth));
        Ok(Part::Whole(Box::new(outcome)))
    }
}

fn unoriented(graph: &Graph) -> Option<Warning> {
    let mut links = graph.edges.iter().filter(|edge| !edge.oriented);
    let first = links.next()?;
    let message = format!(
        "Some links ({}) have no direction, such as that of “{}” and “{}”. Either may drive the other \
         within one row, or something unrecorded may drive both.",
        1 + links.count(),
        first.cause,
        first.effect,
    );
    Some(Warning::new("unoriented", message))
}
