//! The rows in which the whole plant is stopped, or has a quiet day.
//!
//! Everything falls together then, each at its own pace, so the quickest variable seems to drive the
//! rest. Unless a recorded switch tells of it, those rows are left out, and the laws are of the others.

use std::ops::Range;

use causeway_core::Series;
use causeway_law::stats::{mean, quantile, sorted};
use causeway_law::{Channel, Timeline};

use super::channel::Column;

/// The usual deviations by which a variable must fall, and the share of its level.
const FAR: f64 = 4.0;
const FALL: f64 = 0.4;
/// The fewest variables that must, and their least share.
const MOST: (usize, f64) = (3, 0.6);
/// The rows from a switch's step to a stop that it explains.
const SWITCHED: usize = 12;
/// The rows in a day, and the fewest days.
const DAY: std::ops::RangeInclusive<f64> = 8.0..=1440.0;
const DAYS: usize = 14;

/// What was left out.
#[derive(Default)]
pub struct Stops {
    /// The rows of each.
    pub spells: Vec<Range<usize>>,
    /// Whether they are whole days.
    pub are_days: bool,
}

impl Stops {
    /// Those of `series`, which has been read as these `columns` and `channels`, and has these `periods`.
    pub fn new(
        series: &Series,
        (columns, channels): (&[Column], &[Channel]),
        timeline: &Timeline,
        periods: &[f64],
    ) -> Self {
        let measured = columns
            .iter()
            .zip(channels)
            .filter(|it| !it.1.is_stepped && it.1.unit.pulse.is_none() && !it.0.is_derived());
        let values = Vec::from_iter(measured.map(|it| &series.variables[it.0.place].values[..]));
        let mut stops = Self {
            spells: spells(&Vec::from_iter(values.iter().map(|it| falls(it, 0.0)))),
            are_days: false,
        };
        // Among daily rows, the clock tells of weekends.
        let starts = Vec::from_iter(stops.spells.iter().map(|it| it.start));
        stops
            .spells
            .retain(|it| it.len() > 3 || !starts.iter().any(|start| start.abs_diff(it.start) == 7));
        if let Some(days) = periods.iter().find_map(|&period| quiet_days(&values, timeline, period))
            && days.iter().map(Range::len).sum::<usize>() > stops.rows()
        {
            stops = Self { spells: days, are_days: true };
        }
        let is_told = |channel: &&Channel| {
            let steps = |spell: &&Range<usize>| {
                let near = &channel.values
                    [spell.start.saturating_sub(SWITCHED)..spell.end.min(spell.start + SWITCHED)];
                near.windows(2).any(|it| (it[1] - it[0]).abs() > 0.0)
            };
            let changes =
                channel.values.windows(2).filter(|it| (it[1] - it[0]).abs() > 0.0).count();
            2 * stops.spells.iter().filter(steps).count() > stops.spells.len()
                && 4 * SWITCHED * changes < timeline.rows()
        };
        let is_switched = channels.iter().filter(|it| it.is_stepped).any(|it| is_told(&it));
        if is_switched || 2 * stops.rows() > timeline.rows() { Self::default() } else { stops }
    }

    /// The number of rows in them all.
    pub fn rows(&self) -> usize {
        self.spells.iter().map(Range::len).sum()
    }

    /// `series` with no value in them.
    pub fn blanked(&self, series: Series) -> Series {
        let mut parts = series.into_parts();
        for variable in &mut parts.variables {
            self.spells.iter().for_each(|spell| variable.values[spell.clone()].fill(f64::NAN));
        }
        Series::new(parts).expect("a value may be missing")
    }
}

