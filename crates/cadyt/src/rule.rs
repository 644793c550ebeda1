//! Multistep rules on any grid: `∫ f over [t_n, t_{n+1}] ≈ Σ b_k·f(t_k)`, where `b_k` is the
//! integral of the k-th Lagrange polynomial through a few nearby times.

use std::ops::Range;

use crate::Order;

/// Which samples a step reads.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Rule {
    /// Adams–Bashforth: the step's first sample and those before it, this many in all.
    Explicit(usize),
    /// The two samples on either side of the step.
    Centred,
}

/// A rule whose `Σ|b|` passes this many steps would amplify noise more than it gains in order.
const MAX_AMPLIFICATION: f64 = 16.0;

impl Rule {
    /// The rule that a user asked for, if any.
    pub fn fixed(order: Order) -> Option<Self> {
        match order {
            Order::Auto => None,
            Order::One => Some(Self::Explicit(1)),
            Order::Two => Some(Self::Explicit(2)),
            Order::Three => Some(Self::Explicit(3)),
        }
    }

    /// The first sample that the step from `time[n]` reads, and the weights from there on.
    ///
    /// At the ends of `time` the samples shift inward, which keeps the order. Where the grid is very
    /// uneven, the farthest are left out.
    pub fn weights(self, time: &[f64], n: usize) -> (usize, Vec<f64>) {
        let (before, count) = match self {
            Self::Explicit(count) => (count - 1, count.min(time.len())),
            Self::Centred => (1, time.len().min(4)),
        };
        let first = n.saturating_sub(before).min(time.len() - count);
        let mut nodes = first..first + count;
        loop {
            let weights = integrals(time, nodes.clone(), n);
            let amplification =
                weights.iter().map(|b| b.abs()).sum::<f64>() / (time[n + 1] - time[n]);
            if amplification <= MAX_AMPLIFICATION || nodes.len() == 1 {
                return (nodes.start, weights);
            }
            if nodes.start < n { nodes.start += 1 } else { nodes.end -= 1 }
        }
    }
}

/// Simpson's rule, which is exact for these polynomials: none is more than cubic.
fn integrals(time: &[f64], nodes: Range<usize>, n: usize) -> Vec<f64> {
    let h = time[n + 1] - time[n];
    let nodes: Vec<f64> = time[nodes].iter().map(|t| t - time[n]).collect();
    let integral = |k| {
        let at = |t| lagrange(&nodes, k, t);
        h * (at(0.0) + 4.0 * at(h / 2.0) + at(h)) / 6.0
    };
    (0..nodes.len()).map(integral).collect()
}

/// At `t`, the polynomial that is 1 at `nodes[k]` and 0 at the other nodes.
pub fn lagrange(nodes: &[f64], k: usize, t: f64) -> f64 {
    let others = nodes.iter().enumerate().filter(|&(j, _)| j != k);
    others.map(|(_, node)| (t - node) / (nodes[k] - node)).product()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_regular_grid_gives_the_textbook_weights() {
        let time = [0.0, 1.0, 2.0, 3.0, 4.0];
        for (rule, first, in_24ths) in [
            (Rule::Explicit(1), 2, &[24.0][..]),
            (Rule::Explicit(2), 1, &[-12.0, 36.0]),
            (Rule::Explicit(3), 0, &[10.0, -32.0, 46.0]),
            (Rule::Centred, 1, &[-1.0, 13.0, 13.0, -1.0]),
        ] {
            let (start, weights) = rule.weights(&time, 2);
            assert_eq!((start, weights.len()), (first, in_24ths.len()));
            assert!(weights.iter().zip(in_24ths).all(|(b, c)| (24.0 * b - c).abs() < 1e-12));
        }
    }

    #[test]
    fn each_rule_converges_at_its_order_on_an_irregular_grid() {
        let error = |rule: Rule, steps: usize| {
            let jitter = [0.0, 0.3, -0.2, 0.1];
            let time: Vec<f64> =
                (0..=steps).map(|i| (i as f64 + jitter[i % 4]) / steps as f64).collect();
            let step = |n| {
                let (first, weights) = rule.weights(&time, n);
                weights.iter().zip(&time[first..]).map(|(b, t)| b * t.exp()).sum::<f64>()
            };
            ((0..steps).map(step).sum::<f64>() - (1f64.exp() - 1.0)).abs()
        };
        let explicit = (1..=3).map(|count| (Rule::Explicit(count), count as f64));
        for (rule, order) in explicit.chain([(Rule::Centred, 4.0)]) {
            let measured = (error(rule, 128) / error(rule, 256)).log2();
            assert!((measured - order).abs() < 0.1, "{rule:?} has order {measured}");
        }
    }

    #[test]
    fn two_nearly_equal_times_lower_the_order() {
        let (first, weights) = Rule::Explicit(3).weights(&[0.0, 1.0, 1.001, 2.0], 2);
        assert_eq!((first, weights.len()), (2, 1));
    }
}
