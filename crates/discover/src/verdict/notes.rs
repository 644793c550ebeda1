//! What was dealt with, a line for each thing.

use causeway_core::digits::{count, list, number, percent};

use crate::joint::Joint;
use crate::recording::{Column, Quirk, Recording};

pub fn notes(recording: &Recording, joint: &Joint) -> Vec<String> {
    let mut notes = Vec::from_iter(excerpt(recording).into_iter().chain(stops(recording)));
    let levelled = having(recording, |column| column.quirks.contains(&Quirk::Levelled));
    notes.extend((!levelled.is_empty()).then(|| {
        format!(
            "Each run has its own level of {}, so only the moves about that level count.",
            list(levelled)
        )
    }));

    notes.extend(unanswerable(recording, joint));

    let is_input = |column: &Column| {
        let standing = joint.standings.get(&recording.channel_of(column.place));
        column.quirks.contains(&Quirk::Stepped)
            && recording.table.channels[recording.channel_of(column.place)].unit.pulse.is_none()
            && standing.is_some_and(|it| it.entry.causes.is_empty())
    };
    notes.extend(match &having(recording, is_input)[..] {
        [] => None,
        [one] => Some(format!(
            "{one} only steps, and nothing recorded predicts when, so it is taken as an input."
        )),
        several => Some(format!(
            "{} only step, and nothing recorded predicts when, so they are taken as inputs.",
            list(several)
        )),
    });
    let coarse = having(recording, |column| column.resolution().is_some());
    notes.extend((coarse.len() > 1).then(|| {
        format!(
            "{} move by whole steps of their sensors, so nothing finer is read into them.",
            list(&coarse)
        )
    }));
    for column in columns(recording) {
        let is_told =
            |quirk: &&Quirk| coarse.len() == 1 || !matches!(quirk, Quirk::Quantised { .. });
        notes.extend(
            column.quirks.iter().filter(is_told).filter_map(|quirk| note(&column.name, quirk)),
        );
    }
    let unmeasured =
        having(recording, |column| joint.unmeasured.contains(&recording.channel_of(column.place)));
    notes.extend((!unmeasured.is_empty()).then(|| {
        format!("No law is sought for {}, for want of successive measurements.", list(unmeasured))
    }));
    notes
}

/// In the recording's own order.
fn columns(recording: &Recording) -> impl Iterator<Item = &Column> {
    (0..recording.columns.len()).map(|place| &recording.columns[recording.channel_of(place)])
}

/// The names of those that are `wanted`.
fn having(recording: &Recording, wanted: impl Fn(&Column) -> bool) -> Vec<&str> {
    columns(recording).filter(|it| wanted(it)).map(|it| &*it.name).collect()
}

/// Why some arrows cannot be firm, whatever their evidence.
fn unanswerable(recording: &Recording, joint: &Joint) -> Vec<String> {
    let entry = |column: &Column| {
        joint.standings.get(&recording.channel_of(column.place)).map(|it| &it.entry)
    };
    let tones = having(recording, |it| {
        it.quirks.contains(&Quirk::Tone) && entry(it).is_some_and(|it| it.causes.is_empty())
    });
    let filtered = having(recording, |it| {
        it.quirks.contains(&Quirk::Filtered)
            && entry(it).is_some_and(|it| it.rate.is_none() && !it.is_exact)
    });
    let tone = (!tones.is_empty()).then(|| format!(
        "A single sine wave is all that moves {}, and whatever follows that could as well follow the clock. \
         Drive it by steps or by noise.",
        list(&tones)
    ));
    let filter = (filtered.len() > 1).then(|| format!(
        "{} have been smoothed by a sharp filter. That spreads each move over time, often both ways, so no arrow among them is firm. \
         Use the values before the filter.",
        list(&filtered)
    ));
    tone.into_iter().chain(filter).collect()
}

fn note(name: &str, quirk: &Quirk) -> Option<String> {
    Some(match quirk {
        Quirk::Held { rows } => format!(
            "{name} holds each reading for {}, so the repeats count as unmeasured.",
            count(*rows, "row")
        ),
        Quirk::Filled { rows } => format!(
            "{name} is measured once in {} and filled by straight lines, which count as unmeasured.",
            count(*rows, "row")
        ),
        Quirk::Closed => format!(
            "{name} and those add up to a constant, as shares do, or channels less their mean. Each then carries \
             part of all the others, so no arrow among them is firm. Use the values before that step."
        ),
        Quirk::Sorted => format!(
            "The rows are in the order of {name} and otherwise unrelated, so they seem to be cases, and no moments in time. \
             No arrow is firm. If they are moments, add a column of time."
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
        Quirk::Stepped
        | Quirk::Levelled
        | Quirk::Timed
        | Quirk::Tone
        | Quirk::Filtered
        | Quirk::OnOff
        | Quirk::Counted => return None,
    })
}

fn excerpt(recording: &Recording) -> Option<String> {
    let rows = count(recording.table.timeline.rows(), "row");
    match (recording.stride, recording.blocks) {
        (1, None) => None,
        (stride, None) => Some(format!(
            "The variables hardly move from row to row, so one row in {stride} was read."
        )),
        (stride, Some(blocks)) => Some(format!(
            "The recording is long, so the laws are of {rows} in {blocks} blocks{}: some evenly spread, and any in which \
             a variable moves as it does nowhere else.",
            if stride > 1 { format!(", at one row in {stride}") } else { String::new() }
        )),
    }
}

fn stops(Recording { stops, table, .. }: &Recording) -> Option<String> {
    let (spells, share) = (stops.spells.len(), stops.rows() as f64 / table.timeline.rows() as f64);
    let what = if stops.are_days {
        format!("on {}, as at weekends", count(spells, "day"))
    } else {
        format!("in {}, as in a stop", count(spells, "spell"))
    };
    (spells > 0).then(|| format!(
        "Most variables fall together {what}, and nothing recorded tells why. Those rows, {} of all, are left out, \
         and the laws are of the others.",
        percent(share)
    ))
}
