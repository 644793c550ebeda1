//! What the laws come to, in the recording's own names: a graph, and all that is said of it.

mod arrow;
mod candidates;
mod control;
mod doubt;
mod finding;
mod laws;
mod notes;
mod states;
mod summary;

use causeway_core::finding::{Driver, Sign};
use causeway_core::{Edge, Finding, Graph, Knowledge, Pair};
use causeway_law::Model;

use crate::joint::{Followers, Group, Joint, Standing};
use crate::law::Laws;
use crate::recording::Recording;
use arrow::Arrow;
use candidates::Candidates;
use doubt::Doubt;

/// All that the method found. Everything follows the order of the recording's columns.
#[non_exhaustive]
pub struct Verdict {
    /// The edges between different variables, and every candidate.
    pub graph: Graph,
    /// One for each ordered pair that has an edge.
    pub findings: Vec<Finding>,
    /// The unrecorded common drivers.
    pub drivers: Vec<Driver>,
    /// The answer, in a few sentences.
    pub summary: Vec<String>,
    /// What was dealt with, a line each.
    pub notes: Vec<String>,
    /// The law that won for each variable.
    pub laws: Laws,
    /// The same laws as a model that can be run, once every contest is in.
    pub model: Option<Model>,
    /// That of the same graph on the early rows alone, for a check on the others.
    pub early: Option<Model>,
}

impl Verdict {
    pub(crate) fn new(
        recording: &Recording,
        joint: &Joint,
        knowledge: &Knowledge,
        inputs: &[usize],
        model: Option<Model>,
    ) -> Self {
        let (channels, mut arrows) = (&recording.columns, Arrow::all(joint));
        arrows.sort_by_key(|arrow| (channels[arrow.effect].place, channels[arrow.cause].place));
        let finding = |arrow: &Arrow| {
            let [cause, effect] = [arrow.cause, arrow.effect].map(|j| &channels[j].name);
            let (control, sentence) = control::part(arrow, &arrows, recording).unzip();
            let doubt = match knowledge.required.contains(&Pair::new(cause, effect)) {
                true => Some(Doubt::Required),
                false => Doubt::of(arrow, control, &arrows, joint),
            };
            let mut finding = finding::finding(arrow, doubt, &joint.standings[&arrow.effect]);
            finding.sentence = sentence.flatten().unwrap_or(finding.sentence);
            finding.control = control;
            if let Some(sentence) = states::sentence(arrow, &joint.standings[&arrow.effect]) {
                (finding.sentence, finding.size.sign) = (sentence, Some(Sign::Mixed));
                finding.lags.iter_mut().for_each(|lag| lag.size = finding.size);
            }
            finding
        };
        let mut findings: Vec<Finding> = arrows.iter().map(finding).collect();

        let in_order: Vec<usize> =
            (0..channels.len()).map(|column| recording.channel_of(column)).collect();
        let standings = || in_order.iter().filter_map(|j| joint.standings.get(j));
        let mut graph = Graph { variables: recording.names(&in_order), ..Graph::default() };
        graph.edges = arrows.iter().flat_map(|arrow| finding::edges(arrow, recording)).collect();
        let candidates = Candidates::new(recording, joint, &arrows);
        for effect in standings().map(|standing| standing.target()) {
            let edges = in_order.iter().filter(|&&cause| cause != effect).map(|&cause| {
                Edge::new(
                    &channels[cause].name,
                    &channels[effect].name,
                    candidates.score(cause, effect),
                )
            });
            graph.candidates.extend(
                edges.filter(|edge| knowledge.allows(&Pair::new(&edge.cause, &edge.effect))),
            );
        }
        for Pair { cause, effect } in &knowledge.required {
            if findings.iter().all(|it| (&it.cause, &it.effect) != (cause, effect)) {
                let edge = Edge::new(cause, effect, 0.0);
                let mut finding = Finding::of_edges([&edge]).swap_remove(0);
                (finding.required, finding.doubt) = (true, Some(Doubt::Required.to_string()));
                findings.push(finding);
                graph.edges.push(edge);
            }
        }

        let driver = |group: &Group| Driver::new(recording.names(&group.members), group.bits);
        let delayed = |it: &Followers| Driver::new(recording.names(&it.members), it.bits);
        let drivers = Vec::from_iter(
            joint.groups.iter().map(driver).chain(joint.followers.iter().map(delayed)),
        );
        let worded = |standing: &Standing| {
            let mut drawn = standing.entry.law.clone();
            drawn.renumber(|j| channels.get(j).map_or(j, |it| it.place));
            let polished = model.iter().flat_map(Model::laws).find(|it| it.effect == drawn.effect);
            laws::worded(standing, polished.unwrap_or(&drawn), inputs.contains(&standing.target()))
        };
        let laws = Vec::from_iter(standings().map(worded));
        Self {
            model,
            early: None,
            summary: summary::summary(recording, &findings, &drivers, &laws),
            notes: notes::notes(recording, joint),
            laws: Laws {
                laws,
                longest_delay: recording.longest_delay() as f64 * recording.table.timeline.step,
                dynamics: None,
            },
            graph,
            findings,
            drivers,
        }
    }
}
