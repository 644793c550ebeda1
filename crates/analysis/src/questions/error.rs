//! Why a question has no answer.

use causeway_core::digits::count;
use causeway_law::{MAX_STEPS, ScenarioError};

use super::question::LEAST_BEFORE;

/// Why a question has no answer.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each message is its variant's documentation")]
pub enum Error {
    #[error("“{name}” is not among the variables ({variables}); correct the name")]
    Unknown { name: String, variables: String },
    #[error("“{0}” holds words, which have no mean; ask about a column of numbers")]
    Worded(String),
    #[error(
        "this needs the recording, and the result came without it; open the file, or a project with its data"
    )]
    NoData,
    #[error("this needs a graph of the columns; find the causes with the method auto")]
    NoGraph,
    #[error(
        "the runs do not follow each other in time, so one moment does not part them; put them in order, keep one, or join them on time"
    )]
    RunsOverlap,
    #[error(
        "“{name}” has {} before that time, and needs {LEAST_BEFORE}; choose a later time",
        count(*rows, "value")
    )]
    TooEarly { name: String, rows: usize },
    #[error("“{0}” has no value from that time on; choose an earlier time")]
    TooLate(String),
    #[error(
        "“{0}” has too few successive values that change for a law to be learned; bring a longer recording"
    )]
    NoLaw(String),
    #[error(
        "the laws of “{0}” run away when they are run on, so they cannot answer this; try a shorter period"
    )]
    Runaway(String),
    #[error("no arrow leads to “{0}”, so nothing that was recorded can be set to move it")]
    NoLevers(String),
    #[error("no path of arrows leads from “{lever}” to “{variable}”; choose from {levers}")]
    NoPath { lever: String, variable: String, levers: String },
    #[error(
        "“{variable}” does not come to rest while {levers} is held, so no setting keeps it at a value; try settings in a what-if run"
    )]
    Restless { variable: String, levers: String },
    #[error(
        "no setting of {levers} brings “{variable}” to that value; within what was recorded it settles from {low} to {high}"
    )]
    OutOfReach { variable: String, levers: String, low: String, high: String },
    #[error("“{0}” is both planned and to be forecast; take its column out of the plan")]
    PlannedTarget(String),
    #[error(
        "the plan holds every variable, so nothing is left to forecast; take a column out of it"
    )]
    AllPlanned,
    #[error(
        "the plan's “{name}” is empty in its row {row}; fill that cell in, or take the column out"
    )]
    EmptyPlan { name: String, row: usize },
    #[error(
        "the plan's “{name}” is not among the variables ({variables}); correct the name, or take the column out"
    )]
    ForeignPlan { name: String, variables: String },
    #[error(
        "the plan's “{name}” is “{word}”, which it never was in the recording; write it as it is there"
    )]
    UnknownState { name: String, word: String },
    #[error(
        "the plan and the recording count time differently (dates or numbers); give the plan a time column like the recording's, or none"
    )]
    OtherClock,
    #[error("the plan's times do not rise from row to row; give one plan, in the order of time")]
    UnorderedPlan,
    #[error(
        "the plan begins at {first}, and “{name}” is measured until {last}; let it begin after that"
    )]
    EarlyPlan { name: String, first: String, last: String },
    #[error(
        "a plan must end from 1 to {MAX_STEPS} of the recording's steps after it; change its length"
    )]
    PlanLength,
    #[error(transparent)]
    Scenario(#[from] ScenarioError),
}
