//! A variable's chart, on which a moment or a value is marked.

use causeway_core::digits::number;
use causeway_display::sketch::Sketch;
use causeway_display::{charts, wording};
use leptos::ev::PointerEvent;
use leptos::prelude::*;
use web_sys::Element;

use crate::views::widgets::name_view;

/// What is marked.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mark {
    /// A time, by an upright line.
    Moment,
    /// A value, by a level one.
    Value,
}

/// The mark follows the pointer while that is down, and is set where it is let go.
pub fn chart(
    sketch: StoredValue<Sketch>,
    variable: Memo<String>,
    mark: Mark,
    marked: Signal<Option<f64>>,
    on_mark: Callback<f64>,
) -> AnyView {
    let trace = Memo::new(move |_| {
        sketch.read_value().trace(&variable.read()).cloned().unwrap_or_default()
    });
    let dragged = RwSignal::new(None::<f64>);
    let pointed = move |event: &PointerEvent| {
        let bounds = event_target::<Element>(event).get_bounding_client_rect();
        let share = |at: i32, from: f64, size: f64| ((f64::from(at) - from) / size).clamp(0.0, 1.0);
        match mark {
            Mark::Moment => {
                sketch.read_value().time_at(share(event.client_x(), bounds.x(), bounds.width()))
            }
            Mark::Value => {
                trace.read().value_at(share(event.client_y(), bounds.y(), bounds.height()))
            }
        }
    };
    let press = move |event: PointerEvent| {
        _ = event_target::<Element>(&event).set_pointer_capture(event.pointer_id());
        dragged.set(Some(pointed(&event)));
    };
    let line = move || {
        let at = dragged.get().or(marked.get())?;
        let (class, style, label) = match mark {
            Mark::Moment => {
                let sketch = sketch.read_value();
                (
                    "mark moment",
                    format!("left: {}%", 100.0 * sketch.position_of(None, at)),
                    wording::time_stamp(sketch.clock, at),
                )
            }
            Mark::Value => {
                ("mark value", format!("top: {}%", 100.0 * trace.read().depth_of(at)), number(at))
            }
        };
        Some(view! { <span class=class style=style><span>{label}</span></span> })
    };
    let [from, to] = sketch
        .with_value(|it| [it.span.0, it.span.1].map(|time| wording::time_stamp(it.clock, time)));
    view! {
        <div class="pointing" aria-hidden="true">
            <span class="ends hint"><span>{move || number(trace.read().extent().high)}</span><span>{move || number(trace.read().extent().low)}</span></span>
            <div
                class="pad"
                on:pointerdown=press
                on:pointermove=move |event| if dragged.get().is_some() { dragged.set(Some(pointed(&event))) }
                on:pointerup=move |event| if dragged.get().is_some() { on_mark.run(pointed(&event)) }
                on:lostpointercapture=move |_| dragged.set(None)
            >
                <div class="chart trace" inner_html=move || charts::trace(&trace.read())/>
                {line}
            </div>
            <span class="span hint"><span>{from}</span><span>{to}</span></span>
        </div>
    }
    .into_any()
}

/// A box to tick for each of `names` but the `variable` itself.
pub fn ticks(
    legend: &'static str,
    names: Vec<String>,
    variable: Memo<String>,
    ticked: Signal<Vec<String>>,
    on_tick: Callback<(String, bool)>,
) -> AnyView {
    let tick = move |name: String| {
        let (label, name) = (name_view(&name), StoredValue::new(name));
        view! {
            <label class="check" hidden=move || *variable.read() == *name.read_value()>
                <input type="checkbox" prop:checked=move || ticked.read().contains(&name.read_value()) on:change=move |event| on_tick.run((name.get_value(), event_target_checked(&event)))/>
                <span>{label}</span>
            </label>
        }
    };
    view! { <fieldset class="ticks"><legend>{legend}</legend>{names.into_iter().map(tick).collect_view()}</fieldset> }.into_any()
}

/// The variable that is `asked` about, or else the one that was chosen, which is at first the `usual` one of `names`.
pub fn chosen(
    names: &[String],
    usual: Option<String>,
    asked: impl Fn() -> Option<String> + Send + Sync + 'static,
) -> (Memo<String>, RwSignal<String>) {
    let draft = RwSignal::new(
        usual.filter(|it| names.contains(it)).or_else(|| names.last().cloned()).unwrap_or_default(),
    );
    (Memo::new(move |_| asked().unwrap_or_else(|| draft.get())), draft)
}
