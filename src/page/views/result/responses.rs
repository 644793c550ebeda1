//! What holding each cause one unit higher does: a row for each cause, and a column for each effect.

use causeway_analysis::response::{Check, StepResponse};
use causeway_bridge::Failure;
use causeway_display::responses::{self, Paths};
use causeway_display::time::TimeUnit;
use causeway_engine::Outcome;
use causeway_formats::export;
use leptos::prelude::*;
use strum::VariantArray;

use crate::browser;
use crate::views::controls::{select, toggle};
use crate::views::widgets::{name_view, plot, warnings};

#[component]
pub fn StepResponses(
    model: Memo<Option<Outcome>>,
    /// Those that are shown.
    causes: Memo<Vec<String>>,
    responses: Signal<Result<Vec<StepResponse>, Failure>>,
    busy: Signal<bool>,
    paths: Memo<Paths>,
    #[prop(into)] on_paths: Callback<Paths>,
    /// The one cause to show, or none for all.
    on_cause: Callback<Option<String>>,
) -> impl IntoView {
    let switch =
        move |&it: &Paths| toggle(it.title(), move || paths.get() == it, move || on_paths.run(it));
    let chooser = move |model: &Outcome| {
        let all = responses::fits_a_grid(model).then(|| (None, "All causes".to_owned()));
        let each = responses::causes(model).into_iter().map(|name| (Some(name.clone()), name));
        let get =
            move || Some(if let [only] = &causes.read()[..] { Some(only.clone()) } else { None });
        select("Cause".to_owned(), all.into_iter().chain(each), get, move |it| on_cause.run(it))
    };
    let content = move || match (&*model.read(), responses.get()) {
        (_, Err(failure)) => {
            view! { <div class="alert" role="alert">"No responses: " {failure.to_string()}</div> }
                .into_any()
        }
        (Some(model), Ok(all)) if !causes.read().is_empty() => {
            grid(model, &causes.read(), &all, paths.get())
        }
        _ => view! { <p>"No variable drives another, so nothing responds."</p> }.into_any(),
    };
    let save = move |_| {
        browser::download_text(
            "causeway-responses.csv",
            &export::responses_csv(&responses.get().unwrap_or_default()),
        )
    };
    view! {
        {move || warnings(model.read().iter().flat_map(|it| &it.check).flat_map(Check::warnings).collect())}
        <section class="card responses" data-busy=move || busy.get().to_string()>
            <h2>"When a cause is held one unit higher" <span class="switch">{Paths::VARIANTS.iter().map(switch).collect_view()}</span></h2>
            <div class="tools hint">
                {move || model.read().as_ref().map(chooser)}
                <span>{move || paths.get().meaning()} " Bands are of 90%."</span>
            </div>
            {content}
            <progress aria-label="Computing the responses" hidden=move || !busy.get()/>
            <div><button disabled=busy on:click=save>"Save these responses as CSV"</button></div>
        </section>
    }
}

/// The responses to one cause need no grid, and wrap.
fn grid(model: &Outcome, causes: &[String], all: &[StepResponse], paths: Paths) -> AnyView {
    let draw = |it: &StepResponse| responses::plot(it, paths, TimeUnit::of(model)).map(plot);
    if causes.len() == 1 {
        return view! { <div class="plots">{all.iter().map(draw).collect_view()}</div> }.into_any();
    }
    let effects = responses::effects(model, all, paths);
    let row = |cause: &String| {
        let response =
            |effect: &String| all.iter().find(|it| (&it.cause, &it.effect) == (cause, effect));
        let cells =
            effects.iter().map(|effect| view! { <td>{response(effect).and_then(draw)}</td> });
        view! { <tr><th scope="row">{name_view(cause)}</th>{cells.collect_view()}</tr> }
    };
    let head = |effect: &String| view! { <th scope="col">{name_view(effect)}</th> };
    view! {
        <div class="scroll" tabindex="0" role="group" aria-label="Step responses">
            <table class="folding" aria-label="Step responses">
                <thead><tr><th scope="col">"cause ↓ effect →"</th>{effects.iter().map(head).collect_view()}</tr></thead>
                <tbody>{causes.iter().map(row).collect_view()}</tbody>
            </table>
        </div>
    }
    .into_any()
}
