//! iCReN: the hidden factors behind a recording, and their same-time and lagged graph.
//!
//! A [`Problem`] is a recording made ready. Each restart is an independent [`Trainer`], which the
//! caller drives in short slices, and [`Solution`] combines what they return.
//!
//! ```
//! # use std::sync::Arc;
//! # use causeway_factors::{Solution, Problem, Recovery, Settings, Trainer, Variant};
//! # use causeway_simulate::LatentSimulation;
//! # pollster::block_on(async {
//! let simulation = LatentSimulation { conditions: 16, samples: Some(2048), ..Default::default() };
//! let recording = simulation.run()?;
//! let settings = Settings { epochs: Some(3), ..Settings::default() };
//! let problem = Arc::new(Problem::new(&recording.series, Variant::T, &settings)?);
//!
//! let mut trainer = Trainer::new(problem.clone(), 0).await?;
//! let restart = loop {
//!     match trainer.advance().await? {
//!         Some(restart) => break restart,
//!         None => println!("{:.0}%", 100.0 * trainer.progress().done),
//!     }
//! };
//! let solution = Solution::new(&problem, vec![restart]);
//! println!("MCC {}", Recovery::new(&solution.factors, &solution.graph, &recording.factors, &recording.truth).mcc);
//! # Ok::<(), Box<dyn std::error::Error>>(()) }).unwrap();
//! ```

mod agreement;
mod cpu;
pub mod description;
mod encode;
mod error;
#[cfg(feature = "gpu")]
mod gpu;
mod graph;
mod inspect;
pub mod learning;
mod matching;
pub mod model;
mod problem;
mod recovery;
mod regimes;
pub mod settings;
mod solution;
mod sparsify;
pub mod step;
mod train;
mod verdict;
mod warm;

pub use agreement::Agreement;
pub use cpu::CpuStepper;
pub use error::Error;
#[cfg(feature = "gpu")]
pub use gpu::{Gpu, GpuStepper};
pub use matching::Matching;
pub use problem::{Problem, Scale, varying};
pub use recovery::{EdgeF1, Recovery};
pub use regimes::{RegimeSettings, Regimes, Spell};
pub use settings::{Auxiliary, Backend, Mask, Penalties, Preset, Settings, Variant};
pub use solution::{Factors, Fitted, Solution};
pub use step::Device;
pub use train::{Epoch, Progress, Restart, Stage, Trainer, View};
pub use verdict::{Belief, Ruling, Rulings, Verdict};
