//! A comparison of methods, as a card for each and a table of their votes.

use causeway_core::{Ballot, Edge, Finding, Pair, Vote};
use causeway_engine::{Comparison, Method, Outcome, Panel};

use crate::drawing::{Form, Layout, Picture};
use crate::table::Table;

/// One method of a comparison.
#[derive(Clone, Debug, PartialEq)]
pub struct Member {
    /// The method, as it was asked for.
    pub method: Method,
    /// Its result, or why it has none. `None` until it has answered.
    pub answer: Option<Result<Outcome, String>>,
}

/// The usual comparison, with `current` and its settings among the methods.
pub fn including(current: Method) -> Method {
    let mut panel = Panel::default();
    match panel.methods.iter_mut().find(|it| it.name() == current.name()) {
        Some(same) => *same = current,
        None => panel.methods.insert(0, current),
    }
    Method::Compare(panel)
}

/// Each method that `outcome` compares. They answer in this order.
pub fn members(outcome: &Outcome) -> Vec<Member> {
    let (Method::Compare(panel), Some(comparison)) = (&outcome.settings, outcome.comparison())
    else {
        return vec![];
    };
    let (mut results, mut refusals) =
        (comparison.results.iter(), comparison.refusals.iter().peekable());
    let member = |method: &Method| Member {
        method: method.clone(),
        answer: match refusals.next_if(|it| it.method == *method) {
            Some(refusal) => Some(Err(refusal.reason.clone())),
            None => results.next().cloned().map(Ok),
        },
    };
    panel.methods.iter().map(member).collect()
}

/// The methods that gave a result.
pub fn methods(comparison: &Comparison) -> impl Iterator<Item = &Method> {
    comparison.results.iter().map(|result| &result.settings)
}

/// One layout of this `width` for every method's graph, which suits all their edges at once.
pub fn layout(outcome: &Outcome, form: Form, width: f64) -> Layout {
    let ballots = outcome.comparison().into_iter().flat_map(|it| &it.ballots);
    let edges = Vec::from_iter(ballots.map(|it| Edge::new(&it.cause, &it.effect, 0.0)));
    Layout::new(&Picture::plain(&outcome.graph.variables, &Finding::of_edges(&edges), form), width)
}

/// Each method's vote on every edge that any of them has, if `outcome` has such an edge. One that
/// the user required is in every graph, which is no agreement.
pub fn agreement(outcome: &Outcome) -> Option<Table> {
    let comparison = outcome.comparison()?;
    let row = |ballot: &Ballot| {
        let is_required =
            outcome.knowledge.required.contains(&Pair::new(&ballot.cause, &ballot.effect));
        let agree = match is_required {
            true => "required".to_owned(),
            false => format!("{} of {}", ballot.agreeing(), ballot.votes.len()),
        };
        let votes = ballot.votes.iter().map(|vote| match vote {
            _ if is_required => "",
            Vote::Yes => "✓",
            Vote::EitherWay => "either way",
            Vote::No => "",
        });
        [&*ballot.cause, &*ballot.effect, &*agree]
            .into_iter()
            .chain(votes)
            .map(String::from)
            .collect()
    };
    let titles = methods(comparison).map(|method| method.description().title);
    let header = ["Cause", "Effect", "Agree"].into_iter().chain(titles);
    (!comparison.ballots.is_empty()).then(|| Table::new(header, comparison.ballots.iter().map(row)))
}

#[cfg(test)]
mod tests {
    use causeway_core::description::Value;
    use causeway_engine::{Data, Job, Plan, Refusal, Simulation, System};

    use super::*;
    use crate::fixtures::{shown, springs};
    use crate::threshold::Threshold;

    #[test]
    fn the_current_method_is_compared_once_and_with_its_settings() {
        let usual = Panel::default().methods.len();
        for (name, count) in [("varlingam", usual), ("granger", usual + 1)] {
            let mut current: Method = name.parse().unwrap();
            current.set("lags", Value::Number(3.0)).unwrap();
            let Method::Compare(panel) = including(current.clone()) else { panic!() };
            assert!(panel.methods.len() == count && panel.methods.contains(&current), "{panel:?}");
        }
    }

    #[test]
    fn a_refusal_shifts_no_result_to_another_method() {
        let panel = Panel::default();
        let [first, second, ..] = &panel.methods[..] else { panic!() };
        let (refusal, result) = (Refusal::new(first.clone(), "no"), springs(second.clone()));
        let outcome = panel.outcome([Err(refusal), Ok(result.clone())]);
        let answers = Vec::from_iter(members(&outcome).into_iter().map(|it| it.answer));
        assert_eq!(answers, [Some(Err("no".into())), Some(Ok(result)), None, None]);
        let table = agreement(&outcome).unwrap();
        assert_eq!(table.header[3..], [second.description().title]);
    }

    #[test]
    fn no_support_is_claimed_for_an_edge_that_was_required() {
        let mut job = Job::new(
            Data::Simulation(Simulation::new(System::Spring, 1)),
            including(Method::auto()),
        );
        job.knowledge.required.insert(Pair::new("v2", "x1"));
        let outcome = Plan::new(job).unwrap().finish(&|_| ()).unwrap();
        let row =
            |table: Table| table.rows.into_iter().find(|row| row[..2] == ["v2", "x1"]).unwrap();
        assert_eq!(row(agreement(&outcome).unwrap())[2..].concat(), "required");
        for result in outcome.comparison().unwrap().results.iter().chain([&outcome]) {
            let graph = shown(result, Some(Threshold::Score(f64::MAX)));
            let said = row(graph.table()).join("|") + &graph.findings[0].sentence;
            assert!(said.contains("required"), "{said}");
            assert!(
                !["bits", "p =", "p <", "method", "100%"].iter().any(|it| said.contains(it)),
                "{said}"
            );
        }
    }
}
