//! The three matrix products of an affine layer, which are nearly all of a step's arithmetic.
//!
//! Each keeps a block of sums in half of the vector registers: eight in WebAssembly and AVX2,
//! which is enough to hide the latency of a multiply-add, and sixteen in AVX-512. `weights` is a
//! row per input, then a row of biases.

use std::array::from_mut;

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

use super::row::{Row, TILE};

/// `outputs = leaky(Wᵀ inputs + b)`, with the given slope below zero.
#[simd]
pub fn forward<S: Simd>(simd: S, weights: &[f32], inputs: &[Row], outputs: &mut [Row], slope: f32) {
    let width = outputs.len();
    let (blocks, rest) = outputs.as_chunks_mut::<4>();
    for (first, block) in (0..).step_by(4).zip(blocks) {
        if roomy::<S>() {
            forward_block::<S, 4, 4>(simd, weights, width, first, inputs, block, slope);
        } else {
            forward_block::<S, 4, 2>(simd, weights, width, first, inputs, block, slope);
        }
    }
    for (first, row) in (width - rest.len()..).zip(rest) {
        forward_block::<S, 1, 8>(simd, weights, width, first, inputs, from_mut(row), slope);
    }
}

/// Replaces `inputs`, the outputs of a leaky ReLU of the given slope, by the gradient before it.
#[simd]
pub fn backward<S: Simd>(simd: S, weights: &[f32], inputs: &mut [Row], deltas: &[Row], slope: f32) {
    let (blocks, rest) = inputs.as_chunks_mut::<4>();
    let (for_blocks, for_rest) = weights.split_at(4 * blocks.len() * deltas.len());
    for (weights, block) in for_blocks.chunks(4 * deltas.len()).zip(blocks) {
        if roomy::<S>() {
            backward_block::<S, 4, 4>(simd, weights, block, deltas, slope);
        } else {
            backward_block::<S, 4, 2>(simd, weights, block, deltas, slope);
        }
    }
    for (weights, row) in for_rest.chunks(deltas.len()).zip(rest) {
        backward_block::<S, 1, 8>(simd, weights, from_mut(row), deltas, slope);
    }
}

/// Adds `inputs · deltasᵀ` to the weights' gradient, and the sum of `deltas` to the biases'.
#[simd]
pub fn accumulate<S: Simd>(simd: S, gradient: &mut [f32], inputs: &[Row], deltas: &[Row]) {
    let width = deltas.len();
    for first in (0..width).step_by(4) {
        // A block that overhangs repeats the last row, and its extra sums are dropped.
        let row = |k: usize| &deltas[(first + k).min(width - 1)];
        let block = [row(0), row(1), row(2), row(3)];
        let mut targets = gradient.chunks_mut(width).map(|row| &mut row[first..]);
        let (fours, rest) = if roomy::<S>() { inputs.as_chunks::<4>() } else { (&[][..], inputs) };
        let (twos, rest) = rest.as_chunks::<2>();
        for inputs in fours {
            add_dots(simd, inputs, block, &mut targets);
        }
        for inputs in twos {
            add_dots(simd, inputs, block, &mut targets);
        }
        match rest {
            [last] => add_dots(simd, &[*last, Row::ONE], block, &mut targets),
            _ => add_dots(simd, &[Row::ONE], block, &mut targets),
        }
    }
}

/// Whether there are 32 vector registers.
#[inline(always)]
fn roomy<S: Simd>() -> bool {
    S::f32s::LEN == 16
}

/// `R` outputs, `V` vectors of samples at a time.
#[inline(always)]
fn forward_block<S: Simd, const R: usize, const V: usize>(
    simd: S,
    weights: &[f32],
    width: usize,
    first: usize,
    inputs: &[Row],
    outputs: &mut [Row; R],
    slope: f32,
) {
    let (matrix, biases) = weights.split_at(inputs.len() * width);
    let rows = matrix.chunks_exact(width).zip(inputs);
    for part in 0..TILE / (V * S::f32s::LEN) {
        let mut sums = [[S::f32s::splat(simd, 0.0); V]; R];
        for (sums, &bias) in sums.iter_mut().zip(&biases[first..first + R]) {
            *sums = [S::f32s::splat(simd, bias); V];
        }
        for (row, input) in rows.clone() {
            let input = load(simd, input, part);
            for (sums, &weight) in sums.iter_mut().zip(&row[first..first + R]) {
                add_multiple(simd, sums, weight, input);
            }
        }
        for (output, sums) in outputs.iter_mut().zip(sums) {
            store_leaky::<S, V>(output, part, sums, sums, slope);
        }
    }
}

