//! What is done to a recording before its causes are sought.

use causeway_bridge::Prepared;
use causeway_core::prepare::{Period, Step};
use causeway_display::preparation::{buttons, months, toggled};
use causeway_formats::Reading;
use leptos::prelude::*;

use super::controls::{input, labelled_select};

/// A button for each step that suits the recording or is chosen, and below those the means to any other.
#[component]
pub fn Preparation(
    prepared: Memo<Prepared>,
    reading: Signal<Reading>,
    on_read: Callback<Reading>,
) -> impl IntoView {
    let press = Callback::new(move |step| on_read.run(toggled(reading.get(), step)));
    let steps = Memo::new(move |_| buttons(&prepared.read().offers, &reading.read().preparation));
    let button = move |step: Step| {
        let (title, step) = (step.title(), StoredValue::new(step));
        let is_on = move || reading.read().preparation.contains(&step.read_value()).to_string();
        view! { <button aria-pressed=is_on on:click=move |_| press.run(step.get_value())>{title}</button> }
    };
    let inputs = Memo::new(move |_| prepared.read().inputs.clone());
    let has_dates = Memo::new(move |_| prepared.read().has_dates);
    let labels = Memo::new(move |_| prepared.read().labels.clone());
    view! {
        <section class="card preparation" aria-label="Preparation" hidden=move || inputs.read().is_empty() && steps.read().is_empty()>
            <div class="steps">
                <h2>"Prepare"</h2>
                <For each=move || steps.get() key=Step::sentence children=button/>
            </div>
            <p class="hint" aria-live="polite">{move || prepared.read().result.clone()}</p>
            <details>
                <summary>"Other steps"</summary>
                <div class="settings">
                    {move || periods(has_dates.get(), press)}
                    {move || (!labels.read().is_empty()).then(|| {
                        let options = labels.get().into_iter().map(|it| (Step::labels([&it]), it));
                        adder("Only the label", options.collect(), press)
                    })}
                    <button on:click=move |_| press.run(Step::differences(&[]))>"Take differences"</button>
                </div>
                {move || pair(inputs.get(), press)}
            </details>
        </section>
    }
}

/// A choice that adds its step, and is then ready for another.
fn adder(label: &'static str, steps: Vec<(Step, String)>, press: Callback<Step>) -> AnyView {
    let options = [(None, "choose…".to_owned())]
        .into_iter()
        .chain(steps.into_iter().map(|(step, text)| (Some(step), text)));
    labelled_select(
        label,
        options,
        || Some(None),
        move |step: Option<Step>| step.into_iter().for_each(|it| press.run(it)),
    )
}

/// Gives the step that a typed text means, or the advice on what to type.
type Parser = Box<dyn Fn(&str) -> Result<Step, String>>;

/// The steps that take a period: one of the calendar's, or else a length.
fn periods(has_dates: bool, press: Callback<Step>) -> AnyView {
    let typed = move |label: &str, hint, step: Parser| {
        let set = move |text: String| {
            if text.trim().is_empty() { Ok(()) } else { step(&text).map(|it| press.run(it)) }
        };
        input(label.to_owned(), "text", hint, Box::new(String::new), Box::new(set))
    };
    let of_period = move |label: &'static str, step: fn(Period) -> Step| match has_dates {
        true => adder(label, Period::CALENDAR.map(|it| (step(it), it.to_string())).to_vec(), press),
        false => typed(
            label,
            "a length of time",
            Box::new(move |text| text.trim().parse().map(step).map_err(|it| it.to_string())),
        ),
    };
    view! {
        {of_period("Average over each", Step::average)}
        {of_period("Take away a cycle of one", |cycle| Step::anomalies(cycle, &[]))}
        {has_dates.then(|| typed("Only the months", "such as 6-8", Box::new(|text| months(text).map_err(str::to_owned))))}
    }
    .into_any()
}

/// The steps that use up two of the `inputs`.
fn pair(inputs: Vec<String>, press: Callback<Step>) -> Option<AnyView> {
    let [first, second] = inputs.first_chunk()?.clone().map(RwSignal::new);
    let chooser = |label, chosen: RwSignal<String>| {
        labelled_select(
            label,
            inputs.iter().map(|it| (it.clone(), it.clone())),
            move || Some(chosen.get()),
            move |it| chosen.set(it),
        )
    };
    let button = move |title: &'static str, step: fn(String, String) -> Step| {
        view! { <button on:click=move |_| press.run(step(first.get(), second.get()))>{title}</button> }
    };
    let pair = view! {
        <div class="settings">
            {chooser("Combine", first)}
            {chooser("with", second)}
            {button("As a sum", |a, b| Step::sum([a, b]))}
            {button("As a ratio", Step::ratio)}
            {button("As an angle and its speed", |angle, speed| Step::components(angle, Some(&speed)))}
        </div>
    };
    Some(pair.into_any())
}
