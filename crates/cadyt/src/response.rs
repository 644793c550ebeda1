//! What each cause does in a fitted law, whichever score fitted it.

use causeway_core::digits::rounded;
use nalgebra::DVector;

use crate::curve::grid;
use crate::samples::Samples;
use crate::{Curve, Response, Trend};

/// About how many recorded states are probed.
const STATES: usize = 400;
/// The half-width of a normal distribution's middle 90%.
const NINETY: f64 = 1.645;

/// A number for each of some states, in the recording's units.
pub type Field<'a> = &'a dyn Fn(&[Vec<f64>]) -> Vec<f64>;

/// The response to each of `causes`: a place in a state, and the points that its curve needs.
pub fn responses(
    samples: &Samples,
    causes: &[(usize, usize)],
    rate: Field,
    deviation: Field,
) -> Vec<Response> {
    let rows = (0..samples.time.len()).step_by(samples.time.len().div_ceil(STATES));
    let states: Vec<Vec<f64>> = rows.map(|row| samples.state(row)).collect();
    let extents = samples.extents();
    let means: Vec<f64> = extents.iter().map(|extent| extent.mean).collect();
    let rates = DVector::from_vec(rate(&states));
    let change = |j: usize, moved: &dyn Fn(f64) -> f64| {
        let states: Vec<_> = states.iter().map(|state| with(state, j, moved(state[j]))).collect();
        DVector::from_vec(rate(&states)) - &rates
    };
    let sizes: Vec<f64> =
        causes.iter().map(|&(j, _)| change(j, &|_| means[j]).variance().sqrt()).collect();
    let total = sizes.iter().sum::<f64>().max(f64::MIN_POSITIVE);
    let response = |(&(j, count), size): (&(usize, usize), &f64)| {
        let (from, to) = (extents[j].low, extents[j].high);
        let slopes = change(j, &|x| x + 1e-3 * (to - from));
        let line: Vec<_> = grid(from, to, count).map(|x| with(&means, j, x)).collect();
        Response {
            share: size / total,
            trend: match slopes.sum() / slopes.lp_norm(1) {
                0.8.. => Trend::Rises,
                ..=-0.8 => Trend::Falls,
                _ => Trend::Varies,
            },
            curve: Curve {
                from,
                to,
                values: rate(&line).into_iter().map(|y| rounded(y, 6)).collect(),
            },
            margins: deviation(&line).into_iter().map(|sd| rounded(NINETY * sd, 2)).collect(),
        }
    };
    causes.iter().zip(&sizes).map(response).collect()
}

fn with(state: &[f64], place: usize, value: f64) -> Vec<f64> {
    let mut state = state.to_vec();
    state[place] = value;
    state
}
