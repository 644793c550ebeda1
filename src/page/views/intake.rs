//! The three ways in for a file: dropped, pasted or picked.

use causeway_display::address;
use leptos::ev;
use leptos::prelude::*;
use web_sys::{DragEvent, Element, File};

use crate::browser;

/// Takes files that are dropped on the window, and files or tables or links that are pasted into it.
#[component]
pub fn DropAnywhere(
    #[prop(into)] on_open: Callback<Vec<File>>,
    #[prop(into)] on_link: Callback<String>,
) -> impl IntoView {
    // A drag enters each element before it leaves the last, so it is over the page while this is positive.
    let depth = RwSignal::new(0_u32);
    let has_files = |event: &DragEvent| {
        event.data_transfer().is_some_and(|data| data.types().includes(&"Files".into(), 0))
    };
    window_event_listener(ev::dragenter, move |event| {
        *depth.write() += u32::from(has_files(&event))
    });
    window_event_listener(ev::dragleave, move |_| depth.update(|it| *it = it.saturating_sub(1)));
    window_event_listener(ev::dragover, |event| event.prevent_default());
    window_event_listener(ev::drop, move |event| {
        depth.set(0);
        // A place for a plan takes what is dropped on it.
        if !event.default_prevented() {
            event.prevent_default();
            on_open.run(browser::files(event.data_transfer().and_then(|data| data.files())));
        }
    });
    window_event_listener(ev::paste, move |event| {
        let is_typing =
            |it: Element| it.matches("textarea, input:is([type=number], [type=text])") == Ok(true);
        let data =
            event.clipboard_data().filter(|_| !document().active_element().is_some_and(is_typing));
        let Some(data) = data else { return };
        // Spreadsheets put a picture of the cells beside their text.
        match data.get_data("text/plain") {
            Ok(text) if address::is_link(&text) => on_link.run(text),
            Ok(text)
                if text.trim().contains('\n') || data.files().is_none_or(|it| it.length() == 0) =>
            {
                on_open.run(vec![browser::text_file("Pasted table", &text)]);
            }
            _ => on_open.run(browser::files(data.files())),
        }
    });
    view! {
        <Show when=move || depth.get() != 0>
            <div class="drop-veil"><p>"Drop to open"</p></div>
        </Show>
    }
}

#[component]
pub fn Picker(
    /// The name of the files that are being read.
    opening: Signal<Option<String>>,
    #[prop(into)] on_open: Callback<Vec<File>>,
) -> impl IntoView {
    let hint = move || match opening.get() {
        Some(name) => format!("Reading {name}…"),
        None => "Or drop or paste a table anywhere. It never leaves this device.".to_owned(),
    };
    view! {
        <label class="picker">
            <input type="file" multiple class="unseen" on:change=move |event| on_open.run(browser::picked(&event))/>
            <span class="button primary">"Open a recording"</span>
            <span class="hint" aria-live="polite">{hint}</span>
        </label>
    }
}
