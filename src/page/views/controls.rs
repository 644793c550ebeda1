//! Form fields that several views use.

use std::str::FromStr;

use leptos::prelude::*;
use strum::VariantArray;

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

/// A labelled choice among all the values of an enum.
pub fn choice<T: VariantArray + Copy + PartialEq + Send + Sync>(
    label: &'static str,
    name: fn(T) -> &'static str,
    get: impl Fn() -> T + Copy + Send + 'static,
    set: impl Fn(T) + 'static,
) -> AnyView {
    let options = T::VARIANTS.iter().map(|&value| (value, name(value).to_owned())).collect();
    field(label, select(label.to_owned(), options, move || Some(get()), set).into_any())
}

pub fn field(label: &'static str, control: AnyView) -> AnyView {
    view! { <div class="field"><span>{label}</span>{control}</div> }.into_any()
}

/// A labelled number, which is `None` while the field is empty or holds something else.
pub fn number<T: FromStr + ToString>(
    label: &'static str,
    get: impl Fn() -> Option<T> + Send + 'static,
    set: impl Fn(Option<T>) + 'static,
) -> AnyView {
    let text = Box::new(move || get().map(|value| value.to_string()).unwrap_or_default());
    input(label, "number", "auto", text, Box::new(move |text| set(text.parse().ok())))
}

/// A labelled `<input>`, which is set when it is left.
pub fn input(
    label: &'static str,
    kind: &'static str,
    hint: &'static str,
    get: Box<dyn Fn() -> String + Send>,
    set: Box<dyn Fn(String)>,
) -> AnyView {
    view! {
        <label class=format!("field {kind}-field")>
            <span>{label}</span>
            <input type=kind step="any" placeholder=hint prop:value=get on:change=move |event| set(event_target_value(&event))/>
        </label>
    }
    .into_any()
}

/// A share from 0 to `max`, shown in per cent while it is dragged and set when it is let go.
pub fn share_slider(
    label: &'static str,
    (max, step): (f64, f64),
    get: impl Fn() -> f64 + Copy + Send + 'static,
    set: impl Fn(f64) + 'static,
) -> impl IntoView {
    let dragged = RwSignal::new(None);
    let percent = move || crate::wording::percent(dragged.get().unwrap_or_else(get));
    let change = move |event| {
        dragged.set(None);
        set(event_target_value(&event).parse().unwrap_or_default());
    };
    view! {
        <label class="field">
            <span>{label} <b>{percent}</b></span>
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

/// One of several buttons, of which one is pressed.
pub fn toggle(
    label: &'static str,
    is_on: impl Fn() -> bool + Send + 'static,
    press: impl Fn() + 'static,
) -> AnyView {
    view! { <button aria-pressed=move || is_on().to_string() on:click=move |_| press()>{label}</button> }.into_any()
}

/// A slider that reports every move.
pub fn slider(
    label: String,
    [min, max, step]: [f64; 3],
    get: Signal<f64>,
    set: Callback<f64>,
) -> AnyView {
    let moved =
        move |event| event_target_value(&event).parse().into_iter().for_each(|it| set.run(it));
    view! { <input type="range" aria-label=label min=min max=max step=step prop:value=get on:input=moved/> }.into_any()
}
