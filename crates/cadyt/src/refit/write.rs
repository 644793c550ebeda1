//! From fitted terms to an equation in the recording's own names and units.

use std::f64::consts::{PI, TAU};

use causeway_core::SortFew;
use causeway_core::digits::rounded;
use nalgebra::DMatrix;

use super::axis::Axis;
use super::fit::Fit;
use super::term::{Freedom, Term};
use crate::samples::packed;
use crate::{Equation, Factor, Shape, Summand};

/// The law of `target`, whose rate has `unit` of the recording's in each of the fit's.
pub fn equation(fit: &Fit, target: usize, axes: &[Axis], unit: f64) -> Equation {
    let ranks = |law: &[Term]| packed(law.iter().map(|term| term.features().len()));
    let count = |law: &Vec<Term>| ranks(law).last().map_or(0, |columns| columns.end);
    let (law, first) = (&fit.laws[target], fit.laws[..target].iter().map(count).sum());
    let covariance =
        fit.covariance.view((first, first), (count(law), count(law))) / fit.tempering();
    let root = square_root(covariance) * unit;

    let mut written: Vec<_> = law.iter().zip(ranks(law)).collect();
    written.sort_few_by_key(|(term, _)| (term.factors.is_empty(), term.bits as u32, term.key()));
    let (terms, errors): (Vec<Summand>, Vec<DMatrix<f64>>) = (written.into_iter())
        .map(|(term, columns)| {
            let (summand, map) = summand(term, axes, unit);
            (summand, map.columns(0, columns.len()) * root.rows_range(columns))
        })
        .unzip();
    let doubt = |k: usize| {
        let errors = errors.iter().flat_map(|it| crate::matrix::column(it, k));
        errors.map(|&error| rounded(error, 7)).collect()
    };
    Equation { doubts: (0..root.ncols()).map(doubt).collect(), terms }
}

/// R, where `R·Rᵀ` is `covariance`, whose entries may be of very different sizes.
fn square_root(covariance: DMatrix<f64>) -> DMatrix<f64> {
    let deviations = DMatrix::from_diagonal(&covariance.diagonal().map(|it| it.abs().sqrt()));
    let rounding = DMatrix::from_diagonal(&covariance.diagonal()) * 1e-12;
    (covariance + rounding).cholesky().map_or(deviations, |factor| factor.unpack())
}

/// With the linear map from the coefficients of the term's features to those of the summand.
fn summand(term: &Term, axes: &[Axis], unit: f64) -> (Summand, DMatrix<f64>) {
    let lines = term.factors.iter().filter(|factor| factor.shape == Shape::Line);
    let size = lines.clone().fold(1.0, |size, it| size * it.scale / axes[it.input].unit.scale);
    let weight = unit * size * term.weight;
    if lines.count() == term.factors.len() {
        let (inputs, centres) = (term.factors.iter())
            .map(|factor| (axes[factor.input].name.clone(), axes[factor.input].centre))
            .unzip();
        return (Summand::Monomial { weight, inputs, centres }, DMatrix::repeat(1, 1, size));
    }
    if term.freedom == Freedom::PhaseAndScale {
        let (factor, axis) = (&term.factors[0], &axes[term.factors[0].input]);
        let frequency = factor.scale / axis.unit.scale;
        let shift = factor.scale * (axis.zero() - factor.origin);
        let phase = (factor.phase + shift + PI).rem_euclid(TAU) - PI;
        let (input, centre) = (axis.name.clone(), axis.centre);
        let map = [1.0, 0.0, 0.0, 0.0, 1.0, shift, 0.0, 0.0, frequency];
        let wave = Summand::Wave { input, amplitude: weight, frequency, centre, phase };
        return (wave, DMatrix::from_row_slice(3, 3, &map));
    }
    let factors = term.factors.iter().map(|factor| {
        let (axis, shape) = (&axes[factor.input], factor.shape);
        let scale = if shape == Shape::Line { 1.0 } else { axis.unit.scale / factor.scale };
        Factor { input: axis.name.clone().unwrap_or_default(), shape, scale }
    });
    (Summand::Product { weight, factors: factors.collect() }, DMatrix::identity(2, 2) * size)
}
