//! Edges' strengths in a sliding window.

use causeway_core::Pair;
use causeway_display::tracks;
use causeway_display::view::Pick;
use causeway_engine::Outcome;
use leptos::prelude::*;

use crate::views::controls::labelled_select;
use crate::views::widgets::{card, plot};

#[component]
pub fn Tracks(
    outcome: Signal<Option<Outcome>>,
    picked: Memo<Option<Pick>>,
    #[prop(into)] on_pick: Callback<Option<Pick>>,
) -> impl IntoView {
    let all =
        Memo::new(move |_| outcome.read().as_ref().map(|it| it.tracks.clone()).unwrap_or_default());
    let edge = move || if let Some(Pick::Edge(pair)) = picked.get() { Some(pair) } else { None };
    let plots =
        move || tracks::plots(&all.read(), edge().as_ref()).into_iter().map(plot).collect_view();
    move || {
        let each = all
            .get()
            .into_iter()
            .map(|it| (Some(Pair::new(&it.cause, &it.effect)), tracks::title(&it)));
        let options = [(None, "Those that vary most".to_owned())].into_iter().chain(each);
        let choice = labelled_select(
            "Edge",
            options,
            move || Some(edge()),
            move |it| on_pick.run(it.map(Pick::Edge)),
        );
        let body = view! {
            <div class="settings">{choice}</div>
            <div class="plots">{plots}</div>
            <p class="hint">{tracks::MEANING}</p>
        };
        (!all.read().is_empty())
            .then(|| card("tracks", "Strength over time", "In a sliding window", body.into_any()))
    }
}
