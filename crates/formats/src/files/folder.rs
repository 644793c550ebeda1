//! The parts of a Parquet table in a folder, as Spark, Dask, polars and DuckDB write them.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

/// More levels of folders are no partitions.
const MAX_DEPTH: usize = 8;

/// The path of each part within `folder`, with slashes, and its whole path. Numbers in them are in order.
pub(crate) fn parts(folder: &Path) -> io::Result<Vec<(String, PathBuf)>> {
    let (mut parts, mut open) = (vec![], vec![(String::new(), folder.to_owned())]);
    while let Some((within, folder)) = open.pop() {
        for entry in fs::read_dir(folder)? {
            let entry = entry?;
            let (name, path) = (entry.file_name().display().to_string(), entry.path());
            if name.starts_with(['.', '_']) {
                continue;
            } else if path.is_dir() && within.matches('/').count() < MAX_DEPTH {
                open.push((format!("{within}{name}/"), path));
            } else if [".parquet", ".parq", ".pq"]
                .iter()
                .any(|it| name.to_lowercase().ends_with(it))
            {
                parts.push((format!("{within}{name}"), path));
            }
        }
    }
    parts.sort_by_cached_key(|(name, _)| {
        let runs = name.as_bytes().chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit());
        Vec::from_iter(runs.map(|run| (run.len(), run.to_vec())))
    });
    Ok(parts)
}
