//! Plots, as SVG from plotters.
//!
//! Their SVG holds numbers only, never a user's text, so it is safe to insert as markup. The style
//! sheet gives them their colours, by the opacity that each stroke is drawn with.

use std::ops::Range;

use causeway_analysis::response::{Band, Course, Extent};
use causeway_cadyt::{Replay, Response};
use causeway_core::digits::{number, within};
use causeway_factors::Epoch;
use plotters::coord::Shift;
use plotters::prelude::*;

use crate::sketch::Trace;
use crate::time::TimeUnit;

/// plotters rounds to whole units, so plots are drawn this much larger than they are shown.
const FINE: u32 = 6;
const DATA: RGBAColor = RGBAColor(0, 0, 0, 1.0);
const SECOND: RGBAColor = RGBAColor(0, 0, 0, 0.75);
const THIRD: RGBAColor = RGBAColor(0, 0, 0, 0.8);
const TRUTH: RGBAColor = RGBAColor(0, 0, 0, 0.9);
const BAND: RGBAColor = RGBAColor(0, 0, 0, 0.2);
const RISE: RGBAColor = RGBAColor(0, 0, 0, 0.6);
const FALL: RGBAColor = RGBAColor(0, 0, 0, 0.65);
const GRID: RGBAColor = RGBAColor(0, 0, 0, 0.5);

/// How many times the lines' own range a band may reach beyond them.
const BAND_REACH: f64 = 10.0;

/// A line breaks where its points are so many times as far apart as they are on average.
const GAP: f64 = 4.0;

type Drawn = Result<(), DrawingAreaErrorKind<std::io::Error>>;

/// A chart with its words, which may be a user's.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Plot {
    /// Above it.
    pub caption: String,
    /// The chart.
    pub svg: String,
    /// The name of the axis below it.
    pub axis: String,
}

/// A column's values with no axes, which stretches to fill its box.
pub fn trace(trace: &Trace) -> String {
    let Some((low, high)) = trace.range else { return String::new() };
    let height = |value: f64| if high > low { (value - low) / (high - low) } else { 0.5 };
    let plot = svg((600, 60), |area| {
        let mut chart = ChartBuilder::on(area)
            .build_cartesian_2d(0.0..1.0, -Trace::MARGIN..1.0 + Trace::MARGIN)?;
        for line in &trace.lines {
            chart.draw_series(LineSeries::new(line.iter().map(|&(x, y)| (x, height(y))), DATA))?;
        }
        Ok(())
    });
    stretching(plot)
}

/// A fitted response as a rate per `unit`, in its credible band.
pub fn response(Response { curve, margins, .. }: &Response, unit: TimeUnit) -> String {
    let xs = spread(curve.from..curve.to, curve.values.len());
    let [values, margins] = [&curve.values, margins].map(|rates| per(unit, rates));
    let edge = |sign: f64| {
        Vec::from_iter(values.iter().zip(&margins).map(|(y, margin)| y + sign * margin))
    };
    lines(&xs, &[(&values, DATA)], [&edge(-1.0), &edge(1.0)])
}

/// A law's rate of change over the measured one, along the recording in per cent.
pub fn replay(Replay { measured, fitted, .. }: &Replay, unit: TimeUnit) -> String {
    let [measured, fitted] = [measured, fitted].map(|rates| per(unit, rates));
    lines(&spread(0.0..100.0, fitted.len()), &[(&measured, TRUTH), (&fitted, DATA)], NO_BAND)
}

/// A variable in a scenario, with its band and its undisturbed run.
pub fn course(time: &[f64], course: &Course, extent: Extent, unit: TimeUnit) -> Plot {
    let Course { name, values, low, high, undisturbed, .. } = course;
    let [last, calm] = [values, undisturbed]
        .map(|it| within(it.last().copied().unwrap_or_default(), extent.width()));
    let caption = format!("{name}: ends at {last}, undisturbed at {calm}");
    let lines = [(&undisturbed[..], SECOND), (values, DATA)];
    in_band(caption, &unit.count(time), unit.plural(), &lines, [low, high], extent.width())
}

/// A course in its band.
pub fn banded(caption: String, xs: &[f64], axis: String, band: &Band) -> Plot {
    in_band(caption, xs, axis, &[(&band.values, DATA)], [&band.low, &band.high], 0.0)
}

/// The same, on its way to a `target`.
pub fn towards(caption: String, xs: &[f64], axis: String, band: &Band, target: f64) -> Plot {
    let lines = [(&vec![target; xs.len()][..], SECOND), (&band.values, DATA)];
    in_band(caption, xs, axis, &lines, [&band.low, &band.high], 0.0)
}

