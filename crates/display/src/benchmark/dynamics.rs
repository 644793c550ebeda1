//! The tables of differential equations. Printed figures are the CaDyT paper's nSHD and AUPRC.

use causeway_cadyt::{Kernel, Order, Settings};
use causeway_engine::lagged::{Dynotears, Pcmci, Varlingam};
use causeway_engine::{Data, Method};
use causeway_simulate::{Simulation, System};
use strum::VariantArray;

use super::Row;

/// The paper's systems, less the one of ten variables, on which its score takes minutes.
const SMALL: [System; 3] = [System::Empty, System::Diamond, System::Spring];

fn row(simulation: Simulation, method: Method) -> Row {
    Row::new(simulation.system, Data::Simulation(simulation), method)
}

fn usual(system: System) -> Simulation {
    Simulation::new(system, 0)
}

fn both_scores(settings: Settings) -> [Method; 2] {
    [Method::Cadyt(settings), Method::CadytPaper(settings)]
}

pub fn systems() -> Vec<Row> {
    System::VARIANTS.iter().map(|&system| row(usual(system), Method::default())).collect()
}

pub fn baselines() -> Vec<Row> {
    let rows = |&system| Method::panel().map(move |method| row(usual(system), method));
    System::VARIANTS.iter().flat_map(rows).collect()
}

pub fn published(irregularity: f64) -> Vec<Row> {
    let mut rows = vec![];
    for system in SMALL.into_iter().chain([System::Rossler]) {
        let row = |method| row(Simulation { irregularity, ..usual(system) }, method);
        // DYNOTEARS, PCMCI+, VARLiNGAM and CaDyT with its RBF kernel.
        let printed: [&[f64]; 4] = match (system, irregularity == 0.0) {
            (System::Empty, true) => [&[0.25], &[0.04], &[0.02], &[0.0]],
            (System::Diamond, true) => {
                [&[0.694, 0.168], &[0.450, 0.132], &[0.668, 0.174], &[0.118, 0.834]]
            }
            (System::Diamond, false) => {
                [&[0.650, 0.184], &[0.462, 0.139], &[0.612, 0.181], &[0.112, 0.866]]
            }
            (System::Spring, true) => {
                [&[0.675, 0.224], &[0.618, 0.244], &[0.500, 0.386], &[0.250, 0.791]]
            }
            (System::Rossler, true) => {
                [&[0.314, 0.336], &[0.337, 0.219], &[0.507, 0.299], &[0.170, 0.553]]
            }
            _ => [&[]; 4],
        };
        rows.push(row(Method::default()).printing(printed[3]));
        if SMALL.contains(&system) {
            rows.push(row(Method::CadytPaper(Settings::default())).printing(printed[3]));
        }
        rows.push(row(Method::Pcmci(Pcmci::default())).printing(printed[1]));
        rows.push(row(Method::Varlingam(Varlingam::default())).printing(printed[2]));
        rows.push(row(Method::Dynotears(Dynotears::default())).printing(printed[0]));
    }
    rows
}

pub fn orders() -> Vec<Row> {
    let mut rows = vec![];
    for system in [System::Diamond, System::Spring] {
        for order in [Order::One, Order::Two, Order::Three] {
            let methods = both_scores(Settings { order, ..Settings::default() });
            rows.extend(
                methods
                    .map(|method| row(usual(system), method).with(format_args!("order {order}"))),
            );
        }
    }
    rows
}

pub fn kernels() -> Vec<Row> {
    let mut rows = vec![];
    for system in SMALL {
        for &kernel in Kernel::VARIANTS {
            let printed: &[f64] = match (system, kernel) {
                (System::Empty, _) => &[0.0],
                (System::Diamond, Kernel::Rbf) => &[0.118, 0.834],
                (System::Diamond, Kernel::Polynomial) => &[0.106, 0.883],
                _ => &[0.250, 0.791],
            };
            let regular = Simulation { irregularity: 0.0, ..usual(system) };
            let methods = both_scores(Settings { kernel, ..Settings::default() });
            rows.extend(methods.map(|method| row(regular, method).with(kernel).printing(printed)));
        }
    }
    rows
}

pub fn noises() -> Vec<Row> {
    let mut rows = vec![];
    for system in [System::Diamond, System::Spring, System::Er5] {
        for noise in [0.0, 0.01, 0.05, 0.1, 0.2] {
            let data = Data::Simulation(Simulation { noise, ..usual(system) });
            rows.push(Row::new(format_args!("{system}, noise {noise}"), data, Method::default()));
        }
    }
    rows
}
