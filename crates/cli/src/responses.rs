//! `causeway responses`: the step responses of a saved result.

use std::path::PathBuf;

use anyhow::Result;
use causeway_core::digits;
use causeway_core::rejoined;
use causeway_engine::export;
use causeway_engine::finding::Estimate;
use causeway_engine::response::{Band, StepResponse};
use itertools::Itertools;

use crate::files;
use crate::terminal::{self, table};

#[derive(clap::Args)]
pub struct Responses {
    /// The result of `discover --format json`, or a project that the page saved
    #[arg(value_name = "RESULT.json")]
    path: PathBuf,
    /// The variables to hold one unit higher, one at a time [default: all]
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    causes: Vec<String>,
    /// How long to follow them, in the recording's unit of time [default: until they settle]
    #[arg(long, value_name = "T", allow_negative_numbers = true)]
    until: Option<f64>,
    /// How to print the result
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum Format {
    /// Where each response ends
    #[default]
    Table,
    /// A row for each pair and time
    Csv,
    Json,
}

impl Responses {
    pub fn run(self) -> Result<String> {
        let outcome = files::result(&self.path)?;
        let responses: Vec<StepResponse> = match &rejoined(&self.causes, &outcome.graph.variables)[..]
        {
            [] => outcome.all_step_responses(self.until)?,
            causes => causes
                .iter()
                .map(|it| outcome.step_responses(it, self.until))
                .flatten_ok()
                .try_collect()?,
        };
        terminal::warn(&outcome.check.iter().flat_map(|check| check.warnings()).collect_vec());
        let end = |band: &Band| {
            Estimate::new(*band.values.last()?, *band.low.last()?, *band.high.last()?)
                .map(|it| it.to_string())
        };
        let row = |StepResponse { cause, effect, time, direct, total, .. }: &StepResponse| {
            let after = time.last().map(|&time| digits::duration(time, outcome.timing()));
            let cells =
                [after, direct.as_ref().and_then(end), end(total)].map(Option::unwrap_or_default);
            [cause.clone(), effect.clone()].into_iter().chain(cells)
        };
        Ok(match self.format {
            Format::Table => {
                table(&["cause", "effect", "after", "direct", "total"], responses.iter().map(row))
            }
            Format::Csv => export::responses_csv(&responses),
            Format::Json => serde_json::to_string_pretty(&responses)?,
        })
    }
}
