//! Numbers and findings in plain words.

use causeway_cadyt::Trend;
pub use causeway_core::digits::number;
use causeway_core::{Clock, Edge};
use causeway_forecast::Forecaster;
use causeway_icren::Auxiliary;
use causeway_lagged::Effect;
use causeway_schema::Method;
use wasm_bindgen::JsValue;

/// Evidence below this many bits is weak.
pub const WEAK_BITS: f64 = 10.0;
const STRONG_BITS: f64 = 30.0;

pub fn method(method: &Method) -> &'static str {
    match method {
        Method::Cadyt(_) => "CaDyT",
        Method::CadytPaper(_) => "CaDyT, as published",
        Method::Pcmci(_) => "PCMCI+",
        Method::Varlingam(_) => "VARLiNGAM",
        Method::Dynotears(_) => "DYNOTEARS",
        Method::IcrenT(_) => "Hidden factors: iCReN-T",
        Method::IcrenG(_) => "Hidden factors: iCReN-G",
        Method::Forecast(_) => "Forecast from hidden factors",
        other => other.name(),
    }
}

pub fn forecaster(forecaster: Forecaster) -> &'static str {
    match forecaster {
        Forecaster::Factors => "Hidden factors",
        Forecaster::Persistence => "Persistence",
        Forecaster::Ridge => "Ridge regression",
    }
}

pub fn edge(edge: &Edge) -> String {
    format!("{} {} {}", edge.cause, if edge.oriented { "→" } else { "—" }, edge.effect)
}

/// What a lagged edge says.
pub fn lagged_sentence(edge: &Edge, Effect { strength, signed, .. }: Effect) -> String {
    let (Edge { cause, effect, .. }, when) = (edge, delay(edge.lag.unwrap_or(0)));
    let way = if strength > 0.0 { "higher" } else { "lower" };
    match edge.oriented {
        true if !signed => {
            format!("{cause} drives {effect}, {when}. This test does not tell whether up or down.")
        }
        false if !signed => {
            format!("{cause} and {effect} are linked. The data do not tell which is the cause.")
        }
        true => format!("A higher {cause} makes {effect} {way}, {when}."),
        false => format!(
            "When {cause} is higher, {effect} is {way}. The data do not tell which is the cause."
        ),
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

pub fn sign(trend: Trend) -> char {
    match trend {
        Trend::Rises => '+',
        Trend::Falls => '−',
        Trend::Varies => '±',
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
    format!("{}%", number((1000.0 * share).round() / 10.0))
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
