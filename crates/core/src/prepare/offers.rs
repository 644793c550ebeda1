//! The steps that suit a recording.

use crate::{Clock, Series, Variable};

use crate::prepare::angle::{is_called, is_direction};
use crate::prepare::{Period, Step};

/// An average is offered if it leaves so many rows.
const MIN_ROWS: f64 = 40.0;
/// Words in the name of a speed.
const SPEEDS: &[&str] = &["ws", "wspd", "wspm", "windspeed", "speed", "spd", "ff"];

/// The steps to offer for `series`, which is as it was read, beside those that are `chosen`. Its
/// files may also have some columns of `compass` words.
pub fn offers(series: &Series, compass: &[String], chosen: &[Step]) -> Vec<Step> {
    let (step, span) = (series.usual_step(), series.steps().sum::<f64>());
    let averaged = chosen
        .iter()
        .find_map(|it| if let Step::Average { per } = it { Some(per.length()) } else { None });
    let shortest_run =
        series.runs.iter().map(|run| series.time[run.rows.end - 1] - series.time[run.rows.start]);
    let shortest_run = shortest_run.fold(f64::INFINITY, f64::min) + step;

    let mut offers = components(series, compass);
    if series.clock == Clock::Calendar {
        let can_average =
            |per: &Period| per.length() >= 1.9 * step && span >= MIN_ROWS * per.length();
        let has_cycle = |cycle: &Period| {
            cycle.length() >= 3.9 * averaged.unwrap_or(step)
                && shortest_run >= 1.96 * cycle.length()
        };
        offers.extend(
            [Period::Hour, Period::Day, Period::Month]
                .into_iter()
                .filter(can_average)
                .map(Step::average),
        );
        offers.extend(
            [Period::Day, Period::Year]
                .into_iter()
                .filter(has_cycle)
                .map(|it| Step::anomalies(it, &[])),
        );
    }
    offers.extend(
        (!series.is_uneven() && series.variables.iter().any(wanders))
            .then(|| Step::differences(&[])),
    );
    offers
}

/// Each direction with the speed that stands nearest to it.
fn components(series: &Series, compass: &[String]) -> Vec<Step> {
    let all = || series.variables.iter().enumerate();
    let speed = |near: usize| {
        let speeds = all().filter(|(_, it)| is_called(it, SPEEDS) && !is_direction(it));
        speeds.min_by_key(|(i, _)| i.abs_diff(near)).map(|(_, speed)| speed.name.as_str())
    };
    let angles = all()
        .filter(|(_, it)| is_direction(it) && !compass.contains(&it.name))
        .map(|(i, it)| (i, &it.name));
    angles
        .chain(compass.iter().map(|name| (0, name)))
        .map(|(i, angle)| Step::components(angle, speed(i)))
        .collect()
}

/// Whether `variable` strays as a random walk or a running total does. The mean square of n steps of
/// a random walk is about 6 / n of its variance.
fn wanders(variable: &Variable) -> bool {
    let squares = variable
        .values
        .windows(2)
        .map(|pair| (pair[1] - pair[0]).powi(2))
        .filter(|it| !it.is_nan());
    squares.clone().count() as f64 >= MIN_ROWS
        && squares.sum::<f64>() < 20.0 * variable.moments().1.powi(2)
}
