//! The contrastive losses, from a tile's noise and history.

use std::f32::consts::TAU;

use fearless_simd::{Level, Simd, dispatch};
use fearless_simd_macros::simd;

use super::net::Net;
use super::row::{Row, TILE, exp};
use crate::model::{Dense, Head, Model, Sample};

/// How the head fared on each sample.
pub struct Marks {
    pub loss: Row,
    /// 1 where the true auxiliary variable scored highest, else 0.
    pub hit: Row,
}

/// In both passes `summary` is `(ε, h)`; the backward pass replaces it by its gradient.
pub enum Contrast {
    Softmax(Net),
    Logistic(Box<Logistic>),
}

/// iCReN-G: `score(u) = (ε, h, ε², h², 1) · coefficients(u) + B(ε) + B(h)`.
pub struct Logistic {
    kind: Head,
    layer: Dense,
    /// The coefficients of the true auxiliary variable, and of the foil.
    sides: [Net; 2],
    baselines: Vec<Net>,
    /// The loss's slope in each side's score.
    slopes: [Row; 2],
}

impl Contrast {
    pub fn new(model: &Model) -> Self {
        let net = || Net::new(&[model.head]);
        match model.shape.head {
            Head::Softmax(_) => Self::Softmax(net()),
            kind => Self::Logistic(Box::new(Logistic {
                kind,
                layer: model.head,
                sides: [net(), net()],
                baselines: model.baselines.iter().map(|layers| Net::new(layers)).collect(),
                slopes: [Row::ZERO; 2],
            })),
        }
    }

    /// `share` is each sample's weight in the loss that the backward pass differentiates.
    pub fn forward(
        &mut self,
        weights: &[f32],
        summary: &[Row],
        samples: &[Sample; TILE],
        share: &Row,
    ) -> Marks {
        match self {
            Self::Logistic(head) => head.forward(weights, summary, samples, share),
            Self::Softmax(net) => {
                let (linear, squares) = net.input().split_at_mut(summary.len());
                linear.copy_from_slice(summary);
                for (square, a) in squares.iter_mut().zip(summary) {
                    square.update(|s, _| a[s] * a[s]);
                }
                softmax_marks(net.forward(weights), samples, share)
            }
        }
    }

    pub fn backward(
        &mut self,
        weights: &[f32],
        gradient: &mut [f32],
        summary: &mut [Row],
        samples: &[Sample; TILE],
    ) {
        match self {
            Self::Logistic(head) => head.backward(weights, gradient, summary, samples),
            Self::Softmax(net) => {
                let (linear, squares) = net.backward(weights, gradient).split_at(summary.len());
                for ((a, linear), square) in summary.iter_mut().zip(linear).zip(squares) {
                    a.update(|s, a| linear[s] + 2.0 * a * square[s]);
                }
            }
        }
    }
}

/// Marks `logits` as iCReN-T's head does, and replaces them by their gradient.
pub fn softmax_marks(logits: &mut [Row], samples: &[Sample; TILE], share: &Row) -> Marks {
    dispatch!(Level::new(), simd => cross_entropy(simd, logits, samples, share))
}

/// Replaces the logits by their gradient, `share · (softmax − one-hot)`.
#[simd]
fn cross_entropy<S: Simd>(
    _: S,
    logits: &mut [Row],
    samples: &[Sample; TILE],
    share: &Row,
) -> Marks {
    let own = Row::from_fn(|s| logits[samples[s].auxiliary as usize][s]);
    let (mut top, mut sum) = (own, Row::ZERO);
    for logit in logits.iter() {
        top.update(|s, top| if logit[s] > top { logit[s] } else { top });
    }
    for logit in logits.iter_mut() {
        logit.update(|s, logit| exp(logit - top[s]));
        sum.add(1.0, logit);
    }
    let scale = Row::from_fn(|s| share[s] / sum[s]);
    for logit in logits.iter_mut() {
        logit.update(|s, odds| odds * scale[s]);
    }
    for (s, sample) in samples.iter().enumerate() {
        logits[sample.auxiliary as usize][s] -= share[s];
    }
    Marks {
        loss: Row::from_fn(|s| libm::logf(sum[s]) + top[s] - own[s]),
        hit: Row::from_fn(|s| f32::from(own[s] == top[s])),
    }
}

fn auxiliary(sample: &Sample, side: usize) -> f32 {
    if side == 0 { sample.auxiliary } else { sample.foil }
}

