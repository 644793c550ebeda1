//! On real recordings, every view says of an arrow what its row of the table does. The rows are read
//! as text, as a user reads them.

use causeway_analysis::studies::{Grouping, Split, Study};
use causeway_core::finding::Sign;
use causeway_core::{Finding, Series};
use causeway_display::drawing::{Arrow, Form, NodeKind, Picture, Standing};
use causeway_display::graph::ShownGraph;
use causeway_display::groups;
use causeway_display::publication::{Context, Publication};
use causeway_display::table::Table;
use causeway_engine::{Data, Job, Method, Outcome, Plan};
use causeway_formats::export::markup;
use causeway_formats::{Files, Reading};

const AIRPORT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../www/samples/jfk-weather.csv");

fn read(paths: &[String]) -> Series {
    let reading = Reading { join: paths.len() > 1, ..Reading::default() };
    Files::open(paths).unwrap().read(&reading).unwrap().series().unwrap()
}

fn real(names: &[&str]) -> Series {
    let folder = std::env::var("CAUSEWAY_DATA").expect("CAUSEWAY_DATA names the recordings");
    read(&Vec::from_iter(names.iter().map(|name| format!("{folder}/{name}.csv"))))
}

fn fit(series: &Series, method: Method, study: Study) -> Outcome {
    let mut job = Job::new(Data::Recording(series.clone()), method);
    job.study = study;
    Plan::new(job).unwrap().finish(&|_| ()).unwrap()
}

/// A row of a table.
struct Row<'a>(&'a Table, &'a [String]);

impl<'a> Row<'a> {
    fn of(table: &'a Table, cause: &str, effect: &str) -> Option<Self> {
        Some(Self(table, table.rows.iter().find(|row| row[..2] == [cause, effect])?))
    }

    fn cell(&self, column: &str) -> Option<&'a str> {
        let cell = &self.1[self.0.header.iter().position(|it| it == column)?];
        (!cell.is_empty()).then_some(cell)
    }
}

fn numbers(text: &str) -> Vec<f64> {
    let text = text.replace('−', "-");
    text.split([' ', '(', ')', ',']).filter_map(|word| word.parse().ok()).collect()
}

/// Whether an arrow of this `sign` may stand beside a `gain`. An end that is shown as 0 may be on
/// either side of it.
fn suits_gain(sign: Option<Sign>, gain: &str) -> bool {
    let [_, low, high] = numbers(gain)[..] else { panic!("{gain} has no interval") };
    match sign {
        Some(Sign::Positive) => low >= 0.0,
        Some(Sign::Negative) => high <= 0.0,
        sign => sign.is_some() && low <= 0.0 && high >= 0.0,
    }
}

/// The sign that the words of `sentence` give, if they give one.
fn sign_in(sentence: &str) -> Option<Sign> {
    let condition = sentence.split_once(" is higher, ");
    let sentence = condition.map_or(sentence, |it| it.1);
    let words = [
        (Sign::Mixed, [" changes ", " up or down "].as_slice()),
        (Sign::Positive, &[" raises ", " higher, ", " is higher.", " up."]),
        (Sign::Negative, &[" lowers ", " lower, ", " is lower.", " down."]),
    ];
    let first = |words: &[&str]| words.iter().filter_map(|it| sentence.find(it)).min();
    let places = words.into_iter().filter_map(|(sign, words)| Some((first(words)?, sign)));
    places.min_by_key(|it| it.0).map(|it| it.1)
}

/// The rows that a time such as "17 hours (10 to 23)" stands for, where a row is a `step` long.
fn rows_in(time: &str, step: f64) -> f64 {
    let units = [("minute", 60.0), ("hour", 3600.0), ("day", 86_400.0), ("week", 604_800.0)];
    let unit = units.into_iter().find(|(name, _)| time.contains(name)).map_or(1.0, |it| it.1);
    numbers(time)[0] * unit / step
}

fn check_colour(arrow: &Arrow, finding: &Finding, row: &Row, is_of_laws: bool) {
    let said = format!("{arrow:?} beside {:?}: {}", row.1, finding.sentence);
    assert!(row.cell("Gain").is_none_or(|gain| suits_gain(arrow.sign, gain)), "{said}");
    assert!(sign_in(&finding.sentence).is_none_or(|it| Some(it) == arrow.sign), "{said}");
    // A lagged method's strength is of one lag, and its gain of all of them.
    if is_of_laws || row.cell("Gain").is_none() {
        let mark = arrow.sign.unwrap().to_string();
        assert!(row.cell("Strength").unwrap().starts_with(&mark), "{said}");
    }
    let remarks = row.cell("Remarks").unwrap_or_default();
    assert_eq!(arrow.standing == Standing::Firm, remarks.starts_with("firm"), "{said}");
    assert_eq!(arrow.standing == Standing::Doubtful, remarks.contains("not firm"), "{said}");
}

