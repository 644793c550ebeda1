//! Humidity three hours ahead at several places, from their other weather.

use std::collections::{BTreeMap, HashSet};

use causeway_core::{Clock, Labels, Run, Series, SeriesParts, SortFew, Variable};
use chrono::{DateTime, Datelike, Timelike};
use strum::VariantArray;

use super::prepared::{Prepared, Sizes, bare};
use crate::forecast::error::Error;
use crate::forecast::measure::Measure;
use crate::forecast::reach::Reach;

const STEP: f64 = 3.0 * 3600.0;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, strum::Display, VariantArray)]
#[strum(serialize_all = "title_case")]
enum Quantity {
    DewPoint,
    Humidity,
    Temperature,
    Pressure,
    Wind,
    EastwardWind,
    NorthwardWind,
    Rain,
}

impl Quantity {
    fn of(name: &str) -> Option<Self> {
        let name = bare(name);
        Self::VARIANTS.iter().copied().find(|quantity| {
            let (beginnings, codes): (&[&str], &[&str]) = match quantity {
                Self::DewPoint => (&["dew", "d2m"], &["td"]),
                Self::Humidity => (&["humid", "relativehumid"], &["rh", "rhum"]),
                Self::Temperature => (&["temp", "airtemp", "t2m"], &[]),
                Self::Pressure => (&["pres", "surfacepres", "sealevelpres"], &["msl", "slp", "sp"]),
                Self::Wind => (&["windspeed", "wspm", "wspd"], &["wind"]),
                Self::EastwardWind => (&["u10"], &[]),
                Self::NorthwardWind => (&["v10"], &[]),
                Self::Rain => (&["rain", "precip", "prcp"], &["tp"]),
            };
            beginnings.iter().any(|it| name.starts_with(it)) || codes.contains(&name.as_str())
        })
    }
}

/// One place's quantities, each under its column's name and with a value for each step.
type Place = BTreeMap<Quantity, Variable>;

/// Whether some place of `series` has a humidity, and some place the weather to tell that from.
pub fn suits(series: &Series) -> Result<bool, Error> {
    let (mut has_target, mut has_input) = (false, false);
    for place in places(series, &steps(series)?)?.values() {
        has_target |= humidity(place)?.is_some();
        has_input |= place.keys().any(|&quantity| quantity >= Quantity::Temperature);
    }
    Ok(has_target && has_input)
}

pub fn prepare(series: &Series) -> Result<Prepared, Error> {
    let time = steps(series)?;
    let (mut inputs, mut targets) = (vec![], vec![]);
    for (name, mut place) in places(series, &time)? {
        let named = |quantity: Quantity, values| {
            let name = format!("{name} {}", quantity.to_string().to_lowercase());
            Variable { name: name.trim().to_owned(), values }
        };
        targets.extend(humidity(&place)?.map(|values| named(Quantity::Humidity, values)));
        if let Some(rain) = place.get_mut(&Quantity::Rain) {
            rain.values.iter_mut().filter(|mm| **mm > 0.0).for_each(|mm| *mm = mm.ln_1p());
        }
        // The dew point would give the humidity away.
        let seen = place.split_off(&Quantity::Temperature);
        inputs.extend(seen.into_iter().map(|(quantity, column)| named(quantity, column.values)));
    }
    if targets.is_empty() {
        return Err(Error::NoHumidity);
    }
    let labels = Some(calendar(&time).ok_or(Error::NoDates)?);
    let parts =
        SeriesParts { clock: Clock::Calendar, labels, ..SeriesParts::single_run(time, inputs) };
    let sizes = Sizes {
        reach: Reach { history: 8, horizon: 1 },
        lags: 8,
        reconstruction: 200.0,
        hidden: 256,
        dropout: 0.1,
        measure: Measure::Standardised,
        unit: Some("% relative humidity"),
    };
    Ok(Prepared { inputs: Series::new(parts)?, labelled: true, targets, sizes, warnings: vec![] })
}

/// The end of each step that has a row.
fn steps(series: &Series) -> Result<Vec<f64>, Error> {
    if series.clock != Clock::Calendar || series.usual_step() > 1.01 * STEP {
        return Err(Error::NoDates);
    }
    let mut time = Vec::from_iter(series.time.iter().map(|t| (t / STEP).ceil() * STEP));
    time.sort_unstable_by(f64::total_cmp);
    time.dedup();
    Ok(time)
}

/// The places: runs that overlap in time, or files joined side by side as `file: column`. A step
/// has its last reading, or the sum of its rain.
fn places(series: &Series, time: &[f64]) -> Result<BTreeMap<String, Place>, Error> {
    let span = |run: &Run| (series.time[run.rows.start], series.time[run.rows.end - 1]);
    let mut spans: Vec<_> = series.runs.iter().map(span).collect();
    spans.sort_few_by(|a, b| a.0.total_cmp(&b.0));
    let runs_are_places = spans.windows(2).any(|pair| pair[1].0 < pair[0].1);

    let mut places = BTreeMap::<String, Place>::new();
    for column in &series.variables {
        let (file, name) = column.name.rsplit_once(": ").unwrap_or(("", &column.name));
        let Some(quantity) = Quantity::of(name) else { continue };
        for run in &series.runs {
            let place = if runs_are_places { format!("{} {file}", run.name) } else { file.into() };
            let kept =
                places.entry(place.trim().into()).or_default().entry(quantity).or_insert_with(
                    || Variable { name: column.name.clone(), values: vec![f64::NAN; time.len()] },
                );
            if kept.name != column.name {
                return Err(Error::TwoOfAKind(kept.name.clone(), column.name.clone()));
            }
            for row in run.rows.clone().filter(|&row| !column.values[row].is_nan()) {
                let cell = &mut kept.values[time.partition_point(|&t| t < series.time[row])];
                let earlier = if quantity == Quantity::Rain { cell.max(0.0) } else { 0.0 };
                *cell = earlier + column.values[row];
            }
        }
    }
    Ok(places)
}

