//! `causeway changes`: whose law broke, and when.

use anyhow::{Context, Result};
use causeway_display::changes;
use causeway_engine::study::{Changes as Found, Track};
use causeway_engine::{Data, Job, Warning};
use causeway_formats::Files;
use serde::Serialize;

use crate::files::{self, FileFlags, Recording};
use crate::fit::fit;
use crate::knowledge::KnowledgeFlags;
use crate::method::{Laws, MethodFlags};
use crate::report::TableOrJson;
use crate::terminal::{printable, text_table};

#[derive(clap::Args)]
pub struct Changes {
    #[command(flatten)]
    files: FileFlags,
    /// The time until which all was normal, written as for --to [default: the change is sought anywhere]
    #[arg(long, value_name = "TIME", allow_hyphen_values = true)]
    normal_until: Option<String>,
    /// How to print the result
    #[arg(long, value_enum, default_value_t)]
    format: TableOrJson,
    #[command(flatten)]
    method: MethodFlags<Laws>,
    #[command(flatten)]
    knowledge: KnowledgeFlags,
}

#[derive(Serialize)]
struct Printed<'a> {
    #[serde(flatten)]
    found: &'a Found,
    tracks: &'a [Track],
    warnings: &'a [Warning],
}

impl Changes {
    pub fn run(self) -> Result<String> {
        let method = self.method.method()?;
        let (paths, reading) = (self.files.paths.clone(), self.files.reading());
        let files = Files::open(&paths)?;
        let Recording { series, warnings, .. } =
            files::prepared(Recording::read(&files, reading.clone())?)?;
        let study = causeway_display::request::changes(&files, &reading, self.normal_until);
        let study = study.context("--normal-until cannot be used")?;
        drop(files);

        let knowledge = self.knowledge.knowledge(&series.names())?;
        let mut job = Job::new(Data::Recording(series), method);
        (job.knowledge, job.study) = (knowledge, study);
        let (_, outcome) = fit(job, warnings)?;
        let found = outcome.changes.as_ref().context("no law could be fitted")?;
        Ok(match self.format {
            TableOrJson::Table => described(found),
            TableOrJson::Json => serde_json::to_string_pretty(&Printed {
                found,
                tracks: &outcome.tracks,
                warnings: &outcome.warnings,
            })?,
        })
    }
}

pub fn described(found: &Found) -> String {
    let summary = Vec::from_iter(found.summary.iter().map(|line| printable(line))).join("\n");
    match changes::table(found) {
        Some(table) => format!("{summary}\n\n{}", text_table(table)),
        None => summary,
    }
}
