//! `explain`, `impact`, `target`, and `forecast` under a plan.

use std::fs;

use super::*;

fn with_upset() -> TempDir {
    let folder = TempDir::new().unwrap();
    assert_eq!(causeway(&folder, "simulate upset --out .").status, 0);
    let result = causeway(&folder, "discover data.csv --format json").out;
    for (name, text) in [
        ("result.json", &*result),
        ("plan.csv", "Steam_Valve;feed_pump\n60;50\n60;50\n40,5;50\n"),
        ("early.csv", "time,steam_valve\n100,60\n105,60\n"),
        ("dated.csv", "time,steam_valve\n2024-01-01,60\n2024-01-02,60\n"),
        ("foreign.csv", "time,steam\n6000,60\n6005,61\n"),
    ] {
        fs::write(folder.path().join(name), text).unwrap();
    }
    folder
}

#[test]
fn each_question_finds_the_tank_that_loses_heat() {
    let folder = with_upset();
    let json = |line: &str| causeway(&folder, &format!("{line} --format json")).json();
    let shares = json("explain data.csv --variable outlet_temp --at 4000")["shares"].take();
    let of_tank =
        shares.as_array().unwrap().iter().find(|it| it["variable"] == "tank_temp").unwrap();
    let impact = json("impact data.csv --variable outlet_temp --at 4000");
    assert_eq!(impact["touched"][0]["variable"], "tank_temp");
    for estimate in [&of_tank["amount"], &impact["effect"]] {
        assert!((-10.0..-5.5).contains(&estimate["value"].as_f64().unwrap()), "{estimate}");
    }
    assert_eq!(impact["course"]["time"][0], 4000.0);
    assert_eq!(
        json("target result.json --reach tank_level=130")["settings"][0]["variable"],
        "feed_pump"
    );
    let report = causeway(&folder, "target result.json --reach tank_level=130 --format html").out;
    assert!(report.find("<h2>What to set").unwrap() < report.find("<h2>Edges").unwrap());
}

#[test]
fn a_plan_with_no_time_goes_on_as_the_recording_did() {
    let folder = with_upset();
    let told = causeway(
        &folder,
        "forecast data.csv --target jacket_temp --plan plan.csv --outlook out.csv",
    );
    assert!(told.out.contains("Under the plan, jacket_temp averages"), "{}{}", told.out, told.err);
    let outlook = fs::read_to_string(folder.path().join("out.csv")).unwrap();
    assert!(
        outlook.starts_with("time,jacket_temp,jacket_temp low,jacket_temp high\n6000.0,"),
        "{outlook}"
    );
}

#[test]
fn what_does_not_fit_is_refused_with_a_remedy() {
    let folder = with_upset();
    for (line, remedy) in [
        ("explain data.csv --variable outlet --at 4000", "correct the name"),
        ("explain data.csv --variable outlet_temp --at 20", "choose a later time"),
        ("impact data.csv --variable outlet_temp --at March", "--at cannot be used"),
        ("impact data.csv --variable outlet_temp --at 4000 --also tank", "correct the name"),
        ("target result.json --reach tank_level=130 --by steam_valve", "choose from feed_pump"),
        ("target result.json --reach feed_pump=50", "no arrow leads"),
        ("forecast data.csv --target tank_temp --plan early.csv", "let it begin after that"),
        ("forecast data.csv --target tank_temp --plan dated.csv", "count time differently"),
        ("forecast data.csv --target tank_temp --plan foreign.csv", "“steam” is not among"),
        ("forecast data.csv --target feed_pump --plan plan.csv", "take its column out"),
        ("forecast data.csv --plan plan.csv --outlook plan.csv", "would be overwritten"),
    ] {
        let Finished { status, err, .. } = causeway(&folder, line);
        assert!(status == 1 && err.contains(remedy), "{line}: {err}");
    }
}

#[test]
fn an_outlook_of_weekdays_skips_the_weekend_stays_possible_and_starts_from_what_was_measured() {
    // Weekdays from Monday 2018-01-01 to a Thursday. The last row holds only a plan.
    let days = (0..704).filter(|day| day % 7 < 5).map(|day: u32| {
        let chance = |k: f64| (43_758.545 * (k * f64::from(day)).sin()).rem_euclid(1.0);
        let rain = if day == 703 {
            String::new()
        } else {
            (10.0 * (chance(1.3) - 0.8).max(0.0)).to_string()
        };
        let gust = if chance(2.9) < 0.4 { String::new() } else { chance(4.1).to_string() };
        format!("{},{rain},{gust},{}\n", 1_514_764_800 + 86_400 * day, chance(5.3))
    });
    let folder = TempDir::new().unwrap();
    fs::write(
        folder.path().join("days.csv"),
        format!("timestamp,rain,gust,staff\n{}", String::from_iter(days)),
    )
    .unwrap();
    let json = causeway(
        &folder,
        "forecast days.csv --target rain --horizon 4 --steps 5 --outlook out.csv --format json",
    )
    .json();
    assert!(json["model"]["forecast"]["windows"]["training"].as_u64().unwrap() > 250, "{json}");
    let outlook = fs::read_to_string(folder.path().join("out.csv")).unwrap();
    let rows = Vec::from_iter(outlook.lines().skip(1).map(|it| Vec::from_iter(it.split(','))));
    assert_eq!(
        Vec::from_iter(rows.iter().map(|it| &it[0][5..10])),
        ["12-05", "12-06", "12-09", "12-10"]
    );
    assert!(rows.iter().all(|it| it[2].parse::<f64>().unwrap() >= 0.0), "{outlook}");
}
