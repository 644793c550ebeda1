//! Which cards each kind of answer has, and what each card is given.

use causeway_analysis::questions::Kind;
use causeway_analysis::response::Check;
use causeway_core::{Answer, Clock, Pair};
use causeway_display::drawing::Places;
use causeway_display::view::{Pick, TOPICS, Tab};
use causeway_display::wording;
use causeway_engine::Outcome;
use leptos::prelude::*;

use super::assumptions::Assumptions;
use super::baseline::BaselineFactors;
use super::changes::{ChangesForm, RankedChanges};
use super::check::ModelCheck;
use super::comparison::{ComparedMethods, ComparisonStatus};
use super::edges::Edges;
use super::equations::Equations;
use super::evidence::Evidence;
use super::factors::{FactorSeries, LabelCheck, Loadings, Losses, Rulings, Scores, Unmixing};
use super::forecast::Forecasts;
use super::graphs::{FoundGraph, TrueGraph};
use super::groups::{Differences, GroupGraphs, GroupStrengths, GroupsForm};
use super::questions::question;
use super::recording::Recording;
use super::responses::StepResponses;
use super::summary::LawKinds;
use super::threshold::Threshold;
use super::tracks::Tracks;
use super::what_if::Scenarios;
use crate::state::{Analysis, Fit, Status};
use crate::views::controls::toggle;

/// A graph of the measured variables, and the tabs that go on from it.
pub fn causes(analysis: Analysis) -> AnyView {
    let view = analysis.view;
    let offered = Memo::new(move |_| {
        Tab::offered(
            analysis.method().description(),
            analysis.result().as_ref(),
            analysis.has_job(),
        )
    });
    let shown = Memo::new(move |_| {
        Some(view.tab.get()).filter(|it| offered.read().contains(it)).unwrap_or_default()
    });
    let button =
        move |tab: Tab| toggle(tab.title(), move || shown.get() == tab, move || view.set_tab(tab));
    let among = move |tabs: &[Tab]| {
        Vec::from_iter(tabs.iter().copied().filter(|it| offered.read().contains(it)))
    };
    let topic = move |(title, tabs): (&'static str, &'static [Tab])| {
        let first = *among(tabs).first()?;
        Some(toggle(title, move || tabs.contains(&shown.get()), move || view.set_tab(first)))
    };
    let sides = Memo::new(move |_| {
        TOPICS
            .iter()
            .find(|it| it.1.contains(&shown.get()))
            .map(|it| among(it.1))
            .unwrap_or_default()
    });
    let content = move |tab| match tab {
        Tab::Graph => [
            columns(found_graph(analysis), evidence(analysis)),
            edges(analysis),
            columns(
                (view! { <LawKinds outcome=analysis.fit.outcome()/> }, recording(analysis)),
                [true_graph(analysis), assumptions(analysis)],
            ),
        ]
        .into_any(),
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
    };
    view! {
        <nav class="tabs" aria-label="Result">{move || TOPICS.map(topic)}</nav>
        <nav class="switch sides" aria-label="Sides of this question">{move || sides.get().into_iter().map(button).collect_view()}</nav>
        {move || content(shown.get())}
    }
    .into_any()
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

fn columns(main: impl IntoView + 'static, aside: impl IntoView + 'static) -> AnyView {
    view! { <div class="findings"><div class="stack">{main}</div><div class="stack">{aside}</div></div> }.into_any()
}

fn found_graph(analysis: Analysis) -> AnyView {
    let Analysis { fit, view, drawing, .. } = analysis;
    let outcome = fit.outcome();
    let has_slider = Memo::new(move |_| {
        fit.is_done() && analysis.method().description().answer != Answer::Factors
    });
    view! {
        <FoundGraph
            graph=drawing.graph
            diagram=drawing.diagram
            picked=Signal::derive(move || drawing.selected.get().map(|it| Pick::Edge(Pair::new(it.cause, it.effect))).or_else(|| view.picked.get()))
            is_pinned=Signal::derive(move || !drawing.pinned().read().is_empty())
            on_form=move |it| view.set_form(it)
            on_resize=move |it| drawing.set_width(it)
            on_tidy=move || drawing.tidy()
            on_pick=Callback::new(move |it| view.pick(it))
            on_move=on_move(analysis)
        >
            <Show when=move || has_slider.get()>
                <Threshold outcome threshold=view.threshold on_change=move |it| view.set_threshold(it)/>
            </Show>
        </FoundGraph>
    }
    .into_any()
}

fn true_graph(analysis: Analysis) -> AnyView {
    let Analysis { fit, drawing, .. } = analysis;
    view! {
        <Show when=move || drawing.graph.read().truth.is_some()>
            <TrueGraph graph=drawing.graph form=drawing.form layout=drawing.layout outcome=fit.outcome() on_move=on_move(analysis)/>
        </Show>
    }
    .into_any()
}

fn on_move(Analysis { drawing, .. }: Analysis) -> Callback<Option<Places>> {
    Callback::new(move |places| match places {
        Some(places) => drawing.drag(places),
        None => drawing.settle(),
    })
}

fn edges(Analysis { fit, view, drawing, .. }: Analysis) -> AnyView {
    let outcome = fit.outcome();
    let footnotes = Signal::derive(move || {
        let with_check = |it: &Outcome| {
            wording::footnotes(it)
                .into_iter()
                .chain(it.check.as_ref().map(Check::summary))
                .collect()
        };
        outcome.read().as_ref().map(with_check).unwrap_or_default()
    });
    view! { <Edges graph=drawing.graph selected=drawing.selected footnotes on_pick=move |it| view.pick(Some(Pick::Edge(it)))/> }.into_any()
}

fn evidence(Analysis { fit, view, drawing, responses, .. }: Analysis) -> AnyView {
    let responses = Signal::derive(move || responses.shown().unwrap_or_default());
    let on_pick = move |it| view.pick(Some(Pick::Edge(it)));
    view! { <Evidence graph=drawing.graph selected=drawing.selected picked=view.picked outcome=fit.outcome() responses on_pick/> }.into_any()
}

fn recording(Analysis { fit, drawing, .. }: Analysis) -> AnyView {
    let changes =
        Memo::new(move |_| Some(fit.outcome().read().as_ref()?.changes.as_ref()?.changes.clone()));
    view! { <Recording overview=fit.overview() selected=drawing.selected changes/> }.into_any()
}

fn assumptions(analysis: Analysis) -> AnyView {
    view! { <Assumptions description=Memo::new(move |_| analysis.method().description())/> }
        .into_any()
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
