//! A quick estimate, for every channel at once, of the bits that it would save a law as a cause.
//!
//! A column c removes the share `(eᵀc)²/(cᵀc − |Qᵀc|²)` of what a law leaves, where e is that
//! remainder and Q spans the law's terms. Delaying a cause is linear, so e and Q are moved the other
//! way instead, and one matrix product then serves every cause at every delay.

use nalgebra::{DMatrix, DVector};

use causeway_law::stats::{autocorrelation, centred_unit, ranks};
use causeway_law::term::{Bend, Menu, Reading, Term};
use causeway_law::{Channel, Design, Fit};

use super::naming::Prices;
use crate::recording::Recording;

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
        let (channels, delays) = (recording.table.channels.iter(), recording.delays.len());
        Self {
            straight: Features::new(recording, channels.clone().flat_map(straight), delays),
            curved: Features::new(recording, channels.flat_map(curved), Bend::DELAYS.min(delays)),
        }
    }

    /// For each channel, about the evidence that a search would find for adding it to `fit`.
    pub fn promises(&self, recording: &Recording, design: &Design, fit: &Fit) -> Vec<f64> {
        let probes = probes(design, fit);
        let moved = moved(recording, design, &probes);
        let [straight, curved] =
            [&self.straight, &self.curved].map(|it| it.shares(&moved, probes.len(), design.rows()));
        let prices = Prices::new(recording, design);
        let saving = |share: f32| -prices.weight * (1.0 - f64::from(share.min(0.999))).log2() / 2.0;
        let promise = |j: usize| {
            let (lines, curves) =
                (straight.rows(STRAIGHT * j, STRAIGHT), curved.rows(CURVED * j, CURVED));
            let lines = lines.column_iter().map(|shares| saving(shares.max()));
            let curves = curves
                .column_iter()
                .map(|shares| saving(shares.sum()) - 1.0 - 2.0 * prices.column());
            let delayed = lines
                .enumerate()
                .chain(curves.enumerate())
                .map(|(place, bits)| bits - Menu::delay_bits(place));
            let pulled = pull(design, j, &probes[probes.len() - 1])
                .map(|share| saving(share) - prices.column());
            let term = [Term::straight(Reading::plain(j, 1))];
            delayed.chain(pulled).fold(f64::NEG_INFINITY, f64::max)
                - prices.of([&term[..]].into_iter(), true)
        };
        (0..recording.columns.len()).map(promise).collect()
    }
}

impl Features {
    fn new(recording: &Recording, features: impl Iterator<Item = Vec<f64>>, delays: usize) -> Self {
        let (rows, mut values, mut squares) = (recording.table.timeline.rows(), vec![], vec![]);
        for feature in features.map(centred_unit) {
            let square = |delayed: Vec<f64>| DVector::from(delayed).norm_squared() / rows as f64;
            squares.extend(
                recording.delays[..delays]
                    .iter()
                    .map(|&it| square(recording.table.timeline.delayed(&feature, it)) as f32),
            );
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
    let memory = autocorrelation(signal, 1);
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
fn probes(design: &Design, fit: &Fit) -> Vec<DVector<f64>> {
    let (law, mut probes) = (&fit.law, Vec::<DVector<f64>>::new());
    let signal = &design.table.channels[law.effect].signal;
    let own = design.steps.scored().map(|step| signal[step.from]).collect();
    let parts = law.parts[1..]
        .iter()
        .map(|part| design.contribution(law, |term| part.terms.contains(term)));
    let base = [vec![1.0; design.rows()], own].into_iter();
    for mut probe in base.chain(parts).chain([fit.shocks()]).map(DVector::from) {
        let norm = probe.norm();
        probes.iter().for_each(|earlier| probe.axpy(-earlier.dot(&probe), earlier, 1.0));
        probes.push(probe.try_normalize(1e-9 * norm).unwrap_or(probe * 0.0));
    }
    probes
}

/// Each probe as each delay's transpose leaves it, a column each.
fn moved(recording: &Recording, design: &Design, probes: &[DVector<f64>]) -> DMatrix<f32> {
    let (timeline, delays) = (&recording.table.timeline, &recording.delays);
    let by_row = |probe: &DVector<f64>| {
        let mut rows = vec![0.0; timeline.rows()];
        for (step, value) in design.steps.scored().zip(probe) {
            rows[step.from..step.to].fill(value / (step.to - step.from) as f64);
        }
        rows
    };
    let probes: Vec<Vec<f64>> = probes.iter().map(by_row).collect();
    let mut cells = Vec::with_capacity(timeline.rows() * probes.len() * delays.len());
    for &delay in delays {
        for probe in &probes {
            cells.extend(timeline.transposed(probe, delay).into_iter().map(|value| value as f32));
        }
    }
    DMatrix::from_vec(timeline.rows(), probes.len() * delays.len(), cells)
}

/// The share of `errors` that the difference of two phases would remove, if both are phases.
fn pull(design: &Design, cause: usize, errors: &DVector<f64>) -> Option<f32> {
    let phase = |j: usize| {
        let Channel { unit, turn, signal, .. } = &design.table.channels[j];
        turn.map(|turn| move |row: usize| std::f64::consts::TAU * unit.scale / turn * signal[row])
    };
    let (cause, own, mut sums) = (phase(cause)?, phase(design.effect)?, [0.0; 2]);
    for (step, error) in design.steps.scored().zip(errors) {
        let (sin, cos) = (cause(step.from) - own(step.from)).sin_cos();
        sums = [sums[0] + error * sin, sums[1] + error * cos];
    }
    Some((2.0 * (sums[0].powi(2) + sums[1].powi(2)) / errors.len() as f64) as f32)
}
