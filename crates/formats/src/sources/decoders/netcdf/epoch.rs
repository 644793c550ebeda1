//! Times as the CF conventions count them: `hours since 1900-01-01`, in one of several calendars.

use crate::calendar::{self, DAY, HOUR};
use crate::cell::Cell;
use crate::cells::Cells;
use crate::words;

const MONTHS: [u32; 12] = [31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31];
/// NumPy's "not a time" is the least whole number, and NetCDF's "not written" is larger than the greatest.
const LARGEST_COUNT: f64 = 9e18;

/// What a variable's numbers count, and from when.
pub struct Epoch {
    unit: Unit,
    /// The year, the month and the day.
    day: (i32, u32, u32),
    /// From that day's midnight in UTC.
    seconds: f64,
    calendar: Calendar,
}

enum Unit {
    Seconds(f64),
    Months(f64),
    /// `20240131.5`, as CDO writes a moment.
    Written,
}

#[derive(Clone, Copy, PartialEq)]
enum Calendar {
    Gregorian,
    Julian,
    /// A model's, all of whose years have these months.
    Model([u32; 12]),
}

impl Epoch {
    /// None, unless the `units` are so many of something since a date.
    pub fn new(units: &str, calendar: &str) -> Option<Self> {
        let units = units.to_lowercase();
        if units == "day as %y%m%d.%f" {
            return Some(Self {
                unit: Unit::Written,
                day: (1970, 1, 1),
                seconds: 0.0,
                calendar: Calendar::Gregorian,
            });
        }
        let (unit, origin) = units.split_once(" since ")?;
        let unit = match unit.trim().trim_end_matches('s') {
            "year" => Unit::Months(12.0),
            "month" => Unit::Months(1.0),
            "day" | "d" => Unit::Seconds(DAY),
            "microsecond" => Unit::Seconds(1e-6),
            "nanosecond" => Unit::Seconds(1e-9),
            singular => {
                Unit::Seconds(words::seconds_in(unit.trim()).or(words::seconds_in(singular))?)
            }
        };
        let origin = origin.replace("utc", " ").replace("gmt", " ");
        let origin = origin.trim().trim_end_matches('z');
        let (day, time) = origin.split_once([' ', 't', '_']).unwrap_or((origin, ""));
        let (sign, day) = day.strip_prefix('-').map_or((1, day), |rest| (-1, rest));
        let mut parts = day.split(['-', '/']).map(str::parse::<u16>).chain([Ok(1), Ok(1)]);
        let mut part = || parts.next()?.ok();
        let day = (sign * i32::from(part()?), part()?.into(), part()?.into());
        let time = time.trim();
        let (time, zone) = time.split_at(time.find([' ', '+', '-']).unwrap_or(time.len()));
        let calendar = match calendar.to_lowercase().as_str() {
            name if let Some(months) = model_months(name) => Calendar::Model(months),
            "proleptic_gregorian" => Calendar::Gregorian,
            "julian" => Calendar::Julian,
            // The standard calendar is Julian up to its reform.
            _ if day < (1582, 10, 15) => Calendar::Julian,
            _ => Calendar::Gregorian,
        };
        let seconds = clock(time)? - offset(zone.trim())?;
        ((1..=12).contains(&day.1) && (1..=31).contains(&day.2)).then_some(Self {
            unit,
            day,
            seconds,
            calendar,
        })
    }

    /// Whether all years of this `calendar` are alike.
    pub fn is_model(calendar: &str) -> bool {
        model_months(&calendar.to_lowercase()).is_some()
    }

    /// The dates of these `counts`. A model's dates keep their names. If one of them is no real date, each of
    /// its years is stretched to a real one.
    pub fn dates(&self, counts: &[f64]) -> Cells {
        let is_time = |count: &&f64| count.abs() < LARGEST_COUNT;
        let stretch = matches!(self.calendar, Calendar::Model(_))
            && counts.iter().filter(is_time).any(|&count| self.moment(count, false).is_none());
        let date = |count| self.moment(*Some(count).filter(is_time)?, stretch);
        counts.iter().map(|count| date(count).map_or(Cell::EMPTY, Cell::Date)).collect()
    }

