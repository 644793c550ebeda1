//! The questions that follow a graph: a form for each, in which the user points, and its answer.

mod answer;
mod goal;
mod plan;
mod pointing;
mod turn;

use causeway_analysis::questions::{Kind, Question};
use causeway_display::answers;
use causeway_display::view::Pick;
use leptos::prelude::*;

use crate::state::Analysis;

/// The form of this `kind` beside its answer.
pub fn question(analysis: Analysis, kind: Kind) -> AnyView {
    let Analysis { questions, fit, view, model, .. } = analysis;
    let asked = Memo::new(move |_| questions.asked(kind));
    let sketch = Memo::new(move |_| Some(fit.overview().read().as_ref()?.sketch.clone()));
    // Until something is asked, it is about what was picked in the graph, or else about the last effect.
    let usual = Memo::new(move |_| match view.picked.get() {
        Some(Pick::Variable(name)) => Some(name),
        Some(Pick::Edge(pair)) => Some(pair.effect),
        None => fit.outcome().read().as_ref().and_then(answers::usual_variable),
    });
    let on_ask = Callback::new(move |question: Question| questions.ask(question));
    let form = move || match (kind, sketch.get()) {
        (Kind::Target, sketch) => {
            let variables = model.read().as_ref()?.extents();
            Some(goal::form(variables, sketch, usual.get_untracked(), asked, on_ask))
        }
        (Kind::Plan, Some(sketch)) => {
            let on_files =
                Callback::new(move |(variables, files)| analysis.plan_by(variables, files));
            Some(plan::form(sketch, usual.get_untracked(), asked, on_ask, on_files))
        }
        (_, Some(sketch)) => Some(turn::form(kind, sketch, usual.get_untracked(), asked, on_ask)),
        (_, None) => None,
    };
    let reply = Memo::new(move |_| questions.reply(kind));
    view! {
        <div class="question" data-busy=move || questions.is_busy(kind).to_string()>
            {form}
            <div class="stack" aria-live="polite">
                <progress aria-label="Working out the answer" hidden=move || !questions.is_busy(kind)/>
                {move || reply.get().map(|it| answer::shown(it, move || questions.forget(kind)))}
            </div>
        </div>
    }
    .into_any()
}
