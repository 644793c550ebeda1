//! The lagged methods, the comparison and the benchmarks.

use std::fs;

use serde_json::json;

use super::*;

/// `a` drives `b` two rows later. With `hidden`, an unrecorded shock also hits `b` and `c` at once.
fn noise_driven(hidden: f64) -> TempDir {
    let noise = |i: usize, k: f64| (43_758.545 * (k * i as f64).sin()).rem_euclid(1.0);
    let mut rows = vec![[0.0; 3]; 2];
    for i in 2..800 {
        let ([a, b, c], shock) = (rows[i - 1], hidden * noise(i, 4.4));
        rows.push([
            0.5 * a + noise(i, 1.1),
            0.4 * b + 0.6 * rows[i - 2][0] + noise(i, 2.3) + shock,
            0.5 * c + noise(i, 3.7) + shock,
        ]);
    }
    let lines: String = rows.iter().map(|[a, b, c]| format!("{a},{b},{c}\n")).collect();
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("data.csv"), format!("a,b,c\n{lines}")).unwrap();
    folder
}

#[test]
fn auto_is_the_default_and_leads_with_its_answer() {
    let folder = noise_driven(0.0);
    let found = causeway(&folder, "discover data.csv --format json").json();
    assert_eq!((found["method"].as_str(), edges(&found)), (Some("auto"), set("a>b")));
    assert_eq!(found["edges"][0]["lag"], 2);
    let table = causeway(&folder, "discover data.csv").out;
    assert!(
        table.starts_with("a drives b.\n") && table.contains("b follows a with a delay"),
        "{table}"
    );
}

#[test]
fn the_lagged_methods_agree_on_a_plain_case_and_obey_what_is_known() {
    let folder = noise_driven(0.0);
    let first = causeway(&folder, "compare data.csv --format json").json()["edges"][0].take();
    assert_eq!((first["cause"].as_str(), first["effect"].as_str()), (Some("a"), Some("b")));
    assert_eq!(first["votes"].as_array().unwrap()[1..], ["yes"; 3]);
    for method in ["pcmci+", "varlingam", "dynotears", "granger"] {
        let line = format!(
            "discover data.csv --method {method} --forbid a->b --require c->a --format json"
        );
        let found = edges(&causeway(&folder, &line).json());
        assert!(!found.contains("a>b") && found.contains("c>a"), "{method}: {found:?}");
        assert!(
            causeway(with_spring(), &format!("discover data.csv --method {method}"))
                .err
                .contains("sampling is uneven")
        );
    }
}

#[test]
fn a_hidden_shock_is_hinted_at_and_only_then() {
    let hint = |hidden| {
        causeway(noise_driven(hidden), "discover data.csv --method cadyt")
            .err
            .contains("may drive both")
    };
    assert!(hint(1.5) && !hint(0.0));
}

#[test]
fn a_job_file_names_a_comparison_and_a_method_that_refuses_has_no_vote() {
    let folder = TempDir::new().unwrap();
    let methods = ["cadyt", "cadyt-paper", "granger"].map(|name| json!({ "name": name }));
    let data = json!({ "source": "simulation", "system": "spring", "samples": 601 });
    let job =
        json!({ "version": 1, "data": data, "method": { "name": "compare", "methods": methods } });
    fs::write(folder.path().join("job.json"), job.to_string()).unwrap();
    let finished = causeway(&folder, "run job.json");
    assert!(
        finished.err.contains("cadyt-paper did not run: there are 601 rows"),
        "{}",
        finished.err
    );
    assert!(
        finished.out.starts_with("| cause | effect | agree  | cadyt | granger |"),
        "{}",
        finished.out
    );
    assert!(finished.out.contains("| v1    | x1     | 2 of 2 |"), "{}", finished.out);
}

