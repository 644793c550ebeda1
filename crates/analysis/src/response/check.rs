//! Does the model hold? A free run on a recording's inputs, against what was measured.
//!
//! The run sees the other variables only where it starts. Its fit is `100·(1 − ‖y − ŷ‖/‖y − ȳ‖)`:
//! 100 is perfect, and 0 no better than the mean.

use std::ops::Range;

use causeway_core::digits::{count, list, percent};
use causeway_core::statistics::unwrapped;
use causeway_core::{Series, SeriesParts, Variable, Warning, WarningKind};
use causeway_law::stats::{quantile, sorted};
use causeway_law::{Draw, Profile, ScenarioError, Setup, States, System, stretches};
use serde::{Deserialize, Serialize};

use super::band::{Band, value};
use super::whiteness::is_white;

const DRAWS: u64 = 40;
/// The rows that are kept to draw, at least and at most, and the most values in all.
const SHOWN: (usize, usize, usize) = (60, 400, 2400);
/// The most rows that a discrete system is given as its past beyond its longest lag, where that is a
/// twentieth of a stretch.
const PAST: usize = 30;
/// The most steps of the model that a recording may span for each of its rows.
const COARSEST: f64 = 100.0;
/// The fit from which a model follows a variable.
const FOLLOWS: f64 = 50.0;
/// The least share of the measurements that an honest 90% band holds, over a run whose errors have a long memory.
const COVERED: f64 = 0.7;
/// The most variables that a sentence names.
const NAMED: usize = 4;

/// A free run against measurements.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Check {
    /// Which measurements.
    pub on: Rows,
    /// How many rows of them.
    pub rows: usize,
    /// The variables that followed their measurements.
    pub inputs: Vec<String>,
    /// The times of the rows that are kept to draw, all from the longest unbroken stretch.
    pub time: Vec<f64>,
    /// Each variable that ran free.
    pub traces: Vec<Trace>,
}

/// The rows on which a model is checked. They display as the end of "A free run over …".
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Rows {
    /// The end of the recording, under weights that were fitted to the rest.
    #[strum(to_string = "held out from the fit of the weights")]
    HeldOut,
    /// The end of the recording, which the weights were fitted to as well.
    #[strum(to_string = "that the model was fitted to")]
    Fitted,
    /// Another recording.
    #[strum(to_string = "of the given recording")]
    Given,
}

/// One variable in a [`Check`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Trace {
    /// The variable.
    pub name: String,
    /// What the fit and the coverage come to.
    pub verdict: Verdict,
    /// In per cent.
    pub fit: f64,
    /// The share of the drawn measurements that lie within the band.
    pub coverage: f64,
    /// Whether the errors of predicting one row ahead are white, if there are enough to tell.
    pub white: Option<bool>,
    /// What was measured at each of the check's times.
    pub measured: Vec<Option<f64>>,
    /// The free run there.
    pub run: Band,
}

/// How far a model can be believed for one variable, from best to worst.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    strum::Display
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Verdict {
    /// The free run follows the measurements.
    Holds,
    /// It does, but its band misses too many of them.
    Narrow,
    /// It does not, but noise or chaos explains that: they stay within its band.
    Rough,
    /// They leave its band too.
    Fails,
}

/// Why a model cannot be checked on a recording.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each message is its variant's documentation")]
pub enum CheckError {
    #[error(
        "the file has no values of “{0}”, which is an input of the model; add that column, or rename it"
    )]
    MissingInput(String),
    #[error(
        "the file has no changing variable that the model gives a cause, so there is nothing to check"
    )]
    NothingToCheck,
    #[error(
        "the file's rows are far further apart than the model's; check that both count time in the same unit"
    )]
    OtherStep,
    #[error(transparent)]
    Scenario(#[from] ScenarioError),
}

/// Whether a check replays `variable`. In continuous time one may have a motion of its own.
pub fn is_input(system: &dyn System, variable: usize) -> bool {
    system.causes(variable).is_none_or(|causes| causes.is_empty() && system.frame().is_discrete())
}

