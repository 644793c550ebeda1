//! What will happen under a plan: a continuation past the recording's end, beside what is planned.

use std::collections::BTreeMap;

use causeway_core::digits::{number, number_near, percent, within};
use causeway_core::{Clock, Series, SeriesParts, Variable, Warning, WarningKind};
use causeway_law::stats::{mean, quantile, sorted};
use causeway_law::{MAX_STEPS, Profile};
use serde::{Deserialize, Serialize};

use super::continuation::{Continuation, Runs};
use super::question::{measured, place, stamp};
use super::{Answered, Details, Error, Question, Schedule};
use crate::calendar::Calendar;
use crate::response::Band;
use crate::studies::some;

/// The least share of the measurements that a band must have held in its trials.
const COVERED: f64 = 0.7;
/// The most by which those widen it.
const WIDENING: f64 = 4.0;
/// How far a plan may stray from a recorded range before it is said to have left, as a share of it.
const MARGIN: f64 = 0.05;
/// The last rows of the recording that are kept to draw, at least and at most.
const SHOWN: (usize, usize) = (40, 400);

/// The outlook under a plan.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Planned {
    /// The times of the plan's rows.
    pub time: Vec<f64>,
    /// Those of the recording's last rows.
    pub past: Vec<f64>,
    /// Each variable that is forecast.
    pub courses: Vec<PlannedCourse>,
}

/// One variable under a plan.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct PlannedCourse {
    /// The variable.
    pub name: String,
    /// What it is likeliest to be in each of the plan's rows.
    pub outlook: Band,
    /// What it was in the recording's last rows.
    pub measured: Vec<Option<f64>>,
    /// What its law reads, beside its own past and the clock.
    pub follows: Vec<String>,
    /// The share of the measurements that its band held in earlier stretches, before it was widened.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub coverage: Option<f64>,
}

impl Planned {
    /// The outlooks as a recording on `clock`, and then each one's band as `NAME low` and `NAME high`.
    pub fn series(&self, clock: Clock) -> Option<Series> {
        let column = |name: String, values: &[f64]| Variable { name, values: values.to_vec() };
        let mut variables = Vec::from_iter(
            self.courses.iter().map(|it| column(it.name.clone(), &it.outlook.values)),
        );
        for PlannedCourse { name, outlook, .. } in &self.courses {
            for (edge, values) in [("low", &outlook.low), ("high", &outlook.high)] {
                let mut name = format!("{name} {edge}");
                while variables.iter().any(|it| it.name == name) {
                    name.push('′');
                }
                variables.push(column(name, values));
            }
        }
        Series::new(SeriesParts { clock, ..SeriesParts::single_run(self.time.clone(), variables) })
            .ok()
    }
}

pub fn read(variables: Vec<String>, plan: &Series, series: &Series) -> Result<Schedule, Error> {
    let last = series.rows() - 1;
    let times = match (plan.clock, series.clock) {
        (Clock::Rows, _) => Calendar::of(series).after(series, last).take(plan.rows()).collect(),
        (Clock::Calendar, Clock::Calendar) | (Clock::Number, Clock::Number | Clock::Rows) => {
            plan.time.clone()
        }
        _ => return Err(Error::OtherClock),
    };
    if plan.runs.len() > 1 && plan.clock == Clock::Rows || !times.is_sorted_by(|a: &f64, b| a < b) {
        return Err(Error::UnorderedPlan);
    }
    let mut known = BTreeMap::new();
    // A column with no value at all is one that is to be forecast.
    for Variable { name, values } in plan.variables.iter().filter(|it| it.range().is_some()) {
        let variables = series.names().join(", ");
        place(series, name).or(Err(Error::ForeignPlan { name: name.clone(), variables }))?;
        if let Some(row) = values.iter().position(|it| it.is_nan()) {
            return Err(Error::EmptyPlan { name: name.clone(), row: row + 1 });
        }
        let values = values.iter().map(|&value| recoded(name, value, plan, series));
        let times = times.iter().map(|time| time - series.time[last]);
        let profile = Profile::new(times.zip(values.collect::<Result<Vec<_>, _>>()?));
        known.extend(profile.map(|it| (name.clone(), it)));
    }
    Ok(Schedule { variables, known, until: times[times.len() - 1] - series.time[last], times })
}

