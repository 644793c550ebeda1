//! An outcome as text.

use causeway_engine::cadyt::{Dynamics, Law};
use causeway_engine::digits::number;
use causeway_engine::forecast::{Forecast, Score};
use causeway_engine::icren::Recovery;
use causeway_engine::lagged::Effects;
use causeway_engine::{Edge, Factors, Fitted, Graph, Metrics, Outcome};
use causeway_formats::export;

use crate::terminal::{figure, percent, printable, table};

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

#[derive(Clone, Copy, Default, clap::ValueEnum)]
pub enum TableOrJson {
    #[default]
    Table,
    Json,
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
    let Graph { variables, edges, .. } = &outcome.graph;
    let mut paragraphs = match &outcome.model {
        Fitted::Dynamics(dynamics) => about_dynamics(edges, dynamics),
        Fitted::Lagged(effects) => about_lags(edges, effects),
        Fitted::Factors(factors) => about_factors(variables, edges, factors),
        Fitted::Forecast(forecast) => about_forecast(forecast),
        _ => vec![],
    };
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

/// A table of `edges`, whose `cells` follow their ends.
fn edge_table<const N: usize>(
    edges: &[Edge],
    header: [&str; N],
    cells: impl Fn(usize, &Edge) -> [String; N],
) -> String {
    if edges.is_empty() {
        return "No edge was found.".to_owned();
    }
    let row = |(i, edge): (usize, &Edge)| {
        [edge.cause.clone(), edge.effect.clone()].into_iter().chain(cells(i, edge))
    };
    table(&[&["cause", "effect"], &header[..]].concat(), edges.iter().enumerate().map(row))
}

fn about_dynamics(edges: &[Edge], dynamics: &Dynamics) -> Vec<String> {
    let cells = |_, edge: &Edge| {
        let influence = dynamics.law(&edge.effect).and_then(|law| law.influence(&edge.cause));
        let response = influence.and_then(|it| it.response.as_ref());
        [
            format!("{:.1}", edge.score),
            response.map(|it| it.trend.to_string()).unwrap_or_default(),
            response.map(|it| percent(it.share)).unwrap_or_default(),
            influence.and_then(|it| it.stability).map(percent).unwrap_or_default(),
            influence.map(|it| it.rivals.join(", ")).unwrap_or_default(),
        ]
    };
    let table = edge_table(
        edges,
        ["evidence (bits)", "the rate", "strength", "stability", "rivals"],
        cells,
    );
    let formulas: Vec<String> =
        dynamics.laws.iter().filter_map(Law::formula).map(|it| printable(&it)).collect();
    [table].into_iter().chain((!formulas.is_empty()).then(|| formulas.join("\n"))).collect()
}

fn about_lags(edges: &[Edge], Effects { lags, reason, effects, .. }: &Effects) -> Vec<String> {
    let cells = |i: usize, edge: &Edge| {
        let direction = if edge.oriented { "" } else { " (either way)" };
        let coefficient = effects[i].coefficient.map(number).unwrap_or_default();
        [format!("{}{direction}", edge.lag.unwrap_or(0)), effects[i].to_string(), coefficient]
    };
    vec![
        edge_table(edges, ["lag", "strength", "coefficient"], cells),
        format!("Lags up to {lags}, {reason}."),
    ]
}

fn about_forecast(forecast: &Forecast) -> Vec<String> {
    let names: Vec<String> =
        forecast.scores.iter().map(|score| score.forecaster.to_string()).collect();
    let header: Vec<&str> = ["ahead"].into_iter().chain(names.iter().map(String::as_str)).collect();
    let row = |name: String, error: &dyn Fn(&Score) -> f64| {
        Vec::from_iter(
            [name].into_iter().chain(forecast.scores.iter().map(|it| figure(Some(error(it))))),
        )
    };
    let rows = (0..forecast.horizon()).map(|i| row(forecast.lead(i + 1), &|score| score.errors[i]));
    let mean = (forecast.horizon() > 1).then(|| row("mean".to_owned(), &Score::mean));
    let (targets, windows) = (forecast.targets.len(), forecast.windows.test);
    vec![
        table(&header, rows.chain(mean)),
        format!(
            "Errors ({}) over {windows} held-out windows; targets: {targets}.",
            forecast.measure
        ),
    ]
}

/// Also which columns each factor moves, and whether the labels told anything.
fn about_factors(names: &[String], edges: &[Edge], factors: &Factors) -> Vec<String> {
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
    vec![
        edge_table(edges, ["lag", "strength"], |_, edge| {
            [edge.lag.unwrap_or(0).to_string(), figure(Some(edge.score))]
        }),
        table(&header, factors.columns.iter().enumerate().map(row)),
        format!(
            "Held-out labels told rightly: {accuracy:.1}%, against {history:.1}% from the history alone and {chance:.1}% by chance"
        ),
    ]
}
