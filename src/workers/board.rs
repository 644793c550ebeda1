//! The tasks of one fit, as its workers take and finish them.

use std::cell::{Cell, RefCell};

use causeway_schema::Outcome;

use super::{Event, Failure, Opaque, Reply, Request, Steering, Worker, now};

/// The state of one fit, which its workers share.
pub struct Board<'a> {
    started: f64,
    steering: &'a Steering,
    report: &'a dyn Fn(Event),
    next_task: Cell<usize>,
    /// How far each task is.
    shares: Vec<Cell<f64>>,
    pieces: RefCell<Vec<Opaque>>,
    /// How many pieces the fullest outcome so far has. Outcomes may arrive out of order.
    assembled: Cell<usize>,
    /// That outcome.
    outcome: Cell<Option<Outcome>>,
    worker_bytes: Cell<usize>,
}

impl<'a> Board<'a> {
    pub fn new(
        tasks: usize,
        started: f64,
        steering: &'a Steering,
        report: &'a dyn Fn(Event),
    ) -> Self {
        Self {
            started,
            steering,
            report,
            next_task: Cell::new(0),
            shares: vec![Cell::new(0.0); tasks],
            pieces: RefCell::default(),
            assembled: Cell::new(0),
            outcome: Cell::new(None),
            worker_bytes: Cell::new(0),
        }
    }

    /// Keeps `worker` busy until no task is left, and gives it back. After a stop, only the first
    /// task is still begun, as an outcome needs one piece.
    pub async fn work(&self, mut worker: Worker) -> Result<Worker, Failure> {
        while self.next_task.get() < if self.steering.is_stopped() { 1 } else { self.shares.len() }
        {
            let task = self.next_task.replace(self.next_task.get() + 1);
            let mut request = Request::Run(task);
            let (piece, memory_bytes) = loop {
                match worker.ask_watching(request, |share| self.advance(task, share)).await? {
                    Reply::Piece { piece, memory_bytes } => break (piece, memory_bytes),
                    Reply::Live(live) => (self.report)(Event::Live(live)),
                    _ => return Err(Failure::Mismatch),
                }
                request = self.steering.next().await;
            };
            self.pieces.borrow_mut().push(piece);
            self.worker_bytes.update(|most| most.max(memory_bytes));
            self.advance(task, 1.0);
            self.assemble(&mut worker).await?;
        }
        Ok(worker)
    }

    /// Once every worker is back: the outcome, and the most memory that any of them had.
    pub fn finish(self) -> (Outcome, usize) {
        (
            self.outcome.into_inner().expect("each piece is followed by an outcome"),
            self.worker_bytes.get(),
        )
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
        if count > self.assembled.get() {
            self.assembled.set(count);
            if count < self.shares.len() {
                (self.report)(Event::Partial(Box::new(outcome.clone())));
            }
            self.outcome.set(Some(outcome));
        }
        Ok(())
    }
}
