//! One variable, as laws read it.

use causeway_core::Variable;
use causeway_core::statistics::unwrapped;
use serde::{Deserialize, Serialize};

use super::timeline::Timeline;
use super::transform::Transform;
use crate::noise::Events;
use crate::stats::{autocorrelation, median, present};

/// The way from a variable's own unit to the standard one in which laws are written.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Unit {
    /// The value that is 0.
    pub origin: f64,
    /// What 1 adds to that. It is negative if the variable is turned over.
    pub scale: f64,
    /// A whole turn, if the variable is an angle that wraps around. Laws are of the unwrapped angle.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub wrap: Option<f64>,
    /// The standard size of one event, if the variable comes in brief ones.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub pulse: Option<f64>,
}

/// A variable in its standard unit.
#[derive(Clone)]
pub struct Channel {
    /// That unit.
    pub unit: Unit,
    /// What its own law must explain. NaN where nothing was measured.
    pub values: Vec<f64>,
    /// What it is as a cause: in each row, the best guess from that row and the earlier ones.
    pub signal: Vec<f64>,
    /// A whole turn in its own unit, if it is the phase of something that turns.
    pub turn: Option<f64>,
    /// Those that suit it, if it spans orders of magnitude.
    pub logarithms: Vec<Transform>,
    /// Whether it only steps, as a set point does.
    pub is_stepped: bool,
    /// How it counts events, if it does.
    pub events: Option<Events>,
}

impl Unit {
    /// That in which `origin` is 0, and `scale` more is 1.
    pub fn new(origin: f64, scale: f64) -> Self {
        Self { origin, scale, wrap: None, pulse: None }
    }

    /// That in which `variable` has mean 0 and variance 1.
    pub fn of(variable: &Variable) -> Self {
        let (mean, deviation) = variable.moments();
        let origin = if mean.is_finite() { mean } else { 0.0 };
        Self::new(origin, if deviation > 0.0 { deviation } else { 1.0 })
    }

    /// `value` in the standard unit.
    pub fn standard(self, value: f64) -> f64 {
        (value - self.origin) / self.scale
    }

    /// A `standard` value in the variable's own unit.
    pub fn restored(self, standard: f64) -> f64 {
        self.origin + self.scale * standard
    }

    /// `values` with no jump of a whole turn.
    pub fn followed(self, values: &[f64]) -> Vec<f64> {
        self.wrap.map_or_else(|| values.to_vec(), |turn| unwrapped(values, turn))
    }
}

impl Channel {
    /// `values` as they were recorded.
    pub fn plain(values: &[f64], unit: Unit, timeline: &Timeline) -> Self {
        let values = Vec::from_iter(unit.followed(values).into_iter().map(|it| unit.standard(it)));
        let mut channel = Self {
            unit,
            signal: values.clone(),
            values,
            turn: unit.wrap,
            logarithms: vec![],
            is_stepped: false,
            events: None,
        };
        channel.fill(timeline);
        channel
    }

    /// Whether it steps or counts, and so has no speed and no sensor's noise.
    pub fn is_discrete(&self) -> bool {
        self.is_stepped || self.events.is_some()
    }

    /// Fills the holes of the signal: its last value fades as fast as the channel forgets.
    pub fn fill(&mut self, timeline: &Timeline) {
        let memory = if self.is_stepped { 1.0 } else { self.memory(timeline) };
        for rows in &timeline.stretches {
            let mut last = (0.0, timeline.time[rows.start]);
            for row in rows.clone() {
                if self.signal[row].is_nan() {
                    self.signal[row] = last.0 * memory.powf(timeline.time[row] - last.1);
                } else {
                    last = (self.signal[row], timeline.time[row]);
                }
            }
        }
    }

    /// The usual time from one measurement to the next.
    pub fn interval(&self, timeline: &Timeline) -> f64 {
        let measured = self.values.iter().zip(&timeline.time).filter(|(x, _)| !x.is_nan());
        let times = Vec::from_iter(measured.map(|it| *it.1));
        median(times.windows(2).map(|pair| pair[1] - pair[0]).filter(|&step| step > 0.0)).max(1.0)
    }

    /// Its correlation with itself a step later.
    pub fn memory(&self, timeline: &Timeline) -> f64 {
        let measured: Vec<f64> = present(&self.values).collect();
        autocorrelation(&measured, 1).clamp(0.01, 0.9999).powf(self.interval(timeline).recip())
    }
}
