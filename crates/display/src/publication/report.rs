//! A result as one HTML file, with no script and nothing to fetch.

use causeway_analysis::questions::{Answered, Kind};
use causeway_analysis::response::{Check, StepResponse};
use causeway_core::digits::count;
use causeway_core::prepare::Step;
use causeway_core::{Finding, Pair};
use causeway_engine::{Fitted, Outcome};
use causeway_formats::export::markup;

use super::html::{element, list, paragraph, plots, table, waterfall};
use super::{Publication, methods};
use crate::responses::Paths;
use crate::time::TimeUnit;
use crate::{
    answers, baseline, changes, check, comparison, forecast, groups, laws, responses, tracks,
    wording,
};

const STYLE: &str = include_str!("report.css");

/// What a report tells beside the outcome.
#[derive(Clone, Debug, Default)]
pub struct Context {
    /// Its heading.
    pub title: String,
    /// What was done to the files, a sentence each.
    pub preparation: Vec<String>,
    /// Those to [`Self::causes`].
    pub responses: Vec<StepResponse>,
    /// The name of another recording, and the model's check on that.
    pub second_check: Option<(String, Check)>,
}

impl Context {
    /// That of `outcome`, whose step responses are computed here.
    pub fn new(title: &str, preparation: &[String], outcome: &Outcome) -> Self {
        let each = Self::causes(outcome)
            .into_iter()
            .flat_map(|cause| responses::to_cause(outcome, &cause));
        Self {
            title: title.to_owned(),
            preparation: preparation.to_vec(),
            responses: each.flatten().collect(),
            second_check: None,
        }
    }

    /// The causes whose responses a report has: all of them, unless they are too many for a grid.
    pub fn causes(outcome: &Outcome) -> Vec<String> {
        if outcome.can_predict() && responses::fits_a_grid(outcome) {
            responses::causes(outcome)
        } else {
            vec![]
        }
    }
}

impl Publication<'_> {
    /// The text of the report.
    pub fn report(
        &self,
        Context { title, preparation, responses, second_check }: &Context,
    ) -> String {
        let outcome = self.outcome;
        let prepared = outcome.preparation.iter().map(Step::sentence);
        let method = outcome.settings.description();
        let of_graph = |part: String| if method.answer.has_graph() { part } else { String::new() };
        let assumptions = method.assumptions.iter().map(|(claim, why)| format!("{claim} {why}"));
        let citations = (1..)
            .zip(methods::citations(outcome))
            .map(|(n, it)| element("p", &format!("[{n}] {it}")));
        let sections = [
            ("Edges", of_graph(self.edge_table() + &paragraph(wording::footnotes(outcome)))),
            ("Findings", list(self.graph.findings.iter().map(statement))),
            ("Step responses", step_responses(responses, TimeUnit::of(outcome))),
            ("Check of the model", outcome.check.iter().map(|it| free_run(it, outcome)).collect()),
            (
                "Check on another recording",
                second_check
                    .iter()
                    .map(|(name, it)| element("h3", name) + &free_run(it, outcome))
                    .collect(),
            ),
            ("Which effects differ", differences(outcome)),
            ("Strength in each group", group_strengths(outcome)),
            ("What changed", what_changed(outcome)),
            ("Strength over time", strengths(outcome)),
            ("Where the methods agree", agreement(outcome)),
            ("Laws", list(laws::worded(outcome).into_iter().map(|law| law.sentence))),
            ("Equations", equations(outcome)),
            ("Outlook", outlook(outcome)),
            ("Errors of the forecast", errors(outcome)),
            ("Hidden factors", factors(outcome)),
            ("Correlations", baseline::correlations(outcome).map(table).unwrap_or_default()),
            ("Warnings", list(outcome.warnings.iter().map(|warning| warning.message.clone()))),
            (
                "Preparation",
                list(preparation.iter().cloned().chain(prepared).chain(outcome.notes.clone())),
            ),
            ("Known beforehand", knowledge(outcome)),
            ("Methods", paragraph(methods::sentences(outcome))),
            ("Assumptions", list(assumptions)),
            ("References", citations.collect()),
        ];
        let filled = sections.iter().filter(|(_, body)| !body.is_empty());
        let sections: String = filled
            .map(|(heading, body)| format!("<section><h2>{heading}</h2>\n{body}</section>\n"))
            .collect();
        let (title, summary) = (markup(title), paragraph(outcome.summary.iter().cloned()));
        let answers = String::from_iter(outcome.answers.iter().map(answer));
        let figure = of_graph(format!("<figure>{}</figure>\n", self.figure()));
        format!(
            "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n<meta name=\"viewport\" content=\"width=device-width\">\n\
             <title>{title}</title>\n<style>{STYLE}</style>\n<h1>{title}</h1>\n{answers}{summary}\n{figure}{sections}</html>\n"
        )
    }

    /// One of its answers alone, with its style, to put within another document.
    pub fn answer(answered: &Answered) -> String {
        let rules = STYLE.lines().filter(|rule| rule.starts_with('.'));
        format!("<div><style>{}</style>{}</div>", String::from_iter(rules), answer(answered))
    }

    /// The answer alone, as HTML to put within another document, such as a notebook.
    pub fn brief(&self) -> String {
        let outcome = self.outcome;
        let has_graph = outcome.settings.description().answer.has_graph();
        let graph = has_graph.then(|| self.figure() + &self.edge_table());
        let others = [differences, what_changed, agreement, errors, factors];
        let parts = graph.into_iter().chain(others.map(|part| part(outcome)));
        format!("<div>{}{}</div>", paragraph(outcome.summary.clone()), String::from_iter(parts))
    }

    fn edge_table(&self) -> String {
        let choice = self.graph.threshold.map(|least| {
            let (bar, chosen) = (least.show(self.graph.unit), count(self.outcome.findings.len(), "edge"));
            format!("These are the edges by their evidence ({bar}), in place of the {chosen} that the method chose.")
        });
        match self.graph.findings[..] {
            [] => element("p", "None was found."),
            _ => paragraph(choice) + &table(self.graph.table()),
        }
    }
}

