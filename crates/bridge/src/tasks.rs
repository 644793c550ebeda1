//! The tasks of one fit, as its workers take and finish them.

use std::cell::{Cell, RefCell};

use causeway_engine::Outcome;

use crate::calls::{Assemble, Continue, Run, Turn};
use crate::{Event, Failure, Observer, Opaque, Worker, now};

/// After a partial outcome, the next waits for this many times as long as it took.
const PATIENCE: f64 = 15.0;

/// The state of one fit, which its workers share.
pub struct Tasks<'a> {
    started: f64,
    observer: Option<Observer<'a>>,
    next_task: Cell<usize>,
    /// How far each task is.
    shares: Vec<Cell<f64>>,
    pieces: RefCell<Vec<Opaque>>,
    /// How many pieces the fullest outcome so far has. Outcomes may arrive out of order.
    assembled: Cell<usize>,
    /// That outcome.
    outcome: Cell<Option<Outcome>>,
    /// When another partial one is due.
    due: Cell<f64>,
    worker_bytes: Cell<usize>,
}

impl<'a> Tasks<'a> {
    pub fn new(count: usize, started: f64, observer: Option<Observer<'a>>) -> Self {
        Self {
            started,
            observer,
            next_task: Cell::new(0),
            shares: vec![Cell::new(0.0); count],
            pieces: RefCell::default(),
            assembled: Cell::new(0),
            outcome: Cell::new(None),
            due: Cell::new(started),
            worker_bytes: Cell::new(0),
        }
    }

    /// Keeps `worker` busy until no task is left, and gives it back.
    pub async fn run_on(&self, mut worker: Worker) -> Result<Worker, Failure> {
        while let Some(task) = self.take() {
            let piece = self.run(task, &mut worker).await?;
            self.pieces.borrow_mut().push(piece);
            self.advance(task, 1.0);
            let is_last = self.next_task.get() == self.pieces.borrow().len() && self.is_all_taken();
            if is_last || self.observer.is_some() && now() >= self.due.get() {
                self.assemble(&mut worker).await?;
            }
        }
        Ok(worker)
    }

    /// Once every worker is back: the outcome, and the most memory that any of them had.
    pub fn finish(self) -> (Outcome, usize) {
        let outcome = self.outcome.into_inner().expect("the last piece is followed by an outcome");
        (outcome, self.worker_bytes.get())
    }

    fn take(&self) -> Option<usize> {
        (!self.is_all_taken()).then(|| self.next_task.replace(self.next_task.get() + 1))
    }

    /// After a stop, only the first task is still begun, as an outcome needs one piece.
    fn is_all_taken(&self) -> bool {
        let is_stopped = self.observer.is_some_and(|it| it.control.is_stopped());
        self.next_task.get() >= if is_stopped { 1 } else { self.shares.len() }
    }

    async fn run(&self, task: usize, worker: &mut Worker) -> Result<Opaque, Failure> {
        let progress = |share| self.advance(task, share);
        let mut turn = worker.call_with_progress(Run(task), &progress).await?;
        loop {
            match turn {
                Turn::Last { piece, memory_bytes } => {
                    self.worker_bytes.update(|most| most.max(memory_bytes));
                    return Ok(piece);
                }
                Turn::Live(live) => self.report(|| Event::Live(live)),
            }
            let next = match self.observer {
                Some(observer) => observer.control.next().await,
                None => Continue(false),
            };
            turn = worker.call_with_progress(next, &progress).await?;
        }
    }

    fn advance(&self, task: usize, share: f64) {
        self.shares[task].set(share);
        let done: f64 = self.shares.iter().map(Cell::get).sum();
        self.report(|| Event::Progress(done / self.shares.len() as f64));
    }

    async fn assemble(&self, worker: &mut Worker) -> Result<(), Failure> {
        let pieces = self.pieces.borrow().clone();
        let (count, asked) = (pieces.len(), now());
        let mut outcome = worker.call(Assemble(pieces)).await?;
        let paused = self.observer.map_or(0.0, |it| it.control.paused_seconds());
        outcome.seconds = now() - self.started - paused;
        self.due.set(now() + PATIENCE * (now() - asked));
        if count > self.assembled.get() {
            self.assembled.set(count);
            if count < self.shares.len() {
                self.report(|| Event::Partial(Box::new(outcome.clone())));
            }
            self.outcome.set(Some(outcome));
        }
        Ok(())
    }

    fn report(&self, event: impl FnOnce() -> Event) {
        if let Some(observer) = self.observer {
            (observer.report)(event());
        }
    }
}
