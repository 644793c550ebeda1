//! The evidence for a step of some weights of one regression.
//!
//! A law that was learned across a step has bent towards it, by a trend, a long memory or a
//! neighbour that tells the level. So each side of the test keeps only the terms that it needs.

use std::ops::Range;

use nalgebra::{DMatrix, DVector};

use super::scan::{Scanner, with_step};
use crate::studies::inflation::{Inflation, Scores};
use crate::studies::least_squares::Fit;

/// The fall of the likelihood ratio within which a row fits nearly as well as the best.
const PLAUSIBLE: f64 = 10.6;

/// One regression, and the rows in which it may break.
#[derive(Clone)]
pub struct Trial<'a> {
    pub columns: &'a DMatrix<f64>,
    pub target: &'a DVector<f64>,
    pub rows: Range<usize>,
    /// The columns that a law may do without.
    pub optional: Vec<usize>,
}

/// What a step of some weights in one row comes to.
pub struct Step {
    /// The best row, and the first and the last that are plausible.
    pub row: usize,
    pub rows: [usize; 2],
    /// Twice the log-likelihood ratio, over its inflation.
    pub ratio: f64,
}

impl Trial<'_> {
    /// The best step of the weights of `stepping`, if it could be enough before its errors are looked at.
    pub fn best_step(
        &self,
        scanner: &Scanner,
        stepping: &DMatrix<f64>,
        is_enough: impl Fn(f64) -> bool,
    ) -> Option<Step> {
        let profile = scanner.profile(stepping, self.rows.clone());
        let (row, ratio) = profile.peak().filter(|it| is_enough(it.1))?;
        let stepped = Fit::new(&with_step(self.columns, stepping, row), self.target)?;
        let inflation = self.inflation(stepping, &stepped)?;
        Some(Step {
            row,
            rows: profile.reaching(ratio - PLAUSIBLE * inflation)?,
            ratio: ratio / inflation,
        })
    }

    /// The ratio of a step in `row` when each side drops the terms that it does not need.
    /// `stepping` are the columns at the places `stepped`.
    pub fn weigh(&self, stepping: &DMatrix<f64>, stepped: &[usize], row: usize) -> Option<f64> {
        let with = Fit::new(&with_step(self.columns, stepping, row), self.target)?;
        let (without, inflation) =
            (Fit::new(self.columns, self.target)?, self.inflation(stepping, &with)?);
        let price = inflation * (self.target.len() as f64).ln();
        let optional =
            Vec::from_iter(self.optional.iter().copied().filter(|k| !stepped.contains(k)));
        let saved = without.shortest(optional.clone(), price) - with.shortest(optional, price);
        Some((saved + price * stepped.len() as f64) / inflation)
    }

    /// That of the weights of `stepping`, by what the law with the step leaves in all rows.
    fn inflation(&self, stepping: &DMatrix<f64>, stepped: &Fit) -> Option<f64> {
        let (alone, all) =
            (Fit::new(stepping, &stepped.errors)?, Vec::from_iter(0..stepping.ncols()));
        let scores = Scores::new(&alone, stepping, &all, &stepped.errors);
        Some(Inflation::greatest(scores.in_even_blocks()).factor())
    }
}
