//! An outcome as text.

use causeway_engine::{Edge, Metrics, Outcome};
use causeway_formats::export;

use crate::terminal::{figure, printable, table};

#[derive(Clone, Copy, Default, clap::ValueEnum)]
pub enum Format {
    /// The edges, for reading
    #[default]
    Table,
    /// Everything: edges, candidates, the model, settings and warnings
    Json,
    /// The edges, for a spreadsheet
    Csv,
    /// The graph, for Graphviz
    Dot,
    /// The graph, for NetworkX, Gephi and Cytoscape
    Graphml,
}

impl Format {
    pub fn render(self, outcome: &Outcome) -> String {
        match self {
            Self::Table => summary(outcome),
            Self::Json => outcome.to_json(),
            Self::Csv => export::graph_csv(&outcome.graph),
            Self::Dot => export::graph_dot(&outcome.graph),
            Self::Graphml => export::graph_graphml(&outcome.graph),
        }
    }
}

fn summary(outcome: &Outcome) -> String {
    let row = |edge: &Edge| [edge.cause.clone(), edge.effect.clone(), format!("{:.1}", edge.score)];
    let mut paragraphs = vec![match &outcome.graph.edges[..] {
        [] => "No variable was found to drive another.".to_owned(),
        edges => table(&["cause", "effect", "evidence (bits)"], edges.iter().map(row)),
    }];
    if !outcome.driven_by_time.is_empty() {
        let names: Vec<_> =
            outcome.driven_by_time.iter().map(|time| printable(&time.effect)).collect();
        paragraphs
            .push(format!("Driven by time, or by something unrecorded: {}", names.join(", ")));
    }
    paragraphs.extend(outcome.metrics.map(|Metrics { f1, shd, nshd, auprc, average_precision, .. }| {
        format!(
            "Against the true graph: F1 {f1:.3}, SHD {shd}, nSHD {nshd:.3}, AUPRC {}, average precision {}",
            figure(auprc),
            figure(average_precision)
        )
    }));
    paragraphs.join("\n\n")
}
