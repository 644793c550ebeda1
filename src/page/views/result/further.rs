//! The cards of the other tabs and the other kinds of answer, and what each is given.

use causeway_analysis::questions::Kind;
use causeway_core::Clock;
use causeway_display::view::{Pick, Tab};
use leptos::prelude::*;

use super::baseline::BaselineFactors;
use super::changes::{ChangesForm, RankedChanges};
use super::check::ModelCheck;
use super::comparison::{ComparedMethods, ComparisonStatus};
use super::equations::Equations;
use super::factors::{FactorSeries, LabelCheck, Loadings, Losses, Rulings, Scores, Unmixing};
use super::forecast::Forecasts;
use super::groups::{Differences, GroupGraphs, GroupStrengths, GroupsForm};
use super::layouts::{
    assumptions, columns, edges, evidence, found_graph, graph_tab, recording, true_graph,
};
use super::questions::question;
use super::responses::StepResponses;
use super::tracks::Tracks;
use super::what_if::Scenarios;
use crate::state::{Analysis, Fit, Status};

/// Any tab of a graph of the measured variables.
pub fn tab(analysis: Analysis, tab: Tab) -> AnyView {
    match tab {
        Tab::Graph => graph_tab(analysis),
        Tab::Equations => equations(analysis),
        Tab::Responses => of_model(analysis, responses),
        Tab::WhatIf => of_model(analysis, what_if),
        Tab::Check => of_model(analysis, check),
        Tab::Compare => compare_tab(analysis),
        Tab::Groups => groups(analysis),
        Tab::Changes => changes(analysis),
        Tab::Explain => question(analysis, Kind::Explain),
        Tab::Impact => question(analysis, Kind::Impact),
        Tab::Target => of_model(analysis, |it| question(it, Kind::Target)),
        Tab::Plan => question(analysis, Kind::Plan),
    }
}

/// Hidden factors, while they are learned and afterwards.
pub fn factors(analysis: Analysis) -> AnyView {
    let Analysis { fit, drawing, .. } = analysis;
    let (outcome, live) = (fit.outcome(), fit.live());
    let graph = Memo::new(move |_| fit.with(|it| it.graph().cloned()));
    let matching = Memo::new(move |_| fit.with(|it| it.matching().cloned()));
    let names = Memo::new(move |_| drawing.graph.read().names());
    let has_graph = Memo::new(move |_| analysis.method().description().answer.has_graph());
    let learned = view! {
        <Show when=move || graph.read().is_some()>
            <Show when=move || has_graph.get()>{found_graph(analysis)}</Show>
            <Rulings outcome/>
            <Unmixing matching names live/>
            <Loadings outcome/>
            <BaselineFactors outcome/>
            <Show when=move || has_graph.get()>{edges(analysis)}<Scores graph/></Show>
        </Show>
    };
    let aside = view! {
        <LabelCheck outcome/>
        <Losses outcome live/>
        <FactorSeries sketch=Signal::derive(move || fit.factors()) selected=drawing.selected/>
        {recording(analysis)}
        <Show when=move || has_graph.get() && matching.read().is_some()>{true_graph(analysis)}</Show>
    };
    columns((learned, assumptions(analysis)), aside)
}

pub fn forecast(analysis: Analysis) -> AnyView {
    let outcome = analysis.fit.outcome();
    columns(view! { <Forecasts outcome/> }, [recording(analysis), assumptions(analysis)])
}

/// Each method's graph, and then that of the edges which most of them have.
pub fn comparison(analysis: Analysis) -> AnyView {
    let majority = columns(
        [found_graph(analysis), edges(analysis)],
        [evidence(analysis), assumptions(analysis)],
    );
    (compared_methods(analysis, analysis.fit), majority).into_any()
}

fn equations(Analysis { fit, .. }: Analysis) -> AnyView {
    view! { <Equations outcome=fit.outcome() replays=fit.replays()/> }.into_any()
}

/// A `tab` that needs the whole model, once there is one.
fn of_model(analysis: Analysis, tab: fn(Analysis) -> AnyView) -> AnyView {
    let waiting = || view! { <p class="hint">"The model can be run once the fit is done."</p> };
    view! { <Show when=move || analysis.model.read().is_some() fallback=waiting>{tab(analysis)}</Show> }.into_any()
}

