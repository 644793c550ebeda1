//! A quick estimate, for every channel at once, of the bits that it would save a law as a cause.
//!
//! A column c removes the share `(eᵀc)²/(cᵀc − |Qᵀc|²)` of what a law leaves, where e is that
//! remainder and Q spans the law's terms. Delaying a cause is linear, so e and Q are moved the other
//! way instead, and one matrix product then serves every cause at every delay.

use nalgebra::{DMatrix, DVector};

use super::design::{CURVED_DELAYS, Design};
use super::model::Model;
use super::naming::Prices;
use super::term::{Shape, Source, Term};
use crate::recording::{Channel, Recording};
use crate::stats::{centred_unit, ranks, tempered};

/// The features of a channel that may act at any delay, and those of a curve.
const STRAIGHT: usize = 2;
const CURVED: usize = 4;
/// The least share of a column that a law is taken to leave, as `cᵀc` is only known over all the rows.
const LEAST_NEW: f32 = 0.02;

/// What the screens of all the variables share. Single precision is ample, and twice as fast.
pub struct Screen {
    straight: Features,
    curved: Features,
}

struct Features {
    /// A row for each feature of each channel, and a column for each row of the recording.
    values: DMatrix<f32>,
    /// Each one's mean square at each delay.
    squares: DMatrix<f32>,
}

impl Screen {
    pub fn new(recording: &Recording) -> Self {
        let (channels, delays) = (recording.channels.iter(), recording.delays.len());
        Self {
            straight: Features::new(recording, channels.clone().flat_map(straight), delays),
            curved: Features::new(recording, channels.flat_map(curved), CURVED_DELAYS.min(delays)),
        }
    }

    /// For each channel, about the evidence that a search would find for adding it to `model`.
    pub fn promises(&self, design: &Design, model: &Model) -> Vec<f64> {
        let (probes, steps) = (probes(design, model), model.errors.len());
        let moved = moved(design, &probes);
        let [straight, curved] =
            [&self.straight, &self.curved].map(|it| it.shares(&moved, probes.len(), steps));
        let prices = Prices { design, weight: tempered(steps), discount: 0.0 };
        let [straight_choices, curved_choices] =
            [Shape::Linear, Shape::Curved].map(|shape| design.choices(Source::Cause(0, shape)));
        let column = prices.weight.log2() / 2.0;
        let promise = |j: usize| {
            let saving =
                |share: f32| -prices.weight * (1.0 - f64::from(share.min(0.999))).log2() / 2.0;
            let lines = straight.rows(STRAIGHT * j, STRAIGHT);
            let lines = lines.column_iter().zip(&straight_choices);
            let curves = curved.rows(CURVED * j, CURVED);
            let curves = curves.column_iter().zip(&curved_choices);
            let best = (lines.map(|(shares, choice)| saving(shares.max()) - choice.naming))
                .chain(
                    curves.map(|(shares, choice)| {
                        saving(shares.sum()) - choice.naming - 2.0 * column
                    }),
                )
                .chain(
                    pull(design, j, &probes[probes.len() - 1]).map(|share| saving(share) - column),
                )
                .fold(f64::NEG_INFINITY, f64::max);
            let source = Source::Cause(j, Shape::Linear);
            best - prices.of(&[Term { source, columns: 0..1, naming: 0.0 }], true)
        };
        (0..design.recording.channels.len()).map(promise).collect()
    }
}

impl Features {
    fn new(recording: &Recording, features: impl Iterator<Item = Vec<f64>>, delays: usize) -> Self {
        let (rows, mut values, mut squares) = (recording.timeline.rows(), vec![], vec![]);
        for feature in features.map(centred_unit) {
            let square = |delayed: Vec<f64>| DVector::from(delayed).norm_squared() / rows as f64;
            squares
                .extend(recording.delays[..delays].iter().map(|it| square(it.of(&feature)) as f32));
            values.extend(feature.into_iter().map(|value| value as f32));
        }
        let count = values.len() / rows;
        Self {
            values: DMatrix::from_row_slice(count, rows, &values),
            squares: DMatrix::from_row_slice(count, delays, &squares),
        }
    }

