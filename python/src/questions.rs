//! The questions that follow a graph, put to a project.

use std::sync::Arc;

use causeway_display::publication::Publication;
use causeway_display::request::{self, Outline};
use causeway_engine::questions::{Action, Goal, Question, Schedule, Turn};
use causeway_engine::{Data, Series, prepare};
use causeway_formats::{Files, Reading};
use pyo3::prelude::*;
use serde::Deserialize;

use crate::errors;
use crate::project::Project;
use crate::result::Other;
use crate::waiting::wait;

/// A question whose time is still text, and whose plan is still tables.
#[derive(Deserialize)]
#[serde(tag = "ask", rename_all = "lowercase")]
enum Asked {
    Explain { variable: String, at: String },
    Impact { variable: String, at: String, also: Vec<String>, untouched: Vec<String> },
    Target(Goal),
    Plan { variables: Vec<String> },
}

/// The project with the answer to the JSON of a `question`, that answer's JSON, and its HTML.
#[pyfunction]
pub fn ask(
    py: Python,
    project: &Project,
    question: &str,
    plan: Option<Other>,
) -> PyResult<(Project, String, String)> {
    let (mut project, asked) = (project.clone(), errors::options::<Asked>(question)?);
    let own = |(tables, reading): Other| {
        PyResult::Ok((tables.0.clone(), errors::options::<Reading>(&reading)?))
    };
    let plan = plan.map(own).transpose()?;
    wait(py, move || {
        let (question, series) = match asked {
            Asked::Target(goal) => (Question::Target(goal), None),
            asked => {
                let (series, reading) = (recording(&project)?, project.stored.reading.clone());
                (asked.of(&series, plan, reading.unwrap_or_default())?, Some(series))
            }
        };
        let answered =
            project.outcome()?.answer(&question, series.as_ref()).map_err(errors::of_model)?;
        let (json, html) = (
            serde_json::to_string(&answered).map_err(errors::internal)?,
            Publication::answer(&answered),
        );
        Arc::make_mut(&mut project.stored)
            .result
            .iter_mut()
            .for_each(|it| it.keep(answered.clone()));
        Ok((project, json, html))
    })
}

impl Asked {
    fn of(
        self,
        series: &Series,
        plan: Option<(Arc<Files>, Reading)>,
        reading: Reading,
    ) -> PyResult<Question> {
        let turn = |variable, at: &str| {
            let at = causeway_formats::first_from(series, at).map_err(errors::of_setting)?;
            PyResult::Ok(Turn::new(variable, at))
        };
        Ok(match self {
            Self::Explain { variable, at } => Question::Explain(turn(variable, &at)?),
            Self::Impact { variable, at, also, untouched } => {
                let mut action = Action::new(turn(variable, &at)?, also);
                action.untouched = untouched;
                Question::Impact(action)
            }
            Self::Target(goal) => Question::Target(goal),
            Self::Plan { variables } => {
                let (files, own) = plan.ok_or_else(|| errors::internal("a plan has no tables"))?;
                let rows = request::plan(&files, own.time, &reading, &Outline::of(series))
                    .map_err(errors::of_data)?;
                Question::Plan(Schedule::new(variables, &rows, series).map_err(errors::of_model)?)
            }
        })
    }
}

/// As it was prepared, with the columns that never change.
fn recording(project: &Project) -> PyResult<Series> {
    match project.stored.job.as_ref().map(|job| (&job.data, &job.preparation)) {
        Some((Data::Recording(series), steps)) => {
            prepare::apply(steps, series.clone()).map_err(errors::of_data)
        }
        _ => Ok(project.plan()?.series().clone()),
    }
}