/// `answered` as a section of HTML.
fn answer(answered: &Answered) -> String {
    let (kind, bars) = (answered.question.kind(), answers::waterfall(answered));
    let picture = match kind {
        Kind::Explain => waterfall(bars),
        Kind::Target => plots(answers::plots(answered)) + &table(answers::table(answered)),
        _ => {
            let key = "The measurements are black, and the model's course and its 90% band blue.";
            plots(answers::plots(answered)) + &element("p", key) + &table(answers::table(answered))
        }
    };
    let (title, words) = (element("h2", answers::title(kind)), paragraph(answered.sentences()));
    format!("<section class=\"answer\">{title}\n{words}{picture}</section>\n")
}

fn statement(finding: &Finding) -> String {
    let lead = finding.rejected.then(|| format!("{}:", wording::arrow(finding)));
    let parts =
        [lead, Some(finding.statement()), Some(finding.support.clone()), wording::rivals(finding)];
    Vec::from_iter(parts.into_iter().flatten().filter(|it| !it.is_empty())).join(" ")
}

fn step_responses(all: &[StepResponse], unit: TimeUnit) -> String {
    if all.is_empty() {
        return String::new();
    }
    let meaning = "Each is the change of the effect when the cause is held one unit higher. A direct response keeps the \
                   other variables fixed. A total one, which is drawn, runs through every path.";
    element("p", meaning)
        + &table(responses::table(all, unit))
        + &plots(all.iter().filter_map(|it| responses::plot(it, Paths::Total, unit)))
}

fn free_run(run: &Check, outcome: &Outcome) -> String {
    let warnings = run.warnings().into_iter().map(|it| it.message);
    let key = "The run and its 90% band are blue, and the measurements black.".to_owned();
    paragraph([check::summary(run)].into_iter().chain(warnings).chain([key]))
        + &table(check::table(run))
        + &plots(check::plots(run, outcome))
}

fn differences(outcome: &Outcome) -> String {
    let effects = outcome.groups.as_ref().and_then(groups::effects);
    effects.map(|it| table(it) + &element("p", groups::GAINS)).unwrap_or_default()
}

fn group_strengths(outcome: &Outcome) -> String {
    let meaning = paragraph([tracks::MEANING, groups::STRENGTHS].map(String::from));
    let strengths = outcome.groups.as_ref().and_then(groups::strengths);
    strengths.map(|it| table(it) + &meaning).unwrap_or_default()
}

fn what_changed(outcome: &Outcome) -> String {
    let Some(found) = &outcome.changes else { return String::new() };
    paragraph(found.summary.iter().cloned()) + &changes::table(found).map(table).unwrap_or_default()
}

fn strengths(outcome: &Outcome) -> String {
    match tracks::plots(&outcome.tracks, None) {
        none if none.is_empty() => String::new(),
        shown => plots(shown) + &element("p", tracks::MEANING),
    }
}

fn agreement(outcome: &Outcome) -> String {
    comparison::agreement(outcome).map(table).unwrap_or_default()
}

fn equations(outcome: &Outcome) -> String {
    let line = |law| {
        Some(format!("{} ({})", laws::formula(law, TimeUnit::of(outcome))?, laws::explained(law)))
    };
    list(outcome.dynamics().into_iter().flat_map(|it| &it.laws).filter_map(line))
}

fn errors(outcome: &Outcome) -> String {
    let Fitted::Forecast(forecast) = &outcome.model else { return String::new() };
    paragraph([format!("Each error is a {}.", forecast.measure)])
        + &table(forecast::errors(forecast, usize::MAX))
}

fn outlook(outcome: &Outcome) -> String {
    const ROWS: usize = 200;
    let Fitted::Forecast(forecast) = &outcome.model else { return String::new() };
    let shown = |(ends, caption)| table(ends) + &paragraph([caption]);
    paragraph(forecast::verdict(forecast, &outcome.settings))
        + &forecast::outlook(forecast, None, ROWS).map(shown).unwrap_or_default()
}

/// Whether each factor is identified, and what it is like.
fn factors(outcome: &Outcome) -> String {
    let Fitted::Factors(found) = &outcome.model else { return String::new() };
    let names = &outcome.graph.variables;
    let verdict = found.rulings.is_none().then(|| found.verdict.ruling().sentence());
    paragraph(verdict.into_iter().chain([crate::factors::accuracy(&found.verdict)]))
        + &crate::factors::rulings(names, found).map(table).unwrap_or_default()
        + &element("p", &format!("{}:", crate::factors::likeness(found).1))
        + &table(crate::factors::columns(names, found))
}

fn knowledge(Outcome { knowledge, .. }: &Outcome) -> String {
    let edge = |what: &'static str| {
        move |edge: &Pair| format!("{} → {} is {what}.", edge.cause, edge.effect)
    };
    let required = knowledge.required.iter().map(edge("required"));
    let edges = required.chain(knowledge.forbidden.iter().map(edge("forbidden")));
    list(edges.chain(knowledge.inputs.iter().map(|name| format!("Nothing drives {name}."))))
}
