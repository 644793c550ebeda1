//! The fields of a simulated system, and of CaDyT.

use causeway_cadyt::{Kernel, Order, Settings};
use causeway_simulate::Simulation;
use leptos::prelude::*;

use super::part::{Part, chosen, required};
use crate::views::controls::share_slider;

pub fn system(part: Part<Simulation>) -> AnyView {
    let set_irregularity = move |share| part.set(|it| it.irregularity = share);
    (
        required!("Seed", part.seed),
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
    [chosen!("Kernel", kernel, part.kernel), chosen!("Integrator", order, part.order)].into_any()
}
