//! Times, counts and notes in plain words.

use causeway_core::digits::{chance, count, number};
use causeway_core::finding::{Grade, Sign};
use causeway_core::{Clock, Finding};
use causeway_engine::{Fitted, Outcome, ReadError};
use chrono::DateTime;

use crate::table::Tone;

/// A finding's two ends: `a → b`, or `a — b` if it has no direction.
pub fn arrow(Finding { cause, effect, oriented, .. }: &Finding) -> String {
    format!("{cause} {} {effect}", if *oriented { "→" } else { "—" })
}

/// What an arrow of this `sign` does to its effect.
pub fn way(sign: Option<Sign>) -> &'static str {
    match sign {
        Some(Sign::Positive) => "raises",
        Some(Sign::Negative) => "lowers",
        Some(_) => "raises or lowers",
        None => "drives",
    }
}

/// How far a finding may be trusted, in a word or two, if the method says.
pub fn standing(finding: &Finding) -> Option<(String, Tone)> {
    Some(match finding {
        Finding { required: true, .. } => ("required".to_owned(), Tone::Neutral),
        &Finding { probability: Some(it), firm: true, .. } => {
            (format!("firm, {} likely", chance(it)), Tone::Strong)
        }
        &Finding { probability: Some(it), .. } => (format!("{} likely", chance(it)), Tone::Neutral),
        Finding { firm: true, .. } => ("firm".to_owned(), Tone::Strong),
        Finding { doubt: Some(_), .. } => ("not firm".to_owned(), Tone::Neutral),
        Finding { grade, .. } => {
            let tone = if *grade == Some(Grade::Strong) { Tone::Strong } else { Tone::Neutral };
            (format!("{} evidence", (*grade)?), tone)
        }
    })
}

/// What else could stand in the place of a finding's cause, if anything.
pub fn rivals(Finding { rivals, .. }: &Finding) -> Option<String> {
    (!rivals.is_empty()).then(|| {
        format!(
            "{} would explain the data about as well in its place. A run in which they move apart would settle it.",
            rivals.join(" or ")
        )
    })
}

/// How many `findings` are between different variables, and how many are not, if any.
pub fn tally(findings: &[Finding]) -> (String, Option<String>) {
    let loops = findings.iter().filter(|it| it.is_loop()).count();
    (count(findings.len() - loops, "edge"), (loops > 0).then(|| count(loops, "self-edge")))
}

/// What a table of the edges of `outcome` leaves unsaid, a sentence each.
pub fn footnotes(outcome: &Outcome) -> Vec<String> {
    let reach = match &outcome.model {
        Fitted::Lagged(it) => {
            Some(format!("Causes were sought up to {} back, {}.", count(it.lags, "row"), it.reason))
        }
        _ => None,
    };
    let names: Vec<&str> = outcome.driven_by_time.iter().map(|it| it.effect.as_str()).collect();
    let timed = (!names.is_empty()).then(|| {
        format!(
            "Time itself drives {}: a sign of a cause that is not recorded, or of a law beyond the model.",
            names.join(", ")
        )
    });
    let gain = outcome.findings.iter().any(|it| it.gain.is_some()).then(|| {
        "A gain is the settled change of the effect for one unit more of the cause. Intervals are of 90%.".to_owned()
    });
    let link =
        outcome.findings.iter().any(|it| !it.oriented && it.probability.is_some()).then(|| {
            "Where a link has no direction, its probability is that of the likelier one.".to_owned()
        });
    [reach, timed, gain, link].into_iter().flatten().collect()
}

/// A column of an unrolled graph.
pub fn moment(lag: usize) -> String {
    if lag == 0 { "t".to_owned() } else { format!("t−{lag}") }
}

/// A recording's size.
pub fn size(rows: usize, runs: Option<usize>) -> String {
    count(rows, "row") + &runs.map(|runs| format!(" in {}", count(runs, "run"))).unwrap_or_default()
}

/// The name of `all` files that were opened together.
pub fn files(first: &str, all: usize) -> String {
    if all > 1 { format!("{first} and {}", count(all - 1, "other")) } else { first.to_owned() }
}

/// How long some work takes.
pub fn duration(seconds: f64) -> String {
    match seconds {
        ..1.0 => format!("{seconds:.2} s"),
        1.0..10.0 => format!("{seconds:.1} s"),
        10.0..120.0 => format!("{seconds:.0} s"),
        _ => format!("{:.0} min", seconds / 60.0),
    }
}

/// A moment of a recording. A date is in UTC, to the minute.
pub fn time_stamp(clock: Clock, time: f64) -> String {
    match (clock, DateTime::from_timestamp(time.floor() as i64, 0)) {
        (Clock::Calendar, Some(date)) if time.is_finite() => {
            date.format("%Y-%m-%d %H:%M").to_string()
        }
        (Clock::Rows, _) => format!("row {}", time + 1.0),
        _ => number(time),
    }
}

/// `message` without the command's flags, which it gives in brackets.
pub fn without_flags(message: &str) -> String {
    let mut parts = message.split(" (--");
    let first = parts.next().unwrap_or_default().to_owned();
    first
        + &String::from_iter(parts.map(|part| part.split_once(')').map_or(part, |(_, rest)| rest)))
}

/// Why a project or a link cannot be opened. Of a parser's message only the word at fault is kept.
pub fn unreadable(error: &ReadError) -> String {
    let ReadError::Damaged(fault) = error else { return error.to_string() };
    let plain = match fault.split('`').nth(1) {
        Some(name) if fault.starts_with("missing") => format!("it has no “{name}”"),
        Some(name) if fault.starts_with("unknown") => format!("“{name}” is not known"),
        _ if fault.starts_with("EOF") => "it was cut short".to_owned(),
        _ if fault.contains("expected") => "a part of it is not as Causeway writes it".to_owned(),
        _ => fault.split(" at line ").next().unwrap_or_default().to_owned(),
    };
    ReadError::Damaged(plain).to_string()
}

#[cfg(test)]
mod tests {
    use causeway_engine::Project;

    use super::*;

    #[test]
    fn a_time_is_a_date_only_where_the_calendar_has_one() {
        let stamps = [1_356_998_459.9, -0.5, 1e300].map(|time| time_stamp(Clock::Calendar, time));
        assert_eq!(stamps, ["2013-01-01 00:00", "1969-12-31 23:59", "1e300"]);
    }

    #[test]
    fn neither_flags_nor_a_parsers_words_reach_the_page() {
        assert_eq!(without_flags("join them (--join), or not (now)"), "join them, or not (now)");
        let job =
            |data: &str| format!(r#"{{"version": 1, "data": {{"source": "simulation", {data}}}}}"#);
        for json in
            [job(r#""system": "sprung""#), job(r#""seed": "x""#), job("["), "{".into(), "{}".into()]
        {
            let message = unreadable(&Project::from_json(&json).unwrap_err());
            assert!(
                !["`", "line", "expected", "EOF"].iter().any(|it| message.contains(it)),
                "{message}"
            );
            assert_eq!(message.contains("sprung"), json.contains("sprung"));
        }
    }
}
