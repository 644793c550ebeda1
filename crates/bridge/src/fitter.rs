//! What every worker does with a job, whichever family of methods it holds.

use causeway_analysis::studies::Split;
use causeway_core::{Truth, Warning};
use causeway_display::request::Outline;
use causeway_display::sketch::Sketch;
use causeway_engine::{Error, Fitted, Job, Outcome, Piece, Plan};
use causeway_formats::export;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::calls::{
    Assemble, Continue, Describe, Encode, Name, Prepare, Prerequisite, Provide, Replays, Run, Turn,
};
use crate::{Answer, Client, Failure, Opaque, PackedJob, Request, now};

const WASM_PAGE_BYTES: usize = 1 << 16;
/// How long a training goes on before the page sees it, and may pause or stop it.
const TURN_SECONDS: f64 = 0.3;

/// Keeps a plan from one request to the next.
pub struct Fitter {
    make: fn(Job) -> Result<Plan, Error>,
    pack: fn(Piece) -> Result<Opaque, Failure>,
    unpack: fn(Opaque) -> Result<Piece, Failure>,
    plan: Option<Plan>,
}

/// What is known of a job before it is fitted.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Overview {
    /// The series that is fitted.
    pub sketch: Sketch,
    /// What a plan's reading must know of it.
    pub outline: Outline,
    /// The true graph of a simulation.
    pub truth: Option<Truth>,
    /// The ways in which its rows can be split.
    pub splits: Vec<Split>,
    /// What the user should know already.
    pub warnings: Vec<Warning>,
}

/// Hidden factors over time.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Encoded {
    /// To plot.
    pub sketch: Sketch,
    /// To save, as a `Blob`.
    pub csv: Opaque,
    /// The same under names that tell of the columns, to open as a recording.
    pub recording: Opaque,
}

impl Fitter {
    /// A fitter of the jobs that `make` takes, whose pieces cross as a `P`.
    pub fn new<P>(make: fn(Job) -> Result<Plan, Error>) -> Self
    where
        P: Serialize + DeserializeOwned + TryFrom<Piece> + Into<Piece>,
    {
        Self {
            make,
            pack: |piece| P::try_from(piece).map(|it| Opaque::new(&it)).or(Err(Failure::Mismatch)),
            unpack: |packed| packed.open().map(P::into),
            plan: None,
        }
    }

    /// Answers [`Prepare`], and the calls that may follow it for any method.
    pub async fn answer(
        &mut self,
        request: Request,
        client: &mut Client,
    ) -> Result<Answer, Failure> {
        if request.name == Name::Prepare {
            return request.answer(|Prepare(job)| {
                self.plan = None;
                Ok(self.plan.insert((self.make)(job.unpack()?).map_err(Failure::refused)?).tasks())
            });
        }
        let plan = self.plan.as_ref().ok_or(Failure::Mismatch)?;
        match request.name {
            Name::Describe => request.answer(|Describe()| {
                Ok(Overview {
                    sketch: Sketch::new(plan.series()),
                    outline: Outline::of(plan.series()),
                    truth: plan.truth().cloned(),
                    splits: Split::suiting(plan.series()),
                    warnings: plan.warnings().to_vec(),
                })
            }),
            Name::Run => {
                let Run(task) = request.open()?;
                let piece = (self.pack)(run(plan, task, client).await?)?;
                let memory_bytes =
                    std::arch::wasm32::memory_size::<0>().saturating_mul(WASM_PAGE_BYTES);
                Ok(Answer::new(&Turn::Last { piece, memory_bytes }, None))
            }
            Name::Assemble => request.answer(|Assemble(pieces)| {
                let pieces: Result<Vec<_>, _> = pieces.into_iter().map(self.unpack).collect();
                Ok(plan.assemble(&pieces?))
            }),
            Name::Replays => request.answer(|Replays(dynamics)| Ok(plan.replays(&dynamics))),
            _ => Err(Failure::Mismatch),
        }
    }

    /// The same in a worker that trains encoders, which has more calls to answer.
    pub async fn answer_of_training(
        &mut self,
        request: Request,
        client: &mut Client,
    ) -> Result<Answer, Failure> {
        match (request.name, &mut self.plan) {
            (Name::Prerequisite, Some(plan)) => {
                request.answer(|Prerequisite()| plan.prerequisite().map(PackedJob::new).transpose())
            }
            (Name::Provide, Some(plan)) => request.answer(|Provide(outcome)| {
                plan.provide(outcome);
                Ok(())
            }),
            (Name::Encode, Some(plan)) => request.answer(|Encode(outcome)| encode(plan, &outcome)),
            _ => self.answer(request, client).await,
        }
    }
}

async fn run(plan: &Plan, task: usize, client: &mut Client) -> Result<Piece, Failure> {
    let mut task = plan.start(task).await.map_err(Failure::refused)?;
    let mut shown = f64::NEG_INFINITY;
    loop {
        if let Some(piece) =
            task.advance(&|share| client.progress(share)).await.map_err(Failure::refused)?
        {
            return Ok(piece);
        }
        if now() - shown >= TURN_SECONDS
            && let Some(live) = task.live()
        {
            let turn = Answer::new(&Turn::Live(Box::new(live)), None);
            let Continue(is_stopped) = client.exchange(Ok(turn)).await?.open()?;
            if is_stopped {
                task.stop();
            }
            shown = now();
        }
    }
}

fn encode(plan: &Plan, outcome: &Outcome) -> Result<Encoded, Failure> {
    let (factors, named) = (plan.factors(outcome).zip(plan.named_factors(outcome)))
        .ok_or_else(|| Failure::refused("the result does not fit its data"))?;
    let sketch = match &outcome.model {
        Fitted::Factors(it) if it.regimes.is_some() => Sketch::with_labels(&factors, "regime"),
        _ => Sketch::new(&factors),
    };
    Ok(Encoded {
        sketch,
        csv: Opaque::blob(&export::factors_csv(&factors)),
        recording: Opaque::blob(&export::factors_csv(&named)),
    })
}
