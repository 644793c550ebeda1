//! A forecast in words, tables and plots.

use causeway_analysis::forecast::{Contender, Contest, Forecast, Forecaster, Outlook, Standing};
use causeway_analysis::response::Band;
use causeway_core::Clock;
use causeway_core::description::Value;
use causeway_core::digits::{count, number, percent, within};
use causeway_engine::Method;

use crate::charts::{self, Plot};
use crate::table::Table;
use crate::wording::time_stamp;

/// A 90% band that held less than this share of the test part is called too narrow.
const COVERED: f64 = 0.8;

/// Whose the outlook is, and how far it can be trusted.
pub fn verdict(forecast: &Forecast, method: &Method) -> Vec<String> {
    let by_runs = method.get("holdout") == Some(Value::Choice("runs".to_owned()));
    let part = if by_runs { "the held-out runs" } else { "the later period" };
    let standings = forecast.standings();
    let name = |contender: Contender| contender.title().to_lowercase();
    let error = |who| standings.iter().find(|it| it.contender == who).map_or(0.0, Standing::mean);
    let Some(Contest { winner, coverage, .. }) = forecast.contest else {
        let best = standings.iter().min_by(|a, b| a.mean().total_cmp(&b.mean()));
        return Vec::from_iter(best.map(|it| format!("Best on {part}: {}.", name(it.contender))));
    };
    let tested = match error(winner) / error(Contender::Persistence) {
        _ if winner == Contender::Persistence => "Nothing beat keeping the last values.".to_owned(),
        ratio @ ..1.0 => {
            format!(
                "On {part} its error was {} below that of keeping the last values.",
                percent(1.0 - ratio)
            )
        }
        _ => format!("But on {part} it did no better than keeping the last values."),
    };
    let doubt = if coverage < COVERED { ", so it is too narrow" } else { "" };
    vec![
        format!(
            "The outlook comes from {}, the best of {} on validation.",
            name(winner),
            count(standings.len(), "forecaster")
        ),
        tested,
        format!("Its 90% band held {} of the values there{doubt}.", percent(coverage)),
    ]
}

/// Each forecaster's error at no more than `most` leads, its mean over all of them, and the same on
/// the validation part.
pub fn errors(forecast: &Forecast, most: usize) -> Table {
    let (standings, horizon) = (forecast.standings(), forecast.horizon());
    let row = |name: String, error: &dyn Fn(&Standing) -> Option<f64>| {
        let cells = standings.iter().map(|it| error(it).map(number));
        [Some(name)].into_iter().chain(cells).collect::<Option<Vec<String>>>()
    };
    let rows = leads(horizon, most).map(|i| row(forecast.lead(i + 1), &|it| Some(it.errors[i])));
    let mean = row("Mean".to_owned(), &|it| (horizon > 1).then(|| it.mean()));
    let validation = row("Validation".to_owned(), &|it| it.validation);
    let header = ["Ahead"].into_iter().chain(standings.iter().map(|it| it.contender.title()));
    Table::new(header, rows.chain([mean, validation]).flatten())
}

/// Where each target of each run ends, in at most so many `rows`, and a sentence on that table.
pub fn outlook(forecast: &Forecast, rows: usize) -> Option<(Table, String)> {
    let (contest, last) = (forecast.contest.as_ref()?, forecast.horizon() - 1);
    let row = |outlook: &Outlook, target: usize| {
        let (value, margin) = (outlook.course.values[target][last], contest.margins[target][last]);
        // The forecasters reckon in single precision.
        let width = margin.max(2e-3 * value.abs());
        let [value, low, high] =
            [value, value - margin, value + margin].map(|it| within(it, width));
        let time = time_stamp(forecast.clock, outlook.course.time[last]);
        let cells = [outlook.run.clone(), forecast.targets[target].clone(), time];
        cells.into_iter().chain([format!("{value} ({low} to {high})")])
    };
    let targets = forecast.targets.len();
    let all =
        contest.outlooks.iter().flat_map(|it| (0..targets).map(move |target| row(it, target)));
    let unnamed = usize::from(contest.outlooks.len() == 1);
    let header = ["Run", "Target", "At", "Outlook"].into_iter().skip(unnamed);
    let table = Table::new(header, all.take(rows).map(|row| row.skip(unnamed).collect()));
    let unit = contest.unit.as_deref().unwrap_or("each column’s own unit");
    let rest = match contest.outlooks.len() * targets - table.rows.len() {
        0 => String::new(),
        more => format!(" The outlook’s CSV has {more} more."),
    };
    Some((table, format!("In {unit}, with the 90% band.{rest}")))
}

