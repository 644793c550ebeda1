//! A recording made ready for the search: no unit, sign, origin or order of columns is left in it.

mod angle;
mod channel;
mod control;
mod cycles;
mod derived;
mod events;
mod excerpt;
mod filled;
mod limits;
mod panel;
mod sensor;
mod stops;

use causeway_core::digits::duration;
use causeway_core::{Clock, Series, SortFew};
use causeway_law::{Channel, Design, Lags, Law, Steps, Table, Timeline};
pub use channel::Column;
pub use control::Controller;
use excerpt::Excerpt;
pub use sensor::Quirk;
use stops::Stops;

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
    /// If they do not cover the whole recording, the number of blocks that they do.
    pub blocks: Option<usize>,
    /// The variables, in an order that only their values decide.
    pub table: Table,
    /// The same with no blur.
    pub exact: Table,
    /// What else is known of each.
    pub columns: Vec<Column>,
    pub controllers: Vec<Controller>,
    /// The rows that have been emptied, as the plant was not running.
    pub stops: Stops,
    /// The periods of its cycles, in steps.
    pub periods: Vec<f64>,
    /// The delays at which a cause is read, shortest first.
    pub delays: Vec<Lags>,
}

/// What the values of `series` tell of its columns.
pub fn columns(series: &Series) -> Vec<Column> {
    let series = Excerpt::thinned(series).series;
    Read::new(&series, &Timeline::new(&series)).columns
}

/// The columns of a series, before any blur.
struct Read {
    columns: Vec<Column>,
    channels: Vec<Channel>,
    controllers: Vec<Controller>,
}

impl Read {
    fn new(series: &Series, timeline: &Timeline) -> Self {
        let read = |(place, variable)| {
            let levelled = panel::levelled(series, variable);
            let (mut column, channel) =
                channel::read(levelled.as_ref().unwrap_or(variable), place, timeline);
            column.quirks.extend(levelled.and(Some(Quirk::Levelled)));
            (column, channel)
        };
        let mut all = Vec::from_iter(series.variables.iter().enumerate().map(read));
        all.sort_few_by_key(|(column, channel)| {
            (channel::fingerprint(channel), column.name.clone())
        });
        let (mut columns, mut channels): (Vec<_>, Vec<_>) = all.into_iter().unzip();
        let mut filled = channels.clone();
        filled.iter_mut().for_each(|channel| channel.fill(timeline));
        let controllers = control::controllers(&filled, timeline);
        for values in channels
            .iter_mut()
            .enumerate()
            .filter(|(j, _)| controllers.iter().any(|it| it.output == *j))
            .map(|it| &mut it.1.values)
        {
            let resting = control::resting(values);
            values.iter_mut().zip(resting).filter(|it| it.1).for_each(|it| *it.0 = f64::NAN);
        }
        derived::mark_sums(&mut columns, &channels, |j| {
            controllers.iter().all(|it| it.output != j)
        });
        derived::mark_products(&mut columns, series);
        Self { columns, channels, controllers }
    }
}

impl Recording {
    /// Prepares `series` for delays of up to `longest` rows, or else a twelfth of a run.
    pub fn new(series: &Series, longest: Option<usize>) -> Self {
        let thinned = Excerpt::thinned(series);
        // A controller's law holds from one row to the very next.
        let is_controlled = |it: &Excerpt| {
            !Read::new(&it.series, &Timeline::new(&it.series)).controllers.is_empty()
        };
        let unthinned = (thinned.stride > 1).then(|| Excerpt::new(series, 1)).filter(is_controlled);
        let Excerpt { series, stride, blocks } = unthinned.unwrap_or(thinned);
        let whole = Self { stride, blocks, ..Self::of_rows(series) };
        let Self { series, columns, exact, periods, .. } = &whole;
        let stops = Stops::new(series, (columns, &exact.channels), &exact.timeline, periods);
        let mut recording = match stops.spells.is_empty() {
            true => whole,
            false => Self { stride, blocks, ..Self::of_rows(stops.blanked(whole.series)) },
        };
        recording.stops = stops;
        recording.with_delays(longest)
    }

    /// The same with its stops and quiet days left in, and the usual delays.
    pub fn with_stops(series: &Series) -> Self {
        let Excerpt { series, stride, blocks } = Excerpt::thinned(series);
        Self { stride, blocks, ..Self::of_rows(series) }.with_delays(None)
    }

    fn with_delays(self, longest: Option<usize>) -> Self {
        // A block is cut from a longer run, so more of it may serve as the past.
        let stretch = self.table.timeline.usual_stretch();
        let usual = (stretch / if self.blocks.is_some() { 6 } else { 12 }).min(LONGEST_DELAY);
        let longest = longest.map_or(usual, |rows| rows.div_ceil(self.stride).min(stretch / 2));
        Self { delays: delays(longest.max(1)), ..self }
    }

    /// Of all the rows of `series`, with no delay yet.
    fn of_rows(series: Series) -> Self {
        let timeline = Timeline::new(&series);
        let Read { mut columns, mut channels, controllers } = Read::new(&series, &timeline);
        let mut exact = Table::new(Timeline::new(&series), channels.clone());
        exact.channels.iter_mut().for_each(|channel| channel.fill(&timeline));
        for ((column, channel), seed) in columns.iter_mut().zip(&mut channels).zip(0..) {
            channel::finish(column, channel, seed, &timeline);
        }
        let calendar = CALENDAR.map(|seconds| seconds / timeline.step);
        let given = if series.clock == Clock::Calendar { &calendar[..] } else { &[] };
        let periods = cycles::periods(&channels, &timeline, given);
        limits::mark(&mut columns, &exact.channels, (&timeline, series.clock), &periods);
        Self {
            periods,
            series,
            stride: 1,
            blocks: None,
            table: Table::new(timeline, channels),
            exact,
            columns,
            controllers,
            stops: Stops::default(),
            delays: vec![],
        }
    }

    /// The controller that has this `output`.
    pub fn controller(&self, output: usize) -> Option<&Controller> {
        self.controllers.iter().find(|it| it.output == output)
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
        columns.sort_few_by_key(|column| column.place);
        columns.into_iter().map(|column| column.name.clone()).collect()
    }

    /// So many steps, in words.
    pub fn span(&self, steps: f64) -> String {
        duration(steps * self.table.timeline.step, self.series.timing())
    }

    /// The channel that holds the recording's variable in this `place`.
    pub fn channel_of(&self, place: usize) -> usize {
        let channel = self.columns.iter().position(|column| column.place == place);
        channel.expect("the column is a variable of the recording")
    }
}

/// Up to the `longest`.
fn delays(longest: usize) -> Vec<Lags> {
    let (mut delays, mut first) = (vec![], 1);
    while first <= longest {
        let last = if first <= SINGLE_DELAYS { first } else { longest.min(first + first / 4) };
        delays.push(Lags { first, last });
        first = last + 1;
    }
    delays
}
