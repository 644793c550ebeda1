//! The lasso's whole path, by least-angle regression (Efron, Hastie, Johnstone and Tibshirani, 2004).

use nalgebra::{DMatrix, DVector};

use crate::moments::{block, factor};

/// A penalty below this share of the first is as good as none.
const NEGLIGIBLE: f64 = 1e-12;

/// The minimiser of `½·βᵀGβ − cᵀβ + λ·|β|₁` at each λ where a coefficient enters or leaves, from
/// the largest λ down. Between two such knots it is linear in λ.
pub fn path(gram: &DMatrix<f64>, products: &DVector<f64>) -> Vec<DVector<f64>> {
    let mut beta = DVector::zeros(products.len());
    let mut knots = vec![beta.clone()];
    if products.is_empty() {
        return knots;
    }
    let (mut active, mut penalty) = (vec![products.iamax()], products.amax());
    let floor = NEGLIGIBLE * penalty;
    while penalty > floor && !active.is_empty() && knots.len() <= 8 * products.len() {
        let slack = products - gram * &beta;
        let direction = factor(block(gram, &active, &active))
            .solve(&slack.select_rows(&active).map(f64::signum));
        let pull = gram.select_columns(&active) * &direction;
        let waiting = (0..beta.len()).filter(|i| !active.contains(i));
        let entries = waiting.flat_map(|i| {
            [1.0, -1.0].map(|sign| ((penalty - sign * slack[i]) / (1.0 - sign * pull[i]), i))
        });
        let exits = active.iter().zip(&direction).map(|(&i, speed)| (-beta[i] / speed, i));
        let next = entries
            .chain(exits)
            .filter(|&(step, _)| step > floor && step < penalty)
            .min_by(|a, b| a.0.total_cmp(&b.0));
        let step = next.map_or(penalty, |(step, _)| step);
        active.iter().zip(&direction).for_each(|(&i, speed)| beta[i] += step * speed);
        penalty -= step;
        match next {
            Some((_, i)) if active.contains(&i) => {
                beta[i] = 0.0;
                active.retain(|&other| other != i);
            }
            Some((_, i)) => active.push(i),
            None => {}
        }
        knots.push(beta.clone());
    }
    knots
}

#[test]
fn every_knot_is_optimal_for_its_penalty_and_the_last_is_least_squares() {
    let x =
        DMatrix::from_fn(40, 8, |r, c| ((r * r * (c + 3)) as f64).sin() + 2.0 * (r as f64).cos());
    let (gram, products) =
        (x.tr_mul(&x), x.tr_mul(&DVector::from_fn(40, |r, _| (1.1 * r as f64).cos())));
    let knots = path(&gram, &products);
    for beta in &knots {
        let slack = &products - &gram * beta;
        assert!(
            beta.iter()
                .zip(&slack)
                .all(|(&b, s)| b == 0.0 || (s * b.signum() - slack.amax()).abs() < 1e-8)
        );
    }
    assert!(knots.len() > 8 && (&products - &gram * &knots[knots.len() - 1]).amax() < 1e-8);
}
