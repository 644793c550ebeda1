//! A profile, which can be drawn over or typed.

use causeway_analysis::response::{Extent, Profile};
use causeway_core::digits::number;
use causeway_display::profile::{self, Pad, Stroke};
use causeway_display::time::TimeUnit;
use leptos::ev::PointerEvent;
use leptos::prelude::*;
use web_sys::Element;

#[component]
pub fn ProfileEditor(
    name: String,
    extent: Extent,
    /// The recording's, by which a pasted column of values is spaced.
    step: f64,
    unit: TimeUnit,
    until: Signal<f64>,
    profile: Signal<Profile>,
    #[prop(into)] on_change: Callback<Profile>,
) -> impl IntoView {
    let pad = Memo::new(move |_| Pad::new(&profile.read(), extent, until.get()));
    let (stroke, refusal) = (StoredValue::new(None::<Stroke>), RwSignal::new(None));
    let draw = move |event: PointerEvent| {
        let bounds = event_target::<Element>(&event).get_bounding_client_rect();
        let across = (f64::from(event.client_x()) - bounds.x()) / bounds.width();
        let down = (f64::from(event.client_y()) - bounds.y()) / bounds.height();
        let drawn = stroke.write_value().as_mut().map(|stroke| stroke.reach(across, down));
        drawn.into_iter().for_each(|drawn| on_change.run(drawn));
    };
    let press = move |event: PointerEvent| {
        _ = event_target::<Element>(&event).set_pointer_capture(event.pointer_id());
        stroke.set_value(Some(Stroke::new(pad.get(), profile.get())));
        draw(event);
    };
    let typed = move |event| {
        refusal.set(
            profile::parse(&event_target_value(&event), unit, step)
                .map(|it| on_change.run(it))
                .err(),
        );
    };
    view! {
        <div class="profile">
            <span class="ends hint"><span>{move || number(pad.get().range.1)}</span><span>{move || number(pad.get().range.0)}</span></span>
            <svg
                class="pad"
                viewBox="0 0 100 100"
                preserveAspectRatio="none"
                aria-hidden="true"
                on:pointerdown=press
                on:pointermove=draw
                on:lostpointercapture=move |_| stroke.set_value(None)
            >
                <polyline points=move || pad.get().outline(&profile.read())/>
            </svg>
            <label class="hint">
                "Draw it, or paste lines of " {unit.plural()} " and values"
                <textarea rows="3" aria-label=format!("Profile of {name}") prop:value=move || profile::to_text(&profile.read(), unit) on:change=typed/>
            </label>
            {move || refusal.get().map(|reason| view! { <p class="refusal" role="alert">"Not changed: " {reason.to_string()}</p> })}
        </div>
    }
}
