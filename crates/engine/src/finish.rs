//! A whole job in one call, for programs with threads and a clock.

use std::sync::{Mutex, PoisonError};
use std::time::Instant;

use causeway_schema::Outcome;
#[cfg(feature = "parallel")]
use rayon::prelude::*;

use crate::{Error, Piece, Plan};

impl Plan {
    /// Runs every task, on rayon's pool with the `parallel` feature, and tells `progress` the share done.
    pub fn finish(&self, progress: &(dyn Fn(f64) + Sync)) -> Result<Outcome, Error> {
        let start = Instant::now();
        let shares = Mutex::new(vec![0.0; self.tasks()]);
        let report = |task: usize, share: f64| {
            let mut shares = shares.lock().unwrap_or_else(PoisonError::into_inner);
            shares[task] = share;
            progress(shares.iter().sum::<f64>() / shares.len() as f64);
        };
        let run =
            |task| self.run(task, &|share| report(task, share)).inspect(|_| report(task, 1.0));

        let tasks = 0..self.tasks();
        #[cfg(feature = "parallel")]
        let tasks = tasks.into_par_iter().with_max_len(1);
        let pieces: Vec<Piece> = tasks.map(run).collect::<Result<_, _>>()?;

        let mut outcome = self.assemble(&pieces);
        outcome.seconds = start.elapsed().as_secs_f64();
        Ok(outcome)
    }
}
