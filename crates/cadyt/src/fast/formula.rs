//! From a fit to the simplest equation that says the same, in the recording's own units.
//!
//! The search multiplies *centred* inputs, so that offsets change no edge. People expect `x·z`, so
//! each product is multiplied out, the weights are fitted again, and every monomial that the data
//! do not need is struck out.

use std::collections::BTreeSet;
use std::f64::consts::{PI, TAU};
use std::ops::Range;

use causeway_core::SortFew;
use causeway_core::digits::rounded;
use nalgebra::{DMatrix, DVector};

use super::belief::Belief;
use super::fit::{Fit, Objective};
use super::frame::Frame;
use super::ridge::Regression;
use super::term::Term;
use crate::curve::{POINTS, grid};
use crate::samples::packed;
use crate::{Curve, Equation, Summand};

/// A monomial stays if its weight is this many standard deviations from zero.
const SIGNIFICANT: f64 = 3.0;
/// The prior of a monomial, which is no constraint at all.
const FLAT: f64 = 1e30;

/// The features of a law as it will be written: the monomials, the curves, and last a change of
/// frequency for each wave.
struct Basis<'a> {
    objective: &'a Objective<'a>,
    /// The inputs that each multiplies.
    monomials: Vec<Vec<usize>>,
    /// Each wave or smooth term, with its features.
    curves: Vec<(Term, Range<usize>)>,
}

pub fn equation(objective: &Objective, fit: &Fit) -> Equation {
    let monomials = multiplied_out(fit.hypothesis.terms.iter().map(|term| term.factors()));
    let curved = fit.hypothesis.without(|term| !term.factors().is_empty());
    let ranks = curved.terms.iter().map(|&term| objective.dictionary.rank(term));
    let mut columns = packed(std::iter::repeat_n(1, monomials.len()).chain(ranks));
    let curves =
        curved.terms.iter().copied().zip(columns[monomials.len()..].iter().cloned()).collect();
    let basis = Basis { objective, monomials, curves };

    let rates = [
        basis.monomial_rates(),
        objective.rates(&curved.terms).data.into(),
        objective.frequency_slopes(fit),
    ]
    .concat();
    let rows = objective.design.rows.len();
    let frequencies = columns[columns.len() - 1].end..rates.len() / rows;
    columns.push(frequencies.clone());
    let priors =
        [vec![FLAT; basis.monomials.len()], curved.priors, vec![objective.frequency_prior(fit)]]
            .concat();
    let rates = DMatrix::from_vec(rows, frequencies.end, rates);
    let solve = |frame: Frame| {
        let projection = objective.design.projection(frame);
        let mut changes = DVector::from_column_slice(&objective.changes);
        projection.whitener.apply(changes.as_mut_slice());
        Regression::new(&projection.apply_with_drift(&rates), &changes, 0.0)
            .solve(&columns, &priors)
    };
    let (posterior, other) = (solve(curved.frame), solve(curved.frame.with_exact_rule()));

    // The frequencies are tuned already, so they move only in the doubts.
    let mut doubt = Belief::new(posterior, fit.posterior.misfit / objective.weight());
    let mut best = doubt.clone();
    // A cruder rule has an error of its own, which no amount of data removes.
    doubt.allow_for(other.weights);
    frequencies.clone().for_each(|i| best.strike(i));
    let mut kept: Vec<usize> = (0..basis.monomials.len()).collect();
    while let Some(needless) = basis.needless(&kept, &best) {
        [&mut best, &mut doubt].into_iter().for_each(|belief| belief.strike(needless));
        kept.retain(|&i| i != needless);
    }
    basis.write(&kept, &best.mean, &doubt.root, frequencies.start)
}

/// Every monomial that these `products` of centred inputs hold, by degree, with the constant last.
pub fn multiplied_out(products: impl Iterator<Item = Vec<usize>>) -> Vec<Vec<usize>> {
    let divisors = |factors: Vec<usize>| {
        (0..1 << factors.len()).map(move |subset: usize| {
            (0..factors.len())
                .filter(|i| subset >> i & 1 == 1)
                .map(|i| factors[i])
                .collect::<Vec<_>>()
        })
    };
    let distinct: BTreeSet<Vec<usize>> = products.flat_map(divisors).chain([vec![]]).collect();
    let mut monomials = Vec::from_iter(distinct);
    monomials.sort_few_by_key(|factors| (factors.is_empty(), factors.len()));
    monomials
}

