//! A question to a learned system: what if it starts here, and this is held, nudged or driven?

use std::collections::BTreeMap;

use causeway_core::digits::rounded;
use causeway_core::{Clock, Series};
use causeway_law::{Frame, MAX_STEPS, Profile, ScenarioError, System};
use serde::{Deserialize, Serialize};

/// The intervals at which a run is reported: usually, and at most.
const INTERVALS: (f64, f64) = (200.0, 2000.0);

/// A question to a learned system.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Scenario {
    /// Where variables start. The others start as the recording does, or on the eve of a plan.
    pub from: BTreeMap<String, f64>,
    /// Variables that are kept at a value, whatever their law says.
    pub hold: BTreeMap<String, f64>,
    /// What is added to variables at the start.
    pub nudge: BTreeMap<String, f64>,
    /// Variables that follow a profile, whatever their law says. Its times count from the start.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub follow: BTreeMap<String, Profile>,
    /// The time at the start, where it is not the recording's. Laws that read time notice, and
    /// profiles that are to be followed from a later time are a plan.
    pub at: Option<f64>,
    /// How long to run.
    pub until: f64,
}

impl Scenario {
    /// The recording's own start, undisturbed, for this long.
    pub fn lasting(until: f64) -> Self {
        Self { until, ..Self::default() }
    }

    /// The variables of `system` that the first run of `series` has follow it, for as long as it
    /// lasts. If it has them all, only the inputs do, and the others start where it starts.
    pub fn replaying(system: &dyn System, series: &Series) -> Result<Self, ScenarioError> {
        let frame = system.frame();
        let rows = series.runs.first().map_or(0..0, |run| run.rows.clone());
        let time = &series.time[rows.clone()];
        let profiles = series.variables.iter().filter_map(|variable| {
            let points = time.iter().zip(&variable.values[rows.clone()]);
            let profile = Profile::new(points.map(|(t, &value)| (t - time[0], value)))?;
            Some((frame.place(&variable.name).ok()?, variable.name.clone(), profile))
        });
        let profiles: Vec<_> = profiles.collect();
        if profiles.is_empty() {
            let names = frame.variables.iter().map(|(name, _)| name.as_str());
            return Err(ScenarioError::NothingToFollow(Vec::from_iter(names).join(", ")));
        }
        let mut scenario = Self::lasting(time[time.len() - 1] - time[0]);
        let is_whole = profiles.len() == frame.variables.len();
        // Numbers that start again from 0, or no later than the recording, only count from the start.
        let is_dated = series.clock == Clock::Calendar || time[0] > frame.time.first.max(0.0);
        scenario.at = (is_whole || is_dated).then_some(time[0]);
        for (j, name, profile) in profiles {
            if is_whole {
                scenario.from.insert(name.clone(), profile.at(0.0));
            }
            if !is_whole || super::check::is_input(system, j) {
                scenario.follow.insert(name, profile);
            }
        }
        Ok(scenario)
    }

    pub(super) fn check(&self, frame: Frame) -> Result<(), ScenarioError> {
        for (name, value) in self.from.iter().chain(&self.hold).chain(&self.nudge) {
            frame.place(name)?;
            let [is_held, is_nudged] = [&self.hold, &self.nudge].map(|it| it.contains_key(name));
            if !value.is_finite() {
                return Err(ScenarioError::NotFinite(name.clone()));
            } else if is_held && is_nudged {
                return Err(ScenarioError::HeldAndNudged(name.clone()));
            } else if (is_held || is_nudged) && self.follow.contains_key(name) {
                return Err(ScenarioError::Overruled(name.clone()));
            }
        }
        if self.at.is_some_and(|at| !at.is_finite()) {
            return Err(ScenarioError::NotFinite("the start".to_owned()));
        }
        check_duration(frame, self.until)
    }
}

pub fn check_duration(frame: Frame, until: f64) -> Result<(), ScenarioError> {
    let longest = rounded(MAX_STEPS * frame.step, 3);
    (until > 0.0 && until <= longest).then_some(()).ok_or(ScenarioError::Duration(longest))
}

/// The times at which a run is reported. A discrete system's are whole steps, and so are those of
/// a long run that follows a profile in `detail`.
pub fn times(frame: Frame, until: f64, detail: bool) -> Vec<f64> {
    let steps = (until / frame.step - 1e-6).ceil().max(1.0);
    if frame.is_discrete() {
        let stride = (steps / INTERVALS.1).ceil();
        let at = |i: usize| rounded((i as f64 * stride).min(steps) * frame.step, 12);
        return (0..=(steps / stride).ceil() as usize).map(at).collect();
    }
    let intervals = if detail { steps.clamp(INTERVALS.0, INTERVALS.1) } else { INTERVALS.0 };
    (0..=intervals as usize).map(|i| until * i as f64 / intervals).collect()
}