/// How far each of `values` has fallen towards `rest`, in usual deviations, and whether that is a stop's fall.
fn falls(values: &[f64], rest: f64) -> Vec<(f64, bool)> {
    let ordered = sorted(values.iter().copied());
    let usual = quantile(&ordered, 0.5);
    // About a standard deviation, from the side that no stop is on.
    let [near, far] =
        if usual > rest { [0.6, 0.9] } else { [0.4, 0.1] }.map(|it| quantile(&ordered, it));
    let deviation = (far - near).abs();
    let fall = |value: &f64| {
        let (share, far) =
            ((usual - value) / (usual - rest), (usual - value) / deviation.copysign(usual - rest));
        (far, deviation > 0.0 && far > FAR && (FALL..1.0 + FALL).contains(&share))
    };
    values.iter().map(fall).collect()
}

/// The places in which most variables have fallen, in unbroken ranges.
fn together(falls: &[Vec<(f64, bool)>]) -> Vec<Range<usize>> {
    let least = MOST.0.max((MOST.1 * falls.len() as f64).ceil() as usize);
    let places = 0..falls.first().map_or(0, Vec::len);
    let low =
        Vec::from_iter(places.filter(|&k| falls.iter().filter(|it| it[k].1).count() >= least));
    low.chunk_by(|a, b| a + 1 == *b).map(|it| it[0]..it[0] + it.len()).collect()
}

/// Each from where the first variable began to fall, until the last has settled. That takes about
/// half as long again as it takes to come near.
fn spells(falls: &[Vec<(f64, bool)>]) -> Vec<Range<usize>> {
    let (mut spells, low) = (Vec::<Range<usize>>::new(), |it: &&(f64, bool)| it.0 > 1.0);
    for Range { start, end } in together(falls) {
        let fallen = || falls.iter().filter(|it| it[end - 1].0 > FAR);
        let before = fallen().map(|it| it[..start].iter().rev().take_while(low).count()).max();
        let after = fallen().map(|it| it[end..].iter().take_while(low).count()).max();
        let mut spell =
            start - before.unwrap_or(0)..falls[0].len().min(end + 3 * after.unwrap_or(0) / 2);
        while let Some(last) = spells.pop_if(|last| last.end >= spell.start) {
            spell = last.start.min(spell.start)..last.end.max(spell.end);
        }
        spells.push(spell);
    }
    spells
}

/// The days of this `period` on which most variables keep far nearer to their least than on others.
fn quiet_days(values: &[&[f64]], timeline: &Timeline, period: f64) -> Option<Vec<Range<usize>>> {
    (DAY.contains(&period) && timeline.span() > DAYS as f64 * period && values.len() >= MOST.0)
        .then_some(())?;
    let rests = Vec::from_iter(values.iter().map(|it| quantile(&sorted(it.iter().copied()), 0.1)));
    // A day begins half a turn from when they are busiest.
    let angle = |row: usize| std::f64::consts::TAU * timeline.time[row] / period;
    let pull = |wave: fn(f64) -> f64| {
        let own = |(it, rest): (&&[f64], &f64)| {
            mean(it.iter().enumerate().map(|(row, x)| (x - rest) * wave(angle(row))))
                / (mean(it.iter().copied()) - rest)
        };
        mean(values.iter().zip(&rests).map(own))
    };
    let dawn = period * (pull(f64::sin).atan2(pull(f64::cos)) / std::f64::consts::TAU + 0.5);
    let day = |row: usize| ((timeline.time[row] - dawn) / period).floor();
    let rows = Vec::from_iter(0..timeline.rows());
    let days = Vec::from_iter(
        rows.chunk_by(|&a, &b| day(a) == day(b))
            .filter(|it| it.len() as f64 > 0.7 * period)
            .map(|it| it[0]..it[0] + it.len()),
    );
    let of_days = |(it, &rest): (&&[f64], &f64)| {
        falls(&Vec::from_iter(days.iter().map(|rows| mean(it[rows.clone()].iter().copied()))), rest)
    };
    let falls = Vec::from_iter(values.iter().zip(&rests).map(of_days));
    let quiet = together(&falls).into_iter().flatten().map(|day| days[day].clone());
    Some(Vec::from_iter(quiet)).filter(|it| !it.is_empty())
}
