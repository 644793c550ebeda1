//! Least squares on the products of columns, so that trying a term costs nothing for each row.

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::ops::Range;

use nalgebra::{DMatrix, DVector};

use super::term::{Choice, Source, Term};

/// Added to each column's square, which is 1. A column that others span then explains nothing.
const RIDGE: f64 = 1e-11;

/// Columns of unit length, the last of which is to be explained.
pub struct Gram {
    columns: DMatrix<f64>,
    places: BTreeMap<Source, Range<usize>>,
    /// Each source's products with itself.
    blocks: BTreeMap<Source, DMatrix<f64>>,
    /// Each column's products with all the others, once a law has had it.
    products: Vec<OnceCell<DVector<f64>>>,
}

/// A set of columns, factorised.
pub struct Solution {
    places: Vec<usize>,
    /// L, where `L Lᵀ = XᵀX`.
    factor: DMatrix<f64>,
    /// `L⁻¹ Xᵀ y`
    reduced: DVector<f64>,
}

impl Gram {
    /// `columns` holds each source's at its place, and then the target.
    pub fn new(mut columns: DMatrix<f64>, places: BTreeMap<Source, Range<usize>>) -> Self {
        columns.column_iter_mut().for_each(|mut column| column /= column.norm().max(1e-100));
        let block = |(&source, place): (&Source, &Range<usize>)| {
            let own = columns.columns_range(place.clone());
            (source, own.transpose() * own)
        };
        let blocks = places.iter().map(block).collect();
        Self { products: vec![OnceCell::new(); columns.ncols()], columns, places, blocks }
    }

    fn products(&self, column: usize) -> &DVector<f64> {
        self.products[column].get_or_init(|| self.columns.tr_mul(&self.columns.column(column)))
    }

    fn target(&self) -> &DVector<f64> {
        self.products(self.columns.ncols() - 1)
    }

    pub fn solve<'a>(&self, terms: impl Iterator<Item = &'a Term>) -> Solution {
        let place = |term: &Term| {
            let start = self.places[&term.source].start;
            start + term.columns.start..start + term.columns.end
        };
        let places: Vec<usize> = terms.flat_map(place).collect();
        let mut factor = DMatrix::from_fn(places.len(), places.len(), |i, j| {
            self.products(places[j])[places[i]]
        });
        let mut reduced = self.target().select_rows(&places);
        eliminate(&mut factor, reduced.as_mut_slice());
        Solution { places, factor, reduced }
    }

    /// Tells `each` of every term among `choices` of `source`, with the share of the target's square
    /// that is left when it joins `solution`.
    pub fn extensions(
        &self,
        solution: &Solution,
        source: Source,
        choices: &[Choice],
        mut each: impl FnMut(Term, f64),
    ) {
        let place = &self.places[&source];
        let mut overlaps = DMatrix::from_fn(solution.places.len(), place.len(), |i, j| {
            self.products(solution.places[i])[place.start + j]
        });
        solution.factor.solve_lower_triangular_unchecked_mut(&mut overlaps);
        let schur = &self.blocks[&source] - overlaps.transpose() * &overlaps;
        let products = self.target().rows_range(place.clone()) - overlaps.tr_mul(&solution.reduced);

        for &Choice { first, widths, naming } in choices {
            let most = widths.last().map_or(place.len(), |&widest| widest.min(place.len() - first));
            let mut reduced = products.rows(first, most).clone_owned();
            eliminate(
                &mut schur.view((first, first), (most, most)).clone_owned(),
                reduced.as_mut_slice(),
            );
            for (rank, width) in
                widths.iter().copied().filter(|&width| width < most).chain([most]).enumerate()
            {
                let term = Term {
                    source,
                    columns: first..first + width,
                    naming: naming + (1.0 + rank as f64).log2(),
                };
                each(term, (solution.left() - reduced.rows(0, width).norm_squared()).max(RIDGE));
            }
        }
    }
}

impl Solution {
    /// The share of the target's square that is left.
    pub fn left(&self) -> f64 {
        (1.0 - self.reduced.norm_squared()).max(RIDGE)
    }

    pub fn columns(&self) -> usize {
        self.places.len()
    }
}

/// The weights of `columns` that come closest to `target`.
pub fn least_squares(columns: &DMatrix<f64>, target: &DVector<f64>) -> DVector<f64> {
    let mut gram = columns.transpose() * columns;
    let scales = gram.diagonal().map(|square| square.max(1e-200).sqrt().recip());
    gram.component_mul_assign(&(&scales * scales.transpose()));
    let mut weights = columns.tr_mul(target).component_mul(&scales);
    eliminate(&mut gram, weights.as_mut_slice());
    gram.tr_solve_lower_triangular_unchecked_mut(&mut weights);
    weights.component_mul(&scales)
}

/// Turns the lower triangle of `matrix` into its Cholesky factor L, and `vector` into `L⁻¹ vector`.
/// A pivot that rounding has made negative counts as 0.
fn eliminate(matrix: &mut DMatrix<f64>, vector: &mut [f64]) {
    for i in 0..vector.len() {
        for j in 0..i {
            let weight = matrix[(i, j)];
            let (mut column, earlier) = matrix.columns_range_pair_mut(i, j);
            column.rows_range_mut(i..).axpy(-weight, &earlier.rows_range(i..), 1.0);
            vector[i] -= weight * vector[j];
        }
        let pivot = (matrix[(i, i)].max(0.0) + RIDGE).sqrt();
        matrix.view_range_mut(i.., i).unscale_mut(pivot);
        (matrix[(i, i)], vector[i]) = (pivot, vector[i] / pivot);
    }
}
