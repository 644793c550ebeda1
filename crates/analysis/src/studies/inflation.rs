//! By how much least squares understate the variance of some weights.
//!
//! They take the errors to be independent and of one size, and those of a law that is only nearly
//! right are neither. The weights' errors are sums of scores `zₜ·eₜ`. So the scores are summed
//! within blocks of rows, and the mean square of those sums is set against what it should be.

use nalgebra::{DMatrix, DVector};

use crate::studies::least_squares::Fit;

/// The numbers of blocks that are tried, beside one for each row. Few blocks see slow errors.
const BLOCKS: [usize; 2] = [100, 24];

/// The squares of some blocks' sums, each of which should be 1.
#[derive(Clone, Copy, Debug, Default)]
pub struct Inflation {
    squares: f64,
    /// The number of independent sums.
    pub freedom: f64,
}

/// The score of each row, for some weights whose columns have been made orthonormal.
pub struct Scores(DMatrix<f64>);

impl Scores {
    /// For the weights of the `tested` columns, under these `errors`.
    pub fn new(fit: &Fit, columns: &DMatrix<f64>, tested: &[usize], errors: &DVector<f64>) -> Self {
        let inverse = fit.inverse.select_columns(tested);
        let Some(root) = inverse.select_rows(tested).cholesky() else {
            return Self(DMatrix::zeros(0, 0));
        };
        let mut scores = (columns * inverse).transpose();
        root.l().solve_lower_triangular_mut(&mut scores);
        let spread = errors.norm() / (errors.len() as f64).sqrt();
        scores.column_iter_mut().zip(errors).for_each(|(mut row, error)| row *= error / spread);
        Self(scores)
    }

    /// In blocks that have these `lengths`.
    pub fn in_blocks(&self, lengths: impl IntoIterator<Item = usize>) -> Inflation {
        let (mut start, mut squares, mut blocks) = (0, 0.0, 0.0);
        for length in lengths.into_iter().filter(|_| !self.0.is_empty()) {
            squares += self.0.columns(start, length).column_sum().norm_squared();
            (start, blocks) = (start + length, blocks + 1.0);
        }
        // The fit makes all the scores sum to nothing, which takes one block's freedom.
        Inflation { squares: squares * blocks, freedom: (blocks - 1.0) * self.0.nrows() as f64 }
    }

    /// In single rows, and in ever longer blocks.
    pub fn in_even_blocks(&self) -> [Inflation; 3] {
        let rows = self.0.ncols();
        [rows, BLOCKS[0].min(rows), BLOCKS[1].min(rows)].map(|blocks| {
            self.in_blocks((0..blocks).map(|k| (k + 1) * rows / blocks - k * rows / blocks))
        })
    }
}

impl Inflation {
    /// The greatest of `all`, or none at all if that is more.
    pub fn greatest(all: impl IntoIterator<Item = Self>) -> Self {
        let none = Self { squares: 1e6, freedom: 1e6 };
        all.into_iter().fold(none, |most, it| if it.factor() > most.factor() { it } else { most })
    }

    /// What the variance is to be multiplied by.
    pub fn factor(self) -> f64 {
        if self.freedom > 0.0 { self.squares / self.freedom } else { 0.0 }
    }
}

impl std::iter::Sum for Inflation {
    fn sum<I: Iterator<Item = Self>>(all: I) -> Self {
        all.fold(Self::default(), |sum, it| Self {
            squares: sum.squares + it.squares,
            freedom: sum.freedom + it.freedom,
        })
    }
}

#[test]
fn errors_with_a_memory_inflate_the_variance_of_their_mean_as_theory_says() {
    let inflation = |memory: f64, seed| {
        let mut noise = crate::studies::fixtures::noise(seed);
        let errors = std::iter::successors(Some(0.0), |last| Some(memory * last + noise()));
        let ones = DMatrix::repeat(2400, 1, 1.0);
        let fit = Fit::new(&ones, &DVector::from_iterator(2400, errors.take(2400))).unwrap();
        Scores::new(&fit, &ones, &[0], &fit.errors).in_even_blocks()[2]
    };
    for memory in [0.0, 0.5] {
        let factor = (0..40).map(|seed| inflation(memory, seed)).sum::<Inflation>().factor();
        assert!((factor * (1.0 - memory) / (1.0 + memory) - 1.0).abs() < 0.12, "{factor}");
    }
}
