//! Dates and times in the spellings that can be read in only one way.

use chrono::format::{Parsed, StrftimeItems};
use chrono::{DateTime, Datelike, NaiveDate, NaiveTime, Weekday};

use crate::cell::Cell;

pub(crate) const HOUR: f64 = 3600.0;
pub(crate) const DAY: f64 = 86_400.0;
/// A spreadsheet's number for 1970-01-01.
pub(crate) const SPREADSHEET_EPOCH: f64 = 25_569.0;
/// The years that stand in where a file's own are not known, or do not count.
const COMMON_YEAR: i32 = 2001;
pub(crate) const LEAP_YEAR: i32 = 2004;

/// A date as it was written.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Written {
    /// Seconds since 1970, by its own clock.
    pub local: f64,
    /// The seconds by which that is ahead of UTC, if it says.
    pub offset: Option<i32>,
}

impl Written {
    /// Seconds since 1970.
    pub fn seconds(self) -> f64 {
        self.local - f64::from(self.offset.unwrap_or(0))
    }

    pub fn cell(self) -> Cell<'static> {
        Cell::date(self.seconds(), self.offset.unwrap_or(0))
    }
}

impl From<f64> for Written {
    fn from(local: f64) -> Self {
        Self { local, offset: None }
    }
}

/// Seconds since 1970 of the start of a day, if there is such a day.
pub(crate) fn day(year: i32, month: u32, day: u32) -> Option<f64> {
    NaiveDate::from_ymd_opt(year, month, day).map(midnight)
}

pub(crate) fn midnight(day: NaiveDate) -> f64 {
    day.and_time(NaiveTime::MIN).and_utc().timestamp() as f64
}

/// A year of two digits is one from 1940 to 2039.
pub(crate) fn full_year(year: i32) -> i32 {
    match year {
        0..40 => year + 2000,
        40..100 => year + 1900,
        _ => year,
    }
}

/// `moments` on their own days of the twelve months from the earliest, which have a leap day only if
/// they need one. Also gives the year in which those begin.
pub(crate) fn in_one_year(moments: impl Iterator<Item = f64>) -> Option<(i32, Vec<f64>)> {
    let in_month = |moment: f64| {
        let date = DateTime::from_timestamp(moment.floor() as i64, 0)?;
        Some((date.month(), moment - day(date.year(), date.month(), 1)?))
    };
    let places = moments.map(in_month).collect::<Option<Vec<_>>>()?;
    let falls = places.windows(2).filter(|it| it[1] < it[0]).count();
    let start = *if 2 * falls > places.len() { places.last() } else { places.first() }?;
    // New Year's midnight may be the 24:00 that ends the last day.
    let is_later =
        |place: (u32, f64)| place < (start.0, start.1 - DAY) || place == (1, 0.0) && place < start;
    let from = |year: i32| {
        let moved =
            places.iter().map(|&it| Some(day(year + i32::from(is_later(it)), it.0, 1)? + it.1));
        Some((year, moved.collect::<Option<Vec<_>>>()?))
    };
    let stalls =
        |(_, moved): &(i32, Vec<f64>)| moved.windows(2).filter(|it| it[1] <= it[0]).count();
    [COMMON_YEAR, LEAP_YEAR, LEAP_YEAR - 1].into_iter().filter_map(from).min_by_key(stalls)
}

/// The seconds in a duration of ISO 8601 that has a time and no months, such as `P0DT1H30M0.5S`.
pub(crate) fn duration(text: &str) -> Option<f64> {
    let (days, time) = text.strip_prefix('P')?.split_once('T')?;
    let parts = days.split_inclusive('D').chain(time.split_inclusive(['H', 'M', 'S']));
    let seconds = |part: &str| {
        let mut units = [('D', DAY), ('H', HOUR), ('M', 60.0), ('S', 1.0)].into_iter();
        units.find_map(|(mark, unit)| Some(crate::cell::number(part.strip_suffix(mark)?)? * unit))
    };
    parts.map(seconds).sum::<Option<f64>>().filter(|it| it.is_finite() && !time.is_empty())
}

/// The number of the month that `name` names or abbreviates, in English or in German.
pub(crate) fn month(name: &str) -> Option<u32> {
    const NAMES: [&str; 12] = [
        "january januar",
        "february februar",
        "march märz mrz",
        "april",
        "may mai",
        "june juni",
        "july juli",
        "august",
        "september",
        "october oktober",
        "november",
        "december dezember",
    ];
    let name = Some(name.trim_end_matches('.').to_lowercase()).filter(|it| it.len() >= 3)?;
    (1..)
        .zip(NAMES)
        .find(|(_, names)| names.split(' ').any(|it| it.starts_with(&name)))
        .map(|it| it.0)
}

