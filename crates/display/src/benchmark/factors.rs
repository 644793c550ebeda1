//! The tables of hidden factors. Printed figures are the iCReN paper's MCC, same-time F1 and
//! lagged F1.

use std::slice::from_ref;

use causeway_engine::{Autoencoder, Data, Method};
use causeway_factors::{Penalties, Preset, Settings};
use causeway_simulate::{Change, LatentSimulation, Wiring};

use super::Row;

const NONE: f64 = f64::NAN;

/// The paper tells every method how many factors there are, and trains it once.
fn told(simulation: LatentSimulation) -> Settings {
    Settings { latent_dim: Some(simulation.factors), restarts: 1, ..Settings::default() }
}

fn icren(setting: impl ToString, simulation: LatentSimulation) -> Row {
    Row::new(setting, Data::LatentSimulation(simulation), Method::IcrenT(told(simulation)))
}

fn usual() -> LatentSimulation {
    LatentSimulation::default()
}

/// iCReN-T, iCReN-G, IDOL, G-CaRL, CtrlNS, LEAP, iVAE and β-VAE, each with what is `printed` for it.
fn by_every_method(
    setting: &str,
    simulation: LatentSimulation,
    printed: [&[f64]; 8],
) -> impl Iterator<Item = Row> {
    let mut baseline = causeway_factors::learning::Settings::default();
    baseline.latent_dim = Some(simulation.factors);
    let methods = [
        Method::IcrenT(told(simulation)),
        Method::IcrenG(told(simulation)),
        Method::Idol(baseline),
        Method::GCarl(baseline),
        Method::Ctrlns(baseline),
        Method::Leap(baseline),
        Method::Ivae(Autoencoder::default()),
        Method::BetaVae(Autoencoder::default()),
    ];
    methods.into_iter().zip(printed).map(move |(method, printed)| {
        Row::new(setting, Data::LatentSimulation(simulation), method).printing(printed)
    })
}

pub fn methods() -> Vec<Row> {
    let discrete: [&[f64]; 8] = [
        &[0.951, 0.95, 0.98],
        &[0.940, 0.70, 0.98],
        &[0.468, 0.225, 0.48],
        &[0.764, NONE, 0.44],
        &[0.432, NONE, 0.60],
        &[0.373, NONE, 0.38],
        &[0.230],
        &[0.482],
    ];
    let continuous: [&[f64]; 8] = [
        &[0.959, 0.975, 0.97],
        &[0.945, 0.975, 0.95],
        &[0.534, 0.225, 0.52],
        &[0.762, NONE, 0.34],
        &[0.398, NONE, 0.60],
        &[0.365, NONE, 0.38],
        &[0.373],
        &[0.473],
    ];
    let smooth = LatentSimulation { change: Change::Continuous, ..usual() };
    let discrete = by_every_method("discrete", usual(), discrete);
    discrete.chain(by_every_method("continuous", smooth, continuous)).collect()
}

pub fn mixings() -> Vec<Row> {
    let one = [0.957, 0.947, 0.704, 0.775, 0.503, 0.536, 0.264, 0.582];
    let three = [0.951, 0.940, 0.468, 0.764, 0.432, 0.373, 0.230, 0.482];
    let rows = |setting, mixing_depth, printed: [f64; 8]| {
        let simulation = LatentSimulation { mixing_depth, ..usual() };
        Vec::from_iter(by_every_method(setting, simulation, printed.each_ref().map(from_ref)))
    };
    [rows("one layer", 1, one), rows("three layers", 3, three)].concat()
}

pub fn graphs() -> Vec<Row> {
    let row = |(wiring, cross_lags, printed): (Wiring, bool, [f64; 3])| {
        let lags = if cross_lags { "cross lags" } else { "own lags" };
        icren(format_args!("{wiring}, {lags}"), LatentSimulation { wiring, cross_lags, ..usual() })
            .printing(&printed)
    };
    let graphs = [
        (Wiring::Random, true, [0.960, 1.0, 0.97]),
        (Wiring::Chain, false, [0.955, 0.925, 0.94]),
        (Wiring::Random, false, [0.948, 0.975, 0.96]),
    ];
    graphs.map(row).into()
}

pub fn dimensions() -> Vec<Row> {
    let row = |(factors, printed): (usize, [f64; 3])| {
        icren(format_args!("{factors} factors"), LatentSimulation { factors, ..usual() })
            .printing(&printed)
    };
    let sizes = [
        (4, [0.958, 1.0, 1.0]),
        (8, [0.860, 0.743, 0.869]),
        (12, [0.886, 0.527, 0.812]),
        (16, [0.792, 0.14, 0.569]),
    ];
    sizes.map(row).into()
}

pub fn sample_sizes() -> Vec<Row> {
    let row = |rows| {
        icren(format_args!("{rows} rows"), LatentSimulation { samples: Some(rows), ..usual() })
    };
    (13..=18).map(|power| row(1 << power)).collect()
}

pub fn depths() -> Vec<Row> {
    let laws = [
        (1, [0.913, 0.275, 1.0]),
        (2, [0.953, 0.975, 1.0]),
        (4, [0.952, 0.925, 0.95]),
        (5, [0.955, 1.0, 1.0]),
    ];
    let mixings = [
        (1, [0.957, 1.0, 1.0]),
        (2, [0.953, 0.975, 1.0]),
        (4, [0.946, 0.95, 1.0]),
        (5, [0.930, 0.875, 0.98]),
    ];
    let laws = laws.map(|(dynamics_depth, printed)| {
        let simulation = LatentSimulation { dynamics_depth, ..usual() };
        icren(format_args!("laws of depth {dynamics_depth}"), simulation).printing(&printed)
    });
    let mixings = mixings.map(|(mixing_depth, printed)| {
        let simulation = LatentSimulation { mixing_depth, ..usual() };
        icren(format_args!("mixing of depth {mixing_depth}"), simulation).printing(&printed)
    });
    [laws, mixings].concat()
}

/// With the default preset the warm start does most of the work, and would hide what each part adds.
pub fn ablations() -> Vec<Row> {
    let ablations = [
        ("whole", Penalties::Both, false, [0.951, 0.95, 0.98]),
        ("no sparsity", Penalties::Acyclicity, false, [0.955, 1.0, 1.0]),
        ("no acyclicity", Penalties::Sparsity, false, [0.957, 0.95, 0.94]),
        ("neither", Penalties::None, false, [0.955, 0.925, 0.89]),
        ("with a decoder", Penalties::Both, true, [0.957, 1.0, 0.97]),
    ];
    let row = |(name, penalties, decoder, printed): (&str, _, _, [f64; 3])| {
        let settings = Settings { preset: Preset::Paper, penalties, decoder, ..told(usual()) };
        Row::new(name, Data::LatentSimulation(usual()), Method::IcrenT(settings))
            .with("paper's preset")
            .printing(&printed)
    };
    ablations.map(row).into()
}
