//! A sweep on disk: `NAME.job.json` for each trial, and `NAME.result.json` once it is done.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result};
use causeway_benchmarks::Trial;
use causeway_engine::Outcome;

use crate::files;

pub struct Folder(pub PathBuf);

impl Folder {
    pub fn keep_job(&self, trial: &Trial) -> Result<()> {
        files::write(&self.path(trial, "job"), &trial.job.to_json())
    }

    /// The trial's result, from its file or else from `fit`, which is then kept.
    pub fn result_or(&self, trial: &Trial, fit: impl Fn() -> Result<Outcome>) -> Result<Outcome> {
        let path = self.path(trial, "result");
        if path.exists() {
            return files::result(&path).context("delete it to have its job run again");
        }
        // A sweep that is killed leaves no half of a result.
        let (outcome, unfinished) = (fit()?, self.path(trial, "unfinished"));
        files::write(&unfinished, &outcome.to_json())?;
        fs::rename(unfinished, path)?;
        Ok(outcome)
    }

    fn path(&self, trial: &Trial, kind: &str) -> PathBuf {
        self.0.join(format!("{}.{kind}.json", trial.name))
    }
}
