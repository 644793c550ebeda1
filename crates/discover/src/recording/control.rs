//! Columns that a controller works out from a reading.
//!
//! ```text
//! output = gain·(e + Σe/integral + derivative·Δe),   where e = set point − reading
//! ```
//!
//! That holds as exactly when it is solved for the reading or the set point, so no code can tell
//! which of the three is the effect. Its form does: only the output sums up the others' past.

use causeway_core::SortFew;
use causeway_law::stats::{correlation, correlations, mean, present};
use causeway_law::{Channel, LeastSquares, Timeline};
use nalgebra::{DMatrix, DVector};

/// The rows over which the output's change is taken. The sum then counts for more than its rounding.
const SPAN: usize = 16;
/// The fewest such spans.
const FEWEST: usize = 6 * SPAN;
/// The share of those changes that a controller's law may miss.
const EXACT: f64 = 0.03;
/// The factor by which an action, or a set point, must cut what is missed.
const NEEDED: f64 = 3.0;
/// The correlation with which the quickest moves of a reading pass into the output.
const PASSED: f64 = 0.3;
/// The readings, and the set points, that are tried for each output.
const TRIED: usize = 4;
/// The least integral time, in rows. With less, the output is simply the reading's sum.
const SOONEST: f64 = 1.5;
/// The share of a channel's moves that must be at odds with its last one, as a sensor's noise is.
const ROUGH: f64 = 0.2;

/// A P, PI or PID controller. Its variables are channels, and its times are in rows.
#[derive(Clone, Debug)]
pub struct Controller {
    pub output: usize,
    pub reading: usize,
    pub set_point: Option<usize>,
    /// The rows by which the output comes after the reading.
    pub lag: usize,
    /// In their own units.
    pub gain: f64,
    pub integral: Option<f64>,
    pub derivative: Option<f64>,
}

/// The controllers among `channels`, which have no blur, and no hole in their signals.
pub fn controllers(channels: &[Channel], timeline: &Timeline) -> Vec<Controller> {
    let bends = Vec::from_iter(channels.iter().map(bends));
    let bends = Vec::from_iter(bends.iter().map(Vec::as_slice));
    let passed = [0, 1].map(|lag| correlations(&bends, lag));
    let controller = |output: usize| {
        let partners = (0..channels.len()).filter(|&j| j != output).flat_map(|j| [(j, 0), (j, 1)]);
        let passes = |&(reading, lag): &(usize, usize)| passed[lag][(reading, output)].abs();
        let mut partners = Vec::from_iter(partners.filter(|it| passes(it) > PASSED));
        partners.sort_few_by(|a, b| passes(b).total_cmp(&passes(a)));
        let trial =
            |(reading, lag)| Trial::new(channels, timeline, output, reading, lag)?.controller();
        let found = Vec::from_iter(partners.into_iter().take(TRIED).filter_map(trial));
        let is_open = |_: &(usize, usize)| !channels[output].is_discrete();
        let stepped = || {
            followers(channels, output)
                .filter(is_open)
                .filter_map(trial)
                .filter(|it| it.set_point.is_some())
        };
        if found.is_empty() { stepped().collect() } else { found }
    };
    let all = Vec::from_iter((0..channels.len()).map(controller));
    // A set point and a reading differ only by their sign, but no reading is another controller's output.
    let own = |found: &Vec<Controller>| found.iter().find(|it| all[it.reading].is_empty()).cloned();
    all.iter().filter_map(own).collect()
}

/// Rounding can hide a reading's quick moves. So where `output` jumps when some channel steps, these
/// are the channel that follows that one best, with the lag of the jump.
fn followers(channels: &[Channel], output: usize) -> impl Iterator<Item = (usize, usize)> {
    let steps = (0..channels.len()).filter(move |&j| channels[j].is_stepped && j != output);
    let jumps = steps
        .flat_map(|j| [(j, 0), (j, 1)])
        .filter(move |&(j, lag)| jump(channels, j, output, lag) > PASSED);
    jumps.filter_map(move |(set_point, lag)| {
        let wanted = channels[set_point].signal.iter().copied();
        let along = |j: usize| {
            (j, correlation(wanted.clone().zip(channels[j].signal.iter().copied())).abs())
        };
        let others = (0..channels.len()).filter(|&j| j != output && !channels[j].is_discrete());
        Some((others.map(along).max_by(|a, b| a.1.total_cmp(&b.1))?.0, lag))
    })
}

