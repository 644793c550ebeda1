//! `causeway compare`: several methods on one recording, and where they agree.

use anyhow::{Context, Result};
use causeway_engine::{Ballot, Data, Job, Method, Outcome, Panel};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use serde::Serialize;

use crate::files::{FileFlags, Recording};
use crate::fit::fit;
use crate::knowledge::KnowledgeFlags;
use crate::method::named;
use crate::report::{Format, TableOrJson};

#[derive(clap::Args)]
pub struct Compare {
    #[command(flatten)]
    files: FileFlags,
    /// The methods, each with its default settings
    #[arg(long, value_name = "A,B", value_delimiter = ',', value_parser = voter())]
    #[arg(default_values = Method::panel().map(|method| method.name()))]
    methods: Vec<Method>,
    /// How to print the result
    #[arg(long, value_enum, default_value_t)]
    format: TableOrJson,
    #[command(flatten)]
    knowledge: KnowledgeFlags,
}

#[derive(Serialize)]
struct Printed<'a> {
    /// Each has a vote for each of the results, in their order.
    edges: &'a [Ballot],
    results: &'a [Outcome],
}

impl Compare {
    pub fn run(self) -> Result<String> {
        let Recording { series, warnings, .. } = self.files.recording()?;
        let knowledge = self.knowledge.knowledge(&series.names())?;
        let mut job = Job::new(Data::Recording(series), Method::Compare(Panel::new(self.methods)));
        job.knowledge = knowledge;
        let (_, outcome) = fit(job, warnings)?;
        let comparison = outcome.comparison().context("no method gave a result")?;
        Ok(match self.format {
            TableOrJson::Table => Format::Table.render(&outcome),
            TableOrJson::Json => serde_json::to_string_pretty(&Printed {
                edges: &comparison.ballots,
                results: &comparison.results,
            })?,
        })
    }
}

fn voter() -> impl TypedValueParser<Value = Method> {
    let voters = Method::all().filter(|method| Panel::new([method.clone()]).check().is_ok());
    PossibleValuesParser::new(voters.map(named)).try_map(|name| name.parse::<Method>())
}
