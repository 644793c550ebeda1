//! Finds what drives what in a multi-channel recording. The page's workers and the `causeway`
//! command are both thin fronts on this crate.
//!
//! ```
//! use causeway_engine::{Data, Job, Method, Plan, Simulation, System};
//!
//! let data = Data::Simulation(Simulation::new(System::Spring, 1));
//! let outcome = Plan::new(Job::new(data, Method::auto()))?.finish(&|_| ())?;
//! assert!(outcome.findings.iter().any(|it| it.sentence.starts_with("v1 drives x1")));
//! # Ok::<(), causeway_engine::Error>(())
//! ```
//!
//! A recording comes from [`files::Reader`] or [`Series::from_rows`], and a result goes to other
//! programs by [`Outcome::to_json`] or [`export`]. [`Method::description`] tells what a method takes.

mod checks;
mod dataset;
mod error;
#[doc(hidden)]
pub mod families;
#[cfg(not(target_arch = "wasm32"))]
mod finish;
mod holdout;
mod plan;
#[cfg(feature = "files")]
mod reader;
mod schema;
mod solver;
mod solvers;
mod studied;
mod task;

pub use causeway_core::{
    Answer, Ballot, Clock, Description, Edge, Family, Finding, Graph, Knowledge, KnowledgeError,
    Labels, MatrixError, Metrics, Pair, Run, Series, SeriesError, SeriesParts, Truth, Variable,
    Vote, Warning, WarningKind,
};
pub use causeway_simulate::{
    Change, Coefficient, LatentError, LatentRecording, LatentSimulation, Process,
    ProcessSimulation, Simulation, SimulationError, System, Wiring,
};
#[doc(hidden)]
pub use checks::{check, check_for_auto};
pub use error::Error;
pub use plan::Plan;
pub use schema::{
    Autoencoder, Comparison, Data, Factors, Fitted, Job, LinkTooLong, Method, Outcome, Panel,
    PanelError, Project, ReadError, Refusal, Sample, TimeEffect, Version,
};
#[doc(hidden)]
pub use task::AutoPiece;
pub use task::{Live, Piece, Task};

/// What a method says of itself, and the values of its settings.
pub mod description {
    pub use causeway_core::description::{
        Choice, Domain, Level, OutOfRange, Setting, SettingError, Unit, Value,
    };
}

/// The parts of a [`Finding`].
pub mod finding {
    pub use causeway_core::finding::{
        Control, Driver, Estimate, Figure, Grade, Lag, Remark, Sign, Size,
    };
}

/// Recordings from files.
#[cfg(feature = "files")]
pub mod files {
    pub use causeway_formats::{Backsteps, DateOrder, Decimal, Header, Shape};

    pub use crate::reader::{FileError, Reader};
}

/// What is done to a recording before a method sees it: the steps of [`Job::preparation`].
pub mod prepare {
    pub use causeway_core::prepare::{Error, Period, Step, apply, offers};
}

/// Graphs and series as text for other programs.
pub mod export {
    pub use causeway_formats::export::{
        columns_csv, edges_csv, factors_csv, graph_dot, graph_graphml, outlook_csv, responses_csv,
        series_csv,
    };
}

/// How a result's model responds: what-if runs, step responses, and its check.
pub mod response {
    pub use causeway_analysis::response::{
        Band, Check, CheckError, Course, Ending, Extent, Prediction, Profile, Rows, Scenario,
        ScenarioError, StepResponse, Trace, Verdict,
    };
    pub use causeway_law::Model;
}

/// What [`Outcome::answer`] is asked: why a variable differs, what an action did, what to set, and
/// what a plan will bring.
pub mod questions {
    pub use causeway_analysis::questions::{
        Action, Answered, Counterfactual, Details, Error, Explanation, Goal, Impact, Kind, Lever,
        Placebo, Planned, PlannedCourse, Question, Schedule, Setting, Share, Target, Touch,
        Touched, Turn,
    };
}

/// What a job may ask beside its graph: how groups of rows differ, and what changed.
pub mod study {
    pub use causeway_analysis::studies::changes::{Aspect, Change, Changes, Follower};
    pub use causeway_analysis::studies::groups::{Contrast, Group, Groups};
    pub use causeway_analysis::studies::windows::Track;
    pub use causeway_analysis::studies::{Error, Grouping, Split, Study, Watch};
}

/// The settings and results of `auto`, in which several kinds of law compete.
pub mod auto {
    pub use causeway_discover::{Error, Kind, Law, Laws, Quirk, Settings};
}

/// The settings and results of CaDyT, which finds what drives what in continuous time.
pub mod cadyt {
    pub use causeway_cadyt::{
        Curve, Dynamics, Equation, Error, Factor, Hint, Influence, Kernel, Law, Model, Noise,
        Order, Replay, Response, Settings, Shape, Summand, Trend,
    };
}

/// The settings and results of iCReN, which finds hidden factors and their graph.
pub mod icren {
    pub use causeway_factors::model::{Head, Shape};
    pub use causeway_factors::{
        Agreement, Auxiliary, Backend, Belief, Device, EdgeF1, Epoch, Error, Fitted, Mask,
        Matching, Penalties, Preset, Progress, Recovery, RegimeSettings, Regimes, Ruling, Rulings,
        Scale, Settings, Spell, Stage, Verdict, View,
    };
}

/// The settings and results of the methods that iCReN's paper compares it with.
pub mod baselines {
    pub use causeway_factors::learning::{Baseline, Encoding, Settings, Trained};
}

/// The settings and results of the methods that find lagged effects.
pub mod lagged {
    pub use causeway_lagged::{Dynotears, Effect, Effects, Error, Granger, Pcmci, Test, Varlingam};
}

/// The settings and results of a forecast.
pub mod forecast {
    pub use causeway_analysis::forecast::{
        Course, Encoder, Error, Forecast, Forecaster, Holdout, Measure, Outlook, Recipe, Score,
        Settings, WindowCounts,
    };
}
