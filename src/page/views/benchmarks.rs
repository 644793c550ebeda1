//! The papers' tables, measured live beside their printed figures.

use causeway_benchmarks::{FIRST_SEED, Sweep, Table};
use leptos::prelude::*;
use leptos::task::spawn_local;

use super::controls::{choice, number};
use super::parts::{card, text_table};
use crate::browser;
use crate::state::{App, Status};

#[component]
pub fn BenchmarksPage() -> impl IntoView {
    let app = App::get();
    let benchmarks = app.benchmarks;
    let table = Memo::new(move |_| benchmarks.sweep.read().table);
    let copied = RwSignal::new(None);
    let copy = move |_| {
        let fragment = benchmarks.fragment(true);
        spawn_local(async move {
            _ = copied.try_set(browser::copy_link(&fragment).await.then_some(fragment))
        });
    };
    let is_copied = move || {
        table.track();
        benchmarks.seeds.track();
        copied.get() == Some(benchmarks.fragment(true))
    };
    let status = move || {
        match benchmarks.status.get() {
        Some(Status::Running) => view! {
            <p role="status">"Measuring…"</p>
            <progress aria-label="Progress" value=move || benchmarks.progress.get()/>
            <button on:click=move |_| benchmarks.cancel()>"Cancel"</button>
        }
        .into_any(),
        Some(Status::Failed(message)) => view! { <div class="alert" role="alert">"The table was not finished: " {message}</div> }.into_any(),
        Some(Status::Cancelled) => view! { <p role="status">"Cancelled. Each row says how many seeds it has."</p> }.into_any(),
        Some(Status::Done(_)) => view! { <p role="status">"Measured in this browser."</p> }.into_any(),
        None => view! { <p class="hint">"Nothing is measured yet. A table of hidden factors takes several minutes."</p> }.into_any(),
    }
    };
    let command =
        move || format!("causeway bench {} --seeds {}", table.get(), benchmarks.seeds.get());
    let figures = view! {
        <p>{move || table.get().about()}</p>
        {move || figures(&benchmarks.sweep.read())}
        <p class="hint">
            "Means ± standard deviations over seeds from " {FIRST_SEED} ", as " <code>{command}</code> " prints them. Lower nSHD is better, "
            "and so is a higher value of every other score. A blind F1 is not told how many causes each factor has. "
            "The papers’ simulators are rebuilt from their descriptions, so their figures are not of the same draws."
        </p>
    };
    view! {
        <header class="heading">
            <div>
                <h1>"Benchmarks"</h1>
                <p>"The papers’ comparisons, run again on this device."</p>
            </div>
            <div class="actions">
                <button on:click=copy>{move || if is_copied() { "Link copied" } else { "Copy link" }}</button>
                <button class="primary" on:click=move |_| app.run_table()>"Run"</button>
            </div>
        </header>
        <section class="settings" aria-label="Settings">
            {choice("Table", Table::title, move || table.get(), move |it| app.choose_table(it, it.seeds()))}
            {number("Seeds", move || Some(benchmarks.seeds.get()), move |it| app.choose_table(table.get(), it.unwrap_or(1)))}
        </section>
        <div id="status" data-state=move || benchmarks.status.get().map_or("idle", <&str>::from)>{status}</div>
        {card("benchmarks", "Results", "", figures.into_any())}
    }
}

fn figures(sweep: &Sweep) -> AnyView {
    let rows = (0..sweep.rows.len()).map(|row| sweep.cells(row)).collect();
    text_table("Results", 2, sweep.header(), rows)
}
