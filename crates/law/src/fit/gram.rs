//! Least squares on the products of columns, so that trying a term costs nothing for each row.

use std::cell::OnceCell;
use std::ops::Range;

use nalgebra::{DMatrix, DVector};

use super::weights::Linearised;
use crate::least_squares::{RIDGE, eliminate};
use crate::products;
use crate::term::{Choice, Menu};

/// The columns of some menus, each of unit length, and last the one that is to be explained.
pub struct Gram {
    columns: DMatrix<f64>,
    /// The number of columns that every law has.
    leading: usize,
    /// Each menu's first column, and the products of its columns with each other.
    blocks: Vec<(usize, DMatrix<f64>)>,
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
    /// Of a regression on the terms of all the `menus`.
    pub fn new(Linearised { target, mut columns, leading }: Linearised, menus: &[Menu]) -> Self {
        columns.extend([target]);
        let rows = columns.nrows();
        for column in columns.as_mut_slice().chunks_exact_mut(rows) {
            let view = nalgebra::DVectorView::from_slice(column, rows);
            let scale = view.dot(&view).sqrt().max(1e-100).recip();
            column.iter_mut().for_each(|cell| *cell *= scale);
        }
        let mut end = leading;
        let block = |menu: &Menu| {
            let (start, own) = (end, &columns.as_slice()[end * rows..][..menu.terms.len() * rows]);
            end += menu.terms.len();
            (start, products(own, own, rows))
        };
        let blocks = menus.iter().map(block).collect();
        Self { products: vec![OnceCell::new(); columns.ncols()], columns, leading, blocks }
    }

    /// For the leading columns, and a range of the terms of each of some menus.
    pub fn solve(&self, picks: impl Iterator<Item = (usize, Range<usize>)>) -> Solution {
        let place =
            |(menu, terms): (usize, Range<usize>)| terms.map(move |k| self.blocks[menu].0 + k);
        let places = Vec::from_iter((0..self.leading).chain(picks.flat_map(place)));
        self.work_out(&places);
        let mut factor = DMatrix::from_fn(places.len(), places.len(), |i, j| {
            self.products(places[j])[places[i]]
        });
        let mut reduced = self.target().select_rows(&places);
        eliminate(factor.as_mut_slice(), reduced.as_mut_slice());
        Solution { places, factor, reduced }
    }

    /// Tells `each` of every range among the `choices` of `menu`: its terms, the bits that name it,
    /// and the share of the target's square that is left when it joins `solution`.
    pub fn extensions(
        &self,
        solution: &Solution,
        (menu, choices): (usize, &[Choice]),
        mut each: impl FnMut(Range<usize>, f64, f64),
    ) {
        let ((start, block), left) = (&self.blocks[menu], solution.left());
        let (start, count) = (*start, block.nrows());
        // `(L⁻¹ Xᵀ C)ᵀ`, for the menu's columns C.
        let mut overlaps = DMatrix::zeros(count, solution.columns());
        for (i, &place) in solution.places.iter().enumerate() {
            let (earlier, rest) = overlaps.as_mut_slice().split_at_mut(i * count);
            let column = &mut rest[..count];
            column.copy_from_slice(&self.products(place).as_slice()[start..][..count]);
            for (j, earlier) in earlier.chunks_exact(count).enumerate() {
                let weight = solution.factor[(i, j)];
                column.iter_mut().zip(earlier).for_each(|(cell, other)| *cell -= weight * other);
            }
            column.iter_mut().for_each(|cell| *cell /= solution.factor[(i, i)]);
        }
        let schur = block - &overlaps * overlaps.transpose();
        let products = self.target().rows(start, count) - &overlaps * &solution.reduced;

        let (mut square, mut reduced) = (vec![], vec![]);
        for &Choice { first, widths, naming } in choices {
            let most = widths.last().map_or(count, |&widest| widest.min(count - first));
            square.clear();
            (first..first + most)
                .for_each(|k| square.extend(&schur.as_slice()[k * count + first..][..most]));
            products.as_slice()[first..][..most].clone_into(&mut reduced);
            eliminate(&mut square, &mut reduced);
            let widths = widths.iter().copied().filter(|&width| width < most).chain([most]);
            for (rank, width) in widths.enumerate() {
                let saved: f64 = reduced[..width].iter().map(|it| it * it).sum();
                each(
                    first..first + width,
                    naming + (1.0 + rank as f64).log2(),
                    (left - saved).max(RIDGE),
                );
            }
        }
    }

    /// The products of these columns and of the target, in one pass over all.
    fn work_out(&self, places: &[usize]) {
        let wanted = places.iter().copied().chain([self.columns.ncols() - 1]);
        let missing = Vec::from_iter(wanted.filter(|&k| self.products[k].get().is_none()));
        if !missing.is_empty() {
            let all = products(
                self.columns.as_slice(),
                self.columns.select_columns(&missing).as_slice(),
                self.columns.nrows(),
            );
            missing
                .iter()
                .zip(all.column_iter())
                .for_each(|(&k, it)| _ = self.products[k].set(it.into()));
        }
    }

    fn products(&self, column: usize) -> &DVector<f64> {
        self.products[column].get().expect("a solution works out the products of its columns")
    }

    fn target(&self) -> &DVector<f64> {
        self.products(self.columns.ncols() - 1)
    }
}

impl Solution {
    /// The share of the target's square that is left.
    pub fn left(&self) -> f64 {
        (1.0 - self.reduced.norm_squared()).max(RIDGE)
    }

    /// The number of its columns.
    pub fn columns(&self) -> usize {
        self.places.len()
    }
}

#[test]
fn an_extension_leaves_what_a_fit_with_those_columns_leaves() {
    use crate::table::{Lags, Transform};

    let wave = |row: usize, k: usize| ((row * row * (k + 1)) as f64).sin() + 0.3;
    let (columns, target) =
        (DMatrix::from_fn(80, 21, wave), DVector::from_fn(80, |row, _| wave(row, 30)));
    let menu = crate::term::Straight::menu(0, Transform::Plain, &[Lags::at(1); 10]);
    let regression = Linearised { target: target.clone(), columns: columns.clone(), leading: 1 };
    let (gram, mut count) = (Gram::new(regression, &[menu.clone(), menu.clone()]), 0);
    gram.extensions(&gram.solve([(0, 2..4)].into_iter()), (1, &menu.choices), |terms, _, left| {
        let chosen = columns
            .select_columns(&Vec::from_iter([0, 3, 4].into_iter().chain(terms.map(|k| 11 + k))));
        let errors = &target - &chosen * crate::LeastSquares::new(&chosen).weights(&target);
        assert!((errors.norm_squared() / target.norm_squared() - left).abs() < 1e-8);
        count += 1;
    });
    assert!(count > 30);
}
