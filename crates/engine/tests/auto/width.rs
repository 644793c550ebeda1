//! Recordings with more variables than are searched at once.

use causeway_engine::description::Value;

use super::*;

/// `count` variables. Each in an odd place follows the one before it, by turns at a short lag, at a
/// long one, and through a curve. Gives the true arrows too.
fn couples(count: usize, rows: usize, is_linear: bool) -> (SeriesParts, String) {
    let (mut variables, mut truth) = (Vec::<Variable>::new(), vec![]);
    for j in 0..count {
        let (name, mut drive) = (format!("v{j}"), wander(j as u64, rows, 0.0));
        if let Some(cause) = variables.last().filter(|_| j % 2 == 1) {
            drive = match if is_linear { 1 } else { j % 6 } {
                1 => after(&cause.values, 1, |x| 0.6 * x, &drive),
                3 => after(&cause.values, 19, |x| -0.6 * x, &drive),
                _ => after(&cause.values, 2, f64::abs, &drive),
            };
            truth.push(format!("{}>{name}", cause.name));
        }
        variables.push(Variable { name, values: lagging(&drive, 0.5) });
    }
    truth.sort();
    (SeriesParts::single_run((0..rows).map(|row| row as f64).collect(), variables), truth.join(" "))
}

fn firm(mut outcome: Outcome) -> String {
    outcome.findings.retain(|it| it.firm);
    arrows(&outcome)
}

#[test]
fn the_screen_keeps_late_and_curved_causes_and_every_pair_has_a_score() {
    let (parts, truth) = couples(72, 600, false);
    let outcome = found(parts);
    assert_eq!(outcome.graph.candidates.len(), 72 * 71);
    assert!(outcome.findings.len() <= 38, "{}", arrows(&outcome));
    let (drawn, is_true) = (arrows(&outcome), |arrow: &str| truth.split(' ').any(|it| it == arrow));
    assert_eq!(drawn.split(' ').filter(|it| is_true(it)).count(), 36);
    let firm = firm(outcome);
    assert!(firm.split(' ').count() >= 12 && firm.split(' ').all(is_true));
}

#[test]
fn what_the_user_knows_holds_through_the_screen() {
    let mut job = job(couples(30, 600, true).0, Method::auto());
    job.knowledge.required.insert(Pair::new("v20", "v7"));
    job.knowledge.forbidden.insert(Pair::new("v2", "v3"));
    let outcome = done(job);
    assert!(finding(&outcome, "v20", "v7").required && finding(&outcome, "v6", "v7").firm);
    assert!(outcome.finding(&Edge::new("v2", "v3", 0.0)).is_none());
}

#[test]
fn each_lagged_method_finds_the_couples_among_130_variables() {
    let (parts, truth) = couples(130, 1500, true);
    for mut method in Method::all().filter(|it| it.family() == Family::Lagged) {
        method.set("lags", Value::Number(3.0)).unwrap();
        if method.get("alpha").is_some() {
            method.set("alpha", Value::Number(1e-7)).unwrap();
        }
        let name = method.name();
        let found =
            arrows(&Plan::new(job(parts.clone(), method)).unwrap().finish(&|_| ()).unwrap());
        let hits = found.split(' ').filter(|arrow| truth.split(' ').any(|it| it == *arrow)).count();
        assert!(hits == 65 && found.split(' ').count() < 130, "{name}: {found}");
    }
}

#[test]
fn the_most_variables_are_taken_and_one_more_is_refused() {
    let plan = |count| Plan::new(job(couples(count, 40, true).0, Method::auto()));
    assert!(plan(256).is_ok());
    assert!(plan(257).is_err_and(|error| error.to_string().contains("at most 256")));
}
