//! What the command and the Python package share: it turns a user's files and words into the parts of
//! a job or a scenario, so that both fronts understand them alike.

mod question;
mod recording;
mod study;
mod what_if;

pub use question::{Outline, PlanError, first_from, plan};
pub use recording::{Recording, like};
pub use study::{changes, groups};
pub use what_if::{Start, WhatIf, WhatIfError};
