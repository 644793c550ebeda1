//! Each variable's law: as a formula, against the data, and as a curve for each cause.

use causeway_cadyt::{Influence, Law};
use leptos::prelude::*;

use crate::state::{App, Fit};
use crate::views::parts::{card, plot, swatches};
use crate::{charts, wording};

#[component]
pub fn Equations() -> impl IntoView {
    let fit = App::get().fit;
    let laws = move || fit.with_dynamics(|it| it.laws.iter().map(|it| law(fit, it)).collect_view());
    view! {
        <p class="hint">
            "In the recording’s own units, per " {move || fit.time_unit()} ". A smooth term has no formula, and is drawn instead. "
            "Each curve has the other causes at their means, and a 90% credible band."
        </p>
        {laws}
    }
}

fn law(fit: Fit, law: &Law) -> AnyView {
    let replays = fit.replays.read();
    let replay = replays.iter().find(|it| it.effect == law.effect).map(|replay| {
        let plot = plot(
            format!("Rate of change of {}", law.effect),
            charts::replay(replay),
            "along the recording, %".to_owned(),
        );
        view! { <div>{plot} {swatches(&[("", "the law"), ("truth", "measured")])}</div> }
    });
    let curve = |Influence { cause, response, .. }: &Influence| {
        let (cause, response) =
            (cause.clone().unwrap_or_else(|| "time".to_owned()), response.as_ref()?);
        Some(plot(
            format!("{cause}: {} of the rate", wording::percent(response.share)),
            charts::response(response),
            cause,
        ))
    };
    let body = view! {
        <p class="formula">{law.formula()}</p>
        <div class="plots">{replay} {law.influences.iter().filter_map(curve).collect_view()}</div>
    };
    let explained =
        format!("explains {:.0}% of its changes", (100.0 * law.explained).floor().max(0.0));
    card("equation", &law.effect, explained, body.into_any())
}
