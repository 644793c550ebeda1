//! The terms that a search may choose from, and those that it chose.

use serde::{Deserialize, Serialize};

use super::Term;
use super::reading::Reading;
use crate::table::{Lags, Steps, Table, Transform};

/// The bits that name a delay, for each doubling of it.
const DELAY: f64 = 1.5;

/// What a law may read.
pub struct Offer<'a> {
    /// The recording.
    pub table: &'a Table,
    /// The variable whose law it is.
    pub effect: usize,
    /// Its steps.
    pub steps: &'a Steps,
    /// The scale on which the law takes it.
    pub transform: Transform,
    /// The other variables that may act on it.
    pub causes: &'a [usize],
    /// The delays at which they may, the shortest first.
    pub delays: &'a [Lags],
    /// The periods of its cycles in steps, unless it may not read the clock at all.
    pub periods: Option<&'a [f64]>,
    /// Whether it may read more of its own past than every law does.
    pub has_past: bool,
    /// What the law so far leaves unexplained in each scored step, in standard deviations.
    pub shocks: &'a [f64],
}

/// A list of terms, of which a law takes a range or none.
#[derive(Clone)]
pub struct Menu {
    /// They all read the same variables.
    pub terms: Vec<Term>,
    /// The ranges on offer.
    pub choices: Vec<Choice>,
}

/// The ranges that begin with one term of a menu.
#[derive(Clone)]
pub struct Choice {
    /// That term's place.
    pub first: usize,
    /// Their numbers of terms, rising. With none, the one range takes all the terms.
    pub widths: &'static [usize],
    /// The bits that name the first term.
    pub naming: f64,
}

/// Some terms that were chosen together.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Part {
    /// They all read the same variables.
    pub terms: Vec<Term>,
    /// The bits that say which they are.
    #[serde(default)]
    pub naming: f64,
}

impl Part {
    /// Of `terms` that were given, and need no naming.
    pub fn given(terms: impl IntoIterator<Item = Term>) -> Self {
        Self { terms: terms.into_iter().collect(), naming: 0.0 }
    }
}

impl Menu {
    /// Of which a law takes the first few: as many as one of `widths`.
    pub fn nested(terms: impl IntoIterator<Item = Term>, widths: &'static [usize]) -> Self {
        let choices = vec![Choice { first: 0, widths, naming: 0.0 }];
        Self { terms: terms.into_iter().collect(), choices }
    }

    /// Of which a law takes all or none.
    pub fn whole(Part { terms, naming }: Part) -> Self {
        Self { terms, choices: vec![Choice { first: 0, widths: &[], naming }] }
    }

    /// With `stride` terms for each delay in turn. A choice begins at any delay, and costs `naming` beside that.
    pub fn delayed(terms: Vec<Term>, stride: usize, widths: &'static [usize], naming: f64) -> Self {
        let choice =
            |d: usize| Choice { first: d * stride, widths, naming: naming + Self::delay_bits(d) };
        Self { choices: (0..terms.len() / stride).map(choice).collect(), terms }
    }

    /// The bits that name the delay in this `place` of a list.
    pub fn delay_bits(place: usize) -> f64 {
        DELAY * (1.0 + place as f64).log2()
    }
}

impl Offer<'_> {
    /// The causes that act by their size. An angle that wraps around has none.
    pub(super) fn sized(&self) -> impl Iterator<Item = usize> + Clone {
        self.causes.iter().copied().filter(|&j| self.table.channels[j].unit.wrap.is_none())
    }

    /// The effect itself on the law's scale, from so many of its intervals before a step to so many.
    pub(super) fn own(&self, [first, last]: [usize; 2]) -> Reading {
        let [first, last] = [first, last].map(|it| 1 + it * self.steps.interval as usize);
        Reading { variable: self.effect, lags: Lags { first, last }, transform: self.transform }
    }
}
