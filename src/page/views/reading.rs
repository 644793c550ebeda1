//! How the files are read, beyond each column's role.

use causeway_bridge::Obstacle;
use causeway_display::marks;
use causeway_display::reading::list;
use causeway_formats::{Axis, Reading};
use leptos::prelude::*;

use super::controls::{input, labelled_select};
use crate::browser;

#[component]
pub fn ReadingBar(
    /// How many are open.
    files: Memo<usize>,
    sheets: Memo<Vec<String>>,
    axes: Memo<Vec<Axis>>,
    reading: Signal<Reading>,
    on_read: Callback<Reading>,
    /// For a reading that gives other columns.
    #[prop(into)]
    on_reshape: Callback<Reading>,
) -> impl IntoView {
    let combination = move || {
        let options = [(false, "Runs, if their columns are the same"), (true, "Joined on time")];
        let set = move |join| on_reshape.run(Reading { join, ..reading.get() });
        labelled_select("The files are", options, move || Some(reading.read().join), set)
    };
    let sheet = move || {
        let get = move || reading.get().sheet.or_else(|| sheets.read().first().cloned());
        let set = move |name| {
            on_reshape.run(Reading {
                sheet: Some(name),
                region: vec![],
                ..marks::cleared(reading.get())
            })
        };
        labelled_select("Sheet", sheets.get().into_iter().map(|it| (it.clone(), it)), get, set)
    };
    let place = move |axis: Axis| {
        let (label, own) = (axis.to_string(), axis.clone());
        let get = move || own.choice(&reading.read().region).unwrap_or_default().to_owned();
        let set = move |choice: String| {
            let region = axis.choose(&reading.read_untracked().region, &choice);
            on_reshape.run(Reading { region, ..reading.get() });
            Ok(())
        };
        input(label, "text", "a point, or from..to", Box::new(get), Box::new(set))
    };
    let bound = move |label: &str, hint, place: fn(&mut Reading) -> &mut Option<String>| {
        let get = move || place(&mut reading.get()).take().unwrap_or_default();
        let set = move |text: String| {
            let mut reading = reading.get();
            *place(&mut reading) = Some(text).filter(|it| !it.trim().is_empty());
            on_read.run(reading);
            Ok(())
        };
        input(String::from(label), "text", hint, Box::new(get), Box::new(set))
    };
    let missing = move || reading.read().missing.join("; ");
    let set_missing = move |text: String| {
        on_read.run(Reading { missing: list(&text), ..reading.get() });
        Ok(())
    };
    view! {
        <section class="settings" aria-label="Reading">
            <Show when={move || files.get() > 1}>{combination}</Show>
            <Show when=move || !sheets.read().is_empty()>{sheet}</Show>
            {move || Vec::from_iter(axes.get().into_iter().map(place))}
            {bound("From time", "the start", |reading| &mut reading.from)}
            {bound("To time", "the end", |reading| &mut reading.to)}
            {input("Also missing".into(), "text", "such as -999; n/a", Box::new(missing), Box::new(set_missing))}
            <Show when=move || *reading.read() != Reading::default()>
                <button on:click=move |_| on_read.run(Reading::default())>"Undo my choices"</button>
            </Show>
        </section>
    }
}

/// The fault to mend or the ambiguity to settle, if there is one.
#[component]
pub fn Obstacles(
    obstacle: Memo<Option<Obstacle>>,
    reading: Signal<Reading>,
    on_read: Callback<Reading>,
) -> impl IntoView {
    let answer = move |(words, answered): (String, Reading)| {
        view! { <button on:click=move |_| on_read.run(answered.clone())>{words}</button> }
    };
    Effect::new(move || {
        if obstacle.read().is_some() {
            browser::reveal("main");
        }
    });
    move || {
        obstacle.get().map(|obstacle| match obstacle {
            Obstacle::Fault(message) => view! { <div class="alert" role="alert"><p>{message}</p></div> }.into_any(),
            Obstacle::Ambiguity(ambiguity, words) => {
                let answers = ambiguity.answers(&reading.read()).into_iter().map(answer).collect_view();
                view! { <div class="alert ambiguity" role="alert"><p>{words}</p> <div class="actions">{answers}</div></div> }.into_any()
            }
        })
    }
}
