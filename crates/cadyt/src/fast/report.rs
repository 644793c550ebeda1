//! From a fit to a law in the recording's own names and units.

use nalgebra::{DMatrix, DVector};

use super::fit::{Fit, Problem};
use super::search::Scored;
use super::term::Term;
use crate::samples::Samples;
use crate::{Curve, Influence, Law, Model, Summand};

/// The shortest of `laws`, with each input's evidence from all of them.
pub fn law(samples: &Samples, problem: &Problem, laws: &[Scored]) -> Law {
    let best = shortest(laws, |_| true).expect("the empty law is always scored");
    let report = Report::new(samples, problem, problem.fit(best.hypothesis.clone()));
    let influence = |input| {
        let [without, with] = [false, true].map(|has| {
            shortest(laws, |law| law.hypothesis.parents().contains(input) == has)
                .map_or(best.bits, |law| law.bits)
        });
        let chosen = best.hypothesis.parents().contains(input);
        let response = chosen.then(|| report.curve(input, |_| true, report.constant));
        Influence { cause: report.name(input), bits: without - with, response }
    };
    let terms = report.terms().map(|(term, weights)| report.summand(term, weights)).collect();
    Law {
        effect: samples.channels[problem.target].name.clone(),
        influences: (0..problem.dictionary.inputs.len()).map(influence).collect(),
        explained: report.explained,
        model: Model::Sum { constant: report.scale * report.constant, terms },
    }
}

pub fn shortest(laws: &[Scored], wanted: impl Fn(&Scored) -> bool) -> Option<&Scored> {
    laws.iter().filter(|law| wanted(law)).min_by(|a, b| a.bits.total_cmp(&b.bits))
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
    fn new(samples: &Samples, problem: &'a Problem, fit: Fit) -> Self {
        let (lens, steps) = (problem.design.lens(fit.hypothesis.frame), &problem.design.steps);
        let rates = problem.rates(&fit.hypothesis.terms) * &fit.posterior.weights;
        let mut residuals = vec![0.0; steps.len()];
        lens.integrator.apply(rates.as_slice(), &mut residuals);
        residuals.iter_mut().zip(&problem.changes).for_each(|(r, y)| *r = y - *r);
        let constant = lens.whiten(&mut residuals.clone());
        residuals.iter_mut().zip(steps.durations()).for_each(|(r, h)| *r -= constant * h);
        let explained = steps.explained(&problem.changes, &residuals);
        Self { problem, fit, scale: samples.rate_scale(problem.target), constant, explained }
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
        let mut values = DMatrix::zeros(Curve::POINTS, dictionary.inputs.len());
        values.set_column(input, &DVector::from_iterator(Curve::POINTS, Curve::grid(low, high)));
        let points = dictionary.at(values);
        let mut rates = DVector::repeat(Curve::POINTS, offset);
        for (term, weights) in self.terms().filter(|&(term, _)| wanted(term)) {
            rates += dictionary.features([term], &points) * DVector::from_column_slice(weights);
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
