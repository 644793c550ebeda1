//! A dimension other than time, and the part of it that is read.

use causeway_core::digits::rounded;
use netcdf_reader::NcDimension;

use super::variable::{Variable, length};
use crate::table::check_size;
use crate::{Axis, Fault};

/// More places along a dimension are the cells of a grid, whatever it is called.
const MAX_SEPARATE: usize = 256;
/// What the sides of a grid are called. ERA5's `expver` holds each time in just one of its places.
const SIDES: [&str; 11] =
    ["x", "y", "i", "j", "lat", "lon", "nlat", "nlon", "south_north", "west_east", "expver"];

pub(super) struct Dimension {
    pub name: String,
    /// Its coordinates, or else its positions from 1.
    places: Vec<f64>,
    /// The names of its places, if they have any.
    labels: Vec<String>,
    kind: Kind,
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Latitude,
    Longitude,
    /// Any other side of a grid.
    Side,
    /// Stations, levels or channels, each of which is a column.
    Separate,
}

/// The places of a dimension that make one column.
pub(super) struct Part {
    /// What is added to the variable's name, if there are several parts.
    pub label: String,
    /// Each position, in order, with its weight in the mean.
    pub places: Vec<(usize, f64)>,
}

impl Dimension {
    /// That of a file with these `variables`, one of which may hold its coordinates or its names.
    pub fn new(dimension: &NcDimension, variables: &[Variable]) -> Result<Self, Fault> {
        let (name, size) = (dimension.name.clone(), length(dimension));
        check_size(size, 1)?;
        let along = || variables.iter().filter(|it| it.is_along(&name));
        let is_identity = |it: &Variable| it.is_coordinate() || !it.said("cf_role").is_empty();
        let coordinate = along()
            .filter(|it| it.is_numeric() && is_identity(it))
            .min_by_key(|it| it.name() != name);
        let places = match coordinate {
            Some(it) => it.vector()?,
            None => (1..=size).map(|position| position as f64).collect(),
        };
        let is_names = |it: &&Variable| {
            it.is_text() && (is_identity(it) || it.name().to_lowercase().contains("name"))
        };
        let mut labels = match (
            along().filter(is_names).min_by_key(|it| !is_identity(it)),
            coordinate.and_then(Variable::epoch),
        ) {
            (Some(names), _) => names.texts()?,
            (None, Some(epoch)) => {
                epoch.dates(&places).iter().map(|date| date.to_string()).collect()
            }
            (None, None) => vec![],
        };
        labels.truncate(if labels.len() == size { size } else { 0 });
        let said =
            |attribute| coordinate.map(|it| it.said(attribute).to_lowercase()).unwrap_or_default();
        let is = |direction, names: &[&str]| {
            let units = said("units");
            coordinate.is_some() && names.contains(&name.to_lowercase().as_str())
                || units.starts_with("degree") && units.ends_with(direction)
        };
        let plain = name.to_lowercase().replace("_stag", "");
        let kind = match () {
            () if is("north", &["lat", "latitude", "rlat"]) => Kind::Latitude,
            () if is("east", &["lon", "longitude", "rlon"]) => Kind::Longitude,
            () if size > MAX_SEPARATE || matches!(said("axis").as_str(), "x" | "y") => Kind::Side,
            () if labels.is_empty() && SIDES.contains(&plain.as_str()) => Kind::Side,
            () => Kind::Separate,
        };
        Ok(Self { name, places, labels, kind })
    }

    pub fn axis(&self) -> Axis {
        let last = self.places.len() - 1;
        let extent = match last {
            0 => self.label(0),
            1 => format!("{} and {}", self.label(0), self.label(1)),
            _ => format!("{} to {}", self.label(0), self.label(last)),
        };
        Axis { name: self.name.clone(), extent }
    }

    /// Whether the whole of it is averaged, unless a part is chosen.
    pub fn is_side(&self) -> bool {
        self.kind != Kind::Separate
    }

    /// The parts that are read if `choice` is a name, a coordinate, a range such as `50..55`, or none.
    pub fn parts(&self, choice: Option<&str>) -> Result<Vec<Part>, Fault> {
        let all = 0..self.places.len();
        let Some(choice) = choice else {
            let own = |i| Part { label: self.label(i), places: vec![(i, 1.0)] };
            return Ok(if self.is_side() { vec![self.mean(all)] } else { all.map(own).collect() });
        };
        let number = |text: &str| text.trim().replace('−', "-").parse::<f64>().ok();
        let named =
            self.labels.iter().position(|label| label.to_lowercase() == choice.to_lowercase());
        let part =
            match (named, choice.split_once("..").map(|(from, to)| number(from).zip(number(to)))) {
                (Some(i), _) => self.mean([i]),
                (_, Some(Some((from, to)))) => {
                    self.mean(all.filter(|&i| self.is_within(i, from, to)))
                }
                _ => self.mean(number(choice).and_then(|place| self.nearest(place))),
            };
        let outside = || Fault::OutsideAxis { choice: choice.to_owned(), axis: self.axis() };
        if part.places.is_empty() { Err(outside()) } else { Ok(vec![part]) }
    }

    /// The `part` that a `choice` gave, in words.
    pub fn describe(&self, choice: &str, part: &Part) -> String {
        match part.places[..] {
            [(only, _)] => format!("{} {}", self.name, self.label(only)),
            _ => format!("the mean of {} places at {} {choice}", part.places.len(), self.name),
        }
    }

    pub fn label(&self, i: usize) -> String {
        // Coordinates are often single floats, which have seven digits.
        self.labels.get(i).cloned().unwrap_or_else(|| match self.places[i] {
            place if place.fract() == 0.0 => place.to_string(),
            place => rounded(place, 7).to_string(),
        })
    }

    /// A cell's area shrinks with the cosine of its latitude.
    fn mean(&self, positions: impl IntoIterator<Item = usize>) -> Part {
        let weight = |i: usize| match self.kind {
            Kind::Latitude => self.places[i].to_radians().cos().max(f64::EPSILON),
            _ => 1.0,
        };
        Part {
            label: String::new(),
            places: positions.into_iter().map(|i| (i, weight(i))).collect(),
        }
    }

    /// Longitudes go round the globe, so `350..10` is the short way.
    fn is_within(&self, i: usize, from: f64, to: f64) -> bool {
        let place = self.places[i];
        let slack = f64::from(f32::EPSILON) * place.abs();
        match self.kind {
            Kind::Longitude if to - from >= 360.0 => true,
            Kind::Longitude if from > to && (to - from).rem_euclid(360.0) > 180.0 => {
                self.is_within(i, to, from)
            }
            Kind::Longitude => {
                (place - from + slack).rem_euclid(360.0)
                    <= (to - from).rem_euclid(360.0) + 2.0 * slack
            }
            _ => (from.min(to) - slack..=from.max(to) + slack).contains(&place),
        }
    }

    /// None, if `place` is farther from that than half the longest step.
    fn nearest(&self, place: f64) -> Option<usize> {
        let apart = |a: f64, b: f64| match self.kind {
            Kind::Longitude => ((a - b + 180.0).rem_euclid(360.0) - 180.0).abs(),
            _ => (a - b).abs(),
        };
        let step = self.places.windows(2).map(|it| apart(it[0], it[1])).fold(0.0, f64::max);
        let distances = self.places.iter().map(|&it| apart(it, place)).enumerate();
        let (i, distance) = distances.min_by(|a, b| a.1.total_cmp(&b.1))?;
        (distance <= step / 2.0 + f64::from(f32::EPSILON) * place.abs()).then_some(i)
    }
}
