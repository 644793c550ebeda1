//! CaDyT as a plan: a task for each variable.

mod checks;

use causeway_cadyt::{Discovery, Law, Score};
use causeway_core::{Edge, Graph, Knowledge, Metrics, Series, Warning};
use causeway_schema::{Fitted, Method, Outcome, TimeEffect};
use futures::future::{FutureExt, LocalBoxFuture, ready};

use crate::dataset::{Dataset, Known};
use crate::plan::Solver;
use crate::task::{Part, Work};
use crate::{Error, Piece};

pub use checks::check;

pub struct Dynamics {
    method: Method,
    knowledge: Knowledge,
    /// The variables whose laws are sought.
    targets: Vec<usize>,
    discovery: Discovery,
}

impl Dynamics {
    pub fn new(data: &mut Dataset, method: Method, knowledge: Knowledge) -> Result<Self, Error> {
        let (score, settings) = match method {
            Method::Cadyt(settings) => (Score::Fast, settings),
            Method::CadytPaper(settings) => (Score::Paper, settings),
            _ => return Err(Error::Unsupported),
        };
        let discovery = Discovery::new(&data.series, score, settings, knowledge.clone())?;
        let variables = &data.series.variables;
        let targets: Vec<usize> = (0..variables.len())
            .filter(|&i| !knowledge.inputs.contains(&variables[i].name))
            .collect();
        if targets.is_empty() {
            return Err(Error::OnlyInputs);
        }
        data.warnings.extend(gap_warning(&data.series, &discovery));
        data.warnings.extend(check(&data.series));
        if let Known::Factors(..) = data.known {
            data.known = Known::Nothing;
        }
        Ok(Self { method, knowledge, targets, discovery })
    }
}

impl Solver for Dynamics {
    fn tasks(&self) -> usize {
        self.targets.len()
    }

    fn start(&self, task: usize) -> LocalBoxFuture<'_, Result<Box<dyn Work + '_>, Error>> {
        ready(Ok(Box::new(Search { discovery: &self.discovery, target: self.targets[task] }) as _))
            .boxed_local()
    }

    fn assemble(&self, data: &Dataset, pieces: &[Piece]) -> Outcome {
        let law =
            |Piece(part): &Piece| if let Part::Law(law) = part { Some(law.clone()) } else { None };
        let mut outcome = outcome(
            self.method.clone(),
            data.series.names(),
            pieces.iter().filter_map(law).collect(),
        );
        outcome.knowledge = self.knowledge.clone();
        if let Known::Graph(truth) = &data.known {
            outcome.metrics = Some(Metrics::new(&outcome.graph, truth));
        }
        outcome
    }
}

/// The search for one variable's law, which is a single slice of work.
struct Search<'a> {
    discovery: &'a Discovery,
    target: usize,
}

impl Work for Search<'_> {
    fn advance<'a>(
        &'a mut self,
        progress: &'a dyn Fn(f64),
    ) -> LocalBoxFuture<'a, Result<Option<Part>, Error>> {
        async { Ok(Some(Part::Law(self.discovery.law(self.target, progress)))) }.boxed_local()
    }
}

/// The graph that `laws` make. Edges follow the order of `variables`, by effect and then by cause.
fn outcome(method: Method, variables: Vec<String>, mut laws: Vec<Law>) -> Outcome {
    let place =
        |name: Option<&String>| variables.iter().take_while(|&other| Some(other) != name).count();
    laws.sort_by_key(|law| place(Some(&law.effect)));
    let (mut graph, mut driven_by_time) = (Graph::default(), vec![]);
    for law in &mut laws {
        law.influences.sort_by_key(|influence| place(influence.cause.as_ref()));
        for influence in &law.influences {
            if let Some(cause) = &influence.cause {
                let edge = Edge::new(cause, &law.effect, influence.bits);
                graph.edges.extend(influence.is_chosen().then(|| edge.clone()));
                graph.candidates.push(edge);
            } else if influence.is_chosen() {
                driven_by_time
                    .push(TimeEffect { effect: law.effect.clone(), score: influence.bits });
            }
        }
    }
    let mut outcome = Outcome::new(method, Graph { variables, ..graph }, Fitted::Laws(laws));
    outcome.driven_by_time = driven_by_time;
    outcome
}

/// Says how many rows are lost to gaps, if any are.
fn gap_warning(series: &Series, discovery: &Discovery) -> Option<Warning> {
    let (unused, rows) = (discovery.unused_rows(), series.rows());
    let message = format!(
        "{unused} of the {rows} rows are not used, as some variable has a gap there or has not yet \
         started. To use them, leave out the columns with most empty cells."
    );
    (unused > 0).then(|| Warning::new("unused-rows", message))
}
