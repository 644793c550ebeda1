//! How far the fit is. Its `data-` attributes are what tests and benchmarks read.

use causeway_bridge::Command;
use causeway_core::Answer;
use causeway_core::digits::count;
use causeway_display::wording;
use causeway_engine::Live;
use causeway_engine::Outcome;
use causeway_factors::Stage;
use leptos::prelude::*;

use crate::state::{Progress, Status};

#[component]
pub fn StatusLine(
    answer: Memo<Answer>,
    has_job: Memo<bool>,
    status: Signal<Status>,
    progress: Signal<Progress>,
    outcome: Signal<Option<Outcome>>,
    live: Signal<Option<Box<Live>>>,
    command: Signal<Command>,
    #[prop(into)] on_command: Callback<Command>,
    #[prop(into)] on_cancel: Callback<()>,
    #[prop(into)] on_run: Callback<()>,
) -> impl IntoView {
    let cost = move || if let Status::Done(cost) = status.get() { cost } else { None };
    let seconds = move || cost().and(outcome.read().as_ref().map(|it| it.seconds));
    let again = move || view! { <button on:click=move |_| on_run.run(())>"Run again"</button> };
    let time_left = move || {
        progress.get().seconds_left.map(|it| format!("about {} left", wording::duration(it.ceil())))
    };
    let tally = move |verb: &'static str| match &*outcome.read() {
        Some(outcome) if answer.get().has_graph() => {
            let (edges, loops) = wording::tally(&outcome.findings);
            let whose = (answer.get() == Answer::Comparison).then_some("Most methods agree on ");
            view! { {whose} <b>{edges}</b> {loops.map(|it| format!(" and {it}"))} {verb} }
                .into_any()
        }
        _ => view! { <b>"Trained"</b> }.into_any(),
    };
    let activity = move || match (live.read().as_ref().map(|it| it.progress.stage), answer.get()) {
        _ if command.get() == Command::Pause => "Paused",
        (Some(Stage::WarmStart), _) => "Finding a good start…",
        (Some(Stage::Checking), _) => "Checking against the history alone…",
        (None, answer) if answer.has_factors() => "Preparing…",
        (None, answer) if answer.is_of_columns() => "Finding causes…",
        _ => "Training…",
    };
    let content = move |status| {
        match status {
        Status::Idle | Status::Running => view! {
            <p role="status">{activity}</p>
            <progress aria-label="Progress" value=move || progress.get().share/>
            <span class="hint">{time_left}</span>
            <Show when=move || answer.get().has_factors()><TrainingButtons command on_command/></Show>
            <button on:click=move |_| on_cancel.run(())>"Cancel"</button>
        }
        .into_any(),
        Status::Done(None) => view! { <p role="status">{tally("")} ", as saved"</p> {has_job.get().then(again)} }.into_any(),
        Status::Done(Some(cost)) => view! {
            <p role="status">{tally(" found")} " in " {seconds().map(wording::duration)} ", by " {count(cost.workers, "worker")}</p>
        }
        .into_any(),
        Status::Cancelled => view! {
            <p role="status">"Cancelled." {matches!(answer.get(), Answer::Laws | Answer::Dynamics).then_some(" The causes of the dashed variables are not known.")}</p>
            {again()}
        }
        .into_any(),
        Status::Failed(message) => view! { <div class="alert" role="alert"><p>"No result: " {message}</p> {again()}</div> }.into_any(),
    }
    };
    view! {
        <div
            id="status"
            data-state=move || status.read().name()
            data-seconds=seconds
            data-workers=move || cost().map(|cost| cost.workers)
            data-worker-bytes=move || cost().map(|cost| cost.worker_bytes)
        >
            {move || content(status.get())}
        </div>
    }
}

#[component]
fn TrainingButtons(command: Signal<Command>, on_command: Callback<Command>) -> impl IntoView {
    let is_paused = move || command.get() == Command::Pause;
    let is_stopped = move || command.get() == Command::Stop;
    view! {
        <button disabled=is_stopped on:click=move |_| on_command.run(if is_paused() { Command::Run } else { Command::Pause })>
            {move || if is_paused() { "Resume" } else { "Pause" }}
        </button>
        <button disabled=is_stopped on:click=move |_| on_command.run(Command::Stop)>"Stop and keep"</button>
    }
}
