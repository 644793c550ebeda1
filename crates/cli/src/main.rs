//! The `causeway` command. Results go to standard output; progress and warnings to standard error.
//! The exit status is 0 when done, 1 when the input is refused and 2 on wrong usage.

mod bench;
mod changes;
mod compare;
mod destination;
mod discover;
mod files;
mod fit;
mod forecast;
mod inspect;
mod knowledge;
mod method;
mod predict;
mod preparation;
mod questions;
mod report;
mod responses;
mod settings;
mod simulate;
mod system;
mod terminal;
mod usage;
mod validate;

use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// Finds what drives what in a multi-channel recording.
#[derive(Parser)]
#[command(name = "causeway", version)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
    /// How many threads to use [default: one for each core]
    #[arg(long, global = true, value_name = "N")]
    threads: Option<NonZeroUsize>,
}

#[derive(Subcommand)]
enum Command {
    /// Find the causal graph of a recording
    Discover(discover::Discover),
    /// Run several methods, and show where they agree
    Compare(compare::Compare),
    /// Find whose law changed and when, and tell the origin from what follows it
    Changes(changes::Changes),
    /// Tell why a variable differs from some time on, shared out among the origins
    Explain(questions::Explain),
    /// Tell what an action at a known time did, against what would have been
    Impact(questions::Impact),
    /// Find the setting that brings a variable of a saved result to a value
    Target(questions::Target),
    /// Run the equations of a saved result forward, with variables held, nudged or driven
    Predict(predict::Predict),
    /// Show how each variable of a saved result answers a step of each other
    Responses(responses::Responses),
    /// Check a saved result by a free run over a recording
    Validate(validate::Validate),
    /// Forecast under a plan, or by the best of five forecasters, with a band
    Forecast(forecast::Forecast),
    /// Show how a file is read
    Inspect(inspect::Inspect),
    /// Write a benchmark system's recording and its true graph
    Simulate(simulate::Simulate),
    /// Run a job file, or the job of a project that the page saved
    Run(discover::Run),
    /// Measure a table of the two papers
    Bench(bench::Bench),
}

fn main() -> ExitCode {
    let Err(error) = run(Arguments::parse()) else { return ExitCode::SUCCESS };
    match error.downcast::<clap::Error>() {
        Ok(usage) => usage.exit(),
        Err(error) => {
            terminal::tell(&format!("error: {error:#}"));
            ExitCode::FAILURE
        }
    }
}

fn run(Arguments { command, threads }: Arguments) -> anyhow::Result<()> {
    rayon::ThreadPoolBuilder::new()
        .num_threads(threads.map_or(0, NonZeroUsize::get))
        .build_global()?;
    let output = match command {
        Command::Discover(command) => command.run(),
        Command::Compare(command) => command.run(),
        Command::Changes(command) => command.run(),
        Command::Explain(command) => command.run(),
        Command::Impact(command) => command.run(),
        Command::Target(command) => command.run(),
        Command::Predict(command) => command.run(),
        Command::Responses(command) => command.run(),
        Command::Validate(command) => command.run(),
        Command::Forecast(command) => command.run(),
        Command::Inspect(command) => command.run(),
        Command::Simulate(command) => command.run(),
        Command::Run(command) => command.run(),
        Command::Bench(command) => command.run(),
    }?;
    match writeln!(io::stdout(), "{}", output.trim_end()) {
        // The reader, such as `head`, has seen enough.
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        written => Ok(written?),
    }
}
