//! A variable's law in words.

use causeway_core::digits::list;
use causeway_law::term::{Shape, Term};

use crate::joint::Standing;
use crate::law::{Kind, Law};
use crate::search::Form;

/// `law` is that of `standing`, with its variables in the order of the recording's columns.
pub fn worded(standing: &Standing, law: &causeway_law::Law, is_input: bool) -> Law {
    let Standing { recording, entry, .. } = standing;
    let (column, names) = (&recording.columns[standing.target()], recording.series.names());
    let is_recorded = |j: usize| j != law.effect && j < names.len();
    let terms = || law.terms().filter(|_| entry.rate.is_none());
    let caused = || terms().filter(|term| term.variables().any(is_recorded));
    let is_straight = |term: &Term| {
        term.as_straight().is_some_and(|it| it.transform != causeway_law::Transform::Switch)
    };
    let kind = match () {
        () if entry.causes.is_empty() && column.is_derived() => Kind::Derived,
        () if is_input => Kind::Input,
        () if entry.causes.is_empty() => Kind::OwnPast,
        () if recording.controller(standing.target()).is_some() => Kind::Controller,
        () if law.events.is_some() => Kind::Events,
        () if entry.rate.is_some() => Kind::Rate,
        () if caused().any(|it| matches!(it.shape, Shape::Angle(_)) && it.reads(law.effect)) => {
            Kind::Angles
        }
        () if entry.is_exact && entry.form == Form::Acceleration => Kind::Acceleration,
        () if !caused().all(is_straight) => Kind::Curved,
        () if !caused().all(Term::is_instant) => Kind::Delayed,
        () => Kind::SameTime,
    };

    let words = |term: &Term| {
        let read = Vec::from_iter(
            term.variables().map(|j| names.get(j).map_or("something unrecorded", String::as_str)),
        );
        term.shape.kind().words(&read, &|steps| recording.span(steps))
    };
    // A cause's straight part goes without saying beside any other term of it alone.
    let is_told = |term: &&Term| {
        !is_straight(term)
            || caused().all(|it| is_straight(it) || !it.variables().eq(term.variables()))
    };
    let through = distinct(caused().filter(is_told).map(words));
    let (name, causes) = (&column.name, list(recording.names(&entry.causes)));
    let main = match kind {
        Kind::Rate => format!("The rate of change of {name} follows {causes}"),
        Kind::Acceleration => format!("The acceleration of {name} follows {causes}"),
        Kind::Angles => format!("{name} is a phase, pulled by its difference from {causes}"),
        Kind::Delayed => format!("{name} follows {causes} with a delay"),
        Kind::Curved => format!("{name} follows {}, with a delay", list(through)),
        Kind::SameTime => format!("{name} moves with {causes} within a row"),
        Kind::Events => format!("The chance of {name} follows {causes}"),
        Kind::Controller => format!("{name} is set by a controller from {causes}"),
        Kind::OwnPast => format!("{name} follows its own past"),
        Kind::Input => format!("{name} is an input"),
        Kind::Derived => format!("{name} is worked out from other columns"),
    };
    let is_beside = |term: &&Term| term.is_clock() || term.variables().any(|j| j >= names.len());
    let mut beside = distinct(terms().filter(is_beside).map(words));
    beside.extend(entry.has_time().then(|| "a force that depends on time".to_owned()));
    let is_plain = matches!(kind, Kind::Input | Kind::Derived);
    let beside = if beside.is_empty() || is_plain {
        String::new()
    } else {
        format!(", beside {}", list(beside))
    };
    let logarithmic = !law.transform.is_plain() && law.events.is_none();
    let scale = if logarithmic && !is_plain { ", on a logarithmic scale" } else { "" };

    let period =
        |term: &Term| if let Shape::Cycle(it) = term.shape { Some(it.period) } else { None };
    let mut periods =
        Vec::from_iter(terms().filter_map(period).map(|it| it * recording.table.timeline.step));
    periods.dedup();
    Law {
        effect: name.clone(),
        kind,
        sentence: format!("{main}{beside}{scale}."),
        logarithmic,
        trend: terms().any(|it| matches!(it.shape, Shape::Trend(_))),
        periods,
        quirks: column.quirks.clone(),
    }
}

fn distinct(words: impl Iterator<Item = String>) -> Vec<String> {
    std::collections::BTreeSet::from_iter(words).into_iter().collect()
}
