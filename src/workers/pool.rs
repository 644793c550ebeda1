//! Sharing a job's tasks out among workers.

use std::cell::{Cell, RefCell};

use causeway_schema::{Method, Outcome};
use futures::future::{try_join, try_join_all};

use super::{Failure, Opaque, Overview, Question, Reply, Request, Worker, now};

/// Each worker holds its own copy of the data, so more than this many cost more than they give.
const MAX_WORKERS: usize = 8;

/// The methods that share a worker's binary, which is downloaded when one of them is first used.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Family {
    /// Differential equations. Its workers also read and write files.
    Dynamics,
}

impl Family {
    /// The family that runs `method`.
    pub fn of(_method: &Method) -> Self {
        Self::Dynamics
    }
}

/// News of a fit that is under way.
#[derive(Debug)]
pub enum Event {
    /// The job was accepted.
    Planned(Overview),
    /// This share of the work is done.
    Progress(f64),
    /// The outcome of the tasks that have finished.
    Partial(Outcome),
}

/// What a fit took, beside time.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cost {
    /// How many workers shared it.
    pub workers: usize,
    /// The largest memory among them.
    pub worker_bytes: usize,
}

/// Workers that are started when needed and kept between jobs.
pub struct Pool {
    size: usize,
    idle: RefCell<Vec<(Family, Worker)>>,
}

impl Pool {
    /// A pool for a machine with this many cores.
    pub fn new(cores: usize) -> Self {
        Self { size: cores.clamp(1, MAX_WORKERS), idle: RefCell::default() }
    }

    /// A worker that is the caller's to keep.
    pub async fn take(&self, family: Family) -> Result<Worker, Failure> {
        let waiting = self.idle.borrow().iter().position(|(its, _)| *its == family);
        match waiting {
            Some(index) => Ok(self.idle.borrow_mut().swap_remove(index).1),
            None => Worker::spawn(&format!("worker.js?{family}")).await,
        }
    }

    /// Runs a job. Dropping the future cancels it, by ending its workers.
    pub async fn fit(
        &self,
        question: &Question,
        report: &dyn Fn(Event),
    ) -> Result<(Outcome, Cost), Failure> {
        let family = Family::of(&question.method);
        let mut first = self.take(family).await?;
        let started = now();
        let overview = plan(&mut first, question).await?;
        let workers = self.size.min(overview.tasks);
        let board = Board::new(overview.tasks, started, report);
        report(Event::Planned(overview));

        let helper = async |_| {
            let mut worker = self.take(family).await?;
            plan(&mut worker, question).await?;
            board.work(worker).await
        };
        let (first, others) =
            try_join(board.work(first), try_join_all((1..workers).map(helper))).await?;
        self.idle.borrow_mut().extend(others.into_iter().chain([first]).map(|it| (family, it)));
        let outcome =
            board.outcome.take().expect("the worker of the last piece assembles them all");
        Ok((outcome, Cost { workers, worker_bytes: board.worker_bytes.get() }))
    }
}

async fn plan(worker: &mut Worker, question: &Question) -> Result<Overview, Failure> {
    match worker.ask(Request::Plan(question.clone())).await? {
        Reply::Planned(overview) => Ok(*overview),
        _ => Err(Failure::Mismatch),
    }
}

/// The state of one fit, which its workers share.
struct Board<'a> {
    started: f64,
    report: &'a dyn Fn(Event),
    next_task: Cell<usize>,
    /// How far each task is.
    shares: Vec<Cell<f64>>,
    pieces: RefCell<Vec<Opaque>>,
    /// How many pieces the fullest outcome so far has. Outcomes may arrive out of order.
    assembled: Cell<usize>,
    outcome: Cell<Option<Outcome>>,
    worker_bytes: Cell<usize>,
}

impl<'a> Board<'a> {
    fn new(tasks: usize, started: f64, report: &'a dyn Fn(Event)) -> Self {
        Self {
            started,
            report,
            next_task: Cell::new(0),
            shares: vec![Cell::new(0.0); tasks],
            pieces: RefCell::default(),
            assembled: Cell::new(0),
            outcome: Cell::new(None),
            worker_bytes: Cell::new(0),
        }
    }

    /// Keeps `worker` busy until no task is left, and gives it back.
    async fn work(&self, mut worker: Worker) -> Result<Worker, Failure> {
        while self.next_task.get() < self.shares.len() {
            let task = self.next_task.replace(self.next_task.get() + 1);
            match worker.ask_watching(Request::Run(task), |share| self.advance(task, share)).await?
            {
                Reply::Piece { piece, memory_bytes } => {
                    self.pieces.borrow_mut().push(piece);
                    self.worker_bytes.update(|most| most.max(memory_bytes));
                }
                _ => return Err(Failure::Mismatch),
            }
            self.advance(task, 1.0);
            self.assemble(&mut worker).await?;
        }
        Ok(worker)
    }

    fn advance(&self, task: usize, share: f64) {
        self.shares[task].set(share);
        let done: f64 = self.shares.iter().map(Cell::get).sum();
        (self.report)(Event::Progress(done / self.shares.len() as f64));
    }

    async fn assemble(&self, worker: &mut Worker) -> Result<(), Failure> {
        let pieces = self.pieces.borrow().clone();
        let count = pieces.len();
        let mut outcome = match worker.ask(Request::Assemble(pieces)).await? {
            Reply::Outcome(outcome) => *outcome,
            _ => return Err(Failure::Mismatch),
        };
        outcome.seconds = now() - self.started;
        if count == self.shares.len() {
            self.outcome.set(Some(outcome));
        } else if count > self.assembled.get() {
            (self.report)(Event::Partial(outcome));
        }
        self.assembled.update(|most| most.max(count));
        Ok(())
    }
}
