//! A number with its interval.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::Timing;
use crate::digits::{number, rounded, time_unit};

/// A number, and the interval that holds the true one nine times in ten if the law is right. It
/// displays as "0.58 (0.53 to 0.63)", to the digits that the interval supports.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Estimate {
    /// The best guess.
    pub value: f64,
    /// The interval's lower end.
    pub low: f64,
    /// Its upper end.
    pub high: f64,
}

impl Estimate {
    /// Unless one of the three is not finite.
    pub fn new(value: f64, low: f64, high: f64) -> Option<Self> {
        let estimate = Self { value, low: low.min(high), high: high.max(low) };
        [value, low, high].iter().all(|it| it.is_finite()).then_some(estimate)
    }

    /// Through a `function` that only rises or only falls.
    pub fn map(self, function: impl Fn(f64) -> f64) -> Option<Self> {
        Self::new(function(self.value), function(self.low), function(self.high))
    }

    /// With a `unit` after the value: "39% (31 to 47%)", "2 °C (1.5 to 2.5)".
    pub fn with(self, unit: &str) -> String {
        let [value, low, high] = [self.value, self.low, self.high].map(|it| self.digits(it));
        let last = if unit == "%" { unit } else { "" };
        format!("{value}{unit} ({low} to {high}{last})")
    }

    /// As a length of time on `clock`: "3.2 minutes (2.8 to 3.7)".
    pub fn as_time(self, clock: impl Into<Timing>) -> String {
        let is_zero = self.digits(self.value) == "0";
        let (unit, size) = time_unit(if is_zero { self.high } else { self.value }, clock);
        let shown = self.map(|it| it / size).unwrap_or(self);
        shown.with(&format!(" {unit}{}", if shown.digits(shown.value) == "1" { "" } else { "s" }))
    }

    /// `value`, to about a tenth of the interval's width and at most three digits. One far end
    /// does not blur the rest.
    fn digits(self, value: f64) -> String {
        let (width, near) =
            (self.high - self.low, (self.value - self.low).min(self.high - self.value));
        let near = if near > 0.0 { near } else { self.value.abs() / 10.0 };
        let near = near.max((value - self.value).abs()).max(width / 1000.0);
        let place = 10_f64.powf((width.min(6.0 * near) / 3.0).log10().floor());
        number(if place > 0.0 { rounded((value / place).round() * place, 12) } else { value })
    }
}

impl fmt::Display for Estimate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.with(""))
    }
}

#[test]
fn it_shows_the_digits_that_its_interval_supports() {
    let estimate = |value, low, high| Estimate::new(value, low, high).unwrap();
    assert_eq!(estimate(0.5812, 0.5338, 0.6301).to_string(), "0.58 (0.53 to 0.63)");
    assert_eq!(estimate(39.2, 31.4, 46.8).with("%"), "39% (31 to 47%)");
    assert_eq!(
        estimate(195.0, 170.0, 220.0).as_time(crate::Clock::Calendar),
        "3.3 minutes (2.8 to 3.7)"
    );
    assert_eq!(estimate(1e-9, 0.0, 1800.0).as_time(crate::Clock::Calendar), "0 minutes (0 to 30)");
    assert_eq!(estimate(76.46, 75.6, 616.0).to_string(), "76 (76 to 600)");
    assert_eq!(estimate(-2.0, -2.0, -2.0).to_string(), "−2 (−2 to −2)");
}
