//! Several files at once.

mod common;

use causeway_formats::{Reading, export};
use common::import;

fn csv(files: &[(&str, &str)], reading: &Reading) -> String {
    match import(files, reading).and_then(|import| import.series()) {
        Ok(series) => export::series_csv(&series),
        Err(error) => error.to_string(),
    }
}

const A: (&str, &str) = ("data/a.csv", "t,x,y\n0,1,2\n1,3,4\n");

#[test]
fn files_with_the_same_columns_are_runs() {
    let runs = csv(&[A, ("b", "t;y;x\n0;6;5\n1;8,5;7\n")], &Reading::default());
    assert_eq!(
        runs,
        "time,x,y,run\n0.0,1.0,2.0,data/a.csv\n1.0,3.0,4.0,data/a.csv\n0.0,5.0,6.0,b\n1.0,7.0,8.5,b\n"
    );
}

#[test]
fn files_of_different_variables_join_on_time_and_keep_every_sample() {
    let joined = csv(&[A, ("b", "Time (s),z\n2,9\n1,8\n0.5,7\n")], &Reading::default());
    assert_eq!(joined, "time,x,y,z\n0.0,1.0,2.0,\n0.5,,,7.0\n1.0,3.0,4.0,8.0\n2.0,,,9.0\n");
}

#[test]
fn joined_files_with_the_same_columns_are_told_apart_by_their_names() {
    let reading = Reading { join: true, columns: vec!["y".into()], ..Reading::default() };
    assert_eq!(
        csv(&[A, ("b.txt", "t,x,y\n0,5,6\n1,7,8\n")], &reading),
        "time,a: y,b: y\n0.0,2.0,6.0\n1.0,4.0,8.0\n"
    );
}

#[test]
fn files_that_do_not_go_together_are_refused() {
    for (text, message) in [
        ("t,x,z\n0,1,2\n", "c: its columns differ from those of data/a.csv, at “z”"),
        ("t,z\n5,1\n6,2\n", "c: its times do not overlap"),
        ("u,v\n5,1\n3,2\n9,2\n", "c: it has no time column"),
    ] {
        let error = csv(&[A, ("c", text)], &Reading::default());
        assert!(error.starts_with(message), "{error}");
    }
}
