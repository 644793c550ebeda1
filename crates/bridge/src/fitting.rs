//! Running jobs on the pool.

use std::cell::RefCell;

use causeway_cadyt::Replay;
use causeway_engine::{Family, Fitted, Live, Method, Outcome};
use futures::future::{try_join, try_join_all};

use crate::calls::{Describe, Encode, Prepare, Prerequisite, Provide, Replays};
use crate::tasks::Tasks;
use crate::{Binary, Control, Encoded, Failure, Overview, PackedJob, Pool, Worker, now};

/// Whoever follows a fit. Where there is none, nothing but the final outcome is computed.
#[derive(Clone, Copy)]
pub struct Observer<'a> {
    /// Pauses and stops a training.
    pub control: &'a Control,
    /// Is told all that happens.
    pub report: &'a dyn Fn(Event),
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

impl Pool {
    /// Runs a job. Dropping the future cancels it, by ending its workers. A comparison does not fit
    /// again a method whose result is `known`.
    pub async fn fit(
        &self,
        job: &PackedJob,
        known: Option<Outcome>,
        observer: Observer<'_>,
    ) -> Result<(Outcome, Cost), Failure> {
        match &job.method {
            Method::Compare(panel) => self.compare(job, panel, known, observer.report).await,
            _ => self.fit_on(self.size, job, Some(observer)).await,
        }
    }

    /// Runs many jobs, each on one worker, and tells `done` each one's index and outcome.
    pub async fn fit_each(
        &self,
        jobs: &[PackedJob],
        done: &dyn Fn(usize, Outcome),
    ) -> Result<(), Failure> {
        let waiting = RefCell::new(jobs.iter().enumerate());
        let next = || waiting.borrow_mut().next();
        let run_until_none_is_left = async |_| {
            while let Some((index, job)) = next() {
                done(index, self.fit_on(1, job, None).await?.0);
            }
            Ok(())
        };
        try_join_all((0..self.size).map(run_until_none_is_left)).await.map(drop)
    }

    /// Reports what a fit would of a job whose `outcome` is known already.
    pub async fn revisit(
        &self,
        job: &PackedJob,
        outcome: &Outcome,
        report: &dyn Fn(Event),
    ) -> Result<(), Failure> {
        let binary = Binary::of(job)?;
        let mut worker = self.take(binary).await?;
        worker.call(Prepare(job.clone())).await?;
        report(Event::Planned(worker.call(Describe()).await?));
        apply(&mut worker, outcome, report).await?;
        self.put_back(binary, [worker]);
        Ok(())
    }

    pub(crate) async fn fit_on(
        &self,
        most_workers: usize,
        job: &PackedJob,
        observer: Option<Observer<'_>>,
    ) -> Result<(Outcome, Cost), Failure> {
        let binary = Binary::of(job)?;
        let mut first = self.take(binary).await?;
        let started = now();
        let count = first.call(Prepare(job.clone())).await?;
        if let Some(observer) = observer {
            (observer.report)(Event::Planned(first.call(Describe()).await?));
        }
        if job.method.family() == Family::Networks {
            self.provide(&mut first, most_workers).await?;
        }

        let (tasks, workers) = (Tasks::new(count, started, observer), most_workers.min(count));
        let another = async |_| {
            let mut worker = self.take(binary).await?;
            worker.call(Prepare(job.clone())).await?;
            tasks.run_on(worker).await
        };
        let (mut first, others) =
            try_join(tasks.run_on(first), try_join_all((1..workers).map(another))).await?;
        let (outcome, worker_bytes) = tasks.finish();

        if let Some(observer) = observer {
            apply(&mut first, &outcome, observer.report).await?;
        }
        self.put_back(binary, others.into_iter().chain([first]));
        Ok((outcome, Cost { workers, worker_bytes }))
    }

    /// Runs the prerequisite of the job that `worker` has planned, if it has one. A job can do
    /// without one that is refused.
    async fn provide(&self, worker: &mut Worker, most_workers: usize) -> Result<(), Failure> {
        let Some(job) = worker.call(Prerequisite()).await? else { return Ok(()) };
        match Box::pin(self.fit_on(most_workers, &job, None)).await {
            Ok((outcome, _)) => worker.call(Provide(outcome)).await,
            Err(Failure::Refused(_)) => Ok(()),
            Err(failure) => Err(failure),
        }
    }
}

/// Reports what the model of `outcome` makes of the worker's rows, if it makes anything.
async fn apply(
    worker: &mut Worker,
    outcome: &Outcome,
    report: &dyn Fn(Event),
) -> Result<(), Failure> {
    if matches!(outcome.model, Fitted::Factors(_)) || outcome.encoding.is_some() {
        report(Event::Factors(worker.call(Encode(outcome.clone())).await?));
    } else if let Some(dynamics) = outcome.dynamics() {
        report(Event::Replays(worker.call(Replays(dynamics.clone())).await?));
    }
    Ok(())
}