#[inline(always)]
fn backward_block<S: Simd, const R: usize, const V: usize>(
    simd: S,
    weights: &[f32],
    inputs: &mut [Row; R],
    deltas: &[Row],
    slope: f32,
) {
    let rows: [&[f32]; R] = std::array::from_fn(|k| &weights[k * deltas.len()..][..deltas.len()]);
    for part in 0..TILE / (V * S::f32s::LEN) {
        let mut sums = [[S::f32s::splat(simd, 0.0); V]; R];
        for (o, delta) in deltas.iter().enumerate() {
            let delta = load(simd, delta, part);
            for (sums, row) in sums.iter_mut().zip(rows) {
                add_multiple(simd, sums, row[o], delta);
            }
        }
        for (input, sums) in inputs.iter_mut().zip(sums) {
            let signs = load(simd, input, part);
            store_leaky::<S, V>(input, part, sums, signs, slope);
        }
    }
}

/// Adds the dot products of each input with the four deltas to the start of the next target.
#[inline(always)]
fn add_dots<'a, S: Simd, const R: usize>(
    simd: S,
    inputs: &[Row; R],
    deltas: [&Row; 4],
    targets: &mut impl Iterator<Item = &'a mut [f32]>,
) {
    let mut sums = [[S::f32s::splat(simd, 0.0); 4]; R];
    for part in 0..TILE / S::f32s::LEN {
        for (k, delta) in deltas.iter().enumerate() {
            let [delta] = load(simd, delta, part);
            for (sums, input) in sums.iter_mut().zip(inputs) {
                let [input] = load(simd, input, part);
                sums[k] = input.mul_add(delta, sums[k]);
            }
        }
    }
    for (sums, target) in sums.into_iter().zip(targets) {
        let totals = totals::<S>(sums);
        match target.first_chunk_mut::<4>() {
            Some(four) => (0..4).for_each(|k| four[k] += totals[k]),
            None => target.iter_mut().zip(totals).for_each(|(sum, total)| *sum += total),
        }
    }
}

/// The sum of each vector's lanes, by adding neighbours until one lane of each is left.
#[inline(always)]
fn totals<S: Simd>([a, b, c, d]: [S::f32s; 4]) -> [f32; 4] {
    let mut all = add_neighbours::<S>(add_neighbours::<S>(a, b), add_neighbours::<S>(c, d));
    for _ in 0..(S::f32s::LEN / 4).ilog2() {
        all = add_neighbours::<S>(all, all);
    }
    *all.as_slice().first_chunk().expect("a vector has at least four lanes")
}

#[inline(always)]
fn add_neighbours<S: Simd>(a: S::f32s, b: S::f32s) -> S::f32s {
    let (even, odd) = a.deinterleave(b);
    even + odd
}

/// One of a row's stretches of `V` vectors.
#[inline(always)]
fn load<S: Simd, const V: usize>(simd: S, row: &Row, part: usize) -> [S::f32s; V] {
    let mut vectors = [S::f32s::splat(simd, 0.0); V];
    for (k, vector) in vectors.iter_mut().enumerate() {
        *vector = S::f32s::from_slice(simd, &row[(part * V + k) * S::f32s::LEN..][..S::f32s::LEN]);
    }
    vectors
}

#[inline(always)]
fn add_multiple<S: Simd, const V: usize>(
    simd: S,
    sums: &mut [S::f32s; V],
    multiple: f32,
    vectors: [S::f32s; V],
) {
    for (sum, vector) in sums.iter_mut().zip(vectors) {
        *sum = vector.mul_add(S::f32s::splat(simd, multiple), *sum);
    }
}

/// Stores `values`, times `slope` wherever `signs` is not positive.
#[inline(always)]
fn store_leaky<S: Simd, const V: usize>(
    row: &mut Row,
    part: usize,
    values: [S::f32s; V],
    signs: [S::f32s; V],
    slope: f32,
) {
    for k in 0..V {
        let leaky = signs[k].simd_gt(0.0).select(values[k], values[k] * slope);
        leaky.store_slice(&mut row[(part * V + k) * S::f32s::LEN..][..S::f32s::LEN]);
    }
}
