//! Equations and what-if runs.

use std::fs;

use causeway_engine::{Process, ProcessSimulation};

use super::*;

fn last_row(csv: &str) -> Vec<f64> {
    csv.lines().last().unwrap().split(',').map(|cell| cell.parse().unwrap()).collect()
}

#[test]
fn a_saved_result_runs_forward_with_a_variable_held() {
    let folder = with_spring();
    assert!(causeway(&folder, "discover data.csv --method cadyt").out.contains("·v1\ndx2/dt = "));
    fs::write(
        folder.path().join("result.json"),
        causeway(&folder, "discover data.csv --method cadyt --format json").out,
    )
    .unwrap();

    let run =
        causeway(&folder, "predict result.json --from x1=0,x2=0,v2=0 --hold v1=0.25 --until 2").out;
    assert!(run.starts_with("time,x1,x2,v1,v2\n0.0,0.0,0.0,0.25,0.0\n"), "{run}");
    let [time, x1, _, v1, _] = last_row(&run)[..] else { panic!("{run}") };
    assert!(time == 2.0 && v1 == 0.25 && (x1 - 0.5).abs() < 0.01, "{run}");

    assert!(
        causeway(&folder, "predict result.json --hold v1=99 --until 1")
            .err
            .contains("outside its recorded range")
    );
    assert!(
        causeway(&folder, "predict result.json --hold v9=1 --until 1")
            .err
            .contains("not among the variables")
    );
    assert_eq!(causeway(&folder, "predict result.json --hold v1 --until 1").status, 2);
}

#[test]
fn a_plant_is_checked_on_another_recording_and_follows_a_plan() {
    let folder = TempDir::new().unwrap();
    let write = |name: &str, text: &str| fs::write(folder.path().join(name), text).unwrap();
    let coefficients = ProcessSimulation::new(Process::Plant, 1).coefficients();
    let weight =
        |ends| coefficients.iter().find(|it| (it.cause, it.effect) == ends).unwrap().weight;
    let gain = |cause, effect| weight((cause, effect)) / (1.0 - weight((effect, effect)));
    causeway(&folder, "simulate plant --seed 1 --out .");
    write(
        "result.json",
        &causeway(&folder, "discover data.csv --method auto --to 4000 --format json").out,
    );
    let check = causeway(&folder, "validate result.json data.csv --from 4000 --format json").json();
    assert!(check["fit"]["outlet_temp"].as_f64().unwrap() > 75.0, "{}", check["fit"]);

    write("plan.csv", "time,steam_valve\n0,40\n600,40\n605,60\n1800,60\n");
    let run = causeway(&folder, "predict result.json --input plan.csv").out;
    let before = last_row(&run.lines().take(120).collect::<Vec<_>>().join("\n"));
    let (after, jacket) = (last_row(&run), 3);
    assert!(
        after[0] == 1800.0 && (after[jacket] - before[jacket] - 20.0 * gain(0, 2)).abs() < 0.5,
        "{before:?} {after:?}"
    );

    let responses =
        causeway(&folder, "responses result.json --causes steam_valve --format json").json();
    let outlet =
        responses.as_array().unwrap().iter().find(|it| it["effect"] == "outlet_temp").unwrap();
    let total = outlet["total"]["values"].as_array().unwrap().last().unwrap().as_f64().unwrap();
    assert!(
        outlet["direct"].is_null() && (total - gain(0, 2) * gain(2, 3) * gain(3, 4)).abs() < 0.03,
        "{total}"
    );

    write("other.csv", "time,wind\n0,1\n5,2\n");
    assert!(
        causeway(&folder, "predict result.json --input other.csv")
            .err
            .contains("no column is named as")
    );
    assert!(
        causeway(&folder, "validate result.json other.csv").err.contains("an input of the model")
    );
}
