//! The answer to a question, as a title, a table and pictures.

use causeway_analysis::questions::{
    Answered, Details, Explanation, Impact, Kind, Planned, PlannedCourse, Question, Setting, Share,
    Target,
};
use causeway_analysis::response::Band;
use causeway_analysis::studies::moment;
use causeway_core::Timing;
use causeway_core::digits::{duration, number, number_near};
use causeway_engine::Outcome;

use crate::charts::{self, Plot};
use crate::table::Table;
use crate::time::TimeUnit;

/// The most rows of a plan that a table gives, and the most origins that have a bar of their own.
const ROWS: usize = 12;
const BARS: usize = 8;

/// One bar of a waterfall.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bar {
    /// Whose it is.
    pub name: String,
    /// The bar, with its interval.
    pub svg: String,
    /// Its size in figures.
    pub amount: String,
}

/// The variable that a user is likeliest to ask about: one that much leads to, and that drives little.
pub fn usual_variable(outcome: &Outcome) -> Option<String> {
    let arrows = || outcome.findings.iter().filter(|it| it.oriented && !it.is_loop());
    let rating = |name: &&String| {
        let causes = arrows().filter(|it| it.effect == **name);
        let before: usize =
            causes.map(|it| 1 + arrows().filter(|other| other.effect == it.cause).count()).sum();
        (before > 0, arrows().all(|it| it.cause != **name), before)
    };
    outcome.graph.variables.iter().max_by_key(rating).cloned()
}

/// What an answer of this `kind` tells.
pub fn title(kind: Kind) -> &'static str {
    match kind {
        Kind::Explain => "Why it differs",
        Kind::Impact => "What the action did",
        Kind::Target => "What to set",
        Kind::Plan => "Under the plan",
    }
}

/// The class and the meaning of each line of the plots of this `kind`.
pub fn key(kind: Kind) -> &'static [(&'static str, &'static str)] {
    match kind {
        Kind::Explain => &[],
        Kind::Impact => &[("truth", "measured"), ("", "with no action"), ("band", "90% band")],
        Kind::Target => &[("", "at that setting"), ("band", "90% band"), ("second", "the target")],
        Kind::Plan => &[("truth", "measured"), ("", "under the plan"), ("band", "90% band")],
    }
}

/// Its figures.
pub fn table(answered @ Answered { details, clock, .. }: &Answered) -> Table {
    match details {
        Details::Explain(Explanation { shares, change, .. }) => {
            let row = |it: &Share| vec![it.variable.clone(), it.amount.to_string()];
            let all = vec!["All together".to_owned(), number(*change)];
            Table::new(["Origin", "Share of the change"], shares.iter().map(row).chain([all]))
        }
        Details::Impact(Impact { effect, course, placebos, .. }) => {
            let row = |what: &str, at: f64, effect: String| {
                vec![what.to_owned(), moment(at, *clock), effect]
            };
            let real = course.time.first().map(|&at| row("The action", at, effect.to_string()));
            let others = placebos.iter().map(|it| row("Nothing", it.at, it.effect.to_string()));
            Table::new(["What was done", "From", "Mean effect"], real.into_iter().chain(others))
        }
        Details::Target(Target { settings, .. }) => {
            let row = |Setting { variable, lever, setting, now, beyond, takes, .. }: &Setting| {
                let range = if *beyond { "beyond" } else { "within" }.to_owned();
                let now = number_near(*now, setting.value - now);
                vec![
                    variable.clone(),
                    lever.to_string(),
                    range,
                    now,
                    setting.to_string(),
                    duration(*takes, answered.timing()),
                ]
            };
            Table::new(
                ["Lever", "It is", "Recorded range", "Now", "Setting", "Takes"],
                settings.iter().map(row),
            )
        }
        Details::Plan(Planned { time, courses, .. }) => {
            let cell = |Band { values, low, high, .. }: &Band, i: usize| {
                let [value, from, to] =
                    [values[i], low[i], high[i]].map(|it| number_near(it, high[i] - low[i]));
                format!("{value} ({from} to {to})")
            };
            let row = |i: usize| {
                [moment(time[i], *clock)]
                    .into_iter()
                    .chain(courses.iter().map(|it| cell(&it.outlook, i)))
                    .collect()
            };
            let rows = (0..time.len()).rev().step_by(time.len().div_ceil(ROWS).max(1)).rev();
            Table::new(["At"].into_iter().chain(courses.iter().map(|it| &*it.name)), rows.map(row))
        }
    }
}

