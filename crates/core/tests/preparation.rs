//! Each step against what it must leave of a recording that is known.

use std::f64::consts::TAU;

use causeway_core::prepare::{Error, Period, Step, apply, offers};
use causeway_core::{Clock, Labels, Offset, Run, Series, SeriesParts, Variable};

const HOUR: f64 = 3600.0;
const DAY: f64 = 86_400.0;
/// 2021-01-01.
const START: f64 = 1_609_459_200.0;

type Column<'a> = (&'a str, &'a dyn Fn(f64) -> f64);

/// So many `rows` a `step` apart, each of whose `columns` is a function of the row's number.
fn dated(rows: usize, step: f64, columns: &[Column]) -> Series {
    let numbers = || (0..rows).map(|row| row as f64);
    let variable = |(name, value): &Column| Variable {
        name: (*name).into(),
        values: numbers().map(value).collect(),
    };
    let parts = SeriesParts::single_run(
        numbers().map(|row| START + row * step).collect(),
        columns.iter().map(variable).collect(),
    );
    Series::new(SeriesParts { clock: Clock::Calendar, ..parts }).unwrap()
}

fn after(step: Step, series: Series) -> Series {
    apply(&[step], series).unwrap()
}

fn assert_near(found: &[f64], expected: impl IntoIterator<Item = f64>, tolerance: f64) {
    let expected = Vec::from_iter(expected);
    let is_near = |(a, b): (&f64, &f64)| (a - b).abs() <= tolerance || a.is_nan() && b.is_nan();
    assert!(found.len() == expected.len() && found.iter().zip(&expected).all(is_near), "{found:?}");
}

#[test]
fn a_mean_needs_half_of_its_period_and_months_are_the_calendar_s() {
    let hourly =
        dated(72, HOUR, &[("x", &|row| if (24.0..37.0).contains(&row) { f64::NAN } else { row })]);
    let daily = after(Step::average(Period::Day), hourly);
    assert_near(&daily.variables[0].values, [11.5, f64::NAN, 59.5], 0.0);
    let monthly = after(Step::average(Period::Month), dated(90, DAY, &[("x", &|row| row)]));
    assert_near(&monthly.time, [0.0, 31.0, 59.0].map(|days| START + days * DAY), 0.0);
    assert_near(&monthly.variables[0].values, [15.0, 44.5, 74.0], 0.0);
    assert!(matches!(apply(&[Step::average(Period::Hour)], daily), Err(Error::TooCoarse(_))));
}

#[test]
fn no_step_crosses_from_one_run_to_another() {
    let mut parts = dated(8, HOUR, &[("x", &|row| row * row)]).into_parts();
    parts.runs = [0..4, 4..8].map(|rows| Run { name: String::new(), rows }).to_vec();
    let series = Series::new(parts).unwrap();
    assert_eq!(after(Step::average(Period::Day), series.clone()).variables[0].values, [3.5, 31.5]);
    let changes = after(Step::differences(&[]), series);
    assert_eq!(
        (changes.names()[0].as_str(), &changes.variables[0].values[..]),
        ("change in x", &[1.0, 3.0, 5.0, 9.0, 11.0, 13.0][..])
    );
}

#[test]
fn anomalies_take_away_the_cycle_and_leave_the_rest() {
    // Neither a day of any shape nor a smooth year has anything in common with this.
    let weather = |row: f64| (TAU * row / 5.0).sin();
    let days = dated(24 * 10, HOUR, &[("x", &|row| weather(row) + (row % 24.0).powi(2))]);
    assert_near(
        &after(Step::anomalies(Period::Day, &[]), days).variables[0].values,
        (0..240).map(f64::from).map(weather),
        1e-9,
    );

    let season =
        |row: f64| 20.0 + 9.0 * (TAU * row / 365.0).cos() + 2.0 * (2.0 * TAU * row / 365.0).sin();
    let years = dated(730, DAY, &[("x", &|row| weather(row) + season(row)), ("y", &season)]);
    let anomalies = after(Step::anomalies(Period::Year, &["X".into()]), years);
    assert_near(&anomalies.variables[0].values, (0..730).map(f64::from).map(weather), 1e-5);
    assert_eq!(anomalies.variables[1].values[0], season(0.0));

    let months = after(Step::average(Period::Month), dated(730, DAY, &[("y", &season)]));
    assert_near(
        &after(Step::anomalies(Period::Year, &[]), months).variables[0].values,
        [0.0; 24],
        1e-9,
    );
    let short = apply(&[Step::anomalies(Period::Year, &[])], dated(200, DAY, &[("y", &season)]));
    assert!(matches!(short, Err(Error::TooShort { .. })));
}

