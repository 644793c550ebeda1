//! C3D motion capture, as <https://www.c3d.org> specifies it: a header, parameters, and frames, each
//! of which has every marker and then some samples of every analog channel.
//!
//! The crate `c3dio` refuses ordinary files, such as the public gait trials of Fukuchi and others.

mod analog;
mod bytes;
mod parameters;
mod trial;

use causeway_core::WarningKind;

use self::trial::Trial;
use super::{Sheet, events};
use crate::cell::Cell;
use crate::table::{Table, check_size};
use crate::{Column, Fault};

/// What some programs write for a coordinate that the cameras lost.
const LOST: f32 = 9_999_999.0;

/// The sheet `markers`; `all`, which also has the mean of each analog channel over each frame; and
/// `analog`, with a row for each of their samples.
pub(super) fn read(file: &str, bytes: &[u8]) -> Result<Vec<Sheet>, Fault> {
    let trial = Trial::read(bytes)?;
    let channels = analog::channels(&trial);
    check_size(trial.frames, 2 + 3 * trial.markers + channels.len())?;
    let (markers, trial) = (markers(&trial), &trial);
    let analog = |per_frame| channels.iter().map(move |channel| channel.column(trial, per_frame));
    let mut sheets = vec![];
    if !markers.is_empty() {
        sheets.push(Sheet::of_table("markers", table(file, trial, 1, markers.iter().cloned())));
    }
    if let Some(first) = sheets.first_mut().filter(|_| !channels.is_empty()) {
        let message = format!(
            "{file} also has analog channels, such as forces. The sheet “all” has their means over each frame beside the markers, and “analog” has all their samples (--sheet)."
        );
        first.warnings.push(WarningKind::AnalogChannels.saying(message));
        sheets.push(Sheet::of_table(
            "all",
            table(file, trial, 1, markers.into_iter().chain(analog(1))),
        ));
    }
    if !channels.is_empty() {
        check_size(trial.frames.saturating_mul(trial.samples), 2 + channels.len())?;
        sheets.push(Sheet::of_table(
            "analog",
            table(file, trial, trial.samples, analog(trial.samples)),
        ));
    }
    if sheets.is_empty() { Err(Fault::NoTable) } else { Ok(sheets) }
}

/// `time`, the `columns`, which have so many rows a frame, and `event` if there are any.
fn table(
    file: &str,
    trial: &Trial,
    per_frame: usize,
    columns: impl Iterator<Item = Column>,
) -> Table {
    let time = |row: usize| (trial.first_frame as f64 + row as f64 / per_frame as f64) / trial.rate;
    let time = Column::new("time", (0..trial.frames * per_frame).map(time).collect());
    let mut table = Table::new(file, [time].into_iter().chain(columns));
    table.warnings.extend(trial.intended.map(|intended| {
        let message =
            format!("{file} is cut short: it holds {} of its {intended} frames.", trial.frames);
        WarningKind::SkippedLine.saying(message)
    }));
    events::add(
        &mut table,
        trial.events().into_iter().map(|(onset, name)| events::Event {
            onset,
            duration: 0.0,
            name,
        }),
    );
    table
}

/// Three columns for each.
fn markers(trial: &Trial) -> Vec<Column> {
    let labels = trial.parameters.all_texts("POINT", "LABELS");
    let axes = |marker: usize| {
        let label = labels.get(marker).filter(|label| !label.is_empty()).cloned();
        let label = label.unwrap_or_else(|| format!("marker {}", marker + 1));
        [(0, "X"), (1, "Y"), (2, "Z")].map(|(axis, letter)| {
            let cell = |frame| {
                position(trial, frame, marker).map_or(Cell::EMPTY, |it| f64::from(it[axis]).into())
            };
            Column::new(format!("{label} {letter}"), (0..trial.frames).map(cell).collect())
        })
    };
    (0..trial.markers).flat_map(axes).collect()
}

/// A marker is x, y, z and a residual, which is negative where the cameras lost it. Some programs
/// write three zeros there instead.
fn position(trial: &Trial, frame: usize, marker: usize) -> Option<[f32; 3]> {
    let scale = if trial.is_float() { 1.0 } else { trial.scale };
    let [x, y, z, residual] = [0, 1, 2, 3].map(|i| trial.value(frame, 4 * marker + i, true));
    let position = [x, y, z].map(|it| it * scale);
    (residual >= 0.0 && position != [0.0; 3] && !position.contains(&LOST)).then_some(position)
}
