//! A job, and its result once it has run.

use std::num::NonZeroUsize;
use std::sync::Arc;

use causeway_display::request::{self, Recording};
use causeway_display::{reading, wording};
use causeway_engine::study::Study;
use causeway_engine::{self as engine, Data, Job, Knowledge, Method, Outcome, Plan};
use causeway_formats::Reading;
use pyo3::prelude::*;
use pyo3::types::PyType;
use serde::Deserialize;

use crate::errors;
use crate::tables::Tables;
use crate::waiting::{wait, watch};

/// What the page opens. A clone shares it.
#[pyclass(frozen, module = "causeway._native")]
#[derive(Clone)]
pub struct Project {
    pub stored: Arc<engine::Project>,
    /// What was done in reading its recording, as a report tells it.
    pub sentences: Vec<String>,
}

/// All that makes a job of some tables.
#[derive(Deserialize)]
struct Request {
    /// That of each table.
    names: Vec<String>,
    reading: Reading,
    method: Method,
    knowledge: Knowledge,
    split_by: Option<String>,
    changes: bool,
    normal_until: Option<String>,
}

impl Project {
    pub fn outcome(&self) -> PyResult<&Outcome> {
        let remedy = "it is a job that has not been run; open it with causeway.Job.load";
        self.stored.result.as_ref().ok_or_else(|| errors::of_data(remedy))
    }

    pub fn plan(&self) -> PyResult<Plan> {
        let remedy = "this result was kept without its data, which are needed here";
        let job = self.stored.job.clone().ok_or_else(|| errors::of_data(remedy))?;
        Plan::new(job).map_err(errors::of_job)
    }

    fn with(&self, job: Option<Job>, result: Option<Outcome>) -> Self {
        let mut stored = engine::Project::new(job, result);
        (stored.reading, stored.notes) = (self.stored.reading.clone(), self.stored.notes.clone());
        stored.groupings = self.stored.groupings.clone();
        (stored.name, stored.warnings) = (self.stored.name.clone(), self.stored.warnings.clone());
        stored.layout = self.stored.layout.clone();
        Self { stored: Arc::new(stored), sentences: self.sentences.clone() }
    }
}

#[pymethods]
impl Project {
    /// Opens the text of a project, a job or a result.
    #[new]
    fn new(py: Python, json: String, sentences: Vec<String>) -> PyResult<Self> {
        wait(py, move || {
            let stored = engine::Project::from_json(&json);
            let stored = stored.map_err(|error| errors::of_data(wording::unreadable(&error)))?;
            let read = reading::account(stored.reading.as_ref(), &stored.notes);
            let sentences = if sentences.is_empty() { read } else { sentences };
            Ok(Self { stored: Arc::new(stored), sentences })
        })
    }

    /// Reads `tables` into the job that the JSON of a `request` asks for.
    #[staticmethod]
    fn read(py: Python, tables: &Tables, request: &str) -> PyResult<Self> {
        let (files, request) = (tables.0.clone(), errors::options::<Request>(request)?);
        let Request { names, mut reading, method, knowledge, .. } = request;
        wait(py, move || {
            let study = match (&request.split_by, request.changes) {
                (Some(by), _) => request::groups(&files, &mut reading, by),
                (None, true) => request::changes(&files, &reading, request.normal_until),
                (None, false) => Ok(Study::Graph),
            };
            let study = study.map_err(errors::of_data)?;
            let Recording { series, preparation, notes, sentences, warnings, .. } =
                Recording::read(&files, reading.clone()).map_err(errors::of_data)?;
            let mut job = Job::new(Data::Recording(series), method);
            (job.preparation, job.knowledge, job.study) = (preparation, knowledge, study);
            let mut stored = engine::Project::new(Some(job), None);
            stored.name = wording::files(names.first().map_or("", String::as_str), names.len());
            (stored.reading, stored.notes, stored.warnings) = (Some(reading), notes, warnings);
            Ok(Self { stored: Arc::new(stored), sentences })
        })
    }

    /// The same project with its job's result.
    fn run(
        &self,
        py: Python,
        threads: Option<NonZeroUsize>,
        progress: Option<&Bound<PyAny>>,
    ) -> PyResult<Self> {
        let project = self.clone();
        watch(py, progress, move |status| {
            // rayon's global pool has no threads in a forked process, so each job has its own.
            let threads = threads.map_or(0, NonZeroUsize::get);
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
            let plan = project.plan()?;
            let finish = || plan.finish_unless(&status.cancelled, &|share| status.report(share));
            let mut outcome =
                pool.map_err(errors::internal)?.install(finish).map_err(errors::of_job)?;
            outcome.warnings.splice(0..0, project.stored.warnings.iter().cloned());
            Ok(project.with(project.stored.job.clone(), Some(outcome)))
        })
    }

    fn without_job(&self) -> Self {
        self.with(None, self.stored.result.clone())
    }

    #[getter]
    fn name(&self) -> &str {
        &self.stored.name
    }

    #[getter]
    fn has_job(&self) -> bool {
        self.stored.job.is_some()
    }

    #[getter]
    fn has_result(&self) -> bool {
        self.stored.result.is_some()
    }

    fn to_json(&self, py: Python) -> String {
        py.detach(|| self.stored.to_json())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (String, Vec<String>)) {
        (py.get_type::<Self>(), (self.to_json(py), self.sentences.clone()))
    }
}
