//! A length of time by which rows are averaged, or in which a cycle repeats.

use std::fmt;
use std::str::FromStr;

use crate::Clock;
use chrono::{DateTime, Datelike, NaiveDate, NaiveTime};
use serde::{Deserialize, Serialize};

use crate::prepare::Error;

const DAY: f64 = 86_400.0;
/// The first Monday of 1970, in seconds.
const MONDAY: f64 = 4.0 * DAY;

/// A period of the calendar, or a length in the time's own unit. In JSON it is a word or a number.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
#[expect(missing_docs, reason = "they are the calendar's")]
pub enum Period {
    Hour,
    Day,
    /// From Monday.
    Week,
    Month,
    Year,
    /// Counted from time 0. Where time is dates, it is in seconds.
    #[serde(untagged)]
    Length(f64),
}

impl Period {
    /// Those of the calendar, the shortest first.
    pub const CALENDAR: [Self; 5] = [Self::Hour, Self::Day, Self::Week, Self::Month, Self::Year];

    /// Its mean length.
    pub(crate) fn length(self) -> f64 {
        match self {
            Self::Hour => 3600.0,
            Self::Day => DAY,
            Self::Week => 7.0 * DAY,
            Self::Month => 365.2425 / 12.0 * DAY,
            Self::Year => 365.2425 * DAY,
            Self::Length(length) => length,
        }
    }

    /// Whether it has a meaning on `clock`.
    pub(crate) fn check(self, clock: Clock) -> Result<(), Error> {
        match self {
            Self::Length(length) if length.is_normal() && length > 0.0 => Ok(()),
            Self::Length(length) => Err(Error::NotAPeriod(length.to_string())),
            _ if clock == Clock::Calendar => Ok(()),
            _ => Err(Error::NoCalendar(self)),
        }
    }

    /// When the period that holds `time` starts.
    pub(crate) fn start(self, time: f64) -> f64 {
        let first_of = |month: fn(NaiveDate) -> u32| {
            let day = date(time)?;
            let first = NaiveDate::from_ymd_opt(day.year(), month(day), 1)?;
            Some(first.and_time(NaiveTime::MIN).and_utc().timestamp() as f64)
        };
        // A time that falls short of a period's start only by rounding, as 0.3 / 0.1 does, is in it.
        let whole = |periods: f64| (periods + 4.0 * f64::EPSILON * periods.abs()).floor();
        let from = |origin: f64| origin + whole((time - origin) / self.length()) * self.length();
        match self {
            Self::Month => first_of(|day| day.month()).unwrap_or(time),
            Self::Year => first_of(|_| 1).unwrap_or(time),
            Self::Week => from(MONDAY),
            _ => from(0.0),
        }
    }

    /// How far through its period `time` is, from 0 to 1.
    pub(crate) fn phase(self, time: f64) -> f64 {
        let start = self.start(time);
        (time - start) / (self.start(start + 1.5 * self.length()) - start)
    }

    /// What follows "each" or "one" in a sentence.
    pub(crate) fn noun(self) -> String {
        if let Self::Length(length) = self {
            format!("period of {length}")
        } else {
            self.to_string()
        }
    }

    /// "daily" and the like.
    pub(crate) fn adjective(self) -> Option<String> {
        match self {
            Self::Length(_) => None,
            Self::Day => Some("daily".to_owned()),
            _ => Some(format!("{self}ly")),
        }
    }
}

/// The day that holds so many `seconds` since 1970.
pub(crate) fn date(seconds: f64) -> Option<NaiveDate> {
    DateTime::from_timestamp(seconds.floor() as i64, 0).map(|moment| moment.date_naive())
}

impl fmt::Display for Period {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Length(length) => write!(f, "{length}"),
            named => f.write_str(&format!("{named:?}").to_lowercase()),
        }
    }
}

impl FromStr for Period {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let named = Self::CALENDAR.into_iter().find(|it| it.to_string().eq_ignore_ascii_case(text));
        let length =
            || text.parse().ok().map(Self::Length).filter(|it| it.check(Clock::Number).is_ok());
        named.or_else(length).ok_or_else(|| Error::NotAPeriod(text.to_owned()))
    }
}
