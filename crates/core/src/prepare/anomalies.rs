//! What is left of a variable when the mean course of a cycle is taken away.

use std::f64::consts::TAU;

use crate::{Series, SeriesParts};
use nalgebra::{SMatrix, SVector};

use crate::prepare::angle::Circle;
use crate::prepare::{Error, Period, columns};

/// A cycle of no more rows, such as 12 months or 24 hours, has a mean for each of them.
const MAX_PLACES: f64 = 31.0;
/// A longer one is a mean and this many harmonics, as the mean of a few years' values for each day
/// would hold much of their weather.
const HARMONICS: usize = 4;
const TERMS: usize = 2 * HARMONICS + 1;

/// Each run has its own cycle, in local time.
pub(crate) fn anomalies(
    series: Series,
    cycle: Period,
    wanted: &[String],
) -> Result<SeriesParts, Error> {
    cycle.check(series.clock)?;
    let (found, step) = (columns::find(&series, wanted)?, series.even_step());
    let per_cycle = cycle.length() / step;
    if per_cycle < 1.9 {
        return Err(Error::TooCoarse(cycle.noun()));
    }
    let is_whole = (per_cycle - per_cycle.round()).abs() < 0.05;
    let places = (per_cycle < MAX_PLACES + 0.5 && is_whole).then_some(per_cycle.round() as usize);
    let harmonics = HARMONICS.min(((per_cycle - 1.0) / 2.0) as usize);
    let circles = Vec::from_iter(found.iter().map(|&i| Circle::of(&series.variables[i])));
    let mut parts = series.into_parts();
    for run in &parts.runs {
        let time = &parts.time[run.rows.clone()];
        let cycles = (time[time.len() - 1] - time[0] + step) / cycle.length();
        if cycles < if places.is_some() { 1.95 } else { 0.95 } {
            return Err(Error::TooShort { run: run.name.clone(), cycle: cycle.noun() });
        }
        let phase = |row| cycle.phase(parts.local_time(row));
        let phases = Vec::from_iter(run.rows.clone().map(|row| phase(row) - phase(run.rows.start)));
        let remove = |values: &mut [f64]| match places {
            Some(places) => remove_means(values, &phases, places),
            None => remove_harmonics(values, &phases, harmonics),
        };
        for (&i, circle) in found.iter().zip(&circles) {
            let values = &mut parts.variables[i].values[run.rows.clone()];
            match circle {
                Some(circle) => remove_direction(values, *circle, remove),
                None => remove(values),
            }
        }
    }
    Ok(parts)
}

/// Takes from each of `angles` the direction of the courses that `remove` finds in their sines and cosines.
fn remove_direction(angles: &mut [f64], circle: Circle, remove: impl Fn(&mut [f64])) {
    let [sin, cos] = [f64::sin, f64::cos].map(|component| {
        let values = Vec::from_iter(angles.iter().map(|&it| component(circle.radians(it))));
        let mut rest = values.clone();
        remove(&mut rest);
        Vec::from_iter(values.iter().zip(rest).map(|(value, rest)| value - rest))
    });
    for (row, angle) in angles.iter_mut().enumerate() {
        *angle = circle.shorter(*angle - circle.angle(sin[row], cos[row]));
    }
}

/// Takes from each value the mean of those at its place in the cycle.
fn remove_means(values: &mut [f64], phases: &[f64], places: usize) {
    let place = |phase: f64| (phase * places as f64).round().rem_euclid(places as f64) as usize;
    let mut sums = vec![(0.0, 0.0); places];
    for (value, &phase) in values.iter().zip(phases).filter(|(value, _)| !value.is_nan()) {
        let (sum, count) = &mut sums[place(phase)];
        (*sum, *count) = (*sum + value, *count + 1.0);
    }
    for (value, &phase) in values.iter_mut().zip(phases) {
        let (sum, count) = sums[place(phase)];
        *value -= sum / count;
    }
}

/// Takes away the least-squares fit of a₀ + Σₖ aₖ cos 2πkφ + bₖ sin 2πkφ, for k up to `harmonics`.
fn remove_harmonics(values: &mut [f64], phases: &[f64], harmonics: usize) {
    let terms = |phase: f64| {
        SVector::<f64, TERMS>::from_fn(|i, _| match (i.div_ceil(2), i % 2) {
            (k, _) if k > harmonics => 0.0,
            (k, 0) => (TAU * k as f64 * phase).cos(),
            (k, _) => (TAU * k as f64 * phase).sin(),
        })
    };
    let (mut gram, mut moments) = (SMatrix::<f64, TERMS, TERMS>::zeros(), SVector::zeros());
    for (&value, &phase) in values.iter().zip(phases).filter(|(value, _)| !value.is_nan()) {
        let terms = terms(phase);
        gram += terms * terms.transpose();
        moments += terms * value;
    }
    // Terms that the values do not tell apart, or that are not in use, get no weight.
    let ridge = f64::EPSILON.sqrt() * gram[(0, 0)].max(1.0);
    (1..TERMS).for_each(|i| gram[(i, i)] += ridge);
    let Some(weights) = gram.cholesky().map(|factor| factor.solve(&moments)) else { return };
    values.iter_mut().zip(phases).for_each(|(value, &phase)| *value -= weights.dot(&terms(phase)));
}
