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

mod dataset;
mod dynamics;
mod error;
mod factors;
#[cfg(not(target_arch = "wasm32"))]
mod finish;
mod plan;
mod task;

pub use causeway_core::*;
pub use causeway_schema::*;
pub use causeway_simulate::*;
pub use dynamics::check;
pub use error::Error;
pub use plan::Plan;
pub use task::{Live, Piece, Task};

/// The settings and results of CaDyT, which finds what drives what in continuous time.
pub mod cadyt {
    pub use causeway_cadyt::{
        Curve, Error, Influence, Kernel, Law, Model, Order, Settings, Summand,
    };
}

/// The settings and results of iCReN, which finds hidden factors and their graph.
pub mod icren {
    pub use causeway_icren::model::{Head, Shape};
    pub use causeway_icren::{
        Agreement, Auxiliary, Backend, Device, EdgeF1, Epoch, Error, Fitted, Mask, Matching,
        Preset, Progress, Recovery, Scale, Settings, Stage, Verdict, View,
    };
}
