//! A profile as the user makes it: drawn on a pad, or typed and pasted as text.

use std::collections::BTreeMap;

use causeway_analysis::response::{Extent, Profile};
use causeway_core::digits::{rounded, within};

use crate::time::TimeUnit;

/// The times at which a stroke has a point, across the pad.
const SLOTS: f64 = 100.0;

/// The rectangle in which a profile is drawn. A place in it is two shares, from the top left.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pad {
    /// The time at the right edge.
    pub until: f64,
    /// The values at the bottom and the top.
    pub range: (f64, f64),
}

/// What one press of the pointer has drawn over a profile.
#[derive(Clone, Debug)]
pub struct Stroke {
    pad: Pad,
    under: Profile,
    values: BTreeMap<u32, f64>,
}

/// A line of a profile's text that cannot be read. Lines count from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {0} is not like the others; give a time and a value on each line, or only a value")]
pub struct BadLine(usize);

impl Pad {
    /// One that holds `profile`, and reaches a quarter of the recorded range beyond that range.
    pub fn new(profile: &Profile, extent: Extent, until: f64) -> Self {
        let beyond = (extent.low - extent.width() / 4.0, extent.high + extent.width() / 4.0);
        let widen =
            |(low, high): (f64, f64), &(_, value): &(f64, f64)| (low.min(value), high.max(value));
        Self { until, range: profile.points().iter().fold(beyond, widen) }
    }

    /// The `points` of an SVG polyline of `profile`, in a box of 100 by 100.
    pub fn outline(self, profile: &Profile) -> String {
        let within = profile
            .points()
            .iter()
            .copied()
            .filter(|&(time, _)| (0.0..=self.until).contains(&time));
        let [first, last] = [0.0, self.until].map(|time| (time, profile.at(time)));
        let place = |(time, value): (f64, f64)| {
            let down = (self.range.1 - value) / (self.range.1 - self.range.0);
            format!("{:.2},{:.2} ", 100.0 * time / self.until, 100.0 * down)
        };
        [first].into_iter().chain(within).chain([last]).map(place).collect()
    }
}

impl Stroke {
    /// One that has drawn nothing yet over the profile `under` it.
    pub fn new(pad: Pad, under: Profile) -> Self {
        Self { pad, under, values: BTreeMap::new() }
    }

    /// Carries the stroke on to a place in the pad, and gives the profile with it. Before and after
    /// the stroke, that is as it was.
    pub fn reach(&mut self, across: f64, down: f64) -> Profile {
        let (low, high) = self.pad.range;
        let value = within(high - down.clamp(0.0, 1.0) * (high - low), high - low);
        self.values.insert((across.clamp(0.0, 1.0) * SLOTS).round() as u32, value.clamp(low, high));
        let time = |slot: u32| rounded(f64::from(slot) / SLOTS * self.pad.until, 6);
        let drawn = Vec::from_iter(self.values.iter().map(|(&slot, &value)| (time(slot), value)));
        let (start, end) = (drawn[0].0, drawn[drawn.len() - 1].0);
        let old = || self.under.points().iter().copied();
        let before = old()
            .filter(|it| it.0 < start)
            .chain((start > 0.0).then(|| (start, self.under.at(start))));
        let rest = (end < self.pad.until).then(|| (end, self.under.at(end)));
        let after = rest.into_iter().chain(old().filter(|it| it.0 > end));
        tidy(before.chain(drawn).chain(after)).unwrap_or_else(|| self.under.clone())
    }
}

/// A first profile: a step, after a tenth of the run, to the further end of the recorded range.
pub fn step(extent: Extent, until: f64) -> Profile {
    let Extent { low, high, first, .. } = extent;
    let (time, to) =
        (rounded(until / 10.0, 3), if first - low > high - first { low } else { high });
    Profile::new([(0.0, first), (time, first), (time, to)]).unwrap_or(Profile::level(first))
}

