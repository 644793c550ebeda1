//! A recording as laws read it: in standard units, and with its time in steps.

mod channel;
mod steps;
mod timeline;
mod transform;

use std::collections::HashMap;
use std::fmt::Debug;
use std::sync::{Arc, Mutex, PoisonError};

use causeway_core::{Series, Variable};
pub use channel::{Channel, Unit};
pub use steps::{Grid, Order, Step, Steps};
pub use timeline::{Lags, Timeline, stretches};
pub use transform::Transform;

/// The channels of a recording. Threads may share it.
pub struct Table {
    /// Their times.
    pub timeline: Timeline,
    /// A variable is known by its place here.
    pub channels: Vec<Channel>,
    /// What many laws read, and is slow to work out.
    remembered: Mutex<HashMap<String, Arc<[f64]>>>,
}

impl Table {
    /// Of `channels` that have a value for each row of `timeline`.
    pub fn new(timeline: Timeline, channels: Vec<Channel>) -> Self {
        Self { timeline, channels, remembered: Mutex::default() }
    }

    /// Of `series` as it was recorded.
    pub fn plain(series: &Series) -> Self {
        let timeline = Timeline::new(series);
        let channel = |it: &Variable| Channel::plain(&it.values, Unit::of(it), &timeline);
        let channels = series.variables.iter().map(channel).collect();
        Self::new(timeline, channels)
    }

    /// The `values` that `key` stands for, which are worked out once.
    pub(crate) fn remember(
        &self,
        key: impl Debug,
        values: impl FnOnce() -> Vec<f64>,
    ) -> Arc<[f64]> {
        let mut all = self.remembered.lock().unwrap_or_else(PoisonError::into_inner);
        all.entry(format!("{key:?}")).or_insert_with(|| values().into()).clone()
    }
}
