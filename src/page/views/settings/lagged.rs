//! The fields of PCMCI+, VARLiNGAM and DYNOTEARS.

use causeway_lagged::{Dynotears, Pcmci, Test, Varlingam};
use leptos::prelude::*;

use super::part::{Part, chosen, optional, required};

pub fn pcmci(part: Part<Pcmci>) -> AnyView {
    let test = |test| match test {
        Test::Parcorr => "Linear (partial correlation)",
        Test::Rcot => "Nonlinear (RCoT)",
    };
    [
        optional!("Lags", part.lags),
        required!("Level α", part.alpha),
        chosen!("Test", test, part.test),
    ]
    .into_any()
}

pub fn varlingam(part: Part<Varlingam>) -> AnyView {
    [optional!("Lags", part.lags), required!("Least coefficient", part.threshold)].into_any()
}

pub fn dynotears(part: Part<Dynotears>) -> AnyView {
    [
        optional!("Lags", part.lags),
        required!("Least coefficient", part.threshold),
        required!("Penalty λ", part.penalty),
    ]
    .into_any()
}
