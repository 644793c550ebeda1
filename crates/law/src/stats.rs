//! Summaries of numbers, which pass over the missing ones.

use nalgebra::DMatrix;

/// The values that are not missing.
pub fn present(values: &[f64]) -> impl Iterator<Item = f64> + Clone {
    values.iter().copied().filter(|value| !value.is_nan())
}

/// Those, from the least.
pub fn sorted(values: impl Iterator<Item = f64>) -> Vec<f64> {
    let mut values: Vec<f64> = values.filter(|value| !value.is_nan()).collect();
    values.sort_unstable_by(f64::total_cmp);
    values
}

/// The value below which a `share` of the `sorted` ones lie, or 0 of nothing.
pub fn quantile(sorted: &[f64], share: f64) -> f64 {
    let place = (share * sorted.len() as f64) as usize;
    sorted.get(place).or(sorted.last()).copied().unwrap_or(0.0)
}

/// The median, or 0 of nothing.
pub fn median(values: impl Iterator<Item = f64>) -> f64 {
    let mut values: Vec<f64> = values.filter(|value| !value.is_nan()).collect();
    let middle = values.len() / 2;
    if values.is_empty() { 0.0 } else { *values.select_nth_unstable_by(middle, f64::total_cmp).1 }
}

/// The mean, or 0 of nothing.
pub fn mean(values: impl Iterator<Item = f64>) -> f64 {
    let present = values.filter(|value| !value.is_nan());
    let (sum, count) = present.fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
    sum / f64::max(count, 1.0)
}

/// Pearson's, over the pairs that have both values; 0 if either side is constant.
pub fn correlation(pairs: impl Iterator<Item = (f64, f64)> + Clone) -> f64 {
    let correlation =
        causeway_core::statistics::correlation(|| pairs.clone().filter(|(x, y)| !(x + y).is_nan()));
    if correlation.is_nan() { 0.0 } else { correlation }
}

/// The correlation of each value with the one `lag` places on.
pub fn autocorrelation(values: &[f64], lag: usize) -> f64 {
    correlation(values.iter().copied().zip(values.iter().copied().skip(lag)))
}

/// Every `(i, j)` with `i < j < count`.
pub fn pairs(count: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..count).flat_map(|j| (0..j).map(move |i| (i, j)))
}

/// `values`, less their mean and scaled to a mean square of 1, unless they are constant.
pub fn centred_unit(mut values: Vec<f64>) -> Vec<f64> {
    let centre = mean(values.iter().copied());
    let spread = mean(values.iter().map(|value| (value - centre).powi(2))).sqrt();
    let scale = if spread > 1e-12 * centre.abs() { spread.recip() } else { 0.0 };
    values.iter_mut().for_each(|value| *value = (*value - centre) * scale);
    values
}

/// The share of `values` that lies below each, with ties counted by half.
pub fn ranks(values: &[f64]) -> Vec<f64> {
    let ordered = sorted(values.iter().copied());
    let twice = |x: &f64| ordered.partition_point(|y| y < x) + ordered.partition_point(|y| y <= x);
    values.iter().map(|x| twice(x) as f64 / (2 * ordered.len()) as f64).collect()
}

/// The correlation of each of `columns`, a row, with each that many places on, a column. They are
/// equally long and have no missing value.
pub fn correlations(columns: &[&[f64]], delay: usize) -> DMatrix<f64> {
    let length = columns[0].len().saturating_sub(delay);
    let side = |skip: usize| {
        let part = |column: &&[f64]| {
            centred_unit(column.iter().copied().skip(skip).take(length).collect())
        };
        DMatrix::from_iterator(length, columns.len(), columns.iter().flat_map(part))
    };
    side(0).transpose() * side(delay) / length.max(1) as f64
}

/// `Σ log₂ value`, with one logarithm for many values.
pub(crate) fn log2_product(values: impl Iterator<Item = f64>) -> f64 {
    let (mut sum, mut product) = (0.0, 1.0_f64);
    for value in values {
        product *= value;
        if !(1e-100..1e100).contains(&product) {
            sum += std::mem::replace(&mut product, 1.0).log2();
        }
    }
    sum + product.log2()
}
