//! The fields of a simulated mixture, and of iCReN.

use causeway_icren::{Backend, Mask, Preset, Settings};
use causeway_simulate::{LatentSimulation, Wiring};
use leptos::prelude::*;

use super::part::{Part, chosen, optional, required};
use crate::wording;

pub fn mixture(part: Part<LatentSimulation>) -> AnyView {
    [required!("Seed", part.seed), required!("True factors", part.factors)].into_any()
}

pub fn mixture_in_detail(part: Part<LatentSimulation>) -> AnyView {
    let wiring = |wiring| match wiring {
        Wiring::Chain => "Chain",
        Wiring::Random => "Random tree",
    };
    [
        chosen!("True graph", wiring, part.wiring),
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
        chosen!("Conditions differ by", wording::auxiliary, part.auxiliary),
        required!("Restarts", part.restarts),
    ]
    .into_any()
}

pub fn icren_in_detail(part: Part<Settings>) -> AnyView {
    let preset = |preset| match preset {
        Preset::Default => "Causeway’s, fast",
        Preset::Paper => "The paper’s",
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
        chosen!("Recipe", preset, part.preset),
        chosen!("Device", backend, part.backend),
        chosen!("Causal order", mask, part.mask),
    ]
    .into_any()
}

pub fn backend(backend: Backend) -> &'static str {
    match backend {
        Backend::Auto => "The fastest",
        Backend::Cpu => "CPU",
        Backend::Gpu => "WebGPU",
    }
}