#[test]
fn the_table_and_the_csv_show_the_findings_of_the_json() {
    let folder = noise_driven(0.0);
    for method in ["cadyt", "pcmci+", "granger"] {
        let printed = |format| {
            causeway(&folder, &format!("discover data.csv --method {method} --format {format}"))
        };
        let (table, csv, result) =
            (printed("table").out, printed("csv").out, printed("json").json());
        let findings = result["findings"].as_array().unwrap();
        assert!(findings.len() > 1, "{method}");
        let note = result["notes"][0].as_str().unwrap();
        assert!(note.contains("shared cycle") && note.contains("auto") && table.contains(note));
        for sentence in findings.iter().map(|finding| finding["sentence"].as_str().unwrap()) {
            assert!(
                table.contains(sentence) && csv.contains(sentence),
                "{sentence}\n{table}\n{csv}"
            );
        }
    }
}

#[test]
fn a_setting_is_a_flag_with_its_methods_own_range_and_default() {
    let folder = noise_driven(0.0);
    let help = causeway(&folder, "help discover").out;
    assert!(help.contains("[varlingam: a number from 0 to 1; default: 0.1]"), "{help}");
    let line = "discover data.csv --method granger --lags 3 --alpha 0.002 --seed 5 --format json";
    assert_eq!(
        causeway(&folder, line).json()["settings"],
        json!({ "name": "granger", "lags": 3, "alpha": 0.002, "fdr": 0.05 })
    );
    for (flag, status) in
        [("--lags 151", 1), ("--lags 1.5", 2), ("--lags many", 2), ("--test rcot", 2)]
    {
        let finished = causeway(&folder, &format!("discover data.csv --method granger {flag}"));
        assert_eq!(finished.status, status, "{flag}: {}", finished.err);
    }
}

#[test]
#[ignore = "needs CAUSEWAY_DATA"]
fn the_one_arrow_among_the_rivers_runs_from_kempten_to_dillingen() {
    let folder = Path::new(&real_data()).join("rivers");
    let line = format!(
        "discover {} --join --columns Mittelwert --method pcmci+ --format json",
        files_in(&folder)
    );
    let mut found = causeway(&folder, &line).json();
    found["edges"].as_array_mut().unwrap().retain(|edge| edge["oriented"] != false);
    assert_eq!(
        Vec::from_iter(edges(&found)),
        ["data_kempten: Mittelwert>data_dillingen: Mittelwert"]
    );
}

#[test]
fn runs_at_different_levels_give_the_graph_of_one_run() {
    let folder = noise_driven(0.0);
    let plain = fs::read_to_string(folder.path().join("data.csv")).unwrap();
    let shifted = |(i, line): (usize, &str)| {
        let cells = line
            .split(',')
            .zip([9.0, -4.0, 6.0])
            .map(|(x, by)| x.parse::<f64>().unwrap() + by * (i / 200) as f64);
        format!("{},{}\n", i / 200, Vec::from_iter(cells.map(|x| x.to_string())).join(","))
    };
    let rows: String = plain.lines().skip(1).enumerate().map(shifted).collect();
    fs::write(folder.path().join("runs.csv"), format!("run,a,b,c\n{rows}")).unwrap();
    for method in ["auto", "pcmci+", "varlingam", "dynotears"] {
        let [one, several] = ["data", "runs"].map(|file| {
            causeway(&folder, &format!("discover {file}.csv --method {method} --format json"))
                .json()
        });
        assert_eq!((&one["method"], edges(&one)), (&several["method"], edges(&several)));
    }
}

#[test]
fn a_required_edge_directs_a_link_that_the_data_leave_open() {
    let folder = TempDir::new().unwrap();
    let noise = |i: i32| (43_758.545 * f64::from(i).sin()).rem_euclid(1.0);
    let rows: String =
        (0..400).map(|i| format!("{},{}\n", noise(i), noise(i) + noise(i + 999))).collect();
    fs::write(folder.path().join("pair.csv"), format!("a,b\n{rows}")).unwrap();
    let found = |flags: &str| {
        causeway(
            &folder,
            &format!("discover pair.csv --method pcmci+ --lags 1 --format csv{flags}"),
        )
        .out
    };
    assert!(found("").contains("a,b,0,") && found("").contains("false"));
    let directed = found(" --require b->a");
    assert!(
        directed.contains("b,a,0,") && directed.lines().count() == 2 && !directed.contains("false"),
        "{directed}"
    );
}
