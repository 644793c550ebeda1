//! The factors' Gaussian noise, whose mean lies in [−0.7, 0.7] and whose spread in [0.4, 1.1].

use std::f64::consts::{SQRT_2, TAU};

use rand::RngExt;
use rand_chacha::ChaCha8Rng;

use super::{Change, LatentSimulation, dot, normals};

const HARMONICS: usize = 64;
/// The smooth curves are tabulated at this many steps, 64 to the shortest wave.
const KNOTS: usize = 4096;

/// Where the mean and the spread of each factor's noise stand in their ranges, from 0 to 1.
pub(super) struct Noise {
    /// One entry per run, or per knot of time.
    levels: Vec<Vec<[f64; 2]>>,
    knots_per_row: Option<f64>,
}

impl Noise {
    pub fn draw(settings: &LatentSimulation, rng: &mut ChaCha8Rng) -> Self {
        let d = settings.factors;
        let levels = match settings.change {
            Change::None => vec![vec![[0.5; 2]; d]],
            Change::Discrete => {
                let condition = |_| (0..d).map(|_| [rng.random(), rng.random()]).collect();
                (0..settings.conditions).map(condition).collect()
            }
            Change::Continuous => smooth_levels(d, rng),
        };
        let smooth = settings.change == Change::Continuous;
        Self { levels, knots_per_row: smooth.then(|| KNOTS as f64 / settings.rows() as f64) }
    }

    /// Each factor's noise in a row of a run.
    pub fn sample(&self, run: usize, row: usize, rng: &mut ChaCha8Rng) -> Vec<f64> {
        let position = self.knots_per_row.map_or(run as f64, |knots| knots * row as f64);
        let before = &self.levels[position as usize];
        let after = &self.levels[(position as usize + 1) % self.levels.len()];
        let mut noise = normals(before.len(), rng);
        for ((noise, a), b) in noise.iter_mut().zip(before).zip(after) {
            let [mean, spread] = [0, 1].map(|k| a[k] + position.fract() * (b[k] - a[k]));
            *noise = (1.4 * mean - 0.7) + (0.4 + 0.7 * spread) * *noise;
        }
        noise
    }
}

/// Random sums of waves, standardised and passed through the normal distribution function.
fn smooth_levels(factors: usize, rng: &mut ChaCha8Rng) -> Vec<Vec<[f64; 2]>> {
    let curves: Vec<[Vec<f64>; 2]> =
        (0..factors).map(|_| [(); 2].map(|()| normals(2 * HARMONICS, rng))).collect();
    let at_knot = |knot: usize| {
        let angles = (1..=HARMONICS).map(|k| TAU * (k * knot) as f64 / KNOTS as f64);
        let waves: Vec<f64> =
            angles.flat_map(|angle| [libm::sin(angle), libm::cos(angle)]).collect();
        let level = |amplitudes: &Vec<f64>| {
            let deviation = (dot(amplitudes, amplitudes) / 2.0).sqrt();
            (1.0 + libm::erf(dot(amplitudes, &waves) / deviation / SQRT_2)) / 2.0
        };
        curves.iter().map(|pair| pair.each_ref().map(level)).collect()
    };
    (0..KNOTS).map(at_knot).collect()
}

/// Equally common labels that rank a blurred random projection of the previous row's factors.
pub(super) fn labels_from_the_past(
    settings: &LatentSimulation,
    hidden: &[f64],
    rng: &mut ChaCha8Rng,
) -> Vec<u32> {
    let direction = normals(settings.factors, rng);
    let blur = 0.2 * dot(&direction, &direction).sqrt();
    let mut keys: Vec<f64> = normals(settings.rows(), rng).iter().map(|x| blur * x).collect();
    for (key, past) in keys[1..].iter_mut().zip(hidden.chunks(settings.factors)) {
        *key += dot(&direction, past);
    }
    let mut sorted = keys.clone();
    sorted.sort_unstable_by(f64::total_cmp);
    let rank = |key: &f64| sorted.partition_point(|other| other < key) as u64;
    keys.iter()
        .map(|key| (rank(key) * settings.conditions as u64 / keys.len() as u64) as u32)
        .collect()
}
