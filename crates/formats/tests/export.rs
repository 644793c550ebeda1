//! Exports keep an edge's direction, and a name as text.

use causeway_core::finding::Estimate;
use causeway_core::{Clock, Edge, Finding, Graph};
use causeway_formats::export;

fn graph() -> Graph {
    let variables = ["=1+1", "a\"->b\\", "<i>&"].map(String::from).to_vec();
    let lagged = Edge { lag: Some(2), ..Edge::new(&variables[1], &variables[2], 3.0) };
    let edges = vec![Edge::new(&variables[0], &variables[1], 12.5), lagged];
    Graph { variables, edges, candidates: vec![] }
}

#[test]
fn csv_disarms_formulas() {
    let expected = r#"cause,effect,lag,score,oriented,firm,sign,strength,coefficient,sentence,doubt,gain,gain_low,gain_high,delay,delay_low,delay_high,time_constant,time_constant_low,time_constant_high,probability,time_unit
'=1+1,"a""->b\",,12.5,true,no,,,,"'=1+1 drives a""->b\.",,0.5,0.25,1.0,,,,,,,,
"a""->b\",<i>&,2,3,true,no,,,,"a""->b\ drives <i>&, 2 rows later.",,,,,,,,,,,,
"#;
    let mut findings = Finding::of_edges(&graph().edges);
    findings[0].gain = Estimate::new(0.5, 0.25, 1.0);
    assert_eq!(export::edges_csv(&graph(), &findings), expected);
}

#[test]
fn dot_quotes_names() {
    let expected = r#"digraph causeway {
  "=1+1";
  "a\"->b\\";
  "<i>&";
  "=1+1" -> "a\"->b\\" [score="12.5"];
  "a\"->b\\" -> "<i>&" [score="3", lag=2, label="2"];
}
"#;
    assert_eq!(export::graph_dot(&graph(), &[]), expected);
}

#[test]
fn graphml_escapes_markup() {
    let xml = export::graph_graphml(&graph(), &[]);
    assert!(xml.contains(r#"<node id="&#60;i&#62;&#38;"/>"#), "{xml}");
    let edge =
        r#"<edge source="=1+1" target="a&#34;-&#62;b\"><data key="score">12.5</data></edge>"#;
    assert!(xml.contains(edge), "{xml}");
}

#[test]
fn csv_gives_the_numbers_of_a_pair_once_and_with_their_unit() {
    let edge = |lag, score| Edge { lag: Some(lag), ..Edge::new("x", "y", score) };
    let graph = Graph { edges: vec![edge(1, 3.0), edge(2, 9.0)], ..Graph::default() };
    let mut findings = Finding::of_edges(&graph.edges);
    (findings[0].gain, findings[0].delay) =
        (Estimate::new(2.0, 1.0, 3.0), Estimate::new(60.0, 50.0, 70.0));
    findings[0].clock = Some(Clock::Calendar);
    let csv = export::edges_csv(&graph, &findings);
    let [_, lesser, leading] = Vec::from_iter(csv.lines())[..] else { panic!("{csv}") };
    assert!(lesser.ends_with(&",".repeat(12)), "{lesser}");
    assert!(leading.ends_with(",2.0,1.0,3.0,60.0,50.0,70.0,,,,,second"), "{leading}");
}
