//! Columns that were measured now and then, and filled by straight lines.

use causeway_law::stats::{mean, median, sorted};

/// The fewest measurements, and the most rows from one to the next. An input's ramps are fewer and longer.
const FEWEST: usize = 20;
const LONGEST: usize = 30;
/// The share of the bending that rounding may put between them.
const ROUNDING: f64 = 0.02;

/// The rows from each measurement to the next, and the first measured row, if the line bends nowhere else.
pub fn grid(values: &[f64]) -> Option<(usize, usize)> {
    let bends = Vec::from_iter(values.windows(3).map(|x| (x[0] - 2.0 * x[1] + x[2]).abs()));
    let usual = mean(bends.iter().copied());
    let sharp = Vec::from_iter((0..bends.len()).filter(|&row| bends[row] > usual));
    let gaps = Vec::from_iter(sharp.windows(2).map(|it| (it[1] - it[0]) as f64));
    let rows = median(gaps.into_iter()) as usize;
    ((2..=LONGEST).contains(&rows) && sharp.len() >= FEWEST).then_some(())?;

    let bending = |rows: &mut dyn Iterator<Item = &f64>| {
        rows.filter(|it| !it.is_nan()).map(|it| it * it).sum::<f64>()
    };
    let on_grid = |first: usize| bending(&mut bends[first..].iter().step_by(rows));
    let first =
        (0..rows).find(|&first| on_grid(first) > (1.0 - ROUNDING) * bending(&mut bends.iter()))?;
    // A triangular wave turns at the same few levels.
    let mut levels = sorted(sharp.iter().map(|row| values[row + 1]));
    levels.dedup_by(|a, b| (*a - *b).abs() < 1e-6);
    (levels.len() >= FEWEST / 2).then_some((rows, (first + 1) % rows))
}

#[test]
fn straight_lines_between_measurements_are_told_from_a_curve_and_a_triangular_wave() {
    let between = |at: fn(f64) -> f64| {
        let line = |row: f64| {
            let (knot, share) = ((row / 6.0).floor(), (row / 6.0).fract());
            (1e3 * (at(knot) + share * (at(knot + 1.0) - at(knot)))).round() / 1e3
        };
        Vec::from_iter((2..600).map(f64::from).map(line))
    };
    assert_eq!(grid(&between(|knot| (knot * knot).sin())), Some((6, 4)));
    assert_eq!(grid(&between(|knot| knot % 2.0)), None);
    assert_eq!(grid(&Vec::from_iter((0..600).map(|row| (f64::from(row) / 3.0).sin()))), None);
}