/// The shares of an explanation, each from where the last ended, and then the whole change.
pub fn waterfall(answered: &Answered) -> Vec<Bar> {
    let Details::Explain(Explanation { shares, change, .. }) = &answered.details else {
        return vec![];
    };
    let (named, rest) = shares.split_at(if shares.len() > BARS + 1 { BARS } else { shares.len() });
    let (mut bars, mut level) = (vec![], 0.0);
    for Share { variable, amount, is_clock, .. } in named {
        let name = if *is_clock { "cycles and trends" } else { variable };
        let ends = [0.0, amount.value, amount.low, amount.high].map(|it| level + it);
        bars.push((name.to_owned(), ends, amount.to_string()));
        level = ends[1];
    }
    let others = (!rest.is_empty()).then(|| (format!("{} others", rest.len()), level));
    for (name, from) in others.into_iter().chain([("All together".to_owned(), 0.0)]) {
        bars.push((name, [from, *change, *change, *change], number(change - from)));
    }
    let all = || bars.iter().flat_map(|it| it.1);
    let span = all().fold(0.0, f64::min)..all().fold(0.0, f64::max);
    let bar = |(name, ends, amount): &(String, _, String)| Bar {
        name: name.clone(),
        svg: charts::bar(span.clone(), *ends),
        amount: amount.clone(),
    };
    bars.iter().map(bar).collect()
}

/// Its courses over time.
pub fn plots(answered @ Answered { question, details, .. }: &Answered) -> Vec<Plot> {
    let timing = answered.timing();
    match (question, details) {
        (Question::Impact(action), Details::Impact(Impact { course, earlier, .. })) => {
            let (before, values): (Vec<f64>, Vec<f64>) = earlier.iter().copied().unzip();
            let measured = [values, course.measured.clone()].concat();
            vec![continued(
                &action.turn.variable,
                [&before, &course.time],
                &measured,
                &course.without,
                timing,
            )]
        }
        (Question::Target(goal), Details::Target(Target { time, course, .. })) => {
            let unit = suiting(time, timing);
            let axis = format!("{} after it is set", unit.plural());
            vec![charts::towards(
                goal.variable.clone(),
                &unit.count(time),
                axis,
                course,
                goal.value,
            )]
        }
        (_, Details::Plan(Planned { time, past, courses, .. })) => {
            let plot = |PlannedCourse { name, outlook, measured, .. }: &PlannedCourse| {
                let measured = Vec::from_iter(measured.iter().map(|it| it.unwrap_or(f64::NAN)));
                continued(name, [past, time], &measured, outlook, timing)
            };
            courses.iter().map(plot).collect()
        }
        _ => vec![],
    }
}

/// What was `measured` from the first of the times `before`, and a `band` at those `after`.
fn continued(
    name: &str,
    [before, after]: [&[f64]; 2],
    measured: &[f64],
    band: &Band,
    timing: Timing,
) -> Plot {
    let (start, time) = (after.first().copied().unwrap_or_default(), [before, after].concat());
    let unit = suiting(&time, timing);
    let xs = Vec::from_iter(time.iter().map(|time| (time - start) / unit.length));
    let mut late = band.clone();
    for line in [&mut late.values, &mut late.low, &mut late.high] {
        line.splice(0..0, before.iter().map(|_| f64::NAN));
    }
    charts::free_run(
        name.to_owned(),
        &xs,
        format!("{} from {}", unit.plural(), moment(start, timing.clock)),
        &late,
        measured,
    )
}

/// The unit in which all of `times` are a few dozen at most.
fn suiting(times: &[f64], timing: Timing) -> TimeUnit {
    let span = times.last().zip(times.first()).map_or(1.0, |(last, first)| last - first);
    TimeUnit::suiting(span / 30.0, timing)
}
