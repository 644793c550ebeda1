//! The European Data Format, with EDF+ and BioSemi's BDF, as <https://www.edfplus.info> specifies
//! them: a header of text, and then records that each hold the same stretch of time of every signal.
//!
//! The crates `edfplus` and `edf-rs` open only paths, and a browser has none.

use causeway_core::WarningKind;

use super::events::Event;
use super::{Sheet, events, largest_first};
use crate::cell::{self, Cell};
use crate::sources::sample::{Class, Sample};
use crate::table::{Table, check_size};
use crate::{Column, Fault, MAX_COLUMNS, MAX_ROWS};

/// The size of the file's own header, and of each signal's.
const HEADER: usize = 256;
/// More rates than a recorder has.
const MAX_RATES: usize = 8;

struct Recording<'a> {
    signals: Vec<Signal>,
    records: Vec<&'a [u8]>,
    /// The seconds in a record.
    duration: f64,
    sample: Sample,
    /// The share of the last record that only fills it up.
    padding: f64,
}

struct Signal {
    label: String,
    unit: String,
    /// Its place in a record, in samples.
    start: usize,
    samples: usize,
    /// A physical value is the digital one times the gain, plus the offset.
    gain: f64,
    offset: f64,
    /// The physical value nearest 0 that it can have.
    zero: f64,
}

/// A sheet for each rate, with the signals of that rate and the means of the faster ones.
pub(super) fn read(file: &str, bytes: &[u8]) -> Result<Vec<Sheet>, Fault> {
    let recording =
        Recording::read(bytes).ok_or_else(|| Fault::damaged("EDF", "its header makes no sense"))?;
    let stated = number(&bytes[236..244]).unwrap_or(-1.0);
    if stated > recording.records.len() as f64 {
        return Err(Fault::damaged("EDF", "it ends before its last record"));
    }
    let mut rates = Vec::from_iter(recording.measured().map(|signal| signal.samples));
    rates.sort_unstable();
    rates.dedup();
    let (mut sheets, mut too_large) = (vec![], None);
    for &samples in rates.iter().rev().take(MAX_RATES) {
        let name = format!("{} Hz", Cell::Number(samples as f64 / recording.duration));
        match recording.table(file, samples) {
            Ok(table) => sheets.push(Sheet::of_table(name, table)),
            Err(fault) => too_large = Some((name, fault)),
        }
    }
    if let Some((name, fault)) = too_large {
        let message = format!("{file} is too large to be read at {name}.");
        sheets.first().ok_or(fault)?;
        sheets
            .iter_mut()
            .for_each(|it| it.warnings.push(WarningKind::OtherSheets.saying(&message)));
    }
    largest_first(sheets)
}

fn text(field: &[u8]) -> String {
    String::from_utf8_lossy(field).trim().to_owned()
}

fn number(field: &[u8]) -> Option<f64> {
    cell::number(&text(field))
}

impl<'a> Recording<'a> {
    fn read(bytes: &'a [u8]) -> Option<Self> {
        let count = Some(number(&bytes[252..HEADER])? as usize)
            .filter(|&count| count <= 10 * MAX_COLUMNS)?;
        let (fields, data) = bytes[HEADER..].split_at_checked(count * HEADER)?;
        let sample = Sample::new(Class::Signed, if bytes[0] == 0xff { 3 } else { 2 }, false)?;
        let mut length: usize = 0;
        // Each field is given for all signals before the next.
        let signal = |i: usize| {
            let field =
                |before: usize, width: usize| &fields[before * count + i * width..][..width];
            let [low, high, digital_low, digital_high, samples] =
                [104, 112, 120, 128, 216].map(|at| number(field(at, 8)));
            let (start, samples) = (length, Some(samples? as usize).filter(|&it| it > 0)?);
            length = length.checked_add(samples)?;
            let gain = (high? - low?) / (digital_high? - digital_low?);
            let (label, unit) = (text(field(0, 16)), text(field(96, 8)));
            let (offset, zero) =
                (low? - gain * digital_low?, 0_f64.clamp(low?.min(high?), low?.max(high?)));
            Some(Signal { label, unit, start, samples, gain, offset, zero })
        };
        let signals = (0..count).map(signal).collect::<Option<_>>()?;
        let size = length.checked_mul(sample.size).filter(|&size| size > 0)?;
        let stated =
            number(&bytes[236..244]).filter(|&it| it >= 0.0).map_or(usize::MAX, |it| it as usize);
        let records = data.chunks_exact(size).take(stated.min(MAX_ROWS + 1)).collect();
        let duration = number(&bytes[244..252]).filter(|&it| it > 0.0)?;
        let recording = Self { signals, records, duration, sample, padding: 0.0 };
        Some(Self { padding: recording.padding().unwrap_or(0.0), ..recording })
    }

