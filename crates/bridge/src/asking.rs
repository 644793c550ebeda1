//! The calls that stand alone, each put to the worker that answers it.

use causeway_analysis::questions::{Answered, Kind, Question};
use causeway_analysis::response::{Check, Prediction, Scenario, StepResponse};
use causeway_display::request::Outline;
use causeway_engine::{Outcome, Series};
use causeway_formats::Reading;
use futures::lock::Mutex;
use wasm_bindgen::JsCast;
use web_sys::{Blob, File};

use crate::calls::{
    Ask, Follow, Link, Open, OpenLink, OpenProject, Predict, Read, ReadPlan, Respond, Schedule,
    Store, TryProject, Validate,
};
use crate::{Binary, Failure, Opaque, PackedData, PackedProject, Pool, Preview, Worker};

/// From this many bytes, a project may be more than a worker can read.
const LARGE: f64 = 100e6;
const TOO_LARGE: &str = "This project is too large to be opened again, so it was not saved. Save the result, \
                         or choose fewer rows or columns.";

/// What some files turned out to be.
pub enum Opened {
    /// Tables, with their first preview.
    Tables(Reader, Box<Preview>),
    /// A project, a job or a result.
    Project(Box<PackedProject>),
}

/// The worker that holds some open tables.
pub struct Reader(Mutex<Worker>);

impl Pool {
    /// Reads `files` in a worker of their own, so a bad one leaves everything else as it was.
    pub async fn open_files(&self, files: Vec<File>, reading: Reading) -> Result<Opened, Failure> {
        let names = Vec::from_iter(files.iter().map(File::name)).join(", ");
        // Other crates' decoders may panic on a damaged file, which only a native program can catch.
        let explained = |failure| match failure {
            Failure::Crashed(_) => Failure::Refused(format!(
                "{names}: it is damaged, or too large for this browser; save it again, or a part of it, or export it as CSV"
            )),
            failure => failure,
        };
        if let [file] = &files[..]
            && names.to_lowercase().ends_with(".json")
        {
            let (mut worker, call) =
                (self.take(Binary::Projects).await?, TryProject(Opaque(file.into())));
            if let Some(project) = worker.call(call).await.map_err(explained)? {
                return Ok(Opened::Project(Box::new(project)));
            }
        }
        let files = Vec::from_iter(files.into_iter().map(|file| Opaque(file.into())));
        for binary in [Binary::Causes, Binary::Decoders] {
            // An idle one may still hold the memory of a fit.
            let mut worker = Worker::of(binary).await?;
            let call = Open(files.clone(), reading.clone());
            if let Some(preview) = worker.call(call).await.map_err(explained)? {
                return Ok(Opened::Tables(Reader(Mutex::new(worker)), Box::new(preview)));
            }
        }
        Err(Failure::Mismatch)
    }

    /// The project in a project file.
    pub async fn open_project(&self, contents: &Blob) -> Result<PackedProject, Failure> {
        self.call(Binary::Projects, OpenProject(Opaque(contents.into()))).await
    }

    /// The project in a link's fragment.
    pub async fn open_link(&self, fragment: String) -> Result<PackedProject, Failure> {
        self.call(Binary::Projects, OpenLink(fragment)).await
    }

    /// The contents of a project file. A large one is opened first, to be sure that it can be.
    pub async fn write_file(&self, project: PackedProject) -> Result<Blob, Failure> {
        let file = self.call(Binary::Projects, Store(project)).await?;
        let blob: Blob = file.0.clone().unchecked_into();
        if blob.size() > LARGE {
            let opened = Worker::of(Binary::Projects).await?.call(OpenProject(file)).await;
            opened.or(Err(Failure::refused(TOO_LARGE)))?;
        }
        Ok(blob)
    }

    /// The fragment of a link that holds `project`.
    pub async fn write_link(&self, project: PackedProject) -> Result<String, Failure> {
        self.call(Binary::Projects, Link(project)).await
    }

    /// Runs the model of `outcome` forward.
    pub async fn predict(
        &self,
        outcome: Outcome,
        scenario: Scenario,
    ) -> Result<Prediction, Failure> {
        self.call(Binary::Dynamics, Predict(outcome, scenario)).await
    }

    /// Its step responses to these `causes`.
    pub async fn respond(
        &self,
        outcome: Outcome,
        causes: Vec<String>,
    ) -> Result<Vec<StepResponse>, Failure> {
        self.call(Binary::Dynamics, Respond(outcome, causes)).await
    }

    /// Its free run over `data`.
    pub async fn validate(&self, outcome: Outcome, data: PackedData) -> Result<Check, Failure> {
        self.call(Binary::Dynamics, Validate(outcome, data)).await
    }

    /// The scenario in which its inputs follow `data`.
    pub async fn replay(&self, outcome: Outcome, data: PackedData) -> Result<Scenario, Failure> {
        self.call(Binary::Dynamics, Follow(outcome, data)).await
    }

    /// Answers `question` from `outcome`, and from the `data` that it was found on.
    pub async fn ask(
        &self,
        outcome: Outcome,
        data: Option<PackedData>,
        question: Question,
    ) -> Result<Answered, Failure> {
        let data = data.filter(|_| question.kind() != Kind::Target);
        self.call(Binary::Dynamics, Ask(outcome, data, question)).await
    }

    /// The question of what `variables` do under a `plan` for the time after `data`.
    pub async fn schedule(
        &self,
        variables: Vec<String>,
        plan: Series,
        data: PackedData,
    ) -> Result<Question, Failure> {
        self.call(Binary::Dynamics, Schedule(variables, plan, data)).await
    }
}

impl Reader {
    /// The tables as the plan for a recording that was read by `chosen`.
    pub async fn plan(&self, chosen: Reading, outline: Outline) -> Result<Series, Failure> {
        self.0.lock().await.call(ReadPlan(chosen, outline)).await
    }

    /// Reads the tables in another way, once any earlier reading is done.
    pub async fn read(&self, reading: Reading) -> Result<Preview, Failure> {
        self.0.lock().await.call(Read(reading)).await
    }
}
