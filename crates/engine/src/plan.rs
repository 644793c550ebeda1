//! A job, checked and cut into independent tasks.

use causeway_cadyt::Replay;
use causeway_core::{Series, Truth, Warning};
use causeway_learning::Teacher;
use causeway_schema::{Family, Job, Outcome};

use crate::dataset::{Dataset, Known};
use crate::dynamics::Dynamics;
use crate::factors::{self, Training};
use crate::lags::Lagged;
use crate::networks;
use crate::task::{Part, Starting};
use crate::{Error, Piece, Task};

/// A job that is ready to run. Its tasks may run in any order, on any thread or worker, and on one
/// kind of device each gives the same piece wherever it runs.
pub struct Plan {
    data: Dataset,
    solver: Box<dyn Solver>,
}

/// A family of methods. Behind a trait object, a program links only the families that it plans.
pub(crate) trait Solver: Send + Sync {
    fn tasks(&self) -> usize {
        1
    }

    fn start(&self, task: usize) -> Starting<'_>;

    /// The outcome, with only those warnings that the fit added.
    fn assemble(&self, _: &Dataset, pieces: &[Piece]) -> Outcome {
        match pieces {
            [Piece(Part::Whole(outcome))] => (**outcome).clone(),
            _ => panic!("a method of one task has one piece"),
        }
    }

    fn replays(&self, _: &Outcome) -> Vec<Replay> {
        vec![]
    }
}

impl Plan {
    /// Loads the job's data and checks it against the method's needs.
    pub fn new(job: Job) -> Result<Self, Error> {
        match job.method.family() {
            Family::Dynamics => Self::of_dynamics(job),
            Family::Lagged => Self::of_lagged(job),
            Family::Factors => Self::of_factors(job),
            #[cfg(feature = "neural")]
            Family::Networks => Self::of_networks(job, causeway_neural::teach),
            _ => Err(Error::Unsupported),
        }
    }

    /// As [`Self::new`], for a program that is to hold no method but CaDyT.
    pub fn of_dynamics(job: Job) -> Result<Self, Error> {
        let mut data = Dataset::load(job.data)?;
        Ok(Self { solver: Box::new(Dynamics::new(&mut data, job.method, job.knowledge)?), data })
    }

    /// As [`Self::new`], for a program that is to hold no method but iCReN.
    pub fn of_factors(job: Job) -> Result<Self, Error> {
        if !job.knowledge.is_empty() {
            return Err(Error::KnowledgeOfFactors);
        }
        let mut data = Dataset::load(job.data)?;
        Ok(Self { solver: Box::new(Training::new(&mut data, &job.method)?), data })
    }

    /// As [`Self::new`], for a program that is to hold no method but the lagged ones.
    pub fn of_lagged(job: Job) -> Result<Self, Error> {
        let mut data = Dataset::load(job.data)?;
        Ok(Self { solver: Box::new(Lagged::new(&mut data, &job.method, job.knowledge)?), data })
    }

    /// As [`Self::new`], for a program that is to hold only forecasts and the autoencoders.
    pub fn of_networks(job: Job, teacher: Teacher) -> Result<Self, Error> {
        if !job.knowledge.is_empty() {
            return Err(Error::KnowledgeOfFactors);
        }
        let (data, solver) = networks::plan(job, teacher)?;
        Ok(Self { data, solver })
    }

    /// The recording as the method sees it.
    pub fn series(&self) -> &Series {
        &self.data.series
    }

    /// The true graph of what the method seeks, if the data are simulated.
    pub fn truth(&self) -> Option<&Truth> {
        match &self.data.known {
            Known::Nothing => None,
            Known::Graph(truth) | Known::Factors(_, truth) => Some(truth),
        }
    }

    /// What is known to be amiss before the fit. An outcome's warnings begin with these.
    pub fn warnings(&self) -> &[Warning] {
        &self.data.warnings
    }

    /// The number of tasks: one for each variable but the inputs in CaDyT, one for each restart in
    /// iCReN, and one in all for any other method.
    pub fn tasks(&self) -> usize {
        self.solver.tasks()
    }

    /// Starts one task.
    ///
    /// # Panics
    ///
    /// If `task` is not below [`Self::tasks`].
    pub async fn start(&self, task: usize) -> Result<Task<'_>, Error> {
        assert!(task < self.tasks(), "the plan has no task {task}");
        let truth = if let Known::Factors(factors, _) = &self.data.known {
            Some(&factors[..])
        } else {
            None
        };
        Ok(Task { work: self.solver.start(task).await?, truth })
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

    /// The outcome of this plan's `pieces`, which may be only some of them and in any order.
    ///
    /// # Panics
    ///
    /// May panic if there is no piece.
    pub fn assemble(&self, pieces: &[Piece]) -> Outcome {
        let mut outcome = self.solver.assemble(&self.data, pieces);
        outcome.warnings.splice(0..0, self.warnings().iter().cloned());
        outcome
    }

    /// Each equation of `outcome` against the recording, if it has any.
    pub fn replays(&self, outcome: &Outcome) -> Vec<Replay> {
        self.solver.replays(outcome)
    }

    /// The hidden factors `z1`, `z2`, … in each row of the recording, if `outcome` has any.
    pub fn factors(&self, outcome: &Outcome) -> Option<Series> {
        factors::series(self.series(), outcome)
    }
}
