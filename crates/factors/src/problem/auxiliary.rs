//! The auxiliary variable: a label for each row, from a column, the runs, time or the calendar.

use causeway_core::{Clock, Labels, Series, Warning, WarningKind};
use chrono::{DateTime, Datelike, Timelike};
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

use super::windows::BLOCKS;
use crate::model::Sample;
use crate::settings::MAX_LABELS;
use crate::{Auxiliary, Error, Settings, Variant};

/// Fewer runs than this are repeats of an experiment rather than conditions to contrast.
const MANY_RUNS: usize = 11;
/// The windows in a stretch, unless that would make too many.
const STRETCH: usize = 48;
const HOUR: f64 = 3600.0;

pub struct Conditions {
    /// Never `Auto`, and `Time` only for iCReN-G.
    pub kind: Auxiliary,
    pub bins: Option<usize>,
    /// Time itself is binned too, so that blocks are held out all along it.
    pub of_row: Vec<u32>,
    names: Vec<String>,
    /// For time and its bins, each row's share of the whole span.
    phases: Vec<f64>,
}

impl Conditions {
    pub fn new(
        series: &Series,
        variant: Variant,
        settings: &Settings,
        windows: usize,
    ) -> Result<Self, Error> {
        let kind = match settings.auxiliary {
            Auxiliary::Auto => natural(series),
            chosen => chosen,
        };
        let kind = if (kind, variant) == (Auxiliary::Time, Variant::T) {
            Auxiliary::TimeBins
        } else {
            kind
        };
        let (mut bins, mut phases) = (None, Vec::new());
        let (names, of_row) = match kind {
            Auxiliary::Label => {
                let labels = series.labels.clone().ok_or(Error::NoLabels)?;
                (labels.names, labels.of_row)
            }
            Auxiliary::Run => {
                (series.runs.iter().map(|run| run.name.clone()).collect(), of_runs(series))
            }
            Auxiliary::Month | Auxiliary::Hour | Auxiliary::MonthHour => calendar(series, kind)?,
            Auxiliary::Auto | Auxiliary::Time | Auxiliary::TimeBins => {
                let count = *bins.insert(settings.bins.unwrap_or(usual_bins(windows)));
                phases = shares_of_span(&series.time);
                let bin = |phase: &f64| ((phase * count as f64) as u32).min(count as u32 - 1);
                (
                    (1..=count).map(|i| format!("bin {i}")).collect(),
                    phases.iter().map(bin).collect(),
                )
            }
        };
        Ok(Self { kind, bins, of_row, names, phases })
    }

    /// Short stretches of the windows that end at `ends`, which stand in for regimes until those are found.
    pub fn stretches(rows: usize, ends: &[usize]) -> Self {
        let count = (ends.len() / STRETCH).min(MAX_LABELS);
        let mut of_row = vec![0; rows];
        for (k, &row) in (0u64..).zip(ends) {
            of_row[row] = (k * count as u64 / ends.len() as u64) as u32;
        }
        let names = vec![String::new(); count];
        Self { kind: Auxiliary::Label, bins: None, of_row, names, phases: Vec::new() }
    }

    /// Sorts `rows` by label, leaves out the labels with too few, and renumbers the rest.
    pub fn group(
        &mut self,
        rows: &[usize],
        warnings: &mut Vec<Warning>,
    ) -> Result<Vec<Vec<usize>>, Error> {
        let mut groups = vec![Vec::new(); self.names.len()];
        rows.iter().for_each(|&row| groups[self.of_row[row] as usize].push(row));
        let present = groups.into_iter().zip(&self.names).filter(|(rows, _)| !rows.is_empty());
        let (kept, small): (Vec<_>, Vec<_>) = present.partition(|(rows, _)| rows.len() >= BLOCKS);
        if kept.len() > MAX_LABELS {
            return Err(Error::TooManyLabels(kept.len() + small.len()));
        }
        let lost: usize = small.iter().map(|(rows, _)| rows.len()).sum();
        match small.first() {
            Some((few, label)) if kept.len() < 2 || 2 * lost > rows.len() => {
                return Err(Error::LabelTooSmall {
                    label: label.to_string(),
                    rows: few.len(),
                    least: BLOCKS,
                });
            }
            Some((few, label)) => {
                let message = format!(
                    "A label needs {BLOCKS} usable rows, and “{label}” has {}. Such labels ({} of {}) \
                     were left out of training.",
                    few.len(),
                    small.len(),
                    small.len() + kept.len(),
                );
                warnings.push(WarningKind::SmallLabel.saying(message));
            }
            None if kept.len() < 2 => return Err(Error::OneLabel),
            None => {}
        }
        for (label, (rows, _)) in (0..).zip(&kept) {
            rows.iter().for_each(|&row| self.of_row[row] = label);
        }
        Ok(kept.into_iter().map(|(rows, _)| rows).collect())
    }

