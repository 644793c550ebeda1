//! Rows that are whole months apart.

use causeway_core::Clock;
use chrono::{DateTime, Months};

/// How many months a `step` is, if it is about a whole number of them.
pub fn months(clock: Clock, step: f64) -> Option<usize> {
    const MONTH: f64 = 365.25 / 12.0 * 86_400.0;
    let months = (step / MONTH).round();
    let is_monthly =
        clock == Clock::Calendar && months >= 1.0 && (step / MONTH - months).abs() < 0.06;
    is_monthly.then_some(months as usize)
}

/// The time so many `rows` after `last`.
pub fn after(clock: Clock, last: f64, step: f64, rows: usize) -> f64 {
    let later = months(clock, step).and_then(|months| {
        let ahead = Months::new((months * rows) as u32);
        DateTime::from_timestamp(last as i64, 0)?.checked_add_months(ahead)
    });
    later.map_or(last + rows as f64 * step, |date| date.timestamp() as f64)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn monthly_rows_go_on_by_the_calendar() {
        let (day, april) = (86_400.0, 90.0 * 86_400.0);
        assert_eq!(after(Clock::Calendar, april, 31.0 * day, 3), april + 91.0 * day);
        assert_eq!(after(Clock::Calendar, april, 28.0 * day, 3), april + 84.0 * day);
    }
}
