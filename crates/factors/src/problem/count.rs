//! How many factors the columns show.
//!
//! Directions are taken one by one, each that in which most variance is left by a bent function of those
//! before it. What is left after the last factor is far smaller, and is either a bend that the function
//! missed or a sensor's noise. Unlike a factor, a bend is mostly explained already, and noise either has no
//! memory and ignores the labels, or is a floor of many directions alike.

use nalgebra::{DMatrix, DVector};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use rand_distr::{Distribution, Normal};

use super::whitening::principal_axes;
use crate::verdict::noise;

const ROWS: usize = 2048;
/// The most principal components that are looked at.
const COMPONENTS: usize = 48;
/// The random units of the bent function.
const UNITS: usize = 96;
/// How many times less variance a direction has than the one before, if that was the last factor.
const CLIFF: f64 = 3.0;
/// The least share of a factor's direction that is new, and follows the past or the labels.
const LEAST_SIGNAL: f64 = 0.03;
/// So many more directions, with at least half the variance, make a floor.
const FLOOR: usize = 4;
/// Less variance than this is rounding.
const ROUNDING: f64 = 1e-6;

/// What a direction adds to those before it.
struct Step {
    variance: f64,
    signal: f64,
}

/// That of standardised `cells`, from the windows that end at `rows`. With no end up to `most`, it is
/// one more, or the number of `columns`.
pub fn factors(
    cells: &[f32],
    columns: usize,
    rows: &[usize],
    label_of_row: &[u32],
    most: usize,
) -> usize {
    let rows = Vec::from_iter(rows.iter().copied().step_by(rows.len().div_ceil(ROWS)));
    let labels = Vec::from_iter(rows.iter().map(|&row| label_of_row[row] as usize));
    let [present, past] = [0, 1].map(|lag| {
        DMatrix::from_fn(rows.len(), columns, |r, c| {
            f64::from(cells[(rows[r] - lag) * columns + c])
        })
    });
    let (axes, _) = principal_axes(&present, columns.min(COMPONENTS));
    let steps = steps(&(present * &axes), &(past * &axes), &labels, most + 1);
    let fall = |k: usize| steps[k - 1].variance / steps[k].variance;
    let is_floor =
        |k: usize| steps.get(k + FLOOR).is_some_and(|far| steps[k].variance < 2.0 * far.variance);
    let is_end = |&k: &usize| {
        fall(k) > CLIFF
            && (steps[k].signal < LEAST_SIGNAL || is_floor(k) && fall(k) > CLIFF * CLIFF)
    };
    (1..steps.len())
        .filter(is_end)
        .max_by(|&a, &b| fall(a).total_cmp(&fall(b)))
        .unwrap_or(columns.min(most + 1))
}

fn steps(present: &DMatrix<f64>, past: &DMatrix<f64>, labels: &[usize], most: usize) -> Vec<Step> {
    let (rows, mut rng) = (present.nrows(), ChaCha8Rng::seed_from_u64(0));
    let (mut taken, mut steps) = (DMatrix::from_element(rows, 1, 1.0), vec![]);
    let past = past.clone().insert_column(0, 1.0);
    for k in 0..present.ncols().min(most) {
        let units = if k == 0 { 0 } else { UNITS.min(rows / 8) };
        let weight = |input: usize, _| {
            let spread = if input == 0 { 0.8 } else { 0.8 / (k as f64).sqrt() };
            Normal::new(0.0, spread).expect("it is finite").sample(&mut rng)
        };
        let mut features = taken.clone().insert_columns(k + 1, units, 0.0);
        features
            .columns_mut(k + 1, units)
            .copy_from(&(&taken * DMatrix::from_fn(k + 1, units, weight)).map(libm::tanh));
        let (left, scale) = unexplained(&features, present);
        let (axis, variances) = principal_axes(&left, 1);
        let variance = scale * variances[0];
        let (left, (straight, _)) = (left * &axis, unexplained(&taken, &(present * &axis)));
        if variance.min(straight.variance()) < ROUNDING {
            steps.push(Step { variance: f64::EPSILON, signal: 0.0 });
            break;
        }
        let (unforeseen, scale) = unexplained(&past, &left);
        let memory = 1.0 - scale * unforeseen.variance() / left.variance();
        let structure = memory.max(noise::explained(&left, labels)[0]);
        steps.push(Step { variance, signal: structure * variance / straight.variance() });
        taken.extend([DVector::from(straight.column(0) / straight.variance().sqrt())]);
    }
    steps
}

/// What least squares on `inputs` leaves of `targets`, and the factor by which its variance is too small.
fn unexplained(inputs: &DMatrix<f64>, targets: &DMatrix<f64>) -> (DMatrix<f64>, f64) {
    let (rows, count) = inputs.shape();
    let transposed = inputs.transpose();
    let gram = &transposed * inputs + DMatrix::identity(count, count) * 1e-4;
    let weights = gram.cholesky().map(|it| it.solve(&(transposed * targets)));
    let left = weights.map_or_else(|| targets.clone(), |weights| targets - inputs * weights);
    (left, rows as f64 / rows.saturating_sub(count).max(1) as f64)
}
