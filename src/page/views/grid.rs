//! A file's raw grid, in which the user marks its table.

use causeway_display::marks::{self, Mark};
use causeway_formats::{Excerpt, Header, Line, Reading, Shape};
use leptos::prelude::*;
use strum::VariantArray;

use super::controls::labelled_select;

/// It opens by itself when no table is found.
#[component]
pub fn RawGrid(
    excerpt: Memo<Option<Excerpt>>,
    /// The one that the table was read in, if it was.
    shape: Memo<Option<Shape>>,
    reading: Signal<Reading>,
    on_reshape: Callback<Reading>,
) -> impl IntoView {
    let place = Memo::new(move |_| excerpt.read().as_ref()?.place);
    let is_open = RwSignal::new(false);
    Effect::new(move || {
        if shape.read().is_none() && excerpt.read().is_some() {
            is_open.set(true);
        }
    });
    let button = move |line: usize, mark: Mark| {
        view! {
            <button
                aria-label=format!("{}: line {line}", mark.title())
                aria-pressed=move || mark.is_on(line, &reading.read(), place.get()).to_string()
                on:click=move |_| on_reshape.run(mark.press(line, reading.get(), place.get()))
            >
                {mark.title()}
            </button>
        }
    };
    let row = move |Line { number, cells, .. }: Line| {
        view! {
            <tr class=move || marks::part(number, place.get())>
                <th scope="row" class="number">{number}</th>
                <td><span class="switch">{Mark::VARIANTS.iter().map(|&mark| button(number, mark)).collect_view()}</span></td>
                {cells.into_iter().map(|cell| view! { <td>{cell}</td> }).collect_view()}
            </tr>
        }
    };
    let lines = move || excerpt.get().map(|it| it.lines).unwrap_or_default();
    let shapes = move || {
        let options = Shape::VARIANTS.iter().map(|&shape| (shape, shape.description()));
        let get = move || reading.read().shape.or(shape.get());
        labelled_select("The table has", options, get, move |it| {
            on_reshape.run(Reading { shape: Some(it), ..reading.get() })
        })
    };
    let has_none = move || reading.read().header == Some(Header::None);
    let set_none = move |event| {
        let header = event_target_checked(&event).then_some(Header::None);
        on_reshape.run(Reading { header, ..reading.get() });
    };
    view! {
        <details class="card raw" prop:open=is_open on:toggle=move |event| is_open.set(event_target::<web_sys::Element>(&event).has_attribute("open"))>
            <summary>"Is the table misread? Point it out"</summary>
            <Show when=move || is_open.get()>
                <div class="settings">
                    {shapes}
                    <label class="check"><input type="checkbox" prop:checked=has_none on:change=set_none/>"It has no header"</label>
                </div>
                <Show when=move || excerpt.read().is_some()>
                    <div class="scroll" tabindex="0" role="group" aria-label="Raw lines">
                        <table aria-label="Raw lines">
                            <tbody><For each=lines key=|line| (line.number, line.cells.clone()) children=row/></tbody>
                        </table>
                    </div>
                </Show>
            </Show>
        </details>
    }
}
