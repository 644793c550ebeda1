//! The manual leaves nothing out, and its example runs.

use causeway_engine::WarningKind;

#[test]
fn every_warning_is_explained() {
    let page = include_str!("../../../docs/warnings.md");
    for code in WarningKind::ALL.iter().map(|kind| kind.code()) {
        assert!(page.contains(&format!("- `{code}`: ")), "docs/warnings.md lacks {code}");
    }
}

#[test]
fn every_method_is_listed() {
    let page = include_str!("../../../docs/methods.md");
    let listed = String::from_iter(page.lines().filter_map(|line| line.split('|').nth(1)));
    for name in causeway_engine::Method::all().map(|method| method.name()) {
        assert!(listed.contains(&format!("`{name}`")), "docs/methods.md lacks {name}");
    }
}

#[test]
fn the_example_runs() -> Result<(), Box<dyn std::error::Error>> {
    let path = "../../www/samples/jfk-weather.csv";

    use causeway_engine::{Data, Job, Method, Plan, description::Value, export, files::Reader};

    let (series, _warnings) = Reader::new().ignore(["rain (mm)"]).read([path])?;
    let mut method: Method = "granger".parse()?;
    method.set("alpha", Value::Number(0.001))?;
    let outcome = Plan::new(Job::new(Data::Recording(series), method))?.finish(&|_| ())?;
    let dot = export::graph_dot(&outcome.graph, &outcome.drivers);

    assert!(dot.contains("->") && !dot.contains("rain"), "{dot}");
    let (_, example) = include_str!("../../../docs/command.md").split_once("```rust\n").unwrap();
    for line in example.lines().take_while(|&line| line != "```") {
        assert!(include_str!("manual.rs").contains(line), "this test lacks `{line}`");
    }
    Ok(())
}
