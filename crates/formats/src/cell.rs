//! One cell, and the sort of thing that it holds.

use std::borrow::Cow;
use std::fmt;

use crate::calendar;

const MISSING: [&str; 15] = [
    "nan",
    "-nan",
    "nat",
    "na",
    "n/a",
    "n.a.",
    "n.d.",
    "#na",
    "<na>",
    "null",
    "none",
    "nil",
    "missing",
    "unknown",
    "unavailable",
];

/// What a spreadsheet shows where a formula has no value, in English and in German.
const ERRORS: [&str; 13] = [
    "#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!", "#SPILL!", "#CALC!", "#NV",
    "#WERT!", "#BEZUG!", "#ZAHL!",
];

/// A cell is text until its column's notation is known, unless its format has types.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Cell<'a> {
    Text(Cow<'a, str>),
    /// A finite number.
    Number(f64),
    /// Seconds since 1970.
    Date(f64),
    /// The same, and the seconds by which the local time that it was written in is ahead.
    Zoned(f64, i32),
    /// The seconds in a time of day, or in a length of time.
    Clock(f64),
}

/// The sort of thing that a cell holds, or looks as if it does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Kind {
    Missing,
    Text,
    /// Text that is meant as a quantity, but is no bare number: `5 kg`, `x=3`, `01/02/2024`.
    Unclear,
    Clock,
    Date,
    Number,
}

impl Cell<'_> {
    pub const EMPTY: Self = Self::Text(Cow::Borrowed(""));

    /// The moment at so many `seconds` since 1970, in a local time that is ahead by `offset`.
    pub fn date(seconds: f64, offset: i32) -> Self {
        if offset == 0 { Self::Date(seconds) } else { Self::Zoned(seconds, offset) }
    }

    /// The seconds by which its local time is ahead.
    pub fn offset(&self) -> i32 {
        if let Self::Zoned(_, offset) = *self { offset } else { 0 }
    }

    pub fn text(&self) -> Option<&str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }

    /// Its number, or its seconds.
    pub fn value(&self) -> Option<f64> {
        match *self {
            Self::Text(_) => None,
            Self::Number(value) | Self::Date(value) | Self::Clock(value) => Some(value),
            Self::Zoned(value, _) => Some(value),
        }
    }

    /// The same, or else what its text would be in the plainest notations.
    pub fn rough_value(&self) -> Option<f64> {
        let Some(text) = self.text() else { return self.value() };
        number(&text.replace(',', ".")).or_else(|| calendar::date(text))
    }

    pub fn is_empty(&self) -> bool {
        self.text().is_some_and(str::is_empty)
    }

    pub fn is_missing(&self) -> bool {
        self.text().is_some_and(is_missing)
    }

    pub fn kind(&self) -> Kind {
        match self {
            Self::Text(text) => Kind::of(text),
            Self::Number(_) => Kind::Number,
            Self::Date(_) | Self::Zoned(..) => Kind::Date,
            Self::Clock(_) => Kind::Clock,
        }
    }
}

impl<'a> From<&'a str> for Cell<'a> {
    fn from(text: &'a str) -> Self {
        Self::Text(text.into())
    }
}

impl From<String> for Cell<'_> {
    fn from(text: String) -> Self {
        Self::Text(text.into())
    }
}

/// NaN is missing. An infinity is text, and so is refused by name if its column is used.
impl From<f64> for Cell<'_> {
    fn from(value: f64) -> Self {
        match value {
            _ if value.is_finite() => Self::Number(value),
            _ if value.is_nan() => Self::EMPTY,
            _ => value.to_string().into(),
        }
    }
}

/// A float cannot count nanoseconds since 1970, so so large a number keeps all its digits as text.
impl From<i128> for Cell<'_> {
    fn from(whole: i128) -> Self {
        let is_exact = whole.unsigned_abs() <= 1 << f64::MANTISSA_DIGITS;
        if is_exact { Self::Number(whole as f64) } else { whole.to_string().into() }
    }
}

