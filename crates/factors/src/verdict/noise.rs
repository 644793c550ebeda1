//! How much each factor's noise differs between the labels.

use nalgebra::DMatrix;

/// For each column of `noise`, the larger of the shares of variance that the `labels` explain in the
/// noise and in its size. A share that chance could give is 0.
pub fn explained(noise: &DMatrix<f64>, labels: &[usize]) -> Vec<f64> {
    let of_factor = |column: &[f64]| {
        let means = means(column, labels);
        let sizes = column.iter().zip(labels).map(|(x, &label)| (x - means[label].0).abs());
        share(column, labels).max(share(&Vec::from_iter(sizes), labels))
    };
    noise.as_slice().chunks(labels.len()).map(of_factor).collect()
}

/// Each label's mean and count.
fn means(values: &[f64], labels: &[usize]) -> Vec<(f64, f64)> {
    let mut means = vec![(0.0, 0.0); labels.iter().max().map_or(0, |last| last + 1)];
    for (x, &label) in values.iter().zip(labels) {
        let (mean, count) = &mut means[label];
        *count += 1.0;
        *mean += (x - *mean) / *count;
    }
    means
}

/// The adjusted `R²` of a one-way analysis of variance, if it is three standard errors above zero.
fn share(values: &[f64], labels: &[usize]) -> f64 {
    let (means, n) = (means(values, labels), values.len() as f64);
    let groups = means.iter().filter(|(_, count)| *count > 0.0).count() as f64;
    let mean = values.iter().sum::<f64>() / n;
    let total: f64 = values.iter().map(|x| (x - mean).powi(2)).sum();
    let within: f64 = values.iter().zip(labels).map(|(x, &u)| (x - means[u].0).powi(2)).sum();
    let share = 1.0 - within / (n - groups) / (total / (n - 1.0));
    if share > 3.0 * (2.0 * (groups - 1.0)).sqrt() / (n - groups) { share } else { 0.0 }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_change_of_level_or_of_spread_counts_and_no_change_does_not() {
        let labels = Vec::from_iter((0..2000).map(|t| t / 250));
        let noise = DMatrix::from_fn(2000, 3, |t, i| {
            let (shock, label) = (((t * t) as f64).sin(), labels[t] as f64);
            [shock + label, shock * (1.0 + label), shock][i]
        });
        let shares = explained(&noise, &labels);
        assert!(shares[0] > 0.8 && shares[1] > 0.3 && shares[2] == 0.0, "{shares:?}");
    }
}
