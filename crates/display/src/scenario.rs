//! A what-if scenario as a row of controls for each variable.

use causeway_analysis::response::{Extent, Profile, Scenario};
use causeway_core::digits::rounded;
use causeway_engine::Outcome;

use crate::profile;
use crate::responses::settling;
use crate::time::TimeUnit;

/// A first scenario lasts so many of the recording's steps, at least and at most, and within that
/// until the slowest effect has settled.
const STEPS: (f64, f64) = (100.0, 2000.0);
/// A slider's steps in one range of the data.
const NOTCHES: f64 = 200.0;

/// What the controls need to know of a model.
#[derive(Clone, Debug, PartialEq)]
pub struct Controls {
    /// Each variable's name and recorded values.
    pub variables: Vec<(String, Extent)>,
    /// The time from one row to the next.
    pub step: f64,
    /// The unit in which times are shown.
    pub unit: TimeUnit,
    /// How long a first scenario lasts.
    until: f64,
}

/// What is done to a variable.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Intervention {
    /// What the value means.
    pub action: Action,
    /// In the variable's own unit.
    pub value: f64,
}

/// The kinds of [`Intervention`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::VariantArray)]
pub enum Action {
    /// The variable starts at the value.
    Start,
    /// It stays there.
    Hold,
    /// The value is added to it at the start.
    Nudge,
    /// It follows a profile, and the value means nothing.
    Follow,
}

impl Controls {
    /// Those of the model of `outcome`, if it has one that can be run.
    pub fn of(outcome: &Outcome) -> Option<Self> {
        let variables = Some(outcome.extents()).filter(|it| !it.is_empty())?;
        let of_equations = || outcome.dynamics().map(|it| (it.step, it.time.width()));
        let (step, span) = outcome.sample.map(|it| (it.step, it.span)).or_else(of_equations)?;
        let slowest = outcome.findings.iter().filter_map(settling).fold(0.0, f64::max);
        let until = (STEPS.0 * step).min(span).max(slowest).min(STEPS.1 * step);
        let unit = TimeUnit::of(outcome);
        Some(Self { variables, step, unit, until: rounded(until / unit.length, 2) * unit.length })
    }

    /// What the user has `chosen`, as far as the model has its variables, or else a run in which
    /// nothing is done.
    pub fn scenario(&self, chosen: Option<&Scenario>) -> Scenario {
        let mut scenario = chosen.cloned().unwrap_or_else(|| Scenario::lasting(self.until));
        let is_known = |name: &String| self.variables.iter().any(|(it, _)| it == name);
        for values in [&mut scenario.from, &mut scenario.hold, &mut scenario.nudge] {
            values.retain(|name, _| is_known(name));
        }
        scenario.follow.retain(|name, _| is_known(name));
        scenario
    }
}

/// `scenario`, in which `variable` follows `profile` in place of whatever was done to it.
pub fn follow(variable: &str, profile: Profile, mut scenario: Scenario) -> Scenario {
    scenario.hold.remove(variable);
    scenario.nudge.remove(variable);
    scenario.follow.insert(variable.to_owned(), profile);
    scenario
}

/// `scenario` with no more points in its profiles than they need.
pub fn tidy(mut scenario: Scenario) -> Scenario {
    for whole in scenario.follow.values_mut() {
        *whole = profile::tidy(whole.points().iter().copied()).unwrap_or_else(|| whole.clone());
    }
    scenario
}

/// The least, the greatest and the step of a slider that reaches half a range beyond the data.
pub fn reach(extent: Extent) -> [f64; 3] {
    let width = extent.width();
    [extent.low - width / 2.0, extent.high + width / 2.0, width / NOTCHES]
}

impl Intervention {
    /// What `scenario` does to a variable. One that it leaves alone starts as the recording does.
    pub fn on(variable: &str, extent: Extent, scenario: &Scenario) -> Self {
        let Scenario { from, hold, nudge, follow, .. } = scenario;
        let action = if follow.contains_key(variable) { Action::Follow } else { Action::Start };
        [(Action::Hold, hold), (Action::Nudge, nudge), (action, from)]
            .into_iter()
            .find_map(|(action, values)| Some(Self { action, value: *values.get(variable)? }))
            .unwrap_or(Self { action, value: extent.first })
    }

    /// The one that takes a variable to `level`.
    pub fn to_level(action: Action, level: f64, extent: Extent) -> Self {
        Self { action, value: level - action.origin(extent) }
    }

    /// Where it takes the variable. A slider shows this, and so stays still when the action changes.
    pub fn level(self, extent: Extent) -> f64 {
        self.value + self.action.origin(extent)
    }

    /// `scenario`, with this in place of whatever it did to `variable`. A new profile is a step.
    pub fn apply(self, variable: &str, extent: Extent, mut scenario: Scenario) -> Scenario {
        let Scenario { from, hold, nudge, follow, until, .. } = &mut scenario;
        for (action, values) in
            [(Action::Hold, hold), (Action::Nudge, nudge), (Action::Start, from)]
        {
            values.remove(variable);
            values.extend((action == self.action).then(|| (variable.to_owned(), self.value)));
        }
        follow.remove(variable);
        follow.extend(
            (self.action == Action::Follow)
                .then(|| (variable.to_owned(), profile::step(extent, *until))),
        );
        scenario
    }
}

impl Action {
    /// What stands between a variable's name and the value.
    pub fn words(self) -> &'static str {
        match self {
            Self::Start => "starts at",
            Self::Hold => "is held at",
            Self::Nudge => "is nudged by",
            Self::Follow => "follows a profile",
        }
    }

    fn origin(self, extent: Extent) -> f64 {
        if self == Self::Nudge { extent.first } else { 0.0 }
    }
}

#[cfg(test)]
mod tests {
    use causeway_engine::Method;
    use strum::VariantArray;

    use super::*;
    use crate::fixtures::springs;

    const EXTENT: Extent = Extent { low: 0.0, high: 10.0, mean: 5.0, first: 4.0 };

    #[test]
    fn a_nudge_to_the_held_level_replaces_the_hold() {
        let held = Intervention { action: Action::Hold, value: 7.0 };
        let nudged = Intervention::to_level(Action::Nudge, held.level(EXTENT), EXTENT);
        let scenario = nudged.apply("x", EXTENT, held.apply("x", EXTENT, Scenario::lasting(1.0)));
        assert!(scenario.hold.is_empty() && scenario.nudge["x"] == 3.0, "{scenario:?}");
        assert_eq!(Intervention::on("x", EXTENT, &scenario).level(EXTENT), 7.0);
        assert_eq!(Intervention::on("y", EXTENT, &scenario).level(EXTENT), EXTENT.first);
    }

    #[test]
    fn any_action_after_any_other_gives_a_scenario_that_runs() {
        let outcome = springs("granger".parse::<Method>().unwrap());
        let controls = Controls::of(&outcome).unwrap();
        let (name, extent) = &controls.variables[0];
        let act =
            |scenario, action| Intervention { action, value: 0.1 }.apply(name, *extent, scenario);
        for (&first, &second) in
            Action::VARIANTS.iter().zip(Action::VARIANTS.iter().cycle().skip(1))
        {
            let foreign = follow("gone", Profile::level(1.0), controls.scenario(None));
            let scenario = controls.scenario(Some(&act(act(foreign, first), second)));
            assert_eq!(Intervention::on(name, *extent, &scenario).action, second);
            assert!(outcome.predict(&scenario).is_ok(), "{scenario:?}");
        }
    }
}
