//! Candidate laws, and the record of the best of them.

use causeway_core::SortFew;

use super::frame::Frame;
use super::term::{Key, Parents, Term};

/// A law with its hyperparameters.
#[derive(Clone, Debug)]
pub struct Hypothesis {
    pub terms: Vec<Term>,
    /// g, for each term: the prior variance of its weights over the variance of the noise.
    pub priors: Vec<f64>,
    pub frame: Frame,
}

impl Hypothesis {
    /// A constant rate of change.
    pub fn constant(frame: Frame) -> Self {
        Self { terms: vec![], priors: vec![], frame }
    }

    pub fn parents(&self) -> Parents {
        self.terms.iter().copied().fold(Parents::default(), Parents::with)
    }

    pub fn with(&self, term: Term, prior: f64) -> Self {
        let mut larger = self.clone();
        larger.terms.push(term);
        larger.priors.push(prior);
        larger
    }

    pub fn without(&self, dropped: impl Fn(Term) -> bool) -> Self {
        let (terms, priors) =
            self.terms.iter().zip(&self.priors).filter(|(term, _)| !dropped(**term)).unzip();
        Self { terms, priors, frame: self.frame }
    }

    /// Equal for two hypotheses that tuning would make the same.
    pub fn key(&self) -> Vec<Key> {
        let mut keys: Vec<Key> = self.terms.iter().map(|term| term.key()).collect();
        keys.sort_unstable();
        keys
    }
}

/// A tuned hypothesis and its code.
#[derive(Clone, Debug)]
pub struct Scored {
    pub hypothesis: Hypothesis,
    pub bits: f64,
}

/// For each input, the shortest law seen without it and the shortest with it.
pub struct Ranking(Vec<[Option<Scored>; 2]>);

impl Ranking {
    pub fn new(inputs: usize) -> Self {
        Self(vec![[None, None]; inputs])
    }

    pub fn enter(&mut self, law: Scored) {
        let parents = law.hypothesis.parents();
        for (input, records) in self.0.iter_mut().enumerate() {
            let record = &mut records[usize::from(parents.contains(input))];
            if record.as_ref().is_none_or(|record| law.bits < record.bits) {
                *record = Some(law.clone());
            }
        }
    }

    /// The shortest law of all.
    pub fn best(&self) -> &Scored {
        let either = self.0[0].iter().flatten();
        either.min_by(|a, b| a.bits.total_cmp(&b.bits)).expect("a law has been entered")
    }

    /// The best code without `input` minus the best with it; 0 if either is unknown.
    pub fn evidence(&self, input: usize) -> f64 {
        let [Some(without), Some(with)] = &self.0[input] else { return 0.0 };
        without.bits - with.bits
    }

    /// The shortest law that lacks `input`.
    pub fn without(&self, input: usize) -> Option<&Scored> {
        self.0[input][0].as_ref()
    }

    /// The distinct laws that hold a record.
    pub fn finalists(&self) -> Vec<&Scored> {
        let mut finalists: Vec<&Scored> = self.0.iter().flatten().flatten().collect();
        finalists.sort_few_by_key(|law| law.hypothesis.key());
        finalists.dedup_by_key(|law| law.hypothesis.key());
        finalists
    }
}
