//! A comparison as a plan: the tasks of each of its methods, one method after another.

use std::ops::Range;

use crate::schema::{Job, Method, Outcome, Panel, Refusal};
use causeway_core::Knowledge;

use crate::dataset::Dataset;
use crate::error::Error;
use crate::solver::{Prepare, Prepared, Solver};
use crate::task::{Piece, Starting};

pub struct ComparisonSolver {
    panel: Panel,
    /// Each method that can run, with its share of the tasks.
    members: Vec<(Prepared, Range<usize>)>,
    refusals: Vec<Refusal>,
}

impl ComparisonSolver {
    /// A method that refuses the data is left out, unless all do.
    pub fn new(
        data: &Dataset,
        method: &Method,
        knowledge: &Knowledge,
        source: &Job,
        prepare: Prepare,
    ) -> Result<Self, Error> {
        let Method::Compare(panel) = method else { return Err(Error::Unsupported) };
        panel.check()?;
        knowledge.check(&data.series.names())?;
        let (mut members, mut refused, mut tasks) = (vec![], vec![], 0);
        for method in &panel.methods {
            let mut job = source.clone();
            job.method = method.clone();
            match prepare(job) {
                Ok(member) => {
                    let first = tasks;
                    tasks += member.solver.tasks();
                    members.push((member, first..tasks));
                }
                Err(error) => refused.push((method.clone(), error)),
            }
        }
        if members.is_empty() {
            return Err(refused.swap_remove(0).1);
        }
        let refusals = refused.into_iter().map(|(method, why)| Refusal::new(method, why)).collect();
        Ok(Self { panel: panel.clone(), members, refusals })
    }
}

impl Solver for ComparisonSolver {
    fn tasks(&self) -> usize {
        self.members.iter().map(|(_, tasks)| tasks.len()).sum()
    }

    fn start(&self, task: usize) -> Starting<'_> {
        let (member, tasks) = &self.members[self.members.partition_point(|it| it.1.end <= task)];
        member.solver.start(task - tasks.start)
    }

    /// A method has no vote until all its tasks are done.
    fn assemble(&self, _: &Dataset, pieces: &[&Piece]) -> Option<Outcome> {
        let result = |(member, tasks): &(Prepared, Range<usize>)| {
            let own = Vec::from_iter(pieces.iter().copied().filter(|it| tasks.contains(&it.task)));
            (own.len() == tasks.len()).then(|| {
                let mut result = member.assemble(&own);
                result.seconds = own.iter().map(|piece| piece.seconds).sum();
                result
            })
        };
        let refusals = self.refusals.iter().cloned().map(Err);
        Some(self.panel.outcome(self.members.iter().filter_map(result).map(Ok).chain(refusals)))
    }
}
