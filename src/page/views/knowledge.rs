//! What the user knows of the graph already, as a table of causes against effects.

use causeway_core::{Knowledge, Pair};
use leptos::prelude::*;

use crate::state::App;

#[component]
pub fn KnownEdges() -> impl IntoView {
    let app = App::get();
    let knowledge = Memo::new(move |_| {
        app.asked(|question| Some(question.knowledge.clone())).unwrap_or_default()
    });
    // The names outlast a fit that is refused, so that the click which caused it can be undone.
    let names = Memo::new(move |last: Option<&Vec<String>>| {
        Some(app.fit.variables())
            .filter(|names| !names.is_empty())
            .or_else(|| last.cloned())
            .unwrap_or_default()
    });
    let is_open = RwSignal::new(false);
    let count = move || {
        let Knowledge { required, forbidden, inputs } = &*knowledge.read();
        Some(required.len() + forbidden.len() + inputs.len())
            .filter(|&count| count > 0)
            .map(|count| format!(" ({count})"))
    };
    let row = move |cause: String| {
        let cells =
            names.get().into_iter().map(|effect| cell(app, knowledge, Pair::new(&cause, effect)));
        view! { <tr><th scope="row">{cause.clone()}</th>{cells.collect_view()}</tr> }
    };
    let table = move || {
        view! {
            <p class="hint">"Select a cell to require its edge (✓), again to forbid it (✕), and again to leave it to the data."</p>
            <div class="scroll">
                <table class="matrix known" aria-label="Known edges">
                    <tr><td class="hint">"cause ↓ effect →"</td>{names.get().into_iter().map(|name| view! { <th scope="col">{name}</th> }).collect_view()}</tr>
                    {names.get().into_iter().map(row).collect_view()}
                    <tr><th scope="row">"Nothing drives it"</th>{names.get().into_iter().map(|name| input(app, knowledge, name)).collect_view()}</tr>
                </table>
            </div>
        }
    };
    view! {
        <details class="expert" on:toggle=move |_| is_open.update(|it| *it = !*it)>
            <summary>"What you already know" {count}</summary>
            {move || is_open.get().then(table)}
        </details>
    }
}

fn cell(app: App, knowledge: Memo<Knowledge>, edge: Pair) -> impl IntoView {
    let edge = StoredValue::new(edge);
    let stance = move || match (&*knowledge.read(), &*edge.read_value()) {
        (known, edge) if known.required.contains(edge) => ("required", "✓"),
        (known, edge) if !known.allows(edge) => ("forbidden", "✕"),
        _ => ("open", "·"),
    };
    let cycle = move |_| {
        app.amend(|question| {
            let (known, edge) = (&mut question.knowledge, edge.get_value());
            if known.required.remove(&edge) {
                known.forbidden.insert(edge);
            } else if !known.forbidden.remove(&edge) {
                known.required.insert(edge);
            }
        });
    };
    let label = move || {
        format!("{} → {}: {}", edge.read_value().cause, edge.read_value().effect, stance().0)
    };
    let is_input = move || knowledge.read().inputs.contains(&edge.read_value().effect);
    view! { <td><button class=move || stance().0 aria-label=label disabled=is_input on:click=cycle>{move || stance().1}</button></td> }
}

fn input(app: App, knowledge: Memo<Knowledge>, name: String) -> impl IntoView {
    let (label, name) = (format!("Nothing drives {name}"), StoredValue::new(name));
    let toggle = move |_| {
        app.amend(|question| {
            let (known, name) = (&mut question.knowledge, name.get_value());
            known.required.retain(|edge| edge.effect != name);
            if !known.inputs.remove(&name) {
                known.inputs.insert(name);
            }
        });
    };
    let is_input = move || knowledge.read().inputs.contains(&*name.read_value());
    view! { <td><input type="checkbox" aria-label=label prop:checked=is_input on:change=toggle/></td> }
}
