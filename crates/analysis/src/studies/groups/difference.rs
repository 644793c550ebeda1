//! Whether a cause has the same weights in every group.
//!
//! Each group fits the same terms. With weights βᵢ of covariance Vᵢ, and their mean β by precision,
//! Cochran's `Q = Σ (βᵢ − β)ᵀ·Vᵢ⁻¹·(βᵢ − β)` is χ² if they are all the same. Its inflation is
//! estimated, which makes the test one of F.

use causeway_core::finding::Estimate;
use causeway_law::Law;

use nalgebra::DVector;
use statrs::function::beta::checked_beta_reg;

use super::Partition;
use crate::studies::Equations;
use crate::studies::part::{Part, Slope, Slopes};

/// What the groups make of one edge.
pub struct Difference {
    pub cause: usize,
    pub effect: usize,
    /// Its standardised strength in each.
    pub strengths: Vec<Option<Estimate>>,
    /// The chance of so great a difference if there is none, unless under two groups can tell.
    pub p: Option<f64>,
    /// The greatest distance of a group's weights from the mean, over the size of the greatest.
    pub share: f64,
    /// The group that adds the most to Q.
    pub odd: Option<usize>,
}

/// That of each cause of each law.
pub fn all(equations: &Equations, partition: &Partition) -> Vec<Difference> {
    let of_law = |law: &Law| {
        let regression = equations.regression(law)?;
        let part = |group: usize| {
            let is_own = |&k: &usize| partition.holds(group, regression.rows[k]);
            let rows = Vec::from_iter((0..regression.rows.len()).filter(is_own));
            Part::new(&regression, &rows, &equations.series.runs)
        };
        let parts = Vec::from_iter((0..partition.names().len()).map(part));
        let difference = |cause: usize| {
            let slopes = Slopes::new(&regression, &parts, cause);
            let found = heterogeneity(&slopes);
            let (p, share) = found.map(|it| (it.0, it.1)).unzip();
            let (effect, strengths) = (law.effect, slopes.strengths());
            Difference {
                cause,
                effect,
                strengths,
                p,
                share: share.unwrap_or(0.0),
                odd: found.map(|it| it.2),
            }
        };
        Some(Vec::from_iter(law.causes().into_iter().map(difference)))
    };
    let driven = equations.laws.iter().filter(|it| !it.causes().is_empty());
    driven.filter_map(of_law).flatten().collect()
}

/// The p-value, the share and the odd group of a [`Difference`].
fn heterogeneity(slopes: &Slopes) -> Option<(f64, f64, usize)> {
    let precise =
        |it: &'_ Slope| Some((it.weights.clone(), it.covariance.clone().cholesky()?.inverse()));
    let known = slopes.of_parts.iter().enumerate();
    let (groups, all): (Vec<usize>, Vec<_>) =
        known.filter_map(|(group, it)| Some((group, precise(it.as_ref()?)?))).unzip();
    let [(first, _), _, ..] = &all[..] else { return None };
    let precision = all.iter().map(|it| it.1.clone()).reduce(|a, b| a + b)?;
    let weighed = all.iter().map(|(weights, own)| own * weights).reduce(|a, b| a + b)?;
    let mean = precision.cholesky()?.solve(&weighed);
    let parts = all.iter().map(|(weights, own)| (weights - &mean).dot(&(own * (weights - &mean))));
    let parts = DVector::from_iterator(all.len(), parts);
    let q = parts.sum();

    let (tested, freedom) = (((all.len() - 1) * first.len()) as f64, slopes.inflation.freedom);
    let unexplained = freedom / (freedom + q / slopes.inflation.factor());
    let p = checked_beta_reg(freedom / 2.0, tested / 2.0, unexplained).ok()?;
    let greatest = |centre: &DVector<f64>| {
        all.iter().map(|(weights, _)| slopes.size(&(weights - centre))).fold(0.0, f64::max)
    };
    Some((p, greatest(&mean) / greatest(&(0.0 * first)), groups[parts.imax()]))
}
