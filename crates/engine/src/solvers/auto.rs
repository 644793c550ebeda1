//! `auto` as a plan: a task for each variable.

use crate::schema::{Fitted, Method, Outcome};
use causeway_cadyt::{Dynamics, Replay};
use causeway_core::Knowledge;
use causeway_discover::{Discovery, Verdict};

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
}

impl Solver for AutoSolver {
    fn tasks(&self) -> usize {
        self.variables
    }

    fn start(&self, column: usize) -> Starting<'_> {
        ContestTask { discovery: &self.discovery, column }.started()
    }

    fn replays(&self, dynamics: &Dynamics) -> Vec<Replay> {
        dynamics.laws.iter().filter_map(|law| self.discovery.replay(law)).collect()
    }

    fn assemble(&self, _: &Dataset, pieces: &[&Piece]) -> Option<Outcome> {
        let contests = pieces.iter().filter_map(|piece| match &piece.result {
            TaskResult::Contest(contest) => Some(&**contest),
            _ => None,
        });
        let holdout = Holdout::new(self.discovery.series())?;
        let Verdict {
            graph, findings, drivers, summary, notes, mut laws, mut model, early, ..
        } = self.discovery.verdict(contests.collect(), holdout.early);
        let is_whole = pieces.len() == self.variables;
        let mut check = model.as_mut().and_then(|it| holdout.laws(it, early.as_ref(), &findings));
        // Where inputs drive a system of differential equations, the better free run decides.
        let of_rates = laws.dynamics.as_mut().filter(|_| is_whole).and_then(|it| holdout.rates(it));
        if let Some(of_rates) = of_rates
            && check.as_ref().is_none_or(|it| it.mean_fit() < of_rates.mean_fit())
        {
            (model, check) = (None, Some(of_rates));
        }
        let mut outcome = Outcome::new(self.method.clone(), graph, Fitted::Laws(Box::new(laws)));
        (outcome.findings, outcome.drivers) = (findings, drivers);
        (outcome.transfer, outcome.check) = (model, check);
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
