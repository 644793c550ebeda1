//! What Causeway stores and exchanges: jobs, outcomes, projects and links, each with its version.
//!
//! Every later release reads what these types write, so a change here adds fields with defaults or
//! raises the version and brings a migration.

mod asking;
mod baselines;
mod comparison;
mod findings;
mod job;
mod link;
mod method;
mod outcome;
mod project;
mod running;
mod sample;
mod stored;

pub use baselines::Autoencoder;
pub use causeway_factors::Factors;
pub use comparison::{Comparison, Panel, PanelError, Refusal};
pub use job::{Data, Job};
pub use link::LinkTooLong;
pub use method::Method;
pub use outcome::{Fitted, Outcome, TimeEffect};
pub use project::Project;
pub use sample::Sample;
pub use stored::{ReadError, Version};