/// The `value` of a column of `plan` as `series` has it. Each numbers its words in its own way.
fn recoded(name: &str, value: f64, plan: &Series, series: &Series) -> Result<f64, Error> {
    let [planned, recorded] = [plan, series].map(|it| it.words.get(name));
    if planned.is_none() && recorded.is_none() {
        return Ok(value);
    }
    let word =
        planned.and_then(|it| it.get(value as usize).cloned()).unwrap_or_else(|| number(value));
    let code = recorded.and_then(|all| all.iter().position(|it| it.eq_ignore_ascii_case(&word)));
    code.map(|it| it as f64).ok_or_else(|| Error::UnknownState { name: name.to_owned(), word })
}

pub fn answer(schedule: &Schedule, series: &Series) -> Result<Answered, Error> {
    let known = schedule.known.keys().map(|it| place(series, it)).collect::<Result<Vec<_>, _>>()?;
    let (time, variables) = (rows(schedule, series)?, forecast(schedule, series)?);
    // Where the recording's last rows hold only what is planned, the plan may begin among them.
    let seen = series.time.iter().rposition(|&it| it < time[0]).map_or(0, |row| row + 1);
    let whole = extended(schedule, series, seen, &time);
    let (mut courses, mut warnings, mut summary) =
        (vec![], Vec::from_iter(outside(&whole, &known, seen)), vec![]);
    let shown = seen
        .saturating_sub((2 * time.len()).clamp(SHOWN.0, SHOWN.1))
        .max(series.runs[series.runs.len() - 1].rows.start.min(seen))..seen;
    for variable in variables {
        let Variable { name, values } = &series.variables[variable];
        if let Some(last) = values.iter().rposition(|it| !it.is_nan()).filter(|&row| row >= seen) {
            let [first, last] = [time[0], series.time[last]].map(|it| stamp(series, it));
            return Err(Error::EarlyPlan { name: name.clone(), first, last });
        }
        let mut continuation = Continuation::new(&whole, variable, &known, seen)?;
        let shortfalls = shortfalls(&continuation, time.len());
        let coverage = (!shortfalls.is_empty())
            .then(|| mean(shortfalls.iter().map(|&it| f64::from(it <= 1.0))));
        continuation.model.widen(0, quantile(&shortfalls, 0.9).clamp(1.0, WIDENING));
        let Runs { best, draws, .. } = continuation.onward((seen..whole.rows()).collect())?;
        let width =
            series.variables[variable].range().map_or(1.0, |(low, high)| high - low) / 100.0;
        let course = PlannedCourse {
            name: name.clone(),
            outlook: Band::about(best, &draws).rounded(width),
            measured: values[shown.clone()]
                .iter()
                .map(|&it| (!it.is_nan()).then(|| within(it, width)))
                .collect(),
            follows: continuation.read(),
            coverage,
        };
        warnings.extend(course.failure());
        summary.extend(course.summary(schedule, &stamp(series, time[time.len() - 1])));
        courses.push(course);
    }
    Ok(Answered {
        question: Question::Plan(schedule.clone()),
        warnings,
        summary,
        clock: series.clock,
        time_unit: series.time_unit,
        details: Details::Plan(Planned { time, past: series.time[shown].to_vec(), courses }),
    })
}

/// The times of the rows of `schedule`.
fn rows(schedule: &Schedule, series: &Series) -> Result<Vec<f64>, Error> {
    let (last, step) = (series.rows() - 1, series.usual_step());
    let end =
        schedule.times.last().map_or(series.time[last] + schedule.until + step / 2.0, |&it| it);
    let steps = (end - series.time[last]) / step;
    (steps <= MAX_STEPS + 1.0 && schedule.times.len() as f64 <= MAX_STEPS)
        .then_some(())
        .ok_or(Error::PlanLength)?;
    let times = match &schedule.times[..] {
        [] => Calendar::of(series).after(series, last).take_while(|&it| it <= end).collect(),
        given if given.is_sorted_by(|a, b| a < b) => given.to_vec(),
        _ => return Err(Error::UnorderedPlan),
    };
    Some(times).filter(|it: &Vec<f64>| !it.is_empty()).ok_or(Error::PlanLength)
}

