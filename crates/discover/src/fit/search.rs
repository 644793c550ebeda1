//! The search for the shortest law of one form.
//!
//! The variable's own past and the clock are settled first. Then the best cause is added and every
//! term chosen again, while that saves bits.

use std::collections::BTreeMap;

use super::design::Design;
use super::gram::{Gram, Solution};
use super::model::{Model, Sketch};
use super::naming::Prices;
use super::term::{Shape, Source, Term, causes};
use crate::stats::tempered;

/// The most times that the noise is fitted again and the search repeated.
const ROUNDS: usize = 4;
/// A saving that is only rounding.
const NEGLIGIBLE: f64 = 1e-6;

/// What a law may read of the other channels, and what it must.
#[derive(Clone, Default)]
pub struct Brief {
    pub allowed: Vec<usize>,
    pub required: Vec<usize>,
    /// The causes that may also act within a row.
    pub instant: Vec<usize>,
    /// Sources that are in the law whether they pay or not.
    pub given: Vec<Source>,
    /// The bits by which a cause is cheaper to name, as the recording has many.
    pub discount: f64,
    /// Whether only the law and its bits are wanted, and no evidence.
    pub is_hasty: bool,
}

/// A law, with the support for each possible cause.
#[derive(Clone)]
pub struct Found {
    pub model: Model,
    /// The bits that name it.
    pub naming: f64,
    /// The shortest code without each cause, less the shortest with it.
    pub evidence: BTreeMap<usize, f64>,
    /// The causes that take each chosen one's place in the shortest law without it.
    pub rivals: BTreeMap<usize, Vec<usize>>,
}

impl Found {
    /// The whole code: the law's name, and the steps given the law.
    pub fn bits(&self) -> f64 {
        let lengths = &self.model.lengths;
        self.naming + lengths.iter().sum::<f64>() * tempered(lengths.len()) / lengths.len() as f64
    }
}

/// The shortest law that a descent from `start` reaches.
pub fn search(design: &Design, brief: &Brief, start: Sketch) -> Found {
    let mut sources = design.sources(&brief.allowed);
    sources.extend(brief.instant.iter().map(|&j| Source::Cause(j, Shape::SameTime)));
    sources.extend(brief.given.iter().filter(|it| !sources.contains(it)).collect::<Vec<_>>());
    let mut model = design.fit(start, None);
    for round in 1.. {
        let search = Search::new(design, brief, &sources, &model);
        let terms = search.improved(model.sketch.terms.clone(), None);
        let Challenged { terms, evidence, rivals } = match brief.is_hasty {
            true => Challenged { terms, ..Challenged::default() },
            false => search.challenged(terms),
        };
        let is_settled = terms == model.sketch.terms;
        let naming = search.naming(&terms, false) + model.sketch.tails.bits();
        let is_plain =
            model.sketch.noise.process == 1.0 && model.sketch.tails == Default::default();
        if !is_settled {
            model = design.fit(Sketch { terms, ..model.sketch }, Some(model.weights));
        }
        if is_settled
            || round == ROUNDS
            || brief.is_hasty
            || is_plain && model.sketch.tails == Default::default()
        {
            return Found { model, naming, evidence, rivals };
        }
    }
    unreachable!("the last round returns")
}

/// The terms of a [`Found`], with its evidence and rivals.
#[derive(Default)]
struct Challenged {
    terms: Vec<Term>,
    evidence: BTreeMap<usize, f64>,
    rivals: BTreeMap<usize, Vec<usize>>,
}

struct Search<'a> {
    design: &'a Design<'a>,
    brief: &'a Brief,
    sources: &'a [Source],
    gram: Gram,
    steps: usize,
    /// The number of steps that the data count for.
    weight: f64,
}

impl<'a> Search<'a> {
    fn new(design: &'a Design<'a>, brief: &'a Brief, sources: &'a [Source], model: &Model) -> Self {
        let steps = model.errors.len();
        Self {
            design,
            brief,
            sources,
            gram: design.gram(sources, model),
            steps,
            weight: tempered(steps),
        }
    }

    fn naming(&self, terms: &[Term], within_search: bool) -> f64 {
        Prices { design: self.design, weight: self.weight, discount: self.brief.discount }
            .of(terms, within_search)
    }

    fn price(&self, terms: &[Term], columns: usize, left: f64) -> f64 {
        if 2 * columns > self.steps && terms.len() > 1 + self.brief.required.len() {
            return f64::INFINITY;
        }
        // Each column fits some noise, which matters in a short recording.
        let weight = self.weight * (1.0 - columns as f64 / self.steps as f64).max(0.1);
        self.naming(terms, true)
            + self.weight * left.log2() / 2.0
            + (self.weight - weight) * columns as f64 / self.steps as f64
    }

