//! The first few rows in which a law fails as it otherwise never does. One row may be enough.
//!
//! A single error is judged by the heaviest Student's t that the usual errors allow. In a run of
//! rows each error is clipped, so that their mean is about Gaussian, and is set against the mean
//! of the rows just before, so that a slow misfit counts for nothing.

use std::ops::Range;

use causeway_law::stats::mean;
use causeway_law::term::{Shape, Term};
use causeway_law::{Law, LeastSquares};
use statrs::distribution::{Continuous, ContinuousCDF, StudentsT};

use super::breaks::{Break, MOST, REPORTED, Target};
use crate::studies::Equations;
use crate::studies::least_squares::{Fit, robust};
use crate::studies::regression::Regression;

/// The rows of the runs that are tried, and how many times as many before them they are set against.
const RUNS: [usize; 2] = [6, 20];
const BEFORE: usize = 4;
/// The usual errors at which one is clipped, and from which one belongs to a burst beside it.
const CLIPPED: f64 = 3.0;
const BESIDE: f64 = 2.0;
/// The degrees of freedom on offer, and the nats by which the heaviest may fit worse than the best.
const FREEDOMS: [f64; 8] = [2.0, 3.0, 4.0, 6.0, 10.0, 16.0, 30.0, 60.0];
const ALLOWED: f64 = 1.0;
/// A burst is so many times as large as any usual one.
const RECORD: f64 = 1.3;
/// The rows about the largest error that are not usual, where no period is known to be.
const AROUND: usize = 24;
/// The bits that name one of the three tests, and allow for the tails being a little heavier than they seem.
const SPARE: f64 = 2.5;
/// The fewest usual errors.
const FEWEST: usize = 20;

/// That of `law` after the `normal` rows, if it costs so many bits of `naming` to point the law out.
pub fn first(equations: &Equations, law: &Law, normal: usize, naming: f64) -> Option<Break> {
    let (rows, errors) = errors(equations, law, normal)?;
    let open = rows.partition_point(|&row| row < normal);
    let clip = CLIPPED
        * 1.25
        * mean(errors[..if open > 0 { open } else { rows.len() }].iter().map(|it| it.abs()));
    let mut sums = vec![0.0];
    errors.iter().for_each(|it| sums.push(sums[sums.len() - 1] + it.clamp(-clip, clip)));
    let contrasts = |run: usize| {
        let contrast = |i: usize| {
            let start = i.checked_sub(BEFORE * run)?;
            Some(sums.get(i + run)? - sums[i] - (sums[i] - sums[start]) / BEFORE as f64)
        };
        Vec::from_iter((0..errors.len()).map(|i| contrast(i).unwrap_or(f64::NAN)))
    };
    let tests = naming + ((errors.len() - open) as f64).log2() + SPARE;
    let single = outlying(&errors, open, 1, tests);
    let runs = RUNS.into_iter().filter_map(|run| outlying(&contrasts(run), open, run, tests));
    let all = Vec::from_iter(single.into_iter().chain(runs));
    let found = all.iter().map(|it| it.0.clone()).min_by_key(|it| it.end)?;
    let bits = all.iter().filter(|it| it.0.start < found.end).map(|it| it.1).fold(0.0, f64::max);

    let is_beside = |i: &usize| errors[*i].abs() > BESIDE / CLIPPED * clip;
    let first = found.clone().find(is_beside).unwrap_or(found.start);
    let earliest = first - (open..first).rev().take_while(is_beside).count();
    let mut last = found.clone().rfind(is_beside).unwrap_or(found.end - 1);
    while let Some(next) = (last + 1..errors.len().min(last + 3)).rfind(is_beside) {
        last = next;
    }
    let is_over = last + RUNS[0] < errors.len();
    Some(Break {
        variable: law.effect,
        target: Target::Burst(is_over.then(|| rows[last])),
        row: rows[first],
        rows: [earliest.min(found.start), if found.len() > 1 { found.end - 1 } else { first }]
            .map(|i| rows[i]),
        bits,
    })
}