/// One bar of a waterfall within `span`, with no axes: where it begins and ends, and the interval of its end.
pub fn bar(span: Range<f64>, [from, to, low, high]: [f64; 4]) -> String {
    let place = |value: f64| (value - span.start) / (span.end - span.start).max(f64::MIN_POSITIVE);
    let [zero, from, to, low, high] = [0.0, from, to, low, high].map(place);
    stretching(svg((600, 24), |area| {
        let mut chart = ChartBuilder::on(area).build_cartesian_2d(0.0..1.0, 0.0..1.0)?;
        chart.draw_series(LineSeries::new([(zero, 0.0), (zero, 1.0)], GRID))?;
        let corners = [(from, 0.15), (to, 0.15), (to, 0.85), (from, 0.85)];
        chart.draw_series([Polygon::new(corners, if to < from { FALL } else { RISE })])?;
        chart.draw_series(LineSeries::new([(low, 0.5), (high, 0.5)], TRUTH))?;
        Ok(())
    }))
}

fn stretching(svg: String) -> String {
    svg.replacen("<svg", r#"<svg preserveAspectRatio="none""#, 1)
}

/// A free run in its band, over what was `measured`.
pub fn free_run(caption: String, xs: &[f64], axis: String, run: &Band, measured: &[f64]) -> Plot {
    in_band(
        caption,
        xs,
        axis,
        &[(measured, TRUTH), (&run.values, DATA)],
        [&run.low, &run.high],
        0.0,
    )
}

/// A band that dwarfs both the lines and the `usual` range is cut, and then the caption says so.
fn in_band(
    mut caption: String,
    xs: &[f64],
    axis: String,
    drawn: &[(&[f64], RGBAColor)],
    band: [&[f64]; 2],
    usual: f64,
) -> Plot {
    let (least, greatest) = bounds(drawn.iter().flat_map(|(values, _)| *values));
    let reach = Some(BAND_REACH * usual.max(greatest - least))
        .filter(|&it| it > 0.0)
        .unwrap_or(f64::INFINITY);
    let (floor, ceiling) = ((least - reach).min(greatest), (greatest + reach).max(least));
    let (low, high) = bounds(band.into_iter().flatten());
    if low < floor || high > ceiling {
        caption += &format!(". The band is cut: it runs from {} to {}", number(low), number(high));
    }
    let band = band.map(|edge| Vec::from_iter(edge.iter().map(|y| y.clamp(floor, ceiling))));
    Plot { caption, svg: lines(xs, drawn, [&band[0], &band[1]]), axis }
}

/// Up to three forecasters' values, the first on top, over the `truth` if there is one.
pub fn forecasters(xs: &[f64], truth: &[f64], values: &[&[f64]]) -> String {
    let styled = values.iter().copied().zip([DATA, SECOND, THIRD]).rev();
    lines(xs, &Vec::from_iter([(truth, TRUTH)].into_iter().chain(styled)), NO_BAND)
}

/// The validation loss of each epoch, over the training loss. The penalties in the latter can start
/// out huge, so it is cut off at twice the former's greatest.
pub fn losses(curve: &[Epoch]) -> String {
    let ceiling = 2.0 * curve.iter().map(|epoch| epoch.validation).fold(0.0, f32::max);
    let training: Vec<f64> = curve.iter().map(|epoch| epoch.training.min(ceiling).into()).collect();
    let validation: Vec<f64> = curve.iter().map(|epoch| epoch.validation.into()).collect();
    lines(
        &spread(1.0..curve.len() as f64, curve.len()),
        &[(&training, SECOND), (&validation, DATA)],
        NO_BAND,
    )
}

/// A square cloud with no axes. Each coordinate is standardised, and cut off at three deviations.
pub fn scatter(xs: &[f64], ys: &[f64]) -> String {
    let standardised = |values: &[f64]| -> Vec<f64> {
        let mean = values.iter().sum::<f64>() / values.len() as f64;
        let deviation =
            (values.iter().map(|x| (x - mean).powi(2)).sum::<f64>() / values.len() as f64).sqrt();
        values.iter().map(|x| (x - mean) / deviation).collect()
    };
    svg((100, 100), |area| {
        let mut chart = ChartBuilder::on(area).build_cartesian_2d(-3.0..3.0, -3.0..3.0)?;
        let points = standardised(xs)
            .into_iter()
            .zip(standardised(ys))
            .filter(|(x, y)| x.abs() < 3.0 && y.abs() < 3.0);
        chart.draw_series(
            points.take(250).map(|point| Circle::new(point, FINE + 2, DATA.filled())),
        )?;
        Ok(())
    })
}

fn spread(span: Range<f64>, count: usize) -> Vec<f64> {
    (0..count)
        .map(|i| span.start + (span.end - span.start) * i as f64 / (count - 1) as f64)
        .collect()
}

fn per(unit: TimeUnit, rates: &[f64]) -> Vec<f64> {
    rates.iter().map(|rate| rate * unit.length).collect()
}

fn bounds<'a>(values: impl Iterator<Item = &'a f64>) -> (f64, f64) {
    values.fold((f64::MAX, f64::MIN), |(low, high), &y| (low.min(y), high.max(y)))
}

const NO_BAND: [&[f64]; 2] = [&[], &[]];

