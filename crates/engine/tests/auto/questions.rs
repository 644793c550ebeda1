//! The questions that follow a graph, on systems whose answers are known.

use causeway_engine::finding::Estimate;
use causeway_engine::questions::{
    Action, Answered, Details, Error as Refusal, Goal, Impact, Lever, Question, Schedule, Touch,
    Turn,
};

use super::*;

/// It also survives being stored.
fn answer(parts: &SeriesParts, question: Question) -> Result<Answered, Refusal> {
    let mut outcome = found(parts.clone());
    let answered = outcome.answer(&question, Some(&Series::new(parts.clone()).unwrap()))?;
    outcome.keep(answered.clone());
    assert_eq!(Outcome::from_json(&outcome.to_json()).unwrap(), outcome);
    Ok(answered)
}

fn stepped(values: Vec<f64>, from: usize, by: f64) -> Vec<f64> {
    values.into_iter().enumerate().map(|(row, it)| if row < from { it } else { it + by }).collect()
}

/// Levels that are each held for 25 rows.
fn settings(seed: u64, rows: usize) -> Vec<f64> {
    wander(seed, rows, 0.0).into_iter().flat_map(|it| [it; 25]).take(rows).collect()
}

/// A first-order stage of this `gain` that keeps a share `memory` of itself, three rows after `cause`.
fn stage(cause: &[f64], gain: f64, memory: f64) -> Vec<f64> {
    lagging(&after(cause, 3, |it| gain * (1.0 - memory) * it, &vec![0.0; cause.len()]), memory)
}

fn noisy(values: &[f64], seed: u64, size: f64) -> Vec<f64> {
    values
        .iter()
        .zip(wander(seed, values.len(), 0.6))
        .map(|(it, noise)| it + size * noise)
        .collect()
}

fn holds(estimate: Estimate, truth: f64, within: f64) {
    let margin = (estimate.high - estimate.low) / 2.0;
    assert!((estimate.value - truth).abs() < within.min(1.6 * margin), "{estimate:?}, not {truth}");
}

fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}

#[test]
fn a_change_is_shared_among_its_origins_and_not_among_the_variables_on_its_way() {
    // a → b → c, where a steps up and c down. d steps too, and reaches nothing.
    let pushes = [(1, 1.5), (2, 0.0), (3, -1.0), (4, 2.0)]
        .map(|(seed, by)| stepped(wander(seed, 1500, 0.0), 1000, by));
    let chain = |[a, b, c]: [&[f64]; 3]| {
        let a = lagging(a, 0.5);
        let b = lagging(&after(&a, 2, |it| 0.6 * it, b), 0.4);
        [lagging(&after(&b, 1, |it| 0.5 * it, c), 0.3), a, b]
    };
    let [c, a, b] = chain([&pushes[0], &pushes[1], &pushes[2]]);
    let answered =
        answer(&table([a, b, c, pushes[3].clone()]), Question::Explain(Turn::new("c", 1000.0)))
            .unwrap();
    let Details::Explain(explanation) = answered.details else { panic!() };
    let share =
        |name: &str| explanation.shares.iter().find(|it| it.variable == name).map(|it| it.amount);
    for (k, name) in ["a", "b", "c"].into_iter().enumerate() {
        let still = [0.0; 1500];
        let [alone, ..] = chain([0, 1, 2].map(|j| if j == k { &pushes[j][..] } else { &still }));
        let error = share(name).unwrap().value - (mean(&alone[1000..]) - mean(&alone[..1000]));
        assert!(error.abs() < 0.25, "{name}: {error}");
    }
    let sum: f64 = explanation.shares.iter().map(|it| it.amount.value).sum();
    assert!(share("d").is_none() && (sum - explanation.change).abs() < 1e-9);
}

/// Sales (a) follow a wandering market that a shop (b) shares. A meter (c) follows the sales.
fn shops(effect: f64, on_shop: f64) -> SeriesParts {
    let market = wander(11, 600, 1.0);
    let sales = stepped(noisy(&stage(&market, 1.0, 0.5), 12, 0.5), 520, effect);
    let meter = noisy(&stage(&sales, 1.0, 0.2), 13, 0.1);
    table([sales, stepped(market, 520, on_shop), meter])
}

