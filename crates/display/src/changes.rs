//! The changes of a recording as a table, and the end of its normal period as a field's text.

use causeway_analysis::studies::changes::{Aspect, Change, Changes};
use causeway_analysis::studies::moment;
use causeway_core::Clock;
use causeway_core::description::Unit;
use causeway_core::digits::{number, rounded};
use chrono::{DateTime, NaiveDate, NaiveDateTime};

use crate::table::Table;

/// A row for each broken law and then for each follower, unless nothing changed.
pub fn table(Changes { changes, followers, clock, .. }: &Changes) -> Option<Table> {
    let broken = |Change {
                      variable,
                      time,
                      score,
                      earliest,
                      latest,
                      run,
                      aspect,
                      after,
                      size,
                      ..
                  }: &Change| {
        let run = run.as_ref().map(|run| format!(" of run {run}")).unwrap_or_default();
        let [time, earliest, latest] = [time, earliest, latest].map(|&it| moment(it, *clock));
        let what = match aspect {
            Aspect::Level => "its level".to_owned(),
            Aspect::Range => "its range".to_owned(),
            Aspect::Drift => "its trend".to_owned(),
            Aspect::Brief => "a brief upset".to_owned(),
            Aspect::Stall => "it stays at one value".to_owned(),
            Aspect::Pace => "how often it steps".to_owned(),
            Aspect::Memory => "its answer to its own past".to_owned(),
            Aspect::Cause(cause) => format!("its answer to {cause}"),
            _ => "its noise".to_owned(),
        };
        vec![
            variable.clone(),
            after.as_ref().map_or("origin".to_owned(), |it| format!("downstream of {it}")),
            what,
            time + &run,
            if earliest == latest { earliest } else { format!("{earliest} to {latest}") },
            size.map(number).unwrap_or_default(),
            Unit::Bits.show(*score),
        ]
    };
    let following = followers.iter().map(|it| {
        let cells = [&it.variable, &*format!("follows {}", it.origin), "nothing", "", "", "", ""];
        Vec::from(cells.map(String::from))
    });
    let header =
        ["Variable", "Role", "What changed in its law", "From", "Could be", "Moved by", "Evidence"];
    (!changes.is_empty()).then(|| Table::new(header, changes.iter().map(broken).chain(following)))
}

/// `time` as it is typed. Rows count from 1, as everywhere on the page.
pub fn time_text(time: f64, clock: Clock) -> String {
    match (clock, DateTime::from_timestamp(time as i64, 0)) {
        (Clock::Calendar, Some(date)) if time % 60.0 == 0.0 => {
            date.format("%Y-%m-%d %H:%M").to_string()
        }
        (Clock::Calendar, Some(date)) => date.format("%Y-%m-%d %H:%M:%S").to_string(),
        (Clock::Rows, _) => (time + 1.0).to_string(),
        _ => rounded(time, 12).to_string(),
    }
}

/// What stands in the field while it is empty.
pub fn time_hint(clock: Clock) -> &'static str {
    match clock {
        Clock::Calendar => "not known, or YYYY-MM-DD",
        Clock::Rows => "not known, or a row",
        Clock::Number => "not known, or a time",
    }
}

/// Which moment of a day its date stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edge {
    /// The first.
    Start,
    /// The last.
    End,
}

/// The time that `text` gives, or none if it is empty. The error says what to type.
pub fn parse_time(text: &str, clock: Clock, edge: Edge) -> Result<Option<f64>, String> {
    let text = text.trim();
    let typed = || text.parse().ok().filter(|it: &f64| it.is_finite());
    let date = || {
        let day = NaiveDate::parse_from_str(text, "%Y-%m-%d").ok().and_then(|it| {
            if edge == Edge::End { it.and_hms_opt(23, 59, 59) } else { it.and_hms_opt(0, 0, 0) }
        });
        let parse = |format| NaiveDateTime::parse_from_str(&text.replace(' ', "T"), format).ok();
        Some(day.or(parse("%Y-%m-%dT%H:%M")).or(parse("%Y-%m-%dT%H:%M:%S"))?.and_utc().timestamp()
            as f64)
    };
    match clock {
        _ if text.is_empty() => return Ok(None),
        Clock::Calendar => date().ok_or("type a date such as 2024-01-31, or 2024-01-31 13:45"),
        Clock::Rows => typed().map(|row| row - 1.0).ok_or("type the number of a row"),
        Clock::Number => typed().ok_or("type a time, in the unit of the time column"),
    }
    .map(Some)
    .map_err(String::from)
}

#[test]
fn a_time_comes_back_from_its_text_on_every_clock() {
    for (time, clock) in [
        (1_706_708_700.0, Clock::Calendar),
        (1_706_708_742.0, Clock::Calendar),
        (599.0, Clock::Rows),
        (-0.25, Clock::Number),
    ] {
        assert_eq!(parse_time(&time_text(time, clock), clock, Edge::End), Ok(Some(time)));
        assert_eq!(parse_time(" ", clock, Edge::End), Ok(None));
        assert!(parse_time("NaN", clock, Edge::End).is_err());
    }
    let day = [Edge::Start, Edge::End].map(|edge| parse_time("1970-01-01", Clock::Calendar, edge));
    assert_eq!(day, [Ok(Some(0.0)), Ok(Some(86_399.0))]);
}
