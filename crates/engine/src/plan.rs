//! A job, checked and cut into independent tasks.

use std::hash::{DefaultHasher, Hash, Hasher};

use crate::schema::{Fitted, Job, Outcome};
use causeway_cadyt::{Dynamics, Replay};
use causeway_core::{Series, SortFew, Truth, Warning, WarningKind};

use crate::dataset::Known;
use crate::error::Error;
use crate::families;
use crate::solver::{Prepare, Prepared};
use crate::solvers::factors;
use crate::task::{Piece, Task};

/// A job that is ready to run. Its tasks may run in any order, on any thread or worker, and on one
/// kind of device each gives the same piece wherever it runs.
pub struct Plan(Prepared);

impl Plan {
    /// Loads the job's data and checks it against the method's needs.
    pub fn new(job: Job) -> Result<Self, Error> {
        families::any(job).map(Self)
    }

    /// The same, for a worker that is to link only the code of one of the [`families`].
    #[doc(hidden)]
    pub fn with(job: Job, family: Prepare) -> Result<Self, Error> {
        family(job).map(Self)
    }

    /// The recording as the method sees it.
    pub fn series(&self) -> &Series {
        &self.0.data.series
    }

    /// The true graph of what the method seeks, if the data are simulated.
    pub fn truth(&self) -> Option<&Truth> {
        match &self.0.data.known {
            Known::Nothing => None,
            Known::Graph(truth) | Known::Factors(_, truth) => Some(truth),
        }
    }

    /// What is known to be amiss before the fit. An outcome's warnings begin with these.
    pub fn warnings(&self) -> &[Warning] {
        &self.0.data.warnings
    }

    /// The number of tasks: one for each variable in `auto`, and but for the inputs in CaDyT, one for each restart in
    /// iCReN, those of all its methods in a comparison, and one in all for any other method. Each group adds one.
    pub fn tasks(&self) -> usize {
        self.0.solver.tasks()
    }

    /// A job that this program does not hold the method of, and whose outcome makes this plan's
    /// better. A plan from [`Self::new`] has none.
    #[doc(hidden)]
    pub fn prerequisite(&self) -> Option<Job> {
        self.0.solver.prerequisite()
    }

    /// Takes the outcome of that job, before any task starts.
    #[doc(hidden)]
    pub fn provide(&mut self, outcome: Outcome) {
        self.0.solver.provide(outcome);
    }

    /// Starts the task of this `number`, which is below [`Self::tasks`].
    pub async fn start(&self, number: usize) -> Result<Task<'_>, Error> {
        if number >= self.tasks() {
            return Err(Error::NoSuchTask { number, tasks: self.tasks() });
        }
        let truth = match &self.0.data.known {
            Known::Factors(factors, _) => Some(&factors[..]),
            Known::Graph(_) | Known::Nothing => None,
        };
        Ok(Task { work: self.0.solver.start(number).await?, truth, plan: self.mark(), number })
    }

    /// Runs one task to its end, and tells `progress` the share of it that is done. It blocks, so in
    /// a browser a task that may use the GPU needs [`Self::start`].
    pub fn run(&self, task: usize, progress: &dyn Fn(f64)) -> Result<Piece, Error> {
        futures::executor::block_on(async {
            let mut task = self.start(task).await?;
            loop {
                if let Some(piece) = task.advance(progress).await? {
                    return Ok(piece);
                }
            }
        })
    }

    /// The outcome of this plan's `pieces`, which may be only some of them and in any order. A piece
    /// of another job is left out with a warning, and with none left the model is
    /// [`Fitted::Nothing`].
    pub fn assemble(&self, pieces: &[Piece]) -> Outcome {
        let mark = self.mark();
        let (mut own, foreign): (Vec<_>, Vec<_>) = pieces.iter().partition(|it| it.plan == mark);
        own.sort_few_by_key(|piece| piece.task);
        own.dedup_by_key(|piece| piece.task);
        let mut outcome = self.0.assemble(&own);
        if !foreign.is_empty() {
            let message =
                "Some pieces are of another job, and were left out. Run those tasks again.";
            outcome.warnings.push(WarningKind::MissingPieces.saying(message));
        }
        outcome
    }

    /// Each of an outcome's equations against the recording.
    pub fn replays(&self, dynamics: &Dynamics) -> Vec<Replay> {
        self.0.solver.replays(dynamics)
    }

    /// The hidden factors `z1`, `z2`, … in each row of the recording, if `outcome` has any.
    pub fn factors(&self, outcome: &Outcome) -> Option<Series> {
        factors::series(self.series(), outcome)
    }

    /// The same as a recording for `auto`, in which each is named by the columns that it moves most.
    pub fn named_factors(&self, outcome: &Outcome) -> Option<Series> {
        let mut parts = self.factors(outcome)?.into_parts();
        if let Fitted::Factors(model) = &outcome.model {
            for (i, factor) in parts.variables.iter_mut().enumerate() {
                factor.name = model.title(i, &factor.name);
            }
        }
        Series::new(parts).ok()
    }

    /// Tells this job's pieces from another's. It is short enough for a JavaScript number.
    fn mark(&self) -> u32 {
        let (method, mut hasher) = (&self.0.method, DefaultHasher::new());
        (method.name(), self.tasks() as u64, format!("{:?}", self.0.study)).hash(&mut hasher);
        for setting in method.description().settings {
            method.get(setting.key).map(|value| value.to_string()).hash(&mut hasher);
        }
        for variable in &self.series().variables {
            (&variable.name, variable.present().count() as u64).hash(&mut hasher);
        }
        hasher.finish() as u32
    }
}
