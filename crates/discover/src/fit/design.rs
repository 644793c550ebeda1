//! One variable's steps under one form of law, and the columns that may explain them.

use std::f64::consts::TAU;
use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::steps::{Grid, Order, Steps};
use super::term::{Choice, Shape, Source};
use crate::recording::{Recording, cycles};
use crate::stats::{quantile, sorted};

/// The quantiles at which a curve may bend, in the order in which they are added.
const KNOTS: [f64; 5] = [0.5, 0.2, 0.8, 0.05, 0.95];
/// The columns of a curve: its straight part, and a bend at each knot.
pub const CURVE: usize = 1 + KNOTS.len();
/// The delays at which a cause may act through a curve.
pub(super) const CURVED_DELAYS: usize = 4;
/// The bits that name a delay, for each doubling of it.
const DELAY: f64 = 1.5;
/// The most runs that get a level each.
const LEVELS: usize = 60;

/// What a law says of the variable itself, and of its noise.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Form {
    /// Its next value follows from any number of earlier ones.
    Lags,
    /// The same of its logarithm, counted from this zero.
    Logarithm(f64),
    /// It obeys an equation of this order, and is seen through a noisy sensor.
    Sensed(Order),
    /// The same of the second order, with no delay and no clock: a mass under forces.
    Acceleration,
}

pub struct Design<'a> {
    pub recording: &'a Recording,
    pub target: usize,
    pub steps: &'a Steps,
    pub form: Form,
    /// Signals that stand for unrecorded drivers, each as it is at the end of a step.
    pub shared: &'a [Vec<f64>],
    /// How many of the recording's delays a cause may have.
    pub delays: usize,
    /// Whether a law may read the time.
    pub has_clock: bool,
    /// Whether it may read more of the variable's own past than its base does.
    pub has_past: bool,
    /// The variable on the law's scale, with its holes bridged.
    values: Vec<f64>,
    pub(super) grid: Grid,
}

impl Form {
    pub fn order(self) -> Order {
        self.sensed().unwrap_or(Order::First)
    }

    /// The order of its equation, if it allows for the sensor's noise.
    pub fn sensed(self) -> Option<Order> {
        match self {
            Self::Lags | Self::Logarithm(_) => None,
            Self::Sensed(order) => Some(order),
            Self::Acceleration => Some(Order::Second),
        }
    }
}

impl<'a> Design<'a> {
    /// For a law of `values`, which are the target's own or what another law leaves of them.
    pub fn new(
        recording: &'a Recording,
        target: usize,
        steps: &'a Steps,
        form: Form,
        values: &[f64],
    ) -> Self {
        let mut values = match form {
            Form::Logarithm(floor) => values.iter().map(|&value| logarithm(value, floor)).collect(),
            _ => values.to_vec(),
        };
        let time = &recording.timeline.time;
        for step in &steps.all {
            let speed = (values[step.to] - values[step.from]) / (time[step.to] - time[step.from]);
            for row in step.from + 1..step.to {
                values[row] = values[step.from] + speed * (time[row] - time[step.from]);
            }
        }
        let mut last = crate::stats::present(&values).next().unwrap_or(0.0);
        values
            .iter_mut()
            .for_each(|value| if value.is_nan() { *value = last } else { last = *value });
        let has_clock = form != Form::Acceleration;
        let delays = if has_clock { recording.delays.len() } else { 1 };
        Self {
            recording,
            target,
            steps,
            form,
            shared: &[],
            delays,
            has_clock,
            has_past: form.sensed().is_none(),
            values,
            grid: steps.grid(form.order()),
        }
    }

    pub fn changes(&self) -> Vec<f64> {
        self.steps.changes(&self.values, self.form.order())
    }

    /// The bits that the law's scale adds to the code of each step.
    pub fn jacobians(&self) -> Vec<f64> {
        let bits =
            |value: f64| if let Form::Logarithm(_) = self.form { value / 2f64.ln() } else { 0.0 };
        self.steps.ends(&self.values).into_iter().map(bits).collect()
    }

