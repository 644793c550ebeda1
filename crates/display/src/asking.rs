//! A question as the controls that ask it.

use causeway_analysis::questions::{Action, Schedule};
use causeway_analysis::response::{Extent, Profile};
use causeway_core::digits::{rounded, within};

use crate::sketch::{Sketch, Trace};
use crate::time::TimeUnit;

/// A first plan lasts this share of the recording, and at least and at most so many of its steps.
const AHEAD: (f64, f64, f64) = (0.05, 12.0, 200.0);

impl Trace {
    /// Its range, and its last value for the `first` of a plan.
    pub fn extent(&self) -> Extent {
        let (low, high) = self.range.unwrap_or_default();
        let last = self.lines.iter().flatten().next_back().map_or(low, |it| it.1);
        Extent { low, high, mean: low.midpoint(high), first: last }
    }

    /// The value that its plot has at this share of the way `down`.
    pub fn value_at(&self, down: f64) -> f64 {
        let Extent { low, high, .. } = self.extent();
        within(
            high - (high - low) * (down * (1.0 + 2.0 * Self::MARGIN) - Self::MARGIN),
            10.0 * (high - low),
        )
    }

    /// The share of the way down its plot at which `value` lies.
    pub fn depth_of(&self, value: f64) -> f64 {
        let Extent { low, high, .. } = self.extent();
        (((high - value) / (high - low) + Self::MARGIN) / (1.0 + 2.0 * Self::MARGIN))
            .clamp(0.0, 1.0)
    }
}

/// The outlook of `variable` past the end of `sketch`, with nothing planned yet.
pub fn first_plan(sketch: &Sketch, variable: String) -> Schedule {
    let unit = TimeUnit::suiting(sketch.step, sketch.timing());
    let steps = (AHEAD.0 * sketch.rows as f64).clamp(AHEAD.1, AHEAD.2);
    let mut plan = Schedule::default();
    (plan.variables, plan.until) =
        (vec![variable], rounded(steps * sketch.step / unit.length, 2) * unit.length);
    plan
}

/// `plan`, in which `variable` follows `profile`, or with none is not known ahead.
pub fn planned(mut plan: Schedule, variable: &str, profile: Option<Profile>) -> Schedule {
    plan.known.remove(variable);
    plan.known.extend(profile.map(|it| (variable.to_owned(), it)));
    plan
}

/// `plan`, for the outlook of this `variable`, which is then not planned.
pub fn about(mut plan: Schedule, variable: String) -> Schedule {
    plan.known.remove(&variable);
    plan.variables = vec![variable];
    plan
}

/// `plan`, in the recording's own steps up to another end.
pub fn lasting(mut plan: Schedule, until: f64) -> Schedule {
    (plan.until, plan.times) = (until, vec![]);
    plan
}

/// `action`, which left these variables `untouched` unless it also touched them.
pub fn left_alone(mut action: Action, mut untouched: Vec<String>) -> Action {
    untouched.retain(|it| !action.also.contains(it));
    action.untouched = untouched;
    action
}

/// `names`, with or without `name`.
pub fn toggled(mut names: Vec<String>, name: &str, is_in: bool) -> Vec<String> {
    names.retain(|it| it != name);
    names.extend(is_in.then(|| name.to_owned()));
    names
}

#[test]
fn a_value_is_drawn_where_it_was_pointed_at() {
    let trace = Trace::new([[(0.0, 10.0), (0.5, 30.0), (1.0, 12.0)].into_iter()]);
    assert_eq!((trace.value_at(0.5), trace.extent().first), (20.0, 12.0));
    assert!((trace.depth_of(trace.value_at(0.2)) - 0.2).abs() < 0.01);
}
