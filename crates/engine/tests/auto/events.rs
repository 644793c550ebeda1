//! Alarms, counts and states.

use std::fmt::Write;

use causeway_engine::finding::Sign;

use super::*;

/// Three alarms. b has a chance of 1% in a row, and of 20% in the third to the sixth after a.
fn alarms() -> [Vec<f64>; 3] {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    let [a, c] =
        [(); 2].map(|()| Vec::from_iter((0..8000).map(|_| f64::from(random.random_bool(0.01)))));
    let is_near = |row: usize| row > 6 && a[row - 6..row - 2].contains(&1.0);
    let b = Vec::from_iter(
        (0..8000).map(|row| f64::from(random.random_bool(if is_near(row) { 0.2 } else { 0.01 }))),
    );
    [a, b, c]
}

fn of_text(text: &str, method: Method) -> Outcome {
    done(job(files::Reader::new().parse([("plant.csv", text)]).unwrap().0.into_parts(), method))
}

#[test]
fn an_alarm_makes_another_so_many_times_as_likely_within_a_window() {
    let outcome = found(table(alarms()));
    assert_eq!((arrows(&outcome).as_str(), kind(&outcome, "b")), ("a>b", auto::Kind::Events));
    let Finding { ratio, gain, sentence, .. } = finding(&outcome, "a", "b");
    assert!(
        gain.is_none() && (ratio.unwrap().low..ratio.unwrap().high).contains(&20.0),
        "{ratio:?}"
    );
    assert!(
        sentence.starts_with("Each event of a makes b")
            && sentence.contains("between 3 time units and 6"),
        "{sentence}"
    );
    assert!((0.005..0.015).contains(&settles(&outcome, &[("a", 0.0)], "b", 50.0)));
}

#[test]
fn a_log_of_events_gives_the_same_arrow() {
    let (mut log, alarms) = (String::from("time,alarm,priority\n"), alarms());
    for row in 0..8000 {
        for (name, _) in
            ["pump trip", "low flow", "door"].iter().zip(&alarms).filter(|it| it.1[row] > 0.0)
        {
            writeln!(
                log,
                "2024-03-01 {:02}:{:02}:{:02},{name},high",
                row / 3600,
                row / 60 % 60,
                row % 60
            )
            .unwrap();
        }
    }
    assert_eq!(arrows(&of_text(&log, Method::auto())), "pump trip>low flow");
}

#[test]
fn counts_have_a_law_of_their_rate() {
    let (mut random, cause) = (ChaCha8Rng::seed_from_u64(2), wander(1, 2000, 0.5));
    let count = |rate: f64| random.sample(rand_distr::Poisson::new(rate).unwrap());
    let counts = after(&cause, 2, |it| (0.5 * it - 0.5).exp(), &[0.0; 2000])
        .into_iter()
        .map(count)
        .collect();
    let outcome = found(table([cause, counts]));
    assert_eq!(arrows(&outcome), "a>b");
    assert!((outcome.findings[0].ratio.unwrap().value.ln() - 0.5).abs() < 0.07);
    let rate = settles(&outcome, &[("a", 2.0)], "b", 50.0);
    assert!((rate / 0.5_f64.exp() - 1.0).abs() < 0.15, "{rate}");
}

#[test]
fn a_column_of_words_is_a_cause_for_auto_and_is_left_out_by_the_others() {
    let modes = Vec::from_iter((0..900).map(|row: usize| (row / 17).pow(2) % 7 % 3));
    let pushed = |levels: [f64; 3], seed| {
        let push = Vec::from_iter(modes.iter().map(|&it| levels[it]));
        lagging(&after(&push, 1, |it| it, &wander(seed, 900, 0.0)), 0.5)
    };
    let (power, sound, mut text) = (
        pushed([0.0, 4.0, 1.0], 1),
        pushed([0.0, 3.0, 3.0], 2),
        String::from("time,mode,power,sound\n"),
    );
    for row in 0..900 {
        writeln!(
            text,
            "{row},{},{},{}",
            ["idle", "cutting", "purge"][modes[row]],
            power[row],
            sound[row]
        )
        .unwrap();
    }
    let outcome = of_text(&text, Method::auto());
    assert_eq!(arrows(&outcome), "mode>power mode>sound");
    let Finding { sentence, gain, .. } = finding(&outcome, "mode", "power");
    let settled = Vec::from_iter(sentence.split(' ').filter_map(|word| word.parse::<f64>().ok()));
    assert!(
        gain.is_none() && sentence.starts_with("Against mode “idle”, power settles"),
        "{sentence}"
    );
    assert!((settled[0] - 8.0).abs() < 0.8 && (settled[1] - 2.0).abs() < 0.5, "{sentence}");

    let other = of_text(&text, "granger".parse().unwrap());
    assert_eq!(other.graph.variables, ["power", "sound"]);
    assert!(kinds(&other.warnings).contains(&WarningKind::IgnoredColumn));
}

#[test]
fn states_that_come_in_turn_are_no_angle_and_may_gate_an_effect() {
    let state =
        Vec::from_iter((0..1500).map(|row: u32| f64::from((row + row * row / 3000) / 23 % 5)));
    let (cause, noise) = (wander(1, 1500, 0.5), wander(2, 1500, 0.0));
    let gated = Vec::from_iter(
        cause.iter().zip(&state).map(|(x, &state)| if state == 2.0 { 3.0 * x } else { 0.0 }),
    );
    let outcome = found(table([state, cause, after(&gated, 1, |it| it, &noise)]));
    assert_eq!(arrows(&outcome), "a>c b>c");
    assert_eq!(finding(&outcome, "b", "c").sign(), Some(Sign::Mixed));
}

#[test]
fn an_effect_that_turns_round_by_unmarked_spells_is_found() {
    let (cause, noise) = (wander(1, 1200, 0.5), wander(2, 1200, 0.0));
    let turned = Vec::from_iter((0..1200).map(|row: usize| {
        if ((row + row * row / 4000) / 110).is_multiple_of(2) { cause[row] } else { -cause[row] }
    }));
    let outcome =
        found(table([cause, after(&turned, 1, |it| 1.2 * it, &noise), wander(3, 1200, 0.5)]));
    assert_eq!(arrows(&outcome), "a>b");
    assert_eq!(outcome.findings[0].sign(), Some(Sign::Mixed));
}
