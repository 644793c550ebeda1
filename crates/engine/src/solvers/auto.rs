//! `auto` as a plan: a task for each variable.

use crate::schema::{Fitted, Method, Outcome};
use causeway_analysis::response::{Check, Transfer};
use causeway_cadyt::Replay;
use causeway_core::Knowledge;
use causeway_discover::{Discovery, Laws, Verdict};
use causeway_law::transfer::Outline;

use crate::checks::check_for_auto;
use crate::dataset::Dataset;
use crate::error::Error;
use crate::holdout::Holdout;
use crate::solver::Solver;
use crate::task::{Piece, Single, Starting, TaskResult};

pub struct AutoSolver {
    method: Method,
    variables: usize,
    discovery: Discovery,
}

impl AutoSolver {
    pub fn new(data: &mut Dataset, method: &Method, knowledge: &Knowledge) -> Result<Self, Error> {
        let &Method::Auto(settings) = method else { return Err(Error::Unsupported) };
        let discovery = Discovery::new(&data.series, settings, knowledge)?;
        let variables = data.series.variables.len();
        if knowledge.inputs.len() == variables {
            return Err(Error::OnlyInputs);
        }
        data.warnings.extend(check_for_auto(&data.series));
        Ok(Self { method: method.clone(), variables, discovery })
    }

    /// The difference equations, unless the differential ones are to be run, and the check of
    /// whichever is. Where inputs drive a system, the better free run decides.
    fn model(
        &self,
        holdout: &Holdout,
        laws: &mut Laws,
        outlines: Vec<Outline>,
    ) -> (Option<Transfer>, Option<Check>) {
        let of_rates = laws.dynamics.as_mut().map(|dynamics| holdout.rates(dynamics));
        if of_rates.is_some() && outlines.len() == self.variables {
            return (None, of_rates.flatten());
        }
        let (transfer, check) = holdout.transfer(outlines, self.discovery.turns());
        match of_rates.flatten() {
            Some(of_rates)
                if check.as_ref().is_none_or(|it| it.mean_fit() < of_rates.mean_fit()) =>
            {
                (None, Some(of_rates))
            }
            _ => (Some(transfer), check),
        }
    }
}

impl Solver for AutoSolver {
    fn tasks(&self) -> usize {
        self.variables
    }

    fn start(&self, column: usize) -> Starting<'_> {
        ContestTask { discovery: &self.discovery, column }.started()
    }

    fn replays(&self, outcome: &Outcome) -> Vec<Replay> {
        let laws = outcome.dynamics().into_iter().flat_map(|dynamics| &dynamics.laws);
        laws.filter_map(|law| self.discovery.replay(law)).collect()
    }

    fn assemble(&self, _: &Dataset, pieces: &[&Piece]) -> Option<Outcome> {
        let contests = pieces.iter().filter_map(|piece| match &piece.result {
            TaskResult::Contest(contest) => Some(&**contest),
            _ => None,
        });
        let Verdict { graph, findings, drivers, summary, notes, mut laws, outlines, .. } =
            self.discovery.verdict(contests.collect());
        let is_whole = pieces.len() == self.variables;
        let holdout = is_whole.then(|| Holdout::new(self.discovery.series(), &findings)).flatten();
        let (transfer, check) =
            holdout.map(|it| self.model(&it, &mut laws, outlines)).unwrap_or_default();
        let mut outcome = Outcome::new(self.method.clone(), graph, Fitted::Laws(Box::new(laws)));
        (outcome.findings, outcome.drivers) = (findings, drivers);
        (outcome.transfer, outcome.check) = (transfer, check);
        if is_whole {
            (outcome.summary, outcome.notes) = (summary, notes);
        }
        Some(outcome)
    }
}

struct ContestTask<'a> {
    discovery: &'a Discovery,
    column: usize,
}

impl Single for ContestTask<'_> {
    async fn run(&self, progress: &dyn Fn(f64)) -> Result<TaskResult, Error> {
        Ok(TaskResult::Contest(Box::new(self.discovery.contest(self.column, progress))))
    }
}
