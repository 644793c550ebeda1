//! Columns that are on or off, or that count.

use causeway_law::noise::Events;
use causeway_law::stats::{mean, quantile, sorted};

/// The share of its range that lies empty between a column's two states, at least.
const GAP: f64 = 0.6;
/// The least share of the rows in which a pump is off. A reading that is seldom 0 has outages, and its size is what matters.
const OFF: f64 = 0.1;
/// Of a count, the least share of the rows with none, and of the others with just one.
const NONE: f64 = 0.15;
const ONE: f64 = 0.1;
/// The shape with which a count's fit begins.
const SHAPE: f64 = 1.0;

/// How standard `values`, whose longer tail is upward, count events. A pump is on or off though its
/// flow varies a little while it runs. A column that `is_stepped` among several levels counts nothing.
pub fn events(values: &[f64], is_stepped: bool) -> Option<Events> {
    let ordered = sorted(values.iter().copied());
    let [least, most] = [0.0, 1.0].map(|share| quantile(&ordered, share));
    let (low, high) = ordered.split_at(ordered.partition_point(|&it| it < (least + most) / 2.0));
    let is_one_value = |side: &[f64]| side.first() == side.last();
    let is_state =
        |side: &[f64]| is_one_value(side) && side.len() as f64 > OFF * ordered.len() as f64;
    let is_pump =
        (is_state(low) || is_state(high)) && low.len().min(high.len()) > ordered.len() / 50;
    if high.first()? - low.last()? > GAP * (most - least)
        && (is_pump || is_one_value(low) && is_one_value(high))
    {
        let [none, one] = [low, high].map(|side| mean(side.iter().copied()));
        return Some(Events { none, each: one - none, most: 1.0, shape: None });
    }

    let (none, some) = ordered.split_at(ordered.partition_point(|&it| it == least));
    let each = some.first()? - least;
    let is_whole = |value: &f64| ((value - least) / each + 0.5).fract() - 0.5;
    let ones = some.partition_point(|&it| it == some[0]);
    let is_count = !is_stepped
        && none.len() as f64 > NONE * ordered.len() as f64
        && ones as f64 > ONE * some.len() as f64
        && some.iter().map(is_whole).all(|miss| miss.abs() < 0.01);
    is_count.then_some(Events {
        none: least,
        each,
        most: ((most - least) / each).round(),
        shape: Some(SHAPE),
    })
}

/// Whether most events of `values` are over, or have another count, by the next row.
pub fn is_brief(values: &[f64], events: Events) -> bool {
    let counts = values.windows(2).map(|it| [it[0], it[1]].map(|it| events.count(it)));
    mean(counts.filter(|it| it[0] > 0.0).map(|it| f64::from(it[0] == it[1]))) < 0.5
}

/// Whether a switch is always on for as long, and off for as long, as under a timer.
pub fn is_timed(values: &[f64], events: Events) -> bool {
    let spells = Vec::from_iter(
        values.chunk_by(|&a, &b| events.count(a) == events.count(b)).map(<[f64]>::len),
    );
    let whole = spells.get(1..spells.len() - 1).unwrap_or_default();
    whole.len() > 2 && whole.iter().zip(&whole[2..]).all(|(a, b)| a.abs_diff(*b) <= a.min(b) / 50)
}

#[test]
fn a_pump_is_on_or_off_and_small_whole_numbers_count() {
    let shape = |values: &[f64]| events(&values.repeat(5), false).map(|it| it.shape.is_some());
    assert_eq!(shape(&[0.0, 0.0, 34.0, 36.5, 35.1]), Some(false));
    assert_eq!(shape(&[0.0, 0.0, 0.0, 0.2, 0.2, 0.6, 1.0]), Some(true));
    assert_eq!(shape(&[0.0, 0.0, 0.0, 0.2, 0.27, 0.6, 1.0]), None);
    assert_eq!(shape(&[0.0, 0.1, 0.2, 3.0, 3.13]), None);
}
