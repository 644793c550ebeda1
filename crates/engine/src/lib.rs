//! Finds what drives what in a multi-channel recording. The page's workers and the `causeway`
//! command are both thin fronts on this crate.
//!
//! ```
//! use causeway_engine::{Data, Job, Method, Plan, Simulation, System};
//!
//! let data = Data::Simulation(Simulation::new(System::Spring, 1));
//! let outcome = Plan::new(Job::new(data, Method::default()))?.finish(&|_| ())?;
//! assert!(outcome.graph.edges.iter().any(|edge| edge.cause == "v1" && edge.effect == "x1"));
//! # Ok::<(), causeway_engine::Error>(())
//! ```

mod advice;
mod checks;
mod dataset;
mod dynamics;
mod error;
mod factors;
#[cfg(not(target_arch = "wasm32"))]
mod finish;
mod lags;
mod networks;
mod plan;
mod task;
mod texture;

pub use advice::{Advice, recommend};
pub use causeway_core::*;
pub use causeway_schema::*;
pub use causeway_simulate::*;
pub use checks::check;
pub use error::Error;
pub use plan::Plan;
pub use task::{Live, Piece, Task};

/// The settings and results of CaDyT, which finds what drives what in continuous time.
pub mod cadyt {
    pub use causeway_cadyt::{
        Course, Curve, Dynamics, Equation, Error, Extent, Hint, Influence, Kernel, Law, Model,
        Order, Prediction, Replay, Response, Scenario, ScenarioError, Settings, Summand, Trend,
    };
}

/// The settings and results of iCReN, which finds hidden factors and their graph.
pub mod icren {
    pub use causeway_icren::model::{Head, Shape};
    pub use causeway_icren::{
        Agreement, Auxiliary, Backend, Device, EdgeF1, Epoch, Error, Fitted, Mask, Matching,
        Penalties, Preset, Progress, Recovery, Scale, Settings, Stage, Verdict, View,
    };
}

/// The settings and results of PCMCI+, VARLiNGAM and DYNOTEARS, which find lagged effects.
pub mod lagged {
    pub use causeway_lagged::{Dynotears, Effect, Effects, Error, Pcmci, Test, Varlingam};
}

/// The settings and results of a forecast from hidden factors.
pub mod forecast {
    pub use causeway_forecast::{
        Course, Encoder, Error, Forecast, Forecaster, Holdout, Measure, Recipe, Score, Settings,
        WindowCounts,
    };
}
