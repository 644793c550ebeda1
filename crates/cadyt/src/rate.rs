//! An equation, ready to be evaluated.

use crate::curve::interpolate;
use crate::{Equation, Summand};

/// A function of a state, which is each variable's value and then the time. It is linear in its
/// coefficients, so a doubt is evaluated just as the mean is.
pub struct Rate<'a> {
    /// Each term, with the places of its inputs in a state.
    terms: Vec<(&'a Summand, Vec<usize>)>,
    pub mean: Vec<f64>,
    pub doubts: &'a [Vec<f64>],
}

impl<'a> Rate<'a> {
    /// `None` if the equation reads something that is not among `names`, or is malformed.
    pub fn new(equation: &'a Equation, names: &[&str]) -> Option<Self> {
        let place = |input: &Option<String>| match input {
            Some(input) => names.iter().position(|name| name == input),
            None => Some(names.len()),
        };
        let (mut terms, mut mean) = (vec![], vec![]);
        for term in &equation.terms {
            let (inputs, coefficients) = match term {
                Summand::Monomial { inputs, centres, .. } if inputs.len() != centres.len() => {
                    return None;
                }
                Summand::Monomial { weight, inputs, .. } => (&inputs[..], &[*weight][..]),
                Summand::Wave { input, amplitude, .. } => {
                    (std::slice::from_ref(input), &[*amplitude, 0.0, 0.0][..])
                }
                Summand::Smooth { curve, .. } if curve.values.len() < 4 => return None,
                Summand::Smooth { input, curve } => {
                    (std::slice::from_ref(input), &curve.values[..])
                }
            };
            terms.push((term, inputs.iter().map(place).collect::<Option<_>>()?));
            mean.extend(coefficients);
        }
        let doubts = &equation.doubts[..];
        doubts.iter().all(|doubt| doubt.len() == mean.len()).then_some(Self { terms, mean, doubts })
    }

    pub fn at(&self, state: &[f64], mut coefficients: &[f64]) -> f64 {
        let mut take =
            |count| coefficients.split_off(..count).expect("a coefficient for each feature");
        let value = |(term, places): &(&Summand, Vec<usize>)| match term {
            Summand::Monomial { centres, .. } => places
                .iter()
                .zip(centres)
                .fold(take(1)[0], |product, (&j, centre)| product * (state[j] - centre)),
            Summand::Wave { frequency, centre, phase, .. } => {
                let (w, offset) = (take(3), state[places[0]] - centre);
                let (sin, cos) = (frequency * offset + phase).sin_cos();
                w[0] * sin + (w[1] + w[2] * offset) * cos
            }
            Summand::Smooth { curve, .. } => interpolate(
                take(curve.values.len()),
                (state[places[0]] - curve.from) / (curve.to - curve.from),
            ),
        };
        self.terms.iter().map(value).sum()
    }

    /// The posterior's standard deviation at `state`.
    pub fn deviation(&self, state: &[f64]) -> f64 {
        self.doubts.iter().map(|doubt| self.at(state, doubt)).fold(0.0, f64::hypot)
    }

    pub fn reads(&self, place: usize) -> bool {
        self.terms.iter().any(|(_, places)| places.contains(&place))
    }
}
