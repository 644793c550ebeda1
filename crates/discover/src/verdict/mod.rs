//! What the laws come to, in the recording's own names: a graph, and all that is said of it.

mod control;
mod experiment;
mod finding;
mod laws;
mod limit;
mod notes;
mod states;
mod summary;

use std::collections::BTreeMap;

use causeway_core::finding::Driver;
use causeway_core::{Edge, Finding, Graph, Knowledge, Pair, SortFew};
use causeway_law::Model;

use crate::joint::{Arrow, Followers, Group, Joint, Standing};
use crate::judge::Judgement;
use crate::law::Laws;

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
    /// There is no `judgement` until every contest is in.
    pub(crate) fn new(
        joint: &Joint,
        judgement: Option<&Judgement>,
        knowledge: &Knowledge,
        inputs: &[usize],
        model: Option<Model>,
    ) -> Self {
        let (recording, mut arrows) = (joint.recording, Arrow::all(joint));
        let channels = &recording.columns;
        arrows.sort_few_by_key(|arrow| (channels[arrow.effect].place, channels[arrow.cause].place));
        let finding = |arrow| finding::finding(arrow, &arrows, joint, judgement, knowledge);
        let mut findings = Vec::from_iter(arrows.iter().map(finding));

        let in_order: Vec<usize> =
            (0..channels.len()).map(|column| recording.channel_of(column)).collect();
        let standings = || in_order.iter().filter_map(|j| joint.standings.get(j));
        let mut graph = Graph { variables: recording.names(&in_order), ..Graph::default() };
        graph.edges = findings.iter().flat_map(Finding::edges).collect();
        if let Some(judgement) = judgement {
            let ends = arrows.iter().map(|it| (it.cause, it.effect));
            let drawn = BTreeMap::from_iter(ends.zip(&findings));
            let candidate = |pair @ (cause, effect): (usize, usize)| {
                let (score, probability) = match drawn.get(&pair) {
                    Some(finding) => (finding.score, finding.probability),
                    None => (judgement.bits(pair), Some(judgement.probabilities[pair])),
                };
                Edge {
                    probability,
                    ..Edge::new(&channels[cause].name, &channels[effect].name, score)
                }
            };
            let pairs =
                standings().flat_map(|it| in_order.iter().map(|&cause| (cause, it.target())));
            let is_allowed = |it: &Edge| knowledge.allows(&Pair::new(&it.cause, &it.effect));
            graph.candidates =
                pairs.filter(|it| it.0 != it.1).map(candidate).filter(is_allowed).collect();
        }
        for Pair { cause, effect } in &knowledge.required {
            if findings.iter().all(|it| (&it.cause, &it.effect) != (cause, effect)) {
                let edge = Edge::new(cause, effect, 0.0);
                let mut finding = Finding::of_edges([&edge]).swap_remove(0);
                (finding.required, finding.doubt) = (true, Some(finding::REQUIRED.to_owned()));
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
        let summary = summary::summary(recording, (&findings, &arrows), judgement, &drivers, &laws);
        Self {
            model,
            early: None,
            summary,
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
