//! The changes of a variable that keeps each value for a spell, as a switch, an alarm or a set point does.
//!
//! It may take a value far from all the earlier ones, keep one for far longer, or begin to move
//! more or less often, or about another level.

use std::f64::consts::LN_2;
use std::ops::Range;

use causeway_law::stats::mean;
use nalgebra::{DMatrix, DVector};

use super::breaks::{Break, MOST, REPORTED, Target};
use super::scan::{Scanner, surprise};
use super::trial::Trial;

/// The fewest spells that tell what is usual.
const FEWEST: usize = 6;
/// The rows by which a spell must grow, at least, to be e times as unlikely.
const STALLED: f64 = 1.5;
/// The blocks of rows in which moves are counted, to see how they crowd.
const BLOCKS: usize = 24;

/// Some rows with one value.
#[derive(Clone, Copy)]
struct Spell {
    start: usize,
    length: usize,
    value: f64,
}

pub struct Spells {
    variable: usize,
    all: Vec<Spell>,
    rows: usize,
    /// The first rows that are known to be normal.
    normal: usize,
    /// Whether most of those, or of all, repeat the one before.
    pub is_stepped: bool,
}

impl Spells {
    pub fn new(variable: usize, values: &[f64], normal: usize) -> Self {
        let points = Vec::from_iter(values.iter().copied().enumerate().filter(|it| !it.1.is_nan()));
        let spell = |it: &[(usize, f64)]| Spell {
            start: it[0].0,
            length: it[it.len() - 1].0 + 1 - it[0].0,
            value: it[0].1,
        };
        let all = Vec::from_iter(points.chunk_by(|a, b| a.1 == b.1).map(spell));
        let end = if normal > 0 { normal } else { values.len() };
        let is_stepped =
            2 * all.partition_point(|it| it.start < end) < points.partition_point(|it| it.0 < end);
        Self { variable, all, rows: values.len(), normal, is_stepped }
    }

    /// The first change, if it costs so many bits of `naming` to point the variable out.
    /// Any sensor may stall.
    pub fn first(&self, naming: f64) -> Option<Break> {
        if !self.is_stepped {
            return self.stall(naming);
        }
        let found =
            [self.departure(naming), self.stall(naming), self.pace(naming), self.shift(naming)];
        found.into_iter().flatten().min_by_key(|it| it.rows[1])
    }

    fn found(
        &self,
        target: Target,
        [earliest, row, latest]: [usize; 3],
        bits: f64,
    ) -> Option<Break> {
        let bits = bits.min(MOST);
        (bits > REPORTED).then_some(Break {
            variable: self.variable,
            target,
            row,
            rows: [earliest, latest],
            bits,
        })
    }

    /// The places of the spells that end after the normal rows, and the bits that point one out.
    fn open(&self) -> (Range<usize>, f64) {
        let open =
            self.all.partition_point(|it| it.start + it.length <= self.normal)..self.all.len();
        (open.clone(), (open.len() as f64).log2())
    }

    fn departure(&self, naming: f64) -> Option<Break> {
        let (open, which) = self.open();
        let (mut usual, mut later) = (Usual::default(), self.all.iter().enumerate());
        later.find_map(|(k, &Spell { start, value, .. })| {
            let excess = (value - usual.high).max(usual.low - value);
            let is_open = k >= open.start.max(1) && start >= self.normal && excess > 0.0;
            let bits = match k {
                // With no normal period, only a first move that comes late and has few like it is news.
                1 if self.normal > 0 || self.all.len() <= 3 && 10 * start > self.rows => MOST,
                ..FEWEST => 0.0,
                _ => usual.surprise(excess, 0.0) - naming - which,
            };
            usual.take(value);
            is_open.then(|| self.found(Target::Range, [start; 3], bits))?
        })
    }

    fn stall(&self, naming: f64) -> Option<Break> {
        let (open, which) = self.open();
        let k = open.max_by_key(|&k| self.all[k].length)?;
        let mut usual = Usual::default();
        // Dry spells are set against dry spells.
        let is_same = |i: &usize| self.all[*i].value == self.all[k].value;
        let recurs = (0..k).filter(is_same).count() >= FEWEST / 2;
        let like = (0..k).filter(|i| !recurs || is_same(i));
        like.for_each(|i| usual.take(self.all[i].length as f64));
        (usual.count >= FEWEST as f64).then_some(())?;
        let Spell { start, length, .. } = self.all[k];
        let rows = [start, start + usual.mean() as usize, start + usual.high as usize];
        let bits = usual.surprise(length as f64 - 2.0 * usual.high, STALLED) - naming - which;
        self.found(Target::Stall, rows.map(|row| row.clamp(self.normal, self.rows - 1)), bits)
    }

