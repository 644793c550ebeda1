//! The graph as it is drawn: what it shows, and where each node is.

use std::collections::BTreeMap;

use causeway_core::{Edge, Graph};
use causeway_page::drawing::{Layout, Point};
use leptos::prelude::*;

use super::Fit;
use crate::picture::{Arrow, Node, Picture};
use crate::wording::{self, WEAK_BITS};

/// Each node's place, as shares of the frame.
type Places = BTreeMap<String, [f64; 2]>;

#[derive(Clone, Copy)]
pub struct Drawing {
    pub found: Memo<Picture>,
    /// A simulation's true graph, on the same nodes.
    pub truth: Memo<Picture>,
    pub layout: RwSignal<Layout>,
    /// Whether a lagged graph has a column of nodes for each moment.
    pub unrolled: RwSignal<bool>,
    /// Where a project had its nodes.
    pinned: RwSignal<Places>,
}

impl Drawing {
    pub(super) fn new(fit: Fit) -> Self {
        let unrolled = RwSignal::new(false);
        let drawing = Self {
            found: Memo::new(move |_| found(fit, unrolled.get())),
            truth: Memo::new(move |_| truth(fit, unrolled.get())),
            layout: RwSignal::default(),
            unrolled,
            pinned: RwSignal::default(),
        };
        // Nodes hold still while edges arrive, and move once when all are there.
        let phase = Memo::new(move |_| {
            (
                drawing.found.read().nodes.iter().map(|it| it.name.clone()).collect::<Vec<_>>(),
                fit.is_done(),
            )
        });
        Effect::new(move || {
            let (names, done) = phase.get();
            let mut layout = drawing.found.read_untracked().layout(done);
            for (node, name) in names.iter().enumerate() {
                if let Some([x, y]) = drawing.pinned.read().get(name) {
                    layout.move_node(node, Point::new(x * layout.size.x, y * layout.size.y));
                }
            }
            drawing.layout.set(layout);
        });
        drawing
    }

    pub(super) fn pin(self, places: Places) {
        self.unrolled.set(false);
        self.pinned.set(places);
    }

    pub(super) fn places(self) -> Places {
        let Layout { size, nodes } = self.layout.get();
        let place =
            |(node, at): (&Node, Point)| (node.name.clone(), [at.x / size.x, at.y / size.y]);
        self.found.read().nodes.iter().zip(nodes).map(place).collect()
    }
}

/// The nodes of a picture, and which two an edge joins.
struct Stage {
    variables: Vec<String>,
    /// If the graph is unrolled, the lag of each column, the longest first.
    lags: Option<Vec<usize>>,
}

impl Stage {
    fn new(fit: Fit, unrolled: bool) -> Self {
        let true_edges = fit.truth().map_or(vec![], |truth| truth.edges);
        let mut lags: Vec<usize> =
            fit.edges().iter().chain(&true_edges).filter_map(|edge| edge.lag).collect();
        let is_lagged = !lags.is_empty();
        lags.push(0);
        lags.sort_by(|a, b| b.cmp(a));
        lags.dedup();
        Self { variables: fit.variables(), lags: (unrolled && is_lagged).then_some(lags) }
    }

    /// `edges` come strongest first. Those that join the same two nodes become one arrow.
    fn picture(
        &self,
        node: impl Fn(String) -> Node,
        edges: Vec<Edge>,
        style: impl Fn(Arrow) -> Arrow,
    ) -> Picture {
        let moments = |lags: &Vec<usize>| {
            let moment = |&lag: &usize| {
                self.variables.iter().map(move |name| format!("{name} {}", wording::moment(lag)))
            };
            lags.iter().flat_map(moment).collect()
        };
        let mut arrows: Vec<Arrow> = vec![];
        for edge in edges {
            let Some(ends) = self.ends(&edge) else { continue };
            let label = edge
                .lag
                .filter(|_| self.lags.is_none())
                .map_or(String::new(), |lag| lag.to_string());
            let title = wording::edge(&edge);
            let arrow = style(Arrow {
                edge,
                ends,
                label,
                title,
                thickness: 2.2,
                weak: false,
                wrong: false,
            });
            match arrows.iter_mut().find(|other| other.ends == ends) {
                Some(twin) => {
                    let mut lags = Vec::from_iter(twin.label.split(", ").chain([&*arrow.label]));
                    lags.sort_by_key(|lag| (lag.len(), *lag));
                    lags.dedup();
                    (twin.label, twin.wrong) = (lags.join(", "), twin.wrong || arrow.wrong);
                }
                None => arrows.push(arrow),
            }
        }
        // An arrow that changed its place in the list would fade in again.
        arrows.sort_by_key(|arrow| arrow.ends);
        let names: Vec<String> = self.lags.as_ref().map_or_else(|| self.variables.clone(), moments);
        Picture {
            nodes: names.into_iter().map(node).collect(),
            arrows,
            moments: self.lags.as_ref().map(Vec::len),
        }
    }

