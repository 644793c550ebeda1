//! A job that asks more than its graph, as a plan around the plans of its parts.

use crate::schema::Job;
use causeway_analysis::studies::Study;
use causeway_core::WarningKind;

use crate::dataset::{Dataset, silence};
use crate::error::Error;
use crate::solver::{Prepare, Prepared};
use crate::solvers::changes::{ChangesSolver, still};
use crate::solvers::groups::GroupsSolver;

/// `prepare` takes a job of the same method that asks only for the graph.
pub fn prepared(mut job: Job, prepare: Prepare) -> Result<Prepared, Error> {
    let study = std::mem::take(&mut job.study);
    let mut prepared = match study.clone() {
        Study::Graph => prepare(job),
        Study::Groups(grouping) => Prepared::new(job, |data, method, knowledge| {
            knowledge.check(&data.series.names())?;
            let whole = prepare(Prepared::job_of(data.series.clone(), method, knowledge))?;
            GroupsSolver::new(grouping, told(whole, data), prepare)
        }),
        Study::Changes(watch) => Prepared::new(job, |data, method, knowledge| {
            knowledge.check(&data.series.names())?;
            let normal = watch.normal_rows(&data.series)?.unwrap_or(data.series.rows());
            let rows = data.series.select(|row| row < normal).ok_or(Error::TooFewVariables(0))?;
            let moving = rows.variables.iter().filter(|it| silence(it).is_none()).count();
            let mut normal = match Prepared::job_of(rows, method, knowledge) {
                job if moving < 2 => still(job),
                job => prepare(job),
            }?;
            // What is still in the normal period is watched like any other.
            normal.data.warnings.retain(|it| it.kind() != Some(WarningKind::ConstantColumn));
            Ok(ChangesSolver { watch, normal: told(normal, data) })
        }),
        _ => Err(Error::Unsupported),
    }?;
    prepared.study = study;
    Ok(prepared)
}

/// `part`, whose warnings have moved to `data`.
fn told(mut part: Prepared, data: &mut Dataset) -> Prepared {
    data.warnings.append(&mut part.data.warnings);
    part
}
