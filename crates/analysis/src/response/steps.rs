//! Step responses: what holding a cause one unit higher does, directly and through every path.
//!
//! All variables start at rest at their means. A response is the difference of two runs, with the
//! cause held a little above its mean and a little below, so a curved law gives its slope there.
//! A cause that comes in brief events is held at one in every row, and at none.

use std::collections::BTreeSet;

use causeway_law::{Draw, Profile, ScenarioError, Setup, States, System};
use serde::{Deserialize, Serialize};

use super::band::{Band, value};
use super::scenario::{check_duration, times};

const DRAWS: u64 = 200;
/// The steps over which a response is followed, at least and at most, unless the user says.
const STEPS: (f64, f64) = (8.0, 1024.0);
/// A response has settled if its last third moves by less than this share of its peak.
const SETTLED: f64 = 0.02;

/// How one variable answers when another is held one unit higher from time 0 on.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct StepResponse {
    /// The variable that is held.
    pub cause: String,
    /// The variable that answers.
    pub effect: String,
    /// The time since the step. It ends early if the response grows without bound.
    pub time: Vec<f64>,
    /// With every other variable fixed, if there is an edge.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub direct: Option<Band>,
    /// With the others following their laws.
    pub total: Band,
}

/// The response of every variable that `cause` reaches, for so long or else until they have settled.
pub fn step_responses(
    system: &dyn System,
    cause: &str,
    until: Option<f64>,
) -> Result<Vec<StepResponse>, ScenarioError> {
    let frame = system.frame();
    let place = frame.place(cause)?;
    until.map_or(Ok(()), |until| check_duration(frame, until))?;
    let reached = reached(system, place);
    let step = Step { system, cause: place };
    let times = times(frame, until.unwrap_or_else(|| step.settling(&reached)), false);

    let draws = Vec::from_iter((0..DRAWS).map(Draw::Weights).chain([Draw::Best]));
    let runs = |free: &BTreeSet<usize>| {
        let mut runs = step.runs(free, &times, &draws);
        (runs.pop().unwrap_or_default(), runs)
    };
    let (best, draws) = runs(&reached);
    let response = |&effect: &usize| {
        let is_edge = system.causes(effect).is_some_and(|causes| causes.contains(&place));
        let direct = is_edge.then(|| runs(&BTreeSet::from([effect])));
        StepResponse {
            cause: cause.to_owned(),
            effect: frame.variables[effect].0.clone(),
            time: times[..best.len()].to_vec(),
            direct: direct.map(|(alone, draws)| Band::new(&alone, &draws, effect, best.len())),
            total: Band::new(&best, &draws, effect, best.len()),
        }
    };
    Ok(reached.iter().map(response).collect())
}

/// The other variables to which a path leads from `cause`.
fn reached(system: &dyn System, cause: usize) -> BTreeSet<usize> {
    let causes: Vec<_> =
        (0..system.frame().variables.len()).map(|j| system.causes(j).unwrap_or_default()).collect();
    let (mut reached, mut open) = (BTreeSet::new(), vec![cause]);
    while let Some(from) = open.pop() {
        let next = (0..causes.len()).filter(|&j| j != cause && causes[j].contains(&from));
        open.extend(next.filter(|&j| reached.insert(j)));
    }
    reached
}

struct Step<'a> {
    system: &'a dyn System,
    cause: usize,
}

impl Step<'_> {
    /// Every variable's response, where only the `free` ones move.
    fn runs(&self, free: &BTreeSet<usize>, times: &[f64], draws: &[Draw]) -> Vec<States> {
        let variables = self.system.frame().variables;
        let means: Vec<f64> = variables.iter().map(|(_, extent)| extent.mean).collect();
        let extent = variables[self.cause].1;
        let (middle, probe) = match self.system.pulse(self.cause) {
            Some(size @ 0.0..) => (extent.low + size / 2.0, size / 2.0),
            Some(size) => (extent.high + size / 2.0, -size / 2.0),
            None => (extent.mean, extent.probe().max(f64::MIN_POSITIVE)),
        };
        let [above, below] = [probe, -probe].map(|offset| {
            let mut setup = Setup::new(
                self.system,
                means.iter().copied().map(Profile::level).collect(),
                times.to_vec(),
            );
            setup.free = (0..means.len()).map(|j| free.contains(&j)).collect();
            setup.drive(self.cause, &Profile::level(middle + offset), 0.0);
            self.system.runs(&setup, draws)
        });
        let slopes = |(above, below): (&Vec<f64>, &Vec<f64>)| {
            above.iter().zip(below).map(|(a, b)| (a - b) / (2.0 * probe)).collect()
        };
        above
            .iter()
            .zip(&below)
            .map(|(above, below)| above.iter().zip(below).map(slopes).collect())
            .collect()
    }

    /// About how long the total responses take to settle, up to a third of the recording.
    fn settling(&self, reached: &BTreeSet<usize>) -> f64 {
        let frame = self.system.frame();
        let longest = (frame.time.width() / frame.step / 3.0).clamp(STEPS.0, STEPS.1) as usize;
        let times: Vec<f64> = (0..=longest).map(|i| i as f64 * frame.step).collect();
        let run = self.runs(reached, &times, &[Draw::Best]).swap_remove(0);
        let last_move = |&j: &usize| {
            let peak = run.iter().fold(0.0, |peak: f64, state| peak.max(state[j].abs()));
            let end = value(&run, longest, j);
            run.iter().rposition(|state| (state[j] - end).abs() > SETTLED * peak).unwrap_or(0)
        };
        let settled = reached.iter().map(last_move).max().unwrap_or(0) as f64;
        (1.5 * settled).ceil().clamp(STEPS.0, longest as f64) * frame.step
    }
}
