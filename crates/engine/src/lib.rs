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

mod checks;
mod dynamics;
mod error;
#[cfg(not(target_arch = "wasm32"))]
mod finish;
mod plan;
mod screen;

pub use causeway_cadyt::{Curve, Influence, Kernel, Law, Model, Order, Settings, Summand};
pub use causeway_core::*;
pub use causeway_schema::*;
pub use causeway_simulate::*;
pub use error::Error;
pub use plan::{Piece, Plan};
