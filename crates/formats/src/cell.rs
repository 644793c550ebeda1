//! What the text of one cell means.

use chrono::format::{Parsed, StrftimeItems};
use chrono::{NaiveDate, NaiveTime};

const MISSING: [&str; 10] = ["", "nan", "na", "n/a", "#n/a", "null", "none", "-", "?", "."];

/// The sort of thing that a cell holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Kind {
    Missing,
    Text,
    /// Meant as a quantity, but not readable as one: `5 kg`, `$1,234`, `01/02/2024`.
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

/// The same number with a decimal point, if `cell` is one with a decimal comma.
pub(crate) fn with_decimal_point(cell: &str) -> Option<String> {
    cell.contains(',').then(|| cell.replace(',', ".")).filter(|text| number(text).is_some())
}

/// Whether `cell` is a number whose comma cannot be a thousands mark.
pub(crate) fn proves_decimal_comma(cell: &str) -> bool {
    let could_be_thousands = |(whole, rest): (&str, &str)| {
        (1..=3).contains(&whole.len()) && !whole.starts_with('0') && rest.len() == 3
    };
    with_decimal_point(cell).is_some()
        && !cell.trim_start_matches(['-', '+', '−']).split_once(',').is_some_and(could_be_thousands)
}

/// Seconds since 1970 of a date that starts with its year, with or without a time and an offset.
pub(crate) fn date(cell: &str) -> Option<f64> {
    let (year, rest) = cell.split_at_checked(4)?;
    year.parse::<u16>().ok()?;
    let day = match rest.chars().next()? {
        '-' => "%Y-%m-%d",
        '/' => "%Y/%m/%d",
        _ => return None,
    };
    let (day, rest) = NaiveDate::parse_and_remainder(cell, day).ok()?;
    let (time, zone) = match rest.strip_prefix(['T', 't', ' ']) {
        Some(clock) => ["%H:%M:%S%.f", "%H:%M"]
            .iter()
            .find_map(|format| NaiveTime::parse_and_remainder(clock, format).ok())?,
        None => (NaiveTime::MIN, rest),
    };
    let moment = day.and_time(time).and_utc();
    let seconds = moment.timestamp() - i64::from(offset(zone.trim())?);
    Some(seconds as f64 + f64::from(moment.timestamp_subsec_nanos()) * 1e-9)
}

/// Seconds since 1970 of a day of the last or this century, written as `20240131`.
pub(crate) fn compact_date(cell: &str) -> Option<f64> {
    let plausible = cell.len() == 8 && ["19", "20"].iter().any(|age| cell.starts_with(age));
    let day = plausible.then(|| NaiveDate::parse_from_str(cell, "%Y%m%d").ok())??;
    Some(day.and_time(NaiveTime::MIN).and_utc().timestamp() as f64)
}

/// Seconds east of UTC.
fn offset(zone: &str) -> Option<i32> {
    if matches!(zone, "" | "UTC") {
        return Some(0);
    }
    let mut parsed = Parsed::new();
    chrono::format::parse(&mut parsed, zone, StrftimeItems::new("%#z")).ok()?;
    parsed.offset()
}
