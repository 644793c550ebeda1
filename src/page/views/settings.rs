//! The method's settings, and a simulation's.

use causeway_cadyt::{Kernel, Order, Settings};
use causeway_page::workers::Source;
use causeway_schema::Method;
use causeway_simulate::Simulation;
use leptos::prelude::*;
use strum::VariantArray;

use super::controls::{select, share_slider};
use crate::state::App;

#[component]
pub fn SettingsBar() -> impl IntoView {
    let app = App::get();
    view! {
        <section class="settings" aria-label="Settings">
            <Show when=move || app.simulation().is_some()>
                <SimulationFields/>
            </Show>
            <CadytFields/>
        </section>
    }
}

#[component]
fn SimulationFields() -> impl IntoView {
    let app = App::get();
    let get = move || app.simulation().unwrap_or_default();
    let set = move |simulation| app.study(Source::Simulation(simulation));
    let set_seed = move |event| {
        let seed = event_target_value(&event).parse().unwrap_or(get().seed);
        set(Simulation { seed, ..get() });
    };
    let set_noise = move |noise| set(Simulation { noise, ..get() });
    let set_irregularity = move |irregularity| set(Simulation { irregularity, ..get() });
    view! {
        <label class="field seed">
            <span>"Seed"</span>
            <input type="number" min="0" prop:value=move || get().seed on:change=set_seed/>
        </label>
        {share_slider("Noise", (0.3, 0.005), move || get().noise, set_noise)}
        {share_slider("Irregularity", (0.95, 0.05), move || get().irregularity, set_irregularity)}
    }
}

#[component]
fn CadytFields() -> impl IntoView {
    let question = App::get().question;
    let get = move || match question.read().method {
        Method::Cadyt(settings) => (false, settings),
        Method::CadytPaper(settings) => (true, settings),
        _ => (false, Settings::default()),
    };
    let set = move |published: bool, change: &dyn Fn(&mut Settings)| {
        let (_, mut settings) = get();
        change(&mut settings);
        question.write().method =
            if published { Method::CadytPaper(settings) } else { Method::Cadyt(settings) };
    };
    let scores = vec![(false, "CaDyT, fast".to_owned()), (true, "CaDyT, as published".to_owned())];
    let set_score = move |published| set(published, &|_| {});
    let set_kernel = move |kernel| set(get().0, &|settings| settings.kernel = kernel);
    let set_order = move |order| set(get().0, &|settings| settings.order = order);
    view! {
        <div class="field">
            <span>"Method"</span>
            {select("Method".into(), scores, move || Some(get().0), set_score)}
        </div>
        <details class="expert">
            <summary>"Expert settings"</summary>
            <div class="field">
                <span>"Kernel"</span>
                {select("Kernel".into(), named(kernel_name), move || Some(get().1.kernel), set_kernel)}
            </div>
            <div class="field">
                <span>"Integrator"</span>
                {select("Integrator".into(), named(order_name), move || Some(get().1.order), set_order)}
            </div>
        </details>
    }
}

fn named<T: VariantArray + Copy>(name: fn(T) -> String) -> Vec<(T, String)> {
    T::VARIANTS.iter().map(|&value| (value, name(value))).collect()
}

fn kernel_name(kernel: Kernel) -> String {
    match kernel {
        Kernel::Rbf => "Any smooth law (RBF)".to_owned(),
        Kernel::Polynomial => "Polynomial".to_owned(),
    }
}

fn order_name(order: Order) -> String {
    match order {
        Order::Auto => "Automatic".to_owned(),
        steps => format!("Adams–Bashforth {steps}"),
    }
}
