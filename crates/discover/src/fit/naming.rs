//! The first part of the code: the bits that name a law and its weights.

use super::design::Design;
use super::term::{Shape, Source, Term, causes};

/// What a cause costs beside pointing it out, and how much less if it acts only within a row, as
/// such a link is one choice for the two variables.
const CAUSE: f64 = 0.5;
const INSTANT: f64 = 1.0;
/// No law fits real sensors exactly, so a cause also pays by the step. It pays more beside an
/// unrecorded driver, which is never known exactly, and far more to predict an input's steps.
pub const FEE: f64 = 0.002;
const FEE_BESIDE_DRIVER: f64 = 0.004;
const FEE_OF_STEPS: f64 = 0.05;
/// What one smooth curve pays to be another's cause, and one bit more for each column of the clock.
/// Shifted a little and with a trend added, any of them matches a part of any other.
const LUCK: f64 = 6.0;
/// What a column of the clock costs within a search, and how many of a trend's do.
const CHEAP: f64 = 2.0;
const CHEAP_TREND: usize = 2;

pub struct Prices<'a> {
    pub design: &'a Design<'a>,
    /// The number of steps that the data count for.
    pub weight: f64,
    /// The bits by which a cause is cheaper to point out than where each variable has one.
    pub discount: f64,
}

impl Prices<'_> {
    /// `within_search`, the clock is cheap. Otherwise another variable that follows the same cycle
    /// would be a shorter way to tell the time.
    pub fn of(&self, terms: &[Term], within_search: bool) -> f64 {
        let column = self.weight.log2() / 2.0;
        let term = |term: &Term| {
            let cheap = match term.source {
                Source::Cycle(_) | Source::Levels if within_search => term.columns.len(),
                Source::Trend if within_search => term.columns.len().min(CHEAP_TREND),
                _ => 0,
            };
            term.naming
                + column.min(CHEAP) * cheap as f64
                + column * (term.columns.len() - cheap) as f64
        };
        terms.iter().map(term).sum::<f64>()
            + causes(terms).into_iter().map(|j| self.cause(j, terms)).sum::<f64>()
    }

    fn cause(&self, j: usize, terms: &[Term]) -> f64 {
        let channels = &self.design.recording.channels;
        let effect = &channels[self.design.target];
        let mut bits = ((channels.len() - 1) as f64).log2() + CAUSE - self.discount;
        bits += self.weight * if effect.is_stepped() { FEE_OF_STEPS } else { FEE };
        if !self.design.shared.is_empty() {
            bits += self.weight * FEE_BESIDE_DRIVER;
        }
        if effect.is_smooth() && channels[j].is_smooth() {
            let clock = terms.iter().filter(|term| term.source.is_clock());
            bits += LUCK + clock.map(|term| term.columns.len()).sum::<usize>() as f64;
        }
        let mut own = terms.iter().filter(|term| term.source.cause() == Some(j));
        if own.all(|term| term.source == Source::Cause(j, Shape::SameTime)) {
            bits -= INSTANT;
        }
        bits
    }
}
