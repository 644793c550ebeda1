//! One task of a plan, while it runs and when it is done.

use crate::schema::Outcome;
use causeway_analysis::studies::groups::Group;
use causeway_cadyt::FoundLaw;
use causeway_core::Variable;
use causeway_discover::Contest;
use causeway_factors::{Progress, Restart, View};
use futures::future::{FutureExt, LocalBoxFuture, ready};
use serde::{Deserialize, Serialize};

use crate::error::Error;

/// A task under way, which its caller drives slice by slice. To pause it, stop calling
/// [`Task::advance`]. Neither pausing nor looking changes the result.
pub struct Task<'a> {
    pub(crate) work: Box<dyn Work + 'a>,
    /// The true factors of a simulation, which [`Task::live`] shows beside the learned ones.
    pub(crate) truth: Option<&'a [Variable]>,
    pub(crate) plan: u32,
    pub(crate) number: usize,
}

/// The result of one task, on its way to [`Plan::assemble`](crate::Plan::assemble). Its serialised
/// form is not stable.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Piece {
    /// The mark of the plan that it belongs to.
    pub(crate) plan: u32,
    pub(crate) task: usize,
    /// How long it took, where there is a clock.
    pub(crate) seconds: f64,
    pub(crate) result: TaskResult,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum TaskResult {
    Contest(Box<Contest>),
    Law(FoundLaw),
    Restart(Restart),
    Group(Box<Group>),
    /// From a method that is a single task.
    Whole(Box<Outcome>),
}

/// A [`Piece`] of `auto`, for a program that is to read and write no other kind.
#[derive(Serialize, Deserialize)]
pub struct AutoPiece {
    plan: u32,
    task: usize,
    contest: Box<Contest>,
}

impl TryFrom<Piece> for AutoPiece {
    type Error = Error;

    fn try_from(Piece { plan, task, result, .. }: Piece) -> Result<Self, Error> {
        let TaskResult::Contest(contest) = result else { return Err(Error::Unsupported) };
        Ok(Self { plan, task, contest })
    }
}

impl From<AutoPiece> for Piece {
    fn from(AutoPiece { plan, task, contest }: AutoPiece) -> Self {
        Self { plan, task, seconds: 0.0, result: TaskResult::Contest(contest) }
    }
}

/// A model in training.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Live {
    /// How far it has come.
    pub progress: Progress,
    /// What it has learned so far.
    pub view: View,
}

/// A method's side of a [`Task`].
pub(crate) trait Work {
    fn advance<'a>(
        &'a mut self,
        progress: &'a dyn Fn(f64),
    ) -> LocalBoxFuture<'a, Result<Option<TaskResult>, Error>>;

    fn stop(&mut self) {}

    fn live(&self, _truth: Option<&[Variable]>) -> Option<Live> {
        None
    }
}

/// A task that is done in one slice.
pub(crate) trait Single {
    async fn run(&self, progress: &dyn Fn(f64)) -> Result<TaskResult, Error>;

    fn started<'a>(self) -> Starting<'a>
    where
        Self: Sized + 'a,
    {
        ready(Ok(Box::new(self) as _)).boxed_local()
    }
}

pub(crate) type Starting<'a> = LocalBoxFuture<'a, Result<Box<dyn Work + 'a>, Error>>;

impl<T: Single> Work for T {
    fn advance<'a>(
        &'a mut self,
        progress: &'a dyn Fn(f64),
    ) -> LocalBoxFuture<'a, Result<Option<TaskResult>, Error>> {
        async { self.run(progress).await.map(Some) }.boxed_local()
    }
}

impl Task<'_> {
    /// Does a slice of the work, tells `progress` the share that is done, and gives the piece if
    /// that was the last slice. A slice of training takes a fraction of a second; every other method has only one.
    pub async fn advance(&mut self, progress: &dyn Fn(f64)) -> Result<Option<Piece>, Error> {
        let piece = |result| Piece { plan: self.plan, task: self.number, seconds: 0.0, result };
        Ok(self.work.advance(progress).await?.map(piece))
    }

    /// Ends a training early and keeps its best model. A few more slices then give the piece.
    pub fn stop(&mut self) {
        self.work.stop();
    }

    /// The model as it stands, if the task trains one.
    pub fn live(&self) -> Option<Live> {
        self.work.live(self.truth)
    }
}
