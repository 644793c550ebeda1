//! A file as it was read, with a role for each column.

use causeway_engine::Advice;
use causeway_forecast::Settings;
use causeway_formats::{ColumnSummary, Role};
use causeway_page::workers::ColumnPreview;
use causeway_schema::Method;
use leptos::prelude::*;
use strum::VariantArray;

use super::controls::select;
use super::parts::warnings;
use super::reading::{Obstacles, ReadingBar};
use crate::state::App;
use crate::{charts, wording};

#[component]
pub fn Columns() -> impl IntoView {
    let app = App::get();
    let import = app.import;
    let inspection = Memo::new(move |_| import.preview.read().as_ref()?.inspection.clone());
    let size = move || {
        inspection.read().as_ref().map(|it| {
            format!("{} in {}. ", wording::count(it.rows, "row"), wording::count(it.runs, "run"))
        })
    };
    let doubts = move || {
        Some([inspection.get()?.warnings, import.preview.read().as_ref()?.checks.clone()].concat())
    };
    let columns = move || {
        let glimpses = import.preview.read().as_ref().map_or(vec![], |it| it.columns.clone());
        inspection.get().map_or(vec![], |it| it.columns).into_iter().zip(glimpses).enumerate()
    };
    // A row is redrawn only if its cells change, so that a change of role keeps the focus.
    let key = |(i, (summary, glimpse)): &(usize, (ColumnSummary, ColumnPreview))| {
        (
            *i,
            summary.name.clone(),
            summary.missing,
            [summary.min, summary.max].map(|it| it.map(f64::to_bits)),
            glimpse.head.clone(),
        )
    };
    let is_unready = move || import.recording().is_none();
    let advice = Memo::new(move |_| import.preview.read().as_ref()?.advice.clone());
    let recommended = |Advice { method, reason, .. }| {
        view! { <p class="advice"><b>"Recommended for causes: " {wording::method(&method)} ". "</b> {reason}</p> }
    };
    let forecast = move |_| {
        let recipe = import.preview.read().as_ref().map(|it| it.recipe).unwrap_or_default();
        app.find(Method::Forecast(Settings { recipe, ..Settings::default() }));
    };
    view! {
        <header class="heading">
            <div>
                <h1>{move || import.name.get()}</h1>
                <p>{size} "Check each column’s role, then ask your question."</p>
            </div>
            <div class="actions">
                <button title="From hidden factors, beside two simple forecasts" disabled=is_unready on:click=forecast>"Forecast"</button>
                <button
                    title="For sensors that are mixtures of something that is not measured"
                    disabled=is_unready
                    on:click=move |_| app.find(Method::IcrenT(Default::default()))
                >
                    "Find hidden factors"
                </button>
                <button class="primary" disabled=is_unready on:click=move |_| app.find(advice.get().map(|it| it.method).unwrap_or_default())>
                    "Find causes"
                </button>
            </div>
        </header>
        <ReadingBar/>
        <Obstacles/>
        {move || advice.get().map(recommended)}
        {move || doubts().map(warnings)}
        <section class="card">
            <div class="scroll">
                <table class="columns" aria-label="Columns">
                    <thead>
                        <tr>
                            <th>"Column"</th>
                            <th>"Role"</th>
                            <th>"Log"</th>
                            <th>"Course"</th>
                            <th>"First cells"</th>
                            <th class="number">"Range"</th>
                            <th class="number">"Missing"</th>
                        </tr>
                    </thead>
                    <tbody>
                        <For each=columns key children=move |(i, (summary, glimpse))| row(app, i, summary, &glimpse)/>
                    </tbody>
                </table>
            </div>
            <p class="hint">
                "Each " <b>"variable"</b> " becomes a node of the graph. " <b>"Time"</b>
                " may be unevenly spaced. A " <b>"run"</b>
                " column tells separate recordings apart, and a " <b>"label"</b>
                " names the condition of each row. " <b>"Log"</b>
                " takes the logarithm, which suits populations, flows and prices."
            </p>
        </section>
    }
}

fn row(
    app: App,
    index: usize,
    summary: ColumnSummary,
    glimpse: &ColumnPreview,
) -> impl IntoView + use<> {
    let role = move || app.import.roles.read().get(index).copied();
    let roles = Role::VARIANTS.iter().map(|&role| (role, role.to_string())).collect();
    let chooser =
        select(format!("Role of {}", summary.name), roles, role, move |it| app.assign(index, it));
    let name = StoredValue::new(summary.name.clone());
    let toggle_log = move |event| {
        app.reread(|reading| {
            reading.log.retain(|other| *other != *name.read_value());
            reading.log.extend(event_target_checked(&event).then(|| name.get_value()));
        });
    };
    let range = (summary.min.zip(summary.max))
        .map(|(min, max)| format!("{} to {}", wording::number(min), wording::number(max)));
    let cells =
        glimpse.head.iter().map(|cell| view! { <span>{cell.clone()}</span> }).collect_view();
    view! {
        <tr data-role=move || role().map(|role| role.to_string())>
            <th scope="row" title=summary.name.clone()>{summary.name.clone()}</th>
            <td>{chooser}</td>
            <td>
                <input
                    type="checkbox"
                    aria-label=format!("Take the logarithm of {}", summary.name)
                    disabled=move || role() != Some(Role::Variable)
                    prop:checked=move || app.import.reading.read().log.contains(&name.read_value())
                    on:change=toggle_log
                />
            </td>
            <td><div class="chart trace" aria-hidden="true" inner_html=charts::trace(&glimpse.trace)/></td>
            <td><div class="cells">{cells}</div></td>
            <td class="number">{range}</td>
            <td class="number">{summary.missing}</td>
        </tr>
    }
}