    /// The windows that end at `rows`, in a fixed random order, so that any prefix is a fair sample.
    pub fn samples(&self, rows: &[usize]) -> Vec<Sample> {
        let sample = |&row: &usize| Sample {
            now: row as u32,
            past: row as u32 - 1,
            auxiliary: match self.kind {
                Auxiliary::Time => self.phases[row] as f32,
                _ => self.of_row[row] as f32,
            },
            foil: 0.0,
        };
        let mut samples: Vec<_> = rows.iter().map(sample).collect();
        samples.shuffle(&mut ChaCha8Rng::seed_from_u64(0));
        Sample::pass_foils(&mut samples);
        samples
    }
}

fn natural(series: &Series) -> Auxiliary {
    let span: f64 = series.steps().sum();
    let hourly = series.usual_step() <= 3.0 * HOUR && span >= 30.0 * 24.0 * HOUR;
    let by_hour = series.clock == Clock::Calendar && hourly;
    recorded(series).unwrap_or(if by_hour { Auxiliary::Hour } else { Auxiliary::Time })
}

/// The conditions that a recording names itself, if any: its label column, or else its runs.
pub fn recorded(series: &Series) -> Option<Auxiliary> {
    if series.labels.as_ref().is_some_and(marks_most_rows) {
        return Some(Auxiliary::Label);
    }
    let (runs, long) = (series.runs.len(), series.rows() >= 2 * BLOCKS * series.runs.len());
    ((MANY_RUNS..=MAX_LABELS).contains(&runs) && long).then_some(Auxiliary::Run)
}

/// The number of each row's run.
pub fn of_runs(series: &Series) -> Vec<u32> {
    (0..).zip(&series.runs).flat_map(|(i, run)| run.rows.clone().map(move |_| i)).collect()
}

/// Into how many bins so many `windows` are cut, unless the user says.
pub fn usual_bins(windows: usize) -> usize {
    (windows / 100).clamp(4, 256)
}

/// Events, such as heel strikes, mark only moments.
fn marks_most_rows(Labels { names, of_row }: &Labels) -> bool {
    2 * of_row.iter().filter(|&&label| names[label as usize].is_empty()).count() < of_row.len()
}

fn shares_of_span(time: &[f64]) -> Vec<f64> {
    let first = time.iter().copied().fold(f64::INFINITY, f64::min);
    let last = time.iter().copied().fold(f64::NEG_INFINITY, f64::max);
    time.iter().map(|t| (t - first) / (last - first)).collect()
}

fn calendar(series: &Series, kind: Auxiliary) -> Result<(Vec<String>, Vec<u32>), Error> {
    let (months, hours) = match kind {
        Auxiliary::Month => (12, 1),
        Auxiliary::Hour => (1, 24),
        _ => (12, 24),
    };
    let name = |label: u32| match kind {
        Auxiliary::Month => format!("month {}", label + 1),
        Auxiliary::Hour => format!("hour {label}"),
        _ => format!("month {}, hour {}", label / 24 + 1, label % 24),
    };
    let label = |row| {
        let date = DateTime::from_timestamp(series.local_time(row).floor() as i64, 0)?;
        Some(date.month0() % months * hours + date.hour() % hours)
    };
    let of_row = (0..series.rows()).map(label).collect::<Option<_>>();
    let of_row =
        of_row.filter(|_| series.clock == Clock::Calendar).ok_or(Error::NoCalendar(kind))?;
    Ok(((0..months * hours).map(name).collect(), of_row))
}
