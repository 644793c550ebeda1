//! The variables that an action left alone, and that may tell what would have been without it.

use causeway_core::{Series, Variable};
use causeway_law::LeastSquares;
use causeway_law::stats::{mean, present, quantile, sorted};
use nalgebra::{DMatrix, DVector};

use super::account::Account;
use super::continuation::changes;
use super::grounds::{Doubts, is_sure};
use super::question::place;
use super::{Action, Grounds, Touch, Touched};

/// The own values from which a variable's next is foretold, to see whether it jumps.
const LAGS: usize = 8;
/// The rows after an action over which its surprises are summed.
const SPANS: [usize; 3] = [1, 4, 16];
/// A jump is so many times the usual sum, and greater than this share of all sums before.
const JUMP: (f64, f64) = (4.0, 0.995);

/// The rows after an action in which a cause is set against its own causes, and the widths of its
/// interval by which it must be off there.
const SOON: usize = 48;
const DEPARTED: f64 = 1.2;
/// The longest hole in a control after the action: so many rows, or one part in so many of them all.
const HOLE: (usize, usize) = (2, 20);

/// A recording's other variables, as an action leaves them.
pub struct Controls<'a> {
    /// The places of those that it is not known to have touched.
    pub places: Vec<usize>,
    pub touched: Vec<Touched>,
    /// The controls that it touched too if some arrows in doubt are real, and those arrows.
    pub doubted: Vec<(usize, Touched)>,
    pub doubts: Doubts<'a>,
}

impl<'a> Controls<'a> {
    /// Of `action`, which began in `row`.
    pub fn new(action: &Action, grounds: &Grounds<'a>, series: &Series, row: usize) -> Self {
        let (own, parts) = (&*action.turn.variable, grounds.parts(&action.turn.variable));
        let upstream = grounds.upstream_by(own, is_sure);
        let is_left = |name: &str| action.untouched.iter().any(|it| it == name);
        let direct = |it: &Variable| match &*it.name {
            name if action.also.iter().any(|it| it == name) => Some(Touch::Named),
            name if is_left(name) => None,
            name if parts.contains(&name) => Some(Touch::Part),
            name => {
                // An action may reach the variable through a cause, and too gently for a jump.
                let is_moved =
                    || upstream.contains(&name) && departs(grounds, series, name, row, &upstream);
                (jumps(it, row) || is_moved()).then_some(Touch::Jumped)
            }
        };
        let others = || series.variables.iter().enumerate().filter(|it| it.1.name != own);
        let direct = Vec::from_iter(others().map(|(_, it)| (&*it.name, direct(it))));
        let is_source =
            |name: &&str| *name == own || direct.iter().any(|it| it.0 == *name && it.1.is_some());
        let source = |name: &str, chosen| {
            let upstream = grounds.upstream_by(name, chosen);
            upstream
                .into_iter()
                .skip(1)
                .find(is_source)
                .filter(|_| !is_left(name))
                .map(|it| Touch::Follows(it.to_owned()))
        };
        let asked = series
            .variables
            .iter()
            .find(|it| it.name == own)
            .map_or(&[][..], |it| &it.values[row..]);
        let is_whole = |it: &Variable| {
            let beside = Vec::from_iter(
                it.values[row..]
                    .iter()
                    .zip(asked)
                    .filter(|it| !it.1.is_nan())
                    .map(|it| it.0.is_nan()),
            );
            let holes = beside.chunk_by(|a, b| a == b).filter(|it| it[0]).map(<[_]>::len);
            2 * holes.clone().sum::<usize>() < beside.len()
                && holes.max().unwrap_or(0) <= HOLE.0.max(beside.len() / HOLE.1)
        };

        let (mut places, mut touched, mut doubted) = (vec![], vec![], vec![]);
        for ((j, variable), (name, how)) in others().zip(&direct) {
            let told = |how| Touched { variable: variable.name.clone(), how };
            match (how.clone(), source(name, is_sure)) {
                (None | Some(Touch::Jumped), Some(how)) | (Some(how), _) => touched.push(told(how)),
                (None, None) if is_whole(variable) => {
                    places.push(j);
                    doubted.extend(source(name, |_| true).map(|how| (j, told(how))));
                }
                (None, None) => {}
            }
        }
        let is_touched = |name: &str| name == own || touched.iter().any(|it| it.variable == name);
        let is_doubted = |name: &str| doubted.iter().any(|it| it.1.variable == name);
        let doubts = Doubts::among(
            grounds.arrows().filter(|it| is_touched(&it.cause) && is_doubted(&it.effect)),
        );
        Self { places, touched, doubted, doubts }
    }
}

/// Whether the variable `name`, which is among those `upstream` of another, leaves what its own
/// causes foretell in the rows from `row` on.
fn departs(grounds: &Grounds, series: &Series, name: &str, row: usize, upstream: &[&str]) -> bool {
    let causes = grounds.causes(name).into_iter().filter(|it| *it != upstream[0]);
    let causes = Vec::from_iter(causes.flat_map(|it| place(series, it)));
    let account = || {
        let soon = series.select(|it| it < row + SOON).filter(|_| !causes.is_empty())?;
        let variable = place(series, name)
            .ok()
            .filter(|&j| present(&soon.variables[j].values[row..]).next().is_some())?;
        Account::new(&soon, variable, &causes, row).ok()?.effect()
    };
    account().is_some_and(|it| it.value.abs() > DEPARTED * (it.high - it.low))
}

/// Whether `variable` surprises its own past from `row` on, as it all but never did before.
fn jumps(variable: &Variable, row: usize) -> bool {
    let end = variable.values.len().min(row + SPANS[SPANS.len() - 1]);
    if !changes(variable, row) {
        return changes(variable, end) && present(&variable.values[..row]).next().is_some();
    }
    let is_positive = present(&variable.values[..end]).all(|it| it > 0.0);
    let scaled = variable.values[..end].iter().map(|&it| if is_positive { it.ln() } else { it });
    let centre = mean(scaled.clone());
    let held = scaled.scan(0.0, |last, it| {
        *last = if it.is_nan() { *last } else { it - centre };
        Some(*last)
    });
    let (values, lags) = (Vec::from_iter(held), LAGS.min(row / 10));
    let past =
        DMatrix::from_fn(end - lags, lags + 1, |i, k| if k == lags { 1.0 } else { values[i + k] });
    let next = DVector::from_column_slice(&values[lags..]);
    let (before, known) = (row - lags, past.rows(0, row - lags).into_owned());
    let errors =
        &next - past * LeastSquares::new(&known).weights(&next.rows(0, before).into_owned());
    let (earlier, later) = errors.as_slice().split_at(before);
    SPANS.into_iter().filter(|&span| span <= later.len() && 4 * span <= before).any(|span| {
        let usual = sorted(earlier.windows(span).map(|it| it.iter().sum::<f64>().abs()));
        let bar =
            (JUMP.0 * mean(usual.iter().map(|it| it * it)).sqrt()).max(quantile(&usual, JUMP.1));
        later[..span].iter().sum::<f64>().abs() > bar.max(1e-9 * next.amax())
    })
}