    fn bits(&self, terms: &[Term]) -> f64 {
        let solution = self.gram.solve(terms.iter());
        self.price(terms, solution.columns(), solution.left())
    }

    /// The best term of `source` to add to `terms`, whose `solution` this is, and the bits with it.
    fn best(&self, terms: &[Term], solution: &Solution, source: Source) -> (Term, f64) {
        let (mut larger, mut best) = (terms.to_vec(), None::<(Term, f64)>);
        self.gram.extensions(solution, source, &self.design.choices(source), |term, left| {
            let columns = solution.columns() + term.columns.len();
            larger.push(term);
            let bits = self.price(&larger, columns, left);
            let term = larger.pop().expect("it was just pushed");
            if best.as_ref().is_none_or(|best| bits < best.1) {
                best = Some((term, bits));
            }
        });
        best.expect("a source offers a term")
    }

    /// The best term to add to `terms` from any of the sources that are `wanted`.
    fn addition(&self, terms: &[Term], wanted: impl Fn(Source) -> bool) -> Option<(Term, f64)> {
        let solution = self.gram.solve(terms.iter());
        let is_open =
            |source: &&Source| wanted(**source) && terms.iter().all(|term| term.source != **source);
        let offers =
            self.sources.iter().filter(is_open).map(|&source| self.best(terms, &solution, source));
        offers.min_by(|a, b| a.1.total_cmp(&b.1))
    }

    /// Descends from `terms`, without the `banned` cause.
    fn improved(&self, mut terms: Vec<Term>, banned: Option<usize>) -> Vec<Term> {
        let is_allowed = |source: Source| banned.is_none() || source.cause() != banned;
        terms.retain(|term| is_allowed(term.source));
        for &given in self.brief.given.iter().filter(|&&given| is_allowed(given)) {
            terms.extend(self.addition(&terms, |source| source == given).map(|it| it.0));
        }
        for &cause in self.brief.required.iter().filter(|&&cause| Some(cause) != banned) {
            if !causes(&terms).contains(&cause) {
                terms.extend(
                    self.addition(&terms, |source| source.cause() == Some(cause)).map(|it| it.0),
                );
            }
        }
        loop {
            let bits = self.revised(&mut terms);
            let pays = |offer: &(Term, f64)| offer.1 < bits - NEGLIGIBLE;
            let own = self.addition(&terms, |source| source.cause().is_none()).filter(pays);
            match own.or_else(|| self.addition(&terms, is_allowed).filter(pays)) {
                Some((term, _)) => terms.push(term),
                None => return terms,
            }
        }
    }

    /// Chooses each term again, or drops it, and returns the bits.
    fn revised(&self, terms: &mut Vec<Term>) -> f64 {
        let mut bits = self.bits(terms);
        for place in (1..terms.len()).rev() {
            let old = terms.remove(place);
            let is_needed =
                |cause| self.brief.required.contains(&cause) && !causes(terms).contains(&cause);
            let must_stay =
                self.brief.given.contains(&old.source) || old.source.cause().is_some_and(is_needed);
            let solution = self.gram.solve(terms.iter());
            let without = self.price(terms, solution.columns(), solution.left());
            let (new, with) = self.best(terms, &solution, old.source);
            if !must_stay && without <= with.min(bits) {
                bits = without;
            } else if with < bits - NEGLIGIBLE {
                terms.insert(place, new);
                bits = with;
            } else {
                terms.insert(place, old);
            }
        }
        bits
    }

    /// Tries the law without each cause that it has, and with each that it lacks.
    fn challenged(&self, mut terms: Vec<Term>) -> Challenged {
        'law: loop {
            let (bits, chosen) = (self.bits(&terms), causes(&terms));
            let (mut evidence, mut rivals) = (BTreeMap::new(), BTreeMap::new());
            for &cause in &chosen {
                let without = self.improved(terms.clone(), Some(cause));
                let saving = self.bits(&without) - bits;
                let is_fixed = self.brief.required.contains(&cause)
                    || self.brief.given.iter().any(|it| it.cause() == Some(cause));
                if saving < -NEGLIGIBLE && !is_fixed {
                    terms = self.improved(without, None);
                    continue 'law;
                }
                evidence.insert(cause, saving);
                rivals.insert(
                    cause,
                    causes(&without).into_iter().filter(|it| !chosen.contains(it)).collect(),
                );
            }
            for &cause in self.brief.allowed.iter().filter(|cause| !chosen.contains(cause)) {
                let with = self.addition(&terms, |source| source.cause() == Some(cause));
                evidence.extend(with.map(|(_, with)| (cause, (bits - with).max(-1e3))));
            }
            return Challenged { terms, evidence, rivals };
        }
    }
}
