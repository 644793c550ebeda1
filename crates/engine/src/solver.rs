//! What a family of methods supplies, and what the engine does around any of them.

use crate::schema::{Data, Fitted, Job, Method, Outcome, Sample};
use causeway_analysis::studies::Study;
use causeway_cadyt::{Dynamics, Replay};
use causeway_core::prepare::Step;
use causeway_core::{Graph, Knowledge, Metrics, Series, WarningKind};

use crate::dataset::{Dataset, Known, silence};
use crate::error::Error;
use crate::task::{Piece, Starting, Task, TaskResult};

/// A family of methods. Behind a trait object, a program links only the families that it plans.
pub trait Solver: Send + Sync {
    fn tasks(&self) -> usize {
        1
    }

    /// A job of another family whose outcome its tasks can use.
    fn prerequisite(&self) -> Option<Job> {
        None
    }

    /// Takes that outcome.
    fn provide(&mut self, _: Outcome) {}

    fn start(&self, task: usize) -> Starting<'_>;

    /// The graph, the model and the warnings that the fit added. `pieces` are of this solver's own
    /// tasks, in their order. There is at least one, and perhaps not all.
    fn assemble(&self, _: &Dataset, pieces: &[&Piece]) -> Option<Outcome> {
        match &pieces.first()?.result {
            TaskResult::Whole(outcome) => Some((**outcome).clone()),
            _ => None,
        }
    }

    fn replays(&self, _: &Dynamics) -> Vec<Replay> {
        vec![]
    }
}

/// A job whose data are loaded and checked against its method's needs.
pub struct Prepared {
    pub data: Dataset,
    preparation: Vec<Step>,
    pub method: Method,
    pub knowledge: Knowledge,
    pub study: Study,
    pub(crate) solver: Box<dyn Solver>,
}

/// Prepares the jobs of one family of methods.
pub type Prepare = fn(Job) -> Result<Prepared, Error>;

impl Prepared {
    /// `solver` checks the data, and adds its warnings to theirs.
    pub(crate) fn new<S: Solver + 'static>(
        Job { data, preparation, method, knowledge, study, .. }: Job,
        solver: impl FnOnce(&mut Dataset, &Method, &Knowledge) -> Result<S, Error>,
    ) -> Result<Self, Error> {
        let answer = method.description().answer;
        if !answer.is_of_columns() && !knowledge.is_empty() {
            return Err(Error::KnowledgeOfFactors);
        }
        if !study.is_graph() {
            return Err(causeway_analysis::studies::Error::Method(method.name()).into());
        }
        let mut data = Dataset::load(data, &preparation, answer)?;
        let solver = Box::new(solver(&mut data, &method, &knowledge)?);
        Ok(Self { data, preparation, method, knowledge, study, solver })
    }

    /// Of `data` that need no check, with nothing known or asked beside.
    pub(crate) fn of(data: Dataset, method: Method, solver: impl Solver + 'static) -> Self {
        let (preparation, knowledge, study) = Default::default();
        Self { data, preparation, method, knowledge, study, solver: Box::new(solver) }
    }

    /// The job of some `rows` of a recording. What is known of a variable that is still in those is left out.
    pub fn job_of(rows: Series, method: &Method, knowledge: &Knowledge) -> Job {
        let mut knowledge = knowledge.clone();
        let moves =
            |name: &str| rows.variables.iter().any(|it| it.name == name && silence(it).is_none());
        knowledge.retain(moves);
        let mut job = Job::new(Data::Recording(rows), method.clone());
        job.knowledge = knowledge;
        job
    }

    /// Runs its tasks one after another, as a part of some other plan's task.
    pub async fn run(&self, progress: &dyn Fn(f64)) -> Result<Outcome, Error> {
        let (tasks, mut pieces) = (self.solver.tasks(), vec![]);
        for number in 0..tasks {
            let work = self.solver.start(number).await?;
            let mut task = Task { work, truth: None, plan: 0, number };
            let progress = |share| progress((number as f64 + share) / tasks as f64);
            while pieces.len() == number {
                pieces.extend(task.advance(&progress).await?);
            }
        }
        Ok(self.assemble(&Vec::from_iter(&pieces)))
    }

    /// The solver's outcome, with all that every result has.
    pub fn assemble(&self, pieces: &[&Piece]) -> Outcome {
        let solved = (!pieces.is_empty()).then(|| self.solver.assemble(&self.data, pieces));
        let mut outcome = solved.flatten().unwrap_or_else(|| self.nothing());
        outcome.warnings.splice(0..0, self.data.warnings.iter().cloned());
        outcome.notes.splice(0..0, self.data.notes.iter().cloned());
        outcome.sample = Some(Sample::of(&self.data.series));
        outcome.preparation = self.preparation.clone();
        outcome.knowledge = self.knowledge.clone();
        if let Known::Graph(truth) = &self.data.known {
            outcome.metrics = Some(Metrics::new(&outcome.graph.collapsed(), truth));
        }
        outcome.end_with(&self.data.series);
        outcome.fill_findings();
        outcome
    }

    fn nothing(&self) -> Outcome {
        let mut outcome = Outcome::new(self.method.clone(), Graph::default(), Fitted::Nothing);
        let message = "No task of this job was done, so there is no result. Run its tasks first.";
        outcome.warnings.push(WarningKind::MissingPieces.saying(message));
        outcome
    }
}
