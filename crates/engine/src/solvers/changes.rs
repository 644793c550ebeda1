//! A search for changes as a plan: the tasks of the graph, whose laws are then tried in every row.

use crate::schema::{Data, Fitted, Job, Method, Outcome};
use causeway_analysis::studies::Watch;
use causeway_analysis::studies::changes::Changes;
use causeway_analysis::studies::windows::Track;
use causeway_cadyt::{Dynamics, Replay};
use causeway_core::Graph;
use causeway_core::digits::count;

use crate::dataset::{Dataset, Known};
use crate::error::Error;
use crate::solver::{Prepared, Solver};
use crate::task::{Piece, Single, Starting, TaskResult};

pub struct ChangesSolver {
    pub watch: Watch,
    /// The job of the normal period, or else of all rows.
    pub normal: Prepared,
}

/// The `job` of a normal period in which too little moves for a graph. Its result has none.
pub fn still(job: Job) -> Result<Prepared, Error> {
    let Data::Recording(series) = job.data else { return Err(Error::Unsupported) };
    let data = Dataset { series, known: Known::Nothing, warnings: vec![], notes: vec![] };
    Ok(Prepared::of(data, job.method.clone(), Still(job.method)))
}

struct Still(Method);

impl Solver for Still {
    fn start(&self, _: usize) -> Starting<'_> {
        self.started()
    }
}

impl Single for &Still {
    async fn run(&self, _: &dyn Fn(f64)) -> Result<TaskResult, Error> {
        let mut outcome = Outcome::new(self.0.clone(), Graph::default(), Fitted::Nothing);
        outcome
            .summary
            .push("Too little moves in the normal period to tell what drives what.".to_owned());
        Ok(TaskResult::Whole(Box::new(outcome)))
    }
}

impl Solver for ChangesSolver {
    fn tasks(&self) -> usize {
        self.normal.solver.tasks()
    }

    fn start(&self, task: usize) -> Starting<'_> {
        self.normal.solver.start(task)
    }

    fn replays(&self, dynamics: &Dynamics) -> Vec<Replay> {
        self.normal.solver.replays(dynamics)
    }

    fn assemble(&self, data: &Dataset, pieces: &[&Piece]) -> Option<Outcome> {
        let mut outcome = self.normal.assemble(pieces);
        if pieces.len() == self.tasks() {
            let equations = outcome.equations(&data.series);
            outcome.changes = Changes::find(&equations, self.watch).ok();
            outcome.tracks = Track::all(&equations);
            let answer = outcome.changes.iter().flat_map(|it| it.summary.iter().take(2).cloned());
            outcome.summary.splice(0..0, answer);
            let rows = count(self.normal.data.series.rows(), "row");
            let note = format!("The graph and its laws are of the normal period alone: {rows}.");
            outcome.summary.extend(self.watch.normal_until.map(|_| note));
        }
        Some(outcome)
    }
}
