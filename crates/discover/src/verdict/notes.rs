//! What was dealt with, a line for each thing.

use causeway_core::digits::{count, list, number, percent};

use crate::joint::Joint;
use crate::recording::{Column, Quirk, Recording};

pub fn notes(recording: &Recording, joint: &Joint) -> Vec<String> {
    let columns = || {
        (0..recording.columns.len()).map(|column| &recording.columns[recording.channel_of(column)])
    };
    let having = |wanted: &dyn Fn(&Column) -> bool| -> Vec<&str> {
        columns().filter(|it| wanted(it)).map(|it| &*it.name).collect()
    };
    let mut notes = Vec::from_iter(excerpt(recording));

    let is_input = |column: &Column| {
        let standing = joint.standings.get(&recording.channel_of(column.place));
        column.quirks.contains(&Quirk::Stepped)
            && standing.is_some_and(|it| it.entry.causes.is_empty())
    };
    notes.extend(match &having(&is_input)[..] {
        [] => None,
        [one] => Some(format!(
            "{one} only steps, and nothing recorded predicts when, so it is taken as an input."
        )),
        several => Some(format!(
            "{} only step, and nothing recorded predicts when, so they are taken as inputs.",
            list(several)
        )),
    });
    let coarse = having(&|column| column.resolution().is_some());
    notes.extend((coarse.len() > 1).then(|| {
        format!(
            "{} move by whole steps of their sensors, so nothing finer is read into them.",
            list(&coarse)
        )
    }));
    for column in columns() {
        let is_told =
            |quirk: &&Quirk| coarse.len() == 1 || !matches!(quirk, Quirk::Quantised { .. });
        notes.extend(
            column.quirks.iter().filter(is_told).filter_map(|quirk| note(&column.name, quirk)),
        );
    }
    let unmeasured =
        having(&|column| joint.unmeasured.contains(&recording.channel_of(column.place)));
    notes.extend((!unmeasured.is_empty()).then(|| {
        format!("No law is sought for {}, for want of successive measurements.", list(unmeasured))
    }));
    notes
}

fn note(name: &str, quirk: &Quirk) -> Option<String> {
    Some(match quirk {
        Quirk::Held { rows } => format!(
            "{name} holds each reading for {}, so the repeats count as unmeasured.",
            count(*rows, "row")
        ),
        Quirk::Clipped { share } => format!(
            "{name} rests at a limit in {} of its readings, and its law is not judged there.",
            percent(*share)
        ),
        Quirk::Quantised { resolution } => format!(
            "{name} moves by whole steps of {}, so nothing finer is read into it.",
            number(*resolution)
        ),
        Quirk::Sparse { share } => format!(
            "{name} is measured in {} of the rows. The other variables keep all of theirs.",
            percent(*share)
        ),
        Quirk::Wrapped { turn } => {
            format!("{name} is an angle that wraps around at {}, and was unwrapped.", number(*turn))
        }
        Quirk::Sum { parts } if parts.len() == 1 => {
            format!("{name} is a copy of {}, which stands for both.", parts[0])
        }
        Quirk::Sum { parts } => {
            format!("{name} is a weighted sum of {}, which stand for it.", list(parts))
        }
        Quirk::Product { parts } => {
            format!("{name} is the product of {}, which stand for it.", list(parts))
        }
        Quirk::Stepped => return None,
    })
}

fn excerpt(recording: &Recording) -> Option<String> {
    let rows = count(recording.table.timeline.rows(), "row");
    match (recording.stride, recording.windows) {
        (1, None) => None,
        (stride, None) => Some(format!(
            "The variables hardly move from row to row, so one row in {stride} was read."
        )),
        (1, Some(windows)) => Some(format!(
            "The recording is long, so {rows} in {windows} evenly spaced windows were read."
        )),
        (stride, Some(windows)) => Some(format!(
            "The recording is long, so one row in {stride} of {windows} evenly spaced windows was read: {rows}."
        )),
    }
}
