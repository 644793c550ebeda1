//! Graphs and series as text for other programs. A user's names stay text in each.

use std::borrow::Cow;

use causeway_analysis::response::StepResponse;
use causeway_core::digits::time_unit;
use causeway_core::finding::Driver;
use causeway_core::{Clock, Finding, Graph, Series, Variable};

use crate::calendar;

/// The chosen edges, one a row: `cause,effect,lag,score,oriented`, and then from the edge's finding
/// `firm,sign,strength,coefficient,sentence,doubt` its three numbers with their intervals,
/// its `probability`, and the `time_unit` of its times. The three numbers are of the whole pair, so
/// only the row of its leading lag has them.
pub fn edges_csv(graph: &Graph, findings: &[Finding]) -> String {
    let header = "cause,effect,lag,score,oriented,firm,sign,strength,coefficient,sentence,doubt,\
                  gain,gain_low,gain_high,delay,delay_low,delay_high,\
                  time_constant,time_constant_low,time_constant_high,probability,time_unit";
    let rows = graph.edges.iter().map(|edge| {
        let finding = findings.iter().find(|finding| finding.covers(edge));
        let size = finding.map(|it| it.size_at(edge.lag)).unwrap_or_default();
        let led = finding.filter(|it| it.leading().is_none_or(|it| Some(it.lag) == edge.lag));
        let estimates = led.map_or([None; 3], |it| [it.gain, it.delay, it.time_constant]);
        let numbers =
            estimates.map(|it| it.map_or([f64::NAN; 3], |it| [it.value, it.low, it.high]));
        let cells = [
            inert(&edge.cause),
            inert(&edge.effect),
            edge.lag.map(|lag| lag.to_string()).unwrap_or_default(),
            edge.score.to_string(),
            edge.oriented.to_string(),
            // Not `false`, by which scripts pick out the edges that have no direction.
            if finding.is_some_and(|it| it.firm) { "yes" } else { "no" }.to_owned(),
            size.sign.map_or("", Into::into).to_owned(),
            size.strength.map(number).unwrap_or_default(),
            size.coefficient.map(number).unwrap_or_default(),
            finding.map(|it| inert(&it.sentence)).unwrap_or_default(),
            finding.and_then(|it| it.doubt.as_deref()).map(inert).unwrap_or_default(),
        ];
        let numbers = numbers.concat().into_iter().chain([edge.probability.unwrap_or(f64::NAN)]);
        // Of no length, a calendar's unit is the second, in which it counts.
        let unit = led.and_then(Finding::timing).map_or("", |it| time_unit(0.0, it).0);
        cells.into_iter().chain(numbers.map(number)).chain([unit.to_owned()]).collect()
    });
    csv(header.split(',').map(String::from).collect(), rows)
}

/// The graph for Graphviz. Each of the unrecorded `drivers` is a dashed node.
pub fn graph_dot(graph: &Graph, drivers: &[Driver]) -> String {
    let quoted = |name: &str| {
        format!("\"{}\"", name.replace('\\', "\\\\").replace('"', "\\\"").replace('\n', "\\n"))
    };
    let mut dot = String::from("digraph causeway {\n");
    for name in &graph.variables {
        dot += &format!("  {};\n", quoted(name));
    }
    for edge in &graph.edges {
        let [cause, effect] = [&edge.cause, &edge.effect].map(|name| quoted(name));
        let lag = edge.lag.map(|lag| format!(", lag={lag}, label=\"{lag}\"")).unwrap_or_default();
        let direction = if edge.oriented { "" } else { ", dir=none" };
        let likely =
            edge.probability.map(|it| format!(", probability=\"{it}\"")).unwrap_or_default();
        let attributes = format!("score=\"{}\"{lag}{direction}{likely}", edge.score);
        dot += &format!("  {cause} -> {effect} [{attributes}];\n");
    }
    for (name, driver) in named(graph, drivers) {
        dot += &format!("  {} [style=dashed];\n", quoted(&name));
        for variable in &driver.variables {
            dot += &format!("  {} -> {} [style=dashed];\n", quoted(&name), quoted(variable));
        }
    }
    dot + "}\n"
}

/// The graph for NetworkX, Gephi and Cytoscape. A node's id is its name, and each of the `drivers`
/// is one that is marked `unrecorded`.
pub fn graph_graphml(graph: &Graph, drivers: &[Driver]) -> String {
    let mut xml = String::from(
        r#"<?xml version="1.0" encoding="UTF-8"?>
<graphml xmlns="http://graphml.graphdrawing.org/xmlns">
  <key id="score" for="edge" attr.name="score" attr.type="double"/>
  <key id="probability" for="edge" attr.name="probability" attr.type="double"/>
  <key id="lag" for="edge" attr.name="lag" attr.type="int"/>
  <key id="oriented" for="edge" attr.name="oriented" attr.type="boolean"><default>true</default></key>
  <key id="unrecorded" for="node" attr.name="unrecorded" attr.type="boolean"><default>false</default></key>
  <graph edgedefault="directed">
"#,
    );
    for name in &graph.variables {
        xml += &format!("    <node id=\"{}\"/>\n", markup(name));
    }
    for edge in &graph.edges {
        let [cause, effect] = [&edge.cause, &edge.effect].map(|name| markup(name));
        let lag = edge.lag.map(|lag| format!("<data key=\"lag\">{lag}</data>")).unwrap_or_default();
        let direction = if edge.oriented { "" } else { "<data key=\"oriented\">false</data>" };
        let likely = edge.probability.map(|it| format!("<data key=\"probability\">{it}</data>"));
        let (score, likely) = (edge.score, likely.unwrap_or_default());
        let data = format!("<data key=\"score\">{score}</data>{lag}{direction}{likely}");
        xml += &format!("    <edge source=\"{cause}\" target=\"{effect}\">{data}</edge>\n");
    }
    for (name, driver) in named(graph, drivers) {
        xml += &format!("    <node id=\"{name}\"><data key=\"unrecorded\">true</data></node>\n");
        for variable in &driver.variables {
            xml += &format!("    <edge source=\"{name}\" target=\"{}\"/>\n", markup(variable));
        }
    }
    xml + "  </graph>\n</graphml>\n"
}

