//! Series, jobs and projects in the form that the page holds: cheap to clone and to send.

mod job;
mod project;
mod series;

pub use job::{PackedData, PackedJob};
pub use project::PackedProject;
pub use series::PackedSeries;
