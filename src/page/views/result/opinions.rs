//! Several methods on the same data, side by side.

use causeway_core::{Ballot, Edge, Graph, Vote};
use causeway_page::drawing::Layout;
use leptos::prelude::*;

use crate::state::{App, Opinion, Tab, plain_picture};
use crate::views::network::Network;
use crate::views::parts::{card, text_table, warnings};
use crate::wording;

#[component]
pub fn SecondOpinions() -> impl IntoView {
    let app = App::get();
    let opinions = app.opinions;
    Effect::new(move || app.ask_around());

    let layout = RwSignal::new(Layout::default());
    Effect::new(move || {
        let edges = opinions
            .ballots()
            .1
            .into_iter()
            .map(|it| Edge::new(it.cause, it.effect, 0.0))
            .collect();
        layout.set(
            plain_picture(&Graph { variables: app.fit.variables(), edges, candidates: vec![] })
                .layout(true),
        );
    });
    let is_waiting = move || opinions.all.read().iter().any(|it| it.outcome.is_none());
    let agreement = move || {
        let (methods, ballots) = opinions.ballots();
        if ballots.is_empty() {
            return view! { <p>"No edge between different variables has been found."</p> }
                .into_any();
        }
        let header =
            ["Cause", "Effect", "Agree"].into_iter().chain(methods.iter().map(wording::method));
        text_table(
            "Agreement",
            usize::MAX,
            header.map(str::to_owned).collect(),
            ballots.into_iter().map(row).collect(),
        )
    };
    let advice = "Trust most what methods with different assumptions agree on. On smooth, finely sampled data the lagged \
                  methods draw many indirect edges; on coarse, noisy data CaDyT misses some.";
    view! {
        <div class="opinions" data-busy=move || is_waiting().to_string()>
            {move || opinions.all.get().into_iter().map(|it| opinion(app, it, layout)).collect_view()}
        </div>
        {card("agreement", "Where they agree", "At any lag", view! { {agreement} <p class="hint">{advice}</p> }.into_any())}
    }
}

fn row(ballot: Ballot) -> Vec<String> {
    let agree = format!("{} of {}", ballot.agreeing(), ballot.votes.len());
    let votes = ballot.votes.iter().map(|vote| match vote {
        Vote::Yes => "✓",
        Vote::EitherWay => "either way",
        Vote::No => "",
    });
    [ballot.cause, ballot.effect, agree].into_iter().chain(votes.map(str::to_owned)).collect()
}

fn opinion(app: App, Opinion { method, outcome }: Opinion, layout: RwSignal<Layout>) -> AnyView {
    let name = wording::method(&method);
    let body = match outcome {
        None => view! { <progress aria-label=format!("{name} is running")/> }.into_any(),
        Some(Err(failure)) => view! { <p>"No graph: " {failure.to_string()}</p> }.into_any(),
        Some(Ok(outcome)) => {
            let picture = plain_picture(&outcome.graph);
            let picture = Memo::new(move |_| picture.clone());
            let score = outcome.metrics.map(|it| view! { <p class="hint">{format!("F1 against the true graph: {:.2}", it.f1)}</p> });
            let shared = app
                .fit
                .outcome
                .with_untracked(|it| it.as_ref().map(|it| it.warnings.clone()))
                .unwrap_or_default();
            let own = outcome.warnings.into_iter().filter(|it| !shared.contains(it)).collect();
            let open = move |_| {
                app.amend(|question| question.method = method.clone());
                app.tab.set(Tab::Graph);
            };
            view! {
                <Network picture layout label="This method’s graph. The table below says the same in words."/>
                {score}
                {warnings(own)}
                <div><button class="quiet" on:click=open>"Open " {name} " in full"</button></div>
            }
            .into_any()
        }
    };
    card("opinion", name, "", body)
}
