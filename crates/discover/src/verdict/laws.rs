//! A variable's law, in the recording's names and units.

use causeway_core::digits::list;

use crate::fit::{Form, Shape, Source};
use crate::joint::Standing;
use crate::law::{Kind, Law};

pub fn law(standing: &Standing, is_input: bool) -> Law {
    let (recording, entry) = (standing.recording, &standing.entry);
    let channel = &recording.channels[standing.target()];
    let sources = || entry.sketch.terms.iter().map(|term| term.source);
    let has = |shape| sources().any(|source| matches!(source, Source::Cause(_, it) if it == shape));
    let is_delayed = |source| matches!(source, Source::Cause(_, shape) if shape != Shape::SameTime);
    let kind = match () {
        () if entry.causes.is_empty() && channel.is_derived() => Kind::Derived,
        () if entry.causes.is_empty() && (is_input || channel.is_stepped()) => Kind::Input,
        () if entry.causes.is_empty() => Kind::OwnPast,
        () if entry.rate.is_some() => Kind::Rate,
        () if has(Shape::Angle) => Kind::Angles,
        () if entry.is_exact && entry.sketch.form == Form::Acceleration => Kind::Acceleration,
        () if has(Shape::Curved) || has(Shape::Switches) => Kind::Curved,
        () if sources().any(is_delayed) => Kind::Delayed,
        () => Kind::SameTime,
    };
    let periods: Vec<f64> = sources()
        .filter_map(
            |source| if let Source::Cycle(k) = source { Some(recording.periods[k]) } else { None },
        )
        .collect();
    let (trend, name) = (sources().any(|source| source == Source::Trend), &channel.name);

    let causes = list(recording.names(&entry.causes));
    let main = match kind {
        Kind::Rate => format!("The rate of change of {name} follows {causes}"),
        Kind::Acceleration => format!("The acceleration of {name} follows {causes}"),
        Kind::Angles => format!("{name} is a phase, pulled by its difference from {causes}"),
        Kind::Delayed => format!("{name} follows {causes} with a delay"),
        Kind::Curved => format!("{name} follows {causes} with a delay, and not in a straight line"),
        Kind::SameTime => format!("{name} moves with {causes} within a row"),
        Kind::OwnPast => format!("{name} follows its own past"),
        Kind::Input => format!("{name} is an input"),
        Kind::Derived => format!("{name} is worked out from other columns"),
    };
    let mut beside: Vec<String> =
        periods.iter().map(|&period| format!("a cycle of {}", recording.span(period))).collect();
    beside.sort();
    beside.dedup();
    beside.extend(trend.then(|| "a trend".to_owned()));
    beside.extend((!standing.shared.is_empty()).then(|| "something unrecorded".to_owned()));
    beside.extend(entry.has_time().then(|| "a force that depends on time".to_owned()));
    let beside = match kind {
        _ if beside.is_empty() => String::new(),
        Kind::Input | Kind::Derived => String::new(),
        _ => format!(", beside {}", list(beside)),
    };
    let scale = if standing.is_logarithmic() && kind != Kind::Derived {
        ", on a logarithmic scale"
    } else {
        ""
    };
    Law {
        effect: name.clone(),
        kind,
        sentence: format!("{main}{beside}{scale}."),
        logarithmic: standing.is_logarithmic(),
        trend,
        periods: periods.iter().map(|period| period * recording.timeline.step).collect(),
        quirks: channel.quirks.clone(),
    }
}
