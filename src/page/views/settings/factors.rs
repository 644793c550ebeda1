//! The fields of a simulated mixture, and of iCReN.

use causeway_icren::{Backend, Mask, Preset, Settings};
use causeway_simulate::{LatentSimulation, Wiring};
use leptos::prelude::*;

use super::Part;
use crate::views::controls::{choice, number};
use crate::wording;

/// A field for a number that is always there, so that emptying it changes nothing.
macro_rules! required {
    ($label:literal, $part:ident.$field:ident) => {
        number(
            $label,
            move || Some($part.get().$field),
            move |value| $part.set(|it| it.$field = value.unwrap_or(it.$field)),
        )
    };
}

/// A field for a number that is chosen from the data while it is empty.
macro_rules! optional {
    ($label:literal, $part:ident.$field:ident) => {
        number($label, move || $part.get().$field, move |value| $part.set(|it| it.$field = value))
    };
}

pub fn mixture(part: Part<LatentSimulation>) -> AnyView {
    [required!("Seed", part.seed), required!("True factors", part.factors)].into_any()
}

pub fn mixture_in_detail(part: Part<LatentSimulation>) -> AnyView {
    let wiring = |wiring| match wiring {
        Wiring::Chain => "Chain",
        Wiring::Random => "Random tree",
    };
    [
        choice(
            "True graph",
            wiring,
            move || part.get().wiring,
            move |wiring| part.set(|it| it.wiring = wiring),
        ),
        optional!("Sensors", part.columns),
        optional!("Rows", part.samples),
        required!("Conditions", part.conditions),
        required!("Layers of dynamics", part.dynamics_depth),
        required!("Layers of mixing", part.mixing_depth),
        required!("Mixing slope", part.mixing_slope),
    ]
    .into_any()
}

pub fn icren(part: Part<Settings>) -> AnyView {
    [
        optional!("Factors to find", part.latent_dim),
        choice(
            "Conditions differ by",
            wording::auxiliary,
            move || part.get().auxiliary,
            move |value| part.set(|it| it.auxiliary = value),
        ),
        required!("Restarts", part.restarts),
    ]
    .into_any()
}

pub fn icren_in_detail(part: Part<Settings>) -> AnyView {
    let preset = |preset| match preset {
        Preset::Default => "Causeway’s, fast",
        Preset::Paper => "The paper’s",
    };
    let backend = |backend| match backend {
        Backend::Auto => "The fastest",
        Backend::Cpu => "CPU",
        Backend::Gpu => "WebGPU",
    };
    let mask = |mask| match mask {
        Mask::Learned => "Learned",
        Mask::Triangular => "Fixed",
    };
    [
        required!("Lags", part.lags),
        optional!("Bins of time", part.bins),
        optional!("Epochs", part.epochs),
        required!("Training seed", part.seed),
        choice(
            "Recipe",
            preset,
            move || part.get().preset,
            move |value| part.set(|it| it.preset = value),
        ),
        choice(
            "Device",
            backend,
            move || part.get().backend,
            move |value| part.set(|it| it.backend = value),
        ),
        choice(
            "Causal order",
            mask,
            move || part.get().mask,
            move |value| part.set(|it| it.mask = value),
        ),
    ]
    .into_any()
}
