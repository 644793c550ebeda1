//! What is asked of a project's result. Each answer is text, and most are JSON.

use causeway_display::publication::{Context, Publication};
use causeway_display::request::{self, Recording, WhatIf};
use causeway_engine::export::{graph_dot, graph_graphml};
use causeway_engine::{Finding, Outcome};
use causeway_formats::{Files, Reading};
use pyo3::prelude::*;
use serde_json::json;

use crate::errors;
use crate::project::Project;
use crate::tables::Tables;
use crate::waiting::wait;

/// Some tables, and the JSON of how to read them.
pub type Other<'py> = (PyRef<'py, Tables>, String);

/// The result in a `format`.
#[pyfunction]
pub fn export(py: Python, project: &Project, format: String) -> PyResult<String> {
    let project = project.clone();
    wait(py, move || {
        let outcome = project.outcome()?;
        let context = || Context::new(&project.stored.name, &project.sentences, outcome);
        let statements = outcome.findings.iter().map(Finding::statement);
        Ok(match format.as_str() {
            "json" => outcome.to_json(),
            "dot" => graph_dot(&outcome.graph, &outcome.drivers),
            "graphml" => graph_graphml(&outcome.graph, &outcome.drivers),
            "svg" => Publication::new(outcome).figure(),
            "html" => Publication::new(outcome).report(&context()),
            "brief" => Publication::new(outcome).brief(),
            "text" => Vec::from_iter(outcome.summary.iter().cloned().chain(statements)).join("\n"),
            _ => return Err(errors::internal(format!("there is no format {format}"))),
        })
    })
}

/// The `columns` and `warnings` of a what-if run.
#[pyfunction]
pub fn predict(
    py: Python,
    project: &Project,
    what_if: &str,
    input: Option<Other>,
    bands: bool,
) -> PyResult<String> {
    let (project, what_if) = (project.clone(), errors::options::<WhatIf>(what_if)?);
    let input = input.map(|(tables, reading)| (tables.0.clone(), reading));
    wait(py, move || {
        let outcome = project.outcome()?;
        let input = input.map(|(files, it)| read_like(outcome, &files, &it)).transpose()?;
        let prediction = what_if.predict(outcome, input.as_ref().map(|input| &input.series));
        let prediction = prediction.map_err(errors::of_model)?;
        let warnings = input.iter().flat_map(|it| &it.warnings).chain(&prediction.warnings);
        let warnings = Vec::from_iter(warnings);
        Ok(json!({ "columns": prediction.columns(bands), "warnings": warnings }).to_string())
    })
}

/// The `traces` and `warnings` of a free run over another recording.
#[pyfunction]
pub fn validate(
    py: Python,
    project: &Project,
    other: Other,
    inputs: Vec<String>,
) -> PyResult<String> {
    let (project, files, reading) = (project.clone(), other.0.0.clone(), other.1);
    wait(py, move || {
        let outcome = project.outcome()?;
        let Recording { series, warnings, .. } = read_like(outcome, &files, &reading)?;
        let check = outcome.validate(&series, &inputs).map_err(errors::of_model)?;
        let warnings = [warnings, check.warnings()].concat();
        Ok(json!({ "traces": check.traces, "warnings": warnings }).to_string())
    })
}

/// The step responses to one `cause`, or to each.
#[pyfunction]
pub fn responses(
    py: Python,
    project: &Project,
    cause: Option<String>,
    until: Option<f64>,
) -> PyResult<String> {
    let project = project.clone();
    wait(py, move || {
        let outcome = project.outcome()?;
        let responses = match cause {
            Some(cause) => outcome.step_responses(&cause, until),
            None => outcome.all_step_responses(until),
        };
        serde_json::to_string(&responses.map_err(errors::of_model)?).map_err(errors::internal)
    })
}

/// The series of the hidden factors.
#[pyfunction]
pub fn factors(py: Python, project: &Project) -> PyResult<String> {
    let project = project.clone();
    wait(py, move || {
        let remedy = "this result has no hidden factors; find them with the method icren-t";
        let series = project.plan()?.factors(project.outcome()?);
        serde_json::to_string(&series.ok_or_else(|| errors::of_model(remedy))?)
            .map_err(errors::internal)
    })
}

fn read_like(outcome: &Outcome, files: &Files, reading: &str) -> PyResult<Recording> {
    let reading = request::like(outcome, errors::options::<Reading>(reading)?);
    Recording::read(files, reading).map_err(errors::of_data)?.prepared().map_err(errors::of_data)
}
