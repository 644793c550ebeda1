//! Prints what the judge of `auto` is told of each pair in a file, as JSON. `calibration/` fits the
//! judge's weights to this.

use causeway_core::Knowledge;
use causeway_discover::{Discovery, Settings};
use causeway_engine::files::Reader;

fn main() -> anyhow::Result<()> {
    let (mut series, _) = Reader::new().read(std::env::args().skip(1))?;
    series.retain(|variable| variable.range().is_some_and(|(low, high)| low < high));
    anyhow::ensure!(series.variables.len() > 1, "fewer than two columns vary");
    let discovery = Discovery::new(&series, Settings::default(), &Knowledge::default())?;
    let contests = (0..series.variables.len()).map(|column| discovery.contest(column, &|_| ()));
    let contests = Vec::from_iter(contests);
    let (inputs, pairs) = discovery.clues(contests.iter().collect());
    println!("{}", serde_json::json!({ "inputs": inputs, "pairs": pairs }));
    Ok(())
}