    /// All that a law of this form may read, given the `causes` that are allowed.
    pub fn sources(&self, causes: &[usize]) -> Vec<Source> {
        let channels = &self.recording.channels;
        let mut sources =
            vec![Source::Base, Source::Bend, Source::Levels, Source::Trend, Source::Shared];
        if self.has_past {
            sources.extend([Source::Past, Source::Averages]);
        }
        sources.extend((0..self.recording.periods.len()).map(Source::Cycle));
        for &j in causes {
            let shapes = [
                (Shape::Linear, true),
                (Shape::Curved, !channels[j].is_stepped()),
                (Shape::Switches, channels[j].is_stepped()),
                (
                    Shape::Logarithmic,
                    !channels[j].floors.is_empty() && matches!(self.form, Form::Logarithm(_)),
                ),
                (
                    Shape::Angle,
                    channels[j].phase.is_some() && channels[self.target].phase.is_some(),
                ),
            ];
            sources.extend(shapes.into_iter().filter(|it| it.1).map(|it| Source::Cause(j, it.0)));
        }
        sources.retain(|&source| self.width(source) > 0 && (self.has_clock || !source.is_clock()));
        sources
    }

    /// The number of columns of `source`.
    pub fn width(&self, source: Source) -> usize {
        let (recording, runs) = (self.recording, self.recording.timeline.runs.len());
        match source {
            Source::Base => 2 + usize::from(self.form.order() == Order::Second),
            Source::Past => self.steps.lead - 1,
            Source::Averages => {
                (self.recording.timeline.usual_stretch() as f64 / self.steps.interval / 24.0)
                    .log2()
                    .min(6.0) as usize
            }
            Source::Bend => CURVE,
            Source::Levels => {
                if runs <= LEVELS {
                    runs - 1
                } else {
                    0
                }
            }
            Source::Trend => 8,
            Source::Cycle(k) => {
                2 * cycles::HARMONICS.min((recording.periods[k] / 2.0 + 0.01) as usize)
            }
            Source::Shared => self.shared.len(),
            Source::Cause(_, Shape::Linear | Shape::Logarithmic | Shape::Switches) => self.delays,
            Source::Cause(_, Shape::Curved) => CURVE * CURVED_DELAYS.min(self.delays),
            Source::Cause(_, Shape::Angle) => 4,
            Source::Cause(_, Shape::SameTime) => 1,
        }
    }

    /// The terms that `source` offers. A choice with no widths takes all the columns.
    pub fn choices(&self, source: Source) -> Vec<Choice> {
        let from_start = |widths| vec![Choice { first: 0, widths, naming: 0.0 }];
        let delayed = |stride: usize, widths, naming: f64| {
            let choice = |d: usize| Choice {
                first: d * stride,
                widths,
                naming: naming + DELAY * (1.0 + d as f64).log2(),
            };
            (0..self.width(source) / stride).map(choice).collect()
        };
        match source {
            Source::Base | Source::Levels | Source::Shared | Source::Cause(_, Shape::SameTime) => {
                from_start(&[])
            }
            Source::Past => from_start(&[1, 2, 3, 4, 6, 8, 11, 15, 19, 24, 29]),
            Source::Averages => from_start(&[1, 2, 3, 4, 5, 6]),
            Source::Bend => from_start(&[1, 2, 4, 6]),
            Source::Trend => from_start(&[1, 2, 4, 8]),
            Source::Cycle(_) => from_start(&[2, 4, 6, 8, 12, 16, 24]),
            Source::Cause(_, Shape::Linear | Shape::Logarithmic | Shape::Switches) => {
                delayed(1, &[1, 2, 3, 4, 6, 8], 0.0)
            }
            Source::Cause(_, Shape::Curved) => delayed(CURVE, &[2, 4, 6], 1.0),
            Source::Cause(_, Shape::Angle) => {
                [0, 2].map(|first| Choice { first, widths: &[2], naming: 0.0 }).into()
            }
        }
    }

