//! A job, checked and cut into independent tasks.

use causeway_cadyt::{Discovery, Law, Score};
use causeway_core::{Metrics, Series, Truth, Warning};
use causeway_schema::{Data, Job, Method, Outcome};
use serde::{Deserialize, Serialize};

use crate::{Error, checks, dynamics, screen};

/// A job that is ready to run. Its tasks may run in any order, on any thread or worker, and each
/// gives the same piece wherever it runs.
pub struct Plan {
    method: Method,
    series: Series,
    truth: Option<Truth>,
    warnings: Vec<Warning>,
    discovery: Discovery,
}

/// The result of one task, on its way to [`Plan::assemble`]. Its serialised form is not stable.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Piece(Law);

impl Plan {
    /// Loads the job's data and checks it against the method's needs.
    pub fn new(job: Job) -> Result<Self, Error> {
        let (mut series, truth) = match job.data {
            Data::Simulation(simulation) => {
                simulation.run().map(|(series, truth)| (series, Some(truth)))?
            }
            Data::Recording(series) => (series, None),
            _ => return Err(Error::Unsupported),
        };
        let mut warnings = screen::screen(&mut series)?;
        let discovery = match job.method {
            Method::Cadyt(settings) => Discovery::new(&series, Score::Fast, settings)?,
            Method::CadytPaper(settings) => Discovery::new(&series, Score::Paper, settings)?,
            _ => return Err(Error::Unsupported),
        };
        warnings.extend(dynamics::gap_warning(&series, &discovery));
        warnings.extend(checks::warnings(&series));
        Ok(Self { method: job.method, series, truth, warnings, discovery })
    }

    /// The recording as the method sees it.
    pub fn series(&self) -> &Series {
        &self.series
    }

    /// The true graph, if the data are simulated.
    pub fn truth(&self) -> Option<&Truth> {
        self.truth.as_ref()
    }

    /// What is known to be amiss before the fit.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }

    /// The number of tasks.
    pub fn tasks(&self) -> usize {
        self.series.variables.len()
    }

    /// Runs one task, and tells `progress` the share of it that is done.
    ///
    /// # Panics
    ///
    /// If `task` is not below [`Self::tasks`].
    pub fn run(&self, task: usize, progress: &dyn Fn(f64)) -> Result<Piece, Error> {
        Ok(Piece(self.discovery.law(task, progress)))
    }

    /// The outcome of `pieces`, which may be only some of them and in any order.
    pub fn assemble(&self, pieces: &[Piece]) -> Outcome {
        let laws = pieces.iter().map(|Piece(law)| law.clone()).collect();
        let mut outcome = dynamics::outcome(self.method.clone(), self.series.names(), laws);
        outcome.warnings.clone_from(&self.warnings);
        outcome.metrics = self.truth.as_ref().map(|truth| Metrics::new(&outcome.graph, truth));
        outcome
    }
}
