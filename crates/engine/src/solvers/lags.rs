//! Any lagged method as a plan of one task.

use crate::schema::{Fitted, Method, Outcome};
use causeway_core::description::Value;
use causeway_core::{Graph, Knowledge, Series, Warning, WarningKind};
use causeway_discover::derived_columns;
use causeway_lagged::{Discovery, Solution};
use causeway_law::Law;
use causeway_law::term::{Level, Reading, Term};

use crate::checks::check_except;
use crate::dataset::Dataset;
use crate::error::Error;
use crate::holdout::Holdout;
use crate::solver::Solver;
use crate::task::{Piece, Single, Starting, TaskResult};

/// Coarse sampling and bursts are what these methods are for.
const WELCOME: &[WarningKind] = &[WarningKind::CoarseSampling, WarningKind::HeavyTails];

pub struct LaggedSolver {
    method: Method,
    knowledge: Knowledge,
    discovery: Discovery,
}

impl LaggedSolver {
    pub fn new(data: &mut Dataset, method: &Method, knowledge: &Knowledge) -> Result<Self, Error> {
        let estimator = method.estimator().ok_or(Error::Unsupported)?;
        let discovery = Discovery::new(&data.series, estimator, knowledge)?;
        data.warnings.extend_from_slice(discovery.warnings());
        data.warnings.extend(check_except(&data.series, WELCOME));
        data.warnings.extend(derived_columns(&data.series));
        Ok(Self { method: method.clone(), knowledge: knowledge.clone(), discovery })
    }
}

impl Solver for LaggedSolver {
    fn start(&self, _: usize) -> Starting<'_> {
        self.started()
    }

    fn assemble(&self, data: &Dataset, pieces: &[&Piece]) -> Option<Outcome> {
        let TaskResult::Whole(outcome) = &pieces.first()?.result else { return None };
        let mut outcome = (**outcome).clone();
        outcome.notes.push(super::NO_CLOCK.to_owned());
        if let Some(holdout) = Holdout::new(&data.series) {
            let (transfer, check) =
                holdout.fitted(laws(&holdout.whole, &outcome.graph, &self.knowledge));
            (outcome.transfer, outcome.check) = (Some(transfer), check);
        }
        Some(outcome)
    }
}

impl Single for &LaggedSolver {
    async fn run(&self, progress: &dyn Fn(f64)) -> Result<TaskResult, Error> {
        let Solution { graph, effects, warnings } = self.discovery.run(progress);
        let mut method = self.method.clone();
        method.set("lags", Value::Number(effects.lags as f64))?;
        let mut outcome = Outcome::new(method, graph, Fitted::Lagged(effects));
        outcome.warnings.extend(unoriented(&outcome.graph).into_iter().chain(warnings));
        Ok(TaskResult::Whole(Box::new(outcome)))
    }
}

/// A linear law for each variable but the inputs, with its own last value and the directed edges of `graph`.
fn laws(series: &Series, graph: &Graph, knowledge: &Knowledge) -> Vec<Law> {
    let (names, levels) = (series.names(), Level::of_runs(series.runs.len()));
    let place = |name: &String| names.iter().position(|it| it == name);
    let law = |(effect, name): (usize, &String)| {
        let edges = graph.edges.iter().filter(|edge| edge.effect == *name && edge.oriented);
        let readings =
            edges.filter_map(|edge| Some(Reading::plain(place(&edge.cause)?, edge.lag?)));
        let terms = readings.filter(|it| *it != Reading::plain(effect, 1)).map(Term::straight);
        Law::of_terms(effect, terms.chain(levels.terms.clone()))
    };
    names.iter().enumerate().filter(|it| !knowledge.inputs.contains(it.1)).map(law).collect()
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
    Some(WarningKind::Unoriented.saying(message))
}
