//! A sweep on disk, which several processes may share: `NAME.job.json` for each trial, `NAME.lock`
//! while one of them is at it, and `NAME.result.json` once it is done.

use std::fs::{self, File, TryLockError};
use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use causeway_display::benchmark::Trial;
use causeway_engine::Outcome;

use crate::fit::digest;
use crate::{files, terminal};

pub struct Folder(pub PathBuf);

/// What to do about a trial that another process is at.
#[derive(Clone, Copy, PartialEq)]
pub enum IfTaken {
    Skip,
    Wait,
}

impl Folder {
    pub fn keep_job(&self, trial: &Trial) -> Result<()> {
        replace(&self.path(trial, "job.json"), &trial.job.to_json())
    }

    /// The trial's result, from its file or else from `fit`, which is then kept.
    pub fn result_or(
        &self,
        trial: &Trial,
        taken: IfTaken,
        fit: impl Fn() -> Result<Outcome>,
    ) -> Result<Option<Outcome>> {
        let Some(_claim) = Claim::new(self.path(trial, "lock"), taken)? else { return Ok(None) };
        let (path, own) = (self.path(trial, "result.json"), Some(digest(&trial.job)));
        if path.exists() {
            let kept = files::result(&path).context("delete it to have its job run again")?;
            if kept.job_digest == own {
                return Ok(Some(kept));
            }
            terminal::note(&[format!("{} is not of its job, which is run again.", path.display())]);
        }
        let mut outcome = fit()?;
        outcome.job_digest = own;
        replace(&path, &outcome.to_json())?;
        Ok(Some(outcome))
    }

    fn path(&self, trial: &Trial, ending: &str) -> PathBuf {
        self.0.join(format!("{}.{ending}", trial.name))
    }
}

/// A lock on a file. The system ends it with its process, so a sweep that is killed holds up no other.
struct Claim {
    path: PathBuf,
    _locked: File,
}

impl Claim {
    fn new(path: PathBuf, taken: IfTaken) -> Result<Option<Self>> {
        let file = File::options().write(true).create(true).truncate(false).open(&path);
        let file = file.with_context(|| format!("cannot write {}", path.display()))?;
        match file.try_lock() {
            Err(TryLockError::WouldBlock) if taken == IfTaken::Skip => return Ok(None),
            Err(TryLockError::WouldBlock) => file.lock()?,
            // Where the file system has no locks, a job may be run twice, to the same result.
            Ok(()) | Err(TryLockError::Error(_)) => {}
        }
        Ok(Some(Self { path, _locked: file }))
    }
}

impl Drop for Claim {
    fn drop(&mut self) {
        _ = fs::remove_file(&self.path);
    }
}

/// Writes under a name of its own first, so that no reader meets half a file.
fn replace(path: &Path, text: &str) -> Result<()> {
    let unfinished = path.with_extension(format!("{:x}", RandomState::new().hash_one(path)));
    files::write(&unfinished, text)?;
    fs::rename(unfinished, path).with_context(|| format!("cannot write {}", path.display()))
}
