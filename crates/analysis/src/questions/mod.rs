//! The questions that follow a graph.
//!
//! [`explain`] shares a change out among its origins, and [`target`] finds the setting that reaches
//! a value. Both rest on the graph's arrows, whose [`Grounds`] say how far they are in doubt.
//! [`impact`] and [`plan`] both ask how a variable goes on where some others are known, which is a
//! [`continuation`]: past an action that never was, or into the future.

mod account;
mod answer;
mod continuation;
mod controls;
mod error;
mod explain;
mod grounds;
mod impact;
mod levers;
mod plan;
mod question;
mod target;

pub use answer::{Answered, Details};
pub use error::Error;
pub use explain::{Explanation, Share};
pub use grounds::Grounds;
pub use impact::{Counterfactual, Impact, Placebo, Touch, Touched};
pub use plan::{Planned, PlannedCourse};
pub use question::{Action, Goal, Kind, Question, Schedule, Turn};
pub use target::{Lever, Setting, Target};