/// Lines over rising `xs`, with axes.
fn lines(xs: &[f64], lines: &[(&[f64], RGBAColor)], band: [&[f64]; 2]) -> String {
    let span = xs.first().copied().unwrap_or(0.0)..xs.last().copied().unwrap_or(0.0);
    let (low, high) = bounds(lines.iter().map(|(values, _)| *values).chain(band).flatten());
    let points = |ys: &[f64]| Vec::from_iter(xs.iter().copied().zip(ys.iter().copied()));
    let band =
        band.map(|edge| Vec::from_iter(points(edge).into_iter().filter(|it| !it.1.is_nan())));
    let pad = match high - low {
        range if range > 1e-9 * high.abs() => 0.06 * range,
        _ if high == 0.0 => 1.0,
        _ => 0.01 * high.abs(),
    };
    let width = span.end - span.start;
    // plotters' search for ticks does not end on a range that is empty or not finite.
    if !(low <= high
        && (high - low + 2.0 * pad).is_finite()
        && width.is_normal()
        && width > 1e-12 * span.end.abs())
    {
        return String::new();
    }
    svg((380, 170), |area| {
        let mut chart = (ChartBuilder::on(area).margin(6 * FINE).margin_right(16 * FINE))
            .x_label_area_size(24 * FINE)
            .y_label_area_size(58 * FINE)
            .build_cartesian_2d(span.clone(), low - pad..high + pad)?;
        (chart.configure_mesh().x_labels(6).y_labels(5).max_light_lines(0))
            .x_label_formatter(&|&x| tick(x, width))
            .y_label_formatter(&|&y| tick(y, high - low + pad))
            .set_all_tick_mark_size(4 * FINE)
            .label_style(("sans-serif", 14 * FINE))
            .bold_line_style(GRID)
            .axis_style(GRID)
            .draw()?;
        let outline = Vec::from_iter(band[0].iter().chain(band[1].iter().rev()).copied());
        chart.draw_series((!outline.is_empty()).then(|| Polygon::new(outline, BAND)))?;
        for (values, colour) in lines {
            for stretch in stretches(points(values)) {
                chart.draw_series(LineSeries::new(stretch, colour))?;
            }
        }
        Ok(())
    })
}

/// The `points` that have a value, parted wherever they are far further apart than they usually are.
fn stretches(mut points: Vec<(f64, f64)>) -> Vec<Vec<(f64, f64)>> {
    points.retain(|it| !it.1.is_nan());
    let usual = points
        .len()
        .checked_sub(1)
        .map_or(0.0, |last| (points[last].0 - points[0].0) / last as f64);
    Vec::from_iter(points.chunk_by(|a, b| b.0 - a.0 <= GAP * usual).map(Vec::from))
}

/// Has the digits that tell the ticks of an axis of this `span` apart.
fn tick(value: f64, span: f64) -> String {
    match value.abs() / span {
        ..1e-9 => "0".to_owned(),
        10.0.. if span > 1e-4 => {
            format!("{value:.*}", (1.0 - span.log10().floor()).max(0.0) as usize)
        }
        _ => number(value),
    }
}

fn svg(size: (u32, u32), draw: impl FnOnce(&DrawingArea<SVGBackend, Shift>) -> Drawn) -> String {
    let mut text = String::new();
    let area =
        SVGBackend::with_string(&mut text, (size.0 * FINE, size.1 * FINE)).into_drawing_area();
    draw(&area).and_then(|()| area.present()).expect("a string takes any drawing");
    drop(area);
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_axis_that_has_no_ticks_gives_no_plot() {
        let plot = |xs: &[f64], ys: &[f64]| forecasters(xs, ys, &[]);
        assert!(plot(&[0.0, 1.0], &[5.0, 5.0]).contains("<polyline"));
        assert_eq!(plot(&[], &[]), "");
        assert_eq!(plot(&[1.0, 1.0], &[0.0, 1.0]), "");
        assert_eq!(plot(&[0.0, 1.0], &[f64::NAN, f64::NAN]), "");
        assert_eq!(plot(&[0.0, 1.0], &[-f64::MAX, f64::MAX]), "");
    }

    #[test]
    fn ticks_far_from_zero_differ() {
        assert_eq!([101_325.0, 101_325.2].map(|it| tick(it, 1.0)), ["101325.0", "101325.2"]);
        assert_eq!(tick(1e-17, 1.0), "0");
    }

    #[test]
    fn a_band_is_drawn_whole_or_said_to_be_cut() {
        let course = |high: f64| {
            let band =
                serde_json::json!({"values": [5.0, 6.0], "low": [5.0, -2.9], "high": [5.0, high]});
            banded("x".into(), &[0.0, 1.0], String::new(), &serde_json::from_value(band).unwrap())
        };
        assert!(course(12.0).caption == "x" && course(12.0).svg.contains("\n10\n"));
        assert_eq!(course(108.0).caption, "x. The band is cut: it runs from −2.9 to 108");
    }
}