    /// The columns of `source` in `range`, each with a value for every step.
    pub fn columns(&self, source: Source, range: Range<usize>) -> Vec<Vec<f64>> {
        let (steps, timeline, channels) =
            (self.steps, &self.recording.timeline, &self.recording.channels);
        let of_time = |shape: &dyn Fn(f64) -> f64| {
            steps.ends(&timeline.time).into_iter().map(shape).collect()
        };
        let earlier = |intervals: usize| timeline.past(intervals as f64 * steps.interval);
        let prepared = match source {
            Source::Bend => knots(&channels[self.target].values),
            Source::Cause(j, Shape::Curved) => knots(&channels[j].signal),
            Source::Cause(j, Shape::Logarithmic) => channels[j]
                .signal
                .iter()
                .map(|&value| logarithm(value, channels[j].floors[0]))
                .collect(),
            Source::Cause(j, Shape::Switches) => {
                let before = timeline.past(1.0).of(&channels[j].signal);
                channels[j]
                    .signal
                    .iter()
                    .zip(before)
                    .map(|(now, before)| (now - before).abs())
                    .collect()
            }
            _ => vec![],
        };
        let column = |k: usize| -> Vec<f64> {
            match source {
                Source::Base if k == 0 => vec![1.0; steps.all.len()],
                Source::Base if k == 1 => steps.starts(&self.values),
                Source::Base => steps.speeds(&self.values),
                Source::Past => steps.starts(&earlier(k + 1).of(&self.values)),
                Source::Averages => {
                    steps.starts(&earlier(4 << k).mean_until(&earlier(0), &self.values))
                }
                Source::Bend => bent(steps.starts(&channels[self.target].values), &prepared, k),
                Source::Levels => steps
                    .all
                    .iter()
                    .map(|step| f64::from(timeline.runs[k].contains(&step.to)))
                    .collect(),
                Source::Trend => {
                    let span = timeline.span();
                    of_time(&|t| ((k + 1) as f64 * (2.0 * t / span - 1.0).acos()).cos())
                }
                Source::Cycle(cycle) => {
                    let speed = TAU * (k / 2 + 1) as f64 / self.recording.periods[cycle];
                    of_time(&|t| wave(speed * t, k))
                }
                Source::Shared => steps.ends(&self.shared[k]),
                Source::Cause(j, Shape::Linear) => {
                    steps.means(&self.recording.delays[k].of(&channels[j].signal))
                }
                Source::Cause(_, Shape::Logarithmic | Shape::Switches) => {
                    steps.means(&self.recording.delays[k].of(&prepared))
                }
                Source::Cause(j, Shape::Curved) => {
                    let delayed = self.recording.delays[k / CURVE].of(&channels[j].signal);
                    steps.means(&bent(delayed, &prepared, k % CURVE))
                }
                Source::Cause(j, Shape::Angle) => {
                    let [cause, own] =
                        [j, self.target].map(|it| channels[it].phase.iter().flatten());
                    let sign = if k < 2 { -1.0 } else { 1.0 };
                    steps.means(
                        &cause.zip(own).map(|(a, b)| wave(a + sign * b, k)).collect::<Vec<_>>(),
                    )
                }
                Source::Cause(j, Shape::SameTime) => {
                    match (self.form, channels[j].floors.first()) {
                        (Form::Logarithm(_), Some(&floor)) => steps
                            .ends(&channels[j].signal)
                            .into_iter()
                            .map(|it| logarithm(it, floor))
                            .collect(),
                        _ => steps.ends(&channels[j].signal),
                    }
                }
            }
        };
        let gained = |mut column: Vec<f64>| {
            column.iter_mut().zip(&self.grid.gains).for_each(|(value, gain)| *value *= gain);
            column
        };
        range.map(column).map(gained).collect()
    }
}

/// It goes on smoothly below `floor`, where a blurred value may fall.
fn logarithm(value: f64, floor: f64) -> f64 {
    (value - floor).abs().max(1e-12).ln()
}

/// The cosine for an even `k`, and the sine for an odd one.
fn wave(angle: f64, k: usize) -> f64 {
    if k.is_multiple_of(2) { angle.cos() } else { angle.sin() }
}

pub fn knots(signal: &[f64]) -> Vec<f64> {
    let ordered = sorted(signal.iter().copied());
    KNOTS.iter().map(|&share| quantile(&ordered, share)).collect()
}

/// Column `k` of a curve of `values`.
fn bent(mut values: Vec<f64>, knots: &[f64], k: usize) -> Vec<f64> {
    if k > 0 {
        values.iter_mut().for_each(|value| *value = (*value - knots[k - 1]).abs());
    }
    values
}
