//! What the text of one cell means.

use chrono::format::{Parsed, StrftimeItems};
use chrono::{DateTime, NaiveDate, NaiveDateTime, NaiveTime};

/// The seconds in a day.
pub(crate) const DAY: f64 = 86_400.0;

const MISSING: [&str; 19] = [
    "", "nan", "-nan", "na", "n/a", "n.a.", "#n/a", "#na", "#nv", "<na>", "null", "none", "nil",
    "missing", "-", "--", "–", "?", ".",
];

/// The sort of thing that a cell holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Kind {
    Missing,
    Text,
    /// Meant as a quantity, but not in the plain spelling: `5 kg`, `1,234`, `01/02/2024`.
    Unclear,
    Date,
    Number,
}

impl Kind {
    pub(crate) const ALL: [Self; 5] =
        [Self::Missing, Self::Text, Self::Unclear, Self::Date, Self::Number];

    pub(crate) fn of(cell: &str) -> Self {
        if number(cell).is_some() {
            Self::Number
        } else if is_missing(cell) {
            Self::Missing
        } else if date(cell).is_some() {
            Self::Date
        } else if cell.chars().find(|c| c.is_alphanumeric()).is_some_and(char::is_numeric) {
            Self::Unclear
        } else {
            Self::Text
        }
    }

    /// The commonest kind among the cells that are not missing.
    pub(crate) fn of_most<'a>(cells: impl Iterator<Item = &'a str>) -> Self {
        let mut counts = [0_usize; Self::ALL.len()];
        cells.for_each(|cell| counts[Self::of(cell) as usize] += 1);
        let present = Self::ALL[1..].iter().copied().filter(|&kind| counts[kind as usize] > 0);
        present.max_by_key(|&kind| counts[kind as usize]).unwrap_or(Self::Missing)
    }

    /// Whether this is data rather than a name.
    pub(crate) fn is_value(self) -> bool {
        self > Self::Text
    }
}

pub(crate) fn is_missing(cell: &str) -> bool {
    MISSING.iter().any(|spelling| cell.eq_ignore_ascii_case(spelling))
}

/// A finite number, with a decimal point and either minus sign.
pub(crate) fn number(cell: &str) -> Option<f64> {
    let value = match cell.strip_prefix('−') {
        Some(magnitude) => -magnitude.parse::<f64>().ok()?,
        None => cell.parse().ok()?,
    };
    value.is_finite().then_some(value)
}

/// Seconds since 1970 of a date that starts with its year: a month, a day, or a day with a time
/// and perhaps an offset.
pub(crate) fn date(cell: &str) -> Option<f64> {
    let (year, rest) = cell.split_at_checked(4)?;
    let year = year.parse::<u16>().ok()?;
    let (day, rest) = match rest.chars().next()? {
        '-' if rest.len() == 3 => {
            (NaiveDate::from_ymd_opt(year.into(), rest[1..].parse().ok()?, 1)?, "")
        }
        '-' => NaiveDate::parse_and_remainder(cell, "%Y-%m-%d").ok()?,
        '/' => NaiveDate::parse_and_remainder(cell, "%Y/%m/%d").ok()?,
        _ => return None,
    };
    let (time, zone) = match rest.strip_prefix(['T', 't', ' ']) {
        Some(text) => clock(text.trim_start())?,
        None => (0.0, rest),
    };
    Some(
        (day.and_time(NaiveTime::MIN).and_utc().timestamp() - i64::from(offset(zone.trim())?))
            as f64
            + time,
    )
}

/// `seconds` since 1970 as [`date`] reads them, to the microsecond.
pub(crate) fn date_text(seconds: f64) -> String {
    let moment = DateTime::from_timestamp_micros((seconds * 1e6).round() as i64);
    moment.map_or_else(|| seconds.to_string(), |moment| format!("{:?}", moment.naive_utc()))
}

/// The seconds in a time without a date, whose hours may pass 24. With a fraction and only one
/// colon, it is a stopwatch's minutes and seconds.
pub(crate) fn time_of_day(cell: &str) -> Option<f64> {
    let (first, rest) = cell.split_once(':')?;
    let whole =
        |text: &str| clock(text).filter(|(_, rest)| rest.is_empty()).map(|(seconds, _)| seconds);
    let first = || first.parse::<u32>().ok().map(f64::from);
    (whole(cell))
        .or_else(|| Some(3600.0 * first()? + whole(&format!("0:{rest}"))?))
        .or_else(|| Some(60.0 * first()? + whole(&format!("0:0:{rest}"))?))
}

/// The time of day with which `text` starts, in seconds, and what follows it.
fn clock(text: &str) -> Option<(f64, &str)> {
    if let "24:00" | "24:00:00" = text {
        return Some((DAY, ""));
    }
    let formats = if text.ends_with(['m', 'M']) {
        ["%I:%M:%S%.f %p", "%I:%M %p"]
    } else {
        ["%H:%M:%S%.f", "%H:%M"]
    };
    let (time, rest) =
        formats.iter().find_map(|format| NaiveTime::parse_and_remainder(text, format).ok())?;
    Some(((time - NaiveTime::MIN).as_seconds_f64(), rest))
}

/// Seconds since 1970 of a moment of the last or this century, written as `20240131`, with the
/// hour, minute and second after it as far as they go; or of a month, as `202401` or `2024.01`.
pub(crate) fn compact_date(cell: &str) -> Option<f64> {
    if let [_, _, _, _, b'0' | b'1', _] | [_, _, _, _, b'.', _, _] = cell.as_bytes() {
        return compact_date(&format!("{}{}01", cell.get(..4)?, cell.get(cell.len() - 2..)?));
    }
    let plausible = matches!(cell.len(), 8 | 10 | 12 | 14)
        && ["19", "20"].iter().any(|age| cell.starts_with(age));
    let moment = plausible
        .then(|| NaiveDateTime::parse_from_str(&format!("{cell:0<14}"), "%Y%m%d%H%M%S").ok())??;
    Some(moment.and_utc().timestamp() as f64)
}

/// Seconds east of UTC.
fn offset(zone: &str) -> Option<i32> {
    if matches!(zone, "" | "UTC" | "GMT") {
        return Some(0);
    }
    let mut parsed = Parsed::new();
    chrono::format::parse(&mut parsed, zone, StrftimeItems::new("%#z")).ok()?;
    parsed.offset()
}
