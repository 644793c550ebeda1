//! A recording made ready for the search: no unit, sign, origin or order of columns is left in it.

mod angle;
mod channel;
mod cycles;
mod derived;
mod excerpt;
mod sensor;

use causeway_core::digits::duration;
use causeway_core::{Clock, Series};
use causeway_law::{Channel, Design, Lags, Law, Steps, Table, Timeline};
pub use channel::Column;
use excerpt::Excerpt;
pub use sensor::Quirk;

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
    /// The variables, in an order that only their values decide.
    pub table: Table,
    /// The same with no blur.
    pub exact: Table,
    /// What else is known of each.
    pub columns: Vec<Column>,
    /// The periods of its cycles, in steps.
    pub periods: Vec<f64>,
    /// The delays at which a cause is read, shortest first.
    pub delays: Vec<Lags>,
}

/// What the values of `series` tell of its columns.
pub fn columns(series: &Series) -> Vec<Column> {
    let series = Excerpt::new(series).series;
    read(&series, &Timeline::new(&series)).0
}

fn read(series: &Series, timeline: &Timeline) -> (Vec<Column>, Vec<Channel>) {
    let variables = series.variables.iter().enumerate();
    let mut all = Vec::from_iter(variables.map(|(place, it)| channel::read(it, place, timeline)));
    all.sort_by_cached_key(|(column, channel)| {
        (channel::fingerprint(channel), column.name.clone())
    });
    let (mut columns, channels): (Vec<_>, Vec<_>) = all.into_iter().unzip();
    derived::mark_sums(&mut columns, &channels);
    derived::mark_products(&mut columns, series);
    (columns, channels)
}

impl Recording {
    /// Prepares `series` for delays of up to `longest` rows, or else a twelfth of a run.
    pub fn new(series: &Series, longest: Option<usize>) -> Self {
        let Excerpt { series, stride, windows } = Excerpt::new(series);
        let timeline = Timeline::new(&series);
        let (mut columns, mut channels) = read(&series, &timeline);
        let mut exact = Table::new(Timeline::new(&series), channels.clone());
        exact.channels.iter_mut().for_each(|channel| channel.fill(&timeline));
        for ((column, channel), seed) in columns.iter_mut().zip(&mut channels).zip(0..) {
            channel::finish(column, channel, seed, &timeline);
        }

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
            delays.push(Lags { first, last });
            first = last + 1;
        }
        Self {
            series,
            stride,
            windows,
            table: Table::new(timeline, channels),
            exact,
            columns,
            periods,
            delays,
        }
    }

    /// The steps of the channel `target`, with at most this `lead`.
    pub fn steps(&self, target: usize, lead: usize) -> Steps {
        Steps::new(&self.table.channels[target], &self.table.timeline, lead, |_| true)
    }

    /// Those steps, ready for any law. A channel that only steps has no outliers.
    pub fn design(&self, target: usize, lead: usize) -> Design<'_> {
        let channel = &self.table.channels[target];
        let mut design =
            Design::new(&self.table, target, self.steps(target, lead), &channel.values);
        design.is_robust = !channel.is_stepped;
        design
    }

    /// The recorded causes of `law`.
    pub fn causes(&self, law: &Law) -> Vec<usize> {
        law.causes().into_iter().filter(|&j| j < self.columns.len()).collect()
    }

    /// The longest delay that is tried, in steps.
    pub fn longest_delay(&self) -> usize {
        self.delays.last().map_or(0, |delay| delay.last)
    }

    /// The names of some channels, in the order of their columns.
    pub fn names(&self, channels: &[usize]) -> Vec<String> {
        let mut columns = Vec::from_iter(channels.iter().map(|&j| &self.columns[j]));
        columns.sort_by_key(|column| column.place);
        columns.into_iter().map(|column| column.name.clone()).collect()
    }

    /// So many steps, in words.
    pub fn span(&self, steps: f64) -> String {
        duration(steps * self.table.timeline.step, self.series.clock)
    }

    /// The channel that holds the recording's variable in this `place`.
    pub fn channel_of(&self, place: usize) -> usize {
        let channel = self.columns.iter().position(|column| column.place == place);
        channel.expect("the column is a variable of the recording")
    }
}
