//! The rows of a long recording that are searched.

use causeway_core::{Series, Variable};

use causeway_law::stats::{autocorrelation, mean, present};

/// More rows than these count for little more, as the code is tempered.
const ENOUGH: usize = 4000;
/// The most rows that are read, and the most cells.
const MOST: (usize, usize) = (10_000, 200_000);
/// Where thinning is not enough: the blocks that are spread evenly, and the most that are chosen for what they tell.
const SPREAD: usize = 12;
const TELLING: usize = 6;
/// The share that such a block must add to what has been seen of some variable.
const NEW: f64 = 0.25;
/// The fewest rows to which a recording is thinned because its sensors are too coarse for its pace.
const FEWEST: usize = 700;

/// Some rows of a recording, and how they were chosen.
pub struct Excerpt {
    pub series: Series,
    /// One row in so many is kept.
    pub stride: usize,
    /// If the rows are not all covered, the number of blocks that are.
    pub blocks: Option<usize>,
}

impl Excerpt {
    /// With no more rows than tell anything.
    pub fn thinned(series: &Series) -> Self {
        let longest = series.rows() / series.runs.len() / 100;
        let mut strides = std::iter::successors(Some(1), |stride| Some(2 * stride));
        let stride = strides
            .find(|&stride| 2 * stride > longest || !is_too_fine(series, stride))
            .unwrap_or(1);
        Self::new(series, stride)
    }

    pub fn new(series: &Series, stride: usize) -> Self {
        let rows = series.rows();
        let most = (MOST.1 / series.variables.len().max(1)).clamp(ENOUGH, MOST.0) * stride;
        let length = most / SPREAD;
        let blocks = (rows > most + most / 2).then(|| blocks(series, length));
        let is_kept = |row: usize| {
            row.is_multiple_of(stride)
                && blocks.as_ref().is_none_or(|it| it.contains(&(row / length)))
        };
        let series = series.select(is_kept).expect("the first row is kept");
        Self { series, stride, blocks: blocks.map(|it| it.len()) }
    }
}

/// The numbers of the blocks of this `length` that are read. Some are spread evenly. The others are
/// those that add most to what is seen of any variable's moves, such as a pump's rare runs.
fn blocks(series: &Series, length: usize) -> Vec<usize> {
    let count = series.rows().div_ceil(length);
    let energies = |variable: &Variable| {
        let (centre, blocks) = (variable.moments().0, variable.values.chunks(length));
        let level = |block: &[f64]| present(block).map(|x| (x - centre).powi(2)).sum::<f64>();
        let moves = |block: &[f64]| {
            block.windows(2).map(|x| (x[1] - x[0]).powi(2)).filter(|it| !it.is_nan()).sum::<f64>()
        };
        [Vec::from_iter(blocks.clone().map(level)), blocks.map(moves).collect()]
    };
    let energies = Vec::from_iter(series.variables.iter().flat_map(energies));
    let mut chosen =
        Vec::from_iter((0..SPREAD).map(|k| k * (series.rows() / length - 1) / (SPREAD - 1)));
    for _ in 0..TELLING {
        let seen = |own: &Vec<f64>| {
            chosen.iter().map(|&k| own[k]).sum::<f64>() + mean(own.iter().copied())
        };
        let seen = Vec::from_iter(energies.iter().map(seen));
        let gain = |k: usize| {
            let shares = energies.iter().zip(&seen).map(|(own, seen)| own[k] / seen);
            (k, shares.filter(|&share| share > NEW).map(f64::ln_1p).sum::<f64>())
        };
        let open = (0..count).filter(|k| !chosen.contains(k)).map(gain).filter(|it| it.1 > 0.0);
        let Some((best, _)) = open.max_by(|a, b| a.1.total_cmp(&b.1)) else { break };
        chosen.push(best);
    }
    chosen
}

/// Whether every other row at this `stride` would tell as much. That is so if most variables seldom
/// move by their sensor's resolution, or if there are rows to spare and they hardly move but for
/// noise. A random walk hardly moves either, but each of its steps is news.
fn is_too_fine(series: &Series, stride: usize) -> bool {
    let left = series.rows() / (2 * stride);
    let is_idle = |variable: &&Variable| {
        let values = &variable.values;
        let changes = |rows: usize| {
            values
                .iter()
                .zip(&values[rows..])
                .map(|(a, b)| (b - a).powi(2))
                .filter(|it| !it.is_nan())
        };
        let repeats = mean(changes(stride).map(|change| f64::from(change == 0.0)));
        let is_walk = (1.6..2.6).contains(&(mean(changes(2 * stride)) / mean(changes(stride))));
        // A switch seldom moves too, but then all the way, and the very row matters.
        let is_fine = mean(changes(stride)) < (1.0 - repeats) * variable.moments().1.powi(2);
        is_fine
            && autocorrelation(values, 2 * stride) > 0.95
            && (repeats > 0.25 || left >= ENOUGH && !is_walk)
    };
    left >= FEWEST && 2 * series.variables.iter().filter(is_idle).count() > series.variables.len()
}