fn impact(parts: &SeriesParts, also: &[&str]) -> Impact {
    let action = Action::new(Turn::new("a", 520.0), also.iter().map(|&it| it.into()).collect());
    let Details::Impact(impact) = answer(parts, Question::Impact(action)).unwrap().details else {
        panic!()
    };
    impact
}

#[test]
fn an_action_is_judged_by_what_it_left_alone() {
    for effect in [3.0, 0.0] {
        let found = impact(&shops(effect, 0.0), &[]);
        holds(found.effect, effect, 0.5);
        assert_eq!(
            (&found.controls[..], &found.touched[0].how),
            (&["b".to_owned()][..], &Touch::Follows("a".into()))
        );
        assert!(
            (found.total.value - 80.0 * found.effect.value).abs() < 1e-9
                && found.placebos.len() == 10
        );
    }
}

#[test]
fn a_control_that_jumps_with_the_action_or_is_named_is_not_used() {
    for (on_shop, also, how) in [(8.0, &[][..], Touch::Jumped), (0.0, &["b"], Touch::Named)] {
        let found = impact(&shops(3.0, on_shop), also);
        assert_eq!((found.controls.len(), &found.touched[0].how), (0, &how));
    }
}

#[test]
fn a_target_is_reached_through_a_valve_that_saturates() {
    let lever = settings(21, 2000);
    let flow =
        noisy(&stage(&Vec::from_iter(lever.iter().map(|it| it.tanh())), 2.0, 0.85), 22, 0.03);
    let parts =
        table([lever, noisy(&stage(&flow, -1.5, 0.9), 23, 0.03), flow, wander(24, 2000, 0.5)]);
    let target = |value: f64, by: &[&str]| {
        answer(
            &parts,
            Question::Target(Goal::new("b", value, by.iter().map(|&it| it.into()).collect())),
        )
    };
    let Details::Target(ranked) = target(-3.0 * 0.8_f64.tanh(), &[]).unwrap().details else {
        panic!()
    };
    let [first, second] = &ranked.settings[..] else { panic!("{ranked:?}") };
    assert_eq!((&*first.variable, first.lever, second.lever), ("a", Lever::Input, Lever::Driven));
    holds(first.setting, 0.8, 0.12);
    assert!((30.0..60.0).contains(&first.takes) && second.takes < first.takes, "{ranked:?}");

    assert_eq!(kinds(&target(6.0, &["c"]).unwrap().warnings), [WarningKind::OutsideData]);
    assert!(matches!(target(0.0, &["d"]), Err(Refusal::NoPath { .. })));
    assert!(matches!(target(1e3, &["a"]), Err(Refusal::OutOfReach { .. })));
}

#[test]
fn two_levers_share_a_move_and_each_keeps_its_own_pace() {
    let [a, b] = [31, 32].map(|seed| settings(seed, 2000));
    let sum = Vec::from_iter(
        stage(&a, 2.0, 0.8).into_iter().zip(stage(&b, -1.0, 0.94)).map(|(a, b)| a + b),
    );
    let parts = table([a, b, noisy(&sum, 33, 0.15)]);
    assert!((finding(&found(parts.clone()), "b", "c").gain.unwrap().value + 1.0).abs() < 0.12);
    let goal = Goal::new("c", 1.5, vec!["a".into(), "b".into()]);
    let Details::Target(target) = answer(&parts, Question::Target(goal)).unwrap().details else {
        panic!()
    };
    let [a, b] = [0, 1].map(|k| &target.settings[k]);
    assert!(
        (2.0 * a.setting.value - b.setting.value - 1.5).abs() < 0.15 && b.setting.value != b.now
    );
}

#[test]
fn a_set_point_comes_before_the_valve_that_its_controller_moves() {
    let simulation = ProcessSimulation::new(Process::Loop, 1);
    let outcome = done(Job::new(Data::ProcessSimulation(simulation), Method::auto()));
    let target =
        |by| outcome.answer(&Question::Target(Goal::new("oven_temp", 185.0, by)), None).unwrap();
    let Details::Target(ranked) = target(vec![]).details else { panic!() };
    assert_eq!(
        Vec::from_iter(ranked.settings.iter().map(|it| it.lever)),
        [Lever::SetPoint, Lever::Output]
    );
    assert!((ranked.settings[0].setting.value - 185.0).abs() < 0.3, "{ranked:?}");
    assert!(
        target(vec!["gas_valve".into()])
            .sentences()
            .next()
            .unwrap()
            .ends_with("set set_point instead.")
    );
}