    /// By Poisson's likelihood ratio, over how much more than by chance the moves crowd on either side.
    fn pace(&self, naming: f64) -> Option<Break> {
        let (moves, rows) = (Vec::from_iter(self.all.iter().skip(1).map(|it| it.start)), self.rows);
        let open = self.normal.max(rows / 20).max(1)..rows - rows / 50 - 1;
        let nats = |count: usize, rows: usize| {
            if count == 0 { 0.0 } else { count as f64 * (count as f64 / rows as f64).ln() }
        };
        let before = |row: usize| moves.partition_point(|&it| it < row);
        let ratio = |row: usize| {
            2.0 * (nats(before(row), row) + nats(moves.len() - before(row), rows - row)
                - nats(moves.len(), rows))
        };
        let tried = || {
            moves
                .iter()
                .flat_map(|&row| [row, row + 1])
                .map(|row| row.clamp(open.start, open.end.max(open.start)))
        };
        let row =
            tried().filter(|_| !open.is_empty()).max_by(|&a, &b| ratio(a).total_cmp(&ratio(b)))?;
        let crowding = |block: usize| {
            let [from, to] = [block, block + 1].map(|it| it * rows / BLOCKS);
            let cut = row.clamp(from, to);
            let rates = [
                before(row) as f64 / row as f64,
                (moves.len() - before(row)) as f64 / (rows - row) as f64,
            ];
            let expected = rates[0] * (cut - from) as f64 + rates[1] * (to - cut) as f64;
            ((before(to) - before(from)) as f64 - expected).powi(2)
        };
        // A move there and its move back are one event.
        let inflation =
            ((0..BLOCKS).map(crowding).sum::<f64>() / moves.len() as f64 * 1.5).max(2.0);
        let plausible = || tried().filter(|&it| ratio(it) > ratio(row) - 6.0 * inflation);
        let bits = surprise(ratio(row) / inflation, 1, &open, rows) - naming;
        self.found(Target::Pace, [plausible().min()?, row, plausible().max()?], bits)
    }

    fn shift(&self, naming: f64) -> Option<Break> {
        let count = self.all.len();
        let (target, ones) = (
            DVector::from_iterator(count, self.all.iter().map(|it| it.value)),
            DMatrix::repeat(count, 1, 1.0),
        );
        let first = self.all.partition_point(|it| it.start < self.normal).max(FEWEST);
        let rows = Some(first..count.saturating_sub(FEWEST / 2)).filter(|it| !it.is_empty())?;
        // Values that follow each other, as a coarse sensor's do, have a law that tells more.
        let moves = mean(self.all.windows(2).map(|it| (it[1].value - it[0].value).powi(2)));
        let trial = Trial { columns: &ones, target: &target, rows, optional: vec![] };
        let bits = |ratio| surprise(ratio, 1, &trial.rows, count) - naming;
        let step =
            trial.best_step(&Scanner::new(&ones, &target), &ones, |it| bits(it) > REPORTED)?;
        let within = (target.rows_range(..step.row).variance()
            + target.rows_range(step.row..).variance())
            / 2.0;
        let rows = [step.rows[0], step.row, step.rows[1]].map(|k| self.all[k].start);
        self.found(
            Target::Level,
            rows,
            bits(step.ratio * (moves / (4.0 * within - moves).max(moves)).min(1.0)),
        )
    }
}

/// What some numbers are like.
struct Usual {
    count: f64,
    sum: f64,
    squares: f64,
    low: f64,
    high: f64,
}

impl Default for Usual {
    fn default() -> Self {
        Self { count: 0.0, sum: 0.0, squares: 0.0, low: f64::MAX, high: f64::MIN }
    }
}

impl Usual {
    fn take(&mut self, value: f64) {
        let (low, high) = (self.low.min(value), self.high.max(value));
        *self = Self {
            count: self.count + 1.0,
            sum: self.sum + value,
            squares: self.squares + value * value,
            low,
            high,
        };
    }

    fn mean(&self) -> f64 {
        self.sum / self.count
    }

    /// The bits of another that lies this far beyond them all, under an exponential tail whose
    /// scale is only known from them, and is at `least` so much.
    fn surprise(&self, excess: f64, least: f64) -> f64 {
        if excess <= 0.0 {
            return 0.0;
        }
        let deviation = (self.squares / self.count - self.mean().powi(2)).max(0.0).sqrt();
        let scale = deviation.max((self.high - self.low) / 6.0).max(least);
        self.count.log2() + self.count * (excess / (self.count * scale)).ln_1p() / LN_2
    }
}