/// How closely the changes of one channel go with those of a `later` one, so many rows on.
fn jump(channels: &[Channel], first: usize, later: usize, lag: usize) -> f64 {
    let moves = |j: usize| channels[j].signal.windows(2).map(|it| it[1] - it[0]);
    correlation(moves(first).zip(moves(later).skip(lag))).abs()
}

/// Whether each of `values` is in a spell of one value, as an output is while it is set by hand.
pub fn resting(values: &[f64]) -> Vec<bool> {
    let spells = values.chunk_by(|a, b| a == b);
    spells.flat_map(|spell| std::iter::repeat_n(spell.len() > SPAN / 2, spell.len())).collect()
}

impl Controller {
    /// The channels that it reads.
    pub fn inputs(&self) -> impl Iterator<Item = usize> + use<> {
        [self.reading].into_iter().chain(self.set_point)
    }

    /// "PI"
    pub fn actions(&self) -> String {
        let others = [(self.integral, 'I'), (self.derivative, 'D')];
        ['P'].into_iter().chain(others.into_iter().filter_map(|it| it.0.and(Some(it.1)))).collect()
    }
}

/// The signs of the second differences of a channel that is rough, and otherwise zeros.
fn bends(channel: &Channel) -> Vec<f64> {
    let sign = |x: f64| f64::from(x > 0.0) - f64::from(x < 0.0);
    let signs = Vec::from_iter(channel.values.windows(3).map(|x| sign(x[0] - 2.0 * x[1] + x[2])));
    let turns = mean(signs.windows(2).map(|it| f64::from(it[0] * it[1] < 0.0)));
    if turns > ROUGH && !channel.is_discrete() { signs } else { vec![0.0; signs.len()] }
}

/// One channel as the output for another.
struct Trial<'a> {
    channels: &'a [Channel],
    output: usize,
    reading: usize,
    lag: usize,
    /// Those that end a span in which the output is at no limit, and not set by hand.
    rows: Vec<usize>,
}

/// The weights of the constant and then of each input's actions, and what they leave.
struct Fitted {
    weights: DVector<f64>,
    left: DVector<f64>,
}

impl<'a> Trial<'a> {
    fn new(
        channels: &'a [Channel],
        timeline: &Timeline,
        output: usize,
        reading: usize,
        lag: usize,
    ) -> Option<Self> {
        let values = &channels[output].values;
        let limits = [f64::min, f64::max].map(|end| present(values).reduce(end));
        let resting = resting(values);
        let is_free = |row: usize| {
            !resting[row]
                && !(values[row] + channels[reading].values[row]).is_nan()
                && !limits.contains(&Some(values[row]))
        };
        let rows = timeline.stretches.iter().flat_map(|rows| rows.clone().skip(SPAN + 2));
        let rows = Vec::from_iter(rows.filter(|&row| (row - SPAN - 2..=row).all(is_free)));
        (rows.len() > FEWEST).then_some(Self { channels, output, reading, lag, rows })
    }

    fn controller(mut self) -> Option<Controller> {
        let set_point = self.set_point();
        if let Some(values) = set_point
            .map(|j| &self.channels[j].values)
            .filter(|it| 10 * present(it).count() > 9 * it.len())
        {
            // It may have stepped in an empty cell.
            self.rows.retain(|&row| values[row - SPAN - 2..=row].iter().all(|it| !it.is_nan()));
        }
        (self.rows.len() > FEWEST).then(|| self.with(set_point))?
    }

