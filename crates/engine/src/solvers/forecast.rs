//! A forecast, in which the laws that `auto` finds take part.

use crate::schema::{Data, Fitted, Job, Method, Outcome};
use causeway_analysis::forecast::{Experiment, Recipe};
use causeway_analysis::response::ScenarioError;
use causeway_core::Graph;
use causeway_factors::learning::TrainFn;

use crate::dataset::Dataset;
use crate::error::Error;
use crate::solver::{Prepare, Solver};
use crate::task::{Single, Starting, TaskResult};

/// The share of the work that finding the laws takes.
const LAWS: f64 = 0.3;

pub struct ForecastSolver {
    experiment: Experiment,
    train: TrainFn,
    /// What finds the laws, if this program holds it. Otherwise they may be `provided`.
    auto: Option<Prepare>,
    provided: Option<Outcome>,
}

impl ForecastSolver {
    pub fn new(
        data: &mut Dataset,
        method: &Method,
        train: TrainFn,
        auto: Option<Prepare>,
    ) -> Result<Self, Error> {
        let Method::Forecast(settings) = method else { return Err(Error::Unsupported) };
        if settings.recipe == Recipe::General {
            data.screen();
        }
        let experiment = Experiment::new(&data.series, settings)?;
        data.warnings.extend(experiment.warnings());
        Ok(Self { experiment, train, auto, provided: None })
    }

    fn job_of_laws(&self) -> Option<Job> {
        let mut settings = causeway_discover::Settings::default();
        settings.lags = self.experiment.settings().history;
        Some(Job::new(Data::Recording(self.experiment.rows_for_laws()?), Method::Auto(settings)))
    }

    /// Rows that `auto` refuses can still be forecast by the others.
    async fn find_laws(&self, progress: &dyn Fn(f64)) -> Option<Outcome> {
        self.auto?(self.job_of_laws()?).ok()?.run(progress).await.ok()
    }
}

impl Solver for ForecastSolver {
    fn prerequisite(&self) -> Option<Job> {
        self.auto.is_none().then(|| self.job_of_laws())?
    }

    fn provide(&mut self, laws: Outcome) {
        self.provided = Some(laws);
    }

    fn start(&self, _: usize) -> Starting<'_> {
        self.started()
    }
}

impl Single for &ForecastSolver {
    async fn run(&self, progress: &dyn Fn(f64)) -> Result<TaskResult, Error> {
        let experiment = &self.experiment;
        let found = self.find_laws(&|done| progress(LAWS * done)).await;
        let before = if found.is_some() { LAWS } else { 0.0 };
        let learning = |done| progress(before + (1.0 - before) * done);
        let learned = experiment.learn(self.train, &learning).await?;
        let with_laws = found.as_ref().or(self.provided.as_ref()).and_then(|laws| {
            laws.with_system(|it| Ok::<_, ScenarioError>(experiment.conclude(&learned, Some(it))))
                .ok()
        });
        let (forecast, notes) = with_laws.unwrap_or_else(|| experiment.conclude(&learned, None));
        let method = Method::Forecast(experiment.settings().clone());
        let mut outcome =
            Outcome::new(method, Graph::default(), Fitted::Forecast(Box::new(forecast)));
        outcome.notes = notes;
        Ok(TaskResult::Whole(Box::new(outcome)))
    }
}
