//! Workers that are started when needed and kept between jobs.

use std::cell::RefCell;

use causeway_core::Family;
use causeway_core::description::Value;
use causeway_engine::Method;

use crate::calls::Call;
use crate::{Failure, PackedJob, Worker};

/// Each worker holds its own copy of the data, so more than this many cost more than they give.
const MAX_WORKERS: usize = 8;

/// A worker's program, which is downloaded when it is first used.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
#[expect(missing_docs, reason = "each is a program of `workers`, and is described there")]
pub enum Binary {
    Causes,
    Projects,
    Decoders,
    Dynamics,
    Lagged,
    Training,
    Neural,
    /// The same with burn-wgpu, which is five times as large.
    #[strum(to_string = "neural-gpu")]
    NeuralGpu,
}

impl Binary {
    /// Whether this copy of the site has it.
    pub fn is_built(self) -> bool {
        self != Self::NeuralGpu || option_env!("CAUSEWAY_GPU").is_some()
    }

    /// The one that runs `job`.
    pub(crate) fn of(PackedJob { method, study, .. }: &PackedJob) -> Result<Self, Failure> {
        let wants_gpu = method.get("backend") == Some(Value::Choice("gpu".to_owned()));
        match method.family() {
            _ if matches!(method, Method::Auto(_)) && study.is_graph() => Ok(Self::Causes),
            Family::Dynamics => Ok(Self::Dynamics),
            Family::Lagged => Ok(Self::Lagged),
            Family::Factors => Ok(Self::Training),
            Family::Networks if !wants_gpu => Ok(Self::Neural),
            Family::Networks if Self::NeuralGpu.is_built() => Ok(Self::NeuralGpu),
            Family::Networks => Err(Failure::refused(
                "this copy of the site trains networks only on the CPU; choose that, or serve it with CAUSEWAY_GPU=1",
            )),
            _ => Err(Failure::refused("no worker of the page holds this method")),
        }
    }
}

/// The page's workers.
pub struct Pool {
    /// The most that share one piece of work.
    pub(crate) size: usize,
    idle: RefCell<Vec<(Binary, Worker)>>,
}

impl Pool {
    /// A pool for a machine with this many cores.
    pub fn new(cores: usize) -> Self {
        Self { size: cores.clamp(1, MAX_WORKERS), idle: RefCell::default() }
    }

    /// A worker that is the caller's to keep.
    pub(crate) async fn take(&self, binary: Binary) -> Result<Worker, Failure> {
        let waiting = self.idle.borrow().iter().position(|(its, _)| *its == binary);
        match waiting {
            Some(index) => Ok(self.idle.borrow_mut().swap_remove(index).1),
            None => Worker::of(binary).await,
        }
    }

    pub(crate) fn put_back(&self, binary: Binary, workers: impl IntoIterator<Item = Worker>) {
        self.idle.borrow_mut().extend(workers.into_iter().map(|worker| (binary, worker)));
    }

    /// Makes one call on any worker of `binary`.
    pub(crate) async fn call<C: Call>(
        &self,
        binary: Binary,
        call: C,
    ) -> Result<C::Answer, Failure> {
        let mut worker = self.take(binary).await?;
        let answer = worker.call(call).await?;
        self.put_back(binary, [worker]);
        Ok(answer)
    }
}
