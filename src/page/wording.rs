//! Numbers and findings in plain words.

use causeway_cadyt::Curve;
use causeway_core::{Clock, Edge};
use causeway_icren::Auxiliary;
use wasm_bindgen::JsValue;

/// Evidence below this many bits is weak.
pub const WEAK_BITS: f64 = 10.0;
const STRONG_BITS: f64 = 30.0;

/// How an effect's rate of change answers to a higher cause.
#[derive(Clone, Copy, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Trend {
    Rises,
    Falls,
    Varies,
}

impl Trend {
    /// A curve rises or falls when nine tenths of its travel go one way.
    pub fn of(curve: &Curve) -> Self {
        let steps = || curve.values.windows(2).map(|pair| pair[1] - pair[0]);
        let (net, travel) = (steps().sum::<f64>(), steps().map(f64::abs).sum::<f64>());
        match net / travel {
            0.8.. => Self::Rises,
            ..=-0.8 => Self::Falls,
            _ => Self::Varies,
        }
    }
}

pub fn sentence(edge: &Edge, trend: Trend) -> String {
    let Edge { cause, effect, .. } = edge;
    let claim = if edge.is_loop() {
        format!("{cause} acts on itself")
    } else {
        format!("{cause} drives {effect}")
    };
    match trend {
        Trend::Rises => format!("{claim}: the higher {cause} is, the more it pushes {effect} up."),
        Trend::Falls => {
            format!("{claim}: the higher {cause} is, the more it pushes {effect} down.")
        }
        Trend::Varies => format!("{claim}, up or down depending on the state of the system."),
    }
}

pub fn strength(bits: f64) -> &'static str {
    match bits {
        ..WEAK_BITS => "weak",
        STRONG_BITS.. => "strong",
        _ => "moderate",
    }
}

pub fn bits(bits: f64) -> String {
    format!("{bits:.*} bits", usize::from(bits.abs() < WEAK_BITS)).replace('-', "−")
}

/// What marks the conditions under which hidden factors are contrasted.
pub fn auxiliary(auxiliary: Auxiliary) -> &'static str {
    match auxiliary {
        Auxiliary::Auto => "Automatic",
        Auxiliary::Label => "The label column",
        Auxiliary::Run => "The run",
        Auxiliary::TimeBins => "Equal bins of time",
        Auxiliary::Time => "Time itself",
        Auxiliary::Month => "The month",
        Auxiliary::Hour => "The hour of the day",
        Auxiliary::MonthHour => "The month and the hour",
    }
}

/// When a cause acts.
pub fn delay(lag: usize) -> String {
    if lag == 0 { "at the same time".to_owned() } else { format!("{} later", count(lag, "row")) }
}

/// A column of an unrolled graph.
pub fn moment(lag: usize) -> String {
    if lag == 0 { "t".to_owned() } else { format!("t−{lag}") }
}

pub fn percent(share: f64) -> String {
    format!("{}%", number(100.0 * share))
}

/// Three significant digits, or the whole part if that is longer.
pub fn number(value: f64) -> String {
    let text = match value.abs() {
        0.0 => "0".to_owned(),
        size @ 1e-3..1e6 => {
            let decimals = (2.0 - size.log10().floor()).max(0.0) as usize;
            format!("{value:.decimals$}").parse::<f64>().unwrap_or(value).to_string()
        }
        _ => format!("{value:.1e}"),
    };
    text.replace('-', "−")
}

pub fn count(count: usize, noun: &str) -> String {
    let digits = count.to_string();
    let groups = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy);
    format!("{} {noun}{}", groups.collect::<Vec<_>>().join(","), if count == 1 { "" } else { "s" })
}

pub fn duration(seconds: f64) -> String {
    match seconds {
        ..1.0 => format!("{seconds:.2} s"),
        1.0..10.0 => format!("{seconds:.1} s"),
        10.0..120.0 => format!("{seconds:.0} s"),
        _ => format!("{:.0} min", seconds / 60.0),
    }
}

pub fn time_stamp(clock: Clock, time: f64) -> String {
    let date = js_sys::Date::new(&JsValue::from(time * 1000.0));
    match clock {
        Clock::Calendar if date.get_time().is_finite() => {
            String::from(date.to_iso_string().slice(0, 16)).replace('T', " ")
        }
        Clock::Rows => format!("row {}", time + 1.0),
        _ => number(time),
    }
}

pub fn time_unit(clock: Clock) -> &'static str {
    match clock {
        Clock::Calendar => "second",
        Clock::Rows => "row",
        Clock::Number => "unit of time",
    }
}