/// Runs `system` free over `series`. The variables that have no cause follow their measurements,
/// and so do the `given` ones.
pub fn validate(
    system: &dyn System,
    series: &Series,
    given: &[String],
    on: Rows,
) -> Result<Check, CheckError> {
    let frame = system.frame();
    let series = aligned(system, series);
    let mut free: Vec<bool> = (0..frame.variables.len()).map(|j| !is_input(system, j)).collect();
    for name in given {
        free[frame.place(name)?] = false;
    }
    let is_read = |j: &usize| {
        (0..free.len()).any(|k| free[k] && system.causes(k).is_some_and(|it| it.contains(j)))
    };
    let inputs: Vec<&Variable> = (0..free.len())
        .filter(|&j| !free[j])
        .filter(is_read)
        .map(|j| &series.variables[j])
        .collect();
    if let Some(input) = inputs.iter().find(|it| it.range().is_none()) {
        return Err(CheckError::MissingInput(input.name.clone()));
    } else if series.usual_step() > COARSEST * frame.step {
        return Err(CheckError::OtherStep);
    }

    let start = |rows| Stretch::new(system, &series, &free, rows);
    let stretches: Vec<Stretch> = stretches(&series).into_iter().filter_map(start).collect();
    let longest =
        stretches.iter().max_by_key(|it| it.rows.len()).ok_or(CheckError::NothingToCheck)?;
    let most = (SHOWN.2 / free.iter().filter(|&&it| it).count().max(1)).clamp(SHOWN.0, SHOWN.1);
    let stride = longest.rows.len().div_ceil(most);
    let shown: Vec<usize> = longest.rows.clone().step_by(stride).collect();
    let mut setup = longest.setup.clone();
    setup.times = setup.times.into_iter().step_by(stride).collect();
    let best: States = longest.run.iter().step_by(stride).cloned().collect();
    let draws: Vec<States> = system.runs(&setup, &Vec::from_iter((0..DRAWS).map(Draw::Noisy)));

    let residuals = system.residuals(&series);
    let trace = |j: usize| {
        let variable = &series.variables[j];
        let fit = fit(variable, j, &stretches)?;
        let measured = shown.iter().map(|&row| Some(variable.values[row]).filter(|x| !x.is_nan()));
        let white = is_white(&residuals[j], !frame.is_discrete());
        let run = Band::new(&best, &draws, j, shown.len());
        Some(Trace::new(variable, fit, white, measured.collect(), run))
    };
    let traces: Vec<Trace> = (0..free.len()).filter(|&j| free[j]).filter_map(trace).collect();
    if traces.is_empty() {
        return Err(CheckError::NothingToCheck);
    }
    Ok(Check {
        on,
        rows: series.rows(),
        inputs: inputs.iter().map(|it| it.name.clone()).collect(),
        time: shown.iter().map(|&row| series.time[row]).collect(),
        traces,
    })
}

/// `series` with the system's variables in its order. One that it lacks is empty.
fn aligned(system: &dyn System, series: &Series) -> Series {
    let variable = |(j, (name, _)): (usize, &(String, _))| {
        let values = match (series.variables.iter().find(|it| it.name == *name), system.turn(j)) {
            (Some(variable), Some(turn)) => unwrapped(&variable.values, turn),
            (Some(variable), None) => variable.values.clone(),
            (None, _) => vec![f64::NAN; series.rows()],
        };
        Variable { name: name.clone(), values }
    };
    let variables = system.frame().variables.iter().enumerate().map(variable).collect();
    let (runs, parts) =
        (series.runs.clone(), SeriesParts::single_run(series.time.clone(), variables));
    Series::new(SeriesParts { runs, ..parts }).unwrap_or_else(|_| series.clone())
}

/// A free run over some unbroken rows.
struct Stretch {
    /// From the one in which it starts.
    rows: Range<usize>,
    setup: Setup,
    run: States,
}

