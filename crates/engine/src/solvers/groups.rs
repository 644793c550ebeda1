//! A study of groups as a plan: a task for each group, and then those of all rows together.

use crate::schema::{Fitted, Outcome};
use causeway_analysis::studies::groups::{Groups, Partition};
use causeway_analysis::studies::windows::Track;
use causeway_analysis::studies::{Error as StudyError, Grouping};
use causeway_core::finding::Sign;
use causeway_core::{Graph, WarningKind};

use crate::dataset::Dataset;
use crate::error::Error;
use crate::solver::{Prepare, Prepared, Solver};
use crate::task::{Piece, Single, Starting, TaskResult};

pub struct GroupsSolver {
    grouping: Grouping,
    partition: Partition,
    whole: Prepared,
    prepare: Prepare,
}

impl GroupsSolver {
    /// `whole` is the job of all rows. A group that the method refuses is left out, if two remain.
    pub fn new(grouping: Grouping, whole: Prepared, prepare: Prepare) -> Result<Self, Error> {
        let partition = Partition::new(&whole.data.series, grouping.by)?;
        let solver = Self { grouping, partition, whole, prepare };
        let (mut fit, mut refusal) = (0, None);
        for (group, name) in solver.partition.names().iter().enumerate() {
            match solver.prepared(group) {
                Ok(_) if fit > 0 => return Ok(solver),
                Ok(_) => fit += 1,
                Err(error) => _ = refusal.get_or_insert((name.clone(), error.to_string())),
            }
        }
        let (group, reason) = refusal.unwrap_or_default();
        Err(StudyError::SmallGroups { group, reason }.into())
    }

    fn groups(&self) -> usize {
        self.partition.names().len()
    }

    fn prepared(&self, group: usize) -> Result<Prepared, Error> {
        let Prepared { data, method, knowledge, .. } = &self.whole;
        let rows = data.series.select(|row| self.partition.holds(group, row));
        (self.prepare)(Prepared::job_of(rows.ok_or(Error::TooFewVariables(0))?, method, knowledge))
    }
}

impl Solver for GroupsSolver {
    fn tasks(&self) -> usize {
        self.groups() + self.whole.solver.tasks()
    }

    fn start(&self, task: usize) -> Starting<'_> {
        match task.checked_sub(self.groups()) {
            Some(task) => self.whole.solver.start(task),
            None => GroupTask { solver: self, group: task }.started(),
        }
    }

    /// Until every task is done, the graph is that of all rows as far as it has come.
    fn assemble(&self, data: &Dataset, pieces: &[&Piece]) -> Option<Outcome> {
        let (of_groups, of_whole) =
            pieces.split_at(pieces.partition_point(|it| it.task < self.groups()));
        if of_whole.is_empty() {
            let graph = Graph { variables: data.series.names(), ..Graph::default() };
            return Some(Outcome::new(self.whole.method.clone(), graph, Fitted::Pooled));
        }
        let mut whole = self.whole.assemble(of_whole);
        if pieces.len() < self.tasks() {
            return Some(whole);
        }
        let group = |piece: &&Piece| match &piece.result {
            TaskResult::Group(group) => Some((**group).clone()),
            _ => None,
        };
        let groups: Vec<_> = of_groups.iter().map(group).collect::<Option<_>>()?;
        // A cycle whose phase differs between the groups cancels in all rows together.
        let periods = groups.iter().flat_map(|it| it.periods.clone()).chain(whole.periods());
        let (each, mut equations) =
            (self.grouping.noun(), whole.equations(&data.series).with_cycles(periods));
        let of_all = (&whole.graph, &whole.findings[..]);
        let (groups, pooled) =
            Groups::compare(each, &self.partition, groups, of_all, &mut equations);

        let mut outcome = Outcome::new(whole.settings, pooled.graph, Fitted::Pooled);
        whole.drivers.retain(|driver| groups.bear_out(driver));
        whole.warnings.retain(|it| it.kind() != Some(WarningKind::Unoriented));
        (outcome.findings, outcome.drivers) = (pooled.findings, whole.drivers);
        (outcome.notes, outcome.warnings) = (whole.notes, whole.warnings);
        (outcome.summary, outcome.tracks) = (groups.summary(), Track::all(&equations));
        (outcome.transfer, outcome.sample) =
            (Some(equations.model(&outcome.findings)), whole.sample);
        // The numbers are of the pooled model, and each sentence then ends with its count.
        let signed = outcome.findings.iter_mut().filter(|it| it.size.sign != Some(Sign::Mixed));
        signed.for_each(|finding| finding.clock = None);
        outcome.fill_findings();
        outcome.findings.iter_mut().for_each(|finding| groups.count_in(finding));
        outcome.groups = Some(groups);
        Some(outcome)
    }
}

/// One group's whole fit, whose model is not kept.
struct GroupTask<'a> {
    solver: &'a GroupsSolver,
    group: usize,
}

impl Single for GroupTask<'_> {
    async fn run(&self, progress: &dyn Fn(f64)) -> Result<TaskResult, Error> {
        let Self { solver, group } = *self;
        let mut group = solver.partition.group(group);
        match solver.prepared(self.group) {
            Ok(prepared) => {
                let outcome = prepared.run(progress).await?;
                group.periods = outcome.periods();
                (group.findings, group.drivers) = (outcome.findings, outcome.drivers);
            }
            Err(error) => group.refusal = Some(error.to_string()),
        }
        Ok(TaskResult::Group(Box::new(group)))
    }
}
