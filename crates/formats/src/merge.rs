//! Channels that each have their own times, as one table with a row for each time that any has.

use std::cmp::Ordering;

use causeway_core::Clock;
use causeway_core::SortFew;

use crate::cell::Cell;
use crate::table::check_size;
use crate::timeline::Timeline;
use crate::{Column, Fault};

/// When a value was recorded: the number of its run, and its time within that.
pub(crate) type Moment = (u32, f64);

/// Some columns, the rows of them that were recorded, and when each was.
pub(crate) struct Channel<'a> {
    pub columns: Vec<Column>,
    pub rows: Vec<u32>,
    pub moment: Box<dyn Fn(u32) -> Moment + 'a>,
    /// The seconds by which local time was ahead then.
    pub offset: Box<dyn Fn(u32) -> i32 + 'a>,
}

impl<'a> Channel<'a> {
    /// One whose rows are those of `timeline`, as a single run.
    pub fn of(columns: Vec<Column>, timeline: &'a Timeline) -> Self {
        let rows = timeline.order().map(|row| row as u32).collect();
        let moment = Box::new(|row| (0, timeline.time[row as usize]));
        Self { columns, rows, moment, offset: Box::new(|row| timeline.offset(row as usize)) }
    }

    /// The first moment of each offset in each run.
    fn offsets(&self) -> Vec<(Moment, i32)> {
        let mut firsts: Vec<(Moment, i32)> = vec![];
        for (moment, offset) in
            self.rows.iter().map(|&row| ((self.moment)(row), (self.offset)(row)))
        {
            let is_new = firsts.last().is_none_or(|last| (last.0.0, last.1) != (moment.0, offset));
            firsts.extend(is_new.then_some((moment, offset)));
        }
        firsts
    }

    /// `column` at `moments`, which hold all of its own.
    fn spread(&self, column: &Column, moments: &[Moment]) -> Column {
        let mut rows = self.rows.iter().peekable();
        column.with(moments.iter().map(|&moment| {
            let here =
                std::iter::from_fn(|| rows.next_if(|&&row| is_same((self.moment)(row), moment)));
            here.last().map_or(Cell::EMPTY, |&row| column.cell(row as usize))
        }))
    }
}

pub(crate) struct Merged {
    pub moments: Vec<Moment>,
    /// Where local time changes, by the first channel that each run has.
    offsets: Vec<(Moment, i32)>,
    /// Those of each channel in turn, empty where it has no row.
    pub columns: Vec<Column>,
}

impl Merged {
    /// Of a channel's rows at one moment, the last is kept.
    pub fn new(mut channels: Vec<Channel>) -> Result<Self, Fault> {
        let width = 1 + channels.iter().map(|it| it.columns.len()).sum::<usize>();
        let mut moments = vec![];
        for Channel { rows, moment, .. } in &mut channels {
            rows.sort_few_by(|&a, &b| order(&moment(a), &moment(b)));
            moments.extend(rows.iter().map(|&row| moment(row)));
            moments.sort_by(order);
            moments.dedup_by(|later, earlier| is_same(*later, *earlier));
            check_size(moments.len(), width)?;
        }
        moments.shrink_to_fit();
        let mut offsets: Vec<(Moment, i32)> = vec![];
        for mut own in channels.iter().map(Channel::offsets) {
            own.retain(|((run, _), _)| offsets.binary_search_by_key(run, |it| it.0.0).is_err());
            offsets.append(&mut own);
            offsets.sort_few_by(|a, b| order(&a.0, &b.0));
        }
        let spread = |it: Channel| {
            Vec::from_iter(it.columns.iter().map(|column| it.spread(column, &moments)))
        };
        Ok(Self { columns: channels.into_iter().flat_map(spread).collect(), moments, offsets })
    }

    /// Its times, as a column like `like`.
    pub fn time(&self, like: &Column, clock: Clock) -> Column {
        like.with(self.moments.iter().map(|moment| match clock {
            Clock::Calendar => Cell::date(moment.1, self.offset(moment)),
            _ => Cell::Number(moment.1),
        }))
    }

    /// The last offset that its run had by `moment`, or else the run's first.
    fn offset(&self, moment: &Moment) -> i32 {
        let begun = self.offsets.partition_point(|it| order(&it.0, moment).is_le());
        let last = self.offsets[..begun].last().filter(|it| it.0.0 == moment.0);
        last.or(self.offsets.get(begun)).map_or(0, |it| it.1)
    }
}

pub(crate) fn order(a: &Moment, b: &Moment) -> Ordering {
    a.0.cmp(&b.0).then(a.1.total_cmp(&b.1))
}

/// Allows for the last digits, in which 0.1 + 0.2 differs from 0.3.
fn is_same(a: Moment, b: Moment) -> bool {
    a.0 == b.0 && (a.1 - b.1).abs() <= 4.0 * f64::EPSILON * a.1.abs()
}
