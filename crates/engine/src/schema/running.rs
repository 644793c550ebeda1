//! A result's model, run forward.

use causeway_analysis::response::{
    self as response, Check, CheckError, Ending, Extent, Prediction, Rows, Scenario, ScenarioError,
    StepResponse, System,
};
use causeway_core::Timing;
use causeway_core::finding::Control;
use causeway_core::{Clock, Series};

use crate::schema::Outcome;

impl Outcome {
    /// Whether it has a model that [`Self::predict`] can run.
    pub fn can_predict(&self) -> bool {
        self.with_system(|_| Ok::<_, ScenarioError>(())).is_ok()
    }

    /// The variables of that model, each with its recorded values.
    pub fn extents(&self) -> Vec<(String, Extent)> {
        self.with_system(|it| Ok::<_, ScenarioError>(it.frame().variables.to_vec()))
            .unwrap_or_default()
    }

    /// What if? The warnings begin with those of the model's [check](Self::check).
    pub fn predict(&self, scenario: &Scenario) -> Result<Prediction, ScenarioError> {
        if let Some(name) =
            scenario.hold.keys().chain(scenario.follow.keys()).find(|it| self.is_unidentified(it))
        {
            return Err(ScenarioError::Unidentified(name.clone()));
        }
        let mut prediction = self.with_system(|it| {
            response::predict(it, scenario, self.ending.as_ref(), self.timing())
        })?;
        prediction.warnings.splice(0..0, self.check.iter().flat_map(Check::warnings));
        Ok(prediction)
    }

    /// The scenario in which variables follow the columns of `series`, for as long as its first run
    /// lasts. If it has every variable, only the inputs follow, and the others start where it does.
    pub fn replaying(&self, series: &Series) -> Result<Scenario, ScenarioError> {
        self.check_clock(series)?;
        self.with_system(|system| Scenario::replaying(system, series))
    }

    /// How each variable that `cause` reaches answers when that is held one unit higher, for so
    /// long or else until all have settled. A controller's output has none, if its plant is unidentified.
    pub fn step_responses(
        &self,
        cause: &str,
        until: Option<f64>,
    ) -> Result<Vec<StepResponse>, ScenarioError> {
        if self.is_unidentified(cause) {
            return Ok(vec![]);
        }
        self.with_system(|system| response::step_responses(system, cause, until))
    }

    /// The same for each cause in turn.
    pub fn all_step_responses(
        &self,
        until: Option<f64>,
    ) -> Result<Vec<StepResponse>, ScenarioError> {
        self.with_system(|system| {
            let causes = system.frame().variables.iter().filter(|it| !self.is_unidentified(&it.0));
            let each = causes.map(|(cause, _)| response::step_responses(system, cause, until));
            Ok(each.collect::<Result<Vec<_>, _>>()?.concat())
        })
    }

    /// A free run over `series`. The inputs of its own check follow that, and so do the `given` variables.
    pub fn validate(&self, series: &Series, given: &[String]) -> Result<Check, CheckError> {
        self.check_clock(series)?;
        let given = [given, self.check.as_ref().map_or(&[], |check| &check.inputs)].concat();
        self.with_system(|system| response::validate(system, series, &given, Rows::Given))
    }

    /// Whether `variable` is a controller's output, whose plant the data do not tell.
    fn is_unidentified(&self, variable: &str) -> bool {
        self.findings
            .iter()
            .any(|it| it.cause == variable && it.control == Some(Control::Unidentified))
    }

    /// Keeps the last rows of `series`, if it has a model that a plan could run.
    pub(crate) fn end_with(&mut self, series: &Series) {
        let ending = self.with_system(|system| Ok::<_, ScenarioError>(Ending::new(system, series)));
        self.ending = ending.ok().flatten();
    }

    /// What its times count.
    pub fn clock(&self) -> Clock {
        self.sample.map_or(Clock::Number, |sample| sample.clock)
    }

    /// The same, with their unit.
    pub fn timing(&self) -> Timing {
        self.sample.map_or(Clock::Number.into(), |sample| sample.timing())
    }

    /// Does `work` on the difference equations, or else on the differential ones.
    #[doc(hidden)]
    pub fn with_system<T, E: From<ScenarioError>>(
        &self,
        work: impl FnOnce(&dyn System) -> Result<T, E>,
    ) -> Result<T, E> {
        match &self.transfer {
            Some(transfer) => work(transfer),
            None => work(&self.dynamics().ok_or(ScenarioError::NoEquations)?.flow()?),
        }
    }

    /// Rows may be counted by a column or by none, but a date is no count.
    fn check_clock(&self, series: &Series) -> Result<(), ScenarioError> {
        let is_alike = self.sample.is_none_or(|sample| match (sample.clock, series.clock) {
            (Clock::Rows, Clock::Number) => series.usual_step() == 1.0,
            (Clock::Number, Clock::Rows) => sample.step == 1.0,
            (own, other) => own == other,
        });
        is_alike.then_some(()).ok_or(ScenarioError::OtherClock)
    }
}