    /// The channel that best explains what the reading leaves of the output, if it is needed.
    fn set_point(&self) -> Option<usize> {
        let alone = self.fit(&[self.reading], 3);
        let others = (0..self.channels.len()).filter(|j| ![self.output, self.reading].contains(j));
        let along = |j: usize| {
            let change = self.change(j, self.lag);
            (j, correlation(change.iter().copied().zip(alone.left.iter().copied())).abs())
        };
        let mut rated = Vec::from_iter(others.map(along));
        rated.sort_few_by(|a, b| b.1.total_cmp(&a.1));
        let fits = rated.into_iter().take(TRIED).map(|(j, _)| (j, self.fit(&[self.reading, j], 3)));
        let best = fits.min_by(|a, b| a.1.left.norm().total_cmp(&b.1.left.norm()));
        best.filter(|it| it.1.cuts(&alone)).map(|it| it.0)
    }

    fn with(&self, set_point: Option<usize>) -> Option<Controller> {
        let whole = self.change(self.output, 0);
        let inputs = Vec::from_iter([self.reading].into_iter().chain(set_point));
        let [p, pi, pid] = [1, 2, 3].map(|actions| self.fit(&inputs, actions));
        let (actions, best) = match () {
            () if pid.cuts(&pi) => (3, pid),
            () if pi.cuts(&p) => (2, pi),
            () => (1, p),
        };
        let [own, from] = [self.output, self.reading].map(|j| self.channels[j].unit.scale);
        let (gain, weights) = (-best.weights[1] * own / from, &best.weights);
        // It reads only their difference, which a plant or a total has no reason to.
        let is_of_error = set_point.map(|j| {
            (weights[1 + actions] * own / self.channels[j].unit.scale / gain - 1.0).abs() < 0.1
        });
        let integral = (actions > 1).then(|| weights[1] / weights[2]);
        let is_one = match integral {
            Some(rows) => rows > SOONEST && is_of_error != Some(false),
            None => is_of_error == Some(true) && set_point.is_some_and(|j| self.jumps_with(j)),
        };
        let is_exact = best.left.norm_squared() < EXACT * whole.variance() * whole.len() as f64;
        let (output, reading, lag) = (self.output, self.reading, self.lag);
        let derivative = (actions > 2).then(|| weights[3] / weights[1]);
        (is_one && is_exact && derivative.is_none_or(|rows| rows > 0.0)).then_some(Controller {
            output,
            reading,
            set_point,
            lag,
            gain,
            integral,
            derivative,
        })
    }

    /// Whether the output jumps when the `set_point` steps, as the reading does not.
    fn jumps_with(&self, set_point: usize) -> bool {
        let along = |j: usize, lag| jump(self.channels, set_point, j, lag);
        self.channels[set_point].is_stepped
            && along(self.output, self.lag) > NEEDED * along(self.reading, 0)
    }

    /// Of the first so many `actions` on each of `inputs`.
    fn fit(&self, inputs: &[usize], actions: usize) -> Fitted {
        let mut columns = vec![DVector::repeat(self.rows.len(), 1.0)];
        for &j in inputs {
            let sum = self.column(j, self.lag, |span| span[2..].iter().sum());
            let speed = self.column(j, self.lag, |x| x[SPAN + 1] - x[SPAN] - x[1] + x[0]);
            columns.extend([self.change(j, self.lag), sum, speed].into_iter().take(actions));
        }
        let (columns, target) = (DMatrix::from_columns(&columns), self.change(self.output, 0));
        let weights = LeastSquares::new(&columns).weights(&target);
        Fitted { left: target - columns * &weights, weights }
    }

    fn change(&self, channel: usize, lag: usize) -> DVector<f64> {
        self.column(channel, lag, |span| span[SPAN + 1] - span[1])
    }

    /// What is made `of` each span of a `channel` that ends `lag` rows back, with the two rows before it.
    fn column(&self, channel: usize, lag: usize, of: fn(&[f64]) -> f64) -> DVector<f64> {
        let signal = &self.channels[channel].signal;
        let span = |row: &usize| of(&signal[row - lag - SPAN - 1..=row - lag]);
        DVector::from_iterator(self.rows.len(), self.rows.iter().map(span))
    }
}

impl Fitted {
    fn cuts(&self, other: &Self) -> bool {
        NEEDED * self.left.norm_squared() + 1e-9 < other.left.norm_squared()
    }
}