/// A law has one arrow, within a row of its delay. A lagged method has one for each lag that its row lists.
fn check_lags(lags: &[usize], finding: &Finding, row: &Row, graph: &ShownGraph) {
    let said = format!("{lags:?} beside {:?}: {}", row.1, finding.sentence);
    if !graph.is_of_laws {
        let when = row.cell("When").unwrap();
        let now = when.starts_with("at the same time").then_some(0.0);
        let listed = now.into_iter().chain(numbers(when));
        assert!(listed.eq(lags.iter().map(|&lag| lag as f64)), "{said}");
        return;
    }
    let [lag] = *lags else { panic!("{said}") };
    let is_near = |time: &str| {
        let rows = if time.starts_with("within") { 0.0 } else { rows_in(time, graph.step_length) };
        (rows - lag as f64).abs() <= 1.0 + 0.05 * rows
    };
    assert!(row.cell("Delay").or(row.cell("When")).map_or(lag == 0, is_near), "{said}");
    let delay = finding.sentence.split_once("a delay of ").map(|it| it.1);
    assert!(delay.is_none_or(|it| it.starts_with(row.cell("Delay").unwrap())), "{said}");
    let later = finding.sentence.split_once(" later").and_then(|it| it.0.rsplit_once(", "));
    assert!(later.is_none_or(|it| is_near(it.1)), "{said}");
}

/// Holds Graph, Matrix, Unrolled, a card of Compare or Groups, and the report against the table.
fn check(outcome: &Outcome) {
    let publication = Publication::new(outcome);
    let (graph, report) = (&publication.graph, publication.report(&Context::default()));
    let (table, findings) = (graph.table(), &graph.findings);
    let pictures = [
        Picture::found(graph, Form::Collapsed),
        Picture::found(graph, Form::Matrix),
        Picture::plain(&graph.names(), findings, Form::Collapsed),
    ];
    let unrolled = Picture::found(graph, Form::Unrolled);
    assert!(!findings.is_empty());
    for finding in findings.iter().filter(|it| !it.is_loop()) {
        let row = Row::of(&table, &finding.cause, &finding.effect).unwrap();
        for picture in &pictures {
            let [arrow] = arrows(picture, finding)[..] else { panic!("{:?}", row.1) };
            check_colour(arrow, finding, &row, graph.is_of_laws);
        }
        let each = arrows(&unrolled, finding);
        let lag = |arrow: &&Arrow| match unrolled.nodes[arrow.ends.0].kind {
            NodeKind::Past(lag) => lag,
            _ => 0,
        };
        check_lags(&Vec::from_iter(each.iter().map(lag)), finding, &row, graph);
        // Lags that pull opposite ways each show their own.
        if each.iter().all(|it| it.sign == each[0].sign) {
            check_colour(each[0], finding, &row, graph.is_of_laws);
        }
        let cells = String::from_iter(row.1.iter().map(|it| format!("<td>{}</td>", markup(it))));
        assert!(report.contains(&cells) && report.contains(&markup(&finding.statement())));
    }
}

fn arrows<'a>(picture: &'a Picture, finding: &Finding) -> Vec<&'a Arrow> {
    let is_own = |arrow: &&Arrow| {
        let pair = picture.pair(arrow);
        (&pair.cause, &pair.effect, arrow.oriented)
            == (&finding.cause, &finding.effect, finding.oriented)
    };
    picture.arrows.iter().filter(is_own).collect()
}

fn check_methods(series: &Series) {
    for method in [Method::auto(), "varlingam".parse().unwrap()] {
        check(&fit(series, method, Study::Graph));
    }
}

#[test]
#[ignore = "needs CAUSEWAY_DATA"]
fn the_airport_s_weather() {
    check_methods(&read(&[AIRPORT.into()]));
}

#[test]
#[ignore = "needs CAUSEWAY_DATA"]
fn the_heaters() {
    check_methods(&real(&["known/rigs/heaters_1s"]));
    check_methods(&real(&["known/rigs/heaters_3s"]));
}

#[test]
#[ignore = "needs CAUSEWAY_DATA"]
fn the_three_rivers() {
    check_methods(&real(&[
        "rivers/data_dillingen",
        "rivers/data_kempten",
        "rivers/data_lenggries",
    ]));
}

#[test]
#[ignore = "needs CAUSEWAY_DATA"]
fn the_airport_s_seasons() {
    let by_season = Study::Groups(Grouping::new(Split::Season));
    let outcome = fit(&read(&[AIRPORT.into()]), Method::auto(), by_season);
    check(&outcome);
    let all = outcome.groups.as_ref().unwrap();
    let (table, mut compared) = (groups::effects(all).unwrap(), 0);
    for group in &all.groups {
        let picture = Picture::plain(&outcome.graph.variables, &group.findings, Form::Collapsed);
        for arrow in picture.arrows.iter().filter(|it| it.oriented) {
            let pair = picture.pair(arrow);
            let Some(row) = Row::of(&table, &pair.cause, &pair.effect) else { continue };
            let cell = row.cell(&format!("Gain: {}", group.name)).unwrap();
            match numbers(cell)[..] {
                [] => assert_eq!(cell, causeway_display::wording::way(arrow.sign)),
                _ => assert!(suits_gain(arrow.sign, cell), "{arrow:?} beside {cell}"),
            }
            compared += 1;
        }
    }
    assert!(compared >= all.groups.len());
}
