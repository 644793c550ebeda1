//! What if? A scenario, run under the best laws and under many others that the data allow.

use causeway_core::{Timing, Variable, Warning};
use causeway_law::{Draw, ScenarioError, System};
use serde::{Deserialize, Serialize};

use super::band::{Band, along};
use super::cautions::Cautions;
use super::ending::Ending;
use super::scenario::Scenario;
use super::start::Start;

const DRAWS: u64 = 100;

/// The answer to a [`Scenario`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Prediction {
    /// The time since the start. It ends early if the run grows without bound.
    pub time: Vec<f64>,
    /// What each variable does.
    pub courses: Vec<Course>,
    /// Where the run is not to be trusted.
    pub warnings: Vec<Warning>,
}

/// One variable in a [`Prediction`], at each of its times.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Course {
    /// The variable.
    pub name: String,
    /// Under the best laws, with no noise.
    pub values: Vec<f64>,
    /// The 5th percentile under laws drawn from the posterior, with their process noise.
    pub low: Vec<f64>,
    /// The 95th.
    pub high: Vec<f64>,
    /// Under the best laws from the same start, with nothing held, nudged or driven.
    pub undisturbed: Vec<f64>,
}

/// Runs `scenario`. An input has no law, so it stays where it starts unless it is driven.
/// A plan for the time after the recording starts from its `ending`. Warnings tell times on `clock`.
pub fn predict(
    system: &dyn System,
    scenario: &Scenario,
    ending: Option<&Ending>,
    clock: Timing,
) -> Result<Prediction, ScenarioError> {
    let start = Start::new(system, scenario, ending)?;
    let (calm, mut asked) = (start.calm(), start.asked()?);
    let [undisturbed, best] = [&calm, &asked].map(|setup| start.reported(system.run(setup)));
    let draws = system.runs(&asked, &Vec::from_iter((0..DRAWS).map(Draw::Noisy)));
    let draws = Vec::from_iter(draws.into_iter().map(|run| start.reported(run)));
    (asked.times, asked.at) = (start.times.clone(), Some(start.at));

    let course = |(j, (name, _)): (usize, &(String, _))| {
        let Band { values, low, high } = Band::new(&best, &draws, j, best.len());
        let undisturbed = along(&undisturbed, j, best.len());
        Course { name: name.clone(), values, low, high, undisturbed }
    };
    let cautions = Cautions { system, setup: &asked, clock };
    let warnings = [
        start.warning(),
        cautions.outside(&best),
        cautions.runaway("The run", &best),
        cautions
            .runaway("The undisturbed run", &undisturbed)
            .filter(|_| undisturbed.len() < best.len()),
        cautions.inputs(scenario),
    ];
    Ok(Prediction {
        time: asked.times[..best.len()].to_vec(),
        courses: system.frame().variables.iter().enumerate().map(course).collect(),
        warnings: warnings.into_iter().flatten().collect(),
    })
}

impl Prediction {
    /// Time and each variable, as a table. With `bands`, each is followed by its band and its
    /// undisturbed course.
    pub fn columns(&self, bands: bool) -> Vec<Variable> {
        let column = |name: String, values: &[f64]| Variable { name, values: values.to_vec() };
        let of_course = |Course { name, values, low, high, undisturbed }: &Course| {
            let all = [("", values), (" low", low), (" high", high), (" undisturbed", undisturbed)];
            all.map(|(kind, values)| column(format!("{name}{kind}"), values))
                .into_iter()
                .take(if bands { 4 } else { 1 })
        };
        [column("time".to_owned(), &self.time)]
            .into_iter()
            .chain(self.courses.iter().flat_map(of_course))
            .collect()
    }
}
