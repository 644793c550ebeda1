//! iCReN as a plan: a task for each restart.

use std::sync::Arc;

use crate::schema::{Fitted, Method, Outcome};
use causeway_core::digits::count;
use causeway_core::{Series, SeriesParts, Variable};
use causeway_factors::{Belief, Factors, Problem, Recovery, Solution, Trainer, Variant};
use futures::future::{FutureExt, LocalBoxFuture};

use crate::dataset::{Dataset, Known};
use crate::error::Error;
use crate::solver::Solver;
use crate::task::{Live, Piece, Starting, TaskResult, Work};

pub struct FactorsSolver {
    problem: Arc<Problem>,
    /// With everything settled that was left open.
    method: Method,
}

impl FactorsSolver {
    pub fn new(data: &mut Dataset, method: &Method) -> Result<Self, Error> {
        let series = data.without_copies();
        let problem = match method {
            Method::IcrenT(settings) => Problem::new(&series, Variant::T, settings)?,
            Method::IcrenG(settings) => Problem::new(&series, Variant::G, settings)?,
            Method::IcrenRegimes(settings) => Problem::of_regimes(&series, settings)?,
            _ => return Err(Error::Unsupported),
        };
        let mut method = method.clone();
        match &mut method {
            Method::IcrenT(settings) | Method::IcrenG(settings) => *settings = problem.settings(),
            Method::IcrenRegimes(settings) => settings.latent_dim = problem.settings().latent_dim,
            _ => {}
        }
        data.warnings.extend_from_slice(problem.warnings());
        Ok(Self { problem: Arc::new(problem), method })
    }
}

impl Solver for FactorsSolver {
    fn tasks(&self) -> usize {
        self.problem.settings().restarts
    }

    fn start(&self, restart: usize) -> Starting<'_> {
        async move { Ok(Box::new(Trainer::new(self.problem.clone(), restart).await?) as _) }
            .boxed_local()
    }

    fn assemble(&self, data: &Dataset, pieces: &[&Piece]) -> Option<Outcome> {
        let restarts = pieces.iter().map(|piece| match &piece.result {
            TaskResult::Restart(restart) => Some(restart.clone()),
            _ => None,
        });
        let mut solution = Solution::new(&self.problem, restarts.collect::<Option<_>>()?);
        let recovery = match &data.known {
            Known::Factors(factors, truth) => {
                Some(Recovery::new(&solution.factors, &solution.graph, factors, truth))
            }
            _ => None,
        };
        let warnings = solution.warnings.split_off(self.problem.warnings().len());
        let summary = summary(&solution.model);
        let mut outcome = Outcome::new(
            self.method.clone(),
            solution.graph,
            Fitted::Factors(Box::new(solution.model)),
        );
        (outcome.summary, outcome.warnings, outcome.recovery) = (summary, warnings, recovery);
        Some(outcome)
    }
}

fn summary(Factors { rulings, regimes, .. }: &Factors) -> Vec<String> {
    let Some(rulings) = rulings else { return vec![] };
    let claim = match rulings.overall.answer {
        Belief::Yes => "Yes, the hidden factors are identified.",
        Belief::No => "No, these conditions identify no hidden factors.",
        _ => "It is too uncertain to tell whether the hidden factors are identified.",
    };
    let regimes = regimes.as_ref().map(|it| {
        let (regimes, changes) = (count(it.count, "regime"), count(it.spells.len() - 1, "change"));
        format!("The conditions were inferred: {regimes}, with {changes} between them.")
    });
    [claim.to_owned(), rulings.overall.sentence()].into_iter().chain(regimes).collect()
}

impl Work for Trainer {
    fn advance<'a>(
        &'a mut self,
        progress: &'a dyn Fn(f64),
    ) -> LocalBoxFuture<'a, Result<Option<TaskResult>, Error>> {
        async {
            let restart = Trainer::advance(self).await?;
            progress(self.progress().done);
            Ok(restart.map(TaskResult::Restart))
        }
        .boxed_local()
    }

    fn stop(&mut self) {
        Trainer::stop(self);
    }

    fn live(&self, truth: Option<&[Variable]>) -> Option<Live> {
        Some(Live { progress: self.progress(), view: self.view(truth) })
    }
}

/// `recording`, with the factors of `outcome` in place of its variables, and any regimes for its labels.
pub fn series(recording: &Series, outcome: &Outcome) -> Option<Series> {
    let (variables, regimes) = match &outcome.model {
        Fitted::Factors(it) => (it.network.encode(recording)?, it.regimes.as_ref()),
        _ => (outcome.encoding.as_ref()?.encode(recording)?, None),
    };
    let SeriesParts { clock, time, runs, labels, input_rows, .. } = &**recording;
    let regimes = regimes.and_then(|it| it.labels(recording.rows()));
    let parts = SeriesParts {
        clock: *clock,
        time_unit: recording.time_unit,
        time: time.clone(),
        variables,
        runs: runs.clone(),
        labels: regimes.or_else(|| labels.clone()),
        words: Default::default(),
        input_rows: input_rows.clone(),
        offsets: recording.offsets.clone(),
    };
    Series::new(parts).ok()
}
