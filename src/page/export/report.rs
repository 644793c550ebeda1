//! A result as one HTML file, with no script and nothing to fetch.

use causeway_cadyt::Law;
use causeway_core::{Edge, Pair};
use causeway_formats::export::markup;
use causeway_schema::{Fitted, Outcome};
use serde_json::Value;

use crate::{catalogue, wording};

const STYLE: &str = "body{max-width:46rem;margin:2rem auto;padding:0 1rem;font:15px/1.5 Inter,system-ui,sans-serif;color:#18212b}\
    svg{max-width:100%;height:auto}table{border-collapse:collapse}th,td{padding:.25rem .8rem;border-bottom:1px solid #e0e4e9;text-align:left}";

pub fn report(title: &str, outcome: &Outcome, figure: &str) -> String {
    let about = catalogue::about(outcome.settings.family());
    let sections = [
        ("Edges", edges(outcome)),
        (
            "Equations",
            list(outcome.dynamics().iter().flat_map(|it| &it.laws).filter_map(Law::formula)),
        ),
        ("Errors of the forecast", errors(outcome)),
        (
            "Driven by time, or by something unrecorded",
            list(outcome.driven_by_time.iter().map(|it| it.effect.clone())),
        ),
        ("Which columns each factor moves", loadings(outcome)),
        ("Warnings", list(outcome.warnings.iter().map(|warning| warning.message.clone()))),
        ("Known beforehand", knowledge(outcome)),
        ("Settings", settings(outcome)),
        (
            "Assumptions",
            list(about.assumptions.iter().map(|(claim, why)| format!("{claim} {why}"))),
        ),
        (
            "Citations",
            list([
                about.paper.to_owned(),
                format!(
                    "Causeway {}, which departs from the paper as its manual describes.",
                    env!("CARGO_PKG_VERSION")
                ),
            ]),
        ),
    ];
    let filled = sections.iter().filter(|(_, body)| !body.is_empty());
    let sections: String =
        filled.map(|(heading, body)| format!("<h2>{heading}</h2>\n{body}\n")).collect();
    let (title, figure) =
        (markup(title), if outcome.graph.variables.is_empty() { "" } else { figure });
    format!(
        "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n<meta name=\"viewport\" content=\"width=device-width\">\n\
         <title>{title}</title>\n<style>{STYLE}</style>\n<h1>{title}</h1>\n{figure}{sections}</html>\n"
    )
}

fn edges(outcome: &Outcome) -> String {
    let row = |Edge { cause, effect, lag, score, oriented }: &Edge| {
        let support = lag.map_or_else(
            || wording::bits(*score),
            |lag| {
                format!(
                    "{score:.2}, {}{}",
                    wording::delay(lag),
                    if *oriented { "" } else { ", either way" }
                )
            },
        );
        vec![cause.clone(), effect.clone(), support]
    };
    match &outcome.graph.edges[..] {
        [] if outcome.graph.variables.is_empty() => String::new(),
        [] => "<p>None was found.</p>".to_owned(),
        edges => table(
            ["Cause", "Effect", if edges[0].lag.is_some() { "Score" } else { "Evidence" }],
            edges.iter().map(row),
        ),
    }
}

fn errors(outcome: &Outcome) -> String {
    let Fitted::Forecast(forecast) = &outcome.model else { return String::new() };
    let row = |i: usize| {
        let errors = forecast.scores.iter().map(|score| wording::number(score.errors[i]));
        [forecast.lead(i + 1)].into_iter().chain(errors).collect()
    };
    let header = ["Ahead"]
        .into_iter()
        .chain(forecast.scores.iter().map(|it| wording::forecaster(it.forecaster)));
    element("p", &format!("Each is a {}.", forecast.measure))
        + &table(header, (0..forecast.horizon()).map(row))
}

fn loadings(outcome: &Outcome) -> String {
    let Fitted::Factors(factors) = &outcome.model else { return String::new() };
    let row = |(i, column): (usize, &String)| {
        [column.clone()]
            .into_iter()
            .chain(factors.loadings.iter().map(|moves| format!("{:+.2}", moves[i])))
            .collect()
    };
    table(
        ["Column"].into_iter().chain(outcome.graph.variables.iter().map(String::as_str)),
        factors.columns.iter().enumerate().map(row),
    )
}

fn knowledge(Outcome { knowledge, .. }: &Outcome) -> String {
    let edge = |what: &'static str| {
        move |edge: &Pair| format!("{} → {} is {what}.", edge.cause, edge.effect)
    };
    let edges = knowledge
        .required
        .iter()
        .map(edge("required"))
        .chain(knowledge.forbidden.iter().map(edge("forbidden")));
    list(edges.chain(knowledge.inputs.iter().map(|name| format!("Nothing drives {name}."))))
}

fn settings(outcome: &Outcome) -> String {
    let Ok(Value::Object(settings)) = serde_json::to_value(&outcome.settings) else {
        return String::new();
    };
    let row = |(name, value): (String, Value)| {
        vec![name, value.as_str().map_or_else(|| value.to_string(), str::to_owned)]
    };
    table(["Setting", "Value"], settings.into_iter().map(row))
}

fn table<'a>(
    header: impl IntoIterator<Item = &'a str>,
    rows: impl Iterator<Item = Vec<String>>,
) -> String {
    let header: String = header.into_iter().map(|name| element("th", name)).collect();
    let rows: String = rows
        .map(|row| {
            format!("<tr>{}</tr>\n", row.iter().map(|cell| element("td", cell)).collect::<String>())
        })
        .collect();
    format!("<table>\n<tr>{header}</tr>\n{rows}</table>")
}

fn list(items: impl IntoIterator<Item = String>) -> String {
    let items: String = items.into_iter().map(|item| element("li", &item)).collect();
    if items.is_empty() { items } else { format!("<ul>{items}</ul>") }
}

fn element(tag: &str, text: &str) -> String {
    format!("<{tag}>{}</{tag}>", markup(text))
}
