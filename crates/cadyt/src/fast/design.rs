//! The rows of a regression, and what each frame makes of them, computed when first asked for.

use std::ops::Range;
use std::sync::OnceLock;

use nalgebra::DMatrix;

use super::dictionary::{Dictionary, Points};
use super::frame::{Frame, Lens};
use super::spline;
use crate::samples::Samples;
use crate::steps::Steps;

/// Some stretches of the samples, cut into steps. All variables without missing cells share one.
pub struct Design {
    /// Which samples these are.
    pub rows: Vec<usize>,
    time: Vec<f64>,
    pub points: Points,
    pub steps: Steps,
    monomials: OnceLock<DMatrix<f64>>,
    lenses: Vec<OnceLock<Lens>>,
    blocks: Vec<OnceLock<Vec<f64>>>,
}

impl Design {
    /// The steps between `measured` samples within `stretches`.
    pub fn new(
        samples: &Samples,
        dictionary: &Dictionary,
        stretches: &[Range<usize>],
        measured: impl Fn(usize) -> bool,
    ) -> Self {
        let rows: Vec<usize> = stretches.iter().cloned().flatten().collect();
        let time: Vec<f64> = rows.iter().map(|&row| samples.time[row]).collect();
        let measured: Vec<bool> = rows.iter().map(|&row| measured(row)).collect();
        Self {
            points: dictionary.at_rows(samples, &rows),
            steps: Steps::new(&time, &crate::samples::packed(stretches), &measured),
            rows,
            time,
            monomials: OnceLock::new(),
            lenses: (0..Frame::COUNT).map(|_| OnceLock::new()).collect(),
            blocks: (0..Frame::COUNT).map(|_| OnceLock::new()).collect(),
        }
    }

    pub fn lens(&self, frame: Frame) -> &Lens {
        self.lenses[frame.index()].get_or_init(|| Lens::new(&self.steps, &self.time, frame))
    }

    /// The monomials' features.
    pub fn monomials(&self, dictionary: &Dictionary) -> &DMatrix<f64> {
        self.monomials
            .get_or_init(|| dictionary.features(dictionary.monomials.iter().copied(), &self.points))
    }

    /// The diagonal blocks of the whitened features' Gram matrix, one after another: the monomials,
    /// then the curves of each input. No other part of that matrix is ever stored.
    pub fn blocks(&self, dictionary: &Dictionary, frame: Frame) -> &[f64] {
        self.blocks[frame.index()].get_or_init(|| {
            let lens = self.lens(frame);
            let monomials = lens.apply(self.monomials(dictionary));
            let mut blocks: Vec<f64> =
                monomials.column_iter().map(|column| column.norm_squared()).collect();
            for (j, points) in self.points.splines.iter().enumerate() {
                let mut splines = DMatrix::zeros(points.len(), spline::SIZE);
                for (i, point) in points.iter().enumerate() {
                    splines.fixed_view_mut::<1, 4>(i, point.first).copy_from_slice(&point.weights);
                }
                let splines = lens.apply(&splines);
                let products = splines.transpose() * splines * &dictionary.curves;
                for (_, columns) in dictionary.curves_of(j) {
                    let block = dictionary
                        .curves
                        .columns_range(columns.clone())
                        .tr_mul(&products.columns_range(columns));
                    blocks.extend(block.iter());
                }
            }
            blocks
        })
    }
}
