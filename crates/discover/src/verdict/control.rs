//! The two arrows of a control loop, and the controller in words.

use causeway_core::digits::number;
use causeway_core::finding::Control;
use causeway_law::stats::{quantile, sorted};

use crate::joint::Arrow;
use crate::recording::{Controller, Recording};

/// The bits that an output must save of its reading, beyond that one's own past, to tell the plant from the loop.
/// Something recorded must also move the loop.
const IDENTIFIED: f64 = 12.0;
/// The fewest switchings of an on–off controller each way, and the share of its reading's standard
/// deviation within which half of them lie.
const SWITCHINGS: usize = 4;
const SHARP: f64 = 0.4;

/// The part of `arrow` in a loop among all the `arrows`, with a sentence where it needs its own.
pub fn part(
    arrow: &Arrow,
    arrows: &[Arrow],
    recording: &Recording,
) -> Option<(Control, Option<String>)> {
    let &Arrow { cause, effect, .. } = arrow;
    let [from, to] = [cause, effect].map(|j| &recording.columns[j].name);
    if let Some(controller) =
        recording.controller(effect).filter(|it| it.inputs().any(|j| j == cause))
    {
        return Some((Control::Controller, Some(worded(controller, recording))));
    }
    if let Some(controller) = recording.controller(cause).filter(|it| it.reading == effect) {
        let sentence = format!(
            "{from} is taken to act on {to}, but only ever moves in answer to it, so the data cannot tell how much. \
             Record while the set point is stepped, or {from} is moved by hand."
        );
        let is_disturbed = arrows.iter().any(|it| it.effect == effect && it.cause != cause);
        let is_told = arrow.bits >= IDENTIFIED && (controller.set_point.is_some() || is_disturbed);
        return Some(if is_told {
            (Control::Plant, None)
        } else {
            (Control::Unidentified, Some(sentence))
        });
    }
    let back = arrows.iter().find(|it| (it.cause, it.effect) == (effect, cause))?;
    match (thresholds(arrow, recording), thresholds(back, recording)) {
        (Some([on, off]), _) => {
            let sentence = format!(
                "{to} is switched by {from}: on at {}, and off at {}.",
                number(on),
                number(off)
            );
            Some((Control::Controller, Some(sentence)))
        }
        (_, back) => back.and(Some((Control::Plant, None))),
    }
}

fn worded(controller: &Controller, recording: &Recording) -> String {
    let name = |j: usize| &recording.columns[j].name;
    let &Controller { output, reading, set_point, gain, integral, derivative, .. } = controller;
    let time = |(what, rows): (&str, Option<f64>)| {
        Some(format!("{what} time of {}", recording.span(rows?)))
    };
    let times =
        [("an integral", integral), ("a derivative", derivative)].into_iter().filter_map(time);
    format!(
        "{} is the output of a {} controller that holds {} {}, with {}.",
        name(output),
        controller.actions(),
        name(reading),
        set_point.map_or("steady".to_owned(), |j| format!("at {}", name(j))),
        causeway_core::digits::list(
            [format!("a gain of {}", number(gain))].into_iter().chain(times)
        ),
    )
}

/// The values of the cause at which the effect goes on, and off, if they are always about the same.
fn thresholds(arrow: &Arrow, recording: &Recording) -> Option<[f64; 2]> {
    let [reading, output] = [arrow.cause, arrow.effect].map(|j| &recording.exact.channels[j]);
    let events = output.events.filter(|it| it.shape.is_none() && !reading.is_discrete())?;
    let at = |way: f64| {
        let change =
            |row: usize| events.count(output.values[row]) - events.count(output.values[row - 1]);
        let rows =
            (1..output.values.len()).filter(|&row| change(row) == way * output.unit.scale.signum());
        let values =
            sorted(rows.map(|row| reading.values[row - usize::from(arrow.link.is_none())]));
        let [low, middle, high] = [0.25, 0.5, 0.75].map(|share| quantile(&values, share));
        (values.len() >= SWITCHINGS && high - low < SHARP).then(|| reading.unit.restored(middle))
    };
    Some([at(1.0)?, at(-1.0)?])
}
