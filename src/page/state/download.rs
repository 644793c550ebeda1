//! An analysis as a file.

use causeway_bridge::Failure;
use causeway_display::publication::{Context, Publication};
use causeway_display::reading;
use causeway_formats::export;
use futures::future::LocalBoxFuture;
use leptos::prelude::*;
use leptos::task::spawn_local;
use strum::VariantArray;
use wasm_split_helpers::{SplitLoaderError, wasm_split};
use web_sys::Blob;

use super::analysis::Work;
use super::{Analysis, pool};
use crate::browser;

/// Pixels to a unit of the drawing: enough for print.
const PNG_SCALE: f64 = 4.0;
const NOT_DRAWN: &str = "The browser could not draw the figure. Save it as SVG.";
const NO_RESULT: &str = "There is no result to save yet.";

#[derive(Clone, Copy, PartialEq, Eq, strum::VariantArray)]
pub enum Download {
    Project,
    Report,
    Result,
    Edges,
    Dot,
    GraphMl,
    Svg,
    Png,
    Factors,
}

impl Download {
    pub fn label(self) -> &'static str {
        self.names().0
    }

    /// What it holds. Once the slider has overruled the method, that is which edges.
    pub fn hint(self, is_overruled: bool) -> Option<&'static str> {
        match (self, is_overruled) {
            (Self::Project, false) => Some("Data, settings and result, to open again"),
            (Self::Project | Self::Result, true) => Some("The edges that the method chose"),
            (Self::Factors, _) | (_, false) => None,
            (_, true) => Some("The edges on the screen"),
        }
    }

    /// In a menu, and of the file.
    fn names(self) -> (&'static str, &'static str) {
        match self {
            Self::Project => ("Project", "causeway-project.json"),
            Self::Report => ("Report as HTML", "causeway-report.html"),
            Self::Result => ("Result as JSON", "causeway-result.json"),
            Self::Edges => ("Edges as CSV", "causeway-edges.csv"),
            Self::Dot => ("Graph as DOT", "causeway-graph.dot"),
            Self::GraphMl => ("Graph as GraphML", "causeway-graph.graphml"),
            Self::Svg => ("Figure as SVG", "causeway-graph.svg"),
            Self::Png => ("Figure as PNG", "causeway-graph.png"),
            Self::Factors => ("Factors as CSV", "causeway-factors.csv"),
        }
    }
}

impl Analysis {
    /// The files that its kind of result makes.
    pub fn downloads(self) -> Vec<Download> {
        let has_graph = self.method().description().answer.has_graph();
        let is_offered = |download: &Download| match download {
            Download::Project | Download::Report | Download::Result => true,
            Download::Factors => self.fit.factors_csv().is_some(),
            _ => has_graph,
        };
        Download::VARIANTS.iter().copied().filter(is_offered).collect()
    }

    pub fn save(self, download: Download) {
        spawn_local(async move {
            let contents =
                async { contents(self, download).await.or(Err(Failure::NotLoaded))?.await };
            match contents.await {
                Ok(blob) => browser::download(download.names().1, &blob),
                Err(failure) => self.notice.show(failure),
            }
        });
    }

    async fn contents(self, download: Download) -> Result<Blob, Failure> {
        let no_result = || Failure::refused(NO_RESULT);
        let Work { origin, project, .. } = self.to_work();
        if download == Download::Project {
            return pool().write_file(project).await;
        }
        let outcome = &project.result.ok_or_else(no_result)?;
        let (graph, diagram) =
            (self.drawing.graph.get_untracked(), self.drawing.diagram.get_untracked());
        let (shown, second_check) =
            (Publication { outcome, graph, diagram }, self.second_check.get_untracked());
        let text = match download {
            Download::Factors => return untrack(|| self.fit.factors_csv()).ok_or_else(no_result),
            Download::Png => {
                let drawn = browser::png(&shown.figure(), PNG_SCALE).await;
                return drawn.or(Err(Failure::refused(NOT_DRAWN)));
            }
            Download::Svg => shown.figure(),
            Download::Report => {
                let responses = match Context::causes(outcome) {
                    none if none.is_empty() => vec![],
                    causes => pool().respond(outcome.clone(), causes).await?,
                };
                let preparation = reading::account(origin.reading.as_ref(), &origin.notes);
                shown.report(&Context { title: project.name, preparation, responses, second_check })
            }
            Download::Project | Download::Result => outcome.to_json(),
            Download::Edges => export::edges_csv(&shown.edges(), &shown.graph.findings),
            Download::Dot => export::graph_dot(&shown.edges(), &outcome.drivers),
            Download::GraphMl => export::graph_graphml(&shown.edges(), &outcome.drivers),
        };
        Ok(browser::blob(&text, ""))
    }
}

/// The code that writes files comes with the later views.
#[wasm_split(views, fallible)]
fn contents(
    analysis: Analysis,
    download: Download,
) -> Result<LocalBoxFuture<'static, Result<Blob, Failure>>, SplitLoaderError> {
    Ok(Box::pin(analysis.contents(download)))
}
