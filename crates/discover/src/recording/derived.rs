//! Columns that are worked out from others: copies, sums, products and ratios.

use causeway_core::{Series, SortFew};
use nalgebra::DMatrix;

use super::channel::Column;
use super::sensor::Quirk;
use causeway_law::Channel;
use causeway_law::stats::{median, quantile, sorted};

/// The share of a sum's variance that rounding may leave unexplained.
const ROUNDING: f64 = 1e-6;
/// The least weight of a part, where the sum's is 1 and all are standardised.
const PART: f64 = 0.01;

/// How far a product's relative change may miss, as a share of its steadier factor's.
const PRODUCT_ROUNDING: f64 = 0.1;
/// About how many rows are read to tell a product.
const PRODUCT_ROWS: usize = 200;
/// Of so many of those, so many must fit for the rest to be read.
const GLANCE: (usize, usize) = (10, 3);

/// Marks each channel that the others add up to, of those that are open. Any member of such a relation is a sum of the
/// rest; the one with the greatest weight is that whose parts are most independent.
pub fn mark_sums(columns: &mut [Column], channels: &[Channel], is_open: impl Fn(usize) -> bool) {
    let is_whole = |channel: &Channel| {
        10 * channel.values.iter().filter(|x| x.is_nan()).count() < channel.values.len()
    };
    let mut open: Vec<usize> =
        (0..channels.len()).filter(|&j| is_open(j) && is_whole(&channels[j])).collect();
    while let Some(signed) = relation(channels, &open) {
        let weights = Vec::from_iter(signed.iter().map(|it| it.0.abs()));
        let heaviest = weights.iter().copied().fold(0.0, f64::max);
        let sum = weights.iter().rposition(|&weight| weight > 0.999 * heaviest).unwrap_or(0);
        let parts = (0..weights.len()).filter(|&k| k != sum && weights[k] > PART * heaviest);
        let own = |k: usize| signed[k].0 / (signed[k].1 * channels[open[k]].unit.scale);
        let is_closed = parts.clone().count() > 1
            && parts.clone().all(|k| (own(k) / own(sum) - 1.0).abs() < PART);
        let mut parts: Vec<&Column> = parts.map(|k| &columns[open[k]]).collect();
        parts.sort_few_by_key(|part| part.place);
        let parts = parts.into_iter().map(|part| part.name.clone()).collect();
        let quirks = [Quirk::Sum { parts }].into_iter().chain(is_closed.then_some(Quirk::Closed));
        columns[open.remove(sum)].quirks.extend(quirks);
    }
}

/// The weights under which the changes of the first few `open` channels cancel, if any do, each with
/// the length by which those were divided. Changes tell a sum from variables that only share a trend.
fn relation(channels: &[Channel], open: &[usize]) -> Option<Vec<(f64, f64)>> {
    let change = |row: usize, j: usize| channels[j].values[row] - channels[j].values[row - 1];
    let rows = 1..channels.first()?.values.len();
    let rows: Vec<usize> =
        rows.filter(|&row| open.iter().all(|&j| !change(row, j).is_nan())).collect();
    if rows.len() < 2 * open.len() + 10 {
        return None;
    }
    let mut changes = DMatrix::from_fn(rows.len(), open.len(), |i, k| change(rows[i], open[k]));
    let lengths = Vec::from_iter(changes.column_iter().map(|it| it.norm().max(f64::MIN_POSITIVE)));
    changes.column_iter_mut().zip(&lengths).for_each(|(mut column, &length)| column /= length);
    let gram = changes.transpose() * changes;
    let mut factor = gram.view((0, 0), (1.min(open.len()), 1.min(open.len()))).cholesky()?;
    for last in 1..open.len() {
        let products = gram.column(last);
        let weights = factor.solve(&products.rows(0, last));
        let left = products[last] - weights.dot(&products.rows(0, last));
        if products[last] < 0.5 {
            return None;
        } else if left < ROUNDING * (1.0 + weights.norm_squared()) {
            return Some(weights.iter().copied().chain([-1.0]).zip(lengths).collect());
        }
        factor = factor.insert_column(last, products.rows(0, last + 1));
    }
    None
}

/// Marks each channel that is the product of two others, which covers ratios too. The logarithms of
/// the three then cancel in most rows, but for the rounding of a few digits.
pub fn mark_products(columns: &mut [Column], series: &Series) {
    let stride = series.rows().div_ceil(PRODUCT_ROWS);
    let changes = |column: &Column| -> Vec<f64> {
        let values = series.variables[column.place].values.windows(2).step_by(stride);
        values
            .map(|pair| (pair[1] / pair[0]).ln())
            .map(|it| if it.is_finite() { it } else { f64::NAN })
            .collect()
    };
    let changes: Vec<Vec<f64>> = columns.iter().map(changes).collect();
    let sizes: Vec<f64> =
        changes.iter().map(|it| median(it.iter().map(|change| change.abs()))).collect();
    for whole in 0..columns.len() {
        let is_product = |&(a, b): &(usize, usize)| {
            let misses = (0..changes[whole].len())
                .map(|k| (changes[whole][k] - changes[a][k] - changes[b][k]).abs());
            let allowed = PRODUCT_ROUNDING * sizes[a].min(sizes[b]);
            let glance = misses.clone().filter(|miss| !miss.is_nan()).take(GLANCE.0);
            if glance.filter(|&miss| miss < allowed).count() < GLANCE.1
                || [whole, a, b].iter().any(|&j| columns[j].is_derived())
            {
                return false;
            }
            let misses = sorted(misses);
            misses.len() >= 20 && quantile(&misses, 0.7) < allowed
        };
        let mut pairs =
            causeway_law::stats::pairs(columns.len()).filter(|&(a, b)| a != whole && b != whole);
        if let Some((a, b)) = pairs.find(is_product) {
            let mut parts = [&columns[a], &columns[b]];
            parts.sort_few_by_key(|part| part.place);
            let parts = parts.map(|part| part.name.clone()).into();
            columns[whole].quirks.push(Quirk::Product { parts });
        }
    }
}