/// The profile through `points`, without those that only carry a level on.
pub fn tidy(points: impl IntoIterator<Item = (f64, f64)>) -> Option<Profile> {
    let points = Vec::from_iter(points);
    let ends = |level: &[(f64, f64)]| [level[0]].into_iter().chain(level[1..].last().copied());
    Profile::new(points.chunk_by(|a, b| a.1 == b.1).flat_map(ends))
}

/// A line for each point: its time in `unit`, and its value.
pub fn to_text(profile: &Profile, unit: TimeUnit) -> String {
    let line = |&(time, value): &(f64, f64)| {
        format!("{} {}\n", rounded(time / unit.length, 8), rounded(value, 8))
    };
    profile.points().iter().map(line).collect()
}

/// Reads lines of a time in `unit` and a value, or of values that are a `step` apart. A heading is
/// passed over, and a comma is a decimal mark wherever something else parts the two.
pub fn parse(text: &str, unit: TimeUnit, step: f64) -> Result<Profile, BadLine> {
    let numbers = |line: &str| -> Option<Vec<f64>> {
        let line = line.trim().replace(", ", " ").replace('−', "-");
        let marks: &[char] =
            if line.contains([' ', '\t', ';']) { &[' ', '\t', ';'] } else { &[','] };
        let cells = line.split(marks).filter(|cell| !cell.is_empty());
        cells
            .map(|cell| cell.replace(',', ".").parse().ok().filter(|it: &f64| it.is_finite()))
            .collect()
    };
    let lines = (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty());
    let mut rows = lines.map(|(number, line)| (number, numbers(line))).peekable();
    rows.next_if(|(_, row)| row.is_none());
    let width = rows.peek().and_then(|(_, row)| row.as_ref()).map(Vec::len);
    let point = |(place, (number, row)): (usize, (usize, Option<Vec<f64>>))| match (
        row.as_deref(),
        width,
    ) {
        (Some(&[value]), Some(1)) => Ok((place as f64 * step, value)),
        (Some(&[time, value]), Some(2)) => Ok((time * unit.length, value)),
        _ => Err(BadLine(number)),
    };
    tidy(rows.enumerate().map(point).collect::<Result<Vec<_>, _>>()?).ok_or(BadLine(1))
}

#[cfg(test)]
mod tests {
    use causeway_core::Clock;

    use super::*;

    #[test]
    fn a_stroke_replaces_only_what_it_covers() {
        let mut stroke = Stroke::new(Pad { until: 200.0, range: (0.0, 10.0) }, Profile::level(1.0));
        stroke.reach(0.5, 0.2);
        let drawn = stroke.reach(0.25, 0.6);
        assert_eq!([49.0, 50.0, 75.0, 101.0].map(|time| drawn.at(time)), [1.0, 4.0, 6.0, 1.0]);
    }

    #[test]
    fn text_is_read_as_spreadsheets_and_people_write_it() {
        let hour = TimeUnit::suiting(3600.0, Clock::Calendar);
        let expected = Profile::new([(0.0, 1.5), (7200.0, -2.0)]).unwrap();
        for text in [
            "0 1.5\n2 -2",
            "t\tflow\r\n0\t1,5\r\n2\t−2\r\n",
            "0,1.5\n\n2, -2",
            "1.5\n-2",
            &to_text(&expected, hour),
        ] {
            assert_eq!(parse(text, hour, 7200.0).as_ref(), Ok(&expected), "{text}");
        }
        assert_eq!(
            ["0 1\n2", "0 1\n1 NaN", ""].map(|it| parse(it, hour, 1.0)),
            [2, 2, 1].map(|it| Err(BadLine(it)))
        );
    }

    #[test]
    fn a_stepped_input_keeps_only_its_corners() {
        let points = (0..600).map(|i| (f64::from(i), f64::from(i / 300)));
        assert_eq!(
            tidy(points).unwrap().points(),
            [(0.0, 0.0), (299.0, 0.0), (300.0, 1.0), (599.0, 1.0)]
        );
    }
}