/// The relative humidity in per cent, measured or else from the dew point.
fn humidity(place: &Place) -> Result<Option<Vec<f64>>, Error> {
    let [measured, air, dew] =
        [Quantity::Humidity, Quantity::Temperature, Quantity::DewPoint].map(|it| place.get(&it));
    let (None, Some(air), Some(dew)) = (measured, air, dew) else {
        return Ok(measured.map(|column| column.values.clone()));
    };
    // Nowhere has air been hotter than 57 °C. A hundredth of the readings may be faults.
    let too_hot = air.present().filter(|t| (57.0..150.0).contains(t)).count();
    if 100 * too_hot > air.present().count() {
        return Err(Error::Fahrenheit(air.name.clone()));
    }
    Ok(Some(air.values.iter().zip(&dew.values).map(|(&air, &dew)| bolton(air, dew)).collect()))
}

/// `100·e(dew)/e(air)`, where `e(T) ∝ exp(17.67·T/(T + 243.5))` in °C (Bolton 1980, equation 10).
fn bolton(air: f64, dew: f64) -> f64 {
    let exponent = |degrees: f64| {
        let celsius = if degrees > 150.0 { degrees - 273.15 } else { degrees };
        17.67 * celsius / (celsius + 243.5)
    };
    (100.0 * (exponent(dew) - exponent(air)).exp()).clamp(0.0, 100.0)
}

/// The time of day in each quarter of each month, as in the paper. A short record takes whole
/// months, or the time of day alone, so that each label has rows enough.
fn calendar(time: &[f64]) -> Option<Labels> {
    const ROWS_PER_LABEL: usize = 28;
    let dates: Vec<_> =
        time.iter().map(|&t| DateTime::from_timestamp(t as i64, 0)).collect::<Option<_>>()?;
    let by = |periods: u32| {
        let label = |date: &DateTime<_>| {
            let quarter = 4 * date.month0() + (date.day0() / 8);
            quarter * periods / 48 * 8 + date.hour() / 3
        };
        let names =
            (0..8 * periods).map(|label| format!("period {}, {} h", label / 8 + 1, label % 8 * 3));
        Labels { names: names.collect(), of_row: dates.iter().map(label).collect() }
    };
    let is_filled = |labels: &Labels| {
        ROWS_PER_LABEL * labels.of_row.iter().collect::<HashSet<_>>().len() <= time.len()
    };
    Some([48, 12].into_iter().map(by).find(is_filled).unwrap_or_else(|| by(1)))
}

#[cfg(test)]
mod tests {
    use super::*;

    type Column = (&'static str, fn(f64) -> f64);

    fn hourly(columns: &[Column]) -> Series {
        let hours = || (1..=48).map(f64::from);
        let column = |&(name, value): &Column| Variable {
            name: name.into(),
            values: hours().map(value).collect(),
        };
        let time = hours().map(|hour| hour * 3600.0).collect();
        let parts = SeriesParts::single_run(time, columns.iter().map(column).collect());
        Series::new(SeriesParts { clock: Clock::Calendar, ..parts }).unwrap()
    }

    #[test]
    fn humidity_agrees_with_the_psychrometric_table() {
        assert!((bolton(20.0, 10.0) - 52.5).abs() < 0.1);
        assert!((bolton(293.15, 283.15) - bolton(20.0, 10.0)).abs() < 1e-9);
        assert_eq!(bolton(5.0, 6.0), 100.0);
        assert!(bolton(5.0, f64::NAN).is_nan());
    }

    #[test]
    fn a_step_has_its_last_reading_and_all_its_rain_and_the_encoder_no_dew_point() {
        let series = hourly(&[
            ("a: TEMP", |h| h),
            ("a: DEWP", |h| h),
            ("a: RAIN", |_| 1.0),
            ("a: CO", |h| h),
        ]);
        let Prepared { inputs, targets, .. } = prepare(&series).unwrap();
        assert_eq!(inputs.names(), ["a temperature", "a rain"]);
        assert_eq!(inputs.variables[0].values[..2], [3.0, 6.0]);
        assert_eq!(inputs.variables[1].values[0], 3f64.ln_1p());
        assert_eq!((targets[0].name.as_str(), targets[0].values[0]), ("a humidity", 100.0));
    }

    #[test]
    fn doubtful_columns_are_refused() {
        let fahrenheit = hourly(&[("temp", |h| 50.0 + h), ("dewp", |h| h)]);
        assert_eq!(prepare(&fahrenheit).err(), Some(Error::Fahrenheit("temp".into())));
        let twice = hourly(&[("temp_min", |h| h), ("temp_max", |h| h), ("rh", |h| h)]);
        assert!(matches!(prepare(&twice), Err(Error::TwoOfAKind(..))));
        assert_eq!(prepare(&hourly(&[("temp", |h| h)])).err(), Some(Error::NoHumidity));
    }
}
