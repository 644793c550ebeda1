//! The product of two causes has one file of its own, and is in every answer.

use causeway_engine::response::Scenario;
use causeway_engine::study::{Aspect, Study, Watch};

use super::*;

/// `c = 0.4·c₋ + weight·a₋·b₋₋ + noise`, beside d.
fn multiplied(weight: impl Fn(usize) -> f64) -> SeriesParts {
    let [a, b, own, d] = [1, 2, 3, 4].map(|seed| wander(seed, 1500, 0.0));
    let drive = |row: usize| {
        weight(row) * a[row.saturating_sub(1)] * b[row.saturating_sub(2)] + 0.3 * own[row]
    };
    let c = lagging(&Vec::from_iter((0..1500).map(drive)), 0.4);
    table([a, b, c, d])
}

#[test]
fn it_is_in_the_graph_the_equations_and_what_if() {
    let outcome = found(multiplied(|_| 0.6));
    assert_eq!(arrows(&outcome), "a>c b>c");
    assert!(
        outcome.findings.iter().all(|it| it.firm && it.size.sign == Some(finding::Sign::Mixed))
    );
    let Fitted::Laws(laws) = &outcome.model else { panic!() };
    assert!(laws.laws[2].sentence.starts_with("c follows the product of "), "{:?}", laws.laws[2]);
    for (a, b) in [(1.0, 2.0), (-1.0, 2.0), (1.0, 0.0)] {
        let mut scenario = Scenario::lasting(20.0);
        scenario.hold.extend([("a".to_owned(), a), ("b".to_owned(), b)]);
        let settled = outcome.predict(&scenario).unwrap().courses[2].values[20];
        assert!((settled - a * b).abs() < 0.15, "{a} {b}: {settled}");
    }
}

#[test]
fn a_change_of_its_weight_is_found() {
    let mut job = job(multiplied(|row| if row < 1000 { 0.6 } else { 0.3 }), Method::auto());
    job.study = Study::Changes(Watch::new(Some(800.0)));
    let changes = done(job).changes.unwrap().changes;
    let [change] = &changes[..] else { panic!("{changes:?}") };
    assert!(change.variable == "c" && matches!(change.aspect, Aspect::Cause(_)), "{change:?}");
    assert!((change.time - 1000.0).abs() < 20.0, "{change:?}");
}