#[test]
fn winds_on_either_side_of_north_average_to_north() {
    let angle = |row: f64| [350.0, 10.0, f64::NAN, f64::NAN][row as usize % 4];
    let wind = dated(
        48,
        HOUR,
        &[
            ("air", &|_| 1.0),
            ("wd", &angle),
            ("ws", &|row| if row % 4.0 < 2.0 { 4.0 } else { 0.0 }),
        ],
    );
    let daily =
        apply(&[Step::components("wd", Some("ws")), Step::average(Period::Day)], wind).unwrap();
    assert_eq!(daily.names(), ["air", "ws east", "ws north"]);
    assert_near(&daily.variables[1].values, [0.0; 2], 1e-12);
    assert_near(&daily.variables[2].values, [2.0 * 10_f64.to_radians().cos(); 2], 1e-12);
}

#[test]
fn the_mean_of_an_angle_is_on_its_circle() {
    let mean = |name: &str, values: &[f64]| {
        let series = dated(24, HOUR, &[(name, &|row| values[row as usize % values.len()])]);
        after(Step::average(Period::Day), series).variables[0].values[0]
    };
    let cases = [
        (mean("wind_direction", &[350.0, 10.0]), 0.0),
        (mean("WindDirAvg", &[340.0, 10.0]), 355.0),
        (mean("heading", &[170.0, -150.0]), -170.0),
        (mean("wd", &[TAU - 0.1, 0.3]), 0.1),
        (mean("crank (°)", &[359.0, 3.0]), 1.0),
        (mean("cbwd", &[315.0, 337.5, 22.5, 45.0]), 0.0),
        (mean("wd", &[0.0, 120.0, 240.0]), f64::NAN),
        // These are no angles, or never pass north.
        (mean("bearing_temp", &[350.0, 10.0]), 180.0),
        (mean("flow", &[350.0, 10.0]), 180.0),
        (mean("direction", &[0.0, 0.0, 1.0]), 1.0 / 3.0),
    ];
    assert_near(&cases.map(|it| it.0), cases.map(|it| it.1), 1e-9);
}

#[test]
fn an_angle_changes_and_departs_from_its_cycle_the_shorter_way_round() {
    let wind = dated(48, HOUR, &[("wd", &|row| if row < 24.0 { 350.0 } else { 10.0 })]);
    let changes = after(Step::differences(&[]), wind.clone());
    assert_eq!(changes.variables[0].values[22..25], [0.0, 20.0, 0.0]);
    let anomalies = after(Step::anomalies(Period::Day, &[]), wind);
    assert_near(&anomalies.variables[0].values, [[-10.0; 24], [10.0; 24]].concat(), 1e-9);
}

