//! A matrix as a table whose cells are coloured by their values.

use leptos::prelude::*;

/// `value` gives a row's and a column's entry, if they have one. The colour is full at a size of 1.
pub fn heat(
    corner: String,
    rows: &[String],
    columns: &[String],
    value: impl Fn(usize, usize) -> Option<f64>,
) -> AnyView {
    let cell = |value: Option<f64>| {
        let style = value.map(|value| format!("--heat: {:.0}%", 42.0 * value.abs().min(1.0)));
        let text = value
            .map(|value| format!("{:.2}", (value * 100.0).round() / 100.0 + 0.0).replace('-', "−"));
        view! { <td class:negative=value.is_some_and(|value| value < 0.0) style=style>{text}</td> }
    };
    let row = |(i, name): (usize, &String)| {
        view! { <tr><th scope="row">{name.clone()}</th>{(0..columns.len()).map(|j| cell(value(i, j))).collect_view()}</tr> }
    };
    view! {
        <div class="scroll">
            <table class="matrix heat">
                <tr><td class="hint">{corner}</td>{columns.iter().map(|name| view! { <th scope="col">{name.clone()}</th> }).collect_view()}</tr>
                {rows.iter().enumerate().map(row).collect_view()}
            </table>
        </div>
    }
    .into_any()
}
