//! The method's settings, a simulation's, and what the user knows.

mod knowledge;
mod method;
mod simulation;

use causeway_core::Knowledge;
use causeway_core::description::Level;
use causeway_display::form;
use causeway_display::gallery::Simulated;
use causeway_engine::Method;
use leptos::prelude::*;

use self::knowledge::KnownEdges;
use self::method::{MethodChoice, MethodFields};
use self::simulation::SimulationFields;

#[component]
pub fn SettingsBar(
    method: Memo<Method>,
    simulated: Memo<Option<Simulated>>,
    knowledge: Memo<Knowledge>,
    /// The recording's variables.
    columns: Signal<Vec<String>>,
    #[prop(into)] on_method: Callback<Method>,
    #[prop(into)] on_simulated: Callback<Simulated>,
    #[prop(into)] on_knowledge: Callback<Knowledge>,
) -> impl IntoView {
    // The names outlast a fit that is refused, so that the change which caused it can be undone.
    let columns = Memo::new(move |last: Option<&Vec<String>>| {
        Some(columns.get())
            .filter(|it| !it.is_empty())
            .or_else(|| last.cloned())
            .unwrap_or_default()
    });
    let has_expert_settings = move || {
        matches!(simulated.get(), Some(Simulated::Factors(_)))
            || !form::settings(&method.read(), Level::Expert).is_empty()
    };
    view! {
        <section class="settings" aria-label="Settings">
            <SimulationFields simulated level=Level::Basic on_change=on_simulated/>
            <MethodChoice method on_change=on_method/>
            <MethodFields method columns level=Level::Basic on_change=on_method/>
            <details class="expert" hidden=move || !has_expert_settings()>
                <summary>"Expert settings"</summary>
                <MethodFields method columns level=Level::Expert on_change=on_method/>
                <SimulationFields simulated level=Level::Expert on_change=on_simulated/>
            </details>
            <Show when=move || method.read().description().answer.is_of_columns()>
                <KnownEdges knowledge columns on_change=on_knowledge/>
            </Show>
        </section>
    }
}