impl Basis<'_> {
    /// What input `j` is measured from in the equation.
    fn origin(&self, j: usize) -> f64 {
        self.objective.dictionary.inputs[j].unit.written_origin()
    }

    fn monomial_rates(&self) -> Vec<f64> {
        let (points, inputs) = (&self.objective.design.points, &self.objective.dictionary.inputs);
        let zeros: Vec<f64> =
            (0..inputs.len()).map(|j| inputs[j].unit.standardised(self.origin(j))).collect();
        let value = |factors: &[usize], row| {
            factors.iter().map(|&j| points[(row, j)] - zeros[j]).product::<f64>()
        };
        self.monomials
            .iter()
            .flat_map(|factors| (0..points.nrows()).map(move |row| value(factors, row)))
            .collect()
    }

    /// The least significant of the `kept` monomials, if it may go. Every parent keeps a term.
    fn needless(&self, kept: &[usize], belief: &Belief) -> Option<usize> {
        let is_spare = |&&i: &&usize| {
            let is_elsewhere = |j| {
                kept.iter().any(|&k| k != i && self.monomials[k].contains(j))
                    || self.curves.iter().any(|(term, _)| term.reads(*j))
            };
            self.monomials[i].iter().all(is_elsewhere)
        };
        let (significance, i) = kept
            .iter()
            .filter(is_spare)
            .map(|&i| (belief.significance(i), i))
            .min_by(|a, b| a.0.total_cmp(&b.0))?;
        (significance < SIGNIFICANT.powi(2)).then_some(i)
    }

    /// Each term comes with the linear map from the weights to its coefficients, which carries the
    /// doubts over too.
    fn write(
        &self,
        kept: &[usize],
        weights: &DVector<f64>,
        doubts: &DMatrix<f64>,
        mut frequency: usize,
    ) -> Equation {
        let scale = self.objective.samples.rate_scale(self.objective.target);
        let (weights, doubts) = (weights * scale, doubts * scale);
        let mut written: Vec<(Summand, DMatrix<f64>)> = vec![];
        let mut smoothed = BTreeSet::new();
        for (term, columns) in &self.curves {
            match *term {
                Term::Wave(j, tuned) => {
                    written.push(self.wave(j, tuned, [columns.start, frequency], &weights));
                    frequency += 1;
                }
                Term::Smooth(j, _) if smoothed.insert(j) => written.push(self.smooth(j, &weights)),
                _ => {}
            }
        }
        for &i in kept.iter().rev() {
            written.insert(
                if self.monomials[i].is_empty() { written.len() } else { 0 },
                self.monomial(i, &weights),
            );
        }
        let doubt = |error: nalgebra::DVectorView<f64>| {
            written
                .iter()
                .flat_map(|(_, map)| Vec::from((map * error).data))
                .map(|x| rounded(x, 5))
                .collect()
        };
        Equation {
            doubts: doubts.column_iter().map(doubt).collect(),
            terms: written.into_iter().map(|(term, _)| term).collect(),
        }
    }

    fn monomial(&self, i: usize, weights: &DVector<f64>) -> (Summand, DMatrix<f64>) {
        let (factors, inputs) = (&self.monomials[i], &self.objective.dictionary.inputs);
        let mut map = DMatrix::zeros(1, weights.len());
        map[i] = factors.iter().fold(1.0, |unit, &j| unit / inputs[j].unit.scale);
        let term = Summand::Monomial {
            weight: map[i] * weights[i],
            inputs: factors.iter().map(|&j| inputs[j].name.clone()).collect(),
            centres: factors.iter().map(|&j| self.origin(j)).collect(),
        };
        (term, map)
    }

    /// `a·sin ωu + b·cos ωu`, whose weights lie at `first`, and the change of whose ω at `change`.
    fn wave(
        &self,
        j: usize,
        tuned: f64,
        [first, change]: [usize; 2],
        weights: &DVector<f64>,
    ) -> (Summand, DMatrix<f64>) {
        let input = &self.objective.dictionary.inputs[j];
        let (middle, reach) =
            (input.unit.restore(input.span.origin), input.unit.scale * input.span.scale);
        let (amplitude, phase) =
            (weights[first].hypot(weights[first + 1]), weights[first + 1].atan2(weights[first]));
        let (centre, frequency) = (self.origin(j), tuned / reach);
        let (sin, cos) = phase.sin_cos();
        let mut map = DMatrix::zeros(3, weights.len());
        map.fixed_view_mut::<2, 2>(0, first).copy_from_slice(&[cos, -sin, sin, cos]);
        map[(1, change)] = amplitude * (centre - middle) / reach;
        map[(2, change)] = amplitude / reach;
        let phase = (phase + frequency * (centre - middle) + PI).rem_euclid(TAU) - PI;
        (Summand::Wave { input: input.name.clone(), amplitude, frequency, centre, phase }, map)
    }

    /// All the smooth terms of input `j`, as one curve.
    fn smooth(&self, j: usize, weights: &DVector<f64>) -> (Summand, DMatrix<f64>) {
        let dictionary = self.objective.dictionary;
        let parts = self.curves.iter().filter(|(term, _)| term.is_smooth() && term.reads(j));
        let rank = parts.clone().map(|(_, columns)| columns.len()).max().unwrap_or(1);
        let (input, count) = (&dictionary.inputs[j], (3 * rank + 1).min(POINTS));
        let [low, high] = [-1.0, 1.0].map(|end| input.span.restore(end));
        let mut points = DMatrix::zeros(count, dictionary.inputs.len());
        points.set_column(j, &DVector::from_iterator(count, grid(low, high, count)));
        let mut map = DMatrix::zeros(count, weights.len());
        for (term, columns) in parts {
            map.columns_range_mut(columns.clone())
                .copy_from(&dictionary.features(&[*term], &points));
        }
        let curve = Curve {
            from: input.unit.restore(low),
            to: input.unit.restore(high),
            values: (&map * weights).data.into(),
        };
        (Summand::Smooth { input: input.name.clone(), curve }, map)
    }
}
