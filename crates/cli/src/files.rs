//! The user's files, and what the flags say about their columns.

use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use causeway_formats::{MAX_BYTES, Reading, Table};

/// COL is a header name or a position from 1.
#[derive(clap::Args)]
pub struct Files {
    /// The recording; several files with the same columns are several runs
    #[arg(required = true, value_name = "FILE")]
    paths: Vec<PathBuf>,
    /// The column of time stamps, by name or position from 1 [default: guessed]
    #[arg(long, value_name = "COL")]
    time: Option<String>,
    /// The variables [default: every other column of numbers]
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    columns: Vec<String>,
    /// Columns to leave out
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    ignore: Vec<String>,
    /// The column that tells separate recordings apart
    #[arg(long, value_name = "COL")]
    run: Option<String>,
    /// The column that gives each row's condition
    #[arg(long, value_name = "COL")]
    label: Option<String>,
}

impl Files {
    pub fn read(self) -> Result<(Table, Reading)> {
        let Self { paths, time, columns, ignore, run, label } = self;
        let mut table = parse(&paths[0])?;
        for path in &paths[1..] {
            table.append(parse(path)?)?;
        }
        Ok((table, Reading { time, columns, run, label, ignore }))
    }
}

/// Writes a file, and the folder that it lies in.
pub fn write(path: &Path, text: &str) -> Result<()> {
    let written =
        path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| fs::write(path, text));
    written.with_context(|| format!("cannot write {}", path.display()))
}

fn parse(path: &Path) -> Result<Table> {
    Ok(Table::parse(&path.display().to_string(), &read(path)?)?)
}

/// The file's bytes, up to one past the limit: enough for a reader to refuse it.
fn read(path: &Path) -> Result<Vec<u8>> {
    let mut bytes = vec![];
    let read =
        File::open(path).and_then(|file| file.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes));
    read.with_context(|| format!("cannot read {}", path.display()))?;
    Ok(bytes)
}
