//! The fields of a simulated system, and of CaDyT.

use causeway_cadyt::{Kernel, Order, Settings};
use causeway_simulate::Simulation;
use leptos::prelude::*;

use super::Part;
use crate::views::controls::{choice, number, share_slider};

pub fn system(part: Part<Simulation>) -> AnyView {
    let set_irregularity = move |share| part.set(|it| it.irregularity = share);
    (
        number(
            "Seed",
            move || Some(part.get().seed),
            move |seed| part.set(|it| it.seed = seed.unwrap_or(it.seed)),
        ),
        share_slider(
            "Noise",
            (0.3, 0.005),
            move || part.get().noise,
            move |share| part.set(|it| it.noise = share),
        ),
        share_slider(
            "Irregularity",
            (0.95, 0.05),
            move || part.get().irregularity,
            set_irregularity,
        ),
    )
        .into_any()
}

pub fn cadyt(part: Part<Settings>) -> AnyView {
    let kernel = |kernel| match kernel {
        Kernel::Rbf => "Any smooth law (RBF)",
        Kernel::Polynomial => "Polynomial",
    };
    let order = |order| match order {
        Order::Auto => "Automatic",
        Order::One => "Adams–Bashforth 1",
        Order::Two => "Adams–Bashforth 2",
        Order::Three => "Adams–Bashforth 3",
    };
    [
        choice(
            "Kernel",
            kernel,
            move || part.get().kernel,
            move |kernel| part.set(|it| it.kernel = kernel),
        ),
        choice(
            "Integrator",
            order,
            move || part.get().order,
            move |order| part.set(|it| it.order = order),
        ),
    ]
    .into_any()
}
