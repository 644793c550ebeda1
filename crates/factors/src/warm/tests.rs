use causeway_simulate::LatentSimulation;
use nalgebra::DMatrix;
use rand::SeedableRng;

use super::*;
use crate::inspect::rows_of;
use crate::sparsify::sparsify;
use crate::{Settings, Variant};

/// Four columns of three factors at two lags, some way into the warm start.
fn warmed(steps: usize) -> (Problem, WarmStart) {
    let (factors, columns, conditions, samples) = (3, Some(4), 8, Some(2048));
    let simulation =
        LatentSimulation { factors, columns, conditions, samples, ..Default::default() };
    let settings = Settings { latent_dim: Some(3), lags: 2, ..Settings::default() };
    let problem = Problem::new(&simulation.run().unwrap().series, Variant::T, &settings).unwrap();
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    let mut warm = WarmStart::new(&problem, 300, &mut rng);
    warm.advance(&problem, steps, &mut rng);
    (problem, warm)
}

/// −log p on the first tile of training windows. Leaves its gradient.
fn loss(warm: &mut WarmStart, problem: &Problem) -> f32 {
    let (samples, share) = (problem.training.first_chunk().unwrap(), 1.0 / TILE as f32);
    warm.gradient.fill(0.0);
    let total = dispatch!(Level::new(), simd => warm.tile(simd, problem, samples, share));
    let loss = share * total + warm.flow.volume(&warm.weights, &mut warm.gradient);
    warm.laws.penalise(&warm.weights, &mut warm.gradient, 0.0);
    loss
}

/// The real model with the warm start written into it.
fn transferred(problem: &Problem, warm: &WarmStart) -> Vec<f32> {
    let mut weights: Vec<f32> = (0..problem.model().size).map(|k| 0.3 * (k as f32).sin()).collect();
    warm.transfer(problem, &mut weights);
    weights
}

#[test]
fn the_likelihoods_gradient_matches_finite_differences() {
    const NUDGE: f32 = 2e-3;
    let (problem, mut warm) = warmed(40);
    loss(&mut warm, &problem);
    let gradient = warm.gradient.clone();
    assert!(gradient.iter().filter(|&&slope| slope != 0.0).count() > gradient.len() * 3 / 4);
    // The weights that must stay zero have no gradient.
    for (at, &slope) in gradient.iter().enumerate().filter(|&(_, &slope)| slope != 0.0) {
        let weight = warm.weights[at];
        let [up, down, _] = [NUDGE, -NUDGE, 0.0].map(|nudge| {
            warm.weights[at] = weight + nudge;
            loss(&mut warm, &problem)
        });
        let measured = (up - down) / (2.0 * NUDGE);
        assert!((measured - slope).abs() < 2e-3 + 0.01 * slope.abs(), "{at}: {measured} {slope}");
    }
}

#[test]
fn the_real_model_copies_the_flow_and_the_laws() {
    let (problem, mut warm) = warmed(300);
    // Without the curves of the second lag, every corner gets a unit.
    warm.laws.curves.layers[6..].iter().for_each(|layer| warm.weights[layer.range()].fill(0.0));
    let (samples, weights) = (&problem.training[..TILE], transferred(&problem, &warm));
    let WarmStart { flow, passes, laws, window, weights: own, .. } = &mut warm;
    for (lag, (pass, factors)) in passes.iter_mut().zip(window.chunks_mut(3)).enumerate() {
        gather(problem.cells(), samples.iter().map(|sample| sample.row(lag)), pass.input());
        factors
            .copy_from_slice(dispatch!(Level::new(), simd => pass.forward(simd, flow, own, 1e-6)));
    }
    let (noise, _) = dispatch!(Level::new(), simd => laws.forward(simd, own, window, 1e-6));
    let miss = |copied: DMatrix<f64>, rows: &[Row]| {
        copied.map_with_location(|s, i, x| x - f64::from(rows[i][s])).amax()
    };
    let copy = problem.inspect(&weights);
    assert!(miss(copy.factors(&rows_of(samples)), window) < 1e-3);
    assert!(miss(copy.noise(samples), noise) < 1e-3);
}

#[test]
fn recombining_changes_the_factors_and_no_loss() {
    let (problem, warm) = warmed(100);
    let before = transferred(&problem, &warm);
    let mut after = before.clone();
    sparsify(&problem, &mut after);
    let [before, after] = [&before, &after].map(|weights| problem.inspect(weights));
    for (a, b) in before.marks(&problem.test).iter().zip(after.marks(&problem.test)) {
        assert!(
            (a.contrastive - b.contrastive).abs() + (a.reconstruction - b.reconstruction).abs()
                < 1e-3
        );
    }
    let rows = rows_of(&problem.test);
    assert!(crate::Matching::new(&before.factors(&rows), &after.factors(&rows)).mcc < 0.999);
}