fn responses(Analysis { model, view, responses, .. }: Analysis) -> AnyView {
    view! {
        <StepResponses
            model
            causes=responses.causes
            responses=Signal::derive(move || responses.shown())
            busy=Signal::derive(move || responses.is_busy())
            paths=view.paths
            on_paths=move |it| view.set_paths(it)
            on_cause=Callback::new(move |it: Option<String>| view.pick(it.map(Pick::Variable)))
        />
    }
    .into_any()
}

fn what_if(analysis: Analysis) -> AnyView {
    let Analysis { view, what_if, .. } = analysis;
    view! {
        <Scenarios
            controls=what_if.controls
            scenario=what_if.scenario
            prediction=what_if.prediction()
            busy=what_if.busy()
            has_job=Signal::derive(move || analysis.has_job())
            on_change=move |it| view.set_scenario(Some(it))
            on_reset=move || view.set_scenario(None)
            on_replay=Callback::new(move |files| analysis.replay(files))
        />
    }
    .into_any()
}

fn check(analysis: Analysis) -> AnyView {
    let second = Signal::derive(move || analysis.second_check());
    view! { <ModelCheck model=analysis.model second on_files=Callback::new(move |files| analysis.check_on(files))/> }.into_any()
}

fn groups(analysis: Analysis) -> AnyView {
    let (outcome, study) = (analysis.fit.outcome(), Memo::new(move |_| analysis.study()));
    let is_split =
        Memo::new(move |_| outcome.read().as_ref().is_some_and(|it| it.groups.is_some()));
    view! {
        <Show when=move || analysis.has_job()>
            <GroupsForm study offered=Memo::new(move |_| analysis.groupings()) on_study=move |it| analysis.set_study(it)/>
        </Show>
        <Differences outcome/>
        <GroupGraphs outcome form=analysis.drawing.form/>
        <GroupStrengths outcome/>
        <Show when=move || is_split.get()>{tracks(analysis)}</Show>
    }
    .into_any()
}

fn changes(analysis: Analysis) -> AnyView {
    let (outcome, overview) = (analysis.fit.outcome(), analysis.fit.overview());
    let clock = Memo::new(move |last: Option<&Clock>| {
        overview
            .read()
            .as_ref()
            .map(|it| it.sketch.clock)
            .or(last.copied())
            .unwrap_or(Clock::Number)
    });
    let is_searched =
        Memo::new(move |_| outcome.read().as_ref().is_some_and(|it| it.changes.is_some()));
    view! {
        <Show when=move || analysis.has_job()>
            <ChangesForm study=Memo::new(move |_| analysis.study()) clock on_study=move |it| analysis.set_study(it)/>
        </Show>
        <RankedChanges outcome/>
        {recording(analysis)}
        <Show when=move || is_searched.get()>{tracks(analysis)}</Show>
    }
    .into_any()
}

fn tracks(Analysis { fit, view, .. }: Analysis) -> AnyView {
    view! { <Tracks outcome=fit.outcome() picked=view.picked on_pick=move |it| view.pick(it)/> }
        .into_any()
}

/// The comparison is run when it is first looked at, and again after any change of the job.
fn compare_tab(analysis: Analysis) -> AnyView {
    let (fit, status) = (analysis.comparison, analysis.comparison.status());
    Effect::new(move || {
        if status.get() == Status::Idle {
            analysis.compare();
        }
    });
    view! {
        <ComparisonStatus status on_cancel=move || fit.cancel() on_run=move || analysis.compare()/>
        {compared_methods(analysis, fit)}
    }
    .into_any()
}

fn compared_methods(analysis: Analysis, fit: Fit) -> AnyView {
    view! {
        <ComparedMethods
            outcome=fit.outcome()
            status=fit.status()
            form=analysis.drawing.form
            told=Memo::new(move |_| analysis.warnings())
            has_job=Signal::derive(move || analysis.has_job())
            on_open=move |method| {
                analysis.view.set_tab(Tab::Graph);
                analysis.set_method(method);
            }
        />
    }
    .into_any()
}
