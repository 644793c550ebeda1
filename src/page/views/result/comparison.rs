//! Several methods on the same data, side by side.

use causeway_core::Warning;
use causeway_display::comparison::{self, Member};
use causeway_display::drawing::{Diagram, Form, Picture, Places};
use causeway_engine::{Method, Outcome};
use leptos::prelude::*;

use crate::state::Status;
use crate::views::network::{Network, legend};
use crate::views::widgets::{card, text_table, warnings};

const ADVICE: &str = "Trust most what methods with different assumptions agree on. On smooth, finely sampled data the \
                      lagged methods draw many indirect edges; on coarse, noisy data CaDyT misses some.";

#[component]
pub fn ComparedMethods(
    outcome: Signal<Option<Outcome>>,
    status: Signal<Status>,
    /// How the result beside them is drawn.
    form: Memo<Form>,
    /// The warnings that are on the screen already.
    told: Memo<Vec<Warning>>,
    /// Whether there are data, without which no method can be opened.
    has_job: Signal<bool>,
    #[prop(into)] on_open: Callback<Method>,
) -> impl IntoView {
    let is_busy = Memo::new(move |_| matches!(*status.read(), Status::Idle | Status::Running));
    let (width, pinned) = (RwSignal::new(0.0), RwSignal::new(Places::new()));
    let form = Memo::new(move |_| form.get().without_lags());
    let layout = Memo::new(move |_| {
        outcome
            .read()
            .as_ref()
            .map(|it| comparison::layout(it, form.get(), width.get()))
            .unwrap_or_default()
    });
    let on_move = Callback::new(move |places: Option<Places>| {
        places.into_iter().for_each(|it| pinned.set(it))
    });

    let result = move |method: Method, mut result: Outcome| {
        let picture = Picture::plain(&result.graph.variables, &result.findings, form.get());
        let diagram =
            Memo::new(move |_| Diagram::new(picture.clone(), &layout.get().with(&pinned.read())));
        let score = result.metrics.map(
            |it| view! { <p class="hint">{format!("F1 against the true graph: {:.2}", it.f1)}</p> },
        );
        result.warnings.retain(|it| !told.read().contains(it));
        let open = format!("Open {} in full", method.description().title);
        view! {
            <Network diagram on_resize=move |it| width.set(it) on_move label="This method’s graph. The table below says the same in words."/>
            {legend(diagram, "")}
            {score}
            {warnings(result.warnings)}
            <div hidden=move || !has_job.get()><button class="quiet" on:click=move |_| on_open.run(method.clone())>{open}</button></div>
        }
        .into_any()
    };
    let member = move |Member { method, answer }| {
        let title = method.description().title;
        let body = match answer {
            Some(Ok(outcome)) => result(method, outcome),
            Some(Err(reason)) => view! { <p>"No graph: " {reason}</p> }.into_any(),
            None if is_busy.get() => {
                view! { <progress aria-label=format!("{title} is running")/> }.into_any()
            }
            None => view! { <p>"It was cancelled before it answered."</p> }.into_any(),
        };
        card("compared", title, "", body)
    };
    let members =
        move || outcome.read().iter().flat_map(comparison::members).map(member).collect_view();
    let agreement = move || {
        let outcome = outcome.read();
        let has_answer = |it: &&Outcome| it.comparison().is_some_and(|it| !it.results.is_empty());
        match outcome.as_ref().filter(has_answer).map(comparison::agreement) {
            Some(Some(table)) => text_table("Agreement", usize::MAX, table),
            Some(None) => {
                view! { <p>"No edge between different variables has been found."</p> }.into_any()
            }
            None => view! { <p>"No method has given a graph."</p> }.into_any(),
        }
    };
    view! {
        <div class="comparison" data-busy=move || is_busy.get().to_string()>{members}</div>
        {card("agreement", "Where they agree", "At any lag", view! { {agreement} <p class="hint">{ADVICE}</p> }.into_any())}
    }
}

/// The way to stop a comparison that runs beside the result, and to start it again.
#[component]
pub fn ComparisonStatus(
    status: Signal<Status>,
    #[prop(into)] on_cancel: Callback<()>,
    #[prop(into)] on_run: Callback<()>,
) -> impl IntoView {
    let button = |label: &'static str, action: Callback<()>| {
        view! { <div><button on:click=move |_| action.run(())>{label}</button></div> }.into_any()
    };
    move || match status.get() {
        Status::Idle | Status::Done(_) => None,
        Status::Running => Some(button("Stop comparing", on_cancel)),
        Status::Cancelled => Some(button("Compare again", on_run)),
        Status::Failed(message) => Some(
            view! { <div class="alert" role="alert">"No comparison: " {message}</div> }.into_any(),
        ),
    }
}
