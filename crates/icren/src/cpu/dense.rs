//! The three matrix products of an affine layer, which are nearly all of a step's arithmetic.
//!
//! Each keeps eight vectors of sums in registers: enough to hide the latency of a multiply-add,
//! and few enough for the sixteen registers that WebAssembly and AVX2 have. `weights` is a row per
//! input, then a row of biases.

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

use super::row::{Row, TILE};

/// `outputs = leaky(Wᵀ inputs + b)`, with the given slope below zero.
#[simd]
pub fn forward<S: Simd>(simd: S, weights: &[f32], inputs: &[Row], outputs: &mut [Row], slope: f32) {
    let width = outputs.len();
    let (blocks, rest) = outputs.as_chunks_mut::<4>();
    let done = 4 * blocks.len();
    for (k, block) in blocks.iter_mut().enumerate() {
        forward_block(simd, weights, width, 4 * k, inputs, block, slope);
    }
    for (k, row) in rest.iter_mut().enumerate() {
        forward_block(simd, weights, width, done + k, inputs, std::array::from_mut(row), slope);
    }
}

/// Replaces `inputs`, the outputs of a leaky ReLU of the given slope, by the gradient before it.
#[simd]
pub fn backward<S: Simd>(simd: S, weights: &[f32], inputs: &mut [Row], deltas: &[Row], slope: f32) {
    let width = deltas.len();
    let (blocks, rest) = inputs.as_chunks_mut::<4>();
    let done = 4 * blocks.len();
    for (k, block) in blocks.iter_mut().enumerate() {
        backward_block(simd, &weights[4 * k * width..], block, deltas, slope);
    }
    for (k, row) in rest.iter_mut().enumerate() {
        backward_block(
            simd,
            &weights[(done + k) * width..],
            std::array::from_mut(row),
            deltas,
            slope,
        );
    }
}

/// Adds `inputs · deltasᵀ` to the weights' gradient, and the sum of `deltas` to the biases'.
#[simd]
pub fn accumulate<S: Simd>(simd: S, gradient: &mut [f32], inputs: &[Row], deltas: &[Row]) {
    let width = deltas.len();
    for first in (0..width).step_by(4) {
        // A block that overhangs repeats the last row, and its extra sums are dropped.
        let block = [0, 1, 2, 3].map(|k| &deltas[(first + k).min(width - 1)]);
        for i in (0..=inputs.len()).step_by(2) {
            let pair = [i, i + 1].map(|i| inputs.get(i).unwrap_or(&Row::ONE));
            let sums = dots(simd, pair, block);
            for (i, sums) in (i..=inputs.len()).zip(sums) {
                let row = &mut gradient[i * width + first..(i + 1) * width];
                match row.first_chunk_mut::<4>() {
                    Some(four) => *four = [0, 1, 2, 3].map(|k| four[k] + sums[k]),
                    None => row.iter_mut().zip(sums).for_each(|(total, sum)| *total += sum),
                }
            }
        }
    }
}

#[inline(always)]
fn forward_block<S: Simd, const R: usize>(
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
    for at in (0..TILE).step_by(2 * S::f32s::LEN) {
        let mut sums = [[S::f32s::splat(simd, 0.0); 2]; R];
        for (sums, &bias) in sums.iter_mut().zip(&biases[first..first + R]) {
            *sums = [S::f32s::splat(simd, bias); 2];
        }
        for (row, input) in rows.clone() {
            let input = load_pair(simd, input, at);
            for (sums, &weight) in sums.iter_mut().zip(&row[first..first + R]) {
                add_multiple(simd, sums, weight, input);
            }
        }
        for (output, sums) in outputs.iter_mut().zip(sums) {
            store_leaky::<S>(output, at, sums, sums, slope);
        }
    }
}

#[inline(always)]
fn backward_block<S: Simd, const R: usize>(
    simd: S,
    weights: &[f32],
    inputs: &mut [Row; R],
    deltas: &[Row],
    slope: f32,
) {
    let rows: [&[f32]; R] = std::array::from_fn(|k| &weights[k * deltas.len()..][..deltas.len()]);
    for at in (0..TILE).step_by(2 * S::f32s::LEN) {
        let mut sums = [[S::f32s::splat(simd, 0.0); 2]; R];
        for (o, delta) in deltas.iter().enumerate() {
            let delta = load_pair(simd, delta, at);
            for (sums, row) in sums.iter_mut().zip(rows) {
                add_multiple(simd, sums, row[o], delta);
            }
        }
        for (input, sums) in inputs.iter_mut().zip(sums) {
            let signs = load_pair(simd, input, at);
            store_leaky::<S>(input, at, sums, signs, slope);
        }
    }
}

/// The dot product of each of two rows with each of four.
#[inline(always)]
fn dots<S: Simd>(simd: S, pair: [&Row; 2], block: [&Row; 4]) -> [[f32; 4]; 2] {
    let mut sums = [[S::f32s::splat(simd, 0.0); 4]; 2];
    for at in (0..TILE).step_by(S::f32s::LEN) {
        let (a, b) = (load(simd, pair[0], at), load(simd, pair[1], at));
        for (k, row) in block.iter().enumerate() {
            let x = load(simd, row, at);
            sums[0][k] = a.mul_add(x, sums[0][k]);
            sums[1][k] = b.mul_add(x, sums[1][k]);
        }
    }
    [totals::<S>(sums[0]), totals::<S>(sums[1])]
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

#[inline(always)]
fn load<S: Simd>(simd: S, row: &Row, at: usize) -> S::f32s {
    S::f32s::from_slice(simd, &row[at..at + S::f32s::LEN])
}

#[inline(always)]
fn load_pair<S: Simd>(simd: S, row: &Row, at: usize) -> [S::f32s; 2] {
    [load(simd, row, at), load(simd, row, at + S::f32s::LEN)]
}

#[inline(always)]
fn add_multiple<S: Simd>(simd: S, sums: &mut [S::f32s; 2], multiple: f32, pair: [S::f32s; 2]) {
    let multiple = S::f32s::splat(simd, multiple);
    *sums = [pair[0].mul_add(multiple, sums[0]), pair[1].mul_add(multiple, sums[1])];
}

/// Stores `values`, times `slope` wherever `signs` is not positive.
#[inline(always)]
fn store_leaky<S: Simd>(
    row: &mut Row,
    at: usize,
    values: [S::f32s; 2],
    signs: [S::f32s; 2],
    slope: f32,
) {
    for k in 0..2 {
        let leaky = signs[k].simd_gt(0.0).select(values[k], values[k] * slope);
        leaky.store_slice(&mut row[at + k * S::f32s::LEN..][..S::f32s::LEN]);
    }
}
