//! Form fields and other small parts that several views use.

use causeway_core::Warning;
use leptos::prelude::*;

/// A `<select>` among named values.
pub fn select<T: Copy + PartialEq + Send + Sync + 'static>(
    label: String,
    options: Vec<(T, String)>,
    get: impl Fn() -> Option<T> + Copy + Send + 'static,
    set: impl Fn(T) + 'static,
) -> impl IntoView {
    let values: Vec<T> = options.iter().map(|&(value, _)| value).collect();
    let option = move |(index, (value, text)): (usize, (T, String))| {
        view! { <option value=index prop:selected=move || get() == Some(value)>{text}</option> }
    };
    let change = move |event| {
        if let Ok(index) = event_target_value(&event).parse::<usize>() {
            set(values[index]);
        }
    };
    view! {
        <select aria-label=label on:change=change>
            {options.into_iter().enumerate().map(option).collect_view()}
        </select>
    }
}

/// A share from 0 to `max`, shown in per cent while it is dragged and set when it is let go.
pub fn share_slider(
    label: &'static str,
    (max, step): (f64, f64),
    get: impl Fn() -> f64 + Copy + Send + 'static,
    set: impl Fn(f64) + 'static,
) -> impl IntoView {
    let dragged = RwSignal::new(None);
    let percent = move || dragged.get().unwrap_or_else(get) * 100.0;
    let change = move |event| {
        dragged.set(None);
        set(event_target_value(&event).parse().unwrap_or_default());
    };
    view! {
        <label class="field">
            <span>{label} <b>{move || format!("{}%", crate::wording::number(percent()))}</b></span>
            <input
                type="range"
                min="0"
                max=max
                step=step
                prop:value=get
                on:input=move |event| dragged.set(event_target_value(&event).parse().ok())
                on:change=change
            />
        </label>
    }
}

pub fn warnings(warnings: Vec<Warning>) -> impl IntoView {
    let item = |warning: Warning| view! { <li>{warning.message}</li> };
    (!warnings.is_empty()).then(|| {
        view! {
            <ul class="warnings" aria-label="Warnings">{warnings.into_iter().map(item).collect_view()}</ul>
        }
    })
}
