//! Numbers for people to read.

use crate::{Clock, Timing};

/// Three significant digits, or the whole part if that is longer, with a true minus sign.
pub fn number(value: f64) -> String {
    let text = match value.abs() {
        0.0 => "0".to_owned(),
        1e3..1e6 => format!("{value:.0}"),
        1e-3..1e3 => rounded(value, 3).to_string(),
        _ => format!("{:e}", rounded(value, 3)),
    };
    text.replace('-', "−")
}

/// A share as per cent, to a tenth.
pub fn percent(share: f64) -> String {
    format!("{}%", number((1000.0 * share).round() / 10.0))
}

/// A probability in whole per cent. It is rounded down, so that none seems to pass a bar that it misses.
pub fn chance(probability: f64) -> String {
    match (100.0 * probability + 1e-9).floor().min(99.0) {
        0.0 => "under 1%".to_owned(),
        whole => format!("{whole}%"),
    }
}

/// So many of a thing whose plural takes an s: "1 row", "1,200 rows".
pub fn count(count: usize, noun: &str) -> String {
    let digits = count.to_string();
    let groups = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy);
    format!("{} {noun}{}", groups.collect::<Vec<_>>().join(","), if count == 1 { "" } else { "s" })
}

/// Some things in a sentence: "a, b and c".
pub fn list(things: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let mut things: Vec<String> = things.into_iter().map(|it| it.as_ref().to_owned()).collect();
    match things.pop() {
        Some(last) if !things.is_empty() => format!("{} and {last}", things.join(", ")),
        last => last.unwrap_or_default(),
    }
}

/// A length of time on `clock`, in the unit that suits it: "90 seconds", "2.5 hours", "3 rows".
pub fn duration(length: f64, clock: impl Into<Timing>) -> String {
    let (unit, size) = time_unit(length, clock);
    // Months differ in length.
    let text =
        number(if unit == "month" { (10.0 * length / size).round() / 10.0 } else { length / size });
    format!("{text} {unit}{}", if text == "1" { "" } else { "s" })
}

/// The name of the unit that suits a length of time on `clock`, and its own length.
pub fn time_unit(length: f64, clock: impl Into<Timing>) -> (&'static str, f64) {
    // Each unit's name and seconds, and from how many of them it is used.
    const UNITS: [(&str, f64, f64); 5] = [
        ("year", 31_556_952.0, 0.999),
        ("month", 2_629_746.0, 0.98),
        ("day", 86_400.0, 0.999),
        ("hour", 3_600.0, 0.999),
        ("minute", 60.0, 0.999),
    ];
    let suits = |&(_, seconds, least): &(&str, f64, f64)| length.abs() >= least * seconds;
    let Timing { clock, unit } = clock.into();
    match clock {
        Clock::Calendar => UNITS.into_iter().find(suits).map_or(("second", 1.0), |it| (it.0, it.1)),
        Clock::Number => (unit.map_or("time unit", Into::into), 1.0),
        Clock::Rows => ("row", 1.0),
    }
}

/// `value`, to so many significant digits.
pub fn rounded(value: f64, digits: usize) -> f64 {
    format!("{value:.*e}", digits - 1).parse().unwrap_or(value)
}

/// `value`, with the digits that tell apart the thousandths of a range of this `width`.
pub fn within(value: f64, width: f64) -> f64 {
    let extra = (value.abs() / width).log10().ceil().clamp(0.0, 12.0);
    rounded(value, 3 + extra as usize)
}

/// `value`, with the digits that show a `change` of it.
pub fn number_near(value: f64, change: f64) -> String {
    match value.abs() / change.abs() {
        10.0..1e9 => within(value, 10.0 * change.abs()).to_string().replace('-', "−"),
        _ => number(value),
    }
}

#[test]
fn a_probability_is_never_shown_as_certain_or_as_firmer_than_it_is() {
    assert_eq!(
        [0.004, 0.29, 0.8999, 0.9, 1.0].map(chance),
        ["under 1%", "29%", "89%", "90%", "99%"]
    );
}

#[test]
fn a_value_far_from_zero_keeps_the_digits_that_move() {
    assert_eq!([within(101_327.123_456, 5.0), within(0.343_33, 2.5)], [101_327.12, 0.343]);
}

#[test]
fn three_digits_are_kept_at_any_size() {
    let texts = [-59.74, 1.0004, 0.012_345, 12_345.6, 4.567e-9, -0.0].map(number);
    assert_eq!(texts, ["−59.7", "1", "0.0123", "12346", "4.57e−9", "0"]);
}

#[test]
fn a_duration_takes_the_unit_that_suits_it() {
    let texts =
        [45.0, 90.0, 360_500.0, 2_678_400.0, 31_556_952.0].map(|it| duration(it, Clock::Calendar));
    assert_eq!(texts, ["45 seconds", "1.5 minutes", "4.17 days", "1 month", "1 year"]);
    assert_eq!(duration(3.0, Clock::Rows), "3 rows");
    let named = Timing { clock: Clock::Number, unit: Some(crate::Tick::Second) };
    assert_eq!(
        [named, Clock::Number.into()].map(|it| duration(90.0, it)),
        ["90 seconds", "90 time units"]
    );
}
