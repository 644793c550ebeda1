//! A recording freed of its units, its clock's origin and the order of its columns.

mod gaps;

use std::ops::Range;

use causeway_core::digits::rounded;
use causeway_core::{Series, SortFew};

use crate::Extent;
use crate::error::{Error, MIN_STEPS};
use gaps::Bridged;

/// The sizes of a step or a deviation whose squares and ratios stay finite.
const SCALES: Range<f64> = 1e-70..1e70;
/// A quantity whose mean is this many standard deviations from zero is written about that mean.
const FAR: f64 = 50.0;

/// The usable rows of a recording, standardised.
pub struct Samples {
    /// Time, from 0, with a mean step of 1.
    pub time: Vec<f64>,
    /// Turns `time` back into the recording's.
    pub clock: Unit,
    /// The variables, in an order that only their values decide.
    pub channels: Vec<Channel>,
    /// The unbroken ranges of rows. No step crosses from one to the next.
    pub stretches: Vec<Range<usize>>,
    /// The recording's row for each sample.
    pub rows: Vec<usize>,
    pub unused_rows: usize,
}

/// One variable, with mean 0 and variance 1.
pub struct Channel {
    pub name: String,
    /// Its position in the recording.
    column: usize,
    pub unit: Unit,
    pub values: Vec<f64>,
    /// False where the value is interpolated.
    pub measured: Vec<bool>,
}

/// `original = origin + scale · standardised`
#[derive(Clone, Copy)]
pub struct Unit {
    pub origin: f64,
    pub scale: f64,
}

impl Unit {
    /// Gives `values` mean 0 and variance 1, and returns the way back.
    pub fn standardise(values: &mut [f64]) -> Self {
        let n = values.len() as f64;
        let origin = values.iter().sum::<f64>() / n;
        let scale = (values.iter().map(|x| (x - origin).powi(2)).sum::<f64>() / n).sqrt();
        values.iter_mut().for_each(|x| *x = (*x - origin) / scale);
        Self { origin, scale }
    }

    pub fn standardised(self, original: f64) -> f64 {
        (original - self.origin) / self.scale
    }

    /// What an equation measures the quantity from.
    pub fn written_origin(self) -> f64 {
        let distance = self.origin.abs() / self.scale;
        if distance < FAR { 0.0 } else { rounded(self.origin, distance.log10() as usize + 2) }
    }

    pub fn restore(self, standardised: f64) -> f64 {
        self.origin + self.scale * standardised
    }
}

impl Samples {
    pub fn new(series: &Series) -> Result<Self, Error> {
        let bridged: Vec<_> = series.variables.iter().map(|v| Bridged::new(series, v)).collect();
        let kept = gaps::stretches(&bridged, series.rows());
        let pick = |values: &[f64]| -> Vec<f64> {
            kept.iter().flat_map(|rows| &values[rows.clone()]).copied().collect()
        };
        let stretches = packed(kept.iter().map(Range::len));

        let mut channels = vec![];
        for (column, (variable, bridged)) in series.variables.iter().zip(bridged).enumerate() {
            let measured = pick(&variable.values).iter().map(|x| !x.is_nan()).collect();
            channels.push(Channel::new(
                &variable.name,
                column,
                pick(&bridged.values),
                measured,
                &stretches,
            )?);
        }
        channels.sort_few_by_key(|channel| (channel.fingerprint(), channel.name.clone()));

        let mut time = pick(&series.time);
        let span: f64 = stretches.iter().map(|rows| time[rows.end - 1] - time[rows.start]).sum();
        let clock =
            Unit { origin: bounds(&time).0, scale: span / (time.len() - stretches.len()) as f64 };
        if !SCALES.contains(&clock.scale) {
            return Err(Error::Magnitude("time".to_owned()));
        }
        time.iter_mut().for_each(|t| *t = (*t - clock.origin) / clock.scale);
        let rows: Vec<usize> = kept.into_iter().flatten().collect();
        Ok(Self { unused_rows: series.rows() - rows.len(), rows, time, clock, channels, stretches })
    }

    /// The channel that holds the recording's variable number `column`.
    pub fn channel_of(&self, column: usize) -> usize {
        let channel = self.channels.iter().position(|channel| channel.column == column);
        channel.expect("the target is a variable of the recording")
    }

    pub fn names(&self) -> Vec<&str> {
        self.channels.iter().map(|channel| channel.name.as_str()).collect()
    }

    /// Each channel's value in `row` and then the time, in the recording's units.
    pub fn state(&self, row: usize) -> Vec<f64> {
        self.quantities().map(|(unit, values)| unit.restore(values[row])).collect()
    }

    /// The extent of each entry of a state.
    pub fn extents(&self) -> Vec<Extent> {
        let extent = |(unit, values): (Unit, &[f64])| {
            let (low, high) = bounds(values);
            let [low, high, mean, first] =
                [low, high, values.iter().sum::<f64>() / values.len() as f64, values[0]]
                    .map(|x| unit.restore(x));
            Extent { low, high, mean, first }
        };
        self.quantities().map(extent).collect()
    }

    fn quantities(&self) -> impl Iterator<Item = (Unit, &[f64])> {
        self.channels
            .iter()
            .map(|channel| (channel.unit, &channel.values[..]))
            .chain([(self.clock, &self.time[..])])
    }

    /// The recording's units in one unit of the rate of change of `channel`.
    pub fn rate_scale(&self, channel: usize) -> f64 {
        self.channels[channel].unit.scale / self.clock.scale
    }
}

impl Channel {
    fn new(
        name: &str,
        column: usize,
        mut values: Vec<f64>,
        measured: Vec<bool>,
        stretches: &[Range<usize>],
    ) -> Result<Self, Error> {
        let name = name.to_owned();
        let count = |rows: &Range<usize>| measured[rows.clone()].iter().filter(|&&is| is).count();
        let found = stretches.iter().map(|rows| count(rows).saturating_sub(1)).sum();
        if found < MIN_STEPS {
            return Err(Error::TooFewSteps { name, found });
        }
        if values.iter().all(|&x| x == values[0]) {
            return Err(Error::Constant(name));
        }
        let unit = Unit::standardise(&mut values);
        if !SCALES.contains(&unit.scale) {
            return Err(Error::Magnitude(name));
        }
        Ok(Self { name, column, unit, values, measured })
    }

    /// A number that units and sign leave alone, and that is the same only for copies.
    fn fingerprint(&self) -> u64 {
        let weighted = self.values.iter().enumerate().map(|(i, x)| x.abs() * (i % 7) as f64);
        (1e8 * weighted.sum::<f64>() / self.values.len() as f64) as u64
    }
}

/// The least and the greatest of `values`.
pub fn bounds(values: &[f64]) -> (f64, f64) {
    values
        .iter()
        .fold((f64::INFINITY, f64::NEG_INFINITY), |(low, high), &x| (low.min(x), high.max(x)))
}

/// Ranges of these `lengths`, laid end to end from 0.
pub fn packed(lengths: impl Iterator<Item = usize>) -> Vec<Range<usize>> {
    lengths.scan(0, |end, length| Some(std::mem::replace(end, *end + length)..*end)).collect()
}