/// The places of the variables that `schedule` asks about.
fn forecast(
    Schedule { variables, known, .. }: &Schedule,
    series: &Series,
) -> Result<Vec<usize>, Error> {
    if let Some(name) = variables.iter().find(|it| known.contains_key(*it)) {
        return Err(Error::PlannedTarget(name.clone()));
    }
    let is_open = |it: &&Variable| {
        !known.contains_key(&it.name) && it.range().is_some_and(|(low, high)| low < high)
    };
    let mut places: Vec<usize> = match &variables[..] {
        [] => series
            .variables
            .iter()
            .filter(is_open)
            .flat_map(|it| measured(series, &it.name))
            .collect(),
        named => named.iter().map(|it| measured(series, it)).collect::<Result<_, _>>()?,
    };
    places.dedup();
    Some(places).filter(|it| !it.is_empty()).ok_or(Error::AllPlanned)
}

/// The first so many rows of `series`, whose last run goes on through the `times` of `schedule`.
fn extended(schedule: &Schedule, series: &Series, seen: usize, times: &[f64]) -> Series {
    let end = series.time[series.rows() - 1];
    let Some(mut parts) = series.select(|row| row < seen).map(Series::into_parts) else {
        return series.clone();
    };
    parts.time.extend(times);
    parts.runs.iter_mut().rev().take(1).for_each(|run| run.rows.end += times.len());
    for Variable { name, values } in &mut parts.variables {
        let planned = schedule.known.get(name);
        values.extend(times.iter().map(|time| planned.map_or(f64::NAN, |it| it.at(time - end))));
    }
    Series::new(parts).expect("the plan's rows come later")
}

/// How many times as wide a band had to be, to hold each measurement of the earlier trials.
fn shortfalls(continuation: &Continuation, length: usize) -> Vec<f64> {
    let of_trial = |Runs { rows, best, draws }: Runs| {
        let Band { values, low, high } = Band::about(best, &draws);
        let of_row = move |(i, row): (usize, usize)| {
            let miss = continuation.measured(row) - values[i];
            if miss == 0.0 {
                0.0
            } else {
                (miss / (if miss < 0.0 { low[i] } else { high[i] } - values[i])).abs()
            }
        };
        rows.into_iter().enumerate().map(of_row)
    };
    sorted(continuation.trials(length).into_iter().flat_map(of_trial))
}

/// For the `known` variables that leave the range of their first so many rows.
fn outside(whole: &Series, known: &[usize], seen: usize) -> Option<Warning> {
    let strays = |&j: &usize| {
        let Variable { name, values } = &whole.variables[j];
        let (low, high) =
            Variable { name: String::new(), values: values[..seen].to_vec() }.range()?;
        let allowed = low - MARGIN * (high - low)..=high + MARGIN * (high - low);
        let [low, high] = [low, high].map(|it| number_near(it, high - low));
        values[seen..]
            .iter()
            .any(|it| !allowed.contains(it))
            .then(|| format!("{name} ({low} to {high})"))
    };
    let names = Some(some(known.iter().filter_map(strays))).filter(|it| !it.is_empty())?;
    Some(WarningKind::OutsideData.saying(format!(
        "The plan leaves the recorded range of {names}. The law was never tested there, and the band may be too narrow."
    )))
}

impl PlannedCourse {
    fn failure(&self) -> Option<Warning> {
        let message = match self.coverage {
            None => format!(
                "Too few rows were recorded to check the outlook of {}, so its band may be too narrow.",
                self.name
            ),
            Some(held @ ..COVERED) => format!(
                "The outlook of {} fails its check: in earlier stretches its band held {} of the measurements. It is widened for that.",
                self.name,
                percent(held)
            ),
            Some(_) => return None,
        };
        Some(WarningKind::FailedCheck.saying(message))
    }

    fn summary(&self, schedule: &Schedule, end: &str) -> Vec<String> {
        let Self { name, outlook: Band { values, low, high }, follows, coverage, .. } = self;
        let last = values.len() - 1;
        let [average, value, from, to] =
            [mean(values.iter().copied()), values[last], low[last], high[last]]
                .map(|it| number_near(it, high[last] - low[last]));
        let basis = match some(follows.iter()) {
            none if none.is_empty() => "its own past and the clock alone".to_owned(),
            names => names,
        };
        let unread = some(schedule.known.keys().filter(|it| !follows.contains(it)));
        let unread = (!unread.is_empty())
            .then(|| format!(" The recording shows no further part of {unread} in it."));
        let held = coverage.map(|it| {
            format!(" In earlier stretches its band held {} of the measurements.", percent(it))
        });
        vec![
            format!(
                "Under the plan, {name} averages {average}, and at {end} is {value} ({from} to {to})."
            ),
            format!(
                "It follows {basis}.{}{}",
                unread.unwrap_or_default(),
                held.unwrap_or_default()
            ),
        ]
    }
}