/// Seconds since 1970 of what [`written`] reads.
pub(crate) fn date(text: &str) -> Option<f64> {
    written(text).map(Written::seconds)
}

/// A date that starts with its year: a quarter, a month, a week, or a day with perhaps a time and
/// an offset.
pub(crate) fn written(text: &str) -> Option<Written> {
    if let Some((quarter, year)) =
        text.strip_prefix('Q').and_then(|it| it.split_once([' ', '-', '/']))
    {
        return written(&format!("{year}Q{quarter}"));
    }
    let (year, rest) = text.split_at_checked(4)?;
    let year = digits(year)? as i32;
    let first_of = |month| day(year, month, 1).map(Written::from);
    let period = rest.strip_prefix(['-', ' ', ':', '/']).unwrap_or(rest);
    let (start, rest) = match (rest.as_bytes(), period.as_bytes()) {
        (_, [b'Q' | b'q', quarter @ b'1'..=b'4']) => {
            return first_of(3 * u32::from(quarter - b'1') + 1);
        }
        (_, [b'M' | b'm', ..]) => return first_of(digits(&period[1..])?),
        (_, [b'W', ..]) => {
            (NaiveDate::from_isoywd_opt(year, digits(&period[1..])?, Weekday::Mon)?, "")
        }
        ([b'-' | b'/', _, _], _) => return first_of(digits(period)?),
        ([b'-', _, b'0'..=b'9', b'0'..=b'9', ..], _) => {
            NaiveDate::parse_and_remainder(text, "%Y-%j").ok()?
        }
        ([b'-', ..], _) => NaiveDate::parse_and_remainder(text, "%Y-%m-%d").ok()?,
        ([b'/', ..], _) => NaiveDate::parse_and_remainder(text, "%Y/%m/%d").ok()?,
        ([_, _, _, _, b'T' | b' ' | b':' | b'_' | b'-', ..], _) if (1900..2100).contains(&year) => {
            (
                NaiveDate::from_ymd_opt(year, digits(rest.get(..2)?)?, digits(rest.get(2..4)?)?)?,
                &rest[4..],
            )
        }
        _ => return None,
    };
    on_day(midnight(start), rest)
}

/// The day that starts at `midnight`, with the time of day and the offset that `rest` may have.
pub(crate) fn on_day(midnight: f64, rest: &str) -> Option<Written> {
    if rest.is_empty() || rest == "Z" {
        return Some(midnight.into());
    }
    let text = rest.strip_prefix(['T', 't', ' ', ',', ':', '_', '-'])?.trim_start();
    let (time, zone) = clock(text).or_else(|| compact_clock(text))?;
    let zone = zone.trim();
    let offset = if is_local(zone) { None } else { Some(offset(zone)?) };
    Some(Written { local: midnight + time, offset })
}

/// The seconds in a time without a date, whose hours may pass 24, and which may follow a number of
/// days. With a fraction and only one colon, it is a stopwatch's minutes and seconds.
pub(crate) fn time_of_day(text: &str) -> Option<f64> {
    let (first, rest) = text.split_once(':')?;
    if let Some((days, _)) = first.split_once(" day") {
        let (_, time) = text.rsplit_once(' ')?;
        return Some(
            f64::from(days.parse::<i32>().ok()?) * DAY + time_of_day(time.trim_start_matches('+'))?,
        );
    }
    let whole =
        |text: &str| clock(text).filter(|(_, rest)| rest.is_empty()).map(|(seconds, _)| seconds);
    let first = f64::from(digits(first)?);
    (whole(text))
        .or_else(|| Some(HOUR * first + whole(&format!("0:{rest}"))?))
        .or_else(|| Some(60.0 * first + whole(&format!("0:0:{rest}"))?))
}

