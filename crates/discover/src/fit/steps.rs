//! A variable's steps from one measurement to the next, as the rows of a regression.
//!
//! In the first order, a step is `y − y₋ = g·f + noise`, where f is the law's mean over the step
//! and the gain g grows with its duration as far as the variable remembers. In the second order the
//! left side is less the change at the last step's speed, and f is an acceleration.

use serde::{Deserialize, Serialize};

use crate::recording::{Channel, Timeline};

/// A hole of this many usual intervals is not stepped over.
const HOLE: f64 = 5.37;

/// Which derivative a law gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Order {
    First,
    Second,
}

pub struct Step {
    /// The rows at its ends.
    pub from: usize,
    pub to: usize,
    /// In the variable's usual intervals.
    pub duration: f64,
    /// How many steps lead up to it without a break.
    pub linked: usize,
    /// Whether laws are judged on it.
    pub scored: bool,
}

pub struct Steps {
    pub all: Vec<Step>,
    /// The usual time from one measurement to the next.
    pub interval: f64,
    /// The correlation over that time.
    memory: f64,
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
        let (interval, time) = (channel.interval(timeline), &timeline.time);
        let lead = ((timeline.usual_stretch() as f64 / interval) as usize / 12).clamp(1, lead);
        let mut all: Vec<Step> = vec![];
        for rows in &timeline.stretches {
            let measured: Vec<usize> =
                rows.clone().filter(|&row| !channel.values[row].is_nan()).collect();
            for (place, pair) in measured.windows(2).enumerate() {
                let (from, to) = (pair[0], pair[1]);
                let duration = (time[to] - time[from]) / interval;
                if duration < HOLE && (from..to).all(&usable) {
                    let linked =
                        all.last().filter(|last| last.to == from).map_or(0, |last| last.linked + 1);
                    let scored = place + 1 >= lead && (linked > 0 || lead == 1);
                    all.push(Step { from, to, duration, linked, scored });
                }
            }
        }
        Self { all, interval, memory: channel.memory(timeline).powf(interval), lead }
    }

    pub fn scored(&self) -> impl Iterator<Item = &Step> + Clone {
        self.all.iter().filter(|step| step.scored)
    }

    /// The step before number `i`, if it ends where that begins.
    pub fn previous(&self, i: usize) -> Option<&Step> {
        (self.all[i].linked > 0).then(|| &self.all[i - 1])
    }

    pub fn grid(&self, order: Order) -> Grid {
        let gain = |(i, step): (usize, &Step)| match order {
            Order::First => (1.0 - self.memory.powf(step.duration)) / (1.0 - self.memory),
            Order::Second => {
                step.duration * (step.duration + self.previous(i).unwrap_or(step).duration) / 2.0
            }
        };
        let gains: Vec<f64> = self.all.iter().enumerate().map(gain).collect();
        let exposure = |(step, gain): (&Step, &f64)| match order {
            Order::First => {
                (1.0 - self.memory.powf(2.0 * step.duration)) / (1.0 - self.memory.powi(2))
            }
            Order::Second => step.duration * gain,
        };
        let exposures = self.all.iter().zip(&gains).map(exposure).map(|it| it.max(0.05)).collect();
        Grid { order, gains, exposures }
    }

    /// The speed of `values` over the step before each, or 0.
    pub fn speeds(&self, values: &[f64]) -> Vec<f64> {
        let speed = |last: &Step| (values[last.to] - values[last.from]) / last.duration;
        (0..self.all.len()).map(|i| self.previous(i).map_or(0.0, speed)).collect()
    }

    /// The left side of each step.
    pub fn changes(&self, values: &[f64], order: Order) -> Vec<f64> {
        let change = |(step, speed): (&Step, f64)| {
            let coasting = if order == Order::Second { speed * step.duration } else { 0.0 };
            values[step.to] - values[step.from] - coasting
        };
        self.all.iter().zip(self.speeds(values)).map(change).collect()
    }

    /// The mean of `signal` over the rows in which each step begins and goes on.
    pub fn means(&self, signal: &[f64]) -> Vec<f64> {
        let mean = |step: &Step| match &signal[step.from..step.to] {
            [only] => *only,
            several => several.iter().sum::<f64>() / several.len() as f64,
        };
        self.all.iter().map(mean).collect()
    }

    pub fn starts(&self, signal: &[f64]) -> Vec<f64> {
        self.all.iter().map(|step| signal[step.from]).collect()
    }

    pub fn ends(&self, signal: &[f64]) -> Vec<f64> {
        self.all.iter().map(|step| signal[step.to]).collect()
    }
}
