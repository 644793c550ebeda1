//! A result as it leaves the program: the figure, the report and the lists of edges. All are of the
//! same findings as the screen.

mod html;
mod methods;
mod report;

use causeway_core::Graph;
use causeway_engine::Outcome;

pub use self::report::Context;
use crate::drawing::{Diagram, Layout, Picture};
use crate::graph::{ShownGraph, Snapshot};

/// The width of a figure that no screen has arranged: a column of text.
const WIDTH: f64 = 720.0;

/// An outcome, and how it is shown.
#[derive(Clone, Debug)]
pub struct Publication<'a> {
    /// The result.
    pub outcome: &'a Outcome,
    /// Its findings, or those that the slider leaves.
    pub graph: ShownGraph,
    /// Their drawing.
    pub diagram: Diagram,
}

impl<'a> Publication<'a> {
    /// `outcome` as the method gave it, in the drawing that suits it.
    pub fn new(outcome: &'a Outcome) -> Self {
        let graph = ShownGraph::new(&Snapshot::of(outcome), None);
        let picture = Picture::found(&graph, graph.form(None));
        let layout = Layout::new(&picture, WIDTH);
        Self { outcome, graph, diagram: Diagram::new(picture, &layout) }
    }

    /// The text of an SVG file, with its legend.
    pub fn figure(&self) -> String {
        self.diagram.to_figure(
            self.graph.threshold.map(|it| format!("edges: {}", it.show(self.graph.unit))),
        )
    }

    /// The edges of the findings that are shown.
    pub fn edges(&self) -> Graph {
        let mut graph = self.outcome.graph.clone();
        if self.graph.threshold.is_some() {
            graph.edges =
                self.graph.findings.iter().flat_map(causeway_core::Finding::edges).collect();
        }
        graph
    }
}

#[cfg(test)]
mod tests {
    use causeway_core::Answer;
    use causeway_engine::Method;
    use causeway_formats::export::markup;

    use super::*;
    use crate::drawing::Form;
    use crate::fixtures::{shown, springs};
    use crate::threshold::Scale;

    #[test]
    fn the_figure_the_report_and_the_edges_all_follow_the_slider() {
        let outcome = springs(Method::default());
        let graph = shown(&outcome, Scale::new(&outcome).unwrap().threshold(2));
        let picture = Picture::found(&graph, Form::Collapsed);
        let diagram = Diagram::new(picture.clone(), &Layout::new(&picture, WIDTH));
        let publication = Publication { outcome: &outcome, graph, diagram };
        let report = publication.report(&Context::default());
        assert_eq!(
            [report.matches(r#"class="edge "#).count(), publication.edges().edges.len()],
            [2, 2]
        );
        assert!(
            report.contains(&html::table(publication.graph.table()))
                && report.contains("in place of the 6")
        );
    }

    #[test]
    fn a_figure_tells_signs_apart_and_says_how() {
        let figure = Publication::new(&springs(Method::auto())).figure();
        for part in
            ["edge arrow positive firm", "edge arrow negative", ">raises<", ">lowers<", ">firm<"]
        {
            assert!(figure.contains(part), "{part}");
        }
    }

    #[test]
    fn a_report_has_every_sentence_and_the_sample_and_cites_no_other_method() {
        let of_columns =
            |it: &Method| matches!(it.description().answer, Answer::Lagged | Answer::Laws);
        for method in Method::all().filter(of_columns) {
            let outcome = springs(method.clone());
            let report = Publication::new(&outcome).report(&Context::new(
                "",
                &["Nothing was cut.".into()],
                &outcome,
            ));
            let mut sentences =
                outcome.summary.iter().chain(outcome.findings.iter().map(|it| &it.sentence));
            assert!(sentences.all(|it| report.contains(&markup(it))));
            for part in
                ["300 rows", "Nothing was cut.", "<h2>Step responses", "<h2>Check of the model"]
            {
                assert!(report.contains(part), "{part} for {}", method.name());
            }
            for (other, citation) in
                Method::all().filter_map(|it| Some((it.name(), it.description().citation?)))
            {
                assert_eq!(report.contains(&markup(citation)), other == method.name(), "{other}");
            }
        }
    }

    #[test]
    fn a_users_names_stay_text() {
        let json = springs(Method::auto()).to_json().replace("x1", "<img src=x>");
        let outcome = Outcome::from_json(&json).unwrap();
        let mut publication = Publication::new(&outcome);
        let second_check = outcome.check.clone().map(|check| ("<img>".to_owned(), check));
        let context =
            Context { second_check, ..Context::new("<img>", &["<img>".into()], &outcome) };
        for form in [Form::Collapsed, Form::Unrolled, Form::Matrix] {
            let picture = Picture::found(&publication.graph, form);
            publication.diagram = Diagram::new(picture.clone(), &Layout::new(&picture, WIDTH));
            let report = publication.report(&context);
            assert!(report.contains("img src=x") && !report.contains("<img"));
        }
    }
}
