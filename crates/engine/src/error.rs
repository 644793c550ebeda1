use crate::schema::PanelError;
use causeway_core::KnowledgeError;
use causeway_core::description::SettingError;
use causeway_simulate::{LatentError, SimulationError};

/// Why a job cannot be done. The message says what to do about it.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each message is its variant's documentation")]
pub enum Error {
    #[error(transparent)]
    Simulation(#[from] SimulationError),
    #[error(transparent)]
    LatentSimulation(#[from] LatentError),
    #[error(transparent)]
    Preparation(#[from] causeway_core::prepare::Error),
    #[error(transparent)]
    Icren(#[from] causeway_factors::Error),
    #[error(transparent)]
    Auto(#[from] causeway_discover::Error),
    #[error(transparent)]
    Cadyt(#[from] causeway_cadyt::Error),
    #[error(transparent)]
    Lagged(#[from] causeway_lagged::Error),
    #[error(transparent)]
    Forecast(#[from] causeway_analysis::forecast::Error),
    #[error(
        "a graph needs two variables that change, and the recording has {0}; choose or bring more columns"
    )]
    TooFewVariables(usize),
    #[error(
        "known edges and inputs name columns, and this method's graph is of hidden factors; remove them"
    )]
    KnowledgeOfFactors,
    #[error("every variable is marked as an input, so there is nothing to explain; unmark some")]
    OnlyInputs,
    #[error("this build of Causeway does not have the job's method or kind of data")]
    Unsupported,
    #[error(
        "{0} trains with burn, which this build leaves out; install Causeway again with `--features neural`"
    )]
    NeedsBurn(&'static str),
    #[error(transparent)]
    Setting(#[from] SettingError),
    #[error(transparent)]
    Panel(#[from] PanelError),
    #[error(transparent)]
    Study(#[from] causeway_analysis::studies::Error),
    #[error(transparent)]
    Knowledge(#[from] KnowledgeError),
    #[error("there is no task {number}; the plan has {tasks}, which count from 0")]
    NoSuchTask { number: usize, tasks: usize },
    #[error("the job was cancelled")]
    Cancelled,
}
