//! The probability of each arrow, and what is said of it.

use super::*;

/// Six variables in a chain, each of which takes this `weight` of the one before.
fn chain(seed: u64, rows: usize, weight: f64) -> SeriesParts {
    let mut columns = vec![wander(6 * seed, rows, 0.5)];
    for k in 1..6 {
        let shocks = wander(6 * seed + k, rows, 0.0);
        columns.push(lagging(&after(&columns[k as usize - 1], 1, |x| weight * x, &shocks), 0.5));
    }
    table(columns)
}

fn is_next(cause: &str, effect: &str) -> bool {
    cause.as_bytes()[0] + 1 == effect.as_bytes()[0]
}

fn weak() -> impl Iterator<Item = Outcome> {
    (0..30).map(|seed| found(chain(seed, 150, 0.2)))
}

#[test]
fn every_pair_has_one_and_an_arrow_is_firm_from_nine_tenths_or_says_why_not() {
    let mut kinds = std::collections::BTreeSet::new();
    for outcome in (0..4).map(|seed| found(chain(seed, 400, 0.1 + 0.1 * seed as f64))) {
        assert_eq!(outcome.graph.candidates.len(), 30);
        for candidate in &outcome.graph.candidates {
            let probability = candidate.probability.unwrap();
            let Some(finding) = outcome.finding(candidate) else {
                assert!((0.0..0.9).contains(&probability), "{candidate:?}");
                continue;
            };
            assert_eq!(finding.probability, Some(probability));
            assert_eq!([finding.firm, finding.doubt.is_none()], [probability >= 0.9; 2]);
            kinds.insert(finding.firm);
        }
    }
    assert_eq!(kinds.len(), 2);
}

#[test]
fn arrows_that_no_law_would_pay_for_are_drawn_and_fitted_and_about_as_often_true_as_they_say() {
    let mut findings = vec![];
    for outcome in weak() {
        let place = |name: &str| usize::from(name.as_bytes()[0] - b'a');
        let drawn = Vec::from_iter(outcome.findings.into_iter().filter(|it| it.oriented));
        for law in outcome.transfer.unwrap().laws() {
            let causes = drawn.iter().filter(|it| place(&it.effect) == law.effect);
            assert_eq!(law.causes(), Vec::from_iter(causes.map(|it| place(&it.cause))));
        }
        findings.extend(drawn);
    }
    assert!(findings.iter().filter(|it| it.score < 0.0).count() > 20);
    let said: f64 = findings.iter().filter_map(|it| it.probability).sum();
    let right = findings.iter().filter(|it| is_next(&it.cause, &it.effect)).count() as f64;
    assert!(right > 75.0 && (said - right).abs() < 0.2 * findings.len() as f64, "{said} {right}");
}

#[test]
fn a_few_rows_of_noise_seldom_get_any_arrow() {
    for rows in [20, 50, 200] {
        let noise = |seed: u64| found(table((0..4).map(|k| wander(4 * seed + k, rows, 0.0))));
        let drawn = (0..20).filter(|&seed| !noise(seed).findings.is_empty()).count();
        assert!(drawn <= 2, "{drawn} of 20 with {rows} rows");
    }
}

#[test]
fn the_answer_says_how_many_arrows_are_expected_to_be_wrong() {
    let is_full = |it: &Outcome| it.findings.len() > 4 && it.findings.iter().all(|it| it.oriented);
    let outcome = weak().find(is_full).unwrap();
    let wrong: f64 = outcome.findings.iter().map(|it| 1.0 - it.probability.unwrap()).sum();
    let all = outcome.findings.len();
    let said = format!("About {wrong:.0} of the {all} arrows are expected to be wrong.");
    assert!(outcome.summary[..3].contains(&said), "{said} {:?}", outcome.summary);
}

#[test]
fn the_experiment_that_is_advised_settles_its_arrow() {
    let (mut advised, mut settled) = (0, 0);
    for (seed, outcome) in (1000..).zip(weak()) {
        let Some(advice) = outcome.summary.iter().find(|it| it.contains("in most doubt")) else {
            continue;
        };
        let words = Vec::from_iter(advice.split(' ').map(|it| it.replace('−', "-")));
        let numbers = Vec::from_iter(words.iter().filter_map(|it| it.parse::<f64>().ok()));
        let [low, high, hold, rows] = numbers[..] else { panic!("{advice}") };
        let (mut random, mut level) = (ChaCha8Rng::seed_from_u64(seed), low);
        let cause = Vec::from_iter((0..rows as usize).map(|_| {
            level = if random.random_bool(1.0 / hold) { low + high - level } else { level };
            level
        }));
        let is_true = is_next(&words[0], &words[2]);
        let (weight, shocks) = (if is_true { 0.2 } else { 0.0 }, wander(seed, cause.len(), 0.0));
        let effect = lagging(&after(&cause, 1, |x| weight * x, &shocks), 0.5);
        advised += 1;
        settled += usize::from(
            arrows(&found(table([cause, effect]))) == ["", "a>b"][usize::from(is_true)],
        );
    }
    assert!(advised >= 20 && 10 * settled >= 8 * advised, "{settled} of {advised}");
}

#[test]
fn a_stored_job_that_names_no_false_discovery_rate_keeps_every_edge_as_it_did() {
    let rate = |method: &Method| method.get("fdr").unwrap();
    for name in ["pcmci+", "varlingam", "dynotears", "granger"] {
        let data = r#"{"source": "simulation", "system": "spring"}"#;
        let json = format!(r#"{{"version": 1, "data": {data}, "method": {{"name": "{name}"}}}}"#);
        let (stored, new) = (Job::from_json(&json).unwrap().method, name.parse().unwrap());
        assert_eq!([rate(&stored), rate(&new)], [1.0, 0.05].map(description::Value::Number));
    }
}