impl fmt::Display for Cell<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Text(ref text) => f.write_str(text),
            Self::Number(x) if x == 0.0 || (1e-5..1e16).contains(&x.abs()) => write!(f, "{x}"),
            Self::Number(x) => write!(f, "{x:e}"),
            Self::Date(seconds) => f.write_str(&calendar::short_date_text(seconds)),
            Self::Zoned(seconds, offset) => f.write_str(&calendar::zoned_text(seconds, offset)),
            Self::Clock(seconds) => f.write_str(&calendar::clock_text(seconds)),
        }
    }
}

impl Kind {
    const ALL: [Self; 6] =
        [Self::Missing, Self::Text, Self::Unclear, Self::Clock, Self::Date, Self::Number];

    /// By its looks alone, so that a number is one in any country's notation, and a bound is one too.
    pub fn of(text: &str) -> Self {
        let starts_with_digit =
            || text.chars().find(|c| c.is_alphanumeric()).is_some_and(char::is_numeric);
        let is_labelled = || {
            text.split_once([':', '=']).is_some_and(|(_, value)| looks_numeric(value.trim_start()))
        };
        if looks_numeric(text.trim_start_matches(['<', '>', '≤', '≥'])) {
            Self::Number
        } else if is_missing(text) {
            Self::Missing
        } else if starts_with_digit() || is_labelled() {
            Self::Unclear
        } else {
            Self::Text
        }
    }

    /// The commonest of `kinds` that is not missing.
    pub fn commonest(kinds: impl Iterator<Item = Self>) -> Self {
        let mut counts = [0_usize; Self::ALL.len()];
        kinds.for_each(|kind| counts[kind as usize] += 1);
        let present = Self::ALL[1..].iter().copied().filter(|&kind| counts[kind as usize] > 0);
        present.max_by_key(|&kind| counts[kind as usize]).unwrap_or(Self::Missing)
    }

    /// Whether this is data rather than a name.
    pub fn is_value(self) -> bool {
        self > Self::Text
    }
}

/// Whether `c` may stand among a number's digits, in some country.
pub(crate) fn is_numeral(c: char) -> bool {
    matches!(c, '0'..='9' | '.' | ',' | ' ' | '\'' | '’' | '\u{a0}' | '\u{202f}' | '\u{2009}')
}

fn looks_numeric(text: &str) -> bool {
    let digits = text.strip_prefix(['-', '+', '−']).unwrap_or(text);
    let rest = digits.trim_start_matches(is_numeral);
    let is_exponent =
        || rest.strip_prefix(['e', 'E', 'D']).is_some_and(|it| it.parse::<i16>().is_ok());
    digits[..digits.len() - rest.len()].bytes().any(|byte| byte.is_ascii_digit())
        && (rest.is_empty() || is_exponent())
}

/// An empty cell, a word for "missing", a spreadsheet's error, or marks alone, such as `***`.
pub(crate) fn is_missing(text: &str) -> bool {
    text.chars().all(|c| matches!(c, '-' | '–' | '—' | '*' | '?' | '.' | '/' | '_' | '#' | ':'))
        || text == "MM"
        || is_error(text)
        || MISSING.iter().any(|spelling| text.eq_ignore_ascii_case(spelling))
}

pub(crate) fn is_error(text: &str) -> bool {
    text.starts_with('#') && ERRORS.iter().any(|error| text.eq_ignore_ascii_case(error))
}

/// A finite number, with a decimal point and either minus sign.
pub(crate) fn number(text: &str) -> Option<f64> {
    // Some loggers set the sign apart, and Fortran writes a `D` for the exponent.
    let unusual = || {
        let (sign, digits) = text
            .strip_prefix(['−', '-'])
            .map_or((1.0, text.trim_start_matches('+')), |it| (-1.0, it));
        let digits = Some(digits.trim_start())
            .filter(|it| it.starts_with(|c: char| c.is_ascii_digit() || c == '.'))?;
        let is_fortran = digits.contains('.') && (digits.contains("D+") || digits.contains("D-"));
        let magnitude: f64 =
            if is_fortran { digits.replace('D', "e").parse() } else { digits.parse() }.ok()?;
        Some(sign * magnitude)
    };
    text.parse().ok().or_else(unusual).filter(|value: &f64| value.is_finite())
}
