//! An outcome as text.

use causeway_engine::icren::Recovery;
use causeway_engine::{Edge, Factors, Fitted, Metrics, Outcome};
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
    let edges = &outcome.graph.edges;
    let mut paragraphs = vec![if edges.is_empty() {
        "No edge was found.".to_owned()
    } else if edges[0].lag.is_none() {
        let row =
            |edge: &Edge| [edge.cause.clone(), edge.effect.clone(), format!("{:.1}", edge.score)];
        table(&["cause", "effect", "evidence (bits)"], edges.iter().map(row))
    } else {
        let row = |edge: &Edge| {
            [
                edge.cause.clone(),
                edge.effect.clone(),
                edge.lag.unwrap_or(0).to_string(),
                figure(Some(edge.score)),
            ]
        };
        table(&["cause", "effect", "lag", "strength"], edges.iter().map(row))
    }];
    if let Fitted::Factors(factors) = &outcome.model {
        paragraphs.extend(about_factors(&outcome.graph.variables, factors));
    }
    if !outcome.driven_by_time.is_empty() {
        let names: Vec<_> =
            outcome.driven_by_time.iter().map(|time| printable(&time.effect)).collect();
        paragraphs.push(format!(
            "Driven by time, by something unrecorded, or by a law beyond the model: {}",
            names.join(", ")
        ));
    }
    paragraphs.extend(outcome.metrics.map(|Metrics { f1, shd, nshd, auprc, average_precision, .. }| {
        format!(
            "Against the true graph: F1 {f1:.3}, SHD {shd}, nSHD {nshd:.3}, AUPRC {}, average precision {}",
            figure(auprc),
            figure(average_precision)
        )
    }));
    paragraphs.extend(outcome.recovery.as_ref().map(|Recovery { mcc, paper_f1, blind_f1, .. }| {
        format!(
            "Against the true factors: MCC {mcc:.3}; same-time and lagged F1 {:.3} and {:.3} as the paper counts, \
             {:.3} and {:.3} without the truth",
            paper_f1.same_time, paper_f1.lagged, blind_f1.same_time, blind_f1.lagged
        )
    }));
    paragraphs.join("\n\n")
}

/// Which columns each factor moves, and whether the labels told anything.
fn about_factors(names: &[String], factors: &Factors) -> [String; 2] {
    let header: Vec<&str> =
        ["column"].into_iter().chain(names.iter().map(String::as_str)).collect();
    let row = |(i, column): (usize, &String)| {
        [column.clone()]
            .into_iter()
            .chain(factors.loadings.iter().map(move |moves| format!("{:+.2}", moves[i])))
    };
    let [accuracy, history, chance] =
        [factors.verdict.accuracy, factors.verdict.history_accuracy, factors.verdict.chance]
            .map(|share| 100.0 * share);
    [
        table(&header, factors.columns.iter().enumerate().map(row)),
        format!(
            "Held-out labels told rightly: {accuracy:.1}%, against {history:.1}% from the history alone and {chance:.1}% by chance"
        ),
    ]
}