impl Stretch {
    fn new(
        system: &dyn System,
        series: &Series,
        free: &[bool],
        rows: Range<usize>,
    ) -> Option<Self> {
        let frame = system.frame();
        let past = if frame.is_discrete() {
            (rows.len() / 20).clamp(1, PAST) + (frame.reach - 1).min(rows.len() / 3)
        } else {
            0
        };
        let start = Some(rows.start + past).filter(|start| start + 1 < rows.end)?;
        let since = |row: usize| series.time[row] - series.time[start];
        let course = |(j, variable): (usize, &Variable)| {
            // A free variable is seen up to its first measurement from the start on.
            let first = (start..rows.end).find(|&row| !variable.values[row].is_nan());
            let end = first.filter(|_| free[j]).map_or(rows.end, |row| row + 1);
            Profile::new((rows.start..end).map(|row| (since(row), variable.values[row])))
                .unwrap_or_else(|| Profile::level(frame.variables[j].1.mean))
        };
        let setup = Setup {
            at: Some(series.time[start]),
            times: (start..rows.end).map(since).collect(),
            courses: series.variables.iter().enumerate().map(course).collect(),
            free: free.to_vec(),
            nudges: vec![0.0; free.len()],
            is_measured: true,
        };
        Some(Self { rows: start..rows.end, run: system.run(&setup), setup })
    }
}

/// That of the variable at place `j`, unless it never changes.
fn fit(variable: &Variable, j: usize, stretches: &[Stretch]) -> Option<f64> {
    let pairs = stretches.iter().flat_map(|Stretch { rows, run, .. }| {
        rows.clone()
            .enumerate()
            .skip(1)
            .map(move |(i, row)| (variable.values[row], value(run, i, j)))
    });
    let (measured, run): (Vec<f64>, Vec<f64>) = pairs.filter(|pair| !pair.0.is_nan()).unzip();
    let mean = measured.iter().sum::<f64>() / measured.len() as f64;
    let spread: f64 = measured.iter().map(|y| (y - mean).powi(2)).sum();
    let missed: f64 = measured.iter().zip(run).map(|(y, guess)| (y - guess).powi(2)).sum();
    let is_changing = measured.iter().any(|&y| y != measured[0]);
    is_changing.then(|| ((1000.0 * (1.0 - (missed / spread).sqrt())).round() / 10.0).max(-999.0))
}

impl Trace {
    /// Its fit as a share. It is rounded down, so that one which fails never shows as one that holds.
    pub fn shown_fit(&self) -> f64 {
        self.fit.floor() / 100.0
    }

    fn new(
        variable: &Variable,
        fit: f64,
        white: Option<bool>,
        measured: Vec<Option<f64>>,
        run: Band,
    ) -> Self {
        let (low, high) = variable.range().unwrap_or_default();
        // The band of an alarm ends on its very values, but for rounding.
        let slack = 1e-6 * (high - low);
        let is_inside =
            |i: usize| measured[i].map(|y| (run.low[i] - slack..=run.high[i] + slack).contains(&y));
        let inside: Vec<bool> = (1..measured.len()).filter_map(is_inside).collect();
        let coverage = inside.iter().filter(|&&it| it).count() as f64 / inside.len().max(1) as f64;
        // A band that holds the measurements only by being far wider than they are says nothing.
        let is_vast = run.low.iter().zip(&run.high).any(|(a, b)| b - a > 10.0 * (high - low));
        let verdict = match fit {
            FOLLOWS.. if coverage >= COVERED => Verdict::Holds,
            FOLLOWS.. => Verdict::Narrow,
            _ if coverage >= COVERED && !is_vast => Verdict::Rough,
            _ => Verdict::Fails,
        };
        let run = run.rounded((high - low) / 10.0);
        Self { name: variable.name.clone(), verdict, fit, coverage, white, measured, run }
    }

    /// How many times as wide its band would have to be, to hold nine in ten of the measurements.
    pub fn shortfall(&self) -> f64 {
        let Band { low, high, .. } = &self.run;
        let ratio = |i: usize| {
            Some((2.0 * self.measured[i]? - low[i] - high[i]).abs() / (high[i] - low[i]))
        };
        quantile(
            &sorted((1..self.measured.len()).filter_map(ratio).filter(|it| it.is_finite())),
            0.9,
        )
    }

    /// Its figures in a sentence.
    pub fn sentence(&self) -> String {
        let white = match self.white {
            Some(true) => ", and its errors are white",
            Some(false) => ", but its errors are not white, so the law misses something",
            None => "",
        };
        format!(
            "{} is fitted to {}, its band holds {} of the measurements{white}.",
            self.name,
            percent(self.fit / 100.0),
            percent(self.coverage)
        )
    }
}

