//! What every result has: its heading, settings, status and warnings.

use causeway_analysis::studies::Study;
use causeway_core::{Answer, Warning};
use causeway_display::gallery::Simulated;
use causeway_display::{groups, remedy};
use leptos::prelude::*;

use super::layouts;
use super::menus::{LinkMenu, SaveMenu};
use super::status::StatusLine;
use super::summary::Summary;
use crate::state::Analysis;
use crate::views::later::later;
use crate::views::settings::SettingsBar;
use crate::views::widgets::{heading, warnings_with};

#[component]
pub fn ResultScreen(
    analysis: Analysis,
    #[prop(into)] on_columns: Callback<()>,
    #[prop(into)] on_factors: Callback<()>,
) -> impl IntoView {
    let Analysis { fit, drawing, .. } = analysis;
    let (overview, outcome) = (fit.overview(), fit.outcome());
    let method = Memo::new(move |_| analysis.method());
    let answer = Memo::new(move |_| method.read().description().answer);
    let has_job = Memo::new(move |_| analysis.has_job());
    let simulated = Memo::new(move |_| analysis.simulated());
    let knowledge = Memo::new(move |_| analysis.knowledge());
    let is_done = Memo::new(move |_| fit.is_done());
    let all_warnings = Memo::new(move |_| analysis.warnings());
    let columns = Signal::derive(move || match &*overview.read() {
        Some(overview) => overview.sketch.names(),
        None => drawing.graph.read().names(),
    });
    let story = move || match simulated.get().and_then(Simulated::entry) {
        Some(entry) => entry.story,
        None if has_job.get() => "Your recording, analysed on this device.",
        None if is_done.get() => "A result without its data.",
        None => "",
    };
    let story = move || {
        let steps = outcome.read().as_ref().map(|it| it.preparation.clone()).unwrap_or_default();
        steps.iter().fold(story().to_owned(), |story, step| story + " " + &step.sentence())
    };
    let remedy = move |warning: &Warning| {
        let next = remedy::method(warning, &method.read()).filter(|_| has_job.get())?;
        Some(view! { <button class="quiet" on:click=move |_| analysis.set_method(next.clone())>{remedy::LABEL}</button> }.into_any())
    };
    let menus = view! {
        <Show when=move || analysis.origin().read().has_files()>
            <button on:click=move |_| on_columns.run(())>"Choose its columns"</button>
        </Show>
        <Show when=move || fit.factors_recording().is_some()>
            <button title="Open the factors as a recording, for gains, delays, changes and other questions" on:click=move |_| on_factors.run(())>"Find the factors’ laws"</button>
        </Show>
        <LinkMenu
            offered=Signal::derive(move || analysis.links())
            is_done
            copy=move |sharing| analysis.copy_link(sharing)
        />
        <SaveMenu
            offered=Signal::derive(move || analysis.downloads())
            is_done
            has_job
            is_overruled=Signal::derive(move || analysis.view.threshold.read().is_some())
            on_save=move |download| analysis.save(download)
        />
    };
    // It outlasts a study that is refused, so that there is always a way back.
    let asked = move || {
        let asked = groups::asked(&analysis.study())?;
        Some(view! {
            <p class="advice">
                <span>"The recording is " {asked} "."</span>
                <button on:click=move |_| analysis.set_study(Study::Graph)>"Back to one graph"</button>
            </p>
        })
    };
    let layout = Memo::new(move |_| {
        // A study that is refused keeps its form, to be corrected.
        let is_asked = !analysis.study().is_graph();
        (overview.read().is_some() || outcome.read().is_some() || is_asked).then(|| answer.get())
    });
    view! {
        {heading(move || analysis.title(), story, menus)}
        <Show when=move || has_job.get()>
            <SettingsBar
                method
                simulated
                knowledge
                columns
                on_method=move |it| analysis.set_method(it)
                on_simulated=move |it| analysis.set_simulated(it)
                on_knowledge=move |it| analysis.set_knowledge(it)
            />
        </Show>
        {asked}
        <StatusLine
            answer
            has_job
            status=fit.status()
            progress=fit.progress()
            outcome
            live=fit.live()
            command=fit.command()
            on_command=move |it| fit.give(it)
            on_cancel=move || fit.cancel()
            on_run=move || analysis.run()
        />
        <Summary outcome/>
        {move || warnings_with(all_warnings.get(), remedy)}
        {move || layout.get().map(|answer| match answer {
            Answer::Laws | Answer::Dynamics | Answer::Lagged => untrack(|| layouts::causes(analysis)),
            Answer::Factors | Answer::Baseline => later(move |views| (views.factors)(analysis)),
            Answer::Comparison => later(move |views| (views.comparison)(analysis)),
            // A forecast; `Answer` is not exhaustive.
            _ => later(move |views| (views.forecast)(analysis)),
        })}
    }
}
