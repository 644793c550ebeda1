//! Asks what will happen after the recording, under a plan that is drawn or dropped.

use causeway_analysis::questions::{Question, Schedule};
use causeway_analysis::response::Profile;
use causeway_core::digits::rounded;
use causeway_display::asking::{about, first_plan, lasting, planned};
use causeway_display::sketch::{Sketch, Trace};
use causeway_display::time::TimeUnit;
use leptos::prelude::*;
use web_sys::{DragEvent, File};

use super::pointing::{chosen, ticks};
use crate::browser;
use crate::views::controls::{file_button, labelled_select, number};
use crate::views::result::profile::ProfileEditor;
use crate::views::widgets::{card, name_view};

/// `on_files` is given the variables to forecast, and the files of their plan.
pub fn form(
    sketch: Sketch,
    usual: Option<String>,
    asked: Memo<Option<Question>>,
    on_ask: Callback<Question>,
    on_files: Callback<(Vec<String>, Vec<File>)>,
) -> AnyView {
    let (names, step, unit) =
        (sketch.names(), sketch.step, TimeUnit::suiting(sketch.step, sketch.timing()));
    let sketch = StoredValue::new(sketch);
    let given =
        Memo::new(
            move |_| if let Some(Question::Plan(plan)) = asked.get() { Some(plan) } else { None },
        );
    let (variable, _) = chosen(&names, usual, move || given.get()?.variables.first().cloned());
    let plan = Memo::new(move |_| {
        given.get().unwrap_or_else(|| first_plan(&sketch.read_value(), variable.get()))
    });
    let ask = move |plan: Schedule| on_ask.run(Question::Plan(plan));
    let extent =
        move |name: &str| sketch.read_value().trace(name).unwrap_or(&Trace::default()).extent();
    let known = Memo::new(move |_| Vec::from_iter(plan.get().known.into_keys()));
    let on_tick = Callback::new(move |(name, is_in): (String, bool)| {
        ask(planned(plan.get(), &name, is_in.then(|| Profile::level(extent(&name).first))));
    });
    let editor = move |name: String| {
        let (label, extent, name) = (name_view(&name), extent(&name), StoredValue::new(name));
        let profile = move || {
            plan.read()
                .known
                .get(&*name.read_value())
                .cloned()
                .unwrap_or(Profile::level(extent.first))
        };
        view! {
            <li>
                <b>{label}</b>
                <ProfileEditor name=name.get_value() extent step unit until=Signal::derive(move || plan.read().until) profile=Signal::derive(profile) on_change=move |it| ask(planned(plan.get(), &name.read_value(), Some(it)))/>
            </li>
        }
    };
    let open = move |files| on_files.run((vec![variable.get()], files));
    let dropped = move |event: DragEvent| {
        event.prevent_default();
        open(browser::files(event.data_transfer().and_then(|data| data.files())));
    };
    let body = view! {
        <div class="settings">
            {labelled_select("Variable", names.iter().map(|it| (it.clone(), it.clone())), move || Some(variable.get()), move |it| ask(about(plan.get(), it)))}
            {number(format!("How many {} ahead", unit.plural()), "type a number", move || rounded(plan.read().until / unit.length, 4), move |it: f64| ask(lasting(plan.get(), it * unit.length)))}
            <button class="primary" hidden=move || given.read().is_some() on:click=move |_| ask(plan.get())>"Show the outlook"</button>
        </div>
        <div class="takes-drop" on:drop=dropped>
            {file_button("Open a plan", open)}
            <span class="hint">"Or drop it here: a table of the time ahead, with a column for each variable that is known."</span>
        </div>
        {ticks("Or draw what is known ahead", names.clone(), variable, known.into(), on_tick)}
        <ul class="interventions">{move || known.get().into_iter().map(editor).collect_view()}</ul>
    };
    card("asks", "What will happen?", "", body.into_any())
}
