//! How the variables' shocks move together, and the bits that links or a common factor would save.

use nalgebra::{DMatrix, DVector};

use crate::search::FEE;
use crate::search::tempered;
use causeway_law::stats::{correlation, pairs, present};

/// A variable follows a factor from this loading on.
const LOADING: f64 = 0.3;
/// Two of a factor's n members are linked from a partial correlation of this over n.
const TANGLE: f64 = 0.3;

#[derive(Clone)]
pub struct Correlations {
    pub matrix: DMatrix<f64>,
    /// The number of rows that they count for.
    weight: f64,
}

impl Correlations {
    /// A pair that is seldom measured together is drawn towards 0, and so has no more evidence than
    /// its rows give.
    pub fn new(shocks: &[Vec<f64>]) -> Self {
        let weight = tempered(shocks.iter().map(|it| present(it).count()).max().unwrap_or(0));
        let mut matrix = DMatrix::identity(shocks.len(), shocks.len());
        for (i, j) in pairs(shocks.len()) {
            let both = shocks[i].iter().copied().zip(shocks[j].iter().copied());
            let count = both.clone().filter(|(a, b)| !(a + b).is_nan()).count();
            matrix[(i, j)] = 0.999 * correlation(both) * (tempered(count) / weight).sqrt();
            matrix[(j, i)] = matrix[(i, j)];
        }
        Self { matrix, weight }
    }

    pub fn len(&self) -> usize {
        self.matrix.nrows()
    }

    /// The correlation of `i` and `j`, with `given` accounted for.
    pub fn partial(&self, i: usize, j: usize, given: &[usize]) -> f64 {
        let members: Vec<usize> = [i, j].iter().chain(given).copied().collect();
        let precision = self.precision(&members);
        -precision[(0, 1)] / (precision[(0, 0)] * precision[(1, 1)]).sqrt()
    }

    /// The inverse of the correlations of `members`, which missing cells may have made inconsistent.
    pub fn precision(&self, members: &[usize]) -> DMatrix<f64> {
        let mut eigen = self.matrix.select_rows(members).select_columns(members).symmetric_eigen();
        eigen.eigenvalues.apply(|value| *value = value.max(1e-3).recip());
        eigen.recompose()
    }

    /// The bits that a link of this partial `correlation` saves, less those that name it.
    pub fn link_bits(&self, correlation: f64) -> f64 {
        let naming =
            self.weight.log2() / 2.0 + (self.len() as f64).log2() - 0.5 + FEE * self.weight;
        -self.weight * (1.0 - correlation * correlation).max(1e-9).log2() / 2.0 - naming
    }

    /// The links that pay, each given the others of its variable, and the bits that they save.
    /// The variable with the fewest is taken out, and so on, which orders them as a graph with no cycle.
    pub fn links(&self) -> (Vec<(usize, usize)>, f64) {
        let (mut links, mut saving) = (vec![], 0.0);
        let mut left: Vec<usize> = (0..self.len()).collect();
        let mut regressions: Vec<_> = left.iter().map(|&i| self.neighbours(i, &left)).collect();
        while let Some(&i) = left.iter().min_by_key(|&&i| regressions[i].0.len()) {
            let (neighbours, bits) = std::mem::take(&mut regressions[i]);
            links.extend(neighbours.into_iter().map(|j| (i.min(j), i.max(j))));
            saving += bits;
            left.retain(|&j| j != i);
            for &j in &left {
                if regressions[j].0.contains(&i) {
                    regressions[j] = self.neighbours(j, &left);
                }
            }
        }
        (links, saving)
    }

    /// Forward selection. Each chosen variable adds a column to a Cholesky factor, which gives what
    /// is left of every variance, and of every covariance with `i`.
    fn neighbours(&self, i: usize, among: &[usize]) -> (Vec<usize>, f64) {
        let (mut variances, mut covariances) =
            (self.matrix.diagonal(), self.matrix.column(i).clone_owned());
        let (mut factor, mut chosen, mut saving) = (Vec::<DVector<f64>>::new(), vec![], 0.0);
        loop {
            let is_open = |&&j: &&usize| j != i && variances[j].min(variances[i]) > 1e-3;
            let partial =
                |&j: &usize| (j, covariances[j].abs() / (variances[i] * variances[j]).sqrt());
            let best = among.iter().filter(is_open).map(partial).max_by(|a, b| a.1.total_cmp(&b.1));
            match best.map(|(j, partial)| (j, self.link_bits(partial))) {
                Some((j, bits)) if bits > 0.0 => {
                    let mut column = self.matrix.column(j).clone_owned();
                    factor.iter().for_each(|earlier| column.axpy(-earlier[j], earlier, 1.0));
                    column /= variances[j].sqrt();
                    variances -= column.component_mul(&column);
                    covariances.axpy(-column[i], &column, 1.0);
                    factor.push(column);
                    chosen.push(j);
                    saving += bits;
                }
                _ => return (chosen, saving),
            }
        }
    }

    /// Whether `members` are linked more densely than a tree. A chain seen through noisy sensors
    /// also looks like a factor, whose middle member is the driver.
    pub fn is_tangle(&self, members: &[usize]) -> bool {
        let precision = self.precision(members);
        let least = TANGLE / members.len() as f64;
        let is_linked = |&(i, j): &(usize, usize)| {
            precision[(i, j)].powi(2) > least * least * precision[(i, i)] * precision[(j, j)]
        };
        // Two causes of one effect are linked too, once that is known, but they do not move together.
        let is_apart = |&(i, j): &(usize, usize)| {
            self.matrix[(members[i], members[j])].abs() < LOADING.powi(2)
        };
        pairs(members.len()).filter(is_linked).filter(|it| !is_apart(it)).count() >= members.len()
    }

    /// The loadings of the strongest common factor, by principal axes; 0 for those that hardly follow it.
    pub fn factor(&self, may_follow: impl Fn(usize) -> bool) -> DVector<f64> {
        let is_kept = |i: usize, j: usize| i != j && may_follow(i) && may_follow(j);
        let others = self.matrix.map_with_location(|i, j, it| if is_kept(i, j) { it } else { 0.0 });
        let eigen = others.clone().symmetric_eigen();
        let (strongest, value) = eigen.eigenvalues.argmax();
        let mut loadings = eigen.eigenvectors.column(strongest) * value.max(0.0).sqrt();
        let least = LOADING.max(4.0 / self.weight.sqrt());
        for round in 0..60 {
            for i in 0..self.len() {
                let rest = loadings.norm_squared() - loadings[i].powi(2);
                let loading = (others.column(i).dot(&loadings) / rest.max(1e-9)).clamp(-0.99, 0.99);
                loadings[i] = if round < 40 || loading.abs() > least { loading } else { 0.0 };
            }
        }
        loadings
    }

    /// What is left when a factor of these `loadings` is accounted for, and the bits that it saves.
    pub fn without(&self, loadings: &DVector<f64>) -> (Self, f64) {
        let own = loadings.map(|loading| 1.0 - loading * loading);
        let scales = own.map(|own| own.sqrt().recip());
        let left = (&self.matrix - loadings * loadings.transpose())
            .component_mul(&(&scales * scales.transpose()));
        let log_det =
            own.map(f64::log2).sum() + (1.0 + loadings.component_div(&own).dot(loadings)).log2();
        let members = loadings.iter().filter(|&&loading| loading != 0.0).count() as f64;
        let saving = -self.weight * log_det / 2.0 - members * (self.weight.log2() / 2.0 + 1.0);
        (Self { matrix: left.map(|it| it.clamp(-1.0, 1.0)), weight: self.weight }, saving)
    }
}
