//! `bench --jobs`: a folder of jobs and results.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::thread;
use std::time::Duration;

use tempfile::TempDir;

use crate::causeway;

const SWEEP: &str = "bench systems --rows empty,diamond --seeds 2 --seed 1 --jobs sweep";

fn with_jobs() -> TempDir {
    let folder = TempDir::new().unwrap();
    assert!(causeway(&folder, &format!("{SWEEP} --dry-run")).out.starts_with("Wrote 4 jobs"));
    folder
}

fn file(folder: impl AsRef<Path>, name: &str) -> PathBuf {
    folder.as_ref().join("sweep/systems").join(name)
}

/// Runs the job `of`, and keeps its result as that of the first job, with 1000 seconds to know it by.
fn run_elsewhere(folder: &TempDir, of: &str) {
    let mut result =
        causeway(folder, &format!("run sweep/systems/{of}.job.json --format json")).json();
    result["seconds"] = 1000.into();
    fs::write(file(folder, "empty-cadyt-1.result.json"), result.to_string()).unwrap();
}

#[test]
fn a_sweep_goes_on_from_the_results_in_its_folder() {
    let folder = with_jobs();
    run_elsewhere(&folder, "empty-cadyt-1");
    let table = causeway(&folder, SWEEP).out;
    assert!(table.contains("| diamond ") && table.contains("| 500."), "{table}");
    assert_eq!(file(&folder, "").read_dir().unwrap().count(), 8);
}

#[test]
fn a_result_of_another_job_is_not_taken_though_only_their_seeds_differ() {
    let folder = with_jobs();
    run_elsewhere(&folder, "empty-cadyt-2");
    let finished = causeway(&folder, SWEEP);
    assert!(finished.err.contains("empty-cadyt-1.result.json is not of its job"));
    assert!(finished.out.contains("| empty ") && !finished.out.contains("| 500."));
    assert_eq!(causeway(&folder, SWEEP).err, "");
}

#[test]
fn a_job_that_another_has_taken_is_left_to_it_and_a_dead_ones_is_not() {
    let folder = with_jobs();
    let taken = File::create(file(&folder, "empty-cadyt-1.lock")).unwrap();
    taken.lock().unwrap();
    fs::write(file(&folder, "empty-cadyt-2.lock"), "").unwrap();
    let table = thread::scope(|scope| {
        let sweep = scope.spawn(|| causeway(&folder, &format!("{SWEEP} --threads 1")));
        while !file(&folder, "diamond-cadyt-2.result.json").exists() && !sweep.is_finished() {
            thread::sleep(Duration::from_millis(10));
        }
        let was_left = !file(&folder, "empty-cadyt-1.result.json").exists();
        run_elsewhere(&folder, "empty-cadyt-1");
        drop(taken);
        assert!(was_left);
        sweep.join().unwrap().out
    });
    assert!(table.contains("| 500."), "{table}");
}

/// The table has each result's seconds, so two are alike only if no job was run twice.
#[test]
fn two_sweeps_on_one_folder_run_each_job_once() {
    let folder = TempDir::new().unwrap();
    let [first, second] = thread::scope(|scope| {
        let sweeps = [(); 2].map(|()| scope.spawn(|| causeway(&folder, SWEEP)));
        sweeps.map(|sweep| sweep.join().unwrap())
    });
    assert_eq!((first.status, second.status), (0, 0), "{}{}", first.err, second.err);
    assert_eq!(first.out, second.out);
    assert_eq!(file(&folder, "").read_dir().unwrap().count(), 8);
}
