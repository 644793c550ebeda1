//! The method's settings, and a simulation's.

mod dynamics;
mod factors;
mod forecast;
mod lagged;
mod part;

use causeway_page::workers::Source;
use causeway_schema::{Family, Method};
use leptos::prelude::*;

use self::part::part;
use super::controls::{field, select};
use super::knowledge::KnownEdges;
use crate::state::App;
use crate::wording;

#[component]
pub fn SettingsBar() -> impl IntoView {
    let app = App::get();
    let system = part!(app.source, Source::Simulation);
    let mixture = part!(app.source, Source::Latent);
    let cadyt = part!(app.method, Method::Cadyt | Method::CadytPaper);
    let icren = part!(app.method, Method::IcrenT | Method::IcrenG);
    let pcmci = part!(app.method, Method::Pcmci);
    let varlingam = part!(app.method, Method::Varlingam);
    let dynotears = part!(app.method, Method::Dynotears);
    let forecast = part!(app.method, Method::Forecast);

    let set_method = move |name: &str| {
        let method = match name.parse().unwrap_or_default() {
            Method::Cadyt(_) => Method::Cadyt(cadyt.get()),
            Method::CadytPaper(_) => Method::CadytPaper(cadyt.get()),
            Method::IcrenT(_) => Method::IcrenT(icren.get()),
            Method::IcrenG(_) => Method::IcrenG(icren.get()),
            other => other,
        };
        app.amend(|question| question.method = method);
    };
    let offered = Method::all().filter(|it| !matches!(it, Method::BetaVae(_) | Method::Ivae(_)));
    let methods = offered.map(|it| (it.name(), wording::method(&it).to_owned())).collect();
    let takes_knowledge =
        Memo::new(move |_| matches!(app.family(), Family::Dynamics | Family::Lagged));
    view! {
        <section class="settings" aria-label="Settings">
            {system.show(dynamics::system)}
            {mixture.show(factors::mixture)}
            {field("Method", select("Method".into(), methods, move || app.asked(|it| Some(it.method.name())), set_method).into_any())}
            {icren.show(factors::icren)}
            {pcmci.show(lagged::pcmci)}
            {varlingam.show(lagged::varlingam)}
            {dynotears.show(lagged::dynotears)}
            {forecast.show(forecast::question)}
            <details class="expert" hidden=move || app.family() == Family::Lagged>
                <summary>"Expert settings"</summary>
                {cadyt.show(dynamics::cadyt)}
                {icren.show(factors::icren_in_detail)}
                {forecast.show(forecast::training)}
                {mixture.show(factors::mixture_in_detail)}
            </details>
            {move || takes_knowledge.get().then(|| view! { <KnownEdges/> })}
        </section>
    }
}