impl Check {
    /// The worst of its variables' verdicts.
    pub fn verdict(&self) -> Verdict {
        self.traces.iter().map(|trace| trace.verdict).max().unwrap_or(Verdict::Fails)
    }

    /// The mean of their fits, where one below 0 counts as 0.
    pub fn mean_fit(&self) -> f64 {
        self.traces.iter().map(|trace| trace.fit.max(0.0)).sum::<f64>() / self.traces.len() as f64
    }

    /// What it comes to, in a sentence or a few.
    pub fn summary(&self) -> String {
        let of = |verdict, what| Some(format!("{what} {}", self.fits(verdict)?));
        let parts = [
            self.named(|it| it.verdict <= Verdict::Narrow, fit_of)
                .map(|names| format!("follows {names}")),
            of(Verdict::Rough, "gives only the likely range of"),
            of(Verdict::Fails, "fails for"),
        ];
        let narrow = self.named(
            |it| it.verdict <= Verdict::Narrow && it.coverage < COVERED,
            |it| format!("it holds {} of the measurements", percent(it.coverage)),
        );
        let narrow = narrow.map(|names| format!(" The band is too narrow for {names}."));
        format!(
            "In a free run over {} {}, the model {}.{}",
            count(self.rows, "row"),
            self.on,
            Vec::from_iter(parts.into_iter().flatten()).join("; it "),
            narrow.unwrap_or_default()
        )
    }

    /// What to say before any course of the model is shown, unless it holds.
    pub fn warnings(&self) -> Vec<Warning> {
        let failed = self.fits(Verdict::Fails).map(|fits| {
            WarningKind::FailedCheck.saying(format!(
                "The model fails its check for {fits}: a free run leaves the measurements, and so does \
                 its band. Do not rely on those courses. Mark the inputs, or record the missing cause."
            ))
        });
        let rough = self.fits(Verdict::Rough).map(|fits| {
            WarningKind::RoughCheck.saying(format!(
                "A free run does not follow {fits}, as noise or chaos takes over. Read the band, and \
                 not the line."
            ))
        });
        failed.into_iter().chain(rough).collect()
    }

    /// Whether each trace has an entry for each time.
    pub fn is_whole(&self) -> bool {
        let points = self.time.len();
        self.traces.iter().all(|trace| trace.measured.len() == points && trace.run.has(points))
    }

    /// "a (fit 86%) and b (fit 71%)", of those with this `verdict`.
    fn fits(&self, verdict: Verdict) -> Option<String> {
        self.named(|it| it.verdict == verdict, fit_of)
    }

    /// The first few `chosen` variables, each with its `figure` in brackets.
    fn named(
        &self,
        chosen: impl Fn(&&Trace) -> bool,
        figure: fn(&Trace) -> String,
    ) -> Option<String> {
        let traces = self.traces.iter().filter(chosen);
        let mut names = Vec::from_iter(traces.map(|it| format!("{} ({})", it.name, figure(it))));
        if names.len() > NAMED + 1 {
            let more = names.drain(NAMED..).count();
            names.push(format!("{more} more"));
        }
        (!names.is_empty()).then(|| list(names))
    }
}

fn fit_of(trace: &Trace) -> String {
    format!("fit {}", percent(trace.shown_fit()))
}

#[test]
fn a_run_that_follows_the_measurements_says_if_its_band_misses_them() {
    let summary = |reach: f64| {
        let variable = Variable { name: "y".into(), values: vec![0.0, 10.0, 20.0] };
        let shifted = |by: f64| Vec::from_iter(variable.values.iter().map(|y| y + by));
        let run =
            Band { values: shifted(1.0), low: shifted(1.0 - reach), high: shifted(1.0 + reach) };
        let measured = variable.values.iter().copied().map(Some).collect();
        let traces = vec![Trace::new(&variable, 88.96, None, measured, run)];
        Check { on: Rows::Given, rows: 3, inputs: vec![], time: shifted(0.0), traces }.summary()
    };
    assert!(summary(2.0).ends_with("follows y (fit 88%)."));
    assert!(summary(0.5).ends_with("too narrow for y (it holds 0% of the measurements)."));
}