    /// In seconds since 1970.
    fn moment(&self, count: f64, stretch: bool) -> Option<f64> {
        let (year, month, day) = self.day;
        let elapsed = match self.unit {
            Unit::Written => {
                return Some(
                    calendar::compact_date(count.floor())? + (count.fract() * DAY).round(),
                );
            }
            Unit::Months(length) => {
                let months = f64::from(month - 1) + count * length;
                let start = |months: f64| {
                    let year = year.checked_add(months.div_euclid(12.0) as i32)?;
                    calendar::day(year, months.rem_euclid(12.0) as u32 + 1, 1)
                };
                let (first, next) = (start(months.floor())?, start(months.floor() + 1.0)?);
                let within = (next - first) * months.rem_euclid(1.0) + f64::from(day - 1) * DAY;
                return Some((first + within + self.seconds).round());
            }
            // A float cannot hold an hour as a share of a day, and dividing keeps round times round.
            Unit::Seconds(length) if length > 1.0 => (count * length * 1e3).round() / 1e3,
            Unit::Seconds(length) => count / (1.0 / length).round(),
        } + self.seconds;
        let within_month = f64::from(day - 1) * DAY + elapsed;
        match self.calendar {
            Calendar::Gregorian => Some(calendar::day(year, month, 1)? + within_month),
            Calendar::Julian => {
                // The days by which the Gregorian calendar is ahead, which grow at the end of February.
                let century = (year - i32::from(month < 3)).div_euclid(100);
                let ahead = century - century.div_euclid(4) - 2;
                Some(calendar::day(year, month, 1)? + f64::from(ahead) * DAY + within_month)
            }
            Calendar::Model(months) => {
                let before =
                    |month: u32| f64::from(months[..month as usize - 1].iter().sum::<u32>()) * DAY;
                let (since, length) = (before(month) + within_month, before(13));
                let year = year.checked_add(since.div_euclid(length) as i32)?;
                let within_year = since.rem_euclid(length);
                if stretch {
                    let (first, next) =
                        (calendar::day(year, 1, 1)?, calendar::day(year + 1, 1, 1)?);
                    return Some((first + (next - first) * within_year / length).round());
                }
                let month = (1..=12).rfind(|&month| before(month) <= within_year)?;
                let within_month = within_year - before(month);
                Some(
                    calendar::day(year, month, (within_month / DAY) as u32 + 1)?
                        + within_month % DAY,
                )
            }
        }
    }
}

fn model_months(calendar: &str) -> Option<[u32; 12]> {
    match calendar {
        "noleap" | "no_leap" | "365_day" | "365" => Some(MONTHS),
        "all_leap" | "366_day" => Some(MONTHS.map(|days| days.max(29))),
        "360_day" | "360" => Some([30; 12]),
        _ => None,
    }
}

/// The seconds in `6`, `6:30` or `06:30:0.5`.
fn clock(text: &str) -> Option<f64> {
    let parts = text.split(':').filter(|part| !part.is_empty()).zip([HOUR, 60.0, 1.0]);
    parts.map(|(part, seconds)| Some(seconds * part.parse::<f64>().ok()?)).sum()
}

/// The seconds in `-6`, `+05:30` or `+0530`.
fn offset(zone: &str) -> Option<f64> {
    let (sign, digits) =
        (if zone.starts_with('-') { -1.0 } else { 1.0 }, zone.trim_start_matches(['+', '-']));
    match digits.split_at_checked(2) {
        Some((hours, minutes)) if digits.len() == 4 && !digits.contains(':') => {
            Some(sign * clock(&format!("{hours}:{minutes}"))?)
        }
        _ => Some(sign * clock(digits)?),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_are_dates_in_each_calendar() {
        for (units, calendar, count, date) in [
            ("hours since 1-1-1 00:00:0.0", "", 17_067_072.0, "1948-01-01T00:00:00"),
            ("days since 0001-01-01", "proleptic_gregorian", 738_885.0, "2024-01-01T00:00:00"),
            ("seconds since 1992-10-8 15:15:42.5 -6:00", "", 0.5, "1992-10-08T21:15:43"),
            ("Minutes since 2019-01-01T00:00:00+0530", "", 30.0, "2018-12-31T19:00:00"),
            ("s since 2019-01-01 00:00:00 0:00", "", 1.0, "2019-01-01T00:00:01"),
            ("days since 2000-01-01T00:00:00Z", "", 1.0 / 24.0, "2000-01-01T01:00:00"),
            ("hours since 2020-01-01 00:00 UTC+1", "", 1.0, "2020-01-01T00:00:00"),
            ("day as %Y%m%d.%f", "", 20_200_229.5, "2020-02-29T12:00:00"),
            ("days since 1850-01-01", "noleap", 54_809.5, "2000-03-01T12:00:00"),
            ("days since 1850-01-01", "360_day", 54_045.0, "2000-02-16T00:00:00"),
            ("months since 1960-01-01", "360", 481.0, "2000-02-01T00:00:00"),
        ] {
            let dates = Epoch::new(units, calendar).unwrap().dates(&[count, i64::MIN as f64]);
            assert_eq!(calendar::date_text(dates.value(0)), date, "{units}");
            assert!(dates.get(1).is_empty());
        }
        assert!(Epoch::new("mm since midnight", "").is_none());
    }

    #[test]
    fn a_year_with_a_30th_of_february_is_stretched() {
        let dates = Epoch::new("days since 2001-01-01", "360_day")
            .unwrap()
            .dates(&[58.0, 59.0, 60.0, 360.0]);
        assert_eq!(
            [dates.value(1) - dates.value(0), dates.value(2) - dates.value(1)],
            [87_600.0; 2]
        );
        assert_eq!(calendar::date_text(dates.value(3)), "2002-01-01T00:00:00");
    }
}
