//! What the words of a heading say of its column.

use crate::cell::Kind;
use causeway_core::Tick;

use crate::Column;

/// Names that are time, so that it is an error if they do not advance.
pub(crate) const TIME: &[&str] =
    &["time", "timestamp", "datetime", "date", "zeit", "datum", "tijd", "temps", "tiempo", "fecha"];
/// Names that are time where they advance.
pub(crate) const PERIODS: &[&str] = &[
    "t", "ts", "year", "years", "month", "months", "week", "weeks", "day", "days", "hour", "hours",
    "minute", "minutes", "second", "seconds", "sec", "secs", "ms", "millis", "micros", "elapsed",
    "epoch",
];
/// Names that number the rows.
pub(crate) const COUNTERS: &[&str] = &[
    "index", "idx", "no", "nr", "row", "frame", "sub", "subframe", "sample", "scan", "seq",
    "sequence", "step", "id", "record", "unnamed",
];
/// Parts of a date, which are no variables.
pub(crate) const CALENDAR: &[&str] =
    &["year", "month", "week", "day", "doy", "hour", "minute", "second"];
pub(crate) const RUNS: &[&str] =
    &["run", "trial", "experiment", "replicate", "subject", "session", "episode", "trajectory"];
pub(crate) const LABELS: &[&str] = &["label", "condition", "regime", "event"];
/// Headings of a last column that most rows leave out.
pub(crate) const REMARKS: &[&str] = &[
    "comment",
    "comments",
    "note",
    "notes",
    "remark",
    "remarks",
    "annotation",
    "annotations",
    "marker",
];

/// The words of `heading` in lower case, up to its unit.
pub(crate) fn of(heading: &str) -> Vec<String> {
    let heading = heading.split(['(', '[', '/']).next().unwrap_or_default().to_lowercase();
    heading
        .split(|c: char| !c.is_alphanumeric())
        .filter(|it| !it.is_empty())
        .map(str::to_owned)
        .collect()
}

/// Whether `heading` starts with a word that means time.
pub(crate) fn names_time(heading: &str) -> bool {
    let word = heading.split(|c: char| !c.is_alphabetic()).next().unwrap_or_default();
    word == "t" || TIME.contains(&word.to_lowercase().as_str())
}

/// The unit of time that `text` names.
fn tick(text: &str) -> Option<Tick> {
    Some(match text.to_lowercase().as_str() {
        "ns" => Tick::Nanosecond,
        "us" | "µs" | "μs" | "usec" => Tick::Microsecond,
        "ms" | "msec" | "millis" | "millisecond" | "milliseconds" => Tick::Millisecond,
        "s" | "sec" | "secs" | "second" | "seconds" => Tick::Second,
        "min" | "minute" | "minutes" => Tick::Minute,
        "h" | "hr" | "hour" | "hours" => Tick::Hour,
        "d" | "day" | "days" => Tick::Day,
        "yr" | "year" | "years" => Tick::Year,
        _ => return None,
    })
}

/// The seconds in a unit of time of up to an hour. Longer ones depend on the calendar.
pub(crate) fn seconds_in(unit: &str) -> Option<f64> {
    Some(match tick(unit)? {
        Tick::Nanosecond => 1e-9,
        Tick::Microsecond => 1e-6,
        Tick::Millisecond => 1e-3,
        Tick::Second => 1.0,
        Tick::Minute => 60.0,
        Tick::Hour => 3600.0,
        _ => return None,
    })
}

/// Whether `text` looks like a unit of measurement.
pub(crate) fn is_unit(text: &str) -> bool {
    const SYMBOLS: &str = "m g s A K V W N J Pa Hz T F S C L l Wh VA bar mol Nm Ohm ohm eV";
    const WORDS: &str = "volt amp ampere watt newton meter metre degree deg degc degf degt celsius \
        kelvin radian rad gram percent pct ppm ppb rpm bpm db psi psu ntu mmhg inch ft mph knot kt \
        nmi lb lbf lux lx count unitless none yr mo dy mn day year utc";
    let is_symbol = |text: &str| SYMBOLS.split(' ').any(|symbol| symbol == text);
    let word = text.to_lowercase().replace(' ', "");
    text.starts_with(['(', '['])
        || text.len() < 12 && text.contains(['/', '°', '%', '^', '²', '³', 'Ω'])
        || is_symbol(text)
        || text
            .strip_prefix(['G', 'M', 'k', 'h', 'c', 'm', 'u', 'µ', 'μ', 'n', 'p'])
            .is_some_and(is_symbol)
        || seconds_in(text).is_some()
        || WORDS.split(' ').any(|it| it == word || Some(it) == word.strip_suffix('s'))
}

impl Column {
    pub(crate) fn words(&self) -> Vec<String> {
        of(&self.heading)
    }

    /// Whether its heading is one of `names`, alone or as in `trial_id` and `t_s`.
    pub(crate) fn is_called(&self, names: &[&str]) -> bool {
        const SUFFIXES: &[&str] = &["id", "no", "number", "index", "frame", "s", "ms", "0"];
        self.words().split_first().is_some_and(|(first, rest)| {
            names.contains(&first.as_str()) && rest.iter().all(|it| SUFFIXES.contains(&it.as_str()))
        })
    }

    /// Whether any word of its heading is one of `names`.
    pub(crate) fn mentions(&self, names: &[&str]) -> bool {
        self.words().iter().any(|word| names.contains(&word.as_str()))
    }

    /// Whether its name suggests a time, as `u_time`, `TimeUS`, `t2` and `x (s)` do.
    pub(crate) fn suggests_time(&self) -> bool {
        let has_time = |word: &String| word.starts_with("time") || word.ends_with("time");
        let is_t = self.heading.trim_end_matches(|c: char| c.is_ascii_digit() || c == '.') == "t";
        self.mentions(TIME)
            || self.words().iter().any(has_time)
            || is_t
            || self.is_called(PERIODS) && !self.may_be_temperature()
            || self.has_unit_of_time()
            || self.words().concat() == "xvalue"
    }

    /// The unit of its numbers, if it is a time: that of a clock's seconds, or the one that its name
    /// has in brackets or ends with, as `Time (sec)`, `t_ms` and `Year` do.
    pub(crate) fn tick(&self) -> Option<Tick> {
        if self.cell(0).kind() == Kind::Clock {
            return Some(Tick::Second);
        }
        // A lone letter may be any quantity.
        let last = || self.words().pop().filter(|_| self.heading.len() > 2);
        match self.units().last() {
            Some(unit) => tick(unit.trim()),
            None => tick(&last()?),
        }
    }

    pub(crate) fn has_unit_of_time(&self) -> bool {
        self.units().any(|unit| seconds_in(unit).is_some())
    }

    pub(crate) fn may_be_temperature(&self) -> bool {
        self.words() == ["t"] && self.heading.starts_with('T')
    }

    /// Whether its name is that of a row's number.
    pub(crate) fn suggests_counter(&self) -> bool {
        self.heading == "#" || self.is_called(COUNTERS)
    }
}
