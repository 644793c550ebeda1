//! Sharing a job's tasks out among workers.

use std::cell::RefCell;

use causeway_cadyt::Replay;
use causeway_engine::Live;
use causeway_schema::{Family, Fitted, Method, Outcome};
use futures::future::{try_join, try_join_all};

use super::board::Board;
use super::{Encoded, Failure, Overview, Question, Reply, Request, Steering, Worker, now};

/// Each worker holds its own copy of the data, so more than this many cost more than they give.
const MAX_WORKERS: usize = 8;

/// A worker's program, which is downloaded when it is first used.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
#[expect(missing_docs, reason = "each is a folder of `src`, and is described there")]
pub enum Binary {
    Files,
    Dynamics,
    Lagged,
    Training,
    Neural,
}

impl Binary {
    fn of(method: &Method) -> Self {
        match method.family() {
            Family::Dynamics => Self::Dynamics,
            Family::Lagged => Self::Lagged,
            Family::Factors => Self::Training,
            _ => Self::Neural,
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
    /// The final outcome's equations against the data.
    Replays(Vec<Replay>),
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
    idle: RefCell<Vec<(Binary, Worker)>>,
}

impl Pool {
    /// A pool for a machine with this many cores.
    pub fn new(cores: usize) -> Self {
        Self { size: cores.clamp(1, MAX_WORKERS), idle: RefCell::default() }
    }

    /// A worker that is the caller's to keep.
    pub async fn take(&self, binary: Binary) -> Result<Worker, Failure> {
        let waiting = self.idle.borrow().iter().position(|(its, _)| *its == binary);
        match waiting {
            Some(index) => Ok(self.idle.borrow_mut().swap_remove(index).1),
            None => Worker::of(binary).await,
        }
    }

    /// Puts one request to a worker.
    pub async fn ask(&self, binary: Binary, request: Request) -> Result<Reply, Failure> {
        let mut worker = self.take(binary).await?;
        let reply = worker.ask(request).await?;
        self.keep(binary, [worker]);
        Ok(reply)
    }

    fn keep(&self, binary: Binary, workers: impl IntoIterator<Item = Worker>) {
        self.idle.borrow_mut().extend(workers.into_iter().map(|worker| (binary, worker)));
    }

    /// Reports what a fit would of a job whose `outcome` is known already.
    pub async fn revisit(
        &self,
        question: &Question,
        outcome: &Outcome,
        report: &dyn Fn(Event),
    ) -> Result<(), Failure> {
        let binary = Binary::of(&question.method);
        let mut worker = self.take(binary).await?;
        report(Event::Planned(plan(&mut worker, question).await?));
        explain(&mut worker, outcome, report).await?;
        self.keep(binary, [worker]);
        Ok(())
    }

    /// Runs a job. Dropping the future cancels it, by ending its workers.
    pub async fn fit(
        &self,
        question: &Question,
        steering: &Steering,
        report: &dyn Fn(Event),
    ) -> Result<(Outcome, Cost), Failure> {
        self.fit_on(self.size, question, steering, report).await
    }

    /// Runs many jobs, each on one worker, and tells `done` each one's index and outcome.
    pub async fn fit_each(
        &self,
        questions: &[Question],
        done: &dyn Fn(usize, Outcome),
    ) -> Result<(), Failure> {
        let waiting = RefCell::new(questions.iter().enumerate());
        let next = || waiting.borrow_mut().next();
        let lane = async |_| {
            while let Some((index, question)) = next() {
                done(index, self.fit_on(1, question, &Steering::default(), &|_| ()).await?.0);
            }
            Ok(())
        };
        try_join_all((0..self.size).map(lane)).await.map(drop)
    }

    async fn fit_on(
        &self,
        most_workers: usize,
        question: &Question,
        steering: &Steering,
        report: &dyn Fn(Event),
    ) -> Result<(Outcome, Cost), Failure> {
        let binary = Binary::of(&question.method);
        let mut first = self.take(binary).await?;
        let started = now();
        let overview = plan(&mut first, question).await?;
        let workers = most_workers.min(overview.tasks);
        let board = Board::new(overview.tasks, started, steering, report);
        report(Event::Planned(overview));

        let helper = async |_| {
            let mut worker = self.take(binary).await?;
            plan(&mut worker, question).await?;
            board.work(worker).await
        };
        let (mut first, others) =
            try_join(board.work(first), try_join_all((1..workers).map(helper))).await?;
        let (outcome, worker_bytes) = board.finish();
        explain(&mut first, &outcome, report).await?;
        self.keep(binary, others.into_iter().chain([first]));
        Ok((outcome, Cost { workers, worker_bytes }))
    }
}

async fn plan(worker: &mut Worker, question: &Question) -> Result<Overview, Failure> {
    match worker.ask(Request::Plan(question.clone())).await? {
        Reply::Planned(overview) => Ok(*overview),
        _ => Err(Failure::Mismatch),
    }
}

/// Reports what `outcome` makes of the worker's rows, if it is of a kind that makes anything.
async fn explain(
    worker: &mut Worker,
    outcome: &Outcome,
    report: &dyn Fn(Event),
) -> Result<(), Failure> {
    let request = match outcome.model {
        Fitted::Factors(_) => Request::Encode,
        Fitted::Dynamics(_) => Request::Replay,
        _ => return Ok(()),
    };
    report(match worker.ask(request(Box::new(outcome.clone()))).await? {
        Reply::Factors(factors) => Event::Factors(factors),
        Reply::Replays(replays) => Event::Replays(replays),
        _ => return Err(Failure::Mismatch),
    });
    Ok(())
}
