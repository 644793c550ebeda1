//! The default score: a law is a short sum of terms, coded by its marginal likelihood.

mod design;
mod dictionary;
mod fit;
mod frame;
mod noise;
mod report;
mod search;
mod spline;
mod sweep;
mod term;
mod tune;

use design::Design;
use dictionary::Dictionary;
use fit::Problem;

use crate::rule::Rule;
use crate::samples::Samples;
use crate::{Law, Settings};

/// What the searches of all the variables share.
pub struct Searcher {
    dictionary: Dictionary,
    rule: Option<Rule>,
    complete: Design,
}

impl Searcher {
    pub fn new(samples: &Samples, settings: Settings) -> Self {
        let dictionary = Dictionary::new(samples, settings.kernel);
        let complete = Design::new(samples, &dictionary, &samples.stretches, |_| true);
        Self { dictionary, rule: Rule::fixed(settings.order), complete }
    }

    pub fn law(&self, samples: &Samples, target: usize, progress: &dyn Fn(f64)) -> Law {
        let measured = &samples.channels[target].measured;
        let own = measured.contains(&false).then(|| {
            Design::new(samples, &self.dictionary, &samples.stretches, |row| measured[row])
        });
        let problem =
            Problem::new(samples, &self.dictionary, own.as_ref().unwrap_or(&self.complete), target);
        let laws = search::search(&problem, self.rule, progress);
        report::law(samples, &problem, &laws)
    }
}
