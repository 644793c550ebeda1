//! Names, dates and units as users write them, and the words that they get back.

use std::fs;

use super::*;

/// A folder with `data.csv`, in which the second column follows the first two rows later. Each row
/// begins with its `lead`.
fn with_pair(header: &str, lead: impl Fn(u32) -> String) -> TempDir {
    let noise = |k: f64, i: u32| (43_758.545 * (k * f64::from(i)).sin()).rem_euclid(1.0);
    let row = |i| {
        let effect = 3.0 * noise(1.1, i) + noise(2.3, i);
        format!("{},{},{effect}\n", lead(i), noise(1.1, i + 2))
    };
    let folder = TempDir::new().unwrap();
    let text = format!("{header}\n{}", String::from_iter((0..336).map(row)));
    fs::write(folder.path().join("data.csv"), text).unwrap();
    folder
}

/// What `discover` gives with `flags`, which is also left in `result.json`.
fn discover(folder: &TempDir, flags: &str) -> Value {
    let finished = causeway(folder, &format!("discover data.csv --format json {flags}"));
    fs::write(folder.path().join("result.json"), &finished.out).unwrap();
    finished.json()
}

#[test]
fn a_delay_is_in_the_unit_that_the_time_column_names() {
    for (heading, unit) in [("Time (sec)", "second"), ("t [ms]", "millisecond"), ("t", "time unit")]
    {
        let folder = with_pair(&format!("{heading},a,b"), |i| i.to_string());
        let findings = discover(&folder, "--lags 3")["findings"].to_string();
        assert!(findings.contains(&format!("2 {unit}s later")), "{heading}: {findings}");
    }
}

#[test]
fn a_run_may_start_at_a_date() {
    let folder = with_pair("date,a,b", |i| format!("2016-{:02}-{:02}", 1 + i / 28, 1 + i % 28));
    discover(&folder, "--lags 3");
    let run =
        |at: &str| causeway(&folder, &format!("predict result.json --until 864000 --at {at}"));
    let dated = run("2016-12-31");
    assert_eq!((dated.status, dated.out), (0, run("1483142400").out));
    assert!(run("soon").err.contains("cannot start at “soon”"));
}

#[test]
fn a_name_with_a_comma_can_be_given_in_a_list() {
    let folder = with_pair(r#"time,"flow,in",b"#, |i| i.to_string());
    assert_eq!(discover(&folder, "--inputs flow,in")["knowledge"]["inputs"][0], "flow,in");
    let run = causeway(&folder, "predict result.json --hold flow,in=0.75,b=2 --until 5");
    assert!(run.out.trim_end().ends_with(",0.75,2.0"), "{}{}", run.out, run.err);
    let summed = causeway(&folder, r"inspect data.csv --sum flow\,in,b");
    assert!(summed.out.contains("flow,in + b"), "{}{}", summed.out, summed.err);
}

#[test]
fn groups_that_look_like_months_keep_their_names() {
    let folder = with_pair("batch,time,a,b", |i| format!("Dec{},{i}", 14 + i / 168));
    let groups = &discover(&folder, "--split-by batch")["groups"]["groups"];
    for (group, name) in groups.as_array().unwrap().iter().zip(["Dec14", "Dec15"]) {
        assert!(group["name"].as_str().unwrap().ends_with(name), "{}", group["name"]);
    }
    assert_eq!(groups.as_array().unwrap().len(), 2);
}

#[test]
fn one_of_a_thing_is_singular() {
    let folder = with_pair("time,a,b", |i| i.to_string());
    let sweep = causeway(&folder, "bench systems --rows empty --seeds 1 --jobs sweep --dry-run");
    assert!(sweep.out.contains(" 1 job "), "{}", sweep.out);
    for command in ["inspect", "discover", "discover --method cadyt", "changes", "forecast"] {
        let Finished { out, err, .. } = causeway(&folder, &format!("{command} data.csv --to 0"));
        assert!(!format!(" {out} {err}").contains(" 1 rows"), "{command}: {out}{err}");
    }
}

#[test]
fn a_constant_is_told_without_its_rounding_error() {
    let folder = with_pair("time,latitude,a,b", |i| format!("{i},28.61390000000001"));
    let Finished { err, .. } = causeway(&folder, "inspect data.csv");
    assert!(err.contains("constant at 28.6139,"), "{err}");
}
