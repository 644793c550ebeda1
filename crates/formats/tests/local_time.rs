//! Days are those of the clock by which a file was written.

mod common;

use causeway_core::Series;
use causeway_core::prepare::{Period, Step, apply};
use causeway_formats::Reading;
use chrono::{DateTime, FixedOffset};
use common::{import, read, read_with, span};

const ISO: &str = "%Y-%m-%dT%H:%M:%S%:z";

/// A line for each hour of four days from 2024-10-25 in `zone`, whose offset in minutes depends on
/// the hour. Each has a stamp in `format`, then `between`, and then its local day of the month.
fn lines(format: &str, between: &str, zone: impl Fn(i64) -> i32) -> String {
    let start = 1_729_814_400 - 60 * i64::from(zone(0));
    let moments = (0..).map(|hour| {
        let offset = FixedOffset::east_opt(60 * zone(hour)).unwrap();
        DateTime::from_timestamp(start + 3600 * hour, 0).unwrap().with_timezone(&offset)
    });
    let days = moments.map(|it| (it.format(format), it.format("%d").to_string()));
    let days = days.take_while(|(_, day)| day != "29");
    days.map(|(stamp, day)| format!("{stamp},{between},{day}\n")).collect()
}

/// Summer time ends in the third night.
fn berlin(hour: i64) -> i32 {
    if hour < 51 { 120 } else { 60 }
}

fn assert_local_days(series: Series) {
    let daily = apply(&[Step::average(Period::Day)], series).unwrap();
    let days = &daily.variables.last().unwrap().values;
    assert_eq!(*days, [25.0, 26.0, 27.0, 28.0].repeat(daily.runs.len()));
    assert_eq!(span(&daily), "2024-10-25T00:00:00 2024-10-28T00:00:00");
}

#[test]
fn daily_means_are_of_local_days_in_any_zone_and_spelling() {
    let cases = [
        lines(ISO, "1", |_| 540),
        lines("%d.%m.%Y %H:%M %z", "1", |_| -210),
        lines(ISO, "1", berlin),
        lines("%Y-%m-%d %H:%M", "1", berlin),
    ];
    for lines in cases {
        let series = read(format!("time,x,y\n{lines}")).unwrap();
        assert!(series.steps().all(|step| step == 3600.0));
        assert_local_days(serde_json::from_str(&serde_json::to_string(&series).unwrap()).unwrap());
    }
}

#[test]
fn each_run_has_its_own_zone_and_a_join_has_its_first_file_s() {
    let files = [("a.csv", lines(ISO, "1", berlin)), ("b.csv", lines(ISO, "1", |_| 540))];
    let files = files.map(|(name, lines)| (name, format!("time,x,y\n{lines}")));
    assert_local_days(import(&files, &Reading::default()).unwrap().series().unwrap());

    let (join, from) = (true, Some("2024-10-25".into()));
    let mut joined =
        import(&files, &Reading { join, from, ..Reading::default() }).unwrap().series().unwrap();
    joined.retain(|it| it.name == "a: y");
    assert_local_days(joined);
}

#[test]
fn a_long_table_keeps_its_offsets() {
    let rows = ["a", "b"].map(|name| lines(ISO, name, berlin)).concat();
    let series = read(format!("time,variable,value\n{rows}")).unwrap();
    assert_eq!(series.names(), ["a", "b"]);
    assert_local_days(series);
}

#[test]
fn a_range_is_in_local_time_unless_it_has_an_offset() {
    let text = format!("time,x,y\n{}", lines(ISO, "1", |_| 540));
    let days = |from: &str, to: &str| {
        let reading =
            Reading { from: Some(from.into()), to: Some(to.into()), ..Reading::default() };
        read_with(&text, &reading).unwrap().into_parts().variables.pop().unwrap().values
    };
    assert_eq!(days("2024-10-26", "2024-10-26"), [26.0; 24]);
    assert_eq!(days("2024-10-25 23:00", "2024-10-26T00:00+09:00"), [25.0, 26.0]);
    assert_eq!(days("2024-10-25T14:00Z", "2024-10-25T15:00Z"), [25.0, 26.0]);
}