    /// Writers fill the last record with zeros, or with each signal's last value. So it is padded if all
    /// signals stand still at its end for longer than at any other's.
    fn padding(&self) -> Option<f64> {
        let (last, earlier) = self.records.split_last()?;
        let fastest = self.measured().map(|signal| signal.samples).max()?;
        let backwards = |record, signal| self.bytes(record, signal).rchunks(self.sample.size);
        let still = |record| {
            let share = |signal| {
                let end = backwards(record, signal).next();
                let same = backwards(record, signal).take_while(|&it| Some(it) == end).count();
                // The padding may begin within a sample of a slower signal.
                (same + usize::from(signal.samples < fastest)) as f64 / signal.samples as f64
            };
            self.measured().map(share).fold(1.0, f64::min)
        };
        let ends_at_zero = |signal| {
            let end = backwards(last, signal).next().map_or(0, |it| self.sample.whole(it));
            end == 0 || (signal.physical(end as f64) - signal.zero).abs() <= signal.gain.abs()
        };
        let one = 1.0 / fastest as f64;
        let usual = earlier.iter().copied().map(still).fold(one, f64::max);
        let measured = if self.measured().all(ends_at_zero) { 0.0 } else { one };
        (still(last) > usual).then(|| still(last) - measured)
    }

    fn measured(&self) -> impl Iterator<Item = &Signal> + Clone {
        self.signals.iter().filter(|signal| !signal.is_annotations())
    }

    fn bytes(&self, record: &'a [u8], signal: &Signal) -> &'a [u8] {
        &record[signal.start * self.sample.size..][..signal.samples * self.sample.size]
    }

    /// The table of so many `samples` a record.
    fn table(&self, file: &str, samples: usize) -> Result<Table, Fault> {
        let signals = self.measured().filter(|signal| signal.samples >= samples);
        let padded = (self.padding * samples as f64 - 1e-6).ceil() as usize;
        let rows = self.records.len() * samples - padded;
        check_size(rows, 2 + signals.clone().count())?;
        if rows == 0 {
            return Err(Fault::NoTable);
        }
        // A record of EDF+ says when it starts, as there may be gaps between them.
        let onset = |i: usize| {
            self.annotations(self.records[i]).next().map_or(i as f64 * self.duration, |it| it.onset)
        };
        let onsets = Vec::from_iter((0..self.records.len()).map(onset));
        let time = |row: usize| {
            onsets[row / samples] + (row % samples) as f64 * self.duration / samples as f64
        };
        let column = |signal: &Signal| {
            let mean = |row: usize| {
                let [from, to] = [0, 1].map(|end| {
                    ((row % samples + end) as u64 * signal.samples as u64 / samples as u64) as usize
                });
                let values =
                    self.bytes(self.records[row / samples], signal).chunks(self.sample.size);
                let sum: i128 = values.take(to).skip(from).map(|it| self.sample.whole(it)).sum();
                signal.physical(sum as f64 / (to - from) as f64)
            };
            let mut column = Column::new(&signal.label, (0..rows).map(mean).collect());
            column.add_unit(&signal.unit);
            column
        };
        let time = Column::new("time (s)", (0..rows).map(time).collect());
        let mut table = Table::new(file, [time].into_iter().chain(signals.clone().map(column)));
        let annotations = self.records.iter().flat_map(|record| self.annotations(record));
        events::add(&mut table, annotations.filter(|it| !it.name.is_empty()));
        table.notes.extend(
            (padded > 0)
                .then(|| format!("The last record of {file} ends in padding, which is left out.")),
        );
        if signals.clone().any(|signal| signal.samples > samples) {
            table.notes.push("The faster signals are averaged over each row.".to_owned());
        }
        Ok(table)
    }

    /// Byte 20 ends an onset or a text, 21 starts a duration, and 0 ends a list.
    fn annotations(&self, record: &'a [u8]) -> impl Iterator<Item = Event> {
        let signals = self.signals.iter().filter(|signal| signal.is_annotations());
        signals
            .flat_map(move |signal| self.bytes(record, signal).split(|&byte| byte == 0))
            .filter_map(|list| {
                let mut parts = list.split(|&byte| byte == 20);
                let mut times = parts.next()?.split(|&byte| byte == 21).map(number);
                Some(Event {
                    onset: times.next()??,
                    duration: times.next().flatten().unwrap_or(0.0).max(0.0),
                    name: Vec::from_iter(parts.map(text).filter(|it| !it.is_empty())).join(" + "),
                })
            })
    }
}

impl Signal {
    fn physical(&self, digital: f64) -> f64 {
        self.gain * digital + self.offset
    }

    fn is_annotations(&self) -> bool {
        matches!(self.label.as_str(), "EDF Annotations" | "BDF Annotations")
    }
}
