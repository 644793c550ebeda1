//! How the files are read, beyond each column's role.

use causeway_formats::Reading;
use causeway_page::workers::Obstacle;
use leptos::prelude::*;

use super::controls::{field, input, select};
use crate::state::App;

#[component]
pub fn ReadingBar() -> impl IntoView {
    let app = App::get();
    let import = app.import;
    // Other tables have other columns, so what was said of the old ones goes.
    let start_over = move |change: &dyn Fn(&mut Reading)| {
        app.reread(|reading| {
            let Reading { join, sheet, decimal, dates, missing, keep, .. } =
                std::mem::take(reading);
            *reading = Reading { join, sheet, decimal, dates, missing, keep, ..Reading::default() };
            change(reading);
        });
    };
    let combination = move || {
        let options = vec![
            (false, "Runs, if their columns are the same".to_owned()),
            (true, "Joined on time".to_owned()),
        ];
        let set = move |join| start_over(&|reading| reading.join = join);
        field(
            "The files are",
            select("The files are".into(), options, move || Some(import.reading.read().join), set)
                .into_any(),
        )
    };
    let sheets =
        Memo::new(move |_| import.preview.read().as_ref().map_or(vec![], |it| it.sheets.clone()));
    let sheet = move || {
        let get = move || {
            sheets
                .read()
                .iter()
                .position(|name| Some(name) == import.reading.read().sheet.as_ref())
                .or(Some(0))
        };
        let set =
            move |i: usize| start_over(&|reading| reading.sheet = sheets.read().get(i).cloned());
        let options: Vec<_> = sheets.get().into_iter().enumerate().collect();
        (!options.is_empty())
            .then(|| field("Sheet", select("Sheet".into(), options, get, set).into_any()))
    };
    let bound = move |label, hint, place: fn(&mut Reading) -> &mut Option<String>| {
        let get = move || place(&mut import.reading.get()).take().unwrap_or_default();
        let set = move |text: String| {
            app.reread(|reading| *place(reading) = Some(text).filter(|it| !it.trim().is_empty()))
        };
        input(label, "text", hint, Box::new(get), Box::new(set))
    };
    let set_missing = move |text: String| {
        app.reread(|reading| {
            reading.missing =
                text.split(',').map(|it| it.trim().to_owned()).filter(|it| !it.is_empty()).collect()
        });
    };
    let is_changed = move || *import.reading.read() != Reading::default();
    view! {
        <section class="settings" aria-label="Reading">
            <Show when=move || import.preview.read().as_ref().is_some_and(|it| it.files > 1)>{combination}</Show>
            {sheet}
            {bound("From time", "the start", |reading| &mut reading.from)}
            {bound("To time", "the end", |reading| &mut reading.to)}
            {input("Also missing", "text", "such as -999", Box::new(move || import.reading.read().missing.join(", ")), Box::new(set_missing))}
            <Show when=is_changed>
                <button on:click=move |_| app.reread(|reading| *reading = Reading::default())>"Undo my choices"</button>
            </Show>
        </section>
    }
}

/// The fault to mend or the question to answer, if there is one.
#[component]
pub fn Obstacles() -> impl IntoView {
    let app = App::get();
    let obstacle = Memo::new(move |_| app.import.preview.read().as_ref()?.recording.clone().err());
    move || {
        obstacle.get().map(|obstacle| match obstacle {
            Obstacle::Fault(message) => view! { <div class="alert" role="alert"><p>{message}</p></div> }.into_any(),
            Obstacle::Question(question) => {
                let answer = |(words, answered): (String, Reading)| {
                    view! { <button on:click=move |_| app.reread(|reading| reading.clone_from(&answered))>{words}</button> }
                };
                let answers = question.answers(&app.import.reading.read()).into_iter().map(answer).collect_view();
                view! { <div class="alert question" role="alert"><p>{question.to_string()}</p> <div class="actions">{answers}</div></div> }.into_any()
            }
        })
    }
}