#[test]
fn an_arrow_in_doubt_is_told_first_and_widens_the_interval() {
    let a = settings(41, 1500);
    let mut outcome = found(table([noisy(&stage(&a, 2.0, 0.8), 42, 0.1), a]));
    let goal = Question::Target(Goal::new("a", 1.0, vec![]));
    let width = |answered: &Answered| {
        let Details::Target(target) = &answered.details else { panic!() };
        target.settings[0].setting.high - target.settings[0].setting.low
    };
    let sure = outcome.answer(&goal, None).unwrap();
    outcome.findings.iter_mut().for_each(|it| (it.firm, it.probability) = (false, Some(0.6)));
    let doubted = outcome.answer(&goal, None).unwrap();
    assert!(doubted.sentences().next().unwrap().contains("in doubt: b → a (60%)"));
    assert!(sure.warnings.is_empty() && width(&doubted) > 20.0 * width(&sure));
}

#[test]
fn a_plan_knows_working_days_and_the_weather_that_it_is_given() {
    // Hours from a Monday. The load is up in working hours, and wherever it is cold or hot.
    let rows = 9 * 168;
    let weather = wander(51, rows, 0.98);
    let is_working = |row: usize| row / 24 % 7 < 5 && (8..17).contains(&(row % 24));
    let clean = Vec::from_iter(
        (0..rows).map(|row| 20.0 + 10.0 * f64::from(is_working(row)) + weather[row].abs()),
    );
    let time = (0..rows).map(|row| (4.0 * 24.0 + row as f64) * 3600.0).collect();
    let whole = Series::new(SeriesParts {
        time,
        clock: Clock::Calendar,
        ..table([noisy(&clean, 52, 0.3), weather])
    })
    .unwrap();
    let (past, mut plan) = (
        whole.select(|row| row < rows - 168).unwrap(),
        whole.select(|row| row >= rows - 168).unwrap(),
    );
    assert_eq!(
        Schedule::new(vec!["a".into()], &plan, &past).unwrap().answer(&past),
        Err(Refusal::PlannedTarget("a".into()))
    );
    plan.retain(|it| it.name == "b");
    assert!(matches!(
        Schedule::new(vec![], &plan, &whole).unwrap().answer(&whole),
        Err(Refusal::EarlyPlan { .. })
    ));

    let Details::Plan(planned) =
        Schedule::new(vec![], &plan, &past).unwrap().answer(&past).unwrap().details
    else {
        panic!()
    };
    let errors = Vec::from_iter(
        planned.courses[0]
            .outlook
            .values
            .iter()
            .zip(&clean[rows - 168..])
            .map(|(a, b)| (a - b).abs()),
    );
    assert!(planned.time == plan.time && mean(&errors) < 0.8, "{}", mean(&errors));
}

#[test]
fn a_shop_that_is_closed_on_sundays_has_a_week_in_its_outlook_and_a_band_that_holds() {
    for seed in 60..64 {
        let open = Vec::from_iter((0..560).map(|day| {
            if day % 7 == 6 && seed % 2 == 0 { 0.0 } else { 100.0 + 5.0 * f64::from(day % 7) }
        }));
        let sales =
            open.iter().zip(wander(seed, 560, 0.0)).map(|(it, noise)| it * (1.0 + 0.02 * noise));
        let whole = Series::new(table([sales.collect()])).unwrap();
        let mut plan = Schedule::default();
        plan.until = 60.0;
        let Details::Plan(planned) =
            plan.answer(&whole.select(|row| row < 500).unwrap()).unwrap().details
        else {
            panic!()
        };
        let outlook = &planned.courses[0].outlook;
        assert!(
            (0..60).all(|i| (outlook.values[i] - open[500 + i]).abs() < 2.0
                && outlook.high[i] - outlook.low[i] < 15.0),
            "{outlook:?}"
        );
    }
}

#[test]
fn a_moment_or_a_name_that_does_not_fit_is_refused() {
    let series = Series::new(shops(0.0, 0.0)).unwrap();
    let check = |name: &str, at| Question::Explain(Turn::new(name, at)).check(&series).unwrap_err();
    assert!(matches!(check("a", 10.0), Refusal::TooEarly { rows: 10, .. }));
    assert!(matches!(check("a", 600.0), Refusal::TooLate(_)));
    assert!(matches!(check("z", 300.0), Refusal::Unknown { .. }));
}
