//! Ridge regression of y on W, with `A = WᵀW + g⁻¹` and `c = Wᵀy`.

use std::ops::Range;

use causeway_law::products;
use nalgebra::{DMatrix, DVector};

use crate::matrix::invert_lower;

/// A solved ridge regression.
#[derive(Clone)]
pub struct Posterior {
    /// `L⁻¹`, where `L Lᵀ = A`.
    pub root: DMatrix<f64>,
    pub weights: DVector<f64>,
    /// `yᵀy − cᵀA⁻¹c`
    pub misfit: f64,
    /// `log₂ det(A·g)`
    pub log_det: f64,
}

/// Rounding leaves a Gram matrix uncertain by about this share of its diagonal, so no ridge and no
/// misfit is taken to be smaller.
pub const PRECISION: f64 = 1e-11;

/// `WᵀW`, `Wᵀy` and `yᵀy`: all that the score needs of the data.
pub struct Regression {
    gram: DMatrix<f64>,
    products: DVector<f64>,
    total: f64,
}

impl Regression {
    /// `floor` is added to `yᵀy`, so no law can explain it.
    pub fn new(features: &DMatrix<f64>, changes: &DVector<f64>, floor: f64) -> Self {
        Self {
            gram: products(features.as_slice(), features.as_slice(), features.nrows()),
            products: features.tr_mul(changes),
            total: changes.norm_squared() + floor,
        }
    }

    /// The posterior when the weights in each range of `columns` have that entry of `priors`.
    pub fn solve(&self, columns: &[Range<usize>], priors: &[f64]) -> Posterior {
        let (mut a, mut log_det) = (self.gram.clone(), 0.0);
        for (columns, prior) in columns.iter().zip(priors) {
            let largest = columns.clone().map(|i| a[(i, i)]).fold(0.0, f64::max);
            let ridge = prior.recip().max(PRECISION * largest);
            columns.clone().for_each(|i| a[(i, i)] += ridge);
            log_det -= columns.len() as f64 * ridge.log2();
        }
        let factor = a.cholesky().expect("the ridge outweighs the rounding").unpack_dirty();
        log_det += 2.0 * factor.diagonal().iter().map(|pivot| pivot.log2()).sum::<f64>();
        let root = invert_lower(&factor);
        let explained = &root * &self.products;
        let misfit =
            (self.total - explained.norm_squared()).max(PRECISION * self.total.max(PRECISION));
        Posterior { weights: root.tr_mul(&explained), root, misfit, log_det }
    }
}
