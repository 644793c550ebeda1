//! The losses of the forecast head and of β-VAE, with their gradients.

use std::ops::RangeInclusive;

use rand::RngExt;
use rand_chacha::ChaCha8Rng;
use rand_distr::StandardNormal;

use super::mlp::{Batch, Mlp, by_inputs};

/// The weight of β-VAE's prior.
pub const BETA: f32 = 2.0;
/// That of its decoder, in standardised columns.
pub const BETA_VAE_VARIANCE: f32 = 0.05;
/// What an encoder's `ln σ` is held within.
pub const LOG_DEVIATIONS: RangeInclusive<f32> = -8.0..=5.0;

/// The mean squared error of a `head`, of whose hidden units the share `dropout` is silenced if a
/// `gradient` is wanted.
pub fn head(
    (head, dropout): (&Mlp, f32),
    weights: &[f32],
    [inputs, targets]: [Batch; 2],
    rng: &mut ChaCha8Rng,
    gradient: Option<&mut [f32]>,
) -> f32 {
    let (kept, trains) = (1.0 - dropout, gradient.is_some());
    let gain = || if trains { f32::from(rng.random::<f32>() < kept) / kept } else { 1.0 };
    let (said, tape) = head.forward(weights, inputs, gain);
    let (count, misses) = (targets.len() as f32, said - targets);
    let loss = misses.norm_squared() / count;
    if let Some(gradient) = gradient {
        head.backward(weights, &tape, misses * (2.0 / count), gradient);
    }
    loss
}

/// `‖x − g(z)‖²/2s² + β·Σ((σ² + μ² − 1)/2 − ln σ)`, with `z = μ + σ·ε`, as a mean over the `rows`.
/// The encoder gives each `μ`, and then each `ln σ`.
pub fn beta_vae(
    [encoder, decoder]: [&Mlp; 2],
    weights: &[f32],
    rows: Batch,
    rng: &mut ChaCha8Rng,
    gradient: Option<&mut [f32]>,
) -> f32 {
    let (posterior, encoded) = encoder.forward(weights, rows.clone(), || 1.0);
    let (d, n) = (posterior.nrows() / 2, posterior.ncols());
    let mean = posterior.rows(0, d);
    let log_deviation =
        posterior.rows(d, d).map(|it| it.clamp(*LOG_DEVIATIONS.start(), *LOG_DEVIATIONS.end()));
    let deviation = log_deviation.map(libm::expf);
    let spread = deviation.map(|it| it * rng.sample::<f32, _>(StandardNormal));
    let (rebuilt, decoded) = decoder.forward(weights, mean + &spread, || 1.0);
    let misses = rebuilt - rows;
    let divergence = (deviation.norm_squared() + mean.norm_squared() - (d * n) as f32) / 2.0
        - log_deviation.sum();
    let share = (n as f32).recip();
    let loss = share * (misses.norm_squared() / (2.0 * BETA_VAE_VARIANCE) + BETA * divergence);
    if let Some(gradient) = gradient {
        let deltas =
            decoder.backward(weights, &decoded, misses * (share / BETA_VAE_VARIANCE), gradient);
        let by_z = by_inputs(&decoder.layers[0], weights, &deltas);
        let by_posterior = Batch::from_fn(2 * d, n, |unit, example| {
            let at = (unit % d, example);
            match unit < d {
                true => by_z[at] + share * BETA * mean[at],
                false if !LOG_DEVIATIONS.contains(&posterior[(unit, example)]) => 0.0,
                false => by_z[at] * spread[at] + share * BETA * (deviation[at].powi(2) - 1.0),
            }
        });
        encoder.backward(weights, &encoded, by_posterior, gradient);
    }
    loss
}
