//! The papers' tables, measured live beside their printed figures.

use causeway_display::benchmark::{Benchmark, Link};
use causeway_display::benchmark::{FIRST_SEED, Sweep};
use causeway_display::table::Table;
use causeway_formats::export;
use leptos::prelude::*;
use leptos::task::spawn_local;

use super::controls::{WHOLE, choice, number};
use super::widgets::{card, heading, text_table};
use crate::browser;
use crate::state::Status;

#[component]
pub fn BenchmarkTable<Copied: Future<Output = bool> + 'static>(
    chosen: Signal<Benchmark>,
    sweep: Signal<Sweep>,
    status: Signal<Status>,
    progress: Signal<f64>,
    #[prop(into)] on_open: Callback<Link>,
    #[prop(into)] on_cancel: Callback<()>,
    /// Puts a link on the clipboard, and says whether that worked.
    copy: impl Fn() -> Copied + Copy + Send + 'static,
) -> impl IntoView {
    let choose = move |benchmark| on_open.run(Link { benchmark, runs: false });
    let running = move || Link { benchmark: chosen.get(), runs: true };
    let copied = RwSignal::new(None);
    let copy = move |_| {
        let link = running();
        spawn_local(async move {
            copied.try_set(copy().await.then_some(link));
        });
    };
    let table = move || {
        let sweep = sweep.read();
        Table::new(sweep.header(), (0..sweep.rows.len()).map(|row| sweep.cells(row)))
    };
    let has_figures = Memo::new(move |_| sweep.read().has_figures());
    let save = move |_| {
        let (Table { header, rows }, name) = (table(), chosen.get().table);
        browser::download_text(&format!("causeway-{name}.csv"), &export::table_csv(&header, &rows));
    };
    let actions = view! {
        <button on:click=copy>{move || if copied.get() == Some(running()) { "Link copied" } else { "Copy link" }}</button>
        <button disabled=move || !has_figures.get() on:click=save>"Save as CSV"</button>
        <button class="primary" on:click=move |_| on_open.run(running())>"Run"</button>
    };
    let figures = move || text_table("Results", 2, table());
    let results = view! {
        <p>{move || chosen.get().table.about()}</p>
        {figures}
        <p class="hint">
            "Means ± standard deviations over seeds from " {FIRST_SEED} ", as " <code>{move || chosen.get().command()}</code> " prints them. Lower nSHD is better, "
            "and so is a higher value of every other score. A blind F1 is not told how many causes each factor has. "
            "The papers’ simulators are rebuilt from their descriptions, so their figures are not of the same draws."
        </p>
    };
    view! {
        {heading("Benchmarks", "The papers’ comparisons, run again on this device.", actions)}
        <section class="settings" aria-label="Settings">
            {choice("Table", causeway_display::benchmark::Table::title, move || chosen.get().table, move |it| choose(Benchmark::new(it)))}
            {number("Seeds", WHOLE, move || chosen.get().seeds(), move |it| choose(chosen.get().with_seeds(it)))}
        </section>
        <div id="status" data-state=move || status.read().name()>{move || status_line(status.get(), has_figures, progress, on_cancel)}</div>
        {card("benchmarks", "Results", "", results.into_any())}
    }
}

fn status_line(
    status: Status,
    has_figures: Memo<bool>,
    progress: Signal<f64>,
    on_cancel: Callback<()>,
) -> AnyView {
    let said = |text: &'static str| view! { <p role="status">{text}</p> }.into_any();
    match status {
        Status::Idle if has_figures.get() => said("These figures are of the last run."),
        Status::Idle => view! { <p class="hint">"Nothing is measured yet. A table of hidden factors takes several minutes."</p> }.into_any(),
        Status::Running => view! {
            {said("Measuring…")}
            <progress aria-label="Progress" value=progress/>
            <button on:click=move |_| on_cancel.run(())>"Cancel"</button>
        }
        .into_any(),
        Status::Done(_) => said("Measured in this browser."),
        Status::Cancelled => said("Cancelled. Each row says how many seeds it has."),
        Status::Failed(message) => view! { <div class="alert" role="alert">"The table was not finished: " {message}</div> }.into_any(),
    }
}
