//! Variables that are made from others, and take their place.

use std::f64::consts::TAU;

use crate::{Series, SeriesParts, Variable};

use crate::prepare::Error;
use crate::prepare::angle::turn;

/// The position of each variable that is `wanted`, or of all if none is. Case is of no account.
pub(crate) fn find(series: &Series, wanted: &[impl AsRef<str>]) -> Result<Vec<usize>, Error> {
    let names = series.names();
    let position = |wanted: &str| {
        let loosely = || names.iter().position(|name| name.to_lowercase() == wanted.to_lowercase());
        let unknown =
            || Error::UnknownVariable { wanted: wanted.to_owned(), known: names.join(", ") };
        names.iter().position(|name| name == wanted).or_else(loosely).ok_or_else(unknown)
    };
    if wanted.is_empty() {
        return Ok((0..names.len()).collect());
    }
    let mut found: Vec<usize> = vec![];
    for name in wanted {
        let place = position(name.as_ref())?;
        found.extend((!found.contains(&place)).then_some(place));
    }
    Ok(found)
}

/// Replaces the variables that are `wanted`, at the place of the first, by what `make` gives.
fn replace<const N: usize>(
    series: Series,
    wanted: &[impl AsRef<str>],
    make: impl FnOnce(&[&Variable]) -> [Variable; N],
) -> Result<SeriesParts, Error> {
    let found = find(&series, wanted)?;
    if found.len() != wanted.len() {
        return Err(Error::TooFewVariables);
    }
    let made = make(&Vec::from_iter(found.iter().map(|&i| &series.variables[i])));
    let mut parts = series.into_parts();
    let mut places = 0..;
    parts.variables.retain(|_| places.next().is_some_and(|i| !found.contains(&i)));
    let first = found.into_iter().min().unwrap_or_default();
    parts.variables.splice(first..first, made);
    Ok(parts)
}

/// A value that is not finite is missing.
fn variable(name: String, rows: usize, value: impl Fn(usize) -> f64) -> Variable {
    let finite = |x: f64| if x.is_finite() { x } else { f64::NAN };
    Variable { name, values: (0..rows).map(value).map(finite).collect() }
}

pub(crate) fn components(
    series: Series,
    angle: &str,
    speed: Option<&str>,
) -> Result<SeriesParts, Error> {
    let rows = series.rows();
    replace(series, &Vec::from_iter([angle].into_iter().chain(speed)), |found| {
        let (angle, speed) = (found[0], found.get(1));
        let unit = TAU / turn(angle);
        let radians = |row: usize| unit * angle.values[row];
        let component = |(way, ratio, function): (&str, &str, fn(f64) -> f64)| {
            let name = speed.map_or_else(
                || format!("{ratio} {}", angle.name),
                |it| format!("{} {way}", it.name),
            );
            variable(name, rows, |row| match speed.map_or(1.0, |speed| speed.values[row]) {
                // A calm has no direction, and needs none.
                0.0 => 0.0,
                speed => speed * function(radians(row)),
            })
        };
        [("east", "sin", f64::sin as fn(f64) -> f64), ("north", "cos", f64::cos)].map(component)
    })
}

pub(crate) fn sum(series: Series, columns: &[String]) -> Result<SeriesParts, Error> {
    if columns.len() < 2 {
        return Err(Error::TooFewVariables);
    }
    let rows = series.rows();
    replace(series, columns, |terms| {
        let name = Vec::from_iter(terms.iter().map(|term| term.name.as_str())).join(" + ");
        [variable(name, rows, |row| terms.iter().map(|term| term.values[row]).sum())]
    })
}

pub(crate) fn ratio(
    series: Series,
    numerator: &str,
    denominator: &str,
) -> Result<SeriesParts, Error> {
    let rows = series.rows();
    replace(series, &[numerator, denominator], |found| {
        let name = format!("{} / {}", found[0].name, found[1].name);
        [variable(name, rows, |row| found[0].values[row] / found[1].values[row])]
    })
}