/// The rows in which `law` can be judged, and its errors there under the weights of the `normal` ones,
/// or else of all. A trend or a cycle would not hold beyond those, so what the clock can still
/// explain is taken out.
fn errors(equations: &Equations, law: &Law, normal: usize) -> Option<(Vec<usize>, Vec<f64>)> {
    let mut law = law.clone();
    law.retain(|term| normal == 0 || !matches!(term.shape, Shape::Trend(_)));
    let mut all = Regression::new(&equations.table, &law).filter(|_| law.events.is_none())?;
    let known = all.rows.partition_point(|&row| normal == 0 || row < normal);
    let Regression { columns, target, .. } = robust(all.select(&Vec::from_iter(0..known)))?;
    let usual = Fit::new(&columns, &target)?;
    let mut errors = &all.target - &all.columns * &usual.weights;
    // Where a cause was not measured, the law cannot be blamed.
    let is_blind = |row: usize| {
        law.readings().any(|it| {
            let read = row.saturating_sub(it.lags.last.min(it.lags.first + 2))
                ..=row.saturating_sub(it.lags.first);
            equations.table.channels[it.variable].values[read].iter().any(|it| it.is_nan())
        })
    };
    equations.add_clock(&mut all);
    let clock = all.columns.select_columns(&all.those(|it| it.is_some_and(Term::is_clock)));
    let clip = CLIPPED * usual.variance().sqrt();
    errors -= &clock * LeastSquares::new(&clock).weights(&errors.map(|it| it.clamp(-clip, clip)));
    Some(all.rows.iter().copied().zip(errors.iter().copied()).filter(|it| !is_blind(it.0)).unzip())
}

/// The first `run` of rows from `open` on whose value is far out, and the bits that the farthest is
/// worth after all the `tests`. The values before `open` are the usual ones, if there are any.
fn outlying(values: &[f64], open: usize, run: usize, tests: f64) -> Option<(Range<usize>, f64)> {
    let size = |i: &usize| if values[*i].is_nan() { 0.0 } else { values[*i].abs() };
    let peak = (open..values.len()).max_by(|a, b| size(a).total_cmp(&size(b)))?;
    let is_usual = |i: &usize| match open {
        0 => i.abs_diff(peak) > AROUND + BEFORE * run,
        _ => i + run <= open,
    };
    let usual = Vec::from_iter(
        (0..values.len()).filter(is_usual).map(|i| values[i]).filter(|it| !it.is_nan()),
    );
    (usual.len() >= FEWEST.max(BEFORE * run)).then_some(())?;
    let record = RECORD * usual.iter().fold(0.0, |most: f64, it| most.max(it.abs()));
    (size(&peak) > record).then_some(())?;
    let spread = mean(usual.iter().map(|it| it * it)).sqrt();
    let tails = match run {
        1 => heaviest(&usual, spread)?,
        _ => StudentsT::new(0.0, spread, 1.5 * usual.len() as f64 / run as f64).ok()?,
    };
    let bits = |i: &usize| (-(2.0 * tails.sf(size(i))).log2() - tests).min(MOST);
    let first = (open..=peak).find(|i| size(i) > record && bits(i) > REPORTED)?;
    Some((first..first + run, bits(&peak)))
}

/// The heaviest tails that fit `values` about as well as any. Their root mean square is `spread`.
fn heaviest(values: &[f64], spread: f64) -> Option<StudentsT> {
    let fitted = |freedom: f64| {
        let weighed = |square: f64| {
            mean(
                values
                    .iter()
                    .map(|x| (freedom + 1.0) * square * x * x / (freedom * square + x * x)),
            )
        };
        let square = (0..12).fold(spread * spread, |square, _| weighed(square));
        // Errors that are mostly nought would leave no scale at all.
        let tails = StudentsT::new(0.0, square.sqrt().max(spread / 2.0), freedom).ok()?;
        Some((values.iter().map(|&x| tails.ln_pdf(x)).sum::<f64>(), tails))
    };
    let all = Vec::from_iter(FREEDOMS.into_iter().filter_map(fitted));
    let best = all.iter().map(|it| it.0).fold(f64::MIN, f64::max);
    all.into_iter().find(|it| it.0 > best - ALLOWED).map(|it| it.1)
}
