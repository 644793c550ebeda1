//! How far the fit is. Its `data-` attributes are what tests and benchmarks read.

use causeway_core::Edge;
use causeway_icren::Stage;
use causeway_page::workers::Order;
use causeway_schema::Family;
use leptos::prelude::*;

use crate::state::{App, Status};
use crate::wording;

#[component]
pub fn StatusLine() -> impl IntoView {
    let app = App::get();
    let fit = app.fit;
    let cost = move || if let Status::Done(cost) = fit.status.get() { cost } else { None };
    let seconds = move || cost().and(fit.outcome.read().as_ref().map(|outcome| outcome.seconds));
    let state = move || <&str>::from(fit.status.get());
    let again = move || view! { <button on:click=move |_| app.run()>"Run again"</button> };
    let time_left = move || {
        fit.seconds_left.get().map(|it| format!("about {} left", wording::duration(it.ceil())))
    };
    let tally = move || {
        let (loops, others): (Vec<_>, Vec<_>) = fit
            .with_graph(|it| it.edges.clone())
            .unwrap_or_default()
            .into_iter()
            .partition(Edge::is_loop);
        let found = if app.family() == Family::Networks {
            "Trained".to_owned()
        } else {
            wording::count(others.len(), "edge")
        };
        view! { <b>{found}</b> {(!loops.is_empty()).then(|| format!(" and {}", wording::count(loops.len(), "self-edge")))} }
    };
    let activity =
        move || match (fit.order.get(), fit.live.read().as_ref().map(|it| it.progress.stage)) {
            (Order::Pause, _) => "Paused",
            (_, Some(Stage::WarmStart)) => "Finding a good start…",
            (_, Some(Stage::Training)) => "Training…",
            (_, Some(Stage::Checking)) => "Checking against the history alone…",
            (_, None) if app.family() == Family::Factors => "Preparing…",
            (_, None) if app.family() == Family::Networks => "Training…",
            (_, None) => "Finding causes…",
        };
    let content = move || {
        match fit.status.get() {
        Status::Running => view! {
            <p role="status">{activity}</p>
            <progress aria-label="Progress" value=move || fit.progress.get()/>
            <span class="hint">{time_left}</span>
            <Show when=move || app.family() == Family::Factors><Steering/></Show>
            <button on:click=move |_| fit.cancel()>"Cancel"</button>
        }
        .into_any(),
        Status::Done(None) => view! {
            <p role="status">{tally()} ", as saved"</p>
            {app.question.read().is_some().then(again)}
        }
        .into_any(),
        Status::Done(Some(cost)) => view! {
            <p role="status">
                {tally()} {(app.family() != Family::Networks).then_some(" found")} " in "
                {seconds().map(wording::duration)} ", by " {wording::count(cost.workers, "worker")}
            </p>
        }
        .into_any(),
        Status::Cancelled => view! {
            <p role="status">"Cancelled." {(app.family() == Family::Dynamics).then_some(" The causes of the dashed variables are not known.")}</p>
            {again()}
        }
        .into_any(),
        Status::Failed(message) => view! {
            <div class="alert" role="alert"><p>"No result: " {message}</p> {again()}</div>
        }
        .into_any(),
    }
    };
    view! {
        <div
            id="status"
            data-state=state
            data-seconds=seconds
            data-workers=move || cost().map(|cost| cost.workers)
            data-worker-bytes=move || cost().map(|cost| cost.worker_bytes)
        >
            {content}
        </div>
    }
}

#[component]
fn Steering() -> impl IntoView {
    let fit = App::get().fit;
    let (is_paused, is_stopped) =
        (move || fit.order.get() == Order::Pause, move || fit.order.get() == Order::Stop);
    view! {
        <button disabled=is_stopped on:click=move |_| fit.steer(if is_paused() { Order::Run } else { Order::Pause })>
            {move || if is_paused() { "Resume" } else { "Pause" }}
        </button>
        <button disabled=is_stopped on:click=move |_| fit.steer(Order::Stop)>"Stop and keep"</button>
    }
}
