//! From a fit to a law in the recording's own names and units.

use nalgebra::{DMatrix, DVector};

use super::fit::{Fit, Problem};
use super::hypothesis::Ranking;
use super::term::Term;
use crate::{Curve, Influence, Law, Model, Summand};

/// The best law of `ranking`, with each input's evidence.
pub fn law(problem: &Problem, ranking: &Ranking) -> Law {
    let best = ranking.best();
    let report = Report::new(problem, problem.fit(best.hypothesis.clone()));
    let influence = |input| {
        let chosen = best.hypothesis.parents().contains(input);
        let response = chosen.then(|| report.curve(input, |_| true, report.constant));
        Influence {
            cause: report.name(input),
            bits: ranking.evidence(input) - problem.fine(input),
            response,
        }
    };
    let terms = report.terms().map(|(term, weights)| report.summand(term, weights)).collect();
    Law {
        effect: problem.samples.channels[problem.target].name.clone(),
        influences: (0..problem.dictionary.inputs.len())
            .filter(|&j| problem.allows(j))
            .map(influence)
            .collect(),
        explained: report.explained,
        model: Model::Sum { constant: report.scale * report.constant, terms },
    }
}

struct Report<'a> {
    problem: &'a Problem<'a>,
    fit: Fit,
    /// The recording's units in one unit of the rate.
    scale: f64,
    constant: f64,
    explained: f64,
}

impl<'a> Report<'a> {
    fn new(problem: &'a Problem, fit: Fit) -> Self {
        let (lens, steps) = (problem.design.lens(fit.hypothesis.frame), &problem.design.steps);
        let rates = problem.rates(&fit.hypothesis.terms) * &fit.posterior.weights;
        let mut residuals = vec![0.0; steps.len()];
        lens.integrator.apply(rates.as_slice(), &mut residuals);
        residuals.iter_mut().zip(&problem.changes).for_each(|(r, y)| *r = y - *r);
        let constant = lens.whiten(&mut residuals.clone());
        residuals.iter_mut().zip(steps.durations()).for_each(|(r, h)| *r -= constant * h);
        let explained = steps.explained(&problem.changes, &residuals);
        Self {
            problem,
            fit,
            scale: problem.samples.rate_scale(problem.target),
            constant,
            explained,
        }
    }

    fn name(&self, input: usize) -> Option<String> {
        self.problem.dictionary.inputs[input].name.clone()
    }

    fn terms(&self) -> impl Iterator<Item = (Term, &[f64])> {
        let terms = &self.fit.hypothesis.terms;
        let weights = self
            .problem
            .columns(terms)
            .into_iter()
            .map(|columns| &self.fit.posterior.weights.as_slice()[columns]);
        terms.iter().copied().zip(weights)
    }

    /// `offset` plus the `wanted` terms, across the range of `input` with the others at their means.
    fn curve(&self, input: usize, wanted: impl Fn(Term) -> bool, offset: f64) -> Curve {
        let dictionary = self.problem.dictionary;
        let (unit, span) = (dictionary.inputs[input].unit, dictionary.inputs[input].span);
        let (low, high) = (span.restore(-1.0), span.restore(1.0));
        let frequency = |term: &Term| match *term {
            Term::Wave(j, frequency) if j == input => frequency as usize,
            _ => 0,
        };
        let count = (4 * self.fit.hypothesis.terms.iter().map(frequency).max().unwrap_or(0))
            .max(Curve::POINTS);
        let mut points = DMatrix::zeros(count, dictionary.inputs.len());
        points.set_column(input, &DVector::from_iterator(count, Curve::grid(low, high, count)));
        let mut rates = DVector::repeat(count, offset);
        for (term, weights) in self.terms().filter(|&(term, _)| wanted(term)) {
            rates += dictionary.features(&[term], &points) * DVector::from_column_slice(weights);
        }
        Curve {
            from: unit.restore(low),
            to: unit.restore(high),
            values: (rates * self.scale).data.into(),
        }
    }

    fn summand(&self, term: Term, weights: &[f64]) -> Summand {
        let inputs = &self.problem.dictionary.inputs;
        let monomial = |factors: &[usize]| Summand::Monomial {
            weight: factors.iter().fold(self.scale * weights[0], |w, &j| w / inputs[j].unit.scale),
            inputs: factors.iter().map(|&j| self.name(j)).collect(),
            centres: factors.iter().map(|&j| inputs[j].unit.origin).collect(),
        };
        match term {
            Term::Linear(j) => monomial(&[j]),
            Term::Product(j, k) => monomial(&[j, k]),
            Term::Cubic(j, k) => monomial(&[j, j, k]),
            Term::Wave(j, frequency) => Summand::Wave {
                input: self.name(j),
                amplitude: self.scale * weights[0].hypot(weights[1]),
                frequency: frequency / (inputs[j].unit.scale * inputs[j].span.scale),
                centre: inputs[j].unit.restore(inputs[j].span.origin),
                phase: weights[1].atan2(weights[0]),
            },
            Term::Smooth(j, _) => Summand::Smooth {
                input: self.name(j),
                curve: self.curve(j, |other| other == term, 0.0),
            },
        }
    }
}
