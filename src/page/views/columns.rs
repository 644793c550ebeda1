//! A file as it was read, with a role for each column.

use causeway_formats::{ColumnSummary, Role};
use causeway_page::workers::{ColumnPreview, Preview};
use leptos::prelude::*;
use strum::VariantArray;

use super::controls::{select, warnings};
use crate::state::App;
use crate::{charts, wording};

#[component]
pub fn Columns() -> impl IntoView {
    let app = App::get();
    let import = app.import;
    let size = move || import.preview.read().as_ref().map(size);
    let problem = move || import.preview.read().as_ref().and_then(|it| it.recording.clone().err());
    let guesses = move || import.preview.read().as_ref().map(|it| it.inspection.warnings.clone());
    // The rows follow the file and not the preview, so that a change of role keeps the focus.
    let rows = move || {
        import.name.track();
        let Preview { inspection, columns, .. } = import.preview.get_untracked()?;
        let columns = inspection.columns.into_iter().zip(columns).enumerate();
        Some(columns.map(|(i, (summary, glimpse))| row(app, i, summary, &glimpse)).collect_view())
    };
    view! {
        <header class="heading">
            <div>
                <h1>{move || import.name.get()}</h1>
                <p>{size} ". Check each column’s role, then find the causes."</p>
            </div>
            <button
                class="primary"
                disabled=move || import.recording().is_none()
                on:click=move |_| app.find_causes()
            >
                "Find causes"
            </button>
        </header>
        {move || problem().map(|message| view! { <div class="alert" role="alert"><p>{message}</p></div> })}
        {move || guesses().map(warnings)}
        <section class="card">
            <div class="scroll">
                <table class="columns" aria-label="Columns">
                    <thead>
                        <tr>
                            <th>"Column"</th>
                            <th>"Role"</th>
                            <th>"Course"</th>
                            <th>"First cells"</th>
                            <th class="number">"Range"</th>
                            <th class="number">"Missing"</th>
                        </tr>
                    </thead>
                    <tbody>{rows}</tbody>
                </table>
            </div>
            <p class="hint">
                "Each " <b>"variable"</b> " becomes a node of the graph. " <b>"Time"</b>
                " may be unevenly spaced. A " <b>"run"</b>
                " column tells separate recordings apart, and a " <b>"label"</b>
                " names the condition of each row."
            </p>
        </section>
    }
}

fn size(Preview { inspection, .. }: &Preview) -> String {
    format!(
        "{} in {}",
        wording::count(inspection.rows, "row"),
        wording::count(inspection.runs, "run")
    )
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
    let range = (summary.min.zip(summary.max))
        .map(|(min, max)| format!("{} to {}", wording::number(min), wording::number(max)));
    let cells =
        glimpse.head.iter().map(|cell| view! { <span>{cell.clone()}</span> }).collect_view();
    view! {
        <tr data-role=move || role().map(|role| role.to_string())>
            <th scope="row" title=summary.name.clone()>{summary.name.clone()}</th>
            <td>{chooser}</td>
            <td><div class="chart trace" aria-hidden="true" inner_html=charts::trace(&glimpse.trace)/></td>
            <td><div class="cells">{cells}</div></td>
            <td class="number">{range}</td>
            <td class="number">{summary.missing}</td>
        </tr>
    }
}
