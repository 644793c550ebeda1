//! Changes that are brief, slow or late, or of a variable with no law.

use causeway_engine::study::{Aspect, Changes, Study, Watch};

use super::*;

fn changes(parts: SeriesParts, normal_until: Option<f64>) -> Changes {
    let mut job = job(parts, Method::auto());
    job.study = Study::Changes(Watch::new(normal_until));
    done(job).changes.unwrap()
}

/// a → b → c in 1,000 rows, in each of which b gets this `push`.
fn chain(push: impl Fn(usize) -> f64) -> SeriesParts {
    let own = Vec::from_iter(
        wander(2, 1000, 0.0).into_iter().enumerate().map(|(row, it)| it + push(row)),
    );
    let a = wander(1, 1000, 0.5);
    let b = lagging(&after(&a, 1, |it| 0.6 * it, &own), 0.5);
    let c = after(&b, 1, |it| 0.7 * it, &wander(3, 1000, 0.3));
    table([a, b, c])
}

fn origin(found: &Changes) -> (&str, &Aspect) {
    assert!(found.untested.is_empty(), "{found:?}");
    let first = found.changes.first().unwrap_or_else(|| panic!("{found:?}"));
    (&first.variable, &first.aspect)
}

#[test]
fn an_upset_of_one_row_is_found_with_its_size() {
    for normal in [None, Some(500.0)] {
        let found = changes(chain(|row| 12.0 * f64::from(row == 700)), normal);
        let first = &found.changes[0];
        assert_eq!(
            (origin(&found), first.time, first.until),
            (("b", &Aspect::Brief), 700.0, Some(700.0))
        );
        assert!((first.size.unwrap() - 12.0).abs() < 3.5, "{first:?}");
    }
}

#[test]
fn five_rows_after_the_normal_period_are_enough() {
    let found = changes(chain(|row| 7.0 * f64::from(row >= 995)), Some(994.0));
    assert_eq!((origin(&found).0, found.changes[0].time), ("b", 995.0));
}

#[test]
fn a_drift_that_begins_is_a_change_and_a_trend_throughout_is_none() {
    for normal in [None, Some(500.0)] {
        let drifting = changes(chain(|row| row.saturating_sub(600) as f64 / 150.0), normal);
        assert_eq!(origin(&drifting), ("b", &Aspect::Drift));
        assert_eq!(changes(chain(|row| row as f64 / 500.0), normal).changes, []);
    }
}

#[test]
fn prices_whose_moves_grow_with_them_have_not_changed() {
    let prices = |seed: u64| {
        table((0..4).map(|k| {
            wander(4 * seed + k, 1000, 1.0).into_iter().map(|it| (0.03 * it).exp()).collect()
        }))
    };
    assert!(
        (0..5).filter(|&seed| !changes(prices(seed), Some(500.0)).changes.is_empty()).count() <= 1
    );
}

#[test]
fn a_sensor_that_freezes_has_changed_and_a_price_that_is_set_each_week_has_not() {
    let mut frozen = chain(|_| 0.0);
    frozen.variables[1].values[800..].fill(0.5);
    let found = changes(frozen, None);
    assert!(origin(&found).0 == "b" && (found.changes[0].time - 800.0).abs() < 3.0, "{found:?}");

    let price = Vec::from_iter(wander(4, 100, 0.0).into_iter().flat_map(|it| [it; 7]));
    assert_eq!(
        changes(table([after(&price, 1, |it| -it, &wander(5, 700, 0.3)), price]), None).changes,
        []
    );
}

#[test]
fn the_first_switch_to_trip_is_the_origin_though_nothing_moved_before() {
    let trips = [(160, 0.0), (150, 1.0)]
        .map(|(at, from)| (0..200).map(|row| if row < at { from } else { 1.0 - from }).collect());
    let found = changes(table(trips), Some(100.0));
    assert_eq!(
        (origin(&found), found.changes[0].time, found.changes[0].size),
        (("b", &Aspect::Range), 150.0, Some(-1.0))
    );
}

#[test]
fn an_input_that_moves_to_other_settings_and_an_alarm_that_comes_oftener_are_origins() {
    let levels = wander(5, 50, 0.0)
        .into_iter()
        .enumerate()
        .flat_map(|(k, it)| [it + 6.0 * f64::from(k >= 35); 20]);
    let input = Vec::from_iter(levels);
    let output = after(&input, 2, |it| it, &wander(6, 1000, 0.3));
    assert_eq!(origin(&changes(table([output, input]), Some(500.0))).0, "b");

    let alarm = wander(7, 1000, 0.0)
        .into_iter()
        .enumerate()
        .map(|(row, it)| f64::from(it > if row < 700 { 2.1 } else { 0.9 }));
    let found = changes(table([wander(8, 1000, 0.5), alarm.collect()]), None);
    assert!(origin(&found).0 == "b" && (found.changes[0].time - 700.0).abs() < 30.0, "{found:?}");
}
