//! The law of a variable, and the model that the laws make.

mod effect;
mod error;
mod profile;
mod system;
pub mod transfer;

pub use effect::{Doubted, Effect};
pub use error::{MAX_STEPS, ScenarioError};
pub use profile::Profile;
pub use system::{Chance, Draw, Extent, Frame, Setup, System};
pub use transfer::Transfer;
