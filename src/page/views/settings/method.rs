//! The choice of a method, and a field for each setting in its description.

use causeway_core::description::{Domain, Level, Setting, SettingError, Value};
use causeway_display::form;
use causeway_engine::Method;
use leptos::prelude::*;

use crate::views::controls::{input, labelled_select};

#[component]
pub fn MethodChoice(method: Memo<Method>, on_change: Callback<Method>) -> impl IntoView {
    let get = move || Method::all().find(|it| it.name() == method.read().name());
    let set = move |next| on_change.run(form::switch(&method.get(), next));
    let options = Method::all().map(|it| (it.clone(), it.description().title));
    labelled_select("Method", options, get, set)
}

#[component]
pub fn MethodFields(
    method: Memo<Method>,
    columns: Memo<Vec<String>>,
    level: Level,
    on_change: Callback<Method>,
) -> impl IntoView {
    let field = move |setting: &'static Setting| {
        let value = Memo::new(move |_| method.read().get(setting.key).unwrap_or(Value::Open));
        let set = Callback::new(move |value| {
            form::set(method.get(), setting.key, value).map(|it| on_change.run(it))
        });
        view! { <div class="setting" title=setting.help>{control(setting, value, columns, set)}</div> }
    };
    let key = move |setting: &&Setting| (method.read_untracked().name(), setting.key);
    view! { <For each=move || form::settings(&method.read(), level) key children=field/> }
}

fn control(
    setting: &'static Setting,
    value: Memo<Value>,
    columns: Memo<Vec<String>>,
    set: Callback<Value, Result<(), SettingError>>,
) -> AnyView {
    let among = move |values: Vec<Value>| {
        let open = setting.open.map(|_| Value::Open);
        let options = open.into_iter().chain(values).map(|it| (it.clone(), setting.show(&it)));
        labelled_select(
            setting.label,
            options,
            move || Some(value.get()),
            move |it| _ = set.run(it),
        )
    };
    match setting.domain {
        Domain::Choice(choices) => {
            among(choices.iter().map(|it| Value::Choice(it.name.to_owned())).collect())
        }
        Domain::Columns => {
            let each = move || columns.get().into_iter().map(|name| Value::Columns(vec![name]));
            (move || among(each().collect())).into_any()
        }
        Domain::Switch => {
            let flip = move |event| _ = set.run(Value::Switch(event_target_checked(&event)));
            let is_on = move || value.get() == Value::Switch(true);
            view! { <label class="check"><input type="checkbox" prop:checked=is_on on:change=flip/>{setting.label}</label> }.into_any()
        }
        _ => {
            let hint = if setting.open.is_some() { "auto" } else { "" };
            let typed = move |text: String| {
                setting.parse(&text).and_then(|it| set.run(it)).map_err(|error| error.to_string())
            };
            input(
                setting.label.into(),
                "number",
                hint,
                Box::new(move || value.read().to_string()),
                Box::new(typed),
            )
        }
    }
}
