//! The columns of one variable: each is a weighted mean over one part of each of its dimensions.

use std::ops::Range;
use std::vec;

use netcdf_reader::NcDimension;

use super::dimension::Part;
use super::variable::{Variable, length};
use crate::cells::Cells;
use crate::{Column, Fault};

/// About how many values are held at once, unless the file packs more together.
const BLOCK: usize = 1 << 17;

pub(super) struct Cut<'a> {
    variable: &'a Variable,
    /// Which of its dimensions is time.
    time: usize,
    /// What is read of each.
    ranges: Vec<Range<usize>>,
    /// The parts of each. Time has none, nor has a dimension of one place.
    parts: Vec<&'a [Part]>,
}

/// For each column and row, the sums that give its mean.
struct Sums {
    /// The value, the weighted sum of values, or that of a direction's sines.
    upper: Vec<Vec<f64>>,
    /// The sum of the weights, or of the weighted cosines. There is none where nothing is averaged.
    lower: Vec<Vec<f64>>,
    is_direction: bool,
}

/// Where a value goes.
#[derive(Clone, Copy)]
struct Target {
    column: usize,
    row: usize,
    weight: f64,
}

impl<'a> Cut<'a> {
    /// That of a `variable` along the dimension called `time`, where others have these `parts`.
    pub fn new(variable: &'a Variable, time: &str, parts: &'a [(&str, Vec<Part>)]) -> Self {
        let dimensions = variable.dimensions();
        let side = |own: &NcDimension| {
            let parts =
                parts.iter().find(|(name, _)| *name == own.name).map_or(&[][..], |it| &it.1);
            let positions = || parts.iter().flat_map(|part| &part.places).map(|&(at, _)| at);
            (
                positions().min().unwrap_or(0)..positions().max().map_or(length(own), |it| it + 1),
                parts,
            )
        };
        let (ranges, parts) = dimensions.iter().map(side).unzip();
        let time = dimensions.iter().position(|it| it.name == time).expect("it changes with time");
        Self { variable, time, ranges, parts }
    }

    pub fn columns(&self) -> usize {
        self.parts.iter().fold(1, |count, parts| count.saturating_mul(parts.len().max(1)))
    }

    /// How many are unpacked.
    pub fn bytes(&self) -> usize {
        self.ranges
            .iter()
            .fold(self.variable.width(), |size, range| size.saturating_mul(range.len()))
    }

    pub fn read(&self) -> Result<Vec<Column>, Fault> {
        let (name, rows) = (self.variable.title(), self.ranges[self.time].len());
        if self.variable.is_text() {
            let mut cells = Cells::from_iter(self.variable.texts()?);
            cells.resize(rows);
            return Ok(vec![Column::new(name, cells)]);
        }
        let (epoch, unit) = (self.variable.epoch(), self.variable.said("units"));
        let column = |(name, means): (String, Vec<f64>)| {
            if let Some(epoch) = &epoch {
                return Column::new(name, epoch.dates(&means));
            }
            let mut column = Column::new(name, means.into_iter().collect());
            column.add_unit(if unit == "1" { "" } else { &unit });
            column
        };
        let mut names = vec![name.to_owned()];
        for parts in self.parts.iter().filter(|parts| parts.len() > 1) {
            let labelled =
                |name: String| parts.iter().map(move |part| format!("{name} {}", part.label));
            names = names.into_iter().flat_map(labelled).collect();
        }
        Ok(names.into_iter().zip(self.means()?).map(column).collect())
    }

    /// Each column's mean at each time.
    fn means(&self) -> Result<Vec<Vec<f64>>, Fault> {
        let is_averaged = self.parts.iter().flat_map(|it| *it).any(|part| part.places.len() > 1);
        let zeros = |columns| vec![vec![0.0; self.ranges[self.time].len()]; columns];
        let mut sums = Sums {
            upper: zeros(self.columns()),
            lower: if is_averaged { zeros(self.columns()) } else { vec![] },
            is_direction: self.variable.is_direction(),
        };
        // For each position of each dimension that has parts, its part and its weight there.
        let members = |(parts, range): (&&[Part], &Range<usize>)| {
            let mut members = vec![None; if parts.is_empty() { 0 } else { range.end }];
            for (i, part) in parts.iter().enumerate() {
                part.places.iter().for_each(|&(at, weight)| members[at] = Some((i, weight)));
            }
            members
        };
        let members = Vec::from_iter(self.parts.iter().zip(&self.ranges).map(members));
        for block in self.blocks() {
            let mut values = self.variable.numbers(&block)?.into_iter();
            let first = Target { column: 0, row: 0, weight: 1.0 };
            self.add(&mut sums, &members, &block, &mut values, Some(first));
        }
        Ok(sums.means())
    }

    /// Boxes that cover what is read, so that each of the file's chunks is unpacked once.
    fn blocks(&self) -> Vec<Vec<Range<usize>>> {
        let mut sides = self.variable.chunk();
        for (i, range) in self.ranges.iter().enumerate().rev() {
            let size = sides.iter().fold(1_usize, |size, &side| size.saturating_mul(side));
            sides[i] *= (BLOCK / size).clamp(1, range.len().div_ceil(sides[i]));
        }
        let mut blocks = vec![vec![]];
        for (range, side) in self.ranges.iter().zip(sides) {
            let starts = (range.start / side * side..range.end).step_by(side);
            let pieces = starts.map(|start| start.max(range.start)..range.end.min(start + side));
            let longer = |block: Vec<_>| pieces.clone().map(move |it| [&block[..], &[it]].concat());
            blocks = blocks.into_iter().flat_map(longer).collect();
        }
        blocks
    }

    /// Adds the next `values`, which fill a `block` of the last dimensions. The earlier ones gave the `target`.
    fn add(
        &self,
        sums: &mut Sums,
        members: &[Vec<Option<(usize, f64)>>],
        block: &[Range<usize>],
        values: &mut vec::IntoIter<f64>,
        target: Option<Target>,
    ) {
        let (i, Some((range, rest))) = (self.ranges.len() - block.len(), block.split_first())
        else {
            return values.next().zip(target).map_or((), |(value, target)| sums.add(target, value));
        };
        for at in range.clone() {
            let within = target.and_then(|it| match members[i].get(at) {
                None => Some(Target { row: if i == self.time { at } else { it.row }, ..it }),
                Some(member) => member.map(|(part, weight)| Target {
                    column: it.column * self.parts[i].len() + part,
                    weight: it.weight * weight,
                    ..it
                }),
            });
            self.add(sums, members, rest, values, within);
        }
    }
}

impl Sums {
    fn add(&mut self, Target { column, row, weight }: Target, value: f64) {
        let Some(lower) = self.lower.get_mut(column) else {
            return self.upper[column][row] = value;
        };
        if !value.is_nan() {
            let (above, below) =
                if self.is_direction { value.to_radians().sin_cos() } else { (value, 1.0) };
            self.upper[column][row] += weight * above;
            lower[row] += weight * below;
        }
    }

    fn means(mut self) -> Vec<Vec<f64>> {
        for (upper, &lower) in self.upper.iter_mut().flatten().zip(self.lower.iter().flatten()) {
            *upper = match self.is_direction && [*upper, lower] != [0.0; 2] {
                true => upper.atan2(lower).to_degrees().rem_euclid(360.0),
                false => *upper / lower,
            };
        }
        self.upper
    }
}
