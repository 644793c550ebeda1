//! Step responses, as a grid of causes by effects.

use causeway_analysis::response::{Band, ScenarioError, StepResponse};
use causeway_core::Finding;
use causeway_core::digits::number;
use causeway_engine::Outcome;
use serde::{Deserialize, Serialize};

use crate::charts::{self, Plot};
use crate::ending::Ending;
use crate::table::Table;
use crate::time::TimeUnit;

/// The most variables whose responses are all shown at once.
const GRID: usize = 10;
/// After so many time constants an effect has settled.
const TIME_CONSTANTS: f64 = 5.0;
/// The most steps for which a slow response is followed.
const LONGEST: f64 = 2000.0;

/// Which ways from a cause to an effect count.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, strum::VariantArray)]
#[serde(rename_all = "lowercase")]
pub enum Paths {
    /// Every path.
    #[default]
    Total,
    /// Only the edge between them.
    Direct,
}

impl Paths {
    /// Its name on the page.
    pub fn title(self) -> &'static str {
        match self {
            Self::Total => "Total",
            Self::Direct => "Direct",
        }
    }

    /// What it means.
    pub fn meaning(self) -> &'static str {
        match self {
            Self::Total => {
                "The other variables follow their laws, so the effect runs through every path."
            }
            Self::Direct => "Every other variable is kept fixed, so only the arrow itself acts.",
        }
    }

    fn band(self, response: &StepResponse) -> Option<&Band> {
        if self == Self::Total { Some(&response.total) } else { response.direct.as_ref() }
    }
}

/// The responses to `cause`. They are followed until its own effects have settled, even if that takes
/// more than the third of the recording at which the model would stop.
pub fn to_cause(outcome: &Outcome, cause: &str) -> Result<Vec<StepResponse>, ScenarioError> {
    let slowest = outcome
        .findings
        .iter()
        .filter(|it| it.cause == cause)
        .filter_map(settling)
        .fold(0.0, f64::max);
    let sample = outcome.sample.filter(|it| slowest > it.span / 3.0);
    outcome.step_responses(cause, sample.map(|it| slowest.min(LONGEST * it.step)))
}

/// How long the effect of `finding` takes to settle, if it has a time constant.
pub(crate) fn settling(finding: &Finding) -> Option<f64> {
    Some(TIME_CONSTANTS * finding.time_constant?.value + finding.delay.map_or(0.0, |it| it.value))
}

/// The variables that drive another, in the order of the columns.
pub fn causes(outcome: &Outcome) -> Vec<String> {
    let drives = |name: &&String| {
        outcome.findings.iter().any(|it| it.cause == **name && it.oriented && !it.is_loop())
    };
    outcome.graph.variables.iter().filter(drives).cloned().collect()
}

/// Whether `outcome` has so few variables that the responses to all its causes are shown at once.
pub fn fits_a_grid(outcome: &Outcome) -> bool {
    outcome.graph.variables.len() <= GRID
}

/// The causes whose responses are shown: the `picked` one, or else all that fit, or else the first.
pub fn shown_causes(outcome: &Outcome, picked: Option<&String>) -> Vec<String> {
    let mut all = causes(outcome);
    match picked.filter(|name| all.contains(name)) {
        Some(picked) => all = vec![picked.clone()],
        None if !fits_a_grid(outcome) => all.truncate(1),
        None => {}
    }
    all
}

/// The variables that answer any of `responses` along these `paths`, in the order of the columns.
pub fn effects(outcome: &Outcome, responses: &[StepResponse], paths: Paths) -> Vec<String> {
    let answers =
        |name: &&String| responses.iter().any(|it| it.effect == **name && paths.band(it).is_some());
    outcome.graph.variables.iter().filter(answers).cloned().collect()
}

/// `response` along these `paths`, if there is one.
pub fn plot(response: &StepResponse, paths: Paths, unit: TimeUnit) -> Option<Plot> {
    let (band, StepResponse { cause, effect, time, .. }) = (paths.band(response)?, response);
    let caption = format!("{cause} → {effect}: {}", Ending::of(band)?.phrase());
    Some(charts::banded(caption, &unit.count(time), unit.plural(), band))
}

/// Where each of `responses` has got to, and by when.
pub fn table(responses: &[StepResponse], unit: TimeUnit) -> Table {
    let row = |it: &StepResponse| {
        let after =
            format!("{} {}", number(it.time.last().unwrap_or(&0.0) / unit.length), unit.plural());
        let [direct, total] = [Paths::Direct, Paths::Total].map(|paths| {
            paths.band(it).and_then(Ending::of).map(|end| end.to_string()).unwrap_or_default()
        });
        vec![it.cause.clone(), it.effect.clone(), after, direct, total]
    };
    Table::new(["Cause", "Effect", "After", "Direct", "Total"], responses.iter().map(row))
}

#[cfg(test)]
mod tests {
    use causeway_engine::Method;

    use super::*;
    use crate::fixtures::springs;

    #[test]
    fn an_effect_by_way_of_another_variable_is_total_and_not_direct() {
        let outcome = springs(Method::auto());
        assert_eq!(shown_causes(&outcome, Some(&"gone".to_owned())), outcome.graph.variables);
        let responses = outcome.step_responses("v1", Some(1.0)).unwrap();
        assert_eq!(effects(&outcome, &responses, Paths::Direct), ["x1"]);
        assert_eq!(effects(&outcome, &responses, Paths::Total), ["x1", "x2", "v2"]);
        let rows = table(&responses, TimeUnit::default()).rows;
        assert!(rows.iter().all(|row| row[3].is_empty() == (row[1] != "x1") && !row[4].is_empty()));
    }
}
