//! All that the page may ask of a worker, each with the type of its answer.

use causeway_analysis::questions::{Answered, Question};
use causeway_analysis::response::{Check, Prediction, Scenario, StepResponse};
use causeway_cadyt::{Dynamics, Replay};
use causeway_display::request::Outline;
use causeway_engine::{Live, Outcome, Series};
use causeway_formats::Reading;
use js_sys::ArrayBuffer;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::{Encoded, Opaque, Overview, PackedData, PackedJob, PackedProject, Preview};

/// Work for a worker, which gets one answer, after any number of reports of progress.
pub trait Call: Serialize + DeserializeOwned {
    /// Its kind.
    const NAME: Name;
    /// What it gives.
    type Answer: Serialize + DeserializeOwned;

    /// The rows of a recording in `answer`, which need not be copied.
    fn buffers(_answer: &Self::Answer) -> Option<[ArrayBuffer; 2]> {
        None
    }
}

macro_rules! calls {
    ($($(#[$doc:meta])* $name:ident($($field:ty),*) -> $answer:ty $(, moving $buffers:expr)?;)*) => {
        /// The kinds of call.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
        pub enum Name {
            $($(#[$doc])* $name,)*
        }

        $(
            $(#[$doc])*
            #[derive(Serialize, Deserialize)]
            pub struct $name($(pub $field),*);

            impl Call for $name {
                const NAME: Name = Name::$name;
                type Answer = $answer;

                $(fn buffers(answer: &$answer) -> Option<[ArrayBuffer; 2]> {
                    $buffers(answer)
                })?
            }
        )*
    };
}

calls! {
    /// Read these `File`s and keep their tables, unless they need readers that this worker lacks.
    Open(Vec<Opaque>, Reading) -> Option<Preview>, moving |it: &Option<Preview>| it.as_ref()?.buffers();
    /// Read the kept tables in another way.
    Read(Reading) -> Preview, moving Preview::buffers;
    /// Read the kept tables as the plan for a recording that was read so.
    ReadPlan(Reading, Outline) -> Series;

    /// Read this `File` if it is a project, a job or a result. Other JSON may hold a table.
    TryProject(Opaque) -> Option<PackedProject>, moving |it: &Option<PackedProject>| it.as_ref()?.buffers();
    /// Read the `Blob` of a project file.
    OpenProject(Opaque) -> PackedProject, moving PackedProject::buffers;
    /// Unpack a link's fragment.
    OpenLink(String) -> PackedProject, moving PackedProject::buffers;
    /// Write the `Blob` of a project file.
    Store(PackedProject) -> Opaque;
    /// Pack a project into a link's fragment.
    Link(PackedProject) -> String;

    /// Prepare a job and keep it. Gives the number of its independent tasks.
    Prepare(PackedJob) -> usize;
    /// Describe the kept job's data.
    Describe() -> Overview;
    /// Name a job for another worker, whose outcome the kept job can use.
    Prerequisite() -> Option<PackedJob>;
    /// Take that outcome.
    Provide(Outcome) -> ();
    /// Begin a task of the kept job.
    Run(usize) -> Turn;
    /// Take another turn of a training. If it is to stop, that is one of the few that it needs to finish.
    Continue(bool) -> Turn;
    /// Put some or all of the kept job's pieces together.
    Assemble(Vec<Opaque>) -> Outcome;
    /// Compute an outcome's hidden factors in the kept job's rows.
    Encode(Outcome) -> Encoded;
    /// Set equations against the kept job's rows.
    Replays(Dynamics) -> Vec<Replay>;

    /// Run an outcome's model forward.
    Predict(Outcome, Scenario) -> Prediction;
    /// Step each of these causes in an outcome's model.
    Respond(Outcome, Vec<String>) -> Vec<StepResponse>;
    /// Run an outcome's model free over some data.
    Validate(Outcome, PackedData) -> Check;
    /// Have the inputs of an outcome's model follow some data.
    Follow(Outcome, PackedData) -> Scenario;
    /// Put a question to an outcome, and to its data if it has them.
    Ask(Outcome, Option<PackedData>, Question) -> Answered;
    /// Ask for the outlook of some variables under the rows of a plan for some data.
    Schedule(Vec<String>, Series, PackedData) -> Question;
}

/// What a turn at a task gives. Only a training takes more than one.
#[derive(Debug, Serialize, Deserialize)]
pub enum Turn {
    /// The model so far.
    Live(Box<Live>),
    /// The task is done.
    Last {
        /// Its result.
        piece: Opaque,
        /// The size of the worker's memory, which never shrinks.
        memory_bytes: usize,
    },
}
