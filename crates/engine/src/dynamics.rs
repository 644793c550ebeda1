//! From CaDyT's laws to an outcome.

use causeway_cadyt::{Discovery, Law};
use causeway_core::{Edge, Graph, Series, Warning};
use causeway_schema::{Fitted, Method, Outcome, TimeEffect};

/// The graph that `laws` make. Edges follow the order of `variables`, by effect and then by cause.
pub fn outcome(method: Method, variables: Vec<String>, mut laws: Vec<Law>) -> Outcome {
    let place =
        |name: Option<&String>| variables.iter().take_while(|&other| Some(other) != name).count();
    laws.sort_by_key(|law| place(Some(&law.effect)));
    let (mut graph, mut driven_by_time) = (Graph::default(), vec![]);
    for law in &mut laws {
        law.influences.sort_by_key(|influence| place(influence.cause.as_ref()));
        for influence in &law.influences {
            if let Some(cause) = &influence.cause {
                let edge = Edge::new(cause, &law.effect, influence.bits);
                graph.edges.extend(influence.is_chosen().then(|| edge.clone()));
                graph.candidates.push(edge);
            } else if influence.is_chosen() {
                driven_by_time
                    .push(TimeEffect { effect: law.effect.clone(), score: influence.bits });
            }
        }
    }
    let mut outcome = Outcome::new(method, Graph { variables, ..graph }, Fitted::Laws(laws));
    outcome.driven_by_time = driven_by_time;
    outcome
}

/// Says how many rows are lost to gaps, if any are.
pub fn gap_warning(series: &Series, discovery: &Discovery) -> Option<Warning> {
    let (unused, rows) = (discovery.unused_rows(), series.rows());
    let message = format!(
        "{unused} of the {rows} rows are not used, as some variable has a gap there or has not yet \
         started. To use them, leave out the columns with most empty cells."
    );
    (unused > 0).then(|| Warning::new("unused-rows", message))
}