    /// The share of the last of so many `probes` that each feature would remove at each delay.
    fn shares(&self, moved: &DMatrix<f32>, probes: usize, steps: usize) -> DMatrix<f32> {
        let products = &self.values * moved.columns(0, probes * self.squares.ncols());
        self.squares.map_with_location(|feature, delay, square| {
            let (square, first) = (square * steps as f32, delay * probes);
            let known = products.view((feature, first), (1, probes - 1)).norm_squared();
            let new = (square - known).max(LEAST_NEW * square).max(f32::MIN_POSITIVE);
            products[(feature, first + probes - 1)].powi(2) / new
        })
    }
}

/// Its value, and what its last value does not tell of that.
fn straight(Channel { signal, .. }: &Channel) -> [Vec<f64>; STRAIGHT] {
    let memory = crate::stats::autocorrelation(signal, 1);
    let news = signal.windows(2).map(|pair| pair[1] - memory * pair[0]);
    [signal.clone(), [0.0].into_iter().chain(news).collect()]
}

/// Legendre's polynomials of its ranks, which are uncorrelated.
fn curved(channel: &Channel) -> [Vec<f64>; CURVED] {
    let polynomials: [fn(f64) -> f64; CURVED] = [
        |u| u,
        |u| 3.0 * u * u - 1.0,
        |u| (5.0 * u * u - 3.0) * u,
        |u| (35.0 * u * u - 30.0) * u * u + 3.0,
    ];
    let ranks = ranks(&channel.signal);
    polynomials.map(|polynomial| ranks.iter().map(|rank| polynomial(2.0 * rank - 1.0)).collect())
}

/// Q and then e, as orthonormal vectors over the scored steps.
fn probes(design: &Design, model: &Model) -> Vec<DVector<f64>> {
    let base = design.columns(Source::Base, 0..design.width(Source::Base));
    let base = base.into_iter().map(|column| design.scored(column.into_iter()).collect());
    let terms = model.sketch.terms[1..].iter();
    let terms = terms.map(|term| design.contribution(model, |source| source == term.source));
    let mut probes: Vec<DVector<f64>> = vec![];
    for mut probe in base.chain(terms).chain([model.shocks()]).map(DVector::from) {
        let norm = probe.norm();
        probes.iter().for_each(|earlier| probe.axpy(-earlier.dot(&probe), earlier, 1.0));
        probes.push(probe.try_normalize(1e-9 * norm).unwrap_or(probe * 0.0));
    }
    probes
}

/// Each probe as each delay's transpose leaves it, a column each.
fn moved(design: &Design, probes: &[DVector<f64>]) -> DMatrix<f32> {
    let Recording { timeline, delays, .. } = design.recording;
    let by_row = |probe: &DVector<f64>| {
        let mut rows = vec![0.0; timeline.rows()];
        for (step, value) in design.steps.scored().zip(probe) {
            rows[step.from..step.to].fill(value / (step.to - step.from) as f64);
        }
        rows
    };
    let probes: Vec<Vec<f64>> = probes.iter().map(by_row).collect();
    let mut cells = Vec::with_capacity(timeline.rows() * probes.len() * delays.len());
    for delay in delays {
        for probe in &probes {
            cells.extend(delay.transposed(probe).into_iter().map(|value| value as f32));
        }
    }
    DMatrix::from_vec(timeline.rows(), probes.len() * delays.len(), cells)
}

/// The share of `errors` that the difference of two phases would remove, if both are phases.
fn pull(design: &Design, cause: usize, errors: &DVector<f64>) -> Option<f32> {
    let [cause, own] = [cause, design.target].map(|j| design.recording.channels[j].phase.as_ref());
    let (cause, own, mut sums) = (cause?, own?, [0.0; 2]);
    for (step, error) in design.steps.scored().zip(errors) {
        let (sin, cos) = (cause[step.from] - own[step.from]).sin_cos();
        sums = [sums[0] + error * sin, sums[1] + error * cos];
    }
    Some((2.0 * (sums[0].powi(2) + sums[1].powi(2)) / errors.len() as f64) as f32)
}
