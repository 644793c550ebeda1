use causeway_core::{Run, SeriesParts};

use super::*;
use crate::studies::fixtures::{Law, chain, equations, findings};

fn found(series: &Series) -> Changes {
    Changes::find(&equations(series), Watch::default()).unwrap()
}

fn from(start: usize, changed: impl Fn() -> Law) -> impl Fn(usize) -> Law {
    move |row| if row < start { Law::default() } else { changed() }
}

#[test]
fn each_aspect_of_a_law_is_told_and_timed() {
    let cases: [(Aspect, fn() -> Law); 4] = [
        (Aspect::Level, || Law { level: 1.0, ..Law::default() }),
        (Aspect::Memory, || Law { memory: -0.3, ..Law::default() }),
        (Aspect::Cause("a".into()), || Law { weight: 1.4, ..Law::default() }),
        (Aspect::Noise, || Law { noise: 2.0, ..Law::default() }),
    ];
    for (aspect, changed) in cases {
        let Changes { changes, .. } = found(&chain(1, 1000, from(600, changed)));
        let [change] = &changes[..] else { panic!("{changes:?}") };
        assert_eq!((&*change.variable, &change.aspect), ("b", &aspect));
        assert!(
            (change.time - 600.0).abs() < 25.0 && change.earliest < change.latest,
            "{change:?}"
        );
    }
}

#[test]
fn what_lies_downstream_follows_and_what_lies_upstream_is_not_named() {
    let found = found(&chain(2, 1000, from(500, || Law { level: 5.0, ..Law::default() })));
    assert_eq!(
        Vec::from_iter(found.changes.iter().map(|it| (&*it.variable, it.time))),
        [("b", 500.0)]
    );
    assert_eq!(found.followers, [Follower { variable: "c".into(), origin: "b".into() }]);
}

#[test]
fn a_cause_that_the_graph_missed_does_not_make_its_effect_an_origin() {
    let series = chain(3, 1000, from(500, || Law { level: 3.0, ..Law::default() }));
    let blind = Equations::new(&series, None, &findings(&[("a", "b")]), &Default::default());
    let changes = Changes::find(&blind, Watch::default()).unwrap().changes;
    assert_eq!(Vec::from_iter(changes.iter().map(|it| &*it.variable)), ["b"]);
}

#[test]
fn an_effect_that_turns_round_is_found_though_the_whole_shows_no_edge() {
    let series = chain(4, 1000, from(500, || Law { weight: -0.6, ..Law::default() }));
    let blind = Equations::new(&series, None, &findings(&[("b", "c")]), &Default::default());
    let changes = Changes::find(&blind, Watch::default()).unwrap().changes;
    assert_eq!((&*changes[0].variable, &changes[0].aspect), ("b", &Aspect::Cause("a".into())));
}

#[test]
fn an_upset_that_ends_is_timed_by_its_start() {
    let level = |row| if (250..600).contains(&row) { 1.5 } else { 0.0 };
    let found = found(&chain(5, 1000, |row| Law { level: level(row), ..Law::default() }));
    assert!((found.changes[0].time - 250.0).abs() < 10.0, "{found:?}");
}

#[test]
fn outliers_that_keep_coming_are_no_change() {
    let noise = |row| if row % 47 == 40 { 30.0 } else { 1.0 };
    let is_alarmed = |&seed: &u64| {
        !found(&chain(seed, 1000, |row| Law { noise: noise(row), ..Law::default() }))
            .changes
            .is_empty()
    };
    assert!((0..20).filter(is_alarmed).count() <= 1);
}

#[test]
fn the_normal_period_ends_in_the_first_run_that_reaches_it() {
    let mut parts: SeriesParts = chain(6, 200, |_| Law::default()).into_parts();
    parts.time = (0..200).map(|row| f64::from(row % 100)).collect();
    parts.runs = [0..100, 100..200].map(|rows| Run { name: String::new(), rows }).to_vec();
    let series = Series::new(parts).unwrap();
    let normal = |until| Watch::new(Some(until)).normal_rows(&series);
    assert_eq!([59.5, 99.0].map(normal), [Ok(Some(60)), Ok(Some(100))]);
    assert_eq!(
        [9.0, 100.0].map(normal),
        [Err(Error::ShortNormal(10)), Err(Error::NothingAfter(0))]
    );
}
