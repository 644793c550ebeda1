//! CaDyT as a plan: a task for each variable.

use crate::schema::{Fitted, Method, Outcome, TimeEffect};
use causeway_cadyt::{Discovery, Dynamics, Hint, Replay, Score};
use causeway_core::{Edge, Graph, Knowledge, Series, Warning, WarningKind};

use crate::checks::check;
use crate::dataset::Dataset;
use crate::error::Error;
use crate::holdout::Holdout;
use crate::solver::Solver;
use crate::task::{Piece, Single, Starting, TaskResult};

/// How many hints of hidden causes become warnings. The model keeps them all.
const NAMED_HINTS: usize = 3;

pub struct DynamicsSolver {
    method: Method,
    /// The variables whose laws are sought.
    targets: Vec<usize>,
    discovery: Discovery,
}

impl DynamicsSolver {
    pub fn new(data: &mut Dataset, method: &Method, knowledge: &Knowledge) -> Result<Self, Error> {
        let (score, settings) = match *method {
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
        Ok(Self { method: method.clone(), targets, discovery })
    }
}

impl Solver for DynamicsSolver {
    fn tasks(&self) -> usize {
        self.targets.len()
    }

    fn start(&self, task: usize) -> Starting<'_> {
        LawSearch { discovery: &self.discovery, target: self.targets[task] }.started()
    }

    fn replays(&self, dynamics: &Dynamics) -> Vec<Replay> {
        dynamics.laws.iter().filter_map(|law| self.discovery.replay(law)).collect()
    }

    fn assemble(&self, data: &Dataset, pieces: &[&Piece]) -> Option<Outcome> {
        let laws = pieces.iter().filter_map(|piece| match &piece.result {
            TaskResult::Law(law) => Some(law.clone()),
            _ => None,
        });
        let mut laws: Vec<_> = laws.collect();
        self.discovery.refit(&mut laws);
        let (mut dynamics, is_whole) =
            (self.discovery.dynamics(laws), pieces.len() == self.tasks());
        let check = is_whole.then(|| Holdout::new(&data.series)?.rates(&mut dynamics)).flatten();
        let mut outcome = outcome(self.method.clone(), data.series.names(), dynamics);
        outcome.check = check;
        Some(outcome)
    }
}

/// The search for one variable's law.
struct LawSearch<'a> {
    discovery: &'a Discovery,
    target: usize,
}

impl Single for LawSearch<'_> {
    async fn run(&self, progress: &dyn Fn(f64)) -> Result<TaskResult, Error> {
        Ok(TaskResult::Law(self.discovery.law(self.target, progress)))
    }
}

/// The graph that the laws make. Edges follow the order of `variables`, by effect and then by cause.
fn outcome(method: Method, variables: Vec<String>, dynamics: Dynamics) -> Outcome {
    let (mut graph, mut driven_by_time) = (Graph { variables, ..Graph::default() }, vec![]);
    for law in &dynamics.laws {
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
    let hint = |Hint { variables: [a, b], correlation, .. }: &Hint| {
        let message = format!(
            "Something unrecorded may drive both “{a}” and “{b}”: what their causes leave unexplained \
             moves together (correlation {correlation:.2}). An edge between them may stand in for it."
        );
        WarningKind::HiddenCause.saying(message)
    };
    let warnings = dynamics.hints.iter().take(NAMED_HINTS).map(hint).collect();
    let mut outcome = Outcome::new(method, graph, Fitted::Dynamics(Box::new(dynamics)));
    outcome.warnings = warnings;
    outcome.notes.push(super::NO_CLOCK.to_owned());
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
    (unused > 0).then(|| WarningKind::UnusedRows.saying(message))
}
