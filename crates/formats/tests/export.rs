//! Exports keep an edge's direction, and a name as text.

use causeway_core::finding::Estimate;
use causeway_core::{Edge, Finding, Graph};
use causeway_formats::export;

fn graph() -> Graph {
    let variables = ["=1+1", "a\"->b\\", "<i>&"].map(String::from).to_vec();
    let lagged = Edge { lag: Some(2), ..Edge::new(&variables[1], &variables[2], 3.0) };
    let edges = vec![Edge::new(&variables[0], &variables[1], 12.5), lagged];
    Graph { variables, edges, candidates: vec![] }
}

#[test]
fn csv_disarms_formulas() {
    let expected = r#"cause,effect,lag,score,oriented,firm,sign,strength,coefficient,sentence,doubt,gain,gain_low,gain_high,delay,delay_low,delay_high,time_constant,time_constant_low,time_constant_high,probability
'=1+1,"a""->b\",,12.5,true,no,,,,"'=1+1 drives a""->b\.",,0.5,0.25,1.0,,,,,,,
"a""->b\",<i>&,2,3,true,no,,,,"a""->b\ drives <i>&, 2 rows later.",,,,,,,,,,,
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