/// The time of day with which `text` starts, in seconds, and what follows it.
fn clock(text: &str) -> Option<(f64, &str)> {
    if let "24:00" | "24:00:00" = text {
        return Some((DAY, ""));
    }
    const FORMATS: [&str; 4] = ["%I:%M:%S%.f %p", "%I:%M %p", "%H:%M:%S%.f", "%H:%M"];
    let formats = &FORMATS[if text.contains(['m', 'M']) { 0 } else { 2 }..];
    let (format, (time, rest)) = formats
        .iter()
        .find_map(|format| Some((format, NaiveTime::parse_and_remainder(text, format).ok()?)))?;
    let seconds = (time - NaiveTime::MIN).as_seconds_f64();
    // Some loggers put a comma before the fraction, or a third colon before the milliseconds.
    let fraction = rest.strip_prefix(',').or(rest.strip_prefix(':').filter(|it| it.len() == 3));
    match fraction.filter(|_| format.ends_with('f')).and_then(|it| Some((digits(it)?, it.len()))) {
        Some((fraction, places)) => {
            Some((seconds + f64::from(fraction) / 10_f64.powi(places as i32), ""))
        }
        None => Some((seconds, rest)),
    }
}

/// The same for `13`, `1345` or `134510`.
fn compact_clock(text: &str) -> Option<(f64, &str)> {
    let rest = text.trim_start_matches(|c: char| c.is_ascii_digit());
    let written =
        Some(&text[..text.len() - rest.len()]).filter(|it| matches!(it.len(), 2 | 4 | 6))?;
    let time = NaiveTime::parse_from_str(&format!("{written:0<6}"), "%H%M%S").ok()?;
    Some(((time - NaiveTime::MIN).as_seconds_f64(), rest))
}

/// A zone that is only named, such as `CET`, is the file's own local time.
fn is_local(zone: &str) -> bool {
    matches!(zone.len(), 0 | 3 | 4) && zone.bytes().all(|it| it.is_ascii_uppercase())
}

/// Seconds east of UTC.
fn offset(zone: &str) -> Option<i32> {
    let written = zone.trim_start_matches("UTC").trim_start_matches("GMT").trim_end_matches(" UTC");
    let mut parsed = Parsed::new();
    chrono::format::parse(&mut parsed, written, StrftimeItems::new("%#z")).ok()?;
    parsed.offset()
}

/// Seconds since 1970 of a moment of the last or this century, written as the number 20240131, with
/// the hour, minute and second after it as far as they go; or of a month, as 202401 or 2024.01.
pub(crate) fn compact_date(number: f64) -> Option<f64> {
    let number = if number < 1e4 { (number * 1e8).round() / 1e6 } else { number };
    let written = Some(number).filter(|it| it.fract() == 0.0 && *it >= 1e5)? as u64;
    // As YYYYMMDDhhmmss.
    let full = match written.ilog10() + 1 {
        6 => (written * 100 + 1) * 1_000_000,
        length @ (8 | 10 | 12 | 14) => written * 10_u64.pow(14 - length),
        _ => return None,
    };
    let [month, date, hour, minute, second] =
        [8, 6, 4, 2, 0].map(|it| (full / 10_u64.pow(it) % 100) as u32);
    let year = Some((full / 10_u64.pow(10)) as i32).filter(|year| (1900..2100).contains(year))?;
    let time = NaiveTime::from_hms_opt(hour, minute, second)?;
    Some(day(year, month, date)? + (time - NaiveTime::MIN).as_seconds_f64())
}

/// `seconds` since 1970 as [`date`] reads them, to the microsecond.
pub(crate) fn date_text(seconds: f64) -> String {
    let moment = DateTime::from_timestamp_micros((seconds * 1e6).round() as i64);
    moment.map_or_else(|| seconds.to_string(), |moment| format!("{:?}", moment.naive_utc()))
}

/// The same, with no time if that is midnight.
pub(crate) fn short_date_text(seconds: f64) -> String {
    date_text(seconds).trim_end_matches("T00:00:00").to_owned()
}

/// The same in the local time that is ahead by `offset`.
pub(crate) fn zoned_text(seconds: f64, offset: i32) -> String {
    let (sign, minutes) = (if offset < 0 { '-' } else { '+' }, offset.abs() / 60);
    format!(
        "{}{sign}{:02}:{:02}",
        date_text(seconds + f64::from(offset)),
        minutes / 60,
        minutes % 60
    )
}

/// `seconds` as [`time_of_day`] reads them.
pub(crate) fn clock_text(seconds: f64) -> String {
    let within_hour = date_text(seconds.rem_euclid(HOUR));
    let (_, minutes) = within_hour.split_once(':').unwrap_or_default();
    format!("{:02}:{minutes}", (seconds / HOUR).floor())
}

fn digits(text: &str) -> Option<u32> {
    text.parse().ok().filter(|_| !text.starts_with('+'))
}
