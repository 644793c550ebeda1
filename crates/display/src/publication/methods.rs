//! The paragraph that a paper needs under "Methods". It names only what ran.

use causeway_core::description::Setting;
use causeway_core::digits::{count, duration, list};
use causeway_engine::{Fitted, Method, Outcome};

use crate::{comparison, form, wording};

/// The sample, the software and each method with its settings. `[1]` is the first of [`citations`].
pub fn sentences(outcome: &Outcome) -> Vec<String> {
    let papers = citations(outcome);
    let method = |method: &Method| {
        let about = method.description();
        let paper = papers.iter().position(|it| Some(*it) == about.citation);
        let paper = paper.map(|place| format!(" [{}]", place + 1)).unwrap_or_default();
        format!("Method: {}{paper}. {}.{}", about.title, about.summary, settings(method))
    };
    let software = format!(
        "The analysis was made with Causeway {}, whose manual says where it departs from a paper.",
        env!("CARGO_PKG_VERSION")
    );
    let firmness = outcome.findings.iter().any(|it| it.firm || it.doubt.is_some()).then(|| {
        let test = match outcome.model {
            Fitted::Factors(_) => "every restart draws it, and both its factors are identified: the conditions change their noise, and the restarts agree on them",
            _ if outcome.findings.iter().any(|it| it.probability.is_some()) => "its probability is at least 90%. Probabilities are calibrated on simulated recordings, and the graph is the one with the best expected F1",
            _ => "its evidence is strong and no other variable, direction or kind of law explains it about as well",
        };
        format!("An arrow is called firm if {test}.")
    });
    let effects = outcome.can_predict().then(|| {
        let model = if outcome.transfer.is_some() { "difference equations fitted to the graph" } else { "the differential equations" };
        format!("Effects and step responses are those of {model}. Their intervals are of 90%, and take the graph as right.")
    });
    let groups = outcome.groups.as_ref().map(|it| {
        format!("The method was also run on each of {}, whose graphs vote on the pooled one. Effects were compared by Cochran’s Q, with Bonferroni’s correction.", count(it.groups.len(), &it.each))
    });
    let changes = outcome.changes.as_ref().map(|_| {
        "Each law was tested for a step of its weights or its noise by the greatest likelihood ratio over all rows, with Bonferroni’s correction.".to_owned()
    });
    sample(outcome)
        .into_iter()
        .chain([software])
        .chain(ran(outcome).map(method))
        .chain(firmness)
        .chain(effects)
        .chain(groups)
        .chain(changes)
        .collect()
}

/// The papers of the methods that ran.
pub fn citations(outcome: &Outcome) -> Vec<&'static str> {
    let mut papers =
        Vec::from_iter(ran(outcome).filter_map(|method| method.description().citation));
    papers.dedup();
    papers
}

fn ran(outcome: &Outcome) -> impl Iterator<Item = &Method> {
    [&outcome.settings]
        .into_iter()
        .chain(outcome.comparison().into_iter().flat_map(comparison::methods))
}

fn sample(outcome: &Outcome) -> Option<String> {
    let sample = outcome.sample.as_ref()?;
    let variables = outcome
        .settings
        .description()
        .answer
        .is_of_columns()
        .then(|| format!(" of {}", count(outcome.graph.variables.len(), "variable")));
    Some(format!(
        "The recording has {}{}, usually {} apart, and covers {}.",
        wording::size(sample.rows, Some(sample.runs).filter(|&runs| runs > 1)),
        variables.unwrap_or_default(),
        duration(sample.step, sample.timing()),
        duration(sample.span, sample.timing()),
    ))
}

fn settings(method: &Method) -> String {
    let shown = |it: &Setting| Some(format!("{} = {}", it.label, form::shown(method, it.key)?));
    let applied = method.description().settings.iter().filter(|it| method.applies(it.key));
    match list(applied.filter_map(shown)) {
        none if none.is_empty() => none,
        settings => format!(" Settings: {settings}."),
    }
}
