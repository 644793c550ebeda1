//! Sharing a job's tasks out among workers.

use std::cell::RefCell;

use causeway_engine::Live;
use causeway_schema::{Fitted, Method, Outcome};
use futures::future::{try_join, try_join_all};

use super::board::Board;
use super::{Encoded, Failure, Overview, Question, Reply, Request, Steering, Worker, now};

/// Each worker holds its own copy of the data, so more than this many cost more than they give.
const MAX_WORKERS: usize = 8;

/// The methods that share a worker's binary, which is downloaded when one of them is first used.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Family {
    /// Differential equations. Its workers also read and write files.
    Dynamics,
    /// Hidden factors.
    Training,
}

impl Family {
    /// The family that runs `method`.
    pub fn of(method: &Method) -> Self {
        match method {
            Method::IcrenT(_) | Method::IcrenG(_) => Self::Training,
            _ => Self::Dynamics,
        }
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
    Partial(Box<Outcome>),
    /// A model in training.
    Live(Box<Live>),
    /// The hidden factors of the final outcome.
    Factors(Encoded),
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

    /// Puts one request to a worker that reads and writes files.
    pub async fn ask(&self, request: Request) -> Result<Reply, Failure> {
        let mut worker = self.take(Family::Dynamics).await?;
        let reply = worker.ask(request).await?;
        self.keep(Family::Dynamics, [worker]);
        Ok(reply)
    }

    fn keep(&self, family: Family, workers: impl IntoIterator<Item = Worker>) {
        self.idle.borrow_mut().extend(workers.into_iter().map(|worker| (family, worker)));
    }

    /// Reports what a fit would of a job whose `outcome` is known already.
    pub async fn revisit(
        &self,
        question: &Question,
        outcome: &Outcome,
        report: &dyn Fn(Event),
    ) -> Result<(), Failure> {
        let family = Family::of(&question.method);
        let mut worker = self.take(family).await?;
        report(Event::Planned(plan(&mut worker, question).await?));
        encode(&mut worker, outcome, report).await?;
        self.keep(family, [worker]);
        Ok(())
    }

    /// Runs a job. Dropping the future cancels it, by ending its workers.
    pub async fn fit(
        &self,
        question: &Question,
        steering: &Steering,
        report: &dyn Fn(Event),
    ) -> Result<(Outcome, Cost), Failure> {
        let family = Family::of(&question.method);
        let mut first = self.take(family).await?;
        let started = now();
        let overview = plan(&mut first, question).await?;
        let workers = self.size.min(overview.tasks);
        let board = Board::new(overview.tasks, started, steering, report);
        report(Event::Planned(overview));

        let helper = async |_| {
            let mut worker = self.take(family).await?;
            plan(&mut worker, question).await?;
            board.work(worker).await
        };
        let (mut first, others) =
            try_join(board.work(first), try_join_all((1..workers).map(helper))).await?;
        let (outcome, worker_bytes) = board.finish();
        encode(&mut first, &outcome, report).await?;
        self.keep(family, others.into_iter().chain([first]));
        Ok((outcome, Cost { workers, worker_bytes }))
    }
}

async fn plan(worker: &mut Worker, question: &Question) -> Result<Overview, Failure> {
    match worker.ask(Request::Plan(question.clone())).await? {
        Reply::Planned(overview) => Ok(*overview),
        _ => Err(Failure::Mismatch),
    }
}

/// Reports the hidden factors of `outcome`, if it has any.
async fn encode(
    worker: &mut Worker,
    outcome: &Outcome,
    report: &dyn Fn(Event),
) -> Result<(), Failure> {
    if let Fitted::Factors(_) = outcome.model {
        let Reply::Factors(factors) =
            worker.ask(Request::Encode(Box::new(outcome.clone()))).await?
        else {
            return Err(Failure::Mismatch);
        };
        report(Event::Factors(factors));
    }
    Ok(())
}
