//! Asks why a variable differs from some moment on, or what an action at that moment did.

use causeway_analysis::questions::{Action, Kind, Question, Turn};
use causeway_display::asking::{left_alone, toggled};
use causeway_display::changes::{Edge, parse_time, time_text};
use causeway_display::sketch::Sketch;
use leptos::prelude::*;

use super::pointing::{Mark, chart, chosen, ticks};
use crate::views::controls::{input, labelled_select};
use crate::views::widgets::card;

pub fn form(
    kind: Kind,
    sketch: Sketch,
    usual: Option<String>,
    asked: Memo<Option<Question>>,
    on_ask: Callback<Question>,
) -> AnyView {
    let action = Memo::new(move |_| match asked.get()? {
        Question::Explain(turn) => Some(Action::new(turn, vec![])),
        Question::Impact(action) => Some(action),
        _ => None,
    });
    let (names, clock) = (sketch.names(), sketch.clock);
    let (variable, draft) = chosen(&names, usual, move || action.get().map(|it| it.turn.variable));
    let drafted = RwSignal::new(vec![]);
    let also = Signal::derive(move || action.get().map_or_else(|| drafted.get(), |it| it.also));
    let at = Signal::derive(move || action.get().map(|it| it.turn.at));
    let untouched =
        RwSignal::new(action.get_untracked().map(|it| it.untouched).unwrap_or_default());
    let ask = move |variable: String, at: Option<f64>, also: Vec<String>| {
        let also = toggled(also, &variable, false);
        draft.set(variable.clone());
        drafted.set(also.clone());
        let Some(turn) = at.map(|at| Turn::new(variable, at)) else { return };
        on_ask.run(if kind == Kind::Explain {
            Question::Explain(turn)
        } else {
            Question::Impact(left_alone(Action::new(turn, also), untouched.get()))
        });
    };
    let (title, label, hint) = match kind {
        Kind::Explain => (
            "Why is it different?",
            "Different from",
            "Mark the moment on the chart from which it is different, or type it.",
        ),
        _ => (
            "What did an action do?",
            "Action began at",
            "Mark the moment on the chart at which something was done, or type it.",
        ),
    };
    let typed = move |text: String| {
        parse_time(&text, clock, Edge::Start).map(|at| ask(variable.get(), at, also.get()))
    };
    let shown = move || at.get().map(|at| time_text(at, clock)).unwrap_or_default();
    let on_tick = Callback::new(move |(name, is_in): (String, bool)| {
        ask(variable.get(), at.get(), toggled(also.get(), &name, is_in))
    });
    let on_leave = Callback::new(move |(name, is_in): (String, bool)| {
        untouched.set(toggled(untouched.get(), &name, is_in));
        ask(variable.get(), at.get(), toggled(also.get(), &name, false));
    });
    let on_mark = Callback::new(move |at| ask(variable.get(), Some(at), also.get()));
    let body = view! {
        <div class="settings">
            {labelled_select("Variable", names.iter().map(|it| (it.clone(), it.clone())), move || Some(variable.get()), move |it| ask(it, at.get(), also.get()))}
            {input(label.to_owned(), "text", "", Box::new(shown), Box::new(typed))}
        </div>
        {chart(StoredValue::new(sketch), variable, Mark::Moment, at, on_mark)}
        <p class="hint">{hint}</p>
        {(kind == Kind::Impact).then(|| ticks("It also touched", names.clone(), variable, also, on_tick))}
        {(kind == Kind::Impact).then(|| view! {
            <details><summary>"Something else moved a variable at the same time"</summary>{ticks("Untouched by the action", names.clone(), variable, untouched.into(), on_leave)}</details>
        })}
    };
    card("asks", title, "", body.into_any())
}
