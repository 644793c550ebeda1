//! A variable's steps from one measurement to the next, as the rows of a regression.
//!
//! In the first order, a step is `y − y₋ = g·f + noise`, where f is the law's mean over the step
//! and the gain g grows with its duration as far as the variable remembers. In the second order the
//! left side is less the change at the last step's speed, and f is an acceleration.

use serde::{Deserialize, Serialize};

use super::channel::Channel;
use super::timeline::{CUT, Timeline};

/// Which derivative a law gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Order {
    /// The change of the variable.
    First = 1,
    /// The change of its speed.
    Second = 2,
}

/// From one measurement to the next.
#[derive(Clone)]
pub struct Step {
    /// The row in which it begins.
    pub from: usize,
    /// The row in which it ends.
    pub to: usize,
    /// In the variable's usual intervals.
    pub duration: f64,
    /// How many steps lead up to it without a break.
    pub linked: usize,
    /// Whether laws are judged on it.
    pub scored: bool,
}

/// The steps of one variable.
#[derive(Clone)]
pub struct Steps {
    /// In the order of their rows.
    pub all: Vec<Step>,
    /// The usual time from one measurement to the next, in whole steps.
    pub interval: f64,
    /// The correlation over that time.
    pub memory: f64,
    /// How many earlier steps a scored one has in its stretch, at least.
    pub lead: usize,
}

/// How the steps' durations enter a law of one order.
pub struct Grid {
    pub order: Order,
    /// g, for each step.
    pub gains: Vec<f64>,
    /// The variance that process noise adds to each, relative to a usual one.
    pub exposures: Vec<f64>,
}

impl Steps {
    /// The steps of `channel` that begin in rows which are all `usable`, with at most this `lead`.
    pub fn new(
        channel: &Channel,
        timeline: &Timeline,
        lead: usize,
        usable: impl Fn(usize) -> bool,
    ) -> Self {
        let (interval, time) = (channel.interval(timeline).round(), &timeline.time);
        let lead = ((timeline.usual_stretch() as f64 / interval) as usize / 12).clamp(1, lead);
        let mut all: Vec<Step> = vec![];
        for rows in &timeline.stretches {
            let measured: Vec<usize> =
                rows.clone().filter(|&row| !channel.values[row].is_nan()).collect();
            for (place, pair) in measured.windows(2).enumerate() {
                let (from, to) = (pair[0], pair[1]);
                let duration = (time[to] - time[from]) / interval;
                if duration < CUT && (from..to).all(&usable) {
                    let linked =
                        all.last().filter(|last| last.to == from).map_or(0, |last| last.linked + 1);
                    let scored = place + 1 >= lead && (linked > 0 || lead == 1);
                    all.push(Step { from, to, duration, linked, scored });
                }
            }
        }
        Self { all, interval, memory: channel.memory(timeline).powf(interval), lead }
    }

    /// So many usual ones in a row.
    pub(crate) fn even(count: usize) -> Self {
        let step = |i: usize| Step { from: i, to: i + 1, duration: 1.0, linked: i, scored: true };
        Self { all: (0..count).map(step).collect(), interval: 1.0, memory: 0.5, lead: 1 }
    }

    /// Only those in which a law that reads `reach` steps back reads what was recorded. A plant need
    /// not have been at rest before. But no stretch gives up more than a quarter of its rows.
    pub fn informed(mut self, timeline: &Timeline, reach: usize) -> Self {
        let stretches = &timeline.stretches;
        self.all.retain(|step| {
            let rows = &stretches[stretches.partition_point(|rows| rows.end <= step.from)];
            let since = timeline.time[step.from] - timeline.time[rows.start];
            since + 1.0 >= reach.min(rows.len() / 4) as f64
        });
        let mut last = (usize::MAX, 0);
        for step in &mut self.all {
            step.linked = if last.0 == step.from { last.1 + 1 } else { 0 };
            step.scored &= step.linked > 0 || self.lead == 1;
            last = (step.to, step.linked);
        }
        self
    }

    /// Those on which laws are judged.
    pub fn scored(&self) -> impl Iterator<Item = &Step> + Clone {
        self.all.iter().filter(|step| step.scored)
    }

    /// The step before number `i`, if it ends where that begins.
    pub(crate) fn previous(&self, i: usize) -> Option<&Step> {
        (self.all[i].linked > 0).then(|| &self.all[i - 1])
    }

    pub(crate) fn grid(&self, order: Order) -> Grid {
        let of_step = |(i, step): (usize, &Step)| match order {
            Order::First if step.duration == 1.0 => (1.0, 1.0),
            Order::First => {
                let (memory, kept) = (self.memory, self.memory.powf(step.duration));
                ((1.0 - kept) / (1.0 - memory), (1.0 - kept * kept) / (1.0 - memory * memory))
            }
            Order::Second => {
                let both = step.duration + self.previous(i).unwrap_or(step).duration;
                (step.duration * both / 2.0, step.duration.powi(2) * both / 2.0)
            }
        };
        let all = self.all.iter().enumerate().map(of_step);
        let (gains, exposures) = all.map(|(gain, exposure)| (gain, exposure.max(0.05))).unzip();
        Grid { order, gains, exposures }
    }

    /// The speed of `values` over the step before each, or 0.
    pub(crate) fn speeds(&self, values: &[f64]) -> Vec<f64> {
        let speed = |last: &Step| (values[last.to] - values[last.from]) / last.duration;
        (0..self.all.len()).map(|i| self.previous(i).map_or(0.0, speed)).collect()
    }

    /// The left side of each step.
    pub(crate) fn changes(&self, values: &[f64], order: Order) -> Vec<f64> {
        let change = |(step, speed): (&Step, f64)| {
            let coasting = if order == Order::Second { speed * step.duration } else { 0.0 };
            values[step.to] - values[step.from] - coasting
        };
        self.all.iter().zip(self.speeds(values)).map(change).collect()
    }
}
