//! A recording, made ready for one method.

use causeway_core::{Knowledge, Series, Warning};

use crate::estimator::Estimator;
use crate::prior::Prior;
use crate::table::{self, Table};
use crate::{Error, Solution, fdr, longer, order, sparse};

/// A recording that is ready for one method.
pub struct Discovery {
    table: Table,
    method: Box<dyn Estimator>,
    lags: usize,
    /// Why so many.
    reason: String,
    prior: Prior,
    warnings: Vec<Warning>,
}

impl Discovery {
    /// Checks `series` against the method's limits, and chooses the lags if they are left open.
    pub fn new(
        series: &Series,
        method: Box<dyn Estimator>,
        knowledge: &Knowledge,
    ) -> Result<Self, Error> {
        method.check_ranges()?;
        knowledge.check(&series.names())?;
        let (variables, left_out) = sparse::screen(series, method.missing(), knowledge)?;
        let table = Table::new(series, variables)?;
        let windows = |lags| table.count_windows(method.reach(&table, lags), method.missing());
        let (lags, reason) = match method.lags() {
            Some(lags) => (lags, "as was asked".to_owned()),
            None => order::choose(&table, windows),
        };
        table.check_size(lags, windows(lags))?;
        let warnings = [
            series.unevenness(Series::GAP),
            left_out,
            table.missing_cells(method.missing()),
            table.few_windows(windows(lags)),
            table::run_levels(series),
        ];
        let warnings = warnings.into_iter().flatten().collect();
        let prior = Prior::new(knowledge, &table.names);
        Ok(Self { table, method, lags, reason, prior, warnings })
    }

    /// Which of the method's assumptions the recording seems to break.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }

    /// Runs the method, and tells `progress` the share done. A required edge that it does not find
    /// is forced in at its best lag, and the method runs again.
    pub fn run(&self, progress: &dyn Fn(f64)) -> Solution {
        let Self { table, method, lags, reason, prior, .. } = self;
        let estimate = |prior: &Prior| {
            let mut estimates = method.estimate(table, *lags, prior, progress);
            fdr::control(&mut estimates.links, method.fdr(), prior);
            estimates
        };
        let mut estimates = estimate(prior);
        if let Some(prior) = prior.forcing_what_lacks(&estimates.links) {
            estimates = estimate(&prior);
        }
        estimates.links.retain(|it| prior.reports(it.link));
        estimates.warnings.extend(longer::hint(table, *lags, prior));
        Solution::new(table, estimates, method.strength(), *lags, reason.clone())
    }
}
