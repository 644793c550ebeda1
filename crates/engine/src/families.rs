//! Which solver takes a job. A program links only the families that it names.

use causeway_core::Family;
use causeway_factors::learning::TrainFn;

use crate::error::Error;
use crate::schema::{Job, Method};
use crate::solver::{Prepare, Prepared};
use crate::solvers::auto::AutoSolver;
use crate::solvers::baseline::BaselineSolver;
use crate::solvers::comparison::ComparisonSolver;
use crate::solvers::dynamics::DynamicsSolver;
use crate::solvers::factors::FactorsSolver;
use crate::solvers::forecast::ForecastSolver;
use crate::solvers::lags::LaggedSolver;
use crate::studied;

pub(crate) fn any(job: Job) -> Result<Prepared, Error> {
    match job.method.family() {
        Family::Dynamics => dynamics(job),
        Family::Lagged => lagged(job),
        Family::Factors => factors(job),
        Family::Networks => {
            let train = trainer(&job.method)?;
            networks(job, train, Some(dynamics))
        }
        Family::Several => comparison(job),
        _ => Err(Error::Unsupported),
    }
}

/// `auto`, with nothing asked beside its graph.
pub fn auto(job: Job) -> Result<Prepared, Error> {
    Prepared::new(job, AutoSolver::new)
}

/// `auto`, CaDyT, and forecasts with no encoder.
pub fn dynamics(job: Job) -> Result<Prepared, Error> {
    if let Method::Forecast(_) = job.method {
        return Prepared::new(job, |data, method, _| {
            ForecastSolver::new(data, method, Some(dynamics))
        });
    }
    studied::prepared(job, |job| match job.method {
        Method::Auto(_) => auto(job),
        _ => Prepared::new(job, DynamicsSolver::new),
    })
}

/// The lagged methods.
pub fn lagged(job: Job) -> Result<Prepared, Error> {
    studied::prepared(job, |job| Prepared::new(job, LaggedSolver::new))
}

/// iCReN.
pub fn factors(job: Job) -> Result<Prepared, Error> {
    Prepared::new(job, |data, method, _| FactorsSolver::new(data, method))
}

/// Forecasts with an encoder, and iCReN's baselines. Without `auto`, a forecast's laws are its plan's prerequisite.
pub fn networks(job: Job, train: TrainFn, auto: Option<Prepare>) -> Result<Prepared, Error> {
    match job.method {
        Method::Forecast(_) => Prepared::new(job, |data, method, _| {
            ForecastSolver::new(data, method, auto)?.with_encoder(train)
        }),
        _ => Prepared::new(job, |data, method, _| BaselineSolver::new(data, method, train)),
    }
}

fn comparison(job: Job) -> Result<Prepared, Error> {
    let source = job.clone();
    Prepared::new(job, |data, method, knowledge| {
        // Each method's result has them.
        data.warnings.clear();
        ComparisonSolver::new(data, method, knowledge, &source, any)
    })
}

#[cfg(feature = "neural")]
fn trainer(_: &Method) -> Result<TrainFn, Error> {
    Ok(causeway_neural::train)
}

#[cfg(not(feature = "neural"))]
fn trainer(method: &Method) -> Result<TrainFn, Error> {
    match method.baseline().filter(|it| it.needs_burn()) {
        Some(baseline) => Err(Error::NeedsBurn(baseline.label())),
        None => Ok(causeway_factors::learning::train),
    }
}
