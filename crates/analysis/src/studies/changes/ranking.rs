//! The order of the broken laws, and the variables that merely follow them.

use std::collections::BTreeSet;

use nalgebra::{DMatrix, DVector};

use super::breaks::{Break, SURE, Target};
use super::scan::with_step;
use super::{Aspect, Change, Follower, sizes, wording};
use crate::studies::Equations;
use crate::studies::inflation::{Inflation, Scores};
use crate::studies::least_squares::Fit;

/// The standard errors by which a variable's mean or spread must shift for it to have moved.
const MOVED: f64 = 3.0;

/// The changes, the likeliest origin first, and their followers.
pub fn ranked(equations: &Equations, broken: Vec<Break>) -> (Vec<Change>, Vec<Follower>) {
    let (series, broken) = (equations.series, in_order(equations, broken));
    let reaches = Vec::from_iter(broken.iter().map(|it| downstream(equations, it.variable)));
    let upstream = |variable: usize, before: usize| {
        (0..before).find(|&k| reaches[k].contains(&variable)).map(|k| &broken[k])
    };
    let name = |variable: usize| equations.name(variable).to_owned();

    let change = |(rank, own): (usize, &Break)| {
        let run = series.runs.iter().find(|run| run.rows.contains(&own.row));
        let within = |row: usize| run.map_or(row, |it| row.clamp(it.rows.start, it.rows.end - 1));
        let [earliest, latest] = own.rows.map(|row| series.time[within(row)]);
        let mut change = Change {
            variable: name(own.variable),
            time: series.time[own.row],
            score: own.bits,
            earliest,
            latest,
            run: run.filter(|_| series.runs.len() > 1).map(|it| it.name.clone()),
            aspect: match own.target {
                Target::Level => Aspect::Level,
                Target::Memory => Aspect::Memory,
                Target::Cause(cause) => Aspect::Cause(name(cause)),
                Target::Noise => Aspect::Noise,
                Target::Drift => Aspect::Drift,
                Target::Burst(_) => Aspect::Brief,
                Target::Range => Aspect::Range,
                Target::Stall => Aspect::Stall,
                Target::Pace => Aspect::Pace,
            },
            size: Some(sizes::size(equations, own)),
            until: if let Target::Burst(last) = own.target {
                last.map(|row| series.time[row])
            } else {
                None
            },
            after: upstream(own.variable, rank).map(|it| name(it.variable)),
            sentence: String::new(),
        };
        change.sentence = wording::sentence(
            &change,
            series.variables[own.variable].values[own.row],
            series.clock,
        );
        change
    };
    let follower = |variable: usize| {
        broken.iter().all(|it| it.variable != variable).then_some(())?;
        let origin = upstream(variable, broken.len())?;
        has_moved(&series.variables[variable].values, origin.row)
            .then(|| Follower { variable: name(variable), origin: name(origin.variable) })
    };
    (
        broken.iter().enumerate().map(change).collect(),
        (0..series.variables.len()).filter_map(follower).collect(),
    )
}

/// Each in turn is the best supported of those that no other surely comes before, and of those that
/// are beyond doubt, and surely began about then, the one that moved furthest.
fn in_order(equations: &Equations, mut open: Vec<Break>) -> Vec<Break> {
    let next = || {
        let begun = open.iter().map(|it| it.rows[1]).min()?;
        let rating = |(k, it): (usize, &Break)| {
            let values = &equations.series.variables[it.variable].values;
            let is_timed = it.rows[1] <= begun + sizes::SOON;
            (
                k,
                it.bits.min(if is_timed { SURE } else { SURE - 1.0 }),
                sizes::prominence(it, values, begun),
            )
        };
        let rivals = open.iter().enumerate().filter(|it| it.1.rows[0] <= begun).map(rating);
        let best = rivals.min_by(|a, b| b.1.total_cmp(&a.1).then(b.2.total_cmp(&a.2)))?;
        Some(open.remove(best.0))
    };
    std::iter::from_fn(next).collect()
}

/// The variables that `origin` reaches by any path.
fn downstream(equations: &Equations, origin: usize) -> BTreeSet<usize> {
    let (mut reached, mut open) = (BTreeSet::new(), vec![origin]);
    while let Some(cause) = open.pop() {
        let driven = equations.laws.iter().filter(|it| it.causes().contains(&cause));
        open.extend(driven.map(|it| it.effect).filter(|&effect| reached.insert(effect)));
    }
    reached
}

/// Whether the mean or the spread of `values` differs from `row` on.
fn has_moved(values: &[f64], row: usize) -> bool {
    let present = |values: &[f64]| Vec::from_iter(values.iter().copied().filter(|it| !it.is_nan()));
    let (values, row) = (DVector::from_vec(present(values)), present(&values[..row]).len());
    let ones = DMatrix::repeat(values.len(), 1, 1.0);
    let columns = with_step(&ones, &ones, row);
    let is_shifted = |fit: &Fit| {
        let scores = Scores::new(fit, &columns, &[1], &fit.errors);
        let inflation = Inflation::greatest(scores.in_even_blocks()).factor();
        fit.weights[1].abs() > MOVED * (inflation * fit.variance() * fit.inverse[(1, 1)]).sqrt()
    };
    Fit::new(&columns, &values).is_some_and(|of_mean| {
        is_shifted(&of_mean)
            || Fit::new(&columns, &of_mean.errors.abs()).is_some_and(|it| is_shifted(&it))
    })
}
