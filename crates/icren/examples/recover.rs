//! Trains on simulated systems and prints how well their factors and graph were recovered.
//!
//! ```text
//! cargo run --release -p causeway-icren --example recover -- t '{"factors":8}' '{}' 11 12 13
//! ```
//!
//! The arguments are the variant, the simulation and the settings as JSON, and then the seeds.
//! The paper's F1 and the blind F1 each have two columns: same-time edges, then lagged ones.

use std::error::Error;
use std::sync::Arc;
use std::time::Instant;

use causeway_icren::{Findings, Problem, Recovery, Settings, Trainer};
use causeway_simulate::LatentSimulation;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [variant, simulation, settings, seeds @ ..] = &arguments[..] else {
        return Err("usage: recover t|g SIMULATION SETTINGS SEED...".into());
    };
    let simulation: LatentSimulation = serde_json::from_str(simulation)?;
    let settings: Settings = serde_json::from_str(settings)?;
    let settings =
        Settings { latent_dim: settings.latent_dim.or(Some(simulation.factors)), ..settings };

    println!("seed\tMCC\tpaper\tlagged\tblind\tlagged\tloss\tgain\tseconds");
    let mut means = [0.0; 8];
    for seed in seeds {
        let recording = LatentSimulation { seed: seed.parse()?, ..simulation }.run()?;
        let start = Instant::now();
        let problem = Arc::new(Problem::new(&recording.series, variant.parse()?, &settings)?);
        let train = async |number| {
            let mut trainer = Trainer::new(problem.clone(), number).await?;
            loop {
                if let Some(restart) = trainer.advance().await? {
                    return Ok::<_, causeway_icren::Error>(restart);
                }
            }
        };
        let restarts = (0..settings.restarts).map(|number| pollster::block_on(train(number)));
        let findings = Findings::new(&problem, restarts.collect::<Result<_, _>>()?);
        let seconds = start.elapsed().as_secs_f64();

        let Recovery { mcc, paper_f1: paper, blind_f1: blind, .. } =
            Recovery::new(&findings, &recording.factors, &recording.truth);
        let loss = findings.curve.iter().map(|epoch| epoch.validation).fold(f32::MAX, f32::min);
        let gain = findings.verdict.gain;
        let row = [
            mcc,
            paper.same_time,
            paper.lagged,
            blind.same_time,
            blind.lagged,
            loss.into(),
            gain,
            seconds,
        ];
        print_row(seed, row);
        findings.warnings.iter().for_each(|warning| eprintln!("{warning}"));
        means.iter_mut().zip(row).for_each(|(mean, value)| *mean += value / seeds.len() as f64);
    }
    print_row("mean", means);
    Ok(())
}

fn print_row(name: &str, row: [f64; 8]) {
    println!("{name}\t{}", row.map(|value| format!("{value:.3}")).join("\t"));
}
