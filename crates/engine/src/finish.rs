//! A whole job in one call, for programs with threads and a clock.

use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, PoisonError};
use std::time::Instant;

use crate::schema::Outcome;
#[cfg(feature = "parallel")]
use rayon::prelude::*;

use crate::{Error, Piece, Plan};

/// What a cancelled task unwinds with, so that no method's loops need know of cancelling.
struct Cancelled;

impl Plan {
    /// Runs every task, on rayon's pool with the `parallel` feature, and tells `progress` the share done.
    pub fn finish(&self, progress: &(dyn Fn(f64) + Sync)) -> Result<Outcome, Error> {
        self.finish_unless(&AtomicBool::new(false), progress)
    }

    /// As [`Self::finish`], but gives [`Error::Cancelled`] once any thread has set `cancelled`. Each
    /// task stops when it next reports progress; in a build with `panic = "abort"`, when it ends.
    pub fn finish_unless(
        &self,
        cancelled: &AtomicBool,
        progress: &(dyn Fn(f64) + Sync),
    ) -> Result<Outcome, Error> {
        let start = Instant::now();
        let is_cancelled = || cancelled.load(Ordering::Relaxed);
        let shares = Mutex::new(vec![0.0; self.tasks()]);
        let report = |task: usize, share: f64| {
            let mut shares = shares.lock().unwrap_or_else(PoisonError::into_inner);
            shares[task] = share;
            progress(shares.iter().sum::<f64>() / shares.len() as f64);
        };
        let run = |task| {
            if is_cancelled() {
                return Err(Error::Cancelled);
            }
            let piece = self.run_timed(task, &|share| {
                report(task, share);
                if cfg!(panic = "unwind") && is_cancelled() {
                    panic::resume_unwind(Box::new(Cancelled));
                }
            });
            piece.inspect(|_| report(task, 1.0))
        };

        let tasks = 0..self.tasks();
        #[cfg(feature = "parallel")]
        let tasks = tasks.into_par_iter().with_max_len(1);
        let pieces: Vec<Piece> = tasks.map(run).collect::<Result<_, _>>()?;

        let mut outcome = self.assemble(&pieces);
        outcome.seconds = start.elapsed().as_secs_f64();
        Ok(outcome)
    }

    /// A task changes nothing in its plan but caches, so unwinding leaves the plan fit to run again.
    fn run_timed(&self, task: usize, progress: &dyn Fn(f64)) -> Result<Piece, Error> {
        let start = Instant::now();
        match panic::catch_unwind(AssertUnwindSafe(|| self.run(task, progress))) {
            Ok(piece) => Ok(Piece { seconds: start.elapsed().as_secs_f64(), ..piece? }),
            Err(payload) if payload.is::<Cancelled>() => Err(Error::Cancelled),
            Err(payload) => panic::resume_unwind(payload),
        }
    }
}