/// Each driver, with a name that no variable has.
fn named<'a>(graph: &Graph, drivers: &'a [Driver]) -> impl Iterator<Item = (String, &'a Driver)> {
    let names = (1..).map(|number| match number {
        1 => "unrecorded driver".to_owned(),
        _ => format!("unrecorded driver {number}"),
    });
    names.filter(|name| !graph.variables.contains(name)).zip(drivers)
}

/// The recording as `time`, the variables, then `run` and `label` where it has them.
pub fn series_csv(series: &Series) -> String {
    recording_csv(series, 0, "label", 0..series.rows())
}

/// A forecast's outlook, in the same form. Its label is the unit of its values.
pub fn outlook_csv(outlook: &Series) -> String {
    recording_csv(outlook, 0, "unit", 0..outlook.rows())
}

/// The variables, such as hidden factors, and then `time`, `run` and `label`. It has a row for each
/// row of the input, in its order.
pub fn factors_csv(series: &Series) -> String {
    let mut order: Vec<usize> = (0..series.rows()).collect();
    if let Some(input_rows) = &series.input_rows {
        order.sort_by_key(|&row| input_rows[row]);
    }
    recording_csv(series, series.variables.len(), "label", order.into_iter())
}

/// Those `rows`, with the time in the column of this number.
fn recording_csv(
    series: &Series,
    time_at: usize,
    label: &str,
    rows: impl Iterator<Item = usize>,
) -> String {
    let has_runs = series.runs.len() > 1;
    let mut header = Vec::from_iter(series.variables.iter().map(|variable| inert(&variable.name)));
    header.insert(time_at, "time".to_owned());
    header.extend(has_runs.then(|| "run".to_owned()));
    header.extend(series.labels.as_ref().map(|_| label.to_owned()));
    let stamp = if series.clock == Clock::Calendar { calendar::date_text } else { number };
    let cells = |row: usize| {
        let mut cells = Vec::from_iter(series.variables.iter().map(|it| number(it.values[row])));
        cells.insert(time_at, stamp(series.time[row]));
        let run = &series.runs[series.runs.partition_point(|run| run.rows.end <= row)];
        cells.extend(has_runs.then(|| inert(&run.name)));
        cells.extend(series.labels.as_ref().map(|it| inert(&it.names[it.of_row[row] as usize])));
        cells
    };
    csv(header, rows.map(cells))
}

/// Columns side by side. One that is shorter than the rest ends in empty cells.
pub fn columns_csv(columns: &[Variable]) -> String {
    let rows = 0..columns.iter().map(|column| column.values.len()).max().unwrap_or(0);
    let cell =
        |column: &Variable, row| column.values.get(row).copied().map_or_else(String::new, number);
    let cells = |row: usize| columns.iter().map(|column| cell(column, row)).collect();
    csv(columns.iter().map(|column| inert(&column.name)).collect(), rows.map(cells))
}

/// A row for each pair and time, with the direct and the total response and their bands.
pub fn responses_csv(responses: &[StepResponse]) -> String {
    let header = "cause,effect,time,direct,direct_low,direct_high,total,total_low,total_high";
    let rows =
        responses.iter().flat_map(|StepResponse { cause, effect, time, direct, total, .. }| {
            time.iter().enumerate().map(move |(i, &time)| {
                let bands = [direct.as_ref(), Some(total)].map(|band| {
                    band.map_or([f64::NAN; 3], |it| [it.values[i], it.low[i], it.high[i]])
                });
                let numbers = [time].into_iter().chain(bands.concat()).map(number);
                [inert(cause), inert(effect)].into_iter().chain(numbers).collect()
            })
        });
    csv(header.split(',').map(String::from).collect(), rows)
}

/// Any table of text.
pub fn table_csv(header: &[String], rows: &[Vec<String>]) -> String {
    let cells = |row: &[String]| row.iter().map(|cell| inert(cell)).collect();
    csv(cells(header), rows.iter().map(|row| cells(row)))
}

/// A missing value is an empty cell.
fn number(value: f64) -> String {
    if value.is_nan() { String::new() } else { format!("{value:?}") }
}

fn csv(header: Vec<String>, rows: impl Iterator<Item = Vec<String>>) -> String {
    let mut writer = csv::Writer::from_writer(vec![]);
    for row in std::iter::once(header).chain(rows) {
        writer.write_record(row).expect("rows are as long as the header");
    }
    String::from_utf8(writer.into_inner().expect("memory takes any write")).expect("cells are text")
}

/// Puts an apostrophe before text that a spreadsheet would run as a formula.
fn inert(text: &str) -> String {
    let is_formula = text.trim_start().starts_with(['=', '+', '-', '@']);
    if is_formula { format!("'{text}") } else { text.to_owned() }
}

/// Text as it is safe in XML and HTML, between tags or in an attribute. XML has no way to write most control characters.
pub fn markup(text: &str) -> String {
    let escape = |c: char| -> Cow<str> {
        match c {
            '&' | '<' | '>' | '"' | '\t' | '\n' | '\r' => format!("&#{};", u32::from(c)).into(),
            '\0'..' ' | '\u{fffe}' | '\u{ffff}' => "\u{fffd}".into(),
            _ => c.to_string().into(),
        }
    };
    text.chars().map(escape).collect()
}
