//! `causeway validate`: a free run of a saved result over another recording.

use std::path::PathBuf;

use anyhow::Result;
use causeway_core::digits::{list, percent};
use causeway_core::rejoined;
use causeway_engine::response::{Check, Trace};

use crate::files::{self, FileFlags, Recording};
use crate::report::TableOrJson;
use crate::terminal::{self, printable, table};

#[derive(clap::Args)]
pub struct Validate {
    /// The result of `discover --format json`, or a project that the page saved
    #[arg(value_name = "RESULT.json")]
    result: PathBuf,
    #[command(flatten)]
    files: FileFlags,
    /// More variables that follow the file, beside those that have no cause
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    inputs: Vec<String>,
    /// How to print the result
    #[arg(long, value_enum, default_value_t)]
    format: TableOrJson,
}

impl Validate {
    pub fn run(self) -> Result<String> {
        let outcome = files::result(&self.result)?;
        let Recording { series, warnings, .. } = self.files.recording_like(&outcome)?;
        terminal::warn(&warnings);
        let check = outcome.validate(&series, &rejoined(&self.inputs, &outcome.graph.variables))?;
        terminal::warn(&check.warnings());
        Ok(match self.format {
            TableOrJson::Table => described(&check),
            TableOrJson::Json => {
                let fits = check.traces.iter().map(|trace| (trace.name.clone(), trace.fit.into()));
                let mut json = serde_json::Map::from_iter([(
                    "fit".to_owned(),
                    fits.collect::<serde_json::Map<_, _>>().into(),
                )]);
                json.append(&mut serde_json::from_value(serde_json::to_value(&check)?)?);
                serde_json::to_string_pretty(&json)?
            }
        })
    }
}

fn described(check: &Check) -> String {
    let row = |trace: &Trace| {
        let white = trace.white.map_or("", |is_white| if is_white { "yes" } else { "no" });
        let shares = [trace.shown_fit(), trace.coverage].map(percent);
        [trace.name.clone()]
            .into_iter()
            .chain(shares)
            .chain([white.to_owned(), trace.verdict.to_string()])
    };
    let traces = table(
        &["variable", "fit", "inside the band", "white errors", "verdict"],
        check.traces.iter().map(row),
    );
    let inputs =
        (!check.inputs.is_empty()).then(|| format!(" It is driven by {}.", list(&check.inputs)));
    format!("{}\n\n{traces}", printable(&(check.summary() + &inputs.unwrap_or_default())))
}
