//! The method's settings, and a simulation's.

mod dynamics;
mod factors;

use causeway_page::workers::{Question, Source};
use causeway_schema::Method;
use leptos::prelude::*;

use super::controls::{field, select};
use super::knowledge::KnownEdges;
use crate::state::App;

const METHODS: [(&str, &str); 4] = [
    ("cadyt", "CaDyT, fast"),
    ("cadyt-paper", "CaDyT, as published"),
    ("icren-t", "Hidden factors: iCReN-T"),
    ("icren-g", "Hidden factors: iCReN-G"),
];

/// A part of the question, such as a method's settings, that fields read and change.
struct Part<T: 'static> {
    app: App,
    place: fn(&mut Question) -> Option<&mut T>,
}

impl<T> Clone for Part<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Part<T> {}

impl<T: Copy + Default> Part<T> {
    fn find(self) -> Option<T> {
        (self.place)(&mut self.app.question.get()?).copied()
    }

    fn get(self) -> T {
        self.find().unwrap_or_default()
    }

    fn set(self, change: impl FnOnce(&mut T)) {
        self.app.amend(|question| _ = (self.place)(question).map(change));
    }

    /// `fields`, for as long as the question has this part.
    fn show(self, fields: fn(Self) -> AnyView) -> AnyView {
        let exists = Memo::new(move |_| self.find().is_some());
        (move || exists.get().then(|| fields(self))).into_any()
    }
}

#[component]
pub fn SettingsBar() -> impl IntoView {
    let app = App::get();
    let system = Part {
        app,
        place: |it| if let Source::Simulation(it) = &mut it.source { Some(it) } else { None },
    };
    let mixture = Part {
        app,
        place: |it| if let Source::Latent(it) = &mut it.source { Some(it) } else { None },
    };
    let cadyt = Part {
        app,
        place: |it| {
            if let Method::Cadyt(it) | Method::CadytPaper(it) = &mut it.method {
                Some(it)
            } else {
                None
            }
        },
    };
    let icren = Part {
        app,
        place: |it| {
            if let Method::IcrenT(it) | Method::IcrenG(it) = &mut it.method {
                Some(it)
            } else {
                None
            }
        },
    };
    let set_method = move |name| {
        let method = match name {
            "cadyt" => Method::Cadyt(cadyt.get()),
            "cadyt-paper" => Method::CadytPaper(cadyt.get()),
            "icren-t" => Method::IcrenT(icren.get()),
            _ => Method::IcrenG(icren.get()),
        };
        app.amend(|question| question.method = method);
    };
    let methods = METHODS.map(|(name, title)| (name, title.to_owned())).to_vec();
    view! {
        <section class="settings" aria-label="Settings">
            {system.show(dynamics::system)}
            {mixture.show(factors::mixture)}
            {field("Method", select("Method".into(), methods, move || app.asked(|it| Some(it.method.name())), set_method).into_any())}
            {icren.show(factors::icren)}
            <details class="expert">
                <summary>"Expert settings"</summary>
                {cadyt.show(dynamics::cadyt)}
                {icren.show(factors::icren_in_detail)}
                {mixture.show(factors::mixture_in_detail)}
            </details>
            {cadyt.show(|_| view! { <KnownEdges/> }.into_any())}
        </section>
    }
}
