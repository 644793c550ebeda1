//! Does the model hold? Its free runs, drawn on the measurements.

use causeway_analysis::response::Check;
use causeway_display::check;
use causeway_engine::Outcome;
use leptos::prelude::*;
use web_sys::File;

use crate::views::controls::file_button;
use crate::views::widgets::{card, plot, swatches, text_table, warnings};

const MEANING: &str = "A free run sees the inputs throughout, and the other variables only where it starts. A fit of 100% \
                       is perfect, and 0% no better than the mean. Errors that are not white mean that the law misses something.";

#[component]
pub fn ModelCheck(
    model: Memo<Option<Outcome>>,
    /// The name of another recording, and the check on that.
    second: Signal<Option<(String, Check)>>,
    on_files: Callback<Vec<File>>,
) -> impl IntoView {
    let cards = move || {
        let model = model.read();
        let model = model.as_ref()?;
        let own = match &model.check {
            Some(check) => free_run("On the end of this recording".to_owned(), check, model),
            None => view! { <p>"No free run was made on this recording."</p> }.into_any(),
        };
        Some((second.get().map(|(name, check)| free_run(format!("On {name}"), &check, model)), own))
    };
    view! {
        <p class="advice">
            <span>"The graph was chosen on all the rows, so a second recording is the stricter test."</span>
            {file_button("Check on another file", move |files| on_files.run(files))}
        </p>
        {cards}
        <p class="hint">{MEANING}</p>
    }
}

fn free_run(title: String, check: &Check, model: &Outcome) -> AnyView {
    let body = view! {
        <p>{check::summary(check)}</p>
        {warnings(check.warnings())}
        {swatches(&[("", "free run"), ("band", "90% band"), ("truth", "measured")])}
        <div class="plots">{check::plots(check, model).into_iter().map(plot).collect_view()}</div>
        {text_table("Fit of each variable", 2, check::table(check))}
    };
    card("free-run", title, "", body.into_any())
}
