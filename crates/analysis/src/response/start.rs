//! Where a scenario starts, and the runs that lead from there.
//!
//! A plan has a date, and what it does depends on the state on its eve. So its run begins earlier:
//! where the recording ends, or else long enough before for the laws to settle.

use causeway_core::{Warning, WarningKind};
use causeway_law::{Profile, ScenarioError, Setup, States, System};

use super::ending::Ending;
use super::scenario::{Scenario, times};

/// The most steps by which a run begins before its plan.
const LEAD_IN: f64 = 1000.0;

pub struct Start<'a> {
    system: &'a dyn System,
    scenario: &'a Scenario,
    /// The clock at the scenario's start, and the times that are reported from there.
    pub at: f64,
    pub times: Vec<f64>,
    /// How long before that the run begins, and what each variable does up to then.
    lead_in: f64,
    courses: Vec<Profile>,
    eve: Eve,
}

#[derive(Clone, Copy, PartialEq)]
enum Eve {
    /// The scenario is no plan, or says where every variable starts.
    Unneeded,
    Recorded,
    Unknown,
}

impl<'a> Start<'a> {
    pub fn new(
        system: &'a dyn System,
        scenario: &'a Scenario,
        ending: Option<&Ending>,
    ) -> Result<Self, ScenarioError> {
        let frame = system.frame();
        scenario.check(frame)?;
        let Scenario { from, nudge, follow, .. } = scenario;
        let (at, slack) = (scenario.at.unwrap_or(frame.time.first), frame.step / 2.0);
        let is_given =
            |(name, _): &(String, _)| from.contains_key(name) || follow.contains_key(name);
        let is_plan = !follow.is_empty()
            && (at - frame.time.first).abs() > slack
            && !frame.variables.iter().all(is_given);
        // A run that starts at once from given values cannot go through a gap first.
        let is_at_once = !from.is_empty() || !nudge.is_empty();
        let gaps = -slack..if is_at_once { 3.0 * slack } else { f64::INFINITY };
        let ending = ending.filter(|it| is_plan && gaps.contains(&(at - it.time)));
        let (eve, gap) = match ending {
            Some(ending) => (Eve::Recorded, (at - ending.time).max(0.0)),
            None if is_plan => (Eve::Unknown, f64::INFINITY),
            None => (Eve::Unneeded, 0.0),
        };
        let course = |(name, extent): &(String, causeway_law::Extent)| {
            let recorded = ending.and_then(|it| it.courses.get(name).cloned());
            let rest = match eve {
                Eve::Unneeded => extent.first,
                _ => follow.get(name).map_or(extent.mean, |it| it.at(0.0)),
            };
            from.get(name).copied().map(Profile::level).or(recorded).unwrap_or(Profile::level(rest))
        };
        let steps = (gap / frame.step).min(LEAD_IN);
        let steps = if frame.is_discrete() { steps.round() } else { steps };
        Ok(Self {
            system,
            scenario,
            at,
            times: times(frame, scenario.until, !follow.is_empty()),
            lead_in: if is_at_once { 0.0 } else { steps * frame.step },
            courses: frame.variables.iter().map(course).collect(),
            eve,
        })
    }

    /// The run with nothing held, nudged or driven.
    pub fn calm(&self) -> Setup {
        let before = (self.lead_in > 0.0).then_some(0.0).into_iter();
        let times = before.chain(self.times.iter().map(|time| time + self.lead_in)).collect();
        let setup = Setup::new(self.system, self.courses.clone(), times);
        Setup { at: Some(self.at - self.lead_in), is_measured: self.eve == Eve::Recorded, ..setup }
    }

    /// The run that is asked for.
    pub fn asked(&self) -> Result<Setup, ScenarioError> {
        let (frame, mut setup, Scenario { hold, nudge, follow, .. }) =
            (self.system.frame(), self.calm(), self.scenario);
        for (name, &nudge) in nudge {
            let j = frame.place(name)?;
            if setup.free[j] {
                setup.nudges[j] = nudge;
            } else {
                setup.drive(j, &Profile::level(self.courses[j].at(0.0) + nudge), self.lead_in);
            }
        }
        for (name, &value) in hold {
            setup.drive(frame.place(name)?, &Profile::level(value), self.lead_in);
        }
        for (name, profile) in follow {
            setup.drive(frame.place(name)?, profile, self.lead_in);
        }
        Ok(setup)
    }

    /// `run` from the scenario's start on.
    pub fn reported(&self, mut run: States) -> States {
        run.drain(..usize::from(self.lead_in > 0.0 && run.len() > 1));
        run
    }

    pub fn warning(&self) -> Option<Warning> {
        let message = "The result does not hold the state on the eve of this plan, so the run starts from a \
             usual one. To start from what was measured, find the causes in the rows before the plan, or give the \
             plan a column for every variable.";
        (self.eve == Eve::Unknown).then(|| WarningKind::UnknownStart.saying(message))
    }
}