#[test]
fn hours_days_and_months_are_local_across_the_end_of_summer_time() {
    // From midnight at +10:30. The clock goes back an hour on the second day, which has 25.
    let day = |row: f64| ((if row < 27.0 { row } else { row - 1.0 }) / 24.0).floor();
    let mut parts = dated(24 * 40 + 1, HOUR, &[("day", &day)]).into_parts();
    parts.time.iter_mut().for_each(|time| *time -= 10.5 * HOUR);
    parts.offsets = Offset::changes([[37_800; 27].as_slice(), &[34_200]].concat());
    let series = Series::new(parts).unwrap();

    let hourly = after(Step::average(Period::Hour), series.clone());
    assert_eq!((&hourly.time, &hourly.offsets), (&series.time, &series.offsets));
    let daily = after(Step::average(Period::Day), hourly);
    assert_near(&daily.variables[0].values, (0..40).map(f64::from), 0.0);
    assert_near(&daily.time, (0..40).map(|day| START + f64::from(day) * DAY), 0.0);
    let february = apply(&[Step::months([2]), Step::average(Period::Day)], series).unwrap();
    assert_near(&february.variables[0].values, (31..40).map(f64::from), 0.0);
}

#[test]
fn a_sum_or_a_ratio_takes_the_place_of_its_terms() {
    let series = dated(3, DAY, &[("a", &|_| 6.0), ("b", &|row| row), ("c", &|_| 1.0)]);
    let sum = after(Step::sum(["c", "a"]), series.clone());
    assert_eq!((sum.names().join(", "), sum.variables[0].values[0]), ("c + a, b".into(), 7.0));
    assert_near(
        &after(Step::ratio("a", "b"), series.clone()).variables[0].values,
        [f64::NAN, 6.0, 3.0],
        0.0,
    );
    assert_eq!(
        apply(&[Step::ratio("a", "a")], series.clone()).unwrap_err(),
        Error::TooFewVariables
    );
    assert!(apply(&[Step::sum(["a", "z"])], series).unwrap_err().to_string().ends_with("a, b, c"));
}

#[test]
fn chosen_rows_keep_their_times_so_that_no_lag_reaches_across_the_rest() {
    let mut parts = dated(730, DAY, &[("x", &|row| row)]).into_parts();
    parts.labels = Some(Labels {
        names: vec!["dry".into(), "wet".into()],
        of_row: (0..730).map(|row| row / 10 % 2).collect(),
    });
    let series = Series::new(parts).unwrap();
    let summers = after(Step::months([6, 7]), series.clone());
    assert_eq!((summers.rows(), summers.streaks([])[60..62].to_vec()), (122, vec![61, 1]));
    assert_eq!(
        after(Step::labels(["wet"]), series.clone()).variables[0].values[9..11],
        [19.0, 30.0]
    );
    assert!(matches!(apply(&[Step::labels(["damp"])], series), Err(Error::UnknownLabel { .. })));
}

#[test]
fn the_offers_suit_the_recording_and_each_can_be_taken() {
    let noise = |row: f64| (row * 12.9898).sin();
    let titles = |series: &Series, chosen: &[Step]| {
        let offered = offers(series, &[], chosen);
        offered.iter().for_each(|step| drop(after(step.clone(), series.clone())));
        Vec::from_iter(offered.iter().map(Step::title)).join("; ")
    };
    let hourly = dated(
        24 * 800,
        HOUR,
        &[("wind_direction", &|row| row * 77.0 % 360.0), ("wind_speed", &noise)],
    );
    let wind = "Components of wind_direction and wind_speed; Daily means";
    assert_eq!(
        titles(&hourly, &[]),
        format!("{wind}; Anomalies from the daily cycle; Anomalies from the yearly cycle")
    );
    assert_eq!(
        titles(&hourly, &[Step::average(Period::Day)]),
        format!("{wind}; Anomalies from the yearly cycle")
    );
    assert_eq!(titles(&dated(100, DAY, &[("total", &|row| row + noise(row))]), &[]), "Differences");
}

#[test]
fn steps_are_stored_as_plain_json() {
    let steps = [
        Step::average(Period::Day),
        Step::anomalies(Period::Length(2.5), &[]),
        Step::components("wd", None),
    ];
    let json = r#"[{"step":"average","per":"day"},{"step":"anomalies","cycle":2.5},{"step":"components","angle":"wd"}]"#;
    assert_eq!(serde_json::to_string(&steps).unwrap(), json);
    assert_eq!(serde_json::from_str::<Vec<Step>>(json).unwrap(), steps);
}
