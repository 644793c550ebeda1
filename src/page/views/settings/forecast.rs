//! The fields of a forecast.

use causeway_forecast::{Encoder, Holdout, Recipe, Settings};
use leptos::prelude::*;

use super::factors::backend;
use super::part::{Part, chosen, optional, required};
use crate::views::controls::{choice, field, select};

pub fn question(part: Part<Settings>) -> AnyView {
    let recipe = |recipe| match recipe {
        Recipe::General => "The columns as they are",
        Recipe::Weather => "Weather: humidity",
        Recipe::Gait => "Gait: markers",
    };
    let set_recipe = move |recipe| {
        part.set(|it| *it = Settings { recipe, targets: vec![], withhold: false, ..it.clone() })
    };
    // The names outlast a fit that is refused, so that another target can be chosen.
    let columns = Memo::new(move |last: Option<&Vec<String>>| {
        let overview = part.app.fit.overview.read();
        let names = overview
            .as_ref()
            .map(|it| it.sketch.traces.iter().map(|(name, _)| name.clone()).collect());
        names.or_else(|| last.cloned()).unwrap_or_default()
    });
    let is_general = Memo::new(move |_| part.get().recipe == Recipe::General);
    let targets = move || is_general.get().then(|| target(part, columns.get()));
    (
        choice("Recipe", recipe, move || part.get().recipe, set_recipe),
        targets,
        optional!("Rows ahead", part.horizon),
    )
        .into_any()
}

fn target(part: Part<Settings>, columns: Vec<String>) -> AnyView {
    let each = columns.iter().cloned().enumerate().map(|(i, name)| (Some(i), name));
    let options = [(None, "Every column".to_owned())].into_iter().chain(each).collect();
    let columns = StoredValue::new(columns);
    let get = move || {
        Some(
            part.get()
                .targets
                .first()
                .and_then(|name| columns.read_value().iter().position(|it| it == name)),
        )
    };
    let set = move |column: Option<usize>| {
        part.set(|it| {
            it.targets = Vec::from_iter(column.map(|i| columns.read_value()[i].clone()));
            it.withhold &= column.is_some();
        });
    };
    view! {
        {field("Target", select("Target".into(), options, get, set).into_any())}
        <label class="check" hidden=move || part.get().targets.is_empty()>
            <input type="checkbox" prop:checked=move || part.get().withhold on:change=move |_| part.set(|it| it.withhold ^= true)/>
            "Keep it from the encoder"
        </label>
    }
    .into_any()
}

pub fn training(part: Part<Settings>) -> AnyView {
    let encoder = |encoder| match encoder {
        Encoder::Icren => "iCReN-T",
        Encoder::BetaVae => "β-VAE",
    };
    let holdout = |holdout| match holdout {
        Holdout::Auto => "Automatic",
        Holdout::Later => "The later period",
        Holdout::Runs => "The last runs",
    };
    [
        optional!("Rows of history", part.history),
        optional!("Factors", part.latent_dim),
        chosen!("Encoder", encoder, part.encoder),
        chosen!("Tested on", holdout, part.holdout),
        required!("Training steps", part.steps),
        required!("Training seed", part.seed),
        chosen!("Device", backend, part.backend),
    ]
    .into_any()
}
