//! The first part of the code: the bits that name a law and its weights.

use causeway_law::Design;
use causeway_law::term::{Shape, Term};

use crate::recording::Recording;

/// The most rows that any number of them count for.
const MOST: f64 = 4000.0;
/// What a cause costs beside pointing it out, and how much less if it acts only within a row, as
/// such a link is one choice for the two variables.
const CAUSE: f64 = 0.5;
const INSTANT: f64 = 1.0;
/// No law fits real sensors exactly, so a cause also pays by the step. It pays more beside an
/// unrecorded driver, which is never known exactly.
pub const FEE: f64 = 0.002;
const FEE_BESIDE_DRIVER: f64 = 0.004;
/// The rows that each step counts for, of a variable that only steps. Between them it tells nothing new.
const STEP: usize = 8;
/// What one smooth curve pays to be another's cause, and one bit more for each column of the clock.
/// Shifted a little and with a trend added, any of them matches a part of any other.
const LUCK: f64 = 6.0;
/// What a column of the clock costs within a search, and how many of a trend's do.
const CHEAP: f64 = 2.0;
const CHEAP_TREND: usize = 2;

/// The number of rows that `count` of them count for. No law is exact, and otherwise enough data
/// would make every small flaw of the true one into an edge.
pub fn tempered(count: usize) -> f64 {
    count as f64 * MOST / (MOST + count as f64)
}

#[derive(Clone, Copy)]
pub struct Prices<'a> {
    pub recording: &'a Recording,
    pub effect: usize,
    /// The number of steps that the data count for.
    pub weight: f64,
    /// The number that tell anything. Those in which no event comes are many, and say little.
    pub telling: f64,
    /// The bits that come off the name of each cause.
    pub discount: f64,
}

impl<'a> Prices<'a> {
    pub fn new(recording: &'a Recording, design: &Design) -> Self {
        let channel = &recording.table.channels[design.effect];
        let moves =
            design.steps.scored().filter(|it| channel.values[it.from] != channel.values[it.to]);
        let (rows, is_sparse) = (design.rows(), channel.is_stepped || channel.events.is_some());
        let count = if is_sparse { rows.min(STEP * moves.count().max(1)) } else { rows };
        let telling = tempered(count);
        // The code of events knows that by itself, and a few of them are all the evidence there is.
        let weight = if channel.events.is_some() { rows as f64 } else { telling };
        Self { recording, effect: design.effect, weight, telling, discount: 0.0 }
    }

    /// The bits of one weight.
    pub fn column(&self) -> f64 {
        self.telling.log2() / 2.0
    }

    /// The bits of the weights and the causes of some `parts`. `within_search`, the clock is cheap.
    /// Otherwise another variable that follows the same cycle would be a shorter way to tell the time.
    pub fn of<'t>(&self, parts: impl Iterator<Item = &'t [Term]>, within_search: bool) -> f64 {
        let (column, recorded) = (self.column(), self.recording.columns.len());
        let (mut bits, mut clock, mut is_driven) = (0.0, 0, false);
        // Each cause, and whether it acts only within a row.
        let mut causes: Vec<(usize, bool)> = vec![];
        for terms in parts {
            let (first, count) = (&terms[0], terms.len());
            let own = if first.is_clock() { count } else { 0 };
            let cheap = match first.shape {
                _ if !within_search => 0,
                Shape::Trend(_) => own.min(CHEAP_TREND),
                _ => own,
            };
            (bits, clock) = (
                bits + column.min(CHEAP) * cheap as f64 + column * (count - cheap) as f64,
                clock + own,
            );
            for j in first.variables().filter(|&j| j != self.effect) {
                match causes.iter_mut().find(|it| it.0 == j) {
                    _ if j >= recorded => is_driven = true,
                    Some(known) => known.1 &= first.is_instant(),
                    None => causes.push((j, first.is_instant())),
                }
            }
        }
        let is_smooth = |j: usize| self.recording.columns[j].is_smooth();
        let fee = if is_driven { FEE + FEE_BESIDE_DRIVER } else { FEE };
        let each = ((recorded - 1) as f64).log2() + CAUSE + self.telling * fee - self.discount;
        let cause = |(j, is_instant): (usize, bool)| {
            let luck =
                if is_smooth(self.effect) && is_smooth(j) { LUCK + clock as f64 } else { 0.0 };
            each + luck - if is_instant { INSTANT } else { 0.0 }
        };
        bits + causes.into_iter().map(cause).sum::<f64>()
    }
}