/// One target past the end of one run, in its band, if there is more than a row to draw.
pub fn outlook_plot(forecast: &Forecast, run: usize, target: usize) -> Option<Plot> {
    let contest = forecast.contest.as_ref().filter(|_| forecast.horizon() > 1)?;
    let (outlook, mut band) = (contest.outlooks.get(run)?, Band::default());
    [band.low, band.high] = contest.band(outlook, target);
    band.values.clone_from(&outlook.course.values[target]);
    let (xs, axis) = ahead(forecast);
    Some(charts::banded(caption(forecast, target), &xs, axis, &band))
}

/// The errors by horizon, and whose they are: the winner's, persistence's and the factors'.
pub fn errors_plot(forecast: &Forecast) -> Option<(Plot, Vec<Contender>)> {
    let (standings, drawn) = (forecast.standings(), drawn(forecast));
    let errors =
        |&who: &Contender| Some(&standings.iter().find(|it| it.contender == who)?.errors[..]);
    let errors = drawn.iter().map(errors).collect::<Option<Vec<_>>>()?;
    let (xs, axis) = ahead(forecast);
    let svg = charts::forecasters(&xs, &[], &errors);
    (xs.len() > 1).then(|| (Plot { caption: forecast.measure.to_string(), svg, axis }, drawn))
}

/// What the same forecasters said of one `target` in the test part, over what was measured.
pub fn excerpt_plot(forecast: &Forecast, target: usize) -> (Plot, Vec<Contender>) {
    let Forecast { truth, scores, contest, clock, step, .. } = forecast;
    let said = |&who: &Contender| {
        let score = scores.iter().find(|it| Contender::from(it.forecaster) == who);
        Some(&score.map(|it| &it.excerpt).or(contest.as_ref().map(|it| &it.excerpt))?[target][..])
    };
    let (drawn, first) = (drawn(forecast), truth.time.first().copied().unwrap_or_default());
    let rows = Vec::from_iter(truth.time.iter().map(|time| (time - first) / step));
    let said = Vec::from_iter(drawn.iter().filter_map(said));
    let svg = charts::forecasters(&rows, &truth.values[target], &said);
    let axis = format!("rows from {}", time_stamp(*clock, first));
    (Plot { caption: caption(forecast, target), svg, axis }, drawn)
}

fn drawn(forecast: &Forecast) -> Vec<Contender> {
    let others = [Forecaster::Persistence, Forecaster::Factors].map(Contender::from);
    let winner = forecast.winner();
    [winner].into_iter().chain(others.into_iter().filter(|&it| it != winner)).collect()
}

fn caption(forecast: &Forecast, target: usize) -> String {
    let unit = forecast.contest.as_ref().and_then(|it| it.unit.as_ref());
    forecast.targets[target].clone() + &unit.map(|unit| format!(", in {unit}")).unwrap_or_default()
}

/// Each row of the horizon, and the name of that axis.
fn ahead(forecast: &Forecast) -> (Vec<f64>, String) {
    let axis = match forecast.clock {
        Clock::Rows => "rows ahead".to_owned(),
        _ => format!("steps of {} ahead", forecast.lead(1)),
    };
    ((1..=forecast.horizon()).map(|row| row as f64).collect(), axis)
}

/// Evenly spaced indices below `horizon` that end on the last.
fn leads(horizon: usize, most: usize) -> impl Iterator<Item = usize> {
    (0..horizon).rev().step_by(horizon.div_ceil(most).max(1)).rev()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_horizon_is_thinned_and_keeps_its_end() {
        let leads = |horizon| Vec::from_iter(leads(horizon, 4));
        assert_eq!(
            [leads(48), leads(5), leads(2), leads(0)],
            [&[11, 23, 35, 47][..], &[0, 2, 4], &[0, 1], &[]]
        );
    }
}
