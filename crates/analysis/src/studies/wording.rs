//! Times and lists, as a study's sentences give them.

use causeway_core::Clock;
use causeway_core::digits::{list, rounded};
use chrono::{DateTime, Timelike};

/// The most things that one sentence names, unless only one is left over.
const NAMED: usize = 5;

/// One time on `clock`, with all the digits that find its row: "2024-03-01 14:20", "row 601", "time 12.35".
pub fn moment(time: f64, clock: Clock) -> String {
    let date = DateTime::from_timestamp(time.floor() as i64, 0);
    match (clock, date) {
        (Clock::Calendar, Some(date)) => {
            let format = match date.num_seconds_from_midnight() {
                0 => "%Y-%m-%d",
                seconds if seconds % 60 == 0 => "%Y-%m-%d %H:%M",
                _ => "%Y-%m-%d %H:%M:%S",
            };
            date.format(format).to_string()
        }
        (Clock::Rows, _) => format!("row {}", time + 1.0),
        _ => format!("time {}", rounded(time, 9)),
    }
}

/// "a, b and 7 more". It is empty of nothing.
pub fn some(names: impl Iterator<Item = impl ToString>) -> String {
    let mut names = Vec::from_iter(names.map(|it| it.to_string()));
    if names.len() > NAMED + 1 {
        let more = names.drain(NAMED..).count();
        names.push(format!("{more} more"));
    }
    list(names)
}

#[test]
fn a_moment_has_only_the_parts_that_it_needs() {
    let dates = [86_400.0, 90_000.0, 90_001.0].map(|time| moment(time, Clock::Calendar));
    assert_eq!(dates, ["1970-01-02", "1970-01-02 01:00", "1970-01-02 01:00:01"]);
    assert_eq!(moment(12_345.1 + 0.2, Clock::Number), "time 12345.3");
}
