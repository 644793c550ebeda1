//! The slider that draws more or fewer edges than the method chose, with no new fit.

use causeway_display::threshold::{self, Scale};
use causeway_engine::Outcome;
use leptos::prelude::*;

use crate::views::controls::slider;

#[component]
pub fn Threshold(
    outcome: Signal<Option<Outcome>>,
    threshold: Memo<Option<threshold::Threshold>>,
    #[prop(into)] on_change: Callback<Option<threshold::Threshold>>,
) -> impl IntoView {
    move || {
        let outcome = outcome.read();
        let outcome = outcome.as_ref()?;
        let (scale, unit) =
            (StoredValue::new(Scale::new(outcome)?), outcome.settings.description().unit);
        let range = [1.0, scale.read_value().end() as f64, 1.0];
        let place = Signal::derive(move || scale.read_value().place(threshold.get()) as f64);
        let set = Callback::new(move |place: f64| {
            on_change.run(scale.read_value().threshold(place as usize))
        });
        let meaning = move || {
            threshold
                .get()
                .map_or_else(|| "as the method chose".to_owned(), |least| least.show(unit))
        };
        let [name, before, after] = scale.read_value().words();
        Some(view! {
            <div class="threshold hint">
                <span>{before}</span>
                {slider(name.to_owned(), range, place, set)}
                <span>{after}</span>
                <output>{meaning}</output>
                <button class="quiet" disabled=move || threshold.read().is_none() on:click=move |_| on_change.run(None)>"Reset"</button>
            </div>
        })
    }
}
