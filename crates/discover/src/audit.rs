//! A second look at another method's edges: does each beat its effect's own past and the clock?

use std::sync::OnceLock;

use causeway_cadyt::Dynamics;
use causeway_core::digits::{count, list};
use causeway_core::{Edge, Graph, Knowledge, Pair, Series, Warning, WarningKind};

use crate::contest::{Contest, LEAST_STEPS};
use crate::fit::{Brief, Design, Form, Source, Steps, causes, search};
use crate::joint::ranked;
use crate::rates::Rates;
use crate::recording::{Quirk, Recording};

/// An edge is explained away if it lengthens its effect's code by this much.
const EXPLAINED: f64 = 2.0;
/// The delays that are tried beyond the longest of the edges.
const SPARE_DELAYS: usize = 2;
/// The most edges that a warning names.
const NAMED: usize = 3;

/// A warning for each of a cycle, a trend and a variable's own past that explains some lagged
/// edges of `graph`.
pub fn audit(series: &Series, graph: &Graph, knowledge: &Knowledge) -> Vec<Warning> {
    let edges = open_edges(graph, knowledge);
    let longest = edges.iter().filter_map(|edge| edge.lag).max().unwrap_or(1);
    let Some(recording) = prepared(series, &edges, longest) else { return vec![] };
    warnings(&recording, &edges, |_| true)
}

/// The same for CaDyT's edges. Those of a law that would win its variable's contest are left alone.
pub fn audit_rates(
    series: &Series,
    graph: &Graph,
    dynamics: &Dynamics,
    knowledge: &Knowledge,
) -> Vec<Warning> {
    let edges = open_edges(graph, knowledge);
    let Some(recording) = prepared(series, &edges, 1) else { return vec![] };
    let (rates, screen) = (Rates::new(&recording, knowledge), OnceLock::new());
    let contest = |(target, channel): (usize, &crate::recording::Channel)| {
        let law = rates.as_ref()?.entry(dynamics.law(&channel.name)?, channel)?;
        let mut contest = Contest::new(
            &recording,
            &screen,
            target,
            &Brief { is_hasty: true, ..Brief::default() },
        );
        contest.enter_rate(&recording, law);
        Some(contest)
    };
    let contests: Vec<Contest> =
        recording.channels.iter().enumerate().filter_map(contest).collect();
    let rankings = ranked(&contests.iter().collect::<Vec<_>>());
    let won = contests
        .iter()
        .zip(rankings)
        .filter(|(_, entries)| entries.first().is_some_and(|it| it.rate.is_some()));
    let won: Vec<usize> = won.map(|(contest, _)| contest.target).collect();
    let has_equations = dynamics.laws.iter().all(|law| law.equation().is_some());
    warnings(&recording, &edges, |target| has_equations && !won.contains(&target))
}

/// A warning for each column that is worked out from two or more others.
pub fn derived_columns(series: &Series) -> Vec<Warning> {
    if crate::error::check_series(series).is_err() {
        return vec![];
    }
    let mut channels = Recording::new(series, Some(1)).channels;
    channels.sort_by_key(|channel| channel.column);
    let warning = |name: &str, quirk: &Quirk| {
        let (how, parts) = match quirk {
            Quirk::Sum { parts } if parts.len() > 1 => ("a weighted sum", parts),
            Quirk::Product { parts } => ("the product", parts),
            _ => return None,
        };
        Some(WarningKind::DerivedColumn.saying(format!(
            "“{name}” is {how} of {}, so any of them may get the others' edges. Leave out the one that \
             was worked out.",
            list(parts.iter().map(|part| format!("“{part}”"))),
        )))
    };
    channels
        .iter()
        .flat_map(|it| it.quirks.iter().filter_map(|quirk| warning(&it.name, quirk)))
        .collect()
}

fn open_edges<'a>(graph: &'a Graph, knowledge: &Knowledge) -> Vec<&'a Edge> {
    let is_open = |edge: &&Edge| {
        !edge.is_loop() && !knowledge.required.contains(&Pair::new(&edge.cause, &edge.effect))
    };
    graph.edges.iter().filter(is_open).collect()
}

fn prepared(series: &Series, edges: &[&Edge], longest: usize) -> Option<Recording> {
    (!edges.is_empty() && crate::error::check_series(series).is_ok())
        .then(|| Recording::new(series, Some(longest + SPARE_DELAYS)))
}

