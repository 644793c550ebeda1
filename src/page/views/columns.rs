//! A file as it was read: a role for each column, and what can be done with them.

use causeway_analysis::forecast::{Recipe, Settings};
use causeway_bridge::ColumnPreview;
use causeway_core::digits::{count, number};
use causeway_display::reading::{Roles, with_log, with_name};
use causeway_engine::Method;
use causeway_formats::{ColumnSummary, Inspection, Reading, Role};
use leptos::prelude::*;
use strum::VariantArray;

use super::controls::select;
use super::widgets::name_view;

/// How many more columns are listed at a time, as a thousand would take seconds to draw.
const PAGE: usize = 60;

/// A button for each thing that a user may want of a recording.
#[component]
pub fn Goals(
    recipe: Memo<Recipe>,
    ready: Signal<bool>,
    #[prop(into)] on_fit: Callback<Method>,
) -> impl IntoView {
    let is_unready = move || !ready.get();
    let forecast = move |_| {
        on_fit.run(Method::Forecast(Settings { recipe: recipe.get(), ..Settings::default() }))
    };
    let factors = move |_| on_fit.run(Method::IcrenT(Default::default()));
    let causes = move |_| on_fit.run(Method::auto());
    view! {
        <button title="The best of several forecasts, with a band" disabled=is_unready on:click=forecast>"Forecast"</button>
        <button title="For sensors that are mixtures of something that is not measured" disabled=is_unready on:click=factors>"Find hidden factors"</button>
        <button class="primary" disabled=is_unready on:click=causes>"Find causes"</button>
    }
}

/// What was dealt with in reading the files.
pub fn notes(notes: Vec<String>) -> impl IntoView {
    let items = Vec::from_iter(notes.into_iter().map(|note| view! { <li>{note}</li> }));
    (!items.is_empty()).then(|| view! { <ul class="hint" aria-label="Dealt with">{items}</ul> })
}

/// The offer to add the open files to those that were open before them.
#[component]
pub fn AddOffer(
    earlier: Signal<Option<String>>,
    #[prop(into)] on_add: Callback<()>,
) -> impl IntoView {
    let offer = move |name: String| {
        view! {
            <p class="advice">
                <span>"This is open by itself. It may be another run of " <b>{name}</b> ", or more of its columns."</span>
                <button on:click=move |_| on_add.run(())>"Open them together"</button>
            </p>
        }
    };
    move || earlier.get().map(offer)
}

/// A column's position, its summary and its preview.
type Column = (usize, (ColumnSummary, ColumnPreview));

#[component]
pub fn ColumnTable(
    inspection: Memo<Option<Inspection>>,
    previews: Memo<Vec<ColumnPreview>>,
    roles: Signal<Roles>,
    reading: Signal<Reading>,
    on_assign: Callback<(usize, Role)>,
    on_read: Callback<Reading>,
) -> impl IntoView {
    let span = Memo::new(move |_| Some(inspection.read().as_ref()?.span.as_ref()?.to_string()));
    let (sought, most) = (RwSignal::new(String::new()), RwSignal::new(PAGE));
    let found = Memo::new(move |_| {
        let (sought, roles) = (sought.read().to_lowercase(), roles.read());
        Vec::from_iter((0..roles.len()).filter(|&i| roles[i].0.to_lowercase().contains(&sought)))
    });
    let columns = move || {
        let (inspection, previews) = (inspection.read(), previews.read());
        let column = |&i: &usize| {
            Some((i, (inspection.as_ref()?.columns.get(i)?.clone(), previews.get(i)?.clone())))
        };
        Vec::from_iter(found.read().iter().take(most.get()).filter_map(column))
    };
    let more = move || {
        let left = found.read().len().checked_sub(most.get()).filter(|&it| it > 0)?;
        let label = format!("Show more of the other {}", count(left, "column"));
        Some(view! { <div><button on:click=move |_| *most.write() += PAGE>{label}</button></div> })
    };
    // A row is redrawn only if its cells change, so that a change of role keeps the focus.
    let key = |(index, (summary, preview)): &Column| {
        let range = [summary.min, summary.max].map(|it| it.map(f64::to_bits));
        (*index, summary.name.clone(), summary.missing, range, preview.head.clone())
    };
    let row = move |(index, (summary, preview)): Column| {
        let name = StoredValue::new(summary.name.clone());
        let role = move || roles.read().get(index).map(|&(_, role)| role);
        let options = Role::VARIANTS.iter().map(|&role| (role, role.to_string()));
        let chooser = select(format!("Role of {}", summary.name), options, role, move |it| {
            on_assign.run((index, it))
        });
        let set_log = move |event| {
            on_read.run(with_log(reading.get(), name.get_value(), event_target_checked(&event)))
        };
        let rename = move |event| {
            on_read.run(with_name(reading.get(), name.get_value(), &event_target_value(&event)))
        };
        let range = summary
            .min
            .zip(summary.max)
            .map(|(min, max)| format!("{} to {}", number(min), number(max)));
        let range = move || if role() == Some(Role::Time) { span.get() } else { range.clone() };
        let cells =
            preview.head.into_iter().map(|cell| view! { <span>{cell}</span> }).collect_view();
        view! {
            <tr data-role=move || role().map(|role| role.to_string())>
                <th scope="row">{name_view(&summary.name)}</th>
                <td>{chooser}</td>
                <td>
                    <input
                        type="text"
                        placeholder="rename"
                        aria-label=format!("Another name for {}", summary.name)
                        hidden=move || role() != Some(Role::Variable)
                        prop:value=move || reading.read().rename.get(&*name.read_value()).cloned().unwrap_or_default()
                        on:change=rename
                    />
                </td>
                <td data-label="Log">
                    <input
                        type="checkbox"
                        aria-label=format!("Take the logarithm of {}", summary.name)
                        disabled=move || role() != Some(Role::Variable)
                        prop:checked=move || reading.read().log.contains(&name.read_value())
                        on:change=set_log
                    />
                </td>
                <td><div class="chart trace" aria-hidden="true" inner_html=preview.plot/></td>
                <td><div class="cells">{cells}</div></td>
                <td class="range">{range}</td>
                <td class="number" data-label="Missing">{summary.missing}</td>
            </tr>
        }
    };
    view! {
        <section class="card">
            <input
                type="text"
                aria-label="Find a column"
                placeholder="Find a column"
                hidden={move || roles.read().len() <= PAGE && sought.read().is_empty()}
                on:input=move |event| sought.set(event_target_value(&event))
            />
            <div class="scroll">
                <table class="columns folding" aria-label="Columns">
                    <thead>
                        <tr>
                            <th>"Column"</th>
                            <th>"Role"</th>
                            <th>"Name in the graph"</th>
                            <th>"Log"</th>
                            <th>"Plot"</th>
                            <th>"First cells"</th>
                            <th>"Range"</th>
                            <th class="number">"Missing"</th>
                        </tr>
                    </thead>
                    <tbody>
                        <For each=columns key children=row/>
                    </tbody>
                </table>
            </div>
            {more}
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
