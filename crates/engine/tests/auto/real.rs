//! Real recordings, from the folder that `CAUSEWAY_DATA` names.

use super::*;

fn read(path: &str) -> Series {
    let folder =
        std::env::var("CAUSEWAY_DATA").expect("CAUSEWAY_DATA names the folder of real recordings");
    files::Reader::new().read([format!("{folder}/{path}")]).unwrap().0
}

fn of(path: &str) -> Outcome {
    found(read(path).into_parts())
}

#[test]
#[ignore = "needs CAUSEWAY_DATA"]
fn each_heater_warms_its_own_sensor_and_what_if_tells_off_from_full() {
    let outcome = of("known/rigs/heaters_1s.csv");
    let gain = finding(&outcome, "heater1", "temp1").gain.unwrap().value;
    assert!((0.45..0.75).contains(&gain), "{gain}");
    assert!(finding(&outcome, "heater2", "temp2").oriented);
    let [off, full] = [0.0, 100.0].map(|power| {
        let mut scenario = response::Scenario::lasting(1200.0);
        scenario.hold.insert("heater1".to_owned(), power);
        let courses = outcome.predict(&scenario).unwrap().courses;
        *courses.iter().find(|it| it.name == "temp1").unwrap().values.last().unwrap()
    });
    assert!((45.0..80.0).contains(&(full - off)), "{off} {full}");
}

#[test]
#[ignore = "needs CAUSEWAY_DATA"]
fn two_thirds_of_the_dryer_foretell_the_rest() {
    let whole = read("known/rigs/dryer.csv");
    let [early, late] = [true, false].map(|side| whole.select(|row| (row < 667) == side).unwrap());
    let outcome = found(early.into_parts());
    assert!(matches!(&outcome.findings[..], [only] if only.firm && only.cause == whole.names()[0]));
    assert!(outcome.validate(&late, &[]).unwrap().traces[0].fit >= 80.0);
}

#[test]
#[ignore = "needs CAUSEWAY_DATA"]
fn predators_and_their_prey_drive_each_other() {
    assert_eq!(arrows(&of("ecology/hudson-bay-lynx-hare.csv")), "Hare>Lynx Lynx>Hare");
    let has_both = |run: &u32| {
        let outcome = of(&format!("ecology/C{run}.csv"));
        let has = |cause, effect| {
            outcome.findings.iter().any(|it| {
                it.oriented && it.cause.starts_with(cause) && it.effect.starts_with(effect)
            })
        };
        has("algae", "rotifers") && has("rotifers", "algae")
    };
    assert!((1..=4).filter(has_both).count() >= 3);
}

#[test]
#[ignore = "needs CAUSEWAY_DATA"]
fn no_false_edge_of_the_double_oscillator_is_firm() {
    let outcome = of("oscillators/real_double_linear_h_1.txt");
    let truth = "v1>x1 v2>x2 x1>v1 x1>v2 x2>v1 x2>v2";
    let is_true = |it: &Finding| truth.contains(&format!("{}>{}", it.cause, it.effect));
    assert_eq!(outcome.findings.iter().filter(|it| is_true(it)).count(), 6);
    assert!(outcome.findings.iter().all(|it| is_true(it) || !it.firm));
}

#[test]
#[ignore = "needs CAUSEWAY_DATA"]
fn no_trend_takes_the_heating() {
    for outcome in ["1s", "3s"].map(|it| of(&format!("known/rigs/heaters_{it}.csv"))) {
        let Fitted::Laws(laws) = &outcome.model else { panic!() };
        assert!(laws.laws[2..].iter().all(|law| !law.trend), "{:?}", laws.laws);
    }
}

/// The arrows' F1, where a link with no direction is half an arrow each way.
fn f1(file: &str) -> f64 {
    let folder = std::env::var("CAUSEWAY_DATA").unwrap();
    let truth = std::fs::read_to_string(format!("{folder}/{}", file.replace(".csv", ".truth.csv")))
        .unwrap();
    let pairs = truth.lines().skip(1).map(|line| Vec::from_iter(line.split(',').take(2)));
    let truth = std::collections::BTreeSet::from_iter(pairs.filter(|it| it[0] != it[1]));
    let findings = of(file).findings;
    let has = |cause: &str, effect: &str| f64::from(truth.contains(&vec![cause, effect]));
    let hits = findings.iter().map(|it| match it.oriented {
        true => has(&it.cause, &it.effect),
        false => (has(&it.cause, &it.effect) + has(&it.effect, &it.cause)) / 2.0,
    });
    2.0 * hits.sum::<f64>() / (findings.len() + truth.len()) as f64
}

#[test]
#[ignore = "needs CAUSEWAY_DATA"]
fn the_public_sets_with_a_known_graph_keep_their_f1() {
    let floors = [
        ("alarms", 0.24),
        ("attractors", 0.93),
        ("brains", 0.56),
        ("floods", 0.41),
        ("genes", 0.3),
        ("lathe", 0.28),
        ("motifs", 0.93),
        ("networks", 0.71),
        ("pairs", 0.62),
        ("plants", 0.68),
        ("rigs", 0.78),
        ("water", 0.85),
    ];
    let folder = std::env::var("CAUSEWAY_DATA").unwrap();
    let holds = |(set, floor): (&str, f64)| {
        let entries = std::fs::read_dir(format!("{folder}/known/{set}")).unwrap();
        let names = entries.map(|it| it.unwrap().file_name().into_string().unwrap());
        let cases = names
            .filter_map(|it| Some(format!("known/{set}/{}.csv", it.strip_suffix(".truth.csv")?)));
        let scores = Vec::from_iter(cases.map(|file| f1(&file)));
        let mean = scores.iter().sum::<f64>() / scores.len() as f64;
        assert!(mean >= floor, "{set}: {mean}");
    };
    std::thread::scope(|scope| {
        floors.into_iter().for_each(|it| _ = scope.spawn(move || holds(it)))
    });
}

#[test]
#[ignore = "needs CAUSEWAY_DATA"]
fn no_pollutant_firmly_drives_the_weather_of_beijing() {
    let outcome = of("weather-beijing/PRSA_Data_Dongsi_20130301-20170228.csv");
    let is_weather = |name: &str| ["TEMP", "PRES", "DEWP", "RAIN", "WSPM"].contains(&name);
    assert!(
        outcome
            .findings
            .iter()
            .all(|it| !it.firm || is_weather(&it.cause) || !is_weather(&it.effect))
    );
    assert!(!outcome.notes.concat().contains("A single sine wave"), "{:?}", outcome.notes);
    assert!(finding(&outcome, "WSPM", "NO2").probability > Some(0.6));
}

#[test]
#[ignore = "needs CAUSEWAY_DATA"]
fn of_three_gauges_only_those_on_one_river_are_firmly_linked() {
    let folder = std::env::var("CAUSEWAY_DATA").unwrap();
    let files =
        ["dillingen", "kempten", "lenggries"].map(|it| format!("{folder}/rivers/data_{it}.csv"));
    let series = files::Reader::new().join(true).columns(["Mittelwert"]).read(files).unwrap().0;
    let firm = Vec::from_iter(found(series.into_parts()).findings.into_iter().filter(|it| it.firm));
    assert!(
        matches!(&firm[..], [it] if it.cause.contains("kempten") && it.effect.contains("dillingen")),
        "{firm:?}"
    );
}