fn warnings(
    recording: &Recording,
    edges: &[&Edge],
    is_doubted: impl Fn(usize) -> bool,
) -> Vec<Warning> {
    let channels = &recording.channels;
    let mut explained: Vec<(Explanation, String)> = vec![];
    for target in
        (0..channels.len()).map(|column| recording.channel_of(column)).filter(|&it| is_doubted(it))
    {
        let into = |j: usize| {
            edges.iter().filter(move |edge| {
                edge.cause == channels[j].name && edge.effect == channels[target].name
            })
        };
        let suspects: Vec<usize> =
            (0..channels.len()).filter(|&j| into(j).next().is_some()).collect();
        let is_instant = |j: usize| into(j).any(|edge| edge.lag == Some(0));
        for (cause, explanation) in explanations(recording, target, &suspects, is_instant) {
            explained.push((
                explanation,
                format!("“{}” → “{}”", channels[cause].name, channels[target].name),
            ));
        }
    }
    explained.sort_by_key(|it| it.0);
    let warning = |alike: &[(Explanation, String)]| {
        let (kind, cause) = match alike[0].0 {
            Explanation::Cycle(k) => (
                WarningKind::SharedCycle,
                format!("A shared cycle of {}", recording.span(recording.periods[k])),
            ),
            Explanation::Trend => (WarningKind::SharedTrend, "A shared trend".to_owned()),
            Explanation::OwnPast => (WarningKind::OwnPast, "The effect's own past".to_owned()),
        };
        kind.saying(format!(
            "{cause} explains {} as well as the cause does{} {}. Use the method auto, which allows for it.",
            count(alike.len(), "edge"),
            if alike.len() > NAMED { ", such as" } else { ":" },
            list(alike.iter().take(NAMED).map(|it| &it.1)),
        ))
    };
    explained.chunk_by(|a, b| a.0 == b.0).map(warning).collect()
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Explanation {
    Cycle(usize),
    Trend,
    OwnPast,
}

/// Those of `suspects` that would pay in a law with one step of the target's past and no clock,
/// and do not in its best law, each with what took its place.
fn explanations(
    recording: &Recording,
    target: usize,
    suspects: &[usize],
    is_instant: impl Fn(usize) -> bool,
) -> Vec<(usize, Explanation)> {
    let channel = &recording.channels[target];
    let steps = Steps::new(channel, &recording.timeline, crate::contest::LEAD, |_| true);
    if suspects.is_empty() || steps.scored().count() < LEAST_STEPS {
        return vec![];
    }
    let instant = suspects.iter().copied().filter(|&j| is_instant(j)).collect();
    let brief = Brief { allowed: suspects.to_vec(), instant, ..Brief::default() };
    let law = |has_clock: bool, has_past: bool| {
        let mut design = Design::new(recording, target, &steps, Form::Lags, &channel.values);
        (design.has_clock, design.has_past) = (has_clock, has_past);
        search(&design, &brief, design.bare())
    };
    let full = law(true, true);
    let is_explained = |j: &&usize| full.evidence.get(j).is_some_and(|&bits| bits < -EXPLAINED);
    let explained: Vec<usize> = suspects.iter().filter(is_explained).copied().collect();
    let sources = || full.model.sketch.terms.iter().map(|term| term.source);
    let cycle = sources().find_map(|source| {
        if let Source::Cycle(k) = source { Some(Explanation::Cycle(k)) } else { None }
    });
    let trend = sources().any(|source| source == Source::Trend).then_some(Explanation::Trend);
    let past = sources()
        .any(|source| matches!(source, Source::Past | Source::Averages))
        .then_some(Explanation::OwnPast);
    // Smooth wander is fitted by a trend too, but its own past is the plainer reason.
    let order = if channel.is_smooth() { [cycle, past, trend] } else { [cycle, trend, past] };
    let Some(explanation) = order.into_iter().flatten().next().filter(|_| !explained.is_empty())
    else {
        return vec![];
    };
    let plain = causes(&law(false, false).model.sketch.terms);
    let was_real = explained.iter().any(|j| plain.contains(j));
    explained.into_iter().filter(|_| was_real).map(|j| (j, explanation)).collect()
}