    fn ends(&self, edge: &Edge) -> Option<(usize, usize)> {
        let node = |name: &String, lag: usize| {
            let column =
                self.lags.as_ref().map_or(Some(0), |lags| lags.iter().position(|&it| it == lag))?;
            Some(column * self.variables.len() + self.variables.iter().position(|it| it == name)?)
        };
        node(&edge.cause, edge.lag.unwrap_or(0)).zip(node(&edge.effect, 0))
    }
}

/// Of an arrow whose strength is from 0 to 1.
fn thickness(strength: f64) -> f64 {
    0.8 + 2.8 * strength.clamp(0.0, 1.0).sqrt()
}

/// The edges of `graph` between different variables, with no lags and all alike.
pub fn plain_picture(graph: &Graph) -> Picture {
    let edges = graph
        .edges
        .iter()
        .filter(|edge| !edge.is_loop())
        .map(|edge| Edge { lag: None, ..edge.clone() });
    let mut edges: Vec<Edge> = edges.collect();
    edges.sort_by_key(|edge| !edge.oriented);
    let stage = Stage { variables: graph.variables.clone(), lags: None };
    stage.picture(Node::plain, edges, |arrow| arrow)
}

fn found(fit: Fit, unrolled: bool) -> Picture {
    let node = |name: String| Node {
        pending: !fit.is_done() && fit.with_law(&name, |_| ()).is_none(),
        timed: fit
            .outcome
            .read()
            .iter()
            .flat_map(|it| &it.driven_by_time)
            .any(|it| it.effect == name),
        name,
    };
    let truth = fit.truth();
    let style = |arrow: Arrow| {
        let (score, wrong) =
            (arrow.edge.score, truth.as_ref().is_some_and(|truth| !truth.contains(&arrow.edge)));
        let overruled = fit.place(&arrow.edge).is_none();
        match (fit.influence(&arrow.edge), fit.effect(&arrow.edge)) {
            (Some(influence), _) => Arrow {
                thickness: thickness(influence.response.map_or(0.0, |it| it.share)),
                weak: overruled || score < WEAK_BITS,
                title: format!("{}: {}", arrow.title, wording::bits(score)),
                wrong,
                ..arrow
            },
            (_, effect) => {
                // Beside a chosen lag on the same arrow, the dashes would not show.
                let label = if overruled && !arrow.label.is_empty() {
                    format!("({})", arrow.label)
                } else {
                    arrow.label
                };
                let strength =
                    effect.map_or(if overruled { 0.0 } else { score }, |it| it.strength.abs());
                Arrow { thickness: thickness(strength), weak: overruled, wrong, label, ..arrow }
            }
        }
    };
    Stage::new(fit, unrolled).picture(node, fit.edges(), style)
}

fn truth(fit: Fit, unrolled: bool) -> Picture {
    let found = fit.edges();
    let style = |arrow: Arrow| Arrow {
        wrong: fit.is_done() && !found.iter().any(|edge| edge.answers_to(&arrow.edge)),
        ..arrow
    };
    Stage::new(fit, unrolled).picture(
        Node::plain,
        fit.truth().map_or(vec![], |truth| truth.edges),
        style,
    )
}
