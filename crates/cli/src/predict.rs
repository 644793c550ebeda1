//! `causeway predict`: the learned system of a saved result, run forward.

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::Result;
use causeway_display::request::{Start, WhatIf};
use causeway_engine::export;
use causeway_formats::Reading;

use crate::files;
use crate::terminal;
use crate::usage::misuse;

#[derive(clap::Args)]
pub struct Predict {
    /// The result of `discover --format json`, or a project that the page saved
    #[arg(value_name = "RESULT.json")]
    path: PathBuf,
    /// How long to run, in the recording's unit of time [default: as long as --input lasts]
    #[arg(
        long,
        value_name = "T",
        allow_negative_numbers = true,
        required_unless_present = "input"
    )]
    until: Option<f64>,
    /// A recording whose columns the variables follow. If it has them all, only the inputs do
    #[arg(long, value_name = "FILE")]
    input: Option<PathBuf>,
    /// Where variables start [default: as the recording does]
    #[arg(long, value_name = "A=1,B=2", value_parser = assignments)]
    from: Vec<Assignments>,
    /// Variables to keep at a value
    #[arg(long, value_name = "A=1", value_parser = assignments)]
    hold: Vec<Assignments>,
    /// What to add to variables at the start
    #[arg(long, value_name = "A=1", value_parser = assignments)]
    nudge: Vec<Assignments>,
    /// The time at the start, for laws that read time: a number, or a date in UTC [default: the recording's]
    #[arg(long, value_name = "T", allow_hyphen_values = true)]
    at: Option<String>,
    /// Add each variable's 90% band and its undisturbed course
    #[arg(long)]
    bands: bool,
    /// How to print the result
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum Format {
    #[default]
    Csv,
    Json,
}

impl Predict {
    pub fn run(self) -> Result<String> {
        let (from, hold, nudge) = (once(self.from)?, once(self.hold)?, once(self.nudge)?);
        let outcome = files::result(&self.path)?;
        let reading = causeway_display::request::like(&outcome, Reading::default());
        let input = self.input.map(|path| files::recording(&[path], reading)).transpose()?;
        input.iter().for_each(|input| terminal::warn(&input.warnings));
        let what_if =
            WhatIf { from, hold, nudge, at: self.at.map(Start::Written), until: self.until };
        let prediction = what_if.predict(&outcome, input.as_ref().map(|input| &input.series))?;
        terminal::warn(&prediction.warnings);
        Ok(match self.format {
            Format::Csv => export::columns_csv(&prediction.columns(self.bands)),
            Format::Json => serde_json::to_string_pretty(&prediction)?,
        })
    }
}

pub fn assignment(text: &str) -> Result<(String, f64), &'static str> {
    let parse =
        |(name, value): (&str, &str)| Some((name.trim().to_owned(), value.trim().parse().ok()?));
    text.rsplit_once('=')
        .and_then(parse)
        .ok_or("write it as NAME=NUMBER, with a point for decimals")
}

type Assignments = Vec<(String, f64)>;

/// A name may hold commas, so an assignment ends only after its number.
fn assignments(text: &str) -> Result<Assignments, &'static str> {
    let (mut all, mut start) = (vec![], 0);
    for (end, _) in text.match_indices(',') {
        if let Ok(whole) = assignment(&text[start..end]) {
            all.push(whole);
            start = end + 1;
        }
    }
    all.push(assignment(&text[start..])?);
    Ok(all)
}

fn once(lists: Vec<Assignments>) -> Result<BTreeMap<String, f64>, clap::Error> {
    let assignments = lists.concat();
    let count = assignments.len();
    let values = BTreeMap::from_iter(assignments);
    (values.len() == count)
        .then_some(values)
        .ok_or_else(|| misuse("a variable was given two values"))
}
