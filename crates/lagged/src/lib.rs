//! Three methods for evenly sampled series, whose causes act at the same time or some rows later.
//!
//! | Method | Finds edges by | Assumes |
//! |---|---|---|
//! | PCMCI+ | testing conditional independence | nothing of the noise; some same-time edges stay unoriented |
//! | VARLiNGAM | ordering the residuals of an autoregression | linear effects and non-Gaussian noise |
//! | DYNOTEARS | sparse least squares under a constraint against cycles | linear effects |

mod dynotears;
mod error;
mod findings;
mod link;
mod moments;
mod order;
mod pcmci;
mod prior;
mod settings;
mod table;
mod varlingam;

use causeway_core::{Knowledge, Series, Warning};

pub use error::Error;
pub use findings::{Effect, Effects, Findings};
pub use settings::{Dynotears, Method, Pcmci, Test, Varlingam};

use link::{Estimate, Link};
use prior::Prior;
use table::Table;

/// A recording that is ready for one method.
pub struct Discovery {
    table: Table,
    method: Method,
    lags: usize,
    /// Why so many.
    reason: String,
    prior: Prior,
    warnings: Vec<Warning>,
}

impl Discovery {
    /// Checks `series` against the method's limits, and chooses the lags if they are left open.
    pub fn new(series: &Series, method: Method, knowledge: &Knowledge) -> Result<Self, Error> {
        method.check()?;
        knowledge.check(&series.names())?;
        let table = Table::new(series)?;
        let (lags, reason) = match method.lags() {
            Some(lags) => (lags, "as was asked".to_owned()),
            None => order::choose(&table, method),
        };
        table.check_size(method, lags)?;
        let warnings = series
            .unevenness(table::GAP)
            .into_iter()
            .chain(table.missing_cells(method))
            .chain(table::run_levels(series))
            .collect();
        Ok(Self {
            prior: Prior::new(knowledge, &table.names),
            table,
            method,
            lags,
            reason,
            warnings,
        })
    }

    /// Which of the method's assumptions the recording seems to break.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }

    /// Runs the method, and tells `progress` the share done. A required edge that it does not find
    /// is forced in at its best lag, and the method runs again.
    pub fn run(&self, progress: &dyn Fn(f64)) -> Findings {
        let mut estimates = self.estimate(&self.prior, progress);
        if let Some(prior) = self.prior.forcing_what_lacks(&estimates) {
            estimates = self.estimate(&prior, progress);
        }
        Findings::new(self, estimates)
    }

    fn estimate(&self, prior: &Prior, progress: &dyn Fn(f64)) -> Vec<Estimate> {
        let (table, lags) = (&self.table, self.lags);
        match self.method {
            Method::Pcmci(settings) => pcmci::run(table, lags, settings, prior, progress),
            Method::Varlingam(settings) => varlingam::run(table, lags, settings, prior, progress),
            Method::Dynotears(settings) => dynotears::run(table, lags, settings, prior, progress),
        }
    }
}
