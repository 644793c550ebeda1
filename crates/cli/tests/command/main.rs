//! The command, as a user runs it.

mod answers;
mod devices;
mod forecasts;
mod graphs;
mod opinions;
mod outputs;
mod promises;
mod questions;
mod studies;
mod sweeps;
mod tables;
mod words;

use std::collections::BTreeSet;
use std::path::Path;
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

struct Finished {
    status: i32,
    out: String,
    err: String,
}

impl Finished {
    fn json(&self) -> Value {
        assert_eq!(self.status, 0, "{}", self.err);
        serde_json::from_str(&self.out).unwrap()
    }
}

fn causeway(folder: impl AsRef<Path>, line: &str) -> Finished {
    let output = Command::new(env!("CARGO_BIN_EXE_causeway"))
        .current_dir(&folder)
        .args(line.split(' '))
        .output()
        .unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Finished { status: output.status.code().unwrap(), out, err }
}

/// The edges between different variables, as `cause>effect`.
fn edges(graph: &Value) -> BTreeSet<String> {
    let between =
        graph["edges"].as_array().unwrap().iter().filter(|edge| edge["cause"] != edge["effect"]);
    between
        .map(|edge| {
            format!("{}>{}", edge["cause"].as_str().unwrap(), edge["effect"].as_str().unwrap())
        })
        .collect()
}

fn set(edges: &str) -> BTreeSet<String> {
    edges.split(' ').map(String::from).collect()
}

fn with_spring() -> TempDir {
    let folder = TempDir::new().unwrap();
    assert_eq!(causeway(&folder, "simulate spring --seed 2 --out .").status, 0);
    folder
}

fn real_data() -> String {
    std::env::var("CAUSEWAY_DATA").expect("CAUSEWAY_DATA names the folder of real recordings")
}

/// The names of a folder's files, in order, as arguments.
fn files_in(folder: &Path) -> String {
    let names =
        folder.read_dir().unwrap().map(|file| file.unwrap().file_name().into_string().unwrap());
    Vec::from_iter(BTreeSet::from_iter(names)).join(" ")
}
