//! iCReN's baselines: one training, which can be watched, paused and stopped.

use crate::schema::{Autoencoder, Fitted, Method, Outcome};
use causeway_core::description::Settings as _;
use causeway_core::digits::count;
use causeway_core::{Series, Truth, Variable};
use causeway_factors::learning::{Encoding, Problem, Settings, TrainFn, Trained, Training};
use causeway_factors::step::BATCH;
use causeway_factors::{Backend, Recovery, View};
use futures::future::{FutureExt, LocalBoxFuture};

use crate::dataset::{Dataset, Known};
use crate::error::Error;
use crate::solver::Solver;
use crate::task::{Live, Piece, Starting, TaskResult, Work};

/// The held-out rows that a live view shows.
const SHOWN: usize = 512;

pub struct BaselineSolver {
    method: Method,
    problem: Problem,
    train: TrainFn,
}

struct BaselineWork<'a> {
    solver: &'a BaselineSolver,
    training: Training,
}

impl BaselineSolver {
    pub fn new(data: &mut Dataset, method: &Method, train: TrainFn) -> Result<Self, Error> {
        let baseline = method.baseline().ok_or(Error::Unsupported)?;
        let settings = match *method {
            Method::Idol(it) | Method::GCarl(it) | Method::Ctrlns(it) | Method::Leap(it) => it,
            Method::Ivae(it) | Method::BetaVae(it) => of_autoencoder(it, data)?,
            _ => return Err(Error::Unsupported),
        };
        let (problem, mut method) =
            (Problem::new(&data.without_copies(), baseline, settings)?, method.clone());
        if let Some(factors) = method.get("latent_dim").and(problem.settings.get("latent_dim")) {
            method.set("latent_dim", factors)?;
        }
        data.warnings.extend(problem.warnings.iter().cloned());
        if problem.spec.lags > 0 {
            data.warnings.extend(data.series.unevenness(Series::GAP));
        }
        Ok(Self { method, problem, train })
    }
}

/// β-VAE and iVAE have no setting for the number of factors. In a simulation they are told it, as
/// the paper tells every method.
fn of_autoencoder(given: Autoencoder, data: &Dataset) -> Result<Settings, Error> {
    const MOST_STEPS: usize = 1_000_000;
    given.check_ranges().map_err(causeway_factors::Error::from)?;
    let mut settings = Settings::default();
    if let Known::Factors(factors, _) = &data.known {
        settings.latent_dim = Some(factors.len());
    }
    let epoch = (data.series.rows() * 9 / 10).div_ceil(BATCH);
    settings.steps = (given.epochs * epoch).clamp(1, MOST_STEPS);
    (settings.seed, settings.backend) = (given.seed, given.backend);
    Ok(settings)
}

impl Solver for BaselineSolver {
    fn start(&self, _: usize) -> Starting<'_> {
        async {
            let training = (self.train)(self.problem.spec.clone()).await?;
            Ok(Box::new(BaselineWork { solver: self, training }) as _)
        }
        .boxed_local()
    }

    fn assemble(&self, data: &Dataset, pieces: &[&Piece]) -> Option<Outcome> {
        let TaskResult::Whole(outcome) = &pieces.first()?.result else { return None };
        let mut outcome = (**outcome).clone();
        if let Known::Factors(factors, truth) = &data.known {
            let learned = outcome.encoding.as_ref()?.encode(&data.series)?;
            outcome.recovery = Some(Recovery::new(&learned, &outcome.graph, factors, truth));
        }
        Some(outcome)
    }
}

impl BaselineWork<'_> {
    fn outcome(&self) -> Outcome {
        let (BaselineSolver { method, problem, .. }, best) = (self.solver, self.training.best());
        let encoding = Encoding::new(problem, &self.training);
        let fell_back = (problem.settings.backend == Backend::Gpu && !encoding.device.gpu)
            .then(|| format!("It was trained on the CPU. {}", encoding.device.reason));
        let model = Fitted::Baseline(Box::new(Trained { loss: best.loss }));
        let mut outcome = Outcome::new(method.clone(), problem.graph(best), model);
        outcome.encoding = Some(encoding);
        let factors = count(outcome.graph.variables.len(), "factor");
        outcome.summary = vec![
            format!("{} gives {factors}.", method.description().title),
            "It is a baseline, and does not test whether the data identify them. See whether \
             another seed finds the same ones."
                .to_owned(),
        ];
        outcome.notes = problem.notes.iter().cloned().chain(fell_back).collect();
        outcome
    }
}

impl Work for BaselineWork<'_> {
    fn advance<'a>(
        &'a mut self,
        progress: &'a dyn Fn(f64),
    ) -> LocalBoxFuture<'a, Result<Option<TaskResult>, Error>> {
        async {
            let is_done = self.training.advance().await?;
            progress(self.training.progress().done);
            Ok(is_done.then(|| TaskResult::Whole(Box::new(self.outcome()))))
        }
        .boxed_local()
    }

    fn stop(&mut self) {
        self.training.stop();
    }

    fn live(&self, truth: Option<&[Variable]>) -> Option<Live> {
        let (problem, best) = (&self.solver.problem, self.training.best());
        let rows = &problem.spec.validation;
        let rows = Vec::from_iter(rows.iter().copied().step_by(rows.len().div_ceil(SHOWN)));
        let (learned, graph) = (problem.factors(best, &rows), problem.graph(best));
        let in_rows = |Variable { name, values }: &Variable| Variable {
            name: name.clone(),
            values: rows.iter().map(|&row| values[row]).collect(),
        };
        let truth = truth.map(|factors| Vec::from_iter(factors.iter().map(in_rows)));
        let values = |factors: Vec<Variable>| factors.into_iter().map(|it| it.values).collect();
        let view = View {
            matching: (truth.as_ref())
                .map(|truth| Recovery::new(&learned, &graph, truth, &Truth::default()).matching),
            scores: problem.scores_by_lag(best),
            truth: truth.map(values).unwrap_or_default(),
            learned: values(learned),
            graph,
        };
        Some(Live { progress: self.training.progress(), view })
    }
}
