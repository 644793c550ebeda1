//! An answer: what is in doubt, a sentence, a picture and the figures.

use causeway_analysis::questions::{Answered, Details, Kind};
use causeway_bridge::Failure;
use causeway_display::answers::{self, Bar};
use causeway_formats::export;
use leptos::prelude::*;

use crate::browser;
use crate::views::widgets::{card, estimate, name_view, plot, swatches, text_table, warnings};

pub fn shown(reply: Result<Answered, Failure>, forget: impl Fn() + 'static) -> AnyView {
    let answered = match reply {
        Ok(answered) => answered,
        Err(failure) => return view! { <div class="alert" role="alert">"No answer: " {failure.to_string()}</div> }.into_any(),
    };
    let kind = answered.question.kind();
    let bar = |Bar { name, svg, amount }| {
        view! { <li><span>{name_view(&name)}</span><div class="chart" aria-hidden="true" inner_html=svg/><span class="number">{estimate(&amount)}</span></li> }
    };
    let picture = match kind {
        Kind::Explain => view! { <ul class="waterfall" aria-label="Shares of the change">{answers::waterfall(&answered).into_iter().map(bar).collect_view()}</ul> }.into_any(),
        _ => {
            let names = if kind == Kind::Plan { 1 } else { 2 };
            let plots = answers::plots(&answered).into_iter().map(plot).collect_view();
            (swatches(answers::key(kind)), plots, text_table("Figures", names, answers::table(&answered))).into_any()
        }
    };
    let outlook =
        if let Details::Plan(it) = &answered.details { it.series(answered.clock) } else { None };
    let save = outlook.map(|series| {
        let save =
            move |_| browser::download_text("causeway-outlook.csv", &export::outlook_csv(&series));
        view! { <button on:click=save>"Save the outlook as CSV"</button> }
    });
    let mut sentences = answered.summary.into_iter();
    let body = view! {
        {warnings(answered.warnings)}
        <p class="sentence"><b>{sentences.next()}</b> " " {Vec::from_iter(sentences).join(" ")}</p>
        {picture}
        <div class="actions">{save}<button class="quiet" on:click=move |_| forget()>"Forget this question"</button></div>
    };
    card("answer", answers::title(kind), "Intervals are of 90%", body.into_any())
}