impl Logistic {
    fn forward(
        &mut self,
        weights: &[f32],
        summary: &[Row],
        samples: &[Sample; TILE],
        share: &Row,
    ) -> Marks {
        let mut scores = [Row::ZERO; 2];
        for (net, part) in self.baselines.iter_mut().zip(summary.chunks(summary.len() / 2)) {
            net.input().copy_from_slice(part);
            let baseline = &net.forward(weights)[0];
            scores.iter_mut().for_each(|score| score.add(1.0, baseline));
        }
        let mut loss = Row::ZERO;
        for (side, score) in scores.iter_mut().enumerate() {
            let coefficients = self.coefficients(weights, samples, side);
            let (linear, squares) = coefficients.split_at(summary.len());
            for ((a, linear), square) in summary.iter().zip(linear).zip(squares) {
                score.update(|s, sum| sum + a[s] * (linear[s] + a[s] * square[s]));
            }
            score.add(1.0, &squares[summary.len()]);
            let sign = if side == 0 { -1.0 } else { 1.0 };
            for s in 0..TILE {
                let wrong = sign * score[s];
                let odds = exp(-wrong.abs());
                loss[s] += 0.5 * (wrong.max(0.0) + libm::logf(1.0 + odds));
                let sigmoid = if wrong > 0.0 { 1.0 } else { odds } / (1.0 + odds);
                self.slopes[side][s] = 0.5 * sign * share[s] * sigmoid;
            }
        }
        let [own, foil] = scores;
        let hit =
            Row::from_fn(|s| if own[s] == foil[s] { 0.5 } else { f32::from(own[s] > foil[s]) });
        Marks { loss, hit }
    }

    fn coefficients(&mut self, weights: &[f32], samples: &[Sample; TILE], side: usize) -> &[Row] {
        let net = &mut self.sides[side];
        if let Head::Fourier(_) = self.kind {
            harmonics(&Row::from_fn(|s| TAU * auxiliary(&samples[s], side)), net.input());
            return net.forward(weights);
        }
        // A one-hot input picks one row of the layer.
        let (table, width) = (&weights[self.layer.range()], self.layer.outputs);
        for (k, row) in net.output().iter_mut().enumerate() {
            let bias = table[self.layer.inputs * width + k];
            row.update(|s, _| bias + table[auxiliary(&samples[s], side) as usize * width + k]);
        }
        net.output()
    }

    fn backward(
        &mut self,
        weights: &[f32],
        gradient: &mut [f32],
        summary: &mut [Row],
        samples: &[Sample; TILE],
    ) {
        let count = summary.len();
        for (k, a) in summary.iter_mut().enumerate() {
            let mut delta = Row::ZERO;
            for (net, slope) in self.sides.iter_mut().zip(&self.slopes) {
                let (linear, squares) = net.output().split_at_mut(count);
                delta.update(|s, sum| sum + slope[s] * (linear[k][s] + 2.0 * a[s] * squares[k][s]));
                linear[k].update(|s, _| slope[s] * a[s]);
                squares[k].update(|s, _| slope[s] * a[s] * a[s]);
            }
            *a = delta;
        }
        for (side, net) in self.sides.iter_mut().enumerate() {
            net.output()[2 * count] = self.slopes[side];
            if let Head::Fourier(_) = self.kind {
                net.learn(weights, gradient);
                continue;
            }
            let (table, width) = (&mut gradient[self.layer.range()], self.layer.outputs);
            for (k, delta) in net.output().iter().enumerate() {
                table[self.layer.inputs * width + k] += delta.dot(&Row::ONE);
                for (sample, delta) in samples.iter().zip(delta.iter()) {
                    table[auxiliary(sample, side) as usize * width + k] += delta;
                }
            }
        }
        for (net, part) in self.baselines.iter_mut().zip(summary.chunks_mut(count / 2)) {
            net.output()[0].update(|s, _| self.slopes[0][s] + self.slopes[1][s]);
            part.iter_mut().zip(net.backward(weights, gradient)).for_each(|(a, b)| a.add(1.0, b));
        }
    }
}

/// `sin θ, cos θ, sin 2θ, cos 2θ, …`, each pair by turning the one before.
fn harmonics(angle: &Row, waves: &mut [Row]) {
    let (sin, cos) =
        (Row::from_fn(|s| libm::sinf(angle[s])), Row::from_fn(|s| libm::cosf(angle[s])));
    let mut before = &[Row::ZERO, Row::ONE];
    for pair in waves.as_chunks_mut::<2>().0 {
        pair[0].update(|s, _| before[0][s] * cos[s] + before[1][s] * sin[s]);
        pair[1].update(|s, _| before[1][s] * cos[s] - before[0][s] * sin[s]);
        before = pair;
    }
}
