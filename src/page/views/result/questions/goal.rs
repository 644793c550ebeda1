//! Asks what to set, for a variable to settle at a value.

use causeway_analysis::questions::{Goal, Question};
use causeway_analysis::response::Extent;
use causeway_core::digits::within;
use causeway_display::asking::toggled;
use causeway_display::scenario::reach;
use causeway_display::sketch::Sketch;
use leptos::prelude::*;

use super::pointing::{Mark, chart, chosen, ticks};
use crate::views::controls::{input, labelled_select, slider};
use crate::views::widgets::card;

/// A result without its data has no `sketch`, and then only the slider.
pub fn form(
    variables: Vec<(String, Extent)>,
    sketch: Option<Sketch>,
    usual: Option<String>,
    asked: Memo<Option<Question>>,
    on_ask: Callback<Question>,
) -> AnyView {
    let goal =
        Memo::new(
            move |_| if let Some(Question::Target(goal)) = asked.get() { Some(goal) } else { None },
        );
    let names = Vec::from_iter(variables.iter().map(|it| it.0.clone()));
    let (variable, draft) = chosen(&names, usual, move || goal.get().map(|it| it.variable));
    let variables = StoredValue::new(variables);
    let extent_of =
        move |name: &str| variables.read_value().iter().find(|it| it.0 == name).map(|it| it.1);
    let middle =
        move |name: &str| extent_of(name).map_or(0.0, |it| within(it.mean, 10.0 * it.width()));
    let value = Signal::derive(move || goal.get().map(|it| it.value));
    let by = Signal::derive(move || goal.get().map(|it| it.by).unwrap_or_default());
    let ask =
        move |value: f64, by| on_ask.run(Question::Target(Goal::new(variable.get(), value, by)));
    let choose = move |name: String| match goal.get() {
        Some(_) => on_ask.run(Question::Target(Goal::new(&name, middle(&name), vec![]))),
        None => draft.set(name),
    };
    let level = Signal::derive(move || value.get().unwrap_or_else(|| middle(&variable.read())));
    let typed = move |text: String| {
        text.parse().map(|it| ask(it, by.get())).or(Err("type a number".to_owned()))
    };
    let on_value = Callback::new(move |value| ask(value, by.get()));
    let dragged = move || {
        let extent = extent_of(&variable.read())?;
        let moved = Callback::new(move |it| on_value.run(within(it, 10.0 * extent.width())));
        Some(slider("Slider for the target".to_owned(), reach(extent), level, moved))
    };
    let on_tick = Callback::new(move |(name, is_in): (String, bool)| {
        ask(level.get(), toggled(by.get(), &name, is_in))
    });
    let body = view! {
        <div class="settings">
            {labelled_select("Variable", names.iter().map(|it| (it.clone(), it.clone())), move || Some(variable.get()), choose)}
            {input("Target".to_owned(), "number", "", Box::new(move || value.get().map(|it| it.to_string()).unwrap_or_default()), Box::new(typed))}
        </div>
        {sketch.map(|it| chart(StoredValue::new(it), variable, Mark::Value, value, on_value))}
        {dragged}
        <p class="hint">"Drag the target to where the variable is to settle. With no lever ticked, each is tried alone."</p>
        {ticks("Levers to move together", names.clone(), variable, by, on_tick)}
    };
    card("asks", "What do I set?", "", body.into_any())
}
