//! A search for changes as a plan: the tasks of the graph, whose laws are then tried in every row.

use crate::schema::Outcome;
use causeway_analysis::studies::Watch;
use causeway_analysis::studies::changes::Changes;
use causeway_analysis::studies::windows::Track;
use causeway_cadyt::Replay;
use causeway_core::digits::count;

use crate::dataset::Dataset;
use crate::solver::{Prepared, Solver};
use crate::task::{Piece, Starting};

pub struct ChangesSolver {
    pub watch: Watch,
    /// The job of the normal period, or else of all rows.
    pub normal: Prepared,
}

impl Solver for ChangesSolver {
    fn tasks(&self) -> usize {
        self.normal.solver.tasks()
    }

    fn start(&self, task: usize) -> Starting<'_> {
        self.normal.solver.start(task)
    }

    fn replays(&self, outcome: &Outcome) -> Vec<Replay> {
        self.normal.solver.replays(outcome)
    }

    fn assemble(&self, data: &Dataset, pieces: &[&Piece]) -> Option<Outcome> {
        let mut outcome = self.normal.assemble(pieces);
        if pieces.len() == self.tasks() {
            let equations = outcome.equations(&data.series);
            outcome.changes = Changes::find(&equations, self.watch).ok();
            outcome.tracks = Track::all(&equations);
            let rows = count(self.normal.data.series.rows(), "row");
            let note = format!("The graph and its laws are of the normal period alone: {rows}.");
            outcome.summary.extend(self.watch.normal_until.map(|_| note));
        }
        Some(outcome)
    }
}
