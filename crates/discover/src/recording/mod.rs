//! A recording made ready for the search: no unit, sign, origin or order of columns is left in it.

mod angle;
mod channel;
pub mod cycles;
mod derived;
mod excerpt;
mod sensor;
mod timeline;

use causeway_core::digits::duration;
use causeway_core::{Clock, Series};

pub use channel::Channel;
use excerpt::Excerpt;
pub use sensor::Quirk;
pub use timeline::{Past, Timeline};

/// A day, a week and a year, in seconds.
const CALENDAR: [f64; 3] = [86_400.0, 604_800.0, 31_556_952.0];
/// The delays, in steps, at which a cause is read: each up to here, and then means of ever more.
const SINGLE_DELAYS: usize = 24;
const LONGEST_DELAY: usize = 256;

pub struct Recording {
    /// The rows that are read.
    pub series: Series,
    /// One row in so many is among them.
    pub stride: usize,
    /// If they do not cover the whole recording, the number of windows that they do.
    pub windows: Option<usize>,
    pub timeline: Timeline,
    /// The variables, in an order that only their values decide.
    pub channels: Vec<Channel>,
    /// The periods of its cycles, in steps.
    pub periods: Vec<f64>,
    /// The delays at which a cause is read, shortest first.
    pub delays: Vec<Delay>,
}

/// A cause's mean from `first` to `last` steps before its effect.
pub struct Delay {
    pub first: usize,
    pub last: usize,
    pasts: [Past; 2],
}

impl Recording {
    /// Prepares `series` for delays of up to `longest` rows, or else a twelfth of a run.
    pub fn new(series: &Series, longest: Option<usize>) -> Self {
        let Excerpt { series, stride, windows } = Excerpt::new(series);
        let timeline = Timeline::new(&series);
        let channel = |(column, variable)| Channel::new(variable, column, &timeline);
        let mut channels: Vec<Channel> = series.variables.iter().enumerate().map(channel).collect();
        channels.sort_by_cached_key(|channel| (channel.fingerprint(), channel.name.clone()));
        derived::mark_sums(&mut channels);
        derived::mark_products(&mut channels, &series);
        channels.iter_mut().zip(0..).for_each(|(channel, seed)| channel.finish(seed, &timeline));

        let calendar = CALENDAR.map(|seconds| seconds / timeline.step);
        let given = if series.clock == Clock::Calendar { &calendar[..] } else { &[] };
        let periods = cycles::periods(&channels, &timeline, given);
        let usual = (timeline.usual_stretch() / 12).min(LONGEST_DELAY);
        let longest = longest
            .map_or(usual, |rows| rows.div_ceil(stride).min(timeline.usual_stretch() / 2))
            .max(1);
        let (mut delays, mut first) = (vec![], 1);
        while first <= longest {
            let last = if first <= SINGLE_DELAYS { first } else { longest.min(first + first / 4) };
            let pasts = [first, last].map(|delay| timeline.past((delay - 1) as f64));
            delays.push(Delay { first, last, pasts });
            first = last + 1;
        }
        Self { series, stride, windows, timeline, channels, periods, delays }
    }

    /// The longest delay that is tried, in steps.
    pub fn longest_delay(&self) -> usize {
        self.delays.last().map_or(0, |delay| delay.last)
    }

    /// The names of some channels, in the order of their columns.
    pub fn names(&self, channels: &[usize]) -> Vec<String> {
        let mut channels: Vec<&Channel> = channels.iter().map(|&j| &self.channels[j]).collect();
        channels.sort_by_key(|channel| channel.column);
        channels.into_iter().map(|channel| channel.name.clone()).collect()
    }

    /// So many steps, in words.
    pub fn span(&self, steps: f64) -> String {
        duration(steps * self.timeline.step, self.series.clock)
    }

    /// The channel that holds the recording's variable number `column`.
    pub fn channel_of(&self, column: usize) -> usize {
        let channel = self.channels.iter().position(|channel| channel.column == column);
        channel.expect("the column is a variable of the recording")
    }
}

impl Delay {
    /// `signal` as it acts on the step that begins in each row.
    pub fn of(&self, signal: &[f64]) -> Vec<f64> {
        let [first, last] = &self.pasts;
        if self.first == self.last { first.of(signal) } else { last.mean_until(first, signal) }
    }

    /// The transpose of that map.
    pub fn transposed(&self, values: &[f64]) -> Vec<f64> {
        let [first, last] = &self.pasts;
        if self.first == self.last {
            first.transposed(values)
        } else {
            last.spread_until(first, values)
        }
    }
}

#[test]
fn a_delay_and_its_transpose_give_the_same_products() {
    use causeway_core::{SeriesParts, Variable};

    let wave = |speed: f64| Vec::from_iter((0..900).map(|i| (speed * f64::from(i * i)).sin()));
    let time = wave(0.7).iter().zip(0..).map(|(jitter, i)| f64::from(i) + 0.4 * jitter).collect();
    let variables = vec![Variable { name: "x".into(), values: wave(0.3) }];
    let series = Series::new(SeriesParts::single_run(time, variables)).unwrap();
    let delays = Recording::new(&series, None).delays;
    assert!(delays.iter().any(|delay| delay.first < delay.last));
    let dot = |a: Vec<f64>, b: Vec<f64>| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
    for delay in delays {
        let products =
            [dot(delay.of(&wave(0.1)), wave(0.2)), dot(wave(0.1), delay.transposed(&wave(0.2)))];
        assert!((products[0] - products[1]).abs() < 1e-9);
    }
}
